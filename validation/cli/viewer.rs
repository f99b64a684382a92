//! The real window, driven by keys and the pointer under validation.

use dryhull::render::{Id, Picture};
use dryhull::scene::Scene;

use crate::desktop::{Desktop, Viewer};
use crate::folder::{Folder, LEAK, Run, TUB, count, difference, painted, pixel};

const PLAIN: &str = "tub.toml --quality low";
const SOLID: [u8; 4] = [255, 0, 0, 255];
const SEA: [u8; 4] = [0, 0, 255, 255];

/// Waits until the window is what `render` draws with these flags.
#[track_caller]
fn shows_as_rendered(viewer: &mut Viewer, folder: &Folder, flags: &str) -> Picture {
    let right = folder.render(&format!("{PLAIN} {flags}"));
    viewer.shows(flags, |window| difference(window, &right) == 0)
}

#[test]
fn the_default_scene_runs_for_its_frames_and_exits() {
    let (folder, desktop) = (Folder::new(), Desktop::new());
    let mut command = folder.command("--size 480x270 --frames 5 --validate");
    Run::of(command.env("DISPLAY", &desktop.display)).ends(0, &["frames: 5"]);
}

#[test]
fn keys_switch_techniques_views_and_draws() {
    let folder = Folder::new();
    let mut viewer = Viewer::start(&folder, &format!("{PLAIN} --view id --hide-controls"));
    viewer.input("key space");
    let steps = [
        ("1", "--view id --technique none"),
        ("4 v", "--view depth --technique depth-lid"),
        ("b b", "--view depth --technique depth-lid --stop-after lid"),
        ("m n", "--view depth --technique none"),
        ("b m 6 v", "--view stencil --technique stencil-lid"),
    ];
    for (keys, flags) in steps {
        viewer.input(&format!("key {keys}"));
        shows_as_rendered(&mut viewer, &folder, flags);
    }
    viewer.input("key n n 1 v");
    viewer.is_titled("(none, errors, paused)");
    let leaks = folder.run("check tub.toml --technique none --json").json()["leaks"].as_u64().unwrap();
    viewer.shows("the leaks", |window| painted(window, LEAK) as u64 == leaks);
    viewer.input("key Escape");
    viewer.ends_well();
}

#[test]
fn a_click_opens_a_door_and_with_shift_makes_a_breach() {
    let folder = Folder::new();
    folder.write("box.obj", format!("{TUB}\no lid\nf 5 6 7 8\n"));
    let boat = "[[boat]]\nmodel = 'box.obj'\nmotion = 'fixed'\ndoors = ['lid']";
    folder.write("box.toml", format!("size = [160, 120]\n[camera]\neye = [0, 5, 0.1]\ntarget = [0, 0, 0]\n{boat}"));
    let mut viewer = Viewer::start(&folder, "box.toml --view id --size 320x200 --hide-controls");
    viewer.shows("the lid", |window| pixel(window, [160, 100]) == SOLID);
    for (input, words) in [("", "opened door 0"), ("", "shut door 0"), ("keydown shift ", "made a breach")] {
        viewer.input(&format!("mousemove 160 100 {input}click 1"));
        viewer.says(words);
    }
    viewer.input("keyup shift key Escape");
    viewer.ends_well();
}

#[test]
fn the_pointer_moves_the_divider_and_the_camera_and_works_the_panel() {
    let folder = Folder::new();
    let mut viewer = Viewer::start(&folder, &format!("{PLAIN} --view id --size 640x400 --hide-controls"));
    let (left, right) = ([260, 200], [380, 200]);
    viewer.input("key space x");
    viewer.shows("a divider", |window| [left, right].map(|at| pixel(window, at)) == [SOLID, SEA]);
    viewer.drag([320, 100], [200, 100]);
    viewer.shows("it moved left", |window| [left, right].map(|at| pixel(window, at)) == [SEA, SEA]);

    viewer.input("key x");
    let near = shows_as_rendered(&mut viewer, &folder, "--view id --size 640x400");
    viewer.input("click --repeat 4 --delay 1 5");
    viewer.shows("a smaller boat", |window| count(window, Id::Solid) < count(&near, Id::Solid) * 2 / 3);
    viewer.drag([100, 300], [100, 120]);
    viewer.shows("the horizon", |window| count(window, Id::Sky) > 20_000);

    viewer.input("key h");
    viewer.shows("the panel", |window| ![SOLID, SEA].contains(&pixel(window, [630, 390])));
    viewer.input("mousemove 420 32 click 1");
    viewer.is_titled("(none, id, paused)");
    viewer.close();
    viewer.ends_well();
}

#[test]
fn sliders_change_the_wind_the_load_the_flooding_and_the_clock() {
    let folder = Folder::new();
    let mut viewer = Viewer::start(&folder, &format!("{PLAIN} --view id --size 640x480"));
    // Pause, close "Draws", open "Sea and boat", and see its last slider before using any.
    viewer.input("key space mousemove 440 234 click 1");
    let is_rail = |window: &Picture, y| pixel(window, [480, y]) != pixel(window, [630, y]);
    viewer.shows("no draws", |window| (320..470).all(|y| !is_rail(window, y)));
    viewer.input("mousemove 440 255 click 1");
    viewer.shows("the sliders", |window| is_rail(window, 381) && (395..410).any(|y| is_rail(window, y)));
    viewer.input("mousemove 420 276 click 1 mousemove 420 360 click 1 mousemove 450 381 click 1");
    viewer.shows("water in the boat", |window| pixel(window, [195, 180]) == SEA);
    viewer.input("mousemove 250 358 click 1 mousemove 200 100 key k");
    viewer.says("saved dryhull-1.toml");
    viewer.close();
    viewer.ends_well();

    let scene = Scene::load(folder.path("dryhull-1.toml")).unwrap();
    assert!(scene.wind.unwrap().speed > 2.0 && scene.boats[0].load > 500.0 && scene.time > 10.0, "{scene:?}");
}

#[test]
fn it_survives_resizing_minimising_a_new_scale_and_a_lost_surface() {
    let folder = Folder::new();
    let mut viewer = Viewer::start(&folder, &format!("{PLAIN} --view id --hide-controls"));
    viewer.input("key h");
    for size in ["1 1", "700 3", "333 500", "200 150"] {
        viewer.manage("windowsize", size);
    }
    viewer.input("key h");
    shows_as_rendered(&mut viewer, &folder, "--view id --size 200x150");

    viewer.minimise(true);
    viewer.manage("windowsize", "220 160");
    viewer.minimise(false);
    viewer.manage("windowfocus", "");
    viewer.input("key space F5 1");
    shows_as_rendered(&mut viewer, &folder, "--view id --size 220x160 --technique none");

    viewer.set_scale(2);
    shows_as_rendered(&mut viewer, &folder, "--view id --size 440x320 --technique none");
    viewer.close();
    viewer.ends_well();
}

#[test]
fn a_dropped_model_is_floated_and_a_bad_one_changes_nothing() {
    let folder = Folder::new();
    folder.write("bad.glb", "glTF");
    folder.write("narrow.obj", TUB.replace(" -1\n", " 0\n"));
    let mut viewer = Viewer::start(&folder, &format!("{PLAIN} --view id --size 320x240 --hide-controls"));
    viewer.input("key space");
    let before = shows_as_rendered(&mut viewer, &folder, "--view id --size 320x240");

    viewer.drop_file(&folder.path("bad.glb"));
    viewer.says("bad.glb: ");
    viewer.shows("the error", |window| difference(window, &before) > 1000);
    viewer.input("key Escape");
    viewer.shows("the scene as it was", |window| difference(window, &before) == 0);

    viewer.drop_file(&folder.path("narrow.obj"));
    viewer.is_titled("narrow.obj");
    let afloat = folder.render("narrow.obj --quality low --view id --size 320x240");
    viewer.shows("the new boat", |window| difference(window, &afloat) == 0);
    viewer.close();
    viewer.ends_well();
}

#[test]
fn render_reproduces_a_saved_scene() {
    let folder = Folder::new();
    let mut viewer = Viewer::start(&folder, "--size 240x160 --quality low --msaa 1 --hide-controls");
    viewer.input("key space keydown Right key --repeat 40 --delay 1 Up period");
    viewer.input("key c c l F1 4");
    viewer.is_titled("depth-lid");
    viewer.input("key p k");
    viewer.says("saved dryhull-1.png");
    viewer.says("saved dryhull-1.toml");
    let log = viewer.log();
    viewer.close();
    viewer.ends_well();

    let scene = Scene::load(folder.path("dryhull-1.toml")).unwrap();
    let boat = &scene.boats[0];
    assert!(scene.time > 0.6 && boat.throttle > 0.0 && boat.rudder == 1.0 && scene.camera.unwrap().ride == Some(0));
    let command = log.lines().find_map(|line| line.split_once("To draw it: dryhull ")).unwrap().1;
    folder.run(command).succeeds();
    assert_eq!(difference(&folder.picture("out.png"), &folder.picture("dryhull-1.png")), 0);
}

#[test]
fn the_overlay_outlines_the_open_top_and_the_walking_camera_stops_at_the_wall() {
    // No id has any green but foam's, so that is the orange of an open top, or the white of a space.
    let orange =
        |window: &Picture| window.pixels().iter().filter(|&&[_, green, blue, _]| green > 100 && blue < 90).count();
    let folder = Folder::new();
    let mut viewer = Viewer::start(&folder, &format!("{PLAIN} --view id --size 320x240 --hide-controls"));
    viewer.input("key space g");
    viewer.shows("the rim", |window| orange(window) > 150);
    viewer.input("key g c c c");
    viewer.shows("no rim", |window| orange(window) == 0);
    viewer.input("key --repeat 90 --delay 25 shift+d");
    viewer.input("key k");
    viewer.says("saved dryhull-1.toml");
    viewer.close();
    viewer.ends_well();

    let camera = Scene::load(folder.path("dryhull-1.toml")).unwrap().camera.unwrap();
    let [_, y, z] = camera.eye;
    assert!(camera.ride == Some(0) && (y - 1.12).abs() < 0.01 && (0.7..0.85).contains(&z.abs()), "{camera:?}");
}
