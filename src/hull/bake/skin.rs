//! Oriented points on the boundary of the dry region: on its walls, and over its open tops.

use glam::Vec3;

use super::grid::{Edge, Grid, Node};
use super::sides::Top;
use crate::hull::caster::{Caster, Hit};

/// A piece of the boundary, in grid points.
#[derive(Clone, Copy)]
pub(super) struct Surfel {
    pub edge: Edge,
    pub point: Vec3,
    /// Toward the sea.
    pub normal: Vec3,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// On the first triangle met from outside. Benches and ribs behind it do not count.
    Wall { triangle: u32 },
    /// Over an open top.
    Top,
    /// Somewhere along an edge in open air.
    Vague,
}

/// An edge with one end inside.
pub(super) struct Exit {
    pub inner: Node,
    pub outward: Vec3,
    /// The triangle on it that is nearest the outer end.
    pub wall: Option<Hit>,
}

impl Exit {
    pub fn new(grid: &Grid, inside: &[bool], edge: Edge) -> Self {
        let cuts = if grid.is_cut(edge) { grid.cuts(edge) } else { &[] };
        if inside[edge.low] {
            Self { inner: edge.low, outward: Vec3::AXES[edge.axis], wall: cuts.last().copied() }
        } else {
            Self { inner: grid.high(edge), outward: -Vec3::AXES[edge.axis], wall: cuts.first().copied() }
        }
    }

    /// Where the edge meets the wall, or else its middle.
    pub fn point(&self, grid: &Grid, edge: Edge) -> Vec3 {
        let mut point = grid.point(edge.low);
        point[edge.axis] = self.wall.map_or(point[edge.axis] + 0.5, |wall| wall.distance);
        point
    }
}

/// Lifts each open top by its raise, or as far as the next triangle, and adds the nodes that
/// this takes in to `inside`. The walls stay where they are.
pub(super) fn trace(caster: &Caster, grid: &Grid, inside: &mut [bool], tops: &[Top]) -> Vec<Surfel> {
    let mut surfels = Vec::new();
    let mut topped = vec![false; inside.len()];
    for top in tops {
        let ceiling = grid.line(top.edge).iter().find(|hit| hit.distance > top.point.y).map(|hit| hit.distance);
        let height = (top.point.y + top.raise).min(grid.size.y as f32 - 1.5).min(ceiling.unwrap_or(f32::INFINITY));
        let mut edge = top.edge;
        while grid.point(edge.low).y + 1.0 < height {
            edge.low = grid.high(edge);
            inside[edge.low] = true;
        }
        if ceiling != Some(height) && !inside[grid.high(edge)] {
            topped[edge.low] = true;
            surfels.push(Surfel { edge, point: top.point.with_y(height), normal: Vec3::Y, kind: Kind::Top });
        }
    }
    for edge in grid.edges_between(inside).filter(|edge| !(edge.axis == 1 && topped[edge.low] && inside[edge.low])) {
        let exit = Exit::new(grid, inside, edge);
        let (normal, kind) = match exit.wall {
            Some(Hit { triangle, .. }) => {
                (caster.triangles()[triangle as usize].normal(exit.outward), Kind::Wall { triangle })
            }
            None => (exit.outward, Kind::Vague),
        };
        surfels.push(Surfel { edge, point: exit.point(grid, edge), normal, kind });
    }
    surfels
}

/// Draws the raised part of each top back from the rim that it stands on. Beside it is sea that
/// must be drawn, with no wall in between to stop a fragment's sample from reaching in.
pub(super) fn set_back(caster: &Caster, grid: &Grid, raised: &[bool], tops: &[Top], field: &mut [f32]) {
    /// In cells. It grows to this over the first half cell above the rim.
    const SETBACK: f32 = 0.2;
    for top in tops {
        let under_rim = grid.to_local(top.point.with_y((top.point.y - 0.2).max(top.floor + 0.01)));
        let column = (grid.high(top.edge)..raised.len()).step_by(grid.strides[1]);
        for node in column.take_while(|&node| raised[node]) {
            let setback = SETBACK * (2.0 * (grid.point(node).y - top.point.y)).min(1.0);
            for other in grid.passages(node).filter(|&other| !raised[other] && other.abs_diff(node) != grid.strides[1])
            {
                let outward = grid.point(other) - grid.point(node);
                let Some(wall) = caster.first_hit(under_rim, outward, 1.5 * grid.cell) else { continue };
                let normal = caster.triangles()[wall.triangle as usize].normal(outward);
                let slant = normal.with_y(0.0).normalize_or(outward).dot(outward);
                let beyond = setback - slant * wall.distance / grid.cell;
                field[node] = field[node].max(beyond);
                field[other] = field[other].max(beyond + slant);
            }
        }
    }
}
