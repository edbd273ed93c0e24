//! Simulating games of streets.
//!
//! A deal is the player's cards, the dealer's (the upcards last), and then the board.
//!
//! A key's first word is the round's ending times 2048, plus its band times 8, plus its
//! [`result`](super::result). A fold has only its ending.

mod numbers;
mod plain;
mod plans;
mod vector;

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::exact::Solution;
use super::{Deal, Ending, Next, RESULTS};
use crate::simd::{Kernel, Lanes, Simd};
use crate::simulate::{BATCH, Batch, Game, Shape, Words};
use crate::{Error, Result};
use plans::Plans;

/// An ending's number is two codes, of which the first has this many values.
const LOW_ENDINGS: usize = 128;

/// Added to an ending's number, in place of a round's offset into a street's `next`.
const ENDED: u32 = 1 << 31;
/// The offset of a street's first node. Before it is a zero, for the rounds that have ended.
const START: u32 = 1;

/// A game and how it is played, laid out for look-up.
pub struct Policy {
    game: super::Game,
    /// Unless the strategy is fixed.
    best: Option<Arc<Solution>>,
    streets: Vec<Street>,
}

struct Street {
    plans: Plans,
    /// Of hands, of sets of upcards, and of boards.
    counts: [u32; 3],
    /// By node and plan: the offset of the node that follows in the next street's, or the ending.
    next: Vec<u32>,
}

impl Policy {
    pub fn best(solution: Arc<Solution>) -> Result<Self> {
        Self::new(solution.game.clone(), Some(solution))
    }

    /// Makes the last move that is allowed, which needs no solving.
    pub fn fixed(game: super::Game) -> Result<Self> {
        Self::new(game, None)
    }

    fn new(game: super::Game, best: Option<Arc<Solution>>) -> Result<Self> {
        game.check()?;
        let most = LOW_ENDINGS * usize::from(u8::MAX);
        if game.endings.len() > most {
            return Err(Error::Invalid(format!("a game to simulate has at most {most} endings")));
        }
        // The nodes that play can come to, street by street.
        let (mut reached, mut nodes) = (Vec::new(), vec![0]);
        while !nodes.is_empty() {
            let edges = nodes.iter().flat_map(|&node| &game.nodes[node].edges);
            let later =
                edges.filter_map(
                    |edge| if let Next::Node(node) = edge.next { Some(node) } else { None },
                );
            let later = BTreeSet::from_iter(later).into_iter().collect();
            reached.push(std::mem::replace(&mut nodes, later));
        }
        let (mut streets, mut offsets) = (Vec::new(), vec![0; game.nodes.len()]);
        for (nodes, &shown) in reached.iter().zip(&game.streets).rev() {
            let (plans, moves) = match &best {
                Some(solution) => Plans::best(solution, nodes, shown),
                None => Plans::fixed(&game, nodes),
            };
            let mut next = vec![0; START as usize];
            for (place, &node) in nodes.iter().enumerate() {
                offsets[node] = next.len() as u32;
                let edges =
                    moves.iter().map(|plan| game.nodes[node].edges[usize::from(plan[place])]);
                next.extend(edges.map(|edge| match edge.next {
                    Next::Node(later) => offsets[later],
                    Next::Ending(ending) => ENDED + ending as u32,
                }));
            }
            let counts = plans::counts(&game, shown).map(|count| count as u32);
            streets.insert(0, Street { plans, counts, next });
        }
        Ok(Self { game, best, streets })
    }

    #[inline(always)]
    fn write_endings(&self, endings: &[u32; BATCH], batch: &mut Batch) {
        for (low, &ending) in batch.codes[2].iter_mut().zip(endings) {
            *low = (ending % LOW_ENDINGS as u32) as u8;
        }
        if self.game.endings.len() > LOW_ENDINGS {
            batch.codes[3] = endings.map(|ending| (ending / LOW_ENDINGS as u32) as u8);
        }
    }

    /// The ending of a round whose codes are so found, and whether it is a fold.
    #[inline]
    fn read_ending(&self, code: impl Fn(usize) -> u8) -> (usize, bool) {
        let high = if self.game.endings.len() > LOW_ENDINGS { code(3) } else { 0 };
        let ending = usize::from(code(2)) + LOW_ENDINGS * usize::from(high);
        (ending, matches!(self.game.endings[ending], Ending::Fold(_)))
    }
}

/// Where each group of cards is in a deal.
pub struct Places {
    pub hand: Range<usize>,
    pub dealer: Range<usize>,
    pub up: Range<usize>,
    pub board: Range<usize>,
}

impl Places {
    pub fn of(&Deal { player, dealer, up, board, .. }: &Deal) -> Self {
        let own = player + dealer;
        Self { hand: 0..player, dealer: player..own, up: own - up..own, board: own..own + board }
    }
}

/// A round's codes are its result, its band, and the two parts of its ending.
impl Game for Policy {
    fn shape(&self) -> Shape {
        let (endings, Places { hand, dealer, board, .. }) =
            (self.game.endings.len(), Places::of(&self.game.deal));
        let mut codes = vec![RESULTS, self.game.bands.len(), endings.min(LOW_ENDINGS)];
        codes.extend((endings > LOW_ENDINGS).then(|| endings.div_ceil(LOW_ENDINGS)));
        Shape {
            deck_size: 52,
            cards: board.end,
            codes: codes.into_iter().map(|size| size as u8).collect(),
            hands: vec![hand.start],
            dealer: dealer.start,
            board: board.start,
            ..Shape::default()
        }
    }

    fn play(&self, batch: &mut Batch, simd: Simd) {
        simd.run(Play(self, batch, simd));
    }

    fn key(&self, codes: &[u8]) -> Words {
        let ((ending, is_fold), mut words) =
            (self.read_ending(|place| codes[place]), Words::default());
        let showdown = u32::from(codes[1]) << 3 | u32::from(codes[0]);
        words[0] = (ending as u32) << 11 | if is_fold { 0 } else { showdown };
        words
    }

    fn folded(&self, batch: &Batch, _hand: usize, lane: usize) -> bool {
        self.read_ending(|place| batch.codes[place][lane]).1
    }
}

struct Play<'a>(&'a Policy, &'a mut Batch, Simd);

impl Kernel for Play<'_> {
    type Output = ();

    fn plain(self) {
        plain::play(self.0, self.1);
    }

    #[inline(always)]
    fn vector<L: Lanes>(self) {
        vector::play::<L>(self.0, self.1, self.2);
    }
}
