//! Finds the ports in flat walls, so that the rule can be asked as if they were shut.
//!
//! Next to a port, half of all rays get away. With the port plugged, the room is dry right up to the wall's plane.

use glam::Vec3;

use super::groups::connected;
use crate::hull::bsp::Polygon;

/// A wall is this steep or more. A hole in a floor may be a well, which must stay open.
const MOST_NORMAL_RISE: f32 = 0.85;

/// Those of the clear pieces of a plane's section that walls in that plane surround.
pub(super) fn find(section: &Polygon, clear: &[Polygon], normal: Vec3, tolerance: f32) -> Vec<Polygon> {
    if normal.y.abs() > MOST_NORMAL_RISE {
        return Vec::new();
    }
    let edges: Vec<Vec<_>> = clear.iter().map(|piece| piece.edge_planes(normal, tolerance).collect()).collect();
    let touches = |a: usize, b: usize| {
        clear[a].0.iter().any(|&corner| edges[b].iter().all(|edge| edge.distance(corner) <= tolerance))
    };
    let boxes: Vec<_> = clear.iter().map(|piece| piece.bounds().padded(tolerance)).collect();
    let border: Vec<_> = section.edge_planes(normal, tolerance).collect();
    let is_inner = |&piece: &usize| border.iter().all(|edge| edge.range(&clear[piece].0)[1] < -tolerance);
    let groups =
        connected(&boxes, |a, b| touches(a, b) || touches(b, a)).into_iter().filter(|group| group.iter().all(is_inner));
    groups.flatten().map(|piece| clear[piece].clone()).collect()
}
