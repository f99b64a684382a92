//! The lids and the volume: what each gets right, and what each is known to get wrong.

use dryhull::reference::hard_views;
use dryhull::render::{Draw, Id, Mistakes, Settings};
use dryhull::scene::Technique::{self, BlendLid, DepthLid, StencilLid, Volume};

use crate::fixture::*;

const LIDS: [Technique; 3] = [DepthLid, BlendLid, StencilLid];

#[test]
fn volume_has_no_wrong_pixel_in_any_hard_view() {
    let at_stake: usize =
        hard_views(&ROWBOAT).iter().map(|view| assert_exact(view.name, &view.world, &ids(Volume))).sum();
    assert!(at_stake > 30_000, "{at_stake}");
}

#[test]
fn none_floods_the_boat_and_every_lid_dries_it_from_above() {
    let world = situation("above");
    let (verdict, at_stake) = judge(&world, &ids(Technique::None));
    assert!(at_stake > 4000);
    assert_eq!((verdict.leaks, verdict.holes), (at_stake, 0));
    LIDS.into_iter().for_each(|lid| _ = assert_exact(lid.name(), &world, &ids(lid)));
}

#[test]
fn only_the_stencil_lid_holes_a_crest_before_the_boat() {
    let world = situation("crest");
    assert!(judge(&world, &ids(StencilLid)).0.holes > 200);
    for technique in [DepthLid, BlendLid, Volume] {
        assert_eq!(judge(&world, &ids(technique)).0.holes, 0, "{technique}");
    }
}

#[test]
fn a_camera_below_the_lid_sees_water() {
    for lid in LIDS {
        let (verdict, at_stake) = judge(&situation("seated"), &ids(lid));
        assert!(at_stake > 5000 && verdict.leaks == at_stake, "{lid}: {verdict:?} of {at_stake}");
    }
}

#[test]
fn a_stencil_lid_never_lets_a_boat_look_sunk() {
    let world = situation("sunk");
    assert!(judge(&world, &ids(StencilLid)).0.holes > 2000);
    assert_exact("sunk under a depth lid", &world, &ids(DepthLid));
}

#[test]
fn only_lids_that_write_depth_leave_a_trace_in_it() {
    let world = situation("above");
    let no_sea = depths(&world, &Settings { skip: vec![Draw::Sea], ..ids(Technique::None) });
    let dry: Vec<_> = draw(&world, &ids(Volume)).ids().map(|id| id == Id::Solid).collect();
    let changed = |technique| {
        let depths = depths(&world, &ids(technique));
        (0..dry.len()).filter(|&pixel| dry[pixel] && depths[pixel] != no_sea[pixel]).count()
    };
    assert_eq!([Volume, StencilLid].map(changed), [0, 0]);
    assert!(changed(DepthLid) > 4000 && changed(BlendLid) == changed(DepthLid));
}

#[test]
fn a_lid_drawn_before_the_boat_makes_a_hole_in_it() {
    let world = situation("above");
    let early = Settings { mistakes: Mistakes { early_lid: true, ..Mistakes::default() }, ..ids(DepthLid) };
    assert_eq!(count(&draw(&world, &ids(DepthLid)), Id::Sky), 0);
    assert!(count(&draw(&world, &early), Id::Sky) > 4000);
}

#[test]
fn with_the_lid_switched_off_the_boat_floods() {
    let world = situation("above");
    for lid in LIDS {
        assert_eq!(draw(&world, &Settings { skip: vec![Draw::Lid], ..ids(lid) }), draw(&world, &ids(Technique::None)));
    }
}
