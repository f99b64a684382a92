//! Convex polygons and polyhedra, cut by planes (Sutherland and Hodgman's clipping).

use glam::DVec3;

/// A vertex this near to a plane lies in it, in metres.
const COPLANAR: f64 = 1e-7;
/// Half the side of a square that is larger than any ship, in metres.
const FAR: f64 = 2000.0;

/// A half-space: the points with `normal . point <= offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    pub normal: DVec3,
    pub offset: f64,
}

impl Plane {
    pub fn through(point: DVec3, outward: DVec3) -> Self {
        let normal = outward.normalize();
        Self { normal, offset: normal.dot(point) }
    }

    /// Positive outside.
    pub fn distance(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.offset
    }

    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }

    /// Moved outward by `margin`.
    pub fn grown(self, margin: f64) -> Self {
        Self { offset: self.offset + margin, ..self }
    }

    /// Two unit directions in the plane, anticlockwise from outside. The first is horizontal.
    pub fn axes(&self) -> [DVec3; 2] {
        let across = DVec3::Y.cross(self.normal).normalize_or(DVec3::X);
        [across, self.normal.cross(across)]
    }

    /// The part of the plane that is inside all of `others`.
    pub fn section(&self, others: &[Plane]) -> Option<Polygon> {
        let [u, v] = self.axes();
        Polygon([u + v, v - u, -u - v, u - v].map(|corner| self.normal * self.offset + corner * FAR).into())
            .within(others)
    }
}

/// How far a point is outside the intersection of half-spaces. It is negative inside.
pub fn distance(planes: &[Plane], point: DVec3) -> f64 {
    planes.iter().map(|plane| plane.distance(point)).fold(f64::NEG_INFINITY, f64::max)
}

/// An axis-aligned box, whose sides may be at infinity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    pub min: DVec3,
    pub max: DVec3,
}

impl Aabb {
    pub const ALL: Self = Self { min: DVec3::NEG_INFINITY, max: DVec3::INFINITY };

    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        let none = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };
        points.into_iter().fold(none, |all, point| Self { min: all.min.min(point), max: all.max.max(point) })
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The same box with another extent along one axis.
    pub fn with(mut self, axis: usize, low: f64, high: f64) -> Self {
        (self.min[axis], self.max[axis]) = (low, high);
        self
    }

    pub fn size(&self) -> DVec3 {
        self.max - self.min
    }

    pub fn centre(&self) -> DVec3 {
        self.min.midpoint(self.max)
    }

    pub fn holds(&self, point: DVec3) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// Its finite sides.
    pub fn planes(&self) -> Vec<Plane> {
        let sides = |axis: usize| {
            let normal = DVec3::AXES[axis];
            [Plane { normal: -normal, offset: -self.min[axis] }, Plane { normal, offset: self.max[axis] }]
        };
        (0..3).flat_map(sides).filter(|plane| plane.offset.is_finite()).collect()
    }
}

/// A convex shape that planes can cut.
pub trait Convex: Clone {
    fn vertices(&self) -> impl Iterator<Item = DVec3>;

    /// The part inside a plane that has vertices on both sides.
    fn cut(&self, plane: Plane) -> Option<Self>;

    fn bounds(&self) -> Aabb {
        Aabb::around(self.vertices())
    }

    /// The part inside all of `planes`. A polygon that lies in one of them is inside it.
    fn within(&self, planes: &[Plane]) -> Option<Self> {
        planes.iter().try_fold(self.clone(), |shape, &plane| {
            if shape.vertices().all(|vertex| plane.distance(vertex) <= COPLANAR) {
                Some(shape)
            } else if shape.vertices().all(|vertex| plane.distance(vertex) >= -COPLANAR) {
                None
            } else {
                shape.cut(plane)
            }
        })
    }

    /// Convex pieces of what is left without the inside of `planes`. What only touches it stays whole.
    fn without(&self, planes: &[Plane]) -> Vec<Self> {
        let is_outside = |plane: &Plane| self.vertices().all(|vertex| plane.distance(vertex) >= -COPLANAR);
        if planes.iter().any(is_outside) || self.within(planes).is_none() {
            return vec![self.clone()];
        }
        let (mut pieces, mut rest) = (Vec::new(), Some(self.clone()));
        for &plane in planes {
            pieces.extend(rest.as_ref().and_then(|rest| rest.within(&[plane.flipped()])));
            rest = rest.and_then(|rest| rest.within(&[plane]));
        }
        pieces
    }
}

#[derive(Clone, Debug)]
pub struct Polygon(pub Vec<DVec3>);

impl Polygon {
    pub fn edges(&self) -> impl Iterator<Item = (DVec3, DVec3)> {
        self.0.iter().copied().zip(self.0.iter().copied().cycle().skip(1))
    }

    pub fn fan(&self) -> impl Iterator<Item = [DVec3; 3]> {
        self.0[1..].array_windows().map(|&[b, c]| [self.0[0], b, c])
    }

    pub fn area(&self) -> f64 {
        self.fan().map(triangle_area).sum()
    }

    pub fn centroid(&self) -> DVec3 {
        self.fan().map(|[a, b, c]| (a + b + c) / 3.0 * triangle_area([a, b, c])).sum::<DVec3>() / self.area()
    }

    pub fn mapped(&self, map: impl Fn(DVec3) -> DVec3) -> Self {
        Self(self.vertices().map(map).collect())
    }

    /// The sides of the endless prism over it. It must run anticlockwise about `normal`.
    pub fn prism(&self, normal: DVec3) -> Vec<Plane> {
        let edges = self.edges().filter(|(a, b)| a.distance(*b) > 100.0 * COPLANAR);
        edges.map(|(a, b)| Plane::through(a, (b - a).cross(normal))).collect()
    }
}

fn triangle_area([a, b, c]: [DVec3; 3]) -> f64 {
    (b - a).cross(c - a).length() / 2.0
}

impl Convex for Polygon {
    fn vertices(&self) -> impl Iterator<Item = DVec3> {
        self.0.iter().copied()
    }

    fn cut(&self, plane: Plane) -> Option<Self> {
        let mut kept = Vec::new();
        for (a, b) in self.edges() {
            let (from, to) = (plane.distance(a), plane.distance(b));
            if from <= COPLANAR {
                kept.push(a);
            }
            if from.min(to) < -COPLANAR && from.max(to) > COPLANAR {
                kept.push(a.lerp(b, from / (from - to)));
            }
        }
        (kept.len() >= 3).then_some(Self(kept))
    }
}

/// A bounded intersection of half-spaces. Each plane has a face, which runs anticlockwise from outside.
#[derive(Clone, Debug)]
pub struct Polyhedron {
    pub planes: Vec<Plane>,
    pub polygons: Vec<Polygon>,
}

impl Polyhedron {
    pub fn new(planes: &[Plane]) -> Option<Self> {
        let sides = Aabb::around([DVec3::ZERO]).grown(FAR / 2.0).planes();
        let polygons = sides.iter().filter_map(|side| side.section(&sides)).collect();
        Self { planes: sides, polygons }.within(planes)
    }

    pub fn faces(&self) -> impl Iterator<Item = (Plane, &Polygon)> {
        self.planes.iter().copied().zip(&self.polygons)
    }

    /// The volume and the centre of volume.
    pub fn measure(&self) -> (f64, DVec3) {
        let apex = self.polygons[0].0[0];
        let cones = self.faces().map(|(plane, polygon)| {
            (-plane.distance(apex) * polygon.area() / 3.0, apex.lerp(polygon.centroid(), 0.75))
        });
        let (volume, moment) = cones
            .filter(|&(volume, _)| volume > 0.0)
            .fold((0.0, DVec3::ZERO), |sum, (volume, centre)| (sum.0 + volume, sum.1 + centre * volume));
        (volume, moment / volume)
    }
}

impl Convex for Polyhedron {
    fn vertices(&self) -> impl Iterator<Item = DVec3> {
        self.polygons.iter().flat_map(Polygon::vertices)
    }

    fn cut(&self, plane: Plane) -> Option<Self> {
        let kept = self.faces().filter_map(|(side, polygon)| Some((side, polygon.within(&[plane])?)));
        let (planes, polygons): (Vec<_>, _) =
            kept.chain(plane.section(&self.planes).map(|polygon| (plane, polygon))).unzip();
        (planes.len() >= 4).then_some(Self { planes, polygons })
    }
}
