//! SecretFlow's ECDH private set intersection, with its bytes. A key is 32 bytes, as from fourfold_fourq_scalar_random.
//! One that is zero modulo the group order is refused. Points are compressed.
use std::ffi::{c_int, c_uint};

use fourfold::Batch;
use fourfold_interop::secretflow::Key;

use crate::boundary::{Many, Messages, array};

/// Hashes each of this party's items to the curve, and masks it. Bytes for each item: masked 32.
/// cbindgen:ptrs-as-arrays=[[key; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_secretflow_mask_items_packed(
    key: *const u8,
    n: usize,
    items: *const u8,
    offsets: *const usize,
    masked: *mut u8,
    threads: c_uint,
) -> c_int {
    Many::call(n, threads, |mut many| {
        let (key, items) = (Key::from_bytes(array(key)?)?, many.messages(Messages::Packed { bytes: items, offsets })?);
        let out = many.output(masked, 32)?;
        many.run(|chunk| {
            chunk.write(&out, key.mask_items(&Batch::new(), &chunk.messages(&items)?));
            Ok(())
        })
    })
}

/// Masks each of the other party's points a second time. SecretFlow compares the last 12 bytes of each result. A point
/// outside the subgroup is refused, and so is the identity. Bytes for each item: points 32, masked 32, ok 1.
/// cbindgen:ptrs-as-arrays=[[key; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_secretflow_mask_points_many(
    key: *const u8,
    n: usize,
    points: *const u8,
    masked: *mut u8,
    ok: *mut u8,
    threads: c_uint,
) -> c_int {
    Many::call(n, threads, |mut many| {
        let (key, points) = (Key::from_bytes(array(key)?)?, many.rows(points)?);
        let (out, ok) = (many.output(masked, 32)?, many.output(ok, 1)?);
        many.run(|chunk| {
            chunk.write_results(&out, &ok, key.mask_points(&Batch::new(), chunk.read(&points)));
            Ok(())
        })
    })
}
