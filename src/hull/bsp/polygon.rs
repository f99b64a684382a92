//! Planes, and convex polygons that planes cut.

use glam::Vec3;
use smallvec::SmallVec;

use crate::hull::Bounds;

/// The index of the side of a plane that its normal points away from, and of the side that it points to.
pub const BACK: usize = 0;
pub const FRONT: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    /// Of unit length.
    pub normal: Vec3,
    /// The signed distance of the origin.
    pub offset: f32,
}

impl Plane {
    pub fn through(point: Vec3, normal: Vec3) -> Self {
        Self { normal, offset: -normal.dot(point) }
    }

    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }

    /// Positive in front.
    #[inline]
    pub fn distance(&self, point: Vec3) -> f32 {
        self.normal.dot(point) + self.offset
    }

    /// How far from it the furthest of some points is.
    #[inline]
    pub fn deviation(&self, points: &[Vec3]) -> f32 {
        let [low, high] = self.range(points);
        high.max(-low)
    }

    /// The least and the greatest distance of some points.
    #[inline]
    pub fn range(&self, points: &[Vec3]) -> [f32; 2] {
        points.iter().fold([f32::MAX, f32::MIN], |[low, high], &point| {
            let distance = self.distance(point);
            [if distance < low { distance } else { low }, if distance > high { distance } else { high }]
        })
    }
}

/// A convex polygon, as its corners in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Polygon(pub SmallVec<[Vec3; 5]>);

/// Where a shape lies beside a plane.
pub enum Parts<T> {
    /// All on one side.
    One(usize),
    /// Its parts behind and in front.
    Two([T; 2]),
}

impl<T> Parts<T> {
    /// The part on one side, if there is one. `whole` is what was split.
    pub fn take(self, side: usize, whole: T) -> Option<T> {
        match self {
            Self::One(found) => (found == side).then_some(whole),
            Self::Two(both) => both.into_iter().nth(side),
        }
    }
}

impl Polygon {
    pub fn new(corners: impl IntoIterator<Item = Vec3>) -> Self {
        Self(corners.into_iter().collect())
    }

    /// Each corner with the next.
    pub fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> + '_ {
        self.0.iter().copied().zip(self.0.iter().copied().cycle().skip(1))
    }

    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> + '_ {
        self.0.windows(2).skip(1).map(|pair| [self.0[0], pair[0], pair[1]])
    }

    /// The normal, by the right-hand rule, times the area.
    pub fn area_normal(&self) -> Vec3 {
        self.triangles().map(|[a, b, c]| (b - a).cross(c - a)).sum::<Vec3>() / 2.0
    }

    pub fn area(&self) -> f32 {
        self.area_normal().length()
    }

    /// The mean of the corners, which is inside it.
    pub fn middle(&self) -> Vec3 {
        self.0.iter().sum::<Vec3>() / self.0.len() as f32
    }

    /// The centre of its area.
    pub fn centroid(&self) -> Vec3 {
        let (moment, area) = self.triangles().fold((Vec3::ZERO, 0.0), |(moment, total), [a, b, c]| {
            let area = (b - a).cross(c - a).length();
            (moment + (b + c - 2.0 * a) * area, total + area)
        });
        if area > 0.0 { self.0[0] + moment / (3.0 * area) } else { self.middle() }
    }

    /// Its plane, given its normal. One that is an axis's but for `rounding` becomes that, so that it holds along a whole
    /// ship.
    pub fn plane(&self, normal: Vec3, rounding: f32) -> Plane {
        let (middle, axis) = (self.middle(), Vec3::AXES[normal.abs().max_position()]);
        let snapped = Plane::through(middle, axis);
        let [low, high] = snapped.range(&self.0);
        if high - low <= rounding { snapped } else { Plane::through(middle, normal) }
    }

    /// Twice the area over the perimeter: the width of a strip, and half the side of a square.
    pub fn width(&self) -> f32 {
        2.0 * self.area() / self.edges().map(|(a, b)| a.distance(b)).sum::<f32>().max(f32::MIN_POSITIVE)
    }

    /// Sutherland and Hodgman's clipping, for both sides at once. It stays whole if it crosses by no more than
    /// `tolerance`.
    #[inline]
    pub fn split(&self, plane: &Plane, tolerance: f32) -> Parts<Self> {
        let [low, high] = plane.range(&self.0);
        if low >= -tolerance || high <= tolerance {
            return Parts::One(usize::from(low + high >= 0.0));
        }
        let mut parts = [Self::default(), Self::default()];
        let mut last = self.0[self.0.len() - 1];
        let mut before = plane.distance(last);
        for &corner in &self.0 {
            let distance = plane.distance(corner);
            if before * distance < 0.0 {
                let crossing = last + (corner - last) * (before / (before - distance));
                parts.iter_mut().for_each(|part| part.0.push(crossing));
            }
            if distance <= 0.0 {
                parts[BACK].0.push(corner);
            }
            if distance >= 0.0 {
                parts[FRONT].0.push(corner);
            }
            (last, before) = (corner, distance);
        }
        Parts::Two(parts)
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.0.iter().copied()).unwrap_or_default()
    }

    /// A plane through each edge, along `normal`, that faces away from the polygon.
    pub fn edge_planes(&self, normal: Vec3, shortest_edge: f32) -> impl Iterator<Item = Plane> + '_ {
        let up = normal * self.area_normal().dot(normal).signum();
        let long_edges = self.edges().filter(move |(a, b)| a.distance(*b) > shortest_edge);
        long_edges.filter_map(move |(a, b)| Some(Plane::through(a, (b - a).cross(up).try_normalize()?)))
    }
}
