//! Water on its way from room to room: doorways, doors, breaches, pumps and air.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::{Arc, LazyLock};

use dryhull::hull::{BakeOptions, Hull, OpeningKind};
use dryhull::scene::{Asset, Boat, Pose};
use dryhull::sea::{ATMOSPHERE, Afloat, Body, DENSITY, Flooding, GRAVITY, Leaks, Passage, Waves, Wind};
use glam::{DQuat, EulerRot};

use crate::rooms::*;
use crate::support::awkward;
use crate::{CRATE, ROWBOAT, TUB, after, alone, assert_within, pose, tilt};

const HULL: Corners = [[-9.0, 0.0, -2.0], [9.0, 3.0, 2.0]];
const DOORWAYS: Corners = [[-8.0, 0.0, -0.4], [8.0, 2.0, 0.4]];
const STEPS: [f64; 4] = [1.0 / 240.0, 1.0 / 60.0, 0.1, 1.0];

/// Four closed rooms in a row, of different sizes, with doorways 0.8 wide and 2 high.
static ROW: LazyLock<Arc<Asset>> = LazyLock::new(|| bake(house(HULL, &[-3.0, -1.0, 4.0], &[DOORWAYS])));

fn rooms(boat: &Boat) -> [usize; 4] {
    [-6.0, -2.0, 1.0, 6.0].map(|x| space_at(boat, [x, 1.0, 1.0]))
}

#[test]
fn rooms_level_out_without_ringing_and_keep_their_water_at_any_step() {
    for step in STEPS {
        let mut boat = held(&ROW, 10.0);
        let rooms = rooms(&boat);
        boat.flood[rooms[0]] = 0.6;
        let (start, mut before) = (water(&boat), f64::INFINITY);
        for _ in 0..(90.0 / step) as u32 {
            flood(&mut boat, step);
            let shares = rooms.map(|room| boat.flood[room]);
            assert!(shares[0] <= before + 1e-9 && shares.is_sorted_by(|a, b| a + 1e-4 >= *b), "{step}: {shares:?}");
            before = shares[0];
        }
        assert_within(1e-7, water(&boat), start);
        rooms.into_iter().for_each(|room| assert_within(0.01, level(&boat, room) - 10.0, 0.6));
    }
}

#[test]
fn water_is_conserved_in_any_attitude_with_any_air() {
    let mut random = fastrand::Rng::with_seed(4);
    for case in 0..60 {
        let mut angle = || (random.f64() - 0.5) * 7.0;
        let rotation = DQuat::from_euler(EulerRot::YZX, angle(), angle() * 0.2, angle()).into();
        let scale = [0.02, 1.0, 20.0][case % 3];
        let mut boat = Boat::fixed(&ROW, Pose { position: [0.0, 500.0, 0.0], rotation, scale });
        boat.flood.fill_with(|| (1.6 * random.f64() - 0.3).clamp(0.0, 1.0));
        boat.flooding.airtight = random.bool();
        let start = water(&boat);
        for _ in 0..40 {
            let before = boat.flood.clone();
            let step = STEPS[random.usize(..3)];
            flood(&mut boat, step);
            // What the openings report is what the rooms gained.
            let gained = |space| {
                let sign =
                    |flow: &dryhull::sea::Flow| f64::from(flow.space == space) - f64::from(flow.beyond == Some(space));
                boat.flooding.flows().iter().map(|flow| flow.rate * sign(flow) * step).sum::<f64>()
            };
            for (space, capacity) in
                on_calm_sea(&boat, |afloat| [0, 1, 2, 3].map(|space| (space, afloat.capacity(space))))
            {
                let unreported = 0.1 * scale * scale * step;
                assert!(
                    ((boat.flood[space] - before[space]) * capacity - gained(space)).abs() < unreported,
                    "case {case}"
                );
            }
        }
        assert_within(1e-7, water(&boat), start);
    }
}

#[test]
fn a_holed_hull_in_any_attitude_floods_alike_at_a_long_and_a_short_step() {
    let mut random = fastrand::Rng::with_seed(9);
    for case in 0..40 {
        let mut between = |low: f64, high: f64| low + (high - low) * random.f64();
        let rotation = DQuat::from_euler(EulerRot::YZX, 0.0, between(-0.5, 0.5), between(-3.1, 3.1)).into();
        let pose = Pose { position: [0.0, between(-30.0, 5.0).min(-1.0), 0.0], rotation, scale: 1.0 };
        let breaches = breach([between(-8.0, 8.0) as f32, 0.0, 0.5], between(0.05, 2.0) as f32);
        let mut start = Boat { breaches, ..Boat::fixed(&ROW, pose) };
        start.flooding.airtight = case % 2 == 0;
        let [long, short] = [1.0, 1.0 / 120.0].map(|step: f64| {
            let (mut boat, mut most) = (start.clone(), 0.0);
            for _ in 0..(20.0 / step).round() as u32 {
                flood(&mut boat, step);
                most = water(&boat).max(most);
                assert!(
                    water(&boat) > most - 0.5,
                    "case {case} overshot at a step of {step}: {most} to {}",
                    water(&boat)
                );
            }
            most
        });
        assert!((long - short).abs() < 0.05 * short + 0.5, "case {case}: {long} and {short}");
    }
}

#[test]
fn the_order_of_the_spaces_does_not_matter() {
    // The end rooms hold the same, so that a mirror image numbers them the other way round.
    let asset = bake(house(HULL, &[-3.0, 3.0], &[DOORWAYS]));
    let run = |side: f32| {
        let mut boat = Boat { breaches: breach([side * 6.0, 0.0, 0.0], 0.5), ..held(&asset, -1.5) };
        (0..10).for_each(|_| flood(&mut boat, 1.0));
        [6.0, 0.0, -6.0].map(|x| boat.flood[space_at(&boat, [side * x, 1.0, 1.0])])
    };
    run(1.0).into_iter().zip(run(-1.0)).for_each(|(a, b)| assert_within(1e-3, a, b));
}

#[test]
fn a_doorway_is_a_weir_and_then_an_orifice_and_reports_its_flow() {
    let flow = |levels: [f64; 2]| {
        let mut boat = held(&ROW, 10.0);
        let [first, others @ ..] = rooms(&boat);
        boat.flood[first] = levels[0] / 3.0;
        others.into_iter().for_each(|room| boat.flood[room] = levels[1] / 3.0);
        flood(&mut boat, 0.0);
        let &[flow] = boat.flooding.flows() else { panic!("{:?}", boat.flooding.flows()) };
        assert!(flow.velocity[0] > 1.0 && (flow.position[0] + 3.0).abs() < 0.01);
        assert_eq!((flow.rate > 0.0, boat.flooding.jets().is_empty()), (flow.space != first, levels[1] > 2.0));
        flow.rate.abs()
    };
    assert_within(0.02, flow([1.0, 0.0]), orifice(0.8, 1.0) * 2.0 / 3.0);
    assert_within(0.02, flow([2.8, 2.3]), orifice(1.6, 0.5));
}

#[test]
fn a_full_room_passes_the_pressure_of_the_sea_on_to_the_room_above() {
    let hatch = [[-0.5, 2.0, -0.5], [0.5, 2.0, 0.5]];
    let deck = wall([[-2.0, 2.0, -2.0], [2.0, 2.0, 2.0]], &[hatch]);
    let asset = bake(awkward::joined([house([[-2.0, 0.0, -2.0], [2.0, 6.0, 2.0]], &[], &[]), deck]));
    for step in STEPS {
        let mut boat = Boat { breaches: breach([0.0; 3], 0.1), ..held(&asset, -5.0) };
        let [lower, upper] = [1.0, 4.0].map(|y| space_at(&boat, [1.0, y, 1.0]));
        (boat.flood[lower], boat.flood[upper]) = (1.0, 0.25);
        let start = water(&boat);
        (0..(2.0 / step).round() as u32).for_each(|_| flood(&mut boat, step));
        assert_within(0.03, (water(&boat) - start) / 2.0, orifice(0.1, 2.0));
        for _ in 0..400 {
            flood(&mut boat, 1.0);
            assert!(level(&boat, upper) < 1e-6 && boat.flood[lower] == 1.0);
        }
        assert!(level(&boat, upper) > -0.01);
    }
}

#[test]
fn a_hold_under_a_wave_fills_at_the_rate_of_its_hatch() {
    let hold = bake(house([[-6.0, -2.0, -2.0], [6.0, 0.0, 2.0]], &[], &[[[4.0, 0.0, -0.25], [4.5, 0.0, 0.25]]]));
    let world = alone(Boat::floating(&hold, pose(-0.3, 0.0)));
    assert_eq!(world.floods(&world.boats[0]), []);
    let mut boat = held(&hold, -0.3);
    (0..10).for_each(|_| flood(&mut boat, 1.0));
    assert_within(0.03, water(&boat), 10.0 * orifice(0.25, 0.3));
    (0..300).for_each(|_| flood(&mut boat, 1.0));
    assert_eq!(boat.flood, [1.0]);
}

#[test]
fn a_door_is_an_opening_that_passes_water_as_far_as_it_is_open() {
    let hole = [[0.0, 0.2, -0.4], [0.0, 2.0, 0.4]];
    // One leaf fills its hole, and the other lies against the wall and overlaps it.
    for leaf in [[[-0.03, 0.2, -0.4], [0.03, 2.0, 0.4]], [[0.0, 0.1, -0.5], [0.05, 2.1, 0.5]]] {
        let asset = bake_with_doors(house(HULL, &[0.0], &[hole]), &[leaf]);
        let hull = asset.hull().unwrap();
        let [door] = hull.openings() else { panic!("{:?}", hull.openings()) };
        assert!(door.kind == OpeningKind::Door(0) && door.beyond.is_some() && (door.sill - 0.2).abs() < 0.03);
        assert_within(0.05, door.area.into(), 1.44);
        assert_eq!(&Hull::from_bytes(&hull.to_bytes()).unwrap(), &**hull);

        let passed = [0.0, 0.5, 1.0].map(|open| {
            let mut boat = Boat { flood: vec![0.4, 0.0], ..held(&asset, 10.0) };
            boat.set_door(0, open);
            flood(&mut boat, 0.01);
            boat.flood[1]
        });
        assert!(passed[0] == 0.0 && passed[2] > 0.0);
        assert_within(0.01, passed[1], passed[2] / 2.0);
    }
}

#[test]
fn a_ramp_and_a_hatch_open_to_the_sea_and_the_water_stays_when_they_shut() {
    let [ramp, hatch] = [[[8.95, 0.5, -1.0], [9.05, 2.0, 1.0]], [[-1.0, 2.95, -1.0], [1.0, 3.05, 1.0]]];
    let asset = bake_with_doors(house(HULL, &[], &[ramp, hatch]), &[ramp, hatch]);
    for (door, height) in [(0, -1.0), (1, -3.3)] {
        let mut boat = held(&asset, height);
        flood(&mut boat, 1.0);
        assert_eq!(water(&boat), 0.0);
        boat.set_door(door, 1.0);
        flood(&mut boat, 1.0);
        let aboard = water(&boat);
        boat.set_door(door, 0.0);
        flood(&mut boat, 1.0);
        assert!(aboard > 0.5 && water(&boat) == aboard, "{aboard}");
    }
    let mesh = house(HULL, &[], &[]);
    let error = Hull::bake(&mesh, &BakeOptions { doors: vec![vec![99]], ..BakeOptions::default() }).unwrap_err();
    assert!(error.to_string().contains("triangle 99"));
}

#[test]
fn a_breach_in_the_outer_skin_goes_through_the_plank_and_sinks_the_boat() {
    let asset = bake(thick_tub([[-2.5, 0.0, -1.0], [2.5, 1.3, 1.0]], 0.1));
    for position in [[0.5, 0.0, 0.0], [0.0, 0.2, 1.0], [0.0, -0.02, 0.0]] {
        let boat = after(60.0, Boat { breaches: breach(position, 0.25), ..Boat::floating(&asset, pose(-0.5, 0.0)) });
        assert!(boat.pose.position[1] < -3.0, "{position:?}: {:?}", boat.pose);
    }
}

#[test]
fn a_breach_goes_through_the_cavity_in_a_wall_to_the_room_behind() {
    // The gap around the room's lining is one space with the void beside it.
    let lining = house([[-8.9, 0.1, -1.9], [0.0, 2.9, 1.9]], &[], &[]);
    let mut boat = held(&bake(awkward::joined([house(HULL, &[], &[]), lining])), -2.0);
    boat.breaches = breach([-4.0, 1.0, 2.0], 0.1);
    flood(&mut boat, 1.0);
    let [room, void] = [-4.0, 4.0].map(|x| boat.flood[space_at(&boat, [x, 1.0, 0.0])]);
    assert!(room > 0.0 && void == 0.0, "{room} {void}");
}

#[test]
fn a_breach_spouts_square_to_its_wall() {
    let thick = bake(thick_tub([[-2.0, 0.0, -1.0], [2.0, 1.0, 1.0]], 0.1));
    for (asset, z) in [&*TUB, &thick].into_iter().flat_map(|asset| [0.85, 0.95, 1.0, 1.05].map(|z| (asset, z))) {
        let mut boat = Boat { breaches: breach([0.0, 0.4, z], 0.01), ..held(asset, -0.9) };
        flood(&mut boat, 0.0);
        let velocity = boat.flooding.flows()[0].velocity;
        assert_within(0.02, velocity[2], -f64::sqrt(GRAVITY));
    }
}

#[test]
fn a_breach_in_a_bulkhead_joins_its_two_rooms_and_lets_no_sea_in() {
    let asset = bake(house(HULL, &[0.0], &[]));
    let mut boat = Boat { flood: vec![0.6, 0.0], breaches: breach([0.0, 0.5, 0.0], 0.5), ..held(&asset, -2.5) };
    flood(&mut boat, 1.0);
    assert_eq!(boat.flooding.flows()[0].passage, Passage::Breach(0));
    (0..100).for_each(|_| flood(&mut boat, 1.0));
    boat.flood.iter().for_each(|&share| assert_within(0.01, share, 0.3));
}

#[test]
fn a_pump_empties_only_its_own_space() {
    let mut boat = Boat { flood: vec![0.5, 0.5], ..held(&bake(house(HULL, &[0.0], &[])), 0.0) };
    boat.flooding.pumps = vec![0.0, 2.0];
    flood(&mut boat, 5.0);
    assert_within(1e-3, boat.flood[1], 0.5 - 10.0 / 108.0);
    flood(&mut boat, 100.0);
    assert_eq!(boat.flood, [0.5, 0.0]);
}

#[test]
fn a_holed_box_sinks_unless_it_is_airtight() {
    let holed = |airtight| {
        let mut boat = Boat { breaches: breach([0.0; 3], 0.2), ..Boat::floating(&CRATE, pose(-0.55, 0.0)) };
        boat.flooding.airtight = airtight;
        after(60.0, boat)
    };
    assert!(holed(false).pose.position[1] < -3.0);
    let afloat = holed(true);
    assert!(afloat.pose.position[1] > -0.7 && tilt(&afloat) < 1.0, "{:?}", afloat.pose);
    assert_within(1e-3, (ATMOSPHERE + afloat.flooding.pressure[0]) * (1.0 - afloat.flood[0]), ATMOSPHERE);
}

#[test]
fn rooms_that_share_their_air_compress_it_together() {
    let transoms = [[-8.0, 2.0, -0.5], [8.0, 2.8, 0.5]];
    let mut boat =
        Boat { breaches: breach([-6.0, 0.0, 0.0], 0.5), ..held(&bake(house(HULL, &[-3.0], &[transoms])), -2.0) };
    boat.flooding.airtight = true;
    (0..100).for_each(|_| flood(&mut boat, 1.0));
    let [holed, other] = [-6.0, 6.0].map(|x| space_at(&boat, [x, 1.0, 1.0]));
    let pressure = boat.flooding.pressure[other];
    assert!(boat.flood[other] == 0.0 && pressure == boat.flooding.pressure[holed]);
    assert_within(0.01, pressure, -level(&boat, holed) * DENSITY * GRAVITY);
    assert_within(1e-3, (ATMOSPHERE + pressure) * (216.0 - water(&boat)), ATMOSPHERE * 216.0);
}

#[test]
fn a_bell_gets_its_air_back_as_it_rises_and_loses_it_on_its_side() {
    let bell = bake(house([[-0.5, 0.0, -0.5], [0.5, 1.0, 0.5]], &[], &[all_at(0.0)]));
    let mut boat = held(&bell, 0.5);
    for tick in 0..=1200 {
        boat.pose.position[1] = 0.5 - 20.0 * (1.0 - (f64::from(tick) / 600.0 - 1.0).abs());
        flood(&mut boat, 1.0 / 60.0);
        assert!(tick != 600 || (0.6..0.7).contains(&boat.flood[0]), "{:?}", boat.flood);
        assert!(tick != 1170 || (0.02..0.08).contains(&boat.flood[0]), "{:?}", boat.flood);
    }
    boat.pose = pose(-5.0, 100.0);
    flood(&mut boat, 10.0);
    assert_eq!(boat.flood, [1.0]);
}

#[test]
fn a_capsized_boat_and_a_bell_float_on_their_air() {
    let bell = bake(house([[-2.0, 0.0, -1.5], [2.0, 2.0, 1.5]], &[], &[all_at(0.0)]));
    for (asset, start) in [(&*ROWBOAT, pose(0.5, 180.0)), (&*TUB, pose(0.9, 178.0)), (&bell, pose(-0.5, 0.0))] {
        let mut world = alone(Boat::floating(asset, start));
        world.step(60.0);
        let boat = &world.boats[0];
        let pocket = world.floods(boat)[0];
        assert!(
            !pocket.swamped && pocket.level < -0.02 && boat.flood[0] < 0.6,
            "{start:?}: {pocket:?} {:?}",
            boat.flood
        );
        assert!(boat.velocity[1].abs() < 0.01 && tilt(boat).to_radians().sin() < 0.1, "{:?}", boat.pose);
    }
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let boat = held(&ROW, -1.0);
    // Puts a bad number among the settings, the fill, a breach's place and area, or the bailing and the seconds.
    type Spoiler = fn(&mut Flooding, &mut Vec<f64>, &mut [f32; 2], &mut [f64; 2], f64);
    let spoilers: [Spoiler; 8] = [
        |flooding, _, _, _, bad| flooding.doors = vec![bad],
        |flooding, _, _, _, bad| flooding.pumps = vec![bad],
        |flooding, _, _, _, bad| flooding.pressure = vec![bad],
        |_, fill, _, _, bad| fill[1] = bad,
        |_, fill, _, _, _| fill.push(0.0),
        |_, _, hole, _, bad| hole[1] = bad as f32,
        |_, _, _, rest, bad| rest[0] = bad,
        |_, _, _, rest, bad| rest[1] = bad,
    ];
    for (spoil, bad) in spoilers.into_iter().flat_map(|spoil| [f64::NAN, f64::INFINITY, -1.0].map(|bad| (spoil, bad))) {
        let (mut flooding, mut fill, mut hole, mut rest) = (Flooding::default(), vec![0.5; 4], [0.0, 0.1], [0.0, 0.1]);
        spoil(&mut flooding, &mut fill, &mut hole, &mut rest, bad);
        let before = format!("{flooding:?} {fill:?}");
        let leaks = Leaks { sealed: false, breaches: &breach([hole[0]; 3], hole[1]), bail: rest[0] };
        assert!(on_calm_sea(&boat, |afloat| flooding.step(afloat, &mut fill, &leaks, rest[1])).is_err());
        assert_eq!(format!("{flooding:?} {fill:?}"), before);
    }
}

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: it passes every call on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_steady_step_allocates_nothing_and_a_dry_boat_never_does() {
    let waves = Waves::new(Wind { speed: 2.0, ..Wind::default() }.waves().unwrap()).unwrap();
    let allocations = |boat: &mut Boat| {
        let (asset, water, before) = (boat.asset.clone(), waves.at(1.0), ALLOCATIONS.get());
        let afloat = Afloat::new(asset.hull().unwrap(), &boat.transform(), &water).unwrap();
        let leaks = Leaks { breaches: &boat.breaches, bail: 0.01, ..Leaks::default() };
        boat.flooding.step(&afloat, &mut boat.flood, &leaks, 1.0 / 60.0).unwrap();
        afloat.forces(&Body { mass: 1e5, ..Body::default() }, &boat.flood, 1.0 / 60.0);
        ALLOCATIONS.get() - before
    };
    let mut holed = Boat { breaches: breach([-6.0, 0.0, 0.0], 0.5), ..held(&ROW, -1.5) };
    assert!((0..600).map(|_| allocations(&mut holed)).sum::<usize>() > 0);
    assert_eq!((0..600).map(|_| allocations(&mut holed)).sum::<usize>(), 0);
    assert_eq!(allocations(&mut held(&ROW, -1.5)), 0);
}

#[test]
fn a_breach_is_marked_on_both_faces_of_its_plank_with_its_area() {
    let mut boat = held(&bake(thick_tub([[-2.0, 0.0, -1.0], [2.0, 1.0, 1.0]], 0.1)), 0.0);
    boat.breaches = breach([0.3, 0.4, 1.0], 0.02);
    let marks = Vec::from_iter(boat.breach_marks().iter().map(glam::DMat4::from_cols_array_2d));
    assert_eq!(marks.len(), 2);
    for (mark, z) in marks.iter().zip([0.9, 1.0]) {
        assert!(mark.w_axis.truncate().abs_diff_eq(glam::dvec3(0.3, 0.4, z), 1e-4), "{mark}");
        assert_within(1e-3, std::f64::consts::PI * mark.z_axis.z.powi(2), 0.02);
    }
}
