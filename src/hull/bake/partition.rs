//! Cuts the model's box into convex cells along the planes of its triangles, so that no wall passes through a cell.
//!
//! Large walls and decks are cut first. Their planes then run on across their own doorways and hatches, and those
//! become portals. Where no plane dominates, as on a curved hull, the box is halved as in a k-d tree.

use glam::Vec3;

use super::estimate::Estimate;
use super::facets::{DENSE_TRIANGLES, Facet, Facets};
use super::shapes::Shapes;
use super::tolerance::Tolerance;
use crate::hull::Bounds;
use crate::hull::bsp::{BACK, Bsp, FRONT, Measures, Node, NodeId, Parts, Plane, Polygon, Polyhedron, ROOT};
use crate::hull::caster::{Caster, Triangle};

/// With no more fragments than this, a cell is cut by one of them whatever its size.
const FEW_FRAGMENTS: usize = 16;
/// A flat wall's tolerance is its true error and a margin, which hides a rasteriser's snapping along the waterline. That
/// margin would show in a port, so it is at most this share of the width of the wall's narrowest facet.
const BAND_SHARE: f32 = 4e-4;
/// The margin is at least this many roundings, since the shader's own arithmetic is off by about as much.
const ROUNDINGS: f32 = 3.0;
/// A cell with many fragments is halved, unless walls cover this share of the best plane's section through it.
const DOMINANT_SHARE: f32 = 0.12;
/// Planes tried for each cut, and the fragments that they are tried on.
const CANDIDATES: usize = 4;
const TRIAL_FRAGMENTS: usize = 96;
/// Each side of a cut is worth a thread of its own from this many fragments.
const PARALLEL_FRAGMENTS: usize = 256;
/// Deeper than this, the stack matters more than what is left. Only a fan of thousands of planes gets here.
const MOST_DEPTH: u32 = 160;
/// In a dense mesh, about this many fragments are kept for the least area that is worth a plane.
const FRAGMENTS_PER_PLANE: f32 = 6.0;
/// The largest fragments of each plane that are kept as [`Face`]s, besides any that are large.
const FACES_PER_PLANE: usize = 2;

/// A convex piece of a triangle.
#[derive(Clone)]
pub(in crate::hull) struct Fragment<'a> {
    polygon: Polygon,
    facet: Option<&'a Facet>,
    normal: Vec3,
    /// With that of the triangles that it stands for in a dense mesh.
    area: f32,
    scale: f32,
    is_small: bool,
    /// False for the face of a user's shape, which keeps no rooms apart.
    is_wall: bool,
}

/// A leaf of the partition.
#[derive(Clone, Default)]
pub(in crate::hull) struct Cell {
    pub shape: Polyhedron,
    pub measures: Measures,
    pub is_dry: bool,
    /// Whether triangles may lie in it: small ones that got no plane, or those of a curved wall.
    pub is_cluttered: bool,
    /// What the tolerance of a cap in it is multiplied by.
    pub slack: f32,
}

/// A part of a split's plane, within the split's cell, that no triangle was found to cover.
pub(in crate::hull) struct Clearing {
    pub node: NodeId,
    pub polygon: Polygon,
    /// The share of the plane's section that walls do cover.
    pub coverage: f32,
}

/// A sample of a wall.
#[derive(Clone, Copy)]
pub(in crate::hull) struct Face {
    pub node: NodeId,
    pub point: Vec3,
    /// By the triangle's winding.
    pub normal: Vec3,
    pub area: f32,
}

pub(in crate::hull) struct Partition {
    pub bsp: Bsp<Cell>,
    pub clearings: Vec<Clearing>,
    pub faces: Vec<Face>,
}

impl<'a> Fragment<'a> {
    pub fn new(polygon: Polygon, scale: f32, is_wall: bool, tolerance: &Tolerance) -> Option<Self> {
        let (normal, area) = polygon.area_normal().normalize_and_length();
        (area > 0.0).then(|| Self {
            facet: None,
            polygon,
            normal,
            area,
            scale,
            is_small: is_wall && tolerance.is_small(area, scale),
            is_wall,
        })
    }

    /// The fragments of all triangles. Of those that are far smaller than any cell, a few stand for the rest.
    pub fn of_triangles(
        caster: &Caster,
        facets: &'a Facets,
        scale_at: impl Fn(Vec3) -> f32,
        tolerance: &Tolerance,
    ) -> Vec<Self> {
        let (mut random, keeps_all) =
            (fastrand::Rng::with_seed(1), tolerance.is_flat && caster.triangles().len() < DENSE_TRIANGLES);
        let fragment = |(index, triangle): (usize, &Triangle)| {
            let (corners, area) = (triangle.corners(), triangle.double_area_normal().length() / 2.0);
            let scale = scale_at(corners.iter().sum::<Vec3>() / 3.0);
            let weight = if keeps_all { area } else { area.max(tolerance.least_area(scale) / FRAGMENTS_PER_PLANE) };
            let fragment =
                (random.f32() * weight < area).then(|| Self::new(Polygon::new(corners), scale, true, tolerance))??;
            Some(Self { area: weight, facet: facets.of_triangle(index), ..fragment })
        };
        caster.triangles().iter().enumerate().filter_map(fragment).collect()
    }

    fn with(&self, polygon: Polygon) -> Self {
        Self { area: self.area * polygon.area() / self.polygon.area().max(f32::MIN_POSITIVE), polygon, ..*self }
    }
}

impl Cell {
    pub fn new(shape: Polyhedron, is_cluttered: bool) -> Self {
        Self { measures: shape.measure(), shape, is_dry: false, is_cluttered, slack: 1.0 }
    }
}

impl Partition {
    pub(super) fn of_model(
        caster: &Caster,
        facets: &Facets,
        shapes: &Shapes,
        estimate: &Estimate,
        tolerance: &Tolerance,
    ) -> Self {
        let mut fragments = Fragment::of_triangles(caster, facets, |point| estimate.scale_at(point), tolerance);
        fragments
            .extend(shapes.faces().filter_map(|face| Fragment::new(face.clone(), estimate.scale, false, tolerance)));
        Self::new(estimate.bounds, fragments, tolerance)
    }

    pub fn new(bounds: Bounds, mut fragments: Vec<Fragment>, tolerance: &Tolerance) -> Self {
        for axis in 0..3 {
            for (corner, side) in [(bounds.min, FRONT), (bounds.max, BACK)] {
                let plane = Plane::through(corner.into(), Vec3::AXES[axis]);
                fragments.retain_mut(|fragment| match fragment.polygon.split(&plane, 0.0) {
                    Parts::One(found) => found == side,
                    Parts::Two(parts) => {
                        *fragment = fragment.with(parts[side].clone());
                        true
                    }
                });
            }
        }
        Self::of_cell(Polyhedron::cuboid(bounds), fragments, tolerance, 0)
    }

    /// One cell, with no cut yet.
    pub fn whole(cell: Cell) -> Self {
        Self { bsp: Bsp::new(cell), clearings: Vec::new(), faces: Vec::new() }
    }

    /// Puts a partition of one cell in that cell's place.
    pub fn graft(&mut self, leaf: NodeId, branch: Self) {
        let renumber = self.bsp.graft(leaf, branch.bsp);
        self.clearings.extend(branch.clearings.into_iter().map(|it| Clearing { node: renumber(it.node), ..it }));
        self.faces.extend(branch.faces.into_iter().map(|it| Face { node: renumber(it.node), ..it }));
    }

    /// The cells behind and in front of a face.
    pub fn beside(&self, face: &Face) -> Option<[NodeId; 2]> {
        let Node::Split(split) = self.bsp.node(face.node) else { return None };
        let on_plane = face.point - split.plane.normal * split.plane.distance(face.point);
        let mut cells = split.children.map(|child| self.bsp.locate(child, on_plane));
        if face.normal.dot(split.plane.normal) < 0.0 {
            cells.reverse();
        }
        Some(cells)
    }

    fn of_cell(shape: Polyhedron, fragments: Vec<Fragment>, tolerance: &Tolerance, depth: u32) -> Self {
        let mut partition = Self::whole(Cell::default());
        partition.cut(ROOT, shape, fragments, tolerance, depth);
        partition
    }

    fn cut(
        &mut self,
        leaf: NodeId,
        shape: Polyhedron,
        mut fragments: Vec<Fragment>,
        tolerance: &Tolerance,
        depth: u32,
    ) {
        let (plane, shapes, [mut back, mut front, mut coplanar]) = loop {
            let Some(plane) = choose_plane(&shape, &fragments, tolerance).filter(|_| depth < MOST_DEPTH) else {
                return self.bsp.nodes[leaf as usize] =
                    Node::Leaf(Cell::new(shape, !fragments.is_empty() || !tolerance.is_flat));
            };
            match shape.split(&plane, tolerance.thinnest_cell(fragments[0].scale)) {
                Parts::Two(shapes) => break (plane, shapes, sort(fragments, &plane, tolerance)),
                // The plane is a face of the cell already, or as good as one.
                Parts::One(_) => {
                    let count = fragments.len();
                    fragments.retain(|fragment| fragment.deviation(&plane, tolerance).is_none());
                    fragments.truncate(count - 1);
                }
            }
        };

        let slack = |it: &Fragment| it.deviation(&plane, tolerance).unwrap_or(0.0) + tolerance.facet(false, it.scale);
        let wall = coplanar.iter().map(slack).fold(0.0, f32::max);
        let narrowest = coplanar.iter().map(|it| it.polygon.width()).fold(f32::MAX, f32::min);
        let error = |it: &Fragment| {
            let margin = (BAND_SHARE * narrowest).min(tolerance.facet(false, it.scale));
            it.deviation(&plane, tolerance).unwrap_or(0.0) + margin.max(ROUNDINGS * tolerance.rounding)
        };
        let band = if tolerance.is_flat { coplanar.iter().map(error).fold(0.0, f32::max) } else { wall };
        let children = self.bsp.split_leaf(leaf, plane, band, [Cell::default(), Cell::default()]);
        coplanar.retain(|fragment| fragment.is_wall);
        coplanar.sort_by(|a, b| b.area.total_cmp(&a.area));
        let faces = coplanar.iter().enumerate().take_while(|(rank, it)| *rank < FACES_PER_PLANE || !it.is_small);
        self.faces.extend(faces.map(|(_, it)| Face {
            node: leaf,
            point: it.polygon.middle(),
            normal: it.normal,
            area: it.area,
        }));
        if let Some(section) = shape.section(&plane) {
            let (whole, mut clear) = (section.area(), Vec::new());
            let covers = coplanar.iter().filter(|it| !it.is_small || tolerance.is_flat);
            uncovered(
                section.clone(),
                covers.map(|it| &it.polygon).collect(),
                plane.normal,
                wall.max(tolerance.rounding) / 4.0,
                &mut clear,
            );
            let coverage = 1.0 - clear.iter().map(Polygon::area).sum::<f32>() / whole.max(f32::MIN_POSITIVE);
            self.clearings.extend(clear.into_iter().map(|polygon| Clearing { node: leaf, polygon, coverage }));
        }

        if tolerance.is_flat && coplanar.iter().any(|fragment| !fragment.is_small) {
            // The lining of a port or a doorway is small, but it parts the air from the inside of the wall.
            let lining = back.iter_mut().chain(&mut front).filter(|it| it.is_small && it.stands_on(&plane, wall));
            lining.for_each(|fragment| fragment.is_small = false);
        }
        let [behind, ahead] = shapes;
        if back.len().min(front.len()) >= PARALLEL_FRAGMENTS {
            let branch = |shape, fragments| Self::of_cell(shape, fragments, tolerance, depth + 1);
            let (behind, ahead) = rayon::join(|| branch(behind, back), || branch(ahead, front));
            self.graft(children[BACK], behind);
            self.graft(children[FRONT], ahead);
        } else {
            self.cut(children[BACK], behind, back, tolerance, depth + 1);
            self.cut(children[FRONT], ahead, front, tolerance, depth + 1);
        }
    }
}

impl Fragment<'_> {
    /// How far it strays from a plane, if the plane may stand for it.
    #[inline]
    fn deviation(&self, plane: &Plane, tolerance: &Tolerance) -> Option<f32> {
        let allowed = tolerance.facet(self.is_small, self.scale);
        if plane.distance(self.polygon.0[0]).abs() > allowed {
            return None;
        }
        let deviation = plane.deviation(&self.polygon.0);
        let is_foreign = |facet: &Facet| {
            deviation > tolerance.thinnest_fragment(self.scale)
                && plane.deviation(&facet.frame.0)
                    > if facet.is_plate { tolerance.thinnest_fragment(self.scale) } else { allowed }
        };
        (deviation <= allowed && !self.facet.is_some_and(is_foreign)).then_some(deviation)
    }

    fn plane(&self, tolerance: &Tolerance) -> Plane {
        self.facet.map_or_else(|| self.polygon.plane(self.normal, tolerance.rounding), |facet| facet.plane)
    }

    /// Whether it has an edge in a plane, and stands about square to it.
    fn stands_on(&self, plane: &Plane, tolerance: f32) -> bool {
        let touching = self.polygon.0.iter().filter(|&&corner| plane.distance(corner).abs() <= tolerance);
        self.normal.dot(plane.normal).abs() < 0.5 && touching.count() >= 2
    }
}

/// The next plane to cut a cell by, or `None` once nothing in it is worth one.
fn choose_plane(shape: &Polyhedron, fragments: &[Fragment], tolerance: &Tolerance) -> Option<Plane> {
    // On a flat model, what is left of a large triangle always is.
    let rank = |it: &&Fragment| (tolerance.is_flat && !it.is_small, it.area.to_bits());
    let largest = fragments.iter().max_by_key(rank)?;
    let (least_area, stride) = (tolerance.least_area(largest.scale), fragments.len().div_ceil(TRIAL_FRAGMENTS));
    let trial = || fragments.iter().step_by(stride);
    let (total, is_needed) = (trial().map(|fragment| fragment.area).sum::<f32>(), rank(&largest).0);
    if total * (stride as f32) < least_area && !is_needed {
        return None;
    }
    // Candidates are spread over the fragments by area, so that a wall of many small ones is found too.
    let mut passed = 0.0;
    let by_area = trial().filter(|fragment| {
        let mark = |passed: f32| (passed / total * CANDIDATES as f32 + 0.5) as u32;
        passed += fragment.area;
        mark(passed) > mark(passed - fragment.area)
    });
    let covered = |plane: &Plane| {
        trial().filter(|it| it.deviation(plane, tolerance).is_some()).map(|it| it.area).sum::<f32>() * stride as f32
    };
    let planes = by_area.chain([largest]).map(|fragment| (fragment.plane(tolerance), fragment));
    let scored = planes.map(|(plane, fragment)| (plane, covered(&plane).max(fragment.area), fragment));
    let (mut plane, mut area, seed) = scored.max_by(|a, b| a.1.total_cmp(&b.1))?;
    if seed.is_small && !tolerance.is_flat {
        let fitted = fit(plane, trial(), tolerance.facet(true, seed.scale));
        (plane, area) = Some((fitted, covered(&fitted))).filter(|better| better.1 > area).unwrap_or((plane, area));
    }

    let is_few = fragments.len() <= FEW_FRAGMENTS;
    let is_worthwhile = area >= least_area || is_needed;
    if is_worthwhile && (is_few || area >= DOMINANT_SHARE * shape.section(&plane).map_or(0.0, |it| it.area())) {
        return Some(plane);
    }
    let middles = trial().map(|fragment| fragment.polygon.middle());
    let (spread, mean) = (Bounds::around(middles.clone())?, middles.sum::<Vec3>() / trial().count() as f32);
    let size = Vec3::from(spread.size());
    // Ropes and rails fill a box with area, yet no plane in it is worthwhile.
    let is_sparse = area < least_area / 4.0 && size.max_element().powi(2) < 64.0 * least_area;
    if !is_few && size.max_element().powi(2) > 9.0 * least_area && (is_needed || !is_sparse) {
        // Off the middle, where a symmetric model has edges and walls of its own.
        return Some(Plane::through(mean + 0.0137 * size, Vec3::AXES[size.max_position()]));
    }
    is_worthwhile.then_some(plane)
}

/// A plane that touches a curved wall stands for a quarter as much of it as one that cuts through it. This is the mean
/// plane of the fragments within about two tolerances of the first.
fn fit<'a>(plane: Plane, fragments: impl Iterator<Item = &'a Fragment<'a>> + Clone, tolerance: f32) -> Plane {
    let near = fragments.filter(|it| plane.deviation(&it.polygon.0) < 2.2 * tolerance);
    let parallel = near.filter(|it| it.normal.dot(plane.normal).abs() > 0.9);
    let normal = parallel.clone().map(|it| it.normal * it.area.copysign(it.normal.dot(plane.normal))).sum::<Vec3>();
    let through_origin = Plane { normal: normal.normalize_or(plane.normal), offset: 0.0 };
    let range = parallel.map(|it| through_origin.range(&it.polygon.0)).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
    range.map_or(plane, |[low, high]| Plane { offset: -low.midpoint(high), ..through_origin })
}

/// The fragments behind a plane, in front of it, and in it.
fn sort<'a>(fragments: Vec<Fragment<'a>>, plane: &Plane, tolerance: &Tolerance) -> [Vec<Fragment<'a>>; 3] {
    let mut sorted = [(); 3].map(|()| Vec::new());
    for fragment in fragments {
        if fragment.deviation(plane, tolerance).is_some() {
            sorted[2].push(fragment);
            continue;
        }
        match fragment.polygon.split(plane, tolerance.thinnest_fragment(fragment.scale)) {
            Parts::One(side) => sorted[side].push(fragment),
            Parts::Two(parts) => (0..2).zip(parts).for_each(|(side, part)| sorted[side].push(fragment.with(part))),
        }
    }
    sorted
}

/// Adds to `clear` what is left of a polygon without some others in its plane, which come largest first.
pub(in crate::hull) fn uncovered(
    polygon: Polygon,
    covers: Vec<&Polygon>,
    normal: Vec3,
    tolerance: f32,
    clear: &mut Vec<Polygon>,
) {
    let mut pending = vec![(polygon, covers)];
    'pieces: while let Some((mut polygon, mut covers)) = pending.pop() {
        if covers.is_empty() {
            clear.push(polygon);
            continue;
        }
        // From the middle of many, since equal ones often come in rows, and the first would only peel one off.
        let cover = covers.remove(if covers.len() > FEW_FRAGMENTS { covers.len() / 2 } else { 0 });
        let edges: smallvec::SmallVec<[Plane; 6]> = cover.edge_planes(normal, tolerance).collect();
        if edges.len() < 3 || edges.iter().any(|edge| edge.range(&polygon.0)[0] >= -tolerance) {
            pending.push((polygon, covers));
            continue;
        }
        for edge in &edges {
            match polygon.split(edge, tolerance) {
                Parts::One(BACK) => {}
                Parts::One(_) => {
                    pending.push((polygon, covers));
                    continue 'pieces;
                }
                Parts::Two([inside, outside]) => {
                    let mut beyond = Vec::new();
                    covers.retain(|other| {
                        let [low, high] = edge.range(&other.0);
                        beyond.extend((high > tolerance).then_some(*other));
                        low < -tolerance
                    });
                    pending.push((outside, beyond));
                    polygon = inside;
                }
            }
        }
    }
}
