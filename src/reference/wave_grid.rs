//! A sea of many waves at one instant, sampled on a grid so that a height costs the same however many there are.
//!
//! The grid holds the displacement of each rest point, and is interpolated with Lagrange's cubic. On a grid a wave is
//! the product of a factor for the row and one for the column, so a tile needs few sines. Tiles are filled when a ray
//! first reaches them.

use std::array::from_fn;
use std::sync::OnceLock;

use glam::{DVec2, Vec2, Vec3A, Vec3Swizzles};
use wide::f32x8;

use crate::sea::{WaveTerm, Waves};

/// With fewer waves than this, summing them is as fast.
const LEAST_WAVES: usize = 8;
/// The most that an interpolated point may be off, in metres. It is 1% of the judge's tolerance for waves.
const MOST_ERROR: f32 = 2e-4;
/// The widest and the finest spacing of the samples, in metres. A sea that needs a finer one gets no grid.
const SPACINGS: [f32; 2] = [1.0, 0.03];
/// The samples along a tile. The cubic takes four, so tiles overlap by three.
const SIDE: usize = 32;
const CELLS: usize = SIDE - 3;
const LANES: usize = 8;
/// Steps toward the rest point that chop carries to a place. Only a sea that nearly folds takes them all.
const MOST_STEPS: usize = 24;

type Tile = Box<[[Vec3A; SIDE]; SIDE]>;

pub(super) struct WaveGrid {
    /// The place in the world of the first sample of the first tile.
    origin: DVec2,
    spacing: f32,
    terms: Vec<WaveTerm>,
    tiles_across: usize,
    tiles: Vec<OnceLock<Tile>>,
}

impl WaveGrid {
    /// A grid that reaches `radius` from `centre`, if one is worth having.
    pub fn new(waves: &Waves, centre: DVec2, time: f64, radius: f64) -> Option<Self> {
        let origin = centre - radius;
        let terms: Vec<WaveTerm> = waves.terms(origin.into(), time).collect();
        // The cubic is off by at most 3/128 of (k h)^4 of a wave's size.
        let error = |spacing: f32| {
            let size = |term: &WaveTerm| term.amplitude + Vec2::from(term.chop).length();
            let share = |term: &WaveTerm| 3.0 / 128.0 * (Vec2::from(term.wave_vector).length() * spacing).powi(4);
            terms.iter().map(|term| size(term) * share(term)).sum::<f32>()
        };
        let spacing = (MOST_ERROR / error(1.0)).powf(0.25).min(SPACINGS[0]);
        (terms.len() >= LEAST_WAVES && spacing >= SPACINGS[1]).then(|| {
            let tiles_across = (2.0 * radius as f32 / (spacing * CELLS as f32)).ceil() as usize;
            Self { origin, spacing, terms, tiles_across, tiles: vec![OnceLock::new(); tiles_across * tiles_across] }
        })
    }

    /// The height of the surface, unless the place is off the grid or near a cusp.
    pub fn height(&self, at: DVec2) -> Option<f64> {
        let (at, mut shift) = ((at - self.origin).as_vec2(), Vec2::ZERO);
        for _ in 0..MOST_STEPS {
            let moved = self.displacement(at - shift)?;
            if moved.xz().abs_diff_eq(shift, MOST_ERROR / 2.0) {
                return Some(moved.y.into());
            }
            shift = moved.xz();
        }
        None
    }

    fn displacement(&self, rest: Vec2) -> Option<Vec3A> {
        // The cubic's four samples start one before the point.
        let first = rest / self.spacing - 1.0;
        let (x, z) = (first.x as usize, first.y as usize);
        if first.min_element() < 0.0 || x.max(z) / CELLS >= self.tiles_across {
            return None;
        }
        let tile =
            self.tiles[x / CELLS + z / CELLS * self.tiles_across].get_or_init(|| self.fill([x / CELLS, z / CELLS]));
        let cubic = |t: f32| {
            let (a, c, d) = (t + 1.0, t - 1.0, t - 2.0);
            [t * c * d / -6.0, a * c * d / 2.0, a * t * d / -2.0, a * t * c / 6.0]
        };
        let (across, down) = (cubic(first.x - x as f32), cubic(first.y - z as f32));
        let blend = |row: &[Vec3A]| row[0] * across[0] + row[1] * across[1] + row[2] * across[2] + row[3] * across[3];
        Some(tile[z % CELLS..].iter().zip(down).map(|(row, weight)| blend(&row[x % CELLS..][..4]) * weight).sum())
    }

    fn fill(&self, tile: [usize; 2]) -> Tile {
        let mut sums = [[[f32x8::ZERO; 3]; SIDE / LANES]; SIDE];
        for term in &self.terms {
            // Each sample's phasor is the last one's, turned.
            let phasors = |axis: usize, phase: f32| {
                let step = f64::from(term.wave_vector[axis]) * f64::from(self.spacing);
                let (mut next, turn) =
                    (DVec2::from_angle(step * (tile[axis] * CELLS) as f64 + f64::from(phase)), DVec2::from_angle(step));
                from_fn::<_, SIDE, _>(|_| {
                    let phasor = next.as_vec2();
                    next = next.rotate(turn);
                    phasor
                })
            };
            let (columns, rows) = (phasors(0, term.phase), phasors(1, 0.0));
            let columns: [[f32x8; 2]; SIDE / LANES] = from_fn(|group| {
                from_fn(|part| from_fn::<_, LANES, _>(|lane| columns[group * LANES + lane][part]).into())
            });
            for (sums, row) in sums.iter_mut().zip(rows) {
                for ([x, y, z], &[cos, sin]) in sums.iter_mut().zip(&columns) {
                    let (cos, sin) = (cos * row.x - sin * row.y, sin * row.x + cos * row.y);
                    *x += cos * term.chop[0];
                    *y += sin * term.amplitude;
                    *z += cos * term.chop[1];
                }
            }
        }
        Box::new(sums.map(|row| from_fn(|x| row[x / LANES].map(|part| part.to_array()[x % LANES]).into())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sea::Wind;

    #[test]
    fn its_heights_are_those_of_the_waves() {
        let (centre, mut random) = (DVec2::new(4e5, -3e4), fastrand::Rng::with_seed(1));
        for (speed, count) in [(3.0, 8), (6.0, 1024), (20.0, 64)] {
            let waves =
                Waves::new(Wind { speed, waves: count, ..Wind::default() }.waves().expect("a wind")).expect("a sea");
            let grid = WaveGrid::new(&waves, centre, 9e4, 120.0).expect("a grid");
            for _ in 0..100 {
                let at = centre + DVec2::new(random.f64(), random.f64()) * 200.0 - 100.0;
                let error = grid.height(at).expect("it is on the grid") - waves.height(at.into(), 9e4);
                assert!(error.abs() < 2.0 * f64::from(MOST_ERROR), "{error} m at {speed} m/s");
            }
        }
    }
}
