//! The standard hard views of one boat, with the sea high enough in it that pixels are at stake.

use std::sync::Arc;

use glam::{DQuat, DVec3, dvec3};

use super::placement::Placement;
use super::ship_views::ship_views;
use crate::scene::{Asset, Boat, Camera, World};
use crate::sea::Wave;

const HEEL_DEGREES: f64 = 14.0;
const CREST: f64 = 0.3;
/// The heel of the boat that is awash, and the wave that runs over its rim here and there.
const LIST_DEGREES: f64 = 4.0;
const RIPPLE: Wave = Wave { amplitude: 0.06, wavelength: 3.0, direction: 60.0, phase: 0.0, steepness: 0.0 };
/// The heel that puts the rail of an ordinary boat under water, when the sea is this far under a seated eye.
const KNOCKDOWN_DEGREES: f64 = 22.0;
const EYE_OVER_SEA: f64 = 0.06;

/// One situation that is known to trouble some mask.
#[derive(Clone, Debug)]
pub struct HardView {
    /// Its name, in lower case with hyphens.
    pub name: &'static str,
    /// The boat, the sea and the camera.
    pub world: World,
}

impl HardView {
    /// The names of the views, in the order of [`hard_views`]. Only a large ship has the last three.
    pub const NAMES: [&str; 14] = [
        "above",
        "low",
        "heeled",
        "seated",
        "underwater",
        "crest",
        "sunk",
        "neighbours",
        "far-away",
        "awash",
        "rail-under",
        "cabin",
        "port",
        "alongside",
    ];
}

/// The boat from above, from low down, heeled, from a seat, from under water, behind a crest, sunk,
/// beside two others, 50 km from the origin, awash, and with one rail under water. A large ship, modelled in
/// metres, is also seen from a cabin, at a port and along its side.
pub fn hard_views(asset: &Arc<Asset>) -> Vec<HardView> {
    hard_views_at_scale(asset, 1.0)
}

/// [`hard_views`] of a model whose unit is known, which says whether it is a large ship.
pub fn hard_views_at_scale(asset: &Arc<Asset>, metres_per_unit: f64) -> Vec<HardView> {
    let placed = Placement::new(asset);
    let upright = placed.boat(DQuat::IDENTITY, DVec3::ZERO);
    let view = |eye: DVec3, target: DVec3, boats: &[Boat]| {
        World::new(Camera { eye: eye.into(), target: target.into(), fov_y: 38.0 }, boats.to_vec())
    };
    let alone = |eye: DVec3, boat: &Boat| view(eye, DVec3::ZERO, std::slice::from_ref(boat));

    // The low side stays just afloat, as on a boat under sail.
    let heel = HEEL_DEGREES.to_radians();
    let lift = (placed.beam / 2.0 * heel.sin() - 0.8 * placed.freeboard).max(0.0);
    let heeled = placed.boat(DQuat::from_rotation_x(heel), DVec3::Y * lift);

    let in_trough = placed.boat(DQuat::IDENTITY, DVec3::NEG_Y * CREST);
    let over_crest = CREST + (2.0 * CREST - placed.freeboard.min(CREST)) * 2.5 / 4.0;
    let mut crest = view(dvec3(0.8, over_crest, 6.5), DVec3::NEG_Y * CREST, &[in_trough]);
    let wave = Wave { amplitude: CREST, wavelength: 8.0, direction: 90.0, phase: -90.0, ..Wave::default() };
    crest.set_waves(&[wave]).expect("a wave with no chop cannot fold");
    crest.camera.fov_y = 30.0;

    let abreast = |side: f64| {
        placed.boat(
            DQuat::from_rotation_y(side * 0.06 + (side + 1.0) * 1.57),
            dvec3(0.5, 0.0, side * (placed.beam + 0.2)),
        )
    };
    let far = dvec3(40_000.0, 0.0, -30_000.0);
    let quarter = dvec3(1.9, 2.6, 2.1);
    let mut seated = view(placed.seat, placed.seat + dvec3(placed.ahead, -0.3, 0.1), std::slice::from_ref(&upright));
    seated.camera.fov_y = 60.0;

    let lapped = placed.boat(DQuat::from_rotation_x(-LIST_DEGREES.to_radians()), DVec3::NEG_Y * placed.freeboard);
    let mut awash = alone(dvec3(1.6, 0.9, 2.0 + placed.beam / 2.0), &lapped);
    awash.set_waves(&[RIPPLE]).expect("a wave with no chop cannot fold");

    // Heeled about the seat, so that the eye stays in the boat while it looks out over the drowned side.
    let (roll, eye) = (DQuat::from_rotation_x(KNOCKDOWN_DEGREES.to_radians()), DVec3::Y * EYE_OVER_SEA);
    let mut rail_under =
        view(eye, eye + dvec3(0.4 * placed.ahead, -0.2, 1.0), &[placed.boat(roll, eye - roll * placed.seat)]);
    rail_under.camera.fov_y = 60.0;

    let worlds = [
        alone(dvec3(0.3, 4.0 + placed.freeboard, 0.9), &upright),
        alone(dvec3(1.8, 0.45 + placed.freeboard, 2.0 + placed.beam / 2.0), &upright),
        alone(quarter, &heeled),
        seated,
        alone(dvec3(1.6, -1.8 - placed.draught, 2.4), &upright),
        crest,
        alone(quarter, &placed.boat(DQuat::IDENTITY, DVec3::NEG_Y * (placed.freeboard + 0.15))),
        view(1.4 * quarter, DVec3::ZERO, &[abreast(-1.0), upright.clone(), abreast(1.0)]),
        view(far + quarter, far, &[placed.boat(DQuat::from_rotation_y(0.4), far)]),
        awash,
        rail_under,
    ];
    let worlds = worlds.into_iter().map(Some).chain(ship_views(asset, metres_per_unit));
    HardView::NAMES.into_iter().zip(worlds).filter_map(|(name, world)| Some(HardView { name, world: world? })).collect()
}
