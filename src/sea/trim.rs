//! What a hull should weigh, and where, to float upright.

use glam::{DMat3, DVec3, Vec3};

use super::layers::Layers;
use crate::hull::{Figures, Hull, OpeningKind};

/// The share of what lies under its rim that an open boat displaces, unless its floor asks for more.
const OPEN_SHARE: f64 = 0.3;
/// The most that it displaces to bring its floor under the sea.
const MOST_SHARE: f64 = 0.7;
/// The share of the way from its floor to its rim at which the sea then stands, at best and at least.
const OVER_FLOOR: [f64; 2] = [0.35, 0.15];
/// What a boat displaces whose floor is a deck, high above the sea.
const DECKED_SHARE: f64 = 0.45;
/// The share of a hull with no open top that is under water.
const CLOSED_SHARE: f64 = 0.55;
/// A lighter boat is balanced as if it displaced this share, and not on the one point that is lowest.
const LEAST_SHARE: f64 = 0.04;
/// The centre of mass lies this share of the way from the centre of buoyancy down to the bottom.
const BALLAST: f64 = 0.3;

/// How a hull floats when it is upright. It is in the upright frame and the model's units.
///
/// A boat drawn at `scale` metres a unit weighs `DENSITY * displacement * scale.powi(3)`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trim {
    /// The height on the hull at which calm water stands.
    pub waterline: f64,
    /// The volume under that height.
    pub displacement: f64,
    /// The centre of mass: under the centre of buoyancy, so that the boat floats level and rights itself.
    pub centre_of_mass: [f64; 3],
    /// The moments of inertia about x, y and z, for a mass of 1.
    pub inertia: [f64; 3],
}

impl Trim {
    /// A believable load: with the floor of an open boat under the sea, if that leaves enough freeboard.
    pub fn natural(hull: &Hull) -> Self {
        let layers = upright(hull);
        let tops = hull.openings().iter().filter(|opening| opening.kind == OpeningKind::Top);
        let Some(open_area) = tops.map(|top| top.area).reduce(f32::max) else {
            return Self::displacing(hull, CLOSED_SHARE * layers.volume());
        };
        let Figures { bounds, floor_height, rim_height, .. } = *hull.figures();
        let [floor, rim] = [floor_height, rim_height].map(f64::from);
        let at_share = |share: f64| layers.level_of(share * layers.volume_under(rim));
        let [best, least] = OVER_FLOOR.map(|share| floor + (rim - floor) * share);
        let deepest = at_share(MOST_SHARE);
        // An inflatable's floor is high, but it is no deck: the whole boat is open, and its sides are tall.
        let is_open_boat = open_area > 0.3 * bounds.size()[0] * bounds.size()[2]
            && rim_height - floor_height > 0.21 * (rim_height - bounds.min[1]);
        let waterline = match is_open_boat || least <= deepest {
            true => best.min(deepest).max(least).max(at_share(OPEN_SHARE)),
            false => at_share(DECKED_SHARE),
        };
        Self::at_waterline(hull, waterline)
    }

    /// The trim of a boat that weighs as much as `displacement` of sea. One too heavy to float has
    /// its waterline at its top.
    pub fn displacing(hull: &Hull, displacement: f64) -> Self {
        Self { displacement, ..Self::at_waterline(hull, upright(hull).level_of(displacement)) }
    }

    /// The trim that floats a hull at `waterline`.
    pub fn at_waterline(hull: &Hull, waterline: f64) -> Self {
        let layers = upright(hull);
        let mut centre = layers.centre_under(waterline.max(layers.level_of(LEAST_SHARE * layers.volume())));
        centre.y -= BALLAST * (centre.y - f64::from(hull.figures().bounds.min[1]));
        let spreads = hull.probes().iter().map(|probe| {
            let [offset, half] = [Vec3::from(probe.centre).as_dvec3() - centre, Vec3::from(probe.half_size).into()];
            (offset * offset + half * half / 3.0) * f64::from(probe.volume)
        });
        let spread = spreads.sum::<DVec3>() / layers.volume().max(f64::MIN_POSITIVE);
        let inertia = DVec3::splat(spread.element_sum()) - spread;
        Self {
            waterline,
            displacement: layers.volume_under(waterline),
            centre_of_mass: centre.into(),
            inertia: inertia.into(),
        }
    }
}

fn upright(hull: &Hull) -> Layers {
    Layers::new(hull.probes(), &DMat3::IDENTITY)
}
