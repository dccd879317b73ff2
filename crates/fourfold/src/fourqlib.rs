//! What `libFourQ` needs beyond the public interface: FourQlib's layouts, and multiplications that skip the subgroup
//! check. It may change in any release.
use crate::Error;
use crate::backend::kernels;
use crate::fourq::{CurvePoint, Scalar};
use crate::schnorrq::SigningKey;
use fourfold_kernels::ct;
use fourfold_kernels::dispatch::Depth;
use fourfold_kernels::field::order::{Integer, Order as _};
use fourfold_kernels::field::{Fp, Fp2};
use fourfold_kernels::formulas::edwards::{Addend, Completed, Extended};
use fourfold_kernels::fourq::constants::{MONTGOMERY_7, MONTGOMERY_INVERSE_56};
use fourfold_kernels::fourq::{FourQ, IDENTITY, Order, RawPoint, SMALL_EXPONENT, encoding, words};
use fourfold_kernels::integers::U256;

/// An element of F_p², or an integer modulo N. Inputs need no reduction, and results are reduced.
pub type Bytes = [u8; 32];
/// x and y.
pub type Plain = [Bytes; 2];
/// X, Y, Z, and two factors of T.
pub type R1 = [Bytes; 5];
/// Y + X, Y - X, and then 2Z and 2dT (FourQlib's R2) or Z and T (its R3).
pub type Prepared = [Bytes; 4];

fn read<const N: usize>(elements: &[Bytes; N]) -> [Fp2; N] {
    elements.each_ref().map(encoding::reduce)
}

fn write<const N: usize>(elements: [Fp2; N]) -> [Bytes; N] {
    elements.each_ref().map(encoding::element_bytes)
}

macro_rules! field {
    ($($name:ident($($operand:ident),*) = $result:expr;)*) => {$(
        #[inline]
        pub fn $name($($operand: &Bytes),*) -> Bytes {
            $(let $operand = encoding::reduce($operand);)*
            encoding::element_bytes(&$result)
        }
    )*};
}

field! {
    residue(a) = a;
    negative(a) = -a;
    sum(a, b) = a + b;
    difference(a, b) = a - b;
    product(a, b) = a * b;
    square(a) = a.square();
    half(a) = a.scale(Fp::new(1 << 126));
    inverse(a) = a.conjugate().scale(a.norm().invert());
    inverse_root_of_real(a) = Fp2::from_parts(a.re().inverse_root(), Fp::new(0));
}

/// Runs arithmetic modulo N, and clears what it leaves in the stack and the registers.
#[inline(always)]
pub fn wipe_after_scalars(work: impl FnOnce()) {
    Depth::Scalars.wipe_after(work)
}

fn scalar_bytes(words: U256) -> Bytes {
    let mut out = [0; 32];
    words.write(&mut out);
    out
}

/// a modulo N.
pub fn scalar_residue(a: &Bytes) -> Bytes {
    scalar_bytes(Scalar::residue(a).0)
}

/// a + b modulo N.
pub fn scalar_sum(a: &Bytes, b: &Bytes) -> Bytes {
    scalar_bytes(Order::add(&Scalar::residue(a).0, &Scalar::residue(b).0))
}

/// a - b modulo N.
pub fn scalar_difference(a: &Bytes, b: &Bytes) -> Bytes {
    scalar_bytes(Order::sub(&Scalar::residue(a).0, &Scalar::residue(b).0))
}

/// a b / 2^256 modulo N.
pub fn montgomery_product(a: &Bytes, b: &Bytes) -> Bytes {
    scalar_bytes(Order::product(&words(a), &Scalar::residue(b).0))
}

/// a 2^256 modulo N.
pub fn to_montgomery(a: &Bytes) -> Bytes {
    scalar_bytes(Order::times_r(&words(a)))
}

fn extended(point: &R1) -> RawPoint {
    let [x, y, z, ta, tb] = read(point);
    Extended { x, y, z, t: ta * tb }
}

fn r1(point: Completed<Fp2>) -> R1 {
    let Extended { x, y, z, .. } = point.extended();
    write([x, y, z, point.e, point.h])
}

pub fn r2(point: &R1) -> Prepared {
    let [sum, difference, t, z] = extended(point).addend().entry::<FourQ>();
    write([sum, difference, z, t].map(|value| Fp2::from_limbs(*value.limbs())))
}

pub fn r3(point: &R1) -> Prepared {
    let Extended { x, y, z, t } = extended(point);
    write([y + x, y - x, z, t])
}

pub fn add(r2: &Prepared, r3: &Prepared) -> R1 {
    let ([a, b, c, d], [e, f, g, h], mut sum) = (read(r2), read(r3), Completed::identity());
    sum.set_sum::<FourQ, 4>(&Addend([e, f, h, g].map(Into::into)), &[a, b, d, c].map(Into::into));
    r1(sum)
}

/// T is not read.
pub fn double(point: &R1) -> R1 {
    let [x, y, z, t, _] = read(point);
    r1(Extended { x, y, z, t }.double::<FourQ>())
}

pub fn clear_cofactor(point: &R1) -> R1 {
    let Extended { x, y, z, t } = CurvePoint::from_raw(extended(point)).clear_cofactor().0.0;
    write([x, y, z, t, IDENTITY.z])
}

/// Z = 0 gives (0, 0).
pub fn normalise(point: &R1) -> Plain {
    let [x, y, z, t, _] = read(point);
    write(kernels::<FourQ>().affine(&Extended { x, y, z, t }))
}

pub fn encode(point: &Plain) -> Bytes {
    encoding::compress(&read(point))
}

/// A part of y may be written as p, and x = 0 may have a sign.
pub fn decode(bytes: &Bytes) -> Result<Plain, Error> {
    let mut bytes = encoding::normalise_vartime(bytes);
    let point = CurvePoint::from_bytes(&bytes).or_else(|error| {
        bytes[31] &= 0x7f;
        if error == Error::NonCanonical { CurvePoint::from_bytes(&bytes) } else { Err(error) }
    })?;
    Ok(write([point.0.x, point.0.y]))
}

/// The point may be a secret, as a hashed item is.
pub fn checked(point: &Plain) -> Option<CurvePoint> {
    let point = encoding::from_affine(read(point));
    ct::declassify(encoding::on_curve_mask(&point), "the call fails in the open").then_some(CurvePoint::from_raw(point))
}

/// \[k\] times the part of P in the subgroup, or \[392 k\]P.
///
/// The multiple of a part of small order would tell k modulo that order. Multiplying by 56 clears it, and the scalar
/// makes up for that: it is divided by 56, or else takes the rest of the cofactor.
pub fn mul(point: &CurvePoint, k: &Bytes, clears_cofactor: bool) -> Plain {
    Depth::FourQMul.wipe_after(|| {
        let factor = if clears_cofactor { &MONTGOMERY_7 } else { &MONTGOMERY_INVERSE_56 };
        let mut point = [point.0];
        kernels::<FourQ>().mul_small(SMALL_EXPONENT, &mut point);
        kernels::<FourQ>().mul(&[Order::product(&words(k), factor)], &mut point);
        write(kernels::<FourQ>().affine(&point[0]))
    })
}

/// \[k\]G + \[l\]Q, where outside the subgroup \[l\]Q stands for the sum over the decomposition of l.
pub fn double_mul_vartime(k: &Bytes, l: &Bytes, point: &CurvePoint) -> Plain {
    let mut point = [point.0];
    kernels::<FourQ>().double_mul_vartime(&[Scalar::residue(k).0], &[words(l)], &mut point);
    write(kernels::<FourQ>().affine_vartime(&point[0]))
}

/// The signature, or `None` if `public` is not the secret's key.
pub fn sign(secret: &Bytes, public: &Bytes, message: &[u8]) -> Result<Option<[u8; 64]>, Error> {
    let (derived, signature) = SigningKey::derive_and_sign(secret, message)?;
    Ok(ct::declassify(ct::equal(&derived, public), "the call fails in the open").then_some(signature))
}
