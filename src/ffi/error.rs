//! Result codes and their messages.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use ash::vk::Result as VkResult;

use super::float_mode::with_default_mode;
use crate::hull::{BakeError, EditError, FileError, FormatError};
use crate::mask::MaskError;
use crate::sea::WaveError;

/// What a call returns. Later releases may add codes. Unless a function says otherwise, a call that
/// fails changes nothing.
pub type DryhullResult = i32;
/// The call did its work.
pub const DRYHULL_OK: DryhullResult = 0;
/// An argument is null or makes no sense, or the call came at the wrong time.
pub const DRYHULL_ERROR_ARGUMENT: DryhullResult = 1;
/// The model encloses nothing, or cannot be baked.
pub const DRYHULL_ERROR_BAKE: DryhullResult = 2;
/// A file cannot be read or written, or it is not a hull or a model.
pub const DRYHULL_ERROR_FILE: DryhullResult = 3;
/// Vulkan or the host's allocator failed. See dryhull_last_vulkan_result.
pub const DRYHULL_ERROR_VULKAN: DryhullResult = 4;
/// The hulls, or the boats, need a larger storage buffer than the device allows.
pub const DRYHULL_ERROR_ATLAS_FULL: DryhullResult = 5;
/// Some boats were left out. All the others were placed.
pub const DRYHULL_ERROR_BOAT: DryhullResult = 6;
/// A fault in dryhull. Destroy the objects that the call was given, and please report the message.
pub const DRYHULL_ERROR_INTERNAL: DryhullResult = 7;
/// The progress callback stopped the bake.
pub const DRYHULL_ERROR_CANCELLED: DryhullResult = 8;

thread_local!(static LAST: RefCell<Failure> = RefCell::default());

/// The message of this thread's last failed call, in UTF-8. It is never null, and lasts until the
/// thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn dryhull_last_error() -> *const c_char {
    LAST.try_with(|last| last.borrow().message.as_ptr()).unwrap_or(c"".as_ptr())
}

/// What Vulkan returned, if this thread's last failure was DRYHULL_ERROR_VULKAN. Otherwise VK_SUCCESS.
#[cfg(not(header_without_vulkan))]
#[unsafe(no_mangle)]
pub extern "C" fn dryhull_last_vulkan_result() -> VkResult {
    LAST.try_with(|last| last.borrow().vulkan).unwrap_or_default()
}

/// The library's release, such as "0.2.0".
#[unsafe(no_mangle)]
pub extern "C" fn dryhull_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[derive(Debug, Default)]
pub(super) struct Failure {
    code: DryhullResult,
    message: CString,
    vulkan: VkResult,
}

pub(super) type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    pub fn new(code: DryhullResult, message: impl Display) -> Self {
        let message = CString::new(message.to_string().replace('\0', "\\0")).unwrap_or_default();
        Self { code, message, vulkan: VkResult::SUCCESS }
    }

    pub fn argument(message: impl Display) -> Self {
        Self::new(DRYHULL_ERROR_ARGUMENT, message)
    }
}

/// Runs the body of a C function. No panic gets past it, and no floating-point trap fires in it.
pub(super) fn guard(body: impl FnOnce() -> Outcome) -> DryhullResult {
    let outcome = catch_unwind(AssertUnwindSafe(|| with_default_mode(body))).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Failure::new(DRYHULL_ERROR_INTERNAL, format_args!("dryhull panicked: {}", text.unwrap_or("no message"))))
    });
    let Err(failure) = outcome else { return DRYHULL_OK };
    let code = failure.code;
    // A static destructor of the host's may call after this thread's storage has gone.
    _ = LAST.try_with(|last| last.replace(failure));
    code
}

impl From<MaskError> for Failure {
    fn from(error: MaskError) -> Self {
        match error {
            MaskError::Vulkan { result, .. } => Self { vulkan: result, ..Self::new(DRYHULL_ERROR_VULKAN, error) },
            MaskError::AtlasFull { .. } => Self::new(DRYHULL_ERROR_ATLAS_FULL, error),
            MaskError::Boat { .. } | MaskError::TooManyBoats => Self::new(DRYHULL_ERROR_BOAT, error),
            MaskError::Misuse(_) | MaskError::UnknownHull => Self::argument(error),
        }
    }
}

impl From<BakeError> for Failure {
    fn from(error: BakeError) -> Self {
        match error {
            // The error's own text suggests a command-line option.
            BakeError::EnclosesNothing { try_up: Some(up) } => {
                let flag = format!("the model encloses nothing that could be dry; it does with DRYHULL_UP_{up:?}");
                Self::new(DRYHULL_ERROR_BAKE, flag)
            }
            BakeError::Cancelled => Self::new(DRYHULL_ERROR_CANCELLED, error),
            _ => Self::new(DRYHULL_ERROR_BAKE, error),
        }
    }
}

impl From<EditError> for Failure {
    fn from(error: EditError) -> Self {
        match error {
            EditError::TooComplex(_) => Self::new(DRYHULL_ERROR_BAKE, error),
            _ => Self::argument(error),
        }
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::new(DRYHULL_ERROR_FILE, error)
    }
}

impl From<FormatError> for Failure {
    fn from(error: FormatError) -> Self {
        Self::new(DRYHULL_ERROR_FILE, error)
    }
}

impl From<WaveError> for Failure {
    fn from(error: WaveError) -> Self {
        Self::argument(error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_code_and_a_message() {
        assert_eq!(guard(|| panic!("slot {}\0", 3)), DRYHULL_ERROR_INTERNAL);
        assert_eq!(unsafe { std::ffi::CStr::from_ptr(dryhull_last_error()) }, c"dryhull panicked: slot 3\\0");
    }
}
