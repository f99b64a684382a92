//! An assembly in a `.dryhull` file: its hull, and then the parts that it can be edited from.

use std::path::Path;
use std::sync::Arc;

use foldhash::HashMap;

use super::error::{FileError, FormatError};
use super::fields::{Field, ensure, record};
use super::frame;
use crate::hull::{Assembly, AssemblyOptions, Hull, Mesh, Part, PartId};

pub(super) struct Parts {
    chunk_size: f32,
    next_id: u32,
    meshes: Vec<Mesh>,
    placements: Vec<Placement>,
}

struct Placement {
    id: u32,
    mesh: u32,
    transform: [[f64; 4]; 4],
}

record!(Parts { chunk_size, next_id, meshes, placements });
record!(Placement { id, mesh, transform });

impl Assembly {
    /// Reads a file that [`save`](Self::save) wrote. That takes as long as a bake of all its parts.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        frame::load(path.as_ref(), Self::from_bytes)
    }

    /// Writes the hull and the parts of the last [`bake`](Self::bake) as a `.dryhull` file, which [`Hull::load`] reads
    /// too. If that fails, an earlier file of that name is untouched.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        frame::save(path.as_ref(), &self.to_bytes())
    }

    /// The content of that file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (baked, mut meshes, mut indices) = (self.baked_parts(), Vec::new(), HashMap::default());
        let place = |(id, part): (&PartId, &Part)| {
            let mesh = *indices.entry(Arc::as_ptr(&part.mesh)).or_insert_with(|| {
                // A vertex that no triangle uses may hold anything, but the file holds only finite numbers.
                meshes.push(part.mesh.mapped(|point| point.map(|it| if it.is_finite() { it } else { 0.0 })));
                meshes.len() as u32 - 1
            });
            Placement { id: id.0, mesh, transform: part.transform }
        };
        let (placements, mut body) = (baked.iter().map(place).collect(), self.hull().body());
        Parts { chunk_size: self.options().chunk_size, next_id: self.next_id(), meshes, placements }.write(&mut body);
        frame::wrap(body)
    }

    /// Reads the content of that file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let (hull, parts) = Hull::with_parts(bytes)?;
        let Parts { chunk_size, next_id, meshes, placements } = parts.ok_or(FormatError::NoParts)?;
        let is_ordered = placements.iter().map(|it| it.id).chain([next_id]).is_sorted_by(|a, b| a < b);
        ensure(is_ordered, "the ids of the parts are out of order")?;
        ensure(placements.iter().all(|it| (it.mesh as usize) < meshes.len()), "a part has no mesh")?;
        let meshes = Vec::from_iter(meshes.into_iter().map(Arc::new));
        let part =
            |Placement { id, mesh, transform }| (PartId(id), Part { mesh: meshes[mesh as usize].clone(), transform });
        Self::restore(
            AssemblyOptions { up: hull.up, chunk_size },
            placements.into_iter().map(part),
            next_id,
            hull.into(),
        )
        .map_err(|_| FormatError::Damaged("a part is impossible"))
    }
}
