//! FourQ's group, which has 392 N points for a prime N. A scalar is any 32 bytes, little-endian, taken modulo N. A
//! point is x, then y, or 32 bytes when compressed. Only canonical encodings are accepted.
use std::ffi::{c_int, c_uint};
use std::ops::{Add, Mul, Sub};

use fourfold::Batch;
use fourfold::fourq::{FourQ, Point};

use crate::boundary::{Many, answer, array};
use crate::group;

/// A uniform scalar, from the operating system's random source.
/// cbindgen:ptrs-as-arrays=[[out; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_fourq_scalar_random(out: *mut u8) -> c_int {
    group::scalar_random::<FourQ>(out)
}

/// a + b, modulo N.
/// cbindgen:ptrs-as-arrays=[[a; 32], [b; 32], [out; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_fourq_scalar_add(a: *const u8, b: *const u8, out: *mut u8) -> c_int {
    group::scalars::<FourQ>(Add::add, a, b, out)
}

/// a - b, modulo N.
/// cbindgen:ptrs-as-arrays=[[a; 32], [b; 32], [out; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_fourq_scalar_sub(a: *const u8, b: *const u8, out: *mut u8) -> c_int {
    group::scalars::<FourQ>(Sub::sub, a, b, out)
}

/// a times b, modulo N.
/// cbindgen:ptrs-as-arrays=[[a; 32], [b; 32], [out; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_fourq_scalar_mul(a: *const u8, b: *const u8, out: *mut u8) -> c_int {
    group::scalars::<FourQ>(Mul::mul, a, b, out)
}

/// 1/a, modulo N. Zero is refused.
/// cbindgen:ptrs-as-arrays=[[a; 32], [out; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_fourq_scalar_invert(a: *const u8, out: *mut u8) -> c_int {
    group::scalar_invert::<FourQ>(a, out)
}

/// [k]G, for the generator G.
/// cbindgen:ptrs-as-arrays=[[k; 32], [out; 64]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_fourq_mul_base(k: *const u8, out: *mut u8) -> c_int {
    group::mul_base::<FourQ>(k, out)
}

/// [k]P. A point outside the subgroup is refused.
/// cbindgen:ptrs-as-arrays=[[k; 32], [p; 64], [out; 64]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_fourq_mul(k: *const u8, p: *const u8, out: *mut u8) -> c_int {
    group::mul::<FourQ>(k, p, out)
}

/// [k]G + [l]Q, for public scalars. A point outside the subgroup is refused.
/// cbindgen:ptrs-as-arrays=[[k; 32], [l; 32], [q; 64], [out; 64]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_fourq_double_mul_vartime(
    k: *const u8,
    l: *const u8,
    q: *const u8,
    out: *mut u8,
) -> c_int {
    group::double_mul_vartime::<FourQ>(k, l, q, out)
}

/// P + Q, for points of any order.
/// cbindgen:ptrs-as-arrays=[[p; 64], [q; 64], [out; 64]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_fourq_add(p: *const u8, q: *const u8, out: *mut u8) -> c_int {
    group::points::<FourQ>(Add::add, p, q, out)
}

/// P - Q, for points of any order.
/// cbindgen:ptrs-as-arrays=[[p; 64], [q; 64], [out; 64]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_fourq_sub(p: *const u8, q: *const u8, out: *mut u8) -> c_int {
    group::points::<FourQ>(Sub::sub, p, q, out)
}

/// The short encoding of a point of any order.
/// cbindgen:ptrs-as-arrays=[[p; 64], [out; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_fourq_compress(p: *const u8, out: *mut u8) -> c_int {
    group::compress::<FourQ>(p, out)
}

/// The long encoding of a point of any order.
/// cbindgen:ptrs-as-arrays=[[p; 32], [out; 64]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_fourq_decompress(p: *const u8, out: *mut u8) -> c_int {
    group::decompress::<FourQ>(p, out)
}

/// Returns 0 only for a point of order N, or the identity.
/// cbindgen:ptrs-as-arrays=[[p; 64]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_fourq_check_subgroup(p: *const u8) -> c_int {
    group::check_subgroup::<FourQ>(p)
}

/// [392]P, which is always in the subgroup.
/// cbindgen:ptrs-as-arrays=[[p; 64], [out; 64]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_fourq_clear_cofactor(p: *const u8, out: *mut u8) -> c_int {
    group::clear_cofactor::<FourQ>(p, out)
}

/// FourQlib's HashToCurve, which does no hashing. The result is in the subgroup, but it is not uniform.
/// cbindgen:ptrs-as-arrays=[[input; 32], [out; 64]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_fourq_map(input: *const u8, out: *mut u8) -> c_int {
    answer(out, || Ok(group::encode(Point::map(array(input)?))))
}

/// Bytes for each item: scalars 32, out 64.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_fourq_mul_base_many(
    n: usize,
    scalars: *const u8,
    out: *mut u8,
    threads: c_uint,
) -> c_int {
    group::mul_base_many::<FourQ>(n, scalars, out, threads)
}

/// Bytes for each item: scalars 32, points 64, out 64, ok 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_fourq_mul_many(
    n: usize,
    scalars: *const u8,
    points: *const u8,
    out: *mut u8,
    ok: *mut u8,
    threads: c_uint,
) -> c_int {
    group::mul_many::<FourQ>(n, scalars, points, [out, ok], threads)
}

/// Bytes for each item: k 32, l 32, q 64, out 64, ok 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_fourq_double_mul_many_vartime(
    n: usize,
    k: *const u8,
    l: *const u8,
    q: *const u8,
    out: *mut u8,
    ok: *mut u8,
    threads: c_uint,
) -> c_int {
    group::double_mul_many_vartime::<FourQ>(n, [k, l, q], [out, ok], threads)
}

/// Bytes for each item: points 64, out 32, ok 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_fourq_compress_many(
    n: usize,
    points: *const u8,
    out: *mut u8,
    ok: *mut u8,
    threads: c_uint,
) -> c_int {
    group::compress_many::<FourQ>(n, points, [out, ok], threads)
}

/// Bytes for each item: points 32, out 64, ok 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_fourq_decompress_many(
    n: usize,
    points: *const u8,
    out: *mut u8,
    ok: *mut u8,
    threads: c_uint,
) -> c_int {
    group::decompress_many::<FourQ>(n, points, [out, ok], threads)
}

/// Bytes for each item: points 64, ok 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_fourq_check_subgroup_many(
    n: usize,
    points: *const u8,
    ok: *mut u8,
    threads: c_uint,
) -> c_int {
    group::check_subgroup_many::<FourQ>(n, points, ok, threads)
}

/// Bytes for each item: inputs 32, out 64.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_fourq_map_many(n: usize, inputs: *const u8, out: *mut u8, threads: c_uint) -> c_int {
    Many::call(n, threads, |many| {
        group::to_points(many, inputs, out, |chunk, inputs| Batch::new().map(chunk.read(inputs)))
    })
}
