//! Möller's fractional windows, for public scalars: a non-adjacent form for a table of any length.
use fourfold_kernels::recode::bits_at;

/// Digits that are zero or odd and below `2 * entries` in magnitude, least significant first. If `entries` is
/// 2^(w - 2), they are the width-w non-adjacent form.
///
/// `entries` is from 1 to 64, and `DIGITS` is more than the bit length of `k`.
pub fn fractional_vartime<const DIGITS: usize>(k: &[u64], entries: usize) -> [i8; DIGITS] {
    let wide = entries.next_power_of_two().ilog2() + 2;
    let mut digits = [0; DIGITS];
    // `carry` is all ones after a negative digit.
    let (mut position, mut carry) = (0, 0);
    while position < DIGITS {
        let bits = bits_at(k, position);
        let zeros = ((bits ^ carry) | 1 << 56).trailing_zeros();
        position += zeros as usize;
        if zeros < 56 {
            let signed = |width: u32| (((bits >> zeros | 1) << (64 - width)) as i64) >> (64 - width);
            let width = wide - u32::from(signed(wide).unsigned_abs() > 2 * entries as u64);
            digits[position] = signed(width) as i8;
            carry = (signed(width) >> 63) as u64;
            position += width as usize;
        }
    }
    digits
}
