//! Ships of blocks and of planks, and a player who edits them.

use std::collections::VecDeque;
use std::f64::consts::PI;
use std::sync::{Arc, LazyLock};

use dryhull::hull::{Assembly, AssemblyOptions, Bounds, EditError, Mesh, Part, PartId};
use fastrand::Rng;
use glam::{DMat4, DQuat, DVec3, IVec3, dvec3, ivec3};

/// The side of a block, in metres.
pub const BLOCK: f64 = 0.4;
const PLANK_LENGTH: f64 = 3.0;
const PLANK_THICKNESS: f64 = 0.15;
/// A plank is this much larger than its share of the hull, so that it laps its neighbours.
const LAP: DVec3 = dvec3(1.04, 1.0, 1.25);

/// From -0.5 to 0.5.
pub static CUBE: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
    let quads = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let positions = Bounds { min: [-0.5; 3], max: [0.5; 3] }.corners().into();
    Arc::new(Mesh { positions, triangles: quads.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect() })
});

pub fn cuboid(centre: DVec3, size: DVec3, turn: DQuat) -> Part {
    Part {
        mesh: CUBE.clone(),
        transform: DMat4::from_scale_rotation_translation(size, turn, centre).to_cols_array_2d(),
    }
}

pub fn block(at: IVec3) -> Part {
    cuboid((at.as_dvec3() + 0.5) * BLOCK, DVec3::splat(BLOCK), DQuat::IDENTITY)
}

pub fn places(size: IVec3) -> impl Iterator<Item = IVec3> {
    (0..size.element_product()).map(move |at| ivec3(at % size.x, at / size.x % size.y, at / size.x / size.y))
}

pub fn assemble(parts: impl IntoIterator<Item = Part>) -> Result<Assembly, EditError> {
    let mut assembly = Assembly::new(AssemblyOptions::default())?;
    parts.into_iter().try_for_each(|part| assembly.add(part).map(drop))?;
    assembly.bake().map(|_| assembly)
}

/// A ship of `size` blocks with a pointed bow. It has a bulkhead each `room` blocks, of which every other has a doorway.
/// Every third room has no deck, and each has a port.
pub fn of_blocks(size: IVec3, room: i32) -> Vec<Part> {
    let is_in = |at: IVec3| {
        let taper = (at.x + size.z / 2 + 1 - size.x).max(0) * 2 / 3;
        at.x >= 0 && at.x < size.x && at.y >= 0 && at.z >= taper && at.z < size.z - taper
    };
    let is_block = |&at: &IVec3| {
        let is_shell = !places(ivec3(3, 2, 3)).all(|step| is_in(at + step - 1));
        let is_port = at.x % room == room / 2 && at.y == size.y - 3 && at.z == 0;
        let is_doorway = at.x / room % 2 == 1 && (1..5).contains(&at.y) && (3..5).contains(&at.z);
        let is_deck = at.y == size.y - 1 && at.x / room % 3 != 1;
        is_in(at) && (is_shell && !is_port || at.x % room == 0 && !is_doorway || is_deck)
    };
    places(size).filter(is_block).map(block).collect()
}

/// A ship with a round bilge and a sheer, whose planks all lie at different angles. It is `lengths` planks long, and has
/// `strakes` around its girth. It has a bulkhead each four planks, and every fifth length of deck is open.
pub fn of_planks(lengths: u32, strakes: u32, beam: f64, random: &mut Rng) -> Vec<Part> {
    let (length, deck_planks) = (f64::from(lengths) * PLANK_LENGTH, strakes * 2 / 3);
    // The half beam and the height of the deck, which change over one and a half beams from each end.
    let section = |x: f64| {
        let to_end = (1.0 - x.min(length - x) / (1.5 * beam)).max(0.0);
        (beam / 2.0 * (1.0 - 0.5 * to_end * to_end), beam * (0.5 + 0.08 * to_end * to_end))
    };
    let shell = |x: f64, share: f64| {
        let ((half, height), (down, across)) = (section(x), (share * PI).sin_cos());
        dvec3(x, height * (1.0 - down), half * across)
    };
    let deck = |x: f64, share: f64| dvec3(x, section(x).1, section(x).0 * (2.0 * share - 1.0));
    let mut parts = Vec::new();
    let mut lay = |[a, b, c, d]: [DVec3; 4]| {
        let (along, across) = ((c + d - a - b) / 2.0, (b + d - a - c) / 2.0);
        let normal = across.cross(along).normalize();
        let axes = glam::DMat3::from_cols(along.normalize(), normal, along.normalize().cross(normal));
        let tilt =
            DQuat::from_rotation_x(0.06 * (random.f64() - 0.5)) * DQuat::from_rotation_z(0.01 * (random.f64() - 0.5));
        let size = dvec3(along.length(), PLANK_THICKNESS, a.distance(b).max(c.distance(d))) * LAP;
        parts.push(cuboid((a + b + c + d) / 4.0, size, DQuat::from_mat3(&axes) * tilt));
    };
    for index in 0..=lengths {
        let [aft, fore] = [index, index + 1].map(|index| f64::from(index) * PLANK_LENGTH);
        let rows = [(&shell as &dyn Fn(f64, f64) -> DVec3, strakes), (&deck, deck_planks * u32::from(index % 5 != 2))];
        for (surface, count) in rows.into_iter().filter(|_| index < lengths) {
            for [low, high] in (0..count).map(|row| [row, row + 1].map(|edge| f64::from(edge) / f64::from(count))) {
                lay([surface(aft, low), surface(aft, high), surface(fore, low), surface(fore, high)]);
            }
        }
        for row in (0..strakes / 2).filter(|_| index % 4 == 0 || index == lengths) {
            let [top, bottom] = [row, row + 1].map(|edge| shell(aft, f64::from(edge) / f64::from(strakes)));
            let ends = [top, top.with_y(bottom.y - 0.02)];
            lay([ends[0], ends[1], ends[0].with_z(-top.z), ends[1].with_z(-top.z)]);
        }
    }
    parts
}

/// Takes parts out, moves them, and adds copies beside them. Each edit is undone some edits later, so the ship lasts.
pub struct Player {
    random: Rng,
    /// The ship's own parts that are in their places.
    intact: Vec<PartId>,
    /// What each edit has left, if anything, and the part that belongs there, if any.
    damage: VecDeque<(Option<PartId>, Option<Part>)>,
}

impl Player {
    /// The most edits that are not yet undone.
    const DAMAGE: usize = 24;

    pub fn new(ship: &Assembly, seed: u64) -> Self {
        Self { random: Rng::with_seed(seed), intact: ship.parts().map(|(id, _)| id).collect(), damage: VecDeque::new() }
    }

    pub fn edit(&mut self, ship: &mut Assembly) -> Result<(), EditError> {
        let Self { random, intact, damage } = self;
        if random.usize(..Self::DAMAGE) < damage.len() {
            match damage.pop_front().unwrap_or_default() {
                (Some(id), Some(part)) => ship.set_transform(id, part.transform).map(|()| intact.push(id))?,
                (Some(id), None) => drop(ship.remove(id)?),
                (None, part) => intact.extend(part.map(|part| ship.add(part)).transpose()?),
            }
            return Ok(());
        }
        let id = intact.swap_remove(random.usize(..intact.len()));
        let part = ship.part(id).ok_or(EditError::UnknownPart(id.0))?.clone();
        let step = DVec3::AXES[random.usize(..3)] * if random.bool() { BLOCK } else { -BLOCK };
        let transform = (DMat4::from_translation(step) * DMat4::from_cols_array_2d(&part.transform)).to_cols_array_2d();
        damage.push_back(match random.u8(..3) {
            0 => (None, Some(ship.remove(id)?)),
            1 => ship.set_transform(id, transform).map(|()| (Some(id), Some(part)))?,
            _ => {
                intact.push(id);
                (Some(ship.add(Part { transform, ..part })?), None)
            }
        });
        Ok(())
    }
}
