//! Wins, pushes and losses over all deals, where there is nothing to choose.

use std::num::NonZeroU8;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use rayon::prelude::*;

use super::candidates::Staircases;
use super::point::Point;
use super::records::{class_steps, over_classes};
use super::rows::weigh;
use super::suits::Shape;
use super::sweep::{Job, Part, Sweep, Sweeps, batches};
use super::{Counts, DEALS, Dealer};
use crate::Result;
use crate::families::pai_gow::class::Class;
use crate::families::pai_gow::{Score, WayTable};
use crate::parallel::Progress;

/// Something to add up over the hands of a class.
#[derive(Clone, Copy)]
enum Term {
    /// The wins and the losses of a score.
    Record(Score),
    /// The wins of a score, less those of another with the same back.
    Strip(Score, Score),
}

impl Dealer {
    /// The outcomes of all deals for a player who sets by a house way.
    pub fn count(&self, player: &WayTable, progress: &Progress) -> Result<Counts> {
        self.admit(player)?;
        self.total(progress, |class, terms| {
            terms.push(Term::Record(player.scores[class.number as usize]));
        })
    }

    /// The outcomes of all deals for a player who sees the dealer's setting first, and so wins if
    /// any setting wins, and otherwise pushes if any does.
    pub fn count_face_up(&self, progress: &Progress) -> Result<Counts> {
        let staircases = Staircases::new(self.way.ranking);
        self.total(progress, |class, terms| {
            let mut steps = Vec::with_capacity(42);
            staircases.of(class, &mut steps);
            push_face_up(&steps, terms);
        })
    }

    /// Adds up the terms that `choose` lists for each class.
    fn total(
        &self,
        progress: &Progress,
        choose: impl Fn(&Class, &mut Vec<Term>) + Sync,
    ) -> Result<Counts> {
        progress.expect(class_steps() + Sweeps::steps());
        let (sweeps, sums) = (Sweeps::new(self), Sums::default());
        let runs = over_classes(progress, |run| {
            let (mut terms, mut queries, mut last) = (Vec::new(), Vec::new(), [0; 2]);
            for class in run {
                choose(class, &mut terms);
                let shape = Shape::of(class);
                let at = |score, floor| Point::query(class, score, self.showdown, (shape, floor));
                for term in terms.drain(..) {
                    let (Term::Record(score) | Term::Strip(score, _)) = term;
                    let (mut tally, mut floor) = (sweeps.last_term(class, score), None);
                    if let Term::Strip(_, less) = term {
                        tally -= sweeps.last_term(class, less);
                        floor = NonZeroU8::new(at(less, None).front());
                    }
                    weigh(&mut last, tally, shape.weights()[0], floor.is_none());
                    queries.push(at(score, floor));
                }
            }
            sums.add(last);
            queries
        })?;
        let mut queries = runs.concat();
        drop(runs);
        queries.par_sort_unstable_by_key(Query::order);
        sweeps.run(&Adding { batches: batches(&queries).collect(), sums: &sums }, progress)?;
        let [wins, losses] = sums.0.map(|sum| sum.into_inner() as u64);
        Ok([wins, DEALS - wins - losses, losses])
    }
}

/// The player loses just where the best front together with the best back would, and wins under
/// the staircase: a strip for each step, from its front down to the next. The last step's strip
/// runs to the first front instead, and so takes off what that best of both wins too many.
fn push_face_up(steps: &[Score], terms: &mut Vec<Term>) {
    terms.push(Term::Record(Score::new(steps[0].front(), steps[steps.len() - 1].back())));
    if steps.len() > 1 {
        for (&step, next) in steps.iter().zip(steps.iter().cycle().skip(1)) {
            terms.push(Term::Strip(step, Score::new(next.front(), step.back())));
        }
    }
}

/// The tag has the class's shape and, for a strip, the other front.
type Query = Point<(Shape, Option<NonZeroU8>)>;

/// Wins and losses.
#[derive(Default)]
struct Sums([AtomicI64; 2]);

impl Sums {
    fn add(&self, terms: [i64; 2]) {
        for (sum, term) in self.0.iter().zip(terms) {
            sum.fetch_add(term, Relaxed);
        }
    }
}

struct Adding<'a> {
    batches: Vec<&'a [Query]>,
    sums: &'a Sums,
}

impl Job for Adding<'_> {
    #[inline(always)]
    fn answer(&self, batch: usize, sweep: &mut Sweep<impl Part>) {
        let mut sums = [0; 2];
        sweep.over(
            self.batches[batch],
            |_| (),
            #[inline(always)]
            |query, part, rows| {
                let (read, weights) = (rows.read(query.front()), query.tag.0.weights());
                let Some(floor) = query.tag.1 else {
                    let add = |cell: usize, term| weigh(&mut sums, term, weights[cell], true);
                    return part.answer(query, read, add);
                };
                let less = rows.read(floor.get());
                part.answer(
                    query,
                    #[inline(always)]
                    |row| read(row) - less(row),
                    |cell, term| weigh(&mut sums, term, weights[cell], false),
                );
            },
        );
        self.sums.add(sums);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Ranking;
    use crate::families::pai_gow::Showdown;
    use crate::families::pai_gow::class::classes;
    use crate::families::pai_gow::exact::candidates::scores;

    #[test]
    fn the_staircase_equals_trying_every_setting_against_each_dealer() {
        let legal = |cards| scores(cards, Ranking::PAI_GOW).into_iter().filter(|s| !s.is_foul());
        let hands = || classes().iter().step_by(1009);
        let dealers: Vec<_> = hands().flat_map(|c| legal(c.cards)).chain([Score::PUSH]).collect();
        let (staircases, mut steps) = (Staircases::new(Ranking::PAI_GOW), Vec::new());
        for (n, class) in hands().enumerate() {
            let showdown = Showdown { banker: n % 2 == 0, ..Showdown::default() };
            let best_of = |options: &[Score]| {
                dealers.iter().fold([0, 0], |[wins, losses], &dealer| {
                    let won = options.iter().map(|&score| showdown.hands_won(score, dealer)).max();
                    [wins + i32::from(won == Some(2)), losses + i32::from(won == Some(0))]
                })
            };
            let mut terms = Vec::new();
            staircases.of(class, &mut steps);
            push_face_up(&steps, &mut terms);
            let found = terms.iter().fold([0, 0], |[wins, losses], &term| match term {
                Term::Record(at) => [wins + best_of(&[at])[0], losses + best_of(&[at])[1]],
                Term::Strip(at, less) => [wins + best_of(&[at])[0] - best_of(&[less])[0], losses],
            });
            assert_eq!(
                found,
                best_of(&legal(class.cards).collect::<Vec<_>>()),
                "{:?}",
                class.cards
            );
        }
    }
}
