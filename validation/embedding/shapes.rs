//! Shapes that a boat carries for one frame, against their plain geometry. `seen` and `gaps` hold the other calls to the
//! CPU's answers, in fleets that have them.

use dryhull::mask::{Boat, BoatShape, BoatShapeForm, Cover, Fleet, MaskError};
use glam::{DMat4, DVec3, Quat, Vec3};

use crate::compilers::Language::Glsl;
use crate::hulls::{CABIN, CABIN_HALF, LONG_TUB, any_pose, any_shapes, at, scatter};
use crate::on_gpu;
use crate::probe::{Probe, Question};

const BUBBLE: BoatShape = BoatShape { dry: true, form: BoatShapeForm::Sphere { centre: [0.0; 3], radius: 5.0 } };

/// How far a point of the model's frame is outside a shape.
fn outside(shape: &BoatShape, point: Vec3) -> f32 {
    match shape.form {
        BoatShapeForm::Box { centre, size, rotation } => {
            let offset = Quat::from_array(rotation).inverse() * (point - Vec3::from(centre));
            (offset.abs() - Vec3::from(size) / 2.0).max_element()
        }
        BoatShapeForm::Sphere { centre, radius } => point.distance(centre.into()) - radius,
        BoatShapeForm::Capsule { ends, radius } => {
            let [a, b] = ends.map(Vec3::from);
            point.distance(a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0))) - radius
        }
    }
}

/// Whether a point of the model's frame is dry in a cabin with these shapes, and how far it is from any surface.
fn exact(shapes: &[BoatShape], point: Vec3) -> (bool, f32) {
    let hull = (point.abs() - CABIN_HALF).max_element();
    let dry = shapes.iter().rfind(|shape| outside(shape, point) < 0.0).map_or(hull < 0.0, |shape| shape.dry);
    (dry, shapes.iter().map(|shape| outside(shape, point).abs()).fold(hull.abs(), f32::min))
}

#[test]
fn points_tiles_and_fog_follow_shapes_that_change_each_frame() {
    on_gpu(|gpu| {
        let mut probe = Probe::new(gpu, Glsl, DVec3::Y)?;
        let (hull, random) = (probe.mask.add_hull(CABIN.clone())?, &mut fastrand::Rng::with_seed(4));
        let (revision, mut changed) = (probe.mask.fleet().hull_revision(), [0; 2]);
        for frame in 0..30 {
            let (shapes, pose) = (any_shapes(random, 1 + frame % 5), any_pose(random, 1.0, DVec3::splat(20.0)));
            probe.mask.set_boats([0.0; 3], [Boat { shapes: &shapes, ..Boat::new(hull, pose.to_cols_array_2d()) }])?;
            let rays = Vec::from_iter((0..300).map(|_| [(); 2].map(|()| 1.6 * CABIN_HALF * scatter(random).as_vec3())));
            let in_world = |point: Vec3| pose.transform_point3(point.into());
            let questions = Vec::from_iter(rays.iter().map(|ray| Question::new(in_world(ray[0]), in_world(ray[1]))));
            let (answers, fleet) = (probe.ask(&questions)?, probe.mask.fleet());
            for (([start, end], question), answer) in rays.into_iter().zip(&questions).zip(answers) {
                let (dry, clearance) = exact(&shapes, start);
                if clearance > 0.005 {
                    let found = [answer.dry, answer.dry_seen, fleet.is_dry(question.point.into())];
                    assert_eq!(found, [dry; 3], "frame {frame}, {start}");
                    let reach = 0.3 * scatter(random).abs();
                    let cover = fleet.cover((question.point - reach).into(), (question.point + reach).into());
                    assert_ne!(cover, if dry { Cover::Sea } else { Cover::Dry }, "frame {frame}, {start}");
                    changed[usize::from(dry)] += usize::from(dry != exact(&[], start).0);
                }
                let wet = (0..1000).filter(|&step| !exact(&shapes, start.lerp(end, (step as f32 + 0.5) / 1e3)).0);
                let expected = wet.count() as f64 / 1e3 * question.point.distance(question.other);
                assert!((answer.wet_length - expected).abs() < 0.04, "frame {frame}: {answer:?} for {expected}");
            }
        }
        assert!(changed.iter().all(|&count| count > 100), "{changed:?}");
        assert_eq!(probe.mask.fleet().hull_revision(), revision, "nothing is baked or uploaded");
        Ok(())
    });
}

#[test]
fn a_wet_shape_leaves_another_boat_dry_and_goes_with_its_hull() {
    on_gpu(|gpu| {
        let mut probe = Probe::new(gpu, Glsl, DVec3::Y)?;
        let [cabin, tub] = [&*CABIN, &LONG_TUB.hull].map(|hull| probe.mask.add_hull(hull.clone()).unwrap());
        let chamber = [BUBBLE, BoatShape { dry: false, form: BoatShapeForm::Sphere { centre: [0.0; 3], radius: 1.0 } }];
        let lock =
            Boat { shapes: &chamber, ..Boat::new(cabin, DMat4::from_scale(DVec3::splat(5.0)).to_cols_array_2d()) };
        // In the tub, beside it in the chamber, in the lock's hull, and in its bubble alone.
        let questions = [0.0, 3.0, 7.0, 20.0].map(|x| Question::new([x, 0.0, 0.0], [x, -1.0, 0.0]));
        let dry = |probe: &mut Probe| Vec::from_iter(probe.ask(&questions).unwrap().iter().map(|it| it.dry_seen));
        for boats in [[lock, Boat::new(tub, at([0.0; 3]))], [Boat::new(tub, at([0.0; 3])), lock]] {
            probe.mask.set_boats([0.0; 3], boats)?;
            assert_eq!(dry(&mut probe), [true, false, true, true]);
        }
        probe.mask.remove_hull(cabin)?;
        assert_eq!(dry(&mut probe), [true, false, false, false]);
        Ok(())
    });
}

#[test]
fn the_gap_pass_draws_the_sea_on_the_far_side_of_a_bubble() {
    on_gpu(|gpu| {
        let mut probe = Probe::new(gpu, Glsl, DVec3::Y)?;
        let hull = probe.mask.add_hull(CABIN.clone())?;
        probe.mask.set_boats([0.0; 3], [Boat { shapes: &[BUBBLE], ..Boat::new(hull, at([0.0; 3])) }])?;
        let [above, below] = [9.0, -9.0].map(|y| Question::new([3.0, 0.0, 0.0], [3.0, y, 0.0]));
        let answers = probe.ask(&[above, below])?;
        assert!(
            answers[0].gap.is_some_and(|gap| (4.0..4.01).contains(&gap)) && answers[1].gap.is_none(),
            "{answers:?}"
        );
        Ok(())
    });
}

#[test]
fn a_bad_shape_spoils_only_its_boat_and_an_empty_one_nothing() {
    let mut fleet = Fleet::new([0.0, 1.0, 0.0]).unwrap();
    let hull = fleet.add_hull(CABIN.clone());
    let sphere =
        |radius| vec![BUBBLE, BoatShape { form: BoatShapeForm::Sphere { centre: [0.0; 3], radius }, ..BUBBLE }];
    let unturned = BoatShapeForm::Box { centre: [0.0; 3], size: [1.0; 3], rotation: [0.0; 4] };
    for (shapes, expected) in [
        (sphere(0.0), None),
        (sphere(-1.0), Some("negative")),
        (sphere(f32::NAN), Some("not finite")),
        (sphere(1e30), Some("too large")),
        (vec![BoatShape { form: unturned, ..BUBBLE }], Some("rotation of zero")),
        (vec![BUBBLE; Fleet::MAX_SHAPES + 1], Some("more than 256")),
    ] {
        let boats = [(&shapes[..], 0.0), (&[BUBBLE], 50.0)];
        let outcome =
            fleet.set_boats([0.0; 3], boats.map(|(shapes, x)| Boat { shapes, ..Boat::new(hull, at([x, 0.0, 0.0])) }));
        match (outcome, expected) {
            (Err(MaskError::Boat { index: 0, cause }), Some(expected)) => assert!(cause.contains(expected), "{cause}"),
            (outcome, _) => assert!(outcome.is_ok() && expected.is_none(), "{outcome:?}"),
        }
        assert_eq!([4.0, 54.0].map(|x| fleet.is_dry([x, 0.0, 0.0])), [expected.is_none(), true]);
    }
}
