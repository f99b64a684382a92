//! Models that are made from a hull: the false floor and the overlays.

use glam::{Vec2, Vec3};

use crate::hull::{Hull, LidShape, Mesh};
use crate::import::{Material, Model, Node, Surface};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Prop {
    /// At this many steps from the real floor to the rim.
    FalseFloor(u8),
    Lid(LidShape),
    Volume,
    Probes,
}

impl Prop {
    pub const FLOOR_STEPS: f32 = 32.0;

    /// In the frame of the boat's own model, so that one transform places both.
    pub fn model(self, hull: &Hull) -> Model {
        let figures = hull.figures();
        let (mut surface, base_colour) = match self {
            Self::FalseFloor(step) => {
                let rise = (figures.rim_height - figures.floor_height) * f32::from(step) / Self::FLOOR_STEPS;
                (planks(hull, figures.floor_height + rise), [0.36, 0.22, 0.11, 1.0])
            }
            Self::Lid(shape) => (hull.lid(shape).clone().into(), [0.75, 0.6, 0.01, 0.3]),
            Self::Volume => (hull.volume().surface().into(), [0.01, 0.45, 0.6, 0.14]),
            Self::Probes => (balls(hull).into(), [0.7, 0.16, 0.01, 0.07]),
        };
        surface.mesh = surface.mesh.mapped(|position| hull.up().to_model(position));
        let materials = vec![Material { base_colour, ..Material::default() }];
        let mut model = Model { materials, nodes: vec![Node::default()], ..Model::default() };
        model.add(&surface, 0, 0);
        model
    }
}

/// The level section of the dry volume, by marching squares.
fn planks(hull: &Hull, height: f32) -> Surface {
    const CELLS_A_PLANK: u32 = 4;
    let volume = hull.volume();
    let [width, _, depth] = volume.size();
    let mut surface = Surface::default();
    for (x, z) in (0..width - 1).flat_map(|x| (0..depth - 1).map(move |z| (x, z))) {
        let corners = [(x, z), (x, z + 1), (x + 1, z + 1), (x + 1, z)].map(|(x, z)| {
            let corner = Vec3::from(volume.position([x, 0, z])).with_y(height);
            (corner, volume.distance(corner.into()))
        });
        let positions = &mut surface.mesh.positions;
        let first = positions.len() as u32;
        for side in 0..4 {
            let ((from, here), (to, there)) = (corners[side], corners[(side + 1) % 4]);
            positions.extend((here < 0.0).then_some(from.to_array()));
            positions.extend(((here < 0.0) != (there < 0.0)).then(|| from.lerp(to, here / (here - there)).to_array()));
        }
        surface.mesh.triangles.extend((first + 2..positions.len() as u32).map(|last| [first, last - 1, last]));
        let plank = if width > depth { z } else { x } / CELLS_A_PLANK;
        let shade = 0.7 + 0.4 * (plank as f32 * 0.618).fract();
        surface.colours.resize(positions.len(), [shade, shade, shade, 1.0]);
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
