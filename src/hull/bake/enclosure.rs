//! The rule that says whether the model keeps the sea from one point.
//!
//! A point is dry if it has a floor under it and lies on a *chord*: a level line that the model blocks at both ends.
//! The chord across the beam stops being blocked exactly at the rim, and exactly at an open end, so the rule puts
//! each cap where a shipwright would. Rays need no closed mesh and no consistent winding.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::estimate::Estimate;
use super::rays::{COMPASS, Rays};
use super::shapes::Shapes;
use crate::hull::bsp::Plane;
use crate::hull::caster::Caster;

const ACROSS: usize = 0;
const ALONG: usize = COMPASS / 4;

/// A hole in a floor is a well if it is wider than twice this share of the scale, and otherwise a crack or a drain.
const DRAIN_RADIUS: f32 = 0.005;
/// A cap may stand this share of the scale above a rim. `dryhull check` allows 1.25% of a small boat's length.
const RIM_ALLOWANCE: f32 = 0.006;
/// On an open boat of flat plates, it may stand this share above the lowest part of the sheer. That is 4 mm in 4 m.
const DIP_DEPTH: f32 = 0.001;
/// On a curved model, the walls are looked for at stations this share of the scale apart. A rib head is narrower.
const STATION_SPACING: f32 = 0.02;
/// The step aft is this much shorter, so that the three stations cannot all meet evenly spaced ribs.
const SHORTER_STEP: f32 = 0.73;
/// The plates beside a crack are looked for these shares of the scale from a ray. The first is 4 mm on the smallest boats.
const CRACK_REACHES: [f32; 3] = [0.002, 0.0027, 0.0037];
/// The most halvings in a bisection. That is all the precision of `f32`.
const MOST_HALVINGS: f32 = 22.0;
/// The thickest plank or rail, as a share of the scale.
const BURIED_THICKNESS: f32 = 0.035;
/// A floor is looked for this share of the way to a wall.
const NEARLY: f32 = 0.99;
/// How far into a mouth the place behind it is looked for, in widths of the mouth.
const MOUTH_DEPTHS: [f32; 2] = [0.5, 0.08];
/// The slopes of the rays that look for the wall above a port.
const LINTEL_SLOPES: [f32; 5] = [0.08, 0.25, 0.8, 3.0, 40.0];

/// All that the rule is about. Each thread makes its own [`Enclosure`] from it.
#[derive(Clone, Copy)]
pub(super) struct Model<'a> {
    pub caster: &'a Caster,
    /// The same with its ports shut, which is what the rule's rays meet.
    pub plugged: &'a Caster,
    pub estimate: &'a Estimate,
    pub shapes: &'a Shapes,
}

impl Model<'_> {
    pub fn has_plugs(self) -> bool {
        !std::ptr::eq(self.caster, self.plugged)
    }

    /// With its ports open.
    pub fn unplugged(self) -> Self {
        Self { plugged: self.caster, ..self }
    }
}

pub(super) struct Enclosure<'a> {
    pub model: Model<'a>,
    pub rays: Rays<'a>,
    compass: [Vec3; COMPASS],
}

impl<'a> Enclosure<'a> {
    pub fn new(model: Model<'a>) -> Self {
        let (across, along) = (model.estimate.across, model.estimate.across.cross(Vec3::Y));
        let compass = std::array::from_fn(|step| {
            let turn = Vec2::from_angle(step as f32 * TAU / COMPASS as f32);
            across * turn.x + along * turn.y
        });
        Self { model, rays: Rays::new(model.plugged), compass }
    }

    pub fn is_dry(&mut self, point: Vec3) -> bool {
        if let Some(is_dry) = self.model.shapes.verdict(point) {
            return is_dry;
        }
        if !self.rays.is_blocked(Rays::DOWN, point, Vec3::NEG_Y) {
            let holds_air = self.holds_air(point);
            if holds_air || !self.has_floor(point) {
                return holds_air;
            }
        }
        let [port, starboard] = self.sides(point, false);
        if port && starboard {
            let across = self.compass[ACROSS];
            return match self.rays.escapes(point) {
                Some(0) => true,
                Some(_) => self.has_whole_floor(point, across) || self.rays.is_sealed(point),
                None => {
                    self.is_over_shelter(point) && self.has_whole_floor(point, across)
                        || self.is_in_mouth(point, across)
                }
            };
        }
        // Any other chord also runs from a high bow to a high stern, over the rim. It needs more than two walls.
        let others = [ALONG, ALONG / 2, ALONG + ALONG / 2];
        if let Some(chord) = others.into_iter().find(|&direction| self.has_chord(point, direction)) {
            let (chord, across) = (self.compass[chord], self.compass[ACROSS]);
            // A roof spans the chord. A sail or a crane's jib overhead does not.
            let is_spanned = || [chord, -chord].into_iter().all(|way| self.reach(point, way + Vec3::Y).is_finite());
            let is_walled_in = is_spanned() && self.has_roof(point) || {
                // The wall beside the point, or over a port there, must stand on the same floor, and be no other boat's.
                let [first, second] = [(port, across), (starboard, -across)].map(|(has_wall, side)| {
                    let wall = if has_wall { Some(self.reach(point, side)) } else { self.lintel(point, side) };
                    wall.is_some_and(|distance| self.has_floor(point + side * NEARLY * distance.min(1.0)))
                });
                first && second
                    || first != second
                        && self.floor_ends(point, if first { -across } else { across })
                        && self.ends_on_walls(point, chord)
                        && self.runs_along_wall(point, chord, if first { ACROSS } else { opposite(ACROSS) })
            };
            if is_walled_in && (self.rays.is_sheltered(point) || self.is_in_mouth(point, chord)) {
                return true;
            }
        }
        if !self.model.estimate.is_flat() {
            return self.rays.is_sealed(point);
        }
        if self.model.estimate.is_open_boat && self.is_in_dip(point) {
            return true;
        }
        let side = self.compass[if port { ACROSS } else { opposite(ACROSS) }];
        (port || starboard)
            && self.rays.is_sealed(point)
            && self.has_floor(point + side * NEARLY * self.reach(point, side).min(1.0))
    }

    /// Whether a point is just over the lowest part of a sheer, where so few rays get away that `dryhull check` insists on
    /// dry air.
    fn is_in_dip(&mut self, point: Vec3) -> bool {
        self.is_in_trough(point - Vec3::Y * DIP_DEPTH * self.model.estimate.scale_at(point))
            && self.rays.is_sealed(point)
    }

    /// Whether a wet point is too far from any rim to be taken for dry.
    pub fn is_open_sea(&mut self, point: Vec3) -> bool {
        self.model.shapes.verdict(point).is_some() || !self.is_over_shelter(point) && !self.rays.is_sheltered(point)
    }

    /// Whether a point has a floor, and a wall on each beam. Nearly all such points are dry, and nearly all others sea.
    pub fn is_in_trough(&mut self, point: Vec3) -> bool {
        self.rays.is_blocked(Rays::DOWN, point, Vec3::NEG_Y) && self.sides(point, true) == [true; 2]
    }

    /// The same as [`is_dry`](Self::is_dry), but [`is_in_trough`](Self::is_in_trough) is enough if it says what is `expected`.
    pub fn confirm(&mut self, point: Vec3, expected: bool) -> bool {
        let is_plain = self.model.shapes.verdict(point).is_none()
            && match (expected, self.rays.is_blocked(Rays::DOWN, point, Vec3::NEG_Y)) {
                (_, false) => !expected,
                (true, true) => self.sides(point, true) == [true; 2],
                (false, true) => self.sides(point, true) != [true; 2] && !self.rays.is_sealed(point),
            };
        if is_plain { expected } else { self.is_dry(point) }
    }

    /// Whether there is a wall to port and one to starboard. With `needs_both`, it stops at the first that is missing.
    /// On a curved model it is the median of three stations, so that no cap stands up between two rowlocks or rib
    /// heads, and none dips into a slot. On a flat one, a rail is no wall, and a crack is no gap in one.
    fn sides(&mut self, point: Vec3, needs_both: bool) -> [bool; 2] {
        let estimate = self.model.estimate;
        let along = (!estimate.is_flat()).then(|| self.compass[ALONG] * STATION_SPACING * estimate.scale_at(point));
        let mut is_missing = false;
        [ACROSS, opposite(ACROSS)].map(|side| {
            let is_wall = !(needs_both && is_missing) && {
                let here = self.meets_wall(point, side);
                let mut is_borne_out = |along: Vec3| {
                    [along, -SHORTER_STEP * along].into_iter().any(|step| self.meets_wall(point + step, side) == here)
                };
                match along {
                    Some(along) => here == is_borne_out(along),
                    None if here => !self.meets_only_rail(point, side),
                    None => self.is_in_line_with_crack(point, side),
                }
            };
            is_missing |= !is_wall;
            is_wall
        })
    }

    /// Whether the rays a little under one that is blocked get away.
    fn meets_only_rail(&mut self, point: Vec3, side: usize) -> bool {
        let drop = Vec3::Y * self.model.estimate.crack_scale_at(point);
        let [near, far] = [CRACK_REACHES[0], CRACK_REACHES[1]].map(|reach| point - drop * reach);
        !self.meets_wall(near, side) && !self.meets_wall(far, side) && self.model.plugged.sees(point, far)
    }

    /// Whether the rays a little over and under one that gets away are all blocked, as they are by plates and not by rails.
    /// They are a little fore and aft too.
    fn is_in_line_with_crack(&mut self, point: Vec3, side: usize) -> bool {
        let step = (Vec3::Y + SHORTER_STEP * self.compass[ALONG]) * self.model.estimate.crack_scale_at(point);
        let mut steps = CRACK_REACHES.into_iter().flat_map(|reach| [reach * step, -reach * step]);
        steps.all(|step| self.meets_wall(point + step, side))
            && self.model.plugged.sees(point - CRACK_REACHES[0] * step, point + CRACK_REACHES[0] * step)
    }

    /// Whether a point has neither a floor nor a roof.
    pub fn is_in_well(&mut self, point: Vec3) -> bool {
        !self.has_floor(point) && !self.has_roof(point)
    }

    /// Where the rule changes between a dry and a wet point.
    pub fn bisect(&mut self, ends: [Vec3; 2], precision: f32) -> Vec3 {
        let is_plain = self.is_in_trough(ends[0]) && !self.is_in_trough(ends[1]);
        bisect(ends, precision, |point| if is_plain { self.is_in_trough(point) } else { self.is_dry(point) })
    }

    /// The planes that run across the beam through the edges where the two ends of a point's chord come nearest to
    /// missing their triangles. For a point just under a cap, one of them is that cap.
    pub fn rim_planes(&self, point: Vec3) -> impl Iterator<Item = Plane> + use<> {
        let (caster, across) = (self.model.plugged, self.compass[ACROSS]);
        let nearest = |way: Vec3| {
            let [a, b, c] =
                caster.triangles()[caster.first_hit(point, way, f32::INFINITY)?.triangle as usize].corners();
            let plane = |(from, to): (Vec3, Vec3)| Some(Plane::through(from, (to - from).cross(way).try_normalize()?));
            let planes = [(a, b), (b, c), (c, a)].into_iter().filter_map(plane);
            planes.min_by(|a, b| a.distance(point).abs().total_cmp(&b.distance(point).abs()))
        };
        [across, -across].map(nearest).into_iter().flatten()
    }

    /// Just under a sheer, many level rays get away over the lower part of the rim. A little further down they do not.
    fn is_over_shelter(&mut self, point: Vec3) -> bool {
        let drop = (RIM_ALLOWANCE * self.model.estimate.scale_at(point)).min(0.8 * self.reach(point, Vec3::NEG_Y));
        self.rays.is_sheltered(point - Vec3::Y * drop)
    }

    /// Whether a point is inside a plank, a rail or the like: in a narrow place with no way out.
    pub fn is_buried(&mut self, point: Vec3) -> bool {
        let caster = self.model.plugged;
        let ways = [
            Vec3::new(0.6, 1.0, 0.9),
            Vec3::new(0.9, 0.7, -0.6),
            Vec3::new(-0.6, 0.7, 0.9),
            Vec3::new(-0.9, 1.0, -0.6),
        ];
        let thickness = BURIED_THICKNESS * self.model.estimate.scale_at(point);
        let is_narrow = |axis: Vec3| {
            let first = caster.first_hit(point, axis, thickness);
            first.is_some_and(|hit| !caster.sees(point, point - axis * (thickness - hit.distance)))
        };
        self.has_roof(point)
            && [ACROSS, ALONG, ALONG / 2, ALONG + ALONG / 2]
                .into_iter()
                .all(|direction| self.has_chord(point, direction))
            && Vec3::AXES.into_iter().any(is_narrow)
            && ways.iter().all(|&way| caster.blocker(point, way, None).is_some())
    }

    fn meets_wall(&mut self, point: Vec3, direction: usize) -> bool {
        self.rays.is_blocked(Rays::LEVEL + direction, point, self.compass[direction])
    }

    fn has_chord(&mut self, point: Vec3, direction: usize) -> bool {
        self.meets_wall(point, direction) && self.meets_wall(point, opposite(direction))
    }

    fn has_roof(&mut self, point: Vec3) -> bool {
        self.rays.is_blocked(Rays::UP, point, Vec3::Y)
    }

    fn has_floor(&mut self, point: Vec3) -> bool {
        if self.rays.is_blocked(Rays::DOWN, point, Vec3::NEG_Y) {
            return true;
        }
        let aside = Vec3::new(0.8, 0.0, 0.6) * DRAIN_RADIUS * self.model.estimate.crack_scale_at(point);
        [aside, -aside].into_iter().all(|aside| self.rays.is_blocked(Rays::DOWN, point + aside, Vec3::NEG_Y))
    }

    /// Whether a point with no floor is in a room that is open only below. A port or two may let a ray out, but a
    /// line that is clear both ways runs through a tunnel between two hulls.
    pub fn holds_air(&mut self, point: Vec3) -> bool {
        const MOST_PORTS: usize = 2;
        let mut open = 0;
        self.has_roof(point)
            && [ACROSS, ALONG, 2, 6, 1, 3, 5, 7].into_iter().all(|direction| {
                let escapes = [direction, opposite(direction)].map(|way| !self.meets_wall(point, way));
                open += usize::from(escapes[0]) + usize::from(escapes[1]);
                open <= MOST_PORTS && escapes != [true; 2]
            })
    }

    /// If a level ray that gets away has gone through a hole, and not over a rim: how far off the wall above it is.
    fn lintel(&self, point: Vec3, way: Vec3) -> Option<f32> {
        let mut hits = LINTEL_SLOPES
            .into_iter()
            .filter_map(|slope| self.model.plugged.first_hit(point, way + Vec3::Y * slope, f32::INFINITY));
        hits.next().map(|hit| hit.distance)
    }

    /// Whether one could walk off the floor under a point in some direction, and drop into the sea.
    fn floor_ends(&self, point: Vec3, way: Vec3) -> bool {
        let caster = self.model.plugged;
        let Some(floor) = caster.first_hit(point, Vec3::NEG_Y, f32::INFINITY) else { return false };
        // The floor may rise toward its end, as a sheer or a ramp does.
        let normal = caster.triangles()[floor.triangle as usize].normal(Vec3::Y);
        let way = way.reject_from_normalized(normal);
        let step = DRAIN_RADIUS * self.model.estimate.scale_at(point);
        caster.blocker(point.with_y(point.y - floor.distance + step), way, None).is_none()
    }

    /// Whether there is a floor at both ends of a chord too. Over a boat that lies between two others, there is not.
    fn has_whole_floor(&mut self, point: Vec3, chord: Vec3) -> bool {
        [chord, -chord].into_iter().all(|way| {
            let reach = self.reach(point, way);
            reach.is_infinite() || self.has_floor(point + way * NEARLY * reach)
        })
    }

    /// Whether both ends of a chord are steep. A deck with sheer blocks a level line too.
    fn ends_on_walls(&self, point: Vec3, chord: Vec3) -> bool {
        [chord, -chord].into_iter().all(|way| self.wall(point, way).is_some())
    }

    /// On a flat model, whether the wall on one side is there half-way to both ends of a chord. The back of a dock is, and
    /// a deckhouse between a high bow and stern is not.
    fn runs_along_wall(&mut self, point: Vec3, chord: Vec3, side: usize) -> bool {
        !self.model.estimate.is_flat()
            || [chord, -chord].into_iter().all(|way| self.meets_wall(point + way * self.reach(point, way) / 2.0, side))
    }

    /// Half of the rays get away from a point in a port or at an open end. It is dry if the place behind it is.
    fn is_in_mouth(&mut self, point: Vec3, chord: Vec3) -> bool {
        let width = self.reach(point, chord) + self.reach(point, -chord);
        // The way in starts lower down, since a deck or a rim may slope.
        let start = point - Vec3::Y * 0.3 * self.reach(point, Vec3::NEG_Y).min(width);
        let ways = [1.0, -1.0].map(|sign| chord.cross(Vec3::Y) * sign).map(|way| (way, self.reach(start, way)));
        [[0, 1], [1, 0]].into_iter().filter(|_| width.is_finite()).any(|order| {
            let [(inward, room), (outward, clear)] = order.map(|end| ways[end]);
            let is_mouth = self.has_roof(point)
                || clear > width && (self.lintel(point, outward).is_some() || self.floor_ends(point, outward));
            // The way in may lead out again through a port on the other side.
            is_mouth
                && MOUTH_DEPTHS.into_iter().map(|depth| start + inward * depth * width.min(room)).any(|inner| {
                    (self.reach(inner, chord) + self.reach(inner, -chord)).is_finite()
                        && self.has_floor(inner)
                        && self.rays.is_sheltered(inner)
                })
                && self.has_whole_floor(point, chord)
        })
    }

    /// The normal, toward the point, of the first triangle in some direction, if it is steep.
    fn wall(&self, point: Vec3, way: Vec3) -> Option<Vec3> {
        let hit = self.model.plugged.first_hit(point, way, f32::INFINITY)?;
        Some(self.model.plugged.triangles()[hit.triangle as usize].normal(-way)).filter(|normal| normal.y.abs() < 0.8)
    }

    fn reach(&self, point: Vec3, way: Vec3) -> f32 {
        self.model.plugged.first_hit(point, way, f32::INFINITY).map_or(f32::INFINITY, |hit| hit.distance)
    }
}

/// Where a test changes between a dry and a wet point.
pub(super) fn bisect([mut dry, mut wet]: [Vec3; 2], precision: f32, mut is_dry: impl FnMut(Vec3) -> bool) -> Vec3 {
    for _ in 0..(dry.distance(wet) / precision).log2().ceil().min(MOST_HALVINGS) as u32 {
        let middle = dry.midpoint(wet);
        *if is_dry(middle) { &mut dry } else { &mut wet } = middle;
    }
    dry.midpoint(wet)
}

fn opposite(direction: usize) -> usize {
    (direction + COMPASS / 2) % COMPASS
}
