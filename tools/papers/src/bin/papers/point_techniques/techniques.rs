//! Each technique on and off, in point operations and whole multiplications on the x86-64 assembly.

use std::hint::black_box;
use std::marker::PhantomData;

use fourfold::group::{Curve, Point};
use fourfold::research::jac1271gls::Jac1271Gls;
use fourfold::research::jac256189::Jac256189;
use fourfold::research::ted1271gls::Ted1271Gls;
use fourfold::research::ted256189::Ted256189;
use fourfold_bench::markdown::table;
use fourfold_kernels::arch::x86_64::{ScalarRoutines, Tier, Visitor, select};
use fourfold_kernels::arch::{Eight, Four, Ifma};
use fourfold_kernels::field::Fp2;
use fourfold_kernels::field::p127::Assembled;
use fourfold_research::curves::Split;
use fourfold_research::curves::vartime::mul_vartime;
use fourfold_research::field::p256::Fp;
use fourfold_research::field::{Element, Field, Select};
use fourfold_research::longa_gebotys::{Cached, Dedicated, Method, Mixed};
use fourfold_research::weierstrass::Jacobian;

use super::{Case, cycles, generator, in_turn, percent, words};
use crate::field_techniques::variants::{Complete, Separate};
use crate::timer::Timer;

pub fn tables(timer: &Timer) -> String {
    struct Section;

    impl Visitor for Section {
        type Output = Option<fn(&Timer) -> String>;

        fn bmi2<M: ScalarRoutines>() -> Self::Output {
            Some(|timer| [reduction::<M>, scheduling::<M>, windows::<M>].map(|part| part(timer)).concat())
        }

        fn avx2<M: ScalarRoutines, V: Four>() -> Self::Output {
            None
        }

        fn avx512<M: ScalarRoutines, V: Eight>() -> Self::Output {
            None
        }

        fn ifma<M: ScalarRoutines, V: Ifma>() -> Self::Output {
            None
        }
    }

    match select::<Section>(Tier::Bmi2).flatten() {
        Some(tables) => tables(timer),
        None => "\nLonga and Gebotys's Tables 4 and 7 need a CPU with BMI2.\n".into(),
    }
}

type Jac<R> = Cached<Fp<R>, Jac256189>;

/// Jacobian steps with no merged point operations: each doubling and each addition is a call of its own.
struct Unmerged<F, const SCHEDULED: bool>(PhantomData<F>);

impl<F: Select<Lanes = u64>, const SCHEDULED: bool> Unmerged<F, SCHEDULED> {
    #[inline(never)]
    fn double(point: &mut Jacobian<F>) {
        if SCHEDULED {
            *point = point.double::<Jac256189>();
        } else {
            // Each operation takes the result of the one before it wherever the formula allows.
            let Jacobian { x, y, z } = *point;
            let zz = z.square();
            let alpha = ((x - zz).triple() * (x + zz)).half();
            let square = alpha.square();
            let yy = y.square();
            let beta = x * yy;
            let x = square.sub_twice(beta);
            *point = Jacobian { x, y: alpha * (beta - x) - yy.square(), z: y * z };
        }
    }
}

/// Methods of [`Method`] that stay as they are.
macro_rules! unchanged {
    ($($name:ident($($argument:ident: $type:ty),*) -> $output:ty;)*) => {$(
        fn $name($($argument: $type),*) -> $output {
            Cached::<F, Jac256189>::$name($($argument),*)
        }
    )*};
}

impl<F: Select<Lanes = u64>, const SCHEDULED: bool> Method for Unmerged<F, SCHEDULED> {
    type Field = F;
    type Point = Jacobian<F>;
    type Entry = <Cached<F, Jac256189> as Method>::Entry;

    unchanged! {
        image(entry: &Self::Entry, psi: impl Fn([F; 3]) -> [F; 3]) -> Self::Entry;
        negative(entry: &Self::Entry) -> Self::Entry;
        start(entry: &Self::Entry) -> Jacobian<F>;
        add(point: &mut Jacobian<F>, entry: &Self::Entry) -> ();
        finish(point: &Jacobian<F>) -> [F; 3];
    }

    fn odd_multiples<const N: usize>(point: [F; 3]) -> Option<[Self::Entry; N]> {
        Cached::<F, Jac256189>::odd_multiples(point)
    }

    fn double_repeatedly(point: &mut Jacobian<F>, count: usize) {
        (0..count).for_each(|_| Self::double(point))
    }

    fn double_add(point: &mut Jacobian<F>, entry: &Self::Entry) {
        Self::double(point);
        Self::add(point, entry)
    }
}

/// A multiplication that has been checked against the library's.
fn whole<C, S, const M: usize, const N: usize>() -> Case
where
    C: Split<M> + Curve<ScalarBytes = [u8; 32]>,
    S: Method<Field: Element> + 'static,
{
    let (scalars, point) = (words::<C>(), generator::<C>());
    let [x, y, z] = mul_vartime::<C, S, M, N>(&scalars[0], &point).expect("a random scalar meets no exception");
    let expected = Point::<C>::mul_base(&super::scalars()[0]).to_uncompressed();
    for (found, bytes) in [x, y].iter().zip(expected.as_ref().as_chunks::<32>().0) {
        let product = C::Base::from_bytes(bytes).0 * C::Base::from_stored(&z);
        assert!(product.canonical() == *found, "a variant on {} gives a wrong point", C::NAME);
    }
    in_turn(scalars, move |k| mul_vartime::<C, S, M, N>(k, &point))
}

/// Four doublings, a doubling-addition and a multiplication on jac256189. The point moves on, so no operand repeats.
fn operations<S: Method<Field: Element> + 'static>() -> [Case; 3] {
    let point = generator::<Jac256189>().each_ref().map(S::Field::constant);
    let table = S::odd_multiples::<2>(point).expect("the generator has a large order");
    let [mut doubled, mut added] = [S::start(&table[1]); 2];
    [
        Box::new(move || S::double_repeatedly(black_box(&mut doubled), black_box(4))),
        Box::new(move || S::double_add(black_box(&mut added), &table[0])),
        whole::<Jac256189, S, 1, 8>(),
    ]
}

/// A row for each variant, with its savings over the first. `paper` has those of the Atom, Core 2 and Opteron.
fn compare<const N: usize>(timer: &Timer, title: &str, variants: [(&str, [Case; 3], [&str; 2]); N]) -> String {
    let labels = variants.each_ref().map(|&(name, _, paper)| (name, paper));
    let cycles = cycles(timer, variants.map(|variant| variant.1).as_flattened_mut());
    let rows: Vec<_> = (labels.iter().zip(cycles.chunks(3)))
        .map(|(&(name, paper), own)| {
            let cell = |i: usize, unit: f64| format!("{:.0} ({})", own[i] / unit, percent(cycles[i], own[i]));
            vec![name.into(), cell(0, 4.0), cell(1, 1.0), cell(2, 1.0), paper[0].into(), paper[1].into()]
        })
        .collect();
    let header = ["Variant", "Doubling", "Doubling-addition", "Multiplication", "Paper: doubling", "Multiplication"];
    table(&format!("Longa and Gebotys, {title} on jac256189, in cycles (saving)"), 1, &header, &rows)
}

fn reduction<M: ScalarRoutines>(timer: &Timer) -> String {
    let variants = [
        ("Complete, with branches", operations::<Jac<Complete<M, true>>>(), ["", ""]),
        ("Complete, without", operations::<Jac<Complete<M, false>>>(), ["1%, 8%, 9%", "1%, 8%, 9%"]),
        ("Incomplete, without", operations::<Jac<M>>(), ["3%, 11%, 12%", "3%, 10%, 11%"]),
    ];
    compare(timer, "Table 4: reduction and branches", variants)
}

fn scheduling<M: ScalarRoutines>(timer: &Timer) -> String {
    let variants = [
        ("Unscheduled", operations::<Unmerged<Fp<Separate<M>>, false>>(), ["", ""]),
        ("Scheduled", operations::<Unmerged<Fp<Separate<M>>, true>>(), ["", ""]),
        ("And merged field operations", operations::<Unmerged<Fp<M>, true>>(), ["", ""]),
        ("And merged point operations", operations::<Jac<M>>(), ["2%, 12%, 8%", "1%, 9%, 5%"]),
    ];
    compare(timer, "Table 7: scheduling and merging", variants)
}

fn lengths<C, S, const M: usize>() -> [Case; 5]
where
    C: Split<M> + Curve<ScalarBytes = [u8; 32]>,
    S: Method<Field: Element> + 'static,
{
    [whole::<C, S, M, 4>, whole::<C, S, M, 7>, whole::<C, S, M, 8>, whole::<C, S, M, 9>, whole::<C, S, M, 16>]
        .map(|case| case())
}

fn windows<M: ScalarRoutines>(timer: &Timer) -> String {
    type Quadratic<M> = Fp2<Assembled<M>>;

    let variants = [
        (["jac256189", "Jacobian", "L = 7"], lengths::<Jac256189, Jac<M>, 1>()),
        (["jac256189", "Affine", ""], lengths::<Jac256189, Mixed<Fp<M>, Jac256189>, 1>()),
        (["ted256189", "Extended", "L = 7"], lengths::<Ted256189, Dedicated<Fp<M>, Ted256189>, 1>()),
        (["jac1271gls", "Jacobian", ""], lengths::<Jac1271Gls, Cached<Quadratic<M>, Jac1271Gls>, 2>()),
        (["jac1271gls", "Affine", "L = 6"], lengths::<Jac1271Gls, Mixed<Quadratic<M>, Jac1271Gls>, 2>()),
        (["ted1271gls", "Extended", "L = 7"], lengths::<Ted1271Gls, Dedicated<Quadratic<M>, Ted1271Gls>, 2>()),
    ];
    let labels = variants.each_ref().map(|variant| variant.0);
    let cycles = cycles(timer, variants.map(|variant| variant.1).as_flattened_mut());
    let rows: Vec<_> = (labels.iter().zip(cycles.chunks(5)))
        .map(|(label, own)| label.map(String::from).into_iter().chain(own.iter().map(|c| format!("{:.1}", c / 1e3))))
        .map(Vec::from_iter)
        .collect();
    let header = ["Curve", "Table", "Paper's best", "L = 3", "L = 6", "L = 7", "L = 8", "L = 15"];
    table("Longa and Gebotys, Section 6: tables of L points beside P, in thousands of cycles", 3, &header, &rows)
}
