//! The hulls of a fleet, and where each one's records lie.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use glam::{DAffine3, DMat3, Vec3};

use super::arena::{Arena, Block};
use super::cover::Outcomes;
use super::footprint::Footprint;
use crate::hull::{Hull, LidShape, Mesh};

static SERIALS: AtomicU32 = AtomicU32::new(1);

pub(super) const LID_SHAPES: [LidShape; 2] = [LidShape::Flat, LidShape::Sheer];

/// A hull that was added to a [`Mask`](crate::mask::Mask) or a [`Fleet`](super::Fleet).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HullId {
    pub(crate) index: u32,
    /// Unique in the process, and never 0, so that a stale or foreign id is refused.
    pub(crate) serial: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Hulls {
    slots: Vec<Option<Held>>,
    vacant: Vec<u32>,
    pub arena: Arena,
}

#[derive(Clone, Debug)]
pub(super) struct Held {
    id: HullId,
    pub hull: Arc<Hull>,
    /// From the model's frame to the upright one, and from the volume's grid to that.
    pub to_model: DMat3,
    pub from_grid: DAffine3,
    pub outcomes: Outcomes,
    pub volume: Block,
    /// The corners of the triangles of each of [`LID_SHAPES`].
    pub lids: [Block; 2],
    /// The outline for push-down, and its texels per cell. It takes no room until a boat needs it.
    pub footprint: Option<(Block, f32)>,
}

impl Hulls {
    pub fn new() -> Self {
        Self { slots: Vec::new(), vacant: Vec::new(), arena: Arena::new() }
    }

    pub fn add(&mut self, hull: Arc<Hull>) -> HullId {
        let index = self.vacant.pop().unwrap_or(self.slots.len() as u32);
        self.slots.resize(self.slots.len().max(index as usize + 1), None);
        let id = HullId { index, serial: SERIALS.fetch_add(1, Ordering::Relaxed) };
        self.slots[index as usize] = Some(Held {
            id,
            to_model: to_model(&hull),
            from_grid: hull.volume().to_grid().inverse(),
            outcomes: Outcomes::new(hull.volume()),
            volume: self.arena.add(bytemuck::cast_slice(&hull.volume().records)),
            lids: LID_SHAPES.map(|shape| add_lid(&mut self.arena, hull.lid(shape))),
            footprint: None,
            hull,
        });
        id
    }

    /// Writes only what differs from the earlier hull, and returns that.
    pub fn replace(&mut self, id: HullId, hull: Arc<Hull>) -> Option<Arc<Hull>> {
        let (held, arena) =
            (self.slots.get_mut(id.index as usize)?.as_mut().filter(|held| held.id == id)?, &mut self.arena);
        let (volume, records) = (hull.volume(), bytemuck::cast_slice(&hull.volume().records));
        if let Some(changes) = hull.changes_since(&held.hull) {
            changes.records.iter().for_each(|range| arena.rewrite(held.volume, records, range.clone()));
            changes.cells.iter().for_each(|&cell| held.outcomes.update(volume, cell));
        } else {
            (held.volume, held.outcomes) = (arena.replace(held.volume, records), Outcomes::new(volume));
        }
        for (block, shape) in held.lids.iter_mut().zip(LID_SHAPES) {
            if hull.lid(shape) != held.hull.lid(shape) {
                arena.remove(*block);
                *block = add_lid(arena, hull.lid(shape));
            }
        }
        held.footprint.take().into_iter().for_each(|(block, _)| arena.remove(block));
        (held.to_model, held.from_grid) = (to_model(&hull), hull.volume().to_grid().inverse());
        Some(std::mem::replace(&mut held.hull, hull))
    }

    pub fn remove(&mut self, id: HullId) -> Option<()> {
        let held = self.slots.get_mut(id.index as usize)?.take_if(|held| held.id == id)?;
        let blocks = [held.volume].into_iter().chain(held.lids).chain(held.footprint.map(|(block, _)| block));
        blocks.for_each(|block| self.arena.remove(block));
        self.vacant.push(id.index);
        Some(())
    }

    pub fn get(&self, id: HullId) -> Option<&Held> {
        self.slots.get(id.index as usize)?.as_ref().filter(|held| held.id == id)
    }

    /// Every index is below this.
    pub fn capacity(&self) -> usize {
        self.slots.len()
    }

    pub fn at(&self, index: usize) -> Option<&Held> {
        self.slots[index].as_ref()
    }

    pub fn add_footprint(&mut self, id: HullId) {
        if let Some(held) = self.slots[id.index as usize].as_mut().filter(|held| held.footprint.is_none()) {
            let Footprint { texels, density } = Footprint::new(&held.hull);
            held.footprint = Some((self.arena.add(&texels), density));
        }
    }
}

fn to_model(hull: &Hull) -> DMat3 {
    DMat3::from_cols_array_2d(&Vec3::AXES.map(|axis| hull.up().to_model(axis.into()).map(f64::from)))
}

fn add_lid(arena: &mut Arena, lid: &Mesh) -> Block {
    arena.add(bytemuck::cast_slice(&Vec::from_iter(lid.corners())))
}
