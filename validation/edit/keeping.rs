//! What an edit must not lose: ids, water, boats, and the hull itself after a failure.

use std::sync::Arc;

use dryhull::hull::{Assembly, AssemblyOptions, EditError, FormatError, Hull, Mesh, Part, PartId};
use dryhull::mask::{Boat, Fleet};
use dryhull::sea::Flooding;
use glam::{DMat4, DQuat, DVec3, IVec3, Vec3, ivec3};

use crate::ships::{self, Player, assemble, block, cuboid};
use crate::{Fixture, capacities, middle_of};

fn id_at(hull: &Hull, block: IVec3) -> u32 {
    hull.space_id(hull.volume().space_at(middle_of(block)).unwrap()).unwrap()
}

fn opening_at(hull: &Hull, block: IVec3) -> u32 {
    let is_there = |it: &dryhull::hull::Opening| Vec3::from(it.centre).distance(middle_of(block).into()) < 0.5;
    hull.opening_id(hull.openings().iter().position(is_there).unwrap()).unwrap()
}

fn water(hull: &Hull, fill: &[f64]) -> f64 {
    hull.spaces().iter().zip(fill).map(|(space, share)| f64::from(space.capacity) * share).sum()
}

#[test]
fn spaces_and_openings_keep_their_ids_and_no_id_is_used_again() {
    let (mut fixture, port, [aft, middle, fore]) =
        (Fixture::new(true), ivec3(14, 4, 0), [2, 8, 14].map(|x| ivec3(x, 2, 2)));
    let one = fixture.remove([port]);
    let three = fixture.add(Fixture::bulkhead(4).chain(Fixture::bulkhead(12)));
    let ids = [aft, middle, fore].map(|at| id_at(&three, at));
    assert!(ids[1] == id_at(&one, middle) && ids[0] != ids[1] && ids[2] != ids[1] && ids[0] != ids[2]);

    // The space that goes has a lower index than the one that is untouched.
    let two = fixture.remove(Fixture::bulkhead(4).chain([ivec3(3, 0, 3), ivec3(3, 0, 4)]));
    assert_eq!([aft, fore].map(|at| id_at(&two, at)), [ids[1], ids[2]]);
    let widened = fixture.remove([port + IVec3::Y]);
    assert!([&three, &two, &widened].iter().all(|hull| opening_at(hull, port) == opening_at(&one, port)));
    assert!(!ids.contains(&id_at(&fixture.add(Fixture::bulkhead(4)), aft)));
}

#[test]
fn water_is_conserved_when_spaces_split_and_merge() {
    let (mut fixture, mut flooding, mut fill) = (Fixture::new(true), Flooding::default(), vec![0.5]);
    flooding.pumps = vec![0.3];
    let one = fixture.assembly.bake().unwrap();
    let (two, total) = (fixture.add(Fixture::bulkhead(5)), water(&one, &fill));
    assert!(flooding.carry_over(&one, &two, &mut fill).unwrap() < 1e-9);
    assert!((water(&two, &fill) - total).abs() < 1e-9, "{fill:?}");
    assert!(fill.len() == 2 && fill.iter().all(|share| (share - 0.5 * 14.0 / 13.0).abs() < 0.04), "{fill:?}");
    assert!((flooding.pumps.iter().sum::<f64>() - 0.3).abs() < 1e-9);

    fill = vec![0.1, 1.0];
    let (total, joined) = (water(&two, &fill), fixture.remove(Fixture::bulkhead(5)));
    assert!(flooding.carry_over(&two, &joined, &mut fill).unwrap() < 1e-9);
    assert!(fill.len() == 1 && (water(&joined, &fill) - total).abs() < 1e-9);

    // A wall in a full room takes the place of some water.
    fill = vec![1.0];
    let walled = fixture.add(Fixture::bulkhead(9));
    let spilled = flooding.carry_over(&joined, &walled, &mut fill).unwrap();
    assert!(
        (spilled - 48.0 * ships::BLOCK.powi(3)).abs() < 1e-3 && fill.iter().all(|&share| share > 0.9999),
        "{fill:?}"
    );
    assert!(flooding.carry_over(&walled, &joined, &mut vec![f64::NAN]).is_err());
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut fixture = Fixture::new(true);
    let (before, id) = (fixture.assembly.to_bytes(), fixture.blocks[&IVec3::ZERO]);
    let shaped = |positions, triangles| Part { mesh: Arc::new(Mesh { positions, triangles }), ..block(IVec3::ZERO) };
    let fan = (0..5000u16).flat_map(|at| [[0.0; 3], [0.1, 0.0, 0.0], [0.0, 0.1, 1e-4 * f32::from(at)]]);
    let refused = [
        ("no triangles", shaped(vec![], vec![])),
        ("uses vertex 2", shaped(vec![[0.0; 3]; 2], vec![[0, 1, 2]])),
        ("not finite", shaped(vec![[f32::NAN; 3]; 3], vec![[0, 1, 2]])),
        ("faces in a chunk", shaped(fan.collect(), (0..5000).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]).collect())),
        ("transform", cuboid(DVec3::NAN, DVec3::ONE, DQuat::IDENTITY)),
        ("no area", cuboid(DVec3::ZERO, DVec3::ZERO, DQuat::IDENTITY)),
        ("from the origin", cuboid(DVec3::X * 1e4, DVec3::ONE, DQuat::IDENTITY)),
        ("chunks: use larger", cuboid(DVec3::splat(900.0), DVec3::ONE, DQuat::IDENTITY)),
    ];
    for (index, (cause, part)) in refused.into_iter().enumerate() {
        assert!(index < 4 || fixture.assembly.set_transform(id, part.transform).is_err(), "{cause}");
        let error = fixture.assembly.add(part).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(fixture.assembly.remove(PartId(9999)), Err(EditError::UnknownPart(9999)));
    fixture.assembly.bake().unwrap();
    assert!(fixture.assembly.to_bytes() == before);
    assert!(Assembly::new(AssemblyOptions { chunk_size: f32::NAN, ..Default::default() }).is_err());
}

#[test]
fn an_edited_hull_saves_loads_and_is_edited_further() {
    let mut ship = assemble(ships::of_blocks(ivec3(40, 8, 10), 9)).unwrap();
    let mut player = Player::new(&ship, 5);
    for _ in 0..60 {
        player.edit(&mut ship).and_then(|()| ship.bake()).unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ship.dryhull");
    ship.save(&path).unwrap();
    assert!(Hull::load(&path).unwrap() == **ship.hull());
    assert!(Hull::from_bytes(&ship.hull().to_bytes()).unwrap() == **ship.hull());
    assert_eq!(Assembly::from_bytes(&ship.hull().to_bytes()).unwrap_err(), FormatError::NoParts);

    let mut loaded = Assembly::load(&path).unwrap();
    let named = |hull: &Hull| {
        let mut openings = Vec::from_iter((0..).zip(hull.openings()).map(|(at, it)| (hull.opening_id(at), it.centre)));
        openings.sort_by_key(|it| it.0);
        (Vec::from_iter((0..).zip(hull.spaces()).map(|(at, it)| (hull.space_id(at), it.clone()))), openings)
    };
    assert!(loaded.parts().eq(ship.parts()));
    assert_eq!(named(loaded.hull()), named(ship.hull()));
    let ids =
        [&mut ship, &mut loaded].map(|it| Vec::from_iter(Fixture::bulkhead(4).map(|at| it.add(block(at)).unwrap())));
    assert_eq!(ids[0], ids[1]);
    let before = loaded.hull().spaces().len();
    assert_eq!(named(&loaded.bake().unwrap()).0, named(&ship.bake().unwrap()).0);
    assert!(loaded.hull().spaces().len() > before);
}

#[test]
fn a_swap_keeps_the_boats_and_their_water_and_changes_few_bytes() {
    let (mut fixture, mut fleet) = (Fixture::new(true), Fleet::new([0.0, 1.0, 0.0]).unwrap());
    let id = fleet.add_hull(fixture.assembly.bake().unwrap());
    let boat = Boat { flood: &[1.0], ..Boat::new(id, DMat4::IDENTITY.to_cols_array_2d()) };
    fleet.set_boats([0.0; 3], [boat]).unwrap();
    let is_dry = |fleet: &Fleet, block: IVec3| fleet.is_dry(middle_of(block).map(f64::from));

    // The work is done on another thread, while this one goes on with the earlier hull.
    let divided = std::thread::scope(|scope| {
        let work = scope.spawn(|| fixture.add(Fixture::bulkhead(5)));
        assert!(!is_dry(&fleet, ivec3(5, 1, 3)));
        work.join().unwrap()
    });
    fleet.replace_hull(id, divided).unwrap();
    assert_eq!(
        [2, 5, 9].map(|x| [1, 4].map(|y| is_dry(&fleet, ivec3(x, y, 3)))),
        [[false, true], [true; 2], [false, true]]
    );

    let revision = fleet.hull_revision();
    fleet.replace_hull(id, fixture.add([ivec3(3, 8, 3)])).unwrap();
    assert!((1..2048).contains(&fleet.hull_changes(revision).map(|range| range.len()).sum::<usize>()));
    // Far enough out for the grid to grow.
    fleet.replace_hull(id, fixture.add([ivec3(-30, 0, 0)])).unwrap();
    assert!([ivec3(3, 8, 3), ivec3(-30, 0, 0), ivec3(9, 4, 3)].iter().all(|&at| is_dry(&fleet, at)));
    assert_eq!(capacities(fleet.hull(id).unwrap()), [4 * 48, 9 * 48]);

    let all = Vec::from_iter(fixture.blocks.keys().copied());
    fleet.replace_hull(id, fixture.remove(all)).unwrap();
    assert!(!is_dry(&fleet, IVec3::ZERO));
    fleet.remove_hull(id).unwrap();
    assert!(fleet.replace_hull(id, fixture.assembly.bake().unwrap()).is_err());
}

#[test]
fn no_edit_panics_or_gives_a_hull_that_cannot_be_used() {
    let play = |seed: u64| {
        let mut bytes = [0; 12 * crate::wild::EDIT_BYTES];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        crate::wild::play(&bytes).hull().spaces().len()
    };
    let seeds = std::env::var("DRYHULL_SHIPS").map_or(20, |count| count.parse().unwrap());
    assert!((0..seeds).map(play).sum::<usize>() > 10);
}
