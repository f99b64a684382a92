//! Picks the boat out of a model that also holds a slab of sea, a ground plane or a speck far away.

use std::collections::HashMap;

use glam::{DVec3, Vec3};

use super::{Bounds, Mesh, Up};

/// A slab is thinner than this share of its width. Hulls are deeper than that, even barges.
const SLAB_THICKNESS: f32 = 0.15;
/// A slab is wider than this share of the longest side of the rest. A raft under its mast is not.
const SLAB_WIDTH: f32 = 0.8;
/// A slab covers this many times the area that the rest does. A floor between its walls does not.
const SLAB_COVER: f32 = 2.0;
/// A speck lies this many standard deviations from the middle of the surface. A masthead does not.
const SPECK_DISTANCE: f64 = 8.0;

/// The boat's triangles: upright, centred and about one unit in radius, whatever the model's units are.
pub(super) fn boat_triangles(mesh: &Mesh, up: Up) -> Vec<[Vec3; 3]> {
    let triangles = mesh.corners().map(|corners| corners.map(|corner| Vec3::from(up.to_upright(corner))));
    let mut triangles: Vec<_> = triangles.filter(|corners| corners.iter().all(|at| at.is_finite())).collect();
    remove_slabs(&mut triangles);
    let (centre, radius) = spread(&triangles);
    triangles.retain(|corners| corners.iter().any(|at| at.as_dvec3().distance(centre) <= SPECK_DISTANCE * radius));
    for corner in triangles.as_flattened_mut() {
        *corner = ((corner.as_dvec3() - centre) / radius).as_vec3();
    }
    triangles
}

/// The mean and the standard deviation of the points of a surface.
fn spread(triangles: &[[Vec3; 3]]) -> (DVec3, f64) {
    let weighted = || {
        triangles.iter().flat_map(|corners| {
            let [a, b, c] = corners.map(|corner| corner.as_dvec3());
            let area = (b - a).cross(c - a).length();
            [(a, area), (b, area), (c, area)]
        })
    };
    let total: f64 = weighted().map(|(_, area)| area).sum();
    let centre = weighted().map(|(at, area)| at * area).sum::<DVec3>() / total;
    (centre, (weighted().map(|(at, area)| at.distance_squared(centre) * area).sum::<f64>() / total).sqrt())
}

/// Takes away connected pieces, from the largest down, for as long as they are slabs under or over the rest.
fn remove_slabs(triangles: &mut Vec<[Vec3; 3]>) {
    let piece_of = connected_pieces(triangles);
    let mut boxes: Vec<Option<Bounds>> = vec![None; triangles.len()];
    for (&[a, b, c], &piece) in triangles.iter().zip(&piece_of) {
        let bounds = Bounds { min: a.min(b).min(c).into(), max: a.max(b).max(c).into() };
        boxes[piece] = Some(boxes[piece].map_or(bounds, |earlier| earlier.union(bounds)));
    }
    let mut pieces: Vec<_> = (0..).zip(boxes).filter_map(|(piece, bounds)| Some((piece, bounds?))).collect();
    pieces.sort_by(|(_, a), (_, b)| largest_face(*a).total_cmp(&largest_face(*b)));

    let mut slabs = Vec::new();
    while let Some((piece, bounds)) = pieces.pop() {
        let rest = pieces.iter().map(|&(_, bounds)| bounds).reduce(Bounds::union);
        if !rest.is_some_and(|rest| is_slab(bounds.size().into(), rest.size().into())) {
            break;
        }
        slabs.push(piece);
    }
    let mut piece_of = piece_of.iter();
    triangles.retain(|_| piece_of.next().is_some_and(|piece| !slabs.contains(piece)));
}

fn largest_face(bounds: Bounds) -> f32 {
    let [x, y, z] = bounds.size();
    (x * y).max(y * z).max(z * x)
}

fn is_slab(size: Vec3, rest: Vec3) -> bool {
    let normal = size.min_position();
    let [u, v] = [(normal + 1) % 3, (normal + 2) % 3];
    let width = size[u].min(size[v]);
    size[normal] < SLAB_THICKNESS * width
        && width > SLAB_WIDTH * rest.max_element()
        && size[u] * size[v] > SLAB_COVER * rest[u] * rest[v]
}

/// For each triangle, one that stands for all that are joined to it by shared corners: a union-find.
fn connected_pieces(triangles: &[[Vec3; 3]]) -> Vec<usize> {
    fn root(parents: &mut [usize], mut member: usize) -> usize {
        while parents[member] != member {
            parents[member] = parents[parents[member]];
            member = parents[member];
        }
        member
    }

    let mut parents: Vec<usize> = (0..triangles.len()).collect();
    let mut first_user = HashMap::with_capacity(triangles.len());
    for (triangle, corners) in triangles.iter().enumerate() {
        for corner in corners {
            // Adding zero turns -0 into 0.
            let other = *first_user.entry((corner + 0.0).to_array().map(f32::to_bits)).or_insert(triangle);
            let (ours, theirs) = (root(&mut parents, triangle), root(&mut parents, other));
            parents[ours.max(theirs)] = ours.min(theirs);
        }
    }
    (0..triangles.len()).map(|triangle| root(&mut parents, triangle)).collect()
}
