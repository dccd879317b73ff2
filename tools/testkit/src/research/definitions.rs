//! The parameters of each curve.

use std::sync::LazyLock;

use super::{Curve, Glv, Map};
use crate::edwards::Edwards;
use crate::field::{Element, Field};
use crate::fourq::{FIELD as P1271, biquadratic, fp2};
use crate::lattice::Decomposition;
use crate::vectors::File;
use crate::weierstrass::Weierstrass;
use crate::{BigUint, power_of_two};

/// F_p² for p = 2^127 − 5997.
pub static P5997: LazyLock<Field> = LazyLock::new(|| Field { p: power_of_two(127) - 5997u32, degree: 2 });
/// F_p for p = 2^256 − 189.
pub static P256189: LazyLock<Field> = LazyLock::new(|| Field { p: power_of_two(256) - 189u32, degree: 1 });

pub static CURVES: [&LazyLock<Curve>; 5] = [&TED127_GLV4, &JAC256189, &TED256189, &JAC1271GLS, &TED1271GLS];

/// A curve from its name, its form, r and the cofactor.
macro_rules! curve {
    ($name:literal, $form:expr, $order:literal, $cofactor:literal) => {
        curve($name, $form, $order, $cofactor, File(include_str!(concat!("../../vectors/", $name, ".json"))))
    };
}

pub static TED127_GLV4: LazyLock<Curve> = LazyLock::new(|| {
    let (root, i) = (P5997.element(143485135153817520976780139629062568752u128, 0u8), P5997.i());
    assert_eq!(root.square(), P5997.int(-2));
    let (alpha, theta, phi, c) = (&root + &i * 2, &root - &i * 2, &i - 1, &root * &i + 1);
    let (mu, gamma) = ((&root + 1) * &i + &root - 1, (&root - 1) * &i + &root + 1);
    let coefficients = vec![
        ("ALPHA", "α = A + 2i in Φ, where A² = −2.", alpha.clone()),
        ("THETA", "θ = A − 2i in Φ.", theta.clone()),
        ("MU", "μ = (A − 1) + (A + 1)i in Φ.", mu.clone()),
        ("GAMMA", "γ = (A + 1) + (A − 1)i in Φ.", gamma.clone()),
        ("PHI", "φ = −1 + i in Φ.", phi.clone()),
        ("PSI_X", "1 + Ai, the factor of x̄ in Ψ.", c.clone()),
    ];
    let maps: Vec<Map> = vec![
        Box::new(move |[x, y]| {
            let yy = y.square();
            [-x * (&alpha * &yy + &theta) / (y * 2), (&phi * &yy + &gamma) / (&mu * yy - &phi)]
        }),
        Box::new(move |[x, y]| [&c * x.conjugate(), y.conjugate().inverse()]),
    ];
    let basis = [
        [4075211539416031123, -1526482695868033052, 1022246147679965018, -5601694235284064175],
        [1022246147679965018, -5601694235284064175, -4075211539416031123, 1526482695868033052],
        [-1, 0, 6105930783472132209, 8150423078832062245],
        [6105930783472132209, 8150423078832062245, 1, 0],
    ];
    let bias = [0x0e82045b, 0xffffffff, 0x104c2544, 0xc90b2316];
    let form = edwards(P5997.int(-1), root * i * 2 - 3);
    Curve {
        glv: glv(coefficients, maps, basis, [0, 0, 1, 1], [0, 1, 0, 1], bias),
        ..curve!("ted127-glv4", form, "7fffffffffffffffffffffffffffd124e0629e4044517f0bbab79501be55759", 8)
    }
});

pub static JAC256189: LazyLock<Curve> = LazyLock::new(|| {
    let b = P256189.int(hex("fd63c3319814da55e88e9328e96273c483dca6cc84df53ec8d91b1b3e0237064"));
    let form = weierstrass(P256189.int(-3), b);
    curve!("jac256189", form, "19999999999999999999999999999999cc6bd10647eac1cb50d2ffe01b869d35", 10)
});

pub static TED256189: LazyLock<Curve> = LazyLock::new(|| {
    let form = edwards(P256189.int(-1), P256189.int(358));
    curve!("ted256189", form, "40000000000000000000000000000000304447e4b9c528a59da0c73c6565e08d", 4)
});

pub static JAC1271GLS: LazyLock<Curve> = LazyLock::new(|| {
    const U: i128 = 3604275729619761575;
    let (mu, twist) = (fp2(2, 1), gls_twist());
    let (cx, cy) = (twist.square(), twist.square() * twist);
    let coefficients = vec![
        ("PSI_X", "(μ/√5)², the factor of x̄ in ψ.", cx.clone()),
        ("PSI_Y", "(μ/√5)³, the factor of ȳ in ψ.", cy.clone()),
    ];
    let psi: Map = Box::new(move |[x, y]| [&cx * x.conjugate(), &cy * y.conjugate()]);
    let form = weierstrass(mu.square() * -3, mu.square() * mu * 44);
    Curve {
        glv: glv(coefficients, vec![psi], [[P_MINUS_1, U], [U, -P_MINUS_1]], [1, -1], [0, -1], [1 << 31, 1 << 17]),
        ..curve!("jac1271gls", form, "3ffffffffffffffffffffffffffffffe09c5f010948d9d930e79156d8ba3caf5", 1)
    }
});

pub static TED1271GLS: LazyLock<Curve> = LazyLock::new(|| {
    const U: i128 = 14241963124919847500;
    let (mu, cx) = (fp2(2, 1), gls_twist().inverse());
    let coefficients = vec![("PSI_X", "√5/μ, the factor of x̄ in ψ.", cx.clone())];
    let psi: Map = Box::new(move |[x, y]| [&cx * x.conjugate(), y.conjugate()]);
    let (form, basis) = (edwards(-&mu, mu * 109), [[P_MINUS_1 / 2, -U / 2], [U / 2, P_MINUS_1 / 2]]);
    Curve {
        glv: glv(coefficients, vec![psi], basis, [1, 1], [1, 0], [0, 1 << 31]),
        ..curve!("ted1271gls", form, "fffffffffffffffffffffffffffffffa6261414c0dc87d3ce9b68e3b09e01a5", 4)
    }
});

const P_MINUS_1: i128 = i128::MAX - 1;

/// μ/√5, for the non-square μ = 2 + i.
fn gls_twist() -> Element {
    (P1271.i() + 2) / biquadratic([0, 0, 1, 0])
}

fn hex(digits: &str) -> BigUint {
    BigUint::parse_bytes(digits.as_bytes(), 16).expect("hex digits")
}

type Form = (Option<Edwards>, Weierstrass);

fn edwards(a: Element, d: Element) -> Form {
    let edwards = Edwards { a, d };
    let law = edwards.weierstrass();
    (Some(edwards), law)
}

fn weierstrass(a: Element, b: Element) -> Form {
    (None, Weierstrass { a2: a.field.int(0), a4: a, a6: b })
}

fn curve(name: &'static str, (edwards, law): Form, order: &str, cofactor: u32, vectors: File<'static>) -> Curve {
    let (field, order) = (law.a2.field, hex(order));
    let curve = Curve { name, field, edwards, law, order, cofactor, generator: None, glv: None, vectors };
    Curve { generator: curve.first_generator(), ..curve }
}

fn glv<const N: usize>(
    coefficients: Vec<(&'static str, &'static str, Element)>,
    maps: Vec<Map>,
    basis: [[i128; N]; N],
    offset: [i8; N],
    parity: [i8; N],
    bias: [u32; N],
) -> Option<Glv> {
    let positive = Decomposition::biased(basis, offset, parity, 32, bias);
    Some(Glv { coefficients, maps, positive, signed: Decomposition::biased(basis, [0; N], [0; N], 32, [1 << 31; N]) })
}
