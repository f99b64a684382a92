//! Meshes that are not boats get an error or a sound hull, and never a panic.

use dryhull::hull::{BakeError, BakeOptions, Form, Hull, Mesh, Shape, Up};
use glam::{Vec3, vec3};

use crate::coarse;
use crate::support::awkward;
use crate::support::hulls::{Lines, cuboid, quad};

#[track_caller]
fn assert_refused(mesh: &Mesh, options: &BakeOptions, cause: &str) {
    let message = Hull::bake(mesh, options).expect_err("it is refused").to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn malformed_input_names_its_fault() {
    let tub = cuboid([0.0; 3], [1.0; 3], false);
    assert_refused(&Mesh::default(), &coarse(), "no triangles");
    assert_refused(&Mesh { triangles: vec![[0, 1, 99]], ..tub.clone() }, &coarse(), "vertex 99");
    for bad in [f32::NAN, f32::INFINITY, 1e30] {
        assert_refused(&awkward::moved(&tub, [bad, 0.0, 0.0]), &coarse(), "not finite or is beyond");
    }
    assert_refused(&tub, &BakeOptions { cells: Some(5000), ..coarse() }, "from 8 to 4096");
    assert_refused(&tub, &BakeOptions { translucent: vec![10], ..coarse() }, "triangle 10");
    assert_refused(&tub, &BakeOptions { lid: Some(Mesh::default()), ..coarse() }, "the lid has no triangles");
    let shapes = vec![Shape { dry: true, centre: [0.0; 3], form: Form::Sphere { radius: -1.0 } }];
    assert_refused(&tub, &BakeOptions { shapes, ..coarse() }, "shape 0");
}

#[test]
fn a_flat_raft_a_point_and_a_speck_enclose_nothing() {
    let mut raft = Mesh::default();
    quad(&mut raft, [Vec3::ZERO, Vec3::X, vec3(1.0, 0.0, 1.0), Vec3::Z]);
    for mesh in [raft, cuboid([1.0; 3], [1.0; 3], true), cuboid([0.0; 3], [1e-38; 3], false)] {
        assert_eq!(Hull::bake(&mesh, &coarse()).unwrap_err(), BakeError::EnclosesNothing { try_up: None });
    }
}

#[test]
fn a_boat_on_its_side_suggests_the_other_axis() {
    for wall in [0.0, 0.005, 0.02] {
        let upright = Lines { wall, ..Lines::ROWBOAT }.mesh(4.0);
        assert_refused(&upright.mapped(|point| Up::Z.to_model(point)), &coarse(), "try `--up z`");
        assert_refused(&upright, &BakeOptions { up: Up::Z, ..coarse() }, "try `--up y`");
    }
}

#[test]
fn a_solid_boat_on_its_side_bakes_but_is_noticed() {
    let upright = Lines { wall: 0.04, ..Lines::ROWBOAT }.mesh(4.0);
    let lying = upright.mapped(|point| Up::Z.to_model(point));
    assert_eq!([upright, lying].map(|mesh| crate::bake(&mesh).likelier_up(&mesh)), [None, Some(Up::Z)]);
}

#[test]
fn piles_of_copies_and_nested_shells_bake() {
    let tub = cuboid([-1.0, -0.5, -0.5], [1.0, 0.5, 0.5], false);
    let copies = awkward::joined(std::iter::repeat_n(tub.clone(), 3000));
    let shells = awkward::joined((0..400).map(|level| tub.mapped(|point| point.map(|at| at * 0.9f32.powi(level)))));
    for mesh in [copies, shells] {
        let hull = Hull::bake(&mesh, &BakeOptions { cells: Some(16), ..coarse() }).unwrap();
        assert!(hull.volume().is_dry([0.7, 0.0, 0.1]));
    }
}

#[test]
fn any_heap_of_boxes_and_triangles_gives_a_sound_hull_or_an_error() {
    let mut hulls = 0;
    for seed in 0..150 {
        let mut random = fastrand::Rng::with_seed(seed);
        let stretch = [(); 3].map(|()| if random.u8(..6) == 0 { 10f32.powi(random.i32(-9..9)) } else { 1.0 });
        let point = |random: &mut fastrand::Rng| stretch.map(|side| side * f32::from(random.i8(-4..=4)));
        let mut mesh = Mesh::default();
        for _ in 0..random.u8(1..8) {
            let [a, b, c] = [(); 3].map(|()| point(&mut random));
            let triangle = Mesh { positions: vec![a, b, c], triangles: vec![[0, 1, 2]] };
            mesh.append(&if random.bool() { cuboid(a, b, random.bool()) } else { triangle });
        }
        let shape = Shape { dry: random.bool(), centre: point(&mut random), form: Form::Sphere { radius: 2.0 } };
        let options = BakeOptions {
            cells: Some(random.u32(8..32)),
            translucent: (0..mesh.triangles.len() as u32).filter(|_| random.u8(..5) == 0).collect(),
            shapes: Vec::from_iter((random.u8(..4) == 0).then_some(shape)),
            ..BakeOptions::default()
        };
        let baked = std::panic::catch_unwind(|| Hull::bake(&mesh, &options));
        if let Ok(hull) = baked.unwrap_or_else(|_| panic!("seed {seed} panics")) {
            assert_eq!(Hull::from_bytes(&hull.to_bytes()).err(), None, "seed {seed}");
            hulls += 1;
        }
    }
    assert!(hulls > 50, "only {hulls} heaps enclosed anything");
}
