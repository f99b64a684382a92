//! The `.dryhull` file. docs/hull-file.md gives its layout.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::brim::Brim;
use super::{Bounds, Figures, Hull, Mesh, Opening, OpeningKind, Space, Up, Volume};

const MAGIC: &[u8; 8] = b"DRYHULL\0";
const VERSION: u32 = 2;
const HEADER_BYTES: usize = 20;
const MOST_BYTES: u32 = 512 << 20;

/// Why some bytes are not a hull.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// They are some other kind of file.
    #[error("this is not a .dryhull file: if it is a model, bake it with `dryhull bake MODEL -o FILE.dryhull`")]
    NotAHull,
    /// They stand in for a file that Git LFS has not fetched.
    #[error("this is a Git LFS pointer, not the hull itself: run `git lfs pull`")]
    LfsPointer,
    /// They come from a later release.
    #[error("the file has format version {0}, and this dryhull reads up to {VERSION}: upgrade, or bake it again")]
    Newer(u32),
    /// They end early.
    #[error("the file is cut short: copy or bake it again")]
    Cut,
    /// They fail the checksum, or make no sense.
    #[error("the file is damaged ({0}): copy or bake it again")]
    Damaged(&'static str),
}

/// Why a `.dryhull` file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The system refused.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The file's content is wrong.
    #[error("{}: {cause}", path.display())]
    Format {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: FormatError,
    },
}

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
        self.volume.brim.write(&mut body);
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
        let mut hull = Self::read(&mut body)?;
        if version >= 2 {
            hull.volume.brim = Brim::read(&mut body)?;
        }
        ensure(body.is_empty(), "bytes follow the last field")?;
        hull.check()?;
        Ok(hull)
    }

    /// What the rest of the library relies on without checking again.
    fn check(&self) -> Result<(), FormatError> {
        let volume = &self.volume;
        let sides = volume.size.iter().all(|side| (2..=Volume::MAX_SIDE).contains(side));
        ensure(sides && volume.cell.is_normal() && volume.cell > 0.0, "the grid has an impossible size")?;
        ensure(volume.bounds().max.iter().all(|far| far.is_finite()), "the grid has an impossible size")?;
        let nodes = volume.size.iter().product::<u32>() as usize;
        ensure(volume.codes.len() == nodes && volume.labels.len() == nodes, "the grid does not match its size")?;
        let texels = if Brim::fits(volume.size) { Brim::size(volume.size).iter().product::<u32>() } else { 0 };
        let brim = [0, texels as usize].contains(&volume.brim.texels.len());
        ensure(brim, "the brim does not match the grid")?;
        let [nx, ny, nz] = volume.size.map(|side| side as usize);
        let wet = |codes: &[u8]| codes.iter().all(|&code| f32::from(code) > Volume::ZERO);
        let wet_border = volume.codes.chunks_exact(nx).enumerate().all(|(row, codes)| {
            let is_outer = [0, ny - 1].contains(&(row % ny)) || [0, nz - 1].contains(&(row / ny));
            if is_outer { wet(codes) } else { wet(&[codes[0], codes[nx - 1]]) }
        });
        ensure(wet_border, "the grid's border is dry")?;

        let spaces = self.spaces.len();
        ensure((1..=Hull::MAX_SPACES).contains(&spaces), "the number of spaces is impossible")?;
        let labelled = volume.labels.iter().all(|&label| label == Volume::NO_SPACE || usize::from(label) < spaces);
        ensure(labelled && self.openings.iter().all(|it| (it.space as usize) < spaces), "a space is missing")?;
        let mut meshes = [&self.flat_lid, &self.sheer_lid].into_iter().chain(self.openings.iter().map(|it| &it.pane));
        let is_whole =
            |mesh: &Mesh| mesh.triangles.as_flattened().iter().all(|&at| (at as usize) < mesh.positions.len());
        ensure(meshes.all(is_whole), "a triangle has no vertex")
    }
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

fn ensure(holds: bool, fault: &'static str) -> Result<(), FormatError> {
    if holds { Ok(()) } else { Err(FormatError::Damaged(fault)) }
}

/// Something with a place in the file. One list of fields serves reading and writing.
trait Field: Sized {
    fn write(&self, out: &mut Vec<u8>);
    fn read(bytes: &mut &[u8]) -> Result<Self, FormatError>;
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], FormatError> {
    let (taken, rest) = bytes.split_first_chunk().ok_or(FormatError::Damaged("a field runs past the end"))?;
    *bytes = rest;
    Ok(*taken)
}

impl Field for u8 {
    fn write(&self, out: &mut Vec<u8>) {
        out.push(*self);
    }

    fn read(bytes: &mut &[u8]) -> Result<Self, FormatError> {
        take(bytes).map(Self::from_le_bytes)
    }
}

impl Field for u32 {
    fn write(&self, out: &mut Vec<u8>) {
        out.extend(self.to_le_bytes());
    }

    fn read(bytes: &mut &[u8]) -> Result<Self, FormatError> {
        take(bytes).map(Self::from_le_bytes)
    }
}

impl Field for f32 {
    fn write(&self, out: &mut Vec<u8>) {
        self.to_bits().write(out);
    }

    fn read(bytes: &mut &[u8]) -> Result<Self, FormatError> {
        let number = Self::from_bits(u32::read(bytes)?);
        ensure(number.is_finite(), "a number is not finite").map(|()| number)
    }
}

impl<T: Field> Field for [T; 3] {
    fn write(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|item| item.write(out));
    }

    fn read(bytes: &mut &[u8]) -> Result<Self, FormatError> {
        Ok([T::read(bytes)?, T::read(bytes)?, T::read(bytes)?])
    }
}

impl<T: Field> Field for Vec<T> {
    fn write(&self, out: &mut Vec<u8>) {
        (self.len() as u32).write(out);
        self.iter().for_each(|item| item.write(out));
    }

    // The list grows as items are read, so a false count reserves nothing.
    fn read(bytes: &mut &[u8]) -> Result<Self, FormatError> {
        (0..u32::read(bytes)?).map(|_| T::read(bytes)).collect()
    }
}

macro_rules! choices {
    ($type:ident { $($variant:ident = $code:literal),* }) => {
        impl Field for $type {
            fn write(&self, out: &mut Vec<u8>) {
                out.push(match self { $(Self::$variant => $code),* });
            }

            fn read(bytes: &mut &[u8]) -> Result<Self, FormatError> {
                match u8::read(bytes)? {
                    $($code => Ok(Self::$variant),)*
                    _ => Err(FormatError::Damaged("a kind is unknown")),
                }
            }
        }
    };
}

macro_rules! record {
    ($type:ident { $($field:ident),* $(; $derived:ident)? }) => {
        impl Field for $type {
            fn write(&self, out: &mut Vec<u8>) {
                $(self.$field.write(out);)*
            }

            fn read(bytes: &mut &[u8]) -> Result<Self, FormatError> {
                Ok(Self { $($field: Field::read(bytes)?,)* $($derived: Default::default())? })
            }
        }
    };
}

choices!(Up { Y = 0, Z = 1 });
choices!(OpeningKind { Top = 0, Window = 1, Glass = 2 });
record!(Bounds { min, max });
record!(Mesh { positions, triangles });
record!(Figures { bounds, enclosed_volume, centroid, rim_height, floor_height });
record!(Volume { origin, cell, size, codes, labels; brim });
record!(Brim { start, texels });
record!(Space { capacity, centroid, bounds, surround });
record!(Opening { space, kind, centre, normal, area, rim, pane });
record!(Hull { up, figures, volume, flat_lid, sheer_lid, spaces, openings; pieces });
