//! `dryhull compare`.

use std::path::PathBuf;

use anyhow::Result;
use dryhull::scene::{Technique, World};

use crate::output::{self, Output};
use crate::trial::Setup;
use crate::{picture, sheet, terminal, values};

const PICTURE_SIZE: [u32; 2] = [256, 144];

#[derive(clap::Args)]
#[group(id = "compare")]
pub struct Args {
    /// The PNG file to write. --size is that of each picture on it, 256x144 by default
    #[arg(short, long, value_name = "FILE", value_parser = output::path("png"))]
    output: PathBuf,
    /// The techniques, from left to right [default: all, with window-mask only for a boat with windows]
    #[arg(long, value_name = "NAME", value_delimiter = ',', ignore_case = true, value_parser = values::technique())]
    technique: Vec<Technique>,
    #[command(flatten)]
    setup: Setup,
}

pub fn run(args: &Args) -> Result<()> {
    let output = Output::new(&args.output)?;
    let loaded = args.setup.input.open()?;
    output.spare(&loaded.files)?;
    let situations = args.setup.situations(&loaded, true, PICTURE_SIZE)?;
    let applies = |&technique: &Technique| technique != Technique::WindowMask || has_windows(&loaded.world);
    let techniques: Vec<_> = match &args.technique[..] {
        [] => Technique::ALL.into_iter().filter(applies).map(Some).collect(),
        chosen => chosen.iter().copied().map(Some).collect(),
    };
    let trial = args.setup.run(&loaded, &situations, &techniques, true)?;
    output.write(&picture::png(&sheet::draw(&trial)?)?)?;
    terminal::print(&trial, args.setup.json)
}

fn has_windows(world: &World) -> bool {
    let hulls = world.assets().filter_map(|asset| asset.hull());
    hulls.flat_map(|hull| hull.openings()).any(|opening| opening.kind.is_window())
}
