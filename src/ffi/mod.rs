//! The C API, declared in `include/dryhull.h`. Rust programs have no use for it.
//!
//! cbindgen writes that header from these files, so their doc comments speak to C programmers.
//! Types are imported under their C names, which cbindgen prints as it finds them.
//!
//! `header_without_vulkan` is never set in a build. cbindgen turns it into the header's `DRYHULL_NO_VULKAN`.

mod boats;
mod bytes;
mod editing;
mod error;
mod float_mode;
mod floating;
mod flooding;
#[cfg(not(header_without_vulkan))]
mod host;
mod hull;
#[cfg(not(header_without_vulkan))]
mod lids;
#[cfg(not(header_without_vulkan))]
mod mask;
mod model;
mod pointers;
mod threads;
mod waves;
