//! `dryhull render`.

use std::path::PathBuf;

use anyhow::Result;
use dryhull::render::{Picture, Renderer, Settings};
use dryhull::scene::World;

use crate::device::{self, DeviceFlags};
use crate::input::{Input, Loaded};
use crate::look::{self, Look, Shown};
use crate::output::{self, Output};
use crate::scene_flags::SceneFlags;
use crate::terminal::{self, Warnings};
use crate::{picture, values};

#[derive(clap::Args)]
#[group(id = "render")]
pub struct Args {
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE", value_parser = output::path("png"))]
    output: PathBuf,
    /// Keep all the frames, as one looping PNG
    #[arg(long, group = "sequence", requires = "frames")]
    animate: bool,
    /// Keep all the frames, as NAME-0001.png and so on
    #[arg(long, group = "sequence", requires = "frames")]
    numbered: bool,
    /// With either, draw and keep only every Nth frame
    #[arg(long, value_name = "N", default_value_t = 1, requires = "sequence", value_parser = clap::value_parser!(u16).range(1..))]
    every: u16,
    #[command(flatten)]
    show: Show,
}

/// The flags that `view` and `render` share.
#[derive(clap::Args)]
pub struct Show {
    /// Draw N frames, 1/60 s apart, and exit. `render` saves the last
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub frames: Option<u32>,
    /// Take a RenderDoc capture of the last frame, when running under RenderDoc
    #[arg(long)]
    pub capture: bool,
    /// Put the boat in one of the hard views that `check` uses
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = values::situation())]
    situation: Option<&'static str>,
    #[command(flatten)]
    pub look: Look,
    #[command(flatten)]
    pub scene_flags: SceneFlags,
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub device: DeviceFlags,
}

impl Show {
    /// Loads the input, and sets its world up as the flags say.
    pub fn open(&self) -> Result<Loaded> {
        let loaded = self.input.open()?;
        let loaded = Loaded { world: self.scene_flags.world(&loaded, self.situation)?, ..loaded };
        loaded.decode_textures();
        Ok(loaded)
    }
}

pub fn run(args: &Args) -> Result<()> {
    let output = Output::new(&args.output)?;
    let Loaded { world, files, .. } = args.show.open()?;
    output.spare(&files)?;
    let count = args.show.frames.unwrap_or(1).div_ceil(args.every.into());

    args.show.device.with_gpu(|gpu| {
        let (size, settings) = (world.size, args.show.look.settings(gpu.info()));
        let mut sequence = Sequence {
            args,
            world,
            settings,
            renderer: Renderer::new(gpu)?,
            count,
            drawn: 0,
            warnings: Warnings::default(),
        };
        if args.animate {
            output.write(&picture::animated_png(size, count, args.every, || sequence.next(true))?)
        } else if args.numbered {
            (1..=count).try_for_each(|number| {
                let mut name = args.output.file_stem().unwrap_or_default().to_owned();
                name.push(format!("-{number:04}.png"));
                let output = Output::new(&args.output.with_file_name(name))?;
                output.spare(&files)?;
                output.write(&picture::png(&sequence.next(true)?)?)
            })
        } else {
            (1..count).try_for_each(|_| sequence.next(false).map(drop))?;
            output.write(&picture::png(&sequence.next(true)?)?)
        }
    })
}

/// The frames of one run, in turn.
struct Sequence<'a> {
    args: &'a Args,
    world: World,
    settings: Settings,
    renderer: Renderer,
    count: u32,
    drawn: u32,
    warnings: Warnings,
}

impl Sequence<'_> {
    fn next(&mut self, is_kept: bool) -> Result<Picture> {
        if self.drawn > 0 {
            (0..self.args.every).for_each(|_| self.world.step(World::TICK));
        }
        self.drawn += 1;
        let mut draw = || self.renderer.render(&self.world, &self.settings);
        let mut picture = if self.args.show.capture && self.drawn == self.count {
            let (picture, file) = device::capture(draw);
            file.map_or_else(terminal::warn, |file| terminal::note(format_args!("captured {}", file.display())));
            picture?
        } else {
            draw()?
        };

        self.warnings.give(self.renderer.warnings());
        if self.drawn == self.count {
            let absent = self.settings.skip.iter().filter(|draw| !self.renderer.draws().contains(draw));
            absent.for_each(|draw| terminal::warn(format_args!("the frame has no draw `{draw}` to skip")));
        }
        if is_kept && self.args.show.look.view == Shown::Errors {
            look::paint_errors(&mut picture, &mut self.renderer, &self.world, &self.settings)?;
        }
        Ok(picture)
    }
}
