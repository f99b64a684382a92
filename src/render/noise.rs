//! The one texture behind ripples, clouds, foam and caustics. It repeats in both directions.
//! The numbers here set only its look.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::{IVec2, Vec2};

/// In texels. `sines` counts on it to wrap a phase in a byte.
pub const SIDE: u32 = 256;
const TEXELS: usize = (SIDE * SIDE) as usize;

/// Four bytes a texel: the slope of ripples in x and z, clouds, and the walls of cells.
pub static TEXTURE: LazyLock<Vec<u8>> = LazyLock::new(texels);

fn texels() -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(7);
    let [slope_x, slope_z] = ripples(&mut random);
    let clouds = clouds(&mut random);
    let cells = cells(&mut random, &slope_x, &slope_z);
    let byte = |value: f32| (value * 255.0).round() as u8;
    (0..TEXELS)
        .flat_map(|at| [0.5 + 0.17 * slope_x[at], 0.5 + 0.17 * slope_z[at], clouds[at], cells[at]].map(byte))
        .collect()
}

fn places() -> impl Iterator<Item = IVec2> {
    (0..SIDE as i32).flat_map(|y| (0..SIDE as i32).map(move |x| IVec2::new(x, y)))
}

/// A sum of sines with whole numbers of periods, with a deviation of 1.
fn sines(waves: impl Iterator<Item = (IVec2, u8, f32)>) -> Vec<f32> {
    let table: [f32; SIDE as usize] = std::array::from_fn(|step| (step as f32 * TAU / SIDE as f32).sin());
    let mut sum = vec![0.0; TEXELS];
    let mut variance = 0.0;
    for (periods, phase, amplitude) in waves {
        variance += amplitude * amplitude / 2.0;
        for (y, row) in (0..).zip(sum.chunks_mut(SIDE as usize)) {
            let mut step = phase.wrapping_add((periods.y * y) as u8);
            for value in row {
                *value += amplitude * table[usize::from(step)];
                step = step.wrapping_add(periods.x as u8);
            }
        }
    }
    sum.iter().map(|value| value / variance.sqrt()).collect()
}

/// Wave numbers that are spread evenly over the octaves from `low` to `high`.
fn periods(random: &mut fastrand::Rng, low: f32, high: f32, spread: f32) -> IVec2 {
    (Vec2::from_angle(spread * (random.f32() - 0.5)) * low * (high / low).powf(random.f32())).round().as_ivec2()
}

fn ripples(random: &mut fastrand::Rng) -> [Vec<f32>; 2] {
    let waves: Vec<_> = (0..72).map(|_| (periods(random, 4.0, 30.0, 3.3), random.u8(..))).collect();
    [0, 1].map(|axis| {
        sines(
            waves
                .iter()
                .map(|&(periods, phase)| (periods, phase, periods[axis] as f32 / periods.as_vec2().length().powf(1.3))),
        )
    })
}

fn clouds(random: &mut fastrand::Rng) -> Vec<f32> {
    let wave = |_| {
        let periods = periods(random, 1.5, 48.0, TAU);
        (periods, random.u8(..), periods.as_vec2().length().powf(-0.75))
    };
    sines((0..96).map(wave)).iter().map(|value| 0.5 + 0.13 * value).collect()
}

/// Worley's cells, bent by the ripples: 1 on the wall between two cells.
fn cells(random: &mut fastrand::Rng, bend_x: &[f32], bend_y: &[f32]) -> Vec<f32> {
    const ACROSS: i32 = 12;
    let seeds: Vec<Vec2> = (0..ACROSS * ACROSS).map(|_| Vec2::new(random.f32(), random.f32())).collect();
    let wall = |(index, place): (usize, IVec2)| {
        let at = place.as_vec2() * ACROSS as f32 / SIDE as f32 + 0.045 * Vec2::new(bend_y[index], bend_x[index]);
        let (mut nearest, mut second) = (f32::MAX, f32::MAX);
        for neighbour in 0..9 {
            let cell = at.floor().as_ivec2() + IVec2::new(neighbour % 3, neighbour / 3) - 1;
            let wrapped = cell.rem_euclid(IVec2::splat(ACROSS));
            let distance = at.distance(cell.as_vec2() + seeds[(wrapped.x + ACROSS * wrapped.y) as usize]);
            (nearest, second) = (nearest.min(distance), second.min(nearest.max(distance)));
        }
        (nearest / second).powi(3)
    };
    places().enumerate().map(wall).collect()
}
