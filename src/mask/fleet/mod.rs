//! The boats of one frame, the questions that the CPU can ask about them, and the bytes that the shader reads. No GPU.

mod arena;
mod boat;
mod cover;
mod footprint;
mod frame;
mod grid;
mod hulls;
mod layout;
mod queries;
mod shape;
mod swap;
mod tree;

use std::ops::Range;
use std::sync::Arc;

use glam::{DAffine3, DMat4, DVec3};

pub use boat::{Boat, Lid, LidKind, PushDown};
pub use cover::Cover;
pub use frame::LidDraw;
pub use hulls::HullId;
pub use queries::Place;
pub use shape::{BoatShape, BoatShapeForm};

use super::error::{MaskError, require};
use crate::hull::Hull;
use boat::Placed;
use frame::Frame;
use grid::Grid;
use hulls::Hulls;
use layout::Words;
use shape::PlacedShape;

/// Hulls and the boats that use them. Positions are in the world.
///
/// A [`Mask`](super::Mask) has one. A server with no GPU makes its own, and so does an engine that owns its buffers:
/// it uploads [`hull_bytes`](Self::hull_bytes) and [`frame_bytes`](Self::frame_bytes) as it likes.
#[derive(Clone, Debug)]
pub struct Fleet {
    up: DVec3,
    origin: DVec3,
    hulls: Hulls,
    /// In the host's order, with a gap for each boat that was left out.
    boats: Vec<Option<Placed>>,
    /// Those of all the boats, one boat after another.
    shapes: Vec<PlacedShape>,
    /// Above the origin.
    water_heights: Vec<f64>,
    grid: Grid,
    frame: Frame,
}

impl Fleet {
    /// The most boats in one frame.
    pub const MAX_BOATS: usize = super::error::MAX_BOATS;
    /// The layout of the bytes. The include's `DRYHULL_LAYOUT_VERSION` must be the same.
    pub const LAYOUT_VERSION: u32 = layout::include::LAYOUT_VERSION;
    /// The most shapes on one boat. All the boats of a frame may have [`MAX_BOATS`](Self::MAX_BOATS) shapes between them.
    pub const MAX_SHAPES: usize = 256;

    /// An empty fleet, in a world where `up` points to the sky.
    pub fn new(up: [f64; 3]) -> Result<Self, MaskError> {
        let up = DVec3::from(up).try_normalize().ok_or(MaskError::Misuse("up is zero or not finite"))?;
        let (boats, shapes, water_heights, frame) = Default::default();
        let mut fleet = Self {
            up,
            origin: DVec3::ZERO,
            hulls: Hulls::new(),
            boats,
            shapes,
            water_heights,
            grid: Grid::new(up),
            frame,
        };
        fleet.set_boats([0.0; 3], []).map(|()| fleet)
    }

    /// Makes a hull available to boats.
    pub fn add_hull(&mut self, hull: impl Into<Arc<Hull>>) -> HullId {
        self.hulls.add(hull.into())
    }

    /// Removes a hull, and the boats that use it.
    pub fn remove_hull(&mut self, id: HullId) -> Result<(), MaskError> {
        let lids = self.hulls.get(id).ok_or(MaskError::UnknownHull)?.lids.map(|block| block.start * size_of::<Words>());
        self.frame.remove(id.index as usize, lids, &mut self.boats);
        self.hulls.remove(id).ok_or(MaskError::UnknownHull)
    }

    /// A hull that was added and not yet removed.
    pub fn hull(&self, id: HullId) -> Option<&Arc<Hull>> {
        Some(&self.hulls.get(id)?.hull)
    }

    /// Replaces all boats. Shaders work relative to `origin`: in a large world, keep it near the camera.
    ///
    /// A bad boat is left out and the first such is reported, but all the others are placed.
    pub fn set_boats<'a>(
        &mut self,
        origin: [f64; 3],
        boats: impl IntoIterator<Item = Boat<'a>>,
    ) -> Result<(), MaskError> {
        require(DVec3::from(origin).is_finite(), "the origin is not finite")?;
        self.origin = origin.into();
        self.boats.clear();
        self.shapes.clear();
        self.water_heights.clear();
        let mut outcome = Ok(());
        for (index, boat) in boats.into_iter().enumerate() {
            if index == Self::MAX_BOATS {
                outcome = Err(MaskError::TooManyBoats);
                break;
            }
            let placed = self.place(&boat);
            if let (Ok(()), &Err(cause)) = (&outcome, &placed) {
                outcome = Err(MaskError::Boat { index, cause });
            }
            self.boats.push(placed.ok());
        }
        self.write_frame();
        outcome
    }

    fn write_frame(&mut self) {
        self.grid.rebuild(&self.boats, &self.shapes);
        self.frame.write(self.up, &self.grid, &self.boats, &self.shapes, &self.water_heights, &self.hulls);
    }

    /// What the include reads as `DRYHULL_FRAME`: the boats as last set. Upload all of it for each frame.
    pub fn frame_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.frame.records)
    }

    /// What the include reads as `DRYHULL_HULLS`. It is never empty, and it changes only when a hull is added, replaced
    /// or first used for push-down.
    pub fn hull_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.hulls.arena.records)
    }

    /// Counts the changes to [`hull_bytes`](Self::hull_bytes), from 1.
    pub fn hull_revision(&self) -> u64 {
        self.hulls.arena.revision
    }

    /// The ranges of [`hull_bytes`](Self::hull_bytes) to upload to a copy that was up to date at a revision. For a new
    /// copy, give 0. They may overwrite a hull that was removed or replaced, so order the upload after the frames that use that.
    pub fn hull_changes(&self, since: u64) -> impl Iterator<Item = Range<usize>> {
        self.hulls
            .arena
            .written_since(since)
            .map(|range| range.start * size_of::<Words>()..range.end * size_of::<Words>())
    }

    /// The lids of the boats as last set, as plain triangles.
    pub fn lid_draws(&self) -> &[LidDraw] {
        &self.frame.lids
    }

    fn place(&mut self, boat: &Boat) -> Result<Placed, &'static str> {
        let held = self.hulls.get(boat.hull).ok_or("its hull was removed, or belongs to another mask")?;
        let (mut placed, spaces) = (Placed::new(boat, held, self.origin, self.up)?, held.hull.spaces().len());
        if !boat.shapes.is_empty() && boat.volume {
            placed.shapes = self.place_shapes(boat)?;
        }
        if boat.flood.iter().any(|&height| height > f64::NEG_INFINITY) {
            let base = self.origin.dot(self.up);
            placed.water_heights = self.water_heights.len()..self.water_heights.len() + spaces;
            self.water_heights.extend(boat.flood.iter().map(|height| height - base));
            self.water_heights.resize(placed.water_heights.end, f64::NEG_INFINITY);
        }
        if placed.push_down.is_some() {
            self.hulls.add_footprint(boat.hull);
        }
        Ok(placed)
    }

    fn place_shapes(&mut self, boat: &Boat) -> Result<Range<usize>, &'static str> {
        let first = self.shapes.len();
        if boat.shapes.len() > Self::MAX_SHAPES.min(Self::MAX_BOATS - first) {
            return Err("it has more than 256 shapes, or the frame has more than 500,000");
        }
        let to_world =
            DAffine3::from_translation(-self.origin) * DAffine3::from_mat4(DMat4::from_cols_array_2d(&boat.transform));
        for shape in boat.shapes {
            let placed = PlacedShape::new(shape, to_world).inspect_err(|_| self.shapes.truncate(first))?;
            self.shapes.extend(placed);
        }
        Ok(first..self.shapes.len())
    }
}
