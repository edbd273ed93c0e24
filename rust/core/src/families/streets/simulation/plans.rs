//! One street's moves, laid out for look-up.
//!
//! The cards decide a *plan*, which is a move for each node of the street. There are few plans, so
//! a table of them takes a few bits an entry, and mostly stays in the cache.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::numbers::{MOST_CARDS, Numbers, groups};
use crate::cards::combinations::choose;
use crate::eval::vector::narrow;
use crate::families::streets::Game;
use crate::families::streets::exact::Solution;
use crate::memory::zeros;

/// Of a table with a word for each entry.
const MOST_WORDS: usize = 1 << 23;
/// Of a table of plans by cards. Under a third of them are filled.
const MOST_PLANS: usize = 1 << 28;

/// Each plan's move at each of a street's nodes.
pub(super) type Moves = Vec<Vec<u8>>;

/// How a round's plan is found.
pub(super) enum Plans {
    /// It is the number of these [`narrow`] strengths that the visible cards reach.
    Strength(Vec<u32>),
    /// By the numbers of the hand, which leads, of the upcards, and of the board.
    Cards(Packed),
    /// By position in the solution.
    Rows(Packed, Rows),
    /// The same, where there are so many cards that the solution is asked for each position.
    Asking(Packed, Arc<Solution>),
}

impl Plans {
    /// For the last move that is allowed at each of the `nodes`.
    pub fn fixed(game: &Game, nodes: &[usize]) -> (Self, Moves) {
        let edges = || nodes.iter().map(|&node| &game.nodes[node].edges);
        let mut needs: Vec<_> = edges().flatten().map(|edge| edge.needs).collect();
        needs.sort_unstable();
        needs.dedup();
        let last = |seen| edges().map(move |all| all.iter().rposition(|edge| seen >= edge.needs));
        let moves = needs.iter().map(|&seen| last(seen).map(|at| at.unwrap_or(0) as u8).collect());
        (Self::Strength(needs.iter().skip(1).copied().map(narrow).collect()), moves.collect())
    }

    /// For best play at the `nodes` of the street that has `shown` cards of the board.
    pub fn best(solution: &Arc<Solution>, nodes: &[usize], shown: usize) -> (Self, Moves) {
        let (by_position, moves) = distinct_plans(solution, nodes);
        let [hands, ups, boards] = counts(&solution.game, shown);
        let publics = ups * boards;
        if hands.saturating_mul(publics) <= MOST_PLANS
            && let Some(rows) = Rows::new(solution, shown, true)
        {
            let mut plans = Packed::new(hands * publics, moves.len());
            for (hand, _) in groups(solution.game.deal.player, true) {
                for (public, &row) in rows.rows.iter().enumerate() {
                    let position =
                        rows.start(row) + rows.distances[rows.first(row) as usize + hand];
                    plans.set(hand * publics + public, by_position[position as usize]);
                }
            }
            return (Self::Cards(plans), moves);
        }
        let mut plans = Packed::new(by_position.len(), moves.len());
        by_position.into_iter().enumerate().for_each(|(at, plan)| plans.set(at, plan));
        match Rows::new(solution, shown, false) {
            Some(rows) => (Self::Rows(plans, rows), moves),
            None => (Self::Asking(plans, solution.clone()), moves),
        }
    }
}

/// How many hands, sets of upcards and boards there are.
pub(super) fn counts(game: &Game, shown: usize) -> [usize; 3] {
    [game.deal.player, game.deal.up, shown].map(|size| choose(52, size as u64) as usize)
}

/// Each position's plan. Every node splits the plans so far by its own move.
fn distinct_plans(solution: &Solution, nodes: &[usize]) -> (Vec<u32>, Moves) {
    let (mut plans, mut moves) = (vec![0; solution.choices(nodes[0]).len()], vec![Vec::new()]);
    for &node in nodes {
        let edges = solution.game.nodes[node].edges.len();
        let (mut numbers, mut split) = (vec![None; moves.len() * edges], Moves::new());
        for (plan, &choice) in plans.iter_mut().zip(solution.choices(node)) {
            let before = *plan as usize;
            *plan = *numbers[before * edges + usize::from(choice)].get_or_insert_with(|| {
                split.push([&moves[before][..], &[choice]].concat());
                split.len() as u32 - 1
            });
        }
        moves = split;
    }
    (plans, moves)
}

/// The public cards find a row of positions, and the hand its distance along any row of that shape.
pub(super) struct Rows {
    /// By upcards and board: the row's start, above the number of its shape.
    pub rows: Vec<u32>,
    /// By shape and hand.
    pub distances: Vec<u32>,
    shape_bits: u32,
    hands: u32,
}

impl Rows {
    /// Unless the hand leads, the upcards do, or the board if there are none.
    fn new(solution: &Solution, shown: usize, hand_leads: bool) -> Option<Self> {
        let (deal, [hands, ups, boards]) = (solution.game.deal, counts(&solution.game, shown));
        if ups * boards > MOST_WORDS || deal.player > MOST_CARDS {
            return None;
        }
        let (mut rows, mut shapes) = (vec![(0, 0); ups * boards], FxHashMap::default());
        for (up_number, up) in groups(deal.up, !hand_leads) {
            let boards_beside = groups(shown, !hand_leads && deal.up == 0);
            for (number, board) in boards_beside.filter(|&(_, board)| (board & up).is_empty()) {
                let (row, unused) = (solution.row(up, board), shapes.len() as u32);
                let start = row.start as u32;
                let &mut (shape, _) = shapes.entry(row.shape()).or_insert((unused, row));
                rows[up_number * boards + number] = (start, shape);
            }
        }
        let shape_bits = shapes.len().next_power_of_two().ilog2();
        let fits = rows.iter().all(|(start, _)| start.leading_zeros() >= shape_bits);
        if !fits || shapes.len() * hands > 2 * MOST_WORDS {
            return None;
        }
        let mut distances = zeros(shapes.len() * hands);
        for (shape, row) in shapes.values() {
            for (number, hand) in groups(deal.player, hand_leads) {
                distances[*shape as usize * hands + number] =
                    (row.position(hand) - row.start) as u32;
            }
        }
        let mut words = zeros(rows.len());
        words
            .iter_mut()
            .zip(rows)
            .for_each(|(word, (start, shape))| *word = start << shape_bits | shape);
        Some(Self { rows: words, distances, shape_bits, hands: hands as u32 })
    }

    #[inline(always)]
    pub fn start(&self, row: u32) -> u32 {
        row >> self.shape_bits
    }

    /// Where the distances of a row's shape begin.
    #[inline(always)]
    pub fn first(&self, row: u32) -> u32 {
        (row & ((1 << self.shape_bits) - 1)) * self.hands
    }
}

/// Small numbers, each in a power of two of bits.
pub(super) struct Packed {
    words: Vec<u32>,
    /// The logarithm of those bits.
    width: u32,
}

impl Packed {
    fn new(entries: usize, values: usize) -> Self {
        let width = values.next_power_of_two().ilog2().next_power_of_two().ilog2();
        Self { words: zeros(entries.div_ceil(32 >> width)), width }
    }

    #[inline]
    fn set(&mut self, at: usize, value: u32) {
        self.words[at >> (5 - self.width)] |= value << ((at << self.width) % 32);
    }

    /// Replaces each place with the number there.
    #[inline(always)]
    pub fn look_up(&self, places: &mut Numbers) {
        let (mut words, mask) = (*places, u32::MAX >> (32 - (1 << self.width)));
        for word in &mut words {
            *word >>= 5 - self.width;
        }
        gather(&self.words, &mut words);
        for (place, word) in places.iter_mut().zip(words) {
            *place = word >> ((*place << self.width) % 32) & mask;
        }
    }
}

/// Replaces each place with the entry there. With nothing else in the loop, the look-ups wait for
/// memory together.
#[inline(always)]
pub(super) fn gather(table: &[u32], places: &mut Numbers) {
    for place in places {
        *place = table[*place as usize];
    }
}
