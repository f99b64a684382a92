//! Real boats, with nothing given but their vertical axis.

use dryhull::gpu::{Gpu, GpuOptions};
use dryhull::hull::Up;
use dryhull::import::NodeRef;
use dryhull::reference::{Reference, hard_views};
use dryhull::render::{Renderer, Settings, View};
use dryhull::scene::{Asset, Recipe, Technique, World};

use crate::corpus;

const SIZE: [u32; 2] = [480, 270];
const BOATS: [&str; 16] = [
    "old-rowboat/scene.gltf",
    "wooden-boat/scene.gltf",
    "maesen-rowboat/scene.gltf",
    "kayak/scene.gltf",
    "optimist/scene-transformed.glb",
    "catboat/scene.gltf",
    "zodiac/zodiac.obj",
    "kenney-canoe/canoe.stl",
    "kenney-rowboat/model.gltf",
    "kenney-speedboat/watercraftPack_016.obj",
    "fisher-boat/scene.gltf",
    "boat-on-water/scene.gltf",
    "sailing-yacht/scene-transformed.glb",
    "dutch-ship/dutch_ship_medium_1k.gltf",
    "wam-v/wam-v.stl",
    "submarine/scene.gltf",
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
    println!("| Boat | At stake | `volume` wrong | At stake from above | `depth-lid` wrong | `stencil-lid` wrong |");
    for boat in BOATS {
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
        for _ in 0..50 {
            afloat.step(0.2);
            assert!(afloat.floods(&afloat.boats[0]).is_empty(), "{boat} ships water when it is shown alone");
        }
        println!("| {boat} | {at_stake} | {wrong} | {from_above} | {} | {} |", lids[0], lids[1]);
        let allowed = if boat.starts_with("old-rowboat") { 0 } else { at_stake / 10_000 };
        let lids_hold = lids.iter().all(|&wrong| wrong == 0 || wrong * 1000 < from_above);
        if wrong > allowed || !lids_hold || asset.require_hull().unwrap().gpu_bytes() > 512 << 10 {
            failures.push(boat);
        }
    }
    assert_eq!(failures, [""; 0]);
    assert_eq!(gpu.messages().take(), [""; 0]);
}
