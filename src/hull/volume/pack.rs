//! Turns one deep tree into a grid of shallow ones, and those into records.

use glam::{DAffine3, IVec3, UVec3, Vec3};
use rayon::prelude::*;

use super::cell_tree::{Branch, CellTree};
use super::{Child, Content, Record, Volume};
use crate::hull::Bounds;
use crate::hull::bsp::{BACK, Bsp, FRONT, Measures, Plane, Polygon, Polyhedron};

/// Cells in the grid for each plane of the tree, and the fewest and the most. A cell costs 16 bytes, and more
/// cells settle more points with their first read.
const CELLS_PER_PLANE: f32 = 1.0;
const LEAST_CELLS: f32 = 4096.0;
const MOST_CELLS: f32 = 300_000.0;
/// The grid reaches this many cells beyond the hull, so that the sea beside a cap is in it. The numbers are not round,
/// so that no wall lies in a face of a cell.
const MARGIN: Vec3 = Vec3::new(0.137, 0.191, 0.219);
/// A plane is kept if it passes within this many cells, so that a cell has the walls whose error reaches into it.
const PADDING: f32 = 0.01;
/// A plane that cuts less than this many cells off what is left of a cell is dropped.
const SLIVER: f32 = 2e-5;
/// The furthest that a ray skips at once, in cells.
const MOST_CLEAR_CELLS: u16 = 32;
/// The cells that one task takes.
const RUN: usize = 128;
/// From this many planes, the two halves of a block are worth a thread each.
const PARALLEL_PLANES: usize = 200;

/// A volume before it is packed, in the bake's frame.
pub(in crate::hull) struct Grid {
    origin: Vec3,
    /// The side of a cell.
    pub cell: f32,
    size: UVec3,
    /// One for each cell, in the order of [`Volume::cells`].
    pub trees: Vec<CellTree>,
}

impl Grid {
    /// `bounds` holds all that is not sea. Each cell gets the planes that pass through it.
    pub fn new(bsp: &Bsp<Content>, bounds: Bounds) -> Self {
        let whole = CellTree::of_bsp(bsp);
        let cells = (CELLS_PER_PLANE * whole.branches.len() as f32).clamp(LEAST_CELLS, MOST_CELLS);
        let sides = Vec3::from(bounds.size());
        let size_for = |cell: f32| (sides / cell + 2.0 * MARGIN).ceil();
        let mut cell = (sides.element_product() / cells).cbrt().max(sides.max_element() / 2048.0);
        while size_for(cell).element_product() > cells {
            cell *= 1.02;
        }
        let size = size_for(cell).as_uvec3();
        let trees = vec![CellTree::SEA; size.element_product() as usize];
        let mut grid = Self { origin: Vec3::from(bounds.min) - MARGIN * cell, cell, size, trees };
        for (index, tree) in grid.scatter(&whole, UVec3::ZERO, size) {
            grid.trees[index] = tree;
        }
        grid
    }

    /// The box of a cell, a hair larger.
    pub fn bounds(&self, index: usize) -> Bounds {
        let (index, size) = (index as u32, self.size);
        let cell = UVec3::new(index % size.x, index / size.x % size.y, index / size.x / size.y);
        self.block(cell, cell + 1)
    }

    /// The label and the measures of every leaf that is not sea.
    pub fn dry_leaves(&self) -> Vec<(Content, Measures)> {
        let of_cell = |cell: usize| {
            let mut leaves = Vec::new();
            self.each_dry_leaf(cell, |content, leaf| leaves.push((content, leaf.measure())));
            leaves
        };
        (0..self.trees.len()).into_par_iter().flat_map_iter(of_cell).collect()
    }

    /// The slice at a height through the leaves that are not sea, in the columns of cells that meet a box or in all.
    pub fn dry_section(&self, height: f32, near: Option<Bounds>) -> Vec<Polygon> {
        let (mut bounds, mut section) = (near.unwrap_or(self.block(UVec3::ZERO, self.size)), Vec::new());
        (bounds.min[1], bounds.max[1]) = (height, height);
        let plane = Plane::through(Vec3::Y * height, Vec3::Y);
        self.cells_at(bounds).for_each(|cell| self.each_dry_leaf(cell, |_, leaf| section.extend(leaf.section(&plane))));
        section
    }

    fn each_dry_leaf(&self, cell: usize, mut visit: impl FnMut(Content, &Polyhedron)) {
        let tree = &self.trees[cell];
        if tree.root != CellTree::SEA.root {
            let shape = Polyhedron::cuboid(self.bounds(cell).padded(-PADDING * self.cell));
            tree.leaves(tree.root, &shape, &mut |content, leaf| {
                if content != Content::Sea {
                    visit(content, leaf);
                }
            });
        }
    }

    /// What a point lies in.
    pub fn content(&self, point: Vec3) -> Content {
        let cell = ((point - self.origin) / self.cell).floor().as_ivec3().as_uvec3();
        if cell.cmplt(self.size).all() { self.trees[self.index(cell)].content(point) } else { Content::Sea }
    }

    /// The cells whose boxes meet a box.
    pub fn cells_at(&self, bounds: Bounds) -> impl Iterator<Item = usize> + use<> {
        let cells = |corner: [f32; 3]| (Vec3::from(corner) - self.origin) / self.cell;
        let (low, size) = ((cells(bounds.min) - PADDING).as_uvec3(), self.size);
        let high = (cells(bounds.max) + PADDING + 1.0).as_uvec3().min(size);
        let rows = (low.z..high.z).flat_map(move |z| (low.y..high.y).map(move |y| y + size.y * z));
        rows.flat_map(move |row| (low.x..high.x).map(move |x| (x + size.x * row) as usize))
    }

    /// For each cell, whether it and its neighbours hold both sea and something else.
    pub fn near_boundary(&self) -> Vec<bool> {
        const SEA: u8 = 1;
        const DRY: u8 = 2;
        let kinds =
            |tree: &CellTree| tree.contents().fold(0, |all, it| all | if it == Content::Sea { SEA } else { DRY });
        let kinds: Vec<u8> = self.trees.iter().map(kinds).collect();
        let around = |cell: usize| self.cells_at(self.bounds(cell)).fold(0, |all, other| all | kinds[other]);
        (0..kinds.len()).into_par_iter().map(|cell| around(cell) == SEA | DRY).collect()
    }

    /// The cells that a polygon may come within `reach` of.
    pub fn cells_through(&self, polygon: &Polygon, reach: f32) -> impl Iterator<Item = usize> + use<'_> {
        let plane = Plane::through(polygon.0[0], polygon.area_normal().normalize_or_zero());
        let half = plane.normal.abs().element_sum() * ((0.5 + PADDING) * self.cell + reach);
        let cells = self.cells_at(polygon.bounds().padded(reach));
        cells.filter(move |&cell| plane.distance(self.bounds(cell).centre().into()).abs() <= half)
    }

    /// The tree of a cell, with only the planes that part two labels within it.
    pub fn simplified(&self, index: usize) -> CellTree {
        let tree = &self.trees[index];
        if tree.branches.is_empty() {
            return tree.clone();
        }
        let shape = Polyhedron::cuboid(self.bounds(index));
        CellTree::build(|exact| exact.copy_within(tree, tree.root, &shape, SLIVER * self.cell))
    }

    /// The same grid, with each tree [simplified](Self::simplified).
    pub fn simplify(&self) -> Self {
        self.map(|| (), |(), cell| self.simplified(cell))
    }

    /// The same grid with other trees. Each run of cells shares a `state`, whatever the number of threads.
    pub fn map<S>(&self, state: impl Fn() -> S + Sync, tree_of: impl Fn(&mut S, usize) -> CellTree + Sync) -> Self {
        let run = |first: usize| {
            let (mut state, tree_of) = (state(), &tree_of);
            (first..self.trees.len().min(first + RUN)).map(move |cell| tree_of(&mut state, cell))
        };
        Self { trees: (0..self.trees.len()).into_par_iter().step_by(RUN).flat_map_iter(run).collect(), ..*self }
    }

    /// `caps` holds the caps that may open a gap. `to_upright` turns the bake's frame about the vertical, scales it
    /// evenly and moves it. `None` if it needs too many records.
    pub fn pack(&self, caps: Option<Bounds>, to_upright: DAffine3) -> Option<Volume> {
        let in_cells = |bounds: Bounds| {
            let [min, max] = [bounds.min, bounds.max].map(|at| ((Vec3::from(at) - self.origin) / self.cell).into());
            Bounds { min, max }.padded(PADDING)
        };
        let across = to_upright.matrix3.x_axis;
        let mut volume = Volume {
            origin: to_upright.transform_point3(self.origin.into()).as_vec3().into(),
            heading: across.z.atan2(across.x) as f32,
            cell: (across.length() * f64::from(self.cell)) as f32,
            size: self.size.into(),
            caps: caps.map_or(Volume::NO_CAPS, in_cells),
            records: vec![Record::uniform(Content::Sea, 0); self.trees.len()],
        };
        for (index, (cell, tree)) in volume.cells().zip(&self.trees).enumerate() {
            self.emit(tree, tree.root, index, cell.as_vec3() + 0.5, &mut volume.records);
        }
        volume.measure_clearance();
        for (record, tree) in volume.records.iter_mut().zip(&self.trees).filter(|(it, _)| it.as_uniform().is_some()) {
            record.0[3] |= tree.flags;
        }
        (volume.records.len() <= Record::MOST).then_some(volume)
    }

    fn index(&self, cell: UVec3) -> usize {
        (cell.x + self.size.x * (cell.y + self.size.y * cell.z)) as usize
    }

    fn block(&self, low: UVec3, high: UVec3) -> Bounds {
        let [min, max] = [low, high].map(|corner| (self.origin + corner.as_vec3() * self.cell).into());
        Bounds { min, max }.padded(PADDING * self.cell)
    }

    /// The index and the tree of each cell in a block that is not all open sea.
    fn scatter(&self, tree: &CellTree, low: UVec3, high: UVec3) -> Vec<(usize, CellTree)> {
        let near = tree.in_box(self.block(low, high));
        let (size, axis) = (high - low, (high - low).max_position());
        if near.root == CellTree::SEA.root {
            Vec::new()
        } else if size == UVec3::ONE {
            vec![(self.index(low), near)]
        } else {
            let half = UVec3::AXES[axis] * (size[axis] / 2);
            let halves = [(low, high - UVec3::AXES[axis] * size[axis] + half), (low + half, high)];
            if near.branches.len() > PARALLEL_PLANES {
                halves.into_par_iter().flat_map_iter(|(low, high)| self.scatter(&near, low, high)).collect()
            } else {
                halves.into_iter().flat_map(|(low, high)| self.scatter(&near, low, high)).collect()
            }
        }
    }

    /// Writes a tree with its root at `index`, and the rest at the end. `centre` is its cell's, in cells.
    fn emit(&self, tree: &CellTree, child: Child, index: usize, centre: Vec3, records: &mut Vec<Record>) {
        let (Branch { plane, tolerance, flags, .. }, children) = match child {
            Child::Leaf(label) => return records[index] = Record::uniform(label, 0),
            Child::Record(at) => tree.branches[at as usize],
        };
        let mut placed = children;
        for side in [FRONT, BACK].into_iter().filter(|&side| matches!(children[side], Child::Record(_))) {
            placed[side] = Child::Record(records.len() as u32);
            records.push(Record([0; 4]));
        }
        let plane = Plane { offset: plane.distance(self.origin) / self.cell, ..plane };
        records[index] = Record::split(plane, centre, tolerance / self.cell, flags, placed);
        for (child, place) in children.into_iter().zip(placed) {
            if let Child::Record(place) = place {
                self.emit(tree, child, place as usize, centre, records);
            }
        }
    }
}

impl Volume {
    /// Packs a tree as it is. The arguments are those of [`Grid::new`] and [`Grid::pack`].
    pub(crate) fn pack(bsp: &Bsp<Content>, bounds: Bounds, caps: Option<Bounds>, to_upright: DAffine3) -> Option<Self> {
        Grid::new(bsp, bounds).simplify().pack(caps, to_upright)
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
