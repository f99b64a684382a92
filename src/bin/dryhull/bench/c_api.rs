//! The calls that a host makes most often, through the C API and through Rust's.

use std::ffi::c_void;
use std::hint::black_box;
use std::ptr::{null, null_mut};
use std::sync::Arc;

use anyhow::{Result, ensure};
use dryhull::mask::{Boat, Fleet};
use dryhull::scene::Asset;

use super::cases::Case;
use super::report::{Row, Table};
use super::timing::Timer;

const BOATS: usize = 10_000;

/// `DryhullBoat`, as `include/dryhull.h` declares it.
#[repr(C)]
struct CBoat {
    struct_size: usize,
    hull: u64,
    transform: [[f64; 4]; 4],
    flags_and_lid: [u32; 2],
    push: [f32; 3],
    flood: *const f64,
    flood_count: usize,
    shapes: *const c_void,
    shape_count: usize,
}

unsafe extern "C" {
    fn dryhull_hull_from_bytes(bytes: *const u8, size: usize, hull: &mut *mut c_void) -> i32;
    fn dryhull_hull_destroy(hull: *mut c_void);
    fn dryhull_fleet_create(up: *const f64, fleet: &mut *mut c_void) -> i32;
    fn dryhull_fleet_destroy(fleet: *mut c_void);
    fn dryhull_fleet_add_hull(fleet: *mut c_void, hull: *const c_void, id: &mut u64) -> i32;
    fn dryhull_fleet_set_boats(fleet: *mut c_void, origin: &[f64; 3], boats: *const CBoat, count: usize) -> i32;
    fn dryhull_fleet_is_dry(fleet: *const c_void, point: &[f64; 3], dry: &mut bool) -> i32;
}

/// A fleet behind the C API, with one hull.
struct CFleet {
    fleet: *mut c_void,
    hull: u64,
}

impl CFleet {
    fn new(file: &[u8]) -> Result<Self> {
        let (mut made, mut hull) = (Self { fleet: null_mut(), hull: 0 }, null_mut());
        // SAFETY: the signatures are the header's, and a failed call leaves null, which every call refuses.
        let results = unsafe {
            let results = [
                dryhull_hull_from_bytes(file.as_ptr(), file.len(), &mut hull),
                dryhull_fleet_create(null(), &mut made.fleet),
                dryhull_fleet_add_hull(made.fleet, hull, &mut made.hull),
            ];
            dryhull_hull_destroy(hull);
            results
        };
        ensure!(results == [0; 3], "the C API gave the results {results:?}");
        Ok(made)
    }

    fn set_boats(&mut self, boats: &[CBoat]) -> Result<()> {
        // SAFETY: the fleet is alive, and no boat has a flood.
        let result = unsafe { dryhull_fleet_set_boats(self.fleet, &[0.0; 3], boats.as_ptr(), boats.len()) };
        ensure!(result == 0, "the C API gave the result {result}");
        Ok(())
    }

    fn is_dry(&self, point: &[f64; 3]) -> bool {
        let mut dry = false;
        // SAFETY: the fleet is alive.
        unsafe { dryhull_fleet_is_dry(self.fleet, point, &mut dry) == 0 && dry }
    }
}

impl Drop for CFleet {
    fn drop(&mut self) {
        // SAFETY: it is null, or came from `dryhull_fleet_create`.
        unsafe { dryhull_fleet_destroy(self.fleet) };
    }
}

/// Places a fleet, and then asks about a point in each of its boats.
pub fn tables(timer: &Timer, assets: &[Arc<Asset>]) -> Result<[Table; 2]> {
    let (world, hull) = (Case { boats: BOATS, ..Case::ONE_BOAT }.flat_world(assets), assets[0].require_hull()?);
    let (mut rust, mut c) = (Fleet::new([0.0, 1.0, 0.0])?, CFleet::new(&hull.to_bytes())?);
    let hull = rust.add_hull(hull.clone());
    let boats = Vec::from_iter(world.boats.iter().map(|boat| Boat::new(hull, boat.transform())));
    let c_boats = Vec::from_iter(boats.iter().map(|boat| CBoat {
        struct_size: size_of::<CBoat>(),
        hull: c.hull,
        transform: boat.transform,
        flags_and_lid: [0; 2],
        push: [0.0; 3],
        flood: null(),
        flood_count: 0,
        shapes: null(),
        shape_count: 0,
    }));
    let placing = timer.interleave(2, |variant| {
        timer.time(|| match variant {
            0 => Ok(rust.set_boats([0.0; 3], boats.iter().copied())?),
            _ => c.set_boats(&c_boats),
        })
    })?;
    let points = Vec::from_iter(world.boats.iter().map(|boat| boat.pose.position));
    let asking = timer.interleave(2, |variant| {
        timer.time(|| {
            let is_dry = |point: &[f64; 3]| if variant == 0 { rust.is_dry(*point) } else { c.is_dry(point) };
            ensure!(black_box(&points).iter().all(is_dry), "the middle of a boat is wet");
            Ok(())
        })
    })?;
    let rows = |timings: Vec<_>| ["Rust", "C"].into_iter().zip(timings).map(|(name, timing)| Row::new(name, timing));
    Ok([
        Table::new("placing 10,000 boats", rows(placing)),
        Table::new("asking whether 10,000 points are dry", rows(asking)),
    ])
}
