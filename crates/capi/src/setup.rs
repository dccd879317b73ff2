//! What the first call works out: the backend, and the strings that C may keep.
use std::env;
use std::ffi::{CStr, CString, c_int};

use fourfold::Backend;
use once_cell::race::OnceBox;

use crate::codes::FOURFOLD_ERROR_BACKEND;
use crate::failure::{self, c_string};

pub struct Setup {
    /// `None` if `FOURFOLD_BACKEND` names none that can run.
    pub backend: Option<CString>,
    pub backends: CString,
    messages: Vec<(c_int, CString)>,
}

/// Threads that race here each do the work. A lock could be copied by a fork while it is held.
pub fn setup() -> &'static Setup {
    static SETUP: OnceBox<Setup> = OnceBox::new();
    SETUP.get_or_init(|| Box::new(Setup::new()))
}

impl Setup {
    fn new() -> Self {
        let available: Vec<_> = Backend::available().map(Backend::name).collect();
        let name = env::var_os("FOURFOLD_BACKEND").unwrap_or_default();
        let name = name.to_string_lossy();
        let backend = if name.is_empty() { Ok(Backend::active()) } else { Backend::from_name(&name) };
        let problem = match backend {
            Ok(backend) => {
                backend.activate();
                "FOURFOLD_BACKEND names no backend that this CPU can run".to_owned()
            }
            Err(error) => format!("FOURFOLD_BACKEND={name}: {error}"),
        };
        let message = c_string(format!("{problem}; available: {}", available.join(", ")));
        Self {
            backend: backend.ok().map(c_string),
            backends: c_string(available.join(" ")),
            messages: failure::messages().chain([(FOURFOLD_ERROR_BACKEND, message)]).collect(),
        }
    }

    pub fn message(&self, code: c_int) -> &CStr {
        self.messages.iter().find(|message| message.0 == code).map_or(c"unknown error code", |message| &message.1)
    }
}
