//! Builds the boundary between sea and dry again in each cell of the grid, for a model with curved walls.
//!
//! The partition follows such a model only to a few millimetres, and passes over its small parts. That is enough to
//! find spaces and openings, but not to draw with. Here each cell near the boundary gets an oblique decision tree of
//! its own, fitted to samples on both sides of the triangles in it. A plane is added only while a leaf holds both a
//! sample that must be dry and one that must be sea, so ribs, rails and ropes cost nothing unless they part the two.

mod cuts;
mod patch;
mod samples;
mod shared;

use glam::Vec3;

use super::enclosure::{Enclosure, Model};
use super::exits::Exits;
use super::openings::UPWARD;
use super::tolerance::Tolerance;
use crate::hull::Content;
use crate::hull::bsp::{BACK, FRONT, Plane, Polygon, Polyhedron};
use crate::hull::volume::{Branch, CellTree, Child, Grid, Record};
use patch::{Kind, Patch};
use samples::{Finding, Sampler};
use shared::{Cut, Role};

/// The most planes on the way to a leaf. Only a tangle of fittings needs as many, and it keeps the partition's planes.
const MOST_DEPTH: u32 = 26;
/// A cut through open air counts as this many, so that a ragged cap is not chased far.
const DEPTH_OF_CAP: u32 = 4;
/// A cell counts as beside a cap within this many cells of one.
const CAP_REACH: f32 = 0.4;

/// The grid with its final trees.
pub(super) fn refit(coarse: &Grid, exits: &Exits, model: Model, tolerance: &Tolerance) -> Grid {
    let bins = Bins::new(coarse, exits, model, tolerance);
    let tree_of = |rule: &mut Enclosure, cell: usize| {
        let mut tree = bins
            .patches(cell)
            .map_or_else(|| coarse.simplified(cell), |patches| fit_cell(coarse, cell, patches, rule, tolerance));
        tree.flag(if bins.is_at_cap[cell] { Record::AT_CAP } else { 0 });
        tree
    };
    coarse.map(|| Enclosure::new(model), tree_of)
}

/// The surfaces, sorted into the cells near the boundary.
struct Bins<'a> {
    grid: &'a Grid,
    surfaces: Vec<(Polygon, Kind)>,
    /// For each cell near the boundary, the indices of the surfaces that may pass through it.
    members: Vec<Option<Vec<u32>>>,
    is_at_cap: Vec<bool>,
}

impl<'a> Bins<'a> {
    fn new(grid: &'a Grid, exits: &Exits, model: Model, tolerance: &Tolerance) -> Self {
        let mut members = Vec::from_iter(grid.near_boundary().into_iter().map(|is_near| is_near.then(Vec::new)));
        let (mut surfaces, mut is_at_cap) = (Vec::new(), vec![false; members.len()]);
        for (polygon, kind) in patch::surfaces(exits, model, tolerance) {
            let mut is_wanted = false;
            for cell in grid.cells_through(&polygon, 0.0) {
                if let Some(members) = &mut members[cell] {
                    members.push(surfaces.len() as u32);
                    is_wanted = true;
                }
            }
            if kind == Kind::Cap {
                grid.cells_through(&polygon, CAP_REACH * grid.cell).for_each(|cell| is_at_cap[cell] = true);
            }
            surfaces.extend(is_wanted.then_some((polygon, kind)));
        }
        Self { grid, surfaces, members, is_at_cap }
    }

    /// `None` for a cell that is far from the boundary.
    fn patches(&self, cell: usize) -> Option<Vec<Patch>> {
        let surfaces = self.members[cell].as_ref()?.iter().map(|&index| &self.surfaces[index as usize]);
        Some(surfaces.filter_map(|(polygon, kind)| Patch::in_box(polygon, *kind, self.grid.bounds(cell))).collect())
    }
}

fn fit_cell(grid: &Grid, cell: usize, patches: Vec<Patch>, rule: &mut Enclosure, tolerance: &Tolerance) -> CellTree {
    let (bounds, coarse) = (grid.bounds(cell), &grid.trees[cell]);
    let mut dry = coarse.without_sea();
    if dry.root == CellTree::SEA.root {
        let mut around = grid.cells_at(bounds).flat_map(|other| grid.trees[other].contents());
        dry.root = Child::Leaf(around.find(|it| matches!(it, Content::Space(_))).unwrap_or(Content::Solid));
    }
    let centre = Vec3::from(bounds.centre());
    let places = patches.iter().map(|patch| patch.polygon.middle()).chain([centre]);
    let scale = places.map(|point| rule.model.estimate.scale_at(point)).fold(f32::MAX, f32::min);
    let tops = patches.iter().filter(|patch| patch.kind == Kind::Cap && patch.normal.y.abs() > UPWARD);
    let slope = tops.map(|top| top.normal * top.area.copysign(top.normal.y)).sum::<Vec3>().normalize_or(Vec3::Y);

    let sampler = Sampler { rule, fit: tolerance.fit(scale), coarse: grid, cuts: Vec::new() };
    let mut fitter = Fitter { sampler, coarse, dry: &dry, slope };
    let is_dry = coarse.content(centre) != Content::Sea;
    CellTree::build(|tree| fitter.fit(tree, &Polyhedron::cuboid(bounds), patches, is_dry, 0))
}

/// Grows the tree of one cell.
struct Fitter<'a, 'b> {
    sampler: Sampler<'a, 'b>,
    /// The cell as the partition has it.
    coarse: &'b CellTree,
    /// Which space or solid each point is in, if it is dry.
    dry: &'b CellTree,
    /// The normal of the cell's open top.
    slope: Vec3,
}

impl Fitter<'_, '_> {
    /// `is_dry` is what the shape is taken for if nothing in it says otherwise.
    fn fit(
        &mut self,
        tree: &mut CellTree,
        shape: &Polyhedron,
        mut patches: Vec<Patch>,
        is_dry: bool,
        depth: u32,
    ) -> Child {
        let conflict = match self.sampler.examine(shape, &mut patches, is_dry) {
            Finding::All { is_dry } => return self.leaf(tree, shape, is_dry),
            Finding::Both(_) if depth >= MOST_DEPTH => {
                return tree.copy_within(self.coarse, self.coarse.root, shape, 0.0);
            }
            Finding::Both(conflict) => conflict,
        };
        let Some(Cut { plane, band, role }) = cuts::choose(&conflict, &patches, self.slope, &mut self.sampler) else {
            // A sliver goes by its middle.
            let is_dry = self.sampler.rule.is_dry(shape.measure().centroid);
            return self.leaf(tree, shape, is_dry);
        };
        let (branch, depth) = match role {
            Role::Wall => (Branch::new(plane, band, Record::WALL), depth + 1),
            Role::Cap => (Branch::new(plane, 0.0, 0), depth + DEPTH_OF_CAP),
            // Where its two sides differ, that is inside a wall.
            Role::Halving => (Branch::new(plane, 0.0, Record::WALL), depth + 1),
        };
        // The eye settles the points within the band, so each side starts beyond it.
        let parts = [(BACK, band), (FRONT, -band)].map(|(side, shift)| {
            let edge = Plane { offset: plane.offset + shift, ..plane };
            let part = shape.clipped(&edge, side)?;
            let patches = patches.iter().filter_map(|patch| patch.clipped(&edge, side, self.sampler.fit.spacing / 2.0));
            let patches = patches.collect();
            self.sampler.cuts.push((edge, side));
            let child = self.fit(tree, &part, patches, side == BACK, depth);
            self.sampler.cuts.pop();
            Some((child, part))
        });
        match parts {
            [Some(back), Some(front)] => tree.add_if_needed(branch, [back.0, front.0], &[back.1, front.1], 0.0),
            [Some((child, _)), None] | [None, Some((child, _))] => child,
            [None, None] => self.leaf(tree, shape, is_dry),
        }
    }

    fn leaf(&self, tree: &mut CellTree, shape: &Polyhedron, is_dry: bool) -> Child {
        if is_dry {
            tree.copy_within(self.dry, self.dry.root, shape, self.sampler.fit.depth)
        } else {
            CellTree::SEA.root
        }
    }
}
