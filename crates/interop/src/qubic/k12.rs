//! KangarooTwelve (KT128 of RFC 9861) with an empty customization string, at the two lengths that Qubic uses.
use fourfold::digest::consts::U64;
use fourfold::digest::{ExtendableOutput, FixedOutput, HashMarker, Output, OutputSizeUser, Update};
use k12::Kt128;

/// KangarooTwelve with 64 bytes of output, as a hash for the `With` types of [`fourfold::schnorrq`]. A shorter output
/// is the start of this one.
#[derive(Clone, Debug, Default)]
pub struct K12(Kt128);

impl Update for K12 {
    fn update(&mut self, bytes: &[u8]) {
        self.0.update(bytes)
    }
}

impl OutputSizeUser for K12 {
    type OutputSize = U64;
}

impl FixedOutput for K12 {
    fn finalize_into(self, out: &mut Output<Self>) {
        self.0.finalize_xof_into(out)
    }
}

impl HashMarker for K12 {}

/// 32 bytes of KangarooTwelve: what Qubic signs in place of `bytes`.
pub fn digest(bytes: &[u8]) -> [u8; 32] {
    digest_parts(&[bytes])
}

pub(super) fn digest_parts(parts: &[&[u8]]) -> [u8; 32] {
    let (mut hash, mut out) = (Kt128::default(), [0; 32]);
    parts.iter().for_each(|part| hash.update(part));
    hash.finalize_xof_into(&mut out);
    out
}
