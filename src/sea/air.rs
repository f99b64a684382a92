//! The air in a boat: which spaces share it, where it can leave, and what its pressure becomes.
//!
//! Spaces that are joined above the water form one pocket. A pocket with an opening to the sky is at the pressure of
//! the open air. One that reaches an opening with water behind it bubbles out as fast as water comes in, so its pressure
//! does not rise. Any other is trapped. Pressures are heads, as in `tank.rs`.

use super::tank::{Cushion, OPEN_AIR, PASCALS, Tank};

/// Less air than would fill this share of a space seeps away, so that a sunken boat becomes one with the sea.
const LEAST_AIR: f64 = 0.01;

/// Disjoint sets of spaces.
#[derive(Default)]
pub(super) struct Groups(Vec<usize>);

impl Groups {
    pub fn reset(&mut self, count: usize) {
        self.0.clear();
        self.0.extend(0..count);
    }

    pub fn root(&mut self, mut at: usize) -> usize {
        while self.0[at] != at {
            self.0[at] = self.0[self.0[at]];
            at = self.0[at];
        }
        at
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let [a, b] = [a, b].map(|at| self.root(at));
        self.0[a.max(b)] = a.min(b);
    }
}

#[derive(Clone, Copy, Default)]
struct Pocket {
    volume: f64,
    /// Its absolute pressure times its volume.
    amount: f64,
    /// The least pressure behind any opening that it reaches.
    relief: Option<f64>,
    is_vented: bool,
    tanks: u32,
}

impl Pocket {
    fn pressure(&self) -> f64 {
        let own = if self.is_vented || self.volume <= 0.0 { 0.0 } else { self.amount / self.volume - OPEN_AIR };
        own.min(self.relief.unwrap_or(f64::INFINITY)).max(0.0)
    }
}

/// Use it in the order of its methods.
#[derive(Default)]
pub(super) struct Air {
    groups: Groups,
    /// For each space. Once they are gathered, only that of each group's root counts.
    pockets: Vec<Pocket>,
}

impl Air {
    pub fn reset(&mut self, spaces: usize) {
        self.groups.reset(spaces);
        self.pockets.clear();
        self.pockets.resize(spaces, Pocket::default());
    }

    pub fn join(&mut self, a: usize, b: usize) {
        self.groups.join(a, b);
    }

    /// Opens a space to the sky.
    pub fn vent(&mut self, space: usize) {
        self.pocket(space).is_vented = true;
    }

    /// Lets the air of a space bubble into water at some pressure.
    pub fn relieve(&mut self, space: usize, pressure: f64) {
        let relief = &mut self.pocket(space).relief;
        *relief = Some(relief.map_or(pressure, |other| other.min(pressure)));
    }

    /// Sums up each pocket, from the cubic metres and the pascals of air in each space.
    pub fn gather(&mut self, spaces: impl Iterator<Item = (f64, f64)>, tanks: &[Tank]) {
        for (space, (volume, pascals)) in spaces.enumerate() {
            let own = self.pockets[space];
            own.relief.into_iter().for_each(|pressure| self.relieve(space, pressure));
            let pocket = self.pocket(space);
            pocket.is_vented |= own.is_vented;
            pocket.volume += volume;
            pocket.amount += volume * (pascals / PASCALS + OPEN_AIR);
        }
        tanks.iter().for_each(|tank| self.pocket(tank.space).tanks += 1);
    }

    /// Whether it would matter in this step if a space were vented.
    pub fn wants_vent(&mut self, space: usize) -> bool {
        let pocket = self.pocket(space);
        pocket.tanks > 0 && !pocket.is_vented && pocket.volume > 0.0
    }

    pub fn cushion(&mut self, tank: &Tank) -> Cushion {
        let pocket = *self.pocket(tank.space);
        let (pressure, seal) = (pocket.pressure(), tank.table.volume_under(tank.highest_exit));
        let water = tank.before.max(seal);
        let air = pocket.volume - (water - tank.before);
        if pocket.is_vented || air * (1.0 + pressure / OPEN_AIR) < LEAST_AIR * tank.capacity() {
            Cushion::free(0.0)
        } else if pocket.relief.is_some() && !tank.is_bubbling {
            Cushion::free(pressure)
        } else {
            // Each tank may press on its share of the pocket, so that together they cannot overshoot.
            Cushion::trapped(pressure, air / f64::from(pocket.tanks), water, seal)
        }
    }

    /// Writes the pascals in each space, now that the tanks hold their new volumes.
    pub fn compress(&mut self, tanks: &[Tank], pascals: &mut [f64]) {
        for pocket in &mut self.pockets {
            (pocket.amount, pocket.relief) = ((pocket.pressure() + OPEN_AIR) * pocket.volume, None);
        }
        for Tank { space, cushion, before, volume, .. } in tanks {
            let (pocket, bubbled) = (self.pocket(*space), volume.min(cushion.seal) - before.min(cushion.seal));
            pocket.amount -= (cushion.least + OPEN_AIR) * bubbled;
            pocket.volume -= volume - before;
            // Air that seeps away has no pressure.
            pocket.is_vented |= cushion.seal.is_infinite() && cushion.least == 0.0 && pocket.tanks == 1;
        }
        for (space, pascals) in pascals.iter_mut().enumerate() {
            *pascals = self.pocket(space).pressure() * PASCALS;
        }
        for tank in tanks.iter().filter(|tank| tank.is_full()) {
            pascals[tank.space] = (tank.water.head() - tank.table.top()).max(0.0) * PASCALS;
        }
    }

    fn pocket(&mut self, space: usize) -> &mut Pocket {
        &mut self.pockets[self.groups.root(space)]
    }
}
