//! Writes files whole or not at all.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The most links that are followed in a row, as on Linux.
const MAX_LINKS: usize = 40;

/// Replaces a file in one step, so that a full disk or a killed program leaves the earlier one whole.
/// It writes through a link, and into a device or a pipe, rather than replacing it.
pub fn write(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    let path = path.as_ref();
    let earlier = path.metadata().ok();
    if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
        return std::fs::write(path, bytes);
    }
    let path = destination(path)?;
    let folder = path.parent().unwrap_or(&path);
    let mut file = tempfile::Builder::new().prefix(".dryhull-").make_in(folder, |path| File::create_new(path))?;
    if let Some(earlier) = earlier {
        file.as_file().set_permissions(earlier.permissions())?;
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}

/// The file that [`write()`] replaces or makes for `path`, with one spelling for each file. Its folder
/// must exist.
pub fn destination(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        if let Ok(existing) = path.canonicalize() {
            return Ok(existing);
        }
        let folder = path.parent().unwrap_or(&path).canonicalize()?;
        match path.read_link() {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(folder.join(path.file_name().unwrap_or_default())),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}
