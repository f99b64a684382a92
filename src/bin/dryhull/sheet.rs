//! A trial as one labelled picture: techniques across, situations down.

use ab_glyph::{Font, FontRef, ScaleFont, point};
use anyhow::Result;
use dryhull::reference::Verdict;
use dryhull::render::Picture;

use crate::terminal::count;
use crate::trial::{Cell, Trial};
use crate::values;

type Colour = [u8; 3];

const PAPER: Colour = [22, 27, 34];
const INK: Colour = [236, 240, 245];
const FAINT: Colour = [150, 160, 172];
const LEAK: Colour = [255, 110, 255];
const HOLE: Colour = [255, 235, 60];
const GAP: Colour = [70, 235, 255];
const RIGHT: Colour = [100, 220, 130];

pub fn draw(trial: &Trial) -> Result<Picture> {
    let totals = trial.totals();
    let [width, height] = trial.views.first().map_or([0; 2], |row| row.size);
    // Everything is measured in the height of a line of small text, and a column holds the longest label.
    let line = (width / 15).clamp(14, 40);
    let (gap, large) = (line / 3, line * 3 / 2);
    let (column, row) = (width.max(line * 19) + gap, height.max(2 * large) + line + 2 * gap);
    let (left, top) = (line * 19 / 2, line + large + line + 2 * gap);
    let bottom = top + row * trial.views.len() as u32 + gap;
    let x_of = |index: usize| left + column * index as u32;
    let size = [x_of(totals.len().max(3)) + line - gap, bottom + large + 4 * line];
    let mut sheet = Canvas::new(size)?;

    for (index, total) in totals.iter().enumerate() {
        let x = x_of(index);
        sheet.write(total.name, [x, line], large, INK);
        sheet.write(total.name.parse().map_or("each boat's own", values::summary), [x, line + large], line, FAINT);
        sheet.write_counts(total, [x, bottom + (large - line) * 3 / 4], line);
    }
    for (view, y) in trial.views.iter().zip((top..).step_by(row as usize)) {
        let middle = y + height.max(2 * large) / 2;
        sheet.write(view.name, [line, middle - large], large, INK);
        sheet.write(&format!("{} at stake", count(view.at_stake)), [line, middle + gap / 2], line, FAINT);
        for (index, cell) in view.cells.iter().enumerate() {
            cell.picture.iter().for_each(|picture| sheet.paste(picture, [x_of(index), y]));
            sheet.write_counts(cell, [x_of(index), y + height + gap / 2], line);
        }
    }
    sheet.write("in all", [line, bottom], large, INK);

    let legend = [
        [("leak", LEAK), (": sea that must be dry   ", FAINT)],
        [("hole", HOLE), (": sea that is missing   ", FAINT)],
        [("gap", GAP), (": the void under the sea", FAINT)],
    ];
    let y = bottom + large + line;
    legend.iter().flatten().fold(left, |x, &(text, colour)| sheet.write(text, [x, y], line, colour));
    sheet.write(&trial.input, [left, y + line + gap], line, FAINT);
    Ok(sheet.picture)
}

struct Canvas {
    picture: Picture,
    font: FontRef<'static>,
}

impl Canvas {
    fn new(size: [u32; 2]) -> Result<Self> {
        let [red, green, blue] = PAPER;
        let rgba = [red, green, blue, 255].repeat(size[0] as usize * size[1] as usize);
        Ok(Self { picture: Picture { size, rgba }, font: FontRef::try_from_slice(epaint_default_fonts::HACK_REGULAR)? })
    }

    /// Copies in a picture that fits, with its top left corner at `[x, y]`.
    fn paste(&mut self, other: &Picture, [x, y]: [u32; 2]) {
        for (row, y) in other.rgba.chunks_exact(other.size[0] as usize * 4).zip(y..) {
            let start = self.offset(x, y);
            self.picture.rgba[start..][..row.len()].copy_from_slice(row);
        }
    }

    fn write_counts(&mut self, cell: &Cell, [mut x, y]: [u32; 2], height: u32) {
        let Verdict { leaks, holes, gaps } = cell.verdict;
        if cell.verdict.wrong() == 0 {
            self.write("no wrong pixel", [x, y], height, RIGHT);
        }
        for (pixels, kind, colour) in [(leaks, "leak", LEAK), (holes, "hole", HOLE), (gaps, "gap", GAP)] {
            if pixels > 0 {
                let plural = if pixels == 1 { "" } else { "s" };
                x = self.write(&format!("{} {kind}{plural} ", count(pixels)), [x, y], height, colour);
            }
        }
    }

    /// Writes one line with its top left corner at `[x, y]`, and returns where it ends.
    fn write(&mut self, text: &str, [x, y]: [u32; 2], height: u32, colour: Colour) -> u32 {
        let font = self.font.clone().into_scaled(height as f32);
        let mut pen = point(x as f32, (y as f32 + font.ascent()).round());
        for mut glyph in text.chars().map(|letter| font.scaled_glyph(letter)) {
            glyph.position = pen;
            pen.x += font.h_advance(glyph.id);
            if let Some(outline) = font.outline_glyph(glyph) {
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, cover| self.blend(corner.x as u32 + x, corner.y as u32 + y, colour, cover));
            }
        }
        pen.x as u32
    }

    fn blend(&mut self, x: u32, y: u32, colour: Colour, cover: f32) {
        if x < self.picture.size[0] && y < self.picture.size[1] {
            let start = self.offset(x, y);
            for (old, new) in self.picture.rgba[start..].iter_mut().zip(colour) {
                *old = (f32::from(*old) + (f32::from(new) - f32::from(*old)) * cover.min(1.0)).round() as u8;
            }
        }
    }

    fn offset(&self, x: u32, y: u32) -> usize {
        (y as usize * self.picture.size[0] as usize + x as usize) * 4
    }
}
