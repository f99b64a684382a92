//! What passes need to know of a hull, worked out once for each asset: where foam forms, and what encloses a cabin.

use std::collections::HashSet;

use glam::{Vec2, Vec3};

use crate::hull::Hull;
use crate::import::Model;

/// How many of a hull's points lie along its length.
pub const POINTS_ALONG: f32 = 40.0;

/// A face whose normal has a greater y than this, within about 45 degrees of up, is a deck or an open top and no wall.
const MAX_WALL_NORMAL_Y: f32 = 0.7;

/// The distance between neighbouring [`wall_points`], in the hull's units.
pub fn spacing(hull: &Hull) -> f32 {
    hull.figures().bounds.length() / POINTS_ALONG
}

/// Evenly spread points on the hull's walls, in the upright frame.
pub fn wall_points(hull: &Hull) -> Vec<Vec3> {
    let (mut taken, mut points) = (HashSet::new(), Vec::new());
    for [a, b, c] in hull.volume().surface().corners().map(|corners| corners.map(Vec3::from)) {
        let steps = ((b - a).length().max((c - a).length()) / spacing(hull)).ceil() as u32 + 1;
        let shares = (0..steps)
            .flat_map(|u| (0..steps - u).map(move |v| (Vec2::new(u as f32, v as f32) + 1.0 / 3.0) / steps as f32));
        if (b - a).cross(c - a).normalize_or(Vec3::Y).y < MAX_WALL_NORMAL_Y {
            let spread = shares.map(|share| a + (b - a) * share.x + (c - a) * share.y);
            points.extend(spread.filter(|point| taken.insert((point / spacing(hull)).floor().as_ivec3())));
        }
    }
    points
}

/// For each triangle, whether it is a wall of the space or furniture in it.
pub fn cabin_triangles(model: &Model, hull: &Hull, space: usize) -> Vec<bool> {
    let is_inside = |corner: [f32; 3]| hull.volume().space_at(hull.up().to_upright(corner)) == Some(space);
    let middle = |corners: [[f32; 3]; 3]| corners.map(Vec3::from).iter().sum::<Vec3>() / 3.0;
    let mut surround: Vec<_> = model.mesh.corners().map(|corners| is_inside(middle(corners).into())).collect();
    for &wall in &hull.spaces()[space].surround {
        // A hull from a file may have been baked from another model.
        surround.get_mut(wall as usize).into_iter().for_each(|is_wall| *is_wall = true);
    }
    surround
}
