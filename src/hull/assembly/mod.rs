//! A hull that is made of parts, and is edited while the game runs. docs/editing.md explains the method.
//!
//! A grid of cubes, the *chunks*, is fixed to the parts' frame. Each chunk is cut into cells by itself, so an edit
//! cuts only the chunks that it lies in, and those in line with it whose air it turns wet or dry. `bake.rs` has the
//! steps in order.

mod bake;
mod bricks;
mod cells;
mod chunk;
mod error;
mod fragments;
mod grid;
mod lengths;
mod lids;
mod merge;
mod occupancy;
mod openings;
mod part;
mod patches;
mod records;
mod rule;
mod spaces;
mod spares;
mod union_find;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

pub use error::EditError;
pub use part::{Part, PartId};

use super::{Hull, Up};
use bake::{Baked, Edits};
use occupancy::Occupancy;
use part::Body;

/// The choices that last as long as an [`Assembly`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AssemblyOptions {
    /// The vertical axis of the model's frame, in which the parts are placed.
    pub up: Up,
    /// The side of a chunk, in the model's units. By default it is 1.5, which suits a ship in metres. A doorway or a
    /// port is narrower than this, and a crack is narrower than 0.7% of it.
    pub chunk_size: f32,
}

impl Default for AssemblyOptions {
    fn default() -> Self {
        Self { up: Up::Y, chunk_size: 1.5 }
    }
}

/// A hull that is made of parts. Add, remove or move any number, and then [`bake`](Self::bake) the next [`Hull`].
///
/// It may be sent to another thread. The hulls that it has given never change, so frames may use them meanwhile.
#[derive(Clone)]
pub struct Assembly {
    options: AssemblyOptions,
    parts: BTreeMap<PartId, (Part, Arc<Body>)>,
    next_id: u32,
    occupancy: Occupancy,
    edits: Edits,
    /// What each part that was edited since the last bake was before.
    undo: BTreeMap<PartId, Option<Part>>,
    baked: Baked,
    hull: Arc<Hull>,
}

impl fmt::Debug for Assembly {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Assembly");
        fields.field("options", &self.options).field("parts", &self.parts.len()).finish_non_exhaustive()
    }
}

impl Assembly {
    /// An assembly with no parts.
    pub fn new(options: AssemblyOptions) -> Result<Self, EditError> {
        if !(1e-6..=1e6).contains(&options.chunk_size) {
            return Err(EditError::BadChunkSize(options.chunk_size.to_string()));
        }
        let (parts, next_id, occupancy, edits, undo, baked) = Default::default();
        let hull = Arc::new(bake::empty(options.up, lengths::to_upright(options.chunk_size)));
        Ok(Self { options, parts, next_id, occupancy, edits, undo, baked, hull })
    }

    /// Bakes some parts afresh. Their spaces and openings take the ids of those in the same places in `earlier`.
    pub(super) fn restore(
        options: AssemblyOptions,
        parts: impl IntoIterator<Item = (PartId, Part)>,
        next_id: u32,
        earlier: Arc<Hull>,
    ) -> Result<Self, EditError> {
        let mut assembly = Self { next_id, hull: earlier, ..Self::new(options)? };
        parts.into_iter().try_for_each(|(id, part)| assembly.put(id, part))?;
        assembly.update().map(|()| assembly)
    }

    /// What it was made with.
    pub fn options(&self) -> AssemblyOptions {
        self.options
    }

    /// Adds a part.
    pub fn add(&mut self, part: Part) -> Result<PartId, EditError> {
        let id = PartId(self.next_id);
        let next = id.0.checked_add(1).ok_or_else(|| EditError::TooComplex("more parts than there are ids".into()))?;
        self.put(id, part)?;
        self.next_id = next;
        Ok(id)
    }

    /// Takes a part out, and returns it.
    pub fn remove(&mut self, id: PartId) -> Result<Part, EditError> {
        let (part, body) = self.parts.remove(&id).ok_or(EditError::UnknownPart(id.0))?;
        self.edits.chunks.append(&mut self.occupancy.remove(id, &body));
        self.edits.boxes.push(body.bounds);
        self.undo.entry(id).or_insert_with(|| Some(part.clone()));
        Ok(part)
    }

    /// Moves a part.
    pub fn set_transform(&mut self, id: PartId, transform: [[f64; 4]; 4]) -> Result<(), EditError> {
        let mesh = Arc::clone(&self.part(id).ok_or(EditError::UnknownPart(id.0))?.mesh);
        self.put(id, Part { mesh, transform })
    }

    /// The part with an id, unless it was removed.
    pub fn part(&self, id: PartId) -> Option<&Part> {
        self.parts.get(&id).map(|(part, _)| part)
    }

    /// Every part, oldest first.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = (PartId, &Part)> {
        self.parts.iter().map(|(&id, (part, _))| (id, part))
    }

    /// Works out the hull of the parts as they are now, on the current rayon pool. The time follows the edits since
    /// the last bake, and the result does not: it is what a new assembly of the same parts would give.
    ///
    /// After an error those edits are undone.
    pub fn bake(&mut self) -> Result<Arc<Hull>, EditError> {
        if !self.undo.is_empty()
            && let Err(error) = self.update()
        {
            *self = Self::restore(self.options, self.baked_parts(), self.next_id, Arc::clone(&self.hull))?;
            return Err(error);
        }
        Ok(Arc::clone(&self.hull))
    }

    /// The hull of the last bake.
    pub fn hull(&self) -> &Arc<Hull> {
        &self.hull
    }

    /// The parts as they were at the last bake.
    pub(super) fn baked_parts(&self) -> BTreeMap<PartId, Part> {
        let unedited = self.parts().filter(|(id, _)| !self.undo.contains_key(id));
        let edited = self.undo.iter().filter_map(|(&id, part)| Some((id, part.as_ref()?)));
        unedited.chain(edited).map(|(id, part)| (id, part.clone())).collect()
    }

    pub(super) fn next_id(&self) -> u32 {
        self.next_id
    }

    /// Adds a part, or replaces the one with its id.
    fn put(&mut self, id: PartId, part: Part) -> Result<(), EditError> {
        let body = Arc::new(Body::new(&part, self.options.up, lengths::to_upright(self.options.chunk_size).inverse())?);
        let old = self.parts.get(&id).map(|(_, old)| &**old);
        self.edits.chunks.append(&mut self.occupancy.replace(id, old, &body)?);
        self.edits.boxes.extend(old.map(|old| old.bounds).into_iter().chain([body.bounds]));
        let before = self.parts.insert(id, (part, body));
        self.undo.entry(id).or_insert(before.map(|(part, _)| part));
        Ok(())
    }

    fn update(&mut self) -> Result<(), EditError> {
        let (edits, to_upright) = (std::mem::take(&mut self.edits), lengths::to_upright(self.options.chunk_size));
        self.hull = self.baked.update(&edits, &self.occupancy, &self.hull, to_upright)?;
        self.undo.clear();
        Ok(())
    }
}
