//! Error codes. fourfold_error_message describes each. Later versions may add more.
use std::ffi::c_int;

pub const FOURFOLD_OK: c_int = 0;
pub const FOURFOLD_ERROR_NULL: c_int = 1;
pub const FOURFOLD_ERROR_LENGTH: c_int = 2;
pub const FOURFOLD_ERROR_OVERLAP: c_int = 3;
pub const FOURFOLD_ERROR_OPTION: c_int = 4;
pub const FOURFOLD_ERROR_BACKEND: c_int = 5;
pub const FOURFOLD_ERROR_RANDOM: c_int = 6;
pub const FOURFOLD_ERROR_INTERNAL: c_int = 7;
pub const FOURFOLD_ERROR_RESERVED_BIT: c_int = 20;
pub const FOURFOLD_ERROR_NON_CANONICAL: c_int = 21;
pub const FOURFOLD_ERROR_PREFIX: c_int = 22;
pub const FOURFOLD_ERROR_NOT_ON_CURVE: c_int = 23;
pub const FOURFOLD_ERROR_NOT_IN_SUBGROUP: c_int = 24;
pub const FOURFOLD_ERROR_SMALL_ORDER: c_int = 25;
pub const FOURFOLD_ERROR_ZERO_SCALAR: c_int = 26;
pub const FOURFOLD_ERROR_SCALAR_RANGE: c_int = 27;
pub const FOURFOLD_ERROR_NOT_MULTIPLE_OF_COFACTOR: c_int = 28;
pub const FOURFOLD_ERROR_BAD_SIGNATURE: c_int = 29;
pub const FOURFOLD_ERROR_QUBIC_SEED: c_int = 40;
pub const FOURFOLD_ERROR_QUBIC_LETTER: c_int = 41;
pub const FOURFOLD_ERROR_QUBIC_OVERFLOW: c_int = 42;
pub const FOURFOLD_ERROR_QUBIC_CHECKSUM: c_int = 43;
pub const FOURFOLD_ERROR_QUBIC_AMOUNT: c_int = 44;
pub const FOURFOLD_ERROR_QUBIC_PAYLOAD: c_int = 45;
pub const FOURFOLD_ERROR_QUBIC_AMBIGUOUS: c_int = 46;
pub const FOURFOLD_ERROR_QUBIC_THRESHOLD: c_int = 47;
