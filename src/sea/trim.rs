//! What a hull should weigh, and where, to float upright.

use glam::{DMat3, DVec3, Vec3};

use super::deck;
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
/// The share of what lies under its lowest deck that a hull with no open top displaces.
const CLOSED_SHARE: f64 = 0.55;
/// The most that a boat displaces of what lies under the sill of a window or an open end.
const SILL_SHARE: f64 = 0.5;
/// A sill is at least this share of the hull's length above the sea, so that ripples do not come over an open transom.
const FREEBOARD: f64 = 0.015;
/// But that leaves the boat this share of what lies under the sill.
const SHALLOW_SHARE: f64 = 0.15;
/// A plain window with less than this share of the hull under it is a gap in the model: no waterline could clear it.
const GAP_SHARE: f64 = 0.1;
/// Waves wet the recesses up to this share of the way from the waterline to the lowest deck or true opening.
const SPLASH_SHARE: f64 = 0.95;
/// No opening makes a boat displace less than this share of what lies under its deck.
const LIGHTEST_SHARE: f64 = 0.02;
/// A lighter boat is balanced as if it displaced this share, and not on the one point that is lowest.
const LEAST_SHARE: f64 = 0.04;
/// The centre of mass lies this share of the way from the centre of buoyancy down to the bottom.
const BALLAST: f64 = 0.3;
/// An open boat's top covers this share of its box from above, and its sides inside are the second share of its height.
const OPEN_BOAT: [f32; 2] = [0.3, 0.21];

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
    /// For [`Flooding::sealed_under`](super::Flooding::sealed_under). A [`natural`](Self::natural) trim takes the
    /// holes and recesses that its waterline does not clear for gaps in the model.
    pub sealed_under: Option<f64>,
}

impl Trim {
    /// A believable load. The lowest deck and the lowest opening are clear of the sea, whatever stands above them. The
    /// floor of an open boat is under it, if that leaves enough freeboard.
    pub fn natural(hull: &Hull) -> Self {
        let (layers, deck) = (upright(hull), f64::from(deck::lowest_deck(hull)));
        let at_share = |share: f64, height: f64| layers.level_of(share * layers.volume_under(height));
        let open = open_waterline(hull, &layers).filter(|_| f64::from(hull.figures().floor_height) < deck);
        let waterline = open.map_or(at_share(CLOSED_SHARE, deck), |open| open.min(at_share(MOST_SHARE, deck)));

        let gaps_under = at_share(GAP_SHARE, deck);
        let ways = deck::ways_in(hull, gaps_under);
        let limits = [(true, MOST_SHARE), (false, SILL_SHARE)].into_iter().filter_map(|(is_top, share)| {
            let lowest = ways.iter().find(|way| (way.kind == OpeningKind::Top) == is_top)?;
            let (sill, length) = (f64::from(lowest.sill), f64::from(hull.figures().bounds.length()));
            Some(at_share(share, sill).min((sill - FREEBOARD * length).max(at_share(SHALLOW_SHARE, sill))))
        });
        let waterline = limits.fold(waterline, f64::min).max(at_share(LIGHTEST_SHARE, deck));
        let clear = ways.first().map_or(deck, |way| deck.min(way.sill.into()));
        let splashed = waterline + SPLASH_SHARE * (clear - waterline).max(0.0);
        Self { sealed_under: Some(gaps_under.max(splashed)), ..Self::at_waterline(hull, waterline) }
    }

    /// The height above the waterline of the lowest opening that would flood the hull, if it has one.
    pub fn freeboard(&self, hull: &Hull) -> Option<f64> {
        let lowest = *deck::ways_in(hull, self.sealed_under.unwrap_or(f64::NEG_INFINITY)).first()?;
        Some(f64::from(lowest.sill) - self.waterline)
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
            sealed_under: None,
        }
    }
}

/// Where the sea should stand on a hull with an open top, going by that top alone.
fn open_waterline(hull: &Hull, layers: &Layers) -> Option<f64> {
    let tops = hull.openings().iter().filter(|opening| opening.kind == OpeningKind::Top);
    let open_area = tops.map(|top| top.area).reduce(f32::max)?;
    let Figures { bounds, floor_height, rim_height, .. } = *hull.figures();
    let [floor, rim] = [floor_height, rim_height].map(f64::from);
    let at_share = |share: f64| layers.level_of(share * layers.volume_under(rim));
    let [best, least] = OVER_FLOOR.map(|share| floor + (rim - floor) * share);
    let deepest = at_share(MOST_SHARE);
    // An inflatable's floor is high, but it is no deck: the whole boat is open, and its sides are tall.
    let is_open_boat = open_area > OPEN_BOAT[0] * bounds.size()[0] * bounds.size()[2]
        && rim_height - floor_height > OPEN_BOAT[1] * (rim_height - bounds.min[1]);
    Some(match is_open_boat || least <= deepest {
        true => best.min(deepest).max(least).max(at_share(OPEN_SHARE)),
        false => at_share(DECKED_SHARE),
    })
}

fn upright(hull: &Hull) -> Layers<'_> {
    Layers::new(hull.probes(), DMat3::IDENTITY)
}
