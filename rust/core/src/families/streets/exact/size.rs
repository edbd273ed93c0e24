//! Telling at once whether a game is too large to count.

use rustc_hash::FxHashMap;

use super::holdings::Holdings;
use super::suits::{Symmetry, Table};
use crate::cards::combinations::choose;
use crate::families::streets::{Deal, Ending, Game, Next};
use crate::{Error, Result};

const MOST_BYTES: u64 = 1 << 30;
/// The dealer's hands that are ranked, over all the full tables.
const MOST_HANDS: u64 = 500_000_000;
/// The positions at the showdown, times the ways to bet.
const MOST_VALUES: u64 = 2_000_000_000;

/// A table with its key and its links; a class of hands, with what two sweeps keep of it.
const TABLE_BYTES: u64 = 300;
const CLASS_BYTES: u64 = 120;
const SHOWDOWN_BYTES: u64 = 16;

/// Adds up the memory and the work of each table as it is found.
pub struct Budget {
    deal: Deal,
    /// By the number of cards on the board, what each position takes.
    position_bytes: Vec<u64>,
    /// By symmetry, how many classes there are of the player's unknown cards and of the dealer's.
    classes: FxHashMap<(Symmetry, bool), [u64; 2]>,
    /// How many times each position at the showdown is valued.
    passes: u64,
    /// How many times all the work is done, one time after another.
    parts: u64,
    bytes: u64,
    hands: u64,
    values: u64,
}

impl Budget {
    /// For showdowns alone.
    pub fn new(deal: Deal) -> Self {
        let mut position_bytes = vec![0; deal.board + 1];
        position_bytes[deal.board] = SHOWDOWN_BYTES;
        Self {
            deal,
            position_bytes,
            classes: FxHashMap::default(),
            passes: 1,
            parts: 1,
            bytes: 0,
            hands: 0,
            values: 0,
        }
    }

    /// For an induction in numbers of `width` bytes.
    pub fn of_game(game: &Game, width: u64) -> Self {
        let mut budget = Self::new(game.deal);
        budget.passes =
            game.endings.iter().filter(|e| matches!(e, Ending::Showdown(_))).count() as u64;
        budget.position_bytes[game.streets[0]..].iter_mut().for_each(|bytes| *bytes += width);
        for (street, &board) in game.streets.iter().enumerate() {
            let nodes = || game.nodes.iter().filter(|node| node.street == street);
            let mut nexts: Vec<_> =
                nodes().flat_map(|node| &node.edges).map(|edge| edge.next).collect();
            nexts.sort_unstable();
            nexts.dedup();
            // At the showdown, an ending's values are worked out as they are needed.
            nexts.retain(|next| board < game.deal.board || matches!(next, Next::Node(_)));
            budget.position_bytes[board] += nodes().count() as u64 + width * nexts.len() as u64;
        }
        budget
    }

    /// For one of so many parts of about the same size.
    pub fn one_of(self, parts: u64) -> Self {
        Self { parts, ..self }
    }

    pub fn add(&mut self, table: &Table, symmetry: Symmetry) -> Result<()> {
        let Deal { player, dealer, up, board, .. } = self.deal;
        self.bytes += TABLE_BYTES;
        let position_bytes = self.position_bytes[table.board.len()];
        if table.dealer.len() >= up && position_bytes > 0 {
            let is_full = table.board.len() == board;
            let sizes = [
                player - table.player.len(),
                if is_full { dealer - table.dealer.len() } else { 0 },
            ];
            let [positions, hands] =
                *self.classes.entry((symmetry, is_full)).or_insert_with(|| {
                    let counts = sizes.map(|size| Holdings::estimate(symmetry, size));
                    let shared = sizes[0].min(sizes[1]) as u64;
                    let subsets =
                        |size| (0..=shared).map(|part| 4 * choose(size as u64, part)).sum::<u64>();
                    let larger = usize::from(sizes[1] > sizes[0] && sizes[0] > 0);
                    self.bytes += counts[larger] * (CLASS_BYTES + subsets(sizes[larger]));
                    counts
                });
            self.bytes += positions * position_bytes;
            self.hands += hands * u64::from(is_full);
            self.values += positions * self.passes * u64::from(is_full);
        }
        let limit = if self.bytes > MOST_BYTES {
            format!("need more than {} GiB of memory", MOST_BYTES >> 30)
        } else if self.hands > MOST_HANDS / self.parts {
            format!("rank more than {} million of the dealer's hands", MOST_HANDS / 1_000_000)
        } else if self.values > MOST_VALUES / self.parts {
            format!("price more than {} million showdowns", MOST_VALUES / 1_000_000)
        } else {
            return Ok(());
        };
        // With upcards, what does not fit in one piece may still be counted in parts.
        let job =
            if up > 0 && self.parts == 1 && table.player.is_empty() { "solve" } else { "count" };
        Err(Error::Invalid(format!(
            "the game is too large to {job}: that would {limit}; it can still be dealt, and simulated with the strategy basic"
        )))
    }
}
