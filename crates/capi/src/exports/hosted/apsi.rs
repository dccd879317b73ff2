//! APSI's OPRF, with its bytes. A key is as SecretFlow's. An output is the item hash in 16 bytes, and then the label key.
//! An item is a string, or with `raw` in the name the 16 bytes that APSI makes of one.
use std::ffi::{c_int, c_uint};

use fourfold::Batch;
use fourfold::fourq::Scalar;
use fourfold_interop::SysRng;
use fourfold_interop::apsi::{self, Receiver, Sender};

use crate::boundary::{Chunk, Many, Messages, array, wipe};
use crate::failure::Result;

/// Gives the raw items of a chunk, in either form of the arguments.
type Items = Box<dyn Fn(&Chunk) -> Result<Vec<[u8; 16]>> + Sync>;

unsafe fn strings(many: &mut Many, bytes: *const u8, offsets: *const usize) -> Result<Items> {
    let items = many.messages(Messages::Packed { bytes, offsets })?;
    Ok(Box::new(move |chunk| Ok(chunk.messages(&items)?.into_iter().map(apsi::raw_item).collect())))
}

unsafe fn raw(many: &mut Many, items: *const u8) -> Result<Items> {
    let items = many.rows::<[u8; 16]>(items)?;
    Ok(Box::new(move |chunk| Ok(chunk.read(&items).to_vec())))
}

unsafe fn hash(items: Items, mut many: Many, key: *const u8, outputs: *mut u8) -> Result {
    let (sender, out) = (Sender::from_bytes(array(key)?)?, many.output(outputs, 32)?);
    many.run(|chunk| {
        let mut items = items(chunk)?;
        let mut outputs = sender.hash_raw_items(&Batch::new(), &items);
        chunk.write(&out, &outputs);
        wipe(&mut items);
        wipe(&mut outputs);
        Ok(())
    })
}

unsafe fn blind(items: Items, mut many: Many, blinds: *mut u8, queries: *mut u8) -> Result {
    let (blinds, queries) = (many.output(blinds, 32)?, many.output(queries, 32)?);
    many.run(|chunk| {
        let mut items = items(chunk)?;
        let receiver = Receiver::from_raw_items(&Batch::new(), &items, &mut SysRng);
        wipe(&mut items);
        let receiver = receiver?;
        chunk.write(&blinds, receiver.blinds().iter().map(Scalar::to_bytes));
        chunk.write(&queries, receiver.queries());
        Ok(())
    })
}

/// The output for each of the sender's own items. Bytes for each item: outputs 32.
/// cbindgen:ptrs-as-arrays=[[key; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_apsi_hash_items_packed(
    key: *const u8,
    n: usize,
    items: *const u8,
    offsets: *const usize,
    outputs: *mut u8,
    threads: c_uint,
) -> c_int {
    Many::call(n, threads, |mut many| hash(strings(&mut many, items, offsets)?, many, key, outputs))
}

/// Bytes for each item: items 16, outputs 32.
/// cbindgen:ptrs-as-arrays=[[key; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_apsi_hash_raw_items_many(
    key: *const u8,
    n: usize,
    items: *const u8,
    outputs: *mut u8,
    threads: c_uint,
) -> c_int {
    Many::call(n, threads, |mut many| hash(raw(&mut many, items)?, many, key, outputs))
}

/// The receiver's query for each item, with a new secret blind, which it keeps for fourfold_apsi_finalize_many.
/// Bytes for each item: blinds 32, queries 32.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_apsi_blind_items_packed(
    n: usize,
    items: *const u8,
    offsets: *const usize,
    blinds: *mut u8,
    queries: *mut u8,
    threads: c_uint,
) -> c_int {
    Many::call(n, threads, |mut many| blind(strings(&mut many, items, offsets)?, many, blinds, queries))
}

/// Bytes for each item: items 16, blinds 32, queries 32.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_apsi_blind_raw_items_many(
    n: usize,
    items: *const u8,
    blinds: *mut u8,
    queries: *mut u8,
    threads: c_uint,
) -> c_int {
    Many::call(n, threads, |mut many| blind(raw(&mut many, items)?, many, blinds, queries))
}

/// The sender's response to each query. One that is no point of the curve is refused.
/// Bytes for each item: queries 32, responses 32, ok 1.
/// cbindgen:ptrs-as-arrays=[[key; 32]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_apsi_evaluate_many(
    key: *const u8,
    n: usize,
    queries: *const u8,
    responses: *mut u8,
    ok: *mut u8,
    threads: c_uint,
) -> c_int {
    Many::call(n, threads, |mut many| {
        let (sender, queries) = (Sender::from_bytes(array(key)?)?, many.rows(queries)?);
        let (out, ok) = (many.output(responses, 32)?, many.output(ok, 1)?);
        many.run(|chunk| {
            chunk.write_results(&out, &ok, sender.evaluate(&Batch::new(), chunk.read(&queries)));
            Ok(())
        })
    })
}

/// The receiver's output for each item. A response outside the subgroup is refused, and so are the identity and a blind
/// of zero. Bytes for each item: blinds 32, responses 32, outputs 32, ok 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fourfold_apsi_finalize_many(
    n: usize,
    blinds: *const u8,
    responses: *const u8,
    outputs: *mut u8,
    ok: *mut u8,
    threads: c_uint,
) -> c_int {
    Many::call(n, threads, |mut many| {
        let (blinds, responses) = (many.rows(blinds)?, many.rows(responses)?);
        let (out, ok) = (many.output(outputs, 32)?, many.output(ok, 1)?);
        many.run(|chunk| {
            let blinds: Vec<_> = chunk.read(&blinds).iter().map(Scalar::from_bytes_mod_order).collect();
            chunk.write_results(&out, &ok, apsi::finalize(&Batch::new(), &blinds, chunk.read(&responses))?);
            Ok(())
        })
    })
}
