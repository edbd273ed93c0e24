//! What each move gives up, summed over the positions that rules cannot tell apart.

use rustc_hash::FxHashMap;

use super::{Fact, Sight};
use crate::Result;

/// Work is halved so many times, whatever the threads, so that sums are always made in one order.
const HALVINGS: u32 = 5;

/// Of one street.
#[derive(Clone)]
pub struct Survey<'a> {
    facts: &'a [Fact],
    /// By the values of the facts: each move's regret times the chance of being there. It is not a
    /// number if some of the hands may not make the move.
    cells: FxHashMap<Vec<u32>, Vec<f64>>,
    key: Vec<u32>,
}

impl<'a> Survey<'a> {
    /// A survey for each list of `facts`, to which `add` adds the positions of every item.
    pub fn over<T: Sync>(
        items: &[T],
        facts: &'a [Vec<Fact>],
        add: &(impl Fn(&[T], &mut [Self]) -> Result<()> + Sync),
    ) -> Result<Vec<Self>> {
        Self::halved(items, facts, add, HALVINGS)
    }

    fn halved<T: Sync>(
        items: &[T],
        facts: &'a [Vec<Fact>],
        add: &(impl Fn(&[T], &mut [Self]) -> Result<()> + Sync),
        halvings: u32,
    ) -> Result<Vec<Self>> {
        if halvings == 0 || items.len() < 2 {
            let empty = |facts: &'a Vec<_>| Self { facts, cells: Default::default(), key: vec![] };
            let mut surveys: Vec<_> = facts.iter().map(empty).collect();
            return add(items, &mut surveys).map(|()| surveys);
        }
        let (half, (low, high)) = (
            |items| Self::halved(items, facts, add, halvings - 1),
            items.split_at(items.len() / 2),
        );
        let (first, second) = rayon::join(|| half(low), || half(high));
        let mut whole = first?;
        for (whole, part) in whole.iter_mut().zip(second?) {
            for (key, regrets) in part.cells {
                let sums = whole.cells.entry(key).or_insert_with(|| vec![0.0; regrets.len()]);
                sums.iter_mut().zip(regrets).for_each(|(sum, regret)| *sum += regret);
            }
        }
        Ok(whole)
    }

    /// `values` are the moves' means with best play after them, and not a number where barred.
    pub fn add(&mut self, sight: &Sight, chance: f64, values: &[f64]) {
        let best = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let regrets = values.iter().map(|value| (best - value) * chance);
        self.key.clear();
        self.key.extend(self.facts.iter().map(|&fact| sight.roughly(fact)));
        match self.cells.get_mut(&self.key) {
            Some(sums) => sums.iter_mut().zip(regrets).for_each(|(sum, regret)| *sum += regret),
            None => drop(self.cells.insert(self.key.clone(), regrets.collect())),
        }
    }

    /// The number of cells, and then their facts and their regrets, row after row.
    pub fn into_rows(self) -> (usize, Vec<u32>, Vec<f64>) {
        let mut cells: Vec<_> = self.cells.into_iter().collect();
        cells.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let (facts, regrets): (Vec<_>, Vec<_>) = cells.into_iter().unzip();
        (facts.len(), facts.concat(), regrets.concat())
    }
}
