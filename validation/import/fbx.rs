//! FBX: where its triangles land, what they look like, and which files are refused.

use dryhull::import::{Model, NodeRef, Wrap};
use glam::{DMat4, DVec3, Vec3};

use crate::builder::TRIANGLE;
use crate::fbx_builder::Value::{Ints, Reals};
use crate::fbx_builder::{Fbx, layer, leaf, properties};
use crate::refusals::refused;
use crate::{areas, corners, load, load_files, png, seeds};

/// A file with one triangle that no node shows yet, and the id of that geometry.
fn triangle() -> (Fbx, i64) {
    let mut file = Fbx::new();
    let uvs = layer("LayerElementUV", "ByPolygonVertex", leaf("UV", Reals([0.75, 0.25].repeat(3))));
    let geometry = file.geometry(&TRIANGLE, &[&[0, 1, 2]], vec![uvs]);
    (file, geometry)
}

fn placed(values: &[(&str, &[f64])]) -> Fbx {
    let (mut file, geometry) = triangle();
    file.node("hull", Fbx::ROOT, &[geometry], values);
    file
}

#[track_caller]
fn assert_corners(model: &Model, expected: &[[[f32; 3]; 3]]) {
    let found = corners(model);
    let mut pairs = found.as_flattened().iter().zip(expected.as_flattened());
    let is_near = pairs.all(|(&found, &expected)| Vec3::from(found).abs_diff_eq(expected.into(), 1e-5));
    assert!(is_near && found.len() == expected.len(), "{found:?}");
}

#[test]
fn a_model_comes_in_metres_with_y_up() {
    let mut file = placed(&[]);
    assert_corners(&file.load().unwrap(), &[TRIANGLE]);
    let z_up: [(&str, &[f64]); 4] =
        [("CoordAxis", &[0.0]), ("UpAxis", &[2.0]), ("FrontAxis", &[1.0]), ("FrontAxisSign", &[-1.0])];
    file.settings = properties(&[&z_up[..], &[("UnitScaleFactor", &[2.54])]].concat());
    assert_corners(&file.load().unwrap(), &[[[0.0; 3], [0.0254, 0.0, 0.0], [0.0, 0.0, -0.0254]]]);
}

#[test]
fn a_node_turns_about_its_pivot() {
    let file = placed(&[("RotationPivot", &[1.0, 0.0, 0.0]), ("Lcl Rotation", &[0.0, 0.0, 90.0])]);
    assert_corners(&file.load().unwrap(), &[[[1.0, -1.0, 0.0], [1.0, 0.0, 0.0], [0.0, -1.0, 0.0]]]);
}

#[test]
fn a_geometry_transform_moves_a_mesh_and_not_the_instance_under_it() {
    let (mut file, geometry) = triangle();
    let moves: [(&str, &[f64]); 2] =
        [("GeometricTranslation", &[0.0, 0.0, 5.0]), ("Lcl Translation", &[0.0, 0.0, 1.0])];
    let parent = file.node("hull", Fbx::ROOT, &[geometry], &moves);
    file.node("oar", parent, &[geometry], &[]);
    let model = file.load().unwrap();
    assert_corners(&model, &[6.0, 1.0].map(|z| TRIANGLE.map(|[x, y, _]| [x, y, z])));
    let kept = |name: &str| model.bake_input(&[NodeRef::Name(name.into())]).unwrap().source;
    assert_eq!((kept("oar"), kept("hull"), model.nodes[1].parent), (vec![0], vec![], Some(0)));
}

#[test]
fn a_mirrored_node_keeps_its_front_faces() {
    assert_eq!(areas(&placed(&[("Lcl Scaling", &[-1.0, 1.0, 1.0])]).load().unwrap()), [Vec3::Z / 2.0]);
}

#[test]
fn a_concave_face_is_covered_exactly() {
    let mut file = Fbx::new();
    let dart =
        file.geometry(&[[0.0, 0.0, 0.0], [2.0, 1.0, 0.0], [4.0, 0.0, 0.0], [2.0, 3.0, 0.0]], &[&[0, 1, 2, 3]], vec![]);
    file.node("dart", Fbx::ROOT, &[dart], &[]);
    assert_eq!(areas(&file.load().unwrap()), [Vec3::Z * 2.0; 2]);
}

#[test]
fn a_skin_follows_its_joint_at_rest() {
    let (mut file, geometry) = triangle();
    file.node("hull", Fbx::ROOT, &[geometry], &[]);
    let joint = file.node("joint", Fbx::ROOT, &[], &[("Lcl Translation", &[0.0, 0.0, 3.0])]);
    let at = |z| Reals(DMat4::from_translation(DVec3::Z * z).to_cols_array().into());
    let weights = [leaf("Indexes", Ints(vec![0, 1, 2])), leaf("Weights", Reals(vec![1.0; 3]))];
    let bound_at_one = [leaf("Transform", at(-1.0)), leaf("TransformLink", at(1.0))];
    let cluster = file.add("Deformer", "Cluster", "", [weights, bound_at_one].concat());
    let skin = file.add("Deformer", "Skin", "", vec![properties(&[("Unused", &[0.0])])]);
    [(skin, geometry), (cluster, skin), (joint, cluster)].into_iter().for_each(|(from, to)| file.connect(from, to));
    assert_corners(&file.load().unwrap(), &[TRIANGLE.map(|[x, y, _]| [x, y, 2.0])]);
}

#[test]
fn glass_is_read_as_each_exporter_writes_it() {
    let material = |values: &[(&str, &[f64])]| {
        let (mut file, geometry) = triangle();
        let material = file.material("paint", &[values, &[("DiffuseColor", &[0.5, 0.25, 0.125])]].concat());
        file.node("hull", Fbx::ROOT, &[geometry, material], &[]);
        let model = file.load().unwrap();
        let material = model.materials[model.parts[0].material];
        assert_eq!(material.base_colour[..3], [0.5, 0.25, 0.125]);
        (material.translucent, material.base_colour[3])
    };
    let (factor, colour) = ("TransparencyFactor", "TransparentColor");
    assert_eq!(material(&[]), (false, 1.0));
    assert_eq!(material(&[(factor, &[1.0]), (colour, &[0.0; 3])]), (false, 1.0));
    assert_eq!(material(&[(factor, &[0.0]), (colour, &[1.0; 3])]), (false, 1.0));
    assert_eq!(material(&[(factor, &[1.0]), (colour, &[1.0; 3]), ("Opacity", &[1.0])]), (false, 1.0));
    assert_eq!(material(&[(factor, &[1.0]), (colour, &[0.75; 3])]), (true, 0.25));
    assert_eq!(material(&[(factor, &[0.75]), (colour, &[1.0; 3])]), (true, 0.25));
    assert_eq!(material(&[("Opacity", &[0.25])]), (true, 0.25));
}

#[test]
fn each_face_has_its_own_material() {
    let model = seeds::fbx().load().unwrap();
    assert_eq!((model.mesh.triangles.len(), model.bake_input(&[]).unwrap().translucent.len()), (20, 4));
}

#[test]
fn a_texture_is_embedded_or_beside_the_model_or_a_warning() {
    let image = png(1, &[9, 8, 7, 255]);
    let file = |embedded| {
        let (mut file, geometry) = triangle();
        let material = file.material("wood", &[("DiffuseColor", &[0.0; 3])]);
        file.texture(material, "..\\art\\Planks.png", embedded, &[("WrapModeV", &[1.0])]);
        file.node("hull", Fbx::ROOT, &[geometry, material], &[]);
        file.binary()
    };
    let beside = load_files(&[("boat.fbx", &file(None)), ("Textures/planks.png", &image)]);
    for model in [load("boat.fbx", file(Some(image.clone()))).unwrap(), beside.unwrap()] {
        let texture = &model.textures[model.materials[0].texture.unwrap()];
        assert_eq!(
            (&texture.image().unwrap().rgba[..], texture.wrap()),
            (&[9, 8, 7, 255][..], [Wrap::Repeat, Wrap::Clamp])
        );
        assert_eq!((model.materials[0].base_colour, model.uvs[0]), ([1.0; 4], [0.75, 0.75]));
    }
    let lost = load("boat.fbx", file(None)).unwrap();
    assert!(lost.warnings[0].contains("Planks.png") && lost.materials[0].base_colour[0] > 0.5);
}

#[test]
fn hidden_nodes_and_the_lower_levels_of_a_group_are_left_out() {
    let (mut file, geometry) = triangle();
    let levels = file.add("NodeAttribute", "LodGroup", "", vec![properties(&[("Thresholds|Level0", &[10.0])])]);
    let group = file.node("boat", Fbx::ROOT, &[levels], &[]);
    file.node("near", group, &[geometry], &[("Visibility", &[0.0])]);
    file.node("far", group, &[geometry], &[]);
    file.node("cover", Fbx::ROOT, &[geometry], &[("Visibility", &[0.0])]);
    let model = file.load().unwrap();
    let shown: Vec<_> = model.parts.iter().map(|part| model.nodes[part.node].name.as_str()).collect();
    assert_eq!((shown, model.notes.len()), (vec!["near"], 2));
}

#[test]
fn line_ends_marks_and_encodings_change_nothing() {
    let clean = placed(&[]).text();
    let latin_1 = clean.replace("hull", "b?t").bytes().map(|byte| if byte == b'?' { 0xe5 } else { byte }).collect();
    let texts =
        [clean.replace('\n', "\r\n"), clean.replace('\n', "\r"), format!("\u{feff}{clean}"), format!("\n\n{clean}")];
    for bytes in texts.map(String::into_bytes).into_iter().chain([latin_1]) {
        assert_corners(&load("BOAT.FBX", bytes).unwrap(), &[TRIANGLE]);
    }
}

#[test]
fn a_file_cut_anywhere_is_refused_or_whole() {
    let file = seeds::fbx();
    let whole = file.load().unwrap().mesh;
    for bytes in [file.binary(), file.text().into()] {
        for length in (1..bytes.len()).step_by(5) {
            assert!(load("boat.fbx", &bytes[..length]).map_or(true, |model| model.mesh == whole), "at {length}");
        }
        refused(load("boat.fbx", &bytes[..bytes.len() / 2]), "cut short");
    }
}

#[test]
fn bad_files_are_refused_with_their_cause() {
    let with = |positions: &[[f32; 3]], face: &[i32], copies: usize| {
        let mut file = Fbx::new();
        let geometry = file.geometry(positions, &vec![face; copies], vec![]);
        (0..copies).for_each(|_| _ = file.node("hull", Fbx::ROOT, &[geometry], &[]));
        load("boat.fbx", file.binary())
    };
    refused(with(&TRIANGLE, &[0, 1, 3], 1), "out of range");
    refused(with(&[[f32::NAN; 3], TRIANGLE[1], TRIANGLE[2]], &[0, 1, 2], 1), "finite");
    refused(with(&[[1e30; 3], TRIANGLE[1], TRIANGLE[2]], &[0, 1, 2], 1), "out of range");
    refused(with(&TRIANGLE, &[0, 1], 1), "no triangles");
    refused(with(&TRIANGLE, &[0, 1, 2], 4000), "16000000 triangles");
    refused(load("boat.fbx", seeds::OBJ), "not FBX");

    // The nine coordinates become 400 million.
    let mut bytes = placed(&[]).binary();
    let count = bytes.windows(9).position(|window| window == b"Verticesd").unwrap() + 9;
    bytes[count..count + 4].copy_from_slice(&400_000_000_u32.to_le_bytes());
    refused(load("boat.fbx", bytes), "claims more");
}
