//! Triangles as the bake takes them in and gives them out.

use glam::Vec3;

/// An indexed triangle list. Winding does not matter to the bake.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// The vertices, in any unit.
    pub positions: Vec<[f32; 3]>,
    /// Three indices into `positions` for each triangle.
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// Adds the triangles of `other`.
    pub fn append(&mut self, other: &Mesh) {
        let base = self.positions.len() as u32;
        self.positions.extend_from_slice(&other.positions);
        self.triangles.extend(other.triangles.iter().map(|triangle| triangle.map(|index| base + index)));
    }

    /// Adds a convex polygon.
    pub(crate) fn add_fan(&mut self, corners: impl IntoIterator<Item = [f32; 3]>) {
        let first = self.positions.len() as u32;
        self.positions.extend(corners);
        self.triangles.extend((first + 2..self.positions.len() as u32).map(|last| [first, last - 1, last]));
    }

    /// The corners of each triangle.
    ///
    /// # Panics
    /// If an index is out of range.
    pub fn corners(&self) -> impl ExactSizeIterator<Item = [[f32; 3]; 3]> + '_ {
        self.triangles.iter().map(|triangle| triangle.map(|index| self.positions[index as usize]))
    }

    /// The same triangles with each position passed through `map`.
    pub fn mapped(&self, map: impl Fn([f32; 3]) -> [f32; 3]) -> Self {
        Self { positions: self.positions.iter().copied().map(map).collect(), triangles: self.triangles.clone() }
    }

    /// The box around the triangles, or `None` if there are none.
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::around(self.corners().flatten())
    }
}

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: [f32; 3],
    /// The highest corner.
    pub max: [f32; 3],
}

impl Bounds {
    /// The smallest box that holds `points`, or `None` if there are none.
    pub fn around(points: impl IntoIterator<Item = impl Into<[f32; 3]>>) -> Option<Self> {
        let boxes = points.into_iter().map(|point| Vec3::from(point.into())).map(|point| (point, point));
        let (min, max) = boxes.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        Some(Self { min: min.into(), max: max.into() })
    }

    /// The smallest box that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Vec3::from(self.min).min(other.min.into()).into(),
            max: Vec3::from(self.max).max(other.max.into()).into(),
        }
    }

    /// The part that both hold. It is inside out if they are apart.
    pub(crate) fn intersection(self, other: Self) -> Self {
        Self {
            min: Vec3::from(self.min).max(other.min.into()).into(),
            max: Vec3::from(self.max).min(other.max.into()).into(),
        }
    }

    /// Whether the two touch or overlap.
    pub fn meets(&self, other: &Self) -> bool {
        (0..3).all(|axis| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis])
    }

    /// Whether a point is in the box, or on it.
    pub fn holds(&self, point: [f32; 3]) -> bool {
        self.meets(&Self { min: point, max: point })
    }

    /// The eight corners.
    pub fn corners(&self) -> [[f32; 3]; 8] {
        std::array::from_fn(|bits| [0, 1, 2].map(|axis| [self.min, self.max][bits >> axis & 1][axis]))
    }

    /// The box with each face moved outward by `margin`.
    pub fn padded(self, margin: f32) -> Self {
        Self { min: self.min.map(|low| low - margin), max: self.max.map(|high| high + margin) }
    }

    /// The lengths of the sides.
    pub fn size(&self) -> [f32; 3] {
        (Vec3::from(self.max) - Vec3::from(self.min)).into()
    }

    /// The middle.
    pub fn centre(&self) -> [f32; 3] {
        Vec3::from(self.min).midpoint(self.max.into()).into()
    }

    /// The longest level side, for a box in the upright frame.
    pub fn length(&self) -> f32 {
        let [x, _, z] = self.size();
        x.max(z)
    }
}

/// The axis that points to the sky in a model's own coordinates.
///
/// A hull is stored in the *upright frame*: the model's units and origin, with +Y up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Up {
    /// The model is upright as it is.
    #[default]
    Y,
    /// The model's (x, y, z) is (x, z, -y) in the upright frame.
    Z,
}

impl Up {
    /// Its name in scene files and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Up::Y => "y",
            Up::Z => "z",
        }
    }

    /// Maps a point or a direction from the model's frame to the upright frame.
    pub fn to_upright(self, [x, y, z]: [f32; 3]) -> [f32; 3] {
        match self {
            Up::Y => [x, y, z],
            Up::Z => [x, z, -y],
        }
    }

    /// Maps a point or a direction from the upright frame to the model's frame.
    pub fn to_model(self, [x, y, z]: [f32; 3]) -> [f32; 3] {
        match self {
            Up::Y => [x, y, z],
            Up::Z => [x, -z, y],
        }
    }
}
