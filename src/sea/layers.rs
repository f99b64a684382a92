//! How much of a hull's pieces lies under a level surface.

use glam::{DMat3, DVec2, DVec3, Vec3};

use crate::hull::Probe;

/// A probe, turned and scaled, as a layer of even thickness between two heights.
#[derive(Clone, Copy)]
pub(super) struct Layer {
    pub centre: DVec3,
    pub volume: f64,
    /// From its centre to the middle of its highest slice.
    pub rise: DVec3,
    /// The area of a level slice.
    pub section: f64,
}

impl Layer {
    /// The share of it that lies under `level`.
    pub fn share(&self, level: f64) -> f64 {
        (0.5 + (level - self.centre.y) / (2.0 * self.rise.y)).clamp(0.0, 1.0)
    }

    /// The centre of its lowest `share`.
    pub fn centre_of(&self, share: f64) -> DVec3 {
        self.centre - self.rise * (1.0 - share)
    }
}

/// Some pieces of a hull, relative to its origin.
pub(super) struct Layers(pub Vec<Layer>);

impl Layers {
    pub fn new(probes: &[Probe], axes: &DMat3) -> Self {
        let (up, unit_volume) = (axes.row(1), axes.determinant().abs());
        let layer = |probe: &Probe| {
            let (half_size, volume) = (Vec3::from(probe.half_size).as_dvec3(), f64::from(probe.volume) * unit_volume);
            let thinness = (up * half_size).length_recip();
            Layer {
                centre: *axes * Vec3::from(probe.centre).as_dvec3(),
                volume,
                rise: *axes * (half_size * half_size * up * thinness),
                section: volume * thinness / 2.0,
            }
        };
        Self(probes.iter().map(layer).collect())
    }

    pub fn volume(&self) -> f64 {
        self.0.iter().map(|layer| layer.volume).sum()
    }

    pub fn volume_under(&self, level: f64) -> f64 {
        self.0.iter().map(|layer| layer.volume * layer.share(level)).sum()
    }

    /// The centre of what lies under `level`, or of the whole if nothing does.
    pub fn centre_under(&self, level: f64) -> DVec3 {
        let (mut moment, mut volume) = (DVec3::ZERO, 0.0);
        for (layer, share) in self.0.iter().map(|layer| (layer, layer.share(level))).filter(|&(_, share)| share > 0.0) {
            moment += layer.centre_of(share) * layer.volume * share;
            volume += layer.volume * share;
        }
        if volume > 0.0 || level == f64::INFINITY {
            moment / volume.max(f64::MIN_POSITIVE)
        } else {
            self.centre_under(f64::INFINITY)
        }
    }

    /// The level that has `volume` under it, from the lowest point to the highest.
    pub fn level_of(&self, volume: f64) -> f64 {
        const BINS: usize = 256;
        let ends = |layer: &Layer| [layer.centre.y - layer.rise.y, layer.centre.y + layer.rise.y];
        let [low, high] = self.0.iter().map(ends).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default();
        let step = (high - low) / BINS as f64;

        // Between two ends of layers, the volume under a height is `section * height - offset`.
        let mut changes = [DVec2::ZERO; BINS];
        for layer in &self.0 {
            for (end, section) in ends(layer).into_iter().zip([layer.section, -layer.section]) {
                changes[(((end - low) / step) as usize).min(BINS - 1)] += DVec2::new(section, section * (end - low));
            }
        }
        let (mut line, mut below) = (DVec2::ZERO, 0.0);
        for (bin, change) in (0..).map(f64::from).zip(changes) {
            line += change;
            let above = line.x * (bin + 1.0) * step - line.y;
            if above > volume.max(0.0) {
                return low + step * (bin + ((volume - below) / (above - below)).max(0.0));
            }
            below = above;
        }
        high
    }
}
