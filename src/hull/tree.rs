//! A four-wide bounding volume hierarchy, collapsed from obvhs's binary one (Dammertz, Hanika and
//! Keller, "Shallow Bounding Volume Hierarchies for Fast SIMD Ray Tracing of Incoherent Rays").
//!
//! Most of a bake is rays. obvhs's own wide tree is packed for GPUs, and slow to unpack on a CPU.

use glam::{UVec4, Vec3, Vec4};
use obvhs::aabb::Aabb;
use obvhs::bvh2::Bvh2;
use obvhs::ploc::{PlocBuilder, PlocSearchDistance, SortPrecision};

use super::Bounds;
use super::bsp::Plane;

/// The children of a node, and the most items in a leaf.
pub(crate) const WIDTH: usize = 4;
const STACK: usize = 32;
const LEAF: u32 = 1 << 31;
/// The most items that obvhs is given at once. It takes about 300 bytes for each while it works.
const MOST_AT_ONCE: usize = 1 << 18;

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
        let boxes: Vec<Bounds> = boxes.collect();
        let mut tree = Self {
            nodes: vec![EMPTY],
            order: Vec::with_capacity(boxes.len()),
            starts: vec![0],
            leaf_parents: Vec::new(),
        };
        if !boxes.is_empty() {
            tree.fill(0, &boxes, &mut Vec::from_iter(0..boxes.len() as u32));
        }
        tree
    }

    /// Builds all that is under a node. Very many items are first split in four at their medians.
    fn fill(&mut self, node: usize, boxes: &[Bounds], items: &mut [u32]) {
        let box_of = |item: &u32| boxes[*item as usize];
        if items.len() <= MOST_AT_ONCE {
            // Vectors go to obvhs as arrays, since it may be built on another version of glam.
            let own = Vec::from_iter(items.iter().map(box_of).map(|it| Aabb::new(it.min.into(), it.max.into())));
            let indices = (0..own.len() as u32).collect();
            let binary = PlocBuilder::new().build(PlocSearchDistance::VeryLow, &own, indices, SortPrecision::U64, 0);
            return self.collapse(&binary, items, node);
        }
        let quarters = halve(items, boxes).into_iter().flat_map(|half| halve(half, boxes));
        for (lane, quarter) in quarters.enumerate() {
            let Bounds { min, max } = quarter.iter().map(box_of).reduce(Bounds::union).unwrap_or_default();
            self.nodes[node].set_box(lane, [min, max]);
            let child = self.add_child(node, lane);
            self.fill(child, boxes, quarter);
        }
    }

    fn add_child(&mut self, node: usize, lane: usize) -> usize {
        self.nodes[node].children[lane] = self.nodes.len() as u32;
        self.nodes.push(Node { parent: node as u32, ..EMPTY });
        self.nodes.len() - 1
    }

    fn collapse(&mut self, binary: &Bvh2, items: &[u32], root: usize) {
        let halves = |at: usize| [0, 1].map(|half| binary.nodes[at].first_index as usize + half);
        // The builder puts children after their parents.
        let mut counts = vec![1; binary.nodes.len()];
        for at in (0..counts.len()).rev().filter(|&at| !binary.nodes[at].is_leaf()) {
            counts[at] = halves(at).iter().map(|&half| counts[half]).sum();
        }

        let (mut pending, mut children, mut under) = (vec![(root, 0)], Vec::new(), Vec::new());
        while let Some((node, source)) = pending.pop() {
            children.push(source);
            while children.len() < WIDTH {
                let area = |lane: &usize| binary.nodes[children[*lane]].aabb().half_area();
                let branches = (0..children.len()).filter(|&lane| counts[children[lane]] > WIDTH);
                let Some(largest) = branches.max_by(|a, b| area(a).total_cmp(&area(b))) else { break };
                let opened = children.swap_remove(largest);
                children.extend(halves(opened));
            }
            // The last is visited first, and a large box is the likeliest to stop a ray.
            children
                .sort_by(|&a, &b| binary.nodes[a].aabb().half_area().total_cmp(&binary.nodes[b].aabb().half_area()));
            for (lane, child) in children.drain(..).enumerate() {
                let Aabb { min, max } = binary.nodes[child].aabb();
                self.nodes[node].set_box(lane, [min.to_array(), max.to_array()]);
                if counts[child] > WIDTH {
                    pending.push((self.add_child(node, lane), child));
                    continue;
                }
                under.push(child);
                while let Some(at) = under.pop() {
                    match &binary.nodes[at] {
                        leaf if leaf.is_leaf() => {
                            self.order.push(items[binary.primitive_indices[leaf.first_index as usize] as usize])
                        }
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
        self.descend(&mut [0; STACK], 1, &Ray::new(from, direction), &mut reach, &mut meet);
    }

    /// The same for every leaf but `start`, from its neighbours in the tree outward.
    #[inline]
    pub fn walk_around(
        &self,
        start: usize,
        from: Vec3,
        direction: Vec3,
        mut reach: f32,
        mut meet: impl FnMut(usize, &mut f32),
    ) {
        let (ray, mut stack) = (Ray::new(from, direction), [0; STACK]);
        let (mut done, mut at) = (LEAF | start as u32, self.leaf_parents[start]);
        while done != 0 && reach >= 0.0 {
            let node = &self.nodes[at as usize];
            let others = ray.meets(node, reach) & !UVec4::from(node.children).cmpeq(UVec4::splat(done)).bitmask();
            if others != 0 {
                let height = node.push(others, &mut stack, 0);
                self.descend(&mut stack, height, &ray, &mut reach, &mut meet);
            }
            (done, at) = (at, node.parent);
        }
    }

    /// Calls `meet` with each leaf whose box comes within `tolerance` of a plane.
    pub fn slice(&self, plane: &Plane, tolerance: f32, mut meet: impl FnMut(usize)) {
        let mut pending = vec![0];
        while let Some(at) = pending.pop() {
            if at & LEAF != 0 {
                meet((at & !LEAF) as usize);
                continue;
            }
            let Node { planes, children, .. } = &self.nodes[at as usize];
            // The distances of the corners that lie furthest behind and in front. A spare lane gives no number.
            let [low, high] = [false, true].map(|is_front| {
                let term = |axis: usize| {
                    planes[usize::from((plane.normal[axis] > 0.0) == is_front)][axis] * plane.normal[axis]
                };
                term(0) + term(1) + term(2) + plane.offset
            });
            let met = (low.cmple(Vec4::splat(tolerance)) & high.cmpge(Vec4::splat(-tolerance))).bitmask();
            pending.extend((0..WIDTH).filter(|lane| met >> lane & 1 != 0).map(|lane| children[lane]));
        }
    }

    /// Visits all that is under the first `height` entries of a stack.
    #[inline]
    fn descend(
        &self,
        stack: &mut [u32; STACK],
        mut height: usize,
        ray: &Ray,
        reach: &mut f32,
        meet: &mut impl FnMut(usize, &mut f32),
    ) {
        while height > 0 && *reach >= 0.0 {
            height -= 1;
            let next = stack[height % STACK];
            if next & LEAF != 0 {
                meet((next & !LEAF) as usize, reach);
            } else if height + WIDTH > STACK {
                self.descend_afresh(next, ray, reach, meet);
            } else {
                let node = &self.nodes[next as usize];
                height = node.push(ray.meets(node, *reach), stack, height);
            }
        }
    }

    #[cold]
    fn descend_afresh(&self, root: u32, ray: &Ray, reach: &mut f32, meet: &mut impl FnMut(usize, &mut f32)) {
        self.descend(&mut [root; STACK], 1, ray, reach, meet);
    }
}

impl Node {
    /// Puts the children with these bits on a stack, and returns its new height. Every child is written and only those are
    /// kept, which needs no branch.
    #[inline]
    fn push(&self, met: u32, stack: &mut [u32; STACK], mut height: usize) -> usize {
        for (lane, &child) in self.children.iter().enumerate() {
            stack[height % STACK] = child;
            height += (met >> lane & 1) as usize;
        }
        height
    }

    fn set_box(&mut self, lane: usize, corners: [[f32; 3]; 2]) {
        for (planes, corner) in self.planes.iter_mut().zip(corners) {
            (0..3).for_each(|axis| planes[axis][lane] = corner[axis]);
        }
    }
}

/// Splits some items at their median, along the axis on which they are spread furthest.
fn halve<'a>(items: &'a mut [u32], boxes: &[Bounds]) -> [&'a mut [u32]; 2] {
    let corner = |item: &u32| boxes[*item as usize].min;
    let axis = Vec3::from(Bounds::around(items.iter().map(corner)).unwrap_or_default().size()).max_position();
    let middle = items.len() / 2;
    items.select_nth_unstable_by(middle, |a, b| corner(a)[axis].total_cmp(&corner(b)[axis]));
    items.split_at_mut(middle).into()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tree_that_is_built_in_parts_has_each_box_on_a_ray() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut point = || Vec3::new(random.f32(), random.f32(), random.f32());
        let boxes = Vec::from_iter(
            (0..=MOST_AT_ONCE).map(|_| point()).map(|at| Bounds { min: at.into(), max: (at + 0.01).into() }),
        );
        let tree = Tree::new(boxes.iter().copied());
        for from in [(); 20].map(|()| point().with_x(-1.0)) {
            let is_met = |item: &u32| boxes[*item as usize].holds(from.with_x(boxes[*item as usize].min[0]).into());
            let mut met = Vec::new();
            tree.walk(from, Vec3::X, f32::INFINITY, |leaf, _| {
                met.extend(tree.items(leaf).iter().copied().filter(is_met))
            });
            met.sort_unstable();
            assert_eq!(met, Vec::from_iter((0..boxes.len() as u32).filter(is_met)));
        }
    }
}
