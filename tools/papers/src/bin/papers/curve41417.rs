//! "Curve41417: Karatsuba revisited": the cost of a multiplication, and the levels of Karatsuba.

use std::hint::black_box;

use fourfold::curve41417::Point;
use fourfold_bench::markdown::table;
use fourfold_papers::counting::Counts;
use fourfold_papers::karatsuba::cost::{self, STEPS};
use fourfold_papers::karatsuba::products::{VARIANTS, operands};

use crate::timer::Timer;

pub fn tables(timer: &Timer) -> String {
    costs() + &levels(timer)
}

fn costs() -> String {
    let point = Point::GENERATOR.to_uncompressed();
    let point = [0, 1].map(|i| point.as_chunks().0[i]);
    let [paper, ours] = [cost::paper, cost::library].map(|method| method(&[41417; 7], &point));
    assert_eq!(paper.0, ours.0, "both methods give the same point");
    let cell = |counts: Counts| if counts == Counts::default() { String::new() } else { counts.to_string() };
    let printed = ["", "2056m + 1671s + 16c", "1 inversion", "2m"];
    let row = |i: usize| vec![STEPS[i].into(), printed[i].into(), cell(paper.1[i]), cell(ours.1[i])];
    table(
        "Curve41417, section 3.2: products (m), squares (s) and products with d (c) of a variable-base multiplication",
        1,
        &["Step", "As printed", "The paper's method, counted", "The library, counted"],
        &[0, 1, 2, 3].map(row),
    )
}

fn levels(timer: &Timer) -> String {
    let mut cases = VARIANTS.map(|(_, product)| {
        let [mut f, g] = operands(0);
        move || f = black_box(product)(&f, black_box(&g))
    });
    let times = timer.compare(&mut cases.each_mut().map(|case| case as &mut dyn FnMut()));
    let row = |((name, _), ns): (&(&str, _), &f64)| {
        vec![format!("`{name}`"), format!("{ns:.1}"), format!("{:.2}", ns / times[0])]
    };
    table(
        "Curve41417, section 4: a product of sixteen limbs in plain Rust, on this machine",
        1,
        &["Variant", "ns", "Time over schoolbook's"],
        &VARIANTS.iter().zip(&times).map(row).collect::<Vec<_>>(),
    )
}
