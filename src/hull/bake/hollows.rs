//! Finds where wet meets dry under the open sky, away from the caps of the openings.
//!
//! Such is the mouth of a hollow in a deck, which is too small to be a space, and the ragged edge of a cap at a
//! cluttered rim. The void under the sea shows there as it does over any rim. Its planes are flagged as beside a cap.
//! On a curved model they are flagged as walls too, since only a depth test can tell the two apart so near to the model's triangles.

use glam::Vec3;
use rayon::prelude::*;

use super::enclosure::Model;
use super::tolerance::Tolerance;
use crate::hull::bsp::{Plane, Polyhedron};
use crate::hull::volume::{Grid, Record};
use crate::hull::{Bounds, Content};

/// Each plane is tested at these shares of the way from each corner of its section to the middle.
const SHARES: [f32; 2] = [0.1, 0.55];

/// Flags their cells, and returns the box around them.
pub(super) fn flag(grid: &mut Grid, model: Model, tolerance: &Tolerance) -> Option<Bounds> {
    let is_suspect = grid.near_boundary();
    let suspects =
        (0..grid.trees.len()).into_par_iter().filter(|&cell| is_suspect[cell] && !grid.trees[cell].has_cap());
    let found: Vec<(usize, Bounds)> =
        suspects.filter_map(|cell| Some((cell, mouths(grid, cell, model, tolerance)?))).collect();
    for &(cell, _) in &found {
        // The planes of a flat model's walls are flagged already, and no other plane is one.
        grid.trees[cell].flag(Record::AT_CAP | if tolerance.is_flat { 0 } else { Record::WALL });
    }
    found.into_iter().map(|(_, mouths)| mouths).reduce(Bounds::union)
}

fn mouths(grid: &Grid, cell: usize, Model { caster, estimate, .. }: Model, tolerance: &Tolerance) -> Option<Bounds> {
    let (tree, bounds) = (&grid.trees[cell], grid.bounds(cell));
    if tree.contents().all(|content| content == Content::Sea) {
        return None;
    }
    let (shape, centre) = (Polyhedron::cuboid(bounds), Vec3::from(bounds.centre()));
    let depth = tolerance.fit(estimate.scale_at(centre)).depth;
    let faces = [Vec3::Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z]
        .map(|way| Plane::through(centre + way * grid.cell / 2.0, way));
    let mut mouths = Vec::new();
    for plane in tree.branches.iter().map(|(branch, _)| branch.plane).chain(faces) {
        let Some(section) = shape.section(&plane) else { continue };
        let points = section.0.iter().flat_map(|corner| SHARES.map(|share| corner.lerp(section.middle(), share)));
        mouths.extend(points.filter(|&point| {
            let is_sea = [-depth, depth].map(|step| grid.content(point + plane.normal * step) == Content::Sea);
            let outward = plane.normal * if is_sea[1] { 2.0 } else { -2.0 } * depth;
            is_sea[0] != is_sea[1]
                && caster.sees(point - outward, point + outward)
                && Vec3::AXES.into_iter().all(|axis| caster.sees(point - axis * depth, point + axis * depth))
                && caster.blocker(point - outward, Vec3::Y, None).is_none()
        }));
    }
    Bounds::around(mouths).map(|mouths| mouths.padded(grid.cell / 2.0).intersection(bounds))
}
