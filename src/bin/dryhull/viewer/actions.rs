//! The keys: one table both runs them and lists them on screen.

use clap::ValueEnum;
use dryhull::hull::LidShape;
use dryhull::render::Draw;
use dryhull::scene::{Technique, World};
use egui::{Context, Event, Key};

use super::camera::{self, Mode};
use super::state::State;
use crate::input::Input;
use crate::look::{Overlay, Shown};

pub struct Binding {
    /// The keys as they are listed.
    pub name: &'static str,
    pub does: &'static str,
    keys: &'static [Key],
    /// Given which of `keys` was pressed, and the frame's draws.
    run: fn(&mut State, usize, &[Draw]),
}

const fn bind(
    name: &'static str,
    does: &'static str,
    keys: &'static [Key],
    run: fn(&mut State, usize, &[Draw]),
) -> Binding {
    Binding { name, does, keys, run }
}

/// For what is held rather than pressed.
const fn list(name: &'static str, does: &'static str) -> Binding {
    bind(name, does, &[], |_, _, _| {})
}

/// In the order of [`Technique::ALL`], then one for each boat's own.
const DIGITS: [Key; 10] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9, Key::Num0];

pub const BINDINGS: &[Binding] = &[
    bind("1-9", "technique", &DIGITS, |state, key, _| state.look.technique = Technique::ALL.get(key).copied()),
    bind("X", "divider", &[Key::X], |state, _, _| toggle_divider(state)),
    bind("T", "its right side", &[Key::T], |state, _, _| {
        state.look.versus = Some(state.look.versus.map_or(Technique::None, |shown| after(&Technique::ALL, shown)));
    }),
    bind("L", "lid shape", &[Key::L], |state, _, _| {
        state.look.lid = Some(after(&[LidShape::Flat, LidShape::Sheer], state.look.lid.unwrap_or_default()));
    }),
    bind("V", "view", &[Key::V], |state, _, _| state.set_view(after(Shown::value_variants(), state.look.view))),
    bind("B N", "step draws", &[Key::B, Key::N], |state, key, draws| step_draw(state, draws, key == 1)),
    bind("M", "mute draw", &[Key::M], |state, _, _| {
        state.look.stop_after.iter().for_each(|&draw| toggle(&mut state.look.skip, draw));
    }),
    bind("F1-F4", "overlays", &[Key::F1, Key::F2, Key::F3, Key::F4], |state, key, _| {
        toggle(&mut state.look.overlay, Overlay::value_variants()[key]);
    }),
    bind("G", "spaces", &[Key::G], |state, _, _| state.shows_spaces ^= true),
    bind("Space", "pause", &[Key::Space], |state, _, _| state.is_paused ^= true),
    bind(", .", "step time", &[Key::Comma, Key::Period], |state, key, _| step_time(state, key == 1)),
    bind("R", "restart", &[Key::R], |state, _, _| state.restart()),
    bind("C", "camera", &[Key::C], |state, _, _| state.set_camera(after(&Mode::ALL, state.camera))),
    list("Drag, wheel", "look"),
    list("Click", "door, block"),
    list("Shift click", "breach"),
    list("WASDQE", "move"),
    list("Arrows", "steer"),
    list("Drop", "a model"),
    bind("P", "screenshot", &[Key::P], |state, _, _| state.wanted.screenshot = true),
    bind("K", "keep scene", &[Key::K], |state, _, _| state.save_scene()),
    bind("F9", "RenderDoc", &[Key::F9], |state, _, _| state.wanted.capture = true),
    bind("F5", "new surface", &[Key::F5], |state, _, _| state.wanted.new_surface = true),
    bind("H", "hide", &[Key::H], |state, _, _| state.has_controls ^= true),
    bind("Esc", "quit", &[Key::Escape], |state, _, _| {
        state.wanted.quit = state.notice.take_if(|it| it.is_error).is_none()
    }),
];

/// Acts on this frame's keys and dropped files. Returns whether a key or a button is held, or the camera
/// moves by itself.
pub fn from_keys(context: &Context, state: &mut State, draws: &[Draw], seconds: f64) -> bool {
    // A field loses its focus before it sees Escape or Enter, so the last frame's focus counts too.
    let was_typing = context.data_mut(|data| std::mem::take(data.get_temp_mut_or_default::<bool>(typing())));
    let input = context.input(Clone::clone);
    if let Some(file) = input.raw.dropped_files.first() {
        state.open(Input::new(file.path()));
    }
    let mut is_falling = false;
    if !was_typing && !context.text_edit_focused() {
        for event in &input.events {
            let &Event::Key { key, physical_key, pressed: true, modifiers, .. } = event else { continue };
            // The digits need Shift on some layouts, so they go by their place.
            let key = physical_key.filter(|key| DIGITS.contains(key)).unwrap_or(key);
            for binding in BINDINGS.iter().filter(|_| !modifiers.command && !modifiers.alt) {
                if let Some(index) = binding.keys.iter().position(|&bound| bound == key) {
                    (binding.run)(state, index, draws);
                }
            }
        }
        // A tap still does something when the picture was standing still.
        let seconds = seconds.max(World::TICK);
        if state.camera == Mode::Walk {
            is_falling = camera::walk(&mut state.world, state.boat, &input, seconds);
        } else if camera::is_flying(&input) {
            state.set_camera(Mode::Fly);
            camera::fly(&mut state.world.camera, &input, seconds);
        }
        steer(state, &input, seconds);
    }
    is_falling || input.pointer.any_down() || input.is_scrolling() || camera::is_flying(&input)
}

/// Call it after all widgets.
pub fn note_typing(context: &Context) {
    let is_typing = context.text_edit_focused();
    context.data_mut(|data| data.insert_temp(typing(), is_typing));
}

fn typing() -> egui::Id {
    egui::Id::new("typing")
}

/// The throttle stays where it is put, and the rudder springs back.
fn steer(state: &mut State, input: &egui::InputState, seconds: f64) {
    let Some(boat) = state.boat() else { return };
    boat.throttle = (boat.throttle + camera::axis(input, Key::ArrowDown, Key::ArrowUp) * seconds).clamp(-1.0, 1.0);
    if [Key::ArrowLeft, Key::ArrowRight].into_iter().any(|key| input.key_down(key) || input.key_released(key)) {
        boat.rudder = f64::from(input.key_down(Key::ArrowRight)) - f64::from(input.key_down(Key::ArrowLeft));
    }
}

pub fn toggle_divider(state: &mut State) {
    let rival = if state.technique() == Technique::None { Technique::Volume } else { Technique::None };
    state.look.versus = state.look.versus.is_none().then_some(rival);
}

pub fn step_time(state: &mut State, is_forward: bool) {
    state.is_paused = true;
    if is_forward {
        state.world.step(World::TICK);
    } else {
        state.world.seek((state.world.time - World::TICK).max(state.start.time));
    }
}

/// The whole frame lies between the last draw and the first.
fn step_draw(state: &mut State, draws: &[Draw], is_forward: bool) {
    let mut stops: Vec<_> = draws.iter().copied().map(Some).chain([None]).collect();
    if !is_forward {
        stops.reverse();
    }
    // The last stop may have gone from the frame, with another technique or view.
    let current = state.look.stop_after;
    let is_beyond = |stop: &Option<Draw>| stop.is_some() && (*stop > current) == is_forward;
    state.look.stop_after =
        if stops.contains(&current) { after(&stops, current) } else { stops.into_iter().find(is_beyond).flatten() };
}

pub fn toggle<T: PartialEq>(list: &mut Vec<T>, item: T) {
    match list.iter().position(|listed| *listed == item) {
        Some(index) => drop(list.remove(index)),
        None => list.push(item),
    }
}

/// The next of `all`, in a ring.
fn after<T: Copy + PartialEq>(all: &[T], current: T) -> T {
    all[all.iter().position(|&item| item == current).map_or(0, |index| (index + 1) % all.len())]
}
