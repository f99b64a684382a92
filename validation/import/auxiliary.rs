//! Collision meshes, lower levels of detail and hidden nodes are left out, unless they are kept.

use dryhull::import::{self, Model, NodeRef};
use serde_json::{Value, json};

use crate::builder::{Gltf, TRIANGLE};

/// A file whose scene is the nodes that `roots` lists. Mesh 0 is one triangle.
fn scene(nodes: Value, roots: impl IntoIterator<Item = usize>) -> Gltf {
    let mut file = Gltf::new(&TRIANGLE);
    (file.json["nodes"], file.json["scenes"][0]["nodes"]) = (nodes, roots.into_iter().collect());
    file
}

fn named(names: &[&str]) -> Gltf {
    scene(names.iter().map(|name| json!({"name": name, "mesh": 0})).collect(), 0..names.len())
}

fn shown(model: &Model) -> Vec<usize> {
    model.parts.iter().map(|part| part.node).collect()
}

fn selected(file: &Gltf, ignore: &[NodeRef], keep: &[NodeRef]) -> Vec<usize> {
    let folder = tempfile::tempdir().expect("a temporary folder");
    std::fs::write(folder.path().join("boat.glb"), file.glb()).expect("a writable folder");
    let mut model = import::load_whole(folder.path().join("boat.glb")).expect("a sound file");
    model.select(ignore, keep).expect("the nodes exist");
    shown(&model)
}

#[test]
fn each_engines_names_are_left_out_and_named_and_nodes_keep_their_indices() {
    let colliders = ["UCX_Hull_01", "ubx_Hull", "Hull-col", "Hull-colonly.001", "Hull-convcol", "Hull_Collider"];
    for name in colliders.into_iter().chain(["Hull_LOD1", "hull.lod_2", "HullLOD3", "Hull_LOD1_Cube.001"]) {
        let model = named(&[name, "Hull"]).load().unwrap();
        assert_eq!((shown(&model), model.nodes.len(), model.mesh.triangles.len()), (vec![1], 2, 1), "{name}");
        assert!(model.notes[0].contains(name) && model.notes[0].contains("--keep") && model.warnings.is_empty());
    }
    let obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\no UCX_Hull\nf 1 2 3\no Hull_LOD1\nf 1 2 3\no Hull_LOD0\nf 1 2 3\n";
    assert_eq!(shown(&crate::load("boat.obj", obj).unwrap()), [2]);
}

#[test]
fn names_that_only_look_alike_are_kept() {
    let names =
        ["Hull", "Hull_LOD0", "Mast_LOD1", "column", "Hull-colour", "protocol", "explod1", "collision bulkhead"];
    let model = named(&names).load().unwrap();
    assert_eq!((model.parts.len(), model.notes.len()), (names.len(), 0));
}

#[test]
fn the_last_visible_mesh_is_never_left_out() {
    assert_eq!(shown(&named(&["UCX_Hull"]).load().unwrap()), [0]);
    assert_eq!(shown(&named(&["Hull_LOD2", "Hull_LOD1", "UCX_Hull"]).load().unwrap()), [1]);
    assert_eq!(selected(&named(&["Hull_LOD0", "Hull_LOD1", "Hull_LOD2"]), &[NodeRef::Index(0)], &[]), [1]);
    // Godot draws a `-col` mesh too, so beside a small oar it is the hull.
    let godot = json!([{"name": "Hull-col", "mesh": 0}, {"name": "Oar", "mesh": 0, "scale": [1, 0.1, 1]}]);
    assert_eq!(shown(&scene(godot, 0..2).load().unwrap()), [0, 1]);
}

#[test]
fn a_group_takes_its_meshes_with_it() {
    let nodes = json!([
        {"name": "LOD0", "children": [3]}, {"name": "LOD1", "children": [4]}, {"name": "UCX_Hull", "children": [5]},
        {"mesh": 0}, {"mesh": 0}, {"mesh": 0},
    ]);
    let file = scene(nodes, 0..3);
    assert_eq!(shown(&file.load().unwrap()), [3]);
    assert_eq!(selected(&file, &[], &[NodeRef::Name("UCX_Hull".into())]), [3, 5]);
}

#[test]
fn a_hidden_node_hides_all_under_it() {
    let visible = |visible: bool| json!({"KHR_node_visibility": {"visible": visible}});
    let nodes = json!([
        {"mesh": 0, "extensions": {"KHR_node_visibility": {}}},
        {"mesh": 0, "children": [2], "extensions": visible(false)},
        {"mesh": 0, "extensions": visible(true)},
    ]);
    let mut file = scene(nodes, 0..2);
    file.json["extensionsRequired"] = json!(["KHR_node_visibility"]);
    assert_eq!(shown(&file.load().unwrap()), [0]);
    assert_eq!(selected(&file, &[], &[NodeRef::Index(1)]), [0, 1, 2]);
}

#[test]
fn the_levels_that_msft_lod_lists_are_left_out_in_the_scene_or_not() {
    let nodes = json!([{"mesh": 0, "extensions": {"MSFT_lod": {"ids": [1, 2]}}}, {"mesh": 0}, {"mesh": 0}]);
    let file = scene(nodes, 0..2);
    let model = file.load().unwrap();
    assert!(shown(&model) == [0] && model.notes[0].contains("node 1, node 2"), "{:?}", model.notes);
    assert_eq!(selected(&file, &[NodeRef::Index(0)], &[NodeRef::Index(2)]), [2]);
}
