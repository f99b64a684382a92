//! Triangles in; the dry volume, lids, spaces and probes out. No GPU.

mod assembly;
mod bake;
mod bow;
pub(crate) mod bsp;
pub(crate) mod caster;
mod depth_map;
#[cfg(feature = "import")]
mod export;
mod file;
mod islands;
mod mesh;
mod options;
mod parts;
mod probes;
mod profile;
mod stern;
mod strays;
pub(crate) mod tree;
mod up_axis;
pub(crate) mod volume;

use std::ops::ControlFlow;

pub use assembly::{Assembly, AssemblyOptions, EditError, Part, PartId};
pub use bake::BakeError;
pub use bow::Bow;
pub use file::{FileError, FormatError};
pub use mesh::{Bounds, Mesh, Up};
pub use options::{BakeOptions, Form, Shape};
pub(crate) use parts::RIM_MARGIN;
pub use parts::{Figures, LidShape, Opening, OpeningKind, Space};
pub use probes::Probe;
pub use volume::{Content, Volume};

/// A baked boat. All of it is in the upright frame (see [`Up`]) and in the model's units.
#[derive(Clone, Debug, PartialEq)]
pub struct Hull {
    up: Up,
    volume: Volume,
    flat_lid: Mesh,
    sheer_lid: Mesh,
    spaces: Vec<Space>,
    openings: Vec<Opening>,
    figures: Figures,
    pieces: probes::Pieces,
    /// Only a hull that was made of parts has them.
    ids: Option<parts::Ids>,
}

impl Hull {
    /// The most triangles that a bake takes.
    pub const MAX_TRIANGLES: usize = 20_000_000;
    /// The most doors in a hull.
    pub const MAX_DOORS: usize = 65_536;
    /// The most spaces in a hull.
    pub const MAX_SPACES: usize = Content::MOST_SPACES;

    /// Bakes a hull from a boat's triangles.
    pub fn bake(mesh: &Mesh, options: &BakeOptions) -> Result<Self, BakeError> {
        Self::bake_with_progress(mesh, options, &|_| {})
    }

    /// Bakes a hull, and reports the share that is done, from 0 to 1.
    pub fn bake_with_progress(
        mesh: &Mesh,
        options: &BakeOptions,
        progress: &(dyn Fn(f32) + Sync),
    ) -> Result<Self, BakeError> {
        Self::bake_cancellable(mesh, options, &|done| {
            progress(done);
            ControlFlow::Continue(())
        })
    }

    /// The same, but it ends with [`BakeError::Cancelled`] once `progress` returns `Break`.
    ///
    /// Every bake runs on the current rayon pool. To choose its threads, call it in `ThreadPool::install`.
    pub fn bake_cancellable(
        mesh: &Mesh,
        options: &BakeOptions,
        progress: &(dyn Fn(f32) -> ControlFlow<()> + Sync),
    ) -> Result<Self, BakeError> {
        bake::bake(mesh, options, progress)
    }

    /// The other vertical axis, if the shape of `mesh`, which this hull was baked from, shows that to be the right one.
    /// A solid boat bakes even while it lies on its side.
    ///
    /// # Panics
    /// If the mesh has an index out of range.
    pub fn likelier_up(&self, mesh: &Mesh) -> Option<Up> {
        Up::find(mesh).filter(|&up| up != self.up)
    }

    /// The bytes that the volume and both lids take on the GPU.
    pub fn gpu_bytes(&self) -> usize {
        let lids = self.flat_lid.triangles.len() + self.sheer_lid.triangles.len();
        size_of_val(&self.volume.records[..]) + lids * size_of::<[[f32; 3]; 3]>()
    }

    /// The vertical axis of the model that the hull was baked from.
    pub fn up(&self) -> Up {
        self.up
    }

    /// The dry volume.
    pub fn volume(&self) -> &Volume {
        &self.volume
    }

    /// The lids of all open tops, as one mesh. It is empty for a closed hull.
    pub fn lid(&self, shape: LidShape) -> &Mesh {
        match shape {
            LidShape::Flat => &self.flat_lid,
            LidShape::Sheer => &self.sheer_lid,
        }
    }

    /// The separate dry spaces, largest first. In a hull of parts they keep their order through edits instead, and there
    /// may be none.
    pub fn spaces(&self) -> &[Space] {
        &self.spaces
    }

    /// The openings to the sea and between spaces, largest first.
    pub fn openings(&self) -> &[Opening] {
        &self.openings
    }

    /// What names a space through the edits of a hull that is made of parts, in which its index may change. In any
    /// other hull it is the index. `None` if there is no such space.
    pub fn space_id(&self, index: usize) -> Option<u32> {
        (index < self.spaces.len()).then(|| self.ids.as_ref().map_or(index as u32, |ids| ids.spaces[index]))
    }

    /// The same for an opening.
    pub fn opening_id(&self, index: usize) -> Option<u32> {
        (index < self.openings.len()).then(|| self.ids.as_ref().map_or(index as u32, |ids| ids.openings[index]))
    }

    /// The space of an earlier hull that one of this hull's spaces has come from: the one with its id, or else the one
    /// that held its centre.
    pub(crate) fn space_in(&self, earlier: &Self, space: usize) -> Option<usize> {
        let named = self.ids.as_ref().zip(earlier.ids.as_ref());
        let same = named.and_then(|(own, theirs)| theirs.spaces.iter().position(|&id| id == own.spaces[space]));
        same.or_else(|| earlier.volume.space_at(self.spaces[space].centroid))
    }

    /// All that differs from the volume of another hull, if this is the very next that an assembly made after that.
    pub(crate) fn changes_since(&self, earlier: &Self) -> Option<&parts::Changes> {
        let changes = &self.ids.as_ref()?.changes;
        std::ptr::addr_eq(changes.since.as_ref()?.as_ptr(), earlier).then_some(changes)
    }

    /// The hull's measures.
    pub fn figures(&self) -> &Figures {
        &self.figures
    }
}
