//! Every way in which glTF stores and places triangles.

use dryhull::import::NodeRef;
use glam::{Mat4, Vec3};
use serde_json::json;

use crate::builder::{F32, Gltf, I16, TRIANGLE, U8, U32};
use crate::{areas, corners, load, load_files};

fn moved(by: [f32; 3]) -> [[f32; 3]; 3] {
    TRIANGLE.map(|corner| (Vec3::from(corner) + Vec3::from(by)).into())
}

#[test]
fn a_buffer_may_be_a_chunk_a_file_or_a_data_uri() {
    let file = Gltf::new(&TRIANGLE);
    assert_eq!(corners(&file.load().unwrap()), [TRIANGLE]);
    let base64 = "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA";
    assert_eq!(corners(&load("boat.gltf", file.text(base64)).unwrap()), [TRIANGLE]);
    for uri in ["data/b%C3%A5t%201.bin", "data/båt 1.bin", "data\\båt 1.bin"] {
        let with_mark = [b"\xef\xbb\xbf", &file.text(uri)[..]].concat();
        let model = load_files(&[("My Boat #2.GLTF", &with_mark), ("data/båt 1.bin", &file.bin)]).unwrap();
        assert_eq!((corners(&model), model.files.len()), (vec![TRIANGLE], 2), "{uri}");
    }
}

#[test]
fn node_transforms_compose_and_other_scenes_stay_out() {
    let mut file = Gltf::new(&TRIANGLE);
    file.json["nodes"] = json!([
        {"children": [1], "scale": [2, 2, 2], "rotation": [0, 0, 1, 0]},
        {"mesh": 0, "matrix": Mat4::from_translation(Vec3::X).to_cols_array()},
        {"mesh": 0},
    ]);
    assert_eq!(corners(&file.load().unwrap()), [[[-2.0, 0.0, 0.0], [-4.0, 0.0, 0.0], [-2.0, -2.0, 0.0]]]);
}

#[test]
fn a_mirrored_instance_keeps_its_front_and_its_normals() {
    let mut file = Gltf::new(&TRIANGLE);
    file.attribute("NORMAL", &[[0.0f32, 0.0, 1.0]; 3], "VEC3", F32);
    file.json["nodes"] = json!([{"mesh": 0, "children": [1]}, {"mesh": 0, "scale": [-1, 1, 5]}]);
    let model = file.load().unwrap();
    assert_eq!(areas(&model), [Vec3::Z / 2.0; 2]);
    assert_eq!(model.normals, [[0.0, 0.0, 1.0]; 6]);
    assert_eq!(model.mesh.bounds().unwrap().min, [-1.0, 0.0, 0.0]);
}

#[test]
fn strips_and_fans_keep_one_winding_and_lines_are_skipped() {
    let square = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]];
    for (mode, indices) in [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])] {
        let mut file = Gltf::new(&square);
        file.indices(&indices);
        file.primitive()["mode"] = mode.into();
        let lines = json!({"attributes": {"POSITION": 0}, "mode": 1});
        file.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(lines);
        assert_eq!(areas(&file.load().unwrap()), [Vec3::Z / 2.0; 2], "mode {mode}");
    }
}

#[test]
fn quantised_positions_are_scaled_only_when_normalised() {
    let mut file = Gltf::new(&TRIANGLE);
    let accessor = file.attribute("POSITION", &[[0i16, 0, 0, 9], [32767, 0, 0, 9], [0, -32768, 0, 9]], "VEC3", I16);
    file.json["bufferViews"][accessor]["byteStride"] = 8.into();
    assert_eq!(corners(&file.load().unwrap()), [[[0.0; 3], [32767.0, 0.0, 0.0], [0.0, -32768.0, 0.0]]]);
    file.json["accessors"][accessor]["normalized"] = true.into();
    assert_eq!(corners(&file.load().unwrap()), [[[0.0; 3], [1.0, 0.0, 0.0], [0.0, -1.0, 0.0]]]);
}

#[test]
fn sparse_values_replace_stored_ones_or_zeros() {
    let mut file = Gltf::new(&[[7.0; 3]; 3]);
    let (indices, values) = (file.view(&[1, 2]), file.view(bytemuck::cast_slice(&TRIANGLE[1..])));
    file.json["accessors"][0]["sparse"] =
        json!({"count": 2, "indices": {"bufferView": indices, "componentType": U8}, "values": {"bufferView": values}});
    assert_eq!(corners(&file.load().unwrap()), [[[7.0; 3], TRIANGLE[1], TRIANGLE[2]]]);
    file.json["accessors"][0].as_object_mut().unwrap().remove("bufferView");
    assert_eq!(corners(&file.load().unwrap()), [TRIANGLE]);
}

#[test]
fn meshopt_views_are_decompressed() {
    let mut file = Gltf::new(&[[0.0; 3]; 3]);
    file.compress(&TRIANGLE);
    file.json["extensionsRequired"] = json!(["EXT_meshopt_compression"]);
    assert_eq!(corners(&file.load().unwrap()), [TRIANGLE]);
}

#[test]
fn draco_primitives_are_decompressed() {
    let model = Gltf::draco().load().unwrap();
    let cone = |[a, b, c]: [[f32; 3]; 3]| Vec3::from(a).dot(Vec3::from(b).cross(c.into())) / 6.0;
    let volume: f32 = model.mesh.corners().map(cone).sum();
    assert!(model.mesh.triangles.len() == 4 && (volume - 4.0).abs() < 0.01, "{volume}");
}

#[test]
fn gpu_instances_stand_in_their_nodes_frame() {
    let mut file = Gltf::new(&TRIANGLE);
    let places = file.accessor(&[[0.0f32, 0.0, 1.0], [0.0, 0.0, 2.0]], "VEC3", F32);
    file.json["nodes"][0]["translation"] = json!([5, 0, 0]);
    file.json["nodes"][0]["extensions"] = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": places}}});
    assert_eq!(corners(&file.load().unwrap()), [moved([5.0, 0.0, 1.0]), moved([5.0, 0.0, 2.0])]);
}

#[test]
fn a_skinned_mesh_follows_its_joints_and_not_its_node() {
    let mut file = Gltf::new(&TRIANGLE);
    file.attribute("JOINTS_0", &[[0u8, 1, 0, 0]; 3], "VEC4", U8);
    file.attribute("WEIGHTS_0", &[[0.5f32, 0.5, 0.0, 0.0]; 3], "VEC4", F32);
    let binds = file.accessor(&[Mat4::from_translation(-Vec3::Y), Mat4::IDENTITY], "MAT4", F32);
    file.json["skins"] = json!([{"joints": [1, 2], "inverseBindMatrices": binds}]);
    file.json["nodes"] =
        json!([{"mesh": 0, "skin": 0, "scale": [9, 9, 9]}, {"translation": [0, 1, 0]}, {"translation": [0, 0, 4]}]);
    assert_eq!(corners(&file.load().unwrap()), [moved([0.0, 0.0, 2.0])]);
}

#[test]
fn morph_targets_take_their_default_weights() {
    let mut file = Gltf::new(&TRIANGLE);
    file.primitive()["targets"] = json!([{"POSITION": file.accessor(&[[0.0f32, 0.0, 4.0]; 3], "VEC3", F32)}]);
    file.json["meshes"][0]["weights"] = json!([0.25]);
    assert_eq!(corners(&file.load().unwrap()), [moved([0.0, 0.0, 1.0])]);
}

#[test]
fn a_nodes_weights_override_those_of_its_mesh() {
    let mut file = Gltf::new(&TRIANGLE);
    file.primitive()["targets"] = json!([{"POSITION": file.accessor(&[[0.0f32, 0.0, 4.0]; 3], "VEC3", F32)}]);
    file.json["meshes"][0]["weights"] = json!([0.25]);
    file.json["nodes"] =
        json!([{"mesh": 0, "children": [1, 2]}, {"mesh": 0, "weights": [1]}, {"mesh": 0, "weights": [0]}]);
    let model = file.load().unwrap();
    let of_node = |node| model.parts.iter().find(|part| part.node == node).unwrap().triangles.start as usize;
    assert_eq!([0, 1, 2].map(|node| corners(&model)[of_node(node)]), [1.0, 4.0, 0.0].map(|z| moved([0.0, 0.0, z])));
}

#[test]
fn primitives_that_share_a_vertex_array_take_only_what_they_use() {
    let positions: Vec<_> = (0..3000).map(|index| [index as f32, (index % 3) as f32, 0.0]).collect();
    let mut file = Gltf::new(&positions);
    let primitive = |first: u32| json!({"attributes": {"POSITION": 0}, "indices": file.accessor(&[first + 2, first, first + 1], "SCALAR", U32)});
    file.json["meshes"][0]["primitives"] = (0..3000).step_by(3).map(primitive).collect();
    let model = file.load().unwrap();
    assert_eq!(model.mesh.positions, positions);
    assert_eq!(model.mesh.triangles[999], [2999, 2997, 2998]);
}

#[test]
fn faults_in_parts_that_we_do_not_use_cost_nothing() {
    let mut file = Gltf::new(&TRIANGLE);
    file.json["animations"] = json!([{"channels": [{"target": {"path": "pointer"}}]}]);
    file.json["cameras"] = json!([{"type": 3}]);
    file.json["scenes"] = json!([{}, {"nodes": [0]}]);
    file.primitive()["attributes"]["_BATCHID"] = 99.into();
    assert_eq!(corners(&file.load().unwrap()), [TRIANGLE]);
}

#[test]
fn ignoring_a_node_by_name_or_index_takes_its_children_too() {
    let mut file = Gltf::new(&TRIANGLE);
    file.json["nodes"] = json!([
        {"mesh": 0, "children": [1, 3]},
        {"mesh": 0, "name": "mast", "children": [2]},
        {"mesh": 0},
        {"mesh": 0, "name": "2"},
    ]);
    let model = file.load().unwrap();
    let kept = |node: NodeRef| model.bake_input(&[node]).map(|input| input.source);
    assert_eq!(kept(NodeRef::Name("mast".into())).unwrap(), [0, 3]);
    assert_eq!(kept(NodeRef::Name("1".into())).unwrap(), [0, 3]);
    assert_eq!(kept(NodeRef::Name("2".into())).unwrap(), [0, 1, 2]);
    assert_eq!(kept(NodeRef::Index(2)).unwrap(), [0, 1, 3]);
    assert!(kept(NodeRef::Name("oar".into())).unwrap_err().to_string().contains("\"oar\""));
    assert!(kept(NodeRef::Index(4)).is_err());
}
