//! Lists of plain rules as plain data, and surveys as arrays.

use housepoker_core::rule_lists::{Fact, Rule, RuleList, Survey};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::error::choose;

/// Facts by name, each with its lowest and its highest value.
type Conditions = Vec<(String, u32, u32)>;
/// For each street: its rules, each with its move, and the move when none fits.
pub type Lists = Vec<(Vec<(Conditions, usize)>, usize)>;
/// How many cells a survey has, and their facts and their regrets, row after row.
pub type Rows<'py> = (usize, Bound<'py, PyArray1<u32>>, Bound<'py, PyArray1<f64>>);

fn fact(name: &str) -> PyResult<Fact> {
    choose("condition", name, &Fact::NAMES)
}

pub fn read_lists(lists: Lists) -> PyResult<Vec<RuleList>> {
    let rule = |(conditions, play): (Conditions, usize)| {
        let conditions = conditions.iter().map(|(name, low, high)| Ok((fact(name)?, *low, *high)));
        Ok(Rule { conditions: conditions.collect::<PyResult<_>>()?, play })
    };
    let list = |(rules, otherwise): (Vec<_>, usize)| {
        Ok(RuleList { rules: rules.into_iter().map(rule).collect::<PyResult<_>>()?, otherwise })
    };
    lists.into_iter().map(list).collect()
}

pub fn read_facts(names: &[Vec<String>]) -> PyResult<Vec<Vec<Fact>>> {
    names.iter().map(|names| names.iter().map(|name| fact(name)).collect()).collect()
}

pub fn rows<'py>(py: Python<'py>, surveys: Vec<Survey>) -> Vec<Rows<'py>> {
    let rows = surveys.into_iter().map(Survey::into_rows);
    rows.map(|(n, facts, regrets)| (n, facts.into_pyarray(py), regrets.into_pyarray(py))).collect()
}
