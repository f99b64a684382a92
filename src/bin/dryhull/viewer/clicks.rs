//! A click on a door opens or shuts it. With Shift, a click on any wall makes a breach. On a raft, a click
//! places a block, and with Shift it takes one away.

use anyhow::Result;
use dryhull::scene::Boat;
use dryhull::sea::Breach;
use egui::Response;

use super::state::State;

/// A breach is a square with this share of its boat's length as its side: 12 cm in a rowboat.
const BREACH_SIDE: f64 = 0.03;
/// It has no more square metres than this.
const LARGEST_BREACH: f64 = 1.0;
/// The cubic metres a second that are bailed from a raft with no hole under the sea. That dries it in a few seconds.
const RAFT_BAIL: f64 = 1.0;

/// `picture` is the area that the world's camera fills.
pub fn act(state: &mut State, picture: &Response) {
    let Some(pointer) = picture.interact_pointer_pos().filter(|_| picture.clicked()) else { return };
    let (world, pixel) = (&mut state.world, (pointer - picture.rect.min) * picture.ctx.pixels_per_point());
    let ray = world.camera.ray(world.size, [pixel.x, pixel.y].map(f64::from));
    let Some(pick) = world.pick(world.camera.eye, ray) else { return };
    let (boat, has_shift) = (&mut world.boats[pick.boat], picture.ctx.input(|input| input.modifiers.shift));
    if let Some([struck, before]) = pick.blocks {
        let outcome = set_block(boat, if has_shift { struck } else { before }, !has_shift);
        state.edits += 1;
        return state.report(outcome);
    }
    let text = match pick.door {
        _ if has_shift && boat.asset.hull().is_some() => {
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

fn set_block(boat: &mut Boat, block: [i32; 3], is_there: bool) -> Result<String> {
    boat.replace_asset(boat.asset.with_block(block, is_there)?);
    let freeboard = boat.asset.trim().zip(boat.asset.hull()).and_then(|(trim, hull)| trim.freeboard(hull));
    let is_holed = freeboard.is_some_and(|height| height < 0.0);
    boat.bail = if is_holed { 0.0 } else { RAFT_BAIL };
    let (done, state) = (if is_there { "placed" } else { "removed" }, if is_holed { "holed" } else { "being bailed" });
    Ok(format!("{done} block {block:?}: the raft is {state}"))
}
