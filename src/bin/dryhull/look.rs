//! How a picture is drawn: the flags that `view` and `render` share, which the viewer's controls also set.

use anyhow::Result;
use clap::ValueEnum;
use dryhull::gpu::DeviceInfo;
use dryhull::hull::LidShape;
use dryhull::reference::Reference;
use dryhull::render::{Draw, Mistakes, Overlays, Picture, Quality, Renderer, Settings, Split, View};
use dryhull::scene::{Technique, World};

use crate::values;

/// Every device has it.
pub const DEFAULT_MSAA: u32 = 4;

#[derive(Clone, PartialEq, clap::Args)]
#[command(next_help_heading = "Drawing")]
pub struct Look {
    /// How the sea is kept out of every boat [default: each boat's own, which is volume unless its scene says]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = values::technique())]
    pub technique: Option<Technique>,
    /// The shape of every lid [default: flat]
    #[arg(long, value_name = "SHAPE", ignore_case = true, value_parser = values::lid())]
    pub lid: Option<LidShape>,
    /// What the picture shows
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    pub view: Shown,
    /// Samples a pixel [default: 4 for color, otherwise 1]
    #[arg(long, value_name = "N", value_parser = values::samples)]
    pub msaa: Option<u32>,
    /// Leave out every draw after this one
    #[arg(long, value_name = "DRAW", ignore_case = true, value_parser = values::draw())]
    pub stop_after: Option<Draw>,
    /// Leave out these draws, named as for --stop-after
    #[arg(long, value_name = "DRAW", value_delimiter = ',', ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = values::draw())]
    pub skip: Vec<Draw>,
    /// Make a well-known mistake on purpose
    #[arg(long, value_enum, value_delimiter = ',', ignore_case = true)]
    pub mistake: Vec<Mistake>,
    /// Draw these on top
    #[arg(long, value_enum, value_delimiter = ',', ignore_case = true)]
    pub overlay: Vec<Overlay>,
    /// Show this technique right of a divider
    #[arg(long, value_name = "NAME", ignore_case = true, hide_possible_values = true, value_parser = values::technique())]
    pub versus: Option<Technique>,
    /// Where that divider is, from 0 at the left to 1 at the right
    #[arg(long, value_name = "SHARE", default_value_t = 0.5, value_parser = values::between(0.0, 1.0))]
    pub divider: f64,
    /// How much a frame may cost [default: high, but a window on a software driver lowers it as needed]
    #[arg(long, value_name = "LEVEL", ignore_case = true)]
    #[arg(value_parser = values::one_of(&[Quality::Low, Quality::High], quality_name))]
    pub quality: Option<Quality>,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Shown {
    #[default]
    #[value(alias = "colour")]
    Color,
    Id,
    Depth,
    Stencil,
    Errors,
}

impl Shown {
    pub fn legend(self) -> Option<&'static str> {
        match self {
            Self::Color => None,
            Self::Id => Some("sky is black, solids red, sea blue, foam green"),
            Self::Depth => Some("brighter is nearer, and contours follow equal depth"),
            Self::Stencil => Some("white under a stencil lid, grey under a window mask"),
            Self::Errors => Some("leaks are magenta, holes yellow, gaps cyan"),
        }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Mistake {
    EarlyLid,
    FoamWithoutDepthTest,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Overlay {
    Lid,
    Volume,
    Probes,
    Displacement,
}

impl Look {
    /// For [`Shown::Errors`], those of the picture that the errors are painted on.
    pub fn settings(&self, device: &DeviceInfo) -> Settings {
        let view = match self.view {
            Shown::Color | Shown::Errors => View::Color,
            Shown::Id => View::Id,
            Shown::Depth => View::Depth,
            Shown::Stencil => View::Stencil,
        };
        let is_smooth = self.view == Shown::Color && device.samples.contains(&DEFAULT_MSAA);
        Settings {
            msaa: self.msaa.unwrap_or(if is_smooth { DEFAULT_MSAA } else { 1 }),
            view,
            technique: self.technique,
            lid: self.lid,
            quality: self.quality.unwrap_or_default(),
            stop_after: self.stop_after,
            skip: self.skip.clone(),
            mistakes: Mistakes {
                early_lid: self.mistake.contains(&Mistake::EarlyLid),
                foam_without_depth_test: self.mistake.contains(&Mistake::FoamWithoutDepthTest),
            },
            overlays: Overlays {
                lid: self.overlay.contains(&Overlay::Lid),
                volume: self.overlay.contains(&Overlay::Volume),
                probes: self.overlay.contains(&Overlay::Probes),
                displacement: self.overlay.contains(&Overlay::Displacement),
            },
            split: self.versus.map(|technique| Split { technique, at: self.divider as f32 }),
            ..Settings::default()
        }
    }

    /// The flags for what a scene file cannot hold, each with a space before it.
    pub fn flags(&self) -> String {
        let mut flags = String::new();
        let mut add = |flag: &str, values: Vec<String>| {
            if !values.is_empty() {
                flags += &format!(" --{flag} {}", values.join(","));
            }
        };
        add("view", [self.view].iter().filter(|&&view| view != Shown::Color).map(name).collect());
        add("msaa", self.msaa.iter().map(u32::to_string).collect());
        add("stop-after", self.stop_after.iter().map(Draw::to_string).collect());
        add("skip", self.skip.iter().map(Draw::to_string).collect());
        add("mistake", self.mistake.iter().map(name).collect());
        add("overlay", self.overlay.iter().map(name).collect());
        add("versus", self.versus.iter().map(Technique::to_string).collect());
        add("divider", self.versus.iter().map(|_| self.divider.to_string()).collect());
        add("quality", self.quality.iter().map(|&quality| quality_name(quality).into()).collect());
        flags
    }
}

/// A value as the command line spells it.
pub fn name(value: &impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
}

/// The settings of the id picture that goes with another, as the reference judges it.
pub fn for_judging(settings: &Settings) -> Settings {
    Settings { view: View::Id, msaa: 1, ..settings.clone() }
}

pub fn paint_errors(picture: &mut Picture, renderer: &mut Renderer, world: &World, settings: &Settings) -> Result<()> {
    let id = renderer.render(world, &for_judging(settings))?;
    Reference::new(world, id.size).paint(&id.rgba, &mut picture.rgba);
    Ok(())
}

fn quality_name(quality: Quality) -> &'static str {
    match quality {
        Quality::Low => "low",
        Quality::High => "high",
    }
}
