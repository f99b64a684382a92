//! Nodes that come and go in a scene, and the raft of blocks.

use std::fmt::Write;

use dryhull::scene::{Boat, Scene, World};
use glam::{DMat4, DQuat, DVec3, Vec3};

use crate::capacities;
use crate::ships::cuboid;

/// An open barge with a `Bulkhead`, and with a `Plank` low in its side.
fn barge(keys: &str) -> Result<World, String> {
    let pieces = [
        ("Hull", [0.0, -0.05, 0.0], [8.0, 0.1, 3.0]),
        ("Hull", [-3.95, 0.75, 0.0], [0.1, 1.5, 2.8]),
        ("Hull", [3.95, 0.75, 0.0], [0.1, 1.5, 2.8]),
        ("Hull", [0.0, 0.75, -1.45], [8.0, 1.5, 0.1]),
        ("Hull", [0.0, 0.9, 1.45], [8.0, 1.2, 0.1]),
        ("Hull", [-1.0, 0.15, 1.45], [6.0, 0.3, 0.1]),
        ("Hull", [3.5, 0.15, 1.45], [1.0, 0.3, 0.1]),
        ("Plank", [2.5, 0.15, 1.45], [1.0, 0.3, 0.1]),
        ("Bulkhead", [1.0, 0.75, 0.0], [0.1, 1.5, 2.8]),
    ];
    let (folder, mut text) = (tempfile::tempdir().unwrap(), String::new());
    for (name, centre, size) in pieces {
        let part = cuboid(centre.into(), size.into(), DQuat::IDENTITY);
        writeln!(text, "o {name}").unwrap();
        for corners in part.mesh.corners() {
            for at in
                corners.map(|at| DMat4::from_cols_array_2d(&part.transform).transform_point3(Vec3::from(at).into()))
            {
                writeln!(text, "v {} {} {}", at.x, at.y, at.z).unwrap();
            }
            writeln!(text, "f -3 -2 -1").unwrap();
        }
    }
    std::fs::write(folder.path().join("barge.obj"), text).unwrap();
    let path = folder.path().join("scene.toml");
    std::fs::write(&path, format!("[[boat]]\nmodel = 'barge.obj'\nafloat = true\n{keys}")).unwrap();
    let world = Scene::load(&path).and_then(|scene| World::load(&scene, &|_| {})).map_err(|error| error.to_string())?;
    // What the viewer would save loads as the same boat.
    let saved = World::load(&world.to_scene().unwrap(), &|_| {}).unwrap();
    assert_eq!(
        (spaces(&saved.boats[0]), saved.boats[0].edits.len()),
        (spaces(&world.boats[0]), world.boats[0].edits.len())
    );
    Ok(world)
}

fn event(time: f64, key: &str, node: &str) -> String {
    format!("[[boat.event]]\ntime = {time}\n{key} = '{node}'\n")
}

fn spaces(boat: &Boat) -> usize {
    capacities(boat.asset.hull().unwrap()).len()
}

fn water(boat: &Boat) -> f64 {
    boat.asset.hull().unwrap().spaces().iter().zip(&boat.flood).map(|(it, share)| f64::from(it.capacity) * share).sum()
}

#[test]
fn a_boat_takes_in_water_only_while_its_plank_is_out_and_seeking_back_mends_it() {
    let mut world = barge(&(event(3.0, "add", "Plank") + &event(1.0, "remove", "Plank"))).unwrap();
    let (mass, mut amounts) = (world.boats[0].total_mass(), Vec::new());
    for seconds in [0.9, 1.0, 1.2, 5.0] {
        world.step(seconds);
        amounts.push(water(&world.boats[0]));
    }
    assert!(amounts[0] == 0.0 && amounts[1] > 0.1 && amounts[2] > amounts[1], "{amounts:?}");
    assert!((amounts[3] - amounts[2]).abs() < 1e-6 && world.boats[0].total_mass() == mass, "{amounts:?}");
    world.seek(1.9);
    assert_eq!(water(&world.boats[0]), amounts[1]);
}

#[test]
fn a_wall_that_comes_and_goes_divides_the_water_and_loses_none() {
    let keys = format!(
        "ignore = ['Bulkhead']\nflood = 0.1\n{}{}",
        event(1.0, "add", "Bulkhead"),
        event(2.0, "remove", "Bulkhead")
    );
    let mut world = barge(&keys).unwrap();
    let before = water(&world.boats[0]);
    for count in [1, 2, 1] {
        world.step(0.8);
        assert!(spaces(&world.boats[0]) == count && (water(&world.boats[0]) - before).abs() < 1e-6 && before > 3.0);
    }
}

#[test]
fn an_event_that_names_no_node_is_refused() {
    let error = barge(&event(1.0, "remove", "Mast")).unwrap_err();
    assert!(error.contains("event 0") && error.contains("Mast"), "{error}");
}

#[test]
fn the_shipyard_dries_once_its_hole_is_shut_and_floods_when_it_is_holed_again() {
    let mut world = World::load(&Scene::built_in("shipyard").unwrap(), &|_| {}).unwrap();
    let click = |world: &mut World, target: [f32; 3], is_placed: bool| {
        let (boat, eye) = (&world.boats[0], world.boats[0].pose.to_world([0.25, 0.4, 0.0]));
        let way = DVec3::from(boat.pose.to_world(target)) - DVec3::from(eye);
        let block = world.pick(eye, way.into()).unwrap().blocks.unwrap()[usize::from(is_placed)];
        let asset = boat.asset.with_block(block, is_placed).unwrap();
        world.boats[0].replace_asset(asset);
        world.boats[0].bail = f64::from(is_placed);
        world.step(20.0);
        (block, water(&world.boats[0]))
    };
    assert!(water(&world.boats[0]) > 2.0);
    assert_eq!(click(&mut world, [0.25, 0.0, -1.75], true), ([0, 0, -4], 0.0));
    let saved = World::load(&world.to_scene().unwrap(), &|_| {}).unwrap();
    assert_eq!(saved.boats[0].asset.hull().unwrap().openings().len(), 1);
    let (block, water) = click(&mut world, [2.5, 0.25, 0.25], false);
    assert!(block == [5, 0, 0] && water > 0.5 && world.boats[0].pose.position[1] > -0.9, "{water}");
}
