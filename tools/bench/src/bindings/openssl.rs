//! Key agreement by OpenSSL 3's libcrypto.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::ptr::{NonNull, null};

use libloading::Library;

use super::{cause, first_of, string};
use crate::Result;

const SUCCESS: c_int = 1;
const OPENSSL_VERSION_STRING: c_int = 6;

/// An `EVP_PKEY` or an `EVP_PKEY_CTX`.
type Pointer = NonNull<c_void>;
type Text = *const c_char;

/// Each function has its C prototype.
pub struct OpenSsl {
    pub version: String,
    generate: unsafe extern "C" fn(*const c_void, Text, Text, ...) -> Option<Pointer>,
    get_bytes: unsafe extern "C" fn(Pointer, Text, *mut u8, usize, &mut usize) -> c_int,
    set_public: unsafe extern "C" fn(Pointer, *const u8, usize) -> c_int,
    free_key: unsafe extern "C" fn(Pointer),
    new_context: unsafe extern "C" fn(*const c_void, Pointer, Text) -> Option<Pointer>,
    start: unsafe extern "C" fn(Pointer) -> c_int,
    set_peer: unsafe extern "C" fn(Pointer, Pointer, c_int) -> c_int,
    derive: unsafe extern "C" fn(Pointer, *mut u8, &mut usize) -> c_int,
    free_context: unsafe extern "C" fn(Pointer),
    /// Never unloaded, since it has work to do when the process ends.
    _library: ManuallyDrop<Library>,
}

/// An object and the function that frees it.
struct Owned(Pointer, unsafe extern "C" fn(Pointer));

impl Drop for Owned {
    fn drop(&mut self) {
        // SAFETY: this is our one reference to the object, and the library is never unloaded.
        unsafe { (self.1)(self.0) }
    }
}

/// A curve, with one key object that takes each peer's key in turn. Making a new one would build the curve again.
pub struct Group<'a> {
    library: &'a OpenSsl,
    names: [&'static CStr; 2],
    peer: Owned,
}

/// A private key, in a context that is ready to derive.
pub struct Secret(Owned);

impl OpenSsl {
    pub fn open(files: &[PathBuf]) -> Result<Self> {
        // SAFETY: the user vouches that the file is libcrypto, whose functions have the types of the fields.
        unsafe { Ok(Self::bind(ManuallyDrop::new(first_of(files)?)).map_err(cause)?) }
    }

    /// # Safety
    /// The library must be libcrypto.
    unsafe fn bind(library: ManuallyDrop<Library>) -> Result<Self, libloading::Error> {
        // SAFETY: the caller vouches for it. Only versions from 3 on have all these functions.
        unsafe {
            Ok(Self {
                generate: *library.get("EVP_PKEY_Q_keygen")?,
                get_bytes: *library.get("EVP_PKEY_get_octet_string_param")?,
                set_public: *library.get("EVP_PKEY_set1_encoded_public_key")?,
                free_key: *library.get("EVP_PKEY_free")?,
                new_context: *library.get("EVP_PKEY_CTX_new_from_pkey")?,
                start: *library.get("EVP_PKEY_derive_init")?,
                set_peer: *library.get("EVP_PKEY_derive_set_peer_ex")?,
                derive: *library.get("EVP_PKEY_derive")?,
                free_context: *library.get("EVP_PKEY_CTX_free")?,
                version: string(library.get::<extern "C" fn(c_int) -> Text>("OpenSSL_version")?(
                    OPENSSL_VERSION_STRING,
                )),
                _library: library,
            })
        }
    }

    /// The curve of these names, of a type of key and of a curve, if this build has it.
    pub fn group(&self, names: [&'static CStr; 2]) -> Option<Group<'_>> {
        Some(Group { library: self, names, peer: self.key(names)? })
    }

    fn key(&self, [kind, curve]: [&CStr; 2]) -> Option<Owned> {
        // SAFETY: the type "EC" takes the name of a curve as its one further argument, and "X448" takes none.
        unsafe { (self.generate)(null(), null(), kind.as_ptr(), curve.as_ptr()) }.map(|key| Owned(key, self.free_key))
    }
}

impl Group<'_> {
    /// A new private key, and the bytes of its public key.
    pub fn generate(&self) -> Option<(Secret, Vec<u8>)> {
        let OpenSsl { get_bytes, new_context, start, free_context, .. } = *self.library;
        let (key, mut public, mut length) = (self.library.key(self.names)?, [0; 64], 0);
        // SAFETY: the length is the buffer's, and the context takes its own reference to the key.
        unsafe {
            let context = Owned(new_context(null(), key.0, null())?, free_context);
            let read = get_bytes(key.0, c"encoded-pub-key".as_ptr(), public.as_mut_ptr(), public.len(), &mut length);
            (read == SUCCESS && start(context.0) == SUCCESS).then(|| (Secret(context), public[..length].into()))
        }
    }

    /// The shared secret, followed by zeros.
    pub fn agree(&self, Secret(context): &Secret, peer: &[u8]) -> Option<[u8; 56]> {
        let OpenSsl { set_public, set_peer, derive, .. } = *self.library;
        // Decoding checks that a point is on its curve. Validation would add a multiplication by the group's order.
        let validate = 0;
        let mut shared = [0; 56];
        // SAFETY: the objects are alive, and the lengths are the buffers'.
        let done = unsafe {
            set_public(self.peer.0, peer.as_ptr(), peer.len()) == SUCCESS
                && set_peer(context.0, self.peer.0, validate) == SUCCESS
                && derive(context.0, shared.as_mut_ptr(), &mut shared.len()) == SUCCESS
        };
        done.then_some(shared)
    }
}
