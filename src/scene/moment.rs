//! A snapshot of the simulation, to go back to.

use std::sync::Arc;

use super::solver::Solver;
use super::{Boat, Droplet};

/// All that the simulation changes, at one time.
#[derive(Debug)]
pub(super) struct Moment {
    pub time: f64,
    /// Those that are simulated.
    pub boats: Vec<Boat>,
    pub droplets: Vec<Droplet>,
    pub solver: Solver,
}

impl Moment {
    /// Whether the same boats move in it.
    pub fn has(&self, boats: &[Boat]) -> bool {
        // Events change a boat's asset, but not what they change it to.
        let identity =
            |boat: &Boat| (Arc::as_ptr(boat.edits.first().map_or(&boat.asset, |it| &it.asset)), boat.pose.scale);
        self.boats.iter().map(identity).eq(boats.iter().filter(|boat| boat.is_simulated()).map(identity))
    }
}
