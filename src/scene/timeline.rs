//! Turns a scene's event tables into events, and carries those out as the clock passes them.

use super::clock::TICK;
use super::{Action, Asset, Boat, Event, EventEntry};
use crate::import::NodeRef;

impl EventEntry {
    /// One event for each door that it names.
    pub(super) fn to_events(&self, asset: &Asset) -> Result<Vec<Event>, String> {
        let mut events = Vec::new();
        for (node, action) in [(&self.open, Action::Open as fn(_) -> _), (&self.shut, Action::Shut)] {
            let doors = node.as_ref().map_or(Ok(Vec::new()), |node| asset.doors_under(node))?;
            events.extend(doors.into_iter().map(|door| Event { time: self.time, action: action(door) }));
        }
        Ok(events)
    }

    /// `doors` are the nodes of the asset's doors.
    pub(super) fn from_event(&Event { time, action }: &Event, doors: &[NodeRef]) -> Option<Self> {
        let entry = Self { time, ..Self::default() };
        Some(match action {
            Action::Open(door) => Self { open: Some(doors.get(door)?.clone()), ..entry },
            Action::Shut(door) => Self { shut: Some(doors.get(door)?.clone()), ..entry },
        })
    }
}

impl Event {
    /// Whether it has happened by a time. It happens on the nearest tick.
    pub(super) fn is_past(&self, time: f64) -> bool {
        self.time <= time + TICK / 2.0
    }
}

impl Boat {
    /// Carries out the events between two times, in their order.
    pub(super) fn pass_time(&mut self, from: f64, to: f64) {
        let mut due: Vec<Event> =
            self.events.iter().filter(|it| it.is_past(to) && !it.is_past(from)).copied().collect();
        due.sort_by(|a, b| a.time.total_cmp(&b.time));
        for event in due {
            match event.action {
                Action::Open(door) => self.set_door(door, 1.0),
                Action::Shut(door) => self.set_door(door, 0.0),
            }
        }
    }
}
