//! Scene files, the built-in boats and scenes, and the simulation.
//!
//! A [`Scene`] is what a file says. A [`World`] is a scene that is loaded, and can be drawn and stepped.

mod asset;
mod boat;
mod builtin;
mod builtin_scenes;
mod camera;
mod check;
mod clock;
mod droplet;
mod effects;
pub(crate) mod escape;
mod event;
mod file;
mod format;
mod history;
mod load;
mod marks;
mod mismatch;
mod moment;
mod pick;
mod problem;
mod raft;
mod recipe;
mod simulation;
mod solver;
mod stacked;
mod staging;
mod technique;
mod timeline;
mod walk;
mod world;

pub use asset::Asset;
pub use boat::{Boat, Flood, Motion, Pose, PushDown, WakePoint};
pub use camera::Camera;
pub use droplet::Droplet;
pub use event::{Action, Edit, Event, EventEntry};
pub use format::{BoatEntry, CameraEntry, Fill, Scene, Seabed, Sky};
pub use pick::Pick;
pub use recipe::{Recipe, Region};
pub use technique::{Technique, UnknownTechnique};
pub use world::{Mount, World};

use std::path::PathBuf;

use crate::hull::{BakeError, FileError};
use crate::import::ImportError;

/// Told the share of a bake that is done, from 0 to 1. Pass `&|_| {}` to ignore it.
pub type Progress<'a> = &'a (dyn Fn(f32) + Sync);

/// Why a scene could not be read, loaded or saved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SceneError {
    /// A file could not be read or written, or says something wrong.
    #[error("{}{}: {cause}", path.display(), line.map(|line| format!(", line {line}")).unwrap_or_default())]
    File {
        /// The file.
        path: PathBuf,
        /// The line at fault, from 1, where there is one.
        line: Option<usize>,
        /// What is wrong.
        cause: String,
    },
    /// A scene that came from no file holds a value that it may not.
    #[error("{0}")]
    Invalid(String),
    /// A model could not be read.
    #[error(transparent)]
    Import(#[from] ImportError),
    /// A `.dryhull` file could not be read.
    #[error(transparent)]
    Hull(#[from] FileError),
    /// A model could not be baked.
    #[error("{name}: {cause}")]
    Bake {
        /// The model's name.
        name: String,
        /// What went wrong.
        cause: BakeError,
    },
}

impl SceneError {
    fn file(path: impl Into<PathBuf>, cause: impl ToString) -> Self {
        Self::File { path: path.into(), line: None, cause: cause.to_string() }
    }
}
