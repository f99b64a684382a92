//! A click on a door opens or shuts it. With Shift, a click on any wall makes a breach.

use dryhull::sea::Breach;
use egui::Response;

use super::state::State;

/// A breach is a square with this share of its boat's length as its side: 12 cm in a rowboat.
const BREACH_SIDE: f64 = 0.03;
/// It has no more square metres than this.
const LARGEST_BREACH: f64 = 1.0;

/// `picture` is the area that the world's camera fills.
pub fn act(state: &mut State, picture: &Response) {
    let Some(pointer) = picture.interact_pointer_pos().filter(|_| picture.clicked()) else { return };
    let (world, pixel) = (&mut state.world, (pointer - picture.rect.min) * picture.ctx.pixels_per_point());
    let ray = world.camera.ray(world.size, [pixel.x, pixel.y].map(f64::from));
    let Some(pick) = world.pick(world.camera.eye, ray) else { return };
    let boat = &mut world.boats[pick.boat];
    let text = match pick.door {
        _ if picture.ctx.input(|input| input.modifiers.shift) && boat.asset.hull().is_some() => {
            let area = (BREACH_SIDE * boat.length()).powi(2).min(LARGEST_BREACH) as f32;
            boat.breaches.push(Breach { position: pick.position, area });
            format!("made a breach of {area:.3} m2 in boat {}", pick.boat)
        }
        Some(door) => {
            let was_open = boat.is_open(door);
            boat.set_door(door, if was_open { 0.0 } else { 1.0 });
            format!("{} door {door} of boat {}", if was_open { "shut" } else { "opened" }, pick.boat)
        }
        None => return,
    };
    state.edits += 1;
    state.report(Ok(text));
}
