//! One step of a large ship on the sea, dry and flooding.

use std::hint::black_box;

use anyhow::{Result, ensure};
use dryhull::hull::{BakeOptions, Hull, Mesh};
use dryhull::sea::{Afloat, Body, Breach, DENSITY, Flooding, Leaks, Waves, Wind};
use glam::{DMat4, DVec3, Vec3};

use super::report::{Row, Table};
use super::timing::Timer;

/// The ship's rooms along it, up and across, and the side of each in metres.
const ROOMS: [usize; 3] = [25, 4, 5];
const SIDE: f32 = 3.0;
/// The rooms that are holed, from the stern of the lowest deck. A bulkhead with no doorway stands before them.
const HOLED_LENGTH: usize = 10;
const STEPS: usize = 100;

/// A block of rooms, with a doorway in nearly every wall that runs across it.
fn ship() -> Mesh {
    let mut mesh = Mesh::default();
    let mut add = |corner: Vec3, u: Vec3, v: Vec3| {
        let positions = [corner, corner + u, corner + u + v, corner + v].map(|point| (point * SIDE).into()).into();
        mesh.append(&Mesh { positions, triangles: vec![[0, 1, 2], [0, 2, 3]] });
    };
    let [length, decks, beam] = ROOMS.map(|count| count as f32);
    (0..=ROOMS[1]).for_each(|deck| add(Vec3::Y * deck as f32, Vec3::X * length, Vec3::Z * beam));
    (0..=ROOMS[2]).for_each(|wall| add(Vec3::Z * wall as f32, Vec3::X * length, Vec3::Y * decks));
    for (x, cell) in (0..=ROOMS[0]).flat_map(|x| (0..ROOMS[1] * ROOMS[2]).map(move |cell| (x, cell))) {
        let corner = Vec3::new(x as f32, (cell / ROOMS[2]) as f32, (cell % ROOMS[2]) as f32);
        let lintel = if [0, HOLED_LENGTH, ROOMS[0]].contains(&x) { 0.0 } else { 0.65 };
        [0.0, 0.64].into_iter().for_each(|z| add(corner + Vec3::Z * z, Vec3::Z * 0.36, Vec3::Y));
        add(corner + Vec3::new(0.0, lintel, 0.36), Vec3::Z * 0.28, Vec3::Y * (1.0 - lintel));
    }
    mesh
}

pub fn table(timer: &Timer) -> Result<Table> {
    let hull = Hull::bake(&ship(), &BakeOptions::default())?;
    let spaces = hull.spaces().len();
    ensure!(spaces == ROOMS.iter().product::<usize>(), "the ship baked to {spaces} spaces");
    let waves = Waves::new(Wind { speed: 6.0, ..Wind::default() }.waves()?)?;
    let hole = |room: usize| Breach {
        position: [((room / ROOMS[2]) as f32 + 0.5) * SIDE, 0.0, ((room % ROOMS[2]) as f32 + 0.5) * SIDE],
        area: 0.002 * (1 + room % 7) as f32,
    };
    let holes: Vec<Breach> = (0..HOLED_LENGTH * ROOMS[2]).map(hole).collect();
    let body = Body { mass: DENSITY * 2500.0, ..Body::default() };

    // Each variant is the number of holes, and whether it takes the step of flooding at all.
    let variants = [("floating alone", 0, false), ("dry", 0, true), ("50 flooding", holes.len(), true)];
    let mut states = variants.map(|_| (Flooding::default(), vec![0.0; spaces]));
    let timings = timer.interleave(variants.len(), |at| {
        let ((flooding, fill), (_, count, floods)) = (&mut states[at], variants[at]);
        let leaks = Leaks { breaches: &holes[..count], ..Leaks::default() };
        fill.fill(0.0);
        for space in
            leaks.breaches.iter().filter_map(|it| hull.volume().space_at([it.position[0], 1.0, it.position[2]]))
        {
            fill[space] = 0.2;
        }
        flooding.pressure.clear();
        timer.time(|| {
            for time in (0..STEPS).map(|step| step as f64 / 60.0) {
                let transform = DMat4::from_translation(DVec3::NEG_Y * 2.5) * DMat4::from_rotation_x(0.02 * time.sin());
                let water = waves.at(time);
                let afloat = Afloat::new(&hull, &transform.to_cols_array_2d(), &water)?;
                if floods {
                    flooding.step(&afloat, fill, &leaks, 1.0 / 60.0)?;
                }
                black_box(afloat.forces(&body, fill, 1.0 / 60.0));
            }
            Ok(())
        })
    })?;
    let rows = variants.into_iter().zip(timings).map(|((name, ..), timing)| Row::new(name, timing));
    Ok(Table::new("100 steps of a ship with 500 spaces", rows))
}
