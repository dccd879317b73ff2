//! The width-w non-adjacent form, for public scalars.
use super::bits_at;

/// Digits that are zero or odd and below 2^(width - 1) in magnitude, least significant first.
///
/// `width` is from 2 to 8, and `DIGITS` is more than the bit length of `k`.
pub fn wnaf_vartime<const DIGITS: usize>(k: &[u64], width: usize) -> [i8; DIGITS] {
    let mut digits = [0; DIGITS];
    nonzero_digits_vartime(k, width, DIGITS, |position, digit| digits[position] = digit as i8);
    digits
}

/// Reports each nonzero digit below position `length`, for any `width` from 2 to 30.
#[inline(always)]
pub fn nonzero_digits_vartime(k: &[u64], width: usize, length: usize, mut report: impl FnMut(usize, i32)) {
    let (mut position, mut carry) = (0, 0);
    while position < length {
        let window = (bits_at(k, position) & ((1 << width) - 1)) as i32 + carry;
        if window % 2 == 0 {
            position += 1;
        } else {
            carry = window >> (width - 1);
            report(position, window - (carry << width));
            position += width;
        }
    }
}
