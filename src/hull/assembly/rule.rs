//! The rules that say whether a point of air is dry, and whether it is in a doorway.
//!
//! A point is dry if it has a floor and three walls, as in a basin or a dock; a floor, a roof and two opposite walls,
//! as in a tunnel; or a roof and four walls, as in a diving bell. Every ray runs along an axis. So an edit can only
//! change the answer for a point that is in line with it, and each answer is kept with the reach of its rays.

use glam::Vec3;

use super::lengths::{CRACK, TOLERANCE};
use super::occupancy::{Direction, Hit, Occupancy};
use crate::hull::Bounds;
use crate::hull::bsp::Plane;

/// A ray that gets away has gone through a hole if one of these rays beside it is blocked. They are not evenly
/// spaced, so that they do not all find the cracks between planks.
const BESIDE: [f32; 3] = [0.23, 0.58, WIDEST_HOLE];
const WIDEST_HOLE: f32 = 0.97;
/// The furthest from its chunk that any ray starts: beside a point that is behind a doorway.
pub const FURTHEST_START: f32 = 2.0 * WIDEST_HOLE + TOLERANCE;
/// A face whose normal rises by more than this is a deck. A level ray meets one wherever it has sheer.
const DECK_RISE: f32 = 0.8;
/// Under the sky, walls are looked for at least this far above the floor, since a deck of planks is full of shallower
/// dips. It is 4.5 cm with chunks of 1.5 m.
const PUDDLE: f32 = 0.03;
/// A doorway has at most this share of the cross-section on each side of it. A door in a small bulkhead has 0.25.
const DOORWAY_SHARE: f32 = 0.55;
/// Cross-sections are measured this far in each direction.
const ROOM_REACH: f32 = 3.0;
/// The halvings that find a cap: to a fifth of a millimetre, with chunks of 1.5 m.
const HALVINGS: usize = 13;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Dry,
    /// It is in line with a hole, and would be dry if that were shut. It goes with the air around it.
    Doubtful,
    Wet,
}

/// One answer that a chunk was built on.
#[derive(Clone, Copy)]
pub struct Query {
    point: Vec3,
    answer: Answer,
    /// The box around its rays, and how far from the point any of them started.
    pub reach: Bounds,
    spread: f32,
}

#[derive(Clone, Copy)]
enum Answer {
    Verdict(Verdict),
    /// Any verdict but this one would have done.
    Not(Verdict),
    /// The axis that the way through runs along, and a point in the room behind it if there is a doorway.
    Doorway(usize, Option<Vec3>),
    /// A plane was taken from what its rays met, which has this digest.
    Cap(u32),
}

impl Query {
    /// Follows a part that has come or gone within a box. It returns false if the answer is now another.
    pub fn recheck(&mut self, edit: &Bounds, occupancy: &Occupancy) -> bool {
        let (point, near) = (self.point.to_array(), edit.padded(self.spread + TOLERANCE));
        let in_line = (0..3).filter(|&axis| near.min[axis] <= point[axis] && point[axis] <= near.max[axis]).count();
        if in_line < 2 || !self.reach.meets(edit) {
            return true;
        }
        let mut rays = Rays::new(occupancy, self.point);
        let holds = match self.answer {
            Answer::Verdict(verdict) => rays.verdict() == verdict,
            Answer::Not(other) => rays.verdict() != other,
            Answer::Doorway(axis, behind) => rays.behind_doorway(axis) == behind,
            Answer::Cap(digest) => rays.trace().1 == digest,
        };
        // The same answer may now rest on longer rays.
        *self = rays.query(self.answer);
        holds
    }
}

/// Answers questions, and keeps them.
pub struct Rule<'a> {
    occupancy: &'a Occupancy,
    pub queries: Vec<Query>,
}

impl<'a> Rule<'a> {
    pub fn new(occupancy: &'a Occupancy) -> Self {
        Self { occupancy, queries: Vec::new() }
    }

    pub fn verdict(&mut self, point: Vec3) -> Verdict {
        let mut rays = Rays::new(self.occupancy, point);
        let verdict = rays.verdict();
        self.queries.push(rays.query(Answer::Verdict(verdict)));
        verdict
    }

    /// Says that of the verdicts from a query on, it only matters that none of them is `other`.
    pub fn relax(&mut self, from: usize, other: Verdict) {
        for query in &mut self.queries[from..] {
            if matches!(query.answer, Answer::Verdict(verdict) if verdict != other) {
                query.answer = Answer::Not(other);
            }
        }
    }

    fn is_wet(&mut self, point: Vec3) -> bool {
        let verdict = self.verdict(point);
        self.relax(self.queries.len() - 1, Verdict::Wet);
        verdict == Verdict::Wet
    }

    /// Whether a point is in a doorway that runs along an axis, at its end toward that axis.
    pub fn is_doorway(&mut self, point: Vec3, axis: usize) -> bool {
        let mut rays = Rays::new(self.occupancy, point);
        let behind = rays.behind_doorway(axis);
        self.queries.push(rays.query(Answer::Doorway(axis, behind)));
        // With the sea behind it, it is a port.
        behind.is_some_and(|behind| !self.is_wet(behind))
    }

    /// The plane of the cap between a dry and a wet point. Across a cap one ray slips past the edge of a face, so the
    /// plane holds that edge and that ray.
    pub fn cap(&mut self, mut dry: Vec3, mut wet: Vec3) -> Option<Plane> {
        for _ in 0..HALVINGS {
            let middle = dry.midpoint(wet);
            *if self.is_wet(middle) { &mut wet } else { &mut dry } = middle;
        }
        let [inner, outer] = [dry, wet].map(|point| {
            let mut rays = Rays::new(self.occupancy, point);
            let (cast, digest) = rays.trace();
            self.queries.push(rays.query(Answer::Cap(digest)));
            cast.into_iter().map(move |ray| (point, ray))
        });
        let (inner, outer) = inner.zip(outer).find(|(a, b)| a.1.hit.is_some() != b.1.hit.is_some())?;
        let (point, Ray { offset, axis, hit }) = if inner.1.hit.is_some() { inner } else { outer };
        let (Hit { distance, face }, from) = (hit?, point + offset);
        let through_edge =
            |(a, b): (Vec3, Vec3)| Some(Plane::through(a, (b - a).cross(Vec3::AXES[axis]).try_normalize()?));
        // A ray that starts beside the point may also start on the other side of the face.
        let planes = face.polygon.edges().filter_map(through_edge).chain((distance < CRACK).then_some(face.plane));
        let plane = planes.min_by(|a, b| a.distance(from).abs().total_cmp(&b.distance(from).abs()))?;
        Some(Plane { offset: plane.distance(offset), ..plane })
    }
}

#[derive(Clone, Copy)]
struct Ray<'a> {
    /// Where it starts, from the point.
    offset: Vec3,
    axis: usize,
    hit: Option<Hit<'a>>,
}

/// The rays of one question. Each is cast only once it matters, and those along the ship last, since they are long.
struct Rays<'a> {
    occupancy: &'a Occupancy,
    point: Vec3,
    reach: [Vec3; 2],
    spread: f32,
    /// Those that were cast, if they are wanted.
    cast: Option<Vec<Ray<'a>>>,
}

impl<'a> Rays<'a> {
    fn new(occupancy: &'a Occupancy, point: Vec3) -> Self {
        Self { occupancy, point, reach: [point; 2], spread: 0.0, cast: None }
    }

    fn query(&self, answer: Answer) -> Query {
        let reach = Bounds { min: self.reach[0].into(), max: self.reach[1].into() };
        Query { point: self.point, answer, reach, spread: self.spread }
    }

    /// The rays of the verdict, and a digest of what they met.
    fn trace(&mut self) -> (Vec<Ray<'a>>, u32) {
        self.cast = Some(Vec::new());
        self.verdict();
        let (rays, mut digest) = (self.cast.take().unwrap_or_default(), crc32fast::Hasher::new());
        for ray in &rays {
            digest.update(bytemuck::bytes_of(&ray.offset));
            digest.update(ray.hit.map_or(&[0], |hit| bytemuck::cast_slice(&hit.face.polygon.0)));
        }
        (rays, digest.finalize())
    }

    fn verdict(&mut self) -> Verdict {
        let size = self.occupancy.extent().size();
        // The order changes no verdict, but it could change which ray a cap is taken from.
        let [across, along] =
            if size.x >= size.z || self.cast.is_some() { [2, 0] } else { [0, 2] }.map(Direction::both);
        let (floor, roof) = (self.wall(Direction::DOWN), self.wall(Direction::UP).is_some());
        let Some(floor) = floor else {
            let mut holes = 0;
            let mut is_shut = |&way: &Direction| {
                self.wall(way).is_some() || {
                    holes += 1;
                    holes == 1 && self.is_hole(way, 1)
                }
            };
            if roof && [across, along].as_flattened().iter().all(&mut is_shut) {
                return if holes == 0 { Verdict::Dry } else { Verdict::Doubtful };
            }
            let is_over_hole = [across, along].iter().any(|ways| self.is_hole(Direction::DOWN, ways[0].axis));
            let is_inside = is_over_hole
                && [across, along].as_flattened().iter().filter(|&&way| self.wall(way).is_some()).count() >= 3;
            return if is_inside { Verdict::Doubtful } else { Verdict::Wet };
        };

        let raised = Vec3::Y * if roof { 0.0 } else { (PUDDLE - floor.distance).max(0.0) };
        let sides = across.map(|way| self.cast(raised, way, f32::MAX));
        let count = |walls: [Option<Hit>; 2]| walls.iter().flatten().count();
        if roof && count(sides) == 2 {
            return Verdict::Dry;
        }
        let mut lintels = self.lintels(across, sides);
        if !roof && count(sides) + lintels == 0 {
            return Verdict::Wet;
        }
        let ends = along.map(|way| self.cast(raised, way, f32::MAX));
        let is_steep = |walls: [Option<Hit>; 2]| {
            walls.iter().all(|wall| wall.is_some_and(|it| it.face.plane.normal.y.abs() < DECK_RISE))
        };
        let walls = count(sides) + count(ends);
        if walls == 4 || roof && count(ends) == 2 || walls == 3 && (is_steep(sides) || is_steep(ends)) {
            return Verdict::Dry;
        }
        if walls == 2 && lintels == 0 {
            lintels = self.lintels(along, ends);
        }
        if walls >= 2 && walls + lintels >= 3 { Verdict::Doubtful } else { Verdict::Wet }
    }

    /// How many of two rays got away through a hole that has a wall over it.
    fn lintels(&mut self, ways: [Direction; 2], walls: [Option<Hit>; 2]) -> usize {
        (0..2).filter(|&side| walls[side].is_none() && self.is_blocked_beside(ways[side], Vec3::Y)).count()
    }

    /// Whether a ray that got away has a wall on both sides of it along an axis.
    fn is_hole(&mut self, way: Direction, axis: usize) -> bool {
        Direction::both(axis).into_iter().all(|aside| {
            // In a corner, the rays beside it may start beyond a thin wall.
            self.cast(Vec3::ZERO, aside, WIDEST_HOLE).is_some()
                || self.is_blocked_beside(way, Vec3::AXES[axis] * aside.sign)
        })
    }

    fn is_blocked_beside(&mut self, way: Direction, aside: Vec3) -> bool {
        BESIDE.into_iter().any(|distance| self.cast(aside * distance, way, f32::MAX).is_some())
    }

    fn behind_doorway(&mut self, axis: usize) -> Option<Vec3> {
        let (forward, sides) = (Vec3::AXES[axis], [1, 2].map(|turn| (axis + turn) % 3));
        let inside = -forward * CRACK / 2.0;
        let mut is_narrow = |axis: usize| self.width(inside, axis, 1.0) < 1.0;
        if !sides.into_iter().any(&mut is_narrow) {
            return None;
        }
        let [first, second] = sides.map(|axis| self.width(inside, axis, ROOM_REACH));
        let is_room = |rays: &mut Self, offset: Vec3| {
            let area: f32 = sides.map(|axis| rays.width(offset, axis, ROOM_REACH)).iter().product();
            DOORWAY_SHARE * area > first * second
        };
        if first.max(second) >= ROOM_REACH || !is_room(self, -inside) {
            return None;
        }
        // A niche has no room behind it.
        let depth = self.cast(Vec3::ZERO, Direction { axis, sign: -1.0 }, 1.0).map_or(1.0, |hit| hit.distance);
        let behind = -forward * WIDEST_HOLE * depth;
        is_room(self, behind).then_some(self.point + behind)
    }

    /// The clear length of the line along an axis, with at most `reach` on each side.
    fn width(&mut self, offset: Vec3, axis: usize, reach: f32) -> f32 {
        Direction::both(axis).map(|way| self.cast(offset, way, reach).map_or(reach, |hit| hit.distance)).iter().sum()
    }

    fn wall(&mut self, way: Direction) -> Option<Hit<'a>> {
        self.cast(Vec3::ZERO, way, f32::MAX)
    }

    fn cast(&mut self, offset: Vec3, way: Direction, reach: f32) -> Option<Hit<'a>> {
        let from = self.point + offset;
        let (hit, mut to) = (self.occupancy.cast(from, way, reach), from);
        to[way.axis] += way.sign * hit.map_or(reach, |hit| hit.distance);
        self.reach = [self.reach[0].min(from).min(to), self.reach[1].max(from).max(to)];
        self.spread = self.spread.max(offset.abs().max_element());
        if let Some(cast) = &mut self.cast {
            cast.push(Ray { offset, axis: way.axis, hit });
        }
        hit
    }
}
