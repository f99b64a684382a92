//! Bad files get an error that names the file and the cause.

use dryhull::import::{self, ImportError, Model};
use serde_json::{Value, json};

use crate::builder::{F32, Gltf, TRIANGLE};
use crate::text_formats::STL;
use crate::{binary_stl, load, load_files};

const VERTICES: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
const LFS: &str = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n";

#[track_caller]
pub fn refused(result: Result<Model, ImportError>, cause: &str) {
    let message = result.map(|model| model.mesh).expect_err("the file is refused").to_string();
    assert!(message.contains("boat.") && message.contains(cause), "{message}");
}

fn changed(change: impl Fn(&mut Gltf)) -> Result<Model, ImportError> {
    let mut file = Gltf::new(&TRIANGLE);
    change(&mut file);
    file.load()
}

#[test]
fn files_with_no_model_in_them() {
    for name in ["boat.gltf", "boat.glb", "boat.fbx", "boat.obj", "boat.stl"] {
        refused(load(name, ""), "empty");
        refused(load(name, LFS), "git lfs pull");
    }
    let text = Gltf::new(&TRIANGLE).text("data.bin");
    refused(
        load_files(&[("boat.gltf", &text), ("data.bin", LFS.as_bytes())]),
        "\"data.bin\": this is a Git LFS pointer",
    );
    refused(load("boat.gltf", text), "\"data.bin\": the file is missing");
    refused(load("boat.obj", VERTICES), "no triangles");
    refused(load("boat.blend", "BLENDER"), ".glb, .gltf, .fbx, .obj or .stl");
    refused(load("boat.gltf", r#"{"asset": {"version": "1.0"}, "nodes": {}}"#), "glTF 1");
    refused(changed(|file| file.json["extensionsRequired"] = json!(["EXT_mesh_nurbs"])), "EXT_mesh_nurbs");
}

#[test]
fn files_cut_anywhere() {
    let file = Gltf::new(&TRIANGLE);
    let whole = [
        ("boat.glb", file.glb()),
        ("boat.gltf", file.text("data.bin")),
        ("boat.stl", binary_stl("hull", 2, &[TRIANGLE; 2])),
        ("boat.stl", STL.trim_end_matches(" hull\n").into()),
    ];
    for (name, bytes) in whole {
        for length in 1..bytes.len() {
            refused(load(name, &bytes[..length]), if length > 84 { "cut short" } else { "" });
        }
    }
    refused(load_files(&[("boat.gltf", &file.text("data.bin")), ("data.bin", &file.bin[..35])]), "cut short");
    refused(load("boat.obj", format!("{VERTICES}f 1 2 3\nf 1 2")), "cut short");
    refused(load("boat.obj", format!("{VERTICES}f 1 2 3\n\nv 1 2")), "line 6");
}

#[test]
fn coordinates_that_are_not_finite_or_out_of_range() {
    for (value, cause) in [(f32::NAN, "finite"), (f32::INFINITY, "finite"), (1e30, "out of range")] {
        let triangle = [[value, 0.0, 0.0], TRIANGLE[1], TRIANGLE[2]];
        refused(Gltf::new(&triangle).load(), cause);
        refused(load("boat.stl", binary_stl("", 1, &[triangle])), cause);
        refused(load("boat.stl", STL.replace("vertex 1", &format!("vertex {value}"))), cause);
        refused(load("boat.obj", format!("v {value} 0 0\n{VERTICES}f 1 2 3 4\n")), cause);
    }
    refused(changed(|file| file.json["nodes"][0]["scale"] = json!([1e300, 1, 1])), "finite");
}

#[test]
fn a_model_too_small_to_measure() {
    refused(load("boat.obj", "v 0 0 0\nv 1e-40 0 0\nv 0 1e-40 0\nf 1 2 3\n"), "too small");
}

#[test]
fn indices_out_of_range() {
    for face in ["f 1 2 4", "f 0 1 2", "f -4 1 2", "vn 0 0 1\nf 1//2 2//1 3//1"] {
        refused(load("boat.obj", format!("{VERTICES}{face}\n")), "out of range");
    }
    refused(changed(|file| file.indices(&[0, 1, 3])), "index 3 is out of range");
    refused(changed(|file| file.json["nodes"][0]["mesh"] = 7.into()), "mesh 7 is out of range");
    refused(changed(|file| file.json["nodes"][0]["children"] = json!([7])), "node 7 is out of range");
    refused(changed(|file| file.json["accessors"][0]["bufferView"] = 7.into()), "buffer view 7 is out of range");
}

#[test]
fn cycles_and_exponential_instancing() {
    refused(changed(|file| file.json["nodes"] = json!([{"mesh": 0, "children": [0]}])), "cycle");
    refused(
        changed(|file| file.json["nodes"] = json!([{"children": [1]}, {"children": [2]}, {"children": [1]}])),
        "cycle",
    );
    let doubling: Value = (1..64).map(|next| json!({"children": [next, next]})).chain([json!({"mesh": 0})]).collect();
    refused(changed(|file| file.json["nodes"] = doubling.clone()), "child twice");

    let mut file = Gltf::new(&[TRIANGLE; 4000].concat());
    file.json["nodes"][0]["extensions"] = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}});
    refused(file.load(), "48000000 triangles");
}

#[test]
fn huge_claimed_counts() {
    refused(load("boat.stl", binary_stl("solid", u32::MAX, &[TRIANGLE])), "claims 4294967295 triangles");
    for count in [29_000_000, 4_000_000_000, u64::MAX] {
        refused(changed(|file| file.json["accessors"][0]["count"] = count.into()), "claims");
        let zeros = json!({"count": count, "type": "VEC3", "componentType": F32});
        refused(changed(|file| file.json["accessors"][0] = zeros.clone()), "claims");
        refused(changed(|file| file.json["bufferViews"][0]["byteLength"] = count.into()), "claims");
        let packed = |file: &mut Gltf| {
            file.compress(&TRIANGLE);
            file.json["bufferViews"][0]["extensions"]["EXT_meshopt_compression"]["count"] = count.into();
        };
        refused(changed(packed), "claim");
    }
}

#[test]
fn a_uri_reaches_only_a_local_regular_file() {
    // The names under .invalid are reserved, and resolve nowhere.
    let text = |uri| Gltf::new(&TRIANGLE).text(uri);
    refused(load("boat.gltf", text("https://boats.invalid/data.bin")), "only local files");
    refused(load_files(&[("boat.gltf", &text("data")), ("data/inner", b"x")]), "not a regular file");

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("boat.gltf");
    std::fs::write(&path, text("data.bin")).unwrap();
    let data = folder.path().join("data.bin");
    std::fs::File::create(&data).unwrap().set_len(import::MAX_BYTES).unwrap();
    refused(import::load(&path), "2 GiB");
    if cfg!(unix) {
        std::fs::remove_file(&data).unwrap();
        assert!(std::process::Command::new("mkfifo").arg(&data).status().unwrap().success());
        refused(import::load(&path), "not a regular file");
    }
}
