//! Materials and textures, and the warnings that stand in for them.

use dryhull::import::{Model, Wrap};
use glam::Vec2;
use serde_json::{Value, json};

use crate::builder::{F32, Gltf, TRIANGLE, U8};
use crate::{load_files, png};

const RED_AND_CLEAR: [u8; 8] = [255, 0, 0, 255, 0, 0, 255, 60];

/// Two triangles, each on its own pixel of an embedded texture.
fn textured(material: Value) -> Gltf {
    let mut file = Gltf::new(&[TRIANGLE, TRIANGLE].concat());
    file.attribute("TEXCOORD_0", &[[[0.75f32, 0.5]; 3], [[0.25, 0.5]; 3]].concat(), "VEC2", F32);
    file.json["images"] = json!([{"bufferView": file.view(&png(2, &RED_AND_CLEAR))}]);
    file.json["textures"] = json!([{"source": 0}]);
    file.json["materials"] = json!([material]);
    file.primitive()["material"] = 0.into();
    file
}

fn with_texture() -> Value {
    json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})
}

/// A material that transmits all light, with more keys for that extension, and with `pbr`.
fn transmitting(mut extension: Value, pbr: Value) -> Value {
    extension["transmissionFactor"] = 1.into();
    json!({"pbrMetallicRoughness": pbr, "extensions": {"KHR_materials_transmission": extension}})
}

/// The u of each triangle that is glass.
fn panes(file: &Gltf) -> Vec<f32> {
    let model = file.load().expect("a sound file");
    glass(&model).iter().map(|&pane| model.uvs[model.mesh.triangles[pane as usize][0] as usize][0]).collect()
}

fn glass(model: &Model) -> Vec<u32> {
    model.bake_input(&[]).expect("nothing is ignored").translucent
}

#[test]
fn a_texture_is_read_with_its_transform() {
    let transform = json!({"offset": [1, 0], "scale": [2, 4], "rotation": std::f64::consts::FRAC_PI_2});
    let mut material = with_texture();
    material["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] = json!({"KHR_texture_transform": transform});
    let model = textured(material).load().unwrap();
    assert_eq!(model.textures[model.materials[0].texture.unwrap()].image().unwrap().rgba, RED_AND_CLEAR);
    assert!(Vec2::from(model.uvs[0]).abs_diff_eq(Vec2::new(3.0, -1.5), 1e-5), "{:?}", model.uvs[0]);
    assert!(model.warnings.is_empty() && glass(&model).is_empty());
}

#[test]
fn vertex_colours_without_alpha_are_opaque() {
    let mut file = Gltf::new(&TRIANGLE);
    let colours = file.attribute("COLOR_0", &[[255u8, 51, 0]; 3], "VEC3", U8);
    file.json["accessors"][colours]["normalized"] = true.into();
    assert_eq!(file.load().unwrap().colours, [[1.0, 0.2, 0.0, 1.0]; 3]);
}

#[test]
fn only_what_shows_through_is_glass() {
    let count = |material| glass(&textured(material).load().unwrap()).len();
    let faint = json!({"baseColorFactor": [1, 1, 1, 0.3]});
    assert_eq!(count(json!({"alphaMode": "BLEND", "pbrMetallicRoughness": faint})), 2);
    assert_eq!(count(transmitting(json!({}), json!({"metallicFactor": 0}))), 2);
    assert_eq!(count(json!({"pbrMetallicRoughness": faint})), 0);
    assert_eq!(count(json!({"alphaMode": "BLEND"})), 0);

    let mut atlas = with_texture();
    atlas["alphaMode"] = "BLEND".into();
    let model = textured(atlas).load().unwrap();
    let [pane] = glass(&model)[..] else { panic!("one triangle lies on the clear pixel") };
    assert_eq!(model.uvs[model.mesh.triangles[pane as usize][0] as usize], [0.75, 0.5]);
}

#[test]
fn a_transmission_texture_makes_glass_only_where_it_is_red() {
    let masked =
        |texture| textured(transmitting(json!({"transmissionTexture": texture}), json!({"metallicFactor": 0})));
    assert_eq!(panes(&masked(json!({"index": 0}))), [0.25]);
    let shifted = json!({"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0]}}});
    assert_eq!(panes(&masked(shifted)), [0.75]);

    let mut second_set = masked(json!({"index": 0, "texCoord": 1}));
    second_set.attribute("TEXCOORD_1", &[[0.25f32, 0.5]; 6], "VEC2", F32);
    assert_eq!(panes(&second_set), [0.75, 0.25]);
    let mut lost = masked(json!({"index": 0}));
    lost.json["images"] = json!([{"uri": "windows.png"}]);
    assert!(panes(&lost).is_empty());
}

#[test]
fn metal_transmits_nothing() {
    let panes = |pbr| panes(&textured(transmitting(json!({}), pbr)));
    // A material is fully metallic unless it says otherwise.
    assert_eq!([json!({}), json!({"metallicFactor": 1})].map(|pbr| panes(pbr).len()), [0; 2]);
    assert_eq!(panes(json!({"metallicFactor": 0.5})), [0.75, 0.25]);
    assert_eq!(panes(json!({"metallicRoughnessTexture": {"index": 0}})), [0.25]);
}

#[test]
fn a_samplers_wrap_mode_decides_which_pixel_is_clear() {
    // The two triangles lie at u = 2.75 and 2.25, and then at 1.75 and 1.25. The right-hand pixel is clear.
    let modes = [(10497, Wrap::Repeat), (33071, Wrap::Clamp), (33648, Wrap::Mirror)];
    let clear: [[&[f32]; 2]; 3] = [[&[2.75], &[1.75]], [&[2.75, 2.25], &[1.75, 1.25]], [&[2.75], &[1.25]]];
    for ((code, wrap), clear) in modes.into_iter().zip(clear) {
        for (offset, clear) in [2, 1].into_iter().zip(clear) {
            let texture = json!({"index": 0, "extensions": {"KHR_texture_transform": {"offset": [offset, 0]}}});
            let mut file =
                textured(json!({"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorTexture": texture}}));
            (file.json["textures"][0]["sampler"], file.json["samplers"]) = (0.into(), json!([{"wrapS": code}]));
            assert_eq!((&panes(&file)[..], file.load().unwrap().textures[0].wrap()), (clear, [wrap, Wrap::Repeat]));
        }
    }
}

#[test]
fn what_only_changes_the_looks_is_a_warning() {
    let warning = |change: &dyn Fn(&mut Gltf)| {
        let mut file = textured(with_texture());
        change(&mut file);
        let model = file.load().unwrap();
        assert_eq!((model.mesh.triangles.len(), model.warnings.len()), (2, 1), "{:?}", model.warnings);
        model.warnings[0].clone()
    };
    assert!(warning(&|file| file.json["images"] = json!([{"uri": "planks.png"}])).contains("planks.png"));
    assert!(warning(&|file| file.json["images"] = json!([{"bufferView": 0}])).contains("PNG and JPEG"));
    assert!(warning(&|file| file.json["textures"] = json!([{}])).contains("texture 0"));
    assert!(warning(&|file| file.json["materials"] = json!([{"alphaMode": 4}])).contains("material 0"));
    for name in ["KHR_texture_basisu", "EXT_texture_webp", "KHR_materials_sheen"] {
        assert!(warning(&|file| file.json["extensionsRequired"] = json!([name])).contains(name));
    }
}

const OBJ: &str = "mtllib old boat.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0.25\n\
    usemtl Material #1\nf 1/1 2/1 3/1\nusemtl pane\nf 1 2 3\nusemtl undefined\nf 1 2 3\n";

#[test]
fn an_obj_finds_its_library_and_a_texture_named_on_another_machine() {
    let library = "\u{feff}newmtl Material #1\r\nKa 1\r\nKd 0 0 0\r\nmap_Kd -s 1 1 1 -clamp on C:\\art\\Old Planks.PNG\r\n\
        newmtl\tpane\r\n\tKd 1 0.5 0\r\n\tTr 0.75\r\nillum many\r\n";
    let texture = png(2, &RED_AND_CLEAR);
    let files =
        [("boat.obj", OBJ.as_bytes()), ("old boat.mtl", library.as_bytes()), ("textures/old planks.png", &texture)];
    let model = load_files(&files).unwrap();
    assert_eq!((&model.warnings[..], glass(&model)), (&[][..], vec![1]));
    let [planks, pane] = [0, 1].map(|part| model.materials[model.parts[part].material]);
    assert_eq!((planks.texture, planks.base_colour, model.uvs[0]), (Some(0), [1.0; 4], [0.0, 0.75]));
    assert!(pane.base_colour[3] == 0.25 && (pane.base_colour[1] - 0.214).abs() < 1e-3);
}

#[test]
fn a_missing_library_is_a_warning() {
    let model = crate::load("boat.obj", OBJ).unwrap();
    assert_eq!((model.mesh.triangles.len(), model.warnings.len()), (3, 1));
    assert!(model.warnings[0].contains("old boat.mtl"));
}
