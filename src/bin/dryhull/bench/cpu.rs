//! What needs no device.

use std::hint::black_box;
use std::sync::Arc;

use anyhow::Result;
use dryhull::mask::{Boat, BoatShape, BoatShapeForm, Fleet};
use dryhull::scene::Asset;
use dryhull::sea::{Sample, Waves, Wind};
use glam::{DMat4, DQuat, DVec3, dvec3};

use super::cases::Case;
use super::report::{Row, Table};
use super::timing::Timer;

/// Places 100,000 boats in fleets of each size, so that equal times mean a linear cost.
pub fn fleets(timer: &Timer, assets: &[Arc<Asset>]) -> Result<Table> {
    const SIZES: [usize; 4] = [100, 1000, 10_000, 100_000];
    let mut fleet = Fleet::new([0.0, 1.0, 0.0])?;
    let hull = fleet.add_hull(assets[0].require_hull()?.clone());
    let boats = SIZES.map(|boats| {
        let world = Case { boats, ..Case::ONE_BOAT }.flat_world(assets);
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

/// Boats that are scattered 100 m apart on average, around the origin.
fn scattered(assets: &[Arc<Asset>], boats: usize, more: Option<DMat4>) -> Result<Fleet> {
    let (mut fleet, mut random) = (Fleet::new([0.0, 1.0, 0.0])?, fastrand::Rng::with_seed(1));
    let hull = fleet.add_hull(assets[0].require_hull()?.clone());
    let side = 100.0 * (boats as f64).sqrt();
    let pose = |_| DMat4::from_translation(dvec3(random.f64() - 0.5, 0.0, random.f64() - 0.5) * side);
    fleet.set_boats([0.0; 3], (0..boats).map(pose).chain(more).map(|pose| Boat::new(hull, pose.to_cols_array_2d())))?;
    Ok(fleet)
}

/// Asks each fleet about the same 1,000 places, all within the smallest of them.
fn ask<const N: usize>(
    timer: &Timer,
    measure: &'static str,
    fleets: [(&str, Fleet); N],
    question: impl Fn(&Fleet, DVec3) -> bool,
) -> Result<Table> {
    let mut random = fastrand::Rng::with_seed(2);
    let places = Vec::from_iter((0..1000).map(|_| dvec3(random.f64() - 0.5, 0.0, random.f64() - 0.5) * 2500.0));
    let timings = timer.interleave(N, |at| {
        timer.time(|| {
            black_box(places.iter().filter(|&&place| question(&fleets[at].1, place)).count());
            Ok(())
        })
    })?;
    Ok(Table::new(measure, fleets.iter().zip(timings).map(|((name, _), timing)| Row::new(*name, timing))))
}

/// What a question costs should follow the boats near it, and not the rest of the fleet.
pub fn questions(timer: &Timer, assets: &[Arc<Asset>]) -> Result<[Table; 2]> {
    let [few, many] = [1000, 100_000].map(|boats| scattered(assets, boats, None));
    let (few, many, half_tile) = (few?, many?, dvec3(256.0, 1.0, 256.0));
    let long =
        DMat4::from_scale_rotation_translation(dvec3(1000.0, 5.0, 10.0), DQuat::from_rotation_y(0.8), DVec3::ZERO);
    let with_long = scattered(assets, 1000, Some(long))?;
    let tiles = [("1,000 boats", few.clone()), ("100,000 boats", many.clone())];
    let points = [("1,000 boats", few), ("100,000 boats", many), ("and a 4 km hull", with_long)];
    Ok([
        ask(timer, "the cover of 1,000 tiles of 512 m", tiles, |fleet, place| {
            fleet.touches((place - half_tile).into(), (place + half_tile).into())
        })?,
        ask(timer, "whether 1,000 scattered points are dry", points, |fleet, place| fleet.is_dry(place.into()))?,
    ])
}

/// Removes 1,000 hulls from fleets of each size, so that equal times mean a linear cost.
pub fn removals(timer: &Timer, assets: &[Arc<Asset>]) -> Result<Table> {
    const SIZES: [usize; 2] = [100, 1000];
    let hull = assets[0].require_hull()?;
    let fleet = |size: usize| {
        let mut fleet = Fleet::new([0.0, 1.0, 0.0])?;
        let hulls = Vec::from_iter((0..size).map(|_| fleet.add_hull(hull.clone())));
        let place = |index: usize| DMat4::from_translation(DVec3::X * 7.0 * index as f64).to_cols_array_2d();
        fleet.set_boats([0.0; 3], hulls.iter().enumerate().map(|(index, &hull)| Boat::new(hull, place(index))))?;
        anyhow::Ok((fleet, hulls))
    };
    let fleets = [fleet(SIZES[0])?, fleet(SIZES[1])?];
    let timings = timer.interleave(SIZES.len(), |at| {
        let (fleet, hulls) = &fleets[at];
        let mut copies = vec![fleet.clone(); 1000 / SIZES[at]];
        timer.time(|| {
            Ok(copies.iter_mut().try_for_each(|copy| hulls.iter().try_for_each(|&id| copy.remove_hull(id)))?)
        })
    })?;
    let rows = SIZES.iter().zip(timings).map(|(size, timing)| Row::new(format!("{size} in a fleet"), timing));
    Ok(Table::new("removing 1,000 hulls", rows))
}

pub fn shapes(timer: &Timer, assets: &[Arc<Asset>]) -> Result<Table> {
    const COUNTS: [usize; 3] = [0, 1, 4];
    let mut fleet = Fleet::new([0.0, 1.0, 0.0])?;
    let hull = fleet.add_hull(assets[0].require_hull()?.clone());
    let world = Case { boats: 1000, ..Case::ONE_BOAT }.flat_world(assets);
    let hole = |x| BoatShape { dry: false, form: BoatShapeForm::Sphere { centre: [x, 0.0, 0.6], radius: 0.3 } };
    let holes = [-1.5, -0.5, 0.5, 1.5].map(hole);
    let timings = timer.interleave(COUNTS.len(), |at| {
        let boats =
            world.boats.iter().map(|it| Boat { shapes: &holes[..COUNTS[at]], ..Boat::new(hull, it.transform()) });
        timer.time(|| Ok(fleet.set_boats([0.0; 3], boats)?))
    })?;
    let rows = COUNTS.iter().zip(timings).map(|(count, timing)| Row::new(format!("{count} on each"), timing));
    Ok(Table::new("placing 1,000 boats with shapes", rows))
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
