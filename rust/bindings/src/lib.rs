//! `housepoker._core`: conversion, errors and releasing the GIL. The logic is in the core crate.

mod array;
mod batch;
mod card;
mod error;
mod families;
mod hand;
mod patterns;
mod positions;
mod ranking;
mod rule_lists;
mod rule_search;
mod simulate;
mod watch;
mod words;

use housepoker_core::simd::Simd;
use housepoker_core::{Category, simulate::BLOCK_ROUNDS};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

#[pymodule]
fn _core(module: &Bound<'_, PyModule>) -> PyResult<()> {
    error::load_exceptions(module.py());
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("DEBUG_BUILD", cfg!(debug_assertions))?;
    module.add("CATEGORIES", PyTuple::new(module.py(), Category::ALL.map(Category::name))?)?;
    module.add("BLOCK_ROUNDS", BLOCK_ROUNDS)?;
    let instruction_sets: Vec<_> = Simd::available().map(Simd::name).collect();
    module.add("SIMD", PyTuple::new(module.py(), instruction_sets)?)?;
    module.add_class::<card::PyCard>()?;
    module.add_class::<hand::HandValue>()?;
    module.add_class::<patterns::PyMatcher>()?;
    module.add_class::<ranking::PyRanking>()?;
    module.add_class::<simulate::Simulator>()?;
    module.add_function(wrap_pyfunction!(batch::evaluate_into, module)?)?;
    module.add_function(wrap_pyfunction!(simulate::deal_into, module)?)?;
    module.add_function(wrap_pyfunction!(card::parse_cards, module)?)?;
    module.add_function(wrap_pyfunction!(hand::evaluate, module)?)?;
    module.add_function(wrap_pyfunction!(rule_search::best_rule, module)?)?;
    module.add_function(wrap_pyfunction!(words::deciding_cards, module)?)?;
    module.add_function(wrap_pyfunction!(words::deciding_ranks, module)?)?;
    module.add_function(wrap_pyfunction!(words::hand_name, module)?)?;
    module.add_function(wrap_pyfunction!(words::making_cards, module)?)?;
    families::register(module)
}
