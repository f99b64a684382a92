//! `dryhull bake`, its overrides, and `dryhull info` on its inputs and outputs.

use dryhull::hull::{Hull, LidShape};
use dryhull::import;
use serde_json::Value;

use crate::folder::{Folder, Run, SCENE, TUB};

#[track_caller]
fn bake(folder: &Folder, arguments: &str) -> (Value, Hull) {
    let report = folder.run(&format!("bake {arguments} --cells 48 -o out.dryhull --json")).succeeds().json();
    (report, Hull::load(folder.path("out.dryhull")).expect("a hull"))
}

#[test]
fn the_report_gives_the_measures_of_a_tub() {
    let folder = Folder::new();
    let (report, hull) = bake(&folder, "tub.obj");
    let is_near = |value: &Value, right: f64, share: f64| (value.as_f64().unwrap() / right - 1.0).abs() < share;
    assert!(is_near(&report["rim_height"], 0.5, 0.1) && is_near(&report["enclosed_volume"], 8.0, 0.1), "{report}");
    assert!(is_near(&report["openings"][0]["area"], 8.0, 0.1) && report["openings"][1].is_null(), "{report}");
    assert!(
        is_near(&report["openings"][0]["sill"], 0.5, 0.02) && report["openings"][0].get("beyond") == Some(&Value::Null)
    );
    assert_eq!((&report["triangles"], &report["gpu_bytes"]), (&10.into(), &hull.gpu_bytes().into()));

    let text = folder.run("bake tub.obj --cells 48 -o out.dryhull").succeeds().stdout;
    assert!(["openings", "rim height", "enclosed volume", "size on the GPU"].iter().all(|line| text.contains(line)));
    assert!(text.ends_with(&folder.run("info out.dryhull").succeeds().stdout));
}

#[test]
fn a_ship_is_summed_up_in_a_screen_and_listed_whole_as_json() {
    let folder = Folder::new();
    let text = folder.run("bake builtin:ferry -o out.dryhull").succeeds().stdout;
    assert!(text.lines().count() < 32 && text.contains("doorway ") && text.contains("smaller ones"), "{text}");
    let report = folder.run("info out.dryhull --json").succeeds().json();
    let [spaces, openings] = ["spaces", "openings"].map(|key| report[key].as_array().unwrap());
    let doorways = Vec::from_iter(openings.iter().filter(|opening| opening["kind"] == "doorway"));
    let joins_two = |it: &&Value| it["beyond"] != it["space"] && it["beyond"].as_u64().unwrap() < spaces.len() as u64;
    assert!(doorways.len() > 8 && doorways.iter().all(joins_two));
}

#[test]
fn nodes_are_ignored_by_name_or_index() {
    let folder = Folder::new();
    folder.write("two.obj", format!("{TUB}o slab\nv -9 0 -9\nv 9 0 -9\nv 9 0 9\nv -9 0 9\nf 9 10 11 12\n"));
    let nodes = &folder.run("info two.obj --json").succeeds().json()["nodes"];
    assert_eq!((&nodes[1]["name"], &nodes[1]["triangles"]), (&"slab".into(), &2.into()));
    let clean = bake(&folder, "tub.obj").1.to_bytes();
    for node in ["slab", "1"] {
        assert!(bake(&folder, &format!("two.obj --ignore {node}")).1.to_bytes() == clean);
    }
    folder.run("bake two.obj --ignore sea -o out.dryhull").ends(1, &["two.obj", "sea"]);
}

#[test]
fn shapes_and_meshes_override_the_bake() {
    let folder = Folder::new();
    let shapes = "--wet-box -1,0,0,1,2,1 --wet-sphere 1,0,0,0.4 --dry-box 0,0,2,1,1,1 --dry-sphere -3,0,0,0.5";
    let (_, hull) = bake(&folder, &format!("tub.obj {shapes}"));
    let points = [[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 2.0], [-3.0, 0.0, 0.0], [0.0; 3]];
    assert_eq!(points.map(|point| hull.volume().is_dry(point)), [false, false, true, true, true]);

    folder.write("lid.obj", "v 0 0.25 0\nv 1 0.25 0\nv 0 0.25 1\nf 1 2 3\n");
    folder.write("half.obj", format!("{}f 5 6 7 8\n", TUB.replace("v 2", "v 0")));
    let (_, hull) = bake(&folder, "tub.obj --lid-mesh lid.obj --dry-mesh half.obj");
    assert_eq!(hull.lid(LidShape::Flat).corners().flatten().map(|corner| corner[1]).collect::<Vec<_>>(), [0.25; 3]);
    assert_eq!([-1.0, 1.0].map(|x| hull.volume().is_dry([x, 0.0, 0.0])), [true, false]);
}

#[test]
fn a_model_on_its_side_is_told_about_up() {
    let folder = Folder::new();
    let stand = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        ["v", x, y, z] => format!("v {x} {z} {}\n", y.parse::<f32>().unwrap() / 2.0),
        _ => format!("{line}\n"),
    };
    folder.write("side.obj", TUB.lines().map(stand).collect::<String>());
    folder.run("bake side.obj --up y -o out.dryhull").ends(1, &["side.obj", "encloses nothing", "--up z"]);
    folder.run("check side.obj --up y").ends(1, &["side.obj", "encloses nothing"]);
    assert_eq!(bake(&folder, "side.obj --up z").0["up"], "z");
}

#[test]
fn the_export_is_a_model_of_the_lids_the_volume_the_spaces_and_the_openings() {
    let folder = Folder::new();
    folder.run("bake tub.obj --cells 32 --export masks.glb").succeeds();
    let model = import::load(folder.path("masks.glb")).unwrap();
    let named = |word| model.nodes.iter().filter(|node| node.name.contains(word)).count();
    assert_eq!((named("lid"), named("volume")), (2, 1));
    assert_eq!((named("space 0"), named("opening 0: top, space 0 to the sea")), (2, 1));
    // The space's triangles face out and close, so they hold its volume.
    let space = model.parts.iter().find(|part| model.nodes[part.node].name == "space 0").unwrap().triangles.clone();
    let corners = model.mesh.corners().take(space.end as usize).skip(space.start as usize);
    let volume: f32 = corners.map(|corners| glam::Mat3::from_cols_array_2d(&corners).determinant() / 6.0).sum();
    assert!((volume - 8.0).abs() < 0.1, "{volume}");
    assert!((model.mesh.bounds().unwrap().length() - 4.0).abs() < 0.3);
}

#[test]
fn the_bytes_do_not_depend_on_the_threads() {
    let folder = Folder::new();
    for threads in ["1", "5"] {
        let mut command = folder.command(&format!("bake builtin:dinghy --cells 48 -o {threads}.dryhull"));
        Run::of(command.env("RAYON_NUM_THREADS", threads)).succeeds();
    }
    assert!(folder.read("1.dryhull") == folder.read("5.dryhull"));
}

#[test]
fn a_hull_file_is_used_in_place_of_a_bake() {
    let folder = Folder::new();
    // A well in the middle tells this hull from one that is baked anew.
    bake(&folder, "tub.obj --wet-box 0,0,0,2,2,1");
    folder.write("baked.toml", SCENE.replace("cells = 32", "hull = 'out.dryhull'"));
    for input in ["baked.toml", "tub.obj --hull out.dryhull --situation above --size 80x60"] {
        assert!(folder.run(&format!("check {input} --json")).ends(1, &[]).json()["leaks"].as_u64().unwrap() > 50);
    }
    folder.run("render out.dryhull -o a.png").ends(1, &["--hull out.dryhull"]);
}
