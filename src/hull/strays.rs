//! Picks the boat out of a model that also holds a slab of sea, a ground plane, a tender alongside or
//! a speck far away.

use glam::{DVec3, Vec3};
use rayon::prelude::*;

use super::depth_map::DepthMap;
use super::{Bounds, Mesh, Up};

/// A slab is thinner than this share of its width. Hulls are deeper than that, even barges.
const SLAB_THICKNESS: f32 = 0.15;
/// A slab is wider than this share of the longest side of the rest. A raft under its mast is not.
const SLAB_WIDTH: f32 = 0.8;
/// A slab covers this many times the area that the rest does. A floor between its walls does not.
const SLAB_COVER: f32 = 2.0;
/// A speck lies this many standard deviations from the middle of the surface. A masthead does not.
const SPECK_DISTANCE: f64 = 8.0;
/// Another body covers this many pixels of the plan. A screw on a thin shaft, or a rudder, does not.
const LEAST_BODY: usize = 64;

/// The boat's triangles: upright, centred and about one unit in radius, whatever the model's units are.
pub(super) fn boat_triangles(mesh: &Mesh, up: Up) -> Vec<[Vec3; 3]> {
    let triangles = mesh.corners().map(|corners| corners.map(|corner| Vec3::from(up.to_upright(corner))));
    let finite = triangles.zip(connected_pieces(mesh)).filter(|(corners, _)| corners.iter().all(|at| at.is_finite()));
    let (mut triangles, piece_of): (Vec<_>, Vec<_>) = finite.unzip();
    remove_slabs(&mut triangles, &piece_of);
    let (centre, radius) = spread(&triangles);
    triangles.retain(|corners| corners.iter().any(|at| at.as_dvec3().distance(centre) <= SPECK_DISTANCE * radius));
    let normalise = |corner: &mut Vec3| *corner = ((corner.as_dvec3() - centre) / radius).as_vec3();
    triangles.as_flattened_mut().par_iter_mut().for_each(normalise);
    keep_main_body(&mut triangles);
    triangles
}

/// Takes away the bodies that lie clear of the largest one in the plan: a flood fill of its pixels.
fn keep_main_body(triangles: &mut Vec<[Vec3; 3]>) {
    const SIDE: usize = DepthMap::SIDE;
    let plan = DepthMap::of(triangles, DepthMap::FROM_ABOVE);
    let pixel_of = |&[a, b, c]: &[Vec3; 3]| plan.index_of(DepthMap::FROM_ABOVE * (a + b + c) / 3.0);
    // Upright walls cover no pixel of a plan, and may be all that there is.
    let mut is_free: Vec<_> = plan.columns().as_flattened().iter().map(Option::is_some).collect();
    triangles.iter().for_each(|triangle| is_free[pixel_of(triangle)] = true);

    let bodies = (0..SIDE * SIDE).map(|seed| {
        let mut body = Vec::from_iter(std::mem::take(&mut is_free[seed]).then_some(seed));
        let mut next = 0;
        while let Some(&pixel) = body.get(next) {
            let around = |at: usize| at.saturating_sub(1)..(at + 2).min(SIDE);
            let neighbours =
                around(pixel / SIDE).flat_map(|column| around(pixel % SIDE).map(move |row| column * SIDE + row));
            body.extend(neighbours.filter(|&neighbour| std::mem::take(&mut is_free[neighbour])));
            next += 1;
        }
        body
    });
    let mut bodies: Vec<_> = bodies.filter(|body| !body.is_empty()).collect();
    bodies.sort_by_key(Vec::len);
    bodies.pop();
    let mut is_other = vec![false; SIDE * SIDE];
    for body in bodies.iter().filter(|body| body.len() >= LEAST_BODY) {
        body.iter().for_each(|&pixel| is_other[pixel] = true);
    }
    triangles.retain(|triangle| !is_other[pixel_of(triangle)]);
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
fn remove_slabs(triangles: &mut Vec<[Vec3; 3]>, piece_of: &[usize]) {
    let mut boxes: Vec<Option<Bounds>> = vec![None; piece_of.iter().max().map_or(0, |last| last + 1)];
    for (&[a, b, c], &piece) in triangles.iter().zip(piece_of) {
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

/// For each triangle, a vertex that stands for all that is joined to it by shared corners: a union-find.
fn connected_pieces(mesh: &Mesh) -> Vec<usize> {
    fn root(parents: &mut [usize], mut member: usize) -> usize {
        while parents[member] != member {
            parents[member] = parents[parents[member]];
            member = parents[member];
        }
        member
    }

    // Vertices at one place are one corner. Adding zero turns -0 into 0.
    let place = |position: &[f32; 3]| position.map(|coordinate| (coordinate + 0.0).to_bits());
    let mut places: Vec<_> = mesh.positions.iter().map(place).zip(0_u32..).collect();
    places.par_sort_unstable();
    let welds = places.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| [pair[0].1, pair[1].1]);
    let edges = mesh.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [a, c]]);

    let mut parents: Vec<usize> = (0..mesh.positions.len()).collect();
    for ends in welds.chain(edges) {
        let [a, b] = ends.map(|vertex| root(&mut parents, vertex as usize));
        parents[a.max(b)] = a.min(b);
    }
    mesh.triangles.iter().map(|&[a, ..]| root(&mut parents, a as usize)).collect()
}
