//! The last cell under each open top, kept apart from the volume so that the top ends in a sharp edge.
//!
//! Where a wall has no thickness, the dry region ends in a wedge between that wall and the top, and
//! one field of distances rounds the wedge off. So the brim has the top's height, and under it the
//! distances to the walls alone.

use std::ops::RangeInclusive;

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles, Vec4, uvec3};

use super::Volume;
use super::volume::{blend, index};

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Brim {
    /// The layer of nodes under which no sample can reach an open top.
    pub start: u8,
    /// [`ROWS`](Self::ROWS) bytes for each column of the volume, with x fastest, then the row, then
    /// z. A hull with no open top has none.
    pub texels: Vec<u8>,
}

impl Brim {
    /// The row with a *level* for each cell, or [`NONE`](Self::NONE). Level `n` starts `2n - 2` cells up.
    pub const LEVEL: u32 = 0;
    /// The first of two rows with the top's *rise* over that, at each column. A rise is interpolated,
    /// and wraps around after four cells, so even levels use the first row and odd ones the second.
    pub const RISES: u32 = 1;
    /// The first of the rows with the walls' distances. They run down from the top.
    pub const WALLS: u32 = 3;
    pub const WALL_ROWS: u32 = 3;
    pub const ROWS: u32 = Self::WALLS + Self::WALL_ROWS;
    pub const NONE: u8 = u8::MAX;
    pub const RISE_CODES_PER_CELL: f32 = 64.0;
    pub const WALL_ROWS_PER_CELL: f32 = 2.0;
    /// How far under the top the walls' rows reach, in cells.
    pub const DEPTH: f32 = (Self::WALL_ROWS - 1) as f32 / Self::WALL_ROWS_PER_CELL;
    /// How far from the top the brim has a say, in cells. Over the top that much is sea, which
    /// clears the volume's own, raised top.
    pub const REACH: f32 = 2.5;

    /// For a volume of the given size.
    pub fn size([x, _, z]: [u32; 3]) -> [u32; 3] {
        [x, Self::ROWS, z]
    }

    /// Whether a volume of this size leaves room for a brim on top of it, in the smallest 3D image.
    pub fn fits([_, y, _]: [u32; 3]) -> bool {
        y + Self::ROWS <= Volume::MAX_SIDE
    }

    pub fn rows(&self) -> u32 {
        if self.texels.is_empty() { 0 } else { Self::ROWS }
    }

    /// The height at which a level starts.
    pub fn base(level: u32) -> f32 {
        2.0 * level as f32 - 2.0
    }

    /// The level that starts from one to three cells under a height.
    pub fn level_under(height: f32) -> u8 {
        ((height + 1.0) / 2.0) as u8
    }
}

/// What the brim holds for one cell, seen from above.
pub(crate) struct BrimCell {
    pub cell: UVec2,
    /// The heights that the top lies between.
    pub top: RangeInclusive<f32>,
    /// Whether a fragment under that top may be discarded. Its sample may lie in the next cell.
    pub has_dry: bool,
}

impl Volume {
    /// Whether a fragment of sea at `point`, seen from `eye`, is discarded. Both are in the upright
    /// frame. `dryhull_dry_seen` gives the same answer for a boat that is not see-through.
    pub fn is_dry_seen(&self, point: [f32; 3], eye: [f32; 3]) -> bool {
        let node = (Vec3::from(point) - Vec3::from(self.origin)) / self.cell;
        let is_high = node.y >= self.brim.start.into();
        let depth =
            self.top_over(node.xz()).map(|top| top - node.y).filter(|depth| is_high && depth.abs() < Brim::REACH);
        let offset = if is_high && depth.is_none() { Self::SEEN_OFFSET_CELLS } else { Self::LONG_SEEN_OFFSET_CELLS };
        let mut step = ((Vec3::from(eye) - Vec3::from(point)) / self.cell).clamp_length_max(offset);
        let is_within = |node: Vec3| node.cmpgt(Vec3::ZERO).all() && node.cmplt(self.last().as_vec3()).all();
        if let Some(depth) = depth {
            if depth <= 0.0 {
                return false;
            }
            step *= depth / (2.0 * step.y).max(depth);
            if depth - step.y < Brim::DEPTH {
                let row = Brim::WALLS as f32 + (depth - step.y) * Brim::WALL_ROWS_PER_CELL;
                return is_within(node + step) && self.brim_code((node + step).with_y(row)) < Self::ZERO;
            }
        }
        is_within(node + step) && blend(&self.codes, self.size, node + step) < Self::ZERO
    }

    /// The cells that have a brim.
    pub(crate) fn brim_cells(&self) -> impl Iterator<Item = BrimCell> {
        let last = self.last().xz();
        (0..=last.y).flat_map(move |z| (0..=last.x).map(move |x| UVec2::new(x, z))).filter_map(move |cell| {
            let level = self.level(cell)?;
            let corners = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|corner| (cell + corner).min(last));
            let tops = Vec4::from(corners.map(|corner| self.top(level, corner.as_vec2())));
            let (low, high) = (cell.saturating_sub(UVec2::ONE), (cell + 2).min(last));
            let at = |x, row, z| index(Brim::size(self.size), uvec3(x, row, z));
            let rows = (low.y..=high.y).flat_map(|z| (Brim::WALLS..Brim::ROWS).map(move |row| (row, z)));
            let mut codes = rows.flat_map(|(row, z)| &self.brim.texels[at(low.x, row, z)..=at(high.x, row, z)]);
            let has_dry = codes.any(|&code| f32::from(code) < Self::ZERO);
            Some(BrimCell { cell, top: tops.min_element()..=tops.max_element(), has_dry })
        })
    }

    /// The height of the open top, in cells, over a point of the grid.
    fn top_over(&self, at: Vec2) -> Option<f32> {
        let at = at.clamp(Vec2::ZERO, self.last().xz().as_vec2());
        Some(self.top(self.level(at.as_uvec2())?, at))
    }

    fn level(&self, cell: UVec2) -> Option<u32> {
        let level = *self.brim.texels.get(index(Brim::size(self.size), uvec3(cell.x, Brim::LEVEL, cell.y)))?;
        (level != Brim::NONE).then_some(level.into())
    }

    fn top(&self, level: u32, at: Vec2) -> f32 {
        let rise = self.brim_code(Vec3::new(at.x, (Brim::RISES + level % 2) as f32, at.y));
        Brim::base(level) + rise / Brim::RISE_CODES_PER_CELL
    }

    fn brim_code(&self, at: Vec3) -> f32 {
        blend(&self.brim.texels, Brim::size(self.size), at)
    }
}
