//! Meshes that the renderer makes from a hull, to draw with its boat: the false floor, breaches and the overlays.

use glam::{Vec2, Vec3};

use crate::hull::{Hull, LidShape, Mesh};
use crate::import::{Material, Model, Node, Surface};

const PLANK_BROWN: [f32; 4] = [0.36, 0.22, 0.11, 1.0];
const BREACH_BLACK: [f32; 4] = [0.004, 0.008, 0.01, 1.0];
const LID_YELLOW: [f32; 4] = [0.75, 0.6, 0.01, 0.3];
const VOLUME_CYAN: [f32; 4] = [0.01, 0.45, 0.6, 0.14];
/// Faint, since hundreds of probes overlap.
const PROBE_ORANGE: [f32; 4] = [0.7, 0.16, 0.01, 0.07];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HelperMesh {
    /// At this many steps from the real floor to the rim.
    FalseFloor(u8),
    /// Placed by [`Boat::breach_marks`](crate::scene::Boat::breach_marks).
    Breach,
    Lid(LidShape),
    Volume,
    Probes,
}

impl HelperMesh {
    /// A false floor's height is rounded to one of this many, so that boats share meshes.
    pub const FLOOR_STEPS: f32 = 32.0;

    /// In the frame of the boat's own model, so that one transform places both.
    pub fn model(self, hull: &Hull) -> Model {
        let figures = hull.figures();
        let (mut surface, base_colour) = match self {
            Self::FalseFloor(step) => {
                let rise = (figures.rim_height - figures.floor_height) * f32::from(step) / Self::FLOOR_STEPS;
                (planks(hull, figures.floor_height + rise), PLANK_BROWN)
            }
            Self::Breach => (ragged_disc().mapped(|point| hull.up().to_upright(point)).into(), BREACH_BLACK),
            Self::Lid(shape) => (hull.lid(shape).clone().into(), LID_YELLOW),
            Self::Volume => (hull.volume().surface().into(), VOLUME_CYAN),
            Self::Probes => (balls(hull).into(), PROBE_ORANGE),
        };
        surface.mesh = surface.mesh.mapped(|position| hull.up().to_model(position));
        let materials = vec![Material { base_colour, ..Material::default() }];
        let mut model = Model { materials, nodes: vec![Node::default()], ..Model::default() };
        model.add(&surface, 0, 0);
        model
    }
}

/// A horizontal section of the dry volume, as narrow strips between rays along the hull.
fn planks(hull: &Hull, height: f32) -> Surface {
    const STRIPS: u32 = 96;
    const STRIPS_A_PLANK: u32 = 6;
    let bounds = hull.figures().bounds.padded(1e-4 * hull.figures().bounds.length());
    let (corner, size) = (Vec3::from(bounds.min).with_y(height), Vec3::from(bounds.size()));
    let [along, across] = if size.x > size.z { [Vec3::X, Vec3::Z] } else { [Vec3::Z, Vec3::X] }.map(|axis| axis * size);
    let start = |strip: u32| corner + across * strip as f32 / STRIPS as f32;
    let runs = |strip: u32| {
        let mut runs: Vec<[f32; 2]> = Vec::new();
        hull.volume().trace(start(strip).into(), along.into(), 1.0, |_, span| match runs.last_mut() {
            Some(last) if last[1] == span.start => last[1] = span.end,
            _ => runs.push([span.start, span.end]),
        });
        runs
    };
    let (mut surface, edges) = (Surface::default(), Vec::from_iter((0..=STRIPS).map(runs)));
    for (strip, [near, far]) in (0..).zip(edges.array_windows()) {
        let pairs =
            near.iter().flat_map(|a| far.iter().map(move |b| (a, b))).filter(|(a, b)| a[0] < b[1] && b[0] < a[1]);
        for (a, b) in pairs {
            // Where the section forks, a slanted end would cross the sea between the two arms.
            let shared = [a[0].max(b[0]), a[1].min(b[1])];
            let [a, b] = if near.len() == far.len() { [*a, *b] } else { [shared; 2] };
            let corners = [(strip, a[0]), (strip + 1, b[0]), (strip + 1, b[1]), (strip, a[1])];
            surface.mesh.add_fan(corners.map(|(edge, share)| (start(edge) + along * share).into()));
        }
        // Steps of the golden ratio give neighbouring planks unlike shades.
        let shade = 0.7 + 0.4 * ((strip / STRIPS_A_PLANK) as f32 * 0.618).fract();
        surface.colours.resize(surface.mesh.positions.len(), [shade, shade, shade, 1.0]);
    }
    surface
}

fn balls(hull: &Hull) -> Mesh {
    const RINGS: u32 = 8;
    const SPOKES: u32 = 2 * RINGS;
    let turn = |step: u32| Vec2::from_angle(step as f32 * std::f32::consts::PI / RINGS as f32);
    let grid = |rings| (0..rings).flat_map(|ring| (0..SPOKES).map(move |spoke| (ring, spoke)));
    let place = |(ring, spoke)| (turn(spoke) * turn(ring).y).extend(turn(ring).x).to_array();
    let quad = |(ring, spoke): (u32, u32)| {
        let [a, b] = [spoke, (spoke + 1) % SPOKES].map(|spoke| ring * SPOKES + spoke);
        [[a, b, a + SPOKES], [b, b + SPOKES, a + SPOKES]]
    };
    let ball =
        Mesh { positions: grid(RINGS + 1).map(place).collect(), triangles: grid(RINGS).flat_map(quad).collect() };
    let mut balls = Mesh::default();
    for probe in hull.probes() {
        balls.append(&ball.mapped(|point| (Vec3::from(probe.centre) + probe.radius * Vec3::from(point)).into()));
    }
    balls
}

/// Of about radius 1, and once on each side of z = 0, so that it stands clear of the wall that it marks.
fn ragged_disc() -> Mesh {
    const CORNERS: u8 = 22;
    const CLEARANCE: f32 = 0.02;
    let (mut disc, mut random) = (Mesh::default(), fastrand::Rng::with_seed(1));
    let corner = |at: u8| {
        Vec2::from_angle(f32::from(at) * std::f32::consts::TAU / f32::from(CORNERS)) * (0.8 + 0.4 * random.f32())
    };
    let rim = Vec::from_iter((0..CORNERS).map(corner));
    for z in [-CLEARANCE, CLEARANCE] {
        disc.add_fan([Vec2::ZERO].iter().chain(&rim).chain(&rim[..1]).map(|point| point.extend(z).into()));
    }
    disc
}
