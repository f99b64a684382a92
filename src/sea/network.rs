//! Moves water between tanks and the sea for one step, by the backward Euler method.
//!
//! An explicit step would ring: a wide door can level two small rooms many times over within one frame. So each inlet
//! is taken as a conductance, its rate over its difference of head, and the heads at the end of the step are solved
//! for together. Each new head is then a weighted mean of the old ones, so none overshoots, and a full room passes
//! pressure on. Sills and the shapes of the tanks make the system piecewise linear, and Newton's method solves it.
//! What leaves one tank is added to the next, so water is conserved.

use super::inlet::Inlet;
use super::sparse::System;
use super::tank::{Side, Tank};

/// The conductances are found this many times: at the start of the step, and then at its end as last estimated.
const PASSES: usize = 2;
/// Newton's method nearly always ends within three iterations. After the first number its steps are halved, which
/// breaks a cycle, and after the second it is tried again on a shorter step.
const ITERATIONS: [usize; 2] = [12, 60];
const RETRIES: i32 = 6;
/// The share of a tank's capacity by which its balance may be out.
const TOLERANCE: f64 = 1e-10;
/// Below this difference of head, in metres, the flow is taken to be linear in it, as the square root has no slope at zero.
const LEAST_DROP: f64 = 1e-5;
/// Each retry solves for this share of the time of the one before.
const RETRY_SHARE: f64 = 0.25;

/// An inlet with water at it.
pub(super) struct Link {
    pub inlet: Inlet,
    /// The tank on the inner side, and the one beyond unless that is the sea.
    pub inner: usize,
    pub outer: Option<usize>,
    /// Heads under this move no water.
    threshold: f64,
    conductance: f64,
    /// The cubic metres a second that enter the inner tank.
    pub rate: f64,
}

impl Link {
    pub fn new(mut inlet: Inlet, inner: usize, outer: Option<usize>, tanks: &[Tank]) -> Self {
        let both = || [Some(inner), outer].into_iter().flatten().map(|tank| &tanks[tank]);
        both().for_each(|tank| inlet.raise_to(tank.table.floor));
        let threshold = inlet.low + both().map(|tank| tank.cushion.least).fold(0.0, f64::max);
        Self { inlet, inner, outer, threshold, conductance: 0.0, rate: 0.0 }
    }

    /// The water on its inner side, and beyond.
    pub fn sides(&self, tanks: &[Tank]) -> [Side; 2] {
        let sea = Side { level: self.inlet.sea.height, pressure: 0.0 };
        [tanks[self.inner].water, self.outer.map_or(sea, |tank| tanks[tank].water)]
    }

    fn linearise(&mut self, tanks: &[Tank]) {
        let [inner, outer] = self.sides(tanks);
        let (mut from, to) = if outer.head() > inner.head() { (outer, inner) } else { (inner, outer) };
        let drop = from.head() - to.head().max(self.threshold);
        from.level += (LEAST_DROP - drop).max(0.0);
        self.conductance = self.inlet.rate(from, to) / drop.max(LEAST_DROP);
    }
}

#[derive(Default)]
pub(super) struct Network {
    pub tanks: Vec<Tank>,
    pub links: Vec<Link>,
    system: System,
}

impl Network {
    /// Leaves in each tank its new volume, and in each link its mean rate.
    pub fn advance(&mut self, seconds: f64) {
        for share in (0..RETRIES).map(|retry| RETRY_SHARE.powi(retry)) {
            self.tanks.iter_mut().for_each(Tank::start);
            if (0..PASSES).all(|_| self.solve(seconds * share)) {
                for (tank, excess) in self.tanks.iter_mut().zip(&self.system.values) {
                    tank.volume = if tank.is_full() { tank.capacity() } else { tank.volume + excess };
                }
                return self.links.iter_mut().for_each(|link| link.rate *= share);
            }
        }
        for tank in &mut self.tanks {
            tank.start();
            tank.volume = tank.before;
        }
        self.links.iter_mut().for_each(|link| link.rate = 0.0);
    }

    /// Whether it found the heads at which every tank is in balance.
    fn solve(&mut self, seconds: f64) -> bool {
        self.links.iter_mut().for_each(|link| link.linearise(&self.tanks));
        for iteration in 0..ITERATIONS[1] {
            self.assemble(seconds);
            let is_balanced = |(at, tank): (usize, &Tank)| {
                let rounding = 8.0 * f64::EPSILON * (tank.water.head().abs() + 1.0) * self.system.diagonal[at];
                self.system.values[at].abs() <= TOLERANCE * tank.capacity() + rounding
            };
            if self.tanks.iter().enumerate().all(is_balanced) {
                return true;
            }
            self.system.solve();
            let damping = if iteration < ITERATIONS[0] { 1.0 } else { 0.5 };
            for (tank, change) in self.tanks.iter_mut().zip(&self.system.values) {
                // A full tank or a stiff cushion says nothing of the storage below it, so a fall stops just past each.
                let (head, nudge) = (tank.water.head(), 1e-6 * tank.table.step);
                let kinks = [tank.full_head(), tank.seal_head()].into_iter().filter(|&kink| kink - nudge / 2.0 < head);
                tank.set_head(kinks.map(|kink| kink - nudge).fold(head + change * damping, f64::max));
            }
        }
        false
    }

    /// Sets each link's rate at the present heads. The system gets the water that each tank has received and does not
    /// yet hold, and how that falls as each head rises.
    fn assemble(&mut self, seconds: f64) {
        let system = &mut self.system;
        system.reset(self.tanks.len());
        for (at, tank) in self.tanks.iter().enumerate() {
            (system.diagonal[at], system.values[at]) = (tank.storage, tank.before - tank.volume);
        }
        for link in &mut self.links {
            let heads = link.sides(&self.tanks).map(|side| side.head());
            link.rate = link.conductance * (heads[1].max(link.threshold) - heads[0].max(link.threshold));
            let slopes = heads.map(|head| if head >= link.threshold { link.conductance * seconds } else { 0.0 });
            system.values[link.inner] += link.rate * seconds;
            system.diagonal[link.inner] += slopes[0];
            if let Some(outer) = link.outer {
                system.values[outer] -= link.rate * seconds;
                system.diagonal[outer] += slopes[1];
                system.add(link.inner, outer, -slopes[1]);
                system.add(outer, link.inner, -slopes[0]);
            }
        }
    }
}
