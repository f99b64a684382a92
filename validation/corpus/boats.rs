//! Real boats, with nothing given but their vertical axis.

use dryhull::gpu::{Gpu, GpuOptions};
use dryhull::hull::Up;
use dryhull::import::NodeRef;
use dryhull::reference::{Reference, hard_views_at_scale};
use dryhull::render::{Renderer, Settings, View};
use dryhull::scene::{Asset, Recipe, Technique, World};

use crate::corpus;

const SIZE: [u32; 2] = [480, 270];
/// The views in which the sea laps a rim, or that show a ship at its true size. They are counted apart.
const HARDEST: [&str; 5] = ["awash", "rail-under", "cabin", "port", "alongside"];
/// Each boat, and the most wrong pixels that it may have in the other views and in those. The aim is none. Lower a
/// count when the mask earns it, and never raise one.
const BOATS: [(&str, [usize; 2]); 19] = [
    ("old-rowboat/scene.gltf", [0, 0]),
    ("wooden-boat/scene.gltf", [0, 0]),
    ("maesen-rowboat/scene.gltf", [0, 1]),
    ("kayak/scene.gltf", [0, 0]),
    ("optimist/scene-transformed.glb", [0, 0]),
    ("catboat/scene.gltf", [0, 0]),
    ("zodiac/zodiac.obj", [0, 0]),
    ("kenney-canoe/canoe.stl", [0, 0]),
    ("kenney-rowboat/model.gltf", [0, 0]),
    ("kenney-speedboat/watercraftPack_016.obj", [0, 0]),
    ("fisher-boat/scene.gltf", [0, 0]),
    ("boat-on-water/scene.gltf", [1, 0]),
    ("sailing-yacht/scene-transformed.glb", [0, 0]),
    ("dutch-ship/dutch_ship_medium_1k.gltf", [0, 0]),
    ("wam-v/wam-v.stl", [0, 0]),
    ("submarine/scene.gltf", [0, 0]),
    ("block-ship/scene.gltf", [0, 0]),
    ("charlie-submarine/submarine.glb", [0, 0]),
    ("safety-boat/SafetyBoat.stl", [0, 0]),
];

fn recipe(boat: &str) -> Recipe {
    let slab_of_sea = boat.starts_with("boat-on-water").then_some(NodeRef::Index(67));
    let up = if boat.ends_with(".stl") { Up::Z } else { Up::Y };
    Recipe { up, ignore: Vec::from_iter(slab_of_sea), ..Recipe::new(corpus("boats").join(boat)) }
}

/// Prints its counts as a table, for `--nocapture`.
#[test]
fn real_boats_are_dry() {
    let gpu = Gpu::new(&GpuOptions { validate: true, ..GpuOptions::default() }).unwrap();
    let mut renderer = Renderer::new(&gpu).unwrap();
    let mut failures = Vec::new();
    println!(
        "| Boat | KiB | At stake | Wrong | With one line | At stake in the hardest | Wrong in those | With one line | At stake from above | `depth-lid` wrong | `stencil-lid` wrong |"
    );
    for (boat, pinned) in BOATS {
        let asset = Asset::load(&recipe(boat), &|_| {}).unwrap();
        let (mut at_stake, mut wrong, mut from_above, mut lids) = ([0; 2], [0; 2], 0, [0; 2]);
        let (mut leaks_and_holes, mut by_one_line) = (0, [0; 2]);
        // Only the Dutch ship is large. Some of the small boats are modelled in centimetres.
        let scale = if boat.starts_with("dutch-ship") { 1.0 } else { 4.0 / f64::from(asset.hull_bounds().length()) };
        for view in hard_views_at_scale(&asset, scale) {
            let reference = Reference::new(&view.world, SIZE);
            let mut judge = |technique, one_line| {
                let settings =
                    Settings { size: Some(SIZE), view: View::Id, technique, one_line, ..Settings::default() };
                reference.judge(&renderer.render(&view.world, &settings).unwrap().rgba)
            };
            let group = usize::from(HARDEST.contains(&view.name));
            at_stake[group] += reference.at_stake();
            let verdict = judge(Some(Technique::Volume), false);
            by_one_line[group] += judge(Some(Technique::Volume), true).wrong();
            wrong[group] += verdict.wrong();
            leaks_and_holes += if group == 0 { verdict.leaks + verdict.holes } else { 0 };
            if view.name == "above" {
                from_above = reference.at_stake();
                lids = [Technique::DepthLid, Technique::StencilLid].map(|lid| judge(Some(lid), false).wrong());
            }
        }
        let mut afloat = World::around(&asset);
        // A wreck's sides are open at any waterline, so neither it nor a lid over it holds the sea out.
        let is_wreck = boat.starts_with("block-ship");
        for _ in (0..50).filter(|_| !is_wreck) {
            afloat.step(0.2);
            assert!(afloat.floods(&afloat.boats[0]).is_empty(), "{boat} ships water when it is shown alone");
        }
        let kib = asset.require_hull().unwrap().gpu_bytes() >> 10;
        let row = [
            kib,
            at_stake[0],
            wrong[0],
            by_one_line[0],
            at_stake[1],
            wrong[1],
            by_one_line[1],
            from_above,
            lids[0],
            lids[1],
        ];
        println!("| {boat} | {} |", row.map(|count| count.to_string()).join(" | "));
        assert!(is_wreck || leaks_and_holes <= at_stake[0] / 10_000, "{boat}: {leaks_and_holes} leaks and holes");
        let lids_hold = is_wreck || lids.iter().all(|&wrong| wrong == 0 || wrong * 1000 < from_above);
        if wrong[0] > pinned[0]
            || wrong[1] > pinned[1]
            || !lids_hold
            || asset.require_hull().unwrap().gpu_bytes() > 512 << 10
        {
            failures.push(boat);
        }
    }
    assert_eq!(failures, [""; 0]);
    assert_eq!(gpu.messages().take(), [""; 0]);
}
