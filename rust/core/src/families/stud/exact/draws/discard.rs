//! Counting what comes of one discard, with best play after the draw.
//!
//! The draws are first counted as if none made the player a flush; those that do are a correction.

use super::deck::{Deck, Left, ways};
use super::row::{ALL_RANKS, LANES, Rivals, Row, Sums, Totals};
use super::suit::{SUITS, Suits};
use crate::Category;
use crate::cards::combinations::choose;
use crate::families::stud::Outcome;
use crate::families::stud::exact::Prices;
use crate::families::stud::exact::ranks::{Class, Pattern, RANKS};
use crate::simd::Simd;

/// The outcomes of this many draws' ranks fit in [`Sums`]: each has at most 4⁵ ways.
pub const AT_ONCE: usize = 16;

/// Some ranks that can be drawn.
pub struct Drawn {
    /// Lowest first; only as many count as were discarded.
    pub ranks: [u8; 5],
    pub mask: u16,
    /// Of the hand that they make.
    pub pattern: &'static Pattern,
    /// The cards that are left then.
    pub left: Left,
}

/// All ways to draw `size` ranks to the `kept` ones.
pub fn draws(kept: impl Iterator<Item = u8>, size: usize, left: Left) -> Vec<Drawn> {
    fn extend(part: usize, drawn: &mut Drawn, place: usize, size: usize, all: &mut Vec<Drawn>) {
        if place == size {
            let mask = drawn.ranks[..size].iter().fold(0, |mask, rank| mask | 1 << rank);
            return all.push(Drawn { mask, pattern: RANKS.pattern(part), ..*drawn });
        }
        for rank in place.checked_sub(1).map_or(0, |last| drawn.ranks[last])..13 {
            if drawn.left[usize::from(rank)] > 0 {
                drawn.ranks[place] = rank;
                drawn.left[usize::from(rank)] -= 1;
                extend(RANKS.with(part, rank), drawn, place + 1, size, all);
                drawn.left[usize::from(rank)] += 1;
            }
        }
    }
    let mut all = Vec::with_capacity(choose(12 + size as u64, size as u64) as usize);
    let mut drawn = Drawn { ranks: [0; 5], mask: 0, pattern: &RANKS.patterns[0], left };
    extend(kept.fold(0, |part, rank| RANKS.with(part, rank)), &mut drawn, 0, size, &mut all);
    all
}

/// Which of a hand's places have these ranks, counting only the first place of each rank.
#[inline(always)]
pub fn places_of(hand: [u8; 5], mut ranks: u16) -> usize {
    let mut places = 0;
    for (place, rank) in hand.into_iter().enumerate() {
        places |= usize::from(ranks >> rank & 1) << place;
        ranks &= !(1 << rank);
    }
    places
}

/// Corrections for the flushes of one suit, by the [`places_of`] the hand's ranks that they need.
/// Where the hand has those ranks in that suit, they cannot be dealt.
pub struct ByNeeds(pub Box<[Sums; 32]>);

impl ByNeeds {
    pub fn new() -> Self {
        Self(Box::new([Sums::default(); 32]))
    }

    /// Turns each entry into the sum of those that need no more than it does.
    #[inline(always)]
    pub fn sum_up(&mut self) {
        for place in 0..5 {
            for needs in 0..32 {
                if needs >> place & 1 != 0 {
                    for outcome in 0..Outcome::COUNT {
                        let fewer = self.0[needs ^ 1 << place][outcome];
                        self.0[needs][outcome] += fewer;
                    }
                }
            }
        }
    }

    /// Once summed up: adds the flushes that are possible beside the `held` places.
    pub fn avoiding(&self, held: usize, totals: &mut Totals) {
        totals.add(&self.0[31 & !held]);
    }
}

/// A discard from five ranks. Its methods take the ranks that the five cards have in the upcard's
/// suit, which are `dead`.
pub struct Discard<'a> {
    pub prices: &'a Prices,
    pub hand: [u8; 5],
    pub size: usize,
    pub forced: bool,
    /// The cards that the hand leaves, the upcard among them.
    pub left: Left,
    /// The dealer's hands that are possible after any one draw.
    pub hands: u32,
    pub draws: Vec<Drawn>,
    /// For each draw, by ranks alone.
    pub rivals: Vec<Rivals>,
    /// Each draw that can make a flush, by its place in `draws`, and that flush's rivals by ranks.
    pub flushes: Vec<(usize, Rivals)>,
    pub classes: &'static [Class],
    suits: &'static Suits,
}

impl<'a> Discard<'a> {
    /// Gives up the `places` of the `hand`, as bits.
    pub fn new(prices: &'a Prices, hand: [u8; 5], places: u8, forced: bool) -> Self {
        let (size, mut left, classes) = (places.count_ones() as usize, [4; 13], &RANKS.classes[..]);
        hand.iter().for_each(|&rank| left[usize::from(rank)] -= 1);
        let kept = (0..5).filter(|place| places >> place & 1 == 0).map(|place| hand[place]);
        let draws = draws(kept, size, left);
        let (mut rivals, mut flushes) = (Vec::with_capacity(draws.len()), Vec::new());
        Simd::best().vectorize(
            #[inline(always)]
            || {
                for (number, Drawn { pattern, left, .. }) in draws.iter().enumerate() {
                    let deck = Deck::new(*left);
                    rivals.push(deck.rivals(&classes[pattern.class(false)]));
                    if pattern.class(true) != pattern.class(false) {
                        flushes.push((number, deck.rivals(&classes[pattern.class(true)])));
                    }
                }
            },
        );
        let (hands, suits) = (choose(46 - size as u64, 4) as u32, &*SUITS);
        Self { prices, hand, size, forced, left, hands, draws, rivals, flushes, classes, suits }
    }

    /// The ways to draw some ranks, in any suits, beside each upcard.
    #[inline(always)]
    pub fn ways(&self, drawn: &Drawn) -> Row {
        let mut all = Row::all(1);
        for group in drawn.ranks[..self.size].chunk_by(u8::eq) {
            all = all * ways(&self.left, group[0].into(), group.len());
        }
        all
    }

    /// Every draw, as if none made the player a flush.
    pub fn unsuited(&self, dead: u16) -> Totals {
        let mut totals = Totals::default();
        Simd::best().vectorize(
            #[inline(always)]
            || {
                for (draws, rivals) in self.draws.chunks(AT_ONCE).zip(self.rivals.chunks(AT_ONCE)) {
                    let mut sums = Sums::default();
                    for (drawn, rivals) in draws.iter().zip(rivals) {
                        self.in_each_suit(drawn, rivals, ALL_RANKS & !dead, &mut sums);
                    }
                    totals.add(&sums);
                }
            },
        );
        totals
    }

    /// Of the suits drawn, all that matters is which cards leave the `pool` of the upcard's suit.
    #[inline(always)]
    fn in_each_suit(&self, drawn: &Drawn, rivals: &Rivals, pool: u16, sums: &mut Sums) {
        const CHOOSE: [[i32; 5]; 4] =
            [[1, 0, 0, 0, 0], [1, 1, 0, 0, 0], [1, 2, 1, 0, 0], [1, 3, 3, 1, 0]];
        let (mut pools, mut count) = ([(pool, 1); 32], 1);
        for group in drawn.ranks[..self.size].chunk_by(u8::eq) {
            let bit = 1 << group[0] & pool;
            let others =
                &CHOOSE[usize::from(self.left[usize::from(group[0])] - u8::from(bit != 0))];
            for i in 0..count {
                let (pool, ways) = pools[i];
                pools[i].1 = ways * others[group.len()];
                pools[count + i] = (pool & !bit, ways * others[group.len() - 1]);
            }
            count <<= u8::from(bit != 0);
        }
        let class = &self.classes[drawn.pattern.class(false)];
        for &(pool, ways) in &pools[..count] {
            self.play(class, rivals, pool, ways, sums);
        }
    }

    /// The correction for the draws that make a flush in the upcard's suit.
    pub fn in_up_suit(&self, dead: u16) -> Totals {
        let (mut sums, mut totals) = (Sums::default(), Totals::default());
        Simd::best().vectorize(
            #[inline(always)]
            || {
                for flush in &self.flushes {
                    let drawn = self.draws[flush.0].mask;
                    if drawn & dead == 0 {
                        self.play_as_flush(flush, ALL_RANKS & !(dead | drawn), &mut sums);
                    }
                }
                totals.add(&sums);
            },
        );
        totals
    }

    /// The corrections for the draws that make a flush in one other suit.
    pub fn in_other_suit(&self, dead: u16) -> ByNeeds {
        let mut by_needs = ByNeeds::new();
        Simd::best().vectorize(
            #[inline(always)]
            || {
                for flush in &self.flushes {
                    let needs = places_of(self.hand, self.draws[flush.0].mask);
                    self.play_as_flush(flush, ALL_RANKS & !dead, &mut by_needs.0[needs]);
                }
                by_needs.sum_up();
            },
        );
        by_needs
    }

    #[inline(always)]
    fn play_as_flush(&self, (number, rivals): &(usize, Rivals), pool: u16, sums: &mut Sums) {
        let pattern = self.draws[*number].pattern;
        self.play(&self.classes[pattern.class(true)], rivals, pool, 1, sums);
        self.play(&self.classes[pattern.class(false)], &self.rivals[*number], pool, -1, sums);
    }

    /// Adds the outcomes of one hand, `times` over, against each upcard of the `pool`.
    #[inline(always)]
    fn play(&self, class: &Class, by_ranks: &Rivals, pool: u16, times: i32, sums: &mut Sums) {
        let (rivals, category) =
            (self.suits.correct(by_ranks, class, pool), class.strength.category());
        let mut raised = Row::at(pool, times);
        if !self.forced {
            let all = raised;
            raised = all & self.raises(&rivals, category, &all);
            sums[Outcome::Fold.index()] += (all - raised) * Row::all(self.hands as i32);
        }
        self.record(&rivals, category, raised, sums);
    }

    /// Adds the outcomes of raising, so many `times` against each upcard.
    #[inline(always)]
    pub fn record(&self, rivals: &Rivals, category: Category, times: Row, sums: &mut Sums) {
        let &Rivals { unqualified, beaten, tied } = rivals;
        let lost = Row::all(self.hands as i32) - unqualified - beaten - tied;
        sums[Outcome::DealerDoesNotQualify.index()] += unqualified * times;
        sums[Outcome::Win(category).index()] += beaten * times;
        sums[Outcome::Tie.index()] += tied * times;
        sums[Outcome::DealerWins.index()] += lost * times;
    }

    /// All ones in the lanes that raise, of those that are `wanted`. Floats settle nearly all; a
    /// choice that is within their rounding is made again in integers.
    #[inline(always)]
    fn raises(&self, rivals: &Rivals, category: Category, wanted: &Row) -> Row {
        use Outcome::*;
        let price = |outcome: Outcome| self.prices.0[outcome.index()] as f32;
        let (lose, hands) = (price(DealerWins), self.hands as f32);
        let (unqualified, win) = (price(DealerDoesNotQualify) - lose, price(Win(category)) - lose);
        let (tie, fold) = (price(Tie) - lose, price(Fold) - lose);
        let rounding =
            2e-6 * hands * (unqualified.abs() + win.abs() + tie.abs() + fold.abs() + lose.abs());
        let (mut raises, mut close) = ([0; LANES], 0);
        for lane in 0..LANES {
            let gain = unqualified * rivals.unqualified[lane] as f32
                + win * rivals.beaten[lane] as f32
                + (tie * rivals.tied[lane] as f32 - fold * hands);
            raises[lane] = -i32::from(gain >= 0.0);
            close |= -i32::from(gain.abs() <= rounding) & wanted[lane];
        }
        if close != 0 { self.raises_exactly(*rivals, category, *wanted) } else { Row::of(raises) }
    }

    #[cold]
    fn raises_exactly(&self, rivals: Rivals, category: Category, wanted: Row) -> Row {
        let raises = |up| self.prices.raises(&rivals.showdown(up, category, self.hands));
        Row::of(std::array::from_fn(|up| -i32::from(wanted[up] != 0 && raises(up))))
    }
}
