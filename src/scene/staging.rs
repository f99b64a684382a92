//! Sizes a lone model, and finds cameras for boats.

use std::sync::Arc;

use glam::{DQuat, DVec3, Vec3};

use super::{Asset, Boat, Camera, Mount, Pose, World};
use crate::hull::{Bounds, OpeningKind};
use crate::sea::Wind;

/// The lengths that a lone model's hull is given, in metres: if it is open, and if it is decked.
const LENGTHS: [f64; 2] = [4.0, 9.0];
/// A boat with this much freeboard stays dry in [`BREEZE`].
const FREEBOARD: f64 = 0.25;
const BREEZE: Wind = Wind { speed: 3.5, direction: 200.0, fetch: Some(2e3), steepness: 0.8, waves: 16, seed: 0 };
/// A model with no hull stands with this share of its height under the sea.
const DRAUGHT_SHARE: f32 = 0.15;
/// The degrees of view of a camera that frames the boats, and the share of the picture that they fill.
const FRAMING_FOV: f64 = 38.0;
const FRAMING_SHARE: f64 = 0.84;
/// A seat is this share of a cockpit's length behind its middle, and the second share of the boat's length above its rim.
const SEAT_AFT: f32 = 0.4;
const SEAT_HEIGHT: f32 = 0.15;

impl World {
    /// A model alone, in any unit: sized, floated on a gentle sea, and framed.
    pub fn around(asset: &Arc<Asset>) -> Self {
        let (bounds, trim) = (asset.hull_bounds(), asset.trim());
        let floor = asset.hull().map_or(0.0, |hull| hull.figures().floor_height);
        let is_decked = trim.is_some_and(|trim| !asset.has_open_top() || f64::from(floor) > trim.waterline);
        let longest = bounds.length().max(bounds.size()[1] / 2.0).max(f32::MIN_POSITIVE);
        let scale = if asset.is_built_in() { 1.0 } else { LENGTHS[usize::from(is_decked)] / f64::from(longest) };

        let turn = DQuat::from_rotation_y(f64::from(asset.forward().z.atan2(asset.forward().x)));
        let afloat = Vec3::from(bounds.centre()).with_y(bounds.min[1] + DRAUGHT_SHARE * bounds.size()[1]).as_dvec3();
        let pose = Pose { position: (turn * afloat * -scale).into(), rotation: turn.into(), scale };

        let mut world =
            Self { foam: true, spray: true, mount: Some(Mount::Follow(0)), ..Self::new(Camera::default(), Vec::new()) };
        let freeboard =
            trim.zip(asset.hull()).and_then(|(trim, hull)| trim.freeboard(hull)).map_or(FREEBOARD, |it| it * scale);
        let speed = BREEZE.speed * if freeboard > 0.0 { (freeboard / FREEBOARD).min(1.0) } else { 0.0 };
        world.set_wind(Some(Wind { speed, ..BREEZE })).expect("the breeze is within a wind's limits");
        world.launch(Boat::floating(asset, pose));
        world.frame();
        world
    }

    /// Points the camera at the boats, so that they fill a picture of the world's [`size`](Self::size).
    pub fn frame(&mut self) {
        let points: Vec<DVec3> = match self.boats.as_slice() {
            [] => return,
            [boat] => outline(boat),
            boats => boats.iter().flat_map(|boat| corners(boat.asset.hull_bounds()).map(|at| boat.place(at))).collect(),
        };
        let size = points.iter().fold(DVec3::MIN, |a, &b| a.max(b)) - points.iter().fold(DVec3::MAX, |a, &b| a.min(b));
        // High enough to see an open boat's floor, and lower for a tall rig.
        let pitch = (36.0 - 18.0 * (size.y / size.x.max(size.z).max(1e-9)).min(1.0)).to_radians();
        let eye = DVec3::new(-0.55, pitch.tan(), 0.835);
        let camera =
            Camera { eye: eye.into(), target: [0.0; 3], fov_y: FRAMING_FOV }.fitted(&points, self.size, FRAMING_SHARE);
        self.camera = if camera.eye == camera.target { Camera::default() } else { camera };
    }

    /// A camera seated in a boat, looking forward.
    pub fn seat(&self, boat: &Boat) -> Camera {
        let (bow, length) = (boat.asset.forward(), boat.asset.hull_bounds().length());
        let inside = boat.asset.hull().and_then(|hull| {
            let opening = hull.openings().iter().find(|opening| opening.beyond.is_none())?;
            let room = hull.spaces()[opening.space as usize].bounds;
            Some(match opening.kind {
                OpeningKind::Top => {
                    let span = Bounds::around(opening.rim.iter().copied())?.size();
                    Vec3::from(opening.centre) - bow * SEAT_AFT * bow.abs().dot(span.into())
                        + Vec3::Y * SEAT_HEIGHT * length
                }
                _ => Vec3::from(room.centre()).with_y(opening.centre[1]) - bow * 0.15 * room.length(),
            })
        });
        let bounds = boat.asset.hull_bounds();
        let eye = inside
            .unwrap_or(Vec3::from(bounds.centre()).with_y(bounds.max[1] + 0.1 * length) - bow * SEAT_AFT * length);
        let target = eye + (bow - Vec3::Y * 0.2) * length / 2.0;
        Camera { eye: boat.place(eye).into(), target: boat.place(target).into(), fov_y: 65.0 }
    }
}

/// The points of a boat that a picture should hold: its hull, oars and rig, and no stray geometry.
fn outline(boat: &Boat) -> Vec<DVec3> {
    const STOREYS: usize = 32;
    let (asset, bounds) = (&boat.asset, boat.asset.hull_bounds());
    let (room, up) = (bounds.padded(0.5 * bounds.length()), asset.options().up);
    let triangles = || asset.model().mesh.corners().map(|corners| corners.map(|at| Vec3::from(up.to_upright(at))));

    // A rig rises from the hull with no gap. What hangs above the first empty storey is stray.
    let storey_height = 1.6 * bounds.length() / STOREYS as f32;
    let storey = |point: Vec3| (((point.y - bounds.max[1]) / storey_height) as usize).min(STOREYS);
    let mut is_used = [false; STOREYS + 1];
    for [a, b, c] in triangles() {
        is_used[storey(a.min(b).min(c))..=storey(a.max(b).max(c))].fill(true);
    }
    let gap = is_used.iter().position(|&used| !used).unwrap_or(STOREYS + 1);

    let is_near = |point: &Vec3| [0, 2].iter().all(|&axis| (room.min[axis]..=room.max[axis]).contains(&point[axis]));
    let kept = triangles().flatten().filter(|point| is_near(point) && storey(*point) < gap);
    let heights = bounds.min[1]..bounds.max[1] + storey_height * STOREYS as f32;
    let mut points: Vec<Vec3> = kept.map(|point| point.with_y(point.y.max(heights.start).min(heights.end))).collect();
    if points.is_empty() {
        points.extend(corners(bounds));
    }
    let to_world = boat.pose.affine();
    points.into_iter().map(|point| to_world.transform_point3(point.into())).collect()
}

fn corners(Bounds { min, max }: Bounds) -> impl Iterator<Item = Vec3> {
    (0..8).map(move |corner| Vec3::from([0, 1, 2].map(|axis| [min, max][corner >> axis & 1][axis])))
}
