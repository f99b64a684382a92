//! Tries techniques in situations, and counts their wrong pixels. `check` and `compare` both report one.

use std::fmt;

use anyhow::{Result, bail, ensure};
use dryhull::hull::LidShape;
use dryhull::reference::{Reference, Verdict};
use dryhull::render::{Picture, Renderer, Settings};
use dryhull::scene::{Technique, World};
use serde::Serialize;

use crate::device::DeviceFlags;
use crate::input::{Input, Kind, Loaded};
use crate::look::{self, DEFAULT_MSAA};
use crate::scene_flags::{self, SceneFlags};
use crate::terminal::count;
use crate::{WrongUsage, values};

/// The name of a scene's own view.
const OWN: &str = "scene";
/// The name of its boats' own techniques, where they differ.
const MIXED: &str = "mixed";

/// The flags that `check` and `compare` share.
#[derive(clap::Args)]
pub struct Setup {
    /// Use only these hard views
    #[arg(long, value_name = "NAME", value_delimiter = ',', ignore_case = true, value_parser = values::situation())]
    situation: Vec<&'static str>,
    /// The shape of every lid [default: flat]
    #[arg(long, value_name = "SHAPE", ignore_case = true, value_parser = values::lid())]
    lid: Option<LidShape>,
    /// Print the report as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub scene_flags: SceneFlags,
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    device: DeviceFlags,
}

/// A named world.
pub type Situation = (&'static str, World);

impl Setup {
    /// A scene's own view, then with `is_thorough` the hard views of its boat, at `size` unless the flags
    /// say otherwise. A model has only the hard views.
    pub fn situations(&self, loaded: &Loaded, is_thorough: bool, size: [u32; 2]) -> Result<Vec<Situation>> {
        let mut situations = Vec::new();
        if loaded.kind != Kind::Model && self.situation.is_empty() {
            let mut world = loaded.world.clone();
            self.scene_flags.reframe(loaded, &mut world);
            situations.push((OWN, world));
        }
        if is_thorough || situations.is_empty() {
            let is_wanted = |name| self.situation.is_empty() || self.situation.contains(&name);
            let views = scene_flags::situations(loaded)?.into_iter().filter(|view| is_wanted(view.name));
            situations.extend(views.map(|view| (view.name, view.world)));
            situations.iter_mut().for_each(|(_, world)| world.size = size);
        }
        if let Some(name) = self.situation.iter().find(|&name| situations.iter().all(|(shown, _)| shown != name)) {
            bail!("{}: only a large ship has the view `{name}`", loaded.name);
        }
        situations.iter_mut().try_for_each(|(_, world)| self.scene_flags.apply(world))?;
        Ok(situations)
    }

    /// Tries each technique in each situation. `None` leaves each boat its own.
    pub fn run(
        &self,
        loaded: &Loaded,
        situations: &[Situation],
        techniques: &[Option<Technique>],
        paints: bool,
    ) -> Result<Trial> {
        /// A gibibyte of pictures.
        const MAX_SHEET_PIXELS: u64 = 1 << 28;
        let pixels: u64 = situations.iter().map(|(_, world)| u64::from(world.size[0]) * u64::from(world.size[1])).sum();
        let fits = !paints || pixels * techniques.len() as u64 <= MAX_SHEET_PIXELS;
        ensure!(fits, WrongUsage("the sheet would be too large: --size is that of one picture on it".into()));
        if paints {
            loaded.decode_textures();
        }
        self.device.with_gpu(|gpu| {
            let mut renderer = Renderer::new(gpu)?;
            let settings = techniques.iter().map(|&technique| Settings {
                technique,
                lid: self.lid,
                msaa: DEFAULT_MSAA,
                ..Settings::default()
            });
            let settings: Vec<_> = settings.collect();
            let views = situations.iter().map(|situation| Row::new(&mut renderer, situation, &settings, paints));
            Ok(Trial {
                input: loaded.name.clone(),
                device: gpu.info().name.clone(),
                views: views.collect::<Result<_>>()?,
            })
        })
    }
}

#[derive(Serialize)]
pub struct Trial {
    pub input: String,
    device: String,
    pub views: Vec<Row>,
}

#[derive(Serialize)]
pub struct Row {
    #[serde(rename = "view")]
    pub name: &'static str,
    pub size: [u32; 2],
    pub at_stake: usize,
    #[serde(rename = "techniques")]
    pub cells: Vec<Cell>,
}

#[derive(Serialize)]
pub struct Cell {
    #[serde(rename = "technique")]
    pub name: &'static str,
    #[serde(flatten, with = "Counts")]
    pub verdict: Verdict,
    /// The lit picture, with its wrong pixels painted.
    #[serde(skip)]
    pub picture: Option<Picture>,
}

/// A [`Verdict`] in JSON.
#[derive(Serialize)]
#[serde(remote = "Verdict")]
pub struct Counts {
    leaks: usize,
    holes: usize,
    gaps: usize,
}

/// A verdict as a phrase.
pub fn summary(Verdict { leaks, holes, gaps }: Verdict, at_stake: usize) -> String {
    let [leaks, holes, gaps, at_stake] = [leaks, holes, gaps, at_stake].map(count);
    format!("{leaks} leaks, {holes} holes and {gaps} gaps, with {at_stake} pixels at stake")
}

impl Row {
    fn new(renderer: &mut Renderer, (name, world): &Situation, columns: &[Settings], paints: bool) -> Result<Self> {
        // The pictures come first, so that a size that the device refuses costs no rays.
        let ids = columns.iter().map(|settings| renderer.render(world, &look::for_judging(settings)));
        let ids = ids.collect::<Result<Vec<_>, _>>()?;
        let reference = Reference::new(world, world.size);
        let cells = columns.iter().zip(ids).map(|(settings, id)| {
            let mut picture = paints.then(|| renderer.render(world, settings)).transpose()?;
            let verdict = match &mut picture {
                Some(picture) => reference.paint(&id.rgba, &mut picture.rgba),
                None => reference.judge(&id.rgba),
            };
            Ok(Cell { name: settings.technique.map_or(MIXED, Technique::name), verdict, picture })
        });
        let cells = cells.collect::<Result<_>>()?;
        Ok(Self { name, size: world.size, at_stake: reference.at_stake(), cells })
    }
}

impl Trial {
    pub fn at_stake(&self) -> usize {
        self.views.iter().map(|row| row.at_stake).sum()
    }

    /// Each technique's wrong pixels in all views together.
    pub fn totals(&self) -> Vec<Cell> {
        let total = |(column, first): (usize, &Cell)| {
            let verdict = self.views.iter().map(|row| row.cells[column].verdict).sum();
            Cell { name: first.name, verdict, picture: None }
        };
        self.views.iter().take(1).flat_map(|row| row.cells.iter().enumerate()).map(total).collect()
    }
}

impl fmt::Display for Trial {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let totals = self.totals();
        let line = |name: &str, at_stake, cells: &[Cell]| {
            let cells = cells
                .iter()
                .map(|Cell { verdict, .. }| [verdict.leaks, verdict.holes, verdict.gaps].map(count).join(" / "));
            [name.into(), count(at_stake)].into_iter().chain(cells).collect()
        };
        let head = ["view", "at stake"].into_iter().chain(totals.iter().map(|cell| cell.name));
        let mut lines: Vec<Vec<String>> = vec![head.map(Into::into).collect()];
        lines.extend(self.views.iter().map(|row| line(row.name, row.at_stake, &row.cells)));
        if self.views.len() > 1 {
            lines.push(line("all", self.at_stake(), &totals));
        }

        writeln!(out, "{}: leaks / holes / gaps, on {}", self.input, self.device)?;
        let width = |column: usize| lines.iter().map(|line| line[column].len()).max().unwrap_or(0);
        for line in &lines {
            write!(out, "{:1$}", line[0], width(0))?;
            (1..line.len()).try_for_each(|column| write!(out, "   {:>1$}", line[column], width(column)))?;
            writeln!(out)?;
        }
        Ok(())
    }
}
