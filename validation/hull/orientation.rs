//! A boat's vertical axis and its bow are found from its shape, however its file holds it.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use dryhull::hull::{Bow, Mesh, Up};
use glam::{DVec3, Quat, Vec3, vec3};

use crate::support::awkward::{self, joined, turned};
use crate::support::hulls::{Lines, cuboid, mangle, quad};
use crate::support::ships::Ship;

/// Checks a boat that stands with Y up and its bow to +X, at each heading and with each axis up.
#[track_caller]
fn assert_found(name: &str, mesh: &Mesh) {
    for (heading, bow) in [(0.0, Bow::PlusX), (FRAC_PI_2, Bow::MinusZ), (PI, Bow::MinusX), (-FRAC_PI_2, Bow::PlusZ)] {
        for up in [Up::Y, Up::Z] {
            let model = turned(mesh, Quat::from_rotation_y(heading)).mapped(|point| up.to_model(point));
            assert_eq!((Up::find(&model), Bow::find(&model, up)), (Some(up), bow), "{name}");
        }
    }
}

fn sheet(corners: [[f32; 3]; 4]) -> Mesh {
    let mut mesh = Mesh::default();
    quad(&mut mesh, corners.map(Vec3::from));
    mesh
}

/// A teardrop 10 long, with its round end at +X.
fn teardrop() -> Mesh {
    let point = |along: u32, around: u32| {
        let share = along as f32 / 32.0;
        let radius = (share * share * PI).sin().max(0.0).sqrt() * 0.7;
        let (y, z) = (around as f32 * TAU / 16.0).sin_cos();
        vec3(10.0 * share - 5.0, radius * y, radius * z)
    };
    let mut mesh = Mesh::default();
    for (i, j) in (0..32).flat_map(|i| (0..16).map(move |j| (i, j))) {
        quad(&mut mesh, [point(i, j), point(i + 1, j), point(i + 1, j + 1), point(i, j + 1)]);
    }
    mesh
}

#[test]
fn any_boat_with_a_transom_is_found_in_any_unit_and_place() {
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let lines = Lines::random(&mut random);
        let lines = Lines { transom: lines.transom.max(lines.bow + 0.35), ..lines };
        let length = 10f32.powi(random.i32(-3..5));
        let mut mesh = awkward::moved(&lines.mesh(length), [(); 3].map(|()| 50.0 * length * random.f32()));
        mangle(&mut mesh, &mut random);
        assert_found(&format!("seed {seed}"), &mesh);
    }
}

#[test]
fn an_upright_ship_is_never_laid_on_its_side_and_a_shaped_one_goes_bow_first() {
    for seed in 0..60 {
        let ship = Ship::generate(seed);
        assert_ne!(Up::find(&ship.mesh), Some(Up::Z), "seed {seed}: {}", ship.description);
        // The rest are boxes, docks and tunnels, whose ends are alike.
        if ship.description.contains("shaped") {
            let model = ship.mesh.mapped(|point| Up::Z.to_model(point));
            let ahead = ship.to_metres.inverse().transform_vector3(DVec3::X).normalize().as_vec3();
            let is_bow_first = ahead.dot(Bow::find(&model, Up::Z).direction().into()) > 0.6;
            assert_eq!((Up::find(&model), is_bow_first), (Some(Up::Z), true), "seed {seed}: {}", ship.description);
        }
    }
}

#[test]
fn a_rudder_or_a_raked_stem_tells_the_ends_of_a_double_ender() {
    let canoe = Lines { transom: 0.0, rake: 0.0, ..Lines::ROWBOAT };
    let rudder = cuboid([-2.3, -0.1, -0.01], [-2.05, 0.6, 0.01], true);
    assert_found("rudder", &joined([canoe.mesh(4.0), rudder]));
    assert_found("rake", &Lines { rake: 0.14, ..canoe }.mesh(4.0));
}

#[test]
fn an_outboard_motor_does_not_make_a_stern_look_sharp() {
    let motor =
        [cuboid([-2.5, 0.4, -0.15], [-2.0, 0.9, 0.15], true), cuboid([-2.4, -0.2, -0.04], [-2.2, 0.4, 0.04], true)];
    assert_found("outboard", &joined(motor.into_iter().chain([Lines::ROWBOAT.mesh(4.0)])));
}

#[test]
fn a_submarine_goes_round_end_first() {
    let tower = cuboid([0.8, 0.5, -0.15], [2.0, 1.5, 0.15], true);
    assert_found("bare", &joined([teardrop(), tower.clone()]));
    let casing = cuboid([-2.5, 0.0, -0.3], [4.0, 0.85, 0.3], true);
    assert_found("cased", &joined([teardrop(), tower.clone(), casing]));
    for width in [0.7, 1.6] {
        assert_found("oval", &joined([teardrop(), tower.clone()]).mapped(|[x, y, z]| [x, y, width * z]));
    }
    let aslant = turned(&joined([teardrop(), tower.clone()]), Quat::from_rotation_y(0.5));
    assert_found("aslant", &aslant);
    assert_found("finned", &joined([teardrop(), tower, cuboid([-4.8, -0.7, -0.02], [-4.2, 0.7, 0.02], true)]));
}

#[test]
fn a_rig_taller_than_the_boat_is_long_changes_nothing() {
    let board = Lines { beam: 0.25, depth: 0.045, wall: 0.0, benches: 0, ..Lines::ROWBOAT }.mesh(2.8);
    for swing in [0.0, 0.6, 1.5] {
        let sail = sheet([[0.0, 0.3, 0.0], [-1.9, 1.2, 0.0], [-0.8, 4.2, 0.0], [0.0, 4.6, 0.0]]);
        let mast = cuboid([-0.025, 0.0, -0.025], [0.025, 4.6, 0.025], true);
        assert_found("windsurfer", &joined([board.clone(), mast, turned(&sail, Quat::from_rotation_y(swing))]));
    }
}

#[test]
fn a_slab_of_sea_a_far_speck_a_tender_and_long_oars_change_nothing() {
    let extras = [
        ("slab", cuboid([-9.0, -1.0, -5.0], [4.0, 0.3, 8.0], true)),
        ("plane", sheet([[-90.0, 0.2, -90.0], [90.0, 0.2, -90.0], [90.0, 0.2, 90.0], [-90.0, 0.2, 90.0]])),
        ("speck", cuboid([300.0; 3], [300.01; 3], true)),
        ("tender", awkward::moved(&turned(&Lines::ROWBOAT.mesh(2.5), Quat::from_rotation_y(PI)), [0.0, 0.0, 1.6])),
        ("oars", cuboid([0.5, 0.55, -3.0], [0.55, 0.6, 3.0], true)),
    ];
    for (name, extra) in extras {
        assert_found(name, &joined([Lines::ROWBOAT.mesh(4.0), extra]));
    }
}

#[test]
fn a_boat_that_lies_aslant_has_the_nearest_axis_for_its_bow() {
    let aslant = turned(&Lines::ROWBOAT.mesh(4.0), Quat::from_rotation_y(0.5) * Quat::from_rotation_x(0.05));
    assert_found("aslant", &aslant);
}

#[test]
fn basins_stand_with_their_open_side_up_and_a_tall_bell_is_left_standing() {
    for mesh in [cuboid([0.0; 3], [1.0; 3], false), cuboid([0.0; 3], [4.0, 2.0, 1.0], false), awkward::catamaran()] {
        let found = [Up::Y, Up::Z].map(|up| Up::find(&mesh.mapped(|point| up.to_model(point))));
        assert_eq!(found, [Some(Up::Y), Some(Up::Z)]);
    }
    // With its mouth toward Z, the same shape is a box with an open stern.
    let bell = cuboid([-1.0, 0.0, -1.0], [1.0, 3.0, 1.0], false).mapped(|[x, y, z]| [x, -y, z]);
    assert_eq!([Up::Y, Up::Z].map(|up| Up::find(&bell.mapped(|point| up.to_model(point)))), [Some(Up::Y), None]);
}

#[test]
fn a_shape_that_tells_nothing_has_no_axis_and_points_along_the_positive_one() {
    let flat = sheet([[0.0; 3], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]]);
    let not_finite = cuboid([0.0; 3], [f32::NAN; 3], true);
    let boxes = [[1.0; 3], [4.0, 2.0, 1.0], [0.0; 3]].map(|size| cuboid([0.0; 3], size, true));
    for mesh in [Mesh::default(), flat, not_finite, teardrop()].into_iter().chain(boxes) {
        assert_eq!((Up::find(&mesh), Bow::find(&mesh, Up::Y)), (None, Bow::PlusX), "{:?}", mesh.bounds());
    }
    assert_eq!(Bow::find(&cuboid([0.0; 3], [2.0, 1.0, 4.0], false), Up::Y), Bow::PlusZ);
}

#[test]
fn no_heap_of_boxes_and_triangles_causes_a_panic() {
    let mut told = 0;
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let stretch = [(); 3].map(|()| if random.u8(..4) == 0 { 10f32.powi(random.i32(-20..20)) } else { 1.0 });
        let parts = (0..random.u8(1..6)).map(|_| {
            let [a, b, c] = [(); 3].map(|()| stretch.map(|side| side * f32::from(random.i8(-4..=4))));
            if random.bool() { cuboid(a, b, random.bool()) } else { sheet([a, b, c, c]) }
        });
        let mesh = joined(parts);
        let up = Up::find(&mesh);
        std::hint::black_box(Bow::find(&mesh, up.unwrap_or_default()));
        told += usize::from(up.is_some());
    }
    assert!(told > 20, "only {told} heaps had any shape");
}
