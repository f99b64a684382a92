//! `dryhull bake`.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use anyhow::Result;
use dryhull::hull::{Hull, LidShape};
use serde::Serialize;

use crate::input::{self, Overrides};
use crate::output::{self, Output};
use crate::terminal;

#[derive(clap::Args)]
pub struct Args {
    /// A .glb, .gltf, .fbx, .obj or .stl file, or a built-in model such as builtin:rowboat
    model: PathBuf,
    /// The .dryhull file to write
    #[arg(short, long, value_name = "FILE", required_unless_present = "export", value_parser = output::path("dryhull"))]
    output: Option<PathBuf>,
    /// Write the lids, the dry volume's surface, the spaces and the openings as a GLB file
    #[arg(long, value_name = "FILE", value_parser = output::path("glb"))]
    export: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(args: &Args) -> Result<()> {
    let [export, output] = [&args.export, &args.output].map(|path| path.as_deref().map(Output::new).transpose());
    let (export, output) = (export?, output?);
    let asset = terminal::with_progress(|progress| args.overrides.load(&args.model, None, progress))?;
    let notes = asset.notes();
    notes.iter().for_each(terminal::note);
    let hull = asset.require_hull()?;
    let warnings = asset.warnings();
    warnings.iter().for_each(terminal::warn);

    let mut taken = input::files_of(&asset);
    output.iter().try_for_each(|output| output.spare(&taken))?;
    taken.extend(args.output.clone());
    // The export goes first, so that its failure leaves an earlier hull as it was.
    if let Some(export) = export {
        export.spare(&taken)?;
        export.write(&hull.to_glb())?;
    }
    if let Some(output) = output {
        output.write(&hull.to_bytes())?;
    }
    let triangles = asset.model().mesh.triangles.len();
    let report =
        Report { model: asset.name(), triangles, bow: asset.bow().name(), notes, warnings, hull: Findings::of(hull) };
    terminal::print(&report, args.json)
}

#[derive(Serialize)]
struct Report<'a> {
    model: &'a str,
    triangles: usize,
    bow: &'static str,
    #[serde(flatten)]
    hull: Findings,
    notes: Vec<String>,
    warnings: Vec<String>,
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { model, bow, hull, .. } = self;
        write!(out, "{model}: {} triangles, bow toward {bow}\n{hull}", terminal::count(self.triangles))
    }
}

/// What a bake found, in the upright frame and the model's units.
#[derive(Serialize)]
pub struct Findings {
    up: &'static str,
    size: [f32; 3],
    rim_height: f32,
    floor_height: f32,
    enclosed_volume: f32,
    spaces: Vec<Space>,
    openings: Vec<Opening>,
    flat_lid_triangles: usize,
    sheer_lid_triangles: usize,
    grid: [u32; 3],
    cell: f32,
    gpu_bytes: usize,
}

#[derive(Serialize)]
struct Space {
    capacity: f32,
    centre: [f32; 3],
}

#[derive(Serialize)]
struct Opening {
    kind: &'static str,
    space: u32,
    /// The space on its other side, or null for the sea.
    beyond: Option<u32>,
    area: f32,
    sill: f32,
    centre: [f32; 3],
}

impl Findings {
    pub fn of(hull: &Hull) -> Self {
        let opening = |opening: &dryhull::hull::Opening| {
            let &dryhull::hull::Opening { kind, space, beyond, area, sill, centre, .. } = opening;
            Opening { kind: kind.name(), space, beyond, area, sill, centre }
        };
        let figures = hull.figures();
        Self {
            up: hull.up().name(),
            size: figures.bounds.size(),
            rim_height: figures.rim_height,
            floor_height: figures.floor_height,
            enclosed_volume: figures.enclosed_volume,
            spaces: hull
                .spaces()
                .iter()
                .map(|space| Space { capacity: space.capacity, centre: space.centroid })
                .collect(),
            openings: hull.openings().iter().map(opening).collect(),
            flat_lid_triangles: hull.lid(LidShape::Flat).triangles.len(),
            sheer_lid_triangles: hull.lid(LidShape::Sheer).triangles.len(),
            grid: hull.volume().size(),
            cell: hull.volume().cell(),
            gpu_bytes: hull.gpu_bytes(),
        }
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "  hull size        {}, in the model's units, with {} up", list(self.size, " x "), self.up)?;
        writeln!(out, "  rim height       {}", short(self.rim_height))?;
        writeln!(out, "  floor height     {}", short(self.floor_height))?;
        writeln!(out, "  enclosed volume  {}", short(self.enclosed_volume))?;
        writeln!(out, "  dry spaces       {}", self.spaces.len())?;
        let space = |index, Space { capacity, centre }: &Space| {
            format!("{:14} capacity {} at ({})", format!("space {index}"), short(*capacity), list(*centre, ", "))
        };
        write_largest(out, &self.spaces, space)?;
        writeln!(out, "  openings         {}{}", self.openings.len(), tally(&self.openings))?;
        write_largest(out, &self.openings, |_, Opening { kind, space, beyond, area, sill, centre }| {
            let beyond = beyond.map_or("the sea".into(), |beyond| format!("space {beyond}"));
            let (area, sill, centre) = (short(*area), short(*sill), list(*centre, ", "));
            format!("{kind:14} space {space} to {beyond}, area {area}, sill {sill}, at ({centre})")
        })?;
        writeln!(out, "  lid triangles    {} flat, {} sheer", self.flat_lid_triangles, self.sheer_lid_triangles)?;
        let [x, y, z] = self.grid;
        writeln!(out, "  index grid       {x} x {y} x {z} cells of {}", short(self.cell))?;
        writeln!(out, "  size on the GPU  {} KiB", self.gpu_bytes.div_ceil(1024))
    }
}

/// A ship has hundreds of spaces and openings. `--json` has them all.
const LISTED: usize = 8;

/// A line for each of the first few items.
fn write_largest<T>(out: &mut fmt::Formatter, items: &[T], line: impl Fn(usize, &T) -> String) -> fmt::Result {
    items.iter().take(LISTED).enumerate().try_for_each(|(index, item)| writeln!(out, "    {}", line(index, item)))?;
    if items.len() > LISTED { writeln!(out, "    and {} smaller ones", items.len() - LISTED) } else { Ok(()) }
}

/// How many there are of each kind, if they are too many to list.
fn tally(openings: &[Opening]) -> String {
    let mut counts = BTreeMap::<&str, usize>::new();
    openings.iter().for_each(|opening| *counts.entry(opening.kind).or_default() += 1);
    let counts = Vec::from_iter(counts.iter().map(|(kind, count)| format!("{kind} {count}")));
    if openings.len() > LISTED { format!(": {}", counts.join(", ")) } else { String::new() }
}

/// Four significant digits, since a model may be in any unit.
fn short(value: f32) -> String {
    let decimals = (3.0 - value.abs().log10().floor()).clamp(0.0, 9.0) as usize;
    if value == 0.0 { "0".into() } else { format!("{value:.decimals$}") }
}

/// With the decimals that suit the largest.
pub fn list(values: [f32; 3], between: &str) -> String {
    let largest = short(values.iter().fold(0.0, |largest, value| value.abs().max(largest)));
    let decimals = largest.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    values.map(|value| format!("{value:.decimals$}")).join(between)
}
