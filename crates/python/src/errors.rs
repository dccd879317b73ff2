//! Refusals as exceptions. The classes are defined in `python/fourfold/__init__.py`.
use std::fmt::Display;

use pyo3::exceptions::{PyOSError, PyTypeError, PyValueError};
use pyo3::import_exception;
use pyo3::prelude::*;

import_exception!(fourfold, InvalidSignature);
import_exception!(fourfold, _MalformedSignature);
import_exception!(fourfold, ItemError);

/// What is wrong with a value, before it is known whether that is an argument or an item of a batch.
pub enum Flaw {
    Type(String),
    Value(String),
}

impl Flaw {
    pub fn expected(what: &str, found: &Bound<'_, PyAny>) -> Self {
        let found = found.get_type().fully_qualified_name().map_or("this object".into(), |name| name.to_string());
        Self::Type(format!("expected {what}, not {found}"))
    }

    pub fn of_argument(self, name: &str) -> PyErr {
        match self {
            Self::Type(reason) => PyTypeError::new_err(format!("{name}: {reason}")),
            Self::Value(reason) => PyValueError::new_err(format!("{name}: {reason}")),
        }
    }

    pub fn of_item(self, name: &str, index: usize) -> PyErr {
        let place = format!("item {index} of {name}");
        match self {
            Self::Type(_) => self.of_argument(&place),
            Self::Value(reason) => ItemError::new_err((format!("{place}: {reason}"), index)),
        }
    }
}

impl<E: std::error::Error> From<E> for Flaw {
    fn from(error: E) -> Self {
        Self::Value(error.to_string())
    }
}

/// The `ValueError` for an argument.
pub fn refused(name: &str, reason: impl Display) -> PyErr {
    Flaw::Value(reason.to_string()).of_argument(name)
}

/// Turns the library's refusal of an argument into its `ValueError`.
pub trait Blame<T> {
    fn blame(self, name: &str) -> PyResult<T>;
}

impl<T, E: Into<Flaw>> Blame<T> for Result<T, E> {
    fn blame(self, name: &str) -> PyResult<T> {
        self.map_err(|error| error.into().of_argument(name))
    }
}

/// The result of a call that fails only if the operating system gives no random bytes.
pub fn generated<T>(result: Result<T, impl Display>) -> PyResult<T> {
    result.map_err(|error| PyOSError::new_err(error.to_string()))
}

/// Raises `InvalidSignature` for any refusal.
pub fn verdict(result: Result<(), impl Display>) -> PyResult<()> {
    result.map_err(|error| InvalidSignature::new_err(error.to_string()))
}
