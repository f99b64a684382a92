//! Finds which end of a boat is its bow, from its shape alone.

use glam::{Mat3, Vec3};

use super::depth_map::DepthMap;
use super::profile::Profile;
use super::stern::stern_lead;
use super::strays::boat_triangles;
use super::{Mesh, Up};

/// Ends whose marks differ by less than this are alike, but for the pixels that they happen to cover.
const LEAST_LEAD: f32 = 0.05;
/// Asymmetry under this says nothing of which way a boat lies.
const ASYMMETRY_FLOOR: f32 = 0.03;
/// Of the views along X, along Z and along the plan's principal axis, a later one must be better by this.
const HANDICAPS: [f32; 3] = [0.0, 0.01, 0.3];

/// The axis of the upright frame (see [`Up`]) that a boat's bow points along.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Bow {
    /// Toward +X.
    #[default]
    PlusX,
    /// Toward -X.
    MinusX,
    /// Toward +Z.
    PlusZ,
    /// Toward -Z.
    MinusZ,
}

impl Bow {
    /// Every direction.
    pub const ALL: [Self; 4] = [Self::PlusX, Self::MinusX, Self::PlusZ, Self::MinusZ];

    /// Its name in scene files and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::PlusX => "+x",
            Self::MinusX => "-x",
            Self::PlusZ => "+z",
            Self::MinusZ => "-z",
        }
    }

    /// Its unit vector in the upright frame.
    pub fn direction(self) -> [f32; 3] {
        match self {
            Self::PlusX => [1.0, 0.0, 0.0],
            Self::MinusX => [-1.0, 0.0, 0.0],
            Self::PlusZ => [0.0, 0.0, 1.0],
            Self::MinusZ => [0.0, 0.0, -1.0],
        }
    }

    /// The likeliest bow of a boat whose vertical axis is `up`. A boat with two like ends points along
    /// the positive axis.
    ///
    /// # Panics
    /// If the mesh has an index out of range.
    pub fn find(mesh: &Mesh, up: Up) -> Self {
        let triangles = boat_triangles(mesh, up);
        let (view, whole) = side_view(&triangles);
        let along = view.transpose() * Vec3::X;
        let [positive, negative] =
            if along.x.abs() >= along.z.abs() { [Self::PlusX, Self::MinusX] } else { [Self::PlusZ, Self::MinusZ] };
        let Some(profile) = Profile::new(&triangles, view, &whole) else { return positive };
        let lead = stern_lead(&profile) * along.dot(positive.direction().into()).signum();
        if lead < -LEAST_LEAD { negative } else { positive }
    }
}

/// The turn that lays the boat along X, and its side view then. That is the view in which it is longest
/// and mirrors best, since oars and outriggers can make a boat wider than it is long.
fn side_view(triangles: &[[Vec3; 3]]) -> (Mat3, DepthMap) {
    let views = DepthMap::of(triangles, DepthMap::FROM_ABOVE).headings().map(Mat3::from_rotation_y);
    let scored = views.into_iter().zip(HANDICAPS).map(|(view, handicap)| {
        let side = DepthMap::of(triangles, view);
        (2.0 * side.elongation().ln() - (side.asymmetry() + ASYMMETRY_FLOOR).ln() - handicap, view, side)
    });
    let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.map(|(_, view, side)| (view, side)).expect("there are three headings")
}
