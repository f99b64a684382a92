//! Carries the water in a boat over to the hull that an edit has made of it.

use std::collections::BTreeMap;

use glam::{DMat3, Vec3};

use super::layers::Layers;
use crate::hull::{Bounds, Hull};

/// For each space of the edited hull, its share of something that was in one space of the earlier hull.
type Heirs = BTreeMap<usize, f64>;

/// What each space of an edited hull takes over.
pub(super) struct Carried {
    pub fill: Vec<f64>,
    pub pumps: Vec<f64>,
    pub pressure: Vec<f64>,
    /// The water that has no room, in the model's units.
    pub spilled: f64,
}

impl Carried {
    /// The lists are for the spaces of `before`, and may be short.
    pub fn new(before: &Hull, after: &Hull, [fill, pumps, pressure]: [&[f64]; 3]) -> Self {
        let zeros = || vec![0.0; after.spaces().len()];
        let mut carried = Self { fill: zeros(), pumps: zeros(), pressure: zeros(), spilled: 0.0 };
        let capacity = |space: usize| f64::from(after.spaces()[space].capacity);
        let mut surplus = Vec::new();
        for (index, space) in before.spaces().iter().enumerate() {
            let [share, pump, pascals] = [fill, pumps, pressure].map(|list| list.get(index).copied().unwrap_or(0.0));
            if share + pump + pascals == 0.0 {
                continue;
            }
            let same =
                after.spaces().iter().position(|it| (it.capacity, it.centroid) == (space.capacity, space.centroid));
            let under =
                |share: f64| same.map_or_else(|| heirs(before, index, share, after), |same| [(same, 1.0)].into());
            let (whole, volume) = (under(1.0), f64::from(space.capacity));
            for (&heir, &part) in &whole {
                carried.pumps[heir] += pump * part;
                carried.pressure[heir] += pascals * (part * volume / capacity(heir)).min(1.0);
            }
            let mut left = share * volume;
            for (heir, part) in if share > 0.0 { under(share) } else { Heirs::new() } {
                left -= carried.pour(heir, capacity(heir), share * volume * part);
            }
            surplus.push((whole, left));
        }
        // Water whose place a part has taken rises in what remains of its space.
        for (whole, mut left) in surplus {
            whole.into_keys().for_each(|heir| left -= carried.pour(heir, capacity(heir), left.max(0.0)));
            carried.spilled += left.max(0.0);
        }
        carried
    }

    /// Adds as much water to a space as fits, and returns that.
    fn pour(&mut self, space: usize, capacity: f64, water: f64) -> f64 {
        let poured = water.min((1.0 - self.fill[space]) * capacity);
        self.fill[space] = (self.fill[space] + poured / capacity).min(1.0);
        poured
    }
}

/// Where the lowest share of a space lies in the edited hull, by eight points in each of the pieces that measure it.
fn heirs(before: &Hull, space: usize, share: f64, after: &Hull) -> Heirs {
    let (gauges, mut heirs) = (before.gauges(space), Heirs::new());
    let layers = Layers::new(gauges, DMat3::IDENTITY);
    let level = layers.level_of(share * layers.volume()) as f32;
    for gauge in gauges {
        let (centre, half) = (Vec3::from(gauge.centre), Vec3::from(gauge.half_size));
        let depth = (level - centre.y + half.y).min(2.0 * half.y);
        let (middle, half_wet) = (centre.with_y(centre.y - half.y + depth / 2.0), half.with_y(depth / 2.0));
        let points = Bounds { min: (middle - half_wet / 2.0).into(), max: (middle + half_wet / 2.0).into() }.corners();
        // The box of a piece may reach through a wall.
        for point in points.into_iter().filter(|&point| depth > 0.0 && before.volume().space_at(point) == Some(space)) {
            if let Some(heir) = after.volume().space_at(point) {
                *heirs.entry(heir).or_default() += f64::from(gauge.volume * depth / half.y);
            }
        }
    }
    let total: f64 = heirs.values().sum();
    heirs.retain(|_, part| part.is_normal());
    heirs.values_mut().for_each(|part| *part /= total);
    heirs
}
