//! A boat as one frame draws it.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{DMat4, DVec3, Vec3, Vec4};

use super::Settings;
use super::eye::Eye;
use super::helper_mesh::HelperMesh;
use crate::hull::{Hull, LidShape};
use crate::mask::{self, HullId, Lid, LidKind};
use crate::scene::{Asset, Boat, Flood, Motion, Pose, Technique, World};
use crate::sea::Transform;

/// To tell a wall's wet side from its dry one, `solid.frag` looks up a point this many grid cells toward the eye.
/// The step must be longer than the error of the volume's planes on a curved wall.
const CLEARANCE_CELLS: f32 = 0.25;
/// That step in metres, at most, so that it stays short beside a person.
const MAX_CLEARANCE: f32 = 0.1;
/// By default `push-down` lowers the sea to below the floor by this share of the hull's depth.
const PIT_MARGIN: f64 = 0.1;
/// The default width of the pit's slope, as a share of the beam. Any wider and more of it shows beside the hull.
const PIT_SOFT_EDGE: f64 = 0.08;
/// How far the pit widens for each metre that it is deeper than needed, as a blurred displacement mask does.
const PIT_SPREAD: f64 = 0.5;

/// Tells assets apart for as long as they live.
pub fn asset_key(asset: &Arc<Asset>) -> usize {
    Arc::as_ptr(asset).addr()
}

/// A boat, with what the frame's settings and camera make of it.
pub struct Instance<'a> {
    pub boat: &'a Boat,
    /// How the sea is kept out of it: `Technique::None` if it lacks the hull or the cabin that the wanted one needs.
    pub technique: Technique,
    pub lid: LidShape,
    /// How far above its pose it is drawn, in metres: for `hover`, or to ride the coarser waves far away.
    pub lift: f64,
    /// A sphere around its model and its hull, relative to the eye.
    centre: Vec3,
    pub radius: f32,
    pub is_visible: bool,
    /// The space that holds the eye, for a window mask.
    pub cabin: Option<usize>,
    pub false_floor: Option<HelperMesh>,
    pub push_down: Option<mask::PushDown>,
    pub floods: Vec<Flood>,
    /// The water's height in each space, as the mask takes it: minus infinity if empty, infinity if swamped.
    levels: Vec<f64>,
}

/// The water in a boat that the eye is in.
#[derive(Clone, Copy)]
pub struct EyeFlood {
    /// How far the eye is under its surface.
    pub depth: f32,
    /// The rows of the map from places relative to the eye to the hull's box, as a cube from -1 to 1.
    pub to_box: [Vec4; 3],
}

/// The per-instance attributes of `solid.vert`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct InstanceData {
    /// The transform from the model to positions relative to the eye.
    rows: [Vec4; 3],
    /// The plane that mirrors it: the slopes in x and z, and the height under the eye.
    pub mirror: Vec3,
    /// How far to step off its surface to tell the wet side from the dry. Negative for no fog.
    pub clearance: f32,
}

impl InstanceData {
    /// For a mesh that a transform places within the model.
    pub fn within(self, transform: Transform) -> Self {
        let transposed = DMat4::from_cols_array_2d(&transform).as_mat4().transpose();
        Self { rows: self.rows.map(|row| transposed * row), ..self }
    }
}

impl<'a> Instance<'a> {
    pub fn new(world: &World, settings: &Settings, eye: &Eye, boat: &'a Boat) -> Self {
        let (pose, model, hull) = (&boat.pose, boat.asset.bounds(), boat.asset.hull());
        // A shape that was made dry may reach beyond the model.
        let bounds = hull.map_or(model, |hull| model.union(hull.figures().bounds.padded(hull.volume().cell())));
        let wanted = settings.technique.unwrap_or(boat.technique);
        let with = |technique| hull.filter(|_| wanted == technique);
        let cabin = with(Technique::WindowMask).and_then(|hull| cabin(hull, pose.to_upright(eye.position.into())));
        let is_possible = hull.is_some() && (wanted != Technique::WindowMask || cabin.is_some());
        let lift = with(Technique::Hover).map_or(0.0, |_| world.hover_lift(boat));

        let centre = eye.relative(pose.to_world(bounds.centre()));
        let radius = Vec3::from(bounds.size()).length() / 2.0 * pose.scale.abs() as f32;
        let is_visible = eye.sees_sphere(centre + Vec3::Y * lift as f32, radius);

        let floods = if is_visible { world.floods(boat) } else { Vec::new() };
        let mut levels = vec![f64::NEG_INFINITY; floods.iter().map(|flood| flood.space + 1).max().unwrap_or(0)];
        floods
            .iter()
            .for_each(|flood| levels[flood.space] = if flood.swamped { f64::INFINITY } else { flood.level + lift });
        Self {
            boat,
            technique: if is_possible { wanted } else { Technique::None },
            lid: settings.lid.unwrap_or(boat.lid),
            lift,
            centre,
            radius,
            is_visible,
            cabin,
            false_floor: with(Technique::FalseFloor).map(|hull| false_floor(boat, hull)),
            push_down: with(Technique::PushDown).map(|hull| push_down(world, boat, hull)),
            floods,
            levels,
        }
    }

    pub fn centre(&self) -> Vec3 {
        self.centre + Vec3::Y * self.lift as f32
    }

    /// How large it looks, as the sine of half its angle, or more from within its sphere.
    pub fn angular_size(&self) -> f32 {
        self.radius / self.centre().length().max(0.5 * self.radius)
    }

    pub fn pose(&self) -> Pose {
        let position = DVec3::from(self.boat.pose.position) + DVec3::Y * self.lift;
        Pose { position: position.into(), ..self.boat.pose }
    }

    fn transform(&self) -> DMat4 {
        let mut transform = DMat4::from_cols_array_2d(&self.boat.transform());
        transform.w_axis.y += self.lift;
        transform
    }

    pub fn data(&self, eye: &Eye, is_eye_under: bool) -> InstanceData {
        let mut transform = self.transform();
        transform.w_axis -= eye.position.extend(0.0);
        let clearance =
            |hull: &Hull| (CLEARANCE_CELLS * hull.volume().cell() * self.boat.pose.scale as f32).min(MAX_CLEARANCE);
        let clearance = self.boat.asset.hull().map_or(0.0, |hull| clearance(hull));
        // Only the volume knows where the air is. Without it, fog is left to the sea's surface.
        let has_fog = self.technique == Technique::Volume || clearance == 0.0 || (is_eye_under && self.cabin.is_none());
        InstanceData {
            rows: [0, 1, 2].map(|row| transform.row(row).as_vec4()),
            mirror: Vec3::ZERO,
            clearance: if has_fog { clearance } else { -1.0 },
        }
    }

    /// The water in it that the eye is in, if that has a surface of its own.
    pub fn eye_flood(&self, eye: &Eye) -> Option<EyeFlood> {
        let hull = self.boat.asset.hull().filter(|_| self.technique == Technique::Volume && !self.floods.is_empty())?;
        let (pose, bounds) = (self.pose(), hull.figures().bounds);
        let at = pose.to_upright(eye.position.into());
        let depth = self.levels.get(hull.volume().space_at(at)?)? - eye.position.y;
        let half_size = Vec3::from(bounds.size()) / 2.0;
        let (offset, turn) =
            (Vec3::from(at) - Vec3::from(bounds.centre()), glam::DQuat::from_array(pose.rotation).normalize());
        let row =
            |axis: usize| (turn * DVec3::AXES[axis] / pose.scale).as_vec3().extend(offset[axis]) / half_size[axis];
        (depth > 0.0 && depth.is_finite()).then(|| EyeFlood { depth: depth as f32, to_box: [0, 1, 2].map(row) })
    }

    pub fn lid_kind(&self) -> Option<LidKind> {
        match self.technique {
            Technique::DepthLid => Some(LidKind::Depth),
            Technique::BlendLid => Some(LidKind::Blend),
            Technique::StencilLid => Some(LidKind::Stencil),
            _ => None,
        }
    }

    /// Whether the mask has anything to do for it in this frame.
    pub fn is_masked(&self) -> bool {
        let is_hidden_by_mask = self.technique == Technique::Volume || self.lid_kind().is_some();
        // A pit reaches beyond its boat.
        self.push_down.is_some() || (self.is_visible && (is_hidden_by_mask || !self.floods.is_empty()))
    }

    pub fn for_mask(&self, hull: HullId) -> mask::Boat<'_> {
        mask::Boat {
            volume: self.technique == Technique::Volume,
            see_through: self.boat.see_through,
            lid: self.lid_kind().map(|kind| Lid { kind, shape: self.lid }),
            push_down: self.push_down,
            flood: &self.levels,
            ..mask::Boat::new(hull, self.transform().to_cols_array_2d())
        }
    }
}

/// The space with windows that holds a point of the upright frame.
fn cabin(hull: &Hull, point: [f32; 3]) -> Option<usize> {
    let has_window =
        |space: &usize| hull.openings().iter().any(|it| it.space as usize == *space && it.kind.is_window());
    hull.volume().space_at(point).filter(has_window)
}

/// The plane that `false-floor` adds, high enough to hide the sea in a calm.
fn false_floor(boat: &Boat, hull: &Hull) -> HelperMesh {
    /// Where a floating boat's waterline is taken to be, from its floor to its rim.
    const AFLOAT: f32 = 0.4;
    /// How much of the rest of the way to the rim the floor is raised.
    const CLEARANCE: f32 = 0.35;
    let figures = hull.figures();
    let [x, _, z] = boat.pose.to_world(figures.centroid);
    let waterline = match boat.motion {
        Motion::Fixed => {
            (boat.pose.to_upright([x, 0.0, z])[1] - figures.floor_height) / (figures.rim_height - figures.floor_height)
        }
        Motion::Float => AFLOAT,
    };
    let share = CLEARANCE + (1.0 - CLEARANCE) * waterline.clamp(0.0, 1.0);
    HelperMesh::FalseFloor((share * HelperMesh::FLOOR_STEPS).ceil().min(HelperMesh::FLOOR_STEPS - 1.0) as u8)
}

fn push_down(world: &World, boat: &Boat, hull: &Hull) -> mask::PushDown {
    let (figures, scale) = (hull.figures(), boat.pose.scale);
    let [length, _, width] = figures.bounds.size().map(|side| f64::from(side) * scale);
    let margin = PIT_MARGIN * f64::from(figures.rim_height - figures.floor_height) * scale;
    let needed = world.hover_lift(boat) + margin;
    let depth = boat.push_down.depth.unwrap_or(needed);
    let spread = PIT_SPREAD * (depth - needed).max(0.0);
    let soft_edge = boat.push_down.softness.unwrap_or(PIT_SOFT_EDGE * length.min(width)) + spread;
    mask::PushDown { depth: depth as f32, soft_edge: soft_edge as f32, spread: spread as f32 }
}
