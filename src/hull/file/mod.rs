//! The `.dryhull` file. docs/hull-file.md gives its layout.

mod error;
mod fields;
mod frame;
mod legacy;
mod parts;
mod voxels;

use std::path::Path;

use super::parts::Ids;
use super::volume::Child;
use super::{Content, Hull, Mesh, OpeningKind, Volume};
use error::VERSION;
pub use error::{FileError, FormatError};
use fields::{Field, ensure};
use parts::Parts;

/// The deepest tree in a cell. The bake stops well short of it.
const MOST_DEPTH: u16 = 1024;

impl Hull {
    /// Reads a `.dryhull` file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        frame::load(path.as_ref(), Self::from_bytes)
    }

    /// Writes a `.dryhull` file. If that fails, an earlier file of that name is untouched.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        frame::save(path.as_ref(), &self.to_bytes())
    }

    /// The content of a `.dryhull` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        frame::wrap(self.body())
    }

    /// Reads the content of a `.dryhull` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        Ok(Self::with_parts(bytes)?.0)
    }

    fn body(&self) -> Vec<u8> {
        let mut body = Vec::new();
        self.write(&mut body);
        self.ids.iter().for_each(|ids| ids.write(&mut body));
        body
    }

    /// A hull of parts has its ids after the other fields, and may then have those parts.
    fn with_parts(bytes: &[u8]) -> Result<(Self, Option<Parts>), FormatError> {
        let (version, mut body) = frame::open(bytes)?;
        let mut hull = if version < VERSION { legacy::read(&mut body, version) } else { Self::read(&mut body) }?;
        hull.ids = (version == VERSION && !body.is_empty()).then(|| Field::read(&mut body)).transpose()?;
        let parts = (hull.ids.is_some() && !body.is_empty()).then(|| Field::read(&mut body)).transpose()?;
        ensure(body.is_empty(), "bytes follow the last field")?;
        hull.check()?;
        Ok((hull, parts))
    }

    /// What the rest of the library relies on without checking again.
    fn check(&self) -> Result<(), FormatError> {
        let spaces = self.spaces.len();
        let least = usize::from(self.ids.is_none());
        ensure((least..=Hull::MAX_SPACES).contains(&spaces), "the number of spaces is impossible")?;
        let are_whole = |ids: &Ids| {
            [ids.spaces.len(), ids.openings.len()] == [spaces, self.openings.len()]
                && ids.spaces.iter().chain(&ids.openings).all(|&id| id < ids.next)
        };
        ensure(self.ids.as_ref().is_none_or(are_whole), "an id is missing or impossible")?;
        check_volume(&self.volume, spaces)?;
        let mut sides = self.openings.iter().flat_map(|it| [Some(it.space), it.beyond]).flatten();
        ensure(sides.all(|space| (space as usize) < spaces), "a space is missing")?;
        let is_known = |kind| !matches!(kind, OpeningKind::Door(door) if door as usize >= Hull::MAX_DOORS);
        ensure(self.openings.iter().all(|it| is_known(it.kind)), "a door's index is impossible")?;
        let mut meshes = [&self.flat_lid, &self.sheer_lid].into_iter().chain(self.openings.iter().map(|it| &it.pane));
        let is_whole =
            |mesh: &Mesh| mesh.triangles.as_flattened().iter().all(|&at| (at as usize) < mesh.positions.len());
        ensure(meshes.all(is_whole), "a triangle has no vertex")
    }
}

/// The records must form one tree for each cell, so that every lookup ends. An edited hull has spare ones too.
fn check_volume(volume: &Volume, spaces: usize) -> Result<(), FormatError> {
    let cells = volume.size.iter().fold(1u64, |cells, &side| cells.saturating_mul(side.into()));
    let is_sized =
        (1..=volume.records.len() as u64).contains(&cells) && volume.size.iter().all(|&side| side <= 1 << 16);
    let is_finite =
        volume.cell.is_normal() && volume.cell > 0.0 && volume.bounds().size().iter().all(|side| side.is_finite());
    ensure(is_sized && is_finite, "the grid has an impossible size")?;
    let mut depths = vec![0; volume.records.len()];
    depths[..cells as usize].fill(1);
    for (index, record) in volume.records.iter().enumerate() {
        let depth = depths[index];
        if depth == 0 {
            continue;
        }
        ensure(depth < MOST_DEPTH, "a tree is too deep")?;
        let is_uniform = record.as_uniform().is_some();
        let is_sound = record.plane().offset == 1.0 && matches!(record.child(true), Child::Leaf(_));
        ensure(!is_uniform || is_sound, "a plane has no normal")?;
        for is_in_front in [true, false].into_iter().take(if is_uniform { 1 } else { 2 }) {
            match record.child(is_in_front) {
                Child::Leaf(label) => {
                    ensure(!matches!(label, Content::Space(space) if space >= spaces), "a space is missing")
                }
                Child::Record(child) => {
                    let earlier = depths.get_mut(child as usize).map(|slot| std::mem::replace(slot, depth + 1));
                    ensure(
                        earlier == Some(0) && child as usize > index,
                        "a record is missing, early or has two parents",
                    )
                }
            }?;
        }
    }
    Ok(())
}
