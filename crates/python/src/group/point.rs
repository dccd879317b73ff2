//! The class `Point`.

/// Defines `Point`, for the module's types `Curve` and `Scalar`, with any methods that only this curve has.
macro_rules! point_class {
    ($module:tt, $($methods:tt)*) => {
        /// A point of the subgroup of prime order. Points add and subtract, and multiply by a Scalar.
        ///
        /// It is treated as public: repr shows it, pickle takes it, and it is not wiped.
        #[pyclass(module = $module, frozen, eq)]
        #[derive(PartialEq)]
        pub struct Point(fourfold::group::Point<Curve>);

        public_methods! {
            impl Point as concat!($module, ".Point"), |point| point.0.to_bytes();

            #[classattr]
            const GENERATOR: Self = Self(fourfold::group::Point::GENERATOR);
            #[classattr]
            const IDENTITY: Self = Self(fourfold::group::Point::IDENTITY);

            /// Decodes either encoding. A point outside the subgroup raises ValueError.
            ///
            /// With clear_cofactor, any point of the curve will do, and the result is that point times the cofactor.
            #[staticmethod]
            #[pyo3(signature = (data, *, clear_cofactor = false))]
            fn from_bytes(data: &Any<'_>, clear_cofactor: bool) -> PyResult<Self> {
                let point = fourfold::group::CurvePoint::from_bytes(&Data::bytes(data).blame("data")?).blame("data")?;
                Ok(Self(if clear_cofactor { point.clear_cofactor() } else { point.to_subgroup().blame("data")? }))
            }

            /// The generator times the scalar, in about half the time of GENERATOR * scalar.
            #[staticmethod]
            fn mul_base(scalar: &Scalar) -> Self {
                Self(fourfold::group::Point::mul_base(&scalar.0))
            }

            /// k * GENERATOR + l * point. The timing depends on the scalars, so they must be public.
            #[staticmethod]
            fn double_mul_vartime(k: &Scalar, l: &Scalar, point: &Self) -> Self {
                Self(fourfold::group::Point::double_mul_vartime(&k.0, &l.0, &point.0))
            }

            /// The encoding: y with the sign of x, or else x, then y.
            #[pyo3(signature = (*, compressed = true))]
            fn to_bytes<'py>(&self, py: Python<'py>, compressed: bool) -> Bound<'py, PyBytes> {
                if compressed { self.__bytes__(py) } else { PyBytes::new(py, &self.0.to_uncompressed()) }
            }

            /// Whether this is the neutral element.
            fn is_identity(&self) -> bool {
                self.0.is_identity()
            }

            fn __add__(&self, other: &Self) -> Self {
                Self(self.0 + other.0)
            }

            fn __sub__(&self, other: &Self) -> Self {
                Self(self.0 - other.0)
            }

            fn __neg__(&self) -> Self {
                Self(-self.0)
            }

            fn __mul__(&self, py: Python<'_>, scalar: &Scalar) -> PyResult<Py<Self>> {
                // The product may be a shared secret.
                fourfold::wipe_after(|| Py::new(py, Self(self.0 * &scalar.0)))
            }

            fn __rmul__(&self, py: Python<'_>, scalar: &Scalar) -> PyResult<Py<Self>> {
                self.__mul__(py, scalar)
            }

            $($methods)*
        }
    };
}
