//! The last few hulls of an assembly. Once the host has let go of one, its records serve for the next, which saves
//! copying those of a whole ship at each edit.

use std::ops::Range;
use std::sync::Arc;

use crate::hull::Hull;
use crate::hull::parts::Changes;
use crate::hull::volume::Record;

/// One that frames are drawn with, one that waits to be swapped in, and one that is free.
const KEPT: usize = 3;

/// Each hull has the ranges of the records that have been written since. The newest comes first.
#[derive(Clone, Default)]
pub struct Spares(Vec<(Arc<Hull>, Vec<Range<usize>>)>);

impl Spares {
    /// A copy of the records, of which `changes` were made since the last copy.
    pub fn copy(&mut self, records: &[Record], changes: &Changes) -> Vec<Record> {
        self.0.retain(|_| changes.since.is_some());
        self.0.iter_mut().for_each(|(_, written)| written.extend_from_slice(&changes.records));
        let free = self.0.iter().position(|(hull, _)| Arc::strong_count(hull) == 1).map(|at| self.0.remove(at));
        let spare = free.and_then(|(hull, written)| Some((Arc::into_inner(hull)?.volume.records, written)));
        let Some((mut copy, written)) = spare else { return records.to_vec() };
        written.into_iter().for_each(|range| copy[range.clone()].copy_from_slice(&records[range]));
        copy
    }

    pub fn keep(&mut self, hull: &Arc<Hull>) {
        self.0.truncate(KEPT - 1);
        self.0.insert(0, (Arc::clone(hull), Vec::new()));
    }
}
