//! Operation counts: Table 1, the precomputations of Section 6, and whole multiplications.

use fourfold::group::Curve;
use fourfold::research::jac1271gls::Jac1271Gls;
use fourfold::research::jac256189::Jac256189;
use fourfold::research::ted1271gls::Ted1271Gls;
use fourfold::research::ted256189::Ted256189;
use fourfold_bench::markdown::table;
use fourfold_kernels::field::Fp2;
use fourfold_kernels::formulas::edwards::{A, Edwards};
use fourfold_papers::counting::{Counting, Counts};
use fourfold_research::curves::vartime::mul_vartime;
use fourfold_research::curves::{Research, Split};
use fourfold_research::field::{Element, p256};
use fourfold_research::longa_gebotys::{Cached, Dedicated, Method, Mixed};
use fourfold_research::weierstrass::Weierstrass;

use super::{generator, words};

type Prime = Counting<p256::Fp>;
type Quadratic = Counting<Fp2>;

/// Either GLS curve, with its products by μ counted as small ones.
enum Twist {}

impl Weierstrass<Quadratic> for Twist {
    fn times_mu(x: Quadratic) -> Quadratic {
        x.times_small(Fp2::new(2, 1))
    }
}

impl Edwards<Quadratic> for Twist {
    const A: A = A::Other;

    fn two_d() -> Quadratic {
        Counting(<Ted1271Gls as Edwards<Fp2>>::two_d())
    }

    fn times_a(x: Quadratic) -> Quadratic {
        -Self::times_mu(x)
    }
}

type Jac = Cached<Prime, Jac256189>;
type JacMixed = Mixed<Prime, Jac256189>;
type Ted = Dedicated<Prime, Ted256189>;
type JacGls = Mixed<Quadratic, Twist>;
type TedGls = Dedicated<Quadratic, Twist>;

/// The curve, the operation, our counts and the paper's, in which a merged small operation counts once for each result.
type Row = (&'static str, &'static str, Counts, &'static str);

fn point<C: Research, F: Element>() -> [F; 3] {
    generator::<C>().each_ref().map(F::constant)
}

fn step<C: Research, S: Method<Field: Element>>(operation: impl Fn(&mut S::Point, &S::Entry)) -> Counts {
    let table = S::odd_multiples::<2>(point::<C, _>()).expect("the generator has a large order");
    let mut point = S::start(&table[1]);
    Counts::of(|| operation(&mut point, &table[0])).1
}

fn doubling<C: Research, S: Method<Field: Element>>(count: usize) -> Counts {
    step::<C, S>(|point, _| S::double_repeatedly(point, count))
}

/// The Edwards addition of an entry with Z = 1, perhaps after a doubling.
fn mixed_edwards(doublings: usize) -> Counts {
    step::<Ted256189, Ted>(|point, &[sum, difference, t, _]| {
        Ted::double_repeatedly(point, doublings);
        *point = Ted::sum(&point.extended(), &[sum, difference, t]);
    })
}

fn steps() -> [Row; 17] {
    let (jac, ted, jac_gls, ted_gls) = (Jac256189::NAME, Ted256189::NAME, Jac1271Gls::NAME, Ted1271Gls::NAME);
    [
        (jac, "Doubling", doubling::<Jac256189, Jac>(1), "4m + 4s + 7a"),
        (jac, "Four doublings", doubling::<Jac256189, Jac>(4), "16m + 16s + 28a"),
        (jac, "Mixed addition", step::<Jac256189, JacMixed>(JacMixed::add), "8m + 3s"),
        (jac, "General addition", step::<Jac256189, Jac>(Jac::add), "11m + 3s"),
        (jac, "Mixed doubling-addition", step::<Jac256189, JacMixed>(JacMixed::double_add), "13m + 5s + 11a"),
        (jac, "General doubling-addition", step::<Jac256189, Jac>(Jac::double_add), "16m + 5s + 11a"),
        (ted, "Doubling", doubling::<Ted256189, Ted>(1), "4m + 3s + 5a"),
        (ted, "Mixed addition", mixed_edwards(0), "7m"),
        (ted, "General addition", step::<Ted256189, Ted>(Ted::add), "8m"),
        (ted, "Mixed doubling-addition", mixed_edwards(1), "11m + 3s + 11a"),
        (ted, "General doubling-addition", step::<Ted256189, Ted>(Ted::double_add), "12m + 3s + 10a"),
        (jac_gls, "Doubling", doubling::<Jac1271Gls, JacGls>(1), "4m + 4s + 1c + 6a"),
        (jac_gls, "Mixed addition", step::<Jac1271Gls, JacGls>(JacGls::add), "8m + 3s + 6a"),
        (jac_gls, "Mixed doubling-addition", step::<Jac1271Gls, JacGls>(JacGls::double_add), "13m + 5s + 11a"),
        (ted_gls, "Doubling", doubling::<Ted1271Gls, TedGls>(1), "4m + 3s + 1c + 5a"),
        (ted_gls, "Doubling-addition", step::<Ted1271Gls, TedGls>(TedGls::double_add), "13m + 3s + 2c + 11a"),
        (
            ted_gls,
            "Doubling and two additions",
            step::<Ted1271Gls, TedGls>(|point, entry| {
                TedGls::double_add(point, entry);
                TedGls::add(point, entry);
            }),
            "22m + 3s + 3c + 17a",
        ),
    ]
}

fn precomputations() -> [Row; 4] {
    fn cost<C: Research, S: Method<Field: Element>, const N: usize>() -> Counts {
        Counts::of(|| S::odd_multiples::<N>(point::<C, _>())).1
    }
    [
        (Jac256189::NAME, "Table, L = 7", cost::<Jac256189, Jac, 8>(), "37m + 18s"),
        (Ted256189::NAME, "Table, L = 7", cost::<Ted256189, Ted, 8>(), "60m + 2s"),
        (Jac1271Gls::NAME, "Table, L = 6, and an inversion", cost::<Jac1271Gls, JacGls, 7>(), "55m + 17s"),
        (Ted1271Gls::NAME, "Table, L = 7", cost::<Ted1271Gls, TedGls, 8>(), "67m + 2s"),
    ]
}

fn mean<C, S, const M: usize, const N: usize>() -> Row
where
    C: Split<M> + Curve<ScalarBytes = [u8; 32]>,
    S: Method<Field: Element>,
{
    let scalars = &words::<C>()[..100];
    let (all, total) = Counts::of(|| scalars.iter().all(|k| mul_vartime::<C, S, M, N>(k, &generator::<C>()).is_some()));
    assert!(all, "random scalars meet no exception");
    let [products, squares, small, sums] =
        [total.products, total.squares, total.small, total.sums].map(|total| (total + 50) / 100);
    (C::NAME, "Multiplication, mean of 100", Counts { products, squares, small, sums }, "")
}

pub fn tables() -> String {
    let whole = [
        mean::<Jac256189, Jac, 1, 8>(),
        mean::<Ted256189, Ted, 1, 8>(),
        mean::<Jac1271Gls, JacGls, 2, 7>(),
        mean::<Ted1271Gls, TedGls, 2, 8>(),
    ];
    let rows: Vec<_> = (steps().into_iter().chain(precomputations()).chain(whole))
        .map(|(curve, operation, ours, paper)| vec![curve.into(), operation.into(), ours.to_string(), paper.into()])
        .collect();
    let title = "Longa and Gebotys, Table 1, Section 6 and the appendices: field operations";
    table(title, 4, &["Curve", "Operation", "Here", "Paper"], &rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_step_has_the_products_and_squarings_of_the_paper() {
        for (curve, operation, ours, paper) in steps() {
            let paper: Vec<_> = paper.split(" + ").filter(|term| !term.ends_with('a')).collect();
            assert_eq!(Counts { sums: 0, ..ours }.to_string(), paper.join(" + "), "{curve}: {operation}");
        }
    }

    /// The paper starts from an affine point, and leaves out the cached powers of Z. Each term is explained in
    /// `tools/papers/longa-gebotys.md`.
    #[test]
    fn the_tables_cost_a_little_more_than_the_papers() {
        let extra = [(2 + 2 + 8, 1 + 8), (5, 1), (2 + 2 + 4, 1), (5, 1)];
        for ((curve, _, ours, paper), (products, squares)) in precomputations().into_iter().zip(extra) {
            assert_eq!(format!("{}m + {}s", ours.products - products, ours.squares - squares), paper, "{curve}");
        }
    }
}
