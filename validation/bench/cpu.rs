//! What needs no device.

use std::hint::black_box;
use std::sync::Arc;

use anyhow::Result;
use dryhull::mask::{Boat, Fleet};
use dryhull::scene::Asset;
use dryhull::sea::{Sample, Waves, Wind};

use super::cases::Case;
use super::report::{Row, Table};
use super::timing::Timer;

/// Places 100,000 boats in fleets of each size, so that equal times mean a linear cost.
pub fn fleets(timer: &Timer, assets: &[Arc<Asset>]) -> Result<Table> {
    const SIZES: [usize; 4] = [100, 1000, 10_000, 100_000];
    let mut fleet = Fleet::new([0.0, 1.0, 0.0])?;
    let hull = fleet.add_hull(assets[0].require_hull()?.clone());
    let boats = SIZES.map(|boats| {
        let world = Case { boats, ..Case::ONE_BOAT }.world(assets);
        world.boats.iter().map(|boat| Boat::new(hull, boat.transform())).collect::<Vec<_>>()
    });
    let timings = timer.interleave(SIZES.len(), |at| {
        timer.time(|| {
            Ok((0..100_000 / SIZES[at]).try_for_each(|_| fleet.set_boats([0.0; 3], boats[at].iter().copied()))?)
        })
    })?;
    let rows = SIZES.iter().zip(timings).map(|(size, timing)| Row::new(format!("{size} at a time"), timing));
    Ok(Table::new("placing 100,000 boats", rows))
}

pub fn wave_queries(timer: &Timer) -> Result<Table> {
    let waves = Waves::new(Wind { speed: 8.0, ..Wind::default() }.waves()?)?;
    let mut random = fastrand::Rng::with_seed(1);
    let places: Vec<[f64; 2]> = (0..10_000).map(|_| [(); 2].map(|()| 200.0 * random.f64())).collect();
    let mut samples = vec![Sample::default(); places.len()];
    let timings = timer.interleave(2, |variant| {
        timer.time(|| {
            match variant {
                0 => samples.iter_mut().zip(&places).for_each(|(sample, &place)| *sample = waves.sample(place, 9.0)),
                _ => waves.sample_many(&places, 9.0, &mut samples),
            }
            black_box(&samples);
            Ok(())
        })
    })?;
    let rows = ["one at a time", "batched"].into_iter().zip(timings).map(|(name, timing)| Row::new(name, timing));
    Ok(Table::new("10,000 queries of 16 waves", rows))
}
