//! What boats and scenes do when they are told little, and the scene keys for doors and air.

use std::fmt::Write;
use std::sync::Arc;

use dryhull::hull::Mesh;
use dryhull::scene::{Asset, Boat, Camera, Pose, Scene, SceneError, Seabed, World};
use dryhull::sea::Wind;

use crate::rooms::*;
use crate::support::awkward;
use crate::support::hulls::cuboid;
use crate::{ROWBOAT, TUB, pose, tilt};

/// Loads a scene beside a file `boat.obj` with these objects.
fn load(text: &str, objects: &[(&str, Mesh)]) -> (Result<World, SceneError>, tempfile::TempDir) {
    let (folder, mut obj, mut base) = (tempfile::tempdir().unwrap(), String::new(), 1);
    for (name, mesh) in objects {
        writeln!(obj, "o {name}").unwrap();
        mesh.positions.iter().for_each(|[x, y, z]| writeln!(obj, "v {x} {y} {z}").unwrap());
        for [a, b, c] in mesh.triangles.iter().map(|triangle| triangle.map(|corner| corner + base)) {
            writeln!(obj, "f {a} {b} {c}").unwrap();
        }
        base += mesh.positions.len() as u32;
    }
    std::fs::write(folder.path().join("boat.obj"), obj).unwrap();
    (Scene::parse(text, folder.path().join("scene.toml")).and_then(|scene| World::load(&scene, &|_| {})), folder)
}

/// Fails unless a point of the hull stays above a flat sea and the boat dry, in a scene and when it is shown alone.
#[track_caller]
fn assert_floats_clear(asset: &Arc<Asset>, point: [f32; 3]) {
    let mut scene = World::new(Camera::default(), Vec::new());
    scene.launch(Boat::floating(asset, Pose::default()));
    for mut world in [scene, World::around(asset)] {
        world.step(30.0);
        let boat = &world.boats[0];
        let [x, y, z] = boat.pose.to_world(point);
        assert!(y > world.waves().height([x, z], world.time) && tilt(boat) < 10.0, "{:?}", boat.pose);
        assert_eq!((world.floods(boat), boat.sealed), (Vec::new(), false));
    }
}

#[test]
fn a_boat_floats_with_its_lowest_port_clear() {
    let port = [[-0.4, 1.2, 2.0], [0.4, 1.8, 4.0]];
    assert_floats_clear(&bake(house([[-10.0, 0.0, -3.0], [10.0, 5.0, 3.0]], &[], &[port])), [0.0, 1.0, 3.0]);
}

#[test]
fn the_port_of_one_small_cabin_is_kept_clear_too() {
    let (cabin, port) = ([[0.0, 1.0, 3.0], [2.0, 3.0, 5.0]], [[0.8, 1.8, 4.0], [1.2, 2.2, 6.0]]);
    let parts = [house([[-30.0, 0.0, -5.0], [30.0, 8.0, 5.0]], &[], &[port]), house(cabin, &[], &[port])];
    assert_floats_clear(&bake(awkward::joined(parts)), [1.0, 1.7, 5.0]);
}

#[test]
fn a_boat_floats_with_the_sill_of_its_open_stern_clear() {
    let inner = [[-3.0, 0.15, -0.9], [2.9, 0.9, 0.9]];
    let lining = house(inner, &[], &[all_at(0.9), [[-3.0, 0.0, -1.0], [-3.0, 1.0, 1.0]]]);
    let mesh = awkward::joined([
        house([[-3.0, 0.0, -1.0], [3.0, 0.9, 1.0]], &[], &[[[-4.0, 0.15, -0.9], [2.9, 1.0, 0.9]]]),
        lining,
    ]);
    assert_floats_clear(&bake(mesh), [-3.0, 0.15, 0.0]);
}

#[test]
fn a_boat_floats_with_its_deck_clear_however_tall_its_superstructure() {
    for top in [3.0, 6.0, 14.0] {
        let parts =
            [cuboid([-10.0, 0.0, -3.0], [10.0, 2.0, 3.0], true), cuboid([-9.0, 2.0, -3.0], [7.0, top, 3.0], true)];
        assert_floats_clear(&bake(awkward::joined(parts)), [10.0, 1.7, 0.0]);
    }
}

#[test]
fn a_gap_in_the_bottom_of_a_model_sinks_it_only_if_it_is_given_a_mass() {
    let asset =
        bake(house([[-3.0, 0.0, -1.0], [3.0, 1.5, 1.0]], &[], &[[[-3.0, 0.02, -0.1], [-3.0, 0.2, 0.1]], all_at(1.5)]));
    assert_floats_clear(&asset, [0.0, 1.0, 0.0]);
    assert!(crate::after(5.0, Boat { mass: Some(5e3), ..Boat::floating(&asset, pose(-0.4, 0.0)) }).flood[0] > 0.0);
}

#[test]
fn another_wind_gives_the_world_that_the_scene_would_with_that_wind() {
    let under =
        |speed| load(&format!("[wind]\nspeed = {speed}\n[[boat]]\nmodel = 'builtin:dinghy'\nafloat = true"), &[]);
    let (mut changed, mut written) = (under(2).0.unwrap(), under(20).0.unwrap());
    changed.restart_in(Some(Wind { speed: 20.0, ..changed.wind().unwrap() })).unwrap();
    [&mut changed, &mut written].into_iter().for_each(|world| world.seek(5.0));
    assert_eq!(changed.to_scene().unwrap(), written.to_scene().unwrap());
}

#[test]
fn a_boat_that_sinks_is_sunk_at_every_later_time() {
    // The second takes several times as long as one step simulates.
    for area in [0.1, 0.008] {
        let mut start = World::new(Camera::default(), Vec::new());
        start.seabed = Some(Seabed { depth: 5.0 });
        start.launch(Boat { breaches: breach([0.0; 3], area), ..Boat::floating(&TUB, Pose::default()) });
        for time in if area > 0.01 { [125.0, 1e6] } else { [900.0, 1e6] } {
            let mut world = start.clone();
            world.seek(time);
            assert!(world.boats[0].pose.position[1] < -3.9 && (world.time - time).abs() < 1e-3, "{area} at {time}");
        }
    }
}

#[test]
fn a_sunken_boat_rests_on_the_seabed_however_far_it_is_from_the_first() {
    let sunk =
        |x| Boat { flood: vec![1.0], ..Boat::floating(&ROWBOAT, Pose { position: [x, -1.0, 0.0], ..Pose::default() }) };
    let mut world = World::new(Camera::default(), vec![sunk(0.0), sunk(6e3), sunk(-2e5)]);
    world.seabed = Some(Seabed { depth: 3.0 });
    world.step(20.0);
    world.boats.iter().for_each(|boat| assert!((-3.1..-2.7).contains(&boat.pose.position[1]), "{:?}", boat.pose));
}

#[test]
fn boats_that_float_in_one_place_are_named_and_not_thrown() {
    let apart = "[[boat]]\nmodel = 'builtin:dinghy'\nposition = [20, 0, 0]\n";
    let mut world = load(&format!("{apart}{}", "[[boat]]\nmodel = 'builtin:dinghy'\n".repeat(100)), &[]).0.unwrap();
    let [warning] = &world.warnings()[..] else { panic!("{:?}", world.warnings()) };
    assert!(warning.starts_with("boats 1, 2, 3,") && warning.contains("92 more") && warning.contains("`position`"));
    world.step(0.5);
    assert!(world.boats.iter().all(|boat| boat.velocity.iter().all(|speed| speed.abs() < 0.5)));
}

fn two_rooms(keys: &str) -> (Result<World, SceneError>, tempfile::TempDir) {
    let leaf = [[-0.03, 0.0, -0.4], [0.03, 1.8, 0.4]];
    let hull = house([[-6.0, 0.0, -2.0], [5.0, 3.0, 2.0]], &[0.0], &[leaf]);
    let objects = [("Hull", hull), ("Door", cuboid(leaf[0], leaf[1], true))];
    load(&format!("[[boat]]\nmodel = 'boat.obj'\nmotion = 'fixed'\nflood = [0.5]\n{keys}"), &objects)
}

#[test]
fn events_open_and_shut_a_door_and_survive_seeking_and_saving() {
    let events = "[[boat.event]]\ntime = 3\nshut = 'Door'\n[[boat.event]]\ntime = 1\nopen = 'Door'";
    let (world, _folder) = two_rooms(&format!("doors = ['Door']\nairtight = true\n{events}"));
    let mut world = world.unwrap();
    assert_eq!(world.warnings(), [""; 0]);
    let [early, open, shut, late, again] = [1.0, 2.0, 3.0, 9.0, 2.0].map(|time| {
        world.seek(time);
        world.boats[0].flood[1]
    });
    assert!(early == 0.0 && open > 0.0 && shut > open && late == shut && again == open);

    let mut copy = World::load(&world.to_scene().unwrap(), &|_| {}).unwrap();
    copy.seek(9.0);
    crate::assert_within(1e-6, copy.boats[0].flood[1], late);
}

#[test]
fn a_ray_picks_a_door_or_a_point_on_a_wall() {
    let world = two_rooms("doors = ['Door']\nposition = [100, 0, 0]\nscale = 2").0.unwrap();
    let pick = |direction| world.pick([96.0, 2.0, 0.0], direction).unwrap();
    assert_eq!([pick([1.0, 0.0, 0.0]).door, pick([0.0, 0.0, 1.0]).door], [Some(0), None]);
    assert!(glam::Vec3::from(pick([0.0, 0.0, 1.0]).position).abs_diff_eq(glam::vec3(-2.0, 1.0, 2.0), 1e-4));
    assert_eq!(world.pick([0.0; 3], [0.0, 1.0, 0.0]), None);
}

#[test]
fn a_mistake_in_doors_or_events_is_explained() {
    for (keys, words) in [
        ("doors = ['Gate']", "no node \"Gate\""),
        ("[[boat.event]]\ntime = 1\nopen = 'Door'", "list it in `doors`"),
        ("doors = ['Door']\n[[boat.event]]\ntime = 1", "exactly one of"),
        ("doors = ['Door']\n[[boat.event]]\ntime = nan\nopen = 'Door'", "`time` holds NaN"),
        ("doors = ['Door']\nopen = [1, 1]", "lists 2 doors"),
        ("pumps = [1, 1, 1]", "lists 3 spaces"),
        ("pumps = [-1]", "`pumps` holds -1"),
    ] {
        let message = two_rooms(keys).0.unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    let loose = [
        ("Hull", cuboid([-2.0, 0.0, -1.0], [2.0, 1.0, 1.0], false)),
        ("Flag", cuboid([0.0, 2.0, 0.0], [1.0, 3.0, 0.01], true)),
    ];
    let world = load("[[boat]]\nmodel = 'boat.obj'\ndoors = ['Flag']", &loose).0.unwrap();
    assert!(world.warnings()[0].contains("the door \"Flag\" parts no space"));
}
