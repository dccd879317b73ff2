//! `ECCRYPTO_STATUS`.
use std::ffi::{CStr, c_char, c_uint};

use fourfold::Error;

use crate::buffer::{Buffer, Plain};

#[derive(Clone, Copy)]
#[repr(C)]
pub enum Status {
    Error = 0,
    Success = 1,
    InvalidParameter = 6,
    SharedKey = 7,
}

/// FourQlib has one status for a point that is not on the curve, and one for bits that must be clear.
impl From<Error> for Status {
    fn from(error: Error) -> Self {
        match error {
            Error::NotOnCurve | Error::Random | Error::MessageChanged => Self::Error,
            _ => Self::InvalidParameter,
        }
    }
}

pub type Result<T> = std::result::Result<T, Status>;

pub fn given<T>(pointer: Option<T>) -> Result<T> {
    pointer.ok_or(Status::InvalidParameter)
}

/// Writes the result of `work`, or zeros if it fails, and clears the copies of secrets that it leaves in its frames.
pub fn answer<T: Plain>(out: Option<&Buffer<T>>, work: impl FnOnce() -> Result<T>) -> Status {
    let Some(out) = out else { return Status::InvalidParameter };
    crate::choose_backend();
    fourfold::wipe_after(|| {
        let result = work();
        out.set(result.unwrap_or(T::ZEROS));
        result.err().unwrap_or(Status::Success)
    })
}

/// [`answer`] for a function that returns a flag. Some callers ignore it, and then send whatever the output holds.
pub fn succeeds<T: Plain>(out: &Buffer<T>, work: impl FnOnce() -> Option<T>) -> bool {
    matches!(answer(Some(out), || given(work())), Status::Success)
}

const MESSAGES: [&CStr; 10] = [
    c"ECCRYPTO_ERROR",
    c"ECCRYPTO_SUCCESS",
    c"ECCRYPTO_ERROR_DURING_TEST",
    c"ECCRYPTO_ERROR_UNKNOWN",
    c"ECCRYPTO_ERROR_NOT_IMPLEMENTED",
    c"ECCRYPTO_ERROR_NO_MEMORY",
    c"ECCRYPTO_ERROR_INVALID_PARAMETER",
    c"ECCRYPTO_ERROR_SHARED_KEY",
    c"ECCRYPTO_ERROR_SIGNATURE_VERIFICATION",
    c"ECCRYPTO_ERROR_HASH_TO_CURVE",
];

#[unsafe(no_mangle)]
extern "C" fn FourQ_get_error_message(status: c_uint) -> *const c_char {
    MESSAGES.get(status as usize).unwrap_or(&c"Unrecognized ECCRYPTO_STATUS").as_ptr()
}
