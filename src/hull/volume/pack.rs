//! Turns one deep tree into a grid of shallow ones. Each cell keeps only the planes that part two labels within it.

use glam::{DAffine3, IVec3, UVec3, Vec3};
use rayon::prelude::*;

use super::{Child, Content, Record, Volume};
use crate::hull::Bounds;
use crate::hull::bsp::{BACK, Bsp, FRONT, Node, Parts, Polyhedron, ROOT, Split};

/// Cells in the grid for each plane of the tree, and the fewest and the most. A cell costs 16 bytes, and more
/// cells settle more points with their first read.
const CELLS_PER_PLANE: f32 = 1.0;
const LEAST_CELLS: f32 = 4096.0;
const MOST_CELLS: f32 = 300_000.0;
/// The grid reaches this many cells beyond the hull, so that the sea beside a cap is in it. The numbers are not round,
/// so that no wall lies in a face of a cell.
const MARGIN: Vec3 = Vec3::new(0.137, 0.191, 0.219);
/// A plane is kept if it passes within this many cells, which leaves room for its tolerance.
const PADDING: f32 = 0.01;
/// A plane that cuts less than this many cells off what is left of a cell is dropped.
const SLIVER: f32 = 2e-5;
/// The furthest that a ray skips at once, in cells.
const MOST_CLEAR_CELLS: u16 = 32;

/// A tree under construction. Subtrees are shared by index.
#[derive(Default)]
struct Draft(Vec<(Split, [Child; 2])>);

impl Volume {
    /// `bounds` holds all that is not sea, and `caps` the caps that may open a gap. They and the tree are in a frame
    /// that `to_upright` turns about the vertical, scales evenly and moves. `None` if it needs too many records.
    pub(crate) fn pack(bsp: &Bsp<Content>, bounds: Bounds, caps: Option<Bounds>, to_upright: DAffine3) -> Option<Self> {
        let mut whole = Draft::default();
        let root = whole.copy(bsp, ROOT);
        let cells = (CELLS_PER_PLANE * whole.0.len() as f32).clamp(LEAST_CELLS, MOST_CELLS);
        let sides = Vec3::from(bounds.size());
        let size_for = |cell: f32| (sides / cell + 2.0 * MARGIN).ceil();
        let mut cell = (sides.element_product() / cells).cbrt().max(sides.max_element() / 2048.0);
        while size_for(cell).element_product() > cells {
            cell *= 1.02;
        }
        let origin = Vec3::from(bounds.min) - MARGIN * cell;
        let in_cells = |bounds: Bounds| {
            let [min, max] = [bounds.min, bounds.max].map(|corner| ((Vec3::from(corner) - origin) / cell).into());
            Bounds { min, max }.padded(PADDING)
        };
        for (Split { plane, tolerance, cap, .. }, _) in &mut whole.0 {
            (plane.offset, *tolerance, *cap) = (plane.distance(origin) / cell, *tolerance / cell, cap.map(in_cells));
        }

        let across = to_upright.matrix3.x_axis;
        let mut volume = Self {
            origin: to_upright.transform_point3(origin.into()).as_vec3().into(),
            heading: across.z.atan2(across.x) as f32,
            cell: (across.length() * f64::from(cell)) as f32,
            size: size_for(cell).as_uvec3().into(),
            caps: caps.map_or(Self::NO_CAPS, in_cells),
            records: Vec::new(),
        };
        let mut trees = whole.scatter(root, UVec3::ZERO, volume.size.into());
        trees.sort_by_key(|(cell, ..)| volume.index(*cell));
        let count = volume.size.iter().product::<u32>() as usize;
        volume.records = vec![Record::uniform(Content::Sea, 0); count];
        for (cell, draft, root) in trees {
            let index = volume.index(cell);
            draft.emit(root, index, cell.as_vec3() + 0.5, &mut volume.records);
        }
        volume.measure_clearance();
        (volume.records.len() <= Record::MOST).then_some(volume)
    }

    pub(crate) const NO_CAPS: Bounds = Bounds { min: [1e9; 3], max: [-1e9; 3] };

    /// The chessboard distance from each whole cell to the nearest different one, by a forward and a backward sweep.
    fn measure_clearance(&mut self) {
        let cells: Vec<UVec3> = self.cells().collect();
        let labels: Vec<Option<Content>> =
            self.records[..cells.len()].iter().map(|it| Some(it.as_uniform()?.0)).collect();
        let mut clear = vec![MOST_CLEAR_CELLS; cells.len()];
        let earlier: [IVec3; 13] =
            std::array::from_fn(|at| IVec3::new(at as i32 % 3, at as i32 / 3 % 3, at as i32 / 9) - 1);
        for sign in [1, -1] {
            for at in (0..cells.len())
                .map(|at| if sign > 0 { at } else { cells.len() - 1 - at })
                .filter(|&at| labels[at].is_some())
            {
                for step in earlier {
                    let other = (cells[at].as_ivec3() + step * sign).as_uvec3();
                    if other.cmplt(self.size.into()).all() {
                        let other = self.index(other);
                        clear[at] = clear[at].min(if labels[other] == labels[at] { clear[other] + 1 } else { 0 });
                    }
                }
            }
        }
        for ((record, label), clear) in self.records.iter_mut().zip(labels).zip(clear) {
            *record = label.map_or(*record, |label| Record::uniform(label, clear));
        }
    }
}

impl Draft {
    fn copy(&mut self, bsp: &Bsp<Content>, id: u32) -> Child {
        match bsp.node(id) {
            Node::Leaf(label) => Child::Leaf(*label),
            Node::Split(split) => {
                let children = split.children.map(|child| self.copy(bsp, child));
                self.add(*split, children)
            }
        }
    }

    /// A plane between two leaves with one label is left out.
    fn add(&mut self, split: Split, children: [Child; 2]) -> Child {
        if children[BACK] == children[FRONT] {
            return children[BACK];
        }
        self.0.push((split, children));
        Child::Record(self.0.len() as u32 - 1)
    }

    /// The tree of each cell in a block that is not all open sea.
    fn scatter(&self, root: Child, low: UVec3, high: UVec3) -> Vec<(UVec3, Self, Child)> {
        let bounds = Bounds { min: low.as_vec3().into(), max: high.as_vec3().into() }.padded(PADDING);
        let mut near = Self::default();
        let root = near.within_box(self, root, bounds.centre().into(), Vec3::from(bounds.size()) / 2.0);
        let (size, axis) = (high - low, (high - low).max_position());
        if root == Child::Leaf(Content::Sea) {
            Vec::new()
        } else if size == UVec3::ONE {
            let mut exact = Self::default();
            let root = exact.within(&near, root, &Polyhedron::cuboid(bounds));
            vec![(low, exact, root)]
        } else {
            let half = UVec3::AXES[axis] * (size[axis] / 2);
            let halves = [(low, high - UVec3::AXES[axis] * size[axis] + half), (low + half, high)];
            if near.0.len() > 200 {
                halves.into_par_iter().flat_map_iter(|(low, high)| near.scatter(root, low, high)).collect()
            } else {
                halves.into_iter().flat_map(|(low, high)| near.scatter(root, low, high)).collect()
            }
        }
    }

    /// Copies the planes of another tree that pass through a box.
    fn within_box(&mut self, source: &Self, mut child: Child, centre: Vec3, half: Vec3) -> Child {
        while let Child::Record(index) = child {
            let (split @ Split { plane, .. }, children) = source.0[index as usize];
            let distance = plane.distance(centre);
            if distance.abs() < plane.normal.abs().dot(half) {
                let children = children.map(|child| self.within_box(source, child, centre, half));
                return self.add(split, children);
            }
            child = children[usize::from(distance > 0.0)];
        }
        child
    }

    /// Copies those that matter within a polyhedron.
    fn within(&mut self, source: &Self, mut child: Child, shape: &Polyhedron) -> Child {
        while let Child::Record(index) = child {
            let (split @ Split { plane, .. }, children) = source.0[index as usize];
            if let [Child::Leaf(_), Child::Leaf(_)] = children {
                let [low, high] = plane.range(shape.vertices());
                let is_cut = low < -SLIVER && high > SLIVER;
                return if is_cut { self.add(split, children) } else { children[usize::from(low + high >= 0.0)] };
            }
            match shape.split(&plane, SLIVER) {
                Parts::One(side) => child = children[side],
                Parts::Two(parts) => {
                    let children = [BACK, FRONT].map(|side| self.within(source, children[side], &parts[side]));
                    // The plane is not needed if the tree on one side of it gives the right label on the other too.
                    let serves_both = |side: &usize| matches!(children[1 - side], Child::Leaf(label) if self.is_all(children[*side], &parts[1 - side], label));
                    return match [BACK, FRONT].iter().find(|side| serves_both(side)) {
                        Some(&side) => children[side],
                        None => self.add(split, children),
                    };
                }
            }
        }
        child
    }

    fn is_all(&self, child: Child, shape: &Polyhedron, label: Content) -> bool {
        let Child::Record(index) = child else { return child == Child::Leaf(label) };
        let (Split { plane, .. }, children) = self.0[index as usize];
        let [low, high] = plane.range(shape.vertices());
        if low >= -SLIVER || high <= SLIVER {
            return self.is_all(children[usize::from(low + high >= 0.0)], shape, label);
        }
        !children.iter().any(|child| matches!(child, Child::Leaf(other) if *other != label))
            && matches!(shape.split(&plane, SLIVER), Parts::Two(parts) if (0..2).all(|side| self.is_all(children[side], &parts[side], label)))
    }

    /// Writes a tree with its root at `index`, and the rest at the end.
    fn emit(&self, child: Child, index: usize, centre: Vec3, records: &mut Vec<Record>) {
        let (split, children) = match child {
            Child::Leaf(label) => return records[index] = Record::uniform(label, 0),
            Child::Record(at) => self.0[at as usize],
        };
        let mut placed = children;
        for side in [FRONT, BACK].into_iter().filter(|&side| matches!(children[side], Child::Record(_))) {
            placed[side] = Child::Record(records.len() as u32);
            records.push(Record([0; 4]));
        }
        let is_cap = split.cap.is_some_and(|cap| cap.padded(0.5).holds(centre.into()));
        let flags = if is_cap { Record::AT_CAP } else { Record::WALL * u32::from(split.tolerance > 0.0) };
        records[index] = Record::split(split.plane, centre, split.tolerance, flags, placed);
        for (child, place) in children.into_iter().zip(placed) {
            if let Child::Record(place) = place {
                self.emit(child, place as usize, centre, records);
            }
        }
    }
}
