//! Where the surface of the water in a boat stands.

use glam::DVec3;

use super::deck::is_recess;
use super::flooding::open_share;
use super::inlet::LEVEL;
use super::tank::{Cushion, Tank};
use super::{Afloat, Sample};
use crate::hull::{Opening, OpeningKind};

/// The most points at which one rim is measured.
const RIM_POINTS: usize = 32;
/// The sea over an opening is looked for these shares of the way from its rim to its middle.
const OVER_OPENING: [f64; 2] = [0.15, 0.5];
/// A wave fills an open boat in a moment if it holds no more cubic metres than this, and is no deeper on average than
/// the second number. A rowboat holds 2, and is 0.4 m deep.
const SMALL_BOAT: [f64; 2] = [10.0, 1.1];
/// A bell has less than this share of its volume under its mouth. A hold with a hole under an overhang has more.
const MOST_UNDER_MOUTH: f64 = 0.1;

impl Afloat<'_> {
    /// The world height of the level surface that fills `share` of a space, as
    /// [`Boat::flood`](crate::mask::Boat::flood) takes it: minus infinity for an empty space, and
    /// plus infinity for a full one, which is one with the sea.
    pub fn level(&self, space: usize, share: f64) -> f64 {
        match share {
            1.0.. => f64::INFINITY,
            _ if share > 0.0 && space < self.hull.spaces().len() => {
                self.level_table(space).level_of(share * self.capacity(space))
            }
            _ => f64::NEG_INFINITY,
        }
    }

    /// The [`level`](Self::level) of each space of a floating boat. While the sea stands over a small open boat it is
    /// one with the sea, so that no sheet of water hangs above its floor. A hold never is until it has filled.
    pub fn levels(&self, fill: &[f64]) -> Vec<f64> {
        let share = |space| fill.get(space).copied().unwrap_or(0.0);
        let mut levels: Vec<f64> = (0..self.hull.spaces().len()).map(|space| self.level(space, share(space))).collect();
        for opening in self.hull.openings().iter().filter(|opening| self.is_awash(opening)) {
            levels[opening.space as usize] = f64::INFINITY;
        }
        levels
    }

    /// For a hull that is held still: each space that is open only below, as a diving bell is, with the share of it that
    /// the sea fills once the air that it took down is compressed. Those that stay dry are left out.
    /// `sealed` is as in [`Leaks`](super::Leaks).
    pub fn air_pockets(&self, sealed: bool) -> Vec<(usize, f64)> {
        let open =
            || self.hull.openings().iter().filter(|opening| open_share(self.hull, opening, &[], sealed, None) > 0.0);
        let is_mouth = |opening: &&Opening| opening.beyond.is_none() && self.turn(opening.normal).y < -LEVEL;
        let mut spaces: Vec<u32> = open().filter(is_mouth).map(|mouth| mouth.space).collect();
        spaces.sort_unstable();
        spaces.dedup();
        let share = |space: u32| {
            let own = || open().filter(move |opening| opening.space == space || opening.beyond == Some(space));
            own().all(|opening| is_mouth(&opening)).then_some(())?;
            let lip = own().map(|mouth| self.heights(&mouth.rim)[1]).reduce(f64::max)?;
            let mut tank = Tank::new(space as usize, self.level_table(space as usize), 0.0, 0.0);
            let lowest = own().map(|mouth| self.heights(&mouth.rim)[0]).reduce(f64::min)?;
            (tank.table.volume_under(lowest) < MOST_UNDER_MOUTH * tank.capacity()).then_some(())?;
            let seal = tank.table.volume_under(lip);
            if seal < tank.capacity() {
                tank.cushion = Cushion::trapped(0.0, tank.capacity() - seal, seal, seal);
            }
            tank.set_head(self.sea_height(self.place(own().next()?.centre)));
            (tank.volume > 0.0).then(|| (tank.space, tank.volume / tank.capacity()))
        };
        spaces.into_iter().filter_map(share).collect()
    }

    fn is_awash(&self, opening: &Opening) -> bool {
        let (capacity, area) = (self.capacity(opening.space as usize), f64::from(opening.area) * self.scale().powi(2));
        let is_small = capacity <= SMALL_BOAT[0].min(SMALL_BOAT[1] * area) && !is_recess(self.hull, opening);
        if opening.kind != OpeningKind::Top || !is_small || self.turn(opening.normal).y <= 0.0 {
            return false;
        }
        let (middle, ceiling) = (self.place(opening.centre), self.water.ceiling());
        // The lowest point of each stretch, so that a notch is not passed over.
        let stretches = opening.rim.chunks(opening.rim.len().div_ceil(RIM_POINTS).max(1));
        let rim = stretches.filter_map(|points| points.iter().min_by(|a, b| a[1].total_cmp(&b[1])));
        let rings = rim.flat_map(|&point| OVER_OPENING.map(|inward| self.place(point).lerp(middle, inward)));
        let low = rings.chain([middle]).filter(|point| point.y < ceiling);
        let mut points: Vec<(DVec3, Sample)> = low.map(|point| (point, Sample::default())).collect();
        self.sample(points.iter_mut().map(|(point, sea)| (*point, sea)));
        let to_upright = self.to_world.inverse();
        points.iter().any(|(point, sea)| {
            let surface = to_upright.transform_point3(point.with_y(sea.height)).as_vec3();
            sea.height > point.y && !self.hull.volume().is_dry(surface.into())
        })
    }
}
