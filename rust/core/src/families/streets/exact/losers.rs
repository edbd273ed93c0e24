//! The hand that loses the showdown, on which a bad-beat bet is judged.

use rayon::prelude::*;

use super::showdown;
use super::size::Budget;
use super::stages::Stages;
use super::suits::Table;
use crate::families::streets::Deal;
use crate::parallel::Progress;
use crate::{Error, Result, Strength};

/// How many deals there are, and how many are lost by a hand that reaches none of the rising
/// `cuts`, one of them, and so on. Either side may lose; nobody folds, and any hand qualifies.
pub fn losing_hands(deal: Deal, cuts: &[Strength], progress: &Progress) -> Result<(u64, Vec<u64>)> {
    deal.check()?;
    if deal.dealer == 0 {
        return Err(Error::Invalid("with no dealer's hand there is no showdown to lose".into()));
    }
    let deal = Deal { up: 0, ..deal };
    let (deals, own) = losses(deal, cuts, progress)?;
    let swapped = Deal { player: deal.dealer, dealer: deal.player, ..deal };
    let other = if swapped == deal { own.clone() } else { losses(swapped, cuts, progress)?.1 };
    Ok((deals, own.iter().zip(other).map(|(own, other)| own + other).collect()))
}

/// The same for the player's losses alone.
fn losses(deal: Deal, cuts: &[Strength], progress: &Progress) -> Result<(u64, Vec<u64>)> {
    let stages = Stages::new(deal, &Table::default(), deal.board, Budget::new(deal), progress)?;
    let (spots, dealer_hands) = (&stages.all[0].spots, stages.completions(0) as u64);
    progress.expect(spots.len() as u64);
    let showdowns = showdown::count(&stages, Strength::default(), cuts, progress)?;
    let orders: i64 = (1..=deal.board as i64).product();
    let ways = stages.map(0, |_, hand| hand.ways);
    let none = || (0, vec![0; cuts.len() + 1]);
    let sums = spots.par_iter().fold(none, |(mut deals, mut lost), spot| {
        for (showdown, &ways) in showdowns[spot.row.clone()].iter().zip(&ways[spot.row.clone()]) {
            let hands = (spot.paths / orders) as u64 * u64::from(ways);
            deals += hands * dealer_hands;
            lost[showdown.grade as usize] +=
                hands * (dealer_hands - u64::from(showdown.beaten + showdown.tied));
        }
        (deals, lost)
    });
    Ok(sums.reduce(none, |a, b| (a.0 + b.0, a.1.iter().zip(b.1).map(|(a, b)| a + b).collect())))
}
