//! Closing gaps by depth: where `dryhull_gap` puts a fragment, and what `DRYHULL_GAP_PASS` leaves to it.

use std::f64::consts::PI;

use anyhow::Result;
use dryhull::mask::{Boat, SHADER_INCLUDE};
use glam::{DMat4, DVec3};

use crate::compilers::{Language::Glsl, glsl_probe};
use crate::engine::Gpu;
use crate::hulls::{CABIN_HALF, DOCK, at, scatter};
use crate::on_gpu;
use crate::probe::{Binding, Probe, Question};
use crate::seen::{SAMPLES, any_view, clearance_at, fragments_in_dock};

fn with_gap_pass(gpu: &Gpu) -> Result<Probe<'_>> {
    Probe::with(gpu, &glsl_probe("450", "#define DRYHULL_GAP_PASS 1", SHADER_INCLUDE)?, Binding::Set, DVec3::Y)
}

#[test]
fn both_passes_agree_with_the_cpu_and_with_its_tiles_in_any_fleet() {
    on_gpu(|gpu| {
        let (mut probe, random, mut gaps) = (with_gap_pass(gpu)?, &mut fastrand::Rng::with_seed(0), 0);
        for seed in 0..12 {
            let questions = any_view(&mut probe.mask, seed, 4000)?;
            let (answers, fleet) = (probe.ask(&questions)?, probe.mask.fleet());
            for (question @ &Question { point, other: eye, dx, dy, .. }, answer) in questions.iter().zip(answers) {
                // A millimetre either way is rounding.
                let mut check = |point: DVec3, agrees: &dyn Fn([f64; 3]) -> bool| {
                    let is_near =
                        agrees(point.into()) || (0..200).any(|_| agrees((point + 1e-3 * scatter(random)).into()));
                    assert!(is_near, "seed {seed}: {question:?}, {answer:?}");
                };
                check(point, &|at| fleet.is_masked(at, eye.into()) == answer.dry_seen);
                check(point + dx, &|at| fleet.is_masked(at, eye.into()) == answer.dry_hinted);
                check(point, &|at| {
                    (fleet.gap(at, eye.into()).unwrap_or(-1.0) - answer.gap.unwrap_or(-1.0)).abs() < 0.01
                });
                for (bit, offset) in SAMPLES.iter().enumerate() {
                    let sample = point + offset.x * dx + offset.y * dy;
                    let [is_sea, is_gap] = [answer.sea_samples, answer.gap_samples].map(|bits| bits >> bit & 1 == 1);
                    check(sample, &|at| fleet.is_masked(at, eye.into()) != is_sea);
                    check(sample, &|at| match fleet.gap(at, eye.into()) {
                        Some(gap) => is_gap && sample.distance(eye) + gap < answer.furthest_gap + 0.01,
                        None => !is_gap,
                    });
                    assert!(!(is_sea && is_gap), "{question:?}");
                }
                assert!(answer.gap.is_none() || fleet.may_have_gap(point.into(), point.into()), "{question:?}");
                gaps += usize::from(answer.gap.is_some());
            }
        }
        assert!(gaps > 100, "{gaps}");
        Ok(())
    });
}

/// The dock's walls have no thickness, and many of these rays graze them.
#[test]
fn the_depth_is_behind_any_wall_and_within_a_centimetre_of_the_mouth_of_a_dock_of_any_size() {
    on_gpu(|gpu| {
        let mut probe = Probe::new(gpu, Glsl, DVec3::Y)?;
        let (dock, half) = (probe.mask.add_hull(DOCK.clone())?, CABIN_HALF.as_dvec3());
        let random = &mut fastrand::Rng::with_seed(5);
        let grazing = |_| {
            let point = DVec3::new(half.x - 0.3 * random.f64(), 0.0, half.z - 1e-4 - 0.01 * random.f64().powi(2));
            Question::new(point, point - DVec3::new(2.0, -0.1 * random.f64(), 0.2 * random.f64().powi(2)))
        };
        let in_model = Vec::from_iter((0..4000).map(grazing).chain(fragments_in_dock()));
        // The larger is 80 m long, with cells of over 2 m.
        for scale in [1.0, 20.0] {
            let transform = DMat4::from_scale(DVec3::splat(scale)).to_cols_array_2d();
            probe.mask.set_boats([0.0; 3], [Boat::new(dock, transform)])?;
            let questions = Vec::from_iter(in_model.iter().map(|it| Question::new(scale * it.point, scale * it.other)));
            let mut through_mouth = 0;
            for (question, answer) in in_model.iter().zip(probe.ask(&questions)?) {
                let (clearance, way) = (clearance_at(half.x, question), (question.point - question.other).normalize());
                let Some(gap) = answer.gap else {
                    assert!(clearance < 0.001, "{question:?}");
                    continue;
                };
                let outside = scale * ((question.point + way * gap / scale).abs() - half);
                if clearance > 0.001 {
                    assert!(outside.x.abs() < 0.01, "{outside} m past the mouth: {question:?}");
                    through_mouth += 1;
                } else if clearance < -0.001 {
                    assert!(outside.y.max(outside.z) > 2e-5 * scale, "{outside} m past the wall: {question:?}");
                }
            }
            assert!(through_mouth > 2000, "{through_mouth}");
        }
        Ok(())
    });
}

#[test]
fn a_ray_that_leaves_one_hull_straight_into_another_closes_no_gap() {
    on_gpu(|gpu| {
        let mut probe = with_gap_pass(gpu)?;
        let (dock, mouth) = (probe.mask.add_hull(DOCK.clone())?, f64::from(CABIN_HALF.x));
        let facing = DMat4::from_translation(DVec3::X * 2.0 * mouth) * DMat4::from_rotation_y(PI);
        probe.mask.set_boats([0.0; 3], [Boat::new(dock, at([0.0; 3])), Boat::new(dock, facing.to_cols_array_2d())])?;
        let questions = fragments_in_dock();
        for (question, answer) in questions.iter().zip(probe.ask(&questions)?) {
            // What is left must be behind a wall.
            let exit = answer.gap.map(|gap| question.point + gap * (question.point - question.other).normalize());
            let is_hidden = |exit: DVec3| (exit.abs() - CABIN_HALF.as_dvec3()).with_x(-1.0).max_element() > -0.01;
            assert!(answer.dry_seen && exit.is_none_or(is_hidden), "{question:?}, {answer:?}");
        }
        let [low, high] = [-0.5, 0.5].map(|y| [0.0, y, 0.0]);
        assert!(probe.mask.fleet().may_have_gap(low, high) && !probe.mask.fleet().may_have_gap([9.0; 3], [10.0; 3]));
        Ok(())
    });
}
