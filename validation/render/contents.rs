//! What else is in the boat: glass, spray, foam, shadows and someone's legs.

use dryhull::hull::{BakeOptions, Mesh};
use dryhull::render::{Draw, Id, Mistakes, Settings};
use dryhull::scene::Technique::{self, BlendLid, DepthLid, StencilLid, Volume};
use dryhull::scene::{Droplet, World};
use glam::vec3;

use crate::fixture::*;
use crate::rooms::glazed;
use crate::support::awkward;
use crate::support::hulls::{cuboid, quad};

const ABOVE: [f64; 3] = [0.3, 4.0, 1.2];

fn without(draw: Draw, settings: Settings) -> Settings {
    Settings { skip: vec![draw], ..settings }
}

fn droplets(world: &mut World, centre: [f64; 3]) {
    let droplet = |step: i32| Droplet {
        position: [centre[0] + 0.05 * f64::from(step), centre[1], centre[2]],
        velocity: [0.0; 3],
        radius: 0.04,
        age: 0.1,
        lifetime: 1.0,
    };
    world.droplets.extend((-3..=3).map(droplet));
}

#[test]
fn glass_below_the_rim_shows_unless_a_lid_has_written_depth() {
    let mut pane = Mesh::default();
    quad(&mut pane, [(-0.2, -0.2), (0.2, -0.2), (0.2, 0.2), (-0.2, 0.2)].map(|(x, z)| vec3(x + 0.6, -0.05, z)));
    let mut world = rowboat_from(ABOVE);
    world.boats.push(fixed_at(&glazed(Mesh::default(), pane, [1.0, 0.0, 0.0, 0.6]), [0.0; 3]));
    let shown = |technique| {
        let picture = draw(&world, &lit(technique));
        picture.pixels().iter().filter(|[red, green, ..]| i32::from(*red) - i32::from(*green) > 25).count()
    };
    assert!(shown(Volume) > 250 && shown(StencilLid) == shown(Volume), "{} {}", shown(Volume), shown(StencilLid));
    assert_eq!([DepthLid, BlendLid].map(shown), [0, 0]);
}

#[test]
fn particles_below_the_rim_are_not_hidden_by_the_mask() {
    // They fly in a well that is open to the sea, and under the lid of the hull around it.
    let well = dryhull::hull::Shape {
        dry: false,
        centre: [0.6, 0.5, 0.0],
        form: dryhull::hull::Form::Box { size: [0.7, 0.4, 0.5], rotation: [0.0, 0.0, 0.0, 1.0] },
    };
    let tub = cuboid([-2.0, 0.0, -0.7], [2.0, 0.6, 0.7], false);
    let mut world = rowboat_from(ABOVE);
    world.boats[0] =
        fixed_at(&awkward::asset(tub, BakeOptions { shapes: vec![well], ..BakeOptions::default() }), [0.0, -0.25, 0.0]);
    droplets(&mut world, [0.6, 0.2, 0.0]);
    let shown = |technique| count(&draw(&world, &ids(technique)), Id::Foam);
    assert!(shown(Volume) > 40 && shown(Volume) == shown(Technique::None));
}

#[test]
fn no_lid_casts_a_shadow() {
    let world = rowboat_from(ABOVE);
    let floor = |technique| draw(&world, &without(Draw::Sea, lit(technique)));
    assert!(floor(Volume) != draw(&world, &Settings { skip: vec![Draw::Sea, Draw::Shadows], ..lit(Volume) }));
    for lid in [DepthLid, BlendLid, StencilLid] {
        assert_eq!(floor(lid), floor(Volume), "{lid}");
    }
}

#[test]
fn with_refraction_the_floor_looks_as_it_does_with_no_sea() {
    let mut world = rowboat_from(ABOVE);
    world.set_wind(Some(dryhull::sea::Wind { speed: 2.5, ..Default::default() })).unwrap();
    let change = changes(&draw(&world, &lit(Volume)), &draw(&world, &without(Draw::Sea, lit(Volume))));
    let dry: Vec<_> = draw(&world, &ids(Volume)).ids().zip(change).filter(|(id, _)| *id == Id::Solid).collect();
    assert!(dry.len() > 7000);
    assert_eq!(dry.iter().filter(|(_, by)| *by > 0).count(), 0);
}

#[test]
fn there_is_no_foam_or_spray_around_legs_in_the_boat() {
    let legs = awkward::joined([-0.15, 0.05].map(|z| cuboid([0.55, -0.2, z], [0.67, 0.7, z + 0.12], true)));
    let mut world = rowboat_from(ABOVE);
    world.boats.push(fixed_at(&awkward::asset(legs, BakeOptions::default()), [0.0; 3]));
    let dry = draw(&world, &ids(Volume));
    world.foam = true;
    droplets(&mut world, [0.3, 0.05, 0.0]);
    let inside = |settings: &Settings| pairs(&dry, &draw(&world, settings), Id::Solid, Id::Foam);
    let unmasked = inside(&ids(Technique::None));
    assert!(unmasked > 100, "{unmasked}");
    assert_eq!(inside(&ids(Volume)), 0);
    assert!(count(&draw(&world, &ids(Volume)), Id::Foam) > 30, "there is still foam outside");
}

#[test]
fn foam_with_no_depth_test_shows_in_a_lidded_boat() {
    let mut world = rowboat_from(ABOVE);
    let dry = draw(&world, &ids(Volume));
    world.foam = true;
    let mistakes = Mistakes { foam_without_depth_test: true, ..Mistakes::default() };
    let inside = |settings: Settings| pairs(&dry, &draw(&world, &settings), Id::Solid, Id::Foam);
    assert_eq!(inside(ids(DepthLid)), 0);
    assert!(inside(Settings { mistakes, ..ids(DepthLid) }) > 300);
}
