//! The sea's level of detail in one frame: how fine its grid must be, and how far out each wave is drawn.
//!
//! A *pit* is the hollow that `push-down` makes in the sea around a boat.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Quality;
use super::constants::LEADING_WAVES;
use super::eye::Eye;
use super::grid::{Grid, MIN_CELLS, Tile};
use super::instance::Instance;
use crate::scene::World;
use crate::sea::WaveTerm;

/// Waves of this length and more are drawn to within 1 cm out to [`EXACT_RANGE`].
const LONG_WAVE: f32 = 8.0;
const EXACT_RANGE: f32 = 30.0;
/// How far a triangle may be from the surface that it stands for, with a margin.
const TOLERANCE: f32 = 0.008;
/// More than f32 can move a vertex.
const ROUNDING: f32 = 1e-3;
/// The limits of the cell under the eye, in metres.
const FINEST_CELL: f32 = 1.0 / 32.0;
const COARSEST_CELL: f32 = 0.25;
/// A pit's slope gets two cells, but counts as at least this wide in metres.
const MIN_PIT_EDGE: f32 = 0.1;
/// The most cells that a level may reach for the sake of boats, at high and low quality. It bounds the number of tiles.
const FINE_REACH_CELLS: f32 = 256.0;
const COARSE_REACH_CELLS: f32 = 64.0;
/// At high quality each level reaches one more cell for each pixel in this angle, in radians, up to [`MAX_CELLS`].
/// That keeps cells about a dozen pixels wide at any resolution.
const CELL_ANGLE: f32 = 0.08;
const MAX_CELLS: f32 = 512.0;
/// The most for a view 90 degrees wide. A wider view has more tiles in each level, and so gets fewer.
const WIDE_VIEW_CELLS: f32 = 96.0;

/// Laid out as `Wave` in `frame.glsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct DrawnWave {
    wave_vector: Vec2,
    phase: f32,
    amplitude: f32,
    chop: Vec2,
    fade_from: f32,
    wavelength: f32,
}

impl DrawnWave {
    pub const NONE: Self =
        Self { wave_vector: Vec2::ZERO, phase: 0.0, amplitude: 0.0, chop: Vec2::ZERO, fade_from: 1.0, wavelength: 1.0 };
}

pub struct SeaLod {
    pub grid: Grid,
    /// Highest first.
    pub waves: Vec<DrawnWave>,
    deepest_pit: f32,
}

impl SeaLod {
    pub fn new(world: &World, quality: Quality, eye: &Eye, instances: &[Instance]) -> Self {
        let sea = world.waves();
        let mut terms: Vec<_> =
            sea.terms(eye.position.xz().into(), world.time).filter(|term| term.amplitude > 0.0).collect();
        terms.sort_by(|a, b| b.amplitude.total_cmp(&a.amplitude));
        let is_fine = quality == Quality::High;
        let shift = sea.max_shift() as f32;
        let far_side = |instance: &Instance| instance.centre().length() + instance.radius + shift;
        let seen = || instances.iter().filter(|instance| instance.is_visible);
        let boats = seen().map(far_side).fold(0.0, f32::max);
        let pits: Vec<_> = seen()
            .filter_map(|instance| Some((instance.push_down?.soft_edge.max(MIN_PIT_EDGE) / 2.0, far_side(instance))))
            .collect();
        let pit_cell = pits.iter().map(|pit| pit.0).fold(f32::INFINITY, f32::min);

        let long_cell = widest_cell(terms.iter().filter(|term| term.wavelength >= LONG_WAVE));
        let any_cell = widest_cell(terms.iter());
        let budget = if is_fine { FINE_REACH_CELLS } else { COARSE_REACH_CELLS };
        let reach = |cell: f32| {
            let is_needed = |widest: f32| 2.0 * cell > widest;
            let exact = (is_fine && is_needed(long_cell.max(2.0 * FINEST_CELL))).then_some(EXACT_RANGE + shift);
            let around_boats = (is_fine && is_needed(any_cell)).then_some(boats);
            let around_pits = pits.iter().filter(|pit| is_needed(pit.0)).map(|pit| pit.1);
            around_pits.chain(around_boats).map(|far| far.min(budget * cell)).chain(exact).fold(0.0, f32::max)
        };
        let wanted = if is_fine { any_cell / 2.0 } else { 2.0 * any_cell };
        let finest = wanted.min(pit_cell).clamp(FINEST_CELL, COARSEST_CELL).log2().floor().exp2();
        let cells = if is_fine && !terms.is_empty() {
            (CELL_ANGLE / eye.pixel()).clamp(MIN_CELLS, MAX_CELLS)
        } else {
            MIN_CELLS
        };
        let cells = cells.min(WIDE_VIEW_CELLS / eye.reach.x).max(MIN_CELLS);

        let deepest_pit =
            instances.iter().filter_map(|instance| instance.push_down).map(|push| push.depth).fold(0.0, f32::max);
        let slack = Vec3::new(shift, sea.max_height() as f32 + deepest_pit, shift) + ROUNDING;
        let grid = Grid::new(eye, 0.0, slack, finest, cells, reach);
        let drawn = |term: &WaveTerm| DrawnWave {
            wave_vector: term.wave_vector.into(),
            phase: term.phase,
            amplitude: term.amplitude,
            chop: term.chop.into(),
            fade_from: grid.fade_from(term.wavelength),
            wavelength: term.wavelength,
        };
        Self { waves: terms.iter().map(drawn).collect(), grid, deepest_pit }
    }

    /// How many of the highest waves the shaders sum from the uniform buffer, rounded up so that few counts need pipelines of their own.
    pub fn leading(&self) -> u32 {
        [0, 4].into_iter().find(|&count| self.waves.len() <= count as usize).unwrap_or(LEADING_WAVES)
    }

    /// A tighter box than [`Grid::bounds`], from where each wave is in its cycle on this tile.
    pub fn bounds(&self, tile: &Tile) -> (Vec3, Vec3) {
        let (mut min, mut max) = self.grid.rest_bounds(tile);
        let (middle, half) = (min.midpoint(max).xz(), (max - min).xz() / 2.0);
        let furthest = self.grid.distance(middle.abs() + half);
        for wave in &self.waves {
            let (sin, cos) = (wave.wave_vector.dot(middle) + wave.phase).sin_cos();
            let spread = if furthest < wave.fade_from { wave.wave_vector.abs().dot(half) } else { 2.0 };
            let size = Vec3::new(wave.chop.x, wave.amplitude, wave.chop.y);
            let [a, b] =
                [-spread, spread].map(|by| size * (Vec3::new(cos, sin, cos) + by).clamp(Vec3::NEG_ONE, Vec3::ONE));
            (min, max) = (min + a.min(b), max + a.max(b));
        }
        (min - ROUNDING - Vec3::Y * self.deepest_pit, max + ROUNDING)
    }

    /// How much higher the sea is drawn than it is, at a place relative to the eye. Chop is left out.
    pub fn excess(&self, at: Vec2) -> f32 {
        let height = |wave: &DrawnWave, at| wave.amplitude * (wave.wave_vector.dot(at) + wave.phase).sin();
        let drawn = |at| {
            let distance = self.grid.distance(at);
            let faded = |wave: &DrawnWave| {
                let t = (distance / wave.fade_from - 1.0).max(0.0);
                (1.0 - t * t * (3.0 - 2.0 * t)) * height(wave, at)
            };
            self.waves.iter().filter(|wave| distance < 2.0 * wave.fade_from).map(faded).sum()
        };
        self.grid.interpolate(at, drawn) - self.waves.iter().map(|wave| height(wave, at)).sum::<f32>()
    }
}

/// The widest cell whose triangles keep within [`TOLERANCE`] of these waves.
fn widest_cell<'a>(terms: impl Iterator<Item = &'a WaveTerm>) -> f32 {
    let (mut bend, mut sideways_bend, mut slope, mut fold) = (0.0, 0.0, 0.0, 0.0);
    for term in terms {
        let (k, chop) = (Vec2::from(term.wave_vector).length(), Vec2::from(term.chop).length());
        bend += term.amplitude * k * k;
        sideways_bend += chop * k * k;
        slope += term.amplitude * k;
        fold += chop * k;
    }
    // A chord strays by an eighth of the bend times its length squared, and the longest is a diagonal.
    let bend = bend + sideways_bend * slope / f32::max(1.0 - fold, 0.2);
    (4.0 * TOLERANCE / bend).sqrt()
}

#[cfg(test)]
crate::render::layout_test::layout_test! {
    DrawnWave in "sky.vert" as Wave; wave_vector phase amplitude chop fade_from wavelength
}
