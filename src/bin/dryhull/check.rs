//! `dryhull check`.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use dryhull::reference::Verdict;
use dryhull::scene::{Technique, World};
use serde::Serialize;

use crate::input::Kind;
use crate::output::{self, Output};
use crate::terminal::{self, count};
use crate::trial::{self, Counts, Setup, Trial};
use crate::{picture, sheet, values};

const HARD_VIEW_SIZE: [u32; 2] = [480, 270];
/// What is counted beside the chosen technique.
const BASELINES: [Technique; 4] = [Technique::None, Technique::DepthLid, Technique::StencilLid, Technique::Volume];

#[derive(clap::Args)]
#[group(id = "check")]
pub struct Args {
    /// The technique that must have no wrong pixel [default: each boat's own, which is volume unless its scene says]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = values::technique())]
    technique: Option<Technique>,
    /// Count every technique, not only the chosen one, none, two lids and volume
    #[arg(long)]
    all: bool,
    /// Paint the wrong pixels on a sheet, which without -o is a new file errors-N.png
    #[arg(long, value_parser = ["errors"])]
    view: Option<String>,
    /// Write that sheet to this PNG file
    #[arg(short, long, value_name = "FILE", value_parser = output::path("png"))]
    output: Option<PathBuf>,
    #[command(flatten)]
    setup: Setup,
}

pub fn run(args: &Args) -> Result<()> {
    let output = args.output.as_deref().map(Output::new).transpose()?;
    let loaded = args.setup.input.open()?;
    output.iter().try_for_each(|output| output.spare(&loaded.files))?;
    let situations = args.setup.situations(&loaded, loaded.kind != Kind::SceneFile, HARD_VIEW_SIZE)?;

    let chosen = args.technique.or_else(|| shared_technique(situations.iter().map(|(_, world)| world)));
    let is_counted = |technique: &Technique| args.all || BASELINES.contains(technique) || chosen == Some(*technique);
    let mut techniques: Vec<_> = Technique::ALL.into_iter().filter(is_counted).map(Some).collect();
    let column = techniques.iter().position(|&technique| technique == chosen).unwrap_or_else(|| {
        techniques.push(None);
        techniques.len() - 1
    });

    let trial = args.setup.run(&loaded, &situations, &techniques, output.is_some() || args.view.is_some())?;
    let write = |output: &Output| output.write(&picture::png(&sheet::draw(&trial)?)?);
    if let Some(output) = &output {
        write(output)?;
    } else if args.view.is_some() {
        let path = output::write_new("errors", "png", |path: &Path| write(&Output::new(path)?))?;
        terminal::note(format_args!("the wrong pixels are painted in {}", path.display()));
    }

    let total = &trial.totals()[column];
    let (technique, verdict, at_stake) = (total.name, total.verdict, trial.at_stake());
    let report = Report { technique, verdict, wrong: verdict.wrong(), at_stake, trial };
    terminal::print(&report, args.setup.json)?;
    if at_stake == 0 {
        terminal::warn(format_args!("{}: no pixel is at stake, so no leak could have shown", loaded.name));
    }
    ensure!(report.wrong == 0, "{}: {technique} has wrong pixels: {}", loaded.name, count(report.wrong));
    Ok(())
}

/// The technique of every boat, unless they differ.
fn shared_technique<'a>(worlds: impl Iterator<Item = &'a World>) -> Option<Technique> {
    let mut techniques = worlds.flat_map(|world| &world.boats).map(|boat| boat.technique);
    let first = techniques.next().unwrap_or_default();
    techniques.all(|technique| technique == first).then_some(first)
}

/// The chosen technique's counts in all views together, then every count.
#[derive(Serialize)]
struct Report {
    technique: &'static str,
    #[serde(flatten, with = "Counts")]
    verdict: Verdict,
    wrong: usize,
    at_stake: usize,
    #[serde(flatten)]
    trial: Trial,
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}\n{}: {}", self.trial, self.technique, trial::summary(self.verdict, self.at_stake))
    }
}
