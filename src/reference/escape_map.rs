//! A conservative shadow map along one of the rule's rays. It proves at one read that most rays which get away do so.
//!
//! Each texel holds a depth that no triangle over any part of the texel lies beyond. A ray from a point past that depth
//! meets nothing. For any other point the map says nothing, and the ray is cast.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use glam::{Mat3A, Vec2, Vec3, Vec3Swizzles};

use crate::hull::caster::Caster;

/// Texels along a side. On a 4 m boat they are about 3 cm, and all the rays' maps take 6 MiB.
const SIDE: usize = 128;
/// How far a triangle is grown, in texels, and how much deeper it is put, in the caster's units. Both are far more
/// than the caster's own overlap and rounding, so the answer is always the caster's.
const GROWTH: f32 = 0.02;
const DEPTH_MARGIN: f32 = 1e-4;
/// Drawing a map takes about as long as this many casts that get away, and one more for every few triangles. It is
/// drawn once that many have been cast, so it at most doubles the time of a view that then needs no more.
const CASTS_PER_MAP: usize = 200;
const TRIANGLES_PER_CAST: usize = 8;

#[derive(Default)]
pub(super) struct EscapeMap {
    escapes: AtomicUsize,
    drawn: OnceLock<Depths>,
}

struct Depths {
    /// With `offset`, from the caster's frame to texels and depth.
    axes: Mat3A,
    offset: Vec3,
    texels: Vec<f32>,
}

impl EscapeMap {
    /// Whether the ray from a point surely gets away.
    #[inline]
    pub fn is_clear(&self, point: Vec3) -> bool {
        self.drawn.get().is_some_and(|Depths { axes, offset, texels }| {
            // The outermost texels are empty, and stand for all that is beyond them.
            let at = *axes * point + *offset;
            let [x, y] = [at.x, at.y].map(|at| (at as i32).clamp(0, SIDE as i32 - 1) as usize);
            at.z > texels[x + SIDE * y]
        })
    }

    /// Counts a ray that was cast and got away.
    pub fn note_escape(&self, caster: &Caster, direction: Vec3) {
        let worth_drawing = CASTS_PER_MAP + caster.triangles().len() / TRIANGLES_PER_CAST;
        if self.drawn.get().is_none() && self.escapes.fetch_add(1, Ordering::Relaxed) == worth_drawing {
            self.drawn.get_or_init(|| Depths::new(caster, direction));
        }
    }
}

impl Depths {
    fn new(caster: &Caster, direction: Vec3) -> Self {
        const BORDER: f32 = 1.5;
        let (across, up) = direction.any_orthonormal_pair();
        let view = Mat3A::from_cols(across.into(), up.into(), direction.into()).transpose();
        let (centre, size) =
            (view * Vec3::from(caster.bounds().centre()), view.abs() * Vec3::from(caster.bounds().size()));
        let scale = ((SIDE as f32 - 2.0 * BORDER) / size.xy().max(Vec2::splat(1e-3))).extend(1.0);
        let (axes, offset) =
            (Mat3A::from_diagonal(scale) * view, Vec2::splat(SIDE as f32 / 2.0).extend(0.0) - centre * scale);
        let mut depths = Self { axes, offset, texels: vec![f32::NEG_INFINITY; SIDE * SIDE] };
        for triangle in caster.triangles() {
            depths.draw(triangle.corners().map(|corner| axes * corner + offset));
        }
        depths
    }

    /// Fills each row that a triangle touches over the width that it has there, with the greatest depth that it has there.
    fn draw(&mut self, corners @ [a, b, c]: [Vec3; 3]) {
        let span = |low: f32, high: f32| (low - GROWTH) as usize..((high + GROWTH) as usize + 1).min(SIDE);
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let rows = span(low.y, high.y);
        for row in rows.clone() {
            let (low, high) = if rows.len() > 2 { within_row(corners, row) } else { (low, high) };
            for texel in self.texels[SIDE * row..].get_mut(span(low.x, high.x)).unwrap_or_default() {
                *texel = texel.max(high.z + DEPTH_MARGIN);
            }
        }
    }
}

/// The box around the part of a triangle that lies in a row.
fn within_row([a, b, c]: [Vec3; 3], row: usize) -> (Vec3, Vec3) {
    let (top, bottom) = (row as f32 - GROWTH, row as f32 + 1.0 + GROWTH);
    let edges =
        [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| from.y.min(to.y) <= bottom && from.y.max(to.y) >= top);
    edges.fold((Vec3::INFINITY, Vec3::NEG_INFINITY), |(low, high), (from, to)| {
        let at = |y: f32| from.lerp(to, ((y - from.y) / (to.y - from.y)).clamp(0.0, 1.0));
        let [p, q] = if from.y == to.y { [from, to] } else { [at(top), at(bottom)] };
        (low.min(p).min(q), high.max(p).max(q))
    })
}
