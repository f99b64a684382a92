//! Orthographic views of a model, from a small rasteriser. They describe its outer shape in one pass
//! over the triangles, whatever their winding and however many holes lie between them.

use glam::{Mat3, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;

/// The fewest triangles that are worth a thread, and a map, of their own.
const BATCH: usize = 16_384;

/// The depths of the nearest and the furthest surface under a pixel.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub near: f32,
    pub far: f32,
}

impl Span {
    fn add_to(self, pixel: &mut Option<Span>) {
        *pixel = Some(pixel.map_or(self, |span| Span { near: span.near.min(self.near), far: span.far.max(self.far) }));
    }

    pub fn thickness(self) -> f32 {
        self.far - self.near
    }

    /// The length that it shares with its image in a mirror at this depth.
    pub fn mirrored_thickness(self, mirror: f32) -> f32 {
        2.0 * (mirror - self.near).min(self.far - mirror).max(0.0)
    }
}

/// A view along Z of a view frame, with columns along X and rows along Y. Its pixels need not be square.
pub(super) struct DepthMap {
    spans: Vec<Option<Span>>,
    /// The corner of the first pixel.
    origin: Vec2,
    /// The width and height of a pixel.
    pub pixel: Vec2,
}

impl DepthMap {
    /// Pixels along a side: enough for a rudder on a ship to cover a few.
    pub const SIDE: usize = 128;
    /// Turns the upright frame into a plan, whose columns run along X and whose rows run along Z.
    pub const FROM_ABOVE: Mat3 = Mat3::from_cols(Vec3::X, Vec3::Z, Vec3::Y);

    /// A view of all of `triangles`. `view` turns them into the view frame.
    pub fn of(triangles: &[[Vec3; 3]], view: Mat3) -> Self {
        let corners = triangles.as_flattened().par_iter().with_min_len(BATCH).map(|&corner| (view * corner).xy());
        let bounds = corners.map(|at| (at, at)).reduce_with(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (min, max) = bounds.unwrap_or_default();
        Self::cropped(triangles, view, min, max)
    }

    /// A view of the rectangle from `min` to `max`.
    pub fn cropped(triangles: &[[Vec3; 3]], view: Mat3, min: Vec2, max: Vec2) -> Self {
        let pixel = ((max - min) / Self::SIDE as f32).max(Vec2::splat(f32::EPSILON));
        let empty = || Self { spans: vec![None; Self::SIDE * Self::SIDE], origin: min, pixel };
        let maps = triangles.par_iter().with_min_len(BATCH).fold(empty, |mut map, triangle| {
            // Whole coordinates are the middles of pixels.
            map.draw(triangle.map(|corner| view * corner).map(|at| ((at.xy() - min) / pixel - 0.5).extend(at.z)));
            map
        });
        let merged = maps.reduce_with(|mut map, other| {
            for (pixel, span) in map.spans.iter_mut().zip(other.spans) {
                span.into_iter().for_each(|span| span.add_to(pixel));
            }
            map
        });
        merged.unwrap_or_else(empty)
    }

    fn draw(&mut self, [a, b, c]: [Vec3; 3]) {
        /// Closes the seam between two neighbours, in barycentric coordinates.
        const OVERLAP: f32 = 1e-4;
        // Most triangles of a dense model cover no pixel, so they are turned away by casts and not by `floor`.
        let end = Self::SIDE as f32 - 1.0;
        let floor = |at: Vec2| (at.min(Vec2::splat(end)) + 1.0).as_uvec2().as_vec2() - 1.0;
        let (first, last) = (end - floor(end - a.min(b).min(c).xy()), floor(a.max(b).max(c).xy()));
        let (ab, ac) = (b - a, c - a);
        let area = ab.xy().perp_dot(ac.xy());
        if first.cmpgt(last).any() || !area.is_normal() {
            return;
        }
        let barycentric = |offset: Vec2| Vec2::new(offset.perp_dot(ac.xy()), ab.xy().perp_dot(offset)) / area;
        let step = barycentric(Vec2::X);
        for row in first.y as usize..=last.y as usize {
            // Each edge cuts the row short at one end, so a long sliver costs only the pixels that it covers.
            let start = barycentric(Vec2::new(first.x, row as f32) - a.xy());
            let edges = [(start.x, step.x), (start.y, step.y), (1.0 - start.element_sum(), -step.element_sum())];
            let (from, to) = edges.into_iter().fold((0.0_f32, last.x - first.x), |(from, to), (weight, slope)| {
                let crossing = -(weight + OVERLAP) / slope;
                if slope.is_sign_positive() {
                    (from.max(crossing.ceil()), to)
                } else {
                    (from, to.min(crossing.floor()))
                }
            });
            for steps in (from as usize..=to as usize).filter(|_| from <= to) {
                let depth = a.z + (start + steps as f32 * step).dot(Vec2::new(ab.z, ac.z));
                let pixel = &mut self.spans[(first.x as usize + steps) * Self::SIDE + row];
                Span { near: depth, far: depth }.add_to(pixel);
            }
        }
    }

    /// Each column of pixels, from its lowest row.
    pub fn columns(&self) -> &[[Option<Span>; Self::SIDE]] {
        self.spans.as_chunks().0
    }

    /// The index of the pixel that holds a point of the view frame, counted column by column.
    pub fn index_of(&self, point: Vec3) -> usize {
        let place = ((point.xy() - self.origin) / self.pixel).min(Vec2::splat(Self::SIDE as f32 - 1.0));
        place.x as usize * Self::SIDE + place.y as usize
    }

    /// The middle and the span of each pixel that the model covers.
    pub fn covered(&self) -> impl Iterator<Item = (Vec2, Span)> + Clone {
        self.spans.iter().enumerate().filter_map(|(index, span)| {
            let place = Vec2::new((index / Self::SIDE) as f32, (index % Self::SIDE) as f32);
            Some((self.origin + (place + 0.5) * self.pixel, (*span)?))
        })
    }

    /// The depth of the plane that is likeliest to mirror the model: the median of the spans' middles,
    /// by thickness.
    pub fn mirror_depth(&self) -> f32 {
        let middles = self.covered().map(|(_, span)| (span.near.midpoint(span.far), span.thickness()));
        weighted_quantile(middles, 0.5)
    }

    /// The share of the volume between the near and far surfaces that its mirror image does not cover.
    /// Sails, oars and ropes have next to no volume, so they may lie as they please.
    pub fn asymmetry(&self) -> f32 {
        let mirror = self.mirror_depth();
        let volume: f32 = self.covered().map(|(_, span)| span.thickness()).sum();
        let mirrored: f32 = self.covered().map(|(_, span)| span.mirrored_thickness(mirror)).sum();
        if volume > 0.0 { (1.0 - mirrored / volume).max(0.0) } else { 1.0 }
    }

    /// The volume between the near and far surfaces.
    pub fn volume(&self) -> f32 {
        self.covered().map(|(_, span)| span.thickness()).sum::<f32>() * self.pixel.element_product()
    }

    /// In a side view, the body's length over its height. Squaring the thickness favours the hull over
    /// what stands on it.
    pub fn elongation(&self) -> f32 {
        let (variance, _) = moments(self.covered().map(|(at, span)| (at, span.thickness().powi(2))));
        let spread = variance + self.pixel * self.pixel;
        (spread.x / spread.y).sqrt()
    }

    /// In a plan, the turns about Y that may lay the boat along X: it lies along X, along Z, or along
    /// the plan's principal axis.
    pub fn headings(&self) -> [f32; 3] {
        let (variance, covariance) = moments(self.covered().map(|(at, _)| (at, 1.0)));
        [0.0, std::f32::consts::FRAC_PI_2, (2.0 * covariance).atan2(variance.x - variance.y) / 2.0]
    }
}

/// The variance along each axis and the covariance, of weighted points.
fn moments(points: impl Iterator<Item = (Vec2, f32)> + Clone) -> (Vec2, f32) {
    let total = points.clone().map(|(_, weight)| weight).sum::<f32>().max(f32::MIN_POSITIVE);
    let mean = points.clone().map(|(at, weight)| at * weight).sum::<Vec2>() / total;
    let offsets = points.map(|(at, weight)| (at - mean, weight / total));
    offsets.fold((Vec2::ZERO, 0.0), |(variance, covariance), (offset, share)| {
        (variance + offset * offset * share, covariance + offset.x * offset.y * share)
    })
}

/// The value with `share` of the weight below it, from pairs of value and weight.
pub(super) fn weighted_quantile(values: impl Iterator<Item = (f32, f32)>, share: f32) -> f32 {
    let mut values: Vec<_> = values.filter(|&(_, weight)| weight > 0.0).collect();
    values.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut left = share * values.iter().map(|(_, weight)| weight).sum::<f32>();
    let found = values.iter().find(|(_, weight)| {
        left -= weight;
        left <= 0.0
    });
    found.or(values.last()).map_or(0.0, |&(value, _)| value)
}
