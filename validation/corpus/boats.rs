//! Real boats, with nothing given but their vertical axis.

use dryhull::gpu::{Gpu, GpuOptions};
use dryhull::hull::Up;
use dryhull::import::NodeRef;
use dryhull::reference::{Reference, hard_views};
use dryhull::render::{Renderer, Settings, View};
use dryhull::scene::{Asset, Recipe, Technique, World};

use crate::corpus;

const SIZE: [u32; 2] = [480, 270];
/// Each boat, and the most wrong pixels that it may have. Lower a count when the mask earns it, and never raise one.
const BOATS: [(&str, usize); 19] = [
    ("old-rowboat/scene.gltf", 0),
    ("wooden-boat/scene.gltf", 0),
    ("maesen-rowboat/scene.gltf", 0),
    ("kayak/scene.gltf", 0),
    ("optimist/scene-transformed.glb", 0),
    ("catboat/scene.gltf", 0),
    ("zodiac/zodiac.obj", 0),
    ("kenney-canoe/canoe.stl", 0),
    ("kenney-rowboat/model.gltf", 0),
    ("kenney-speedboat/watercraftPack_016.obj", 0),
    ("fisher-boat/scene.gltf", 0),
    ("boat-on-water/scene.gltf", 0),
    ("sailing-yacht/scene-transformed.glb", 0),
    ("dutch-ship/dutch_ship_medium_1k.gltf", 0),
    ("wam-v/wam-v.stl", 0),
    ("submarine/scene.gltf", 0),
    ("block-ship/scene.gltf", 0),
    ("charlie-submarine/submarine.glb", 0),
    ("safety-boat/SafetyBoat.stl", 0),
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
    let (mut failures, mut all_at_stake) = (Vec::new(), 0);
    println!("| Boat | At stake | `volume` wrong | At stake from above | `depth-lid` wrong | `stencil-lid` wrong |");
    for (boat, pinned) in BOATS {
        let asset = Asset::load(&recipe(boat), &|_| {}).unwrap();
        let (mut at_stake, mut wrong, mut from_above, mut lids) = (0, 0, 0, [0; 2]);
        for view in hard_views(&asset) {
            let reference = Reference::new(&view.world, SIZE);
            let mut judge = |technique| {
                let settings = Settings { size: Some(SIZE), view: View::Id, technique, ..Settings::default() };
                reference.judge(&renderer.render(&view.world, &settings).unwrap().rgba).wrong()
            };
            at_stake += reference.at_stake();
            wrong += judge(Some(Technique::Volume));
            if view.name == "above" {
                from_above = reference.at_stake();
                lids = [Technique::DepthLid, Technique::StencilLid].map(Some).map(judge);
            }
        }
        let mut afloat = World::around(&asset);
        // A wreck's sides are open at any waterline, so neither it nor a lid over it holds the sea out.
        let is_wreck = boat.starts_with("block-ship");
        for _ in (0..50).filter(|_| !is_wreck) {
            afloat.step(0.2);
            assert!(afloat.floods(&afloat.boats[0]).is_empty(), "{boat} ships water when it is shown alone");
        }
        all_at_stake += at_stake;
        println!("| {boat} | {at_stake} | {wrong} | {from_above} | {} | {} |", lids[0], lids[1]);
        let lids_hold = is_wreck || lids.iter().all(|&wrong| wrong == 0 || wrong * 1000 < from_above);
        if wrong > pinned || !lids_hold || asset.require_hull().unwrap().gpu_bytes() > 512 << 10 {
            failures.push(boat);
        }
    }
    assert!(BOATS.iter().map(|boat| boat.1).sum::<usize>() * 100_000 <= all_at_stake);
    assert_eq!(failures, [""; 0]);
    assert_eq!(gpu.messages().take(), [""; 0]);
}
