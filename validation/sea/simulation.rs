//! The world over time: waves, collisions, steering, replay, and a lone model.

use dryhull::hull::{BakeOptions, Up};
use dryhull::scene::{Boat, Camera, Mount, Pose, World};
use dryhull::sea::Wind;
use glam::{DQuat, DVec3, Quat, Vec3};

use crate::support::awkward;
use crate::support::hulls::{Lines, cuboid};
use crate::{CRATE, ROWBOAT, TUB, after, alone, baked, pose, tilt};

fn at(position: [f64; 3]) -> Pose {
    Pose { position, ..Pose::default() }
}

/// Three boats that run into each other in a breeze.
fn regatta() -> World {
    let mut world = World::new(Camera::default(), Vec::new());
    (world.foam, world.spray, world.mount) = (true, true, Some(Mount::Follow(0)));
    world.set_wind(Some(Wind { speed: 4.0, ..Wind::default() })).unwrap();
    for (x, z, throttle) in [(-5.0, 0.0, 1.0), (0.0, 0.3, 0.0), (5.0, -0.2, -1.0)] {
        world.launch(Boat { throttle, ..Boat::floating(&ROWBOAT, at([x, 0.0, z])) });
    }
    world
}

fn state(world: &World) -> impl PartialEq + std::fmt::Debug + use<> {
    let boats = world.boats.iter().map(|boat| (boat.pose, boat.velocity, boat.flood.clone(), boat.wake.clone()));
    (world.time, Vec::from_iter(boats), world.droplets.clone())
}

#[test]
fn the_same_time_gives_the_same_world_however_it_is_reached() {
    let (mut whole, mut pieces) = (regatta(), regatta());
    whole.step(4.2);
    (0..600).for_each(|_| pieces.step(0.007));
    assert_eq!(state(&pieces), state(&whole));
    assert!(whole.boats[1].pose.position[2] > 0.5, "the boats met");

    pieces.step(70.0);
    pieces.seek(1.0);
    pieces.seek(6.0);
    pieces.seek(4.2);
    assert_eq!(state(&pieces), state(&whole));
    assert!(DVec3::from(pieces.camera.eye).abs_diff_eq(whole.camera.eye.into(), 1e-9));
}

#[test]
fn after_a_leap_in_time_the_boats_are_afloat() {
    let mut world = World::around(&ROWBOAT);
    world.set_wind(Some(Wind { speed: 9.0, ..Wind::default() })).unwrap();
    for time in [-50.0, 86_400.0, 3.0] {
        world.seek(time);
        assert!((world.time - time).abs() < 1e-6);
        let [x, y, z] = world.boats[0].pose.to_world([0.0, ROWBOAT.trim().unwrap().waterline as f32, 0.0]);
        assert!((y - world.waves().height([x, z], time)).abs() < 0.15);
    }
}

#[test]
fn boats_do_not_pass_through_each_other() {
    for other in [Boat::fixed(&CRATE, at([6.0, -0.5, 0.0])), Boat::floating(&CRATE, at([6.0, -0.5, 0.0]))] {
        let mut world = alone(Boat { throttle: 1.0, ..Boat::floating(&CRATE, pose(-0.5, 0.0)) });
        world.boats.push(other);
        world.step(5.0);
        let gap = world.boats[1].pose.position[0] - world.boats[0].pose.position[0];
        assert!((3.9..4.1).contains(&gap), "{gap}");
    }
}

#[test]
fn a_boat_in_a_dock_feels_the_water_in_it_and_not_the_sea() {
    let draught = ROWBOAT.trim().unwrap().waterline;
    for (flood, keel) in [(0.0, -3.0), (0.3, -1.5 - draught), (1.0, -draught)] {
        let mut world = alone(Boat { flood: vec![flood], ..Boat::fixed(&TUB, Pose { scale: 5.0, ..pose(-3.0, 0.0) }) });
        world.spray = true;
        world.launch(Boat::floating(&ROWBOAT, Pose::default()));
        world.boats[1].pose.position[1] = keel + 0.05;
        for _ in 0..20 {
            world.step(0.25);
            assert!(world.floods(&world.boats[1]).is_empty() && (flood > 0.0 || world.droplets.is_empty()));
        }
        assert!((world.boats[1].pose.position[1] - keel).abs() < 0.05, "{flood}: {:?}", world.boats[1].pose);
    }
}

#[test]
fn a_boat_moves_the_same_way_far_from_the_origin_and_from_the_others() {
    let boat = |x| Boat { throttle: 0.1, rudder: 0.5, ..Boat::floating(&ROWBOAT, at([x, 0.1, 0.0])) };
    let mut world = World::new(Camera::default(), vec![boat(0.0), boat(1e6)]);
    world.step(5.0);
    let [near, far] = [0, 1].map(|boat| DVec3::from(world.boats[boat].pose.position));
    assert!(near.x > 0.3 && near.abs_diff_eq(far - DVec3::X * 1e6, 1e-3), "{near} {far}");
}

#[test]
fn the_throttle_drives_the_bow_forward_and_the_rudder_turns_it() {
    let sideways = baked(awkward::turned(&Lines::ROWBOAT.mesh(4.0), Quat::from_rotation_y(90f32.to_radians())));
    let sail = |rudder| after(4.0, Boat { throttle: 1.0, rudder, ..Boat::floating(&sideways, pose(-0.2, 0.0)) });
    let [left, straight, right] = [-1.0, 0.0, 1.0].map(|rudder| sail(rudder).pose.position);
    assert!(straight[2] < -4.0 && straight[0].abs() < 0.1, "{straight:?}");
    assert!(left[0] < -1.0 && right[0] > 1.0, "{left:?} {right:?}");
    let airborne = after(0.5, Boat { throttle: 1.0, ..Boat::floating(&sideways, pose(9.0, 0.0)) });
    assert_eq!(airborne.velocity[2], 0.0);
}

#[test]
fn only_a_boat_under_way_leaves_a_wake() {
    let mut world = alone(Boat::floating(&ROWBOAT, pose(-0.2, 0.0)));
    world.foam = true;
    world.step(3.0);
    assert_eq!(world.boats[0].wake, []);
    world.boats[0].throttle = 1.0;
    world.step(6.0);
    let Boat { wake, pose, .. } = &world.boats[0];
    assert!(wake.len() > 10 && wake.iter().all(|point| point.position[0] < pose.position[0]));
}

#[test]
fn the_camera_does_not_change_how_a_boat_floats() {
    let (mut near, mut far) = (regatta(), regatta());
    far.camera.eye = [1e5, 300.0, 0.0];
    [&mut near, &mut far].into_iter().for_each(|world| world.step(1.0));
    assert_eq!(state(&near), state(&far));
}

#[test]
fn a_seated_camera_rides_in_its_boat() {
    let mut world = regatta();
    (world.camera, world.mount) = (world.seat(&world.boats[0]), Some(Mount::Ride(0)));
    let seat = Vec3::from(world.boats[0].pose.to_upright(world.camera.eye));
    assert!(seat.x.abs() < 2.0 && (0.5..1.5).contains(&seat.y));
    world.step(3.0);
    assert!(seat.abs_diff_eq(world.boats[0].pose.to_upright(world.camera.eye).into(), 1e-4));
}

#[test]
fn hovering_lifts_the_floor_just_clear_of_the_sea() {
    let world = alone(Boat::fixed(&TUB, pose(-0.4, 0.0)));
    assert!((0.41..0.46).contains(&world.hover_lift(&world.boats[0])));
    assert_eq!(world.hover_lift(&Boat::fixed(&TUB, pose(1.0, 0.0))), 0.0);
}

#[test]
fn a_lone_model_in_any_unit_floats_dry_upright_and_in_the_picture() {
    let mut random = fastrand::Rng::with_seed(5);
    for (unit, up) in [(1e-3, Up::Y), (1.0, Up::Z), (100.0, Up::Y), (1e4, Up::Z)] {
        let mesh =
            awkward::turned(&Lines::random(&mut random).mesh(unit), Quat::from_rotation_y(unit.ln().round() * 1.57));
        let mesh = awkward::moved(&mesh, [3.0 * unit, -unit, 0.0]).mapped(|point| up.to_model(point));
        let asset = awkward::asset(mesh, BakeOptions { up, cells: Some(64), ..BakeOptions::default() });
        let mut world = World::around(&asset);
        for size in [[1280, 720], [300, 600]] {
            world.size = size;
            world.frame();
            world.step(5.0);
            let (boat, figures) = (&world.boats[0], asset.hull().unwrap().figures());
            let height = |y| boat.pose.to_world(Vec3::from(figures.centroid).with_y(y).into())[1];
            assert!(height(figures.floor_height) < 0.0 && height(figures.rim_height) > 0.1);
            assert!(tilt(boat) < 10.0 && world.floods(boat).is_empty());

            let to_view =
                DQuat::from_mat3(&glam::DMat3::from_cols_array_2d(&world.camera.axes()).mul_scalar(-1.0)).inverse();
            let half_height = (world.camera.fov_y.to_radians() / 2.0).tan();
            let reach = asset.model().mesh.positions.iter().map(|&vertex| {
                let seen =
                    to_view * (DVec3::from(boat.pose.to_world(up.to_upright(vertex))) - DVec3::from(world.camera.eye));
                (seen.x / seen.z * f64::from(size[1]) / f64::from(size[0])).abs().max((seen.y / seen.z).abs())
                    / half_height
            });
            assert!((0.6..1.0).contains(&reach.fold(0.0, f64::max)));
        }
    }
}

#[test]
fn a_model_that_encloses_nothing_stays_where_it_is_and_says_so() {
    let mut plank = cuboid([-1.0, 0.0, -1.0], [1.0, 1.0, 1.0], false);
    plank.triangles.truncate(2);
    let mut world = World::around(&baked(plank));
    let start = world.boats[0].pose;
    world.step(1.0);
    assert_eq!(world.boats[0].pose, start);
    assert!(world.warnings()[0].contains("encloses nothing"));
}
