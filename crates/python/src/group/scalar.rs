//! The class `Scalar`.

/// Defines `Scalar`, for the module's type `Curve`.
macro_rules! scalar_class {
    ($module:tt) => {
        /// An integer modulo the group order. It is treated as a secret.
        ///
        /// Scalar(value) takes any int. Python's ints are neither constant-time nor wiped, so make secret scalars with
        /// generate() or from bytes.
        #[pyclass(module = $module, frozen, extends = $crate::secret::Secret, eq)]
        #[derive(PartialEq)]
        pub struct Scalar(fourfold::group::Scalar<Curve>);

        #[pymethods]
        impl Scalar {
            #[new]
            fn new(value: &Bound<'_, pyo3::types::PyInt>) -> PyResult<Py<Self>> {
                $crate::secret::create(value.py(), || integers::from_int(value).map(Self))
            }

            /// A uniform scalar from the operating system's random source.
            #[staticmethod]
            fn generate(py: Python<'_>) -> PyResult<Py<Self>> {
                let random = || generated(fourfold::group::Scalar::random(&mut fourfold_interop::SysRng)).map(Self);
                $crate::secret::create(py, random)
            }

            /// A little-endian integer, which must be below the order.
            #[staticmethod]
            fn from_bytes(data: &Any<'_>) -> PyResult<Py<Self>> {
                let read = || integers::canonical(&Data::bytes(data).blame("data")?).map(Self).blame("data");
                $crate::secret::create(data.py(), read)
            }

            /// A little-endian integer modulo the order. Uniform bytes of twice the length give a uniform scalar.
            #[staticmethod]
            fn from_bytes_mod_order(data: &Any<'_>) -> PyResult<Py<Self>> {
                let read = || integers::reduced(&Data::bytes(data).blame("data")?).map(Self).blame("data");
                $crate::secret::create(data.py(), read)
            }

            /// The integer, little-endian.
            fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
                $crate::secret::reveal(py, || self.0.to_bytes())
            }

            /// The inverse. Zero raises ValueError.
            fn invert(&self, py: Python<'_>) -> PyResult<Py<Self>> {
                $crate::secret::create(py, || self.0.invert().map(Self).blame("invert"))
            }

            fn __int__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
                integers::to_int(py, &self.0)
            }

            fn __bool__(&self) -> bool {
                self.0 != fourfold::group::Scalar::ZERO
            }

            fn __add__(&self, py: Python<'_>, other: &Self) -> PyResult<Py<Self>> {
                $crate::secret::create(py, || Ok(Self(&self.0 + &other.0)))
            }

            fn __sub__(&self, py: Python<'_>, other: &Self) -> PyResult<Py<Self>> {
                $crate::secret::create(py, || Ok(Self(&self.0 - &other.0)))
            }

            fn __mul__(&self, py: Python<'_>, other: &Self) -> PyResult<Py<Self>> {
                $crate::secret::create(py, || Ok(Self(&self.0 * &other.0)))
            }

            fn __neg__(&self, py: Python<'_>) -> PyResult<Py<Self>> {
                $crate::secret::create(py, || Ok(Self(-&self.0)))
            }
        }
    };
}
