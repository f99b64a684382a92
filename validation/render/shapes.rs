//! Each shape of hull that a grid of samples gets wrong, with its right answer.

use std::sync::Arc;

use dryhull::hull::{BakeOptions, Hull, LidShape, Mesh, OpeningKind};
use dryhull::reference::{Reference, hard_views};
use dryhull::render::{Draw, Id, Settings};
use dryhull::scene::Technique::{self, Volume};
use dryhull::scene::{Asset, Boat, Camera, Pose, Seabed, World};
use dryhull::sea::Wave;
use glam::{DQuat, Vec3, Vec3Swizzles, vec3};

use crate::fixture::*;
use crate::support::awkward::{self, joined};
use crate::support::hulls::{Lines, cuboid, quad};
use crate::support::ship_trial;
use crate::support::ships::{Kind, Ship};

fn baked(mesh: Mesh) -> Arc<Asset> {
    awkward::asset(mesh, BakeOptions::default())
}

fn hull(asset: &Asset) -> &Hull {
    asset.require_hull().unwrap_or_else(|error| panic!("{error}"))
}

fn seen(asset: &Arc<Asset>, eye: [f64; 3], target: [f64; 3]) -> World {
    World::new(Camera::new(eye, target), vec![fixed_at(asset, [0.0; 3])])
}

/// The pixels in which the sea must close an open top or end.
fn to_close(world: &World) -> usize {
    let reference = Reference::new(world, SIZE);
    reference.judge(&reference.draw(|_| true)).gaps
}

fn count_of(asset: &Asset, kind: OpeningKind) -> usize {
    hull(asset).openings().iter().filter(|opening| opening.kind == kind).count()
}

/// A box of closed boards, `thick` inside the given corners, that lacks the sides named by axis and end.
fn boarded(min: [f32; 3], max: [f32; 3], thick: f32, open: &[(usize, bool)]) -> Mesh {
    let sides = (0..3).flat_map(|axis| [(axis, false), (axis, true)]).filter(|side| !open.contains(side));
    joined(sides.map(|(axis, is_high)| {
        let (mut low, mut high) = (min, max);
        if is_high {
            low[axis] = max[axis] - thick
        } else {
            high[axis] = min[axis] + thick
        }
        cuboid(low, high, true)
    }))
}

const STERN: (usize, bool) = (0, false);
const FLOOR: (usize, bool) = (1, false);
const TOP: (usize, bool) = (1, true);

#[test]
fn no_void_shows_between_rib_heads_while_the_sea_laps_them() {
    let heads =
        (0..9).map(|rib| 0.35 * rib as f32 - 1.4).map(|x| cuboid([x, 0.02, 0.58], [x + 0.07, 0.58, 0.63], true));
    let boat = baked(joined(heads.chain([boarded([-2.0, 0.0, -0.65], [2.0, 0.5, 0.65], 0.02, &[TOP])])));
    let pose = Pose { position: [0.0, -0.38, 0.0], rotation: DQuat::from_rotation_x(0.3).into(), scale: 1.0 };
    let world = World::new(Camera::new([0.1, 0.15, -0.4], [0.0, -0.05, 0.65]), vec![Boat::fixed(&boat, pose)]);
    assert!(to_close(&world) > 500);
    assert!(assert_exact("rib heads", &world, &ids(Volume)) > 5000);
}

#[test]
fn an_open_stern_and_a_dock_with_no_gate_are_dry_up_to_their_ends_with_no_gap() {
    for (half, draught, thick) in [(vec3(2.2, 0.4, 0.8), 0.2, 0.03), (vec3(24.0, 4.0, 7.0), 3.0, 0.4)] {
        let asset = baked(boarded((-half).with_y(-draught).into(), half.into(), thick, &[TOP, STERN]));
        let is_dry = |x: f32| hull(&asset).volume().is_dry([x, -draught / 2.0, 0.1]);
        assert!(is_dry(0.02 - half.x) && !is_dry(-0.02 - half.x));
        let at = |share: Vec3| (share * half).as_dvec3().to_array();
        let aboard = seen(&asset, at(vec3(0.0, 0.8, 0.2)), at(Vec3::NEG_X));
        assert!(to_close(&aboard) > 200);
        for world in [aboard, seen(&asset, at(vec3(-1.7, 5.0, 1.5)), at(vec3(-0.5, 0.0, 0.0)))] {
            assert!(assert_exact("open end", &world, &ids(Volume)) > 2000);
        }
    }
}

#[test]
fn a_moon_pool_of_any_depth_is_drawn_as_with_no_mask() {
    for draught in [1.5, 7.0] {
        let blocks = [
            ([-12.0, -5.0], [-1.2, 5.0]),
            ([1.2, -5.0], [12.0, 5.0]),
            ([-1.2, -5.0], [1.2, -1.0]),
            ([-1.2, 1.0], [1.2, 5.0]),
        ];
        let ship = baked(joined(blocks.map(|([x0, z0], [x1, z1])| cuboid([x0, -draught, z0], [x1, 1.2, z1], true))));
        let world = seen(&ship, [-1.0, 5.0, 1.2], [0.0; 3]);
        assert!(count(&draw(&world, &ids(Technique::None)), Id::Sea) > 1500);
        assert_eq!(draw(&world, &ids(Volume)), draw(&world, &ids(Technique::None)), "{draught} m deep");
    }
}

#[test]
fn a_diving_bell_has_clear_air_above_its_water() {
    let bell = baked(boarded([-3.0, 0.0, -1.4], [3.0, 2.2, 1.4], 0.06, &[FLOOR]));
    let mut lattice = (0..1000).map(|at| vec3((at % 10) as f32, (at / 10 % 10) as f32, (at / 100) as f32) / 9.0);
    assert!(lattice.all(|at| hull(&bell).volume().is_dry((vec3(-2.9, 0.02, -1.3) + at * vec3(5.8, 2.1, 2.6)).into())));
    let [sunk, aloft] = [-8.0, 56.0].map(|y| {
        // The sea presses its air into the upper half.
        let world =
            World::new(Camera::new([-2.0, y + 1.3, 0.0], [0.0, y + 3.0, 0.3]), vec![fixed_at(&bell, [0.0, y, 0.0])]);
        draw(&world, &Settings { skip: vec![Draw::Shadows], ..lit(Volume) })
    });
    assert_eq!(changes(&sunk, &aloft).into_iter().filter(|&by| by > 1).count(), 0);
}

#[test]
fn every_porthole_of_a_liner_is_found_and_exact_from_its_cabin_with_or_without_glass() {
    for (length, cabins) in [(100.0, 40), (300.0, 120)] {
        let liner = Ship::liner(length, cabins);
        let mut unglazed = liner.mesh.clone();
        unglazed.triangles.truncate(liner.translucent[0] as usize);
        for (asset, kind) in
            [(ship_trial::bake(&liner).unwrap(), OpeningKind::Glass), (baked(unglazed), OpeningKind::Window)]
        {
            let ports = liner.openings.iter().filter(|opening| opening.kind == Kind::Glass);
            assert_eq!(count_of(&asset, kind), ports.count(), "{kind:?} in {length} m");
            let views =
                hard_views(&asset).into_iter().filter(|view| ["cabin", "port", "alongside"].contains(&view.name));
            let at_stake: Vec<usize> = views.map(|view| assert_exact(view.name, &view.world, &ids(Volume))).collect();
            assert!(at_stake.len() == 3 && at_stake[0].min(at_stake[1]) > 2000, "{at_stake:?}");
        }
    }
}

#[test]
fn long_thin_and_slender_hulls_bake_to_their_true_volumes() {
    let closed = [[70.0, 0.5, 2.0], [5.0, 0.04, 3.0], [380.0, 5.0, 7.0]];
    let closed = closed.map(|size| (cuboid([0.0; 3], size, true), size.iter().product()));
    let (plan, mut scull) =
        ([vec3(-4.5, 0.0, 0.0), vec3(0.0, 0.0, 0.15), vec3(4.5, 0.0, 0.0), vec3(0.0, 0.0, -0.15)], Mesh::default());
    quad(&mut scull, plan);
    for [a, b] in (0..4).map(|side| [plan[side], plan[(side + 1) % 4]]) {
        quad(&mut scull, [a, b, b.with_y(0.14), a.with_y(0.14)]);
    }
    for (mesh, volume) in closed.into_iter().chain([(scull, 9.0 * 0.15 * 0.14)]) {
        let found: f32 = hull(&baked(mesh)).figures().enclosed_volume;
        assert!((found / volume - 1.0).abs() < 0.03, "{found} m3, not {volume}");
    }
}

#[test]
fn each_bay_behind_a_bulkhead_has_its_own_opening_and_lid_and_floods() {
    let divided = |half: f32, bays: u16, thick: f32| {
        let walls = (1..bays).map(|wall| half * (2.0 * f32::from(wall) / f32::from(bays) - 1.0));
        let walls = walls.map(|x| cuboid([x - thick / 2.0, -0.4, -0.9], [x + thick / 2.0, 0.4, 0.9], true));
        joined(walls.chain([boarded([-half, -0.4, -0.9], [half, 0.4, 0.9], thick, &[TOP])]))
    };
    let tubs =
        (0..20).map(|tub| 1.4 * tub as f32 - 14.0).map(|x| boarded([x, -0.4, -0.9], [x + 1.2, 0.4, 0.9], 0.04, &[TOP]));
    for (mesh, bays) in [(divided(2.0, 2, 0.03), 2), (divided(14.0, 20, 0.0), 20), (joined(tubs), 20)] {
        let asset = baked(mesh);
        assert_eq!([hull(&asset).spaces().len(), count_of(&asset, OpeningKind::Top)], [bays; 2]);
        for (space, shape) in hull(&asset).spaces().iter().flat_map(|it| [(it, LidShape::Flat), (it, LidShape::Sheer)])
        {
            let covers = |corners: [[f32; 3]; 3]| {
                let [a, b, c] = corners.map(|corner| (Vec3::from(corner) - Vec3::from(space.centroid)).xz());
                let sides = vec3(a.perp_dot(b), b.perp_dot(c), c.perp_dot(a));
                sides.min_element() >= -1e-5 || sides.max_element() <= 1e-5
            };
            assert!(hull(&asset).lid(shape).corners().any(covers), "no {shape:?} lid over {:?}", space.centroid);
        }
        let mass = Some(2000.0 * f64::from(hull(&asset).figures().enclosed_volume));
        let mut world = World::new(Camera::default(), vec![Boat { mass, ..Boat::floating(&asset, Pose::default()) }]);
        world.seabed = Some(Seabed { depth: 3.0 });
        world.step(15.0);
        assert!(world.boats[0].flood.iter().all(|&share| share > 0.99), "{:?}", world.boats[0].flood);
    }
}

#[test]
fn sea_that_push_down_moves_into_a_hull_is_counted() {
    let barge = baked(awkward::moved(&Lines { benches: 0, ..Lines::ROWBOAT }.mesh(36.0), [0.0, -3.5, 0.0]));
    let mut world = seen(&barge, [-10.0, -2.0, 0.0], [10.0, -2.5, 2.0]);
    world.set_waves(&[Wave { amplitude: 0.4, wavelength: 12.0, direction: 20.0, ..Wave::default() }]).unwrap();
    world.boats[0].push_down.depth = Some(2.5);
    let (reference, pushed) = (Reference::new(&world, SIZE), draw(&world, &ids(Technique::PushDown)));
    let unmasked = draw(&world, &ids(Technique::None));
    let moved = pairs(&unmasked, &pushed, Id::Solid, Id::Sea);
    assert!(moved > 2000 && reference.judge(&pushed.rgba).leaks > moved * 9 / 10, "{moved}");
    assert_exact("inside a barge", &world, &ids(Volume));
}
