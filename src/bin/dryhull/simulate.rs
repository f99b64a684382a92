//! `dryhull simulate`.

use std::fmt;

use anyhow::{Result, ensure};
use dryhull::scene::{Boat, World};
use glam::{DQuat, DVec3};
use serde::Serialize;

use crate::input::Input;
use crate::{WrongUsage, terminal, values};

/// The most spaces and boats in all samples together. It keeps a report under about 300 MB.
const MAX_ENTRIES: f64 = 1e6;

#[derive(clap::Args)]
#[group(id = "simulate")]
pub struct Args {
    /// How long to simulate
    #[arg(long, default_value = "60", value_parser = values::between(0.0, 86_400.0))]
    seconds: f64,
    /// The seconds between samples. The clock moves in ticks of 1/60 s
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = values::between(0.001, 86_400.0))]
    every: f64,
    /// Print the samples as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
}

#[derive(Serialize)]
struct Report {
    samples: Vec<Sample>,
}

#[derive(Serialize)]
struct Sample {
    time: f64,
    boats: Vec<BoatSample>,
}

#[derive(Serialize)]
struct BoatSample {
    position: [f64; 3],
    rotation: [f64; 4],
    spaces: Vec<SpaceSample>,
}

#[derive(Serialize)]
struct SpaceSample {
    centre: [f32; 3],
    capacity: f64,
    fill: f64,
}

pub fn run(args: &Args) -> Result<()> {
    let mut world = args.input.open()?.world;
    world.spray = false;
    let count = (args.seconds / args.every - 1e-9).ceil().max(0.0);
    let entries = (count + 1.0) * (1 + world.boats.iter().map(|boat| 1 + boat.flood.len()).sum::<usize>()) as f64;
    let cause =
        format!("the report would list {entries} boats and spaces, and the limit is {MAX_ENTRIES}: raise --every");
    ensure!(entries <= MAX_ENTRIES, WrongUsage(cause));

    let (start, mut ticks, mut samples) = (world.time, 0.0, Vec::new());
    for index in 0..=count as u32 {
        let due = ((f64::from(index) * args.every).min(args.seconds) / World::TICK).round();
        while ticks < due {
            let step = (due - ticks).min(World::LONGEST_STEP / World::TICK / 2.0);
            world.step(step * World::TICK);
            ticks += step;
        }
        let boats = world.boats.iter().map(|boat| BoatSample::new(&world, boat)).collect();
        samples.push(Sample { time: start + ticks / World::TICK.recip().round(), boats });
    }
    terminal::print(&Report { samples }, args.json)
}

impl BoatSample {
    fn new(world: &World, boat: &Boat) -> Self {
        let spaces = boat.asset.hull().map_or(&[][..], |hull| hull.spaces()).iter().zip(world.fill(boat));
        let spaces = spaces.map(|(space, fill)| SpaceSample {
            centre: boat.asset.options().up.to_model(space.centroid),
            capacity: f64::from(space.capacity) * boat.pose.scale.powi(3),
            fill,
        });
        let rotation = DQuat::from_array(boat.pose.rotation).normalize().into();
        Self { position: boat.pose.position, rotation, spaces: spaces.collect() }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "  time s  boat        x        y        z  tilt deg   water m3  wet spaces")?;
        for Sample { time, boats } in &self.samples {
            for (index, BoatSample { position: [x, y, z], rotation, spaces }) in boats.iter().enumerate() {
                let tilt = (DQuat::from_array(*rotation) * DVec3::Y).angle_between(DVec3::Y).to_degrees();
                let water = spaces.iter().fold(0.0, |sum, space| sum + space.capacity * space.fill);
                let (wet, all) = (spaces.iter().filter(|space| space.fill > 0.0).count(), spaces.len());
                writeln!(out, "{time:8.2} {index:5} {x:8.2} {y:8.2} {z:8.2} {tilt:9.1} {water:10.3}  {wet} of {all}")?;
            }
        }
        Ok(())
    }
}
