//! One space, as the flow solver sees it: how much water it holds at each hydraulic head.
//!
//! Every pressure here is a head: metres of sea water above the pressure of the open air. The head of a tank is the
//! level of its water plus the pressure of its air. In a full tank it goes on rising while the volume stays.

use super::layers::LevelTable;
use super::{ATMOSPHERE, DENSITY, GRAVITY};

/// The pascals in one metre of head.
pub(super) const PASCALS: f64 = DENSITY * GRAVITY;
/// The pressure of the open air above a vacuum.
pub(super) const OPEN_AIR: f64 = ATMOSPHERE / PASCALS;

/// How the air in a tank answers the water. It keeps one pressure while it can bubble out, and then follows Boyle's law.
#[derive(Clone, Copy)]
pub(super) struct Cushion {
    /// The pressure while air can leave.
    pub least: f64,
    /// The volume of water that covers its last way out. It is infinite if none does.
    pub seal: f64,
    /// The volume of water that would leave the air no room at all.
    limit: f64,
}

impl Cushion {
    /// Air that stays at one pressure.
    pub fn free(pressure: f64) -> Self {
        Self { least: pressure, seal: f64::INFINITY, limit: f64::INFINITY }
    }

    /// `air` cubic metres at `pressure` over `water`, which are trapped as long as there is more water than `seal`.
    pub fn trapped(pressure: f64, air: f64, water: f64, seal: f64) -> Self {
        let (amount, limit) = ((pressure + OPEN_AIR) * air, water + air);
        // Water that runs out draws air in behind it, so there is never suction.
        let seal = seal.max(limit - amount / OPEN_AIR);
        Self { least: (amount / (limit - seal) - OPEN_AIR).max(0.0), seal, limit }
    }

    /// The absolute pressure of the trapped air times its volume, which Boyle's law keeps constant.
    fn amount(&self) -> f64 {
        (self.least + OPEN_AIR) * (self.limit - self.seal)
    }

    fn pressure(&self, water: f64) -> f64 {
        if water > self.seal { self.amount() / (self.limit - water).max(0.0) - OPEN_AIR } else { self.least }
    }
}

/// The water on one side of an inlet.
#[derive(Clone, Copy)]
pub(super) struct Side {
    /// Its surface. In a full tank it is the height to which it would rise in a pipe.
    pub level: f64,
    /// That of the air over it.
    pub pressure: f64,
}

impl Side {
    pub fn head(&self) -> f64 {
        self.level + self.pressure
    }
}

pub(super) struct Tank {
    pub space: usize,
    pub table: LevelTable,
    pub cushion: Cushion,
    /// The cubic metres of water at the start of the step.
    pub before: f64,
    /// The solver's estimate for the end of the step, with the volume that goes with it.
    pub water: Side,
    pub volume: f64,
    /// The cubic metres that one more metre of head adds.
    pub storage: f64,
    /// The height of the highest inlet that does not join its air to other air.
    pub highest_exit: f64,
    /// Whether its air reaches one of those.
    pub is_bubbling: bool,
}

impl Tank {
    pub fn new(space: usize, table: LevelTable, share: f64, pressure: f64) -> Self {
        let volume = share * table.capacity();
        let level = table.level_of(volume);
        let water =
            if share < 1.0 { Side { level, pressure } } else { Side { level: level + pressure, pressure: 0.0 } };
        let (cushion, highest_exit) = (Cushion::free(0.0), f64::NEG_INFINITY);
        Self { space, table, cushion, before: volume, water, volume, storage: 0.0, highest_exit, is_bubbling: false }
    }

    /// Sets the estimate to the water that it starts with, under its cushion.
    pub fn start(&mut self) {
        let level = if self.before < self.capacity() { self.table.level_of(self.before) } else { self.water.level };
        self.set_head(level + self.cushion.pressure(self.before));
    }

    pub fn capacity(&self) -> f64 {
        self.table.capacity()
    }

    /// The head at which it is just full. It is infinite over trapped air.
    pub fn full_head(&self) -> f64 {
        self.table.top() + self.cushion.pressure(self.capacity())
    }

    /// The head at which its air is just trapped.
    pub fn seal_head(&self) -> f64 {
        self.table.level_of(self.cushion.seal.min(self.capacity())) + self.cushion.least
    }

    pub fn is_full(&self) -> bool {
        self.water.head() >= self.full_head()
    }

    pub fn set_head(&mut self, head: f64) {
        let (table, cushion) = (&self.table, &self.cushion);
        if head >= self.full_head() {
            let pressure = cushion.pressure(table.capacity());
            (self.water, self.volume) = (Side { level: head - pressure, pressure }, table.capacity());
            // Not quite zero, so that a group of full tanks with no way out still has a solution.
            self.storage = 1e-9 * table.capacity() / table.step;
            return;
        }
        let head = head.max(table.floor + cushion.least);
        let row = table.find_row(|row| table.row_level(row) + cushion.pressure(table.volumes[row]) <= head);
        let (base, below, section) = (table.row_level(row), table.volumes[row], table.section(row));
        (self.volume, self.storage) = (below + (head - cushion.least - base) * section, section);
        if self.volume > cushion.seal {
            // The level is linear in the air's volume, and the pressure is its reciprocal: together, a quadratic.
            let (amount, linear) = (cushion.amount(), head + OPEN_AIR - base - (cushion.limit - below) / section);
            let root = (linear * linear + 4.0 * amount / section).sqrt();
            let air = if linear > 0.0 { 2.0 * amount / (linear + root) } else { (root - linear) * section / 2.0 };
            (self.volume, self.storage) = (cushion.limit - air, (section.recip() + amount / (air * air)).recip());
        }
        let level = base + (self.volume - below) / section;
        self.water = Side { level, pressure: head - level };
    }
}
