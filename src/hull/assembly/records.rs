//! The volume's records, laid out so that writing one chunk's tree moves no other.
//!
//! A chunk is one cell of the volume's grid. Its tree's root is in the grid, and the rest is in a block whose length is
//! a power of two. A block that falls free goes to the next tree of its class.

use std::ops::Range;

use glam::{IVec3, Vec3};

use super::chunk::Chunk;
use super::grid::{Extent, Grid};
use super::patches::Patch;
use crate::hull::Content;
use crate::hull::bsp::{BACK, FRONT, Node, NodeId, Plane, ROOT};
use crate::hull::volume::{Child, Record};

/// The array has this share of its records to spare when it is laid out or grows, and this many more. A volume of
/// another length is uploaded whole.
const SPARE: (usize, usize) = (8, 1024);

#[derive(Clone, Default)]
pub struct Records {
    pub array: Vec<Record>,
    /// No block has started from here on yet.
    end: usize,
    /// The start and the class of each chunk's block, and the starts of the free blocks of each class.
    blocks: Grid<Option<(usize, u32)>>,
    free: [Vec<usize>; 32],
}

/// A split that parts two contents. Its children are leaves, or the indices of earlier splits.
#[derive(Clone, Copy)]
struct Draft {
    plane: Plane,
    tolerance: f32,
    flags: u32,
    children: [Child; 2],
}

impl Records {
    /// All sea.
    pub fn new(extent: Extent) -> Self {
        let mut records = Self { end: extent.count(), ..Self::default() };
        records.blocks.resize(extent);
        records.make_room();
        records
    }

    /// Lengthens the array to leave room after the last block.
    pub fn make_room(&mut self) {
        self.array.resize(self.end + self.end / SPARE.0 + SPARE.1, Record::uniform(Content::Sea, 0));
    }

    /// Returns where it has put the chunk's root, and the rest of its tree.
    pub fn write(&mut self, place: IVec3, chunk: &Chunk, patches: &[Patch]) -> [Range<usize>; 2] {
        let exits =
            Vec::from_iter(patches.iter().filter(|patch| patch.is_exit).flat_map(|patch| &patch.nodes).copied());
        let mut drafts = Vec::new();
        let mut root = draft(chunk, ROOT, &exits, &mut drafts);
        if exits.contains(&None) {
            // A cap in a face of the chunk has no plane to carry its flag, so it gets one that all points are in front of.
            let plane = Plane::through(place.as_vec3() - Vec3::Y, Vec3::Y);
            let any = Child::Leaf(chunk.content_at(chunk.bsp.locate(ROOT, place.as_vec3() + 0.5)));
            drafts.push(Draft { plane, tolerance: 0.0, flags: Record::AT_CAP, children: [any, root] });
            root = Child::Record(drafts.len() as u32 - 1);
        }

        let (extent, mut next) = (self.blocks.extent(), self.allocate(place, drafts.len().saturating_sub(1)));
        let written = [extent.index(place)..extent.index(place) + 1, next..next + drafts.len().saturating_sub(1)];
        let mut pending = vec![(root, extent.index(place))];
        while let Some((child, index)) = pending.pop() {
            self.array[index] = match child {
                Child::Leaf(content) => Record::uniform(content, 0),
                Child::Record(at) => {
                    let Draft { plane, tolerance, flags, mut children } = drafts[at as usize];
                    for side in [FRONT, BACK] {
                        if let Child::Record(_) = children[side] {
                            pending.push((children[side], next));
                            (children[side], next) = (Child::Record(next as u32), next + 1);
                        }
                    }
                    let in_grid = Plane { offset: plane.distance(extent.low.as_vec3()), ..plane };
                    Record::split(in_grid, (place - extent.low).as_vec3() + 0.5, tolerance, flags, children)
                }
            };
        }
        written
    }

    /// The start of a block for a chunk, with room for `length` records.
    fn allocate(&mut self, place: IVec3, length: usize) -> usize {
        if let Some((start, class)) = self.blocks[place].take() {
            self.free[class as usize].push(start);
        }
        if length == 0 {
            return 0;
        }
        let class = length.next_power_of_two().ilog2();
        let start = self.free[class as usize].pop().unwrap_or(self.end);
        self.end = self.end.max(start + (1 << class));
        if self.end > self.array.len() {
            self.make_room();
        }
        self.blocks[place] = Some((start, class));
        start
    }
}

/// Copies the tree under a node, without the planes that have one content on both sides.
fn draft(chunk: &Chunk, node: NodeId, exits: &[Option<NodeId>], drafts: &mut Vec<Draft>) -> Child {
    let Node::Split(split) = chunk.bsp.node(node) else { return Child::Leaf(chunk.content_at(node)) };
    let children = split.children.map(|child| draft(chunk, child, exits, drafts));
    if children[BACK] == children[FRONT] {
        return children[BACK];
    }
    let is_wall = split.tolerance > 0.0 && !exits.contains(&Some(node));
    let flags = (Record::WALL * u32::from(is_wall)) | (Record::AT_CAP * u32::from(!exits.is_empty()));
    drafts.push(Draft { plane: split.plane, tolerance: split.tolerance, flags, children });
    Child::Record(drafts.len() as u32 - 1)
}
