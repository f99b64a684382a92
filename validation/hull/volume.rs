//! The dry volume against the rule, and the figures against geometry.

use dryhull::hull::{BakeOptions, Hull, Mesh, Up};
use glam::{Vec3, vec3};

use crate::rule::Rule;
use crate::support::awkward;
use crate::support::hulls::{Lines, cuboid, mangle};
use crate::{assert_near, bake, coarse};

/// Wherever the rule insists, the volume agrees to within a two-hundredth of the hull's length.
fn assert_follows_rule(name: &str, mesh: &Mesh, hull: &Hull, random: &mut fastrand::Rng) {
    let (rule, volume) = (Rule::new(mesh), hull.volume());
    let allowance = hull.figures().bounds.length() / 200.0;
    let bounds = hull.figures().bounds.padded(5.0 * allowance);
    let (mut dry, mut sea) = (0, 0);
    for _ in 0..200 {
        let point = Vec3::from(bounds.min) + Vec3::from(bounds.size()) * vec3(random.f32(), random.f32(), random.f32());
        let near = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z, -Vec3::X, -Vec3::Y, -Vec3::Z];
        let is_dry = near.map(|way| volume.is_dry((point + way * allowance).into()));
        let verdict = rule.insists_on_dry(point.into());
        if verdict == Some(true) {
            assert!(is_dry.contains(&true), "{name}: {point} must be dry");
            dry += 1;
        } else if verdict == Some(false) {
            assert!(is_dry.contains(&false), "{name}: {point} must be sea");
            sea += 1;
        }
    }
    assert!(dry >= 10 && sea >= 10, "{name}: only {dry} dry and {sea} sea points were tried");
}

#[test]
fn awkward_boats_follow_the_rule() {
    for (name, mesh) in awkward::all() {
        assert_follows_rule(name, &mesh, &bake(&mesh), &mut fastrand::Rng::with_seed(2));
    }
}

#[test]
fn any_shape_in_any_units_follows_the_rule() {
    for seed in 0..8 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let length = 10f32.powf(8.0 * random.f32() - 4.0);
        let mut mesh = awkward::moved(&Lines::random(random).mesh(length), [30.0 * length, -7.0 * length, 0.0]);
        mangle(&mut mesh, random);
        assert_follows_rule(&format!("seed {seed}"), &mesh, &bake(&mesh), random);
    }
}

#[test]
fn a_tub_has_its_own_measures() {
    let hull = bake(&cuboid([1.0, -0.2, 2.0], [5.0, 0.4, 3.5], false));
    let figures = hull.figures();
    assert_near(figures.enclosed_volume, 4.0 * 0.6 * 1.5, 0.036);
    assert_near(figures.rim_height, 0.4, 0.005);
    assert_near(figures.floor_height, -0.2, 0.001);
    assert_near(Vec3::from(figures.centroid).distance(vec3(3.0, 0.1, 2.75)), 0.0, 0.01);
    assert_eq!(hull.spaces().len(), 1);
}

#[test]
fn two_hulls_are_two_spaces_with_sea_between() {
    let hull = bake(&awkward::catamaran());
    let space = |z| hull.volume().space_at([0.0, 0.3, z]);
    assert!(space(-1.0).is_some() && space(1.0).is_some() && space(-1.0) != space(1.0));
    assert_eq!(space(0.0), None);
}

#[test]
fn a_rig_costs_the_hull_nothing() {
    let [bare, rigged] = [Lines::ROWBOAT.mesh(4.0), awkward::rigged()]
        .map(|mesh| Hull::bake(&mesh, &BakeOptions::default()).expect("it bakes"));
    assert_near(rigged.figures().enclosed_volume / bare.figures().enclosed_volume, 1.0, 0.03);
    assert!(bare.gpu_bytes().max(rigged.gpu_bytes()) <= 256 << 10);
}

#[test]
fn a_boat_is_found_beside_a_huge_plane() {
    let floor = cuboid([-2000.0, -30.0, -2000.0], [2000.0, -30.0, 2000.0], true);
    let hull = bake(&awkward::joined([Lines::ROWBOAT.mesh(4.0), floor]));
    assert_near(hull.figures().bounds.length(), 4.0, 0.1);
    assert!(hull.volume().is_dry([0.0, 0.2, 0.0]) && !hull.volume().is_dry([0.0, 0.2, 1.0]));
}

#[test]
fn a_model_with_z_up_gives_the_same_volume() {
    let mesh = Lines::ROWBOAT.mesh(4.0);
    let lying = Hull::bake(&mesh.mapped(|point| Up::Z.to_model(point)), &BakeOptions { up: Up::Z, ..coarse() });
    assert!(lying.unwrap().volume() == bake(&mesh).volume());
}

#[test]
fn threads_do_not_change_the_bytes() {
    let bytes = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| bake(&awkward::rigged()).to_bytes())
    };
    assert!(bytes(1) == bytes(2) && bytes(1) == bytes(7));
}

#[test]
fn progress_rises_from_nothing_to_all() {
    let reports = std::sync::Mutex::new(Vec::new());
    Hull::bake_with_progress(&awkward::notched(), &coarse(), &|done| reports.lock().unwrap().push(done)).unwrap();
    let reports = reports.into_inner().unwrap();
    assert!(reports.is_sorted() && reports.len() > 3 && reports[0] == 0.0 && reports.last() == Some(&1.0));
}
