//! The batches of the group operations.

/// Defines the functions and `add_group`, for the module's types `Curve`, `Scalar` and `Point`.
macro_rules! group_functions {
    (cofactor: $cofactor:literal, terms_of_a_sum: $terms:expr) => {
        fn scalar_column<'py>(name: &'static str, object: &Any<'py>) -> PyResult<Column<'py>> {
            Ok(Column::sized(name, object, Curve::SCALAR)?.or::<Scalar>())
        }

        fn point_column<'py>(object: &Any<'py>) -> PyResult<Column<'py>> {
            Ok(Column::sized("points", object, Curve::POINT)?.or::<Point>())
        }

        /// The generator times each scalar. Scalars are little-endian, and taken modulo the order.
        #[pyfunction]
        #[pyo3(signature = (scalars, *, compressed = true, threads = 1))]
        fn mul_base_many<'py>(scalars: &Any<'py>, compressed: bool, threads: isize) -> PyResult<Any<'py>> {
            batches::encoded::<Curve>(&[scalar_column("scalars", scalars)?], compressed, threads, |chunk| {
                Ok(Batch::new().mul_base(&batches::scalars(chunk, 0)))
            })
        }

        /// Each point times its own scalar, or all times one Scalar. A point outside the subgroup raises ItemError.
        #[pyfunction]
        #[pyo3(signature = (scalars, points, *, compressed = true, threads = 1))]
        fn mul_many<'py>(
            scalars: &Any<'py>,
            points: &Any<'py>,
            compressed: bool,
            threads: isize,
        ) -> PyResult<Any<'py>> {
            if let Ok(scalar) = scalars.cast::<Scalar>() {
                let scalar = &scalar.get().0;
                return batches::encoded(&[point_column(points)?], compressed, threads, |chunk| {
                    Ok(Batch::new().mul_by(scalar, &batches::points(chunk, 0)?))
                });
            }
            let columns = [scalar_column("scalars", scalars)?, point_column(points)?];
            batches::encoded::<Curve>(&columns, compressed, threads, |chunk| {
                Ok(Batch::new().mul(&batches::scalars(chunk, 0), &batches::points(chunk, 1)?).expect(SAME_COUNT))
            })
        }

        /// k * GENERATOR + l * point for each triple. The timing depends on the scalars, so they must be public.
        #[pyfunction]
        #[pyo3(signature = (ks, ls, points, *, compressed = true, threads = 1))]
        fn double_mul_many_vartime<'py>(
            ks: &Any<'py>,
            ls: &Any<'py>,
            points: &Any<'py>,
            compressed: bool,
            threads: isize,
        ) -> PyResult<Any<'py>> {
            let columns = [scalar_column("ks", ks)?, scalar_column("ls", ls)?, point_column(points)?];
            batches::encoded::<Curve>(&columns, compressed, threads, |chunk| {
                let (ks, ls) = (batches::scalars(chunk, 0), batches::scalars(chunk, 1));
                Ok(Batch::new().double_mul_vartime(&ks, &ls, &batches::points(chunk, 2)?).expect(SAME_COUNT))
            })
        }

        /// The sum of each point times its scalar. The timing depends on the scalars, so they must be public.
        #[pyfunction]
        #[pyo3(signature = (scalars, points, *, threads = 1))]
        fn multi_mul_vartime(scalars: &Any<'_>, points: &Any<'_>, threads: isize) -> PyResult<Point> {
            let columns = [scalar_column("scalars", scalars)?, point_column(points)?];
            batches::multi_mul_vartime(&columns, threads, $terms).map(Point)
        }

        /// The inverse of each scalar. Zero raises ItemError.
        #[pyfunction]
        #[pyo3(signature = (scalars, *, threads = 1))]
        fn invert_many<'py>(scalars: &Any<'py>, threads: isize) -> PyResult<Any<'py>> {
            batch::rows(&[scalar_column("scalars", scalars)?], threads, Curve::SCALAR[0], |chunk, rows| {
                let inverses = Batch::new().invert::<Curve>(&batches::scalars(chunk, 0));
                rows.fill(chunk.accepted(0, &inverses)?.map(|inverse| zeroize::Zeroizing::new(inverse.to_bytes())))
            })
        }

        /// Whether each is the encoding of a point of prime order, which the identity is not. Returns a bool array.
        #[pyfunction]
        #[pyo3(signature = (points, *, threads = 1))]
        fn is_valid_many<'py>(points: &Any<'py>, threads: isize) -> PyResult<Any<'py>> {
            batch::flags(&[Column::messages("points", points)?.or::<Point>()], threads, |chunk, rows| {
                let points = Batch::new().decode_subgroup::<Curve>(&chunk.items(0));
                rows.fill_flags(points.iter().map(|point| point.is_ok_and(|point| !point.is_identity())))
            })
        }

        fn add_group(module: &Bound<'_, PyModule>) -> PyResult<()> {
            module.add("ORDER", integers::order::<Curve>(module.py())?)?;
            module.add("COFACTOR", $cofactor)?;
            export!(module: Point, Scalar; double_mul_many_vartime, invert_many, is_valid_many, mul_base_many, mul_many,
                multi_mul_vartime)
        }
    };
}
