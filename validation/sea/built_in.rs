//! The built-in scenes show what their names promise.

use dryhull::hull::OpeningKind;
use dryhull::scene::{Asset, Scene, Technique, World};

use crate::tilt;
use crate::walking::walk_to;

fn load(name: &str) -> World {
    let world = World::load(&Scene::built_in(name).unwrap(), &|_| {}).unwrap();
    assert_eq!(world.warnings(), [""; 0]);
    for model in world.assets().map(|asset| asset.model()) {
        let numbers = [model.mesh.positions.as_flattened(), model.normals.as_flattened(), model.uvs.as_flattened()];
        assert!(numbers.concat().iter().all(|number| number.is_finite()));
    }
    world
}

#[track_caller]
fn assert_stays_dry(world: &mut World, seconds: u32) {
    for _ in 0..seconds * 4 {
        for boat in &world.boats {
            assert_eq!(world.floods(boat), [], "{} at {} s", boat.asset.name(), world.time);
            assert!(tilt(boat) < 40.0);
        }
        world.step(0.25);
    }
}

#[test]
fn the_default_rowboat_floats_dry_with_its_floor_below_the_sea() {
    let mut world = load(Scene::DEFAULT_NAME);
    let (boat, hull) = (&world.boats[0], world.boats[0].asset.hull().unwrap());
    assert!(boat.pose.to_world([0.0, hull.figures().floor_height, 0.0])[1] < -0.05);
    assert_stays_dry(&mut world, 60);
}

#[test]
fn the_storm_does_not_sink_its_boat() {
    let mut world = load("storm");
    assert!(world.waves().max_height() > 1.0);
    for _ in 0..5 {
        world.step(60.0);
        assert!(world.boats[0].flood[0] < 0.3 && tilt(&world.boats[0]) < 60.0, "at {} s", world.time);
    }
}

#[test]
fn the_ship_throws_spray_at_its_bow() {
    let mut world = load("ship");
    let ship = &world.boats[0];
    let at_bow = world.droplets.iter().filter(|droplet| ship.pose.to_upright(droplet.position)[0] > 5.0).count();
    assert!(ship.technique == Technique::PushDown && at_bow > 100 && 2 * at_bow > world.droplets.len(), "{at_bow}");
    assert_stays_dry(&mut world, 20);
}

#[test]
fn the_amphibian_is_seen_from_a_dry_seat_below_the_waterline() {
    let mut world = load("amphibian");
    assert_stays_dry(&mut world, 20);
    let (boat, hull) = (&world.boats[0], world.boats[0].asset.hull().unwrap());
    assert_eq!(hull.volume().space_at(boat.pose.to_upright(world.camera.eye)), Some(0));
}

#[test]
fn the_wreck_is_full_of_sea() {
    let world = load("wreck");
    assert!(world.floods(&world.boats[0]).iter().any(|flood| flood.space == 0 && flood.swamped));
}

#[test]
fn the_harbour_holds_many_dry_boats() {
    let mut world = load("harbour");
    assert!(world.boats.len() > 30);
    assert_stays_dry(&mut world, 5);
}

#[test]
fn the_submarine_is_dry_under_water_and_has_portholes() {
    let mut world = load("submarine");
    let openings = world.boats[0].asset.hull().unwrap().openings();
    assert!(world.camera.eye[1] < 0.0 && openings.iter().filter(|it| it.kind == OpeningKind::Glass).count() > 8);
    assert_stays_dry(&mut world, 5);
}

#[test]
fn the_swamped_boat_fills_and_sinks() {
    let mut world = load("swamped");
    let flood = world.floods(&world.boats[0]);
    assert!(!flood.is_empty() && !flood[0].swamped, "it starts with water of its own: {flood:?}");
    world.step(60.0);
    assert!(world.boats[0].flood[0] == 1.0 && world.boats[0].pose.position[1] < -2.0);
}

#[test]
fn the_ferry_floats_dry_and_can_be_walked_from_a_cabin_under_the_sea_to_the_bridge() {
    let mut world = load("ferry");
    assert_stays_dry(&mut world, 3);
    world.camera = world.stand(&world.boats[0]);
    let route: [(f64, &[[f64; 2]]); 6] = [
        (-3.8, &[[4.5, 0.0], [4.5, 7.0], [4.5, 0.0], [-36.0, 0.0], [-27.0, 0.0]]),
        (-1.2, &[[-27.0, 7.0], [-25.0, 7.0], [-25.0, 0.0], [-27.0, 0.0]]),
        (1.5, &[[-27.0, -6.6], [-23.0, -6.6]]),
        (6.5, &[[-13.0, -6.6], [-13.0, 0.0], [-40.0, 0.0], [1.0, 0.0]]),
        (9.3, &[[8.0, 0.0], [16.0, -3.0]]),
        (12.1, &[[23.0, -3.0]]),
    ];
    for (deck, &[x, z]) in route.into_iter().flat_map(|(deck, places)| places.iter().map(move |place| (deck, place))) {
        let feet = walk_to(&mut world, glam::dvec2(x, z));
        assert!(feet.abs_diff_eq(glam::dvec3(x, deck, z), 0.05), "it is at {feet}, on its way to {x}, {deck}, {z}");
    }
}

#[test]
fn each_cabin_of_the_ferry_is_a_space_with_a_glazed_port_and_its_tender_is_dry() {
    let ferry = Asset::built_in("ferry").unwrap();
    let hull = ferry.hull().unwrap();
    let rows = [-2.45, 0.15].into_iter().flat_map(|y| [(y, -1.0), (y, 1.0)]);
    let ports =
        rows.flat_map(|(y, side)| (0..16).map(move |cabin| glam::vec3(3.0 * cabin as f32 - 22.5, y, side * 8.125)));
    let mut cabins = std::collections::HashSet::new();
    for port in ports {
        let mut panes = hull.openings().iter().filter(|opening| opening.kind == OpeningKind::Glass);
        assert!(panes.any(|pane| port.distance(pane.centre.into()) < 0.1), "no glass at {port}");
        cabins.extend(hull.volume().space_at(port.with_z(port.z / 2.0).into()));
    }
    assert_eq!(cabins.len(), 64);
    assert!(hull.volume().is_dry([-39.0, 7.4, 9.8]));
    assert!(["ramp", "tender"].iter().all(|name| ferry.model().nodes.iter().any(|node| node.name == *name)));
}

#[test]
fn the_holed_ferry_floods_room_by_room() {
    let mut world = load("holed-ferry");
    let wet = [0.0, 20.0, 100.0].map(|seconds| {
        world.step(seconds);
        world.floods(&world.boats[0]).len()
    });
    assert!(wet[0] >= 1 && wet[0] < wet[1] && wet[1] < wet[2], "{wet:?}");
    assert!(!world.boats[0].flooding.jets().is_empty());
    assert!(world.boats[0].asset.hull().unwrap().openings().iter().any(|it| it.kind == OpeningKind::Door(0)));
}

#[test]
fn the_capsized_boat_floats_on_its_air() {
    let mut world = load("capsized");
    world.step(120.0);
    let (boat, floods) = (&world.boats[0], world.floods(&world.boats[0]));
    assert!(tilt(boat) > 160.0 && boat.pose.position[1] > -0.5 && !floods[0].swamped, "{:?} {floods:?}", boat.pose);
}

#[test]
fn an_unknown_name_lists_the_known_ones() {
    let message = Asset::built_in("yacht").unwrap_err().to_string();
    assert!(Asset::built_in_names().all(|name| message.contains(name)));
    assert!(Scene::built_in("yacht").is_none() && Scene::built_in_names().count() == 12);
}
