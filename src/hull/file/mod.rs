//! The `.dryhull` file. docs/hull-file.md gives its layout.

mod error;
mod fields;
mod legacy;
mod voxels;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::volume::Child;
use super::{Content, Hull, Mesh, OpeningKind, Volume};
use error::VERSION;
pub use error::{FileError, FormatError};
use fields::{Field, ensure};

const MAGIC: &[u8; 8] = b"DRYHULL\0";
const HEADER_BYTES: usize = 20;
/// The deepest tree in a cell. The bake stops well short of it.
const MOST_DEPTH: u16 = 1024;
const MOST_BYTES: u32 = 512 << 20;

impl Hull {
    /// Reads a `.dryhull` file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let io_error = |cause| FileError::Io { path: path.into(), cause };
        let format_error = |cause| FileError::Format { path: path.into(), cause };
        // The header first, so that a huge or endless file of another kind is never read.
        let mut bytes = Vec::new();
        let mut file = File::open(path).map_err(io_error)?.take(HEADER_BYTES as u64);
        file.read_to_end(&mut bytes).map_err(io_error)?;
        let Header { length, .. } = read_header(&bytes).map_err(format_error)?;
        file.set_limit(u64::from(length) + 1);
        file.read_to_end(&mut bytes).map_err(io_error)?;
        Self::from_bytes(&bytes).map_err(format_error)
    }

    /// Writes a `.dryhull` file. If that fails, an earlier file of that name is untouched.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        crate::atomic_file::write(&path, &self.to_bytes())
            .map_err(|cause| FileError::Io { path: path.as_ref().into(), cause })
    }

    /// The content of a `.dryhull` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = Vec::new();
        self.write(&mut body);
        let mut bytes = MAGIC.to_vec();
        [VERSION, body.len() as u32, crc32fast::hash(&body)].write(&mut bytes);
        bytes.append(&mut body);
        bytes
    }

    /// Reads the content of a `.dryhull` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let Header { version, length, checksum } = read_header(bytes)?;
        let mut body = &bytes[HEADER_BYTES..];
        if body.len() < length as usize {
            return Err(FormatError::Cut);
        }
        ensure(body.len() == length as usize, "it is longer than its header says")?;
        ensure(crc32fast::hash(body) == checksum, "the checksum does not match")?;
        let hull = if version < VERSION { legacy::read(&mut body, version) } else { Self::read(&mut body) }?;
        ensure(body.is_empty(), "bytes follow the last field")?;
        hull.check()?;
        Ok(hull)
    }

    /// What the rest of the library relies on without checking again.
    fn check(&self) -> Result<(), FormatError> {
        let spaces = self.spaces.len();
        ensure((1..=Hull::MAX_SPACES).contains(&spaces), "the number of spaces is impossible")?;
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

/// The records must form one tree for each cell, so that every lookup ends.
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
        ensure((1..MOST_DEPTH).contains(&depth), "a record is in no tree, or too deep in one")?;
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
                    ensure(earlier == Some(0), "a record is missing, or has two parents")
                }
            }?;
        }
    }
    Ok(())
}

struct Header {
    version: u32,
    /// Of the body, as is the checksum.
    length: u32,
    checksum: u32,
}

fn read_header(bytes: &[u8]) -> Result<Header, FormatError> {
    let Some(mut rest) = bytes.strip_prefix(MAGIC) else {
        return Err(match bytes {
            _ if MAGIC.starts_with(bytes) => FormatError::Cut,
            _ if bytes.starts_with(b"version https://git-") => FormatError::LfsPointer,
            _ => FormatError::NotAHull,
        });
    };
    let [version, length, checksum] = <[u32; 3]>::read(&mut rest).map_err(|_| FormatError::Cut)?;
    if version > VERSION {
        return Err(FormatError::Newer(version));
    }
    ensure(version > 0 && length <= MOST_BYTES, "the header is impossible")?;
    Ok(Header { version, length, checksum })
}
