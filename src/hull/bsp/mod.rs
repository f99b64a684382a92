//! A binary space partition: a tree of planes that cuts a box into convex cells.
//!
//! Fuchs, Kedem and Naylor, "On Visible Surface Generation by A Priori Tree Structures", 1980. As in Quake's map
//! compiler, a *portal* is a polygon that two neighbouring cells share.

mod polygon;
mod polyhedron;

use glam::Vec3;

use super::Bounds;
pub use polygon::{BACK, FRONT, Parts, Plane, Polygon};
pub use polyhedron::{Measures, Polyhedron};

/// The index of a node. A leaf that is split further keeps its index, and becomes a [`Split`].
pub type NodeId = u32;

pub const ROOT: NodeId = 0;

/// A tree whose leaves hold `T`. Children come after their parents.
#[derive(Clone, Debug)]
pub struct Bsp<T> {
    pub nodes: Vec<Node<T>>,
}

#[derive(Clone, Debug)]
pub enum Node<T> {
    Split(Split),
    Leaf(T),
}

#[derive(Clone, Copy, Debug)]
pub struct Split {
    pub plane: Plane,
    /// How far from the plane the wall that it stands for may lie. It is 0 for a plane in open air.
    pub tolerance: f32,
    /// The box around the part of it that closes an opening.
    pub cap: Option<Bounds>,
    /// Behind and in front.
    pub children: [NodeId; 2],
}

impl<T> Bsp<T> {
    pub fn new(leaf: T) -> Self {
        Self { nodes: vec![Node::Leaf(leaf)] }
    }

    pub fn node(&self, id: NodeId) -> &Node<T> {
        &self.nodes[id as usize]
    }

    pub fn leaf(&self, id: NodeId) -> Option<&T> {
        match self.node(id) {
            Node::Leaf(leaf) => Some(leaf),
            Node::Split(_) => None,
        }
    }

    pub fn leaves(&self) -> impl Iterator<Item = (NodeId, &T)> {
        (0..self.nodes.len() as NodeId).filter_map(|id| Some((id, self.leaf(id)?)))
    }

    /// The same tree with other leaves.
    pub fn map<U>(&self, leaf: impl Fn(NodeId, &T) -> U) -> Bsp<U> {
        let node = |(id, node): (NodeId, &Node<T>)| match node {
            Node::Split(split) => Node::Split(*split),
            Node::Leaf(old) => Node::Leaf(leaf(id, old)),
        };
        Bsp { nodes: (0..).zip(&self.nodes).map(node).collect() }
    }

    /// Turns a leaf into a split with two new leaves.
    pub fn split_leaf(&mut self, id: NodeId, plane: Plane, tolerance: f32, leaves: [T; 2]) -> [NodeId; 2] {
        let children = [0, 1].map(|side| self.nodes.len() as NodeId + side);
        self.nodes.extend(leaves.map(Node::Leaf));
        self.nodes[id as usize] = Node::Split(Split { plane, tolerance, cap: None, children });
        children
    }

    /// Puts a whole tree in place of a leaf. Returns the map from its indices to the new ones.
    pub fn graft(&mut self, id: NodeId, branch: Self) -> impl Fn(NodeId) -> NodeId + use<T> {
        let base = self.nodes.len() as NodeId - 1;
        let renumber = move |old: NodeId| if old == ROOT { id } else { base + old };
        for (old, mut node) in (0..).zip(branch.nodes) {
            if let Node::Split(split) = &mut node {
                split.children = split.children.map(renumber);
            }
            if old == ROOT { self.nodes[id as usize] = node } else { self.nodes.push(node) }
        }
        renumber
    }

    /// The leaf under `from` that holds a point.
    pub fn locate(&self, mut from: NodeId, point: Vec3) -> NodeId {
        while let Node::Split(split) = self.node(from) {
            from = split.children[usize::from(split.plane.distance(point) >= 0.0)];
        }
        from
    }

    /// Cuts a polygon up among the leaves under `from`.
    pub fn distribute(
        &self,
        mut from: NodeId,
        mut polygon: Polygon,
        tolerance: f32,
        visit: &mut impl FnMut(NodeId, Polygon),
    ) {
        while let Node::Split(split) = self.node(from) {
            from = match polygon.split(&split.plane, tolerance) {
                Parts::One(side) => split.children[side],
                Parts::Two([back, front]) => {
                    self.distribute(split.children[BACK], back, tolerance, visit);
                    polygon = front;
                    split.children[FRONT]
                }
            };
        }
        visit(from, polygon);
    }

    /// Cuts a polygon that lies between two nodes into the portals between their leaves.
    pub fn portals(
        &self,
        sides: [NodeId; 2],
        polygon: Polygon,
        tolerance: f32,
        mut visit: impl FnMut([NodeId; 2], Polygon),
    ) {
        self.distribute(sides[BACK], polygon, tolerance, &mut |back, piece| {
            self.distribute(sides[FRONT], piece, tolerance, &mut |front, portal| visit([back, front], portal));
        });
    }
}
