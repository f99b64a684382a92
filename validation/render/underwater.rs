//! Cabins, glass, fog and floods.

use dryhull::hull::{BakeOptions, Mesh};
use dryhull::render::{Draw, Id, Picture, Quality, Settings};
use dryhull::scene::Technique::{self, Volume};
use dryhull::scene::{Boat, Camera, Pose, Seabed, World};
use glam::{DQuat, DVec3};

use crate::fixture::*;
use crate::rooms::{GLAZED_CABIN, cabin_at, glazed};
use crate::support::awkward;
use crate::support::hulls::cuboid;

/// The same boats and camera, far above the sea.
fn in_the_air(world: &World) -> World {
    let mut world = world.clone();
    let places = world.boats.iter_mut().map(|boat| &mut boat.pose.position);
    places.chain([&mut world.camera.eye, &mut world.camera.target]).for_each(|place| place[1] += 64.0);
    world
}

fn pixel(picture: &Picture, [x, y]: [u32; 2]) -> [i32; 3] {
    let [red, green, blue, _] = picture.pixels()[(x + y * picture.size[0]) as usize];
    [red, green, blue].map(i32::from)
}

fn is_watery([red, _, blue]: [i32; 3]) -> bool {
    2 * red < blue
}

/// In the middle of the cabin, facing its window, whose middle is at this height.
fn at_the_window(height: f64) -> World {
    cabin_at(height - 1.0, Camera::new([0.5, height + 0.05, 0.0], [2.0, height, 0.0]))
}

/// How many pixels of the cabin's walls that are seen through dry air alone differ from the same in the air.
fn fogged_walls(world: &World, plain: &World) -> usize {
    let (boat, eye) = (&world.boats[0], DVec3::from(world.camera.eye));
    let volume = boat.asset.hull().expect("a hull").volume();
    // The sea bulges a little way into a window with no glass.
    let is_dry = |wall: &DVec3| {
        (1..32).all(|step| volume.is_dry(boat.pose.to_upright(wall.lerp(eye, f64::from(step).powi(2) / 1024.0).into())))
    };
    let walls = points(plain, &Settings { skip: vec![Draw::Sea], ..ids(Volume) });
    let clear: Vec<_> = walls.iter().map(|wall| wall.is_finite() && is_dry(wall)).collect();
    assert!(clear.iter().filter(|&&is_clear| is_clear).count() > 45_000);
    // Shadow texels are fixed in the world, and would fall elsewhere.
    let unshaded = Settings { skip: vec![Draw::Shadows], ..lit(Volume) };
    let change = changes(&draw(world, &unshaded), &draw(&in_the_air(world), &unshaded));
    clear.into_iter().zip(change).filter(|&(is_clear, by)| is_clear && by > 1).count()
}

fn with_glass(world: &World) -> World {
    World::new(world.camera, vec![Boat::fixed(&GLAZED_CABIN, world.boats[0].pose)])
}

#[test]
fn the_waterline_crosses_a_porthole_and_the_cabin_is_clear() {
    let plain = at_the_window(0.0);
    for world in [&plain, &with_glass(&plain)] {
        assert_eq!(fogged_walls(world, &plain), 0);
        let picture = draw(world, &lit(Volume));
        let [sky, sea, fog] = [72, 86, 105].map(|y| pixel(&picture, [160, y]));
        assert!(sky[0] > 150 && is_watery(fog) && sea != fog && sea != sky, "{sky:?} {sea:?} {fog:?}");
    }
    assert!(assert_exact("porthole", &plain, &ids(Volume)) > 5000);
}

#[test]
fn the_sea_shows_through_a_window_above_the_waterline() {
    let plain = cabin_at(-0.5, Camera::new([0.5, 0.9, 0.0], [2.0, 0.5, 0.0]));
    assert!(assert_exact("high window", &plain, &ids(Volume)) > 1000);
    let sea = draw(&plain, &ids(Volume));
    let through_glass = draw(&with_glass(&plain), &lit(Volume));
    let no_sea = draw(&with_glass(&plain), &Settings { skip: vec![Draw::Sea], ..lit(Volume) });
    let shown = sea.ids().zip(changes(&through_glass, &no_sea)).filter(|&(id, by)| id == Id::Sea && by > 20).count();
    assert!(shown > 3000 && 10 * shown > 9 * count(&sea, Id::Sea), "{shown}");
}

#[test]
fn deep_down_dry_air_has_no_fog_and_the_sea_beyond_the_glass_has() {
    let plain = at_the_window(-12.0);
    let world = with_glass(&plain);
    assert_eq!(fogged_walls(&world, &plain), 0);
    assert!(is_watery(pixel(&draw(&world, &lit(Volume)), [160, 90])));
}

#[test]
fn a_glass_box_has_fog_before_and_behind_it_and_none_within() {
    let wall = awkward::asset(cuboid([-0.1, -3.0, -3.0], [0.0, 3.0, 3.0], true), BakeOptions::default());
    let air = glazed(Mesh::default(), cuboid([1.0, -1.0, -1.0], [5.0, 1.0, 1.0], true), [1.0, 1.0, 1.0, 0.0]);
    let wall_from = |x: f64, with_air: bool| {
        let mut world =
            World::new(Camera::new([x, -4.0, 0.0], [0.0, -4.0, 0.0]), vec![fixed_at(&wall, [0.0, -4.0, 0.0])]);
        // The sun is behind the wall, so that no caustics play on it.
        world.sky.sun_direction = 180.0;
        world.boats.extend(with_air.then(|| Boat { see_through: true, ..fixed_at(&air, [0.0, -4.0, 0.0]) }));
        pixel(&draw(&world, &Settings { skip: vec![Draw::Glass], ..lit(Volume) }), [160, 90])
    };
    // Through the box there are 2 m of water in 6.
    let [through, two, six] = [wall_from(6.0, true), wall_from(2.0, false), wall_from(6.0, false)];
    assert!((0..3).all(|channel| (through[channel] - two[channel]).abs() <= 1), "{through:?} and {two:?}");
    assert!(two[0] - six[0] > 10, "{two:?} and {six:?}");
}

#[test]
fn a_diver_sees_a_dry_room_through_the_glass() {
    let diver = with_glass(&cabin_at(-6.0, Camera::new([2.4, -5.0, 0.0], [0.0, -5.0, 0.0])));
    let far_wall = |technique| pixel(&draw(&diver, &lit(technique)), [160, 90]);
    assert!(!is_watery(far_wall(Volume)) && is_watery(far_wall(Technique::None)), "{:?}", far_wall(Volume));
}

#[test]
fn glass_is_fogged_by_the_water_before_it_from_either_side_of_the_surface() {
    let red = glazed(Mesh::default(), cuboid([-1.0, 0.0, -1.0], [1.0, 0.001, 1.0], true), [1.0, 0.0, 0.0, 0.9]);
    for eye in [1.0, -0.2] {
        let redness = |depth: f64| {
            let camera = Camera::new([0.0, eye, 0.01], [0.0, -20.0, 0.0]);
            pixel(&draw(&World::new(camera, vec![fixed_at(&red, [0.0, -depth, 0.0])]), &lit(Volume)), [160, 90])[0]
        };
        let [near, middle, far] = [0.5, 4.0, 15.0].map(redness);
        assert!(near > middle + 40 && middle > far + 40, "{near}, {middle} and {far} from {eye}");
    }
}

#[test]
fn from_below_every_variant_has_the_same_mask() {
    let mut world = situation("underwater");
    // Without its solids, the mask itself is seen.
    let bare = |settings: Settings| Settings { skip: vec![Draw::Solids], ..settings };
    world.boats[0].see_through = true;
    let mask: Vec<_> = draw(&world, &bare(ids(Volume))).ids().collect();
    let unmasked = draw(&world, &bare(ids(Technique::None)));
    assert!(count(&unmasked, Id::Sea) > mask.iter().filter(|&&id| id == Id::Sea).count() + 2000);
    for quality in [Quality::Low, Quality::High] {
        let depths = depths(&world, &bare(Settings { quality, ..lit(Volume) }));
        let differing = depths.iter().zip(&mask).filter(|(depth, id)| depth.is_finite() != (**id == Id::Sea)).count();
        assert_eq!(differing, 0, "{quality:?}");
    }
    let sampled = draw(&world, &bare(Settings { msaa: 4, ..ids(Volume) }));
    let is_other = |(pixel, id): &(&[u8; 4], &Id)| pixel[2] == if **id == Id::Sea { 0 } else { 255 };
    assert!(sampled.pixels().iter().zip(&mask).filter(is_other).count() < 5);
}

#[test]
fn no_frame_is_wrong_as_the_eye_passes_through_the_surface() {
    let mut world = World::new(Camera::default(), Vec::new());
    world.seabed = Some(Seabed { depth: 4.0 });
    let mut last: Option<[i32; 3]> = None;
    for millimetres in [40.0, 30.0, 20.0, 8.0, 3.0, 1.0, 0.0, -1.0, -3.0, -8.0, -30.0] {
        let eye = DVec3::Y * millimetres / 1000.0;
        world.camera = Camera { fov_y: 100.0, ..Camera::new(eye.into(), (eye + DVec3::X).into()) };
        let picture = draw(&world, &lit(Volume));
        let bottom: Vec<_> =
            (0..320).flat_map(|x| (160..180).map(move |y| [x, y])).map(|at| pixel(&picture, at)).collect();
        let mean =
            [0, 1, 2].map(|channel| bottom.iter().map(|pixel| pixel[channel]).sum::<i32>() / bottom.len() as i32);
        assert!(is_watery(mean), "{mean:?} at {millimetres} mm");
        let jump = last.replace(mean).map_or(0, |last| (0..3).map(|at| (last[at] - mean[at]).abs()).fold(0, i32::max));
        assert!(jump < 25, "a jump of {jump} at {millimetres} mm");
    }
}

#[test]
fn the_water_drawn_in_a_heeled_boat_is_the_amount_set() {
    let tub = awkward::asset(cuboid([-2.0, 0.0, -0.7], [2.0, 1.0, 0.7], false), BakeOptions::default());
    let pose = Pose { position: [0.0, 3.0, 0.0], rotation: DQuat::from_rotation_x(0.3).into(), scale: 1.0 };
    let target = DVec3::from(pose.to_world([0.0, 0.5, 0.0]));
    let eye = target + DVec3::from(pose.to_world([0.0, 100.0, 0.0])) - DVec3::from(pose.position);
    let mut world =
        World::new(Camera { fov_y: 1.4, ..Camera::new(eye.into(), target.into()) }, vec![Boat::fixed(&tub, pose)]);
    let floor = depths(&world, &ids(Volume));
    let pixel = 2.0 * 0.7_f64.to_radians().tan() / f64::from(SIZE[1]);
    for share in [0.1, 0.3, 0.6] {
        world.boats[0].flood = vec![share];
        // Each pixel is a slim frustum from the water's surface to the floor.
        let columns = depths(&world, &ids(Volume)).into_iter().zip(&floor).filter(|(water, floor)| water < floor);
        let drawn: f64 = columns
            .map(|(water, &floor)| (f64::from(floor).powi(3) - f64::from(water).powi(3)) / 3.0 * pixel * pixel)
            .sum();
        let set = share * f64::from(tub.hull().unwrap().spaces()[0].capacity);
        assert!((drawn / set - 1.0).abs() < 0.02, "{drawn} m3 for {set}");
    }
}

#[test]
fn an_open_boat_that_is_pushed_under_fills_and_stops_being_dry() {
    let mut world = World::new(Camera::new([0.3, 4.0, 1.0], [0.0; 3]), Vec::new());
    world.launch(Boat::floating(&ROWBOAT, Pose::default()));
    let hidden_sea =
        |world: &World| pairs(&draw(world, &ids(Technique::None)), &draw(world, &ids(Volume)), Id::Sea, Id::Solid);
    assert!(hidden_sea(&world) > 1500);
    world.boats[0].load = 2000.0;
    world.step(4.0);
    assert!(world.floods(&world.boats[0]).iter().any(|flood| flood.swamped));
    assert_eq!(hidden_sea(&world), 0);
}

#[test]
fn a_dry_boat_seen_from_above_the_sea_has_none_of_these_draws() {
    let settings = Settings { size: Some(SIZE), ..lit(Volume) };
    let draws = with_renderer(|it| it.render(&situation("above"), &settings).map(|_| it.draws().to_vec())).unwrap();
    assert_eq!(draws, [Draw::Shadows, Draw::Reflection, Draw::Sky, Draw::Solids, Draw::Refraction, Draw::Sea]);
}

#[test]
fn an_eye_in_flood_water_sees_fog_and_the_surface_from_below() {
    let room = awkward::asset(cuboid([-4.0, 0.0, -2.0], [4.0, 3.0, 2.0], true), BakeOptions::default());
    // Far above the sea, across its surface, and far under it.
    for height in [20.0, -1.3, -20.0] {
        let camera = Camera::new([-3.5, height + 1.5, 0.0], [4.0, height + 1.5, 0.0]);
        let with = |share| World::new(camera, vec![Boat { flood: vec![share], ..fixed_at(&room, [0.0, height, 0.0]) }]);
        let [dry, flooded] = [0.0, 0.7].map(|share| draw(&with(share), &lit(Volume)));
        assert!(!is_watery(pixel(&dry, [160, 90])) && is_watery(pixel(&flooded, [160, 90])), "at {height}");
        // At a grazing angle the surface mirrors the deep, and never the sky.
        let overhead = pixel(&flooded, [160, 40]);
        assert!(is_watery(overhead) && overhead[0] < 90, "at {height}: {overhead:?}");
        assert_eq!(draw(&with(0.7), &ids(Volume)).ids().nth(160 + 40 * 320), Some(Id::Sea));
    }
}

#[test]
fn flood_water_stays_out_of_a_boat_that_floats_in_it() {
    let pool = awkward::asset(cuboid([-8.0, -2.0, -4.0], [8.0, 2.0, 4.0], false), BakeOptions::default());
    let middle = |share: f64| {
        let dinghy = Boat { flood: vec![share], ..fixed_at(&ROWBOAT, [0.0, 0.75, 0.0]) };
        let boats = vec![Boat { flood: vec![0.75], ..fixed_at(&pool, [0.0; 3]) }, dinghy];
        let picture = draw(&World::new(Camera::new([0.6, 6.0, 0.01], [0.6, 0.0, 0.0]), boats), &ids(Volume));
        assert!(count(&picture, Id::Sea) > 20_000);
        picture.ids().nth(160 + 90 * 320)
    };
    // Its own water is drawn, whether that stands below the pool's or above.
    assert_eq!([0.0, 0.1, 0.8].map(middle), [Id::Solid, Id::Sea, Id::Sea].map(Some));
}

#[test]
fn a_diving_bell_has_a_surface_under_its_air() {
    let bell = awkward::asset(cuboid([-2.0, -2.0, -2.0], [2.0, 0.0, 2.0], false), BakeOptions::default());
    let pose = Pose { position: [0.0, -10.0, 0.0], rotation: [1.0, 0.0, 0.0, 0.0], scale: 1.0 };
    let world = World::new(Camera::new([0.0, -8.2, 0.0], [0.1, -10.0, 0.0]), vec![Boat::fixed(&bell, pose)]);
    // Two metres of air under ten of water, less what has risen into it.
    let air = (-18.077 + f64::sqrt(18.077f64.powi(2) + 8.0 * 10.077)) / 2.0;
    assert!((points(&world, &ids(Volume))[160 + 90 * 320].y - (-8.0 - air)).abs() < 0.02);
}

#[test]
fn water_that_pours_through_an_open_door_is_seen_and_the_door_is_not() {
    // The wall at +X is the door.
    let options = BakeOptions { doors: vec![vec![2, 3]], ..BakeOptions::default() };
    let room = awkward::asset(cuboid([-2.0, 0.0, -1.0], [2.0, 2.0, 1.0], true), options);
    let mut world = World::new(Camera::new([-1.5, 0.9, 0.0], [2.0, 0.0, 0.0]), vec![fixed_at(&room, [0.0, -0.6, 0.0])]);
    let shut = draw(&world, &ids(Volume));
    world.boats[0].set_door(0, 1.0);
    world.step(0.05);
    assert_eq!(count(&shut, Id::Solid), 320 * 180);
    assert!(count(&draw(&world, &ids(Volume)), Id::Solid) < 300 * 180);
    let without = Settings { skip: vec![Draw::Spray], ..lit(Volume) };
    let poured =
        changes(&draw(&world, &lit(Volume)), &draw(&world, &without)).into_iter().filter(|&by| by > 20).count();
    assert!(poured > 1000, "{poured}");
}

#[test]
fn a_diver_under_an_opaque_boat_sees_the_same_fog_whether_or_not_hulls_are_searched() {
    let mut world = rowboat_from([3.0, -1.5, 2.0]);
    let unsearched = draw(&world, &lit(Volume));
    // Far behind the eye, and flagged so that any ray might pass through it.
    world.boats.push(Boat { see_through: true, ..fixed_at(&ROWBOAT, [300.0, 0.0, 200.0]) });
    let changed = changes(&unsearched, &draw(&world, &lit(Volume))).into_iter().filter(|&by| by > 1).count();
    assert!(changed < 20 && is_watery(pixel(&unsearched, [10, 170])), "{changed}");
}
