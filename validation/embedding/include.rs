//! The include's answers about points.

use dryhull::mask::{Boat, Cover, PushDown};
use glam::{DMat4, DVec3, dvec3};

use crate::compilers::Language::{Glsl, GlslangHlsl};
use crate::fleet::{any_fleet, near_a_cabin, outside_cabins};
use crate::hulls::{CABIN, DOCK, HOPPER, LONG_TUB, POD, TWO_CABINS, at, scatter};
use crate::on_gpu;
use crate::probe::{Probe, Question};

#[test]
fn glsl_hlsl_and_the_cpu_agree_on_what_is_dry() {
    on_gpu(|gpu| {
        for (language, up) in [(Glsl, DVec3::Y), (GlslangHlsl, DVec3::Z)] {
            let mut probe = Probe::new(gpu, language, up)?;
            let hulls = [&*CABIN, &LONG_TUB.hull, &*TWO_CABINS].map(|hull| probe.mask.add_hull(hull.clone()).unwrap());
            let mut answers = [0, 0];
            for seed in 0..12 {
                let random = &mut fastrand::Rng::with_seed(seed);
                let (poses, origin) = (any_fleet(random), dvec3(3e6, 2e6, -1e6));
                let levels = [origin.dot(up) + 1.0, origin.dot(up) - 1.0];
                let boats = poses.iter().enumerate().map(|(index, &pose)| Boat {
                    volume: index % 7 != 0,
                    flood: if index % 4 == 2 { &levels[..] } else { &[] },
                    ..Boat::new(hulls[index % 4 % 3], (DMat4::from_translation(origin) * pose).to_cols_array_2d())
                });
                probe.mask.set_boats(origin.into(), boats)?;
                let points =
                    std::iter::repeat_with(|| near_a_cabin(random, &poses)).filter(|point| point.length() < 1e3);
                let questions: Vec<_> = points.take(2000).map(|point| Question::new(point, point)).collect();
                for (Question { point, .. }, answer) in questions.iter().zip(probe.ask(&questions)?) {
                    // The shader has single precision, so a point within a millimetre of the boundary
                    // may differ. That millimetre is the model's, and grows with its boat.
                    let cpu = |offset: DVec3| probe.mask.fleet().is_dry((origin + point + offset).into());
                    let around = poses.iter().filter(|&pose| outside_cabins(&[*pose], *point) < 0.1).cycle().take(100);
                    let mut nearby = around.map(|pose| pose.transform_vector3(1e-3 * scatter(random)));
                    let agrees = cpu(DVec3::ZERO) == answer.dry || nearby.any(|offset| cpu(offset) == answer.dry);
                    assert!(agrees, "{language:?}, seed {seed}, {point}");
                    answers[usize::from(answer.dry)] += 1;
                }
            }
            assert!(answers.iter().all(|&count| count > 2000), "{answers:?}");
        }
        Ok(())
    });
}

#[test]
fn no_fragment_contradicts_the_cover_of_its_tile() {
    on_gpu(|gpu| {
        let mut probe = Probe::new(gpu, Glsl, DVec3::Y)?;
        let hulls = [&*CABIN, &LONG_TUB.hull, &*TWO_CABINS, &*HOPPER, &*DOCK, &*POD]
            .map(|hull| probe.mask.add_hull(hull.clone()).unwrap());
        let mut tiles = [0; 3];
        for seed in 0..12 {
            let random = &mut fastrand::Rng::with_seed(seed);
            let poses = any_fleet(random);
            let boats = poses.iter().enumerate().map(|(index, pose)| Boat {
                flood: if index % 4 == 0 { &[f64::INFINITY] } else { &[] },
                ..Boat::new(hulls[index % hulls.len()], pose.to_cols_array_2d())
            });
            probe.mask.set_boats([0.0; 3], boats)?;
            let (mut covers, mut questions) = (Vec::new(), Vec::new());
            for _ in 0..1500 {
                let (middle, reach) = (near_a_cabin(random, &poses), scatter(random).abs() * random.f64().powi(3));
                let cover = probe.mask.fleet().cover((middle - reach).into(), (middle + reach).into());
                tiles[cover as usize] += 1;
                for _ in 0..8 {
                    let point = middle + reach * (1.5 * scatter(random)).clamp(-DVec3::ONE, DVec3::ONE);
                    covers.push(cover);
                    questions.push(Question::new(point, point + 99.0 * scatter(random)));
                }
            }
            for ((cover, question), answer) in covers.into_iter().zip(&questions).zip(probe.ask(&questions)?) {
                assert_ne!(cover, if answer.dry_seen { Cover::Sea } else { Cover::Dry }, "seed {seed}, {question:?}");
            }
        }
        assert!(tiles.iter().all(|&count| count > 300), "{tiles:?}");
        Ok(())
    });
}

#[test]
fn push_down_has_a_depth_a_soft_edge_and_a_spread() {
    on_gpu(|gpu| {
        let mut probe = Probe::new(gpu, Glsl, DVec3::Y)?;
        let hull = probe.mask.add_hull(CABIN.clone())?;
        // The cabin's side is then at z = 10.
        let transform = DMat4::from_scale(DVec3::splat(10.0)).to_cols_array_2d();
        let mut drops = |push_down, points: &[[f64; 3]]| -> anyhow::Result<Vec<f64>> {
            probe.mask.set_boats([0.0; 3], [Boat { volume: false, push_down, ..Boat::new(hull, transform) }])?;
            let answers = probe.ask(&points.iter().map(|&point| Question::new(point, point)).collect::<Vec<_>>())?;
            assert!(answers.iter().all(|answer| !answer.dry && !answer.dry_seen));
            Ok(answers.iter().map(|answer| answer.push_down).collect())
        };
        let across = [0.0, 3.0, 7.0, 11.0, 15.0, 19.0].map(|z| [0.0, 0.0, z]);
        let push = PushDown { depth: 2.0, soft_edge: 6.0, spread: 0.0 };
        for (push, expected) in [
            (None, [0.0; 6]),
            (Some(push), [2.0, 2.0, 1.0, 0.0, 0.0, 0.0]),
            (Some(PushDown { soft_edge: 0.0, ..push }), [2.0, 2.0, 2.0, 0.0, 0.0, 0.0]),
            (Some(PushDown { spread: 8.0, ..push }), [2.0, 2.0, 2.0, 2.0, 1.0, 0.0]),
        ] {
            let drops = drops(push, &across)?;
            assert!(
                drops.iter().zip(expected).all(|(drop, expected)| (drop - expected).abs() < 0.2),
                "{push:?}: {drops:?}"
            );
        }
        assert_eq!(drops(Some(push), &[[0.0, 13.0, 0.0], [0.0, -13.0, 0.0]])?, [0.0; 2]);
        Ok(())
    });
}

#[test]
fn flood_water_is_clipped_to_its_space_and_a_swamped_space_is_sea() {
    on_gpu(|gpu| {
        let mut probe = Probe::new(gpu, Glsl, DVec3::Y)?;
        let hull = probe.mask.add_hull(TWO_CABINS.clone())?;
        let flooded = Boat { flood: &[f64::INFINITY, 0.2], ..Boat::new(hull, at([0.0; 3])) };
        probe.mask.set_boats([0.0; 3], [Boat::new(hull, at([0.0, 0.0, 5.0])), flooded])?;
        // For each point: dry, masked, and in space 1 of boat 1.
        let expected = [
            ([1.5, 0.4, 0.0], [true, true, true]),
            ([1.5, 0.0, 0.0], [false, true, true]),
            ([0.5, 0.4, 0.0], [false, false, false]),
            ([-1.0, 0.4, 0.0], [false, false, false]),
            ([1.5, 0.0, 5.0], [true, true, false]),
        ];
        let questions = expected.map(|(point, _)| Question { boat: 1, space: 1, ..Question::new(point, point) });
        for ((point, expected), answer) in expected.into_iter().zip(probe.ask(&questions)?) {
            assert_eq!([answer.dry, answer.dry_seen, answer.in_space], expected, "{point:?}");
        }
        assert!(!probe.ask(&[Question { boat: 200, ..questions[0] }])?[0].in_space);
        Ok(())
    });
}

#[test]
fn flood_water_stays_out_of_a_boat_that_floats_in_it() {
    on_gpu(|gpu| {
        let mut probe = Probe::new(gpu, Glsl, DVec3::Y)?;
        let [hold, tub] = [&*CABIN, &LONG_TUB.hull].map(|hull| probe.mask.add_hull(hull.clone()).unwrap());
        let hold = Boat { flood: &[0.0], ..Boat::new(hold, DMat4::from_scale(DVec3::splat(5.0)).to_cols_array_2d()) };
        // In the tub, beside it and under it, for the hold's water. Then in the tub, for the tub's own.
        let points = [([3.0, 0.0, 0.0], 0), ([-3.0, 0.0, 0.0], 0), ([3.0, -1.0, 0.0], 0), ([3.0, -0.1, 0.0], 1)];
        let questions = points.map(|(point, boat)| Question { boat, ..Question::new(point, [0.0, 3.0, 0.0]) });
        for (flood, expected) in [(-0.1, [false, true, true, true]), (f64::INFINITY, [true; 4])] {
            probe.mask.set_boats([0.0; 3], [hold, Boat { flood: &[flood], ..Boat::new(tub, at([3.0, 0.0, 0.0])) }])?;
            assert_eq!(Vec::from_iter(probe.ask(&questions)?.iter().map(|answer| answer.in_space)), expected);
        }
        Ok(())
    });
}

#[test]
fn a_boat_whose_hull_is_removed_is_gone_from_every_answer() {
    on_gpu(|gpu| {
        let mut probe = Probe::new(gpu, Glsl, DVec3::Y)?;
        let hull = probe.mask.add_hull(CABIN.clone())?;
        let push_down = Some(PushDown { depth: 1.0, ..PushDown::default() });
        probe.mask.set_boats([0.0; 3], [Boat { push_down, ..Boat::new(hull, at([0.0; 3])) }])?;
        probe.mask.remove_hull(hull)?;
        probe.mask.add_hull(POD.clone())?;
        let answer = probe.ask(&[Question::new([0.0; 3], [0.0, 4.0, 0.0])])?[0];
        assert!(!answer.dry && !answer.dry_seen && !answer.dry_hinted && !answer.in_space, "{answer:?}");
        assert_eq!((answer.sea_samples, answer.push_down, answer.wet_length), (15, 0.0, 4.0));
        Ok(())
    });
}
