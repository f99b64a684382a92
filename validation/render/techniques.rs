//! The other classic techniques: what each gets right, and what each is known to get wrong.

use std::sync::{Arc, LazyLock};

use dryhull::hull::{BakeOptions, LidShape};
use dryhull::render::{Draw, Id, Settings};
use dryhull::scene::Technique::{self, *};
use dryhull::scene::{self, Asset, Camera, Sky, World};
use dryhull::sea::Wave;
use glam::DQuat;

use crate::fixture::*;
use crate::rooms::{CABIN, cabin_at};
use crate::support::awkward;
use crate::support::hulls::{Lines, cuboid};

/// 8 by 4 m, with walls 60 cm thick, its floor at 0.2 and its rim at 1.5.
static BARGE: LazyLock<Arc<Asset>> = LazyLock::new(|| {
    let block = |min, max| cuboid(min, max, true);
    let mesh = awkward::joined([
        block([-4.0, 0.0, -2.0], [4.0, 0.2, 2.0]),
        block([-4.0, 0.0, -2.0], [4.0, 1.5, -1.4]),
        block([-4.0, 0.0, 1.4], [4.0, 1.5, 2.0]),
        block([-4.0, 0.0, -2.0], [-3.4, 1.5, 2.0]),
        block([3.4, 0.0, -2.0], [4.0, 1.5, 2.0]),
    ]);
    awkward::asset(mesh, BakeOptions::default())
});

/// A swell that lifts the sea around the origin by `height`.
fn swell(world: &mut World, height: f64) {
    let wave = Wave { amplitude: height, wavelength: 60.0, direction: 90.0, phase: 90.0, steepness: 0.0 };
    world.set_waves(&[wave]).expect("a gentle wave");
}

/// The pixels that show sea where the volume shows the boat.
fn flooded(world: &World, settings: &Settings) -> usize {
    pairs(&draw(world, &ids(Volume)), &draw(world, settings), Id::Solid, Id::Sea)
}

#[test]
fn a_hovering_boat_is_dry_whether_fixed_or_floating() {
    let mut world = rowboat_from([0.3, 4.5, 0.9]);
    for motion in [scene::Motion::Fixed, scene::Motion::Float] {
        world.boats[0].motion = motion;
        let no_sea = draw(&world, &Settings { skip: vec![Draw::Sea], ..ids(Hover) });
        assert!(count(&no_sea, Id::Solid) > 6000);
        assert_eq!(pairs(&no_sea, &draw(&world, &ids(Hover)), Id::Solid, Id::Sea), 0);
    }
}

#[test]
fn a_low_camera_and_the_shadow_show_the_gap_under_a_hovering_boat() {
    let mut world = rowboat_from([0.0, 0.01, 5.0]);
    world.camera = Camera { fov_y: 4.0, ..Camera::new([0.0, 0.01, 5.0], [0.0, 0.01, 0.0]) };
    let sky = |technique| count(&draw(&world, &ids(technique)), Id::Sky);
    assert!(sky(Volume) == 0 && sky(Hover) > 1000, "{}", sky(Hover));

    world.camera = Camera::new([0.0, 9.0, 0.1], [0.0; 3]);
    world.sky = Sky { sun_direction: 90.0, sun_elevation: 20.0, overcast: 0.0 };
    let shaded_sea = |technique| {
        let unshaded = draw(&world, &Settings { skip: vec![Draw::Shadows], ..lit(technique) });
        let shadow = changes(&draw(&world, &lit(technique)), &unshaded);
        draw(&world, &ids(technique)).ids().zip(shadow).filter(|&(id, by)| id == Id::Sea && by > 2).count()
    };
    assert!(2 * shaded_sea(Hover) > 3 * shaded_sea(Volume));
}

#[test]
fn a_false_floor_hides_the_sea_and_the_inside_until_the_sea_tops_it() {
    let mut world = rowboat_from([0.3, 4.5, 0.9]);
    assert!(assert_exact("false floor", &world, &ids(FalseFloor)) > 4000);
    let lost = depths(&world, &ids(FalseFloor)).into_iter().zip(depths(&world, &ids(Volume)));
    assert!(lost.filter(|(floor, real)| real - floor > 0.15).count() > 2500);
    swell(&mut world, 0.2);
    assert!(judge(&world, &ids(FalseFloor)).0.leaks > 3000);
}

#[test]
fn a_wave_above_a_flat_lid_shows_inside_but_a_sheer_lid_tolerates_it() {
    let tall_ends = awkward::asset(Lines { sheer: 0.12, ..Lines::ROWBOAT }.mesh(4.0), BakeOptions::default());
    let mut world = World::new(Camera::new([0.3, 4.5, 0.9], [0.0; 3]), vec![fixed_at(&tall_ends, [0.0, -0.36, 0.0])]);
    world.boats[0].pose.rotation = DQuat::from_rotation_z(0.2).into();
    let with = |shape| Settings { lid: Some(shape), ..ids(DepthLid) };
    assert!(flooded(&world, &with(LidShape::Flat)) > 500);
    assert!(flooded(&world, &with(LidShape::Sheer)) < 10);
}

#[test]
fn a_sheer_lid_covers_sea_beyond_the_hull() {
    // The eye looks through the lid, and out of the notch in the transom.
    let punt = awkward::asset(awkward::notched(), BakeOptions::default());
    let camera = Camera { fov_y: 12.0, ..Camera::new([1.0, 0.5, 0.0], [-2.0, 0.25, 0.0]) };
    let world = World::new(camera, vec![fixed_at(&punt, [0.0, -0.25, 0.0])]);
    let holes = |shape| judge(&world, &Settings { lid: Some(shape), ..ids(DepthLid) }).0.holes;
    let [flat, sheer] = [LidShape::Flat, LidShape::Sheer].map(holes);
    assert!(flat == 0 && sheer > 30, "{flat} and {sheer}");
}

#[test]
fn a_blend_lid_looks_just_like_a_depth_lid() {
    let world = situation("above");
    assert_eq!(draw(&world, &lit(BlendLid)), draw(&world, &lit(DepthLid)));
}

#[test]
fn push_down_dries_a_ship_with_thick_walls_and_too_much_leaves_a_pit() {
    let mut world = World::new(Camera::new([5.0, 7.0, 6.0], [0.0; 3]), vec![fixed_at(&BARGE, [0.0, -0.8, 0.0])]);
    let (verdict, at_stake) = judge(&world, &ids(PushDown));
    assert!(at_stake > 500 && verdict.wrong() == 0, "{verdict:?} of {at_stake}");

    // Where the hull narrows toward its keel, the pit shows as hull that should be under water.
    world = rowboat_from([2.5, 0.8, 2.5]);
    world.boats[0].push_down = scene::PushDown { depth: Some(1.0), softness: Some(0.05) };
    assert!(judge(&world, &ids(PushDown)).0.holes > 200);
    world.boats[0].push_down.depth = Some(0.0);
    assert_eq!(judge(&world, &ids(PushDown)).0.holes, 0);
}

#[test]
fn push_down_leaks_along_thin_walls_and_on_a_coarse_mesh() {
    let tub = awkward::asset(cuboid([-2.0, 0.0, -0.7], [2.0, 0.6, 0.7], false), BakeOptions::default());
    let world = World::new(Camera::new([0.3, 4.5, 0.9], [0.0; 3]), vec![fixed_at(&tub, [0.0, -0.3, 0.0])]);
    let (verdict, at_stake) = judge(&world, &ids(PushDown));
    assert!(verdict.leaks > 200 && verdict.leaks < at_stake / 2, "{verdict:?} of {at_stake}");

    let mut world = World::new(Camera::new([30.0, 120.0, 40.0], [0.0; 3]), vec![fixed_at(&BARGE, [0.3, -0.8, 0.4])]);
    world.camera.fov_y = 3.0;
    let leaks = |quality| judge(&world, &Settings { quality, ..ids(PushDown) }).0.leaks;
    let [coarse, dense] = [dryhull::render::Quality::Low, dryhull::render::Quality::High].map(leaks);
    assert!(coarse > 500 && coarse > 3 * dense, "{coarse} and {dense}");
}

#[test]
fn a_window_mask_needs_both_of_its_draws() {
    let mut world = cabin_at(-0.7, Camera::new([-1.0, 0.5, 0.2], [2.0, 0.0, 0.0]));
    // Under way, since the foam around a hull at rest is only a few specks.
    (world.foam, world.boats[0].velocity) = (true, [2.0, 0.0, 0.0]);
    let without = |skip: &[Draw]| draw(&world, &Settings { skip: skip.into(), ..ids(WindowMask) });
    let (whole, exact) = (without(&[]), draw(&world, &ids(Volume)));
    assert!(count(&whole, Id::Sea) > 50);
    assert_eq!(whole.ids().zip(exact.ids()).filter(|&(shown, right)| right == Id::Solid && shown != right).count(), 0);
    assert!(pairs(&exact, &without(&[Draw::WindowMask]), Id::Solid, Id::Sea) > 5000);
    let uncovered = without(&[Draw::WindowSurround]);
    assert!(
        pairs(&exact, &uncovered, Id::Solid, Id::Foam) > 1000 && pairs(&exact, &uncovered, Id::Solid, Id::Sea) == 0
    );
}

#[test]
fn a_window_mask_from_outside_or_with_no_cabin_warns_and_draws_as_none() {
    let outside = World::new(Camera::new([5.0, 1.0, 1.0], [0.0; 3]), vec![fixed_at(&CABIN, [0.0, -0.7, 0.0])]);
    for world in [outside, situation("seated")] {
        let settings = Settings { size: Some(SIZE), ..ids(WindowMask) };
        let (picture, warnings) = with_renderer(|it| (it.render(&world, &settings).unwrap(), it.warnings().to_vec()));
        assert!(warnings.len() == 1 && warnings[0].contains("window-mask"), "{warnings:?}");
        assert_eq!(picture, draw(&world, &ids(Technique::None)));
    }
}

#[test]
fn one_scene_mixes_techniques() {
    let mix = [Technique::None, FalseFloor, DepthLid, StencilLid, Volume];
    let boats = (0..).zip(mix).map(|(at, technique)| scene::Boat {
        technique,
        ..fixed_at(&ROWBOAT, [0.0, -0.25, 2.0 * f64::from(at) - 4.0])
    });
    let mut world = World::new(Camera::new([1.0, 8.0, 0.0], [0.0; 3]), boats.collect());
    let (mixed, at_stake) = judge(&world, &Settings { technique: Option::None, ..ids(Volume) });
    world.boats.truncate(1);
    assert_eq!(mixed, judge(&world, &ids(Technique::None)).0);
    assert!(mixed.leaks > 1000 && at_stake > 4 * mixed.leaks);
}
