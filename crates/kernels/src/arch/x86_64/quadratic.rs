//! Binds the macros of `p127.s` to Rust, for any prime that they serve.

/// Declares functions whose bodies are macros of `p127.s`, as amended by the text `$prime`.
macro_rules! routines {
    ($prime:expr; $($visibility:vis fn $name:ident $arguments:tt { $($line:literal)* })*) => {$(
        // The body keeps to the System V convention, whatever the platform's own is.
        #[unsafe(naked)]
        $visibility unsafe extern "sysv64" fn $name $arguments {
            framed_asm!(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/arch/x86_64/p127.s")), $prime, $($line,)* "p127_forget", ".purgem p127_forget")
        }
    )*};
}

/// Implements `Products` and `Routines`. The methods that are not in `p127.s` are given.
macro_rules! quadratic_routines {
    ($type:ty, $prime:expr; products { $($product:item)* } $negate_if:item) => {
        routines! {
            $prime;
            fn mul(out: *mut Pair, x: &Pair, y: &Pair) {
                "p127_enter 8"
                "mov [rsp], rdi; mov rdi, rdx"
                "p127_mul rsi, rdi"
                "mov rdi, [rsp]; p127_store rdi"
                "p127_leave 8"
            }
            fn square(out: *mut Pair, x: &Pair) {
                "p127_enter 8"
                "p127_square_at rsi; p127_store rdi"
                "p127_leave 8"
            }
            fn double(point: &mut [Pair; 4]) { "p127_double" }
            fn add(point: &mut [Pair; 4], entry: &[Pair; 4]) { "p127_add 0" }
            fn add_affine(point: &mut [Pair; 4], entry: &[Pair; 3]) { "p127_add 1" }
        }

        impl Products for $type {
            $($product)*

            #[inline(always)]
            fn mul(x: &Pair, y: &Pair) -> Pair {
                let mut out = core::mem::MaybeUninit::uninit();
                // SAFETY: `select` has found BMI2, and the routine writes all of `out`.
                unsafe {
                    mul(out.as_mut_ptr(), x, y);
                    out.assume_init()
                }
            }

            #[inline(always)]
            fn square(x: &Pair) -> Pair {
                let mut out = core::mem::MaybeUninit::uninit();
                // SAFETY: `select` has found BMI2, and the routine writes all of `out`.
                unsafe {
                    square(out.as_mut_ptr(), x);
                    out.assume_init()
                }
            }
        }

        impl Routines for $type {
            $negate_if

            #[inline(always)]
            fn double(point: &mut [Pair; 4]) {
                // SAFETY: `select` has found BMI2, and the routine stays within its argument.
                unsafe { double(point) }
            }

            #[inline(always)]
            fn add(point: &mut [Pair; 4], entry: &[Pair; 4]) {
                // SAFETY: `select` has found BMI2, and the routine stays within its arguments.
                unsafe { add(point, entry) }
            }

            #[inline(always)]
            fn add_affine(point: &mut [Pair; 4], entry: &[Pair; 3]) {
                // SAFETY: `select` has found BMI2, and the routine stays within its arguments.
                unsafe { add_affine(point, entry) }
            }

            #[inline(always)]
            fn lookup<const K: usize>(table: &[[Pair; K]], index: u64) -> [Pair; K] {
                // SAFETY: `select` has found SSE4.1.
                unsafe { $crate::arch::x86_64::mulx::lookup(table, index) }
            }
        }
    };
}
