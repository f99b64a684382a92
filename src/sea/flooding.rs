//! The water inside a boat: where its surface stands, and how it gets in and out.

use glam::{DVec3, Vec3};

use super::layers::Layers;
use super::{Afloat, GRAVITY};
use crate::hull::{Opening, OpeningKind};

/// The share of Torricelli's flow that passes a sharp edge.
const DISCHARGE: f64 = 0.6;
/// The share of its head that water keeps as it pours over a rim.
const NAPPE: f64 = 0.64;
/// The most points at which one rim is measured.
const RIM_POINTS: usize = 32;
/// The sea over an opening is looked for these shares of the way from its rim to its middle.
const OVER_OPENING: [f64; 2] = [0.15, 0.5];

/// A hole that lets the sea in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "scene", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[repr(C)]
pub struct Breach {
    /// In the model's own coordinates. It leads into the nearest space.
    pub position: [f32; 3],
    /// In square metres.
    pub area: f32,
}

/// How water gets in and out, besides over the rim.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Leaks<'a> {
    /// Whether plain windows keep the sea out, as glass does.
    pub sealed: bool,
    /// Holes in the hull.
    pub breaches: &'a [Breach],
    /// The cubic metres that are bailed out each second.
    pub bail: f64,
}

/// The water in one space.
pub(super) struct Pool {
    layers: Layers,
    origin: DVec3,
    pub volume: f64,
    /// In the world.
    level: f64,
}

impl Pool {
    pub fn centre(&self) -> DVec3 {
        self.origin + self.layers.centre_under(self.level - self.origin.y)
    }

    fn volume_under(&self, level: f64) -> f64 {
        self.layers.volume_under(level - self.origin.y)
    }
}

/// A breach, or a stretch of an opening's rim.
struct Inlet {
    space: usize,
    point: DVec3,
    width: f64,
    area: f64,
}

impl Inlet {
    /// The cubic metres a second that come in: over a weir while it is shallow, and through an
    /// orifice once it is deep.
    fn flow(&self, sea: f64, inside: f64) -> f64 {
        let [outer, inner] = [sea, inside].map(|level| (level - self.point.y).max(0.0));
        let section = (self.width * NAPPE * outer.max(inner)).min(self.area);
        (DISCHARGE * section * (2.0 * GRAVITY * (outer - inner).abs()).sqrt()).copysign(outer - inner)
    }
}

impl Afloat<'_> {
    /// The cubic metres that a space holds when it is full.
    pub fn capacity(&self, space: usize) -> f64 {
        self.hull.spaces().get(space).map_or(0.0, |space| f64::from(space.capacity) * self.scale().powi(3))
    }

    /// The world height of the level surface that fills `share` of a space, as
    /// [`Boat::flood`](crate::mask::Boat::flood) takes it: minus infinity for an empty space, and
    /// plus infinity for a full one, which is one with the sea.
    pub fn level(&self, space: usize, share: f64) -> f64 {
        match share {
            1.0.. => f64::INFINITY,
            _ if share > 0.0 => self.pool(space, share).level,
            _ => f64::NEG_INFINITY,
        }
    }

    /// The [`level`](Self::level) of each space of a floating boat. While the sea stands over a
    /// space's open top it is one with the sea, so that no sheet of water hangs above its floor.
    pub fn levels(&self, fill: &[f64]) -> Vec<f64> {
        let share = |space| fill.get(space).copied().unwrap_or(0.0);
        let mut levels: Vec<f64> = (0..self.hull.spaces().len()).map(|space| self.level(space, share(space))).collect();
        for opening in self.hull.openings().iter().filter(|opening| self.is_awash(opening)) {
            levels[opening.space as usize] = f64::INFINITY;
        }
        levels
    }

    /// Lets water in and out for `seconds`, at rates that follow from its depth on each side.
    pub fn flood(&self, fill: &mut [f64], leaks: &Leaks, seconds: f64) {
        let mut inlets = self.inlets(leaks);
        let ceiling = self.water.ceiling();
        inlets.retain(|inlet| fill.get(inlet.space).is_some_and(|&share| share > 0.0 || inlet.point.y < ceiling));
        inlets.sort_by_key(|inlet| inlet.space);
        let seas = self.sea_at(inlets.iter().map(|inlet| inlet.point));
        let sounded: Vec<(Inlet, f64)> = inlets.into_iter().zip(seas.iter().map(|sea| sea.height)).collect();
        for inlets in sounded.chunk_by(|a, b| a.0.space == b.0.space) {
            let space = inlets[0].0.space;
            if fill[space] > 0.0 || inlets.iter().any(|(inlet, sea)| *sea > inlet.point.y) {
                fill[space] = self.poured(space, fill[space], inlets, seconds);
            }
        }

        if leaks.bail > 0.0 {
            let aboard: f64 = fill.iter().enumerate().map(|(space, share)| share * self.capacity(space)).sum();
            let left = (1.0 - leaks.bail * seconds / aboard).max(0.0);
            fill.iter_mut().for_each(|share| *share *= left);
        }
    }

    pub(super) fn pool(&self, space: usize, share: f64) -> Pool {
        let (layers, origin) =
            (Layers::new(self.hull.gauges(space), &self.to_world.matrix3), self.to_world.translation);
        let volume = layers.volume() * share.clamp(0.0, 1.0);
        Pool { level: origin.y + layers.level_of(volume), layers, origin, volume }
    }

    /// The share of a space that is full after `seconds`. Each inlet comes with the sea's height there.
    fn poured(&self, space: usize, share: f64, inlets: &[(Inlet, f64)], seconds: f64) -> f64 {
        let pool = self.pool(space, share);
        let flow: f64 = inlets.iter().map(|(inlet, sea)| inlet.flow(*sea, pool.level)).sum();
        let capacity = pool.layers.volume();
        if flow == 0.0 || capacity == 0.0 {
            return share;
        }
        // However long the step, it rises no higher than the sea, and falls no lower than where it runs out.
        let volume = if flow > 0.0 {
            let highest = inlets.iter().map(|&(_, sea)| sea).fold(pool.level, f64::max);
            (pool.volume + flow * seconds).min(pool.volume_under(highest))
        } else {
            let lowest = inlets.iter().map(|(inlet, sea)| sea.max(inlet.point.y)).fold(pool.level, f64::min);
            (pool.volume + flow * seconds).max(pool.volume_under(lowest))
        };
        (volume / capacity).clamp(0.0, 1.0)
    }

    fn inlets(&self, leaks: &Leaks) -> Vec<Inlet> {
        let mut inlets = Vec::new();
        for opening in self.hull.openings().iter().filter(|opening| opening.lets_sea_in(leaks.sealed)) {
            let rim = self.rim(opening);
            let (space, count) = (opening.space as usize, rim.len());
            let width = |at: usize| {
                rim[at].distance(rim[(at + 1) % count]).midpoint(rim[at].distance(rim[(at + count - 1) % count]))
            };
            let area_per_width =
                f64::from(opening.area) * self.scale().powi(2) / (0..count).map(width).sum::<f64>().max(1e-12);
            inlets.extend((0..count).map(|at| Inlet {
                space,
                point: rim[at],
                width: width(at),
                area: area_per_width * width(at),
            }));
        }
        for breach in leaks.breaches.iter().filter(|breach| breach.area > 0.0) {
            let (position, area) = (self.hull.up().to_upright(breach.position), f64::from(breach.area));
            inlets.push(Inlet {
                space: self.nearest_space(position),
                point: self.place(position),
                width: 2.0 * area.sqrt(),
                area,
            });
        }
        inlets
    }

    fn rim(&self, opening: &Opening) -> Vec<DVec3> {
        // The lowest point of each stretch, so that a notch is not passed over.
        let stretches = opening.rim.chunks(opening.rim.len().div_ceil(RIM_POINTS).max(1));
        let lowest = stretches.filter_map(|points| points.iter().min_by(|a, b| a[1].total_cmp(&b[1])));
        lowest.map(|&point| self.place(point)).collect()
    }

    fn nearest_space(&self, point: [f32; 3]) -> usize {
        self.hull.volume().space_at(point).unwrap_or_else(|| {
            let gap = |centre: [f32; 3], half_size: [f32; 3]| {
                ((Vec3::from(point) - Vec3::from(centre)).abs() - Vec3::from(half_size)).max(Vec3::ZERO).length()
            };
            let gaps = self.hull.probes().iter().map(|probe| (gap(probe.centre, probe.half_size), probe.space));
            gaps.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, space)| space as usize)
        })
    }

    fn is_awash(&self, opening: &Opening) -> bool {
        if opening.kind != OpeningKind::Top {
            return false;
        }
        let (middle, ceiling, to_upright) = (self.place(opening.centre), self.water.ceiling(), self.to_world.inverse());
        let rim = self.rim(opening);
        let rings = OVER_OPENING.iter().flat_map(|&inward| rim.iter().map(move |point| point.lerp(middle, inward)));
        let points: Vec<DVec3> = rings.chain([middle]).filter(|point| point.y < ceiling).collect();
        self.sea_at(points.iter().copied()).iter().zip(&points).any(|(sea, point)| {
            let surface = to_upright.transform_point3(point.with_y(sea.height)).as_vec3();
            // The mask still keeps out a sea that is only just over the rim.
            sea.height > point.y && !self.hull.volume().is_dry(surface.into())
        })
    }
}

impl Opening {
    pub(crate) fn lets_sea_in(&self, sealed: bool) -> bool {
        self.kind == OpeningKind::Top || self.kind == OpeningKind::Window && !sealed
    }
}
