//! The pieces of the parts' faces that lie in one chunk.

use glam::{IVec3, Vec3};

use super::grid::{chunk_bounds, clip};
use super::lengths::TOLERANCE;
use super::occupancy::Occupant;
use super::part::{Face, Kind};
use crate::hull::bsp::{Plane, Polygon};

#[derive(Clone)]
pub struct Fragment {
    pub polygon: Polygon,
    pub area: f32,
    /// An index into [`Fragments::planes`].
    pub plane: usize,
    /// Whether it has no solid behind it, so that only it keeps the air on its two sides apart.
    pub is_thin: bool,
}

#[derive(Default)]
pub struct Fragments {
    /// Those in one plane are together.
    pub list: Vec<Fragment>,
    pub planes: Vec<Plane>,
    /// The planes in which a doorway could end, as an axis and a place along it.
    pub door_planes: Vec<(usize, f32)>,
}

impl Fragments {
    pub fn new(chunk: IVec3, occupants: &[Occupant]) -> Self {
        let mut fragments = Self::default();
        for (face, kind) in exposed(occupants) {
            let Some(polygon) = clip(&face.polygon, chunk_bounds(chunk)) else { continue };
            let known = fragments.planes.iter().position(|plane| lies_in(&polygon, plane));
            let plane = known.unwrap_or(fragments.planes.len());
            fragments.planes.extend(known.is_none().then_some(face.plane));
            let axis = face.plane.normal.abs().max_position();
            let (place, faces_forward) = (polygon.0[0][axis], kind == Kind::Closed || face.plane.normal[axis] > 0.0);
            if kind != Kind::Open
                && faces_forward
                && lies_in(&polygon, &Plane::through(polygon.0[0], Vec3::AXES[axis]))
                && !fragments.is_door_plane(axis, place)
            {
                fragments.door_planes.push((axis, place));
            }
            fragments.list.push(Fragment { area: polygon.area(), polygon, plane, is_thin: kind != Kind::Convex });
        }
        fragments.list.sort_by_key(|fragment| fragment.plane);
        fragments
    }

    pub fn is_door_plane(&self, axis: usize, place: f32) -> bool {
        self.door_planes.iter().any(|it| it.0 == axis && (it.1 - place).abs() <= 2.0 * TOLERANCE)
    }
}

pub fn lies_in(polygon: &Polygon, plane: &Plane) -> bool {
    polygon.0.iter().all(|&corner| plane.distance(corner).abs() <= TOLERANCE)
}

/// All faces but those where two blocks abut, which are most of the faces in a wall of blocks.
fn exposed(occupants: &[Occupant]) -> impl Iterator<Item = (&Face, Kind)> {
    /// Faces in one place sort together along this direction, and few others do.
    const SWEEP: Vec3 = Vec3::new(0.53, 0.31, 0.16);
    let faces = Vec::from_iter(occupants.iter().flat_map(|it| it.faces().map(|face| (face, it.body.kind))));
    let convex = faces.iter().enumerate().filter(|(_, (_, kind))| *kind == Kind::Convex);
    let mut order = Vec::from_iter(convex.map(|(index, (face, _))| (face.polygon.middle().dot(SWEEP), index)));
    order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut is_hidden = vec![false; faces.len()];
    for (rank, &(place, a)) in order.iter().enumerate() {
        for &(_, b) in order[rank + 1..].iter().take_while(|other| other.0 <= place + TOLERANCE) {
            let [first, second] = [faces[a].0, faces[b].0];
            let is_shared = |corner: &Vec3| second.polygon.0.iter().any(|it| it.abs_diff_eq(*corner, TOLERANCE));
            if first.plane.normal.dot(second.plane.normal) < 0.0
                && first.polygon.0.len() == second.polygon.0.len()
                && first.polygon.0.iter().all(is_shared)
            {
                (is_hidden[a], is_hidden[b]) = (true, true);
            }
        }
    }
    faces.into_iter().zip(is_hidden).filter_map(|(face, is_hidden)| (!is_hidden).then_some(face))
}
