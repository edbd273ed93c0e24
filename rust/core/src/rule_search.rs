//! Finding the plain rule that gains most: a range for each of some facts about a position.

use rayon::prelude::*;

/// The lowest and the highest value of each fact that the rule takes in.
pub type Ranges = Vec<[u8; 2]>;

/// The climb starts from so many of the rows that gain most, and from no condition at all.
const STARTS: usize = 24;

/// Rows of facts, each with what a rule would gain by taking it in.
pub struct Rows<'a> {
    pub facts: &'a [u8],
    pub width: usize,
    pub gains: &'a [f64],
    /// A rule is judged by its gain less the cost of its conditions, so that it stays plain. For
    /// each fact: that of a range with a lower end, with an upper end, and with both.
    pub costs: &'a [[f64; 3]],
}

const ANY: [u8; 2] = [0, u8::MAX];

impl Rows<'_> {
    /// A good rule and its gain less its cost, by climbing one fact at a time from several starts.
    pub fn best_rule(&self, from: Option<Ranges>) -> (Ranges, f64) {
        let mut gainers: Vec<_> = (0..self.gains.len()).filter(|&n| self.gains[n] > 0.0).collect();
        gainers.sort_by(|&a, &b| self.gains[b].total_cmp(&self.gains[a]));
        // Spread down the list, since the first few are often neighbours.
        let picks = (0..STARTS).filter_map(|n| gainers.get(n * n * n / 27 + n));
        let mut starts: Vec<Ranges> =
            picks.map(|&n| self.row(n).iter().map(|&value| [value; 2]).collect()).collect();
        starts.extend(from.into_iter().chain([vec![ANY; self.width]]));
        let column = |fact| self.facts.iter().skip(fact).step_by(self.width).copied().collect();
        let columns: Vec<Vec<u8>> = (0..self.width).map(column).collect();
        let climb = |(n, start)| self.climb(&columns, start, n);
        let climbs: Vec<_> = starts.into_par_iter().enumerate().map(climb).collect();
        climbs.into_iter().reduce(|a, b| if b.1 > a.1 { b } else { a }).expect("there is a start")
    }

    fn row(&self, n: usize) -> &[u8] {
        &self.facts[n * self.width..][..self.width]
    }

    fn climb(&self, columns: &[Vec<u8>], mut ranges: Ranges, first: usize) -> (Ranges, f64) {
        let outside = |value: u8, [low, high]: [u8; 2]| u8::from(value < low || value > high);
        let mut missed = vec![0; self.gains.len()];
        for (column, &range) in columns.iter().zip(&ranges) {
            missed.iter_mut().zip(column).for_each(|(n, &value)| *n += outside(value, range));
        }
        let (mut best, mut idle) = (f64::NEG_INFINITY, 0);
        for fact in (0..self.width).cycle().skip(first) {
            let (old, mut sums) = (ranges[fact], [0.0; 256]);
            let column = &columns[fact];
            // Most rows miss several conditions, so most stretches are passed over at once.
            let stretches = column.chunks(32).zip(missed.chunks(32)).zip(self.gains.chunks(32));
            for ((values, missed), gains) in stretches {
                let counts = |(&value, &missed): (&u8, &u8)| missed == outside(value, old);
                if values.iter().zip(missed).fold(false, |any, row| any | counts(row)) {
                    for (row, gain) in values.iter().zip(missed).zip(gains) {
                        if counts(row) {
                            sums[usize::from(*row.0)] += gain;
                        }
                    }
                }
            }
            let (new, gain) = self.best_range(fact, &sums);
            ranges[fact] = new;
            if new != old {
                for (&value, missed) in column.iter().zip(&mut missed) {
                    *missed = *missed + outside(value, new) - outside(value, old);
                }
            }
            let worth = gain - (0..).zip(&ranges).map(|(n, &r)| self.cost(n, r)).sum::<f64>();
            idle = if worth > best + worth.abs() * 1e-9 { 0 } else { idle + 1 };
            // Rounding differs from fact to fact, and must not pass for progress again and again.
            best = best.max(worth);
            if idle == self.width {
                break;
            }
        }
        (ranges, best)
    }

    fn cost(&self, fact: usize, [low, high]: [u8; 2]) -> f64 {
        let ends = usize::from(low > 0) + 2 * usize::from(high < u8::MAX);
        ends.checked_sub(1).map_or(0.0, |kind| self.costs[fact][kind])
    }

    /// The range whose sums, less its cost, come to most; and those sums.
    fn best_range(&self, fact: usize, sums: &[f64; 256]) -> ([u8; 2], f64) {
        let last = sums.iter().rposition(|&sum| sum != 0.0).unwrap_or(0);
        let mut best = (ANY, sums.iter().sum::<f64>());
        for low in (0..=last).filter(|&low| low == 0 || sums[low] > 0.0) {
            let mut gain = 0.0;
            for (high, sum) in sums.iter().enumerate().take(last + 1).skip(low) {
                gain += sum;
                let range = [low as u8, if high == last { u8::MAX } else { high as u8 }];
                if gain - self.cost(fact, range) > best.1 - self.cost(fact, best.0) {
                    best = (range, gain);
                }
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_planted_rule_is_found_with_no_needless_condition() {
        let rows = (0..1000).map(|n: u32| [n % 10, n / 10 % 10, n / 100].map(|digit| digit as u8));
        let planted = |[a, b, _]: [u8; 3]| (3..=5).contains(&a) && b >= 8;
        let gains: Vec<_> = rows.clone().map(|row| if planted(row) { 1.0 } else { -2.0 }).collect();
        let facts: Vec<_> = rows.flatten().collect();
        let rows = Rows { facts: &facts, width: 3, gains: &gains, costs: &[[0.5, 0.5, 0.7]; 3] };
        let (ranges, worth) = rows.best_rule(None);
        assert_eq!(ranges, [[3, 5], [8, u8::MAX], ANY]);
        assert!((worth - (60.0 - 0.5 - 0.7)).abs() < 1e-9);
    }
}
