//! Files as other people's exporters wrote them.

use dryhull::import::{self, Model};
use glam::Vec3;

use crate::corpus;

fn load(path: &str) -> Model {
    import::load(corpus(path)).expect("the model loads")
}

#[test]
fn format_samples_have_their_published_triangle_counts() {
    let samples = [
        ("box_mat_with_spaces.obj", 12),
        ("box_without_lineending.obj", 12),
        ("cube_with_vertexcolors.obj", 12),
        ("testmixed.obj", 12),
        ("box_longline.obj", 944),
        ("concave_polygon.obj", 64),
        ("only_a_part_of_vertexcolors.obj", 3),
        ("multiple_spaces.obj", 1),
        ("3DSMaxExport.STL", 2000),
        ("triangle_with_two_solids.stl", 2),
        ("triangle_with_empty_solid.stl", 1),
    ];
    for (name, triangles) in samples {
        assert_eq!(load(&format!("formats/{name}")).mesh.triangles.len(), triangles, "{name}");
    }
}

fn areas(model: &Model) -> Vec<Vec3> {
    let area = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a) / 2.0;
    model.mesh.corners().map(|corners| area(corners.map(Vec3::from))).collect()
}

#[test]
fn strips_fans_and_lists_all_give_the_same_square() {
    for mode in ["04", "05", "06", "11", "12", "14", "15"] {
        let model = load(&format!("formats/Mesh_PrimitiveMode_{mode}.gltf"));
        assert_eq!(areas(&model), [Vec3::Z / 2.0; 2], "{mode}");
    }
}

#[test]
fn a_ring_shaped_face_keeps_its_hole() {
    let model = load("formats/concave_polygon.obj");
    let bounds = model.mesh.bounds().unwrap();
    let centre = Vec3::from(bounds.centre());
    let covers_centre = |[a, b, c]: [Vec3; 3]| {
        let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).cross(centre - from).x);
        sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0)
    };
    assert!(!model.mesh.corners().any(|corners| covers_centre(corners.map(Vec3::from))));
}

#[test]
fn points_alone_are_refused() {
    for name in ["point_cloud.obj", "Mesh_PrimitiveMode_00.gltf"] {
        let error = import::load(corpus(&format!("formats/{name}"))).unwrap_err().to_string();
        assert!(error.contains(name) && error.contains("holds no triangles"), "{error}");
    }
}

#[test]
fn boats_have_their_published_triangle_counts() {
    let boats = [
        ("old-rowboat/scene.gltf", 5_484),
        ("wooden-boat/scene.gltf", 1_880),
        ("maesen-rowboat/scene.gltf", 939),
        ("kayak/scene.gltf", 79_626),
        ("optimist/scene-transformed.glb", 4_372),
        ("catboat/scene.gltf", 26_010),
        ("zodiac/zodiac.obj", 412),
        ("kenney-canoe/canoe.stl", 200),
        ("kenney-rowboat/model.gltf", 126),
        ("kenney-speedboat/watercraftPack_016.obj", 124),
        ("fisher-boat/scene.gltf", 9_136),
        ("boat-on-water/scene.gltf", 12_436),
        ("sailing-yacht/scene-transformed.glb", 172_056),
        ("dutch-ship/dutch_ship_medium_1k.gltf", 69_162),
        ("wam-v/wam-v.stl", 4_564),
        ("submarine/scene.gltf", 4_622),
    ];
    for (name, triangles) in boats {
        assert_eq!(load(&format!("boats/{name}")).mesh.triangles.len(), triangles, "{name}");
    }
}

#[test]
fn a_repacked_boat_keeps_its_shape() {
    let measures = |name: &str| {
        let model = load(&format!("boats/maesen-rowboat/{name}"));
        (model.mesh.bounds().expect("it has triangles"), areas(&model).iter().map(|area| area.length()).sum::<f32>())
    };
    let (bounds, area) = measures("scene.gltf");
    for name in ["quantized.glb", "meshopt.glb"] {
        let (packed, packed_area) = measures(name);
        let drift =
            Vec3::from(packed.min).distance(bounds.min.into()) + Vec3::from(packed.max).distance(bounds.max.into());
        assert!(drift < 1e-3 * bounds.length() && (packed_area / area - 1.0).abs() < 1e-3, "{name}");
    }
}
