//! The reference, against pictures whose wrong pixels are known.

use std::sync::Arc;

use dryhull::hull::{BakeOptions, Form, Mesh, Shape};
use dryhull::reference::{Reference, Verdict, hard_views};
use dryhull::scene::{Boat, Camera, Pose, World};
use glam::{DQuat, DVec3};

use crate::coarse;
use crate::rule::Rule;
use crate::support::awkward;
use crate::support::hulls::{Lines, cuboid};
use crate::support::ship_trial::{self, Construction};
use crate::support::ships::{Class, Ship};

const SIZE: [u32; 2] = [96, 54];
const SOLID: [u8; 4] = [255, 0, 0, 255];
const SEA: [u8; 4] = [0, 0, 255, 255];

fn tub() -> Mesh {
    cuboid([-1.5, -0.3, -0.7], [1.5, 0.3, 0.7], false)
}

fn world(options: BakeOptions) -> World {
    World::new(Camera::default(), vec![Boat::fixed(&awkward::asset(tub(), options), Pose::default())])
}

/// The id picture of the tub on a flat sea, which is drawn wherever `has_sea` says.
fn picture(has_sea: impl Fn(DVec3) -> bool) -> Vec<u8> {
    let (camera, rule) = (Camera::default(), Rule::new(&tub()));
    let pixel = |index: u32| {
        let eye = DVec3::from(camera.eye);
        let ray = DVec3::from(camera.ray(SIZE, [index % SIZE[0], index / SIZE[0]].map(|at| f64::from(at) + 0.5)));
        let to_sea = -eye.y / ray.y;
        if to_sea < rule.first_hit(eye, ray) && has_sea(eye + ray * to_sea) { SEA } else { SOLID }
    };
    (0..SIZE[0] * SIZE[1]).flat_map(pixel).collect()
}

fn is_outside(point: DVec3) -> bool {
    point.x.abs() > 1.5 || point.z.abs() > 0.7
}

fn differing(a: &[u8], b: &[u8]) -> usize {
    a.chunks(4).zip(b.chunks(4)).filter(|(a, b)| a != b).count()
}

/// The pixels on an edge are not judged.
#[track_caller]
fn assert_nearly_all(counted: usize, wrong: usize) {
    assert!(wrong > 50 && counted <= wrong && counted * 100 >= wrong * 93, "{counted} of {wrong} were counted");
}

#[test]
fn the_right_picture_has_no_wrong_pixel() {
    assert_eq!(Reference::new(&world(coarse()), SIZE).judge(&picture(is_outside)), Verdict::default());
}

#[test]
fn sea_in_the_boat_is_a_leak() {
    let (reference, flooded) = (Reference::new(&world(coarse()), SIZE), picture(|_| true));
    assert_eq!(reference.judge(&flooded), Verdict { leaks: reference.at_stake(), ..Verdict::default() });
    assert_nearly_all(reference.at_stake(), differing(&flooded, &picture(is_outside)));
}

#[test]
fn missing_sea_is_a_hole_and_is_painted() {
    let (reference, holed) = (Reference::new(&world(coarse()), SIZE), picture(|at| is_outside(at) && at.x < 1.7));
    let verdict = reference.judge(&holed);
    assert_eq!(verdict.leaks, 0);
    assert_nearly_all(verdict.holes, differing(&holed, &picture(is_outside)));
    let mut painted = holed.clone();
    reference.paint(&holed, &mut painted);
    assert_eq!(differing(&holed, &painted), verdict.holes);
}

#[test]
fn the_users_shapes_count() {
    let well = Shape { dry: false, centre: [0.0; 3], form: Form::Sphere { radius: 0.6 } };
    let reference = Reference::new(&world(BakeOptions { shapes: vec![well], ..coarse() }), SIZE);
    assert_eq!(reference.judge(&picture(|at| is_outside(at) || at.length() < 0.6)), Verdict::default());
    assert!(reference.judge(&picture(is_outside)).holes > 20);
}

#[test]
fn the_hard_views_put_pixels_at_stake_in_any_units() {
    for length in [0.01, 400.0] {
        let mesh = awkward::moved(&Lines::ROWBOAT.mesh(length), [length, -3.0 * length, 0.0]);
        for view in hard_views(&awkward::asset(mesh, coarse())) {
            let at_stake = Reference::new(&view.world, SIZE).at_stake();
            let is_hidden = ["underwater", "sunk", "crest", "awash"].contains(&view.name);
            assert!(is_hidden || at_stake >= 20, "{} has {at_stake} pixels at stake", view.name);
        }
    }
}

/// A model at a pose, and the verdict on a mask that discards the sea at those of its points that `is_dry` names.
fn verdict(mesh: Mesh, pose: Pose, camera: Camera, is_dry: impl Fn(DVec3) -> bool + Sync) -> Verdict {
    let reference = Reference::new(&World::new(camera, vec![Boat::fixed(&awkward::asset(mesh, coarse()), pose)]), SIZE);
    reference.judge(&reference.draw(|point| is_dry(glam::Vec3::from(pose.to_upright(point)).into())))
}

fn is_in_tub(point: DVec3) -> bool {
    !is_outside(point) && point.y < 0.3
}

#[test]
fn the_void_over_a_drowned_rim_is_a_gap_and_the_sea_that_closes_it_is_no_leak() {
    let pose = Pose { position: [0.0, -0.2, 0.0], rotation: DQuat::from_rotation_x(0.4).into(), scale: 1.0 };
    let camera = Camera::new([0.0, 0.1, -0.4], [0.0, -0.1, 0.7]);
    let open = verdict(tub(), pose, camera, is_in_tub);
    assert!(open.gaps > 200 && open.wrong() == open.gaps, "{open:?}");

    // A ray from the eye through a point leaves by the top if it passes over the far side.
    let eye = glam::Vec3::from(pose.to_upright(camera.eye)).as_dvec3();
    let leaves = |point: DVec3| eye.lerp(point, (0.7 - eye.z) / (point.z - eye.z)).y > 0.3;
    assert_eq!(verdict(tub(), pose, camera, |point| is_in_tub(point) && !leaves(point)), Verdict::default());
}

#[test]
fn the_view_under_water_through_a_window_is_no_gap() {
    let (pose, camera) =
        (Pose { position: [0.0, -1.3, 0.0], ..Pose::default() }, Camera::new([0.0, 0.3, 0.0], [2.0, -0.3, 0.0]));
    let is_in_cabin = |point: DVec3| point.x.abs() < 2.0 && point.z.abs() < 1.0;
    assert_eq!(verdict(awkward::cabin().0, pose, camera, is_in_cabin), Verdict::default());
}

#[test]
fn a_hull_with_an_open_stern_is_dry_up_to_its_end_and_closed_by_the_sea_there() {
    let mut open = tub();
    open.triangles.drain(..2);
    let judge = |camera, stern: f64| verdict(open.clone(), Pose::default(), camera, |at| is_in_tub(at) && at.x > stern);
    let (astern, aboard) =
        (Camera::new([-3.0, 2.0, 0.5], [-1.0, 0.0, 0.0]), Camera::new([0.5, 0.3, 0.0], [-1.5, -0.1, 0.0]));
    assert_eq!(judge(astern, -1.5), Verdict::default());
    assert!(judge(astern, -1.2).leaks > 30);
    assert!(judge(aboard, -1.5).gaps > 100);
}

#[test]
fn a_deep_well_must_be_sea_though_few_rays_get_out_of_it() {
    let mut shaft = cuboid([-0.5, -9.0, -0.5], [0.5, 0.3, 0.5], false);
    shaft.triangles.truncate(8);
    let camera = Camera::new([0.1, 2.0, 0.2], [0.0; 3]);
    assert_eq!(verdict(shaft.clone(), Pose::default(), camera, |_| false), Verdict::default());
    assert!(verdict(shaft, Pose::default(), camera, |at| at.x.abs().max(at.z.abs()) < 0.5).holes > 300);
}

#[test]
fn the_sea_may_stand_off_a_rim_by_five_centimetres_at_any_size() {
    for scale in [2.0, 60.0] {
        let holes = |depth: f64| {
            let pose = Pose { position: [0.0, -0.3 * scale - depth, 0.0], scale, ..Pose::default() };
            verdict(
                tub(),
                pose,
                Camera::new([1.5 * scale - 0.2, 0.6, 0.7 * scale], [1.5 * scale - 0.2, 0.0, 0.7 * scale - 0.2]),
                |at| !is_outside(at),
            )
            .holes
        };
        assert!(holes(0.04) == 0 && holes(0.07) > 300, "at a scale of {scale}");
    }
}

#[test]
fn sea_that_is_moved_into_a_boat_is_a_leak_but_a_speck_is_not() {
    let mut world = world(coarse());
    world.camera = Camera::new([-1.0, -0.1, 0.0], [0.0, -1.0, 0.0]);
    let (reference, mut picture) = (Reference::new(&world, SIZE), SOLID.repeat((SIZE[0] * SIZE[1]) as usize));
    picture[400..404].copy_from_slice(&SEA);
    assert_eq!((reference.at_stake(), reference.judge(&picture)), (0, Verdict::default()));
    assert_eq!(reference.judge(&SEA.repeat(picture.len() / 4)).leaks, picture.len() / 4);
}

/// The two judges share no geometry, so each checks the other.
#[test]
fn a_mask_of_a_generated_ships_true_spaces_has_only_gaps_and_the_ray_rule_asks_for_no_more() {
    const SMALL: [u32; 2] = [48, 27];
    let (mut gaps, mut at_stake, mut excess) = ([0; 2], 0, 0);
    for seed in ship_trial::seeds(24) {
        let ship = Arc::new(Ship::generate(seed));
        let asset = ship_trial::bake(&ship).unwrap();
        for (name, world) in ship_trial::views(&ship, &asset, seed) {
            let exact = Reference::with_truth(&world, SMALL, Arc::new(Construction(Arc::clone(&ship))));
            let (by_rule, to_model) = (Reference::new(&world, SMALL), ship_trial::to_model(&world));
            // The smallest and the largest mask that are right.
            let [least, most] = [&[Class::Sea, Class::Free][..], &[Class::Sea]]
                .map(|wet| exact.draw(|point| !wet.contains(&ship.classify(to_model.transform_point3(point.into())))));
            let (truly, ruled) = (exact.judge(&most), [&least, &most].map(|picture| by_rule.judge(picture)));
            assert_eq!((truly.leaks, truly.holes, exact.judge(&least).holes), (0, 0, 0), "ship {seed}, {name}");
            excess += ruled[1].leaks + (ruled[0].holes + ruled[0].gaps).saturating_sub(truly.gaps);
            (gaps, at_stake) = ([gaps[0] + truly.gaps, gaps[1] + ruled[1].gaps], at_stake + exact.at_stake());
        }
    }
    // The rule samples with rays, which now and then slip past the edge of a window.
    assert!(excess * 2000 < at_stake && gaps[0] > 500 && 2 * gaps[1] > gaps[0], "{excess} of {at_stake}; {gaps:?}");
}
