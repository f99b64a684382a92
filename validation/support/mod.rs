//! Models made by code, shared by several test programs.

#![allow(missing_docs)]

pub mod awkward;
pub mod hulls;
pub mod ship_trial;
pub mod ships;
