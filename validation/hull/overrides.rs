//! What an artist may tell the bake.

use std::f32::consts::PI;

use dryhull::hull::{BakeOptions, Form, Hull, LidShape, Mesh, OpeningKind, Shape, Up};

use crate::support::hulls::cuboid;
use crate::{assert_near, coarse};

fn tub() -> Mesh {
    cuboid([-2.0, 0.0, -1.0], [2.0, 1.0, 1.0], false)
}

fn ball(dry: bool, centre: [f32; 3], radius: f32) -> Shape {
    Shape { dry, centre, form: Form::Sphere { radius } }
}

#[test]
fn a_dry_shape_needs_no_model() {
    let hull = Hull::bake(&Mesh::default(), &BakeOptions { shapes: vec![ball(true, [9.0; 3], 2.0)], ..coarse() });
    let hull = hull.unwrap();
    assert_near(hull.figures().enclosed_volume, 32.0 / 3.0 * PI, 0.1);
    assert!(hull.volume().is_dry([10.98, 9.0, 9.0]) && !hull.volume().is_dry([11.02, 9.0, 9.0]));
    assert!(Hull::from_bytes(&hull.to_bytes()).unwrap() == hull);
}

#[test]
fn the_last_shape_wins() {
    let shapes = vec![ball(false, [1.0, 0.5, 0.0], 0.45), ball(true, [1.0, 0.5, 0.0], 0.2)];
    let hull = Hull::bake(&tub(), &BakeOptions { shapes, ..coarse() }).unwrap();
    assert_eq!([1.0, 1.3, 1.6].map(|x| hull.volume().is_dry([x, 0.5, 0.0])), [true, false, true]);
}

#[test]
fn a_turned_box_is_in_the_models_own_frame() {
    let form = Form::Box { size: [6.0, 0.5, 0.5], rotation: [0.0, 0.0, 0.5f32.sqrt(), 0.5f32.sqrt()] };
    let options =
        BakeOptions { up: Up::Z, shapes: vec![Shape { dry: true, centre: [0.0, 0.0, 0.5], form }], ..coarse() };
    let hull = Hull::bake(&tub().mapped(|point| Up::Z.to_model(point)), &options).unwrap();
    assert!(hull.volume().is_dry([0.0, 0.5, 2.9]) && !hull.volume().is_dry([2.9, 0.5, 0.0]));
}

#[test]
fn a_dry_mesh_replaces_the_volume_and_keeps_the_lid() {
    let dry_mesh = Some(cuboid([-1.0, 0.0, -1.0], [1.0, 2.0, 1.0], true));
    let hull = Hull::bake(&tub(), &BakeOptions { dry_mesh, ..coarse() }).unwrap();
    assert!(hull.volume().is_dry([0.0, 1.9, 0.0]) && !hull.volume().is_dry([1.5, 0.5, 0.0]));
    assert_eq!(hull.openings()[0].kind, OpeningKind::Top);
    assert_near(hull.figures().rim_height, 1.0, 0.01);
}

#[test]
fn a_lid_of_ones_own_replaces_both() {
    let lid = cuboid([0.0; 3], [1.0; 3], true);
    let hull = Hull::bake(&tub(), &BakeOptions { lid: Some(lid.clone()), ..coarse() }).unwrap();
    assert!(*hull.lid(LidShape::Flat) == lid && *hull.lid(LidShape::Sheer) == lid);
}

#[test]
fn the_export_lines_up_with_the_model() {
    let model = tub().mapped(|point| Up::Z.to_model(point));
    let hull = Hull::bake(&model, &BakeOptions { up: Up::Z, ..coarse() }).unwrap();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("hull.glb"), hull.to_glb()).unwrap();
    let export = dryhull::import::load(folder.path().join("hull.glb")).unwrap();
    assert_eq!(
        Vec::from_iter(export.nodes.iter().map(|node| &node.name)),
        ["flat lid", "sheer lid", "dry volume", "space 0", "opening 0: top, space 0 to the sea"]
    );
    let [found, expected] = [&export.mesh, &model].map(|mesh| mesh.bounds().unwrap());
    for (found, expected) in [found.min, found.max].concat().into_iter().zip([expected.min, expected.max].concat()) {
        assert_near(found, expected, 0.02);
    }
}

#[test]
fn an_edge_that_is_no_wall_is_dry_up_to_itself() {
    let dry_mesh = BakeOptions { dry_mesh: Some(cuboid([-2.0, 0.0, -1.0], [2.0, 0.5, 1.0], true)), ..coarse() };
    let well = ball(false, [0.0, 0.8, 0.0], 0.3);
    for options in [dry_mesh, BakeOptions { shapes: vec![well], ..coarse() }] {
        let hull = Hull::bake(&tub(), &options).unwrap();
        // Both end at y = 0.5, in open air.
        let under_edge = [0.0, 0.48, 0.0];
        assert!(hull.volume().is_dry_seen(under_edge, [0.0, 9.0, 0.0]), "{:?}", options.shapes);
    }
}
