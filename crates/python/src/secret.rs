//! What all classes that hold a secret have in common.
use fourfold::wipe_after;
use pyo3::PyClass;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

/// The base of the classes that hold a secret, which is wiped with the object. `repr` hides it, and `pickle` refuses.
#[pyclass(module = "fourfold._fourfold", frozen, subclass)]
pub struct Secret;

#[pymethods]
impl Secret {
    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        Ok(format!("<{}: secret>", this.get_type().fully_qualified_name()?))
    }

    fn __reduce__(this: &Bound<'_, Self>) -> PyResult<()> {
        let name = this.get_type().fully_qualified_name()?;
        Err(PyTypeError::new_err(format!("cannot pickle {name}, which holds a secret; pass on its bytes explicitly")))
    }

    fn __copy__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__<'py>(this: Bound<'py, Self>, _memo: &Bound<'py, PyAny>) -> Bound<'py, Self> {
        this
    }
}

/// A new object of a class that extends [`Secret`].
///
/// The secret is made and moved to the heap in frames that are then cleared. Returned by value, it would leave copies
/// in those of PyO3.
pub fn create<T: PyClass<BaseType = Secret>>(py: Python<'_>, make: impl FnOnce() -> PyResult<T>) -> PyResult<Py<T>> {
    wipe_after(|| Py::new(py, PyClassInitializer::from(Secret).add_subclass(make()?)))
}

/// Hands a secret to Python, and leaves no other copy of it.
pub fn reveal<B: AsRef<[u8]>>(py: Python<'_>, secret: impl FnOnce() -> B) -> Bound<'_, PyBytes> {
    wipe_after(|| PyBytes::new(py, secret().as_ref()))
}

/// The methods of a class around a key of `fourfold_interop`, with those given.
macro_rules! key_methods {
    (impl $class:ident for $key:ty { $($methods:tt)* }) => {
        #[pymethods]
        impl $class {
            #[new]
            fn new(key: &Any<'_>) -> PyResult<Py<Self>> {
                $crate::secret::create(key.py(), || <$key>::from_bytes(&*fixed("key", key)?).map(Self).blame("key"))
            }

            /// One with a new key from the operating system's random source.
            #[staticmethod]
            fn generate(py: Python<'_>) -> PyResult<Py<Self>> {
                $crate::secret::create(py, || generated(<$key>::generate()).map(Self))
            }

            /// The key itself, reduced modulo the group order.
            fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, pyo3::types::PyBytes> {
                $crate::secret::reveal(py, || self.0.to_bytes())
            }

            $($methods)*
        }
    };
}
