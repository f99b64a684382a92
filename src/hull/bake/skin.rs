//! Oriented points on the boundary of the dry region: on its walls, and over its open tops.

use glam::Vec3;

use super::grid::{Edge, Grid, Node};
use super::sides::{self, Top};
use crate::hull::caster::{Caster, Hit};

/// How far the boundary sinks into a wall that has a thickness, in cells. The field rounds off the
/// corners under a gunwale or a lap, and would otherwise bulge into the sea there.
const MOST_INSET: f32 = 0.16;

/// Behind a face that is more than this many cells further in may be a room, with someone in it.
pub(super) const THICKEST: f32 = 3.0;

/// How far a raised top stands back from the sea beside it, in cells.
const SETBACK: f32 = 0.2;

/// A piece of the boundary, in grid points.
#[derive(Clone, Copy)]
pub(super) struct Surfel {
    pub point: Vec3,
    /// Toward the sea.
    pub normal: Vec3,
    /// How far behind it the dry region may start, hidden in the wall.
    pub inset: f32,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// On the first triangle met from outside. Benches and ribs behind it do not count.
    Wall,
    /// Over an open top.
    Top,
    /// Somewhere along an edge in open air.
    Vague,
}

impl Surfel {
    pub fn vague(point: Vec3, outward: Vec3) -> Self {
        Self { point, normal: outward, inset: 0.0, kind: Kind::Vague }
    }

    /// On the `outer` face of a wall. Its inner face, if it has one, is among the hits of the same
    /// `line`, whose distances grow inward if `sense` is 1, and outward if it is -1.
    pub fn on_wall(caster: &Caster, point: Vec3, outward: Vec3, outer: Hit, line: &[Hit], sense: f32) -> Self {
        let facing = |hit: &Hit| caster.triangles()[hit.triangle as usize].normal(outward);
        let normal = facing(&outer);
        let depth = |hit: &Hit| (hit.distance - outer.distance) * sense * normal.dot(outward);
        let behind = line.iter().filter(|hit| (0.01..THICKEST).contains(&depth(hit)));
        let inner = behind.min_by(|a, b| depth(a).total_cmp(&depth(b)));
        let thickness = inner.filter(|hit| facing(hit).dot(normal) > 0.7).map_or(0.0, depth);
        Self { point, normal, inset: (0.5 * thickness).min(MOST_INSET), kind: Kind::Wall }
    }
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
pub(super) fn trace(
    caster: &Caster,
    grid: &Grid,
    inside: &mut [bool],
    air: &[bool],
    tops: &[Top],
) -> Vec<(Edge, Surfel)> {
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
            let point = top.point.with_y(height);
            surfels.push((edge, Surfel { point, normal: Vec3::Y, inset: 0.0, kind: Kind::Top }));
        }
    }
    for edge in grid.edges_between(inside).filter(|edge| !(edge.axis == 1 && topped[edge.low] && inside[edge.low])) {
        let exit = Exit::new(grid, inside, edge);
        let point = exit.point(grid, edge);
        let surfel = match exit.wall {
            Some(wall) => {
                // Two faces with a room's air between them are a recess, not a wall.
                let is_recess = air[exit.inner] && grid.cuts(edge).len() == 1;
                let line = if is_recess { &[] } else { grid.line(edge) };
                Surfel::on_wall(caster, point, exit.outward, wall, line, -exit.outward.element_sum())
            }
            None => Surfel::vague(point, exit.outward),
        };
        surfels.push((edge, surfel));
    }
    surfels
}

/// Where a top meets a wall, a dry node's distance is to the nearer of them, which pulls the other
/// one in. This weakens the wet neighbour until the boundary is `share` of the way to it.
fn sharpen(field: &mut [f32], dry: Node, wet: Node, share: f32) {
    /// A few codes, since a driver may filter the volume in whole codes.
    const WEAKEST: f32 = 0.08;
    if field[dry] < 0.0 && share > 0.0 && share < 1.0 {
        field[wet] = field[wet].min((-field[dry] * (1.0 - share) / share).max(WEAKEST));
    }
}

/// The nodes that a top was raised over.
fn raised_over(grid: &Grid, raised: &[bool], top: &Top) -> impl Iterator<Item = Node> {
    let column = (grid.high(top.edge)..raised.len()).step_by(grid.strides[1]);
    column.take_while(move |&node| raised[node] && grid.point(node).y < top.point.y + top.raise)
}

/// Ends the raised part of each top a little short of the outer face of the rim that it stands on.
/// Beyond that face is sea that must be drawn, with no wall to stop a fragment's sample from
/// reaching in. Over the rim itself anything is right, and samples from inside reach out there.
pub(super) fn fit_to_rim(
    caster: &Caster,
    grid: &Grid,
    inside: &[bool],
    raised: &[bool],
    tops: &[Top],
    field: &mut [f32],
) {
    let margin = sides::margin(caster, grid);
    for top in tops {
        let under_rim = grid.to_local(top.point.with_y((top.point.y - 0.2).max(top.floor + 0.01)));
        for node in raised_over(grid, raised, top) {
            let above = grid.point(node).y - top.point.y;
            for other in grid.passages(node).filter(|&other| !raised[other] && other.abs_diff(node) != grid.strides[1])
            {
                let outward = grid.point(other) - grid.point(node);
                let Some(wall) = caster.all_hits(under_rim, outward, 1.5 * grid.cell).pop() else { continue };
                let is_hull = |depth: f32| inside[grid.nearest(grid.point(other).with_y(top.point.y - depth))];
                if is_hull(1.5) && is_hull(margin + 0.5) {
                    field[other] = field[other].min((above - top.raise).max(-0.1));
                    continue;
                }
                let normal = caster.triangles()[wall.triangle as usize].normal(outward);
                let slant = normal.with_y(0.0).normalize_or(outward).dot(outward);
                let beyond = SETBACK * (2.0 * above).min(1.0) - slant * wall.distance / grid.cell;
                field[node] = field[node].max(beyond);
                field[other] = field[other].max(beyond + slant);
                sharpen(field, node, other, -beyond / slant);
            }
        }
    }
}

/// Over a flared side or a raked end, the sea starts right above the rim. So a top is only raised
/// fully where there is hull a whole margin under it.
pub(super) fn fit_to_flare(caster: &Caster, grid: &Grid, raised: &[bool], tops: &[Top], field: &mut [f32]) {
    let (margin, step) = (sides::margin(caster, grid), grid.strides[1]);
    for top in tops {
        let column = raised_over(grid, raised, top);
        for node in column.flat_map(|node| grid.passages(node).filter(|&other| !raised[other]).chain([node])) {
            let point = grid.point(node);
            let height = (point.y - margin).max(0.0);
            let low = grid.nearest(point.with_y(height.floor()));
            let under = field[low] + (field[low + step] - field[low]) * height.fract();
            let over = point.y - top.point.y - sides::LEAST_RAISE;
            field[node] = field[node].max(over.min(under + SETBACK));
        }
    }
    for top in tops {
        let height = (top.point.y + sides::LEAST_RAISE).min(grid.size.y as f32 - 2.0);
        let low = grid.nearest(top.point.with_y(height.floor()));
        sharpen(field, low, low + step, height.fract());
    }
}
