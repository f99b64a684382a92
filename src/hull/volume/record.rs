//! The 16-byte records that a volume is made of. `shaders/dryhull.glsl` reads the same bits.

use glam::Vec3;

use crate::hull::bsp::Plane;

/// What a point of a hull's box lies in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Content {
    /// The outside: sea below the waves, and air above them.
    Sea,
    /// The inside of a plank, a wall or a pane. It masks and displaces water, and never floods.
    Solid,
    /// A space, by its index in [`Hull::spaces`](crate::hull::Hull::spaces).
    Space(usize),
}

impl Content {
    /// The label with all bits set has another use.
    pub(crate) const MOST_SPACES: usize = u16::MAX as usize - 2;

    /// Its 16 bits in a record: 0 for the sea, 1 for a solid, and 2 more than the index of a space.
    fn label(self) -> u32 {
        match self {
            Self::Sea => 0,
            Self::Solid => 1,
            Self::Space(index) => index as u32 + 2,
        }
    }

    fn of_label(label: u32) -> Self {
        match label {
            0 => Self::Sea,
            1 => Self::Solid,
            _ => Self::Space(label as usize - 2),
        }
    }
}

/// What lies on one side of a plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Child {
    Leaf(Content),
    /// The index of another record.
    Record(u32),
}

/// A plane and its two children, or a whole cell of the grid with one label.
///
/// | Word | Low bits | High bits |
/// |---|---|---|
/// | 0 | 16: the normal's x | 16: its y |
/// | 1 | 16: its z | 16: the label behind, or all set for the record after the one in front |
/// | 2 | The plane's offset, as `f32` | |
/// | 3 | 2: its [flags](Record::AT_CAP); 6: its tolerance, as a small float | 24: the label in front, or 65,536 more than a record's index |
///
/// A whole cell has a normal of 0 and an offset of 1, so all of it is in front. In place of the label behind, it has
/// the number of cells in every direction that are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Record(pub [u32; 4]);

impl Record {
    /// The length of a stored normal. Distances from a plane are in cells times this.
    pub const UNIT: f32 = i16::MAX as f32;
    /// Children from here up are records.
    pub const FIRST_RECORD: u32 = 1 << 16;
    pub const MOST: usize = (1 << 24) - Self::FIRST_RECORD as usize;
    const NEXT_RECORD: u32 = 0xffff;
    /// The flag of a plane that is a cap, or lies in a cell beside one.
    pub const AT_CAP: u32 = 1;
    /// The flag of a plane that stands for triangles.
    pub const WALL: u32 = 2;
    /// The tolerance is the bits 22 to 27 of an `f32`, over those of this least one: 2 to the power of -12.
    pub const LEAST_TOLERANCE: u32 = (127 - 12) << 23;

    pub fn uniform(content: Content, clear_cells: u16) -> Self {
        Self([0, u32::from(clear_cells) << 16, 1f32.to_bits(), content.label() << 8])
    }

    /// The plane and the tolerance are in cells, and the plane is exact at its point nearest to `centre`. Of two
    /// records, the one behind must follow the one in front.
    pub fn split(
        mut plane: Plane,
        centre: Vec3,
        tolerance: f32,
        flags: u32,
        [mut back, mut front]: [Child; 2],
    ) -> Self {
        if let (Child::Record(_), Child::Leaf(_)) = (back, front) {
            (plane.normal, plane.offset, back, front) = (-plane.normal, -plane.offset, front, back);
        }
        let (normal, exact) = ((plane.normal * Self::UNIT).round(), centre - plane.normal * plane.distance(centre));
        let [x, y, z] = normal.to_array().map(|part| u32::from(part as i16 as u16));
        let tolerance =
            (tolerance * Self::UNIT).to_bits().saturating_sub(Self::LEAST_TOLERANCE).div_ceil(1 << 22).min(0x3f) << 2;
        let back = if let Child::Leaf(label) = back { label.label() } else { Self::NEXT_RECORD };
        let front = match front {
            Child::Leaf(label) => label.label(),
            Child::Record(index) => index + Self::FIRST_RECORD,
        };
        Self([
            x | y << 16,
            z | back << 16,
            (-normal.as_dvec3().dot(exact.into()) as f32).to_bits(),
            flags | tolerance | front << 8,
        ])
    }

    /// Its normal is [`UNIT`](Self::UNIT) long.
    #[inline]
    pub fn plane(&self) -> Plane {
        let [first, second, offset, _] = self.0;
        let normal = Vec3::from_array([first, first >> 16, second].map(|bits| f32::from(bits as i16)));
        Plane { normal, offset: f32::from_bits(offset) }
    }

    #[inline]
    pub fn tolerance(&self) -> f32 {
        f32::from_bits(((self.0[3] & 0xfc) << 20) + Self::LEAST_TOLERANCE)
    }

    #[inline]
    pub fn flags(&self) -> u32 {
        self.0[3] & (Self::AT_CAP | Self::WALL)
    }

    #[inline]
    pub fn child(&self, is_in_front: bool) -> Child {
        let (back, front) = (self.0[1] >> 16, self.0[3] >> 8);
        let child = match back {
            _ if is_in_front => front,
            Self::NEXT_RECORD => front + 1,
            _ => back,
        };
        child.checked_sub(Self::FIRST_RECORD).map_or(Child::Leaf(Content::of_label(child)), Child::Record)
    }

    /// For a whole cell, its label and the number of cells around it that are the same.
    #[inline]
    pub fn as_uniform(&self) -> Option<(Content, u16)> {
        (self.0[0] == 0 && self.0[1] & 0xffff == 0)
            .then_some((Content::of_label(self.0[3] >> 8), (self.0[1] >> 16) as u16))
    }
}
