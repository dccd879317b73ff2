//! What `libFourQ` needs beyond the public interface: FourQlib's layouts, and multiplications that skip the subgroup
//! check. It may change in any release.
use crate::backend::kernels;
use crate::curves::fourq::encoding;
use crate::curves::fourq::{COFACTOR, FourQ, IDENTITY, Order, RawPoint, SMALL_EXPONENT, words};
use crate::field::order::{Integer, Order as _};
use crate::field::{Fp, Fp2};
use crate::fourq::{CurvePoint, Scalar};
use crate::model::edwards::{Addend, Completed, Extended};
use crate::schnorrq::SigningKey;
use crate::{Error, ct};
use zeroize::Zeroizing;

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

/// a b / 2^256 modulo N.
pub fn montgomery_product(a: &Bytes, b: &Bytes) -> Bytes {
    let mut out = [0; 32];
    Order::product(&words(a), &Scalar::from_bytes_mod_order(b).0).write(&mut out);
    out
}

/// a 2^256 modulo N.
pub fn to_montgomery(a: &Bytes) -> Bytes {
    let mut out = [0; 32];
    Order::times_r(&words(a)).write(&mut out);
    out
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
    finish(&mut Extended { x, y, z, t })
}

/// Wipes the projective point, which tells more about a scalar than the affine one.
fn finish(point: &mut RawPoint) -> Plain {
    let plain = write(kernels::<FourQ>().affine(point));
    ct::wipe(point, IDENTITY);
    plain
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

/// \[k\]P, or \[392 k\]P. Outside the subgroup, the first stands for the sum over the decomposition of k.
pub fn mul(point: &CurvePoint, k: &Bytes, clears_cofactor: bool) -> Plain {
    let (mut point, mut k) = ([point.0], Zeroizing::new([words(k)]));
    if clears_cofactor {
        kernels::<FourQ>().mul_small(SMALL_EXPONENT, &mut point);
        k[0] = (Scalar::reduce(k[0]) * Scalar::from(u64::from(COFACTOR / SMALL_EXPONENT))).0;
    }
    kernels::<FourQ>().mul(&*k, &mut point);
    finish(&mut point[0])
}

/// \[k\]G + \[l\]Q, with \[l\]Q as in [`mul`].
pub fn double_mul_vartime(k: &Bytes, l: &Bytes, point: &CurvePoint) -> Plain {
    let mut point = [point.0];
    kernels::<FourQ>().double_mul_vartime(&[Scalar::from_bytes_mod_order(k).0], &[words(l)], &mut point);
    write(kernels::<FourQ>().affine_vartime(&point[0]))
}

/// The signature, if `public` is the secret's key.
pub fn sign(secret: &Bytes, public: &Bytes, message: &[u8]) -> Option<[u8; 64]> {
    let (key, signature) = SigningKey::from_bytes_and_sign(secret, message);
    ct::declassify(ct::equal(key.verifying_key().as_bytes(), public), "the call fails in the open").then_some(signature)
}
