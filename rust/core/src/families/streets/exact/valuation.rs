//! The value of every move at every position, for judging millions of decisions.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::induction::{Ahead, Induction, Worth};
use super::solution::{Solution, scale};
use super::stages::Number;
use crate::families::streets::Next;
use crate::parallel::Progress;
use crate::{Error, Result};

const MOST_BYTES: usize = 1 << 30;

/// The mean net of where each move leads. Moves of equal worth get equal numbers.
pub struct Valuation {
    pub solution: Arc<Solution>,
    /// By stage and move, at each position; or one number for them all.
    means: BTreeMap<(usize, Next), Vec<f64>>,
}

impl Valuation {
    /// Goes back through the game once more, since a solution keeps only its choices.
    pub fn new(solution: Arc<Solution>, progress: &Progress) -> Result<Self> {
        match scale(&solution.game) {
            (unit, false) => Self::new_in::<i64>(solution, unit, progress),
            (unit, true) => Self::new_in::<i128>(solution, unit, progress),
        }
    }

    fn new_in<N: Number>(solution: Arc<Solution>, unit: i64, progress: &Progress) -> Result<Self> {
        let (stages, mut means, mut bytes) = (&solution.stages, BTreeMap::new(), 0);
        let mut induction = Induction::new(&solution.game, stages, unit, 1, progress)?;
        induction.look_ahead(&[0], &mut |induction, stage, ahead: &Ahead<N>| {
            let each = unit as f64 / stages.completions(stage) as f64;
            let mean = |total: N| Into::<i128>::into(total) as f64 * each;
            for (&next, worth) in ahead {
                if let Worth::Same(total) = worth {
                    means.insert((stage, next), vec![mean(*total)]);
                    continue;
                }
                bytes += stages.all[stage].positions() * size_of::<f64>();
                if bytes <= MOST_BYTES {
                    let totals = induction.values(worth, stage);
                    means.insert((stage, next), totals.into_iter().map(mean).collect());
                }
            }
        })?;
        if bytes > MOST_BYTES {
            let limit = MOST_BYTES >> 30;
            let problem = format!("the values of all the game's moves need more than {limit} GiB");
            return Err(Error::Invalid(problem));
        }
        Ok(Self { solution, means })
    }

    /// For a position of the street on which `shown` cards of the board are seen.
    pub fn mean(&self, shown: usize, position: usize, next: Next) -> f64 {
        match &self.means[&(self.solution.stages.showing(shown), next)][..] {
            [same] => *same,
            each => each[position],
        }
    }
}
