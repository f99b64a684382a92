//! A damaged scene file gives an error, or a world that can be stepped and saved. It never causes a panic.
//!
//! `DRYHULL_FUZZ` sets the number of files, and `DRYHULL_FUZZ_SEED` chooses others.

use dryhull::scene::{Scene, World};
use fastrand::Rng;

use crate::{fixture, mutate};

/// Values at the limits of the keys, and past them.
const EXTREMES: [&str; 14] =
    ["0", "1", "-1", "1e-300", "1e-9", "1e-6", "1e-3", "179", "1e3", "1e5", "1e6", "1e9", "-1e9", "1e12"];

/// Puts an extreme in place of one number.
fn exaggerate(random: &mut Rng, text: &mut Vec<u8>) {
    let is_digit = |at: usize| text.get(at).is_some_and(|byte| byte.is_ascii_digit() || *byte == b'.');
    let starts: Vec<usize> = (1..text.len()).filter(|&at| is_digit(at) && b" [".contains(&text[at - 1])).collect();
    if let Some(start) = random.choice(starts) {
        let end = (start..).find(|&at| !is_digit(at)).unwrap();
        text.splice(start..end, random.choice(EXTREMES).unwrap().bytes());
    }
}

/// The same scene with coarse bakes and a short warm-up.
fn quick(mut scene: Scene) -> Scene {
    scene.warm_up = scene.warm_up.min(0.5);
    scene.boats.iter_mut().for_each(|boat| boat.cells = Some(boat.cells.unwrap_or(16).min(16)));
    scene
}

fn exercise(mut world: World) {
    world.step(0.2);
    world.seek(world.time - 0.1);
    world.frame();
    assert!(world.camera.axes().as_flattened().iter().all(|part| part.is_finite()));
    for boat in &world.boats {
        assert!(
            boat.transform().as_flattened().iter().all(|part| part.is_finite()) && world.hover_lift(boat).is_finite()
        );
        assert!(boat.flood.iter().all(|share| (0.0..=1.0).contains(share)));
        assert!(world.floods(boat).iter().all(|flood| !flood.level.is_nan()));
    }
    assert_eq!(world.to_scene().unwrap().boats.len(), world.boats.len());
}

#[test]
fn damaged_scene_files_never_cause_a_panic() {
    let setting = |name, default| std::env::var(name).map_or(default, |text| text.parse().expect("a whole number"));
    let (runs, mut random) = (setting("DRYHULL_FUZZ", 1000), Rng::with_seed(setting("DRYHULL_FUZZ_SEED", 1)));
    let (path, mut loaded) = (fixture("version-1.toml"), 0);
    let seed = std::fs::read(&path).unwrap();
    for _ in 0..runs {
        let mut bytes = seed.clone();
        let damage = random.choice([mutate::text, exaggerate]).unwrap();
        (0..random.u32(1..6)).for_each(|_| damage(&mut random, &mut bytes));
        let text = String::from_utf8_lossy(&bytes);
        let outcome = std::panic::catch_unwind(|| match Scene::parse(&text, &path) {
            Ok(scene) => World::load(&quick(scene), &|_| {}).map(exercise).is_ok(),
            Err(error) => {
                assert!(error.to_string().contains("version-1.toml"));
                false
            }
        });
        loaded += u64::from(outcome.unwrap_or_else(|_| panic!("this scene caused the panic above:\n{text}")));
    }
    println!("scenes: {runs} files, {loaded} loaded");
    assert!((runs / 50..runs / 2).contains(&loaded), "the damage is too heavy or too light to test much");
}
