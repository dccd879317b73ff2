//! The public module of each curve.

/// Declares a curve's module, with its marker type and the aliases of the group types.
macro_rules! curve {
    ($(#[$doc:meta])* $module:ident::$marker:ident, $name:literal, $compressed:literal) => {
        $(#[$doc])*
        pub mod $module {
            use crate::group;

            pub use fourfold_research::curves::$module::$marker;

            /// A point of the subgroup of prime order r, or the identity.
            pub type Point = group::Point<$marker>;
            /// Any point of the curve that has an encoding.
            pub type CurvePoint = group::CurvePoint<$marker>;
            /// An integer modulo r.
            pub type Scalar = group::Scalar<$marker>;

            impl crate::backend::Sealed for $marker {}

            impl group::Curve for $marker {
                const NAME: &str = $name;
                type Compressed = [u8; $compressed];
                type Uncompressed = [u8; 64];
                type ScalarBytes = [u8; 32];
                type WideBytes = [u8; 64];
            }
        }
    };
}

curve! {
    /// Ted127-glv4: -x² + y² = 1 + d x²y² over F_p², p = 2^127 - 5997, with two endomorphisms.
    ///
    /// It has 8r points, and r has 251 bits. **Its twist is very weak.**
    ///
    /// ```
    /// use fourfold::research::ted127_glv4::{Point, Scalar};
    ///
    /// let k = Scalar::from(12345);
    /// let point = Point::from_bytes(&Point::mul_base(&k).to_bytes())?;
    /// assert_eq!(point * k.invert()?, Point::GENERATOR);
    /// # Ok::<(), fourfold::Error>(())
    /// ```
    ted127_glv4::Ted127Glv4, "ted127-glv4", 32
}

curve! {
    /// jac256189: y² = x³ - 3x + b over F_p, p = 2^256 - 189.
    ///
    /// It has 10r points, and r has 253 bits. Compressed points follow SEC 1.
    jac256189::Jac256189, "jac256189", 33
}

curve! {
    /// ted256189: -x² + y² = 1 + 358 x²y² over F_p, p = 2^256 - 189.
    ///
    /// It has 4r points, and r has 255 bits.
    ted256189::Ted256189, "ted256189", 33
}

curve! {
    /// jac1271gls: y² = x³ - 3μ²x + 44μ³ over F_p², p = 2^127 - 1 and μ = 2 + i, with the GLS endomorphism.
    ///
    /// It has r points, and r has 254 bits. **Its twist is very weak.**
    jac1271gls::Jac1271Gls, "jac1271gls", 32
}

curve! {
    /// ted1271gls: -μx² + y² = 1 + 109μ x²y² over F_p², p = 2^127 - 1 and μ = 2 + i, with the GLS endomorphism.
    ///
    /// It has 4r points, and r has 252 bits. **Its twist is very weak.**
    ted1271gls::Ted1271Gls, "ted1271gls", 32
}

/// Offers the variable-time multiplication of Longa and Gebotys on one of their curves.
macro_rules! mul_vartime {
    ($($module:ident::$marker:ident: $method:literal,)*) => {$(
        impl $module::Point {
            /// \[k\]P for a public scalar and a public point, by the method of Longa and Gebotys:
            #[doc = $method]
            ///
            /// The result is always that of `point * k`, which runs in constant time.
            ///
            /// ```
            #[doc = concat!("use fourfold::research::", stringify!($module), "::{Point, Scalar};")]
            ///
            /// let k = Scalar::from(12345);
            /// assert_eq!(Point::GENERATOR.mul_vartime(&k), Point::mul_base(&k));
            /// ```
            pub fn mul_vartime(&self, k: &$module::Scalar) -> Self {
                match $module::$marker::vartime_kernel(crate::backend::choice())(&k.0, &self.0.0) {
                    Some(product) => Self::from_raw(product),
                    None => self * k,
                }
            }
        }
    )*};
}

mul_vartime! {
    jac256189::Jac256189: "the width-5 non-adjacent form, with a table in Jacobian coordinates.",
    ted256189::Ted256189: "the width-5 non-adjacent form, with the dedicated addition.",
    jac1271gls::Jac1271Gls: "two interleaved halves of the scalar in fractional windows, with an affine table.",
    ted1271gls::Ted1271Gls: "two interleaved halves of the scalar in width-5 windows, with the dedicated addition.",
}
