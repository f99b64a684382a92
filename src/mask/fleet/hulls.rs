//! The hulls of a fleet, and where each one's records lie.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use glam::{DAffine3, DMat3, DVec3, Vec3};

use super::arena::{Arena, Block};
use super::cover::Outcomes;
use super::footprint::Footprint;
use crate::hull::{Hull, LidShape};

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
        let in_model = Vec3::AXES.map(|axis| DVec3::from(Vec3::from(hull.up().to_model(axis.into()))));
        self.slots[index as usize] = Some(Held {
            id,
            to_model: DMat3::from_cols(in_model[0], in_model[1], in_model[2]),
            from_grid: hull.volume().to_grid().inverse(),
            outcomes: Outcomes::new(hull.volume()),
            volume: self.arena.add(bytemuck::cast_slice(&hull.volume().records)),
            lids: LID_SHAPES
                .map(|shape| self.arena.add(bytemuck::cast_slice(&Vec::from_iter(hull.lid(shape).corners())))),
            footprint: None,
            hull,
        });
        id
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
