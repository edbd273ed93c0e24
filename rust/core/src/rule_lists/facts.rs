//! What a rule can ask about the cards.
//!
//! Solvers keep one hand for all that differ only in suits that can make no flush, so no fact may
//! depend on such a suit: a draw counts only while it can still be completed.

use std::cell::OnceCell;

use crate::{Card, CardSet, Category, Ranking, Strength, evaluate};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    /// The category's place in the ranking, and five faces; but for high cards, only the first.
    Hand,
    /// The rank at this place among the player's own cards, from the highest.
    Card(u8),
    Suited,
    ToFlush,
    /// The highest rank that the player adds to the longest draw to a flush.
    FlushCard,
    ToStraight,
    /// How many straights the longest draw to one could become.
    StraightWays,
    /// The cards of that draw that are above every open card.
    StraightOvercards,
    ToStraightFlush,
    /// The rank of the highest upcard.
    Upcard,
    /// The player's cards and discards of that rank.
    Matches,
    /// The player's cards that are above every open card.
    Overcards,
    /// Whether the hand's leading rank is below, equal to or above the highest open card.
    Lead,
    /// The hand that the open cards make.
    Showing,
    ShowingSuited,
    /// Whether the hand is of a higher category than that.
    Improves,
    Ahead,
    /// The unseen cards, any one of which beats the hand together with the open cards.
    Outs,
    /// In antes.
    Staked,
}

impl Fact {
    pub const NAMES: [(&str, Self); 22] = [
        ("hand", Self::Hand),
        ("high_card", Self::Card(0)),
        ("second_card", Self::Card(1)),
        ("third_card", Self::Card(2)),
        ("fourth_card", Self::Card(3)),
        ("suited", Self::Suited),
        ("to_flush", Self::ToFlush),
        ("flush_card", Self::FlushCard),
        ("to_straight", Self::ToStraight),
        ("straight_ways", Self::StraightWays),
        ("straight_overcards", Self::StraightOvercards),
        ("to_straight_flush", Self::ToStraightFlush),
        ("upcard", Self::Upcard),
        ("matches", Self::Matches),
        ("overcards", Self::Overcards),
        ("lead", Self::Lead),
        ("showing", Self::Showing),
        ("showing_suited", Self::ShowingSuited),
        ("improves", Self::Improves),
        ("ahead", Self::Ahead),
        ("outs", Self::Outs),
        ("staked", Self::Staked),
    ];
}

/// What is face up, which is the same for any hand.
pub struct Open {
    ranking: Ranking,
    up: CardSet,
    board: CardSet,
    /// How many of the dealer's cards are face down.
    hidden: usize,
    /// How many cards the player's hand may yet be given.
    to_come: usize,
    /// Whether they take the place of others.
    swaps: bool,
    showing: OnceCell<Strength>,
    /// The same with each other card, by its bit in a set.
    with_one_more: OnceCell<Box<[u32; 64]>>,
}

impl Open {
    pub fn new(
        ranking: Ranking,
        up: CardSet,
        board: CardSet,
        hidden: usize,
        to_come: usize,
    ) -> Self {
        let (showing, with_one_more) = Default::default();
        Self { ranking, up, board, hidden, to_come, swaps: false, showing, with_one_more }
    }

    /// The same for a hand that may exchange one card.
    pub fn swapping(self) -> Self {
        Self { to_come: 1, swaps: true, ..self }
    }

    /// With the player's cards and discards, and so many antes on the table.
    #[inline]
    pub fn sight(&self, own: CardSet, discards: CardSet, staked: u32) -> Sight<'_> {
        let strength = evaluate(own | self.board, self.ranking);
        Sight { open: self, own, discards, staked, strength }
    }

    fn cards(&self) -> CardSet {
        self.up | self.board
    }

    fn showing(&self) -> Strength {
        *self.showing.get_or_init(|| match self.cards() {
            CardSet::EMPTY => Strength::default(),
            cards => evaluate(cards, self.ranking),
        })
    }

    fn with_one_more(&self) -> &[u32; 64] {
        self.with_one_more.get_or_init(|| {
            let mut all = Box::new([0; 64]);
            for card in (CardSet::DECK - self.cards()).singles().filter(|_| self.hidden > 0) {
                all[bit(card)] = evaluate(self.cards() | card, self.ranking).bits();
            }
            all
        })
    }

    /// So many cards of a straight or a flush, or none if `more` cannot complete it.
    fn live(&self, ranks: u16, more: usize) -> u32 {
        let count = ranks.count_ones();
        if count + more as u32 >= self.ranking.size.into() { count } else { 0 }
    }

    /// The longest draw that these ranks make; of those, the one with most ways, and the highest.
    pub(crate) fn straight_draw(&self, ranks: u16) -> StraightDraw {
        let (places, size) = (ranks << 1 | ranks >> Card::ACE, self.ranking.size);
        let (mut best, mut last) = (StraightDraw::default(), StraightDraw::default());
        for low in 0..=14 - size {
            let held = places & ((1 << size) - 1) << low;
            let (cards, ranks) =
                (self.live(held, self.to_come), held >> 1 | (held & 1) << Card::ACE);
            if cards > 0 && cards >= last.cards {
                // A hand that must give up a card can draw only to what the same four make.
                let joins = cards == last.cards && (!self.swaps || ranks == last.ranks);
                last = StraightDraw { cards, ways: if joins { last.ways + 1 } else { 1 }, ranks };
                best = best.max(last);
            }
        }
        best
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct StraightDraw {
    cards: u32,
    /// How many straights it could become.
    pub ways: u32,
    ranks: u16,
}

/// All that the player can see.
pub struct Sight<'a> {
    open: &'a Open,
    own: CardSet,
    discards: CardSet,
    staked: u32,
    pub strength: Strength,
}

impl Sight<'_> {
    #[inline]
    pub fn of(&self, fact: Fact) -> u32 {
        let Self { open, own, discards, strength, .. } = *self;
        let (held, suits) = (own | open.board, 0..4);
        let highest = |cards: CardSet| cards.ranks().checked_ilog2().unwrap_or(0);
        let above = || u16::MAX << (highest(open.cards()) + 1);
        let flush_draw = || {
            let draw = |suit| match open.live(held.suit(suit), open.to_come) {
                0 => (0, 0),
                count => (count, own.suit(suit).checked_ilog2().unwrap_or(0)),
            };
            suits.clone().map(draw).max().unwrap_or_default()
        };
        match fact {
            Fact::Hand => level(strength),
            Fact::Card(place) => {
                // With no dealer to share it, the board is the player's own.
                let has_dealer = open.hidden > 0 || !open.up.is_empty();
                let (cards, mut count) = (if has_dealer { own } else { held }, 0);
                let reaches = |&rank: &u8| {
                    count += cards.count_of(rank);
                    count > place
                };
                (0..13).rev().find(reaches).unwrap_or(0).into()
            }
            Fact::Suited => suits.clone().any(|s| own == CardSet::suited(s, own.ranks())).into(),
            Fact::ToFlush => flush_draw().0,
            Fact::FlushCard => flush_draw().1,
            Fact::ToStraight => open.straight_draw(held.ranks()).cards,
            Fact::StraightWays => open.straight_draw(held.ranks()).ways,
            Fact::StraightOvercards => {
                (open.straight_draw(held.ranks()).ranks & above()).count_ones()
            }
            Fact::ToStraightFlush => {
                let long = suits.map(|s| held.suit(s)).filter(|&r| open.live(r, open.to_come) > 0);
                long.map(|ranks| open.straight_draw(ranks).cards).max().unwrap_or(0)
            }
            Fact::Upcard => highest(open.up),
            Fact::Matches => {
                let rank = highest(open.up) as u8;
                (own.count_of(rank) + discards.count_of(rank)).into()
            }
            Fact::Overcards => suits.map(|suit| (own.suit(suit) & above()).count_ones()).sum(),
            Fact::Lead => {
                (u32::from(strength.rank(0)).cmp(&highest(open.cards())) as i32 + 1) as u32
            }
            Fact::Showing => level(open.showing()),
            Fact::ShowingSuited => {
                let draw = |suit| open.live(open.cards().suit(suit), open.to_come + open.hidden);
                suits.map(draw).max().unwrap_or(0)
            }
            Fact::Improves => (level(strength) >> 20 > level(open.showing()) >> 20).into(),
            Fact::Ahead => (strength > open.showing()).into(),
            Fact::Outs => {
                let (all, beats) =
                    (open.with_one_more(), |&n: &u32| u32::from(n > strength.bits()));
                let seen: u32 = (own | discards).singles().map(|card| beats(&all[bit(card)])).sum();
                all.iter().map(beats).sum::<u32>() - seen
            }
            Fact::Staked => self.staked,
        }
    }

    /// The same, but where the board has cards that rules can ask about one by one, a hand of high
    /// cards is known by its first. That keeps a survey small.
    #[inline]
    pub(super) fn roughly(&self, fact: Fact) -> u32 {
        let open = self.open;
        let is_rough = match fact {
            Fact::Hand => !open.board.is_empty() || self.own.len() < open.ranking.size.into(),
            _ => fact == Fact::Showing,
        };
        self.of(fact) & if is_rough { !0xFFFF } else { u32::MAX }
    }
}

#[inline]
fn level(strength: Strength) -> u32 {
    let bits = strength.bits();
    let place = (bits >> 24).checked_sub(1).unwrap_or(bits >> 20);
    place << 20 | bits & if strength.category() == Category::HighCard { 0xFFFFF } else { 0xF0000 }
}

#[inline]
fn bit(card: CardSet) -> usize {
    card.bits().trailing_zeros() as usize % 64
}
