//! OBJ and STL as exporters and editors really save them.

use std::f32::consts::TAU;

use dryhull::import::NodeRef;
use glam::{Quat, Vec3};

use crate::builder::TRIANGLE;
use crate::{areas, binary_stl, corners, load};

const OBJ: &str = "# a boat\no hull\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 0 1\nusemtl wood\nf 1//1 2//1 3//1\n";
pub const STL: &str = "solid hull\n facet normal 0 0 1\n  outer loop\n   vertex 0 0 0\n   vertex 1 0 0\n   \
    vertex 0 1 0\n  endloop\n endfacet\nendsolid hull\n";

#[test]
fn line_ends_marks_tabs_encodings_and_names_change_nothing() {
    for (extension, clean) in [("obj", OBJ), ("stl", STL)] {
        let latin_1 = clean.replace("hull", "b?t").bytes().map(|byte| if byte == b'?' { 0xe5 } else { byte }).collect();
        let texts = [
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', "  \n\n"),
            clean.replace(' ', "\t"),
            clean.trim_end().into(),
            format!("\u{feff}{}", clean.trim_start_matches("# a boat\no hull\n")),
        ];
        for bytes in texts.map(String::into_bytes).into_iter().chain([latin_1]) {
            let model = load(&format!("-båt \"1\" 100%.v2.{}", extension.to_uppercase()), &bytes).unwrap();
            assert_eq!(corners(&model), [TRIANGLE], "{}", bytes.escape_ascii());
        }
    }
}

#[test]
fn every_spelling_of_an_obj_triangle_is_read() {
    let spellings = [
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1",
        "v 0 0 0 # bow\nv 1e0 0 0\nv 0 +1. 0\nf 1 2 3 # the only face",
        "v 0 0 0\nv 1 0 \\\n 0\nv 0 1 0\nf 1 \\\n2 3",
        "v 0 0 0 1\nv 1 0 0 0 0.5 1\nv 0 1 0 0 0.5 1 1\nf 1 2 3",
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.5\nvn -1.#IND 1.#QNAN nan\nf 1/1/1 2/1/1 3",
        "g\nusemtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2 3\np 1\ns off\nf 1 2\nf 1 2 3",
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nf\nf # no corners\nf 1 2 3",
    ];
    for text in spellings {
        let model = load("boat.obj", text).unwrap();
        assert_eq!(corners(&model), [TRIANGLE], "{text}");
        assert!(model.normals.as_flattened().iter().chain(model.colours.as_flattened()).all(|value| value.is_finite()));
    }
}

#[test]
fn a_vertex_without_a_colour_among_coloured_ones_is_white() {
    let model = load("boat.obj", "v 0 0 0\nv 1 0 0 255 0 0\nv 0 1 0\nf 1 2 3").unwrap();
    assert_eq!(model.colours, [[1.0; 4], [1.0, 0.0, 0.0, 1.0], [1.0; 4]]);
}

#[test]
fn groups_hang_under_their_object() {
    let text =
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\no rig\ng mast\nf 1 2 3\ng sail\nf 1 2 3\ng mast\nf 1 2 3\no hull\nf 1 2 3";
    let model = load("boat.obj", text).unwrap();
    let kept = |name: &str| model.bake_input(&[NodeRef::Name(name.into())]).unwrap().source;
    assert_eq!((kept("rig"), kept("mast")), (vec![0, 4], vec![0, 2, 4]));
}

#[test]
fn a_concave_face_in_any_plane_is_covered_exactly() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let count = random.usize(4..24);
        let turn = Quat::from_scaled_axis(Vec3::new(random.f32(), random.f32(), random.f32()) * TAU);
        let spoke = |corner: usize| turn * Quat::from_rotation_z(corner as f32 * TAU / count as f32) * Vec3::X;
        let star: Vec<_> = (0..count).map(|corner| spoke(corner) * (0.1 + random.f32())).collect();
        let area: f32 = (0..count).map(|corner| star[corner].cross(star[(corner + 1) % count]).length() / 2.0).sum();

        let vertices: String = star.iter().map(|at| format!("v {} {} {}\n", at.x, at.y, at.z)).collect();
        let face: String = (1..=count).map(|corner| format!(" {corner}")).collect();
        let areas = areas(&load("star.obj", format!("{vertices}f{face}")).unwrap());
        assert!(areas.iter().all(|area| area.dot(turn * Vec3::Z) > -1e-6));
        assert!((areas.iter().map(|area| area.length()).sum::<f32>() / area - 1.0).abs() < 1e-4);
    }
}

#[test]
fn text_stl_may_shout_lack_names_and_hold_several_solids() {
    let text =
        format!("{}solid\nendsolid\n{}", STL.to_uppercase(), STL.replace(" hull", "").replace("0 0 1", "nan nan nan"));
    let model = load("boat.stl", text).unwrap();
    assert_eq!((corners(&model), model.nodes[0].name.as_str()), (vec![TRIANGLE; 2], "HULL"));
}

#[test]
fn binary_stl_may_start_with_solid_lack_its_count_or_trail_bytes() {
    let trailing = [binary_stl("", 1, &[TRIANGLE]), b"\r\n".to_vec()].concat();
    for bytes in [binary_stl("solid hull\n", 1, &[TRIANGLE]), binary_stl("streamed", 0, &[TRIANGLE]), trailing] {
        assert_eq!(corners(&load("boat.stl", bytes).unwrap()), [TRIANGLE]);
    }
}

#[test]
fn a_large_text_stl_keeps_its_order_and_its_solids() {
    const FACETS: usize = 14_000;
    let facet =
        |x| format!("facet normal 0 0 1\nouter loop\nvertex {x} 0 0\nvertex 0 1 0\nvertex 0 0 1\nendloop\nendfacet\n");
    let solid = format!("solid hull\n{}endsolid hull\n", (0..FACETS).map(facet).collect::<String>());
    let model = load("boat.stl", solid + STL).unwrap();
    assert!(corners(&model)[..FACETS].iter().zip(0..).all(|(corners, x)| corners[0][0] == x as f32));
    let first: usize = model.parts.iter().filter(|part| part.node == 0).map(|part| part.triangles.len()).sum();
    assert_eq!((model.nodes.len(), model.nodes[0].name.as_str(), first), (2, "hull", FACETS));
}
