//! A value for each chunk in a box.

use std::ops::{Index, IndexMut};

use glam::{IVec3, Vec3};

use crate::hull::Bounds;
use crate::hull::bsp::{BACK, FRONT, Parts, Plane, Polygon};

/// The chunks from `low` up to, but not including, `high`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    pub low: IVec3,
    pub high: IVec3,
}

impl Extent {
    /// The chunks that a box reaches into.
    pub fn around(bounds: Bounds) -> Self {
        let [low, last] = [bounds.min, bounds.max].map(|corner| Vec3::from(corner).floor().as_ivec3());
        Self { low, high: last + 1 }
    }

    pub fn size(self) -> IVec3 {
        (self.high - self.low).max(IVec3::ZERO)
    }

    pub fn count(self) -> usize {
        self.size().as_usizevec3().element_product()
    }

    #[inline]
    pub fn holds(self, chunk: IVec3) -> bool {
        chunk.cmpge(self.low).all() && chunk.cmplt(self.high).all()
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// With x fastest, then y, then z, as in a volume's records.
    pub fn chunks(self) -> impl Iterator<Item = IVec3> {
        let Self { low, high } = self;
        (low.z..high.z)
            .flat_map(move |z| (low.y..high.y).flat_map(move |y| (low.x..high.x).map(move |x| IVec3::new(x, y, z))))
    }

    /// A chunk's place in that order.
    #[inline]
    pub fn index(self, chunk: IVec3) -> usize {
        let (at, size) = (chunk - self.low, self.high - self.low);
        (at.x + size.x * (at.y + size.y * at.z)) as usize
    }
}

pub fn chunk_bounds(chunk: IVec3) -> Bounds {
    Bounds { min: chunk.as_vec3().into(), max: (chunk + 1).as_vec3().into() }
}

/// The part of a polygon that lies in a box.
pub fn clip(polygon: &Polygon, bounds: Bounds) -> Option<Polygon> {
    let (own, mut polygon) = (polygon.bounds(), polygon.clone());
    for axis in 0..3 {
        let sides = [
            (bounds.min, FRONT, own.min[axis] < bounds.min[axis]),
            (bounds.max, BACK, own.max[axis] > bounds.max[axis]),
        ];
        for (corner, inner, _) in sides.into_iter().filter(|&(.., is_crossed)| is_crossed) {
            match polygon.split(&Plane::through(corner.into(), Vec3::AXES[axis]), 0.0) {
                Parts::One(side) if side == inner => {}
                Parts::One(_) => return None,
                Parts::Two([back, front]) => polygon = if inner == BACK { back } else { front },
            }
        }
    }
    Some(polygon)
}

/// Sorts chunks, and drops the repeats.
pub fn distinct(chunks: impl IntoIterator<Item = IVec3>) -> Vec<IVec3> {
    let mut chunks = Vec::from_iter(chunks);
    chunks.sort_unstable_by_key(IVec3::to_array);
    chunks.dedup();
    chunks
}

#[derive(Clone, Default)]
pub struct Grid<T> {
    extent: Extent,
    items: Vec<T>,
}

impl<T: Default> Grid<T> {
    pub fn extent(&self) -> Extent {
        self.extent
    }

    /// In the order of [`Extent::chunks`].
    pub fn items(&self) -> &[T] {
        &self.items
    }

    pub fn get(&self, chunk: IVec3) -> Option<&T> {
        self.extent.holds(chunk).then(|| &self[chunk])
    }

    /// Keeps the values of the chunks that are in both extents.
    pub fn resize(&mut self, extent: Extent) {
        let kept = |chunk| if self.extent.holds(chunk) { std::mem::take(&mut self[chunk]) } else { T::default() };
        *self = Self { extent, items: extent.chunks().map(kept).collect() };
    }
}

impl<T> Index<IVec3> for Grid<T> {
    type Output = T;

    fn index(&self, chunk: IVec3) -> &T {
        &self.items[self.extent.index(chunk)]
    }
}

impl<T> IndexMut<IVec3> for Grid<T> {
    fn index_mut(&mut self, chunk: IVec3) -> &mut T {
        &mut self.items[self.extent.index(chunk)]
    }
}
