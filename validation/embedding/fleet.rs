//! The CPU's questions, with no GPU.

use dryhull::mask::{Boat, Fleet, HullId, MaskError, Place, PushDown};
use glam::{DMat4, DVec3, DVec4, dvec3};

use crate::hulls::{CABIN, CABIN_HALF, TWO_CABINS, any_pose, at, scatter};

fn fleet_of_cabins() -> (Fleet, HullId) {
    let mut fleet = Fleet::new([0.0, 1.0, 0.0]).expect("Y is a direction");
    let hull = fleet.add_hull(CABIN.clone());
    (fleet, hull)
}

/// Dinghies and docks in a heap, in a wide sea, or in groups 1,000 km apart.
pub fn any_fleet(random: &mut fastrand::Rng) -> Vec<DMat4> {
    let (spread, apart) = (10_f64.powf(0.5 + 2.0 * random.f64()), if random.bool() { 1e6 } else { 0.0 });
    let pose = |index| {
        let size = if random.u8(..20) == 0 { 75.0 } else { 0.5 + random.f64() };
        let position = scatter(random) * dvec3(spread, 3.0, spread) + f64::from(index % 3) * apart * DVec3::X;
        any_pose(random, size, position)
    };
    (0..60).map(pose).collect()
}

/// How far a point is outside the nearest cabin, in the cabin's own units.
pub fn outside_cabins(poses: &[DMat4], point: DVec3) -> f64 {
    let outside = |pose: &DMat4| (pose.inverse().transform_point3(point).abs() - CABIN_HALF.as_dvec3()).max_element();
    poses.iter().map(outside).fold(f64::INFINITY, f64::min)
}

pub fn near_a_cabin(random: &mut fastrand::Rng, poses: &[DMat4]) -> DVec3 {
    poses[random.usize(..poses.len())].transform_point3(1.5 * CABIN_HALF.as_dvec3() * scatter(random))
}

#[test]
fn a_point_is_dry_when_any_hull_holds_it_and_its_tile_touches_that_hull() {
    let (mut fleet, hull) = fleet_of_cabins();
    let mut answers = [0, 0];
    for seed in 0..40 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let poses = any_fleet(random);
        fleet
            .set_boats(
                (100.0 * scatter(random)).into(),
                poses.iter().map(|pose| Boat::new(hull, pose.to_cols_array_2d())),
            )
            .unwrap();
        for _ in 0..300 {
            let point = near_a_cabin(random, &poses);
            let (outside, dry) = (outside_cabins(&poses, point), fleet.is_dry(point.into()));
            assert!(dry == (outside < 0.0) || outside.abs() < 0.005, "seed {seed}, {point}");
            let [before, after] = [(); 2].map(|()| scatter(random).abs() * 10_f64.powf(4.0 * random.f64() - 1.0));
            assert!(!dry || fleet.touches((point - before).into(), (point + after).into()), "seed {seed}, {point}");
            answers[usize::from(dry)] += 1;
        }
    }
    assert!(answers.iter().all(|&count| count > 1000), "{answers:?}");
}

#[test]
fn few_tiles_touch_a_hull() {
    let (mut fleet, hull) = fleet_of_cabins();
    assert!(!fleet.touches([f64::NEG_INFINITY; 3], [f64::INFINITY; 3]));
    let diagonal = DMat4::from_scale(dvec3(10.0, 1.0, 1.0));
    let diagonal = (DMat4::from_rotation_y(std::f64::consts::FRAC_PI_4) * diagonal).to_cols_array_2d();
    let lidded = Boat { volume: false, ..Boat::new(hull, at([12.0, 0.0, 12.0])) };
    fleet.set_boats([0.0; 3], [Boat::new(hull, diagonal), Boat::new(hull, at([-12.0, -9.0, -12.0])), lidded]).unwrap();

    let tiles = (-20..20).flat_map(|x| (-20..20).map(move |z| dvec3(x.into(), -0.5, z.into())));
    let touched: Vec<_> = tiles.filter(|&low| fleet.touches(low.into(), (low + 1.0).into())).collect();
    assert!((80..200).contains(&touched.len()), "{}", touched.len());
    assert!(touched.iter().all(|low| (low.x + low.z + 1.0).abs() <= 3.0));
    assert!(fleet.touches([f64::NEG_INFINITY; 3], [f64::INFINITY; 3]));
}

#[test]
fn a_bad_boat_is_reported_and_spoils_no_other() {
    let (mut fleet, hull) = fleet_of_cabins();
    let removed = fleet.add_hull(CABIN.clone());
    fleet.remove_hull(removed).unwrap();
    fleet.add_hull(CABIN.clone());
    let good = Boat::new(hull, at([0.0; 3]));
    let moved = |matrix: DMat4| Boat { transform: matrix.to_cols_array_2d(), ..good };
    let bad = [
        (Boat { hull: removed, ..good }, "was removed"),
        (moved(DMat4::NAN), "not finite"),
        (moved(DMat4::from_diagonal(DVec4::new(1.0, 0.0, 1.0, 1.0))), "singular"),
        (moved(DMat4 { z_axis: DVec4::X, ..DMat4::IDENTITY }), "singular"),
        (moved(DMat4::from_translation(DVec3::ONE).transpose()), "as rows"),
        (moved(DMat4::from_translation(DVec3::splat(1e300))), "too large"),
        (moved(DMat4::from_scale(DVec3::splat(1e-40))), "too small"),
        (Boat { flood: &[f64::NAN], ..good }, "not a number"),
        (Boat { flood: &[0.0, 0.0], ..good }, "more flood levels"),
        (Boat { push_down: Some(PushDown { depth: -1.0, ..PushDown::default() }), ..good }, "push-down"),
    ];
    for (boat, expected) in bad {
        let error = fleet
            .set_boats([0.0; 3], [Boat::new(hull, at([9.0, 0.0, 0.0])), boat, Boat::new(hull, at([18.0, 0.0, 0.0]))]);
        assert!(matches!(error, Err(MaskError::Boat { index: 1, cause }) if cause.contains(expected)), "{error:?}");
        assert_eq!(
            [0.0, 9.0, 18.0].map(|x| fleet.locate([x, 0.0, 0.0]).map(|place| place.boat)),
            [None, Some(0), Some(2)]
        );
    }
    assert!(!fleet.is_dry([f64::NAN; 3]) && !fleet.is_dry([1e300; 3]));
}

#[test]
fn boats_past_the_limit_are_left_out() {
    let (mut fleet, hull) = fleet_of_cabins();
    let position = |index: usize| [(index % 1000) as f64 * 5.0, 0.0, (index / 1000) as f64 * 3.0];
    let endless = (0..).map(|index| Boat::new(hull, at(position(index))));
    assert_eq!(fleet.set_boats([0.0; 3], endless), Err(MaskError::TooManyBoats));
    assert!(fleet.is_dry(position(Fleet::MAX_BOATS - 1)) && !fleet.is_dry(position(Fleet::MAX_BOATS)));
}

#[test]
fn each_space_has_its_own_water() {
    let mut fleet = Fleet::new([0.0, 1.0, 0.0]).unwrap();
    let hull = fleet.add_hull(TWO_CABINS.clone());
    fleet
        .set_boats(
            [0.0, 40.0, 0.0],
            [Boat { flood: &[f64::NEG_INFINITY, 50.2], ..Boat::new(hull, at([0.0, 50.0, 0.0])) }],
        )
        .unwrap();
    assert_eq!(fleet.locate([-1.0, 50.0, 0.0]), Some(Place { boat: 0, space: 0, dry: true }));
    assert_eq!(fleet.locate([1.5, 50.1, 0.0]), Some(Place { boat: 0, space: 1, dry: false }));
    assert_eq!(fleet.locate([1.5, 50.3, 0.0]), Some(Place { boat: 0, space: 1, dry: true }));
    assert_eq!(fleet.locate([0.5, 50.0, 0.0]), None);
}
