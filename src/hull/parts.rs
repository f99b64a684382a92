//! What the bake finds in a boat. Everything is in the upright frame and the model's units.

use super::{Bounds, Mesh};

/// A dry region that walls separate from the others: a cockpit, a cabin, a sealed compartment.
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

/// A place where a space meets the outside.
#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    /// The index of the space behind it.
    pub space: u32,
    /// What closes it, if anything.
    pub kind: OpeningKind,
    /// Its middle.
    pub centre: [f32; 3],
    /// The unit direction out of the space.
    pub normal: [f32; 3],
    /// Its area.
    pub area: f32,
    /// Its edge, as a closed loop.
    pub rim: Vec<[f32; 3]>,
    /// A surface that spans it. For an open top, this is its part of the sheer lid.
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
