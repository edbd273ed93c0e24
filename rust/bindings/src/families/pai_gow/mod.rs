//! Pai Gow Poker.

mod batch;
mod exact;
mod house_way;
mod informed;
mod setting;
mod simulation;

use housepoker_core::families::pai_gow::FRONTS;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("FRONTS", PyTuple::new(module.py(), FRONTS.map(<(u8, u8)>::from))?)?;
    module.add_class::<house_way::PyHouseWay>()?;
    module.add_class::<informed::PaiGowPlayer>()?;
    module.add_class::<setting::PySetting>()?;
    module.add_function(wrap_pyfunction!(batch::fouls_into, module)?)?;
    module.add_function(wrap_pyfunction!(batch::house_way_into, module)?)?;
    module.add_function(wrap_pyfunction!(batch::settings_into, module)?)?;
    module.add_function(wrap_pyfunction!(setting::back_names, module)?)?;
    module.add_function(wrap_pyfunction!(setting::settings, module)?)?;
    module.add_function(wrap_pyfunction!(simulation::pai_gow_simulator, module)?)?;
    exact::register(module)
}
