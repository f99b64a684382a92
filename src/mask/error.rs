//! What can go wrong.

use ash::vk;

pub(super) const MAX_BOATS: usize = 500_000;

/// Why a call was refused or failed. Unless the call says otherwise, it then changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MaskError {
    /// Vulkan, or the host's allocator, returned an error.
    #[error("{call} failed: {result}")]
    Vulkan {
        /// The function that failed.
        call: &'static str,
        /// What it returned.
        result: vk::Result,
    },
    /// An argument makes no sense, or the call came at the wrong time.
    #[error("{0}")]
    Misuse(&'static str),
    /// The hull was removed, or belongs to another mask.
    #[error("the hull was removed, or belongs to another mask")]
    UnknownHull,
    /// One boat was left out. The others were placed.
    #[error("boat {index} was left out: {cause}")]
    Boat {
        /// Its place among the boats given.
        index: usize,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// There are more than [`Fleet::MAX_BOATS`](super::Fleet::MAX_BOATS). That many were placed.
    #[error("there are more than {MAX_BOATS} boats")]
    TooManyBoats,
    /// The hulls, or the boats, need a larger storage buffer than the device allows.
    #[error("{bytes} bytes are more than the device allows in one storage buffer: remove some hulls or boats")]
    AtlasFull {
        /// What they need.
        bytes: usize,
    },
}

/// Names the call that a Vulkan error came from.
pub(super) fn failed(call: &'static str) -> impl FnOnce(vk::Result) -> MaskError {
    move |result| MaskError::Vulkan { call, result }
}

pub(super) fn require(holds: bool, otherwise: &'static str) -> Result<(), MaskError> {
    if holds { Ok(()) } else { Err(MaskError::Misuse(otherwise)) }
}
