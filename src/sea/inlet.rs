//! Openings and breaches as the flow solver sees them, and the rate at which water passes one.
//!
//! At each height in an opening, water passes at Torricelli's speed for the difference of pressure there. Summed over
//! a doorway, that is the weir formula while the water is below the lintel, and the orifice formula once it is above.
//! Water reaches a hatch or an open top only over its rim, so that is cut into stretches, each of which is a weir.

use glam::{DVec3, Vec3};

use super::breach::Route;
use super::flow::Passage;
use super::tank::Side;
use super::{Afloat, GRAVITY, Sample};
use crate::hull::{Opening, OpeningKind};

/// The share of Torricelli's flow that passes a sharp edge.
const DISCHARGE: f64 = 0.6;
/// The share of its head that water keeps as it pours over a rim.
const NAPPE: f64 = 0.64;
/// The stretches in the rim of an open top, along which the waves vary, and in that of any other hatch.
const STRETCHES: [f64; 2] = [24.0, 8.0];
/// An opening is a hatch if its normal has this much in the vertical.
pub(super) const LEVEL: f64 = 0.6;
/// How far water that comes over a rim has turned, from the way to the middle toward the way through the opening.
const DIVE: f64 = 0.75;
/// A hatch with fewer square metres than this is a drain, which runs full down to the last of the water.
const DRAIN_AREA: f64 = 0.05;
/// Short sides of a rim are joined until they are this share of the usual stretch.
const LEAST_STRETCH: f64 = 0.6;

/// A breach, an opening in a wall, or one stretch of the rim of a hatch. It is in the world.
#[derive(Clone, Copy)]
pub(super) struct Inlet {
    pub passage: Passage,
    pub space: usize,
    /// `None` for the sea.
    pub beyond: Option<usize>,
    pub centre: DVec3,
    /// The direction in which water enters `space`.
    pub inward: DVec3,
    /// From one side of it to the other.
    pub width: DVec3,
    /// Its area is spread evenly between these heights.
    pub low: f64,
    pub high: f64,
    pub area: f64,
    /// The length of its rim, or infinity if that does not limit the flow.
    crest: f64,
    /// The sea there, if it leads to the sea.
    pub sea: Sample,
}

impl Inlet {
    pub fn of_breach(afloat: &Afloat, index: usize, route: &Route) -> Self {
        let (centre, area) = (afloat.place(route.centre), f64::from(route.breach.area));
        let sides = (route.space, route.beyond);
        Self::hole(Passage::Breach(index), sides, centre, -afloat.turn(route.normal), [centre.y; 2], area)
    }

    /// Adds the inlets of an opening, of which `share` is open. `heights` are those of its rim.
    pub fn add_opening(inlets: &mut Vec<Self>, afloat: &Afloat, index: usize, heights: [f64; 2], share: f64) {
        let opening = &afloat.hull.openings()[index];
        let sides = (opening.space as usize, opening.beyond.map(|space| space as usize));
        // An area scales as the volume does, less the scale along its normal.
        let axes = afloat.to_world.matrix3;
        let across = axes.inverse().transpose() * Vec3::from(opening.normal).as_dvec3();
        let area = f64::from(opening.area) * across.length() * axes.determinant().abs();
        let (centre, inward) = (afloat.place(opening.centre), -across.normalize_or_zero());
        let whole = Self::hole(Passage::Opening(index), sides, centre, inward, heights, area * share);
        if area >= DRAIN_AREA && (opening.kind == OpeningKind::Top || inward.y.abs() > LEVEL) {
            whole.add_stretches(inlets, afloat, opening, share);
        } else {
            inlets.push(whole);
        }
    }

    fn hole(
        passage: Passage,
        (space, beyond): (usize, Option<usize>),
        centre: DVec3,
        inward: DVec3,
        [low, high]: [f64; 2],
        area: f64,
    ) -> Self {
        let width = inward.cross(DVec3::Y).normalize_or(DVec3::X) * area / (high - low).max(area.sqrt());
        let (crest, sea) = (f64::INFINITY, Sample::default());
        Self { passage, space, beyond, centre, inward, width, low, high, area, crest, sea }
    }

    fn add_stretches(self, inlets: &mut Vec<Self>, afloat: &Afloat, opening: &Opening, share: f64) {
        let corners = opening.rim.iter().map(|&corner| afloat.place(corner));
        let sides = corners.clone().zip(corners.cycle().skip(1));
        let perimeter: f64 = sides.clone().map(|(from, to)| from.distance(to)).sum();
        if !perimeter.is_normal() {
            return inlets.push(self);
        }
        let longest = perimeter / STRETCHES[usize::from(opening.kind != OpeningKind::Top)];
        // Long sides are cut up, and short ones are joined.
        let mut open: Option<(DVec3, f64, [f64; 2])> = None;
        let mut close = |(start, length, [low, high]): (DVec3, f64, [f64; 2]), end: DVec3| {
            let centre = start.midpoint(end);
            let inward = (self.centre - centre).normalize_or_zero().lerp(self.inward, DIVE).normalize_or(self.inward);
            let (area, crest) = (self.area * length / perimeter, length * share);
            inlets.push(Self { centre, inward, width: end - start, low, high, area, crest, ..self });
        };
        for (from, to) in sides {
            let pieces = (from.distance(to) / longest).round().max(1.0);
            for piece in (0..pieces as u32).map(f64::from) {
                let [a, b] = [piece, piece + 1.0].map(|at| from.lerp(to, at / pieces));
                let (start, length, [low, high]) = open.take().unwrap_or((a, 0.0, [a.y; 2]));
                let stretch = (start, length + a.distance(b), [low.min(b.y), high.max(b.y)]);
                if stretch.1 > LEAST_STRETCH * longest { close(stretch, b) } else { open = Some(stretch) }
            }
        }
        if let Some(stretch) = open.filter(|stretch| stretch.1 > 0.0) {
            close(stretch, afloat.place(opening.rim[0]));
        }
    }

    /// Keeps it at or above `floor`, so that it draws nothing from an empty tank.
    pub fn raise_to(&mut self, floor: f64) {
        self.low = self.low.max(floor);
        self.high = self.high.max(self.low + 1e-4 * self.area.sqrt());
    }

    /// The cubic metres a second that pass from one side to the other. It must have been [raised](Self::raise_to).
    pub fn rate(&self, from: Side, to: Side) -> f64 {
        // The head over the air beyond. Above that height, or above the water, nothing passes.
        let head = from.head() - to.pressure;
        let wet_top = from.level.min(head).min(self.high);
        if wet_top <= self.low || head <= to.level {
            return 0.0;
        }
        // Under the water beyond, the speed is the same at every height.
        let drowned_top = to.level.max(self.low).min(wet_top);
        let power = |height: f64| (head - height) * (head - height).sqrt();
        let roots = (drowned_top - self.low) * (head - to.level).sqrt() + (power(drowned_top) - power(wet_top)) / 1.5;
        let depth = from.level - self.low.midpoint(wet_top);
        let section = self.area.min(self.crest * NAPPE * depth);
        DISCHARGE * (2.0 * GRAVITY).sqrt() * section * roots / (self.high - self.low)
    }
}
