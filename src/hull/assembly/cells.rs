//! Cuts one chunk into convex cells that are each solid, wet or dry.
//!
//! It is cut along the planes of its faces first, preferring large ones that cut few others. A cell of air is then cut where the rule changes
//! within it, which is at a cap, and where it passes through a doorway.

use glam::{IVec3, Vec3};

use super::fragments::{Fragment, Fragments, lies_in};
use super::grid::chunk_bounds;
use super::lengths::{CRACK, TOLERANCE};
use super::occupancy::{Occupancy, Occupant};
use super::rule::{Rule, Verdict};
use crate::hull::Bounds;
use crate::hull::bake::partition::uncovered;
use crate::hull::bsp::{BACK, Bsp, FRONT, Measures, Node, NodeId, Parts, Plane, Polygon, Polyhedron, ROOT};

/// With more fragments than this a cell is halved first, as in a k-d tree, so that a round part gives no deep tree.
const MANY_FRAGMENTS: usize = 96;
/// That is done only down to this depth, since the faces around one vertex cannot be parted so.
const MOST_HALVINGS: u32 = 18;
/// Deeper than this, the stack matters more than what is left. Only a fan of hundreds of planes gets here.
const MOST_DEPTH: u32 = 200;
/// The most cuts by caps, one within another. A rim of stepped blocks takes six.
const MOST_CAPS: u32 = 9;
/// A corner is tested this far along each of its edges. A cap may lie as far from where the rule puts it.
const INSET: f32 = 0.004;
/// A cell is small if its middle is nearer than this to a face, and it has less area than this. It has only one of its
/// corners tested at first. Most cells between lapped planks are small, and the air in line with a crack is not.
const SMALL_CLEARANCE: f32 = 0.08;
const SMALL_AREA: f32 = 0.6;
/// The largest planes that are tried for each cut. More give no fewer records.
const CANDIDATES: usize = 6;
/// In the choice of a plane, a unit of area in it is worth cutting this many other fragments. It is tuned for the fewest
/// records on a ship of lapped planks.
const CUTS_PER_AREA: f32 = 15.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Leaf {
    Solid,
    #[default]
    Wet,
    /// With an index into [`Cells::dry`], and later into the chunk's regions.
    Dry(u32),
}

pub struct Cells<'a> {
    /// A split has a tolerance if it stands for a face.
    pub bsp: Bsp<Leaf>,
    pub solid: Vec<(Measures, Bounds)>,
    pub dry: Vec<(Measures, Bounds)>,
    /// The parts of each split's plane that no thin wall covers, if it has a dry cell under it.
    pub clearings: Vec<(NodeId, Polygon)>,
    pub fragments: Fragments,
    pub rule: Rule<'a>,
    occupants: &'a [Occupant],
}

impl<'a> Cells<'a> {
    pub fn new(chunk: IVec3, occupancy: &'a Occupancy) -> Self {
        let (occupants, (solid, dry, clearings)) = (occupancy.of(chunk), Default::default());
        let mut fragments = Fragments::new(chunk, occupants);
        let (list, rule) = (std::mem::take(&mut fragments.list), Rule::new(occupancy));
        let mut cells = Self { bsp: Bsp::new(Leaf::Wet), solid, dry, clearings, fragments, rule, occupants };
        cells.cut_by_faces(ROOT, &Polyhedron::cuboid(chunk_bounds(chunk)), list, 0);
        cells
    }

    fn cut_by_faces(&mut self, id: NodeId, shape: &Polyhedron, mut fragments: Vec<Fragment>, depth: u32) {
        if self.occupants.iter().any(|it| it.body.holds_all(shape.vertices())) {
            return self.add_solid(id, shape, shape.measure());
        }
        while let Some((plane, tolerance)) = self.choose_plane(&fragments, depth) {
            let shapes = shape.split(&plane, TOLERANCE);
            let is_used = |it: &mut Fragment| lies_in(&it.polygon, &plane) || self.fragments.planes[it.plane] == plane;
            let used: Vec<Fragment> = fragments.extract_if(.., is_used).collect();
            let Parts::Two(shapes) = shapes else {
                // The plane is a face of the cell already, or as good as one.
                fragments.truncate(fragments.len() - usize::from(used.is_empty()));
                continue;
            };
            let mut sides = sort(fragments, &plane);
            return self.split(id, shape, plane, tolerance, &used, |cells, side, child| {
                cells.cut_by_faces(child, &shapes[side], std::mem::take(&mut sides[side]), depth + 1);
            });
        }
        let measures = shape.measure();
        if self.occupants.iter().any(|it| it.body.holds(measures.centroid)) {
            self.add_solid(id, shape, measures);
        } else {
            self.cut_by_caps(id, shape, measures, 0);
        }
    }

    /// The plane to cut by next, and its tolerance.
    fn choose_plane(&self, fragments: &[Fragment], depth: u32) -> Option<(Plane, f32)> {
        if fragments.len() > MANY_FRAGMENTS && depth < MOST_HALVINGS {
            let spread = Bounds::around(fragments.iter().map(|it| it.polygon.middle()))?;
            let axis = Vec3::from(spread.size()).max_position();
            return Some((Plane::through(spread.centre().into(), Vec3::AXES[axis]), 0.0));
        }
        let area = |same: &[Fragment]| (same[0].plane, same.iter().map(|it| it.area).sum::<f32>());
        let mut candidates = Vec::from_iter(fragments.chunk_by(|a, b| a.plane == b.plane).map(area));
        candidates.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (mut plane, mut least) = (candidates.first()?.0, f32::MAX);
        for &(candidate, area) in candidates.iter().take(CANDIDATES) {
            let (mut cost, tried) = (-CUTS_PER_AREA * area, &self.fragments.planes[candidate]);
            let is_better = fragments.iter().all(|fragment| {
                let [low, high] = tried.range(&fragment.polygon.0);
                cost += f32::from(low < -TOLERANCE && high > TOLERANCE);
                cost < least
            });
            if is_better {
                (plane, least) = (candidate, cost);
            }
        }
        (depth < MOST_DEPTH).then_some((self.fragments.planes[plane], TOLERANCE))
    }

    fn cut_by_caps(&mut self, id: NodeId, shape: &Polyhedron, measures: Measures, depth: u32) {
        let (first_query, samples) = (self.rule.queries.len(), self.sample(shape, &measures, depth));
        let middle = samples[0].1;
        let first = |wanted: Verdict| samples.iter().find(|sample| sample.1 == wanted).map(|sample| sample.0);
        let [dry, wet] = [Verdict::Dry, Verdict::Wet].map(first);
        // Most edits only turn some dry points doubtful, or some wet ones, and those must not make the chunk stale.
        match (dry, wet) {
            (_, None) => self.rule.relax(first_query, Verdict::Wet),
            (None, _) if middle == Verdict::Wet => self.rule.relax(first_query + 1, Verdict::Dry),
            _ => {}
        }
        if let Some(plane) = dry.zip(wet).and_then(|(dry, wet)| self.rule.cap(dry, wet))
            && let Parts::Two(shapes) = shape.split(&plane, TOLERANCE)
        {
            return self.split(id, shape, plane, 0.0, &[], |cells, side, child| {
                cells.cut_by_caps(child, &shapes[side], shapes[side].measure(), depth + 1);
            });
        }
        let count = |wanted: Verdict| samples.iter().filter(|sample| sample.1 == wanted).count();
        if middle == Verdict::Dry || middle == Verdict::Doubtful && count(Verdict::Wet) <= count(Verdict::Dry) {
            self.cut_by_doorways(id, shape, measures, 0);
        }
    }

    /// The verdicts at the middle of a cell, and then at those of its corners that need one.
    fn sample(&mut self, shape: &Polyhedron, measures: &Measures, depth: u32) -> Vec<(Vec3, Verdict)> {
        let middle = self.rule.verdict(measures.centroid);
        let mut samples = vec![(measures.centroid, middle)];
        let is_large = measures.clearance > SMALL_CLEARANCE || measures.area > SMALL_AREA;
        if depth == MOST_CAPS || !is_large && measures.clearance < INSET {
            return samples;
        }
        // An open top through the cell would leave its lowest corner dry, and its highest wet.
        let (sign, telling) = if middle == Verdict::Wet { (1.0, Verdict::Dry) } else { (-1.0, Verdict::Wet) };
        let mut corners = shape.inset_corners(INSET);
        corners.sort_by(|a, b| (a.y * sign).total_cmp(&(b.y * sign)));
        for corner in corners {
            samples.push((corner, self.rule.verdict(corner)));
            if !is_large && samples[1].1 != telling {
                break;
            }
        }
        samples
    }

    /// The door planes before `first` have been tried.
    fn cut_by_doorways(&mut self, id: NodeId, shape: &Polyhedron, measures: Measures, first: usize) {
        let bounds = shape.bounds();
        for index in (first..self.fragments.door_planes.len()).filter(|_| measures.clearance > CRACK) {
            let (axis, place) = self.fragments.door_planes[index];
            let plane = Plane { normal: Vec3::AXES[axis], offset: -place };
            if (bounds.min[axis] + TOLERANCE..bounds.max[axis] - TOLERANCE).contains(&place)
                && shape.section(&plane).is_some_and(|section| self.rule.is_doorway(section.middle(), axis))
                && let Parts::Two(shapes) = shape.split(&plane, TOLERANCE)
            {
                return self.split(id, shape, plane, 0.0, &[], |cells, side, child| {
                    cells.cut_by_doorways(child, &shapes[side], shapes[side].measure(), index + 1);
                });
            }
        }
        self.bsp.nodes[id as usize] = Node::Leaf(Leaf::Dry(self.dry.len() as u32));
        self.dry.push((measures, bounds));
    }

    /// Splits a leaf by a plane that holds `walls`, and has `fill` go on with each side.
    fn split(
        &mut self,
        id: NodeId,
        shape: &Polyhedron,
        plane: Plane,
        tolerance: f32,
        walls: &[Fragment],
        mut fill: impl FnMut(&mut Self, usize, NodeId),
    ) {
        let (children, dry_before) = (self.bsp.split_leaf(id, plane, tolerance, [Leaf::Wet; 2]), self.dry.len());
        [BACK, FRONT].into_iter().for_each(|side| fill(self, side, children[side]));
        if let Some(section) = (self.dry.len() > dry_before).then(|| shape.section(&plane)).flatten() {
            let (thin, mut clear) = (walls.iter().filter(|it| it.is_thin).map(|it| &it.polygon), Vec::new());
            uncovered(section, thin.collect(), plane.normal, TOLERANCE, &mut clear);
            self.clearings.extend(clear.into_iter().map(|polygon| (id, polygon)));
        }
    }

    fn add_solid(&mut self, id: NodeId, shape: &Polyhedron, measures: Measures) {
        self.bsp.nodes[id as usize] = Node::Leaf(Leaf::Solid);
        self.solid.push((measures, shape.bounds()));
    }
}

/// The fragments behind a plane, and those in front of it.
fn sort(fragments: Vec<Fragment>, plane: &Plane) -> [Vec<Fragment>; 2] {
    let mut sides = [Vec::new(), Vec::new()];
    for fragment in fragments {
        match fragment.polygon.split(plane, TOLERANCE) {
            Parts::One(side) => sides[side].push(fragment),
            Parts::Two(parts) => {
                for (side, polygon) in sides.iter_mut().zip(parts) {
                    side.push(Fragment { area: polygon.area(), polygon, ..fragment });
                }
            }
        }
    }
    sides
}
