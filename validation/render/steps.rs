//! Stepping through a frame: named draws, views, the divider, overlays and times.

use std::time::Duration;

use dryhull::render::{Draw, Id, Overlays, Settings, Split, View};
use dryhull::scene::Technique::{self, DepthLid, PushDown, StencilLid, Volume};
use dryhull::scene::{Scene, World};

use crate::fixture::*;

#[test]
fn solids_lid_and_sea_each_bring_the_depth_nearer() {
    let world = situation("above");
    let after = |draw| depths(&world, &Settings { stop_after: Some(draw), ..ids(DepthLid) });
    let [sky, solids, lid, sea] = [Draw::Sky, Draw::Solids, Draw::Lid, Draw::Sea].map(after);
    let nearer = |a: &[f32], b: &[f32]| a.iter().zip(b).filter(|(a, b)| b < a).count();
    assert!(sky.iter().all(|depth| depth.is_infinite()) && sea.iter().all(|depth| depth.is_finite()));
    assert!(nearer(&sky, &solids) > 6000 && nearer(&solids, &lid) > 4000 && nearer(&lid, &sea) > 30_000);

    // The depth view shows the lid as a clear step in brightness.
    let view = |last| draw(&world, &Settings { view: View::Depth, stop_after: Some(last), ..lit(DepthLid) });
    assert!(changes(&view(Draw::Solids), &view(Draw::Lid)).iter().filter(|&&by| by > 20).count() > 3000);
}

#[test]
fn the_stencil_view_shows_the_lid_and_nothing_else() {
    let world = situation("above");
    let white = |technique| {
        let picture = draw(&world, &Settings { view: View::Stencil, ..lit(technique) });
        picture.pixels().iter().filter(|pixel| pixel[0] == 255).count()
    };
    let boat = count(&draw(&world, &ids(Volume)), Id::Solid);
    assert!(white(DepthLid) == 0 && (boat / 2..boat).contains(&white(StencilLid)));
}

#[test]
fn each_side_of_the_divider_is_its_techniques_own_picture() {
    let world = situation("above");
    let split = draw(&world, &Settings { split: Some(Split { technique: Technique::None, at: 0.4 }), ..lit(Volume) });
    let sides = [Volume, Technique::None].map(|technique| draw(&world, &lit(technique)));
    assert_ne!(sides[0], sides[1]);
    let is_right = |at: usize| split.pixels()[at] == sides[usize::from(at % 320 >= 128)].pixels()[at];
    assert!((0..split.pixels().len()).all(is_right));
}

#[test]
fn each_overlay_paints_the_boat_and_leaves_the_ids_alone() {
    let (world, none) = (situation("above"), Overlays::default());
    let plain = draw(&world, &lit(PushDown));
    for overlays in [
        Overlays { lid: true, ..none },
        Overlays { volume: true, ..none },
        Overlays { probes: true, ..none },
        Overlays { displacement: true, ..none },
    ] {
        let painted = changes(&plain, &draw(&world, &Settings { overlays, ..lit(PushDown) }));
        assert!((5000..21_000).contains(&painted.iter().filter(|&&by| by > 20).count()), "{overlays:?}");
        assert_eq!(draw(&world, &Settings { overlays, ..ids(PushDown) }), draw(&world, &ids(PushDown)));
    }
}

#[test]
fn every_draw_is_timed_under_its_name_within_the_frame() {
    let settings = Settings { size: Some(SIZE), skip: vec![Draw::Shadows], ..lit(DepthLid) };
    let (draws, times) = with_renderer(|renderer| {
        renderer.render(&situation("above"), &settings).unwrap();
        (renderer.draws().to_vec(), renderer.times().to_vec())
    });
    assert!(draws.is_sorted() && draws.contains(&Draw::Shadows));
    assert_eq!((times[0].name, times[0].depth), ("frame", 0));
    for draw in draws {
        let time = times.iter().find(|time| time.name == draw.name());
        assert_eq!(time.is_some(), draw != Draw::Shadows, "{draw}");
        assert!(time.is_none_or(|time| time.depth > 0 && time.time <= times[0].time), "{times:?}");
    }
    assert!(times[0].time > Duration::ZERO);
}

#[test]
fn every_built_in_scene_draws_and_can_stop_after_any_draw() {
    for name in Scene::built_in_names() {
        let world = World::load(&Scene::built_in(name).unwrap(), &|_| {}).unwrap();
        let settings = Settings { size: Some([96, 54]), ..Settings::default() };
        let (picture, draws) = with_renderer(|it| (it.render(&world, &settings).unwrap(), it.draws().to_vec()));
        // A shader that makes a NaN shows it as pure black.
        assert!(picture.pixels().iter().all(|pixel| pixel[..3] != [0; 3]), "{name}");
        for last in draws.into_iter().filter(|_| name == "amphibian") {
            let stopped = draw(&world, &Settings { stop_after: Some(last), ..settings.clone() });
            assert!(last >= Draw::Sea || stopped != picture, "{last}");
        }
    }
}
