//! Probes, buoyancy and splashes.

use dryhull::hull::{BakeOptions, Hull, Up};
use dryhull::scene::{Boat, Camera, Pose, World};
use dryhull::sea::{Afloat, Body, DENSITY, GRAVITY, Sample, Splash, Trim, Wave};
use glam::{DMat4, DVec3, Vec3};

use crate::support::awkward;
use crate::support::hulls::cuboid;
use crate::{CRATE, ROWBOAT, TUB, after, alone, assert_within, baked, pose, tilt};

fn calm(_: [f64; 2]) -> f64 {
    0.0
}

fn splashes(boat: &Boat, velocity: [f64; 3]) -> Vec<Splash> {
    let afloat = Afloat::new(boat.asset.hull().unwrap(), &boat.transform(), &calm).unwrap();
    afloat.splashes(&Body { velocity, ..Body::default() })
}

#[test]
fn probes_lie_in_the_hull_and_share_its_volume() {
    for asset in [&*TUB, &*ROWBOAT, &baked(awkward::catamaran())] {
        let hull = asset.hull().unwrap();
        let volume: f32 = hull.probes().iter().map(|probe| probe.volume).sum();
        assert_within(0.005, volume.into(), hull.figures().enclosed_volume.into());
        assert!(hull.probes().iter().all(|probe| hull.volume().is_dry(probe.centre)));
        assert_eq!(Hull::from_bytes(&hull.to_bytes()).unwrap().probes(), hull.probes());
    }
}

#[test]
fn a_box_floats_at_the_draught_that_archimedes_gives() {
    for (asset, scale) in [(&*CRATE, 1.0), (&*TUB, 1.0), (&*CRATE, 0.02), (&*TUB, 20.0)] {
        for draught in [0.05, 0.3, 0.75] {
            let mass = DENSITY * 8.0 * draught * f64::powi(scale, 3);
            let start = Pose { scale, ..pose(0.0, 0.0) };
            let boat = after(30.0, Boat { mass: Some(mass / 2.0), load: mass / 2.0, ..Boat::floating(asset, start) });
            assert_within(0.02, -boat.pose.position[1], draught * scale);
            assert!(tilt(&boat) < 0.1 && boat.flood.iter().all(|&share| share == 0.0));
        }
    }
}

#[test]
fn a_round_hull_floats_at_the_draught_of_its_volume() {
    let hull = ROWBOAT.hull().unwrap();
    for draught in [0.1, 0.2, 0.35] {
        let mut displacement = 0.0;
        for (x, z) in (0..420).flat_map(|x| (0..160).map(move |z| (x as f32 * 0.01 - 2.095, z as f32 * 0.01 - 0.795))) {
            hull.volume().trace([x, 0.0, z], [0.0, 1.0, 0.0], draught, |_, span| {
                displacement += 1e-4 * f64::from(span.end - span.start)
            });
        }
        assert_within(0.02, Trim::displacing(hull, displacement).waterline, draught.into());
    }
}

#[test]
fn a_deep_box_follows_a_long_wave_and_does_not_overshoot_it() {
    let mut world = World::new(Camera::default(), Vec::new());
    world.set_waves(&[Wave { amplitude: 0.5, wavelength: 30.0, direction: 90.0, ..Wave::default() }]).unwrap();
    world.launch(Boat { mass: Some(DENSITY * 8.0 * 0.7), ..Boat::floating(&CRATE, Pose::default()) });
    for _ in 0..100 {
        world.step(0.2);
        let [x, y, z] = world.boats[0].pose.to_world([0.0, 0.7, 0.0]);
        assert!((y - world.waves().height([x, z], world.time)).abs() < 0.04, "at {} s", world.time);
    }
}

#[test]
fn a_heeled_box_rights_itself() {
    for heel in [10.0, -45.0, 80.0] {
        let boat = after(20.0, Boat::floating(&CRATE, pose(-0.4, heel)));
        assert!(tilt(&boat) < 0.1, "from {heel} degrees it came to {}", tilt(&boat));
    }
}

#[test]
fn a_cork_that_is_let_go_under_water_settles_on_the_surface() {
    for (mass, heel) in [(1e-3, 20.0), (1.0, 5.0), (1.0, 30.0), (20.0, 5.0), (150.0, 30.0)] {
        let boat = after(30.0, Boat { mass: Some(mass), ..Boat::floating(&CRATE, pose(-3.0, heel)) });
        assert!(
            boat.pose.position[1].abs() < 0.02 && boat.velocity[1].abs() < 0.01 && tilt(&boat) < 0.1,
            "{mass} kg: {:?}",
            boat.pose
        );
    }
}

#[test]
fn a_host_brings_its_own_sea_axes_and_scale() {
    let mesh = cuboid([-2.0, 0.0, -1.0], [2.0, 1.0, 1.0], true).mapped(|point| Up::Z.to_model(point));
    let hull = Hull::bake(&mesh, &BakeOptions { up: Up::Z, cells: Some(64), ..BakeOptions::default() }).unwrap();
    let place = DVec3::new(5e5, 100.0, 0.0);
    let transform = DMat4::from_translation(place)
        * DMat4::from_scale(DVec3::new(-2.0, 3.0, 0.5))
        * DMat4::from_rotation_x(-90f64.to_radians());
    let body = Body { mass: 1e4, centre_of_mass: place.into(), ..Body::default() };
    let forces = |sea: &dyn Fn([f64; 2]) -> Sample| {
        Afloat::new(&hull, &transform.to_cols_array_2d(), &sea).unwrap().forces(&body, &[], 1.0 / 60.0)
    };

    let lake = forces(&|_| 101.0.into());
    assert_within(0.01, lake.displaced, 8.0);
    assert_within(0.01, lake.force[1], DENSITY * GRAVITY * 8.0);
    assert!(DVec3::from(lake.torque).length() < 0.01 * lake.force[1]);
    assert_eq!(forces(&|_| 99.0.into()).force, [0.0; 3]);
    // Higher water at +X lifts that end.
    assert!(forces(&|[x, _]| (101.0 + 0.1 * (x - place.x)).into()).torque[2] > 0.1 * lake.force[1]);
    let [along, across] = [Vec3::X, Vec3::Z]
        .map(|flow| forces(&|_| Sample { height: 101.0, velocity: flow.into(), acceleration: 0.0 }).force);
    assert!(along[0] > 0.0 && across[2] > 4.0 * along[0]);

    for bad in [DMat4::ZERO, DMat4::NAN, transform.transpose()] {
        assert!(Afloat::new(&hull, &bad.to_cols_array_2d(), &calm).is_err());
    }
}

#[test]
fn a_splash_grows_with_the_speed_of_entry_and_starts_outside_the_hull() {
    let boat = Boat::fixed(&ROWBOAT, pose(-0.15, 0.0));
    let flow = |speed: f64| splashes(&boat, [0.0, -speed, 0.0]).iter().map(|splash| splash.flow).sum::<f64>();
    assert_eq!([flow(-3.0), flow(0.0), flow(0.2)], [0.0; 3]);
    assert!(0.0 < flow(1.0) && 2.0 * flow(1.0) < flow(3.0));
    for splash in splashes(&boat, [0.0, -3.0, 0.0]) {
        assert_eq!(splash.speed, 3.0);
        assert!(splash.position[1].abs() < 1e-9 && splash.velocity[1] > 0.0);
        assert!(!ROWBOAT.hull().unwrap().volume().is_dry(boat.pose.to_upright(splash.position)));
    }
    let bow_wave = splashes(&boat, [4.0, 0.0, 0.0]);
    assert!(!bow_wave.is_empty() && bow_wave.iter().all(|splash| splash.position[0] > 0.0), "{bow_wave:?}");
}

#[test]
fn a_boat_in_the_air_or_deep_down_makes_no_splash() {
    for height in [0.05, 5.0, -3.0] {
        assert_eq!(splashes(&Boat::fixed(&ROWBOAT, pose(height, 0.0)), [9.0, -9.0, 0.0]), []);
    }
}

#[test]
fn a_dropped_boat_throws_spray_when_it_lands_and_none_from_inside_itself() {
    let mut world = alone(Boat::floating(&ROWBOAT, pose(1.0, 0.0)));
    world.spray = true;
    world.step(0.4);
    assert!(world.boats[0].pose.position[1] > 0.0 && world.droplets.is_empty());
    let mut most = 0;
    for _ in 0..30 {
        let pose = world.boats[0].pose;
        world.step(World::TICK);
        most = most.max(world.droplets.len());
        for droplet in world.droplets.iter().filter(|droplet| f64::from(droplet.age) < 1.5 * World::TICK) {
            let start = DVec3::from(droplet.position) - Vec3::from(droplet.velocity).as_dvec3() * World::TICK;
            assert!(!ROWBOAT.hull().unwrap().volume().is_dry(pose.to_upright(start.into())));
        }
    }
    assert!(most > 100, "{most} droplets");
    world.step(10.0);
    assert_eq!(world.droplets, []);
}
