//! What the bake finds in a boat. Everything is in the upright frame and the model's units.

use std::ops::Range;
use std::panic::RefUnwindSafe;
use std::sync::Weak;

use glam::UVec3;

use super::{Bounds, Mesh};

/// A connected body of air that the boat holds: a cockpit, a hold, a cabin.
#[derive(Clone, Debug, PartialEq)]
pub struct Space {
    /// How much water it holds.
    pub capacity: f32,
    /// Its centre of volume.
    pub centroid: [f32; 3],
    /// The box around it.
    pub bounds: Bounds,
    /// For a space with windows, the indices of the model's opaque triangles that surround them:
    /// the cabin's walls, floor and roof.
    pub surround: Vec<u32>,
}

/// A hole between a space and the sea, or between two spaces.
#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    /// The index of the space behind it.
    pub space: u32,
    /// The space on its other side, or `None` for the sea.
    pub beyond: Option<u32>,
    /// What sort of hole it is.
    pub kind: OpeningKind,
    /// Its middle.
    pub centre: [f32; 3],
    /// The unit direction out of the space.
    pub normal: [f32; 3],
    /// Its area.
    pub area: f32,
    /// The height of its lowest point.
    pub sill: f32,
    /// Its edge, as a closed loop.
    pub rim: Vec<[f32; 3]>,
    /// Its cap or its glass: the surface that closes it. Its triangles face out of the space.
    pub pane: Mesh,
}

/// The kinds of [`Opening`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningKind {
    /// The open top of a boat, a cockpit or a hatch. It has a lid.
    Top,
    /// A plain hole in a wall.
    Window,
    /// Translucent triangles.
    Glass,
    /// A side that is all open: the stern of a dock, the mouth of a tunnel, the bottom of a diving bell.
    End,
    /// A doorway or a hatch between two spaces.
    Doorway,
    /// What a door, a hatch or a ramp covers, by its index in [`BakeOptions::doors`](super::BakeOptions::doors).
    Door(u32),
}

impl OpeningKind {
    /// Its name in reports and exports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Top => "top",
            Self::Window => "window",
            Self::Glass => "glass",
            Self::End => "end",
            Self::Doorway => "doorway",
            Self::Door(_) => "door",
        }
    }

    /// Whether it is a hole or a pane in an outer wall.
    pub fn is_window(self) -> bool {
        matches!(self, Self::Window | Self::Glass)
    }
}

/// The two shapes of lid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum LidShape {
    /// Level, at the lowest point of the rim. It never hides sea outside the boat.
    #[default]
    Flat,
    /// Along the rim. It tolerates more pitch, but from some angles covers sea beyond the hull.
    Sheer,
}

/// The measures of a hull that physics and placement need.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figures {
    /// The box around the enclosed region. Its lowest point is the bottom of the hull.
    pub bounds: Bounds,
    /// The volume that the hull displaces when it is pressed down to its rim.
    pub enclosed_volume: f32,
    /// The centre of that volume.
    pub centroid: [f32; 3],
    /// The height at which water first spills into the roomiest open top. For a hull with none, the
    /// top of the enclosed region.
    pub rim_height: f32,
    /// The height of the lowest floor under that opening. For a hull with no open top, the bottom of
    /// the enclosed region.
    pub floor_height: f32,
}

/// The names that a hull's spaces and openings keep through edits.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Ids {
    pub spaces: Vec<u32>,
    pub openings: Vec<u32>,
    /// No space or opening of this hull, or of one that it was edited from, has had this id or a later one.
    pub next: u32,
    pub changes: Changes,
}

/// Where an edit has written a hull's volume. It only saves time, so it is not stored or compared.
#[derive(Clone, Debug, Default)]
pub(crate) struct Changes {
    /// The hull that it was before, unless all of the volume was written. Only its address is used.
    pub since: Option<Weak<dyn RefUnwindSafe + Send + Sync>>,
    pub cells: Vec<UVec3>,
    pub records: Vec<Range<usize>>,
}

impl PartialEq for Changes {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Ids {
    pub fn fresh(&mut self) -> u32 {
        let id = self.next;
        self.next = id.saturating_add(1);
        id
    }
}

/// The most that a cap may stand over its rim, as a share of the boat's length. The bake and the reference share it.
pub(crate) const RIM_MARGIN: f32 = 0.0125;
