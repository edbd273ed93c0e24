//! One Pai Gow hand against the dealer, with no side bet.

mod setter;
mod table;

pub use setter::Setter;
pub use table::{PaiGowTable, Seating};

use std::ops::Range;

use super::class::class_of;
use super::vector::Arranged;
use crate::families::pai_gow::{Outcome, Score, Showdown, WayTable};
use crate::simd::{Kernel, Lanes};
use crate::simulate::Column;
use crate::simulate::steps::{Steps, Vector, hand};
use crate::simulate::tally::Histogram;
use crate::simulate::{BATCH, Dealer, Game, Tally, batches};
use setter::look_up;

/// A deal is the player's seven cards and then the dealer's. A round's key is its [`Outcome`].
pub struct PaiGow {
    pub(super) player: Setter,
    /// `None` when the player's table serves both, which halves what the cache must hold.
    dealer: Option<Vec<Score>>,
    pub(super) showdown: Showdown,
}

impl PaiGow {
    pub fn new(player: Setter, dealer: &WayTable, showdown: Showdown) -> Self {
        let dealer =
            Some(showdown.dealer_scores(dealer)).filter(|own| own != player.class_scores());
        Self { player, dealer, showdown }
    }

    pub(super) fn dealer_scores(&self) -> &[Score] {
        self.dealer.as_deref().unwrap_or(self.player.class_scores())
    }
}

impl Game for PaiGow {
    #[inline(always)]
    fn play<S: Steps>(&self, mut dealer: Dealer, rounds: Range<u64>, tally: &mut Tally) {
        let mut histogram = Histogram::<3>::new();
        let mut deal = [[0; BATCH]; 14];
        for (_, wanted) in batches(rounds) {
            dealer.deal(53, &mut deal);
            let (player_classes, dealer_classes) =
                (S::run(Classes(&deal)), S::run(Classes(&deal[7..])));
            let dealers = look_up(self.dealer_scores(), &dealer_classes);
            let players = self.player.set::<S>(&deal, &player_classes, &dealers);
            let mut outcomes = [0; BATCH];
            for lane in 0..BATCH {
                let won = self.showdown.hands_won(players[lane], dealers[lane]);
                outcomes[lane] = Outcome::Loss as u8 - won as u8;
            }
            histogram.add(outcomes, wanted);
        }
        histogram.finish(tally);
    }
}

/// The class of the first seven positions.
struct Classes<'a>(&'a [Column]);

impl Kernel for Classes<'_> {
    type Output = [u32; BATCH];

    fn plain(self) -> Self::Output {
        std::array::from_fn(|lane| class_of(hand::<7>(self.0, lane).into()) as u32)
    }

    #[inline(always)]
    fn vector<L: Lanes>(self) -> Self::Output {
        let mut classes = [0; BATCH];
        for lane in (0..BATCH).step_by(L::COUNT) {
            Arranged::<L>::new(Vector::load(self.0, lane)).classify(&mut classes[lane..]);
        }
        classes
    }
}
