//! A house way, from the rules that the package has read.

use std::sync::Arc;

use housepoker_core::families::pai_gow::{self, Front, HouseWay, Rule, Shape, Showdown, WayTable};
use housepoker_core::{Card, CardSet, Strength};
use pyo3::prelude::*;

use super::exact::or_all;
use crate::card::{Cards, rank_letter, read_hand};
use crate::error::{InputError, OrRaise, choose};
use crate::families::pai_gow::setting::PySetting;
use crate::ranking::PyRanking;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct RuleFields {
    name: String,
    hands: Vec<String>,
    complete: Option<bool>,
    straight: Option<bool>,
    flush: Option<bool>,
    straight_flush: Option<bool>,
    straight_top: u16,
    joker: Option<bool>,
    set: u16,
    high_pair: u16,
    low_pair: u16,
    any_single: u16,
    all_singles: u16,
    highest_single: u16,
    fronts: Vec<String>,
    front_at_least: Option<(u8, u8)>,
    front_at_most: Option<(u8, u8)>,
    keeps_complete: Option<bool>,
    play_as: Option<u16>,
}

pub fn read_front(name: &str) -> PyResult<Front> {
    Front::named(name).ok_or_else(|| InputError::new_err(format!("unknown front {name:?}")))
}

impl RuleFields {
    fn into_rule(self) -> PyResult<Rule> {
        let shapes = self.hands.iter().map(|name| choose("hand", name, &Shape::NAMES));
        let fronts = self.fronts.iter().map(|name| read_front(name));
        let two = |(a, b): (u8, u8)| Strength::of_two(a.max(b) % 13, a.min(b) % 13);
        Ok(Rule {
            shapes: shapes.collect::<PyResult<_>>()?,
            fronts: fronts.collect::<PyResult<_>>()?,
            name: self.name,
            complete: self.complete,
            joker: self.joker,
            set: self.set,
            high_pair: self.high_pair,
            low_pair: self.low_pair,
            any_single: self.any_single,
            all_singles: self.all_singles,
            highest_single: self.highest_single,
            straight: self.straight,
            flush: self.flush,
            straight_flush: self.straight_flush,
            straight_top: self.straight_top,
            front_at_least: self.front_at_least.map(two),
            front_at_most: self.front_at_most.map(two),
            keeps_complete: self.keeps_complete,
            play_as: self.play_as,
        })
    }
}

/// A house way under a ranking.
#[pyclass(name = "HouseWay", module = "housepoker._core", frozen)]
pub struct PyHouseWay(pub HouseWay);

impl PyHouseWay {
    /// The decision for every class of hand. The first call works it out, without the GIL.
    pub fn table(&self, py: Python<'_>) -> PyResult<Arc<WayTable>> {
        py.detach(|| self.0.table()).or_raise()
    }
}

#[pymethods]
impl PyHouseWay {
    #[new]
    #[pyo3(
        signature = (name, rules, ranking=PyRanking::PAI_GOW),
        text_signature = "(name, rules, ranking='pai-gow')"
    )]
    fn new(name: &str, rules: Vec<RuleFields>, ranking: PyRanking) -> PyResult<Self> {
        let rules = rules.into_iter().map(RuleFields::into_rule).collect::<PyResult<_>>()?;
        HouseWay::new(name, rules, ranking.of_five()?).map(Self).or_raise()
    }

    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    #[getter]
    fn ranking(&self) -> PyRanking {
        PyRanking(self.0.ranking())
    }

    /// Sets seven cards.
    fn set(&self, cards: &Bound<'_, PyAny>) -> PyResult<PySetting> {
        let ranking = self.0.ranking();
        let (setting, rule) = self.0.set(read_hand(cards, ranking)?).or_raise()?;
        Ok(PySetting { setting, ranking, rule: Some(rule.name.clone()) })
    }

    /// Sets every hand and returns how many each rule decides, or raises with one it cannot set.
    fn prove(&self, py: Python<'_>) -> PyResult<Vec<u64>> {
        let table = self.table(py)?;
        Ok(py.detach(|| table.hands_by_rule()))
    }

    /// For each rule, a typical hand as it sets it, or `None` if the rule never fires.
    fn examples(&self, py: Python<'_>) -> PyResult<Vec<Option<PySetting>>> {
        let set = |cards| {
            let (setting, rule) = self.0.set(cards).or_raise()?;
            Ok(PySetting { setting, ranking: self.0.ranking(), rule: Some(rule.name.clone()) })
        };
        self.table(py)?.examples().into_iter().map(|cards| cards.map(set).transpose()).collect()
    }

    /// Each legal setting of `cards`, with its wins, pushes and losses against a dealer who plays
    /// this way, and holds the `dealer` cards and none of those `seen`.
    fn oppose(
        &self,
        cards: &Bound<'_, PyAny>,
        dealer: &Bound<'_, PyAny>,
        seen: &Bound<'_, PyAny>,
        showdown: PyShowdown,
    ) -> PyResult<Vec<(PySetting, [u64; 3])>> {
        let (py, ranking) = (cards.py(), self.0.ranking());
        let (hand, unseen) =
            (read_hand(cards, ranking)?, CardSet::PAI_GOW_DECK - Cards::read(seen)?.set);
        let known = Cards::read(dealer)?.set;
        // The table takes most of the first call's time, and more than a few threads gain little.
        let table = py.detach(|| self.0.table_on(or_all(None).min(4))).or_raise()?;
        let advice =
            py.detach(|| pai_gow::advise(hand, known, unseen, &table, showdown.0)).or_raise()?;
        Ok(advice.iter().map(|each| (PySetting::of(each.setting, ranking), each.counts)).collect())
    }
}

/// A showdown's terms, from `(banker, the letter of the dealer's high card that pushes, or None)`.
#[derive(Clone, Copy)]
pub struct PyShowdown(pub Showdown);

impl FromPyObject<'_, '_> for PyShowdown {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let (banker, push): (bool, Option<char>) = value.extract()?;
        let rank = |letter| {
            let rank = (0..=Card::ACE).find(|&rank| rank_letter(rank) == letter);
            rank.ok_or_else(|| InputError::new_err(format!("unknown rank {letter:?}")))
        };
        Ok(Self(Showdown { banker, push_on_high_card: push.map(rank).transpose()? }))
    }
}
