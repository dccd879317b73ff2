//! What all classes that hold a secret have in common.
use pyo3::PyClass;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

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

/// The result of `#[new]` for a class that extends [`Secret`].
pub fn new<T: PyClass<BaseType = Secret>>(value: T) -> PyClassInitializer<T> {
    PyClassInitializer::from(Secret).add_subclass(value)
}

/// Lets functions return classes that extend [`Secret`].
macro_rules! secrets {
    ($($class:ty),+) => {$(
        impl<'py> IntoPyObject<'py> for $class {
            type Target = Self;
            type Output = Bound<'py, Self>;
            type Error = PyErr;

            fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
                Bound::new(py, $crate::secret::new(self))
            }
        }
    )+};
}

/// The methods of a class around a key of `fourfold_interop`, with those given.
macro_rules! key_methods {
    (impl $class:ident for $key:ty { $($methods:tt)* }) => {
        secrets!($class);

        #[pymethods]
        impl $class {
            #[new]
            fn new(key: &Any<'_>) -> PyResult<PyClassInitializer<Self>> {
                <$key>::from_bytes(&*fixed("key", key)?).map(Self).map($crate::secret::new).blame("key")
            }

            /// One with a new key from the operating system's random source.
            #[staticmethod]
            fn generate() -> PyResult<Self> {
                generated(<$key>::generate()).map(Self)
            }

            /// The key itself, reduced modulo the group order.
            fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, pyo3::types::PyBytes> {
                pyo3::types::PyBytes::new(py, &*self.0.to_bytes())
            }

            $($methods)*
        }
    };
}
