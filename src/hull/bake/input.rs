//! Refuses what the bake cannot use, before any work is done.

use glam::{Quat, Vec3};

use crate::hull::{BakeOptions, Form, Hull, Mesh, Shape, Up};

/// Why a bake failed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BakeError {
    /// Nothing in the model could keep water out.
    #[error("the model encloses nothing that could be dry{}", try_up.map_or(String::new(), |up| {
        format!("; it does with its {up:?} axis up, so try `--up {}`", up.name())
    }))]
    EnclosesNothing {
        /// The other vertical axis, if the model would enclose something that way up.
        try_up: Option<Up>,
    },
    /// A mesh is empty, too large or malformed.
    #[error("{mesh} {cause}")]
    BadMesh {
        /// Which mesh: the model, the lid or the dry mesh.
        mesh: &'static str,
        /// What is wrong with it.
        cause: String,
    },
    /// An option is out of range.
    #[error("{0}")]
    BadOption(String),
    /// The model is past one of the format's limits.
    #[error("the model has {0}")]
    TooComplex(String),
    /// The progress callback asked to stop.
    #[error("the bake was cancelled")]
    Cancelled,
}

/// Coordinates beyond this would overflow when cubed for a volume.
const LARGEST_COORDINATE: f32 = 1e12;
const MOST_SHAPES: usize = 256;

pub(super) fn check(mesh: &Mesh, options: &BakeOptions) -> Result<(), BakeError> {
    let has_dry_override = options.dry_mesh.is_some() || options.shapes.iter().any(|shape| shape.dry);
    let model = (!mesh.triangles.is_empty() || !has_dry_override).then_some(mesh);
    for (name, mesh) in
        [("the model", model), ("the lid", options.lid.as_ref()), ("the dry mesh", options.dry_mesh.as_ref())]
    {
        if let Some(cause) = mesh.and_then(mesh_fault) {
            return Err(BakeError::BadMesh { mesh: name, cause });
        }
    }
    let cause = if let Some(cells) = options.cells.filter(|cells| !BakeOptions::CELLS.contains(cells)) {
        let (least, most) = BakeOptions::CELLS.into_inner();
        format!("the number of cells must be from {least} to {most}, not {cells}")
    } else if let Some(index) = options.translucent.iter().find(|&&index| index as usize >= mesh.triangles.len()) {
        format!("triangle {index} is marked translucent, but the model has {}", mesh.triangles.len())
    } else if let Some(index) = options.doors.iter().flatten().find(|&&index| index as usize >= mesh.triangles.len()) {
        format!("triangle {index} is listed in a door, but the model has {}", mesh.triangles.len())
    } else if options.doors.len() > Hull::MAX_DOORS {
        format!("there are {} doors, and the limit is {}", options.doors.len(), Hull::MAX_DOORS)
    } else if options.shapes.len() > MOST_SHAPES {
        format!("there are {} shapes, and the limit is {MOST_SHAPES}", options.shapes.len())
    } else if let Some(index) = options.shapes.iter().position(|shape| !is_sound(shape)) {
        format!("shape {index} needs a finite centre, a size above zero and a rotation that is not zero")
    } else {
        return Ok(());
    };
    Err(BakeError::BadOption(cause))
}

pub(in crate::hull) fn mesh_fault(mesh: &Mesh) -> Option<String> {
    let count = mesh.triangles.len();
    if count == 0 {
        return Some("has no triangles".into());
    }
    if count > Hull::MAX_TRIANGLES {
        return Some(format!("has {count} triangles, and the limit is {}", Hull::MAX_TRIANGLES));
    }
    mesh.triangles.as_flattened().iter().find_map(|&index| match mesh.positions.get(index as usize) {
        None => Some(format!("uses vertex {index}, but has only {}", mesh.positions.len())),
        Some(&position) if !is_in_range(position) => {
            Some(format!("has vertex {index} at {position:?}, which is not finite or is beyond {LARGEST_COORDINATE:e}"))
        }
        Some(_) => None,
    })
}

fn is_in_range(position: [f32; 3]) -> bool {
    position.iter().all(|coordinate| coordinate.abs() <= LARGEST_COORDINATE)
}

fn is_sound(shape: &Shape) -> bool {
    let (size, rotation) = match shape.form {
        Form::Box { size, rotation } => (size, Quat::from_array(rotation)),
        Form::Sphere { radius } => ([radius; 3], Quat::IDENTITY),
    };
    is_in_range(shape.centre)
        && is_in_range(size)
        && Vec3::from(size).min_element() > 0.0
        && rotation.length().is_normal()
}
