//! The calls of Windows that the standard library lacks.
#![allow(unsafe_code, reason = "these are C functions")]

use std::fs::File;
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::FromRawHandle;
use std::path::Path;
use std::ptr::null_mut;

use windows_sys::Win32::Foundation::{GENERIC_READ, GENERIC_WRITE, HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::Security::{
    ACL, ACL_REVISION, AddAccessAllowedAce, GetFileSecurityW, GetSecurityDescriptorOwner, GetTokenInformation,
    InitializeAcl, InitializeSecurityDescriptor, OWNER_SECURITY_INFORMATION, SE_DACL_PROTECTED, SECURITY_ATTRIBUTES,
    SECURITY_DESCRIPTOR, SetSecurityDescriptorControl, SetSecurityDescriptorDacl, TOKEN_USER, TokenUser,
};
use windows_sys::Win32::Storage::FileSystem::{
    CREATE_NEW, CreateFileW, FILE_ALL_ACCESS, FILE_FLAG_OPEN_REPARSE_POINT, FILE_SHARE_DELETE, FILE_SHARE_READ,
    FILE_SHARE_WRITE,
};

/// Stands for the token of this thread's user, and needs no closing.
const EFFECTIVE_TOKEN: HANDLE = -6isize as HANDLE;

fn check(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

fn wide(path: &Path) -> Vec<u16> {
    path.as_os_str().encode_wide().chain([0]).collect()
}

/// Creates a file that from its first moment only this user can open, and the owner of the file that it is to replace. It inherits
/// nothing from its folder.
pub fn create_private(path: &Path, replaced: Option<&Path>) -> io::Result<File> {
    // The canonical form lifts the limit on the length of a path. Some volumes have none.
    let folder = crate::unnamed::folder_of(path).canonicalize();
    let name = wide(&folder.map_or(path.into(), |folder| folder.join(path.file_name().unwrap_or_default())));
    // Each holds a header and up to two identifiers of at most 68 bytes.
    let (mut user, mut list, mut old) = ([0u64; 32], [0u64; 32], [0u64; 32]);
    let (old, mut owner) = (old.as_mut_ptr().cast(), null_mut());
    let (room, user, list) = (size_of_val(&user) as u32, user.as_mut_ptr(), list.as_mut_ptr().cast::<ACL>());
    let mut descriptor = SECURITY_DESCRIPTOR::default();
    let descriptor = (&raw mut descriptor).cast();
    let attributes = SECURITY_ATTRIBUTES {
        nLength: size_of::<SECURITY_ATTRIBUTES>() as u32,
        lpSecurityDescriptor: descriptor,
        bInheritHandle: 0,
    };
    // SAFETY: each pointer is to a local of the stated size, which an earlier call has filled if this one reads it. The
    // handle is new, so the file owns it.
    unsafe {
        check(GetTokenInformation(EFFECTIVE_TOKEN, TokenUser, user.cast(), room, &mut 0))?;
        check(InitializeAcl(list, room, ACL_REVISION))?;
        check(AddAccessAllowedAce(list, ACL_REVISION, FILE_ALL_ACCESS, (*user.cast::<TOKEN_USER>()).User.Sid))?;
        // FAT has no owners.
        if replaced.is_some_and(|path| {
            GetFileSecurityW(wide(path).as_ptr(), OWNER_SECURITY_INFORMATION, old, room, &mut 0) != 0
        }) {
            check(GetSecurityDescriptorOwner(old, &mut owner, &mut 0))?;
        }
        if !owner.is_null() {
            check(AddAccessAllowedAce(list, ACL_REVISION, FILE_ALL_ACCESS, owner))?;
        }
        check(InitializeSecurityDescriptor(descriptor, 1))?;
        check(SetSecurityDescriptorDacl(descriptor, 1, list, 0))?;
        check(SetSecurityDescriptorControl(descriptor, SE_DACL_PROTECTED, SE_DACL_PROTECTED))?;
        let (access, sharing) = (GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE);
        match CreateFileW(
            name.as_ptr(),
            access,
            sharing,
            &attributes,
            CREATE_NEW,
            FILE_FLAG_OPEN_REPARSE_POINT,
            null_mut(),
        ) {
            INVALID_HANDLE_VALUE => Err(io::Error::last_os_error()),
            handle => Ok(File::from_raw_handle(handle)),
        }
    }
}
