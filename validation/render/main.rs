//! The reference renderer, under the validation layer. Any message fails a test.

mod backend;
mod contents;
mod faults;
mod fixture;
mod gaps;
mod lids;
mod rooms;
mod sea;
mod shapes;
mod ships;
mod steps;
#[path = "../support/mod.rs"]
pub mod support;
mod surface;
mod techniques;
mod underwater;
