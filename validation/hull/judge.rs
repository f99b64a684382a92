//! The reference, against pictures whose wrong pixels are known.

use dryhull::hull::{BakeOptions, Form, Mesh, Shape};
use dryhull::reference::{Reference, Verdict, hard_views};
use dryhull::scene::{Boat, Camera, Pose, World};
use glam::DVec3;

use crate::coarse;
use crate::rule::Rule;
use crate::support::awkward;
use crate::support::hulls::{Lines, cuboid};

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
    assert_eq!(reference.judge(&flooded), Verdict { leaks: reference.at_stake(), holes: 0 });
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
            let is_hidden = ["underwater", "sunk", "crest"].contains(&view.name);
            assert!(is_hidden || at_stake >= 20, "{} has {at_stake} pixels at stake", view.name);
        }
    }
}
