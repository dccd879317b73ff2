//! Writes values as Rust constants.

use fourfold_testkit::field::Element;

/// A value that has a Rust type and an expression.
pub trait Literal {
    fn rust_type() -> String;
    fn expression(&self) -> String;
}

/// An element of the prime field. A plain `Element` is written as an `Fp2`.
pub struct Real(pub Element);

/// A documented `pub const` item. It is exempt from rustfmt, whose layout may change between versions.
pub fn constant<T: Literal>(name: &str, doc: &str, value: &T) -> String {
    format!("\n/// {doc}\n#[rustfmt::skip]\npub const {name}: {} = {};\n", T::rust_type(), value.expression())
}

impl Literal for Element {
    fn rust_type() -> String {
        "Fp2".into()
    }

    fn expression(&self) -> String {
        format!("Fp2::new({:#034x}, {:#034x})", self.re, self.im)
    }
}

impl Literal for Real {
    fn rust_type() -> String {
        "Fp".into()
    }

    fn expression(&self) -> String {
        assert_eq!(self.0, self.0.real(), "not in the prime field");
        format!("Fp::new({:#034x})", self.0.re)
    }
}

impl Literal for u64 {
    fn rust_type() -> String {
        "u64".into()
    }

    fn expression(&self) -> String {
        format!("{self:#018x}")
    }
}

impl Literal for u32 {
    fn rust_type() -> String {
        "u32".into()
    }

    fn expression(&self) -> String {
        format!("{self:#010x}")
    }
}

impl Literal for String {
    fn rust_type() -> String {
        "&str".into()
    }

    fn expression(&self) -> String {
        format!("{self:?}")
    }
}

impl<T: Literal, const N: usize> Literal for [T; N] {
    fn rust_type() -> String {
        format!("[{}; {N}]", T::rust_type())
    }

    fn expression(&self) -> String {
        let items = self.each_ref().map(T::expression);
        let line = items.join(", ");
        if line.len() <= 80 {
            return format!("[{line}]");
        }
        let lines: Vec<_> = items.chunks((80 / items[0].len()).max(1)).map(|line| line.join(", ")).collect();
        format!("[\n    {},\n]", lines.join(",\n").replace('\n', "\n    "))
    }
}
