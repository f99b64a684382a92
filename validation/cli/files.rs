//! Bad inputs are refused cheaply, and no failure costs the user a file.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;

use crate::folder::{Folder, Run, SCENE, TUB};

/// 2 GiB of address space, and one second of processor time.
const LIMITS: &str = "ulimit -v 2097152; ulimit -t 1";
const EARLIER: &[u8] = b"an earlier output";

#[test]
fn bad_models_are_refused_within_a_second_and_2_gib() {
    let gltf = |rest: &str| format!(r#"{{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], {rest}}}"#);
    let huge = r#""nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"count": 4000000000, "type": "VEC3", "componentType": 5126}]"#;
    let files: [(&str, Vec<u8>, &str); 10] = [
        ("empty.glb", Vec::new(), "empty"),
        ("cut.glb", b"glTF\x02\0\0\0\xff\xff\xff\x7f\xff\xff\xff\x7fJSON{".into(), "cut"),
        ("cut.fbx", b"Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0\xff\xff\xff\x7f".into(), "cut"),
        ("nan.obj", TUB.replace("v 2 0.5 1", "v nan 0.5 1").into(), "finite"),
        ("range.obj", format!("{TUB}f 1 2 99\n").into(), "range"),
        ("cycle.gltf", gltf(r#""nodes": [{"children": [1]}, {"children": [0]}]"#).into(), "cycle"),
        (
            "pointer.stl",
            b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 1\n".into(),
            "git lfs pull",
        ),
        ("huge.stl", [&[0; 80][..], &[0xff; 4], &[0; 50]].concat(), "4294967295"),
        ("huge.gltf", gltf(huge).into(), "the limit"),
        ("points.obj", b"v 0 0 0\nv 1 0 0\n".into(), "no triangles"),
    ];
    let folder = Folder::new();
    folder.write("out", EARLIER);
    for (name, bytes, cause) in files {
        folder.write(name, bytes);
        for command in ["bake -o out", "render -o out", "check", "compare -o out", "view", "info"] {
            let run = folder.run_after(LIMITS, &format!("{command} {name}")).ends(1, &[name]);
            assert!(run.stderr.replace(name, "").contains(cause), "{}", run.stderr);
        }
    }
    assert_eq!(folder.read("out"), EARLIER);
}

#[test]
fn other_bad_inputs_name_the_file_and_the_cause() {
    let folder = Folder::new();
    folder.run("bake tub.obj --cells 16 -o tub.dryhull").succeeds();
    let hull = folder.read("tub.dryhull");
    folder.write("cut.dryhull", &hull[..hull.len() / 2]);
    folder.write("newer.dryhull", [&hull[..8], &[99], &hull[9..]].concat());
    folder.write("typo.toml", SCENE.replace("motion", "moton"));
    folder.write("boat.blend", "");
    fs::create_dir(folder.path("boats")).unwrap();
    let cases = [
        ("missing.glb", "No such file"),
        ("tub.obj --hull cut.dryhull", "cut short"),
        ("tub.obj --hull newer.dryhull", "version 99"),
        ("typo.toml", "moton"),
        ("boat.blend", ".glb"),
        ("boats", "folder"),
        ("strom", "storm"),
    ];
    for (input, cause) in cases {
        let name = input.rsplit(' ').next().unwrap();
        folder.run_after(LIMITS, &format!("render {input} -o out.png")).ends(1, &[name, cause]);
    }
}

#[test]
fn a_failed_write_leaves_the_earlier_output_whole_and_no_temporary_file() {
    // Past this limit a write fails as on a full disk, and raises a signal that kills unless it is ignored.
    let full = "ulimit -c 0; ulimit -f 1";
    let folder = Folder::new();
    folder.write("out", EARLIER);
    for arguments in ["bake tub.obj --cells 32 -o out", "bake tub.obj --cells 32 --export out"] {
        folder.run_after(full, arguments).ends(1, &["out: cannot write it"]);
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3, "a temporary file was left");
    }
    assert_eq!(folder.read("out"), EARLIER);
    folder.run("bake tub.obj --cells 32 -o out --export missing/masks.glb").ends(1, &["missing/masks.glb"]);
    assert_eq!(folder.read("out"), EARLIER);
}

#[test]
fn no_output_replaces_an_input() {
    let folder = Folder::new();
    folder.run("bake tub.obj --cells 16 --export boat.glb").succeeds();
    folder.render("tub.toml --view id");
    folder.write("wood.mtl", "newmtl wood\nmap_Kd rendered.png\n");
    folder.write("painted.obj", format!("mtllib wood.mtl\nusemtl wood\n{TUB}"));
    std::os::unix::fs::symlink("tub.toml", folder.path("link.png")).unwrap();
    let inputs = ["tub.obj", "tub.toml", "boat.glb", "rendered.png", "wood.mtl"];
    let before = inputs.map(|name| folder.read(name));
    for arguments in [
        "bake boat.glb --cells 16 --export ./boat.glb",
        "bake tub.obj --cells 16 --lid-mesh boat.glb --export boat.glb",
        "bake painted.obj --cells 16 -o wood.mtl",
        "bake tub.obj --cells 16 -o both --export both",
        "render painted.obj --cells 16 -o rendered.png",
        "render tub.toml -o link.png",
        "check tub.toml -o link.png",
        "compare tub.toml -o link.png",
    ] {
        folder.run(arguments).ends(1, &["will not write over it"]);
    }
    folder.run("bake tub.obj -o tub.obj").ends(2, &[".dryhull"]);
    assert!(inputs.map(|name| folder.read(name)) == before);
}

#[test]
fn any_file_name_works_and_stays_text() {
    let folder = Folder::new();
    for name in [&b"my \"boat\" #1 \xc3\xa5.OBJ"[..], b"latin \xe5.obj", b"\x1b[2J.obj"].map(OsStr::from_bytes) {
        fs::write(folder.path("").join(name), TUB).unwrap();
        let bake = |flags| Run::of(folder.command(flags).arg(name)).succeeds();
        assert_eq!(bake("bake --cells 16 -o out --json").json()["model"], *name.to_string_lossy());
        assert!(!bake("bake --cells 16 -o out").stdout.contains('\x1b'));
    }
}
