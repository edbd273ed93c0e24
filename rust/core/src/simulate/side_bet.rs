//! Finding the lines of a side bet that each round holds.

use std::array;
use std::sync::Arc;

use super::narrow::{ByClass, Cards, NO_CARDS, narrow};
use super::{BATCH, Batch, Column, Game, Shape, lanes_of, lanes_where, load, strengths};
use crate::eval::evaluate_pool;
use crate::eval::vector::at_least;
use crate::patterns::{Deal, Layout, Lines, MAX_CARDS, MAX_GROUP, Matcher, Part, Pool, Table};
use crate::simd::{Kernel, Lanes, Simd, load_rows, store_rows};
use crate::{Card, CardSet};

/// A side bet that the first seat makes on each of its boxes.
#[derive(Clone)]
pub struct SideBet {
    pub matcher: Arc<Matcher>,
    pub fold_forfeits: bool,
    /// The lines that earn it a prize when another seat holds them.
    pub envied: Lines,
}

impl SideBet {
    /// Whether the cards alone do not tell its lines: the hand must be played.
    pub(super) fn needs_play(&self) -> bool {
        self.fold_forfeits || self.matcher.reads().meets(Pool::LOSER)
    }
}

/// The own cards of the two hands of a showdown: the player's, and the opponent's.
pub type Hands = [[Column; MAX_GROUP as usize]; 2];

/// A matcher, made ready for whole batches.
pub(super) struct Judge {
    /// With only the lines that are wanted.
    pub bet: SideBet,
    /// One for each part, unless some part has too many cards or ones that overlap.
    readers: Option<Vec<Reader>>,
}

struct Reader {
    pool: Pool,
    /// The lines that ask something of it.
    lines: Lines,
    /// Its places in the player's hand, in the dealer's and on the board.
    places: [Vec<usize>; 3],
    /// The loser's cards have one for each hand.
    tables: Vec<Table>,
    by_class: Option<ByClass>,
}

/// One hand of a batch that has been played.
#[derive(Clone, Copy)]
pub(super) struct Played<'a> {
    pub game: &'a dyn Game,
    pub shape: &'a Shape,
    pub batch: &'a Batch,
    /// The box that was played.
    pub hand: usize,
    /// The position of the hand's first card.
    pub start: usize,
    pub simd: Simd,
}

impl Judge {
    /// `classes` are the game's, if they are worth a table.
    pub fn new(
        game: &dyn Game,
        bet: &SideBet,
        wanted: Lines,
        classes: &[(u32, [Card; 7])],
    ) -> Self {
        let matcher = bet.matcher.only(wanted);
        let Layout { ranking, player, dealer, board, .. } = matcher.layout();
        let readers = matcher.parts.iter().map(|part| {
            let sizes = match part.pool {
                Pool::LOSER => vec![usize::from(player + board), usize::from(dealer + board)],
                pool if pool.meets(Pool::LOSER) => return None,
                pool => vec![pool.size()?],
            };
            let table = |size| (size <= MAX_CARDS).then(|| Table::new(part, size, ranking.joker));
            let places = |group| part.pool.places_in(group).collect();
            let tables: Vec<_> = sizes.into_iter().map(table).collect::<Option<_>>()?;
            Some(Reader {
                pool: part.pool,
                lines: part.lines(),
                places: [Pool::PLAYER, Pool::DEALER, Pool::BOARD].map(places),
                by_class: by_class(game, part, &tables[0], classes),
                tables,
            })
        });
        Self { readers: readers.collect(), bet: SideBet { matcher: matcher.into(), ..*bet } }
    }

    /// Writes the lines of each round. A hand that gave the bet up holds none.
    pub fn judge(&self, played: Played, held: &mut [Lines; BATCH]) {
        played.simd.run(Match { judge: self, played, held });
        if self.bet.fold_forfeits && held.iter().fold(0, |any, lines| any | lines) != 0 {
            for lane in lanes_of(lanes_where(held, |lines| lines != 0)) {
                held[lane] *= Lines::from(!played.game.folded(played.batch, played.hand, lane));
            }
        }
    }
}

struct Match<'a> {
    judge: &'a Judge,
    played: Played<'a>,
    held: &'a mut [Lines; BATCH],
}

impl Kernel for Match<'_> {
    type Output = ();

    fn plain(self) {
        let Self { judge: Judge { bet: SideBet { matcher, .. }, .. }, played, held } = self;
        let (Played { game, shape, batch, start, .. }, layout) = (played, matcher.layout());
        let showdown = matcher.reads().meets(Pool::LOSER).then(|| {
            let (hands, losers) = played.showdown(layout);
            (hands, losers.unwrap_or_else(|| played.lower_hands(&hands, layout)))
        });
        for (lane, held) in held.iter_mut().enumerate() {
            let group = |start: usize| -> [Card; MAX_GROUP as usize] {
                array::from_fn(|n| {
                    Card::known(batch.cards.get(start + n).map_or(0, |column| column[lane]))
                })
            };
            let (player, dealer, board) = (group(start), group(shape.dealer), group(shape.board));
            let mut deal = Deal {
                player: &player[..layout.player.into()],
                dealer: &dealer[..layout.dealer.into()],
                board: &board[..layout.board.into()],
                ..Deal::default()
            };
            if matcher.reads().meets(Pool::SET) {
                let (dealt, mut set) = ([array::from_fn(|n| dealer[n].code())], [[0; 7]]);
                game.set_dealer(&dealt, &mut set, Simd::SCALAR);
                deal.front = [set[0][0], set[0][1]].map(Card::known).into();
            }
            if let Some((hands, losers)) = &showdown
                && let Some(side) = losers.iter().position(|lanes| lanes >> lane & 1 != 0)
            {
                deal.loser = played.final_hand(hands, side, layout, lane);
            }
            *held = matcher.held(&deal);
        }
    }

    #[inline(always)]
    fn vector<L: Lanes>(self) {
        let Some(readers) = &self.judge.readers else { return self.plain() };
        let Self { judge: Judge { bet: SideBet { matcher, .. }, .. }, played, held } = self;
        let Played { shape, batch, start, .. } = played;
        *held = [matcher.all; BATCH];
        for reader in readers {
            if reader.pool == Pool::LOSER {
                judge_loser::<L>(reader, played, matcher.layout(), held);
                continue;
            }
            let position = if reader.pool.meets(Pool::PLAYER) { start } else { shape.dealer };
            if let Some(by_class) = &reader.by_class
                && let Some(&(_, hand)) = shape.classed.iter().find(|&&(at, _)| at == position)
                && by_class.narrow(&batch.classes[hand], held)
            {
                continue;
            }
            let (mut cards, mut size) = (NO_CARDS, 0);
            for (places, start) in reader.places.iter().zip([start, shape.dealer, shape.board]) {
                for place in places {
                    (cards[size], size) = (batch.cards[start + place], size + 1);
                }
            }
            if reader.pool.meets(Pool::SET) {
                let set = set_dealer::<L>(played);
                for (half, columns) in [(Pool::FRONT, &set[..2]), (Pool::BACK, &set[2..])] {
                    if reader.pool.meets(half) {
                        cards[size..][..columns.len()].copy_from_slice(columns);
                        size += columns.len();
                    }
                }
            }
            narrow::<L>(&reader.tables[0], &cards, size, u64::MAX, held);
        }
    }
}

impl Played<'_> {
    /// The two hands at the showdown and, if the game says so itself, where each loses.
    fn showdown(self, layout: Layout) -> (Hands, Option<[u64; 2]>) {
        let mut hands: Hands = [[[0; BATCH]; _]; 2];
        let dealt = [(self.start, layout.player), (self.shape.dealer, layout.dealer)];
        for (hand, (start, size)) in hands.iter_mut().zip(dealt) {
            hand[..size.into()].copy_from_slice(&self.batch.cards[start..][..size.into()]);
        }
        let losers = self.game.showdown(self.batch, self.hand, &mut hands);
        (hands, losers)
    }

    /// One side's cards, and the board's.
    fn columns<'a>(
        &'a self,
        hands: &'a Hands,
        side: usize,
        layout: Layout,
    ) -> impl Iterator<Item = &'a Column> {
        let own = &hands[side][..[layout.player, layout.dealer][side].into()];
        own.iter().chain(&self.batch.cards[self.shape.board..][..layout.board.into()])
    }

    fn final_hand(self, hands: &Hands, side: usize, layout: Layout, lane: usize) -> CardSet {
        self.columns(hands, side, layout).map(|column| Card::known(column[lane])).collect()
    }

    /// The lanes in which each hand is the lower.
    fn lower_hands(self, hands: &Hands, layout: Layout) -> [u64; 2] {
        (0..BATCH).fold([0; 2], |[first, second], lane| {
            let strength =
                |side| evaluate_pool(self.final_hand(hands, side, layout, lane), layout.ranking);
            let (player, opponent) = (strength(0), strength(1));
            [
                first | u64::from(player < opponent) << lane,
                second | u64::from(player > opponent) << lane,
            ]
        })
    }
}

#[inline(always)]
fn judge_loser<L: Lanes>(
    reader: &Reader,
    played: Played,
    layout: Layout,
    held: &mut [Lines; BATCH],
) {
    let (hands, losers) = played.showdown(layout);
    let (mut cards, mut sizes) = ([NO_CARDS; 2], [0; 2]);
    for side in 0..2 {
        for column in played.columns(&hands, side, layout) {
            (cards[side][sizes[side]], sizes[side]) = (*column, sizes[side] + 1);
        }
    }
    let losers = match losers {
        Some(losers) => losers,
        None => {
            let strengths = [0, 1].map(|side| {
                strengths(&cards[side][..sizes[side]], &[], layout.ranking, played.simd)
            });
            let mut lower = [u64::MAX; 2];
            for lane in (0..BATCH).step_by(L::COUNT) {
                let (player, opponent) =
                    (load::<L, 3>(&strengths[0], lane), load(&strengths[1], lane));
                lower[0] ^= at_least(player, opponent).bits() << lane;
                lower[1] ^= at_least(opponent, player).bits() << lane;
            }
            lower
        }
    };
    if sizes[0] == sizes[1] {
        // One table serves both hands, so each lane's loser is picked and looked up once.
        let [mine, theirs] = &mut cards;
        let eights = losers[1].to_le_bytes().map(|bits| {
            let spread = (u64::from(bits) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
            spread.to_le_bytes()
        });
        for lane in (0..BATCH).step_by(L::COUNT) {
            let keep = L::load(&eights.as_flattened()[lane..]).is(0);
            for (mine, theirs) in mine.iter_mut().zip(&*theirs).take(sizes[0]) {
                let (own, other) = (L::load(&mine[lane..]), L::load(&theirs[lane..]));
                keep.select(own, other).store(&mut mine[lane..]);
            }
        }
        narrow::<L>(&reader.tables[0], mine, sizes[0], losers[0] | losers[1], held);
    } else {
        for side in 0..2 {
            narrow::<L>(&reader.tables[side], &cards[side], sizes[side], losers[side], held);
        }
    }
    lanes_of(!(losers[0] | losers[1])).for_each(|lane| held[lane] &= !reader.lines);
}

/// For a part that reads one whole hand, or the dealer's as it is set, if the game has classes.
fn by_class(
    game: &dyn Game,
    part: &Part,
    table: &Table,
    classes: &[(u32, [Card; 7])],
) -> Option<ByClass> {
    let whole = [Pool::PLAYER, Pool::DEALER].map(|hand| hand.part(0, 7)).contains(&part.pool);
    if classes.is_empty() || table.suited_from < 5 || table.by_colour.is_some() {
        return None;
    }
    let mut hands: Vec<_> = classes.iter().map(|(_, cards)| cards.map(Card::code)).collect();
    let places = match part.pool {
        _ if whole => 0..7,
        Pool::FRONT => 0..2,
        Pool::BACK => 2..7,
        _ => return None,
    };
    if !whole {
        game.set_dealer(&hands.clone(), &mut hands, Simd::best());
    }
    let read =
        hands.iter().map(|hand| hand[places.clone()].iter().copied().map(Card::known).collect());
    Some(ByClass::new(table, classes.iter().map(|&(class, _)| class).zip(read)))
}

/// The dealer's cards as they are set, the front first.
#[inline(always)]
fn set_dealer<L: Lanes>(Played { game, shape, batch, simd, .. }: Played) -> Cards {
    let (mut dealt, mut set, mut cards) = ([[0; 7]; BATCH], [[0; 7]; BATCH], NO_CARDS);
    for lane in (0..BATCH).step_by(L::COUNT) {
        store_rows(
            load::<L, 7>(&batch.cards[shape.dealer..], lane),
            dealt[lane..].as_flattened_mut(),
        );
    }
    game.set_dealer(&dealt, &mut set, simd);
    for lane in (0..BATCH).step_by(L::COUNT) {
        for (card, column) in
            load_rows::<L, 7>(set[lane..].as_flattened()).into_iter().zip(&mut cards)
        {
            card.store(&mut column[lane..]);
        }
    }
    cards
}
