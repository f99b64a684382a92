//! Small, valid files for the fuzzer, which between them use every feature that is read.

use serde_json::json;

use crate::builder::{F32, Gltf, I16, TRIANGLE, U8, U32};
use crate::fbx_builder::Value::{Ints, Reals};
use crate::fbx_builder::{Fbx, layer, leaf};
use crate::png;

const CORNERS: [[f32; 3]; 8] = [
    [-2.0, 0.0, -1.0],
    [2.0, 0.0, -1.0],
    [2.0, 0.0, 1.0],
    [-2.0, 0.0, 1.0],
    [-2.0, 1.0, -1.0],
    [2.0, 1.0, -1.0],
    [2.0, 1.0, 1.0],
    [-2.0, 1.0, 1.0],
];
const TUB: [u32; 30] = [0, 1, 2, 0, 2, 3, 0, 4, 5, 0, 5, 1, 1, 5, 6, 1, 6, 2, 2, 6, 7, 2, 7, 3, 3, 7, 4, 3, 4, 0];

pub const OBJ: &str = "mtllib boat.mtl\no tub\nv -2 0 -1\nv 2 0 -1\nv 2 0 1 1 0 0\nv -2 0 1\nv -2 1 -1\nv 2 1 -1\n\
    v 2 1 1\nv -2 1 1\nv 0 0.5 1\nvt 0 0\nvt 1 1\nvn 0 1 0\ng floor\nusemtl wood\nf 1/1/1 2/2/1 3/1/1 4/2/1\ng walls\n\
    s 1\nf 1 5 6 2\nf 2//1 6//1 7//1 3//1\nusemtl glass\nf 3 7 -1 \\\n8 4\nf 4/1 8/1 5/2 1/2\nl 1 2\np 3 # a point\n";
pub const MTL: &str =
    "newmtl wood\nKd 0.5 0.3 0.1\nNs 20\nmap_Kd -s 2 2 1 -o 0.5 0 0 wood.png\nnewmtl glass\nd 0.4\nTr 0.6\n";

pub fn texture() -> Vec<u8> {
    png(2, &[200, 100, 50, 255, 0, 0, 0, 90, 9, 9, 9, 0, 1, 2, 3, 255])
}

pub fn tub_triangles() -> Vec<[[f32; 3]; 3]> {
    TUB.as_chunks().0.iter().map(|corners: &[u32; 3]| corners.map(|at| CORNERS[at as usize])).collect()
}

pub fn tub() -> Gltf {
    let mut file = Gltf::new(&CORNERS);
    file.indices(&TUB);
    file
}

/// Two tubs that share a geometry, each with one wall of glass.
pub fn fbx() -> Fbx {
    let mut file = Fbx::new();
    let layers = vec![
        layer("LayerElementNormal", "ByVertice", leaf("Normals", Reals([0.0, 1.0, 0.0].repeat(8)))),
        layer("LayerElementUV", "ByPolygonVertex", leaf("UV", Reals([0.25, 0.5].repeat(20)))),
        layer("LayerElementColor", "ByVertice", leaf("Colors", Reals(vec![0.5; 32]))),
        layer("LayerElementMaterial", "ByPolygon", leaf("Materials", Ints(vec![0, 0, 1, 0, 0]))),
    ];
    let faces: [&[i32]; 5] = [&[0, 1, 2, 3], &[0, 4, 5, 1], &[1, 5, 6, 2], &[2, 6, 7, 3], &[3, 7, 4, 0]];
    let tub = file.geometry(&CORNERS, &faces, layers);
    let wood = file.material("wood", &[("DiffuseColor", &[0.5, 0.3, 0.1]), ("Shininess", &[20.0])]);
    file.texture(wood, "wood.png", Some(texture()), &[("Scaling", &[2.0, 2.0, 1.0])]);
    let glass = file.material("pane", &[("Opacity", &[0.4])]);
    let first = file.node("tub", Fbx::ROOT, &[tub, wood, glass], &[("GeometricScaling", &[1.0, 2.0, 1.0])]);
    file.node("tender", first, &[tub, wood, glass], &[("Lcl Translation", &[5.0, 0.0, 0.0]), ("Visibility", &[1.0])]);
    file
}

pub fn gltf() -> Vec<Gltf> {
    let mut packed = tub();
    packed.compress(&CORNERS);
    packed.json["bufferViews"][0]["extensions"]["EXT_meshopt_compression"]["filter"] = "NONE".into();
    vec![painted(), glazed(), posed(), strips(), packed, Gltf::draco()]
}

fn painted() -> Gltf {
    let mut file = tub();
    file.attribute("NORMAL", &[[0.0_f32, 1.0, 0.0]; 8], "VEC3", F32);
    file.attribute("TEXCOORD_0", &CORNERS.map(|[x, _, z]| [x, z]), "VEC2", F32);
    let colours = file.attribute("COLOR_0", &[[200_u8; 4]; 8], "VEC4", U8);
    file.json["accessors"][colours]["normalized"] = true.into();
    file.primitive()["material"] = 0.into();
    file.json["images"] = json!([{"bufferView": file.view(&texture()), "mimeType": "image/png"}]);
    file.json["samplers"] = json!([{"wrapS": 33071}]);
    file.json["textures"] = json!([{"source": 0, "sampler": 0}]);
    let transform = json!({"offset": [0.5, 0], "rotation": 1, "scale": [2, 2], "texCoord": 0});
    let texture = json!({"index": 0, "texCoord": 0, "extensions": {"KHR_texture_transform": transform}});
    file.json["materials"] = json!([{
        "name": "glass", "alphaMode": "BLEND", "alphaCutoff": 0.5,
        "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 1], "roughnessFactor": 0.5, "baseColorTexture": texture},
        "extensions": {"KHR_materials_transmission": {"transmissionFactor": 0}},
    }]);
    file
}

fn glazed() -> Gltf {
    let mut file = painted();
    let material = &mut file.json["materials"][0];
    material["pbrMetallicRoughness"]["metallicRoughnessTexture"] = json!({"index": 0});
    material["extensions"]["KHR_materials_transmission"] =
        json!({"transmissionFactor": 1, "transmissionTexture": {"index": 0}});
    file.json["nodes"] = json!([
        {"mesh": 0, "children": [1, 2], "extensions": {"MSFT_lod": {"ids": [3]}}},
        {"mesh": 0, "name": "tub-col"},
        {"mesh": 0, "extensions": {"KHR_node_visibility": {"visible": false}}},
        {"mesh": 0, "name": "tub_LOD1"},
    ]);
    file
}

fn posed() -> Gltf {
    let mut file = tub();
    file.attribute("JOINTS_0", &[[0_u8, 1, 0, 0]; 8], "VEC4", U8);
    file.attribute("WEIGHTS_0", &[[0.5_f32, 0.5, 0.0, 0.0]; 8], "VEC4", F32);
    let identity = glam::Mat4::IDENTITY.to_cols_array();
    file.json["skins"] = json!([{"joints": [1, 2], "inverseBindMatrices": file.accessor(&[identity; 2], "MAT4", F32)}]);
    file.primitive()["targets"] = json!([{"POSITION": file.accessor(&CORNERS, "VEC3", F32)}]);
    file.json["meshes"][0]["weights"] = json!([0.25]);
    let (moves, turns) =
        (file.accessor(&TRIANGLE, "VEC3", F32), file.accessor(&[[0_i16, 0, 0, 32767]; 3], "VEC4", I16));
    file.json["accessors"][turns]["normalized"] = true.into();
    let instances = json!({"attributes": {"TRANSLATION": moves, "ROTATION": turns}});
    file.json["scene"] = 0.into();
    file.json["nodes"] = json!([
        {"name": "boat", "mesh": 0, "skin": 0, "children": [1, 3]},
        {"children": [2], "translation": [0, 1, 0], "rotation": [0, 0, 0, 1], "scale": [-1, 1, 1]},
        {"matrix": identity, "mesh": 0, "weights": [1]},
        {"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": instances}},
    ]);
    file
}

fn strips() -> Gltf {
    let mut file = Gltf::new(&CORNERS);
    file.json["bufferViews"][0]["byteStride"] = 12.into();
    file.json["accessors"][0]["byteOffset"] = 0.into();
    file.json["accessors"][0]["sparse"] = json!({
        "count": 3,
        "indices": {"bufferView": file.view(bytemuck::cast_slice(&[0_u32, 2, 5])), "byteOffset": 0, "componentType": U32},
        "values": {"bufferView": file.view(bytemuck::cast_slice(&TRIANGLE)), "byteOffset": 0},
    });
    let primitives = [5, 6, 1].map(|mode| json!({"attributes": {"POSITION": 0}, "mode": mode}));
    file.json["meshes"][0]["primitives"] = json!(primitives);
    file
}
