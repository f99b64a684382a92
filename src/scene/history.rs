//! Going back in time: the world keeps some of its past, and simulates again from there.

use std::sync::Arc;

use super::solver::Solver;
use super::{Boat, Droplet, World};

/// The most moments that are kept, and the most boats in all of them together.
const MOST: [usize; 2] = [128, 20_000];
/// Seconds between moments, until they have to be thinned out.
const SPACING: f64 = 0.5;

/// Moments of the past, oldest first.
#[derive(Clone, Debug, Default)]
pub(super) struct History {
    moments: Vec<Arc<Moment>>,
    /// How often every other one was dropped.
    thinnings: i32,
}

#[derive(Debug)]
struct Moment {
    time: f64,
    boats: Vec<Boat>,
    droplets: Vec<Droplet>,
    solver: Solver,
}

impl Moment {
    /// Whether the same boats move in it.
    fn has(&self, boats: &[Boat]) -> bool {
        let same = |(a, b): (&Boat, &Boat)| {
            Arc::ptr_eq(&a.asset, &b.asset) && (a.motion, a.pose.scale) == (b.motion, b.pose.scale)
        };
        self.boats.len() == boats.len() && self.boats.iter().zip(boats).all(same)
    }
}

impl World {
    /// Goes to the tick nearest to another time, earlier or later. If nothing else was changed, the
    /// boats are then exactly where they were, or would have been, at that time.
    ///
    /// Before the start, or more than [`World::LONGEST_STEP`] away, they are put afloat afresh.
    pub fn seek(&mut self, time: f64) {
        if !time.is_finite() {
            return;
        }
        let latest = time + Self::TICK / 2.0;
        if self.time > latest {
            self.history.moments.retain(|moment| moment.time <= latest);
            match self.history.moments.last().filter(|moment| moment.has(&self.boats)).cloned() {
                Some(moment) => self.carrying_camera(|world| world.restore(&moment)),
                None => self.jump(time),
            }
        }
        self.owed = 0.0;
        self.step(((time - self.time) / Self::TICK).round() * Self::TICK);
    }

    /// Keeps the present, if it is time to.
    pub(super) fn remember(&mut self) {
        let History { moments, thinnings } = &mut self.history;
        let since = moments.last().map_or(f64::INFINITY, |last| self.time - last.time);
        if (0.0..SPACING * 2f64.powi(*thinnings)).contains(&since) {
            return;
        }
        if since < 0.0 || moments.last().is_none_or(|last| !last.has(&self.boats)) {
            (*moments, *thinnings) = Default::default();
        }
        if moments.len() >= (MOST[1] / self.boats.len().max(1)).clamp(2, MOST[0]) {
            (*moments, *thinnings) = (moments.iter().step_by(2).cloned().collect(), *thinnings + 1);
        }
        let (boats, droplets, solver) = (self.boats.clone(), self.droplets.clone(), self.solver.clone());
        moments.push(Arc::new(Moment { time: self.time, boats, droplets, solver }));
    }

    /// Takes back what the simulation changes, and leaves the user's settings as they are now.
    fn restore(&mut self, moment: &Moment) {
        for (boat, then) in self.boats.iter_mut().zip(&moment.boats).filter(|(boat, _)| boat.moves()) {
            let Boat { pose, velocity, spin, wake, flood, .. } = then.clone();
            (boat.pose, boat.velocity, boat.spin, boat.wake, boat.flood) = (pose, velocity, spin, wake, flood);
        }
        (self.time, self.droplets, self.solver) = (moment.time, moment.droplets.clone(), moment.solver.clone());
    }
}
