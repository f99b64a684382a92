//! The camera on foot.

use dryhull::hull::{BakeOptions, Mesh};
use dryhull::scene::{Boat, Camera, Pose, World};
use glam::{DQuat, DVec2, DVec3, Vec3, Vec3Swizzles, dvec2};

use crate::support::awkward::{self, joined};
use crate::support::hulls::cuboid;

const EYE_HEIGHT: f64 = 1.62;

/// The eye, in metres of the first boat's frame.
fn eye(world: &World) -> DVec3 {
    let pose = world.boats[0].pose;
    Vec3::from(pose.to_upright(world.camera.eye)).as_dvec3() * pose.scale
}

/// Heads for a place on the first boat's deck plan, and returns where the feet come to rest.
pub fn walk_to(world: &mut World, goal: DVec2) -> DVec3 {
    const SECONDS: f64 = 0.05;
    for _ in 0..(goal.distance(eye(world).xz()) * 15.0) as u32 + 30 {
        let step = (goal - eye(world).xz()).clamp_length_max(2.0 * SECONDS);
        let step = DQuat::from_array(world.boats[0].pose.rotation) * DVec3::new(step.x, 0.0, step.y);
        world.walk(0, step.into(), SECONDS);
    }
    eye(world) - DVec3::Y * EYE_HEIGHT
}

/// An open hold of 20 by 6 by 3, in centimetres and heeled, with five steps up to a platform, and a table.
fn hold() -> World {
    let steps = (1..=5).map(|step| cuboid([3.0 + 0.3 * step as f32, 0.0, -3.0], [10.0, 0.2 * step as f32, 0.0], true));
    let parts =
        [cuboid([-10.0, 0.0, -3.0], [10.0, 3.0, 3.0], false), cuboid([-6.0, 0.72, -1.0], [-4.0, 0.75, 1.0], true)];
    afloat(joined(steps.chain(parts)))
}

fn afloat(mesh: Mesh) -> World {
    let rotation = DQuat::from_rotation_y(2.0) * DQuat::from_rotation_x(0.15);
    let asset = awkward::asset(mesh.mapped(|at| at.map(|metres| 100.0 * metres)), BakeOptions::default());
    let boat = Boat::fixed(&asset, Pose { position: [5e3, -1.0, 70.0], rotation: rotation.into(), scale: 0.01 });
    let mut world = World::new(Camera::default(), vec![boat]);
    world.camera = world.stand(&world.boats[0]);
    world
}

#[test]
fn it_starts_on_the_floor_climbs_stairs_and_drops_off_a_ledge() {
    let mut world = hold();
    assert!((eye(&world).y - EYE_HEIGHT).abs() < 0.01 && !world.walk(0, [0.0; 3], 0.1));
    for (x, z, height) in [(2.0, -1.5, 0.0), (7.0, -1.5, 1.0), (7.0, 1.5, 0.0)] {
        let feet = walk_to(&mut world, dvec2(x, z));
        assert!(feet.abs_diff_eq(DVec3::new(x, height, z), 0.01), "{feet}");
    }
}

#[test]
fn walls_and_tables_stop_it_and_it_slides_along_a_wall() {
    let mut world = hold();
    assert!((-4.0..-3.7).contains(&walk_to(&mut world, dvec2(-9.0, 0.0)).x));
    let feet = walk_to(&mut world, dvec2(2.0, 9.0));
    assert!((feet.x - 2.0).abs() < 0.5 && (2.7..2.85).contains(&feet.z), "{feet}");
}

#[test]
fn no_stride_however_long_passes_a_wall_or_goes_overboard() {
    let mut random = fastrand::Rng::with_seed(1);
    for mut world in [hold(), afloat(cuboid([-10.0, -1.0, -3.0], [10.0, 0.0, 3.0], true))] {
        for _ in 0..300 {
            world.walk(0, [(); 3].map(|()| 30.0 * (random.f64() - 0.5)), random.f64());
            let eye = eye(&world);
            assert!(eye.x.abs() < 10.1 && eye.z.abs() < 3.1 && eye.y > 0.5, "{eye}");
        }
    }
}
