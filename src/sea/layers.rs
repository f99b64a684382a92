//! How much of a hull's pieces lies under a level surface.

use glam::{DMat3, DVec3, Vec3};

use crate::hull::Probe;

/// A probe, turned and scaled, as a layer of even thickness between two heights.
#[derive(Clone, Copy)]
pub(super) struct Layer {
    pub centre: DVec3,
    pub volume: f64,
    /// From its centre to the middle of its highest slice.
    pub rise: DVec3,
}

impl Layer {
    pub fn new(probe: &Probe, axes: &DMat3) -> Self {
        let half_size = Vec3::from(probe.half_size).as_dvec3();
        let heights = axes.row(1) * half_size;
        Self {
            centre: *axes * Vec3::from(probe.centre).as_dvec3(),
            volume: f64::from(probe.volume) * axes.determinant().abs(),
            rise: *axes * (half_size * heights.normalize_or(DVec3::Y)),
        }
    }

    /// The share of it that lies under `level`.
    pub fn share(&self, level: f64) -> f64 {
        (0.5 + (level - self.centre.y) / (2.0 * self.rise.y)).clamp(0.0, 1.0)
    }

    /// The centre of its lowest `share`.
    pub fn centre_of(&self, share: f64) -> DVec3 {
        self.centre - self.rise * (1.0 - share)
    }

    /// The area of a level slice.
    pub fn section(&self) -> f64 {
        self.volume / (2.0 * self.rise.y)
    }
}

/// Some pieces of a hull, relative to its origin.
pub(super) struct Layers(pub Vec<Layer>);

impl Layers {
    pub fn new(probes: &[Probe], axes: &DMat3) -> Self {
        Self(probes.iter().map(|probe| Layer::new(probe, axes)).collect())
    }

    pub fn volume(&self) -> f64 {
        self.0.iter().map(|layer| layer.volume).sum()
    }

    pub fn volume_under(&self, level: f64) -> f64 {
        self.0.iter().map(|layer| layer.volume * layer.share(level)).sum()
    }

    /// The centre of what lies under `level`, or of the whole if nothing does.
    pub fn centre_under(&self, level: f64) -> DVec3 {
        let level = if self.volume_under(level) > 0.0 { level } else { f64::INFINITY };
        let moment = |layer: &Layer| layer.centre_of(layer.share(level)) * layer.volume * layer.share(level);
        self.0.iter().map(moment).sum::<DVec3>() / self.volume_under(level).max(f64::MIN_POSITIVE)
    }

    /// The level that has `volume` under it, from the lowest point to the highest.
    pub fn level_of(&self, volume: f64) -> f64 {
        let ends = self.0.iter().map(|layer| (layer.centre.y - layer.rise.y, layer.centre.y + layer.rise.y));
        let (mut low, mut high) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let (mut under_low, mut under_high) = (0.0, self.volume());
        for _ in 0..10 {
            let middle = low.midpoint(high);
            match self.volume_under(middle) {
                under if under < volume => (low, under_low) = (middle, under),
                under => (high, under_high) = (middle, under),
            }
        }
        low + (high - low) * ((volume - under_low) / (under_high - under_low).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
    }
}
