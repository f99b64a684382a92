//! The ray rule: what can be said of a point from a model's triangles alone. docs/wrong-pixels.md states it.
//!
//! It is a lower bound. Between what must be dry and what must be sea it leaves a band in which a cap may lie anywhere.

use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

use glam::{Vec2, Vec3, vec3};

use super::blockers::Blockers;
use super::escape_map::EscapeMap;
use crate::hull::RIM_MARGIN;
use crate::hull::caster::Caster;
use crate::scene::escape::RAYS;

/// A point must be dry if no more rays than this get away: 3%.
const MOST_FOR_DRY: usize = RAYS * 3 / 100;
/// It must be sea if more than this do: 35%.
const MOST_FOR_FREE: usize = RAYS * 35 / 100;
/// The most that the sea may be kept out above a rim, in metres.
pub(super) const RIM_ALLOWANCE: f32 = 0.05;
/// Half the width of a clear column that makes a well, in metres.
const COLUMN_RADIUS: f32 = 0.05;
/// Vertical rays round that column. They are 2 cm apart, so that no plank passes between them.
const COLUMN_RAYS: u8 = 16;
/// A trough must be dry if it is at least this share of the model's beam across. Narrower ones are side decks,
/// grooves and the like, which a bake may leave to the sea.
const WIDE_TROUGH: f32 = 0.5;
/// The rays of a section, from one side down and round to the other.
const TROUGH_RAYS: usize = 19;
/// Horizontal rays that look for the walls of a trough.
const WALL_RAYS: u8 = 6;
/// The first height over a ray at which a lintel is looked for, as a share of the model's length.
const LOWEST_LINTEL: f32 = 0.001;
/// Each height after it is this much greater. That finds a rail a seventh as thick as the slot under it.
const LINTEL_STEP: f32 = 1.15;
/// How many runs of nearby points are kept apart.
pub(super) const RUNS: usize = 5;

/// Across and down. Straight down comes first, since it turns away most points.
static TROUGH_FAN: LazyLock<[Vec2; TROUGH_RAYS]> = LazyLock::new(|| {
    let step = PI / (TROUGH_RAYS - 1) as f32;
    std::array::from_fn(|ray| Vec2::from_angle(((ray + 1) * (TROUGH_RAYS / 2) % TROUGH_RAYS) as f32 * step))
});

/// One thread's state for one model. Points are in the caster's frame.
pub(super) struct Rule<'a> {
    caster: &'a Caster,
    maps: &'a [EscapeMap; RAYS],
    runs: [Blockers; RUNS],
    /// The leaf that last stopped a ray straight down.
    floor: Option<usize>,
    /// The same for each ray of the four sections of a trough.
    troughs: [[Option<usize>; TROUGH_RAYS]; 4],
}

impl<'a> Rule<'a> {
    pub fn new(caster: &'a Caster, maps: &'a [EscapeMap; RAYS]) -> Self {
        Self { caster, maps, runs: Default::default(), floor: None, troughs: [[None; TROUGH_RAYS]; 4] }
    }

    /// `metre` is the length of a metre of the scene in the caster's frame. Points that follow one another closely
    /// share a `run`, which only makes it faster.
    pub fn must_be_dry(&mut self, point: Vec3, metre: f32, run: usize) -> bool {
        if self.runs[run].more_escape_than(MOST_FOR_DRY, self.caster, self.maps, point) {
            return self.is_in_open_ended_hull(point, metre);
        }
        // The edge of a well has no room for a whole column, and is no more dry than its middle.
        !self.is_clear_up_and_down(point)
    }

    pub fn must_be_sea(&mut self, point: Vec3, metre: f32, run: usize) -> bool {
        let column = compass(COLUMN_RAYS).map(|outward| point + outward * COLUMN_RADIUS * metre);
        if [point].into_iter().chain(column).all(|point| self.is_clear_up_and_down(point)) {
            return true;
        }
        let under = point - Vec3::Y * (RIM_MARGIN * self.caster.bounds().length()).min(RIM_ALLOWANCE * metre);
        let is_open = |point: Vec3| self.runs[run].more_escape_than(MOST_FOR_FREE, self.caster, self.maps, point);
        // Half of the rays get away from the mouth of a dock, a window or a diving bell, and it may still be dry.
        [point, under].into_iter().all(is_open)
            && !self.is_under_dome(point)
            && ![point, under].into_iter().any(|point| self.is_between_walls(point))
    }

    /// Whether a point has a roof, and walls all round.
    fn is_under_dome(&self, point: Vec3) -> bool {
        [Vec3::Y].into_iter().chain(compass(COLUMN_RAYS)).all(|way| self.caster.blocker(point, way, None).is_some())
    }

    /// Whether a point is in a trough of any width that lies any way. Each wall round it gives two ways to try.
    fn is_between_walls(&mut self, point: Vec3) -> bool {
        let caster = self.caster;
        let ways = |outward: Vec3| {
            let wall = caster.triangles()[caster.first_hit(point, outward, f32::INFINITY)?.triangle as usize];
            wall.normal(outward).with_y(0.0).try_normalize().map(|normal| [normal, normal.cross(Vec3::Y)])
        };
        caster.blocker(point, Vec3::NEG_Y, self.floor).is_some()
            && compass(WALL_RAYS).filter_map(ways).flatten().any(|across| self.is_in_trough(point, across, 0))
    }

    /// Whether a point is well inside a trough that takes up much of the model's beam, and runs on at least one way.
    fn is_in_open_ended_hull(&mut self, point: Vec3, metre: f32) -> bool {
        let (caster, [x, _, z]) = (self.caster, self.caster.bounds().size());
        let (along, across, width) = if x >= z { (Vec3::X, Vec3::Z, z) } else { (Vec3::Z, Vec3::X, x) };
        let (margin, width) = (RIM_ALLOWANCE * metre, WIDE_TROUGH * width);
        let wall = |direction: Vec3| caster.first_hit(point, direction, f32::INFINITY).map_or(0.0, |hit| hit.distance);
        // At two heights, so that no handrail passes for a wall.
        let near = [along * margin, -along * margin, Vec3::Y * margin / 2.0];
        (0..3).all(|section| self.is_in_trough(point + near[section], across, section))
            && [-width, width].into_iter().any(|far| self.is_in_trough(point + along * far, across, 3))
            && wall(across) + wall(-across) >= width
    }

    /// Whether the model's section through a point closes round it on both sides and below.
    fn is_in_trough(&mut self, point: Vec3, across: Vec3, section: usize) -> bool {
        TROUGH_FAN.iter().zip(&mut self.troughs[section]).all(|(direction, likely)| {
            let found = self.caster.blocker(point, across * direction.x - Vec3::Y * direction.y, *likely);
            *likely = found.or(*likely);
            found.is_some()
        })
    }

    fn is_clear_up_and_down(&mut self, point: Vec3) -> bool {
        let floor = self.caster.blocker(point, Vec3::NEG_Y, self.floor);
        self.floor = floor.or(self.floor);
        floor.is_none() && self.caster.blocker(point, Vec3::Y, None).is_none()
    }

    /// Whether the line between two points passes under any part of the model, as it does through a window.
    pub fn passes_under_lintel(&self, from: Vec3, to: Vec3) -> bool {
        let bounds = self.caster.bounds();
        let lifts = std::iter::successors(Some(LOWEST_LINTEL * bounds.length()), |lift| Some(lift * LINTEL_STEP));
        let mut lifts = lifts.take_while(|&lift| lift > 0.0 && from.y.min(to.y) + lift < bounds.max[1]);
        let is_roofed = |point: Vec3| self.caster.blocker(point, Vec3::Y, None).is_some();
        [from, from.midpoint(to), to].into_iter().any(is_roofed)
            || lifts.any(|lift| self.caster.first_hit(from + Vec3::Y * lift, to - from, 1.0).is_some())
    }
}

/// Horizontal unit directions, evenly spaced.
fn compass(count: u8) -> impl Iterator<Item = Vec3> {
    let turns = (0..count).map(move |step| Vec2::from_angle(TAU * f32::from(step) / f32::from(count)));
    turns.map(|turn| vec3(turn.x, 0.0, turn.y))
}
