//! Floating and flooding against results that are known on paper. `--nocapture` prints each beside its value.

use dryhull::hull::Mesh;
use dryhull::scene::{Boat, World};
use dryhull::sea::{Body, DENSITY, GRAVITY, Trim};
use glam::{DQuat, DVec3, vec3};

use crate::rooms::*;
use crate::support::hulls::{cuboid, quad};
use crate::{CRATE, TUB, after, alone, assert_within, pose};

#[track_caller]
fn assert_agrees(name: &str, actual: f64, expected: f64) {
    println!("{name}: {actual:.4} for {expected:.4}, {:+.2}%", 100.0 * (actual / expected - 1.0));
    assert_within(0.03, actual, expected);
}

#[test]
fn a_floating_box_that_is_holed_below_takes_water_at_a_constant_rate() {
    for asset in [&*TUB, &*CRATE] {
        let (mass, breaches) = (Some(DENSITY * 8.0 * 0.3), breach([0.0; 3], 0.02));
        let mut world = alone(Boat { mass, breaches, ..Boat::floating(asset, pose(-0.3, 0.0)) });
        for _ in 0..3 {
            let before = water(&world.boats[0]);
            world.step(30.0);
            assert_agrees("inflow", (water(&world.boats[0]) - before) / 30.0, orifice(0.02, 0.3));
        }
    }
}

#[test]
fn a_holed_compartment_settles_at_the_draught_of_lost_buoyancy() {
    let barge = bake(house([[-10.0, 0.0, -3.0], [10.0, 3.0, 3.0]], &[-2.5, 2.5], &[]));
    let (mass, breaches) = (Some(DENSITY * 120.0), breach([0.0; 3], 0.5));
    let boat = after(100.0, Boat { mass, breaches, ..Boat::floating(&barge, pose(-1.0, 0.0)) });
    assert_agrees("draught", -boat.pose.position[1], 20.0 / 15.0);
    assert_eq!(boat.flood.iter().filter(|&&share| share > 0.0).count(), 1);
}

#[test]
fn a_tank_drains_in_the_time_that_torricelli_gives_at_any_step() {
    let tank = bake(cuboid([-0.5, 0.0, -0.5], [0.5, 1.0, 0.5], false));
    for step in [1.0 / 240.0, 1.0 / 60.0, 1.0] {
        let mut boat = Boat { flood: vec![1.0], breaches: breach([0.0; 3], 0.01), ..held(&tank, 5.0) };
        let mut seconds = 0.0;
        while boat.flood[0] > 1e-5 && seconds < 200.0 {
            flood(&mut boat, step);
            seconds += step;
        }
        assert_agrees("seconds", seconds, 75.25);
    }
}

#[test]
fn a_bell_keeps_the_air_that_boyle_gives_at_any_step_and_when_it_is_held_still() {
    let bell = bake(house([[-0.5, 0.0, -0.5], [0.5, 1.0, 0.5]], &[], &[all_at(0.0)]));
    for step in [1.0 / 240.0, 1.0 / 60.0, 1.0] {
        let (mut boat, mut before) = (held(&bell, -10.0), 0.0);
        for _ in 0..(5.0 / step) as u32 {
            flood(&mut boat, step);
            assert!(boat.flood[0] >= before - 1e-9, "it rang at a step of {step}");
            before = boat.flood[0];
        }
        assert_agrees("air", 1.0 - boat.flood[0], 0.514);
    }
    let world: World = alone(held(&bell, -10.0));
    assert_agrees("air", 1.0 - world.fill(&world.boats[0])[0], 0.514);
    assert_agrees("level", world.floods(&world.boats[0])[0].level + 10.0, 0.486);
}

/// The righting arm about a point, of a boat that is heeled at one displacement.
fn righting_arm(boat: &Boat, displacement: f64, centre_of_mass: [f32; 3], heel: f64) -> f64 {
    let (mut boat, [mut low, mut high], mut arm) = (boat.clone(), [-50.0f64, 50.0], 0.0);
    boat.pose.rotation = DQuat::from_rotation_x(heel).into();
    for _ in 0..50 {
        boat.pose.position[1] = low.midpoint(high);
        let centre_of_mass = boat.pose.to_world(centre_of_mass);
        let body = Body { mass: DENSITY * displacement, centre_of_mass, ..Body::default() };
        let forces = on_calm_sea(&boat, |afloat| afloat.forces(&body, &[], 1e-3));
        *(if forces.displaced > displacement { &mut low } else { &mut high }) = boat.pose.position[1];
        arm = -forces.torque[0] / (body.mass * GRAVITY);
    }
    arm
}

#[test]
fn a_wigley_hull_has_its_volume_and_its_centres() {
    for freeboard in [0.3, 1.0, 2.0, 3.75, 6.25] {
        let point = |along: i32, up: i32, side: f32| {
            let (x, under) = (along as f32 / 20.0, (1.0 - up as f32 / 16.0).max(0.0));
            let y = if up > 16 { 6.25 + freeboard } else { 6.25 * (1.0 - under) };
            vec3(50.0 * x, y, side * 5.0 * (1.0 - x * x) * (1.0 - under * under))
        };
        let mut mesh = Mesh::default();
        for i in -20..20 {
            for (j, side) in (0..17).flat_map(|j| [(j, -1.0), (j, 1.0)]) {
                quad(&mut mesh, [(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)].map(|(i, j)| point(i, j, side)));
            }
            quad(&mut mesh, [(i, -1.0), (i + 1, -1.0), (i + 1, 1.0), (i, 1.0)].map(|(i, side)| point(i, 17, side)));
        }
        let boat = held(&bake(mesh), 0.0);
        let displacement = Trim::at_waterline(boat.asset.hull().unwrap(), 6.25).displacement;
        assert_agrees("volume", displacement, 2777.8);

        // Seen from an upright hull, a small heel moves the centre of buoyancy across by BM, and turns KB with it.
        let heel = 2f64.to_radians();
        let km = righting_arm(&boat, displacement, [0.0; 3], heel) / heel.sin();
        let body = Body { mass: DENSITY * displacement, velocity: [0.0, 0.0, 1e-3], ..Body::default() };
        let upright = held(&boat.asset, -6.25);
        let drag = on_calm_sea(&upright, |afloat| afloat.forces(&body, &[], 1e-3));
        // Drag acts on each part of the displaced volume alike, and so through the centre of buoyancy.
        let still = on_calm_sea(&upright, |afloat| afloat.forces(&Body { velocity: [0.0; 3], ..body }, &[], 1e-3));
        let kb = 6.25 + (DVec3::from(drag.torque) - DVec3::from(still.torque)).x / drag.force[2];
        assert_agrees("KB", kb, 3.906);
        assert_agrees("BM", km - kb, 1.371);
    }
}

#[test]
fn a_box_barge_follows_the_wall_sided_formula_until_its_deck_edge_dips() {
    for (beam, depth, draught, kg) in [(8.0, 4.0, 2.0, 2.0), (10.0, 6.0, 3.5, 3.0), (6.0, 2.0, 1.2, 1.0)] {
        let half = beam as f32 / 2.0;
        let barge = held(&bake(cuboid([-15.0, 0.0, -half], [15.0, depth as f32, half], true)), 0.0);
        let bm: f64 = beam * beam / (12.0 * draught);
        let (gm, dip) = (draught / 2.0 + bm - kg, (2.0 * f64::min(depth - draught, draught) / beam).atan());
        for heel in [0.1, 0.25, 0.5, 0.75, 1.0].map(|share| share * dip) {
            let arm = righting_arm(&barge, 30.0 * beam * draught, [0.0, kg as f32, 0.0], heel);
            assert_agrees("GZ", arm, heel.sin() * (gm + bm * heel.tan().powi(2) / 2.0));
        }
    }
}
