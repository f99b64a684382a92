//! The built-in scenes.

use glam::{DQuat, EulerRot};

use super::builtin::PREFIX;
use crate::import::NodeRef;
use crate::scene::{BoatEntry, Camera, CameraEntry, Fill, Motion, Recipe, Scene, Seabed, Sky, Technique};
use crate::sea::{Breach, Wave, Wind};

type Maker = fn() -> Scene;

const SCENES: [(&str, Maker); 12] = [
    ("rowboat", rowboat),
    ("storm", storm),
    ("ship", ship),
    ("amphibian", amphibian),
    ("wreck", wreck),
    ("harbour", harbour),
    ("submarine", submarine),
    ("swamped", swamped),
    ("ferry", ferry),
    ("holed-ferry", holed_ferry),
    ("capsized", capsized),
    ("shipyard", shipyard),
];

impl Scene {
    /// The name of the built-in scene that is shown when no other is asked for.
    pub const DEFAULT_NAME: &str = SCENES[0].0;

    /// The names of the built-in scenes.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        SCENES.into_iter().map(|scene| scene.0)
    }

    /// The built-in scene of this name.
    pub fn built_in(name: &str) -> Option<Self> {
        SCENES.into_iter().find(|scene| scene.0 == name).map(|(_, make)| make())
    }
}

const STORMY: Sky = Sky { sun_direction: 150.0, sun_elevation: 25.0, overcast: 0.9 };

fn boat(model: &str) -> BoatEntry {
    BoatEntry { afloat: Some(true), ..Recipe::new(format!("{PREFIX}{model}")).into() }
}

fn fixed(model: &str, position: [f64; 3]) -> BoatEntry {
    BoatEntry { motion: Motion::Fixed, afloat: None, position, ..boat(model) }
}

/// A rotation from degrees: the bow turned from +X toward +Z, then raised, then the boat heeled to starboard.
fn turned(heading: f64, pitch: f64, heel: f64) -> [f64; 4] {
    DQuat::from_euler(EulerRot::YZX, -heading.to_radians(), pitch.to_radians(), heel.to_radians()).into()
}

fn camera(eye: [f64; 3], target: [f64; 3], fov_y: f64) -> CameraEntry {
    Camera { eye, target, fov_y }.into()
}

fn following(eye: [f64; 3], target: [f64; 3], fov_y: f64) -> Option<CameraEntry> {
    Some(CameraEntry { follow: Some(0), ..camera(eye, target, fov_y) })
}

/// A sea with foam and spray under a wind.
fn windy(speed: f64, direction: f64, fetch: f64) -> Scene {
    let wind = Wind { speed, direction, fetch: Some(fetch), steepness: 0.7, ..Wind::default() };
    Scene { wind: Some(wind), foam: true, spray: true, ..Scene::default() }
}

fn rowboat() -> Scene {
    Scene {
        sky: Sky { sun_direction: 3.0, sun_elevation: 40.0, overcast: 0.0 },
        camera: following([-2.6, 2.25, 3.15], [0.05, 0.66, 0.0], 53.0),
        boats: vec![BoatEntry { rotation: turned(-8.0, 0.0, 0.0), ..boat("rower") }],
        ..windy(4.0, 200.0, 5e3)
    }
}

fn storm() -> Scene {
    Scene {
        warm_up: 4.0,
        sky: STORMY,
        camera: following([-4.0, 2.4, 4.2], [0.2, 0.45, 0.0], 52.0),
        waves: vec![Wave { amplitude: 0.5, wavelength: 14.0, direction: 172.0, phase: 70.0, steepness: 0.5 }],
        boats: vec![BoatEntry { mass: Some(400.0), throttle: 0.15, bail: 0.2, ..boat("rower") }],
        ..windy(13.0, 180.0, 40e3)
    }
}

fn ship() -> Scene {
    let ship =
        BoatEntry { technique: Technique::PushDown, throttle: 1.0, velocity: Some([6.5, 0.0, 0.0]), ..boat("ship") };
    Scene {
        warm_up: 8.0,
        sky: Sky { sun_direction: 60.0, sun_elevation: 35.0, overcast: 0.1 },
        camera: following([31.0, 18.0, 35.0], [2.0, 10.0, 0.0], 42.0),
        boats: vec![ship],
        ..windy(10.0, 20.0, 60e3)
    }
}

fn amphibian() -> Scene {
    let vehicle = BoatEntry { technique: Technique::WindowMask, ..boat("amphibian") };
    let neighbour = BoatEntry { position: [13.0, 0.0, 3.6], rotation: turned(60.0, 0.0, 0.0), ..boat("dinghy") };
    Scene {
        seabed: Some(Seabed { depth: 3.0 }),
        camera: Some(CameraEntry { ride: Some(0), ..camera([-0.35, 0.3, -0.1], [2.0, 0.0, 0.45], 62.0) }),
        boats: vec![vehicle, neighbour],
        ..windy(3.5, 160.0, 3e3)
    }
}

fn wreck() -> Scene {
    let wreck = BoatEntry {
        rotation: turned(10.0, 6.0, 13.0),
        flood: Some(Fill::All(1.0)),
        ..fixed("wreck", [0.0, -0.42, 0.0])
    };
    let visitor = BoatEntry { position: [-2.5, 0.0, -5.0], rotation: turned(-15.0, 0.0, 0.0), ..boat("rower") };
    Scene {
        seabed: Some(Seabed { depth: 1.3 }),
        camera: Some(camera([-4.5, 4.6, 9.0], [0.2, 0.3, -0.8], 38.0)),
        boats: vec![wreck, visitor],
        ..windy(3.0, 250.0, 2e3)
    }
}

fn harbour() -> Scene {
    let mut random = fastrand::Rng::with_seed(3);
    let mut boats = Vec::new();
    for z in [-15.0, 0.0] {
        boats.push(fixed("pier", [0.0, 0.0, z]));
        for (column, side) in (0..8).flat_map(|column| [-1.0, 1.0].map(|side| (f64::from(column), side))) {
            boats.push(BoatEntry {
                position: [4.2 * column - 15.5 + 0.4 * random.f64(), 0.0, z + side * (3.7 + 0.5 * random.f64())],
                rotation: turned(-side * 90.0 + 16.0 * (random.f64() - 0.5), 0.0, 0.0),
                ..boat(["rowboat", "rowboat", "dinghy"][random.usize(..3)])
            });
        }
    }
    boats.extend([
        BoatEntry { position: [-9.0, 0.0, 9.0], rotation: turned(-10.0, 0.0, 0.0), ..boat("rower") },
        BoatEntry { position: [78.0, 0.0, -62.0], rotation: turned(200.0, 0.0, 0.0), ..boat("ship") },
        BoatEntry { rotation: turned(110.0, 0.0, 0.0), ..fixed("figure", [-9.0, 0.93, 0.3]) },
    ]);
    Scene {
        seabed: Some(Seabed { depth: 5.0 }),
        camera: Some(camera([-22.0, 7.0, 15.5], [-4.0, 1.8, -3.5], 44.0)),
        boats,
        ..windy(3.0, 30.0, 1.5e3)
    }
}

fn submarine() -> Scene {
    let submarine = fixed("submarine", [0.0, -2.3, 0.0]);
    let above = BoatEntry { position: [-3.5, 0.0, 1.6], rotation: turned(25.0, 0.0, 0.0), ..boat("rower") };
    Scene {
        seabed: Some(Seabed { depth: 6.0 }),
        sky: Sky { sun_direction: 70.0, sun_elevation: 55.0, overcast: 0.0 },
        camera: Some(camera([5.0, -2.5, 4.0], [0.6, -2.3, 0.0], 54.0)),
        boats: vec![submarine, above],
        ..windy(4.0, 200.0, 5e3)
    }
}

fn swamped() -> Scene {
    let boat = BoatEntry { flood: Some(Fill::All(0.24)), rotation: turned(15.0, 0.0, 0.0), ..boat("rower") };
    Scene {
        warm_up: 1.0,
        sky: STORMY,
        camera: following([-3.0, 2.9, 3.0], [0.0, 0.1, 0.0], 46.0),
        waves: vec![Wave { amplitude: 0.09, wavelength: 3.2, direction: 250.0, phase: 0.0, steepness: 0.6 }],
        boats: vec![boat],
        ..windy(12.0, 200.0, 20e3)
    }
}

fn ferry() -> Scene {
    let alongside = BoatEntry { position: [12.0, 0.0, 17.0], rotation: turned(-20.0, 0.0, 0.0), ..boat("dinghy") };
    Scene {
        seabed: Some(Seabed { depth: 14.0 }),
        sky: Sky { sun_direction: 75.0, sun_elevation: 32.0, overcast: 0.0 },
        camera: following([82.0, 19.0, 68.0], [15.0, 3.0, 0.0], 38.0),
        boats: vec![boat("ferry"), alongside],
        ..windy(4.5, 200.0, 6e3)
    }
}

/// From inside a cabin of the lower deck, facing the hole in its side.
fn holed_ferry() -> Scene {
    let breaches = vec![Breach { position: [10.6, -2.0, 8.2], area: 0.6 }];
    Scene {
        warm_up: 4.0,
        camera: Some(CameraEntry { ride: Some(0), ..camera([11.3, -2.1, 1.7], [10.3, -2.7, 8.0], 66.0) }),
        boats: vec![BoatEntry { doors: vec![NodeRef::Name("ramp".into())], breaches, ..boat("ferry") }],
        ..ferry()
    }
}

/// From under the water, looking up into the pocket of air that the boat floats on.
fn capsized() -> Scene {
    let boat =
        BoatEntry { position: [0.0, 0.15, 0.0], rotation: turned(15.0, 0.0, 180.0), afloat: None, ..boat("rowboat") };
    Scene {
        warm_up: 3.0,
        seabed: Some(Seabed { depth: 5.0 }),
        camera: following([-0.7, -2.9, 1.0], [0.0, -0.2, 0.0], 56.0),
        boats: vec![boat],
        ..windy(2.5, 200.0, 2e3)
    }
}

/// A raft with a hole in its far wall, through which the sea has come in.
fn shipyard() -> Scene {
    Scene {
        warm_up: 4.0,
        seabed: Some(Seabed { depth: 4.0 }),
        sky: Sky { sun_direction: 60.0, sun_elevation: 45.0, overcast: 0.0 },
        camera: following([-2.2, 5.2, 5.6], [0.0, 0.2, 0.0], 50.0),
        boats: vec![BoatEntry { flood: Some(Fill::All(0.2)), ..boat("raft") }],
        ..windy(2.5, 200.0, 2e3)
    }
}
