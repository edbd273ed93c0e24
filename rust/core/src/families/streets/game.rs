//! What the core is told of a game: its cards, its tree of moves, and what each ending pays.

use std::cmp::Ordering;

use crate::{Card, CardSet, Category, Error, Ranking, Result, Strength, evaluate};

/// How many ways a showdown can go: see [`result`].
pub const RESULTS: usize = 6;

/// Numbers a showdown: a loss, a tie and a win against a dealer who qualifies, then the same
/// against one who does not. With no dealer, every hand is a win.
#[inline]
pub const fn result(player: Ordering, dealer_qualifies: bool) -> usize {
    (player as isize + 1) as usize + if dealer_qualifies { 0 } else { 3 }
}

/// A strength that divides the hands of `category` with these leading ranks, and all better
/// hands, from the rest.
///
/// ```
/// use housepoker_core::families::streets::least_hand;
/// use housepoker_core::{Card, Category, Ranking, evaluate, parse_set};
///
/// let queen_high = least_hand(Ranking::THREE_CARD, Category::HighCard, &[Card::QUEEN])?;
/// assert!(evaluate(parse_set("Qs 3h 2d")?, Ranking::THREE_CARD) >= queen_high);
/// assert!(evaluate(parse_set("Js Th 8d")?, Ranking::THREE_CARD) < queen_high);
/// # Ok::<(), housepoker_core::Error>(())
/// ```
pub fn least_hand(ranking: Ranking, category: Category, ranks: &[u8]) -> Result<Strength> {
    let place = ranking.order().iter().position(|&other| other == category);
    let fits = ranks.len() <= ranking.size.into() && ranks.iter().all(|&rank| rank <= Card::ACE);
    let Some(place) = place.filter(|_| fits) else {
        return Err(Error::Invalid(format!("this ranking has no such {}", category.name())));
    };
    let faces = (0..).zip(ranks).map(|(i, &rank)| (u32::from(rank) + 2) << (16 - 4 * i)).sum();
    let order = if ranking.size < 5 { (place as u32 + 1) << 24 } else { 0 };
    Ok(Strength(order | Strength::new(category, faces).bits()))
}

/// How many cards go where. A hand is the best of its own cards and the whole board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deal {
    pub ranking: Ranking,
    pub player: usize,
    /// Zero if the dealer has no hand.
    pub dealer: usize,
    /// How many of the dealer's cards are seen from the start.
    pub up: usize,
    pub board: usize,
}

impl Deal {
    pub fn check(&self) -> Result<()> {
        require(!self.ranking.joker, "these games have no joker")?;
        require(self.player > 0, "the player needs a card")?;
        require(self.up <= self.dealer, "more of the dealer's cards are up than are dealt")?;
        let most = self.player.max(self.dealer).saturating_add(self.board);
        require(most <= 7, "a hand and the board may have at most 7 cards together")
    }
}

/// Where a move leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Next {
    /// To a decision on the next street.
    Node(usize),
    /// To the settlement of the stakes on the table.
    Ending(usize),
}

/// A move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    /// What the player's cards and the board so far must be worth. The default allows any.
    pub needs: Strength,
    pub next: Next,
}

impl Edge {
    /// Whether any hand may make the move.
    pub fn is_open(&self) -> bool {
        self.needs == Strength::default()
    }
}

/// A decision.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    pub street: usize,
    /// Of moves that are worth the same, the last is made.
    pub edges: Vec<Edge>,
}

/// What the player nets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Fold(i64),
    /// By band and [`result`].
    Showdown(Vec<[i64; RESULTS]>),
}

impl Ending {
    pub fn nets(&self) -> &[i64] {
        match self {
            Self::Fold(net) => std::slice::from_ref(net),
            Self::Showdown(nets) => nets.as_flattened(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub deal: Deal,
    /// How many cards of the board are seen on each street.
    pub streets: Vec<usize>,
    /// The dealer's least hand. The default lets every hand qualify.
    pub qualifier: Strength,
    /// The least hand of each band, rising. All the player's final hands in a band are paid alike.
    pub bands: Vec<Strength>,
    /// Play starts at the first.
    pub nodes: Vec<Node>,
    pub endings: Vec<Ending>,
    /// Whether the strategy is given: the last move that is allowed. Otherwise the best is made.
    pub fixed: bool,
}

impl Game {
    pub fn check(&self) -> Result<()> {
        self.deal.check()?;
        let seen = self.streets.is_sorted() && self.streets.last() <= Some(&self.deal.board);
        require(seen, "each street shows the cards of the one before, and no more than the board")?;
        require((1..256).contains(&self.bands.len()), "hands are paid in 1 to 255 bands")?;
        require(self.bands.is_sorted(), "bands must rise")?;
        let unpriced = |ending: &Ending| matches!(ending, Ending::Showdown(nets) if nets.len() != self.bands.len());
        require(!self.endings.iter().any(unpriced), "each ending needs a price for each band")?;
        require(self.nodes.first().is_some_and(|node| node.street == 0), "play has no start")?;
        for Node { street, edges } in &self.nodes {
            let leads_on = |edge: &Edge| match edge.next {
                Next::Node(node) => self.nodes.get(node).is_some_and(|n| n.street == street + 1),
                Next::Ending(ending) => ending < self.endings.len(),
            };
            require(*street < self.streets.len(), "a decision is on no street")?;
            require(edges.iter().all(leads_on), "a move leads nowhere")?;
            require(edges.len() < 256, "a decision has at most 255 moves")?;
            let open = edges.iter().any(Edge::is_open);
            require(open, "a decision needs a move that any hand may make")?;
        }
        Ok(())
    }

    /// The band of the player's final hand.
    #[inline]
    pub fn band(&self, hand: Strength) -> usize {
        self.bands[1..].partition_point(|&least| least <= hand)
    }

    /// The band and the [`result`] of one deal.
    #[inline]
    pub fn showdown(&self, hand: CardSet, dealer: CardSet, board: CardSet) -> (usize, usize) {
        let player = evaluate(hand | board, self.deal.ranking);
        let dealer = (!dealer.is_empty()).then(|| evaluate(dealer | board, self.deal.ranking));
        let compared = dealer.map_or(Ordering::Greater, |dealer| player.cmp(&dealer));
        (self.band(player), result(compared, dealer.is_none_or(|dealer| dealer >= self.qualifier)))
    }
}

fn require(holds: bool, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Invalid(otherwise.into())) }
}
