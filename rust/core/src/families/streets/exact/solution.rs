//! Solving a game, or the rest of one hand, and looking up the result.

use std::collections::BTreeMap;

use super::holdings::Holdings;
use super::induction::{Ahead, Induction};
use super::size::Budget;
use super::stages::{Number, Outline, Stages};
use super::suits::{Order, Table};
use crate::cards::combinations::choose;
use crate::families::streets::{Deal, Ending, Game, Next, RESULTS};
use crate::parallel::Progress;
use crate::{CardSet, Error, Result, evaluate};

/// Values are kept for the stages with at most this many positions. Those are the early ones, from
/// which [`advise`] has the furthest to look.
const MOST_KEPT: usize = 1 << 18;

/// What each move of a decision is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Values {
    /// The sum of the player's nets over `deals`, or `None` if the hand may not make the move.
    pub totals: Vec<Option<i128>>,
    pub deals: i64,
}

/// How a game is played, and how its deals then end.
pub struct Solution {
    pub game: Game,
    /// The deals of each ending, band and result. A fold's are all in the first place. Cards that
    /// are shown together count in one order.
    pub counts: Vec<Vec<[u64; RESULTS]>>,
    pub(super) stages: Stages,
    choices: Vec<Vec<u8>>,
    /// By stage, the value of where a move leads, at each position.
    kept: BTreeMap<(usize, Next), Vec<i128>>,
}

/// The positions of one table.
pub struct Row<'a> {
    pub start: usize,
    holdings: &'a Holdings,
    order: Order,
}

impl Row<'_> {
    /// Rows of the same shape have each hand at the same distance from their start.
    pub fn shape(&self) -> impl Copy + Eq + std::hash::Hash + use<> {
        (self.holdings.symmetry, self.order)
    }

    #[inline]
    pub fn position(&self, hand: CardSet) -> usize {
        let number = self.holdings.number(self.order.apply(hand)) as usize;
        self.start + number - self.holdings.of_size(hand.len()).start
    }
}

impl Solution {
    /// `counts` have the public cards in every order.
    pub(super) fn new(
        game: &Game,
        counts: Vec<Vec<[i64; RESULTS]>>,
        stages: Stages,
        choices: Vec<Vec<u8>>,
        kept: BTreeMap<(usize, Next), Vec<i128>>,
    ) -> Self {
        let orders = orders(game) * (1..=game.deal.up as u64).product::<u64>();
        let once = |bands: Vec<[i64; RESULTS]>| {
            bands.iter().map(|n| n.map(|n| n as u64 / orders)).collect()
        };
        let counts = counts.into_iter().map(once).collect();
        Self { game: game.clone(), counts, stages, choices, kept }
    }

    /// The move that a node makes at each position of its street.
    pub fn choices(&self, node: usize) -> &[u8] {
        &self.choices[node]
    }

    /// The row for the dealer's upcards and the board of some street.
    pub fn row(&self, up: CardSet, board: CardSet) -> Row<'_> {
        let stage = &self.stages.all[self.stages.showing(board.len())];
        let arranged = Table { dealer: up, board, ..Table::default() }.arrange(&self.game.deal);
        let start = stage.spots[stage.numbers[&arranged.key] as usize].row.start;
        let order = arranged.order.simplest(arranged.symmetry);
        Row { start, holdings: &self.stages.holdings[&arranged.symmetry], order }
    }

    /// The move that a node makes, as its place among the edges. The cards must be those of its street.
    pub fn choose(&self, node: usize, hand: CardSet, up: CardSet, board: CardSet) -> usize {
        self.choices[node][self.row(up, board).position(hand)].into()
    }

    /// The same as [`advise`], but looked up where that would be slow.
    pub fn advise(&self, node: usize, known: &Table, progress: &Progress) -> Result<Values> {
        check_known(&self.game, node, known)?;
        let stage = self.stages.showing(known.board.len());
        let is_usual = known.gone.is_empty() && known.dealer.len() == self.game.deal.up;
        let first = self.game.nodes[node].edges[0].next;
        if !is_usual || !self.kept.contains_key(&(stage, first)) {
            return advise(&self.game, node, known, progress);
        }
        let position = self.row(known.dealer, known.board).position(known.player);
        let total = |next| self.kept[&(stage, next)][position];
        Ok(Values::new(&self.game, node, known, self.stages.completions(stage), total))
    }
}

impl Values {
    fn new(
        game: &Game,
        node: usize,
        known: &Table,
        deals: i64,
        total: impl Fn(Next) -> i128,
    ) -> Self {
        let hand = evaluate(known.player | known.board, game.deal.ranking);
        let edges = game.nodes[node].edges.iter();
        Self {
            totals: edges.map(|edge| (hand >= edge.needs).then(|| total(edge.next))).collect(),
            deals,
        }
    }
}

/// Finds the best play, unless the game's strategy is fixed, and counts every deal.
pub fn solve(game: &Game, progress: &Progress) -> Result<Solution> {
    game.check()?;
    match scale(game) {
        (unit, false) => solve_in::<i64>(game, unit, progress),
        (unit, true) => solve_in::<i128>(game, unit, progress),
    }
}

fn solve_in<N: Number>(game: &Game, unit: i64, progress: &Progress) -> Result<Solution> {
    let budget = Budget::of_game(game, size_of::<N>() as u64);
    let stages = Stages::new(game.deal, &Table::default(), game.streets[0], budget, progress)?;
    let mut induction = Induction::new(game, &stages, unit, 2, progress)?;
    let mut kept = BTreeMap::new();
    let ahead = induction.look_ahead(&[0], &mut |induction, stage, ahead: &Ahead<N>| {
        for (&next, worth) in ahead
            .iter()
            .filter(|_| stage < stages.last() && stages.all[stage].positions() <= MOST_KEPT)
        {
            let values = induction.values(worth, stage).into_iter();
            kept.insert(
                (stage, next),
                values.map(|value| value.into() * i128::from(unit)).collect(),
            );
        }
    })?;
    let counts = induction.count(ahead)?;
    progress.finish();
    let choices = induction.choices;
    Ok(Solution::new(game, counts, stages, choices, kept))
}

/// The same counts as [`solve`] gives, with the game solved for one set of upcards at a time and no
/// strategy kept. That takes a fraction of the memory.
pub fn count_by_upcards(game: &Game, progress: &Progress) -> Result<Vec<Vec<[u64; RESULTS]>>> {
    game.check()?;
    match scale(game) {
        (unit, false) => count_in::<i64>(game, unit, progress),
        (unit, true) => count_in::<i128>(game, unit, progress),
    }
}

fn count_in<N: Number>(
    game: &Game,
    unit: i64,
    progress: &Progress,
) -> Result<Vec<Vec<[u64; RESULTS]>>> {
    let symmetry = Table::default().arrange(&game.deal).symmetry;
    // The sets of so many cards that differ in more than the names of their suits.
    let parts = [1, 13, 169, 1_755, 16_432, 134_459, 962_988, 6_009_159][game.deal.up];
    let budget = || Budget::of_game(game, size_of::<N>() as u64).one_of(parts);
    // The first part shows whether all can be afforded, before the rest are so much as listed.
    let first = Table {
        dealer: CardSet::DECK.iter().step_by(5).take(game.deal.up).collect(),
        ..Table::default()
    };
    Outline::new(&game.deal, &first, budget())?;
    let (upcards, mut dealt) = (Holdings::new(symmetry, game.deal.up, progress)?, Vec::new());
    upcards.deal(CardSet::DECK, game.deal.up, &mut dealt);
    let dealt = &dealt[upcards.of_size(game.deal.up)];

    let mut all = vec![vec![[0; RESULTS]; game.bands.len()]; game.endings.len()];
    progress.expect(dealt.len() as u64);
    for up in dealt {
        let (known, part) = (Table { dealer: up.cards, ..Table::default() }, &progress.part());
        let stages = Stages::new(game.deal, &known, game.streets[0], budget(), part)?;
        let mut induction = Induction::new(game, &stages, unit, 2, part)?;
        let ahead = induction.look_ahead::<N>(&[0], &mut |_, _, _| ())?;
        let counts = induction.count(ahead)?.into_iter().flatten().flatten();
        for (sum, count) in all.iter_mut().flatten().flatten().zip(counts) {
            *sum += count as u64 / orders(game) * u64::from(up.ways);
        }
        progress.advance(1)?;
    }
    Ok(all)
}

/// The orders in which the board can be turned and look the same on every street.
fn orders(game: &Game) -> u64 {
    let shown = [&[0], &game.streets[..], &[game.deal.board]].concat();
    shown.windows(2).flat_map(|pair| 1..=(pair[1] - pair[0]) as u64).product()
}

/// The value of each move of a node, with best play after it. Any number of the dealer's cards
/// may be known, whatever the game shows, and any cards may be gone.
pub fn advise(game: &Game, node: usize, known: &Table, progress: &Progress) -> Result<Values> {
    game.check()?;
    check_known(game, node, known)?;
    let deal = Deal { up: known.dealer.len(), ..game.deal };
    let game = &Game { deal, ..game.clone() };
    // One hand has few positions, so the widest numbers cost little.
    let stages =
        Stages::new(game.deal, known, known.board.len(), Budget::of_game(game, 16), progress)?;
    let mut induction = Induction::new(game, &stages, 1, 1, progress)?;
    let ahead: Ahead<i128> = induction.look_ahead(&[node], &mut |_, _, _| ())?;
    progress.finish();
    let total = |next| induction.values(&ahead[&next], 0)[0];
    Ok(Values::new(game, node, known, stages.completions(0), total))
}

pub(super) fn check_known(game: &Game, node: usize, known: &Table) -> Result<()> {
    let node =
        game.nodes.get(node).ok_or_else(|| Error::Invalid("there is no such decision".into()))?;
    let (deal, Table { player, dealer, board, gone }) = (game.deal, *known);
    let all = CardSet::distinct([player, dealer, board, gone].into_iter().flat_map(CardSet::iter))?;
    deal.ranking.admit(all)?;
    let shown = game.streets[node.street];
    for (cards, least, most) in
        [(player, deal.player, deal.player), (dealer, 0, deal.dealer), (board, shown, shown)]
    {
        if !(least..=most).contains(&cards.len()) {
            return Err(Error::card_count(cards.len().clamp(least, most), cards.len()));
        }
    }
    let (needed, left) = (deal.dealer - dealer.len() + deal.board - shown, known.unseen().len());
    if left < needed { Err(Error::TooFewLeft { needed, left }) } else { Ok(()) }
}

/// The nets' greatest common divisor, and whether values in that unit may pass 64 bits.
pub(super) fn scale(game: &Game) -> (i64, bool) {
    fn divisor(a: u64, b: u64) -> u64 {
        if b == 0 { a } else { divisor(b, a % b) }
    }
    let nets = || game.endings.iter().flat_map(Ending::nets).map(|net| net.unsigned_abs());
    let unit = nets().fold(0, divisor).clamp(1, i64::MAX as u64);
    let deal = game.deal;
    // The margin is for positions that cannot be dealt, and for prices, which are differences.
    let deals = 60u64.pow((deal.board - game.streets[0]) as u32)
        * choose(52, (deal.dealer - deal.up) as u64);
    let most = u128::from(nets().max().unwrap_or(0) / unit) * u128::from(deals) * 8;
    (unit as i64, most > i64::MAX as u128)
}
