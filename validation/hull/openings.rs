//! Lids and windows.

use dryhull::hull::{BakeOptions, Hull, LidShape, Mesh, OpeningKind};
use glam::{DVec3, Vec3};

use crate::rule::Rule;
use crate::support::awkward;
use crate::support::hulls::{Lines, cuboid};
use crate::{assert_near, bake, coarse};

fn area(mesh: &Mesh) -> f32 {
    mesh.corners().map(|corners| corners.map(Vec3::from)).map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
}

fn kinds(hull: &Hull) -> Vec<OpeningKind> {
    hull.openings().iter().map(|opening| opening.kind).collect()
}

#[test]
fn a_tub_has_one_lid_that_fits_it() {
    let hull = bake(&cuboid([-2.0, -0.4, -0.8], [2.0, 0.4, 0.8], false));
    assert_eq!(kinds(&hull), [OpeningKind::Top]);
    assert_near(hull.openings()[0].area, 6.4, 0.4);
    for shape in [LidShape::Flat, LidShape::Sheer] {
        assert_near(area(hull.lid(shape)), 6.4, 0.005);
        hull.lid(shape).positions.iter().for_each(|point| assert_near(point[1], 0.398, 0.002));
    }
}

#[test]
fn lids_are_small_and_never_outside_the_hull() {
    let generated = (0..6).map(|seed| ("generated", Lines::random(&mut fastrand::Rng::with_seed(seed)).mesh(4.0)));
    for (name, mesh) in awkward::all().into_iter().chain(generated) {
        let (hull, rule) = (bake(&mesh), Rule::new(&mesh));
        for shape in [LidShape::Flat, LidShape::Sheer] {
            let lid = hull.lid(shape);
            assert!((2..=400).contains(&lid.triangles.len()), "{name}: {} triangles", lid.triangles.len());
            for corners in lid.corners().map(|corners| corners.map(Vec3::from)) {
                let middle = corners.iter().sum::<Vec3>() / 3.0;
                for point in corners.map(|corner| corner.move_towards(middle, 0.004).as_dvec3()) {
                    let is_over_hull =
                        [-0.003, 0.0, 0.003].map(|dz| rule.first_hit(point + DVec3::Z * dz, DVec3::NEG_Y));
                    assert!(is_over_hull.iter().any(|hit| hit.is_finite()), "{name}: {shape:?} is outside at {point}");
                }
            }
        }
    }
}

#[test]
fn the_flat_lid_is_at_the_lowest_rim_and_the_sheer_lid_follows_it() {
    let hull = bake(&Lines { sheer: 0.06, ..Lines::ROWBOAT }.mesh(4.0));
    let [flat, sheer] = [LidShape::Flat, LidShape::Sheer].map(|shape| hull.lid(shape).bounds().unwrap());
    assert_eq!(flat.size()[1], 0.0);
    assert_near(flat.max[1], 0.52, 0.015);
    assert_near(sheer.min[1], 0.52, 0.015);
    assert_near(sheer.max[1], 0.76, 0.05);
}

#[test]
fn a_notch_sets_the_rim() {
    assert_near(bake(&awkward::notched()).figures().rim_height, 0.45, 0.01);
}

#[test]
fn gaps_between_planks_are_not_openings() {
    let hull = bake(&awkward::planked(0.004));
    assert_eq!(kinds(&hull), [OpeningKind::Top]);
    assert_near(hull.figures().rim_height, 0.6, 0.01);
}

#[test]
fn each_opening_has_its_own_lid() {
    let hull = bake(&awkward::catamaran());
    // Two beams lie across each rim.
    assert_eq!((hull.spaces().len(), kinds(&hull)), (2, vec![OpeningKind::Top; 6]));
    assert!(hull.lid(LidShape::Flat).corners().all(|[a, b, c]| a[2] * b[2] > 0.0 && a[2] * c[2] > 0.0));
}

#[test]
fn a_shallow_cockpit_has_a_lid() {
    let hull = bake(&awkward::cockpit(0.06));
    assert_eq!(kinds(&hull), [OpeningKind::Top]);
    assert!(hull.volume().is_dry([0.0, 0.48, 0.0]) && !hull.volume().is_dry([1.5, 0.53, 0.0]));
    assert!(Rule::new(hull.lid(LidShape::Flat)).first_hit(DVec3::new(0.59, 0.45, 0.39), DVec3::Y) < 0.05);
}

#[test]
fn a_closed_hull_has_no_opening() {
    let hull = bake(&cuboid([0.0; 3], [4.0, 1.0, 1.0], true));
    assert!(hull.openings().is_empty() && hull.lid(LidShape::Flat).triangles.is_empty());
}

#[test]
fn a_window_is_found_with_or_without_glass() {
    let (room, glass) = awkward::cabin();
    let walls = room.triangles.len() as u32;
    let glazed = BakeOptions { translucent: vec![walls, walls + 1], ..coarse() };
    let glazed = Hull::bake(&awkward::joined([room.clone(), glass]), &glazed).unwrap();
    for (hull, kind) in [(bake(&room), OpeningKind::Window), (glazed, OpeningKind::Glass)] {
        assert_eq!(kinds(&hull), [kind]);
        let window = &hull.openings()[0];
        assert_near(Vec3::from(window.centre).distance(Vec3::new(2.0, 1.0, 0.0)), 0.0, 0.06);
        assert_near(window.normal[0], 1.0, 0.01);
        assert_near(window.area, 0.24, 0.04);
        assert_eq!(hull.spaces()[0].surround, Vec::from_iter(0..walls));
    }
}

#[test]
fn a_railing_round_a_deck_holds_no_air() {
    let mut mesh = cuboid([-30.0, 0.0, -6.0], [30.0, 5.0, 6.0], true);
    for height in [5.4, 5.75, 6.1] {
        for z in [-6.0, 5.96] {
            mesh.append(&cuboid([-30.0, height, z], [30.0, height + 0.04, z + 0.04], true));
        }
        for x in [-30.0, 29.96] {
            mesh.append(&cuboid([x, height, -6.0], [x + 0.04, height + 0.04, 6.0], true));
        }
    }
    let hull = Hull::bake(&mesh, &BakeOptions::default()).unwrap();
    assert_eq!((hull.spaces().len(), kinds(&hull)), (1, vec![]));
    assert!((1..130).all(|centimetres| !hull.volume().is_dry([3.0, 5.0 + 0.01 * centimetres as f32, 1.0])));
}
