//! A four-wide bounding volume hierarchy, collapsed from obvhs's binary one (Dammertz, Hanika and
//! Keller, "Shallow Bounding Volume Hierarchies for Fast SIMD Ray Tracing of Incoherent Rays").
//!
//! Most of a bake is rays. obvhs's own wide tree is packed for GPUs, and slow to unpack on a CPU.

use glam::{Vec3, Vec4};
use obvhs::aabb::Aabb;
use obvhs::bvh2::Bvh2;
use obvhs::ploc::{PlocBuilder, PlocSearchDistance, SortPrecision};

use super::Bounds;

/// The children of a node, and the most items in a leaf.
pub(crate) const WIDTH: usize = 4;
const LEAF: u32 = 1 << 31;

pub(crate) struct Tree {
    nodes: Vec<Node>,
    /// The indices of the items, leaf by leaf.
    order: Vec<u32>,
    /// Where each leaf starts in `order`, and where the last one ends.
    starts: Vec<u32>,
    /// The node over each leaf.
    leaf_parents: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Node {
    /// The children's lowest x, y and z, then their highest.
    planes: [[Vec4; 3]; 2],
    children: [u32; WIDTH],
    /// The root's is itself.
    parent: u32,
}

const EMPTY: Node = Node { planes: [[Vec4::INFINITY; 3], [Vec4::NEG_INFINITY; 3]], children: [0; WIDTH], parent: 0 };

impl Tree {
    pub fn new(boxes: impl Iterator<Item = Bounds>) -> Self {
        // Vectors go to obvhs as arrays, since it may be built on another version of glam.
        let boxes: Vec<Aabb> = boxes.map(|it| Aabb::new(it.min.into(), it.max.into())).collect();
        let mut tree = Self {
            nodes: vec![EMPTY],
            order: Vec::with_capacity(boxes.len()),
            starts: vec![0],
            leaf_parents: Vec::new(),
        };
        if !boxes.is_empty() {
            let items = (0..boxes.len() as u32).collect();
            tree.collapse(&PlocBuilder::new().build(PlocSearchDistance::Minimum, &boxes, items, SortPrecision::U64, 0));
        }
        tree
    }

    fn collapse(&mut self, binary: &Bvh2) {
        let halves = |at: usize| [0, 1].map(|half| binary.nodes[at].first_index as usize + half);
        // The builder puts children after their parents.
        let mut counts = vec![1; binary.nodes.len()];
        for at in (0..counts.len()).rev().filter(|&at| !binary.nodes[at].is_leaf()) {
            counts[at] = halves(at).iter().map(|&half| counts[half]).sum();
        }

        let (mut pending, mut children, mut under) = (vec![(0, 0)], Vec::new(), Vec::new());
        while let Some((node, source)) = pending.pop() {
            children.push(source);
            while children.len() < WIDTH {
                let area = |lane: &usize| binary.nodes[children[*lane]].aabb().half_area();
                let branches = (0..children.len()).filter(|&lane| counts[children[lane]] > WIDTH);
                let Some(largest) = branches.max_by(|a, b| area(a).total_cmp(&area(b))) else { break };
                let opened = children.swap_remove(largest);
                children.extend(halves(opened));
            }
            for (lane, child) in children.drain(..).enumerate() {
                let Aabb { min, max } = binary.nodes[child].aabb();
                for (planes, corner) in self.nodes[node].planes.iter_mut().zip([min, max]) {
                    (0..3).for_each(|axis| planes[axis][lane] = corner[axis]);
                }
                if counts[child] > WIDTH {
                    self.nodes[node].children[lane] = self.nodes.len() as u32;
                    pending.push((self.nodes.len(), child));
                    self.nodes.push(Node { parent: node as u32, ..EMPTY });
                    continue;
                }
                under.push(child);
                while let Some(at) = under.pop() {
                    match &binary.nodes[at] {
                        leaf if leaf.is_leaf() => self.order.push(binary.primitive_indices[leaf.first_index as usize]),
                        _ => under.extend(halves(at)),
                    }
                }
                self.nodes[node].children[lane] = LEAF | (self.starts.len() as u32 - 1);
                self.starts.push(self.order.len() as u32);
                self.leaf_parents.push(node as u32);
            }
        }
    }

    pub fn leaves(&self) -> std::ops::Range<usize> {
        0..self.starts.len() - 1
    }

    /// The indices of the boxes in a leaf.
    pub fn items(&self, leaf: usize) -> &[u32] {
        &self.order[self.starts[leaf] as usize..self.starts[leaf + 1] as usize]
    }

    /// Calls `meet` with each leaf on a ray, in no order. It may shorten the reach, and stops the
    /// ray by making that negative.
    #[inline]
    pub fn walk(&self, from: Vec3, direction: Vec3, mut reach: f32, mut meet: impl FnMut(usize, &mut f32)) {
        self.descend(0, &Ray::new(from, direction), &mut reach, &mut meet);
    }

    /// The same for an endless ray and every leaf but `start`, from its neighbours in the tree outward.
    #[inline]
    pub fn walk_around(&self, start: usize, from: Vec3, direction: Vec3, mut meet: impl FnMut(usize, &mut f32)) {
        let (ray, mut reach) = (Ray::new(from, direction), f32::INFINITY);
        let (mut done, mut at) = (LEAF | start as u32, self.leaf_parents[start]);
        while done != 0 && reach >= 0.0 {
            let node = &self.nodes[at as usize];
            let mut met = ray.meets(node, reach);
            while met != 0 {
                let child = node.children[met.trailing_zeros() as usize];
                if child != done {
                    self.descend(child, &ray, &mut reach, &mut meet);
                }
                met &= met - 1;
            }
            (done, at) = (at, node.parent);
        }
    }

    fn descend(&self, root: u32, ray: &Ray, reach: &mut f32, meet: &mut impl FnMut(usize, &mut f32)) {
        let (mut stack, mut height) = ([root; 32], 1);
        while height > 0 && *reach >= 0.0 {
            height -= 1;
            let next = stack[height];
            if next & LEAF != 0 {
                meet((next & !LEAF) as usize, reach);
            } else if height + WIDTH > stack.len() {
                self.descend(next, ray, reach, meet);
            } else {
                let node = &self.nodes[next as usize];
                let met = ray.meets(node, *reach);
                // Every child is written and only those met are kept, which needs no branch.
                for (lane, &child) in node.children.iter().enumerate() {
                    stack[height] = child;
                    height += (met >> lane & 1) as usize;
                }
            }
        }
    }
}

/// A vector in every lane.
#[inline]
pub(super) fn spread(vector: Vec3) -> [Vec4; 3] {
    [Vec4::splat(vector.x), Vec4::splat(vector.y), Vec4::splat(vector.z)]
}

struct Ray {
    from: [Vec4; 3],
    inverse: [Vec4; 3],
    is_backward: [bool; 3],
}

impl Ray {
    #[inline]
    fn new(from: Vec3, direction: Vec3) -> Self {
        // Finite, so that a ray that lies in a plane gives no NaN.
        let inverse = direction.recip().clamp(Vec3::splat(-1e30), Vec3::splat(1e30));
        Self {
            from: spread(from),
            inverse: spread(inverse),
            is_backward: [inverse.x < 0.0, inverse.y < 0.0, inverse.z < 0.0],
        }
    }

    /// A bit for each child whose box is on the ray.
    #[inline]
    fn meets(&self, node: &Node, reach: f32) -> u32 {
        let (mut entry, mut exit) = (Vec4::ZERO, Vec4::splat(reach));
        for axis in 0..3 {
            let distance = |side: bool| (node.planes[usize::from(side)][axis] - self.from[axis]) * self.inverse[axis];
            entry = entry.max(distance(self.is_backward[axis]));
            exit = exit.min(distance(!self.is_backward[axis]));
        }
        entry.cmple(exit).bitmask()
    }
}
