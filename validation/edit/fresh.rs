//! Random edits give what a fresh bake of the same parts gives, and the judge finds no fault with that.

use std::sync::Arc;

use dryhull::hull::{Assembly, Content, Hull, LidShape, Mesh, Part};
use dryhull::import::{Material, Model, Node};
use dryhull::mask::{self, Fleet, HullId};
use dryhull::reference::{Reference, Verdict};
use dryhull::scene::{Asset, Boat, Camera, Pose, World};
use fastrand::Rng;
use glam::{DMat4, DQuat, Vec3, ivec3};

use crate::capacities;
use crate::ships::{self, Player, assemble};

fn small_ships(seed: u64) -> [Vec<Part>; 2] {
    [ships::of_blocks(ivec3(40, 8, 10), 9), ships::of_planks(5, 18, 4.5, &mut Rng::with_seed(seed))]
}

fn one_mesh(ship: &Assembly) -> Mesh {
    let mut mesh = Mesh::default();
    for (_, Part { mesh: own, transform }) in ship.parts() {
        let transform = DMat4::from_cols_array_2d(transform);
        mesh.append(&own.mapped(|point| transform.transform_point3(Vec3::from(point).into()).as_vec3().into()));
    }
    mesh
}

fn as_asset(ship: &Assembly) -> Arc<Asset> {
    let mut model = Model { materials: vec![Material::default()], nodes: vec![Node::default()], ..Model::default() };
    model.add(&one_mesh(ship).into(), 0, 0);
    Asset::with_hull("the ship", model, ship.hull().clone())
}

/// From above, from the side and from inside, with the ship level, heeled and pressed down to its deck.
fn wrong_pixels<const N: usize>(asset: &Arc<Asset>, hulls: [&Arc<Hull>; N]) -> ([Verdict; N], usize) {
    let bounds = asset.hull_bounds();
    let ([x, y, z], height) = (bounds.centre().map(f64::from), f64::from(bounds.size()[1]));
    let (mut verdicts, mut at_stake) = ([Verdict::default(); N], 0);
    for (depth, heel, eye) in [(0.5, 0.0, [-3.0, 9.0, 4.0]), (0.6, 0.2, [2.0, 5.0, 9.0]), (0.4, -0.1, [-1.0, 0.8, 0.5])]
    {
        let turn = DQuat::from_rotation_x(heel);
        let position = -(turn * glam::dvec3(x, y + (depth - 0.5) * height, z));
        let boat = Boat::fixed(asset, Pose { position: position.into(), rotation: turn.into(), scale: 1.0 });
        let transform = boat.transform();
        let reference =
            Reference::new(&World::new(Camera { eye, target: [0.0; 3], fov_y: 55.0 }, vec![boat]), [160, 90]);
        at_stake += reference.at_stake();
        for (verdict, hull) in verdicts.iter_mut().zip(hulls) {
            let mut fleet = Fleet::new([0.0, 1.0, 0.0]).unwrap();
            let id = fleet.add_hull(hull.clone());
            fleet.set_boats([0.0; 3], [mask::Boat::new(id, transform)]).unwrap();
            *verdict =
                [*verdict, reference.judge(&reference.draw(|point| fleet.is_dry_seen(point, eye)))].into_iter().sum();
        }
    }
    (verdicts, at_stake)
}

/// All but the order of the spaces, and so the side from which a doorway is described.
fn assert_same(edited: &Hull, fresh: &Hull, random: &mut Rng, name: &str) {
    let twin =
        |space: u32| fresh.spaces().iter().position(|it| *it == edited.spaces()[space as usize]).map(|at| at as u32);
    assert_eq!(capacities(edited), capacities(fresh), "{name}");
    assert!((0..edited.spaces().len() as u32).all(|space| twin(space).is_some()), "{name}");
    assert_eq!(edited.figures(), fresh.figures(), "{name}");
    assert_eq!(edited.openings().len(), fresh.openings().len(), "{name}");
    let listed = |hull: &Hull| Vec::from_iter(hull.openings().iter().map(|it| (it.kind, it.area, it.sill, it.centre)));
    for opening in edited.openings() {
        let sides = [twin(opening.space), opening.beyond.and_then(twin)];
        let is_twin = |it: &dryhull::hull::Opening| {
            ([Some(it.space), it.beyond] == sides || [it.beyond, Some(it.space)] == sides)
                && it.kind == opening.kind
                && Vec3::from(it.centre).abs_diff_eq(opening.centre.into(), 1e-3)
                && (it.area - opening.area).abs().max((it.sill - opening.sill).abs()) < 1e-3
        };
        assert!(fresh.openings().iter().any(is_twin), "{name}: {:?} and {:?}", listed(edited), listed(fresh));
    }
    for shape in [LidShape::Flat, LidShape::Sheer] {
        let (own, theirs) = (&edited.lid(shape).positions, &fresh.lid(shape).positions);
        assert!(own.len() == theirs.len() && own.iter().all(|point| theirs.contains(point)), "{name}: {shape:?}");
    }
    let bounds = fresh.figures().bounds.padded(0.5);
    for _ in 0..20_000 {
        let point = std::array::from_fn(|axis| bounds.min[axis] + bounds.size()[axis] * random.f32());
        let content = match edited.volume().content(point) {
            Content::Space(space) => Content::Space(twin(space as u32).unwrap() as usize),
            other => other,
        };
        // The planes of two grids with other corners are rounded otherwise.
        let mut near =
            dryhull::hull::Bounds { min: point, max: point }.padded(1e-4).corners().into_iter().chain([point]);
        assert!(near.any(|point| fresh.volume().content(point) == content), "{name}: {point:?}");
    }
}

/// As one to which the last hull was added whole.
fn assert_swaps_made_the_same_fleet(swapped: &mut Fleet, id: HullId, random: &mut Rng) {
    let mut whole = Fleet::new([0.0, 1.0, 0.0]).unwrap();
    let twin = whole.add_hull(swapped.hull(id).unwrap().clone());
    let volume = &whole.hull_bytes()[whole.hull_changes(1).next().unwrap()];
    assert!(swapped.hull_changes(0).any(|range| swapped.hull_bytes()[range] == *volume));
    for (fleet, id) in [(&mut *swapped, id), (&mut whole, twin)] {
        fleet.set_boats([0.0; 3], [mask::Boat::new(id, DMat4::IDENTITY.to_cols_array_2d())]).unwrap();
    }
    for _ in 0..2000 {
        let low = [16.0, 4.0, 4.0].map(|side| side * random.f64() - 0.5);
        let high = low.map(|it| it + 0.3);
        assert_eq!(swapped.cover(low, high), whole.cover(low, high));
    }
}

#[test]
fn random_edits_give_the_spaces_openings_and_pixels_of_a_fresh_bake() {
    let seeds = std::env::var("DRYHULL_SHIPS").map_or(2, |count| count.parse().unwrap());
    for (seed, parts) in (0..seeds).flat_map(|seed| small_ships(seed).map(|parts| (seed, parts))) {
        let (mut ship, mut random) = (assemble(parts).unwrap(), Rng::with_seed(seed));
        let (mut player, mut fleet) = (Player::new(&ship, seed), Fleet::new([0.0, 1.0, 0.0]).unwrap());
        let (id, mut copy, mut revision) = (fleet.add_hull(ship.bake().unwrap()), Vec::new(), 0);
        for round in 1..=8 {
            for _ in 0..12 {
                (0..random.u8(1..3)).for_each(|_| player.edit(&mut ship).unwrap());
                fleet.replace_hull(id, ship.bake().unwrap()).unwrap();
            }
            let fresh = assemble(ship.parts().map(|(_, part)| part.clone())).unwrap();
            let name = format!("{} parts, seed {seed}, round {round}", ship.parts().len());
            assert_same(ship.hull(), fresh.hull(), &mut random, &name);
            if round % 4 == 0 {
                let ([edited, fresh], at_stake) = wrong_pixels(&as_asset(&ship), [ship.hull(), fresh.hull()]);
                println!("{name}: {edited:?} of {at_stake}");
                assert!(edited == fresh && at_stake > 500, "{name}: {edited:?}, {fresh:?}");
            }
            copy.resize(copy.len().max(fleet.hull_bytes().len()), 0);
            fleet
                .hull_changes(revision)
                .for_each(|range| copy[range.clone()].copy_from_slice(&fleet.hull_bytes()[range]));
            revision = fleet.hull_revision();
            assert_swaps_made_the_same_fleet(&mut fleet, id, &mut random);
            assert!(fleet.hull_changes(0).all(|range| copy[range.clone()] == fleet.hull_bytes()[range]), "{name}");
        }
    }
}

#[test]
fn ships_of_blocks_and_of_planks_have_no_wrong_pixel() {
    for parts in small_ships(7) {
        let ship = assemble(parts).unwrap();
        let ([verdict], at_stake) = wrong_pixels(&as_asset(&ship), [ship.hull()]);
        assert!(verdict.wrong() == 0 && at_stake > 1000, "{verdict:?} of {at_stake}");
    }
}
