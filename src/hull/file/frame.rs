//! The header around the body of a `.dryhull` file, and the file's way to and from the disk.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::error::{FileError, FormatError, VERSION};
use super::fields::{Field, ensure};

const MAGIC: &[u8; 8] = b"DRYHULL\0";
const HEADER_BYTES: usize = 20;
const MOST_BYTES: u32 = 512 << 20;

pub(super) fn load<T>(path: &Path, from_bytes: fn(&[u8]) -> Result<T, FormatError>) -> Result<T, FileError> {
    let io_error = |cause| FileError::Io { path: path.into(), cause };
    let format_error = |cause| FileError::Format { path: path.into(), cause };
    // The header first, so that a huge or endless file of another kind is never read.
    let mut bytes = Vec::new();
    let mut file = File::open(path).map_err(io_error)?.take(HEADER_BYTES as u64);
    file.read_to_end(&mut bytes).map_err(io_error)?;
    let Header { length, .. } = read_header(&bytes).map_err(format_error)?;
    file.set_limit(u64::from(length) + 1);
    file.read_to_end(&mut bytes).map_err(io_error)?;
    from_bytes(&bytes).map_err(format_error)
}

pub(super) fn save(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    crate::atomic_file::write(path, bytes).map_err(|cause| FileError::Io { path: path.into(), cause })
}

pub(super) fn wrap(mut body: Vec<u8>) -> Vec<u8> {
    let mut bytes = MAGIC.to_vec();
    [VERSION, body.len() as u32, crc32fast::hash(&body)].write(&mut bytes);
    bytes.append(&mut body);
    bytes
}

/// The version and the body.
pub(super) fn open(bytes: &[u8]) -> Result<(u32, &[u8]), FormatError> {
    let Header { version, length, checksum } = read_header(bytes)?;
    let body = &bytes[HEADER_BYTES..];
    if body.len() < length as usize {
        return Err(FormatError::Cut);
    }
    ensure(body.len() == length as usize, "it is longer than its header says")?;
    ensure(crc32fast::hash(body) == checksum, "the checksum does not match")?;
    Ok((version, body))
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
