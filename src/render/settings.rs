//! How to draw a world.

use super::Draw;
use crate::hull::LidShape;
use crate::scene::Technique;

/// What a picture shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum View {
    /// The lit picture.
    #[default]
    Color,
    /// The same draws and masks with flat colours. See [`Id`].
    Id,
    /// The depth buffer: brighter is nearer, with contours and outlines.
    Depth,
    /// The stencil buffer: white under a stencil lid, and grey under a window mask.
    Stencil,
}

/// What a pixel of [`View::Id`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Id {
    /// Black.
    Sky,
    /// Red: any triangle of a model, or the seabed.
    Solid,
    /// Blue: the surface of the sea, or of the water in a flooded boat.
    Sea,
    /// Green: foam or spray.
    Foam,
}

/// How much a frame may cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Quality {
    /// A coarse sea that neither mirrors boats nor bends light, and only one boat's shadow, for a
    /// window on a software driver. The masks are the same.
    Low,
    /// Everything, and a sea that keeps within 1 cm of its waves out to 30 m.
    #[default]
    High,
}

/// Well-known ways to use a mask wrongly, to see what they look like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mistakes {
    /// Draws the lids before the solids.
    pub early_lid: bool,
    /// Draws the foam with no depth test.
    pub foam_without_depth_test: bool,
}

/// What to draw over [`View::Color`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overlays {
    /// Each boat's lid, in yellow.
    pub lid: bool,
    /// The boundary of each dry volume, in cyan.
    pub volume: bool,
    /// The probes, in orange.
    pub probes: bool,
    /// Where `push-down` lowers the sea, in magenta.
    pub displacement: bool,
}

/// A second technique, right of a divider.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Split {
    /// The technique of every boat on the right.
    pub technique: Technique,
    /// Where the divider is, from 0 at the left edge to 1 at the right.
    pub at: f32,
}

/// How to draw a world. The default is the whole lit picture, at the world's size, with one sample.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// The size to draw at, in place of the world's or the window's. A window scales it to fit.
    pub size: Option<[u32; 2]>,
    /// The pixels at the top left of a window that the picture fills, if not all of them.
    pub area: Option<[u32; 2]>,
    /// Samples a pixel: one of [`DeviceInfo::samples`](crate::gpu::DeviceInfo::samples).
    pub msaa: u32,
    /// What the picture shows.
    pub view: View,
    /// A technique for every boat, in place of its own.
    pub technique: Option<Technique>,
    /// A shape for every lid, in place of its boat's own.
    pub lid: Option<LidShape>,
    /// How much the frame may cost.
    pub quality: Quality,
    /// Leaves out every draw after this one.
    pub stop_after: Option<Draw>,
    /// Leaves out these draws.
    pub skip: Vec<Draw>,
    /// Mistakes to make on purpose.
    pub mistakes: Mistakes,
    /// What to draw on top.
    pub overlays: Overlays,
    /// A second technique to compare with.
    pub split: Option<Split>,
    /// Draws `volume` as the simplest host does: all of the sea with the one `discard`, and no pass for gaps.
    pub one_line: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            size: None,
            area: None,
            msaa: 1,
            view: View::default(),
            technique: None,
            lid: None,
            quality: Quality::default(),
            stop_after: None,
            skip: Vec::new(),
            mistakes: Mistakes::default(),
            overlays: Overlays::default(),
            split: None,
            one_line: false,
        }
    }
}

impl Settings {
    /// Whether a draw is neither skipped nor after the last one.
    pub fn allows(&self, draw: Draw) -> bool {
        !self.skip.contains(&draw) && self.stop_after.is_none_or(|last| self.place(draw) <= self.place(last))
    }

    /// Sorts draws into the frame's order.
    pub(super) fn place(&self, draw: Draw) -> (Draw, bool) {
        if draw == Draw::Lid && self.mistakes.early_lid { (Draw::Solids, false) } else { (draw, true) }
    }
}
