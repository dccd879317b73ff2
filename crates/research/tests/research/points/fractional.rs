//! Fractional windows.
use fourfold_kernels::recode::wnaf::wnaf_vartime;
use fourfold_research::fractional::fractional_vartime;
use fourfold_testkit::{BigUint, Rng};

/// Möller's rule on integers: the residue of least magnitude in the wide window if the table has it, or else in the
/// next narrower one.
fn by_definition(mut k: i64, entries: usize) -> [i8; 11] {
    let wide = 4 * entries.next_power_of_two() as i64;
    core::array::from_fn(|_| {
        let residues = [wide, wide / 2].map(|modulus| (k + modulus / 2) % modulus - modulus / 2);
        let digit = if k % 2 == 0 { 0 } else { *residues.iter().find(|r| r.abs() < 2 * entries as i64).unwrap() };
        k = (k - digit) / 2;
        digit as i8
    })
}

fn assert_form(digits: &[i8], k: &BigUint, entries: usize) {
    let part = |sign: i8| digits.iter().rev().fold(BigUint::ZERO, |sum, d| sum * 2u8 + (d * sign).max(0) as u8);
    assert_eq!(part(1), part(-1) + k);
    assert!(digits.iter().all(|&d| d == 0 || (d % 2 != 0 && usize::from(d.unsigned_abs()) < 2 * entries)));
    let width = entries.ilog2() as usize + 2;
    assert!(digits.windows(width).all(|window| window.iter().filter(|&&d| d != 0).count() <= 1));
}

#[test]
fn every_short_scalar_has_its_form_for_every_table() {
    for (entries, k) in (1..=64).flat_map(|entries| (0..1 << 10).map(move |k| (entries, k))) {
        let digits = fractional_vartime::<11>(&[k], entries);
        assert_eq!(digits, by_definition(k as i64, entries), "{k} with {entries} entries");
        assert_form(&digits, &k.into(), entries);
        if entries.is_power_of_two() {
            assert_eq!(digits, wnaf_vartime::<11>(&[k], entries.ilog2() as usize + 2));
        }
    }
}

#[test]
fn long_runs_and_carries_cross_the_words() {
    let (mut rng, one) = (Rng::new(6), BigUint::from(1u8));
    for high in 0..=256usize {
        for low in [0, high / 2, high.saturating_sub(55), high.saturating_sub(56), high.saturating_sub(57)] {
            let run = (&one << high) - (&one << low);
            let noise = BigUint::from(rng.below(1 << 30)) << rng.below(226);
            for k in [&run ^ noise, run] {
                for entries in [1, 7, 8, 33, 64] {
                    assert_form(&fractional_vartime::<257>(&k.to_u64_digits(), entries), &k, entries);
                }
            }
        }
    }
}
