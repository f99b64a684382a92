//! Generated ships, drawn by the renderer and judged by their construction.

use std::sync::Arc;

use dryhull::reference::Reference;
use dryhull::render::Settings;
use dryhull::scene::Technique::Volume;

use crate::fixture::{draw, draw_for_judging, ids, lit, save};
use crate::support::ship_trial::{self, Construction};
use crate::support::ships::Ship;

const SIZE: [u32; 2] = [240, 135];

/// Lists every view that fails, and saves it with its wrong pixels painted.
#[test]
fn generated_ships_have_no_wrong_pixel_when_drawn() {
    let (mut failures, mut at_stake) = (Vec::new(), 0);
    for seed in ship_trial::seeds(10) {
        let ship = Arc::new(Ship::generate(seed));
        let asset = ship_trial::bake(&ship).unwrap_or_else(|error| panic!("ship {seed}: {error}"));
        for (name, world) in ship_trial::views(&ship, &asset, seed) {
            let reference = Reference::with_truth(&world, SIZE, Arc::new(Construction(Arc::clone(&ship))));
            let picture = draw_for_judging(&world, &Settings { size: Some(SIZE), ..ids(Volume) }, &reference);
            at_stake += reference.at_stake();
            if reference.judge(&picture.rgba).wrong() > 0 {
                let mut painted = draw(&world, &Settings { size: Some(SIZE), ..lit(Volume) });
                let verdict = reference.paint(&picture.rgba, &mut painted.rgba);
                let path = save(&format!("ship {seed} {name}"), &painted);
                failures.push(format!("ship {seed} ({}): {verdict:?}, see {}", ship.description, path.display()));
            }
        }
    }
    assert!(failures.is_empty() && at_stake > 0, "with {at_stake} pixels at stake:\n{}", failures.join("\n"));
}
