//! Why a `.dryhull` file is refused.

use std::io;
use std::path::PathBuf;

/// The format version that this release writes.
pub(super) const VERSION: u32 = 3;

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
    /// They hold a hull, where an assembly was asked for.
    #[error("the file holds a hull with no parts, which cannot be edited: save the assembly, and not its hull")]
    NoParts,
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
