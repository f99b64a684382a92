//! Files as other people's exporters wrote them.

use dryhull::hull::Up;
use dryhull::import::{self, Model, NodeRef};
use glam::{Mat3, Vec3};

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

/// The corners, after a move and a scale that make the surface's middle the origin and its area 1.
fn normalised(model: &Model) -> Vec<Vec3> {
    let areas: Vec<_> = areas(model).iter().map(|area| area.length()).collect();
    let total: f32 = areas.iter().sum();
    let middles = model.mesh.corners().map(|corners| corners.map(Vec3::from).iter().sum::<Vec3>() / 3.0);
    let centre = middles.zip(&areas).map(|(middle, area)| middle * area).sum::<Vec3>() / total;
    let corners = model.mesh.corners().flatten().map(|corner| (Vec3::from(corner) - centre) / total.sqrt());
    corners.collect()
}

/// Whether two models have the same corners and as many triangles, after one scale and one turn of the axes.
fn is_same_surface(a: &Model, b: &Model) -> bool {
    let (ours, theirs) = (normalised(a), normalised(b));
    let axes = || Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    let pairs = axes().flat_map(|x| axes().map(move |y| (x, y))).filter(|(x, y)| x.dot(*y) == 0.0);
    let covers = |from: &[Vec3], to: &[Vec3]| from.iter().all(|at| to.iter().any(|other| at.distance(*other) < 2e-3));
    let fits = |(x, y): (Vec3, Vec3)| {
        let turned: Vec<_> = ours.iter().map(|&corner| Mat3::from_cols(x, y, x.cross(y)) * corner).collect();
        covers(&turned, &theirs) && covers(&theirs, &turned)
    };
    ours.len() == theirs.len() && pairs.into_iter().any(fits)
}

#[test]
fn each_fbx_file_has_the_surface_of_its_twin() {
    let samples = [
        ("blender_279_nested_meshes", "7400_binary"),
        ("blender_340_y_up", "7400_binary"),
        ("blender_340_z_up", "7400_binary"),
        ("max_geometry_transform_instances", "6100_binary"),
        ("max_geometry_transform_instances", "7700_ascii"),
        ("maya_dual_quaternion", "7500_ascii"),
        ("maya_pivots", "6100_ascii"),
        ("maya_pivots", "7500_binary"),
    ];
    for (name, version) in samples {
        let mut fbx = load(&format!("formats/fbx/{name}_{version}.fbx"));
        if name == "blender_340_z_up" {
            // Its twin was exported without this node.
            fbx.select(&[NodeRef::Name("Cone".into())], &[]).unwrap();
        }
        let obj = load(&format!("formats/fbx/{name}.obj"));
        assert!(is_same_surface(&fbx, &obj), "{name} {version}");
    }
    let [fbx, gltf] = ["boat_large.fbx", "model.gltf"].map(|name| load(&format!("boats/kenney-rowboat/{name}")));
    assert!(is_same_surface(&fbx, &gltf) && fbx.materials.iter().all(|material| !material.translucent));
    assert_eq!(Up::find(&fbx.mesh), Some(Up::Y));
}
