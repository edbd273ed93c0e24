//! Two hands of one or two cards that share a board: inclusion and exclusion on each board.

use rustc_hash::FxHashMap;

use super::{Cells, Classes, Counts, Plan};
use crate::cards::combinations::for_each_few;
use crate::parallel::Progress;
use crate::patterns::{Lines, Pool};
use crate::{CardSet, Result};

/// The most sets of lines that one side may hold.
const KINDS: usize = 64;
/// The row of hands that hold any card.
const ANY: usize = 53;

/// One side's hands on one board.
struct Side {
    numbers: FxHashMap<Lines, usize>,
    /// By a card that they hold, and by kind.
    hands: [[i64; KINDS]; ANY + 1],
    /// The kinds of the latest hand, each with its number of ways.
    latest: Vec<(usize, i64)>,
}

/// `None` if the hands are of too many kinds.
pub(super) fn count(plan: &Plan, progress: &Progress) -> Result<Option<Counts>> {
    let (read, all) = (plan.read(), plan.matcher.all);
    let (board, places) = (read & Pool::BOARD, [read & Pool::PLAYER, read & Pool::DEALER]);
    let boards = plan.group(board, Pool::NONE, Lines::MAX);
    let groups = places.map(|places| plan.group(places, board, 0));
    let deals_a_board = {
        let left = (plan.matcher.layout.deck().len() - board.dealt()) as u64;
        let [own, other] = places.map(|places| places.dealt() as u64);
        super::choose(left, own)
            * super::choose(left - own, other)
            * plan.ways(places[0])
            * plan.ways(places[1])
    };

    let classes = Classes { size: board.dealt(), suited_from: 0, ..plan.classes(read) };
    let start = || {
        let side = || Side {
            numbers: FxHashMap::default(),
            hands: [[0; KINDS]; ANY + 1],
            latest: Vec::new(),
        };
        Box::new(([side(), side()], [[0_i64; KINDS]; KINDS], 0))
    };
    let shares = classes.visit(progress, start, |state, cards, sets| {
        let ((sides, pairs, lost), rest) = (&mut **state, plan.matcher.layout.deck() - cards);
        boards.each(cards, &mut Cells::default(), all, &mut |cells, lines, ways| {
            if lines == 0 {
                *lost += sets * ways * deals_a_board;
                return;
            }
            let times = (sets * ways) as i64;
            for size in 1..=2 {
                for_each_few(rest, size, &mut |hand| {
                    for ((side, group), places) in sides.iter_mut().zip(&groups).zip(places) {
                        side.latest.clear();
                        if places.dealt() == size {
                            group.each(hand, cells, lines, &mut |_, lines, ways| {
                                side.add(hand, lines, ways)
                            });
                        }
                    }
                    for &(a, first) in sides[0].latest.iter().filter(|_| size == 2) {
                        for &(b, second) in &sides[1].latest {
                            pairs[a][b] += times * first * second;
                        }
                    }
                });
            }
            let [rows, columns] = sides.each_ref().map(|side| side.numbers.len().min(KINDS));
            for card in 0..=ANY {
                let times = if card == ANY { times } else { -times };
                let [first, second] = sides.each_mut().map(|side| &mut side.hands[card]);
                for (row, &hands) in
                    pairs.iter_mut().zip(&first[..rows]).filter(|(_, hands)| **hands != 0)
                {
                    row.iter_mut()
                        .zip(&second[..columns])
                        .for_each(|(sum, more)| *sum += times * hands * more);
                }
                first[..rows].fill(0);
                second[..columns].fill(0);
            }
        });
    })?;

    let mut counts = Counts::new();
    for share in shares {
        let ([first, second], pairs, lost) = *share;
        if first.numbers.len().max(second.numbers.len()) > KINDS {
            return Ok(None);
        }
        *counts.entry(0).or_default() += u128::from(lost);
        for (lines, a) in first.numbers {
            for (more, &b) in &second.numbers {
                *counts.entry(lines & more).or_default() += pairs[a][b] as u128;
            }
        }
    }
    counts.retain(|_, deals| *deals != 0);
    Ok(Some(counts))
}

impl Side {
    #[inline(always)]
    fn add(&mut self, hand: CardSet, lines: Lines, ways: u64) {
        let next = self.numbers.len();
        let (kind, ways) = (*self.numbers.entry(lines).or_insert(next) % KINDS, ways as i64);
        self.latest.push((kind, ways));
        self.hands[ANY][kind] += ways;
        hand.by_suit().for_each(|card| self.hands[usize::from(card.code())][kind] += ways);
    }
}
