//! `dryhull bench`: what each mask costs beside no mask, and beside the two methods that engines use today.

mod bare;
#[cfg(feature = "ffi")]
mod c_api;
mod cases;
mod clip_texture;
mod cpu;
mod engine;
mod flooding;
mod hull_loop;
mod report;
mod tiles;
mod timing;
mod view;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use dryhull::gpu::Gpu;
use dryhull::reference::{Reference, Verdict};
use dryhull::render::{Renderer, Settings};
use dryhull::scene::{Technique, World};

use crate::device::DeviceFlags;
use crate::{terminal, values};
use bare::{Bare, Method};
use cases::{Case, SeaState, Vantage, Vessel};
use report::{Markdown, Report, Row, Score, Table};
use timing::{Spread, Timer, milliseconds};

/// The most rows of the picture in which wrong pixels are counted.
const SCORED_HEIGHT: u32 = 270;
/// The loop is left out where one frame of it would take longer.
const LONGEST_LOOP: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Args {
    /// Time only these parts
    #[arg(long, value_enum, value_delimiter = ',')]
    part: Vec<Part>,
    /// Time every scene at every size and sample count
    #[arg(long, conflicts_with = "CaseFlags")]
    all: bool,
    #[command(flatten)]
    case: CaseFlags,
    /// The techniques to time against none in whole frames
    #[arg(long, value_delimiter = ',', default_value = "volume", value_parser = values::technique())]
    technique: Vec<Technique>,
    /// How long to repeat each table's runs for
    #[arg(long, default_value = "2", value_parser = values::between(0.0, 3600.0))]
    seconds: f64,
    /// Count this process's CPU time, for a software driver on a busy machine
    #[arg(long)]
    cpu_time: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Print the medians as the Markdown tables of docs/performance.md
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    #[command(flatten)]
    device: DeviceFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Part {
    /// The bare sea and its mask alone, with the baselines
    Sea,
    /// Whole frames of the reference renderer
    Frame,
    /// Placing boats, asking about them and about waves, flooding, and the C API
    Cpu,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "One case, in place of the usual ones")]
struct CaseFlags {
    /// The number of boats [default: 1]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    boats: Option<u32>,
    /// How many different hulls they have [default: 1]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=200))]
    hulls: Option<u32>,
    /// What the boats are [default: dory]
    #[arg(long, value_enum)]
    model: Option<Vessel>,
    /// How high the waves are [default: calm]
    #[arg(long, value_enum)]
    sea: Option<SeaState>,
    /// The picture's size [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<[u32; 2]>,
    /// Samples a pixel [default: 1]
    #[arg(long, value_name = "N", value_parser = values::samples)]
    msaa: Option<u32>,
    /// Where the camera is [default: above]
    #[arg(long, value_enum)]
    camera: Option<Vantage>,
}

impl Args {
    fn cases(&self) -> Vec<Case> {
        let CaseFlags { boats, hulls, model, sea, size, msaa, camera } = self.case;
        let (model, sea, camera) = (model.unwrap_or_default(), sea.unwrap_or_default(), camera.unwrap_or_default());
        let [boats, hulls, msaa] = [boats, hulls, msaa].map(|count| count.unwrap_or(1));
        let (size, hulls) = (size.unwrap_or(Case::ONE_BOAT.size), hulls.min(boats) as usize);
        match (self.all, self.case == CaseFlags::default()) {
            (true, _) => Case::all(),
            (false, true) => Case::usual(),
            (false, false) => {
                vec![Case { boats: boats as usize, hulls, model, sea, size, msaa, camera }]
            }
        }
    }

    fn wants(&self, part: Part) -> bool {
        self.part.is_empty() || self.part.contains(&part)
    }
}

pub fn run(args: &Args) -> Result<()> {
    let (cases, timer) =
        (args.cases(), Timer { budget: Duration::from_secs_f64(args.seconds), cpu_time: args.cpu_time });
    let report = args.device.with_gpu(|gpu| {
        let device = gpu.info();
        ensure!(!args.cpu_time || device.is_software(), "--cpu-time only measures a driver that runs on the CPU");
        for Case { size, msaa, .. } in &cases {
            ensure!(device.samples.contains(msaa), "this device has no {msaa}x MSAA; it offers {:?}", device.samples);
            let samples = u64::from(size[0]) * u64::from(size[1]) * u64::from(*msaa);
            let fits = size.iter().all(|&side| side <= device.max_size) && samples <= Renderer::MAX_SAMPLES;
            ensure!(fits, "{}x{} is too large a picture", size[0], size[1]);
        }
        let (mut baked, hulls) = (HashMap::new(), cases.iter().map(|case| case.hulls).max().unwrap_or(1));
        let mut tables = Vec::new();
        for &case in cases.iter().filter(|_| args.wants(Part::Sea) || args.wants(Part::Frame)) {
            terminal::note(format_args!("timing {case}"));
            let assets = match baked.entry(case.model) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => entry.insert(cases::assets(case.model, hulls)?),
            };
            let (world, flat) = (case.world(assets)?, case.flat_world(assets));
            let sea = args.wants(Part::Sea).then(|| bare_sea(gpu, &timer, [&world, &flat], case.msaa));
            let frame = args.wants(Part::Frame).then(|| whole_frame(gpu, &timer, &world, case.msaa, &args.technique));
            for table in sea.into_iter().chain(frame) {
                tables.push(Table { case: Some(case), ..table? });
            }
        }
        if args.wants(Part::Cpu) {
            let timer = Timer { budget: timer.budget / 4, ..timer };
            let assets = cases::assets(Vessel::Dory, 1)?;
            tables.extend([cpu::fleets(&timer, &assets)?, cpu::shapes(&timer, &assets)?]);
            tables.extend(cpu::questions(&timer, &assets)?);
            tables.extend([cpu::removals(&timer, &assets)?, cpu::wave_queries(&timer)?, flooding::table(&timer)?]);
            #[cfg(feature = "ffi")]
            tables.extend(c_api::tables(&timer, &assets)?);
        }
        let clock = if args.cpu_time { "CPU time" } else { "elapsed time" };
        Ok(Report { device: device.name.clone(), driver: device.driver.clone(), clock, tables })
    })?;
    if args.markdown { terminal::print(&Markdown(report), false) } else { terminal::print(&report, args.json) }
}

/// Wrong pixels are counted in the second world, whose sea is flat.
fn bare_sea(gpu: &Arc<Gpu>, timer: &Timer, [world, flat]: [&World; 2], msaa: u32) -> Result<Table> {
    let mut bare = Bare::new(gpu, world, msaa, false)?;
    let loop_forecast = Some(bare.loop_forecast(timer)?).filter(|&forecast| forecast > LONGEST_LOOP);
    let methods: Vec<_> =
        Method::ALL.into_iter().filter(|&method| method != Method::Loop || loop_forecast.is_none()).collect();
    let mut records = vec![Vec::new(); methods.len()];
    let timings = timer.interleave(methods.len(), |at| {
        let cost = bare.draw(methods[at], timer)?;
        records[at].push(milliseconds(cost.record));
        Ok(cost.device)
    })?;
    let least_added = |among: &[Method]| {
        let timings = methods.iter().zip(&timings).filter(|(method, _)| among.contains(method));
        timings.map(|(_, timing)| timing.ratio.median - 1.0).fold(f64::INFINITY, f64::min)
    };
    let baseline = least_added(&[Method::Loop, Method::ClipTexture]);
    let scores = score(gpu, timer, flat, &methods)?;
    let rows = records.into_iter().enumerate().map(|(at, records)| Row {
        record_milliseconds: Some(Spread::of(records)),
        score: Some(scores[at]),
        ..Row::new(methods[at].name(), timings[at])
    });
    Ok(Table {
        added_over_baseline: (baseline > 0.0).then(|| least_added(&[Method::VolumeUntiled]) / baseline),
        loop_forecast_seconds: loop_forecast.map(|forecast| forecast.as_secs_f64()),
        ..Table::new("sea and mask", rows)
    })
}

/// The wrong pixels of each method, in a small picture of a world.
fn score(gpu: &Arc<Gpu>, timer: &Timer, world: &World, methods: &[Method]) -> Result<Vec<Score>> {
    let mut world = world.clone();
    let height = world.size[1].min(SCORED_HEIGHT);
    world.size = [(world.size[0] * height / world.size[1]).max(1), height];
    let (reference, mut bare) = (Reference::new(&world, world.size), Bare::new(gpu, &world, 1, true)?);
    let judge = |method| {
        bare.draw(method, timer)?;
        let Verdict { leaks, holes, .. } = reference.judge(&bare.picture()?);
        Ok(Score { leaks, holes })
    };
    methods.iter().copied().map(judge).collect()
}

/// From the world to the finished picture: the CPU's work, the device's, and reading it back.
fn whole_frame(gpu: &Arc<Gpu>, timer: &Timer, world: &World, msaa: u32, techniques: &[Technique]) -> Result<Table> {
    let mut variants = vec![(Technique::None.name(), Technique::None, false)];
    for &technique in techniques.iter().filter(|&&technique| technique != Technique::None) {
        variants.extend((technique == Technique::Volume).then(|| (Method::VolumeUntiled.name(), technique, true)));
        variants.push((technique.name(), technique, false));
    }
    let mut renderer = Renderer::new(gpu)?;
    let timings = timer.interleave(variants.len(), |at| {
        let (_, technique, one_line) = variants[at];
        let settings = Settings { msaa, technique: Some(technique), one_line, ..Settings::default() };
        timer.time(|| Ok(renderer.render(world, &settings).map(drop)?))
    })?;
    Ok(Table::new("whole frame", variants.iter().zip(timings).map(|((name, ..), timing)| Row::new(*name, timing))))
}
