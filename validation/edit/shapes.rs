//! What each kind of edit makes: spaces, openings, lids and probes with known sizes.

use std::sync::Arc;

use dryhull::hull::OpeningKind::{Doorway, End, Top, Window};
use dryhull::hull::{Assembly, AssemblyOptions, Content, LidShape, Mesh, Part, Up};
use dryhull::sea::Trim;
use glam::{DMat4, DQuat, DVec3, Vec3, dvec3, ivec3};

use crate::ships::{self, BLOCK, CUBE, assemble, cuboid, places};
use crate::{Fixture, capacities, middle_of, openings};

#[test]
fn a_raft_has_no_space_until_its_walls_stand() {
    let mut fixture = Fixture::new(false);
    let walls = Vec::from_iter(fixture.blocks.keys().copied().filter(|at| at.y > 0));
    let raft = fixture.remove(walls.clone());
    assert_eq!((capacities(&raft), openings(&raft)), (vec![], vec![]));
    assert!((Trim::natural(&raft).waterline - BLOCK / 2.0).abs() < 0.15 * BLOCK);

    let boat = fixture.add(walls.into_iter().filter(|at| at.y <= 2));
    assert_eq!((capacities(&boat), openings(&boat)), (vec![14 * 2 * 8], vec![(Top, 14 * 8)]));
    assert_eq!(boat.volume().content(middle_of(ivec3(5, 0, 5))), Content::Solid);
    let displaced: f32 = boat.probes().iter().map(|probe| probe.volume).sum();
    assert!((f64::from(displaced) / BLOCK.powi(3) - 16.0 * 3.0 * 10.0).abs() < 0.1);
}

#[test]
fn taking_a_block_out_makes_an_opening_wherever_it_was() {
    for has_deck in [false, true] {
        let mut fixture = Fixture::new(has_deck);
        let whole = fixture.assembly.bake().unwrap();
        let tops = Vec::from_iter((!has_deck).then_some((Top, 14 * 8)));
        let in_deck = has_deck.then_some((ivec3(7, 7, 4), Top));
        let holes =
            [ivec3(5, 3, 0), ivec3(15, 2, 6), ivec3(3, 1, 9), ivec3(8, 0, 4), ivec3(1, 0, 1)].map(|at| (at, Window));
        for (at, kind) in holes.into_iter().chain(in_deck) {
            let holed = fixture.remove([at]);
            assert_eq!(capacities(&holed), [capacities(&whole)[0] + 1], "{at}");
            assert_eq!(openings(&holed), [&tops[..], &[(kind, 1)]].concat(), "{at}");
            assert_eq!(openings(&fixture.add([at])), tops, "{at}");
        }
        // Two in line leave the air between them dry.
        let through = fixture.remove([ivec3(5, 3, 0), ivec3(5, 3, 9)]);
        assert_eq!(openings(&through), [&tops[..], &[(Window, 1); 2]].concat());
    }
}

#[test]
fn a_new_wall_divides_a_space_and_a_hole_in_it_is_a_doorway() {
    for x in 3..12 {
        let mut fixture = Fixture::new(true);
        let mut rooms = [(x - 1) as u32 * 48, (14 - x) as u32 * 48];
        rooms.sort_unstable();
        let divided = fixture.add(Fixture::bulkhead(x));
        assert_eq!((capacities(&divided), openings(&divided)), (rooms.into(), vec![]));
        let door = fixture.remove(places(ivec3(1, 4, 2)).map(|at| at + ivec3(x, 1, 2 + x % 4)));
        assert_eq!((door.spaces().len(), openings(&door)), (2, vec![(Doorway, 8)]), "{x}");
    }
}

#[test]
fn a_dock_a_tunnel_and_a_bell_are_dry_up_to_their_mouths_and_a_well_is_not() {
    let mut fixture = Fixture::new(true);
    assert_eq!(openings(&fixture.remove(Fixture::bulkhead(0))), [(End, 48)]);
    let tunnel = fixture.remove(Fixture::bulkhead(15));
    assert_eq!((capacities(&tunnel), openings(&tunnel)), (vec![16 * 48], vec![(End, 48); 2]));

    let floor = || places(ivec3(14, 1, 8)).map(|at| at + ivec3(1, 0, 1));
    let bell = Fixture::new(true).remove(floor());
    assert_eq!((capacities(&bell), openings(&bell)), (vec![14 * 7 * 8], vec![(End, 14 * 8)]));
    assert_eq!(capacities(&Fixture::new(false).remove(floor())), [0; 0]);
}

#[test]
fn the_lids_follow_the_rim() {
    let mut fixture = Fixture::new(false);
    for (rim, hull) in [
        (8, fixture.assembly.bake().unwrap()),
        (7, fixture.remove([ivec3(6, 7, 0)])),
        (8, fixture.add([ivec3(6, 7, 0)])),
    ] {
        let (lid, height) = (hull.lid(LidShape::Flat), rim as f32 * BLOCK as f32);
        assert!(lid.positions.iter().all(|point| (point[1] - height).abs() < 0.005), "{lid:?}");
        let area = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).y / 2.0;
        let area: f32 = lid.corners().map(|corners| area(corners.map(Vec3::from))).sum();
        assert!((f64::from(area) / BLOCK.powi(2) - 14.0 * 8.0).abs() < 0.5, "{area}");
        assert!(
            (hull.figures().rim_height - height).abs() < 0.005 && (hull.figures().floor_height - 0.4).abs() < 0.005
        );
    }
}

#[test]
fn the_cracks_between_planks_are_closed() {
    let plank = |centre: DVec3, size: DVec3| cuboid(centre, size, DQuat::IDENTITY);
    let mut parts = Vec::new();
    for middle in (0..10).map(|row| 0.15 + 0.3 * f64::from(row)) {
        parts.push(plank(dvec3(3.0, -0.05, middle), dvec3(6.0, 0.1, 0.295)));
        parts.extend([0.05, 2.95].map(|z| plank(dvec3(3.0, middle, z), dvec3(6.0, 0.295, 0.1))));
        parts.extend([0.05, 2.5, 5.95].map(|x| plank(dvec3(x, middle, 1.5), dvec3(0.1, 0.295, 2.8))));
    }
    let hull = assemble(parts).unwrap().bake().unwrap();
    let found = Vec::from_iter(hull.spaces().iter().map(|space| space.capacity));
    assert_eq!(found.len(), 2, "{found:?}");
    assert!(
        found.iter().zip([3.35, 2.35]).all(|(found, length)| (found / (length * 2.8 * 3.0) - 1.0).abs() < 0.01),
        "{found:?}"
    );
    assert_eq!(Vec::from_iter(hull.openings().iter().map(|it| it.kind)), [Top, Top]);
}

#[test]
fn panels_and_hollow_parts_keep_the_sea_out_in_any_units_with_either_axis_up() {
    let open_box = Mesh { triangles: [&CUBE.triangles[..6], &CUBE.triangles[8..]].concat(), ..Mesh::clone(&CUBE) };
    let mut thick_box = Mesh::clone(&CUBE);
    thick_box.append(&CUBE.mapped(|point| point.map(|it| it / 2.0)));
    for (up, unit) in [(Up::Y, 1.0), (Up::Z, 100.0)] {
        for (mesh, capacity, opening_count) in [(&open_box, 64.0, 1), (&thick_box, 8.0, 0)] {
            let mut assembly = Assembly::new(AssemblyOptions { up, chunk_size: 1.5 * unit }).unwrap();
            let transform = DMat4::from_scale(DVec3::splat(4.0 * f64::from(unit))).to_cols_array_2d();
            assembly.add(Part { mesh: Arc::new(mesh.mapped(|point| up.to_model(point))), transform }).unwrap();
            let hull = assembly.bake().unwrap();
            assert_eq!((hull.spaces().len(), hull.openings().len()), (1, opening_count));
            assert!((hull.spaces()[0].capacity / unit.powi(3) / capacity - 1.0).abs() < 1e-3);
            assert!(hull.openings().iter().all(|it| it.kind == Top && (it.sill / unit - 2.0).abs() < 1e-3));
        }
    }
}

#[test]
fn a_ship_of_planks_has_its_rooms_and_taking_any_plank_from_its_bottom_holes_it() {
    let mut ship = assemble(ships::of_planks(8, 24, 6.0, &mut fastrand::Rng::with_seed(2))).unwrap();
    let whole = ship.bake().unwrap();
    let kinds = Vec::from_iter(whole.openings().iter().map(|it| (it.kind, it.area, it.centre)));
    assert!(
        whole.spaces().len() == 2 && kinds.len() == 2 && kinds.iter().all(|it| it.0 == Top),
        "{:?} {kinds:?}",
        capacities(&whole)
    );
    let is_low = |part: &Part| part.transform[3][1] < 2.0 && part.transform[0][0] > 2.0;
    let planks = Vec::from_iter(ship.parts().filter(|(_, part)| is_low(part)).map(|(id, _)| id));
    for id in planks.into_iter().step_by(5) {
        let plank = ship.remove(id).unwrap();
        let (holed, [x, y, z, _]) = (ship.bake().unwrap(), plank.transform[3].map(|it| it as f32));
        let new = Vec::from_iter(holed.openings()[2..].iter().map(|it| (it.area, Vec3::from(it.centre))));
        let area: f32 = new.iter().map(|it| it.0).sum();
        assert!((0.3..3.0).contains(&area) && new[0].1.distance(Vec3::new(x, y, z)) < 1.0, "{x} {y} {z}: {new:?}");
        assert_eq!(holed.spaces().len(), 2, "{x} {y} {z}");
        ship.add(plank).unwrap();
    }
}
