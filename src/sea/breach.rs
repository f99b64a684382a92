//! Holes that are made at run time, and where they lead.

use glam::Vec3;

use crate::hull::{Content, Hull};

/// A breach lies on a wall of no thickness if the room behind it is within this share of the hull's length.
const ON_WALL: f32 = 1e-3;
/// It is in a bulkhead if the sea is this many times as far from it as the second room is.
const INBOARD: f32 = 4.0;
/// A space that is thinner than this share of the hull's beam, where a breach meets it, is the cavity in a wall
/// if the space behind it is the second number of times as deep. A double bottom under a deck of cabins is not.
const CAVITY: [f32; 2] = [0.08, 6.0];

/// A hole in a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "scene", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
#[repr(C)]
pub struct Breach {
    /// In the model's own coordinates. It lets the sea into the nearest space, through any plank or pane that is in the
    /// way. One in a bulkhead or an inner deck joins the spaces on its two sides.
    pub position: [f32; 3],
    /// In square metres.
    pub area: f32,
}

/// Where a breach leads.
#[derive(Clone, Copy)]
pub(super) struct Route {
    pub breach: Breach,
    pub space: usize,
    /// `None` for the sea.
    pub beyond: Option<usize>,
    /// Its position, and the direction out of `space`, in the upright frame.
    pub centre: [f32; 3],
    pub normal: [f32; 3],
}

/// Something that a ray from a breach meets.
#[derive(Clone, Copy)]
struct Sighting {
    /// `None` for the sea.
    space: Option<usize>,
    distance: f32,
    direction: Vec3,
}

impl Route {
    pub fn new(hull: &Hull, breach: Breach) -> Self {
        let centre = hull.up().to_upright(breach.position);
        let mut seen = sightings(hull, centre);
        seen.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        let space = seen.iter().find_map(|it| it.space).unwrap_or_else(|| hull.nearest_space(centre));
        let (sea, margin) = (seen.iter().find(|it| it.space.is_none()), ON_WALL * hull.figures().bounds.length());
        let is_in_wall = |other: &&Sighting| {
            (other.distance < margin || hull.volume().content(centre) == Content::Solid)
                && sea.is_some_and(|sea| sea.distance > INBOARD * other.distance)
        };
        let other = seen.iter().find(|it| it.space.is_some_and(|it| it != space));
        let beyond = other.filter(is_in_wall).and_then(|it| it.space);

        // The sum of the directions in which one side is nearest. It is zero from well within that side.
        let toward = |side: Option<usize>| {
            let sightings = || seen.iter().filter(|it| it.space == side);
            let reach = sightings().next().map_or(0.0, |nearest| nearest.distance + margin);
            sightings().take_while(|it| it.distance <= reach).map(|it| it.direction).sum::<Vec3>()
        };
        let normal = (toward(beyond) - toward(Some(space))).normalize_or(Vec3::NEG_Y);
        let behind = beyond.is_none().then(|| behind_cavity(hull, centre, -normal, space)).flatten();
        Self { breach, space: behind.unwrap_or(space), beyond, centre, normal: normal.into() }
    }
}

/// The first roomy space along a ray, if the ray meets `nearest` first and only as a thin cavity. The gap between a
/// ship's outer skin and its lining is often one space with a void elsewhere.
fn behind_cavity(hull: &Hull, from: [f32; 3], inward: Vec3, nearest: usize) -> Option<usize> {
    let [x, _, z] = hull.figures().bounds.size();
    let (thin, mut spans) = (CAVITY[0] * x.min(z), Vec::new());
    hull.volume().trace(from, inward.into(), f32::MAX, |content, span| {
        if let Content::Space(space) = content {
            spans.push((space, span));
        }
    });
    let (_, first) = spans.first().filter(|(space, _)| *space == nearest)?;
    let (space, roomy) =
        spans.iter().find(|(_, span)| span.end - span.start > CAVITY[1] * (first.end - first.start))?;
    (roomy.start - first.start < thin.min((roomy.end - roomy.start) / CAVITY[1])).then_some(*space)
}

/// The spaces and the first sea along rays toward the faces, edges and corners of a cube.
fn sightings(hull: &Hull, from: [f32; 3]) -> Vec<Sighting> {
    let mut seen = Vec::new();
    let steps = (0..27).map(|at| Vec3::new((at % 3) as f32, (at / 3 % 3) as f32, (at / 9) as f32) - 1.0);
    for direction in steps.filter_map(Vec3::try_normalize) {
        hull.volume().trace(from, direction.into(), f32::MAX, |content, span| {
            if let Content::Space(space) = content {
                seen.push(Sighting { space: Some(space), distance: span.start, direction });
            }
        });
        seen.push(Sighting {
            space: None,
            distance: hull.volume().dry_length(from, direction.into(), f32::MAX),
            direction,
        });
    }
    seen
}
