//! The wet length of a ray, against exact shapes.

use dryhull::mask::Boat;
use glam::{DMat4, DQuat, DVec3, dvec3};

use crate::compilers::Language::{Glsl, GlslangHlsl};
use crate::hulls::{CABIN, CABIN_HALF, POD, TWO_CABINS, at, scatter};
use crate::on_gpu;
use crate::probe::{Probe, Question};

/// The error allowed in a length that ends squarely on flat walls, and in any other.
const FLAT: f64 = 0.01;
const CURVED: f64 = 0.06;

/// The ray's length outside all cabins, and how many it meets.
fn exact(poses: &[DMat4], ray: &Question) -> (f64, usize) {
    let cross = |pose: &DMat4| {
        let [start, end] = [ray.point, ray.other].map(|point| pose.inverse().transform_point3(point));
        let [a, b] = [-CABIN_HALF, CABIN_HALF].map(|side| (side.as_dvec3() - start) / (end - start));
        Some((a.min(b).max_element().max(0.0), a.max(b).min_element().min(1.0)))
            .filter(|(enters, leaves)| enters < leaves)
    };
    let mut spans: Vec<_> = poses.iter().filter_map(cross).collect();
    spans.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (dry, _) = spans.iter().fold((0.0, 0.0_f64), |(dry, reached), &(enters, leaves)| {
        (dry + (leaves - enters.max(reached)).max(0.0), reached.max(leaves))
    });
    ((1.0 - dry) * ray.point.distance(ray.other), spans.len())
}

#[test]
fn the_wet_length_is_right_through_one_two_and_three_hulls() {
    on_gpu(|gpu| {
        for language in [Glsl, GlslangHlsl] {
            let mut probe = Probe::new(gpu, language, DVec3::Y)?;
            let hull = probe.mask.add_hull(CABIN.clone())?;
            let random = &mut fastrand::Rng::with_seed(6);
            let mut rays_through = [0; 4];
            for round in 0..24 {
                // In a row, overlapping in some rounds and far apart in others.
                let (gap, heading) =
                    (2.5 + 12.0 * random.f64().powi(2), DQuat::from_scaled_axis(3.0 * scatter(random)));
                let pose = |index: u32| {
                    let turn = heading * DQuat::from_scaled_axis(0.15 * scatter(random));
                    DMat4::from_rotation_translation(turn, heading * DVec3::X * gap * f64::from(index))
                };
                let poses: Vec<_> = (0..=round % 3).map(pose).collect();
                let boats = poses.iter().map(|pose| Boat::new(hull, pose.to_cols_array_2d()));
                // A boat far away makes the grid wrap.
                probe.mask.set_boats([0.0; 3], boats.chain((round % 2 == 1).then(|| Boat::new(hull, at([1e6; 3])))))?;
                let mut end = |x: f64| heading * (DVec3::X * x + scatter(random) * dvec3(4.0, 0.3, 0.4));
                let rays: Vec<_> = (0..100).map(|_| Question::new(end(-2.0), end(2.0 * gap + 3.0))).collect();
                for (ray, answer) in rays.iter().zip(probe.ask(&rays)?) {
                    let (expected, hulls) = exact(&poses, ray);
                    let error = (answer.wet_length - expected).abs();
                    assert!(
                        error <= CURVED.max(0.02 * expected),
                        "round {round}: {} for {expected}",
                        answer.wet_length
                    );
                    rays_through[hulls] += 1;
                }
            }
            assert!(rays_through[1..].iter().all(|&rays| rays > 300), "{rays_through:?}");
        }
        Ok(())
    });
}

#[test]
fn the_wet_length_is_right_through_curved_hulls() {
    on_gpu(|gpu| {
        let mut probe = Probe::new(gpu, Glsl, DVec3::Y)?;
        let hull = probe.mask.add_hull(POD.clone())?;
        let random = &mut fastrand::Rng::with_seed(8);
        for count in 1..=3 {
            let pose = |index| {
                let turn = DQuat::from_scaled_axis(3.0 * scatter(random));
                DMat4::from_rotation_translation(turn, DVec3::X * 4.5 * f64::from(index))
            };
            let poses: Vec<_> = (0..count).map(pose).collect();
            probe.mask.set_boats([0.0; 3], poses.iter().map(|pose| Boat::new(hull, pose.to_cols_array_2d())))?;
            let mut end = |x: f64| DVec3::X * x + 0.45 * scatter(random);
            let rays: Vec<_> = (0..400).map(|_| Question::new(end(-3.0), end(4.5 * f64::from(count) - 1.5))).collect();
            for (ray, answer) in rays.iter().zip(probe.ask(&rays)?) {
                // The share of the ray within a pod is that within the unit sphere, in the pod's own scale.
                let share = |pose: &DMat4| {
                    let [a, b] =
                        [ray.point, ray.other].map(|at| pose.inverse().transform_point3(at) / CABIN_HALF.as_dvec3());
                    2.0 * (1.0 - a.reject_from(b - a).length_squared()).sqrt() / a.distance(b)
                };
                let expected = ray.point.distance(ray.other) * (1.0 - poses.iter().map(share).sum::<f64>());
                let error = (answer.wet_length - expected).abs();
                assert!(error <= CURVED.max(0.02 * expected), "{count} hulls: {} for {expected}", answer.wet_length);
            }
        }
        Ok(())
    });
}

#[test]
fn a_ray_through_dry_air_alone_has_no_wet_length_at_all() {
    on_gpu(|gpu| {
        let mut probe = Probe::new(gpu, Glsl, DVec3::Y)?;
        let (hull, half) = (probe.mask.add_hull(CABIN.clone())?, CABIN_HALF.as_dvec3());
        let outside = [Question::new([0.0, 5.0, 0.0], [0.0, 5.0, 7.0]), Question::default()];
        assert_eq!(probe.ask(&outside)?.iter().map(|answer| answer.wet_length).collect::<Vec<_>>(), [7.0, 0.0]);

        probe.mask.set_boats([0.0; 3], [Boat::new(hull, at([0.0; 3]))])?;
        let random = &mut fastrand::Rng::with_seed(7);
        // From anywhere in the cabin to any point of its walls, edges and corners.
        let mut ray = || {
            let (eye, toward) = (0.98 * half * scatter(random), scatter(random));
            Question::new(eye, half * (1.3 * toward / toward.abs().max_element()).clamp(-DVec3::ONE, DVec3::ONE))
        };
        let rays: Vec<_> = (0..3000).map(|_| ray()).collect();
        for (ray, answer) in rays.iter().zip(probe.ask(&rays)?) {
            assert_eq!(answer.wet_length, 0.0, "{ray:?}");
        }
        Ok(())
    });
}

#[test]
fn flooded_parts_of_a_hull_stay_wet() {
    on_gpu(|gpu| {
        let mut probe = Probe::new(gpu, Glsl, DVec3::Y)?;
        let hull = probe.mask.add_hull(TWO_CABINS.clone())?;
        probe.mask.set_boats([0.0; 3], [Boat { flood: &[-0.25, f64::INFINITY], ..Boat::new(hull, at([0.0; 3])) }])?;
        let expected = [
            (Question::new([-1.0, 2.0, 0.0], [-1.0, -2.0, 0.0]), 3.0),
            (Question::new([1.5, 2.0, 0.0], [1.5, -2.0, 0.0]), 4.0),
            (Question::new([-3.0, 0.2, 0.0], [3.0, 0.2, 0.0]), 3.8),
            (Question::new([-3.0, -0.5, 0.0], [3.0, -0.5, 0.0]), 6.0),
            (Question::new([-1.0, 0.5, 0.0], [-1.0, -0.5, 0.0]), 0.25),
        ];
        for ((ray, expected), answer) in expected.iter().zip(probe.ask(&expected.map(|(ray, _)| ray))?) {
            assert!((answer.wet_length - expected).abs() < FLAT, "{ray:?}: {answer:?}");
        }
        Ok(())
    });
}
