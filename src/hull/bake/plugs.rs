//! Finds the ports, doorways and hatches in flat walls and decks, and the *plugs* that would shut them.
//!
//! Next to a port, half of all rays get away. With the port plugged, the room is dry right up to the wall's plane.

use glam::Vec3;
use rayon::prelude::*;

use super::facets::{Facet, Facets, frame};
use super::groups::connected;
use super::partition::uncovered;
use crate::hull::bsp::Polygon;
use crate::hull::caster::Caster;

/// A wall is this steep or more. A hole in a floor may be a well, which must stay open.
const MOST_NORMAL_RISE: f32 = 0.85;
/// A plate reaches this share of a hole's [width](Polygon::width) past its edge. That is a quarter of a square's side.
const PLATE_WIDTH: f32 = 0.5;

pub(super) struct Plugs {
    /// The model with the plugs of its walls added, if there are any.
    pub plugged: Option<Caster>,
    /// The plugs of walls and decks, without the model.
    alone: Caster,
}

impl Plugs {
    pub fn new(facets: &Facets, caster: &Caster) -> Self {
        // A wall that is not quite flat is many facets. The first has all its triangles near it.
        let mut is_taken = vec![false; caster.triangles().len()];
        let is_new = |facet: &&Facet| {
            facet.near.len() > 2
                && facet.near.iter().filter(|&&at| !std::mem::replace(&mut is_taken[at], true)).count() > 0
        };
        let facets = Vec::from_iter(facets.list.iter().filter(is_new));
        let plugs: Vec<Polygon> = facets.into_par_iter().flat_map_iter(|facet| in_facet(facet, caster)).collect();
        let is_steep = |plug: &&Polygon| plug.area_normal().normalize_or_zero().y.abs() <= MOST_NORMAL_RISE;
        let steep = Vec::from_iter(plugs.iter().filter(is_steep).flat_map(Polygon::triangles));
        Self {
            plugged: (!steep.is_empty()).then(|| caster.with(steep.into_iter())),
            alone: caster.only(plugs.iter().flat_map(Polygon::triangles)),
        }
    }

    /// Whether a point lies in a port, a doorway or a hatch, to within a `step` either way.
    pub fn holds(&self, point: Vec3, step: Vec3) -> bool {
        !self.alone.sees(point - step, point + step)
    }
}

/// The pieces of each hole that the wall surrounds, or that stands on a floor.
fn in_facet(wall: &Facet, caster: &Caster) -> Vec<Polygon> {
    let (normal, tolerance, mut clear) = (wall.plane.normal, wall.tolerance, Vec::new());
    let triangles = Vec::from_iter(wall.near.iter().map(|&at| Polygon::new(caster.triangles()[at].corners())));
    let whole = frame(&wall.plane, triangles.iter().flat_map(|triangle| triangle.0.iter().copied()));
    uncovered(whole.clone(), triangles.iter().collect(), normal, tolerance / 4.0, &mut clear);
    // A seam between two triangles would join a port to all that is clear around the wall.
    clear.retain(|piece| piece.width() > tolerance / 2.0);

    let edges: Vec<Vec<_>> = clear.iter().map(|piece| piece.edge_planes(normal, tolerance).collect()).collect();
    let touches = |a: usize, b: usize| {
        clear[a].0.iter().any(|&corner| edges[b].iter().all(|edge| edge.distance(corner) <= tolerance))
    };
    let boxes: Vec<_> = clear.iter().map(|piece| piece.bounds().padded(tolerance)).collect();
    let border: Vec<_> = whole.edge_planes(normal, tolerance).collect();
    let is_closed = |&piece: &usize| {
        border.iter().all(|edge| {
            let over_floor = |side: f32| clear[piece].middle() + normal * side * 4.0 * tolerance;
            let meets_floor =
                |from: Vec3| !caster.sees(from, from + edge.normal * (2.0 * tolerance - edge.distance(from)));
            edge.range(&clear[piece].0)[1] < -tolerance
                || edge.normal.y < -0.5 && [-1.0, 1.0].map(over_floor).into_iter().any(meets_floor)
        })
    };
    let holes = connected(&boxes, |a, b| touches(a, b) || touches(b, a));
    let is_hole = |hole: &Vec<usize>| {
        let corners = hole.iter().flat_map(|&piece| clear[piece].0.iter().copied());
        hole.iter().all(is_closed) && is_in_plate(&frame(&wall.plane, corners), normal, caster)
    };
    holes.into_iter().filter(is_hole).flatten().map(|piece| clear[piece].clone()).collect()
}

/// Whether there is wall along half of the sides of the rectangle round a hole, some way out. A railing has only bars.
fn is_in_plate(around: &Polygon, normal: Vec3, caster: &Caster) -> bool {
    const PLACES: [f32; 3] = [0.2, 0.5, 0.8];
    let (middle, reach) = (around.middle(), around.width() * PLATE_WIDTH);
    let places = around
        .edges()
        .flat_map(|(a, b)| PLACES.map(|share| a.lerp(b, share) + (a.midpoint(b) - middle).normalize_or_zero() * reach));
    places.filter(|&place| !caster.sees(place - normal * reach / 4.0, place + normal * reach / 4.0)).count()
        >= 2 * PLACES.len()
}
