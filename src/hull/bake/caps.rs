//! Marks each cell wet or dry, and cuts those that are both.
//!
//! No triangle shows where a cap lies, so it is found from the rule. Between a dry and a wet point of one cell,
//! bisection finds three points of the cap close together. The cell is cut by their plane, and both parts are tested
//! again. A flat cap takes one cut, and one that follows a sheer takes one for each of its facets.
//!
//! The same test finds a small facet that got no plane, but that parts air from sea. The cell is then cut by that.

use std::collections::BTreeMap;

use glam::Vec3;
use rayon::prelude::*;

use super::enclosure::{Enclosure, Model, bisect};
use super::partition::{Cell, Clearing, Face, Partition};
use super::portals::{self, Portal};
use super::slivers;
use super::tolerance::Tolerance;
use crate::hull::bsp::{BACK, FRONT, Node, NodeId, Parts, Plane, ROOT};

/// A cut can show that a neighbouring cell needs one too. This many rounds settle all but specks.
const ROUNDS: usize = 3;
/// Cells that share one thread's memory of recent rays and planes. The threads cannot change the result.
const CHUNK: usize = 32;
/// The largest portals of a cell, whose middles are tested besides its corners.
const PORTALS_TESTED: usize = 3;
/// How far toward two of the cell's corners the second and third bisections are moved.
const SPREAD: f32 = 0.15;
/// But no further than this share of the scale, so that they stay on one facet of a sheer.
const LONGEST_SPREAD: f32 = 0.04;
/// Bisection stops at this share of the tolerance, since the plane is carried far beyond its three points.
const PRECISION: f32 = 0.04;
/// Each cut multiplies the tolerance by this, so that a curved boundary ends. The second is for a ragged one.
const GROWTH: [f32; 2] = [1.07, 2.0];
/// A corner is moved this many tolerances along each of its edges before it is tested.
const INSET: f32 = 3.0;
/// The most walls that are looked behind, on the way to a sample that nobody sees.
const MOST_WALLS: usize = 4;
const WALL_GROWTH: f32 = 1.2;
const MOST_DEPTH: u32 = 20;
/// A cell that is thinner than the tolerance may still be long, and is cut this often at most.
const MOST_SLIVER_DEPTH: u32 = 8;
/// Once the tolerance has grown this much, the boundary is ragged even on a flat model.
const RAGGED_SLACK: f32 = 3.9;
/// A flat model is too cluttered to follow exactly if it has more ragged cells than this, and than this share of its
/// cells. Tuned so that no generated ship is.
const MOST_RAGGED: (usize, f32) = (1000, 0.4);
/// The same for a low-poly boat with no port or doorway, which loses nothing by being baked as curved.
const MOST_RAGGED_IF_SIMPLE: (usize, f32) = (4, 0.0);
/// Planes that are tried before a new one is looked for.
const RECENT_PLANES: usize = 6;
/// At a ragged boundary, a cell with a shorter diagonal than this share of the scale stays dry unless some of it is
/// plainly sea. Its cap may then stand a little high.
const LEAST_CURVED_CELL: f32 = 1.0 / 14.0;
/// One with less volume than a cube with this share of the scale as its side turns wet unless some of it must be dry.
const BULKY_CELL: f32 = 1.0 / 30.0;
/// On a curved model, one with less volume than a cube with this share as its side is left to `refit`.
const TINY_CELL: f32 = 0.004;
/// In a bulky one the tolerance grows quickly only up to this share of the scale.
const LOOSEST_BULKY: f32 = 1.5e-3;

#[derive(Clone, Copy)]
struct Sample {
    point: Vec3,
    is_dry: bool,
}

/// Points of a cell that are worth testing, each with its weight.
type Places = Vec<(f32, Vec3)>;

/// Returns the open portals of the final dry cells, or `None` if the caps of a flat model turn out too ragged.
pub(super) fn find(partition: &mut Partition, model: Model, tolerance: &Tolerance) -> Option<Vec<Portal>> {
    let is_simple = tolerance.is_flat && !model.has_plugs() && model.estimate.is_low_poly(model.caster);
    let (count, share) = if is_simple { MOST_RAGGED_IF_SIMPLE } else { MOST_RAGGED };
    let most_ragged = count.max((share * partition.bsp.leaves().count() as f32) as usize);
    partition.bsp.nodes.par_chunks_mut(8 * CHUNK).for_each(|nodes| {
        let mut cutter = Cutter::new(model, tolerance);
        for node in nodes {
            if let Node::Leaf(cell) = node {
                cell.is_dry = cutter.is_dry(cell, cell.measures.centroid);
            }
        }
    });
    let mut portals = portals::update(Vec::new(), partition, model, tolerance);
    let mut suspects = shallows(partition, model, tolerance);
    let mut is_tested = Vec::new();
    for _ in 0..ROUNDS {
        is_tested.resize(partition.bsp.nodes.len(), false);
        for portal in portals.iter().filter(|portal| matches!(portal.dryness(&partition.bsp), [a, b] if a != b)) {
            for (id, side) in portal.cells.into_iter().zip([-1.0, 1.0]).filter(|&(id, _)| !is_tested[id as usize]) {
                let is_suspect = |cell: &&Cell| portal.is_open() || cell.is_cluttered && tolerance.is_flat;
                let Some(cell) = partition.bsp.leaf(id).filter(is_suspect) else { continue };
                let middle = portal.polygon.middle();
                let step = (INSET * cell.slack * tolerance.cap(model.estimate.scale_at(middle)))
                    .min(cell.measures.clearance / 2.0);
                suspects.entry(id).or_default().push((portal.area, middle + portal.normal * side * step));
            }
        }
        let mut cells = Vec::from_iter(std::mem::take(&mut suspects));
        let cut_chunk = |cells: &mut [(NodeId, Places)]| {
            let mut cutter = Cutter::new(model, tolerance);
            let cut = |(id, places): &mut (NodeId, Places)| {
                places.sort_by(|a, b| b.0.total_cmp(&a.0));
                let cell = partition.bsp.leaf(*id)?;
                let is_tested = |&(rank, place): &(usize, Vec3)| {
                    rank < PORTALS_TESTED || tolerance.is_flat && cutter.is_plainly_wrong(cell, place)
                };
                let places = Vec::from_iter(places.iter().map(|it| it.1).enumerate().filter(is_tested).map(|it| it.1));
                // The corners of a cell that an earlier round made have been tested, but not its portals.
                let is_doubtful = cell.slack == 1.0
                    || is_bulky(cell, model) && places.iter().any(|&place| cutter.is_plainly_wrong(cell, place));
                let mut branch = is_doubtful.then(|| Partition::whole(cell.clone()))?;
                cutter.cut(&mut branch, ROOT, places, 0);
                Some((*id, branch))
            };
            cells.iter_mut().filter_map(cut).collect::<Vec<_>>()
        };
        for (id, branch) in cells.par_chunks_mut(CHUNK).flat_map_iter(cut_chunk).collect::<Vec<_>>() {
            partition.graft(id, branch);
        }
        if tolerance.is_flat && ragged_cells(partition) > most_ragged {
            return None;
        }
        cells.iter().for_each(|&(id, _)| is_tested[id as usize] = true);
        portals = portals::update(portals, partition, model, tolerance);
    }
    slivers::settle(partition, &portals, model, tolerance);
    portals = portals::update(portals, partition, model, tolerance);
    portals::keep_open(&mut portals, &partition.bsp, model, tolerance);
    Some(portals)
}

/// How many cells lie at a boundary that no few planes could follow.
pub(super) fn ragged_cells(partition: &Partition) -> usize {
    partition.bsp.leaves().filter(|(_, cell)| cell.slack > RAGGED_SLACK).count()
}

/// The wet cells that are dry just over a floor or just under a roof. A tall cell over a shallow cockpit has no dry
/// neighbour to give it away.
fn shallows(partition: &Partition, model: Model, tolerance: &Tolerance) -> BTreeMap<NodeId, Places> {
    let search = |faces: &[Face]| {
        let (mut rule, mut found) = (Enclosure::new(model), Vec::new());
        for face in faces.iter().filter(|face| face.normal.y.abs() > 0.3) {
            let scale = model.estimate.scale_at(face.point);
            for (id, side) in partition.beside(face).into_iter().flatten().zip([-1.0, 1.0]) {
                let point = face.point + face.normal * side * 2.0 * tolerance.facet(true, scale);
                let is_wet = |cell: &Cell| !cell.is_dry && cell.measures.clearance > tolerance.crack(scale);
                if partition.bsp.leaf(id).is_some_and(is_wet)
                    && rule.is_dry(point)
                    && partition.bsp.locate(ROOT, point) == id
                {
                    found.push((id, (face.area, point)));
                }
            }
        }
        found
    };
    let mut suspects: BTreeMap<NodeId, Places> = BTreeMap::new();
    for (cell, place) in partition.faces.par_chunks(4 * CHUNK).flat_map_iter(search).collect::<Vec<_>>() {
        suspects.entry(cell).or_default().push(place);
    }
    suspects
}

struct Cutter<'a> {
    rule: Enclosure<'a>,
    tolerance: &'a Tolerance,
    /// Newest last. Each faces the wet side.
    recent: Vec<Plane>,
}

/// A plane to cut a cell by.
enum Cut {
    /// The rule changes across it, and it is flat or not.
    Cap(Plane, bool),
    /// It is a triangle's.
    Wall(Face),
}

impl<'a> Cutter<'a> {
    fn new(model: Model<'a>, tolerance: &'a Tolerance) -> Self {
        Self { rule: Enclosure::new(model), tolerance, recent: Vec::new() }
    }

    /// Rays from a thin cell may all leave through the crack that it is in line with, so it goes by the air on both
    /// sides of it where they agree.
    fn is_dry(&mut self, cell: &Cell, point: Vec3) -> bool {
        let Model { caster, estimate, .. } = self.rule.model;
        let crack = self.tolerance.crack(estimate.scale_at(point));
        self.rule.is_dry(point)
            || cell.measures.clearance < crack
                && [crack, -crack].into_iter().all(|step| {
                    let beside = point + cell.measures.thin_axis * 2.0 * step;
                    self.rule.is_dry(beside) && caster.sees(point, beside)
                })
    }

    /// The same. On a curved model, whose boundary is fitted again later, a few rays may bear out what is `expected`.
    fn confirm(&mut self, cell: &Cell, point: Vec3, expected: bool) -> bool {
        if self.tolerance.is_flat { self.is_dry(cell, point) } else { self.rule.confirm(point, expected) }
    }

    /// Whether a point of a cell is not what the cell is, and that is not for a ragged boundary.
    fn is_plainly_wrong(&mut self, cell: &Cell, point: Vec3) -> bool {
        let is_clean = self.tolerance.is_flat && cell.slack < RAGGED_SLACK;
        self.confirm(cell, point, cell.is_dry) != cell.is_dry
            && (is_clean
                || if cell.is_dry {
                    self.rule.is_open_sea(point)
                } else {
                    self.rule.rays.is_sealed(point) && !self.rule.is_buried(point)
                })
    }

    /// `places` are tested besides the corners.
    fn cut(&mut self, branch: &mut Partition, id: NodeId, places: Vec<Vec3>, depth: u32) {
        let Node::Leaf(cell) = &mut branch.bsp.nodes[id as usize] else { return };
        let scale = self.rule.model.estimate.scale_at(cell.measures.centroid);
        let margin = cell.slack * self.tolerance.cap(scale);
        let facet = self.tolerance.facet(true, scale);
        // A sliver between two planes that stand for one wall starts within that wall, and may run far out of it.
        let is_sliver = cell.measures.clearance < facet;
        cell.is_cluttered |= is_sliver && !self.tolerance.is_exact();
        let is_tiny = !self.tolerance.is_flat && (is_sliver || cell.measures.volume < (TINY_CELL * scale).powi(3));
        if is_tiny || depth == MOST_DEPTH || cell.measures.clearance < margin && !is_sliver {
            return;
        }
        let mut samples = self.samples(cell, &places, margin);
        if cell.is_cluttered && samples.iter().any(|sample| sample.is_dry != cell.is_dry) {
            samples = self.visible(cell, samples, is_sliver.then_some(cell.measures.thin_axis * facet));
            cell.is_dry = samples.first().map_or(cell.is_dry, |sample| sample.is_dry);
        }
        if cell.measures.clearance < margin && depth >= MOST_SLIVER_DEPTH {
            return;
        }
        let is_ragged = !self.tolerance.is_flat || cell.slack > RAGGED_SLACK;
        let is_lenient = is_ragged && is_minor(cell, self.rule.model)
            || cell.slack > RAGGED_SLACK && !is_bulky(cell, self.rule.model);
        let Some(cut) = self.choose_cut(cell, samples, margin, is_lenient) else { return };

        let (plane, tolerance, growth) = match cut {
            Cut::Cap(plane, is_flat) => (plane, 0.0, GROWTH[usize::from(!is_flat)]),
            Cut::Wall(face) => {
                branch.faces.push(Face { node: id, ..face });
                (Plane::through(face.point, face.normal), self.tolerance.facet(true, scale), WALL_GROWTH)
            }
        };
        let (Parts::Two(shapes), Some(polygon)) =
            (cell.shape.split(&plane, self.tolerance.rounding), cell.shape.section(&plane))
        else {
            return;
        };
        let cells = shapes.map(|shape| Cell::new(shape, cell.is_cluttered)).map(|part| {
            let may_grow = margin < LOOSEST_BULKY * scale || !is_bulky(&part, self.rule.model);
            Cell { slack: cell.slack * if may_grow { growth } else { GROWTH[0] }, ..part }
        });
        let cells = cells.map(|cell| Cell { is_dry: self.is_dry(&cell, cell.measures.centroid), ..cell });
        let children = branch.bsp.split_leaf(id, plane, tolerance, cells);
        // A plane that meets a sheer at both ends stands above it in between.
        let middle = polygon.centroid();
        branch.clearings.push(Clearing { node: id, polygon, coverage: 0.0 });
        for side in [BACK, FRONT] {
            let within = places.iter().copied().filter(|&place| plane.distance(place) * [-1.0, 1.0][side] > margin);
            let beside = middle + plane.normal * [-1.0, 1.0][side] * INSET * margin;
            let beside = Some(beside).filter(|_| {
                branch.bsp.leaf(children[side]).is_some_and(|it| growth == GROWTH[0] && is_bulky(it, self.rule.model))
            });
            self.cut(branch, children[side], within.chain(beside).collect(), depth + 1);
        }
    }

    /// The centroid, then the corners and the places, all well inside the cell.
    fn samples(&mut self, cell: &Cell, places: &[Vec3], margin: f32) -> Vec<Sample> {
        let centroid = cell.measures.centroid;
        let mut samples = vec![Sample { point: centroid, is_dry: cell.is_dry }];
        for corner in cell.shape.inset_corners(INSET * margin).into_iter().chain(places.iter().copied()) {
            // A wall may lie a little inside the plane that stands for it. One that lies deeper got no plane.
            let way = corner - centroid;
            let is_face = |reach: &f32| !cell.is_cluttered || (1.0 - reach) * way.length() < 2.0 * margin;
            let hit = self.rule.model.caster.first_hit(centroid, way, 1.0).map(|hit| hit.distance).filter(is_face);
            let point = hit.map_or(corner, |reach| (centroid + way * reach).move_towards(centroid, INSET * margin));
            samples.push(Sample { point, is_dry: self.confirm(cell, point, cell.is_dry) });
        }
        samples
    }

    /// The samples that someone could see. Nobody sees the inside of a rail, and a wall hides what lies within
    /// `hidden_reach` of it. In place of such a sample come the stretches of air on the way to it from the sea.
    fn visible(&mut self, cell: &Cell, samples: Vec<Sample>, hidden_reach: Option<Vec3>) -> Vec<Sample> {
        let caster = self.rule.model.caster;
        // A whole plank is worth a cut all the same, since it displaces water.
        let plank = Some(cell.measures.centroid).filter(|_| is_bulky(cell, self.rule.model));
        let is_visible = |rule: &mut Enclosure, Sample { point, is_dry }: Sample| {
            hidden_reach.is_none_or(|reach| caster.sees(point - reach, point + reach))
                && !(is_dry && plank != Some(point) && rule.is_buried(point))
        };
        let (mut seen, unseen): (Vec<Sample>, Vec<Sample>) =
            samples.into_iter().partition(|&it| is_visible(&mut self.rule, it));
        let Some(&first) = seen.first() else { return seen };
        for hidden in unseen.iter().filter(|hidden| hidden.is_dry != first.is_dry) {
            if seen.iter().any(|sample| sample.is_dry != first.is_dry) {
                break;
            }
            let walls =
                caster.all_hits(first.point, hidden.point - first.point, 1.0).into_iter().map(|hit| hit.distance);
            let mut last = 0.0;
            for wall in walls.chain([1.0]).take(MOST_WALLS) {
                for share in [0.5, 0.9] {
                    let point = first.point.lerp(hidden.point, last + share * (wall - last));
                    let sample = Sample { point, is_dry: self.is_dry(cell, point) };
                    seen.extend(
                        (sample.is_dry != first.is_dry && is_visible(&mut self.rule, sample)).then_some(sample),
                    );
                }
                last = wall;
            }
        }
        seen
    }

    /// `None` if the cell may stay whole. With `is_lenient`, it does unless some of it is plainly sea.
    fn choose_cut(&mut self, cell: &mut Cell, mut samples: Vec<Sample>, margin: f32, is_lenient: bool) -> Option<Cut> {
        let mut ends = opposites(&samples)?;
        if let Some(plane) = self.recent_plane(cell, &samples, ends, margin) {
            return Some(Cut::Cap(plane, true));
        }
        let caster = self.rule.model.caster;
        if is_lenient {
            let is_open_sea = |rule: &mut Enclosure, sample: &Sample| !sample.is_dry && rule.is_open_sea(sample.point);
            samples.retain(|sample| sample.is_dry || is_open_sea(&mut self.rule, sample));
            cell.is_dry = samples[0].is_dry;
            ends = opposites(&samples)?;
        }
        if cell.slack > RAGGED_SLACK && !is_bulky(cell, self.rule.model) {
            samples.retain(|sample| !sample.is_dry || self.rule.rays.is_sealed(sample.point));
            cell.is_dry = samples[0].is_dry;
            ends = opposites(&samples)?;
        }
        if let Some(hit) = caster.first_hit(ends[0], ends[1] - ends[0], 1.0).filter(|_| cell.is_cluttered) {
            let (triangle, point) = (caster.triangles()[hit.triangle as usize], ends[0].lerp(ends[1], hit.distance));
            if self.is_dry(cell, point.move_towards(ends[0], margin)) {
                let (normal, area) = triangle.double_area_normal().normalize_and_length();
                return Some(Cut::Wall(Face { node: ROOT, point, normal, area: area / 2.0 }));
            }
        }
        let crossing = self.bisect(cell, ends, margin * if is_lenient { 1.0 } else { PRECISION });
        let way = (ends[1] - ends[0]).normalize_or(Vec3::Y);
        // Most caps are level, or stand square across the hull.
        let axes = [Vec3::Y, Vec3::X, Vec3::Z].map(|axis| Plane::through(crossing, axis * axis.dot(way).signum()));
        let tangent = self
            .through_rim(cell, ends, crossing, margin)
            .or_else(|| if is_lenient { None } else { self.tangent(cell, &samples, ends, crossing, &axes, margin) });
        if let Some(plane) = tangent {
            self.recent.drain(..(self.recent.len() + 1).saturating_sub(RECENT_PLANES));
            self.recent.push(plane);
            return Some(Cut::Cap(plane, true));
        }
        let errors = |plane: &Plane| samples.iter().filter(|it| (plane.distance(it.point) < 0.0) != it.is_dry).count();
        axes.into_iter().chain([Plane::through(crossing, way)]).min_by_key(errors).map(|plane| Cut::Cap(plane, false))
    }

    /// A plane that served a neighbour, if it parts the samples and the rule changes across it.
    fn recent_plane(&mut self, cell: &Cell, samples: &[Sample], [dry, wet]: [Vec3; 2], margin: f32) -> Option<Plane> {
        (0..self.recent.len()).rev().find_map(|at| {
            let plane = self.recent[at];
            if samples.iter().any(|sample| (plane.distance(sample.point) < 0.0) != sample.is_dry) {
                return None;
            }
            let crossing = dry.lerp(wet, plane.distance(dry) / (plane.distance(dry) - plane.distance(wet)));
            self.changes_across(cell, &plane, crossing, margin / 2.0).then_some(plane)
        })
    }

    /// On a flat model, the plane that spans the beam from the edge of a rim, if that is the boundary at `crossing`.
    fn through_rim(&mut self, cell: &Cell, [dry, wet]: [Vec3; 2], crossing: Vec3, margin: f32) -> Option<Plane> {
        let planes = self.tolerance.is_flat.then(|| self.rule.rim_planes(crossing.move_towards(dry, margin)))?;
        let facing_wet = planes.map(|plane| if plane.normal.dot(wet - dry) < 0.0 { plane.flipped() } else { plane });
        let mut near = facing_wet.filter(|plane| plane.distance(crossing).abs() < margin);
        near.find(|plane| self.changes_across(cell, plane, crossing, margin / 2.0))
    }

    /// The boundary's plane at `crossing`, between a dry and a wet point, if it is flat there.
    fn tangent(
        &mut self,
        cell: &Cell,
        samples: &[Sample],
        ends: [Vec3; 2],
        crossing: Vec3,
        axes: &[Plane],
        margin: f32,
    ) -> Option<Plane> {
        // Three points of the cell that lie well around the crossing, seen along the way.
        let way = (ends[1] - ends[0]).normalize_or(Vec3::Y);
        let is_level = cell.measures.thin_axis.y.abs() > 0.7;
        let aside = |point: Vec3| (point - crossing).reject_from_normalized(if is_level { Vec3::Y } else { way });
        let furthest = |measure: &dyn Fn(Vec3) -> f32| {
            let points = samples.iter().map(|sample| sample.point);
            points.max_by(|&a, &b| measure(aside(a)).total_cmp(&measure(aside(b)))).unwrap_or(crossing)
        };
        let first = furthest(&|offset| offset.length_squared());
        let second = furthest(&|offset| offset.cross(aside(first)).length_squared());
        let third =
            furthest(&|offset| -offset.dot(aside(first).normalize_or_zero() + aside(second).normalize_or_zero()));
        let longest = LONGEST_SPREAD * self.rule.model.estimate.scale_at(crossing);
        let near = [first, second, third]
            .map(|point| crossing.move_towards(point, (SPREAD * crossing.distance(point)).min(longest)));
        let step = 4.0 * PRECISION * margin;
        if let Some(plane) =
            axes.iter().find(|plane| near.iter().all(|&point| self.changes_across(cell, plane, point, step)))
        {
            return Some(*plane);
        }
        // An open top is crossed straight up. The way between the two ends may only graze it.
        [Vec3::Y, way].into_iter().find_map(|way| {
            let [first, second] = [near[0], near[1]].map(|point| {
                let length = point.distance(crossing);
                let floor =
                    self.rule.model.caster.first_hit(point, -way, length).map_or(length, |hit| 0.9 * hit.distance);
                let bracket = [point - way * floor, point + way * length];
                (!self.confirm(cell, bracket[1], false) && self.confirm(cell, bracket[0], true)).then_some(bracket)
            });
            let [first, second] =
                [first?, second?].map(|bracket| self.bisect(cell, bracket, margin * PRECISION) - crossing);
            let normal = first.cross(second).try_normalize()?;
            Some(Plane::through(crossing, normal * normal.dot(way).signum()))
                .filter(|plane| self.changes_across(cell, plane, near[2], step))
        })
    }

    /// Whether it is dry a step behind a plane and wet a step in front, near a point.
    fn changes_across(&mut self, cell: &Cell, plane: &Plane, near: Vec3, step: f32) -> bool {
        let at = |distance: f32| near + plane.normal * (distance - plane.distance(near));
        !self.confirm(cell, at(step), false) && self.confirm(cell, at(-step), true)
    }

    fn bisect(&mut self, cell: &Cell, ends: [Vec3; 2], precision: f32) -> Vec3 {
        if self.tolerance.is_flat {
            bisect(ends, precision, |point| self.is_dry(cell, point))
        } else {
            self.rule.bisect(ends, precision)
        }
    }
}

fn is_bulky(cell: &Cell, model: Model) -> bool {
    cell.measures.volume > (BULKY_CELL * model.estimate.scale_at(cell.measures.centroid)).powi(3)
}

fn is_minor(cell: &Cell, model: Model) -> bool {
    Vec3::from(cell.shape.bounds().size()).length()
        < LEAST_CURVED_CELL * model.estimate.scale_at(cell.measures.centroid)
}

/// A dry and a wet point: the first sample, and the furthest that differs from it, which is least likely a speck.
fn opposites(samples: &[Sample]) -> Option<[Vec3; 2]> {
    let first = samples.first()?;
    let differing = samples.iter().filter(|sample| sample.is_dry != first.is_dry).map(|sample| sample.point);
    let other = differing.max_by(|a, b| a.distance_squared(first.point).total_cmp(&b.distance_squared(first.point)))?;
    Some(if first.is_dry { [first.point, other] } else { [other, first.point] })
}
