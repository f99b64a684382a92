//! What lies on the picture itself: the camera's drags, the divider, the caption and notices.

use dryhull::render::Draw;
use egui::{
    Align2, Color32, CursorIcon, FontId, Frame, Id, Pos2, ProgressBar, Rect, RichText, Sense, Stroke, Ui, pos2, vec2,
};

use super::actions;
use super::clicks;
use super::judge::Judge;
use super::spaces;
use super::state::State;
use crate::look::{self, Shown};
use crate::trial;

const SHADE: Color32 = Color32::from_black_alpha(190);
const MARGIN: f32 = 8.0;

pub fn show(ui: &mut Ui, state: &mut State, judge: &Judge, warnings: &[String]) {
    // The picture fills what the controls leave free.
    let free = ui.available_rect_before_wrap();
    let pixels = free.size() * ui.pixels_per_point();
    state.world.size = [pixels.x, pixels.y].map(|side| side.round().max(1.0) as u32);
    if let Some(finding) = judge.finding(state) {
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        ui.painter().image(finding.paint.id(), free, whole, Color32::WHITE);
    }
    let area = ui.interact(free, Id::new("picture"), Sense::CLICK | Sense::DRAG);
    clicks::act(state, &area);
    let scroll = if area.hovered() { ui.input(|input| input.smooth_scroll_delta.y) } else { 0.0 };
    state.camera.point(&mut state.world.camera, &area, scroll);
    if let Some(boat) = state.world.boats.get(state.boat).filter(|_| state.shows_spaces) {
        spaces::show(&ui.painter().with_clip_rect(free), free, &state.world.camera, boat);
    }
    divider(ui, state, free);

    let mut lines = if state.has_controls { caption(state, judge, warnings) } else { Vec::new() };
    if ui.input(|input| !input.raw.hovered_files.is_empty()) {
        lines = vec![RichText::new("Drop it to see it afloat").heading()];
    }
    if !lines.is_empty() {
        card(ui, "caption", free, Align2::CENTER_TOP, |ui| lines.into_iter().for_each(|line| drop(ui.label(line))));
    }
    if let Some(loading) = &state.loading {
        card(ui, "progress", free, Align2::CENTER_CENTER, |ui| {
            ui.label(format!("{} {}", if loading.progress() > 0.0 { "Baking" } else { "Reading" }, loading.name));
            ui.add(ProgressBar::new(loading.progress()).desired_width(240.0).show_percentage());
        });
    }
    let mut is_dismissed = false;
    if let Some(notice) = state.notice.as_ref().filter(|notice| state.has_controls || notice.is_error) {
        card(ui, "notice", free, Align2::CENTER_BOTTOM, |ui| {
            ui.colored_label(if notice.is_error { Color32::LIGHT_RED } else { Color32::WHITE }, &notice.text);
            is_dismissed = notice.is_error && ui.button("Dismiss").clicked();
        });
    }
    state.notice.take_if(|_| is_dismissed);
    actions::note_typing(ui.ctx());
}

fn caption(state: &State, judge: &Judge, warnings: &[String]) -> Vec<RichText> {
    let look = &state.look;
    let mut lines = Vec::new();
    if let Some(draw) = look.stop_after {
        let muted = if look.skip.contains(&draw) { " (muted)" } else { "" };
        lines.push(RichText::new(format!("After {draw}{muted}: {}", Draw::summary(draw).trim())).strong());
    }
    lines.extend(look.view.legend().map(|legend| format!("{}: {legend}", look::name(&look.view)).into()));
    lines.extend(state.shows_spaces.then(|| spaces::LEGEND.into()));
    if look.view == Shown::Errors {
        let text = match judge.finding(state) {
            Some(found) => trial::summary(found.verdict, found.at_stake),
            None if state.is_paused => "Counting…".into(),
            None => "Pause to count wrong pixels".into(),
        };
        lines.push(RichText::new(text).strong());
    }
    lines.extend(warnings.iter().take(3).map(|warning| RichText::new(warning).color(Color32::YELLOW)));
    lines
}

fn divider(ui: &mut Ui, state: &mut State, free: Rect) {
    let Some(right) = state.look.versus else { return };
    let x_of = |share: f64| free.left() + free.width() * share as f32;
    let grip =
        Rect::from_x_y_ranges(x_of(state.look.divider) - MARGIN..=x_of(state.look.divider) + MARGIN, free.y_range());
    let grip = ui.interact(grip, Id::new("divider"), Sense::DRAG).on_hover_cursor(CursorIcon::ResizeHorizontal);
    if let Some(pointer) = grip.interact_pointer_pos() {
        let share = ((pointer.x - free.left()) / free.width().max(1.0)).clamp(0.0, 1.0);
        state.look.divider = (f64::from(share) * 1000.0).round() / 1000.0;
    }

    let (painter, x) = (ui.painter().with_clip_rect(free), x_of(state.look.divider));
    painter.vline(x, free.y_range(), Stroke::new(2.0, Color32::WHITE));
    let knob = pos2(x, free.top() + free.height() * 0.85);
    painter.circle(knob, MARGIN, SHADE, Stroke::new(2.0, Color32::WHITE));
    for (technique, side, anchor) in
        [(state.technique(), -2.5, Align2::RIGHT_CENTER), (right, 2.5, Align2::LEFT_CENTER)]
    {
        let text = painter.layout_no_wrap(technique.name().into(), FontId::proportional(15.0), Color32::WHITE);
        let place = anchor.anchor_size(knob + vec2(side * MARGIN, 0.0), text.size());
        painter.rect_filled(place.expand(4.0), 4.0, SHADE);
        painter.galley(place.min, text, Color32::WHITE);
    }
}

fn card(ui: &Ui, id: &str, within: Rect, place: Align2, content: impl FnOnce(&mut Ui)) {
    let within = within.shrink(MARGIN);
    let area = egui::Area::new(Id::new(id)).pivot(place).fixed_pos(place.pos_in_rect(&within)).fade_in(false);
    area.show(ui.ctx(), |ui| {
        Frame::new().fill(SHADE).corner_radius(4.0).inner_margin(MARGIN).show(ui, |ui| {
            ui.set_max_width((within.width() - 2.0 * MARGIN).max(50.0));
            content(ui);
        });
    });
}
