//! The C API, declared in `include/dryhull.h`. Rust programs have no use for it.
//!
//! cbindgen writes that header from these files, so their doc comments speak to C programmers.
//! Types are imported under their C names, which cbindgen prints as it finds them.

mod boats;
mod error;
mod float_mode;
mod floating;
mod host;
mod hull;
mod lids;
mod mask;
mod model;
mod pointers;
mod threads;
mod waves;
