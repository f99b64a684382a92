//! `dryhull render`.

use dryhull::render::Id;

use crate::folder::{Folder, HOLE, LEAK, SCENE, count, difference, painted, pixel};

const MIDDLE: [u32; 2] = [80, 60];
const SOLID: [u8; 4] = [255, 0, 0, 255];
const SEA: [u8; 4] = [0, 0, 255, 255];
const WAVE: &str = "[[wave]]\namplitude = 0.4\nwavelength = 8\n";

#[test]
fn with_no_input_it_draws_the_built_in_scene() {
    let picture = Folder::new().render("--size 160x90");
    let is_wood = |[red, _, blue, _]: &&[u8; 4]| *red > blue.saturating_add(25);
    assert_eq!(picture.size, [160, 90]);
    assert!((300..7000).contains(&picture.pixels().iter().filter(is_wood).count()));
}

#[test]
fn the_id_view_has_flat_colours_unless_msaa_is_asked_for() {
    let folder = Folder::new();
    let (dry, wet) = (folder.render("tub.toml --view id"), folder.render("tub.toml --view id --technique none"));
    assert_eq!((dry.size, pixel(&dry, MIDDLE), pixel(&wet, MIDDLE)), ([160, 120], SOLID, SEA));
    let blends = |picture| 160 * 120 - painted(picture, SOLID) - painted(picture, SEA);
    assert_eq!(blends(&dry), 0);
    assert!(blends(&folder.render("tub.toml --view id --msaa 4")) > 50);
}

#[test]
fn a_boat_with_no_camera_is_framed_at_any_size() {
    let folder = Folder::new();
    folder.write("bare.toml", "[[boat]]\nmodel = 'tub.obj'\ncells = 32\n");
    let (wide, tall) = ([160, 90], [60, 160]);
    for (input, [width, height]) in [("tub.obj --cells 32", wide), ("tub.obj --cells 32", tall), ("bare.toml", tall)] {
        let picture = folder.render(&format!("{input} --view id --size {width}x{height}"));
        assert!(count(&picture, Id::Solid) > 500);
        assert!((0..height).all(|y| [0, width - 1].iter().all(|&x| pixel(&picture, [x, y]) != SOLID)), "it is cut off");
    }
}

#[test]
fn frames_are_a_sixtieth_of_a_second_apart() {
    let folder = Folder::new();
    folder.write("waves.toml", format!("{SCENE}{WAVE}"));
    folder.write("later.toml", format!("time = 0.5\n{SCENE}{WAVE}"));
    let draw = |arguments: &str| folder.render(&format!("{arguments} --view id --technique none --quality low"));
    let (first, later) = (draw("waves.toml"), draw("later.toml"));
    assert!(difference(&first, &later) > 200);
    assert_eq!(difference(&draw("waves.toml --frames 31"), &later), 0);
    assert_eq!(difference(&draw("waves.toml --time 0.5"), &later), 0);

    draw("waves.toml --frames 31 --every 15 --animate");
    let film = folder.pictures("rendered.png");
    assert_eq!((film.len(), difference(&film[0], &first), difference(&film[2], &later)), (3, 0, 0));
    draw("waves.toml --frames 31 --every 15 --numbered");
    assert_eq!(["1", "2", "3"].map(|number| folder.picture(&format!("rendered-000{number}.png"))), film[..]);
}

#[test]
fn a_frame_stops_after_a_draw_or_skips_one() {
    let folder = Folder::new();
    let draw = |flags: &str| folder.render(&format!("tub.toml --technique depth-lid {flags}"));
    assert_eq!(count(&draw("--view id --stop-after lid"), Id::Sea), 0);
    assert_eq!(pixel(&draw("--view id --skip lid"), MIDDLE), SEA);

    // The lid is nearer than the floor, and keeps the sea out of the depth buffer there and nowhere else.
    let [solids, lid, sea] = ["solids", "lid", "sea"].map(|last| draw(&format!("--view depth --stop-after {last}")));
    assert!(pixel(&lid, MIDDLE) != pixel(&solids, MIDDLE) && pixel(&lid, MIDDLE) == pixel(&sea, MIDDLE));
    assert!(pixel(&lid, [2, 2]) == pixel(&solids, [2, 2]) && pixel(&lid, [2, 2]) != pixel(&sea, [2, 2]));
    folder.run("render tub.toml --view id --skip lid -o a.png").ends(0, &["no draw `lid`"]);
}

#[test]
fn the_stencil_view_shows_the_lid() {
    let picture = Folder::new().render("tub.toml --technique stencil-lid --view stencil");
    assert!(pixel(&picture, MIDDLE)[0] > 200 && pixel(&picture, [2, 2])[0] < 100);
}

#[test]
fn the_errors_view_paints_what_check_counts() {
    let folder = Folder::new();
    let picture = folder.render("tub.toml --view errors --technique volume --versus none");
    let leaks = folder.run("check tub.toml --technique none --json").json()["leaks"].as_u64().unwrap() as usize;
    assert!((leaks * 2 / 5..leaks * 3 / 5).contains(&painted(&picture, LEAK)) && painted(&picture, HOLE) == 0);
    assert!(pixel(&picture, [100, 60]) == LEAK && pixel(&picture, [60, 60]) != LEAK);
}

#[test]
fn capture_outside_renderdoc_warns_and_still_draws() {
    let folder = Folder::new();
    folder.run("render tub.toml --view id --capture -o a.png").ends(0, &["RenderDoc is not attached"]);
    assert_eq!(pixel(&folder.picture("a.png"), MIDDLE), SOLID);
}
