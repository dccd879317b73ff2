//! Curve41417: its multiplications and key agreements, its field, and the other ways to multiply in that.

use std::fmt::{self, Debug};
use std::hint::black_box;

use fourfold::Backend;
use fourfold::curve41417::ecdh::{Format, PublicKey, SecretKey};
use fourfold_kernels::field::p414::karatsuba::Limbs;
use fourfold_kernels::field::p414::{Fp, Karatsuba, Repr};
use fourfold_papers::karatsuba::products::{VARIANTS, Variant, operands};

use crate::section::measure;
use crate::{Result, Subject};

/// From the peer's bytes to those of the shared secret.
fn agreement(format: Format, backend: &str, rounds: u32) -> Result {
    Backend::from_name(backend)?.activate();
    let mut bytes = [0xa8; 52];
    for _ in 0..rounds {
        let secret = SecretKey::from_bytes(format, &bytes)?;
        let peer = secret.public_key();
        let agree = || secret.agree(&PublicKey::from_bytes(peer.as_bytes())?);
        measure("Key agreement", &|| agree().map(|shared| u64::from_le_bytes(shared.as_bytes().as_chunks().0[0])));
        bytes[1..51].copy_from_slice(&peer.as_bytes()[1..51]);
    }
    Ok(())
}

fn backends() -> Vec<&'static str> {
    Backend::available().map(Backend::name).collect()
}

pub const ZRTP: Subject = Subject {
    name: "curve41417-zrtp",
    variants: backends,
    run: |backend, rounds| agreement(Format::Zrtp, backend, rounds),
};

pub const MONTGOMERY: Subject = Subject {
    name: "curve41417-montgomery",
    variants: backends,
    run: |backend, rounds| agreement(Format::Montgomery, backend, rounds),
};

/// A result, and the way to its residue, which is taken only as it is printed.
struct Residue<T>(T, fn(T) -> Fp);

impl<T: Copy> Debug for Residue<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.1(self.0).value()[0].fmt(f)
    }
}

fn words<R: Repr<Lanes = u64>>(limbs: R::Limbs) -> Fp {
    Fp::new(R::to_words(&limbs))
}

fn field<R: Repr<Lanes = u64>>(rounds: u32) {
    for round in 0..rounds {
        let [a, b] = black_box(operands(round).map(|limbs| R::from_words(Karatsuba::to_words(&limbs))));
        measure("Product", &|| Residue(R::mul(&a, &b), words::<R>));
        measure("Square", &|| Residue(R::square(&a), words::<R>));
        measure("Product with d", &|| Residue(R::mul_small(&a, 3617), words::<R>));
        measure("Carried sum", &|| Residue(R::carry(R::add(&a, &b)), words::<R>));
    }
}

/// The name of a backend, and the run of its field.
type Field = (&'static str, fn(u32));

#[cfg(all(target_arch = "arm", target_os = "linux"))]
fn fields() -> Vec<Field> {
    use fourfold_kernels::arch::arm;
    use fourfold_kernels::field::p414::karatsuba::neon::Vectorised;

    struct Find;
    impl arm::Visitor for Find {
        type Output = Field;
        fn neon<N: arm::Neon>() -> Field {
            ("neon", field::<Vectorised<N::P414>>)
        }
    }
    let portable: Field = ("portable", field::<Karatsuba>);
    [portable].into_iter().chain(arm::select::<Find>(arm::Variant::PLAIN)).collect()
}

#[cfg(not(all(target_arch = "arm", target_os = "linux")))]
fn fields() -> Vec<Field> {
    use fourfold_kernels::field::p414;
    vec![
        ("portable", field::<p414::Full>),
        #[cfg(target_arch = "aarch64")]
        ("aarch64", field::<p414::Assembled<fourfold_kernels::arch::aarch64::A64>>),
    ]
}

fn names<T>(variants: &[(&'static str, T)]) -> Vec<&'static str> {
    variants.iter().map(|variant| variant.0).collect()
}

fn find<T: Copy>(variants: &[(&str, T)], name: &str) -> std::result::Result<T, &'static str> {
    variants.iter().find(|variant| variant.0 == name).map(|variant| variant.1).ok_or("unknown variant")
}

pub const FIELD: Subject = Subject {
    name: "curve41417-field",
    variants: || names(&fields()),
    run: |name, rounds| Ok(find(&fields(), name).map(|run| run(rounds))?),
};

fn products<T: Copy + From<Limbs> + Into<Limbs>>(variants: &[Variant<T>], name: &str, rounds: u32) -> Result {
    let product = find(variants, name)?;
    for round in 0..rounds {
        let [a, b] = operands(round).map(T::from);
        measure("Product", &|| Residue(product(&a, &b), |limbs| words::<Karatsuba>(limbs.into())));
    }
    Ok(())
}

pub const KARATSUBA: Subject =
    Subject { name: "karatsuba", variants: || names(&VARIANTS), run: |name, rounds| products(&VARIANTS, name, rounds) };

#[cfg(all(target_arch = "arm", target_endian = "little", target_os = "linux"))]
pub const KARATSUBA_NEON: Subject = {
    use fourfold_papers::karatsuba::arch::variants;
    Subject {
        name: "karatsuba-neon",
        variants: || names(&variants()),
        run: |name, rounds| products(&variants(), name, rounds),
    }
};
