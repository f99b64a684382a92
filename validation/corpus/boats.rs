//! Real boats, with nothing given but their vertical axis.

use dryhull::gpu::{Gpu, GpuOptions};
use dryhull::hull::Up;
use dryhull::import::NodeRef;
use dryhull::reference::{Reference, hard_views_at_scale};
use dryhull::render::{Renderer, Settings, View};
use dryhull::scene::{Asset, Recipe, Technique, World};

use crate::corpus;

const SIZE: [u32; 2] = [480, 270];
/// The views in which the sea comes over a rim, or that need a ship's true size. They are counted apart.
const HARDEST: [&str; 5] = ["awash", "rail-under", "cabin", "port", "alongside"];
/// Each boat, the most wrong pixels that it may have in the other views and in those, and its most KiB on the GPU.
/// The aim is no wrong pixel. Lower a figure when the mask earns it, and never raise one.
const BOATS: [(&str, [usize; 2], usize); 19] = [
    ("old-rowboat/scene.gltf", [0, 0], 512),
    ("wooden-boat/scene.gltf", [0, 0], 512),
    ("maesen-rowboat/scene.gltf", [0, 0], 512),
    ("kayak/scene.gltf", [0, 0], 512),
    ("optimist/scene-transformed.glb", [0, 0], 512),
    ("catboat/scene.gltf", [0, 0], 512),
    ("zodiac/zodiac.obj", [0, 0], 512),
    ("kenney-canoe/canoe.stl", [0, 0], 512),
    ("kenney-rowboat/model.gltf", [0, 0], 512),
    ("kenney-speedboat/watercraftPack_016.obj", [0, 0], 512),
    ("fisher-boat/scene.gltf", [0, 0], 512),
    ("boat-on-water/scene.gltf", [0, 0], 512),
    ("sailing-yacht/scene-transformed.glb", [0, 0], 512),
    ("dutch-ship/dutch_ship_medium_1k.gltf", [0, 0], 512),
    ("wam-v/wam-v.stl", [0, 0], 512),
    ("submarine/scene.gltf", [0, 0], 512),
    ("block-ship/scene.gltf", [0, 0], 512),
    ("charlie-submarine/submarine.glb", [0, 0], 512),
    ("safety-boat/SafetyBoat.stl", [0, 0], 512),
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
        "| Boat | KiB | At stake | `volume` wrong | At stake in the hardest | Wrong in those | At stake from above | `depth-lid` wrong | `stencil-lid` wrong |"
    );
    for (boat, pinned, most_kib) in BOATS {
        let asset = Asset::load(&recipe(boat), &|_| {}).unwrap();
        let (mut at_stake, mut wrong, mut from_above, mut lids) = ([0; 2], [0; 2], 0, [0; 2]);
        // Only the Dutch ship is large. Some of the small boats are modelled in centimetres.
        let scale = if boat.starts_with("dutch-ship") { 1.0 } else { 4.0 / f64::from(asset.hull_bounds().length()) };
        for view in hard_views_at_scale(&asset, scale) {
            let reference = Reference::new(&view.world, SIZE);
            let mut judge = |technique| {
                let settings = Settings { size: Some(SIZE), view: View::Id, technique, ..Settings::default() };
                reference.judge(&renderer.render(&view.world, &settings).unwrap().rgba).wrong()
            };
            let group = usize::from(HARDEST.contains(&view.name));
            at_stake[group] += reference.at_stake();
            wrong[group] += judge(Some(Technique::Volume));
            if view.name == "above" {
                from_above = reference.at_stake();
                lids = [Technique::DepthLid, Technique::StencilLid].map(Some).map(judge);
            }
        }
        let (mut afloat, mut ships_water) = (World::around(&asset), false);
        // A wreck's sides are open at any waterline, so neither it nor a lid over it holds the sea out.
        let is_wreck = boat.starts_with("block-ship");
        for _ in (0..50).filter(|_| !is_wreck) {
            afloat.step(0.2);
            ships_water |= !afloat.floods(&afloat.boats[0]).is_empty();
        }
        let kib = asset.require_hull().unwrap().gpu_bytes() >> 10;
        let row = [kib, at_stake[0], wrong[0], at_stake[1], wrong[1], from_above, lids[0], lids[1]];
        println!("| {boat} | {} |", row.map(|count| count.to_string()).join(" | "));
        let lids_hold = is_wreck || lids.iter().all(|&wrong| wrong == 0 || wrong * 1000 < from_above);
        let faults = [
            (wrong[0] > pinned[0] || wrong[1] > pinned[1], "has more wrong pixels"),
            (kib > most_kib, "takes more memory"),
            (!lids_hold, "leaks under its lids"),
            (ships_water, "ships water when it is shown alone"),
        ];
        failures.extend(faults.iter().filter(|fault| fault.0).map(|fault| format!("{boat} {}", fault.1)));
    }
    assert_eq!(failures, [""; 0]);
    assert_eq!(gpu.messages().take(), [""; 0]);
}
