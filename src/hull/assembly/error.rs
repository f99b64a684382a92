//! Why an edit is refused.

/// Why an edit was refused. The assembly is as it was before.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// A part's mesh or transform is empty, malformed or out of range.
    #[error("the part {0}")]
    BadPart(String),
    /// The id names no part.
    #[error("the assembly has no part {0}")]
    UnknownPart(u32),
    /// The size of a chunk is out of range.
    #[error("the size of a chunk must be from 1e-6 to 1e6, not {0}")]
    BadChunkSize(String),
    /// The hull would be past one of the limits.
    #[error("the hull would have {0}")]
    TooComplex(String),
}
