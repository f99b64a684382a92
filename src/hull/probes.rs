//! Cuts the dry volume into a few pieces that physics can sum over.
//!
//! Vertical rays turn it into columns. The piece that a box stands for worst is halved until there are enough. Each
//! then becomes the box with its volume, centre and spread, so that the share under any plane is right to second order.

use std::collections::BinaryHeap;
use std::f32::consts::{PI, TAU};
use std::sync::OnceLock;

use glam::{DVec3, Vec2, Vec3};

use super::{Bounds, Content, Hull, Volume};

/// Probes in a hull.
const PROBES: usize = Hull::MAX_PROBES;
/// Pieces that measure the water in the largest space. Smaller spaces get fewer, down to the second number.
const GAUGES: [usize; 2] = [1024, 64];
/// Columns for each probe, and for each gauge.
const COLUMNS_PER_PROBE: usize = 96;
const COLUMNS_PER_GAUGE: usize = 6;

/// How a volume is cut up.
#[derive(Clone, Copy)]
struct Cutting {
    /// A water surface is nearly level, so pieces are cut this much finer in height.
    fineness: f32,
    /// Pieces are cut finer near the bottom, where water mostly is: twice as fine there as at this share of the height.
    low_share: f32,
    /// How much it counts, against a piece's size, that its box has another volume than it has.
    misfit: f32,
    /// Whether the first cut parts port from starboard, so that even a slender hull feels a wave on its beam.
    parts_sides: bool,
}

/// Tuned, with the number of probes, for the metacentre of a Wigley hull to be within 3% at any freeboard.
const FOR_PROBES: Cutting = Cutting { fineness: 18.0, low_share: 0.2, misfit: 30.0, parts_sides: true };
/// Tuned for a level to hold its volume to within 2% in the bilge of a heeled rowboat.
const FOR_GAUGES: Cutting = Cutting { fineness: 3.0, low_share: 0.07, misfit: 4.0, parts_sides: false };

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
    /// The index of the space that it is in, or of the nearest.
    pub space: u32,
}

/// Found when first asked for. They follow from the volume, so they are not stored or compared.
#[derive(Clone, Debug, Default)]
pub(super) struct Pieces {
    probes: OnceLock<Vec<Probe>>,
    gauges: OnceLock<Vec<OnceLock<Vec<Probe>>>>,
}

impl PartialEq for Pieces {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Hull {
    pub(crate) const MAX_PROBES: usize = 128;

    /// The probes, in the order of their spaces. Their volumes add up to what the hull encloses, solids included.
    pub fn probes(&self) -> &[Probe] {
        self.pieces.probes.get_or_init(|| {
            let (bounds, volume) = (self.figures.bounds, self.figures.enclosed_volume);
            let mut probes = cut(
                runs(&self.volume, bounds, PROBES * COLUMNS_PER_PROBE, |_| true),
                PROBES,
                FOR_PROBES,
                bounds,
                volume,
            );
            for probe in &mut probes {
                (probe.outward, probe.space) =
                    (outward(&self.volume, probe).into(), self.nearest_space(probe.centre) as u32);
            }
            probes.sort_by_key(|probe| probe.space);
            probes
        })
    }

    /// One space in far smaller pieces than the probes.
    pub(crate) fn gauges(&self, space: usize) -> &[Probe] {
        let all = self.pieces.gauges.get_or_init(|| vec![OnceLock::new(); self.spaces.len()]);
        let Some((gauges, it)) = all.get(space).zip(self.spaces.get(space)) else { return &[] };
        gauges.get_or_init(|| {
            let count =
                ((GAUGES[0] as f32 * it.capacity / self.figures.enclosed_volume) as usize).clamp(GAUGES[1], GAUGES[0]);
            let runs =
                runs(&self.volume, it.bounds, count * COLUMNS_PER_GAUGE, |content| content == Content::Space(space));
            cut(runs, count, FOR_GAUGES, it.bounds, it.capacity)
                .into_iter()
                .map(|gauge| Probe { space: space as u32, ..gauge })
                .collect()
        })
    }

    /// The space that holds a point of the upright frame, or else the one whose box is nearest.
    pub(crate) fn nearest_space(&self, point: [f32; 3]) -> usize {
        self.volume.space_at(point).unwrap_or_else(|| {
            let at = Vec3::from(point);
            let gaps = self.spaces.iter().map(|it| at.distance(at.max(it.bounds.min.into()).min(it.bounds.max.into())));
            gaps.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(space, _)| space)
        })
    }
}

/// A dry stretch of one column, as shares of the sides of a box.
#[derive(Clone, Copy)]
struct Run {
    x: f32,
    z: f32,
    low: f32,
    high: f32,
}

/// Some runs, and the sides of each column.
struct Columns(Vec<Run>, Vec2);

/// The runs of about `count` columns in a box.
fn runs(volume: &Volume, bounds: Bounds, count: usize, is_wanted: impl Fn(Content) -> bool) -> Columns {
    let (corner, size) = (Vec3::from(bounds.min), Vec3::from(bounds.size()));
    let rows = (count as f32 * size.z / size.x).sqrt().round().clamp(4.0, count as f32 / 4.0).max(1.0);
    let counts = Vec2::new((count as f32 / rows).ceil(), rows);
    let mut runs: Vec<Run> = Vec::new();
    for (column, row) in (0..counts.y as u32).flat_map(|row| (0..counts.x as u32).map(move |column| (column, row))) {
        let Vec2 { x, y: z } = (Vec2::new(column as f32, row as f32) + 0.5) / counts;
        volume.trace(
            (corner + size * Vec3::new(x, 0.0, z)).into(),
            [0.0, size.y, 0.0],
            1.0,
            |content, span| match runs.last_mut() {
                _ if !is_wanted(content) => {}
                Some(last) if (last.x, last.z, last.high) == (x, z, span.start) => last.high = span.end,
                _ => runs.push(Run { x, z, low: span.start, high: span.end }),
            },
        );
    }
    // A film of a space may meet no column at all.
    runs.extend(runs.is_empty().then_some(Run { x: 0.5, z: 0.5, low: 0.0, high: 1.0 }));
    Columns(runs, counts.recip())
}

/// Its measures are shares of the box, like those of its runs.
struct Piece {
    runs: Vec<Run>,
    volume: f32,
    centre: Vec3,
    half_size: Vec3,
}

impl Piece {
    fn new(runs: Vec<Run>, column: Vec2) -> Option<Self> {
        let (mut height, mut first, mut second) = (0.0, DVec3::ZERO, DVec3::ZERO);
        for run in &runs {
            let size = Vec3::new(column.x, run.high - run.low, column.y).as_dvec3();
            let middle = Vec3::new(run.x, run.low.midpoint(run.high), run.z).as_dvec3();
            height += size.y;
            first += middle * size.y;
            second += (middle * middle + size * size / 12.0) * size.y;
        }
        let centre = first / height;
        let half_size = (3.0 * (second / height - centre * centre)).max(DVec3::splat(1e-10)).map(f64::sqrt).as_vec3();
        let volume = height as f32 * column.element_product();
        (volume > 0.0).then(|| Self { runs, volume, centre: centre.as_vec3(), half_size })
    }

    /// Large pieces come first, those that are far from being a box, and low ones, where water mostly is.
    fn error(&self, weights: Vec3, Cutting { low_share, misfit, .. }: Cutting) -> f32 {
        let boxed = 8.0 * self.half_size.element_product();
        (self.volume + misfit * (boxed - self.volume).abs()) * (self.half_size * weights).max_element()
            / (self.centre.y + low_share)
    }

    fn halves(&self, weights: Vec3, column: Vec2) -> Option<[Self; 2]> {
        let Vec3 { x, y, z } = self.centre;
        let runs = self.runs.iter().copied();
        let is_divisible = self.half_size.cmpgt(Vec3::new(column.x, 0.0, column.y) * 0.51);
        let (low, high) = match Vec3::select(is_divisible, self.half_size * weights, Vec3::ZERO).max_position() {
            0 => runs.partition(|run| run.x < x),
            2 => runs.partition(|run| run.z < z),
            _ => (
                runs.clone().filter(|run| run.low < y).map(|run| Run { high: run.high.min(y), ..run }).collect(),
                runs.filter(|run| run.high > y).map(|run| Run { low: run.low.max(y), ..run }).collect(),
            ),
        };
        Some([Self::new(low, column)?, Self::new(high, column)?])
    }
}

/// `count` pieces of the columns in a box, whose volumes add up to `volume`.
fn cut(Columns(runs, column): Columns, count: usize, cutting: Cutting, bounds: Bounds, volume: f32) -> Vec<Probe> {
    let size = Vec3::from(bounds.size());
    let weights = (size * Vec3::new(1.0, cutting.fineness, 1.0)).normalize_or(Vec3::ONE);
    let across = if size.x > size.z { Vec3::Z } else { Vec3::X };
    let mut pieces = Vec::from_iter(Piece::new(runs, column));
    // The bits of positive floats sort as the floats do.
    let entry = |index: usize, piece: &Piece| (piece.error(weights, cutting).to_bits(), index);
    let mut worst: BinaryHeap<_> = pieces.iter().enumerate().map(|(index, piece)| entry(index, piece)).collect();
    while pieces.len() < count
        && let Some((_, index)) = worst.pop()
    {
        if let Some([low, high]) =
            pieces[index].halves(if cutting.parts_sides && pieces.len() == 1 { across } else { weights }, column)
        {
            worst.extend([entry(index, &low), entry(pieces.len(), &high)]);
            pieces[index] = low;
            pieces.push(high);
        }
    }
    let unit = volume / pieces.iter().map(|piece| piece.volume).sum::<f32>();
    let probe = |piece: &Piece| Probe {
        centre: (Vec3::from(bounds.min) + piece.centre * size).into(),
        radius: (piece.volume * unit * 0.75 / PI).cbrt(),
        volume: piece.volume * unit,
        half_size: (piece.half_size * size).into(),
        outward: [0.0; 3],
        space: 0,
    };
    pieces.iter().map(probe).collect()
}

/// The mean of the level directions in which the sea lies just past the probe's box, weighted toward the nearest.
fn outward(volume: &Volume, probe: &Probe) -> Vec3 {
    const DIRECTIONS: u8 = 32;
    let reach = 1.5 * probe.half_size[0].max(probe.half_size[2]) + 0.2 * probe.radius;
    let (mut sum, mut weights) = (Vec3::ZERO, 0.0);
    for level in (0..DIRECTIONS).map(|index| Vec2::from_angle(f32::from(index) * TAU / f32::from(DIRECTIONS))) {
        let direction = Vec3::new(level.x, 0.0, level.y);
        let share = volume.dry_length(probe.centre, (direction * reach).into(), 1.0);
        let weight = if share < 1.0 { share.max(0.01).powi(-6) } else { 0.0 };
        (sum, weights) = (sum + direction * weight, weights + weight);
    }
    if sum.length() > 0.1 * weights { sum.normalize() } else { Vec3::ZERO }
}

impl Volume {
    /// How many times `direction` a ray goes before it first meets the sea, up to `reach`.
    pub(crate) fn dry_length(&self, from: [f32; 3], direction: [f32; 3], reach: f32) -> f32 {
        let mut dry_until = 0.0;
        self.trace(from, direction, reach, |_, span| {
            dry_until = if span.start <= dry_until { span.end } else { dry_until }
        });
        dry_until
    }
}
