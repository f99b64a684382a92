//! A boat's side view with its breadth at each pixel: what a naval architect calls a table of offsets.

use std::ops::Range;

use glam::{Mat3, Vec2, Vec3};

use super::depth_map::{DepthMap, Span, weighted_quantile};

const SIDE: usize = DepthMap::SIDE;
/// The share of the body's volume that may lie beyond each side of its box, as yards and anchors do.
const OUTLYING_VOLUME: f32 = 0.003;
/// The room left around that box for rudders, screws and the tip of the stem, as a share of its sides.
const MARGIN: Vec2 = Vec2::new(0.2, 0.3);
/// A pixel is part of the hull, and not of a fin or a spar, from this share of the beam.
const HULL_BREADTH: f32 = 0.2;
/// Rows of the hull are at least this share as long as the longest: at the keel, and at the deck.
/// The deck's is the larger so that a long superstructure stays above it.
const KEEL_LENGTH: f32 = 0.3;
const DECK_LENGTH: f32 = 0.85;
/// A station's breadth must hold over this share of the hull's depth, which oars and a modelled wake do not.
const SUSTAINED_DEPTH: f32 = 0.25;
/// The hull ends where its breadth falls under this share of the beam.
const END_BREADTH: f32 = 0.08;

/// A column of the side view.
#[derive(Clone)]
pub(super) struct Station {
    /// From the lowest row up: the breadth as a share of the beam, wherever there is any surface.
    pub offsets: Vec<Option<f32>>,
    /// The hull's breadth in plan, as a share of the beam.
    pub breadth: f32,
}

/// The side view of a boat that lies along X.
#[derive(Clone)]
pub(super) struct Profile {
    pub stations: Vec<Station>,
    /// The stations from one end of the hull to the other.
    pub length: Range<usize>,
    /// The rows from the keel to the deck.
    pub depth: Range<usize>,
    /// The length and the height of a pixel, as shares of the beam.
    pub pixel: Vec2,
}

impl Profile {
    /// `whole` is all of `triangles` through `view`. There is no profile of a model with no volume.
    pub fn new(triangles: &[[Vec3; 3]], view: Mat3, whole: &DepthMap) -> Option<Self> {
        let mirror = whole.mirror_depth();
        // What only one side has, such as a sail that is let out, is no part of the breadth.
        let breadth = |span: Span| span.mirrored_thickness(mirror);
        let corner = |share| {
            let along = |axis: usize| whole.covered().map(move |(at, span)| (at[axis], breadth(span)));
            Vec2::from([0, 1].map(|axis| weighted_quantile(along(axis), share)))
        };
        let (min, max) = (corner(OUTLYING_VOLUME) - whole.pixel, corner(1.0 - OUTLYING_VOLUME) + whole.pixel);
        let map = DepthMap::cropped(triangles, view, min - MARGIN * (max - min), max + MARGIN * (max - min));
        // The upper quartile, by volume: the widest pixels may be those of oars or yards.
        let beam = weighted_quantile(map.covered().map(|(_, span)| (breadth(span), breadth(span))), 0.75);
        let offsets = |column: &[Option<Span>; SIDE]| column.map(|span| Some(breadth(span?) / beam)).to_vec();
        let columns: Vec<_> = map.columns().iter().filter(|_| beam > 0.0).map(offsets).collect();

        let row_length = |row: usize| columns.iter().filter(|column| column[row] >= Some(HULL_BREADTH)).count() as f32;
        let row_lengths: Vec<_> = (0..SIDE).map(row_length).collect();
        let longest = row_lengths.iter().copied().fold(1.0, f32::max);
        let keel = row_lengths.iter().position(|&length| length >= KEEL_LENGTH * longest)?;
        let depth = keel..1 + row_lengths.iter().rposition(|&length| length >= DECK_LENGTH * longest)?;

        let stations: Vec<_> = columns.into_iter().map(|offsets| Station::new(offsets, &depth)).collect();
        let is_hull = |station: &Station| station.breadth >= END_BREADTH;
        let length = stations.iter().position(is_hull)?..1 + stations.iter().rposition(is_hull)?;
        Some(Self { stations, length, depth, pixel: map.pixel / beam })
    }

    /// The same boat, turned end for end.
    pub fn reversed(&self) -> Self {
        Self {
            stations: self.stations.iter().rev().cloned().collect(),
            length: SIDE - self.length.end..SIDE - self.length.start,
            ..self.clone()
        }
    }

    /// The stations between two shares of the length, counted from the first end. There is at least one.
    pub fn between(&self, from: f32, to: f32) -> &[Station] {
        let index = |share: f32| (self.length.start as f32 + share * self.length.len() as f32).round() as usize;
        let first = index(from).min(SIDE - 1);
        &self.stations[first..index(to).clamp(first + 1, SIDE)]
    }

    /// The row at a height, where 0 is the keel and 1 is the deck.
    pub fn row(&self, height: f32) -> usize {
        (self.depth.start + (height * self.depth.len() as f32) as usize).min(SIDE - 1)
    }

    /// The height of a row: 0 at the keel and 1 at the deck.
    pub fn height(&self, row: usize) -> f32 {
        (row as f32 - self.depth.start as f32) / self.depth.len() as f32
    }
}

impl Station {
    fn new(offsets: Vec<Option<f32>>, depth: &Range<usize>) -> Self {
        // The sheer lifts the ends of the hull above its deck amidships.
        let rows = depth.start..(depth.end + depth.len() / 3).min(SIDE);
        let mut breadths: Vec<_> = offsets[rows].iter().map(|offset| offset.unwrap_or(0.0)).collect();
        breadths.sort_by(|a, b| b.total_cmp(a));
        Self { breadth: breadths[(SUSTAINED_DEPTH * depth.len() as f32) as usize], offsets }
    }
}
