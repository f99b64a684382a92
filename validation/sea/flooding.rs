//! Water in a boat.

use std::sync::Arc;

use dryhull::hull::BakeOptions;
use dryhull::scene::{Asset, Boat, Flood, Pose, Seabed, World};
use dryhull::sea::{Afloat, Breach, DENSITY, GRAVITY, Leaks, Wave};
use glam::{DQuat, EulerRot, Vec3};

use crate::support::awkward;
use crate::{CRATE, ROWBOAT, TUB, after, alone, assert_within, baked, pose, tilt};

fn floods(boat: &Boat) -> Vec<Flood> {
    alone(boat.clone()).floods(boat)
}

/// The cubic metres a second that come into a boat that is held still, under a sea at some height.
fn inflow(boat: &Boat, sea: f64, leaks: &Leaks) -> f64 {
    let water = |_| sea;
    let afloat = Afloat::new(boat.asset.hull().unwrap(), &boat.transform(), &water).unwrap();
    let mut fill = boat.flood.clone();
    afloat.flood(&mut fill, leaks, 1e-3);
    (fill[0] - boat.flood[0]) * afloat.capacity(0) / 1e-3
}

#[test]
fn the_level_holds_the_amount_that_was_set_as_the_boat_heels() {
    let mut random = fastrand::Rng::with_seed(1);
    for asset in [&*ROWBOAT, &*CRATE] {
        let hull = asset.hull().unwrap();
        let bounds = hull.volume().bounds();
        let anywhere = |_| {
            Vec3::from(bounds.min) + Vec3::from(bounds.size()) * Vec3::new(random.f32(), random.f32(), random.f32())
        };
        let points: Vec<Vec3> =
            (0..1_500_000).map(anywhere).filter(|&at| hull.volume().space_at(at.into()) == Some(0)).collect();
        let point_volume = f64::from(Vec3::from(bounds.size()).element_product()) / 1.5e6;
        for (heel, pitch) in [(0.0, 0.0), (8.0, 0.0), (20.0, 3.0), (-30.0, -5.0)] {
            let turn = DQuat::from_euler(EulerRot::YZX, 1.0, f64::to_radians(pitch), f64::to_radians(heel));
            let up = (turn.inverse() * glam::DVec3::Y).as_vec3();
            for share in [0.03, 0.1, 0.3, 0.5] {
                let mut boat =
                    Boat::fixed(asset, Pose { position: [9.0, 2.0, 0.0], rotation: turn.into(), scale: 1.0 });
                boat.flood[0] = share;
                let level = floods(&boat)[0].level as f32 - 2.0;
                let under = points.iter().filter(|point| point.dot(up) < level).count();
                assert_within(0.02, under as f64 * point_volume, share * f64::from(hull.spaces()[0].capacity));
            }
        }
    }
}

#[test]
fn each_space_has_its_own_water_and_its_weight_heels_the_boat() {
    let asset = baked(awkward::catamaran());
    let mut world = World::around(&asset);
    world.set_wind(None).unwrap();
    world.boats[0].flood[1] = 0.15;
    world.step(15.0);
    let boat = &world.boats[0];
    assert_eq!(Vec::from_iter(world.floods(boat).iter().map(|flood| flood.space)), [1]);
    let [dry, wet] = [0, 1].map(|space| boat.pose.to_world(asset.hull().unwrap().spaces()[space].centroid)[1]);
    assert!(tilt(boat) > 0.5 && wet < dry);
}

#[test]
fn water_in_a_boat_adds_its_weight() {
    let boat = Boat { mass: Some(DENSITY * 8.0 * 0.2), flood: vec![0.25], ..Boat::floating(&TUB, pose(-0.2, 0.0)) };
    let boat = after(20.0, boat);
    assert_within(0.02, boat.pose.position[1], -0.45);
    assert_within(0.02, floods(&boat)[0].level, -0.2);
}

#[test]
fn a_breach_lets_water_in_as_torricelli_says() {
    let boat = Boat::fixed(&CRATE, pose(0.0, 0.0));
    let leaks = Leaks { breaches: &[Breach { position: [0.0, 0.1, 1.0], area: 0.01 }], ..Leaks::default() };
    for depth in [0.5, 2.0, 50.0] {
        assert_within(0.01, inflow(&boat, 0.1 + depth, &leaks), 0.6 * 0.01 * (2.0 * GRAVITY * depth).sqrt());
    }
    assert_eq!(inflow(&boat, 0.09, &leaks), 0.0);
    let half_full = Boat { flood: vec![0.5], ..boat };
    assert!(inflow(&half_full, 0.3, &leaks) < 0.0 && inflow(&half_full, 0.7, &leaks) > 0.0);
}

#[test]
fn the_sea_pours_over_the_rim_as_over_a_weir() {
    let boat = Boat::fixed(&TUB, pose(0.0, 0.0));
    assert_eq!(inflow(&boat, 0.97, &Leaks::default()), 0.0);
    assert_within(0.15, inflow(&boat, 1.2, &Leaks::default()), 1.7 * 12.0 * 0.2f64.powf(1.5));
}

#[test]
fn a_holed_boat_sinks_unless_it_is_bailed() {
    let breaches = vec![Breach { position: [0.0; 3], area: 0.1 }];
    let holed = Boat { breaches, ..Boat::floating(&TUB, pose(-0.3, 0.0)) };
    let sunk = after(60.0, holed.clone());
    assert!(sunk.pose.position[1] < -3.0 && floods(&sunk)[0].swamped);
    let saved = after(60.0, Boat { bail: 0.2, flood: vec![0.2], ..holed });
    assert!(saved.flood[0] < 1e-3 && saved.pose.position[1] > -0.4);
}

#[test]
fn an_open_boat_that_is_pushed_under_upright_or_on_its_side_fills_and_sinks_to_the_seabed() {
    for start in [pose(-1.5, 0.0), pose(-1.0, 80.0)] {
        let mut world = alone(Boat::floating(&ROWBOAT, start));
        world.seabed = Some(Seabed { depth: 4.0 });
        world.step(30.0);
        let boat = &world.boats[0];
        assert!(world.floods(boat)[0].swamped && boat.flood[0] == 1.0, "from {start:?}: {:?}", boat.flood);
        assert!(
            (-4.0..-3.3).contains(&boat.pose.to_world([0.0, 0.25, 0.0])[1]),
            "from {start:?}: {:?} {:?}",
            boat.pose,
            boat.velocity
        );
    }
}

#[test]
fn a_fixed_boat_never_floods_by_itself() {
    let boat = after(5.0, Boat::fixed(&TUB, pose(-3.0, 20.0)));
    assert_eq!((floods(&boat), boat.pose), (Vec::new(), pose(-3.0, 20.0)));
}

#[test]
fn glass_and_sealed_windows_keep_the_sea_out_at_any_depth() {
    let (walls, glass) = awkward::cabin();
    let translucent = (0..2).map(|at| walls.triangles.len() as u32 + at).collect();
    let options = BakeOptions { translucent, cells: Some(64), ..BakeOptions::default() };
    let (glazed, plain) = (awkward::asset(awkward::joined([walls.clone(), glass]), options), baked(walls));
    let dived = |asset: &Arc<Asset>, sealed| {
        floods(&after(3.0, Boat { sealed, mass: Some(2e4), ..Boat::floating(asset, pose(-500.0, 0.0)) })).len()
    };
    assert_eq!([dived(&CRATE, false), dived(&glazed, false), dived(&plain, true), dived(&plain, false)], [0, 0, 0, 1]);
}

#[test]
fn a_wave_over_the_rim_leaves_no_sheet_above_a_dry_floor() {
    let mut world = alone(Boat { load: 600.0, ..Boat::floating(&ROWBOAT, pose(-0.3, 0.0)) });
    world.set_waves(&[Wave { amplitude: 0.3, wavelength: 3.0, phase: 200.0, ..Wave::default() }]).unwrap();
    let hull = ROWBOAT.hull().unwrap();
    let top = &hull.openings()[0];
    let mut covered = 0;
    for _ in 0..180 {
        let boat = &world.boats[0];
        let floods = world.floods(boat);
        for (corners, inward) in top.rim.iter().flat_map(|&point| [0.3, 0.6].map(|inward| (point, inward))) {
            let [x, y, z] = boat.pose.to_world(Vec3::from(corners).lerp(top.centre.into(), inward).into());
            let sea = world.waves().height([x, z], world.time);
            if sea > y + 0.02 && !hull.volume().is_dry(boat.pose.to_upright([x, sea - 0.02, z])) {
                covered += 1;
                assert!(floods.iter().any(|flood| flood.swamped), "a sheet at {} s", world.time);
            }
        }
        world.step(World::TICK);
    }
    assert!(covered > 0 && world.boats[0].flood[0] > 0.05);
}
