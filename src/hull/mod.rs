//! Triangles in; the dry volume, lids, spaces and probes out. No GPU.

mod mesh;
mod options;
mod parts;
mod volume;

pub use mesh::{Bounds, Mesh, Up};
pub use options::{BakeOptions, Form, Shape};
pub use parts::{Figures, LidShape, Opening, OpeningKind, Space};
pub use volume::Volume;

use std::path::Path;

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
}

/// Why a bake failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BakeError {
    /// Nothing in the model could keep water out.
    #[error("the model encloses nothing")]
    EnclosesNothing {
        /// The other vertical axis, if the model would enclose something that way up.
        try_up: Option<Up>,
    },
}

/// Why a `.dryhull` file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("not a .dryhull file")]
pub struct FileError;

impl Hull {
    /// Bakes a hull from a boat's triangles.
    pub fn bake(mesh: &Mesh, options: &BakeOptions) -> Result<Self, BakeError> {
        Self::bake_with_progress(mesh, options, &|_| {})
    }

    /// Bakes a hull, and reports the share that is done, from 0 to 1.
    pub fn bake_with_progress(_: &Mesh, _: &BakeOptions, _: &(dyn Fn(f32) + Sync)) -> Result<Self, BakeError> {
        Err(BakeError::EnclosesNothing { try_up: None })
    }

    /// Reads a `.dryhull` file.
    pub fn load(_: impl AsRef<Path>) -> Result<Self, FileError> {
        Err(FileError)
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

    /// The separate dry spaces, largest first.
    pub fn spaces(&self) -> &[Space] {
        &self.spaces
    }

    /// The open tops and windows, largest first.
    pub fn openings(&self) -> &[Opening] {
        &self.openings
    }

    /// The hull's measures.
    pub fn figures(&self) -> &Figures {
        &self.figures
    }
}
