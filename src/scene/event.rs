//! What happens to a boat at set times.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Asset;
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
    /// Makes the change with this index in [`Boat::edits`](super::Boat::edits).
    Edit(usize),
}

/// A node that comes or goes. It is baked beforehand, so that no step of the world waits for it.
#[derive(Clone, Debug)]
pub struct Edit {
    /// The node, with all that hangs under it.
    pub node: NodeRef,
    /// Whether it comes.
    pub is_added: bool,
    /// The boat's model and hull from then on.
    pub asset: Arc<Asset>,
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
    /// The node to take out of the model.
    pub remove: Option<NodeRef>,
    /// The node to bring back, which was removed or ignored.
    pub add: Option<NodeRef>,
}

impl EventEntry {
    /// `doors` are the nodes of the asset's doors.
    pub(super) fn from_event(&Event { time, action }: &Event, doors: &[NodeRef], edits: &[Edit]) -> Option<Self> {
        let entry = Self { time, ..Self::default() };
        Some(match action {
            Action::Open(door) => Self { open: Some(doors.get(door)?.clone()), ..entry },
            Action::Shut(door) => Self { shut: Some(doors.get(door)?.clone()), ..entry },
            Action::Edit(index) => match edits.get(index)? {
                Edit { node, is_added: true, .. } => Self { add: Some(node.clone()), ..entry },
                Edit { node, .. } => Self { remove: Some(node.clone()), ..entry },
            },
        })
    }
}
