//! Which fragments of sea are discarded: the include, its two shortcuts, the CPU and plain geometry all agree.

use std::f64::consts::PI;

use anyhow::Result;
use dryhull::mask::{Boat, Fleet, Mask, PushDown};
use glam::{DMat4, DVec2, DVec3, dvec2};

use crate::compilers::Language::Glsl;
use crate::fleet::{any_fleet, near_a_cabin};
use crate::hulls::{CABIN, CABIN_HALF, DOCK, HOPPER, LONG_TUB, POD, TWO_CABINS, any_shapes, at, pod_walls, scatter};
use crate::on_gpu;
use crate::probe::{Answer, Probe, Question};

/// Vulkan's standard locations of four samples, from the pixel's centre.
pub const SAMPLES: [DVec2; 4] =
    [dvec2(-0.125, -0.375), dvec2(0.375, -0.125), dvec2(-0.375, 0.125), dvec2(0.125, 0.375)];

/// Sets boats of every shape in any pose, some flooded and some see-through, and returns fragments around them.
pub fn any_view(mask: &mut Mask, seed: u64, fragments: usize) -> Result<Vec<Question>> {
    let random = &mut fastrand::Rng::with_seed(seed);
    let shapes = [&*CABIN, &LONG_TUB.hull, &*TWO_CABINS, &*HOPPER, &*DOCK, &*POD];
    let hulls = shapes.iter().map(|&hull| mask.add_hull(hull.clone())).collect::<Result<Vec<_>, _>>()?;
    let poses = any_fleet(random);
    let shapes = Vec::from_iter((0..poses.len()).map(|index| any_shapes(random, [0, 0, 0, 3][index % 4])));
    let boats = poses.iter().enumerate().map(|(index, pose)| Boat {
        shapes: &shapes[index],
        see_through: index % 7 == 0,
        flood: [&[][..], &[], &[0.0], &[], &[f64::INFINITY]][index % 5],
        push_down: (index % 11 == 0).then_some(PushDown { depth: 1.0, soft_edge: 0.5, spread: 0.2 }),
        ..Boat::new(hulls[index % hulls.len()], pose.to_cols_array_2d())
    });
    mask.set_boats([0.0; 3], boats)?;
    let fragment = || {
        let (point, pixel) = (near_a_cabin(random, &poses), 10_f64.powf(3.0 * random.f64() - 2.5));
        let (eye, dx, dy) = (point + 9.0 * scatter(random), pixel * scatter(random), pixel * scatter(random));
        Question { dx, dy, ..Question::new(point, eye) }
    };
    Ok(std::iter::repeat_with(fragment).filter(|it| it.point.length() < 1e3).take(fragments).collect())
}

/// Holds each of the shader's three ways to discard to the CPU's. A millimetre either way is rounding.
pub fn assert_cpu_agrees(fleet: &Fleet, questions: &[Question], answers: &[Answer]) {
    let random = &mut fastrand::Rng::with_seed(0);
    for (question @ &Question { point, other: eye, dx, dy, .. }, answer) in questions.iter().zip(answers) {
        let mut check = |way: &str, point: DVec3, dry: bool| {
            let agrees = |shift: DVec3| fleet.is_dry_seen((point + shift).into(), eye.into()) == dry;
            let is_near = agrees(DVec3::ZERO) || (0..200).any(|_| agrees(1e-3 * scatter(random)));
            assert!(is_near, "{way}: {question:?}, {answer:?}");
        };
        check("seen", point, answer.dry_seen);
        check("hinted", point + dx, answer.dry_hinted);
        for (bit, offset) in SAMPLES.iter().enumerate() {
            check("sample", point + offset.x * dx + offset.y * dy, answer.sea_samples >> bit & 1 == 0);
        }
    }
}

#[test]
fn fragments_samples_and_hints_agree_with_the_cpu_in_any_fleet() {
    on_gpu(|gpu| {
        let mut probe = Probe::new(gpu, Glsl, DVec3::Y)?;
        let (mut hints, mut split_pixels, mut closed_gaps) = ([0; 3], 0, 0);
        for seed in 0..24 {
            let questions = any_view(&mut probe.mask, seed, 4000)?;
            let answers = probe.ask(&questions)?;
            assert_cpu_agrees(probe.mask.fleet(), &questions, &answers);
            for answer in answers {
                hints[(answer.hint + 1.0) as usize] += 1;
                split_pixels += usize::from(![0, 15].contains(&answer.sea_samples));
                closed_gaps += usize::from(answer.dry && !answer.dry_seen);
            }
        }
        assert!(hints.iter().all(|&count| count > 5000), "{hints:?}");
        assert!(split_pixels > 1000 && closed_gaps > 100, "{split_pixels}, {closed_gaps}");
        Ok(())
    });
}

/// Fragments of a level sea in [`DOCK`], seen from above it in there.
pub fn fragments_in_dock() -> Vec<Question> {
    let (random, half) = (&mut fastrand::Rng::with_seed(2), 0.98 * CABIN_HALF.as_dvec3());
    let fragment = |_| {
        let eye = (half * scatter(random)).with_y(0.05 + 0.6 * random.f64());
        let [point, dx, dy] =
            [half, DVec3::splat(0.02), DVec3::splat(0.02)].map(|it| (it * scatter(random)).with_y(0.0));
        Question { dx, dy, ..Question::new(point, eye) }
    };
    (0..8000).map(fragment).collect()
}

/// How far inside the dock's outline a fragment's ray is when it reaches a place along X.
pub fn clearance_at(x: f64, &Question { point, other: eye, .. }: &Question) -> f64 {
    let there = point + (point - eye) * (x - point.x) / (point.x - eye.x);
    let room = CABIN_HALF.as_dvec3() - there.abs();
    if point.x > eye.x { room.y.min(room.z) } else { f64::NEG_INFINITY }
}

#[test]
fn sea_stays_just_where_the_ray_would_leave_by_the_last_open_end() {
    on_gpu(|gpu| {
        let mut probe = Probe::new(gpu, Glsl, DVec3::Y)?;
        let (dock, mouth) = (probe.mask.add_hull(DOCK.clone())?, f64::from(CABIN_HALF.x));
        let facing = DMat4::from_translation(DVec3::X * 2.0 * mouth) * DMat4::from_rotation_y(PI);
        let boats = [Boat::new(dock, at([0.0; 3])), Boat::new(dock, facing.to_cols_array_2d())];
        let questions = fragments_in_dock();
        // Alone, and then mouth to mouth with another, in either order.
        for boats in [&boats[..1], &boats, &[boats[1], boats[0]]] {
            probe.mask.set_boats([0.0; 3], boats.iter().copied())?;
            let answers = probe.ask(&questions)?;
            assert_cpu_agrees(probe.mask.fleet(), &questions, &answers);
            let mut through_mouth = 0;
            for (question, answer) in questions.iter().zip(answers) {
                let clearance = clearance_at(mouth, question);
                through_mouth += usize::from(clearance > 0.0);
                let is_kept = clearance > 0.0 && boats.len() == 1;
                assert!(clearance.abs() < 0.01 || answer.dry_seen != is_kept, "{} boats, {question:?}", boats.len());
            }
            assert!(through_mouth > 1000, "{through_mouth}");
        }
        let through_joint = Question::new([-1.0, -0.3, 0.2], [5.0, -0.2, -0.4]);
        assert!(probe.ask(&[through_joint])?[0].wet_length < 0.01);
        Ok(())
    });
}

#[test]
fn a_point_at_a_curved_wall_is_on_the_side_that_it_is_seen_from_unless_the_wall_is_see_through() {
    on_gpu(|gpu| {
        let mut probe = Probe::new(gpu, Glsl, DVec3::Y)?;
        let (pod, random) = (probe.mask.add_hull(POD.clone())?, &mut fastrand::Rng::with_seed(3));
        // One point of the wall, from inside and from outside.
        let walls = pod_walls();
        let pair = |_| {
            let [a, b, c] = walls[random.usize(..walls.len())].map(|corner| DVec3::from(corner.map(f64::from)));
            let on_wall = a.lerp(b, random.f64()).lerp(c, random.f64());
            [0.0, 3.0].map(|out| Question::new(on_wall, out * on_wall))
        };
        let questions = Vec::from_iter((0..2000).flat_map(pair));
        probe.mask.set_boats([0.0; 3], [Boat::new(pod, at([0.0; 3]))])?;
        let answers = probe.ask(&questions)?;
        let hidden = answers.chunks(2).filter(|pair| pair[0].dry_seen && !pair[1].dry_seen).count();
        assert!(hidden > 1900, "{hidden} of 2000");
        // From 3 to 8 mm before the wall, every point is right.
        let in_view = |pair: &[Question]| {
            [Question::new(0.996 * pair[0].point, pair[0].other), Question::new(1.004 * pair[1].point, pair[1].other)]
        };
        let answers = probe.ask(&Vec::from_iter(questions.chunks(2).flat_map(in_view)))?;
        assert!(answers.chunks(2).all(|pair| pair[0].dry_seen && !pair[1].dry_seen));
        probe.mask.set_boats([0.0; 3], [Boat { see_through: true, ..Boat::new(pod, at([0.0; 3])) }])?;
        assert!(probe.ask(&questions)?.iter().all(|answer| answer.dry_seen == answer.dry));
        Ok(())
    });
}
