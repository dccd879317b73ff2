//! Constant tables from the little-endian bytes that `cargo xtask generate` writes.

/// The compiler interprets this loop in every build, so it calls as little as it can.
const fn fill(words: &mut [u64], bytes: &[u8]) {
    assert!(bytes.len() == 8 * words.len());
    let (chunks, count, mut i) = (bytes.as_chunks().0, words.len(), 0);
    while i < count {
        words[i] = u64::from_le_bytes(chunks[i]);
        i += 1;
    }
}

/// Entries of `K` coordinates, each of `N` words.
pub const fn entries<const COUNT: usize, const K: usize, const N: usize>(bytes: &[u8]) -> [[[u64; N]; K]; COUNT] {
    let mut table = [[[0; N]; K]; COUNT];
    fill(table.as_flattened_mut().as_flattened_mut(), bytes);
    table
}

/// Entries of `K` coordinates, each a real and an imaginary part of two words.
pub const fn complex_entries<const COUNT: usize, const K: usize>(bytes: &[u8]) -> [[[[u64; 2]; 2]; K]; COUNT] {
    let mut table = [[[[0; 2]; 2]; K]; COUNT];
    fill(table.as_flattened_mut().as_flattened_mut().as_flattened_mut(), bytes);
    table
}
