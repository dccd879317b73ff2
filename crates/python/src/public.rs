//! What the classes of public keys, points and transactions have in common.
use std::hash::{DefaultHasher, Hasher};

pub fn repr(class: &str, bytes: &[u8]) -> String {
    let hex: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    format!("<{class}: {hex}>")
}

pub fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

/// The methods of a class that its bytes stand for, with those given. It pickles as a call of its `from_bytes`, on
/// those bytes and any further arguments.
macro_rules! public_methods {
    (impl $class:ident as $name:expr, |$this:ident| $bytes:expr $(, $argument:expr)*; $($methods:tt)*) => {
        #[pymethods]
        impl $class {
            $($methods)*

            fn __bytes__<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
                let $this = self;
                PyBytes::new(py, $bytes.as_ref())
            }

            fn __hash__(&self) -> u64 {
                let $this = self;
                $crate::public::hash($bytes.as_ref())
            }

            fn __repr__(&self) -> String {
                let $this = self;
                $crate::public::repr($name, $bytes.as_ref())
            }

            fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Any<'py>, Bound<'py, pyo3::types::PyTuple>)> {
                let $this = self;
                let arguments = ($this.__bytes__(py), $($argument,)*).into_pyobject(py)?;
                Ok((py.get_type::<Self>().getattr("from_bytes")?, arguments))
            }
        }
    };
}
