//! How many of the dealer's hands are of each sort against one of the player's.

use std::array;

use super::ranks::{self, ByRank, Multisets, RANKS, Unsuited, WAYS, copies, each, less, less_each};
use crate::cards::combinations::{bits_of, choose, for_each_few};
use crate::families::streets::{Deal, Game};
use crate::simd::Simd;
use crate::{CardSet, evaluate};

/// The dealer's hands that are beaten, that tie, and that do not qualify.
pub type Sorts = [i64; 3];

/// What stays the same from hand to hand. Strengths are their bits.
pub struct Tables {
    pub deal: Deal,
    qualifier: i32,
    pub sets: Multisets,
    pub flushes: Vec<i32>,
    /// By a suit's ranks, the flush with one more.
    flushes_with: Vec<ByRank>,
    pub simd: Simd,
    pub player: Unsuited,
    pub dealer: Unsuited,
}

impl Tables {
    pub fn new(game: &Game) -> Self {
        let (deal, sets) = (game.deal, Multisets::new());
        let [player, dealer] = [deal.player, deal.dealer]
            .map(|cards| Unsuited::new(&sets, deal.ranking, cards + deal.board));
        let (qualifier, flushes) = (game.qualifier.bits() as i32, ranks::flushes(deal.ranking));
        let with =
            |held: usize| array::from_fn(|rank| *flushes.get(held | 1 << rank).unwrap_or(&0));
        let flushes_with = (0..flushes.len()).map(with).collect();
        Self { deal, qualifier, sets, flushes, flushes_with, simd: Simd::best(), player, dealer }
    }

    /// Whether the dealer's cards and the board can hold a flush in only one suit at a time.
    pub fn has_one_flush(&self) -> bool {
        self.deal.dealer + self.deal.board < 2 * usize::from(self.deal.ranking.size)
    }

    /// About the nanoseconds of a count, and whether it is then by ranks.
    pub fn cost(&self, unseen: usize, hidden: usize) -> (f64, bool) {
        let plain = 20 * choose(unseen as u64, hidden as u64);
        if hidden == 0 || !self.has_one_flush() {
            return (plain as f64, false);
        }
        let (hidden, suited) = (hidden as u64, (unseen as u64).div_ceil(4));
        let rows = |cards: u64| if cards == 0 { 1 } else { choose(11 + cards, cards - 1) };
        let known = (self.deal.dealer + self.deal.board) as u64 - hidden;
        // A long suit among the known cards, and about one more like it.
        let least = u64::from(self.deal.ranking.size).saturating_sub(known.div_ceil(3));
        let flushes = (least..=hidden).map(|cards| choose(suited, cards) * rows(hidden - cards));
        let by_ranks = 60 + 10 * rows(hidden) + 20 * flushes.sum::<u64>();
        (plain.min(by_ranks) as f64, by_ranks < plain)
    }
}

/// [`Sorts`] by the rank of the dealer's last card, so that all ranks are counted in one vector.
#[derive(Default)]
struct Tally([ByRank; 3]);

impl Tally {
    #[inline(always)]
    fn sorts(&self) -> Sorts {
        let mut sorts = [0; 3];
        for (sum, counts) in sorts.iter_mut().zip(&self.0) {
            *sum = counts.iter().sum::<i32>().into();
        }
        sorts
    }
}

/// One final hand of the player's, against a dealer with `hidden` cards.
#[derive(Clone, Copy)]
pub struct Duel<'a> {
    pub tables: &'a Tables,
    pub player: i32,
    pub hidden: usize,
}

/// One suit, as the dealer's cards are drawn from it.
#[derive(Clone, Copy)]
struct Suit {
    /// Its ranks in the dealer's hand and on the board, and those that may yet be drawn.
    held: u16,
    rest: u16,
    /// The cards that a flush lacks, and that the hand does.
    short: usize,
    missing: usize,
}

impl Duel<'_> {
    #[inline(always)]
    pub fn against(&self, dealer: i32) -> Sorts {
        let unqualified = dealer < self.tables.qualifier;
        [(dealer < self.player).into(), (dealer == self.player).into(), unqualified.into()]
    }

    /// Deals every hand. The dealer's `known` cards include the board.
    pub fn plainly(&self, known: CardSet, unseen: CardSet) -> Sorts {
        let mut sorts = [0; 3];
        for_each_few(unseen, self.hidden, &mut |cards| {
            let dealer = evaluate(known | cards, self.tables.deal.ranking);
            add(&mut sorts, self.against(dealer.bits() as i32));
        });
        sorts
    }

    /// The same, by ranks and then suit by suit.
    pub fn quickly(&self, known: CardSet, unseen: CardSet) -> Sorts {
        self.tables.simd.vectorize(
            #[inline(always)]
            || {
                let (number, left) = (self.tables.sets.adding_cards(0, known), copies(unseen));
                let mut sorts = self.by_ranks(number, &left);
                for suit in 0..4 {
                    let (held, rest) = (known.suit(suit), unseen.suit(suit));
                    add(&mut sorts, self.by_flushes(number, &less_each(&left, rest), held, rest));
                }
                sorts
            },
        )
    }

    /// As if there were no flushes, from the `number` of the known cards and the ranks `left`.
    #[inline(always)]
    pub fn by_ranks(&self, number: usize, left: &ByRank) -> Sorts {
        self.draw(number, left, self.hidden, None)
    }

    /// What flushes in one suit change, given the unseen ranks of the other suits, which are
    /// `dead`, and its own that are `held` and unseen.
    #[inline(always)]
    pub fn by_flushes(&self, number: usize, dead: &ByRank, held: u16, rest: u16) -> Sorts {
        let size = usize::from(self.tables.deal.ranking.size);
        let (short, missing) = (size.saturating_sub(held.count_ones() as usize), self.hidden);
        if short > missing {
            return [0; 3];
        }
        self.suited(number, dead, Suit { held, rest, short, missing })
    }

    #[inline(always)]
    fn suited(&self, number: usize, dead: &ByRank, suit: Suit) -> Sorts {
        let (Tables { sets, flushes, simd, .. }, mut tally) = (self.tables, Tally::default());
        if suit.missing == 1 {
            self.last_of_suit(&mut tally, number, dead, suit);
            return tally.sorts();
        }
        let mut sorts = match suit.short {
            0 => self.draw(number, dead, suit.missing, Some(flushes[usize::from(suit.held)])),
            _ => [0; 3],
        };
        let (short, missing) = (suit.short.saturating_sub(1), suit.missing - 1);
        for rank in bits_of(suit.rest) {
            let (held, rest) = (suit.held | 1 << rank, suit.rest & !1 << rank);
            let (number, suit) = (sets.with(number, rank), Suit { held, rest, short, missing });
            if missing == 1 {
                self.last_of_suit(&mut tally, number, dead, suit);
            } else {
                add(&mut sorts, self.suited_again(*simd, number, dead, suit));
            }
        }
        add(&mut sorts, tally.sorts());
        sorts
    }

    /// Recursion cannot be inlined, so it enters the vector instructions anew.
    #[inline(never)]
    fn suited_again(&self, simd: Simd, number: usize, dead: &ByRank, suit: Suit) -> Sorts {
        simd.vectorize(
            #[inline(always)]
            || self.suited(number, dead, suit),
        )
    }

    #[inline(always)]
    fn last_of_suit(&self, tally: &mut Tally, number: usize, dead: &ByRank, suit: Suit) {
        let (row, held) = (self.tables.dealer.row(number), usize::from(suit.held));
        if suit.short == 0 {
            self.count_flushes(tally, row, &[self.tables.flushes[held]; 16], dead);
        }
        self.count_flushes(tally, row, &self.tables.flushes_with[held], &each(suit.rest));
    }

    /// Over all hands of `missing` more cards: their sorts, or what a `flush` changes in those.
    #[inline(always)]
    fn draw(&self, number: usize, left: &ByRank, missing: usize, flush: Option<i32>) -> Sorts {
        let (mut tally, last) = (Tally::default(), Last { ways: 1, flush });
        if missing == 1 {
            self.last_card(&mut tally, number, left, last);
            return tally.sorts();
        }
        self.draw_from(&mut tally, number, left, [0, missing - 1], last);
        // Each of a hand's cards is the last once.
        let ([a, b, c], orders) = (tally.sorts(), missing as i64);
        if missing == 2 { [a / 2, b / 2, c / 2] } else { [a / orders, b / orders, c / orders] }
    }

    /// Draws all `cards` but the last, from the `lowest` rank up.
    #[inline(always)]
    fn draw_from(
        &self,
        tally: &mut Tally,
        number: usize,
        left: &ByRank,
        [lowest, cards]: [usize; 2],
        last: Last,
    ) {
        if cards == 1 {
            for rank in lowest..RANKS {
                let last = Last { ways: last.ways * left[rank], ..last };
                self.last_card(tally, self.tables.sets.with(number, rank), &less(left, rank), last);
            }
        } else {
            let mut more = Tally::default();
            self.draw_several(&mut more, number, left, [lowest, cards], last);
            let sums = tally.0.as_flattened_mut().iter_mut();
            sums.zip(more.0.as_flattened()).for_each(|(sum, count)| *sum += count);
        }
    }

    #[inline(never)]
    fn draw_several(
        &self,
        tally: &mut Tally,
        number: usize,
        all: &ByRank,
        [lowest, cards]: [usize; 2],
        last: Last,
    ) {
        *tally = self.tables.simd.vectorize(
            #[inline(always)]
            || {
                let mut tally = Tally::default();
                for rank in lowest..RANKS {
                    let (mut number, mut left) = (number, *all);
                    for taken in 1..=cards.min(all[rank] as usize) {
                        (number, left) = (self.tables.sets.with(number, rank), less(&left, rank));
                        let last =
                            Last { ways: last.ways * WAYS[all[rank] as usize][taken], ..last };
                        match cards - taken {
                            0 => self.last_card(&mut tally, number, &left, last),
                            cards => {
                                self.draw_from(&mut tally, number, &left, [rank + 1, cards], last)
                            }
                        }
                    }
                }
                tally
            },
        );
    }

    #[inline(always)]
    fn last_card(&self, tally: &mut Tally, number: usize, left: &ByRank, last: Last) {
        let (row, mut hands) = (self.tables.dealer.row(number), *left);
        hands.iter_mut().for_each(|count| *count *= last.ways);
        match last.flush {
            Some(flush) => self.count_flushes(tally, row, &[flush; 16], &hands),
            None => self.count(tally, row, &hands),
        }
    }

    /// Moves `hands` from what their ranks are worth to what they are worth with their `flushes`.
    #[inline(always)]
    fn count_flushes(&self, tally: &mut Tally, row: &ByRank, flushes: &ByRank, hands: &ByRank) {
        let (mut better, mut taken) = ([0; 16], [0; 16]);
        for rank in 0..16 {
            (better[rank], taken[rank]) = (row[rank].max(flushes[rank]), -hands[rank]);
        }
        self.count(tally, &better, hands);
        self.count(tally, row, &taken);
    }

    #[inline(always)]
    fn count(&self, Tally([beaten, tied, unqualified]): &mut Tally, row: &ByRank, hands: &ByRank) {
        let (player, qualifier) = (self.player, self.tables.qualifier);
        for rank in 0..16 {
            beaten[rank] += hands[rank] & -i32::from(row[rank] < player);
            tied[rank] += hands[rank] & -i32::from(row[rank] == player);
            unqualified[rank] += hands[rank] & -i32::from(row[rank] < qualifier);
        }
    }
}

/// On the way to a last card: the ways to draw the others, and any flush that they make.
#[derive(Clone, Copy)]
struct Last {
    ways: i32,
    flush: Option<i32>,
}

#[inline(always)]
pub fn add(sorts: &mut Sorts, more: Sorts) {
    *sorts = [sorts[0] + more[0], sorts[1] + more[1], sorts[2] + more[2]];
}
