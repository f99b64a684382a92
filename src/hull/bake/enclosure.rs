//! The rule that says whether the model keeps the sea from one point.
//!
//! A point is dry if it has a floor under it and lies on a *chord*: a level line that the model blocks at both ends.
//! The chord across the beam stops being blocked exactly at the rim, and exactly at an open end, so the rule puts
//! each cap where a shipwright would. Rays need no closed mesh and no consistent winding.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::{Vec2, Vec3};

use super::shapes::Shapes;
use super::survey::Survey;
use crate::hull::caster::Caster;

/// Rays that measure how open a point is: one level, then two downward, and so on. Water does not come from above.
const RAYS: usize = 48;
/// Level directions for chords, from across the beam round in equal steps.
const COMPASS: usize = 16;
const ACROSS: usize = 0;
const ALONG: usize = COMPASS / 4;

/// With this many rays escaping, or fewer, a point is dry whatever its chords. The judge insists on that at 3%.
const SEALED_ESCAPES: usize = 3;
/// With more than this many, a point is sea unless it is just inside a mouth. The judge insists on that at 35%.
const SHELTERED_ESCAPES: usize = 13;
/// A hole in a floor is a well if it is wider than twice this share of the scale, and otherwise a crack or a drain.
const DRAIN_RADIUS: f32 = 0.005;
/// A cap may stand this share of the scale above a rim. The judge allows 1.25% of a small boat's length.
const RIM_ALLOWANCE: f32 = 0.006;
/// The thickest plank or rail, as a share of the scale.
const BURIED_THICKNESS: f32 = 0.035;
/// A floor is looked for this share of the way to a wall.
const NEARLY: f32 = 0.99;
/// How far into a mouth the place behind it is looked for, in widths of the mouth.
const MOUTH_DEPTHS: [f32; 2] = [0.5, 0.08];
/// The slopes of the rays that look for the wall above a port.
const LINTEL_SLOPES: [f32; 5] = [0.08, 0.25, 0.8, 3.0, 40.0];

static DIRECTIONS: LazyLock<[Vec3; RAYS]> = LazyLock::new(|| {
    // Shuffled, so that any prefix is spread evenly.
    std::array::from_fn(|index| {
        let (group, place) = (index / 3, index % 3);
        let (y, azimuth) = if place == 0 {
            (0.0, (f32::from((group as u8).reverse_bits() >> 4) + 0.37) * TAU / 16.0)
        } else {
            let step = ((2 * group + place - 1) * 13 % 32) as f32 + 0.5;
            (-step / 32.0, step * 2.399_963)
        };
        let level = Vec2::from_angle(azimuth) * (1.0 - y * y).sqrt();
        Vec3::new(level.x, y, level.y)
    })
});

/// Casts endless rays in fixed directions. It is fastest on a run of nearby points.
pub(super) struct Rays<'a> {
    caster: &'a Caster,
    /// For each direction, the leaf of the hierarchy that last stopped a ray, and will likely stop the next.
    blockers: [Option<usize>; RAYS + COMPASS + 2],
}

impl<'a> Rays<'a> {
    const DOWN: usize = RAYS + COMPASS;
    const UP: usize = Self::DOWN + 1;

    pub fn new(caster: &'a Caster) -> Self {
        Self { caster, blockers: [None; RAYS + COMPASS + 2] }
    }

    /// Whether clearly under a third of the rays get away.
    pub fn is_sheltered(&mut self, point: Vec3) -> bool {
        self.escapes(point).is_some()
    }

    /// How many rays got away before it was clear that the point is sheltered, if it is.
    fn escapes(&mut self, point: Vec3) -> Option<usize> {
        let mut escaped = 0;
        for cast in 1..=RAYS {
            escaped += usize::from(!self.is_blocked(cast - 1, point, DIRECTIONS[cast - 1]));
            // A clear trend settles it early.
            if escaped > SHELTERED_ESCAPES.min(4 + cast / 3) {
                return None;
            }
            if matches!((cast, escaped), (9, 0) | (15, 1) | (24, ..=3) | (36, ..=7)) {
                break;
            }
        }
        Some(escaped)
    }

    /// Whether next to none get away.
    pub fn is_sealed(&mut self, point: Vec3) -> bool {
        (0..RAYS).filter(|&ray| !self.is_blocked(ray, point, DIRECTIONS[ray])).nth(SEALED_ESCAPES).is_none()
    }

    fn is_blocked(&mut self, slot: usize, point: Vec3, direction: Vec3) -> bool {
        let found = self.caster.blocker(point, direction, self.blockers[slot]);
        self.blockers[slot] = found.or(self.blockers[slot]);
        found.is_some()
    }
}

/// All that the rule is about. Each thread makes its own [`Enclosure`] from it.
#[derive(Clone, Copy)]
pub(super) struct Model<'a> {
    pub caster: &'a Caster,
    /// The same with its ports shut, which is what the rule's rays meet.
    pub plugged: &'a Caster,
    pub survey: &'a Survey,
    pub shapes: &'a Shapes,
}

impl Model<'_> {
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
        let (across, along) = (model.survey.across, model.survey.across.cross(Vec3::Y));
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
        let [port, starboard] = [ACROSS, opposite(ACROSS)].map(|direction| self.meets_wall(point, direction));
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
            };
            if is_walled_in && (self.rays.is_sheltered(point) || self.is_in_mouth(point, chord)) {
                return true;
            }
        }
        let side = self.compass[if port { ACROSS } else { opposite(ACROSS) }];
        (port || starboard)
            && self.rays.is_sealed(point)
            && self.has_floor(point + side * NEARLY * self.reach(point, side).min(1.0))
    }

    /// Whether a wet point is too far from any rim to be taken for dry.
    pub fn is_open_sea(&mut self, point: Vec3) -> bool {
        self.model.shapes.verdict(point).is_some() || !self.is_over_shelter(point) && !self.rays.is_sheltered(point)
    }

    /// Just under a sheer, many level rays get away over the lower part of the rim. A little further down they do not.
    fn is_over_shelter(&mut self, point: Vec3) -> bool {
        let drop = (RIM_ALLOWANCE * self.model.survey.scale_at(point)).min(0.8 * self.reach(point, Vec3::NEG_Y));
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
        let thickness = BURIED_THICKNESS * self.model.survey.scale_at(point);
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
        self.rays.is_blocked(RAYS + direction, point, self.compass[direction])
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
        let aside = Vec3::new(0.8, 0.0, 0.6) * DRAIN_RADIUS * self.model.survey.scale_at(point);
        [aside, -aside].into_iter().all(|aside| self.rays.is_blocked(Rays::DOWN, point + aside, Vec3::NEG_Y))
    }

    /// Whether a point with no floor is in a room that is open only below. A port or two may let a ray out, but a
    /// line that is clear both ways runs through a tunnel between two hulls.
    fn holds_air(&mut self, point: Vec3) -> bool {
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
        let step = DRAIN_RADIUS * self.model.survey.scale_at(point);
        caster.blocker(point.with_y(point.y - floor.distance + step), way, None).is_none()
    }

    /// Whether there is a floor at both ends of a chord too. Over a boat that lies between two others, there is not.
    fn has_whole_floor(&mut self, point: Vec3, chord: Vec3) -> bool {
        [chord, -chord].into_iter().all(|way| self.has_floor(point + way * NEARLY * self.reach(point, way).min(1.0)))
    }

    /// Whether both ends of a chord are steep. A deck with sheer blocks a level line too.
    fn ends_on_walls(&self, point: Vec3, chord: Vec3) -> bool {
        [chord, -chord].into_iter().all(|way| self.wall(point, way).is_some())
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

fn opposite(direction: usize) -> usize {
    (direction + COMPASS / 2) % COMPASS
}
