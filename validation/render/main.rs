//! The reference renderer, under the validation layer. Any message fails a test.

mod backend;
mod lids;
mod studio;
#[path = "../support/mod.rs"]
pub mod support;
