//! The files under `vectors/`. They are embedded, so a test binary runs without the checkout.

use std::fmt;

use serde_json::Value;

use crate::BigInt;

/// Cases from an independent Python model: every operation, edge cases and refusals.
pub const FOURQ: File = File(include_str!("../vectors/fourq.json"));
/// Outputs of FourQlib: key exchange, signatures and the map to the curve.
pub const FOURQLIB: File = File(include_str!("../vectors/fourqlib.json"));
/// FourQlib's verdicts on signatures under keys of mixed order.
pub const FOURQLIB_MIXED_ORDER: File = File(include_str!("../vectors/fourqlib_mixed_order.json"));
/// Key exchange by CIRCL.
pub const CIRCL: File = File(include_str!("../vectors/circl_curve4q.json"));
/// Outputs of APSI's OPRF.
pub const APSI: File = File(include_str!("../vectors/apsi_oprf.json"));
/// Outputs of SecretFlow's ECDH-PSI and OPRF.
pub const SECRETFLOW: File = File(include_str!("../vectors/secretflow_psi.json"));
/// Keys, transactions and messages by Qubic's libraries.
pub const QUBIC: File = File(include_str!("../vectors/qubic_generated.json"));
/// The verdicts of qubic/core. The second file has keys with every order of small part, and breaks each rule in turn.
pub const QUBIC_VERDICTS: [File; 2] =
    [File(include_str!("../vectors/qubic_verdicts.json")), File(include_str!("../vectors/qubic_edges.json"))];
/// Lists of computors, votes and tick data, with the verdicts of qubic/core.
pub const QUBIC_TICKS: File = File(include_str!("../vectors/qubic_ticks.json"));
/// The Python model's cases for Curve41417.
pub const CURVE41417: File = File(include_str!("../vectors/curve41417.json"));
/// Key exchange on Curve41417 by ZRTPCPP and by MIRACL Core.
pub const ZRTP_MIRACL: File = File(include_str!("../vectors/zrtp_miracl.json"));

/// The JSON text of a vector file: an object whose arrays are sections of cases.
#[derive(Clone, Copy)]
pub struct File<'a>(pub &'a str);

/// One case. Its accessors panic on a missing or malformed field, and it prints as its JSON.
#[derive(Clone)]
pub struct Case(Value);

impl File<'_> {
    /// The cases of a section. Panics if there are none, so that a loop over them cannot pass idly.
    pub fn section(self, name: &str) -> Vec<Case> {
        let file: Value = serde_json::from_str(self.0).expect("a JSON file");
        let cases = file[name].as_array().filter(|cases| !cases.is_empty());
        cases.unwrap_or_else(|| panic!("no cases in section {name}")).iter().cloned().map(Case).collect()
    }
}

impl Case {
    fn field<'a, T>(&'a self, name: &str, read: impl FnOnce(&'a Value) -> Option<T>) -> T {
        self.0.get(name).and_then(read).unwrap_or_else(|| panic!("field {name} is missing or malformed in {self}"))
    }

    pub fn text(&self, name: &str) -> &str {
        self.field(name, Value::as_str)
    }

    pub fn flag(&self, name: &str) -> bool {
        self.field(name, Value::as_bool)
    }

    pub fn number<T: TryFrom<i64>>(&self, name: &str) -> T {
        self.field(name, |value| value.as_i64()?.try_into().ok())
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        self.field(name, from_hex)
    }

    pub fn array<const N: usize>(&self, name: &str) -> [u8; N] {
        self.field(name, from_hex)
    }

    /// `None` where the file has `null`, which stands for a refusal.
    pub fn outcome<const N: usize>(&self, name: &str) -> Option<[u8; N]> {
        self.field(name, |value| if value.is_null() { Some(None) } else { from_hex(value).map(Some) })
    }

    pub fn arrays<const N: usize>(&self, name: &str) -> Vec<[u8; N]> {
        self.field(name, |value| value.as_array()?.iter().map(from_hex).collect())
    }

    /// A list of signed hexadecimal integers.
    pub fn integers(&self, name: &str) -> Vec<BigInt> {
        let integer = |value: &Value| BigInt::parse_bytes(value.as_str()?.replace("0x", "").as_bytes(), 16);
        self.field(name, |value| value.as_array()?.iter().map(integer).collect())
    }
}

fn from_hex<T: TryFrom<Vec<u8>>>(value: &Value) -> Option<T> {
    hex::decode(value.as_str()?).ok()?.try_into().ok()
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
