//! Makes an opening of each door, once the spaces have been found with it shut.
//!
//! A grid of rays crosses the door's leaf. Where a ray meets nothing but the leaf, and has different spaces on its two
//! sides, its cell is part of the opening. So a leaf that overlaps its frame opens only the hole that it covers.

use std::collections::BTreeMap;

use glam::{Mat3, Vec3};

use super::groups::connected;
use super::openings::Cap;
use crate::hull::bsp::Polygon;
use crate::hull::caster::{Caster, Triangle};
use crate::hull::{Bounds, Content, OpeningKind, Volume};

/// The rays along each side of a leaf.
const RAYS: usize = 48;
/// The spaces are looked for this share of a leaf's size from it, which is past the frame that it shuts against.
const REACH: f32 = 0.03;

/// `doors` are the triangles of each door, by their indices in the model.
pub(super) fn find(doors: &[Vec<u32>], caster: &Caster, volume: &Volume) -> Vec<Cap> {
    let sources = (0..).zip(doors).flat_map(|(door, triangles)| triangles.iter().map(move |&source| (source, door)));
    let door_of: foldhash::HashMap<u32, u32> = sources.collect();
    let mut by_door: BTreeMap<u32, Vec<&Triangle>> = BTreeMap::new();
    for triangle in caster.triangles().iter().filter(|_| !door_of.is_empty()) {
        door_of.get(&triangle.source).into_iter().for_each(|&door| by_door.entry(door).or_default().push(triangle));
    }
    let mut caps = Vec::new();
    for (door, triangles) in by_door {
        let around = |it: &&Triangle| {
            let bounds = Bounds::around(it.corners()).unwrap_or_default();
            bounds.padded(REACH * Vec3::from(bounds.size()).length())
        };
        // One name may stand for several leaves, in different walls.
        for group in connected(&triangles.iter().map(around).collect::<Vec<_>>(), |_, _| true) {
            let leaf: Vec<&Triangle> = group.into_iter().map(|at| triangles[at]).collect();
            let is_own = |triangle: u32| door_of.get(&caster.triangles()[triangle as usize].source) == Some(&door);
            caps.extend(cross(&leaf, is_own, caster, volume).into_iter().map(|((space, beyond), polygons)| Cap {
                space,
                beyond,
                kind: OpeningKind::Door(door),
                polygons,
            }));
        }
    }
    caps
}

/// A space, and the space or the sea beyond it.
type Sides = (u32, Option<u32>);

/// The strips of a leaf that part each pair of sides, with their normals out of the first.
fn cross(
    leaf: &[&Triangle],
    is_own: impl Fn(u32) -> bool,
    caster: &Caster,
    volume: &Volume,
) -> BTreeMap<Sides, Vec<(Polygon, Vec3)>> {
    let axes = axes(leaf);
    let corners = leaf.iter().flat_map(|it| it.corners()).map(|corner| axes.transpose() * corner);
    let bounds = Bounds::around(corners).unwrap_or_default();
    let (low, size, normal) = (Vec3::from(bounds.min), Vec3::from(bounds.size()), axes.z_axis);
    let reach = REACH * (size.x * size.y).sqrt();
    let place = |x: f32, y: f32, z: f32| axes * (low + size * Vec3::new(x / RAYS as f32, y / RAYS as f32, z));

    // Which way a ray leaves the space comes with the sides.
    let sides_at = |column: usize, row: usize| -> Option<(Sides, bool)> {
        let from = place(column as f32 + 0.5, row as f32 + 0.5, 0.0) - normal * reach;
        let hits = caster.all_hits(from, normal, size.z + 2.0 * reach);
        let mut own = hits.iter().filter(|hit| is_own(hit.triangle)).map(|hit| hit.distance);
        let first = own.next()?;
        let ends = [first - reach, own.next_back().unwrap_or(first) + reach];
        let is_blocked = hits.iter().any(|hit| !is_own(hit.triangle) && (ends[0]..ends[1]).contains(&hit.distance));
        match ends.map(|end| volume.content(caster.to_upright(from + normal * end).into())) {
            _ if is_blocked => None,
            [Content::Space(a), Content::Space(b)] if a != b => Some(((a.max(b) as u32, Some(a.min(b) as u32)), a > b)),
            [Content::Space(space), Content::Sea] => Some(((space as u32, None), true)),
            [Content::Sea, Content::Space(space)] => Some(((space as u32, None), false)),
            _ => None,
        }
    };
    let mut strips: BTreeMap<Sides, Vec<(Polygon, Vec3)>> = BTreeMap::new();
    for row in 0..RAYS {
        let (cells, mut left) = (Vec::from_iter((0..RAYS).map(|column| sides_at(column, row))), 0.0);
        for run in cells.chunk_by(|a, b| a == b) {
            let (right, [bottom, top]) = (left + run.len() as f32, [row as f32, row as f32 + 1.0]);
            if let Some((sides, is_forward)) = run[0] {
                let corners = [(left, bottom), (right, bottom), (right, top), (left, top)];
                let strip = Polygon::new(corners.map(|(x, y)| place(x, y, 0.5)));
                strips.entry(sides).or_default().push((strip, if is_forward { normal } else { -normal }));
            }
            left = right;
        }
    }
    strips
}

/// Two directions along a leaf, and the one across it: that which most of its area faces, in either sense.
fn axes(leaf: &[&Triangle]) -> Mat3 {
    let by_area =
        |a: &&&Triangle, b: &&&Triangle| a.double_area_normal().length().total_cmp(&b.double_area_normal().length());
    let Some(largest) = leaf.iter().max_by(by_area) else { return Mat3::IDENTITY };
    // Power iteration, on the sum of each normal's outer product with itself.
    let mut normal = largest.normal(Vec3::Y);
    for _ in 0..16 {
        let pulls =
            leaf.iter().map(|it| it.double_area_normal()).map(|area| area * area.normalize_or_zero().dot(normal));
        normal = pulls.sum::<Vec3>().normalize_or(normal);
    }
    // The shortest side of half a rectangle lies along the rectangle.
    let [a, b, c] = largest.corners();
    let side = [b - a, c - b, a - c].into_iter().min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or(Vec3::X);
    let along = side.reject_from_normalized(normal).normalize_or(normal.any_orthonormal_vector());
    Mat3::from_cols(along, normal.cross(along), normal)
}
