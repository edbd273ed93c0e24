//! The game families, a folder each. Nothing outside this folder names one.

mod pai_gow;
mod streets;
mod stud;

use pyo3::prelude::*;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    pai_gow::register(module)?;
    streets::register(module)?;
    stud::register(module)
}
