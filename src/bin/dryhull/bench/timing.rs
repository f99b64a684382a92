//! Interleaved runs, and their medians.

use std::time::{Duration, Instant};

use anyhow::Result;
use cpu_time::ProcessTime;
use serde::Serialize;

const LEAST_ROUNDS: usize = 3;
const MOST_ROUNDS: usize = 2000;
/// A variant that is this many times slower than the first sits out after the least rounds.
const HOPELESS: f64 = 3.0;

/// How long to measure for, and by which clock.
#[derive(Clone, Copy)]
pub struct Timer {
    pub budget: Duration,
    /// Whether to count the process's CPU time, which other programs disturb less than the wall clock.
    pub cpu_time: bool,
}

/// A median, between the first and the third quartile.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Spread {
    pub low: f64,
    pub median: f64,
    pub high: f64,
}

/// The runs of one variant.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Timing {
    pub runs: usize,
    pub milliseconds: Spread,
    /// Each run over that of the first variant in the same round.
    pub ratio: Spread,
}

impl Spread {
    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let mut sorted: Vec<f64> = values.into_iter().collect();
        sorted.sort_by(f64::total_cmp);
        let [low, median, high] = [0.25, 0.5, 0.75].map(|share| {
            let at = share * (sorted.len() - 1) as f64;
            let [below, above] = [at.floor(), at.ceil()].map(|at| sorted[at as usize]);
            below + (above - below) * at.fract()
        });
        Self { low, median, high }
    }
}

impl Timer {
    pub fn time(&self, work: impl FnOnce() -> Result<()>) -> Result<Duration> {
        let (wall, cpu) = (Instant::now(), ProcessTime::try_now()?);
        work()?;
        Ok(if self.cpu_time { cpu.try_elapsed()? } else { wall.elapsed() })
    }

    /// Runs each variant once a round, in shuffled order, until the budget is spent. A first round
    /// warms caches and compiles shaders, and is not counted.
    pub fn interleave(&self, variants: usize, mut run: impl FnMut(usize) -> Result<Duration>) -> Result<Vec<Timing>> {
        let mut order: Vec<usize> = (0..variants).collect();
        order.iter().try_for_each(|&variant| run(variant).map(drop))?;
        let (mut runs, mut random) = (vec![Vec::new(); variants], fastrand::Rng::with_seed(1));
        let timing = |runs: &[f64], first: &[f64]| Timing {
            runs: runs.len(),
            milliseconds: Spread::of(runs.iter().copied()),
            ratio: Spread::of(runs.iter().zip(first).map(|(run, first)| run / first)),
        };
        let mut start = Instant::now();
        for round in 0..MOST_ROUNDS {
            if round == LEAST_ROUNDS {
                order.retain(|&variant| timing(&runs[variant], &runs[0]).ratio.low < HOPELESS);
                if order.len() < variants {
                    start = Instant::now();
                }
            }
            if round >= LEAST_ROUNDS && start.elapsed() > self.budget {
                break;
            }
            random.shuffle(&mut order);
            for &variant in &order {
                runs[variant].push(milliseconds(run(variant)?));
            }
        }
        Ok(runs.iter().map(|each| timing(each, &runs[0])).collect())
    }
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}
