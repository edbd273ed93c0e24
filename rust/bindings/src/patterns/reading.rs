//! A side bet's lines, from tables spelled as in a rule file.

use housepoker_core::patterns::{Clause, Conditions, Layout, Pool};
use housepoker_core::{Card, Category, Ranking};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyMapping, PyString};

use crate::error::{InputError, OrRaise, Text, choose, wrong_type};
use crate::ranking::PyRanking;

/// The cards and the ranking of conditions that name none.
#[derive(Clone, Copy)]
pub struct Scope {
    pub layout: Layout,
    pub pool: Pool,
    pub ranking: Ranking,
}

impl Scope {
    pub fn narrowed(
        mut self,
        cards: Option<&Bound<'_, PyAny>>,
        ranking: Option<PyRanking>,
    ) -> PyResult<Self> {
        if let Some(cards) = cards {
            let pools = texts(cards)?.into_iter().map(|name| self.layout.pool(&name).or_raise());
            self.pool =
                pools.collect::<PyResult<Vec<_>>>()?.into_iter().fold(Pool::NONE, |a, b| a | b);
        }
        self.ranking = ranking.map_or(self.ranking, |ranking| ranking.0);
        Ok(self)
    }

    /// The clause of one table, and those of its `player` and `dealer` tables.
    pub fn clauses(self, table: &Bound<'_, PyAny>, nested: bool) -> PyResult<Vec<Clause>> {
        let (mut cards, mut ranking, mut hands) = (None, None, Vec::new());
        let conditions = conditions(table, false, |key, value| {
            match key {
                "cards" => cards = Some(value),
                "ranking" => ranking = Some(value.extract()?),
                "player" | "dealer" if !nested => {
                    hands.push((self.layout.pool(key).or_raise()?, value))
                }
                _ => return Err(unknown(key)),
            }
            Ok(())
        })?;
        let scope = self.narrowed(cards.as_ref(), ranking)?;
        let mut clauses = Vec::new();
        if conditions != Conditions::default() || scope.pool.meets(Pool::LOSER) {
            clauses.push(Clause { pool: scope.pool, ranking: scope.ranking, conditions });
        }
        for (pool, table) in hands {
            clauses.extend(Self { pool, ..scope }.clauses(&table, true)?);
        }
        Ok(clauses)
    }
}

/// `other` takes each key that is no condition.
fn conditions<'py>(
    table: &Bound<'py, PyAny>,
    beside: bool,
    mut other: impl FnMut(&str, Bound<'py, PyAny>) -> PyResult<()>,
) -> PyResult<Conditions> {
    let table =
        table.cast::<PyMapping>().map_err(|_| wrong_type("a table of conditions", table))?;
    let mut read = Conditions::default();
    for item in table.items()? {
        let (key, value): (Text, Bound<'py, PyAny>) = item.extract()?;
        match &*key {
            _ if value.is_none() => {}
            "hand" => read.hand = each(&value, category)?.iter().fold(0, |a, b| a | b.bit()),
            "holds" => {
                for name in texts(&value)? {
                    match &*name {
                        "three_pairs" => read.holds_three_pairs = true,
                        _ => read.holds |= category(&name)?.bit(),
                    }
                }
            }
            "rank" => read.rank = Some(each(&value, rank_range)?.iter().fold(0, |a, b| a | b)),
            "ranks" => read.ranks = each(&value, ranks)?,
            "suited_ranks" => read.suited_ranks = each(&value, rank_set)?,
            "suited" => read.suited = count(&key, &value)?,
            "suited_run" => read.suited_run = count(&key, &value)?,
            "same_colour" => read.same_colour = count(&key, &value)?,
            "joker" => {
                read.joker = Some(value.extract().map_err(|_| wrong_type("true or false", &value))?)
            }
            "beside" if !beside => read.beside = Some(besides(&value)?.into()),
            _ => other(&key, value)?,
        }
    }
    if read.beside.is_some() && (read.holds == 0 || read.holds_three_pairs) {
        return Err(InputError::new_err("`beside` needs `holds`, with a category of hand"));
    }
    Ok(read)
}

fn besides(table: &Bound<'_, PyAny>) -> PyResult<Conditions> {
    conditions(table, true, |key, _| Err(unknown(key)))
}

fn unknown(key: &str) -> PyErr {
    InputError::new_err(format!("{key:?} is no condition here"))
}

/// One text, or a list of at least one.
fn texts(value: &Bound<'_, PyAny>) -> PyResult<Vec<Text>> {
    if value.is_instance_of::<PyString>() {
        return Ok(vec![value.extract()?]);
    }
    let texts = value.extract::<Vec<Text>>().ok().filter(|texts| !texts.is_empty());
    texts.ok_or_else(|| wrong_type("text, or a list of texts", value))
}

fn each<T>(value: &Bound<'_, PyAny>, read: fn(&str) -> PyResult<T>) -> PyResult<Vec<T>> {
    texts(value)?.iter().map(|text| read(text)).collect()
}

fn count(key: &str, value: &Bound<'_, PyAny>) -> PyResult<u8> {
    let count = value.extract().ok().filter(|_| !value.is_instance_of::<PyBool>());
    let fault = || InputError::new_err(format!("`{key}` is a number of cards, from 1 to 13"));
    count.filter(|count| (1..=13).contains(count)).ok_or_else(fault)
}

pub fn category(name: &str) -> PyResult<Category> {
    choose("category", name, &Category::ALL.map(|category| (category.name(), category)))
}

fn rank(word: &str) -> PyResult<u8> {
    let letter = word.trim().to_ascii_uppercase().replace("10", "T");
    let rank = Card::RANKS.iter().position(|&known| letter.as_bytes() == [known]);
    let fault = || InputError::new_err(format!("{word:?} is no rank: use 2 to 9, T, J, Q, K or A"));
    rank.map(|rank| rank as u8).ok_or_else(fault)
}

/// `Q` or `J-A`, as bits.
fn rank_range(text: &str) -> PyResult<u16> {
    let (from, to) = text.split_once('-').unwrap_or((text, text));
    let (from, to) = (rank(from)?, rank(to)?);
    Ok((2 << from.max(to)) - (1 << from.min(to)))
}

fn ranks(text: &str) -> PyResult<Vec<u8>> {
    text.trim()
        .split(' ')
        .filter(|word| !word.is_empty() || text.trim().is_empty())
        .map(rank)
        .collect()
}

fn rank_set(text: &str) -> PyResult<u16> {
    let ranks = ranks(text)?;
    let set = ranks.iter().fold(0u16, |set, rank| set | 1 << rank);
    match set.count_ones() as usize == ranks.len() {
        true => Ok(set),
        false => Err(InputError::new_err(format!("one suit cannot hold {text:?}"))),
    }
}
