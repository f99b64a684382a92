//! How much of a hull's pieces lies under a level surface.

use glam::{DMat3, DVec2, DVec3, Vec3};

use crate::hull::Probe;

/// A probe's box, turned and scaled. Its height varies along two of its sides: the steepest, and the other two taken
/// together. What lies under a level is then exact for a box that is heeled or trimmed, and close for one that is both.
#[derive(Clone, Copy)]
pub(super) struct Layer {
    pub centre: DVec3,
    pub volume: f64,
    /// Half of each of those sides, pointing upward. The first rises most.
    sides: [DVec3; 2],
}

impl Layer {
    /// Half the thickness of an even layer with its spread of heights.
    pub fn half_height(&self) -> f64 {
        (self.sides[0].y * self.sides[0].y + self.sides[1].y * self.sides[1].y).sqrt()
    }

    /// The share of it that lies under `level`, and the centre of that part.
    #[inline]
    pub fn under(&self, level: f64) -> (f64, DVec3) {
        let ([steep, gentle], depth) = (self.sides, level - self.centre.y);
        // How far the level lies from the nearer of its lowest and its highest edge.
        let from_edge = steep.y + gentle.y - depth.abs();
        if from_edge <= 0.0 {
            return (f64::from(depth > 0.0), self.centre);
        }
        if from_edge >= 2.0 * gentle.y {
            let (along, slant) = (depth / steep.y, gentle.y / steep.y);
            let share = (1.0 + along) / 2.0;
            let moment = steep * (along * along + slant * slant / 3.0 - 1.0) / 4.0 - gentle * slant / 6.0;
            return (share, self.centre + moment / share.max(f64::MIN_POSITIVE));
        }
        // The level cuts off a wedge along that edge.
        let wedge = from_edge * from_edge / (8.0 * steep.y * gentle.y);
        let to_wedge = steep * (1.0 - from_edge / (3.0 * steep.y)) + gentle * (1.0 - from_edge / (3.0 * gentle.y));
        let share = if depth > 0.0 { 1.0 - wedge } else { wedge };
        (share, self.centre - to_wedge * if depth > 0.0 { wedge / share } else { 1.0 })
    }

    pub fn moved(self, offset: DVec3) -> Self {
        Self { centre: self.centre + offset, ..self }
    }
}

/// Some pieces of a hull, turned and scaled about its origin.
#[derive(Clone, Copy)]
pub(super) struct Layers<'a> {
    probes: &'a [Probe],
    axes: DMat3,
}

impl<'a> Layers<'a> {
    pub fn new(probes: &'a [Probe], axes: DMat3) -> Self {
        Self { probes, axes }
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Layer> {
        let (up, unit_volume) = (self.axes.row(1), self.axes.determinant().abs());
        self.probes.iter().map(move |probe| {
            let half_size = Vec3::from(probe.half_size).as_dvec3();
            let rises = up * half_size;
            let steepest = DVec3::AXES[rises.abs().max_position()];
            let [a, b] = [steepest, DVec3::ONE - steepest]
                .map(|axes| self.axes * (half_size * (rises * axes).normalize_or_zero()));
            let (centre, volume) =
                (self.axes * Vec3::from(probe.centre).as_dvec3(), f64::from(probe.volume) * unit_volume);
            Layer { centre, volume, sides: if a.y >= b.y { [a, b] } else { [b, a] } }
        })
    }

    pub fn volume(&self) -> f64 {
        self.iter().map(|layer| layer.volume).sum()
    }

    pub fn volume_under(&self, level: f64) -> f64 {
        self.iter().map(|layer| layer.volume * layer.under(level).0).sum()
    }

    /// The centre of what lies under `level`, or of the whole if nothing does.
    pub fn centre_under(&self, level: f64) -> DVec3 {
        let (mut moment, mut volume) = (DVec3::ZERO, 0.0);
        for layer in self.iter() {
            let (share, centre) = layer.under(level);
            moment += centre * layer.volume * share;
            volume += layer.volume * share;
        }
        if volume > 0.0 || level == f64::INFINITY {
            moment / volume.max(f64::MIN_POSITIVE)
        } else {
            self.centre_under(f64::INFINITY)
        }
    }

    /// The level that has `volume` under it, by bisection. A [`LevelTable`] is quicker, and coarser.
    pub fn level_of(&self, volume: f64) -> f64 {
        let [low, high] = self.ends();
        // A box reaches further than the even layer that stands for it.
        let [mut low, mut high] = [low - (high - low), high + (high - low)];
        let whole = self.volume() * (1.0 - 1e-12);
        for _ in 0..40 {
            let middle = low.midpoint(high);
            *(if self.volume_under(middle) > volume.min(whole) { &mut high } else { &mut low }) = middle;
        }
        high
    }

    /// Each piece as a layer of even thickness: its lowest and its highest level, and its volume in any unit.
    #[inline]
    fn slabs(&self) -> impl Iterator<Item = ([f64; 2], f64)> {
        let up = self.axes.row(1);
        self.probes.iter().map(move |probe| {
            let (middle, half) =
                (up.dot(Vec3::from(probe.centre).into()), (up * Vec3::from(probe.half_size).as_dvec3()).length());
            ([middle - half, middle + half], probe.volume.into())
        })
    }

    fn ends(&self) -> [f64; 2] {
        self.slabs().map(|(ends, _)| ends).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default()
    }
}

/// The rows of a level table. With these, a level is right to 0.3% of the volume under it in a V-shaped bilge.
const ROWS: usize = 64;

/// A tank's level table: the volume of water in a space at evenly spaced levels, for one attitude of the boat.
#[derive(Clone)]
pub(super) struct LevelTable {
    pub floor: f64,
    /// The height of one row.
    pub step: f64,
    /// From nothing at the floor to the capacity at the top.
    pub volumes: [f64; ROWS + 1],
}

impl LevelTable {
    /// `origin` is the height of the hull's origin. The table is scaled to hold exactly `capacity`.
    pub fn new(layers: &Layers, origin: f64, capacity: f64) -> Self {
        let [low, high] = layers.ends();
        let step = (high - low) / ROWS as f64;
        // Between two ends of layers, the volume under a height is `section * height - offset`.
        let (mut changes, per_step) = ([DVec2::ZERO; ROWS], step.recip());
        let mut whole = 0.0;
        for (ends, volume) in layers.slabs() {
            let section = volume / (ends[1] - ends[0]);
            whole += volume;
            for (end, section) in ends.into_iter().zip([section, -section]) {
                changes[(((end - low) * per_step) as usize).min(ROWS - 1)] += DVec2::new(1.0, end - low) * section;
            }
        }
        let (mut line, mut volumes) = (DVec2::ZERO, [0.0; ROWS + 1]);
        for (row, change) in changes.into_iter().enumerate() {
            line += change;
            // Every row holds a little, so that each volume has one level.
            volumes[row + 1] = (line.x * (row + 1) as f64 * step - line.y).max(volumes[row] + 1e-6 * whole);
        }
        let last = volumes[ROWS];
        Self { floor: origin + low, step, volumes: volumes.map(|volume| volume / last * capacity) }
    }

    pub fn capacity(&self) -> f64 {
        self.volumes[ROWS]
    }

    pub fn top(&self) -> f64 {
        self.row_level(ROWS)
    }

    pub fn row_level(&self, row: usize) -> f64 {
        self.floor + self.step * row as f64
    }

    /// The area of the water's surface within a row.
    pub fn section(&self, row: usize) -> f64 {
        (self.volumes[row + 1] - self.volumes[row]) / self.step
    }

    /// The last row at whose lower edge `is_reached` holds, or else the first.
    pub fn find_row(&self, is_reached: impl Fn(usize) -> bool) -> usize {
        (0..ROWS.ilog2()).rev().fold(0, |row, bit| if is_reached(row | 1 << bit) { row | 1 << bit } else { row })
    }

    pub fn volume_under(&self, level: f64) -> f64 {
        let row = (((level - self.floor) / self.step) as usize).min(ROWS - 1);
        (self.volumes[row] + (level - self.row_level(row)) * self.section(row)).max(0.0).min(self.capacity())
    }

    pub fn level_of(&self, volume: f64) -> f64 {
        let row = self.find_row(|row| self.volumes[row] <= volume);
        self.row_level(row) + (volume - self.volumes[row]) / self.section(row)
    }
}
