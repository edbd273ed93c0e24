//! Random side bets.

use housepoker_core::patterns::{Clause, Conditions, Layout, Matcher, Pool};
use housepoker_core::{Category, Ranking};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

struct Dice(SplitMix64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    fn categories(&mut self) -> u16 {
        (0..=self.below(3)).fold(0, |all, _| all | Category::ALL[self.below(9)].bit())
    }

    /// One or two conditions that `size` cards may meet.
    fn conditions(&mut self, size: usize, joker: bool, beside: bool) -> Conditions {
        let mut made = Conditions::default();
        for _ in 0..=self.below(2) {
            let count = (size - self.below(size.min(4))) as u8;
            match self.below(13) {
                0..=2 => made.hand = self.categories(),
                3..=5 => made.holds = self.categories(),
                6 => made.rank = Some(0x1FFF << self.below(13) & 0x1FFF),
                7 => made.ranks = vec![vec![12, 12 - self.below(3) as u8], vec![0]],
                8 => made.suited_ranks = vec![0x1000 | 1 << self.below(13)],
                9 => made.suited = count,
                10 => made.suited_run = count.min(4),
                11 => made.same_colour = count,
                _ => made.holds_three_pairs = true,
            }
        }
        made.joker = (joker && self.below(4) == 0).then(|| self.below(3) == 0);
        if beside && made.holds != 0 && !made.holds_three_pairs && self.below(3) == 0 {
            made.beside = Some(self.conditions(2, joker, false).into());
        }
        made
    }
}

/// Each line reads one or two of `sources`, which are lists of cards as a rule file names them.
pub fn random(layout: Layout, sources: &[&[&str]], lines: usize, seed: u64) -> Matcher {
    let dice = &mut Dice(SplitMix64::seed_from_u64(seed));
    let clause = |dice: &mut Dice, source: usize| {
        let pools = sources[source % sources.len()].iter().map(|name| layout.pool(name).unwrap());
        let pool = pools.fold(Pool::NONE, |all, pool| all | pool);
        let rankings = [layout.ranking, layout.ranking, Ranking::THREE_CARD, Ranking::FOUR_CARD];
        let size = pool.size().filter(|&size| size != 0).unwrap_or(5);
        let conditions = dice.conditions(size, layout.ranking.joker, true);
        Clause { pool, ranking: rankings[dice.below(4)], conditions }
    };
    let line = |number| {
        let (second, mut clauses) = (dice.below(3 * sources.len()), vec![clause(dice, number)]);
        clauses.extend((second < sources.len()).then(|| clause(dice, second)));
        clauses
    };
    Matcher::new(layout, (0..lines).map(line).collect()).unwrap()
}
