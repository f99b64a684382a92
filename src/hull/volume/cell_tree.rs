//! A tree of planes under construction, and the ways to cut it down to what matters in one place.

use glam::Vec3;

use super::{Child, Content, Record};
use crate::hull::Bounds;
use crate::hull::bsp::{BACK, Bsp, FRONT, Node, NodeId, Parts, Plane, Polyhedron, ROOT, Split};

/// A plane of a [`CellTree`].
#[derive(Clone, Copy)]
pub(in crate::hull) struct Branch {
    pub plane: Plane,
    /// How far from the plane the wall that it stands for may lie.
    pub tolerance: f32,
    /// [`Record::AT_CAP`] and [`Record::WALL`].
    pub flags: u32,
    /// The box around the part of the plane that closes an opening.
    cap: Option<Bounds>,
}

/// Its planes are in the bake's frame.
#[derive(Clone)]
pub(in crate::hull) struct CellTree {
    /// Children come before their parents. Some may no longer be reached from the root.
    pub branches: Vec<(Branch, [Child; 2])>,
    pub root: Child,
    /// Those of its cell's record, if it has no plane.
    pub flags: u32,
}

impl Branch {
    pub fn new(plane: Plane, tolerance: f32, flags: u32) -> Self {
        Self { plane, tolerance, flags, cap: None }
    }
}

impl CellTree {
    pub const SEA: Self = Self { branches: Vec::new(), root: Child::Leaf(Content::Sea), flags: 0 };

    /// A new tree whose root is what `build` returns.
    pub fn build(build: impl FnOnce(&mut Self) -> Child) -> Self {
        let mut tree = Self::SEA;
        tree.root = build(&mut tree);
        tree
    }

    pub fn of_bsp(bsp: &Bsp<Content>) -> Self {
        Self::build(|tree| tree.copy(bsp, ROOT))
    }

    /// A plane between two leaves with one label is left out.
    pub fn add(&mut self, branch: Branch, children: [Child; 2]) -> Child {
        if children[BACK] == children[FRONT] {
            return children[BACK];
        }
        self.branches.push((branch, children));
        Child::Record(self.branches.len() as u32 - 1)
    }

    pub fn has_cap(&self) -> bool {
        self.flags == Record::AT_CAP || self.branches.iter().any(|(branch, _)| branch.flags == Record::AT_CAP)
    }

    /// Adds flags to every plane.
    pub fn flag(&mut self, flags: u32) {
        self.flags |= flags;
        self.branches.iter_mut().for_each(|(branch, _)| branch.flags |= flags);
    }

    pub fn content(&self, point: Vec3) -> Content {
        let mut child = self.root;
        loop {
            match child {
                Child::Leaf(content) => return content,
                Child::Record(index) => {
                    let (branch, children) = &self.branches[index as usize];
                    child = children[usize::from(branch.plane.distance(point) >= 0.0)];
                }
            }
        }
    }

    /// The labels of the leaves, some more than once.
    pub fn contents(&self) -> impl Iterator<Item = Content> {
        let children = self.branches.iter().flat_map(|(_, children)| children).chain([&self.root]);
        children.filter_map(|child| if let Child::Leaf(content) = child { Some(*content) } else { None })
    }

    /// Calls `visit` with the label and the shape of each leaf under `child`, within a polyhedron.
    pub fn leaves(&self, child: Child, shape: &Polyhedron, visit: &mut impl FnMut(Content, &Polyhedron)) {
        match child {
            Child::Leaf(content) => visit(content, shape),
            Child::Record(index) => {
                let (branch, children) = &self.branches[index as usize];
                match shape.split(&branch.plane, 0.0) {
                    Parts::One(side) => self.leaves(children[side], shape, visit),
                    Parts::Two(parts) => (0..2).for_each(|side| self.leaves(children[side], &parts[side], visit)),
                }
            }
        }
    }

    /// The planes that pass through a box. A plane is flagged as a cap only if it is one in that box.
    pub fn in_box(&self, bounds: Bounds) -> Self {
        let mut near = Self::build(|near| near.copy_near(self, self.root, bounds));
        for (branch, _) in &mut near.branches {
            if branch.cap.take_if(|cap| !cap.meets(&bounds)).is_some() {
                branch.flags = wall_flag(branch.tolerance);
            }
        }
        near
    }

    /// The same tree without the sea. What was sea goes to the label on the other side of its plane.
    pub fn without_sea(&self) -> Self {
        self.rebuilt(|dry, branch, children| match children {
            [Child::Leaf(Content::Sea), other] | [other, Child::Leaf(Content::Sea)] => other,
            children => dry.add(branch, children),
        })
    }

    /// The same tree, in which the plane of a wall is a cap behind all of some edges.
    pub fn with_hole(&self, wall: Plane, edges: &[Plane]) -> Self {
        self.rebuilt(|tree, branch, children| {
            let around = tree.add(branch, children);
            if branch.plane != wall || branch.flags != Record::WALL {
                return around;
            }
            let cap = tree.add(Branch::new(wall, 0.0, Record::AT_CAP), children);
            edges.iter().fold(cap, |within, &edge| tree.add(Branch::new(edge, 0.0, 0), [within, around]))
        })
    }

    /// A new tree, from the leaves up. `replace` adds what stands for a branch, given what stands for its children.
    fn rebuilt(&self, replace: impl Fn(&mut Self, Branch, [Child; 2]) -> Child) -> Self {
        Self::build(|tree| {
            let mut copies: Vec<Child> = Vec::with_capacity(self.branches.len());
            let copy_of =
                |copies: &[Child], child| if let Child::Record(at) = child { copies[at as usize] } else { child };
            for &(branch, children) in &self.branches {
                copies.push(replace(tree, branch, children.map(|child| copy_of(&copies, child))));
            }
            copy_of(&copies, self.root)
        })
    }

    /// Copies the planes under `child` of another tree that part two labels within a polyhedron. A plane that cuts less
    /// than `sliver` off what is left of it is dropped.
    pub fn copy_within(&mut self, source: &Self, mut child: Child, shape: &Polyhedron, sliver: f32) -> Child {
        while let Child::Record(index) = child {
            let (branch, children) = source.branches[index as usize];
            if let [Child::Leaf(_), Child::Leaf(_)] = children {
                let [low, high] = branch.plane.range(shape.vertices());
                let is_cut = low < -sliver && high > sliver;
                return if is_cut { self.add(branch, children) } else { children[usize::from(low + high >= 0.0)] };
            }
            match shape.split(&branch.plane, sliver) {
                Parts::One(side) => child = children[side],
                Parts::Two(parts) => {
                    let children =
                        [BACK, FRONT].map(|side| self.copy_within(source, children[side], &parts[side], sliver));
                    return self.add_if_needed(branch, children, &parts, sliver);
                }
            }
        }
        child
    }

    /// A plane is not needed if the tree on one side of it gives the right label on the other too.
    pub fn add_if_needed(
        &mut self,
        branch: Branch,
        children: [Child; 2],
        parts: &[Polyhedron; 2],
        sliver: f32,
    ) -> Child {
        let serves_both = |side: usize| match children[1 - side] {
            Child::Leaf(label) => self.is_all(children[side], &parts[1 - side], label, sliver),
            Child::Record(_) => false,
        };
        match [BACK, FRONT].into_iter().find(|&side| serves_both(side)) {
            Some(side) => children[side],
            None => self.add(branch, children),
        }
    }

    fn is_all(&self, child: Child, shape: &Polyhedron, label: Content, sliver: f32) -> bool {
        let Child::Record(index) = child else { return child == Child::Leaf(label) };
        let (Branch { plane, .. }, children) = self.branches[index as usize];
        let [low, high] = plane.range(shape.vertices());
        if low >= -sliver || high <= sliver {
            return self.is_all(children[usize::from(low + high >= 0.0)], shape, label, sliver);
        }
        if children.iter().any(|child| matches!(child, Child::Leaf(other) if *other != label)) {
            return false;
        }
        let Parts::Two(parts) = shape.split(&plane, sliver) else { return false };
        (0..2).all(|side| self.is_all(children[side], &parts[side], label, sliver))
    }

    fn copy(&mut self, bsp: &Bsp<Content>, id: NodeId) -> Child {
        match *bsp.node(id) {
            Node::Leaf(label) => Child::Leaf(label),
            Node::Split(Split { plane, tolerance, cap, children }) => {
                let children = children.map(|child| self.copy(bsp, child));
                let flags = if cap.is_some() { Record::AT_CAP } else { wall_flag(tolerance) };
                self.add(Branch { plane, tolerance, flags, cap }, children)
            }
        }
    }

    fn copy_near(&mut self, source: &Self, mut child: Child, bounds: Bounds) -> Child {
        let (centre, half) = (Vec3::from(bounds.centre()), Vec3::from(bounds.size()) / 2.0);
        while let Child::Record(index) = child {
            let (branch @ Branch { plane, .. }, children) = source.branches[index as usize];
            let distance = plane.distance(centre);
            if distance.abs() < plane.normal.abs().dot(half) {
                let children = children.map(|child| self.copy_near(source, child, bounds));
                return self.add(branch, children);
            }
            child = children[usize::from(distance > 0.0)];
        }
        child
    }
}

/// Only a plane that stands for triangles has a tolerance.
fn wall_flag(tolerance: f32) -> u32 {
    if tolerance > 0.0 { Record::WALL } else { 0 }
}
