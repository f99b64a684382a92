//! The drawn sea against the wave formula.

use dryhull::hull::BakeOptions;
use dryhull::render::{Id, Quality, Settings};
use dryhull::scene::{Boat, Camera, Pose, Seabed, Technique, World};
use dryhull::sea::{Wave, Wind};
use glam::{DVec3, Vec3Swizzles, dvec3};

use crate::fixture::*;
use crate::support::{awkward, hulls::cuboid};

fn wave(amplitude: f64, wavelength: f64, direction: f64, steepness: f64) -> Wave {
    Wave { amplitude, wavelength, direction, phase: 40.0, steepness }
}

fn open_sea(waves: &[Wave], camera: Camera) -> World {
    let mut world = World::new(camera, Vec::new());
    world.set_waves(waves).expect("the sea does not fold");
    world
}

/// The furthest that the sea within 30 m is drawn from where it is.
fn worst_error(world: &World) -> f64 {
    let mut near = points(world, &ids(Technique::None));
    near.retain(|point| point.distance(world.camera.eye.into()) < 30.0);
    assert!(near.len() > 5000);
    near.iter().map(|point| (point.y - world.waves().height(point.xz().into(), world.time)).abs()).fold(0.0, f64::max)
}

#[test]
fn long_waves_are_drawn_to_a_centimetre_out_to_thirty_metres() {
    let mut random = fastrand::Rng::with_seed(5);
    let seas = [
        vec![wave(0.3, 8.0, 90.0, 0.0)],
        vec![wave(0.8, 8.0, 45.0, 1.0)],
        vec![wave(0.02, 8.0, 130.0, 0.0)],
        vec![wave(0.4, 9.0, 10.0, 1.0), wave(0.5, 13.0, 100.0, 0.9), wave(1.0, 40.0, 200.0, 0.7)],
    ];
    for (waves, far) in seas.iter().flat_map(|waves| [0.0, 1e6].map(|far| (waves, far))) {
        let eye = dvec3(far + 100.0 * random.f64(), 2.5 + 10.0 * random.f64(), 100.0 * random.f64() - far);
        let mut world =
            open_sea(waves, Camera::new(eye.into(), (eye + dvec3(16.0, -eye.y, 30.0 * random.f64() - 15.0)).into()));
        world.time = far / 10.0 * random.f64();
        let error = worst_error(&world);
        assert!(error < 0.01, "{error} m for {waves:?} at {far}");
    }
}

#[test]
fn a_flat_sea_is_flat_and_reaches_the_horizon() {
    for height in [0.05, 2.0, 300.0, 20_000.0] {
        let world = open_sea(&[], Camera::new([7.3, height, 1e5], [1e9, height, 3e8]));
        let shown: Vec<_> = draw(&world, &ids(Technique::None)).ids().collect();
        let (above, below) = shown.split_at(shown.len() / 2);
        assert!(above.iter().all(|&id| id == Id::Sky) && below.iter().all(|&id| id == Id::Sea), "from {height} m");
    }
    // All that is left is the rasteriser's snapping of vertices, by up to half a step, 30 m away.
    let snap = 30.0 * 2.0 * 25_f64.to_radians().tan() / f64::from(SIZE[1]) * subpixel() / 2.0;
    assert!(worst_error(&open_sea(&[], Camera::new([0.3, 3.0, 0.7], [5.0, 0.0, 3.0]))) < snap);
}

#[test]
fn the_last_row_under_the_horizon_is_whole_from_any_camera() {
    let mut random = fastrand::Rng::with_seed(2);
    let size = [320, 24];
    let mut wrong = Vec::new();
    for round in 0..300 {
        let height = 0.1 * 300_f64.powf(random.f64());
        let eye = dvec3(500.0 * random.f64(), height, 500.0 * random.f64());
        let heading = glam::DVec2::from_angle(7.0 * random.f64());
        let target = eye + dvec3(heading.x, 0.05 * (random.f64() - 0.5), heading.y);
        let mut world =
            open_sea(&[], Camera { fov_y: 4.0 + 4.0 * random.f64(), ..Camera::new(eye.into(), target.into()) });
        world.seabed = (round % 2 == 1).then(|| Seabed { depth: 0.5 + 10.0 * random.f64() });
        let falls = |row: u32, nudge: f64| world.camera.ray(size, [0.0, f64::from(row) + 0.5 + nudge])[1] < 0.0;
        let picture = draw(&world, &Settings { size: Some(size), ..ids(Technique::None) });
        let is_wrong = |&(pixel, id): &(u32, Id)| {
            if id == Id::Sea { !falls(pixel / size[0], 0.1) } else { falls(pixel / size[0], -0.1) }
        };
        wrong.extend((0..).zip(picture.ids()).find(is_wrong).map(|(_, id)| (round, id)));
    }
    assert_eq!(wrong, []);
}

#[test]
fn vertices_are_within_a_millimetre_of_the_cpus_height_in_rough_chop() {
    let mut world = open_sea(&[], Camera::default());
    world.set_wind(Some(Wind { speed: 14.0, steepness: 5.0, waves: 24, ..Wind::default() })).unwrap();
    assert!(world.waves().fold() > 0.75);
    world.time = 86_400.0;
    // Each distance has another level of detail, and all of them have a vertex at a multiple of 8 m.
    for (distance, quality) in
        [1.0, 3.0, 7.0, 15.0, 30.0].into_iter().flat_map(|at| [(at, Quality::Low), (at, Quality::High)])
    {
        let vertex = DVec3::from(world.waves().vertex([8.0 * distance, 1e4], world.time));
        world.camera =
            Camera { fov_y: 2.0, ..Camera::new((vertex + distance * dvec3(0.36, 0.8, 0.48)).into(), vertex.into()) };
        let drawn = points(&world, &Settings { size: Some([15, 15]), quality, ..ids(Technique::None) })[15 * 15 / 2];
        let error = drawn.y - world.waves().height(drawn.xz().into(), world.time);
        assert!(error.abs() < 1e-3 && drawn.distance(vertex) < 1e-3, "{error} m at {distance} m, {quality:?}");
    }
}

#[test]
fn levels_of_detail_leave_no_crack() {
    let mut random = fastrand::Rng::with_seed(9);
    let mut world = open_sea(&[wave(0.3, 8.0, 20.0, 0.5)], Camera::default());
    world.set_wind(Some(Wind { speed: 7.0, steepness: 0.4, ..Wind::default() })).unwrap();
    // No wave tops it, and the tiles around it are split and masked.
    let tub = awkward::asset(cuboid([-2.0, -4.0, -1.0], [2.0, 4.0, 1.0], false), BakeOptions::default());
    for round in 0..8 {
        let eye = dvec3(1e3 * random.f64(), 3.0 * 1.6_f64.powi(round), 1e3 * random.f64());
        let heading = glam::DVec2::from_angle(7.0 * random.f64());
        world.camera = Camera::new(eye.into(), (eye + dvec3(heading.x, -0.52, heading.y)).into());
        world.boats = vec![fixed_at(&tub, [eye.x + 2.0 * eye.y * heading.x, 0.0, eye.z + 2.0 * eye.y * heading.y])];
        let quality = [Quality::Low, Quality::High][round as usize % 2];
        let picture = draw(&world, &Settings { size: Some([640, 360]), quality, ..ids(Technique::Volume) });
        assert_eq!(count(&picture, Id::Sky), 0, "round {round}");
    }
}

#[test]
fn nothing_pops_as_the_camera_moves() {
    let mut world = open_sea(&[wave(0.25, 4.0, 20.0, 0.0), wave(0.5, 11.0, 70.0, 0.0)], Camera::default());
    // The eye backs away along the ray to one place, whose drawn height then passes through every level.
    let mut height = |step: f64| {
        let eye = dvec3(0.37, 0.0, 0.81) + dvec3(0.0, 1.0, 0.01) * 3.0 * 1.05_f64.powf(step);
        world.camera = Camera { fov_y: 0.01, ..Camera::new(eye.into(), [0.37, 0.0, 0.81]) };
        points(&world, &Settings { size: Some([1, 1]), quality: Quality::Low, ..ids(Technique::None) })[0].y
    };
    assert!(height(0.0) > 0.5 && height(100.0).abs() < 0.05);
    // A slope flattens when it is halved again and again, and a jump does not.
    let mut spans: Vec<_> = (0..100).map(|step| (f64::from(step), 1.0)).collect();
    while let Some((from, width)) = spans.pop() {
        if (height(from) - height(from + width)).abs() > 0.015 {
            assert!(width > 0.05, "the sea jumps at step {from}");
            spans.extend([(from, width / 2.0), (from + width / 2.0, width / 2.0)]);
        }
    }
}

#[test]
fn a_distant_boat_never_looks_sunk() {
    let mut world = open_sea(&[wave(0.9, 24.0, 0.0, 0.0)], Camera::default());
    let trough = 24.0 * (270.0 - 40.0) / 360.0;
    world.boats.push(Boat::floating(&ROWBOAT, Pose { position: [trough, -0.9 - 0.15, 0.0], ..Pose::default() }));
    for (distance, quality) in
        [60.0, 400.0, 2000.0].into_iter().flat_map(|at| [(at, Quality::Low), (at, Quality::High)])
    {
        world.camera =
            Camera { fov_y: 600.0 / distance, ..Camera::new([trough, 0.4 * distance, distance], [trough, -0.5, 0.0]) };
        let solid = |skip| count(&draw(&world, &Settings { quality, skip, ..ids(Technique::Volume) }), Id::Solid);
        let (shown, whole) = (solid(Vec::new()), solid(vec![dryhull::render::Draw::Sea]));
        assert!(10 * shown > 8 * whole && whole > 300, "{shown} of {whole} at {distance} m, {quality:?}");
    }
}
