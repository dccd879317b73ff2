//! Ted127-glv4 (Faz-Hernández, Longa and Sánchez): -x² + y² = 1 + d x²y² over F_p², p = 2^127 - 5997, with 8r points.
use super::{Research, Split};
use crate::field::{Element, p5997};
use constants::{ALPHA, GAMMA, MU, PHI, PSI_X, THETA};
use fourfold_kernels::engine::PerLane;
use fourfold_kernels::formulas::edwards::Edwards;

generated!("ted127_glv4", points = 4, coordinates = 3);

/// The curve Ted127-glv4.
#[derive(Clone, Copy, Debug)]
pub enum Ted127Glv4 {}

impl<F: Element> Edwards<F> for Ted127Glv4 {
    #[inline(always)]
    fn two_d() -> F {
        F::constant(&constants::TWO_D)
    }
}

impl Research for Ted127Glv4 {
    type Base = p5997::Fp2;
    type Plain = PerLane<Self::Base, Self>;
    generated_items!();
}

/// Φ(x, y) = (-x (αy² + θ)/2y, (φy² + γ)/(μy² - φ)), whose square is -2.
pub fn phi<F: Element>([x, y, z]: [F; 3]) -> [F; 3] {
    let [alpha, theta, mu, gamma, phi] = [&ALPHA, &THETA, &MU, &GAMMA, &PHI].map(F::constant);
    let (yy, zz) = (y.square(), z.square());
    let (x_top, x_bottom) = (-x * (alpha * yy + theta * zz), (y * zz).twice());
    let (y_top, y_bottom) = (phi * yy + gamma * zz, mu * yy - phi * zz);
    [x_top * y_bottom, y_top * x_bottom, x_bottom * y_bottom]
}

/// Ψ(x, y) = ((1 + Ai) x̄, 1/ȳ), whose square is -1.
pub fn psi<F: Element>([x, y, z]: [F; 3]) -> [F; 3] {
    [F::constant(&PSI_X) * (x * y).frobenius(), z.square().frobenius(), (y * z).frobenius()]
}

impl Split<4> for Ted127Glv4 {
    lattices!(4);

    /// P, Φ(P), Ψ(P) and Ψ(Φ(P)).
    #[inline(always)]
    fn images<F: Element>(point: [F; 3]) -> [[F; 3]; 4] {
        let image = phi(point);
        [point, image, psi(point), psi(image)]
    }
}
