//! The simulation's steps of time, in seconds. `World` has the same constants in its API.

pub const TICK: f64 = 1.0 / 60.0;
pub const LONGEST_STEP: f64 = 120.0;
