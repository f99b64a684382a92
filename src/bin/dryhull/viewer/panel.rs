//! The controls: a panel at the side, and a bar with the clock and the keys.

use clap::ValueEnum;
use dryhull::gpu::{DeviceInfo, PassTime};
use dryhull::hull::{LidShape, Up};
use dryhull::render::Renderer;
use dryhull::scene::{Motion, Scene, Technique, World};
use dryhull::sea::{DENSITY, Wind};
use egui::{CollapsingHeader, ComboBox, DragValue, Grid, Key, Panel, RichText, ScrollArea, Slider, TextEdit, Ui};

use super::actions::{self, BINDINGS};
use super::camera::Mode;
use super::state::State;
use crate::input::Input;
use crate::look::{self, Shown};
use crate::values;

const WIDTH: f32 = 250.0;

pub fn show(ui: &mut Ui, state: &mut State, renderer: &Renderer, device: &DeviceInfo) {
    Panel::right("controls").exact_size(WIDTH).resizable(false).show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            vertical_axis(ui, state);
            section(ui, "Technique", true, |ui| techniques(ui, state));
            section(ui, "View", true, |ui| view(ui, state));
            section(ui, "Draws and GPU time", true, |ui| draws(ui, state, renderer));
            section(ui, "Sea and boat", false, |ui| {
                let is_edited = wind(ui, state) | boat(ui, state);
                state.edits += u64::from(is_edited);
            });
            section(ui, "Open and save", false, |ui| files(ui, state));
            ui.small(format!("{}\n{}", device.name, device.driver));
        });
    });
    Panel::bottom("clock and keys").resizable(false).show(ui, |ui| {
        ui.add_space(4.0);
        ui.horizontal(|ui| clock(ui, state));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(10.0, 0.0);
            ui.spacing_mut().interact_size.y = 14.0;
            for binding in BINDINGS {
                let mut text = egui::text::LayoutJob::default();
                let key = RichText::new(format!("{} ", binding.name))
                    .size(11.0)
                    .color(egui::Color32::from_rgb(255, 214, 130));
                for part in [key, RichText::new(binding.does).size(11.0)] {
                    part.append_to(&mut text, ui.style(), Default::default(), egui::Align::Center);
                }
                ui.add(egui::Label::new(text).extend());
            }
        });
    });
}

fn section(ui: &mut Ui, title: &str, is_open: bool, content: impl FnOnce(&mut Ui)) {
    CollapsingHeader::new(RichText::new(title).strong()).default_open(is_open).show_unindented(ui, content);
}

/// A dropped model cannot say which way is up.
fn vertical_axis(ui: &mut Ui, state: &mut State) {
    let Some(chosen) = state.input.up(&state.start) else { return };
    ui.horizontal(|ui| {
        ui.label("This model has");
        for (up, name) in [(Up::Y, "Y up"), (Up::Z, "Z up")] {
            if ui.selectable_label(up == chosen, name).clicked() && up != chosen {
                state.open(state.input.with_up(up));
            }
        }
    });
}

fn techniques(ui: &mut Ui, state: &mut State) {
    let chosen = state.technique();
    Grid::new("techniques").spacing([0.0, 1.0]).show(ui, |ui| {
        for (index, technique) in Technique::ALL.into_iter().enumerate() {
            let button = ui.selectable_label(technique == chosen, format!("{} {technique}", index + 1));
            if button.on_hover_text(values::summary(technique)).clicked() {
                state.look.technique = Some(technique);
            }
            if index % 2 == 1 {
                ui.end_row();
            }
        }
        ui.selectable_value(&mut state.look.technique, None, "0 each boat's own");
    });
    ui.horizontal(|ui| {
        if ui.checkbox(&mut state.look.versus.is_some(), "versus").changed() {
            actions::toggle_divider(state);
        }
        if let Some(right) = &mut state.look.versus {
            ComboBox::from_id_salt("versus").selected_text(right.name()).height(400.0).show_ui(ui, |ui| {
                Technique::ALL
                    .into_iter()
                    .for_each(|technique| drop(ui.selectable_value(right, technique, technique.name())));
            });
        }
    });
    ui.horizontal(|ui| {
        ui.label("lid");
        let chosen = state.look.lid.or(state.boat().map(|boat| boat.lid));
        for shape in [LidShape::Flat, LidShape::Sheer] {
            if ui.selectable_label(chosen == Some(shape), values::lid_name(shape)).clicked() {
                state.look.lid = Some(shape);
            }
        }
        ui.menu_button("mistakes…", |ui| switches(ui, &mut state.look.mistake));
    });
}

fn view(ui: &mut Ui, state: &mut State) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for view in Shown::value_variants() {
            if ui.selectable_label(state.look.view == *view, look::name(view)).clicked() {
                state.set_view(*view);
            }
        }
    });
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for mode in Mode::ALL {
            if ui.selectable_label(state.camera == mode, mode.name()).clicked() {
                state.set_camera(mode);
            }
        }
        ui.menu_button("overlays…", |ui| {
            switches(ui, &mut state.look.overlay);
            ui.checkbox(&mut state.shows_spaces, "spaces");
        });
    });
}

fn switches<T: ValueEnum + Copy + PartialEq>(ui: &mut Ui, chosen: &mut Vec<T>) {
    for value in T::value_variants() {
        if ui.checkbox(&mut chosen.contains(value), look::name(value)).changed() {
            actions::toggle(chosen, *value);
        }
    }
}

fn draws(ui: &mut Ui, state: &mut State, renderer: &Renderer) {
    let time = |ui: &mut Ui, milliseconds: Option<f64>| {
        ui.monospace(milliseconds.map(|milliseconds| format!("{milliseconds:7.2} ms")).unwrap_or_default());
        ui.end_row();
    };
    let sum = |is_counted: &dyn Fn(&PassTime) -> bool| {
        let passes = renderer.times().iter().filter(|pass| is_counted(pass));
        passes.map(|pass| pass.time.as_secs_f64() * 1e3).reduce(|sum, time| sum + time)
    };
    let look = &mut state.look;
    Grid::new("draws").spacing([2.0, 1.0]).min_col_width(0.0).show(ui, |ui| {
        let mut is_past = false;
        for &draw in renderer.draws() {
            if ui.checkbox(&mut !look.skip.contains(&draw), "").on_hover_text("Switch it off or on").changed() {
                actions::toggle(&mut look.skip, draw);
            }
            let name = if is_past { RichText::new(draw.name()).weak() } else { draw.name().into() };
            ui.selectable_value(&mut look.stop_after, Some(draw), name).on_hover_text(draw.summary().trim());
            is_past |= look.stop_after == Some(draw);
            time(ui, sum(&|pass| pass.name == draw.name()));
        }
        for name in ["output", "interface"] {
            ui.label("");
            ui.weak(format!(" {name}"));
            time(ui, sum(&|pass| pass.name == name));
        }
        ui.label("");
        ui.selectable_value(&mut look.stop_after, None, "the whole frame");
        time(ui, sum(&|pass| pass.depth == 0));
    });
}

fn wind(ui: &mut Ui, state: &mut State) -> bool {
    let calm = Wind { speed: 0.0, ..Default::default() };
    let mut wind = state.world.wind().unwrap_or(calm);
    let is_edited = ui.add(slider(&mut wind.speed, 0.0, 25.0, "wind").suffix(" m/s")).changed()
        | ui.add(slider(&mut wind.direction, 0.0, 360.0, "toward").suffix("°")).changed();
    if is_edited && let Err(error) = state.world.set_wind(Some(wind)) {
        state.report(Err(error.into()));
    }
    is_edited
}

fn boat(ui: &mut Ui, state: &mut State) -> bool {
    const SPACES_LISTED: usize = 4;

    let last = state.world.boats.len().saturating_sub(1);
    if last > 0 && ui.add(DragValue::new(&mut state.boat).range(0..=last).speed(0.1).prefix("boat ")).changed() {
        state.set_camera(state.camera);
    }
    let Some(boat) = state.boat() else { return false };
    let Some(room) = boat.asset.hull().map(|hull| f64::from(hull.figures().enclosed_volume) * boat.pose.scale.powi(3))
    else {
        return false;
    };
    let mut is_edited = ui.add(slider(&mut boat.throttle, -1.0, 1.0, "throttle")).changed()
        | ui.add(slider(&mut boat.rudder, -1.0, 1.0, "rudder")).changed()
        | ui.add(slider(&mut boat.load, 0.0, (room * DENSITY).ceil(), "load").suffix(" kg")).changed();
    for (space, share) in boat.flood.iter_mut().enumerate().take(SPACES_LISTED) {
        let name = if space == 0 { "flood".into() } else { format!("space {space}") };
        is_edited |= ui.add(slider(share, 0.0, 1.0, &name).fixed_decimals(2)).changed();
    }
    ui.horizontal(|ui| {
        let (mut floats, mut bails) = (boat.motion == Motion::Float, boat.bail > 0.0);
        is_edited |= ui.checkbox(&mut floats, "floats").changed() | ui.checkbox(&mut boat.sealed, "sealed").changed();
        boat.motion = if floats { Motion::Float } else { Motion::Fixed };
        if ui.checkbox(&mut bails, "bail").changed() {
            // It empties a full boat in twenty seconds.
            boat.bail = if bails { room / 20.0 } else { 0.0 };
        }
    });
    is_edited
}

/// One that leaves a scene's own value alone, even outside its range.
fn slider<'a>(value: &'a mut f64, least: f64, most: f64, name: &str) -> Slider<'a> {
    Slider::new(value, least..=most).clamping(egui::SliderClamping::Edits).text(name)
}

fn files(ui: &mut Ui, state: &mut State) {
    ui.horizontal_wrapped(|ui| {
        for name in Scene::built_in_names() {
            if ui.selectable_label(state.name == name, name).clicked() {
                state.open(Input::new(name));
            }
        }
    });
    let field = ui.add(TextEdit::singleline(&mut state.typed_path).hint_text("Drop a file, or type its path"));
    if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) && !state.typed_path.trim().is_empty() {
        state.open(Input::new(state.typed_path.trim().trim_matches(['"', '\''])));
    }

    ui.horizontal(|ui| {
        state.wanted.screenshot |= ui.button("Screenshot").clicked();
        if ui.button("Save scene").clicked() {
            state.save_scene();
        }
        state.wanted.capture |= ui.button("Capture").on_hover_text("A RenderDoc capture").clicked();
    });
}

fn clock(ui: &mut Ui, state: &mut State) {
    const AHEAD: f64 = 30.0;
    if ui.button("⏮").on_hover_text("One tick back").clicked() {
        actions::step_time(state, false);
    }
    state.is_paused ^= ui.button(if state.is_paused { "▶" } else { "⏸" }).clicked();
    if ui.button("⏭").on_hover_text("One tick on").clicked() {
        actions::step_time(state, true);
    }
    let (start, mut time) = (state.start.time, state.world.time);
    // The end moves in whole steps, so that it never runs away from a drag.
    let end = start + ((state.furthest - start) / AHEAD).ceil().max(1.0) * AHEAD;
    ui.spacing_mut().slider_width = (ui.available_width() - 80.0).max(20.0);
    if ui.add(slider(&mut time, start, end, "").fixed_decimals(2).suffix(" s")).changed() {
        state.is_paused = true;
        state.world.seek(time.min(end - World::TICK));
    }
}
