//! Going back in time: the world keeps some of its past, and simulates again from there.

use std::sync::Arc;

use super::moment::Moment;
use super::{Boat, World};

/// The most moments that are kept, and the most boats in all of them together.
const MOST: [usize; 2] = [128, 20_000];
/// Seconds between the latest moments. Older ones are thinned out.
const SPACING: f64 = 0.5;

impl World {
    /// Goes to the tick nearest to another time, earlier or later. If nothing else was changed, the
    /// boats are then exactly where they were, or would have been, at that time.
    ///
    /// Before the start they are put afloat afresh. [`World::step`] says what a long way forward does.
    pub fn seek(&mut self, time: f64) {
        if !time.is_finite() {
            return;
        }
        let latest = time + Self::TICK / 2.0;
        if self.time > latest {
            let kept = self.history.partition_point(|moment| moment.time <= latest);
            self.history.truncate(kept.max(1));
            if let Some(moment) = self.history.last().filter(|moment| moment.has(&self.boats)).cloned() {
                self.carrying_camera(|world| world.restore(&moment));
            }
            if self.time > latest {
                self.jump(time);
            }
        }
        self.owed = 0.0;
        self.step(((time - self.time) / Self::TICK).round() * Self::TICK);
    }

    /// Keeps the present, if it is time to.
    pub(super) fn remember(&mut self) {
        let (history, now) = (&mut self.history, self.time);
        let since = history.last().map_or(f64::INFINITY, |last| now - last.time);
        if (0.0..SPACING).contains(&since) {
            return;
        }
        if since < 0.0 || history.last().is_none_or(|last| !last.has(&self.boats)) {
            history.clear();
        }
        let boats: Vec<Boat> = self.boats.iter().filter(|boat| boat.is_simulated()).cloned().collect();
        let most = (MOST[1] / boats.len().max(1)).clamp(2, MOST[0]);
        history.push(Arc::new(Moment {
            time: now,
            boats,
            droplets: self.droplets.clone(),
            solver: self.solver.clone(),
        }));
        if history.len() > most {
            // The one that leaves the smallest gap for its age, so that a short way back stays quick.
            let gap = |at: &usize| (history[at + 1].time - history[at - 1].time) / (now - history[*at].time);
            let spare = (1..history.len() - 1).min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(0);
            history.remove(spare);
        }
    }

    /// Takes back what the simulation changes, and leaves the user's settings as they are now.
    fn restore(&mut self, moment: &Moment) {
        for (boat, then) in self.boats.iter_mut().filter(|boat| boat.is_simulated()).zip(&moment.boats) {
            let Boat { pose, velocity, spin, wake, flood, mut flooding, .. } = then.clone();
            (boat.pose, boat.velocity, boat.spin, boat.wake, boat.flood) = (pose, velocity, spin, wake, flood);
            flooding.airtight = boat.flooding.airtight;
            if Arc::ptr_eq(&boat.asset, &then.asset) {
                flooding.pumps = std::mem::take(&mut boat.flooding.pumps);
            } else {
                (boat.asset, boat.mass) = (Arc::clone(&then.asset), then.mass);
            }
            boat.flooding = flooding;
        }
        (self.time, self.droplets, self.solver) = (moment.time, moment.droplets.clone(), moment.solver.clone());
    }
}
