//! Real boats stand upright and go bow first with nothing given. The axes were model-labelled from pictures.

use dryhull::hull::Bow::{self, MinusX, MinusZ, PlusX, PlusZ};
use dryhull::hull::Up::{self, Y, Z};
use dryhull::import;

use crate::corpus;

const BOATS: [(&str, Up, Bow); 19] = [
    ("block-ship/scene.gltf", Y, PlusZ),
    ("boat-on-water/scene.gltf", Y, PlusX),
    ("catboat/scene.gltf", Y, PlusX),
    ("charlie-submarine/submarine.glb", Y, PlusZ),
    ("dutch-ship/dutch_ship_medium_1k.gltf", Y, PlusX),
    ("fisher-boat/scene.gltf", Y, PlusZ),
    ("kayak/scene.gltf", Y, MinusX),
    // Its ends are alike.
    ("kenney-canoe/canoe.stl", Z, PlusX),
    ("kenney-rowboat/model.gltf", Y, MinusZ),
    ("kenney-speedboat/watercraftPack_016.obj", Y, PlusZ),
    ("maesen-rowboat/scene.gltf", Y, MinusZ),
    ("old-rowboat/scene.gltf", Y, PlusZ),
    ("optimist/scene-transformed.glb", Y, MinusZ),
    ("safety-boat/SafetyBoat.stl", Z, PlusX),
    ("sailing-yacht/scene-transformed.glb", Y, MinusZ),
    ("submarine/scene.gltf", Y, PlusZ),
    ("wam-v/wam-v.stl", Z, PlusX),
    ("wooden-boat/scene.gltf", Y, PlusZ),
    ("zodiac/zodiac.obj", Y, PlusX),
];

#[test]
fn each_boats_axis_and_bow_are_found() {
    for (name, up, bow) in BOATS {
        let mesh = import::load(corpus("boats").join(name)).unwrap().mesh;
        assert_eq!((Up::find(&mesh), Bow::find(&mesh, up)), (Some(up), bow), "{name}");
    }
}
