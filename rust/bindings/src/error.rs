//! The core's errors as the package's exceptions.

use housepoker_core::Error;
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::import_exception;
use pyo3::prelude::*;
use pyo3::types::PyString;

import_exception!(housepoker.errors, CardError);
import_exception!(housepoker.errors, InputError);
import_exception!(housepoker.errors, InputTypeError);
import_exception!(housepoker.errors, RulesError);

/// PyO3 loads each class on first use, behind a lock that a fork could leave shut.
pub fn load_exceptions(py: Python<'_>) {
    py.get_type::<CardError>();
    py.get_type::<InputError>();
    py.get_type::<InputTypeError>();
    py.get_type::<RulesError>();
}

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    #[inline]
    fn or_raise(self) -> PyResult<T> {
        self.map_err(exception)
    }
}

#[cold]
pub fn exception(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::HouseWay { .. } => RulesError::new_err(message),
        Error::Invalid(_) => InputError::new_err(message),
        Error::Cancelled => PyKeyboardInterrupt::new_err(()),
        _ => CardError::new_err(message),
    }
}

#[cold]
pub fn wrong_type(expected: &str, value: &Bound<'_, PyAny>) -> PyErr {
    match value.get_type().name() {
        Ok(found) => InputTypeError::new_err(format!("expected {expected}, not {found}")),
        Err(error) => error,
    }
}

/// An argument that must be text, and is refused with the package's own error if it is not.
pub struct Text(pub String);

impl std::ops::Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl FromPyObject<'_, '_> for Text {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let text = value.cast::<PyString>().map_err(|_| wrong_type("a name", &value))?;
        Ok(Self(text.to_string_lossy().into_owned()))
    }
}

/// The choice that `name` names, in any letter case and with `-`, `_` or a space between words.
pub fn choose<T: Copy>(what: &str, name: &str, choices: &[(&str, T)]) -> PyResult<T> {
    let plain = |byte: u8| if b"-_ ".contains(&byte) { b'-' } else { byte.to_ascii_lowercase() };
    let same = |choice: &str| choice.bytes().map(plain).eq(name.bytes().map(plain));
    choices.iter().find(|(choice, _)| same(choice)).map(|&(_, value)| value).ok_or_else(|| {
        let name: String = name.chars().take(40).collect();
        let names: Vec<_> = choices.iter().map(|&(choice, _)| choice).collect();
        InputError::new_err(format!("unknown {what} {name:?}: use one of {}", names.join(", ")))
    })
}

/// The name of `value` among `choices`.
pub fn name_of<T: PartialEq>(value: T, choices: &[(&'static str, T)]) -> &'static str {
    choices.iter().find(|(_, choice)| *choice == value).map_or("", |&(name, _)| name)
}
