//! Which cards of a deal a condition looks at.

use std::ops::{BitAnd, BitOr, Sub};

use crate::{Card, CardSet, Error, Ranking, Result};

/// The most cards in a hand, or on the board.
pub(crate) const MAX_GROUP: u8 = 16;

/// What one hand's round deals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    /// The game's. It also says whether the deck has the joker.
    pub ranking: Ranking,
    pub player: u8,
    pub dealer: u8,
    pub board: u8,
    /// How many of the dealer's cards, the last, are face up.
    pub upcards: u8,
}

/// The cards of one hand's round. The first three are in the order dealt.
#[derive(Clone, Copy, Debug, Default)]
pub struct Deal<'a> {
    pub player: &'a [Card],
    pub dealer: &'a [Card],
    pub board: &'a [Card],
    /// The two cards that the dealer sets in front.
    pub front: CardSet,
    /// All the cards of the hand that loses the showdown; none if no hand does.
    pub loser: CardSet,
}

/// Places in a deal, as bits: sixteen each for the player, the dealer and the board, and then the
/// hands that only play decides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pool(u64);

impl Pool {
    pub const NONE: Self = Self(0);
    pub const PLAYER: Self = Self(0xFFFF);
    pub const DEALER: Self = Self(0xFFFF << 16);
    pub const BOARD: Self = Self(0xFFFF << 32);
    pub const FRONT: Self = Self(1 << 48);
    pub const BACK: Self = Self(1 << 49);
    pub const LOSER: Self = Self(1 << 50);
    /// The dealer's hand as it is set.
    pub const SET: Self = Self(Self::FRONT.0 | Self::BACK.0);
    /// The places that are known once the cards are dealt.
    pub const DEALT: Self = Self((1 << 48) - 1);

    /// `count` places of a group, after its first `skip`.
    pub fn part(self, skip: u8, count: u8) -> Self {
        Self(((1 << count) - 1) << (self.0.trailing_zeros() + u32::from(skip)))
    }

    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// How many places that are dealt it has.
    pub const fn dealt(self) -> usize {
        (self.0 & Self::DEALT.0).count_ones() as usize
    }

    /// How many cards it has, apart from the loser's. `None` if they overlap.
    pub fn size(self) -> Option<usize> {
        let set =
            2 * usize::from(self.meets(Self::FRONT)) + 5 * usize::from(self.meets(Self::BACK));
        (set == 0 || !self.meets(Self::DEALER)).then_some(self.dealt() + set)
    }

    /// The places that it has in one group, each counted from the group's first.
    pub fn places_in(self, group: Self) -> impl Iterator<Item = usize> {
        let places = (self.0 & group.0) >> group.0.trailing_zeros();
        (0..MAX_GROUP.into()).filter(move |place| places >> place & 1 != 0)
    }

    /// Its cards, or `None` if it has the loser's and nobody lost.
    pub fn cards(self, deal: &Deal) -> Option<CardSet> {
        let groups =
            [(Self::PLAYER, deal.player), (Self::DEALER, deal.dealer), (Self::BOARD, deal.board)];
        let mut pooled = CardSet::EMPTY;
        for (group, cards) in groups {
            pooled = pooled | self.places_in(group).map(|place| cards[place]).collect();
        }
        if self.meets(Self::FRONT) {
            pooled = pooled | deal.front;
        }
        if self.meets(Self::BACK) {
            pooled = pooled | (deal.dealer.iter().copied().collect::<CardSet>() - deal.front);
        }
        match self.meets(Self::LOSER) {
            true => (!deal.loser.is_empty()).then_some(pooled | deal.loser),
            false => Some(pooled),
        }
    }
}

impl Layout {
    pub fn check(self) -> Result<Self> {
        if self.player.max(self.dealer).max(self.board) > MAX_GROUP || self.upcards > self.dealer {
            return Err(Error::Invalid(format!(
                "a side bet reads hands of at most {MAX_GROUP} cards"
            )));
        }
        Ok(self)
    }

    /// The cards that a rule file calls `name`, such as `dealer` or `player:3`.
    pub fn pool(&self, name: &str) -> Result<Pool> {
        let fault = |problem: String| Err(Error::Invalid(format!("cards {name:?}: {problem}")));
        let (group, count) = name.split_once(':').map_or((name, None), |(a, b)| (a, Some(b)));
        let (all, skip, size) = match (group, count) {
            ("dealer", Some(half @ ("front" | "back"))) if self.dealer == 7 => {
                return Ok(if half == "front" { Pool::FRONT } else { Pool::BACK });
            }
            ("dealer", Some("front" | "back")) => {
                return fault("the dealer sets no hand in this game".into());
            }
            ("loser", None) if self.dealer > 0 => return Ok(Pool::LOSER),
            ("loser", None) => return fault("this game has no showdown".into()),
            ("player", _) => (Pool::PLAYER, 0, self.player),
            ("dealer", _) => (Pool::DEALER, 0, self.dealer),
            ("upcard", None) => (Pool::DEALER, self.dealer - self.upcards, self.upcards),
            ("board", _) => (Pool::BOARD, 0, self.board),
            ("flop", None) => (Pool::BOARD, 0, self.board.min(3)),
            _ => {
                let names = "player, dealer, upcard, board, flop, loser, dealer:front, dealer:back";
                return fault(format!("use {names}, or such as player:3 for the first three"));
            }
        };
        match count.map_or(Ok(size), str::parse) {
            _ if size == 0 => fault("this game deals none".into()),
            Ok(count) if (1..=size).contains(&count) => Ok(all.part(skip, count)),
            _ => fault(format!("after the colon comes a number of cards, from 1 to {size}")),
        }
    }

    pub const fn deck(&self) -> CardSet {
        if self.ranking.joker { CardSet::PAI_GOW_DECK } else { CardSet::DECK }
    }
}

impl BitOr for Pool {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Pool {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Pool {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
