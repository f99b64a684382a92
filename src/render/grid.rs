//! Square tiles that cover a horizontal plane out to the horizon, finer near the eye.
//! Strugar, "Continuous Distance-Dependent Level of Detail for Rendering Heightmaps", 2009.
//!
//! Each level has cells twice as wide as the one before, and is used out to its *range*. Just short
//! of that, its odd vertices slide onto the next level's, so there is no crack and nothing pops.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, FloatExt, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, Vec4};

use super::constants::{HORIZON_STRETCH, TILE_CELLS};
use super::eye::Eye;

/// A level overshoots its range by up to the diagonal of the next level's tile, which is 22.7 cells.
const OVERSHOOT_CELLS: f32 = 23.0;
/// A distance beyond all, whose reciprocal no device flushes to zero.
const NEVER: f32 = 1e30;
/// The tiles reach this far in metres, or this many times the eye's height or the waves' size if that is further.
/// Only the stretched outer vertices lie beyond, where no wave is drawn.
const MIN_EXTENT: f32 = 500.0;
const EXTENT_PER_HEIGHT: f32 = 8.0;
const EXTENT_PER_WAVE: f32 = 128.0;
/// A wave is drawn in full where it is at least this many cells long.
const CELLS_PER_WAVE: f32 = 4.0;
/// The fewest cells from the eye to a level's range.
pub const MIN_CELLS: f32 = 32.0;

/// A tile's cells in Morton order, so that a smaller tile draws the start of the list.
pub fn tile_indices() -> Vec<u32> {
    let row = TILE_CELLS + 1;
    let even_bits = |code: u32| (0..TILE_CELLS.ilog2()).map(|bit| (code >> (2 * bit) & 1) << bit).sum::<u32>();
    let corners = (0..TILE_CELLS * TILE_CELLS).map(|code| even_bits(code) + even_bits(code >> 1) * row);
    corners.flat_map(|at| [at, at + row, at + 1, at + 1, at + row, at + row + 1]).collect()
}

/// The push constants of `grid.glsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Plane {
    edges: Vec4,
    anchor: Vec2,
    height: f32,
    eye_gap: f32,
}

/// The per-instance attributes of `grid.glsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Tile {
    corner: Vec2,
    cell: f32,
    range: f32,
    morph: Vec3,
    /// Along its side: `TILE_CELLS`, or fewer for a part of a tile.
    pub cells: u32,
}

impl Tile {
    /// The same triangles as four tiles, unless those would start at odd vertices.
    pub fn quarters(self) -> Option<[Self; 4]> {
        let cells = self.cells / 2;
        let quarter = |step: Vec2| Self { corner: self.corner + step * self.cell * cells as f32, cells, ..self };
        (cells >= 2).then(|| [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(quarter))
    }
}

#[derive(Clone, Copy)]
struct Level {
    cell: f32,
    morph_from: f32,
    range: f32,
}

pub struct Grid {
    pub plane: Plane,
    levels: Vec<Level>,
    /// How far a vertex may be moved from its place on the plane.
    slack: Vec3,
}

impl Grid {
    /// A grid for the plane `y = height`, whose cells are `finest` wide, a power of two, at the eye.
    /// Each level reaches `cells` of its cells further than the last, and at least `reach(cell)`.
    pub fn new(eye: &Eye, height: f64, slack: Vec3, finest: f32, cells: f32, reach: impl Fn(f32) -> f32) -> Self {
        let height = (height - eye.position.y) as f32;
        let eye_gap = (height.abs() - slack.y).max(0.0);
        // From high up, a finer level than this would not be used, and would cost the corners their precision.
        let finest = finest.max((eye_gap / 1024.0).log2().floor().exp2());
        let horizon = (EXTENT_PER_HEIGHT * eye_gap).max(EXTENT_PER_WAVE * slack.max_element()).max(MIN_EXTENT);
        let mut levels: Vec<Level> = Vec::new();
        while levels.last().is_none_or(|last| last.range < horizon) {
            let (cell, before) =
                levels.last().map_or((finest, cells * finest / 2.0), |last| (2.0 * last.cell, last.range));
            let morph = (cells - OVERSHOOT_CELLS) * cell / 2.0;
            let morph_from = (before + OVERSHOOT_CELLS * cell / 2.0).max(reach(cell));
            levels.push(Level { cell, morph_from, range: morph_from + morph });
        }
        let Level { cell, range, .. } = levels[levels.len() - 1];
        levels.push(Level { cell: 2.0 * cell, morph_from: NEVER, range: 2.0 * NEVER });

        let snap = |at: DVec2, step: f64| (at / step).floor() * step;
        let (at, side) = (eye.position.xz(), f64::from(2.0 * cell) * f64::from(TILE_CELLS));
        let anchor = snap(at, finest.into());
        let margin = f64::from(range) + side;
        let [low, high] = [at - margin, at + margin + side].map(|edge| (snap(edge, side) - anchor).as_vec2());
        let edges = Vec4::new(low.x, low.y, high.x, high.y);
        Self { plane: Plane { edges, anchor: (anchor - at).as_vec2(), height, eye_gap }, levels, slack }
    }

    /// The distance that levels of detail go by, for a place relative to the eye.
    pub fn distance(&self, at: Vec2) -> f32 {
        at.extend(self.plane.eye_gap).length()
    }

    /// The distance at which a wave starts to fade, as cells grow too wide for it. At twice that it is gone.
    pub fn fade_from(&self, wavelength: f32) -> f32 {
        let last = self.levels[self.levels.len() - 2];
        let finest_enough = self.levels.iter().take_while(|level| CELLS_PER_WAVE * level.cell <= wavelength).last();
        finest_enough.map_or(1e-3, |level| level.morph_from).min(last.range / 2.0)
    }

    /// What the triangles make of a function at a place relative to the eye, from its values at their corners.
    pub fn interpolate(&self, at: Vec2, value: impl Fn(Vec2) -> f32) -> f32 {
        let origin = Vec2::new(self.plane.edges.x, self.plane.edges.y) + self.plane.anchor;
        let on = |cell: f32| {
            let place = (at - origin) / cell;
            let (corner, within) = (origin + place.floor() * cell, place.fract_gl());
            let past = within.element_sum() - 1.0;
            let (apex, shares) = if past > 0.0 { (Vec2::ONE, 1.0 - within.yx()) } else { (Vec2::ZERO, within) };
            let [apex, x, z] = [apex, Vec2::X, Vec2::Y].map(|offset| value(corner + offset * cell));
            past.abs() * apex + shares.dot(Vec2::new(x, z))
        };
        let distance = self.distance(at);
        self.levels.iter().find(|level| distance < level.range).map_or(0.0, |level| {
            let coarse = (distance - level.morph_from) / (level.range - level.morph_from);
            if coarse > 0.0 { on(level.cell).lerp(on(2.0 * level.cell), coarse) } else { on(level.cell) }
        })
    }

    /// The tiles in view, roughly nearest first.
    pub fn tiles(&self, eye: &Eye) -> Vec<Tile> {
        let top = self.levels.len() - 1;
        let side = self.levels[top].cell * TILE_CELLS as f32;
        let [low_x, low_z, high_x, high_z] = self.plane.edges.to_array();
        let steps =
            |low: f32, high: f32| (0..((high - low) / side).round() as u32).map(move |step| low + step as f32 * side);
        let mut tiles = Vec::new();
        for corner in steps(low_x, high_x).flat_map(|x| steps(low_z, high_z).map(move |z| Vec2::new(x, z))) {
            self.visit(eye, top, corner, &mut tiles);
        }
        tiles.sort_by(|a, b| self.nearest(a).total_cmp(&self.nearest(b)));
        tiles
    }

    fn visit(&self, eye: &Eye, level: usize, corner: Vec2, tiles: &mut Vec<Tile>) {
        let Level { cell, morph_from, range } = self.levels[level];
        let tile = Tile { corner, cell, range, morph: Vec3::splat(1.0 / (range - morph_from)), cells: TILE_CELLS };
        let (min, max) = self.bounds(&tile);
        if !eye.sees_box(min, max) {
            return;
        }
        if level == 0 || self.nearest(&tile) >= self.levels[level - 1].range {
            return tiles.push(tile);
        }
        for quarter in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
            self.visit(eye, level - 1, corner + quarter * cell * (TILE_CELLS / 2) as f32, tiles);
        }
    }

    fn nearest(&self, tile: &Tile) -> f32 {
        let low = tile.corner + self.plane.anchor;
        self.distance(Vec2::ZERO.clamp(low, low + tile.cell * TILE_CELLS as f32))
    }

    /// A box around a tile as it is drawn, relative to the eye.
    pub fn bounds(&self, tile: &Tile) -> (Vec3, Vec3) {
        let (min, max) = self.rest_bounds(tile);
        (min - self.slack, max + self.slack)
    }

    /// The same before any wave has moved it.
    pub fn rest_bounds(&self, tile: &Tile) -> (Vec3, Vec3) {
        let Plane { edges, anchor, height, .. } = self.plane;
        let (low, high) = (tile.corner, tile.corner + tile.cell * tile.cells as f32);
        let on_edge = low.cmple(Vec2::new(edges.x, edges.y)).any() || high.cmpge(Vec2::new(edges.z, edges.w)).any();
        let (low, high, stretch) = (low + anchor, high + anchor, if on_edge { HORIZON_STRETCH } else { 1.0 });
        [low.min(low * stretch), high.max(high * stretch)].map(|at| Vec3::new(at.x, height, at.y)).into()
    }
}

#[cfg(test)]
crate::render::layout_test::layout_test! { Plane in "seabed.vert" as PushConstants; edges anchor height eye_gap }
