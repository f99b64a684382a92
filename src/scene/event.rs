//! What happens to a boat at set times.

use serde::{Deserialize, Serialize};

use crate::import::NodeRef;

/// Something that happens to a boat when the clock passes a time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    /// On the world's clock, in seconds.
    pub time: f64,
    /// What happens.
    pub action: Action,
}

/// What an [`Event`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Opens the door with this index.
    Open(usize),
    /// Shuts it.
    Shut(usize),
}

/// A `[[boat.event]]` table. It has a time and one other key.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EventEntry {
    /// See [`Event::time`].
    pub time: f64,
    /// The door to open.
    pub open: Option<NodeRef>,
    /// The door to shut.
    pub shut: Option<NodeRef>,
}
