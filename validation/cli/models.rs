//! A model is taken as it comes: its vertical axis, its bow, its colliders and its samplers.

use std::fs;

use dryhull::hull::Hull;
use serde_json::{Value, json};

use crate::folder::{Folder, SCENE, TUB, pixel};

/// The tub with its +X end drawn to a point, and each vertex passed through `map`.
fn boat(map: impl Fn([f32; 3]) -> [f32; 3]) -> String {
    let line = |line: &str| match line.strip_prefix("v ") {
        Some(rest) => {
            let numbers: Vec<f32> = rest.split(' ').flat_map(str::parse).collect();
            let [x, y, z] = map([numbers[0], numbers[1], if numbers[0] > 0.0 { 0.05 } else { 1.0 } * numbers[2]]);
            format!("v {x} {y} {z}\n")
        }
        None => format!("{line}\n"),
    };
    TUB.lines().map(line).collect()
}

#[track_caller]
fn report(folder: &Folder, arguments: &str, notes: &[&str]) -> Value {
    folder.run(&format!("bake {arguments} -o out.dryhull --json")).ends(0, notes).json()
}

#[test]
fn a_model_finds_its_own_axis_and_says_so_and_a_scene_only_warns() {
    let folder = Folder::new();
    folder.write("side.obj", boat(|[x, y, z]| [x, -z, y]));
    let found = report(&folder, "side.obj", &["side.obj: its shape shows z up"]);
    assert_eq!((&found["up"], &found["warnings"]), (&"z".into(), &json!([])));
    let run = folder.run("render side.obj --hull out.dryhull --view id --size 32x32 -o a.png").succeeds();
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);

    folder.write("side.toml", SCENE.replace("tub.obj", "side.obj"));
    folder.run("render side.toml --view id -o a.png").ends(0, &["warning: side.obj", "up = \"z\""]);
    assert_eq!(folder.run("render tub.toml --view id -o a.png").succeeds().stderr, "");

    folder.write("cube.obj", format!("{}f 5 6 7 8\n", TUB.replace("0.5", "1")));
    assert_eq!(report(&folder, "cube.obj", &["cannot tell", "--up"])["up"], "y");
}

#[test]
fn the_bow_is_found_unless_it_is_given() {
    let folder = Folder::new();
    folder.write("boat.obj", boat(|[x, y, z]| [z, y, -x]));
    assert_eq!(report(&folder, "boat.obj", &[])["bow"], "-z");
    assert_eq!(report(&folder, "boat.obj --bow -X", &[])["bow"], "-x");
    folder.run("bake boat.obj --bow +y -o out.dryhull").ends(2, &["+x, -x, +z, -z"]);
}

#[test]
fn a_collider_is_named_and_left_out_unless_it_is_kept() {
    let folder = Folder::new();
    folder.write("game.obj", format!("{TUB}o UCX_tub\nf 5 6 7 8\n"));
    let open = report(&folder, "game.obj", &["collision meshes are left out: \"UCX_tub\""]);
    assert_eq!((&open["triangles"], &open["openings"][0]["kind"]), (&10.into(), &"top".into()));
    let shut = report(&folder, "game.obj --keep UCX_tub", &[]);
    assert_eq!((&shut["triangles"], &shut["openings"]), (&12.into(), &json!([])));
    folder.run("info game.obj").ends(0, &["UCX_tub"]);
    folder.run("bake game.obj --keep UCX_boat -o out.dryhull").ends(1, &["game.obj", "UCX_boat"]);
}

#[test]
fn a_hull_that_does_not_fit_its_model_gets_a_warning() {
    let folder = Folder::new();
    type Map = fn([f32; 3]) -> [f32; 3];
    let shapes: [(&str, Map); 6] = [
        ("own", |at| at),
        ("small", |at| at.map(|value| 0.7 * value)),
        ("large", |at| at.map(|value| 1.25 * value)),
        ("tiny", |at| at.map(|value| 0.01 * value)),
        ("moved", |[x, y, z]| [x + 1.0, y, z]),
        ("reversed", |[x, y, z]| [-x, y, z]),
    ];
    folder.write("boat.obj", boat(|at| at));
    for (name, map) in shapes {
        folder.write("other.obj", boat(map));
        report(&folder, "other.obj", &[]);
        let run = folder.run("render boat.obj --hull out.dryhull --view id --size 16x16 -o a.png").succeeds();
        assert_eq!(run.stderr.contains("warning: boat.obj: out.dryhull does not fit"), name != "own", "{name}");
    }
}

#[test]
fn a_model_given_as_a_hull_is_told_how_to_bake() {
    let folder = Folder::new();
    folder.run("bake tub.obj --export boat.glb").succeeds();
    folder.run("render tub.obj --hull boat.glb -o a.png").ends(1, &["boat.glb", "dryhull bake"]);
    assert!(Hull::load(folder.path("boat.glb")).unwrap_err().to_string().contains("dryhull bake"));
}

#[test]
fn a_stray_shape_is_named() {
    let folder = Folder::new();
    for (flag, words) in [
        ("--dry-sphere 0,0,0,0.5 --dry-sphere 5000,0,0,0.1", "the dry sphere at (5000, 0, 0) lies far"),
        ("--wet-box 0,0,0,9,9,9", "the wet box at (0, 0, 0)"),
    ] {
        let run = folder.run(&format!("bake tub.obj {flag} -o out.dryhull"));
        assert!(run.stderr.contains(words), "{}", run.stderr);
    }
}

#[test]
fn an_empty_scene_gets_a_warning() {
    let folder = Folder::new();
    folder.write("empty.toml", "# nothing yet\n");
    folder.run("render empty.toml --view id --size 16x16 -o a.png").ends(0, &["warning: empty.toml", "is empty"]);
}

#[test]
fn an_output_on_stdout_is_the_file_and_nothing_else() {
    let folder = Folder::new();
    report(&folder, "tub.obj", &[]);
    let piped = folder.command("bake tub.obj -o /dev/stdout").output().unwrap();
    assert!(piped.stdout == folder.read("out.dryhull"));
    assert!(String::from_utf8_lossy(&piped.stderr).contains("enclosed volume"));
    folder.run_after(":", "bake tub.obj -o /dev/stdout > redirected").succeeds();
    assert!(folder.read("redirected") == piped.stdout);
}

#[test]
fn a_dangling_link_is_followed() {
    let folder = Folder::new();
    fs::create_dir(folder.path("hulls")).unwrap();
    for (link, target) in [("out.dryhull", "hulls/next"), ("hulls/next", "real"), ("circle", "circle")] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    report(&folder, "tub.obj", &[]);
    assert!(folder.path("out.dryhull").is_symlink() && Hull::load(folder.path("hulls/real")).is_ok());
    folder.run("bake tub.obj -o circle").ends(1, &["circle"]);
}

#[test]
fn a_texture_is_drawn_as_its_sampler_wraps() {
    let folder = Folder::new();
    let mut image = Vec::new();
    let mut encoder = png::Encoder::new(&mut image, 2, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(&[255, 0, 0, 0, 255, 0])).unwrap();
    folder.write("red-green.png", image);
    folder.write("deck.toml", SCENE.replace("tub.obj", "deck.gltf"));
    let is_red = |wrap: u32, u: f32| {
        let corners = [-9.0, 1.0, 9.0, 9.0, 1.0, 9.0, 0.0, 1.0, -9.0, u, 0.5, u, 0.5, u, 0.5_f32];
        folder.write("deck.bin", bytemuck::bytes_of(&corners));
        let accessor = |offset, kind| json!({"bufferView": 0, "byteOffset": offset, "count": 3, "type": kind, "componentType": 5126});
        let deck = json!({
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
            "accessors": [accessor(0, "VEC3"), accessor(36, "VEC2")],
            "bufferViews": [{"buffer": 0, "byteLength": 60}],
            "buffers": [{"uri": "deck.bin", "byteLength": 60}],
            "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
            "textures": [{"source": 0, "sampler": 0}],
            "samplers": [{"wrapS": wrap}],
            "images": [{"uri": "red-green.png"}],
        });
        folder.write("deck.gltf", deck.to_string());
        let [red, green, ..] = pixel(&folder.render("deck.toml --size 16x16 --msaa 1 --quality low"), [8, 8]);
        red > green
    };
    let (repeat, mirror, clamp) = (10497, 33648, 33071);
    assert_eq!(
        [is_red(repeat, 1.25), is_red(mirror, 1.25), is_red(mirror, 1.75), is_red(clamp, 2.25)],
        [true, false, true, false]
    );
}
