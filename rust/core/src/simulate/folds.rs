//! Counting a side bet that a fold gives up, by having the game play each deal that holds a line.

use rustc_hash::FxHashMap;

use super::{BATCH, Batch, Game, Shape};
use crate::cards::combinations::{choose, for_each_few};
use crate::parallel::Progress;
use crate::patterns::count::{Cells, Classes, Counts, MAX_WORK, Plan, count};
use crate::patterns::{Lines, MAX_CARDS, Matcher, Pool};
use crate::simd::Simd;
use crate::{CardSet, Result};

/// Playing a deal takes about as long as judging this many hands.
const PLAY_WORK: f64 = 8.0;

/// Like [`count`], but a deal that the game folds holds no line. `showing` has the cards of the
/// board that show at each decision. The game must treat all suits alike.
pub fn count_unfolded(
    game: &dyn Game,
    matcher: &Matcher,
    showing: &[u8],
    progress: &Progress,
) -> Result<Option<Counts>> {
    let (shape, layout) = (game.shape(), matcher.layout());
    let mut seen = vec![
        Pool::PLAYER.part(0, layout.player),
        Pool::DEALER.part(layout.dealer - layout.upcards, layout.upcards),
    ];
    let shown = showing.iter().map(|&shown| shown.min(layout.board));
    let before = [0].into_iter().chain(shown.clone());
    seen.extend(
        before.zip(shown).map(|(from, to)| Pool::BOARD.part(from, to.saturating_sub(from))),
    );
    let plan = Plan::new(matcher, None, &seen).filter(|plan| plan.read().dealt() <= MAX_CARDS);
    let (Some(plan), Some(unplayed)) = (plan, count(matcher, None, progress)?) else {
        return Ok(None);
    };

    let positions = |pool: Pool| -> Vec<usize> {
        let groups = [
            (Pool::PLAYER, shape.hands[0]),
            (Pool::DEALER, shape.dealer),
            (Pool::BOARD, shape.board),
        ];
        let each =
            groups.map(|(group, start)| pool.places_in(group).map(move |place| start + place));
        each.into_iter().flatten().collect()
    };
    // The cards that decisions depend on and the bet does not read, in groups that have no order.
    let (read, deck) = (plan.read(), layout.deck());
    let mut others: Vec<_> = seen.iter().map(|&pool| positions(pool - read)).collect();
    others.extend(shape.draws.clone().map(|position| vec![position]));
    others.retain(|group| !group.is_empty());
    let (mut deals_a_hand, mut left) = (1.0, (deck.len() - read.dealt()) as u64);
    for size in others.iter().map(|group| group.len() as u64) {
        (deals_a_hand, left) = (deals_a_hand * choose(left, size) as f64, left - size);
    }
    let classes = Classes { suited_from: 0, ..plan.classes(read) };
    let total: u128 = unplayed.values().sum();
    let holding = 1.0 - unplayed.get(&0).map_or(0.0, |&deals| deals as f64 / total as f64);
    let hands = classes.estimate() * plan.ways(read) as f64;
    if hands * (1.0 + holding * deals_a_hand * PLAY_WORK) > MAX_WORK {
        return Ok(None);
    }

    let own: Vec<_> = plan.cells.iter().map(|&cell| positions(cell)).collect();
    let is_unseen =
        |position: &usize| !own.iter().chain(&others).flatten().any(|seen| seen == position);
    let unseen: Vec<_> = (0..shape.cards).filter(is_unseen).collect();
    let group = plan.group(read, Pool::NONE, Lines::MAX);
    let start = || Box::new(Feed::new(game, &shape, &unseen));
    let shares = classes.visit(progress, start, |feed, cards, hands| {
        group.each(cards, &mut Cells::default(), matcher.all, &mut |cells, lines, ways| {
            if lines != 0 {
                own.iter().zip(*cells).for_each(|(positions, cards)| feed.lay(positions, cards));
                feed.deal(&others, deck - cards, (lines, hands * ways));
            }
        });
    })?;

    let (mut counts, mut folds) = (Counts::new(), false);
    for mut feed in shares {
        feed.play();
        folds |= feed.folds;
        feed.kept
            .into_iter()
            .for_each(|(lines, deals)| *counts.entry(lines).or_default() += u128::from(deals));
    }
    if !folds {
        return Ok(Some(unplayed));
    }
    let all = u128::from(choose(deck.len() as u64, read.dealt() as u64) * plan.ways(read));
    counts.insert(0, all * deals_a_hand as u128 - counts.values().sum::<u128>());
    Ok(Some(counts))
}

/// Deals that wait to be played, and what came of the earlier ones.
struct Feed<'a> {
    game: &'a dyn Game,
    /// The positions on which nothing depends.
    unseen: &'a [usize],
    deal: Vec<u8>,
    batch: Batch,
    /// Each lane's lines, and how many deals it stands for.
    waiting: Vec<(Lines, u64)>,
    kept: FxHashMap<Lines, u64>,
    folds: bool,
}

impl<'a> Feed<'a> {
    fn new(game: &'a dyn Game, shape: &Shape, unseen: &'a [usize]) -> Self {
        // Lanes that are never filled must still hold a sound deal.
        let mut batch = Batch::EMPTY;
        batch.cards.iter_mut().zip(0..).for_each(|(column, card)| column.fill(card));
        let (deal, kept) = (vec![0; shape.cards], FxHashMap::default());
        Self { game, unseen, deal, batch, waiting: Vec::new(), kept, folds: false }
    }

    fn lay(&mut self, positions: &[usize], cards: CardSet) {
        positions
            .iter()
            .zip(cards.by_suit())
            .for_each(|(&position, card)| self.deal[position] = card.code());
    }

    /// Plays every way to give `groups` of positions cards of the `deck`.
    fn deal(&mut self, groups: &[Vec<usize>], deck: CardSet, held: (Lines, u64)) {
        if let [group, later @ ..] = groups {
            return for_each_few(deck, group.len(), &mut |cards| {
                self.lay(group, cards);
                self.deal(later, deck - cards, held);
            });
        }
        self.lay(self.unseen, deck);
        for (column, &card) in self.batch.cards.iter_mut().zip(&self.deal) {
            column[self.waiting.len()] = card;
        }
        self.waiting.push(held);
        if self.waiting.len() == BATCH {
            self.play();
        }
    }

    fn play(&mut self) {
        self.game.play(&mut self.batch, Simd::best());
        for (lane, (lines, deals)) in self.waiting.drain(..).enumerate() {
            match self.game.folded(&self.batch, 0, lane) {
                true => self.folds = true,
                false => *self.kept.entry(lines).or_default() += deals,
            }
        }
    }
}
