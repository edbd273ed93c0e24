//! Setting rows of seven cards.

use super::class::class_of;
use super::vector::Arranged;
use super::{Setting, WayTable, arrange};
use crate::cards::rows::map_rows;
use crate::eval::vector::faulty;
use crate::simd::{Kernel, Lanes, Simd, load_rows, store_rows};
use crate::{Card, Ranking, Result};

/// Sets each row by a house way, as the front and then the back, or names the first row at fault.
pub fn set_rows(rows: &[[u8; 7]], out: &mut [[u8; 7]], way: &WayTable, simd: Simd) -> Result<()> {
    let done = simd.run(Leading { rows, out, way });
    map_rows(rows, out, done, way.ranking, |cards| {
        let Setting { front: [a, b], back: [c, d, e, f, g] } =
            Setting::new(arrange(cards), way.fronts[class_of(cards.into())]);
        [a, b, c, d, e, f, g].map(Card::code)
    })
}

/// Writes the strengths of the front and the back in each row's 21 settings.
pub fn score_rows(rows: &[[u8; 7]], out: &mut [[[u32; 2]; 21]], ranking: Ranking) -> Result<()> {
    map_rows(rows, out, 0, ranking, |cards| {
        let scores = Setting::all(cards).map(|setting| setting.score(ranking));
        scores.map(|score| [score.front().bits(), score.back().bits()])
    })
}

/// Writes whether each row, read as a front and then a back, is a foul.
pub fn foul_rows(rows: &[[u8; 7]], out: &mut [bool], ranking: Ranking) -> Result<()> {
    map_rows(rows, out, 0, ranking, |cards| Setting::new(cards, [0, 1]).score(ranking).is_foul())
}

/// Sets whole registers of sound rows from the start, and says how many rows that was.
struct Leading<'a> {
    rows: &'a [[u8; 7]],
    out: &'a mut [[u8; 7]],
    way: &'a WayTable,
}

impl Kernel for Leading<'_> {
    type Output = usize;

    fn plain(self) -> usize {
        0
    }

    #[inline(always)]
    fn vector<L: Lanes>(self) -> usize {
        let (mut done, mut classes, mut places) = (0, [0; 64], [0; 64]);
        for (rows, out) in self.rows.chunks_exact(L::COUNT).zip(self.out.chunks_exact_mut(L::COUNT))
        {
            let hands = Arranged::<L>::new(load_rows(rows.as_flattened()));
            let mut cards = hands.swapped;
            for card in &mut cards {
                *card = *card ^ hands.swap;
            }
            // Swapping suits can sort a 53, 54 or 55 behind the joker, but never further.
            let second = cards[1].above(Card::JOKER.code());
            if (faulty(cards, self.way.ranking.deck_size()) | second).bits() != 0 {
                break;
            }
            hands.classify(&mut classes);
            for lane in 0..L::COUNT {
                let [first, second] = self.way.fronts[classes[lane] as usize];
                places[lane] = first << 4 | second;
            }
            store_rows(front_first(cards, L::load(&places)), out.as_flattened_mut());
            done += L::COUNT;
        }
        done
    }
}

/// Moves the cards at two places, given as digits, to the start.
#[inline(always)]
fn front_first<L: Lanes>(cards: [L; 7], places: L) -> [L; 7] {
    let (first, second) = (places.shift_right(4), places.keep(15));
    let mut set = cards;
    for i in 1..6 {
        set[0] = first.is(i as u8).select(cards[i], set[0]);
        set[1] = second.is(i as u8 + 1).select(cards[i + 1], set[1]);
    }
    for i in 0..5 {
        let past_first = second.above(i as u8 + 1).select(cards[i + 1], cards[i + 2]);
        set[i + 2] = first.above(i as u8).select(cards[i], past_first);
    }
    set
}
