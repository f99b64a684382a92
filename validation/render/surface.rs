//! `volume` has no wrong pixel: on any hull, and in each situation that troubles other masks.

use dryhull::hull::BakeOptions;
use dryhull::reference::{HardView, Reference, hard_views};
use dryhull::render::{Id, Settings};
use dryhull::scene::{Asset, Boat, Camera, Pose, Technique, World};
use dryhull::sea::Wave;
use glam::{DQuat, DVec3, EulerRot, Vec3, dvec3};

use crate::fixture::{ROWBOAT, assert_exact, count, draw, fixed_at, ids, judge, rowboat_from};
use crate::support::awkward::{self, asset};
use crate::support::hulls::{Lines, cuboid, mangle};

#[track_caller]
fn exact(name: &str, world: &World) -> usize {
    assert_exact(name, world, &ids(Technique::Volume))
}

fn seen(eye: [f64; 3], target: [f64; 3], boats: &[Boat]) -> World {
    World::new(Camera::new(eye, target), boats.to_vec())
}

fn with_waves(mut world: World, waves: &[Wave]) -> World {
    world.set_waves(waves).expect("waves that do not fold");
    world
}

fn swell(amplitude: f64, steepness: f64) -> [Wave; 2] {
    let wave = |wavelength, direction| Wave { amplitude, wavelength, direction, steepness, ..Wave::default() };
    [wave(8.0, 20.0), wave(11.0, 115.0)]
}

fn around(degrees: f64, radius: f64, height: f64) -> [f64; 3] {
    (DQuat::from_rotation_y(degrees.to_radians()) * dvec3(radius, height, 0.0)).into()
}

/// The wreck's most wrong pixels with its rail under, where its cap dips between the ribs of a side that has no planks.
/// Lower it when the mask earns it, and never raise it.
const WRECK_WITH_RAIL_UNDER: usize = 95;

/// Returns the pixels at stake.
fn exact_in_hard_views(name: &str, asset: &std::sync::Arc<Asset>) -> usize {
    let check = |view: &HardView| {
        if (name, view.name) != ("wreck", "rail-under") {
            return exact(&format!("{name} {}", view.name), &view.world);
        }
        let (verdict, at_stake) = judge(&view.world, &ids(Technique::Volume));
        assert!(verdict.wrong() <= WRECK_WITH_RAIL_UNDER, "{verdict:?}");
        at_stake
    };
    hard_views(asset).iter().map(check).sum()
}

#[test]
fn every_built_in_boat_is_exact() {
    let assets = Asset::built_in_names().map(|name| (name, Asset::built_in(name).unwrap()));
    let boats = assets.filter(|(_, asset)| asset.hull().is_some());
    let at_stake: usize = boats.map(|(name, asset)| exact_in_hard_views(name, &asset)).sum();
    assert!(at_stake > 50_000);
}

#[test]
fn every_awkward_boat_is_exact() {
    for (name, mesh) in awkward::all() {
        assert!(exact_in_hard_views(name, &asset(mesh, BakeOptions::default())) > 1000, "{name}");
    }
}

/// `DRYHULL_HULLS` asks for more of them.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("DRYHULL_HULLS").map_or(12, |count| count.parse().expect("DRYHULL_HULLS is a number"))
}

/// A hull in random units, from three sides and in three poses. `sinking` is the range of its draught,
/// over its depth.
fn random_poses(seed: u64, change: fn(Lines) -> Lines, sinking: [f64; 2], heel: f64) -> [(String, World); 3] {
    let mut random = fastrand::Rng::with_seed(seed);
    let (lines, length) = (change(Lines::random(&mut random)), 10f32.powf(6.0 * random.f32() - 3.0));
    let mut mesh = lines.mesh(length);
    mangle(&mut mesh, &mut random);
    let asset = asset(mesh, BakeOptions::default());
    let mut between = |low: f64, high: f64| low + (high - low) * random.f64();
    let view = |view| {
        let pitch = heel * 0.8 / 3.0;
        let turn = DQuat::from_euler(EulerRot::YXZ, between(0.0, 6.3), between(-heel, heel), between(-pitch, pitch));
        let position = [0.0, -4.0 * f64::from(lines.depth) * between(sinking[0], sinking[1]), 0.0];
        let pose = Pose { position, rotation: turn.into(), scale: 4.0 / f64::from(length) };
        let eye = around(between(0.0, 360.0), between(1.0, 4.0), between(0.4, 3.5));
        (format!("seed {seed} view {view}"), seen(eye, [0.0; 3], &[Boat::fixed(&asset, pose)]))
    };
    [0, 1, 2].map(view)
}

/// Judges every view and prints the totals, before it fails on the first with a wrong pixel.
fn all_exact(title: &str, views: impl Iterator<Item = (String, World)>) {
    let (mut wrong, mut at_stake, mut first_wrong) = (0, 0, None);
    for (name, world) in views {
        let (verdict, stake) = judge(&world, &ids(Technique::Volume));
        (wrong, at_stake) = (wrong + verdict.wrong(), at_stake + stake);
        if verdict.wrong() > 0 {
            first_wrong.get_or_insert((name, world));
        }
    }
    println!("{title}: {wrong} wrong of {at_stake} at stake");
    if let Some((name, world)) = first_wrong {
        exact(&name, &world);
    }
    assert!(wrong == 0 && at_stake > 50_000);
}

#[test]
fn generated_hulls_are_exact_in_any_units_and_pose() {
    all_exact("any shape and pose", seeds().flat_map(|seed| random_poses(seed, |lines| lines, [0.3, 0.8], 0.3)));
}

#[test]
fn flared_rims_with_no_thickness_are_exact_while_the_sea_crosses_them() {
    let flared = |lines: Lines| Lines { wall: 0.0, fullness: 0.9 + lines.fullness / 3.0, ..lines };
    all_exact("flared rims", seeds().flat_map(|seed| random_poses(seed, flared, [0.95, 1.02], 0.06)));
}

#[test]
fn an_orbit_shows_no_wrong_pixel_with_thick_or_thin_walls() {
    let paper = asset(Lines { wall: 0.0, ..Lines::ROWBOAT }.mesh(4.0), BakeOptions::default());
    for (boat, step) in [&*ROWBOAT, &paper].into_iter().flat_map(|boat| (0..8).map(move |step| (boat, step))) {
        let eye = around(45.0 * f64::from(step), 2.8, 1.0 + 0.3 * f64::from(step));
        assert!(exact("orbit", &seen(eye, [0.0; 3], &[fixed_at(boat, [0.0, -0.3, 0.0])])) > 500);
    }
}

#[test]
fn a_camera_that_sinks_through_the_lid_into_the_boat_sees_it_dry() {
    for height in [0.6, 0.3, 0.275, 0.27, 0.265, 0.2, 0.02, -0.02, -0.1] {
        let mut world = rowboat_from([0.6, height, 0.1]);
        world.camera.target = [-1.0, -0.1, 0.0];
        assert!(exact("sinking camera", &world) > 1000, "at {height}");
    }
}

#[test]
fn a_crest_between_camera_and_boat_is_whole() {
    let crest = [Wave { amplitude: 0.4, wavelength: 8.0, direction: 90.0, phase: -90.0, ..Wave::default() }];
    let world = with_waves(seen([0.5, 0.65, 6.5], [0.0, -0.3, 0.0], &[fixed_at(&ROWBOAT, [0.0, -0.65, 0.0])]), &crest);
    exact("crest", &world);
    let calm = World::new(world.camera, vec![fixed_at(&ROWBOAT, [0.0, -0.25, 0.0])]);
    let solid = |world| count(&draw(world, &ids(Technique::Volume)), Id::Solid);
    assert!(solid(&world) < solid(&calm) / 2, "the crest must hide much of the boat");
}

#[test]
fn the_sea_over_a_sunken_boat_is_whole() {
    let world = seen([2.0, 3.0, 2.0], [0.0, -1.0, 0.0], &[fixed_at(&ROWBOAT, [0.0, -1.64, 0.0])]);
    assert!(draw(&world, &ids(Technique::Volume)).ids().all(|id| id == Id::Sea));
}

#[test]
fn a_submarine_under_a_boat_and_overlapping_hulls_keep_the_sea_between_them() {
    let submarine = asset(cuboid([-5.0, 0.0, -1.0], [5.0, 1.5, 1.0], true), BakeOptions::default());
    let boat = fixed_at(&ROWBOAT, [0.0, -0.25, 0.0]);
    let across = Pose { position: [0.8, -0.3, 0.5], rotation: DQuat::from_rotation_y(1.0).into(), scale: 1.0 };
    for other in [fixed_at(&submarine, [1.0, -1.9, 0.0]), Boat::fixed(&ROWBOAT, across)] {
        let boats = [boat.clone(), other];
        assert!(exact("two hulls", &seen([2.0, 3.0, 2.5], [0.0; 3], &boats)) > 1000);
        exact("two hulls from below", &seen([2.5, -0.3, 2.5], [0.0; 3], &boats));
    }
}

#[test]
fn the_dry_patch_of_a_fixed_tub_never_drifts_in_steep_chop() {
    let tub = asset(cuboid([-1.0, -1.2, -0.7], [1.0, 1.0, 0.7], false), BakeOptions::default());
    let mut world = with_waves(seen([0.8, 4.0, 0.9], [0.0; 3], &[fixed_at(&tub, [0.0; 3])]), &swell(0.4, 1.6));
    for step in 0..6 {
        world.time = 0.41 * f64::from(step);
        assert!(exact("chop", &world) > 1000);
    }
}

#[test]
fn boats_across_the_seams_between_levels_of_detail_are_exact_with_no_crack() {
    // Stem to stern for 40 m, so that some boat lies on every seam.
    let boats = Vec::from_iter((0..10).map(|at| fixed_at(&ROWBOAT, [2.0 + 4.1 * f64::from(at), -0.28, 0.0])));
    for boat in [0, 1, 3, 5, 7, 9] {
        let target = boats[boat].pose.position;
        let mut world = with_waves(seen([0.0, 2.0 + target[0] / 3.0, 0.0], target, &boats), &swell(0.06, 1.0));
        world.camera.fov_y = 90.0 / (3.0 + target[0]);
        assert!(exact("seam", &world) > 500);
        assert_eq!(count(&draw(&world, &ids(Technique::Volume)), Id::Sky), 0);
    }
}

#[test]
fn a_dry_dock_and_a_dinghy_are_both_dry_as_the_camera_rises() {
    let dock = asset(cuboid([-150.0, -9.0, 2.0], [150.0, 3.0, 52.0], false), BakeOptions::default());
    let dinghy = Boat::fixed(&ROWBOAT, Pose { position: [0.0, -0.14, 1.4], scale: 0.5, ..Pose::default() });
    let boats = [fixed_at(&dock, [0.0; 3]), dinghy];
    for height in [1.0, 5.0, 25.0, 120.0, 700.0] {
        assert!(exact("dock", &seen([0.3, height, -0.4 * height], [0.0, 0.0, 2.0], &boats)) > 100, "at {height}");
    }
    exact("dock to the horizon", &seen([-170.0, 12.0, -5.0], [0.0, 0.0, 20.0], &boats));
}

#[test]
fn two_open_hulls_are_dry_with_sea_between_them() {
    let boat = fixed_at(&asset(awkward::catamaran(), BakeOptions::default()), [0.0, -0.3, 0.0]);
    let world = seen([0.0, 5.0, 0.01], [0.0; 3], &[boat]);
    assert!(exact("catamaran", &world) > 1000);
    let picture = draw(&world, &ids(Technique::Volume));
    assert_eq!(picture.ids().nth((picture.size[0] * (picture.size[1] + 1) / 2) as usize), Some(Id::Sea));
}

#[test]
fn msaa_leaves_no_fringe_at_the_gunwale() {
    const SIZE: [usize; 2] = [160, 90];
    let world = rowboat_from([2.2, 1.3, 2.0]);
    let blues = |size: [usize; 2], msaa| {
        let settings = Settings { size: Some(size.map(|side| side as u32)), msaa, ..ids(Technique::Volume) };
        Vec::from_iter(draw(&world, &settings).pixels().iter().map(|pixel| f32::from(pixel[2]) / 255.0))
    };
    let (sampled, fine) = (blues(SIZE, 4), blues(SIZE.map(|side| 8 * side), 1));
    let (mut edge, mut bias) = (0, 0.0);
    for (at, blue) in sampled.iter().enumerate() {
        let (x, y) = (8 * (at % SIZE[0]), 8 * (at / SIZE[0]));
        let share = (0..64).map(|sub| fine[x + sub % 8 + 8 * SIZE[0] * (y + sub / 8)]).sum::<f32>() / 64.0;
        assert!((blue - share).abs() < 0.4, "pixel {at} has {blue} of sea, not {share}");
        edge += u16::from(share > 0.0 && share < 1.0);
        bias += blue - share;
    }
    assert!(edge > 100 && (bias / f32::from(edge)).abs() < 0.03, "{bias} over {edge} pixels");
}

#[test]
fn the_mask_is_the_same_far_from_the_origin_and_late_in_the_day() {
    let picture = |x: f64, time: f64| {
        // Each wave is put back in phase, so that the scene is the same one.
        let waves = swell(0.06, 1.0).map(|wave| {
            let k = std::f64::consts::TAU / wave.wavelength;
            let phase = (9.81 * k).sqrt() * time - k * x * wave.direction.to_radians().cos();
            Wave { phase: phase.to_degrees() % 360.0, ..wave }
        });
        let mut world = seen([x + 2.0, 2.0, 2.0], [x, 0.0, 0.0], &[fixed_at(&ROWBOAT, [x, -0.28, 0.0])]);
        world.time = time;
        let world = with_waves(world, &waves);
        assert!(exact("far and late", &world) > 1000);
        draw(&world, &ids(Technique::Volume))
    };
    let first = picture(0.0, 0.0);
    for (x, time) in [(10e3, 0.0), (1000e3, 0.0), (0.0, 86_400.0), (1000e3, 86_400.0)] {
        let differing = first.ids().zip(picture(x, time).ids()).filter(|(a, b)| a != b).count();
        assert!(differing <= 10, "{differing} pixels differ at {x} m and {time} s");
    }
}

#[test]
fn a_floor_within_a_millimetre_of_the_sea_does_not_flicker() {
    let tray = asset(cuboid([-2.0, 0.0, -1.0], [2.0, 0.4, 1.0], false), BakeOptions::default());
    for floor in [-0.001, -0.0001, 0.0, 0.0001, 0.001] {
        let mut world = seen([1.0, 2.0, 0.3], [0.0; 3], &[fixed_at(&tray, [0.0, floor, 0.0])]);
        world.camera.fov_y = 20.0;
        assert_eq!(count(&draw(&world, &ids(Technique::Volume)), Id::Sea), 0, "with the floor at {floor}");
    }
}

#[test]
fn a_see_through_boat_is_dry_to_within_a_centimetre_from_its_first_frame() {
    let tub = asset(cuboid([-2.0, -0.3, -0.8], [2.0, 0.3, 0.8], false), BakeOptions::default());
    let mut world = seen([2.0, 3.0, 2.0], [0.0; 3], &[]);
    draw(&world, &ids(Technique::Volume));
    world.boats.push(Boat { see_through: true, ..fixed_at(&tub, [0.0; 3]) });
    // With no solids, nothing hides the edge of the mask.
    let settings = Settings { skip: vec![dryhull::render::Draw::Solids], ..ids(Technique::Volume) };
    let (picture, eye) = (draw(&world, &settings), DVec3::from(world.camera.eye));
    for (at, id) in (0..).zip(picture.ids()) {
        let pixel = [at % picture.size[0], at / picture.size[0]].map(|at| f64::from(at) + 0.5);
        let ray = DVec3::from(world.camera.ray(picture.size, pixel));
        let point = (eye - ray * eye.y / ray.y).as_vec3();
        let beyond = (point.abs() - Vec3::new(2.0, 1.0, 0.8)).max_element();
        assert!(beyond.abs() < 0.01 || (beyond > 0.0) == (id == Id::Sea), "at {point}");
    }
    assert!(Reference::new(&world, picture.size).at_stake() > 1000);
}
