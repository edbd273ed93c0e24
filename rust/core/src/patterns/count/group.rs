//! Up to seven places of a deal, whose cards are chosen together and then shared out among them.

use super::few::Few;
use super::{Classes, SevenCards};
use crate::CardSet;
use crate::cards::combinations::{choose, for_each_few};
use crate::patterns::{Lines, MAX_CARDS, Matcher, NO_SUITS, Part, Pool, Table};

/// The cards in each of a plan's cells.
pub(crate) type Cells = [CardSet; 2 * MAX_CARDS];

/// The places that a bet reads, cut into cells: no part tells two places of one cell apart.
pub(crate) struct Plan<'a> {
    pub matcher: &'a Matcher,
    pub cells: Vec<Pool>,
    game: Option<&'a dyn SevenCards>,
}

impl<'a> Plan<'a> {
    /// `None` if counting cannot tell what the bet asks. `cuts` divide the cells further.
    pub fn new(
        matcher: &'a Matcher,
        game: Option<&'a dyn SevenCards>,
        cuts: &[Pool],
    ) -> Option<Self> {
        let mut plan = Self { matcher, cells: Vec::new(), game };
        let mut read = Pool::NONE;
        for part in &matcher.parts {
            part.pool.size().filter(|&size| size <= MAX_CARDS)?;
            // A house way's choice between cards of one rank goes by the names of their suits.
            let by_class = || game.is_some() && part.pool.dealt() == 0 && part.asks_only_flushes();
            if part.pool.meets(Pool::LOSER) || (part.pool.meets(Pool::SET) && !by_class()) {
                return None;
            }
            read = read | plan.places(part);
        }
        let mut cells = vec![read];
        for cut in matcher.parts.iter().map(|part| plan.places(part)).chain(cuts.iter().copied()) {
            cells = cells.iter().flat_map(|&cell| [cell & cut, cell - cut]).collect();
            cells.retain(|&cell| cell != Pool::NONE);
        }
        cells.sort_by_key(|cell| cell.dealt());
        plan.cells = cells;
        (read.dealt() <= 2 * MAX_CARDS).then_some(plan)
    }

    /// The places on which a part depends.
    pub fn places(&self, part: &Part) -> Pool {
        let dealers = Pool::DEALER.part(0, self.matcher.layout.dealer);
        (part.pool & Pool::DEALT) | if part.pool.meets(Pool::SET) { dealers } else { Pool::NONE }
    }

    pub fn read(&self) -> Pool {
        self.cells.iter().fold(Pool::NONE, |all, &cell| all | cell)
    }

    /// The classes of the cards in some places, as finely as the parts that read them need.
    pub fn classes(&self, places: Pool) -> Classes {
        let parts = self.matcher.parts.iter().filter(|part| self.places(part).meets(places));
        let colours = parts.clone().any(Part::asks_colour);
        let each = parts.map(|part| {
            let own = part.suited_from(part.pool.size().unwrap_or(MAX_CARDS));
            if part.pool.meets(Pool::SET) { own.min(5) } else { own }
        });
        let suited_from = if colours { 0 } else { each.min().unwrap_or(NO_SUITS) };
        Classes {
            size: places.dealt(),
            joker: self.matcher.layout.ranking.joker,
            suited_from,
            colours,
        }
    }

    /// The ways to share out given cards among the cells of some places.
    pub fn ways(&self, places: Pool) -> u64 {
        let sizes =
            self.cells.iter().filter(|cell| cell.meets(places)).map(|cell| cell.dealt() as u64);
        sizes.fold((1, 0), |(ways, held), size| (ways * choose(held + size, size), held + size)).0
    }

    /// The group of some places. It judges the parts that read no others but those already `known`.
    /// It gives its cells cards as long as one of the lines `wanted_later` may fit.
    pub fn group(&self, places: Pool, known: Pool, wanted_later: Lines) -> Group<'a> {
        let own = || self.cells.iter().enumerate().filter(|(_, cell)| cell.meets(places));
        let (mut whole, mut steps, mut left) = (Vec::new(), Vec::new(), places);
        for (number, &cell) in own() {
            let (size, ways) = (cell.dealt(), self.ways(left));
            steps.push(Step {
                cell: number,
                size,
                ways,
                pending: wanted_later,
                readers: Vec::new(),
            });
            left = left - cell;
        }
        for part in &self.matcher.parts {
            let read = self.places(part);
            if !read.meets(places) || read - places - known != Pool::NONE {
                continue;
            }
            if places - read == Pool::NONE {
                whole.push(self.reader(part, places));
                continue;
            }
            let last =
                steps.iter().rposition(|step| self.cells[step.cell].meets(read)).unwrap_or(0);
            steps[..=last].iter_mut().for_each(|step| step.pending |= part.lines());
            steps[last].readers.push(self.reader(part, Pool::NONE));
        }
        let only_read = match &steps[..] {
            [step, other] | [other, step] if other.readers.is_empty() => Some(step),
            _ => None,
        };
        let few = only_read.filter(|_| known == Pool::NONE && wanted_later == 0).and_then(|step| {
            let allows = |cards| {
                let cells = [cards; 2 * MAX_CARDS];
                step.readers
                    .iter()
                    .fold(Lines::MAX, |lines, reader| lines & reader.allows(CardSet::EMPTY, &cells))
            };
            Few::new(self.matcher.layout.deck(), step.size, allows)
        });
        Group { whole, steps, few }
    }

    /// `given` are the places whose cards come as one set, and not by cell.
    fn reader(&self, part: &Part, given: Pool) -> Reader<'a> {
        let places = self.places(part) - given;
        let size = part.pool.size().unwrap_or(MAX_CARDS);
        Reader {
            table: Table::new(part, size, self.matcher.layout.ranking.joker),
            cells: (0..self.cells.len()).filter(|&n| self.cells[n].meets(places)).collect(),
            set: self.game.filter(|_| part.pool.meets(Pool::SET)).map(|game| (game, part.pool)),
        }
    }
}

/// A part, and where its cards are.
struct Reader<'a> {
    table: Table,
    cells: Vec<usize>,
    /// For the dealer's hand as set: how, and which halves.
    set: Option<(&'a dyn SevenCards, Pool)>,
}

impl Reader<'_> {
    #[inline(always)]
    fn allows(&self, given: CardSet, cells: &Cells) -> Lines {
        let mut cards = self.cells.iter().fold(given, |cards, &cell| cards | cells[cell]);
        if let Some((game, pool)) = &self.set {
            let front = game.front(cards);
            let half = |wanted, half| if pool.meets(wanted) { half } else { CardSet::EMPTY };
            cards = half(Pool::FRONT, front) | half(Pool::BACK, cards - front);
        }
        self.table.allows(cards)
    }
}

/// Choosing one cell's cards.
struct Step<'a> {
    cell: usize,
    size: usize,
    /// The ways to take this step and those after it.
    ways: u64,
    /// The lines that they may yet rule out.
    pending: Lines,
    /// The parts that can be judged after it.
    readers: Vec<Reader<'a>>,
}

pub(crate) struct Group<'a> {
    /// The parts that read all its cards.
    whole: Vec<Reader<'a>>,
    steps: Vec<Step<'a>>,
    /// In place of the steps, if there are two and only one's cards are read by themselves.
    few: Option<Few>,
}

impl Group<'_> {
    /// Visits the ways to share out `cards`: those of `lines` that still fit, and how many ways.
    #[inline(always)]
    pub fn each(
        &self,
        cards: CardSet,
        cells: &mut Cells,
        mut lines: Lines,
        visit: &mut impl FnMut(&mut Cells, Lines, u64),
    ) {
        for reader in &self.whole {
            lines &= reader.allows(cards, cells);
        }
        match &self.few {
            Some(few) if lines & self.steps[0].pending != 0 => {
                few.each(cards, |allowed, ways| visit(cells, lines & allowed, ways))
            }
            _ => share_out(&self.steps, cards, cells, lines, visit),
        }
    }
}

#[inline(always)]
fn share_out(
    steps: &[Step],
    cards: CardSet,
    cells: &mut Cells,
    lines: Lines,
    visit: &mut impl FnMut(&mut Cells, Lines, u64),
) {
    match steps {
        [] => visit(cells, lines, 1),
        [step, ..] if lines & step.pending == 0 => visit(cells, lines, step.ways),
        [step, later @ ..] => take(step, later, cards, cells, lines, visit),
    }
}

fn take(
    step: &Step,
    later: &[Step],
    cards: CardSet,
    cells: &mut Cells,
    lines: Lines,
    visit: &mut impl FnMut(&mut Cells, Lines, u64),
) {
    let mut with = |chosen| {
        cells[step.cell] = chosen;
        let allowed = step.readers.iter().map(|reader| reader.allows(CardSet::EMPTY, cells));
        let lines = allowed.fold(lines, |lines, allowed| lines & allowed);
        share_out(later, cards - chosen, cells, lines, visit);
    };
    if later.is_empty() { with(cards) } else { for_each_few(cards, step.size, &mut with) }
}
