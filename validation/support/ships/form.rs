//! The outside of a hull: a convex body with flat facets, and the sheer that then bends it.
//!
//! A hull lies along X with its bow at +X, its middle at x = 0 and its keel at y = 0. Lengths are metres.

use glam::{DVec2, DVec3, dvec2, dvec3};

use super::convex::{Convex, Plane, Polygon};

/// How a hull narrows toward one end, or toward its keel.
#[derive(Clone, Copy, Debug)]
pub struct Taper {
    /// The share of the length, or of the depth, over which it narrows.
    pub reach: f64,
    /// The share of the beam that it loses.
    pub loss: f64,
    /// The flat strips that follow the parabola. With none there is no taper.
    pub facets: u32,
}

impl Taper {
    pub const NONE: Self = Self { reach: 0.0, loss: 0.0, facets: 0 };

    /// The loss of each strip as a line `slope * at + intercept`, for a taper that ends at `end`, and whose
    /// whole side is `extent` long. A negative extent narrows toward the low end.
    fn lines(self, end: f64, extent: f64) -> impl Iterator<Item = DVec2> {
        let point = move |step: u32| {
            let share = f64::from(step) / f64::from(self.facets);
            dvec2(end - extent * self.reach * (1.0 - share), self.loss * share * share)
        };
        (0..self.facets).map(move |step| {
            let (a, b) = (point(step), point(step + 1));
            let slope = (b.y - a.y) / (b.x - a.x);
            dvec2(slope, a.y - slope * a.x)
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Form {
    pub length: f64,
    pub beam: f64,
    pub depth: f64,
    pub bow: Taper,
    pub stern: Taper,
    pub bilge: Taper,
    /// The share of the beam that straight sides lose from the rim to the keel.
    pub flare: f64,
    /// How far the bow leans forward, as run over rise.
    pub rake: f64,
}

impl Form {
    pub fn boxy(length: f64, beam: f64, depth: f64) -> Self {
        Self { length, beam, depth, bow: Taper::NONE, stern: Taper::NONE, bilge: Taper::NONE, flare: 0.0, rake: 0.0 }
    }

    pub fn top(&self) -> Plane {
        Plane { normal: DVec3::Y, offset: self.depth }
    }

    pub fn bottom(&self) -> Plane {
        Plane { normal: DVec3::NEG_Y, offset: 0.0 }
    }

    pub fn transom(&self) -> Plane {
        Plane { normal: DVec3::NEG_X, offset: self.length / 2.0 }
    }

    pub fn stem(&self) -> Plane {
        Plane::through(dvec3(self.length / 2.0, self.depth, 0.0), dvec3(1.0, -self.rake, 0.0))
    }

    /// The half breadth is the beam less a loss along X and a loss along Y. Each loss is the greatest of some
    /// lines, so each pair of lines is a plane of the hull.
    pub fn planes(&self) -> Vec<Plane> {
        let (end, half) = (self.length / 2.0, self.beam / 2.0);
        let ends = self.bow.lines(end, self.length).chain(self.stern.lines(-end, -self.length));
        let flare = dvec2(-self.flare / self.depth, self.flare);
        let mut planes = vec![self.top(), self.bottom(), self.transom(), self.stem()];
        for plan in ends.chain([DVec2::ZERO]) {
            for section in self.bilge.lines(0.0, -self.depth).chain([DVec2::ZERO]).map(|line| line + flare) {
                planes.extend([-1.0, 1.0].map(|side| {
                    let point = DVec3::Z * side * half * (1.0 - plan.y - section.y);
                    Plane::through(point, dvec3(half * plan.x, half * section.x, side))
                }));
            }
        }
        planes
    }
}

/// Lifts each cross-section of a hull by its own amount. That keeps volumes, and between two knots it keeps
/// planes flat, so a point is classified exactly by lowering it again.
#[derive(Clone, Debug, Default)]
pub struct Sheer {
    /// The x and the lift, from stern to bow. Beyond the ends the lift stays as it is.
    pub knots: Vec<DVec2>,
}

impl Sheer {
    pub fn lift(&self, x: f64) -> DVec3 {
        let next = self.knots.partition_point(|knot| knot.x < x);
        DVec3::Y
            * match (self.knots[..next].last(), self.knots.get(next)) {
                (Some(a), Some(b)) => a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x),
                (a, b) => a.or(b).map_or(0.0, |knot| knot.y),
            }
    }

    pub fn bend(&self, point: DVec3) -> DVec3 {
        point + self.lift(point.x)
    }

    /// The flat pieces of a polygon once it is bent.
    pub fn bend_polygon(&self, polygon: &Polygon) -> Vec<Polygon> {
        let (mut pieces, mut rest) = (Vec::new(), polygon.clone());
        for knot in &self.knots {
            let aft = Plane { normal: DVec3::X, offset: knot.x };
            if let ([fore], Some(behind)) = (&rest.without(&[aft])[..], rest.within(&[aft]))
                && fore.bounds().max.x > knot.x + 1e-6
            {
                pieces.push(behind);
                rest = fore.clone();
            }
        }
        pieces.iter().chain([&rest]).map(|piece| piece.mapped(|point| self.bend(point))).collect()
    }

    /// The parameters between `from` and `to` at which a line passes a knot, with both ends, in order.
    pub fn breaks(&self, start: DVec3, direction: DVec3, [from, to]: [f64; 2]) -> Vec<f64> {
        let passed = self.knots.iter().map(|knot| (knot.x - start.x) / direction.x);
        let mut breaks: Vec<f64> = passed.filter(|&at| from < at && at < to).chain([from, to]).collect();
        breaks.sort_by(f64::total_cmp);
        breaks
    }
}
