//! Cuts the dry volume into a few pieces that physics can sum over.
//!
//! The piece that a box stands for worst is halved until there are enough. Each then becomes the box
//! with its volume, centre and spread, so that the share under any plane is right to second order.

use std::collections::BinaryHeap;
use std::f32::consts::{PI, TAU};
use std::sync::OnceLock;

use glam::{DVec3, Vec2, Vec3};

use super::{Hull, OpeningKind, Volume};

/// Probes in a hull, unless it has more spaces than that.
const PROBES: usize = 64;
/// Pieces that measure the water inside it.
const GAUGES: usize = 2048;
/// A water surface is nearly level, so pieces are cut this much finer in height.
const FINENESS: Vec3 = Vec3::new(1.0, 3.0, 1.0);

/// A piece of a hull that measures the sea: how deep it lies, and how fast it enters the water.
/// It is in the upright frame and the model's units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Probe {
    /// Its centre of volume.
    pub centre: [f32; 3],
    /// The radius of the sphere with its volume.
    pub radius: f32,
    /// What it displaces when it is under water.
    pub volume: f32,
    /// Half the sides of the box with its spread.
    pub half_size: [f32; 3],
    /// The level unit direction to the nearest sea, or zero for a probe that is far from the sides.
    pub outward: [f32; 3],
    /// The index of its space.
    pub space: u32,
}

/// Found when first asked for. They follow from the volume, so they are not stored or compared.
#[derive(Clone, Debug, Default)]
pub(super) struct Pieces {
    probes: OnceLock<Vec<Probe>>,
    gauges: OnceLock<Vec<Probe>>,
}

impl PartialEq for Pieces {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Hull {
    /// The probes, in the order of their spaces. Their volumes add up to what the hull encloses.
    pub fn probes(&self) -> &[Probe] {
        let aimed = |probe: Probe| Probe { outward: outward(&self.volume, &probe).into(), ..probe };
        self.pieces.probes.get_or_init(|| cut(self, PROBES).into_iter().map(aimed).collect())
    }

    /// One space in far smaller pieces than the probes.
    pub(crate) fn gauges(&self, space: usize) -> &[Probe] {
        let all = self.pieces.gauges.get_or_init(|| cut(self, GAUGES));
        let start = |space| all.partition_point(|gauge| (gauge.space as usize) < space);
        &all[start(space)..start(space + 1)]
    }
}

/// A dry stretch of one vertical line of nodes, in cells.
#[derive(Clone, Copy)]
struct Run {
    x: f32,
    z: f32,
    low: f32,
    high: f32,
    /// Under 1 beside a wall.
    section: f32,
}

/// The runs of each space.
fn runs(hull: &Hull) -> Vec<Vec<Run>> {
    let volume = &hull.volume;
    let [width, height, depth] = volume.size();
    let mut spaces = vec![Vec::new(); hull.spaces.len()];
    let mut line = Vec::new();
    for (x, z) in (0..depth).flat_map(|z| (0..width).map(move |x| (x, z))) {
        line.clear();
        line.extend((0..height).map(|y| (y as f32, volume.fill([x, y, z]), volume.labels[volume.index([x, y, z])])));
        for nodes in line.chunk_by(|a, b| a.2 == b.2 && a.1 > 0.0 && b.1 > 0.0).filter(|nodes| nodes[0].1 > 0.0) {
            let (total, moment, section) =
                nodes.iter().fold((0.0, 0.0, 0.0), |(total, moment, most), &(y, fill, _)| {
                    (total + fill, moment + y * fill, fill.max(most))
                });
            let (middle, half) = (moment / total, total / section / 2.0);
            if let Some(runs) = spaces.get_mut(usize::from(nodes[0].2)) {
                runs.push(Run { x: x as f32, z: z as f32, low: middle - half, high: middle + half, section });
            }
        }
    }
    for opening in hull.openings.iter().filter(|opening| opening.kind == OpeningKind::Top) {
        let space = opening.space as usize;
        lower_top(&mut spaces[space], hull.spaces[space].capacity / volume.cell().powi(3));
    }
    spaces
}

/// An open top is raised to keep the sea's fragments out. That part holds and displaces nothing.
fn lower_top(runs: &mut Vec<Run>, capacity: f32) {
    let same_line = |a: &Run, b: &Run| (a.x, a.z) == (b.x, b.z);
    let area: f32 = runs.chunk_by(same_line).map(|line| line[line.len() - 1].section).sum();
    let excess = runs.iter().map(|run| (run.high - run.low) * run.section).sum::<f32>() - capacity;
    for line in runs.chunk_by_mut(same_line) {
        line[line.len() - 1].high -= (excess / area).max(0.0);
    }
    runs.retain(|run| run.high > run.low);
}

struct Piece {
    runs: Vec<Run>,
    space: u32,
    volume: f32,
    centre: Vec3,
    half_size: Vec3,
}

impl Piece {
    fn new(runs: Vec<Run>, space: u32) -> Option<Self> {
        let (mut volume, mut first, mut second) = (0.0, DVec3::ZERO, DVec3::ZERO);
        for run in &runs {
            let size = Vec3::new(1.0, run.high - run.low, 1.0).as_dvec3();
            let middle = Vec3::new(run.x, run.low.midpoint(run.high), run.z).as_dvec3();
            let weight = size.y * f64::from(run.section);
            volume += weight;
            first += middle * weight;
            second += (middle * middle + size * size / 12.0) * weight;
        }
        let centre = first / volume;
        let half_size = (3.0 * (second / volume - centre * centre)).max(DVec3::splat(1e-6)).map(f64::sqrt).as_vec3();
        (volume > 0.0).then(|| Self { runs, space, volume: volume as f32, centre: centre.as_vec3(), half_size })
    }

    /// Large pieces come first, those that are far from being a box, and low ones, where water mostly is.
    fn error(&self) -> f32 {
        let boxed = 8.0 * self.half_size.element_product();
        (self.volume + 4.0 * (boxed - self.volume).abs()) * (self.half_size * FINENESS).max_element()
            / (self.centre.y + 1.0)
    }

    fn halves(&self) -> Option<[Self; 2]> {
        let Vec3 { x, y, z } = self.centre;
        let runs = self.runs.iter().copied();
        let (low, high) = match (self.half_size * FINENESS).max_position() {
            0 => runs.partition(|run| run.x < x),
            2 => runs.partition(|run| run.z < z),
            _ => (
                runs.clone().filter(|run| run.low < y).map(|run| Run { high: run.high.min(y), ..run }).collect(),
                runs.filter(|run| run.high > y).map(|run| Run { low: run.low.max(y), ..run }).collect(),
            ),
        };
        Some([Self::new(low, self.space)?, Self::new(high, self.space)?])
    }

    fn to_probe(&self, grid: &Volume) -> Probe {
        Probe {
            centre: (Vec3::from(grid.origin()) + self.centre * grid.cell()).into(),
            radius: (self.volume * 0.75 / PI).cbrt() * grid.cell(),
            volume: self.volume * grid.cell().powi(3),
            half_size: (self.half_size * grid.cell()).into(),
            outward: [0.0; 3],
            space: self.space,
        }
    }
}

fn cut(hull: &Hull, count: usize) -> Vec<Probe> {
    let mut pieces: Vec<Piece> =
        runs(hull).into_iter().zip(0..).filter_map(|(runs, space)| Piece::new(runs, space)).collect();
    // The bits of positive floats sort as the floats do.
    let entry = |index: usize, piece: &Piece| (piece.error().to_bits(), index);
    let mut worst: BinaryHeap<_> = pieces.iter().enumerate().map(|(index, piece)| entry(index, piece)).collect();
    while pieces.len() < count
        && let Some((_, index)) = worst.pop()
    {
        if let Some([low, high]) = pieces[index].halves() {
            worst.extend([entry(index, &low), entry(pieces.len(), &high)]);
            pieces[index] = low;
            pieces.push(high);
        }
    }
    pieces.sort_by_key(|piece| piece.space);
    pieces.iter().map(|piece| piece.to_probe(&hull.volume)).collect()
}

/// The mean of the level directions in which the sea lies just past the probe's box.
fn outward(volume: &Volume, probe: &Probe) -> Vec3 {
    const DIRECTIONS: u8 = 16;
    let reach = 1.5 * probe.half_size[0].max(probe.half_size[2]) + volume.cell();
    let directions = (0..DIRECTIONS).map(|index| Vec2::from_angle(f32::from(index) * TAU / f32::from(DIRECTIONS)));
    let to_sea = directions
        .map(|level| Vec3::new(level.x, 0.0, level.y))
        .filter(|&direction| !volume.is_dry((Vec3::from(probe.centre) + direction * reach).into()));
    let sum: Vec3 = to_sea.sum();
    if sum.length() > 0.1 { sum.normalize() } else { Vec3::ZERO }
}
