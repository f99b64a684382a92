//! glTF, OBJ and STL files to triangles and materials.
#![allow(dead_code)]

mod model;
mod texture;

pub use model::{BakeInput, Material, Model, Node, NodeRef, Part, Surface, UnknownNode};
pub use texture::{Image, Texture};

use std::path::{Path, PathBuf};

/// Why a model could not be read.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
#[non_exhaustive]
pub struct ImportError {
    /// The model's file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: String,
}

/// Whether a file's extension is that of a model.
pub fn is_model(path: &Path) -> bool {
    ["gltf", "glb", "obj", "stl"].iter().any(|known| path.extension().is_some_and(|e| e.eq_ignore_ascii_case(known)))
}

/// Reads a model.
pub fn load(path: impl AsRef<Path>) -> Result<Model, ImportError> {
    Err(ImportError { path: path.as_ref().into(), cause: "no importer reads this format".into() })
}
