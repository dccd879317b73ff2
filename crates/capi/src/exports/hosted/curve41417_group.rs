//! Curve41417's group, which has 8 N points for a prime N. A scalar is any 52 bytes, little-endian, taken modulo N. A
//! point is x, then y, both little-endian, or 52 bytes when compressed. These are not the formats of key exchange.
use std::ffi::{c_int, c_uint};
use std::ops::{Add, Mul, Sub};

use fourfold::curve41417::Curve41417;

use crate::group;

/// A uniform scalar, from the operating system's random source.
/// cbindgen:ptrs-as-arrays=[[out; 52]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_curve41417_scalar_random(out: *mut u8) -> c_int {
    group::scalar_random::<Curve41417>(out)
}

/// a + b, modulo N.
/// cbindgen:ptrs-as-arrays=[[a; 52], [b; 52], [out; 52]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_curve41417_scalar_add(a: *const u8, b: *const u8, out: *mut u8) -> c_int {
    group::scalars::<Curve41417>(Add::add, a, b, out)
}

/// a - b, modulo N.
/// cbindgen:ptrs-as-arrays=[[a; 52], [b; 52], [out; 52]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_curve41417_scalar_sub(a: *const u8, b: *const u8, out: *mut u8) -> c_int {
    group::scalars::<Curve41417>(Sub::sub, a, b, out)
}

/// a times b, modulo N.
/// cbindgen:ptrs-as-arrays=[[a; 52], [b; 52], [out; 52]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_curve41417_scalar_mul(a: *const u8, b: *const u8, out: *mut u8) -> c_int {
    group::scalars::<Curve41417>(Mul::mul, a, b, out)
}

/// 1/a, modulo N. Zero is refused.
/// cbindgen:ptrs-as-arrays=[[a; 52], [out; 52]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_curve41417_scalar_invert(a: *const u8, out: *mut u8) -> c_int {
    group::scalar_invert::<Curve41417>(a, out)
}

/// [k]G, for the generator G.
/// cbindgen:ptrs-as-arrays=[[k; 52], [out; 104]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_curve41417_mul_base(k: *const u8, out: *mut u8) -> c_int {
    group::mul_base::<Curve41417>(k, out)
}

/// [k]P. A point outside the subgroup is refused.
/// cbindgen:ptrs-as-arrays=[[k; 52], [p; 104], [out; 104]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_curve41417_mul(k: *const u8, p: *const u8, out: *mut u8) -> c_int {
    group::mul::<Curve41417>(k, p, out)
}

/// [k]G + [l]Q, for public scalars. A point outside the subgroup is refused.
/// cbindgen:ptrs-as-arrays=[[k; 52], [l; 52], [q; 104], [out; 104]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_curve41417_double_mul_vartime(
    k: *const u8,
    l: *const u8,
    q: *const u8,
    out: *mut u8,
) -> c_int {
    group::double_mul_vartime::<Curve41417>(k, l, q, out)
}

/// P + Q, for points of any order.
/// cbindgen:ptrs-as-arrays=[[p; 104], [q; 104], [out; 104]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_curve41417_add(p: *const u8, q: *const u8, out: *mut u8) -> c_int {
    group::points::<Curve41417>(Add::add, p, q, out)
}

/// P - Q, for points of any order.
/// cbindgen:ptrs-as-arrays=[[p; 104], [q; 104], [out; 104]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_curve41417_sub(p: *const u8, q: *const u8, out: *mut u8) -> c_int {
    group::points::<Curve41417>(Sub::sub, p, q, out)
}

/// The short encoding of a point of any order.
/// cbindgen:ptrs-as-arrays=[[p; 104], [out; 52]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_curve41417_compress(p: *const u8, out: *mut u8) -> c_int {
    group::compress::<Curve41417>(p, out)
}

/// The long encoding of a point of any order.
/// cbindgen:ptrs-as-arrays=[[p; 52], [out; 104]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_curve41417_decompress(p: *const u8, out: *mut u8) -> c_int {
    group::decompress::<Curve41417>(p, out)
}

/// Returns 0 only for a point of order N, or the identity.
/// cbindgen:ptrs-as-arrays=[[p; 104]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_curve41417_check_subgroup(p: *const u8) -> c_int {
    group::check_subgroup::<Curve41417>(p)
}

/// [8]P, which is always in the subgroup.
/// cbindgen:ptrs-as-arrays=[[p; 104], [out; 104]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_curve41417_clear_cofactor(p: *const u8, out: *mut u8) -> c_int {
    group::clear_cofactor::<Curve41417>(p, out)
}

/// Bytes for each item: scalars 52, out 104.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_curve41417_mul_base_many(
    n: usize,
    scalars: *const u8,
    out: *mut u8,
    threads: c_uint,
) -> c_int {
    group::mul_base_many::<Curve41417>(n, scalars, out, threads)
}

/// Bytes for each item: scalars 52, points 104, out 104, ok 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_curve41417_mul_many(
    n: usize,
    scalars: *const u8,
    points: *const u8,
    out: *mut u8,
    ok: *mut u8,
    threads: c_uint,
) -> c_int {
    group::mul_many::<Curve41417>(n, scalars, points, [out, ok], threads)
}

/// Bytes for each item: k 52, l 52, q 104, out 104, ok 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_curve41417_double_mul_many_vartime(
    n: usize,
    k: *const u8,
    l: *const u8,
    q: *const u8,
    out: *mut u8,
    ok: *mut u8,
    threads: c_uint,
) -> c_int {
    group::double_mul_many_vartime::<Curve41417>(n, [k, l, q], [out, ok], threads)
}

/// Bytes for each item: points 104, out 52, ok 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_curve41417_compress_many(
    n: usize,
    points: *const u8,
    out: *mut u8,
    ok: *mut u8,
    threads: c_uint,
) -> c_int {
    group::compress_many::<Curve41417>(n, points, [out, ok], threads)
}

/// Bytes for each item: points 52, out 104, ok 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_curve41417_decompress_many(
    n: usize,
    points: *const u8,
    out: *mut u8,
    ok: *mut u8,
    threads: c_uint,
) -> c_int {
    group::decompress_many::<Curve41417>(n, points, [out, ok], threads)
}

/// Bytes for each item: points 104, ok 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_curve41417_check_subgroup_many(
    n: usize,
    points: *const u8,
    ok: *mut u8,
    threads: c_uint,
) -> c_int {
    group::check_subgroup_many::<Curve41417>(n, points, ok, threads)
}
