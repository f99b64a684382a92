//! The dry volume: a coarse grid, with a small tree of planes in each cell that a wall or a cap passes through.
//!
//! Most points are settled by the one record of their cell. The planes are the model's own, so a flat wall, a corner
//! and a rim are exact whatever the size of the ship. Each function here has a twin in `shaders/dryhull.glsl`.

mod cell_tree;
mod pack;
mod record;
mod surface;

use std::fmt;

use glam::{DAffine3, DMat3, DVec3, UVec3, Vec3};

use super::Bounds;
pub(super) use cell_tree::{Branch, CellTree};
pub(super) use pack::Grid;
pub use record::Content;
pub(crate) use record::{Child, Record};

/// Says what any point of a hull lies in. Points are in the upright frame.
#[derive(Clone, PartialEq)]
pub struct Volume {
    pub(super) origin: [f32; 3],
    /// The turn about the vertical, in radians, from the upright frame to the grid, which lies along the keel.
    pub(super) heading: f32,
    pub(super) cell: f32,
    pub(super) size: [u32; 3],
    /// The box around the caps that may open a gap, in cells. It is inside out if there are none.
    pub(crate) caps: Bounds,
    /// One for each cell, with x fastest, then y, then z. The rest of the trees follow.
    pub(crate) records: Vec<Record>,
}

impl fmt::Debug for Volume {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { origin, cell, size, .. } = self;
        formatter
            .debug_struct("Volume")
            .field("origin", origin)
            .field("cell", cell)
            .field("size", size)
            .finish_non_exhaustive()
    }
}

/// What a ray learns at one point.
struct Step {
    label: Content,
    /// How far it goes on before the label may change, in multiples of its direction.
    exit: f32,
    /// Whether a cap is in this cell, or beside it.
    is_at_cap: bool,
    /// Whether a plane that is no wall says so. Without a depth test, only such a cap is trusted.
    is_at_open_cap: bool,
    /// Whether it has just come through a wall, and whether that was far from any cap.
    is_past_wall: bool,
    is_past_plain_wall: bool,
    /// Whether it is within the tolerance of a wall that it has yet to come through. The planes beside that wall were not
    /// fitted to such a point.
    is_in_wall: bool,
    /// How fast it leaves the wall or the cap that it has come through. [`Record::UNIT`] is head on.
    exit_rate: f32,
}

impl Volume {
    /// A ray that leaves a leaf is looked up again this many cells further on.
    pub(crate) const STEP_PAST: f32 = 1e-3;
    /// A wall's tolerance moves a point at most this share of the way to the eye. A wall that is seen edge on hides nothing.
    pub(crate) const TOWARD_EYE: f32 = 0.125;
    /// The most leaves that a ray is followed through in search of a cap.
    pub(crate) const MOST_GAP_STEPS: usize = 96;
    /// The same when the ray goes on through solids.
    pub(crate) const MOST_DEPTH_STEPS: usize = 256;
    /// How far behind a wall a gap's depth is put, as a share of its distance from the eye. It is tuned to be more
    /// than a rasteriser's snapping moves a wall by, and 3 mm at 100 m.
    pub(crate) const DEPTH_BIAS: f32 = 3e-5;
    /// A ray that grazes a wall more closely gets no more bias.
    pub(crate) const LEAST_COSINE: f32 = 1e-3;
    /// A ray that grazes a cap goes on until it is this share of the margin clear of it.
    pub(crate) const CAP_SHARE: f32 = 0.5;
    /// A ray that is back in its space within this many margins has only grazed a dip in the cap.
    pub(crate) const DIP_MARGINS: f32 = 10.0;
    /// Two hulls that meet mouth to mouth may be this many cells apart.
    pub(crate) const JOINT: f32 = 0.05;

    /// The position of the grid's first corner.
    pub fn origin(&self) -> [f32; 3] {
        self.origin
    }

    /// The side of a cell of the grid, in the model's units. It sets the speed of a lookup, and not its accuracy.
    pub fn cell(&self) -> f32 {
        self.cell
    }

    /// The number of cells along each of the grid's axes.
    pub fn size(&self) -> [u32; 3] {
        self.size
    }

    /// The box around the grid. All outside it is sea.
    pub fn bounds(&self) -> Bounds {
        let (from_grid, grid) =
            (self.to_grid().inverse(), Bounds { min: [0.0; 3], max: self.size.map(|side| side as f32) });
        let corners = grid.corners().map(|corner| from_grid.transform_point3(Vec3::from(corner).into()).as_vec3());
        Bounds::around(corners).unwrap_or_default()
    }

    /// What a point lies in.
    pub fn content(&self, point: [f32; 3]) -> Content {
        self.label(self.grid_point(point), Vec3::ZERO)
    }

    /// Whether a point is in a space or a solid. The answer does not depend on any view.
    pub fn is_dry(&self, point: [f32; 3]) -> bool {
        self.content(point) != Content::Sea
    }

    /// The index of the space that holds a point.
    pub fn space_at(&self, point: [f32; 3]) -> Option<usize> {
        if let Content::Space(index) = self.content(point) { Some(index) } else { None }
    }

    /// Whether a fragment of sea at `point`, seen from `eye`, is discarded from a boat that floats upright.
    /// [`Fleet::is_dry_seen`](crate::mask::Fleet::is_dry_seen) asks the same of boats in any pose.
    pub fn is_dry_seen(&self, point: [f32; 3], eye: [f32; 3]) -> bool {
        let (at, to_eye) = (self.grid_point(point), self.grid_point(eye) - self.grid_point(point));
        let label = self.label(at, to_eye);
        label != Content::Sea && !(eye[1] > point[1] && self.distance_to_cap(at, to_eye, true).is_some())
    }

    /// Calls `visit` with each stretch of the ray `from + t * direction` that lies in one space or solid, nearest first,
    /// for `t` from 0 to `reach`.
    pub fn trace(
        &self,
        from: [f32; 3],
        direction: [f32; 3],
        reach: f32,
        mut visit: impl FnMut(Content, std::ops::Range<f32>),
    ) {
        let (from, way) =
            (self.grid_point(from), self.to_grid().transform_vector3(Vec3::from(direction).into()).as_vec3());
        let [near, far] = [Vec3::ZERO, self.extent()].map(|corner| (corner - from) * reciprocal(way));
        let (mut t, stop) = (near.min(far).max_element().max(0.0), near.max(far).min_element().min(reach));
        let (mut content, mut since, past) = (Content::Sea, t, Self::STEP_PAST / way.length());
        while t < stop && past.is_finite() {
            let Step { label, exit, .. } = self.step(from + way * (t + past), way, Vec3::ZERO);
            if label != content {
                if content != Content::Sea {
                    visit(content, since..t);
                }
                (content, since) = (label, t);
            }
            t = (t + past + exit).max(t.next_up());
        }
        if content != Content::Sea {
            visit(content, since..stop);
        }
    }

    /// From the upright frame to the grid, in cells.
    pub(crate) fn to_grid(&self) -> DAffine3 {
        let axes = DMat3::from_rotation_y(self.heading.into()) / f64::from(self.cell);
        DAffine3::from_mat3_translation(axes, -axes * DVec3::from(Vec3::from(self.origin)))
    }

    /// The label at a point of the grid. Within a wall's tolerance, the point is on the side that it is seen from: no
    /// opaque wall stands between a visible fragment and the eye.
    pub(crate) fn label(&self, at: Vec3, to_eye: Vec3) -> Content {
        self.descend(at, to_eye, |_, _| {})
    }

    /// Follows the ray from the eye past a dry point of the grid. If it leaves for the sea by a cap before it meets the
    /// boat, this is how far past the point it does so, in multiples of the way from the eye.
    pub(crate) fn distance_to_cap(&self, at: Vec3, to_eye: Vec3, is_opaque: bool) -> Option<f32> {
        let (way, mut cells, mut last, mut was_at_cap) = (-to_eye.try_normalize()?, 0.0, None, false);
        for _ in 0..Self::MOST_GAP_STEPS {
            let step = self.step(at + way * cells, way, to_eye * f32::from(is_opaque));
            let is_open = (was_at_cap || step.is_at_open_cap) && !step.is_past_wall;
            match step.label {
                _ if last.is_some_and(|last| last != step.label) && !is_open => break,
                Content::Sea => return Some((cells + Self::JOINT) / to_eye.length()),
                Content::Space(_) if !self.is_under_caps(at + way * cells, way) => {}
                _ => break,
            }
            (cells, last, was_at_cap) = (cells + step.exit + Self::STEP_PAST, Some(step.label), step.is_at_open_cap);
        }
        None
    }

    /// The same for a host that moves the fragment's depth to that place, so that its depth test finds what the ray
    /// meets on the way. The ray goes through all that is dry. The first distance is where to put the depth, and the
    /// second where to look for another hull. The depth is at least `margin` past the exit, if that is under a cell.
    pub(crate) fn distance_to_sea(&self, at: Vec3, to_eye: Vec3, margin: f32) -> Option<[f32; 2]> {
        let (way, length) = (-to_eye.try_normalize()?, to_eye.length());
        let (mut cells, mut was_at_cap, mut inside, mut found) = (0.0, false, Content::Sea, None);
        let (mut end, mut has_left) = (f32::MAX, false);
        for _ in 0..Self::MOST_DEPTH_STEPS {
            // With the tolerance toward the eye, a ray leaves a wall's far side only once it is through the wall.
            let step = self.step(at + way * cells, way, to_eye);
            if step.label != Content::Sea {
                if found.is_some() && step.label != inside {
                    break;
                }
                (inside, found, end) = (step.label, None, f32::MAX);
            } else if found.is_none() && !step.is_in_wall {
                has_left |= (was_at_cap || step.is_at_cap) && !step.is_past_plain_wall;
                if !has_left {
                    break;
                }
                let cosine = (step.exit_rate / Record::UNIT).max(Self::LEAST_COSINE);
                let least = (margin * length * (Self::CAP_SHARE / cosine).max(1.0)).min(1.0) - Self::STEP_PAST;
                let bias = Self::DEPTH_BIAS * (length + cells) / cosine;
                found = Some([cells + least.max(bias), cells + Self::JOINT].map(|cells| cells / length));
                end = cells + (Self::DIP_MARGINS * margin * length).min(1.0);
            }
            if self.is_under_caps(at + way * cells, way) {
                break;
            }
            (cells, was_at_cap) = (cells + step.exit + Self::STEP_PAST, step.is_at_cap);
            if cells > end {
                break;
            }
        }
        found
    }

    fn is_under_caps(&self, at: Vec3, way: Vec3) -> bool {
        way.y <= 0.0 && at.y < self.caps.min[1]
    }

    fn step(&self, at: Vec3, way: Vec3, to_eye: Vec3) -> Step {
        let (mut clear, mut exit, mut met, mut is_in_wall) = (0.0, f32::MAX, 0, false);
        let (mut last_passed, mut exit_rate) = (0, Record::UNIT);
        let label = self.descend(at, to_eye, |record, distance| {
            clear = record.as_uniform().map_or(clear, |(_, cells)| cells.into());
            let ahead = -distance / record.plane().normal.dot(way);
            exit = if ahead > 0.0 { exit.min(ahead) } else { exit };
            met |= 1 << record.flags();
            let passed = if ahead.abs() <= 2.0 * Self::STEP_PAST { record.flags() } else { 0 };
            is_in_wall |=
                record.flags() & Record::WALL != 0 && ahead > 0.0 && distance.abs() < 2.0 * record.tolerance();
            if passed != 0 {
                last_passed = passed;
                exit_rate = exit_rate.min(record.plane().normal.dot(way).abs());
            }
        });
        let faces = at.floor() + 0.5 + Vec3::splat(0.5 + clear).copysign(way);
        let exit = exit.min(((faces - at) * reciprocal(way)).min_element());
        Step {
            label,
            exit,
            is_at_cap: met & (1 << Record::AT_CAP | 1 << (Record::AT_CAP | Record::WALL)) != 0,
            is_at_open_cap: met & 1 << Record::AT_CAP != 0,
            is_past_wall: last_passed & Record::WALL != 0,
            is_past_plain_wall: last_passed == Record::WALL,
            is_in_wall,
            exit_rate,
        }
    }

    #[inline]
    fn descend(&self, at: Vec3, to_eye: Vec3, mut pass: impl FnMut(&Record, f32)) -> Content {
        if !(at.cmpge(Vec3::ZERO).all() && at.cmplt(self.extent()).all()) {
            return Content::Sea;
        }
        let (mut index, to_eye) = (self.index(at.as_uvec3()), Self::TOWARD_EYE * to_eye);
        loop {
            let record = &self.records[index];
            let plane = record.plane();
            let distance = plane.distance(at) + plane.normal.dot(to_eye).clamp(-record.tolerance(), record.tolerance());
            pass(record, distance);
            match record.child(distance >= 0.0) {
                Child::Leaf(label) => return label,
                Child::Record(next) => index = next as usize,
            }
        }
    }

    pub(crate) fn index(&self, cell: UVec3) -> usize {
        (cell.x + self.size[0] * (cell.y + self.size[1] * cell.z)) as usize
    }

    /// Every cell, in storage order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = UVec3> + use<> {
        let [width, height, depth] = self.size;
        (0..depth).flat_map(move |z| (0..height).flat_map(move |y| (0..width).map(move |x| UVec3::new(x, y, z))))
    }

    /// Calls `visit` with each label in the tree under a record.
    pub(crate) fn labels_under(&self, record: usize, visit: &mut impl FnMut(Content)) {
        let record = &self.records[record];
        for is_in_front in [true, false].into_iter().take(if record.as_uniform().is_some() { 1 } else { 2 }) {
            match record.child(is_in_front) {
                Child::Leaf(label) => visit(label),
                Child::Record(next) => self.labels_under(next as usize, visit),
            }
        }
    }

    pub(crate) fn extent(&self) -> Vec3 {
        UVec3::from(self.size).as_vec3()
    }

    fn grid_point(&self, point: [f32; 3]) -> Vec3 {
        let offset = (Vec3::from(point) - Vec3::from(self.origin)) / self.cell;
        if self.heading == 0.0 { offset } else { offset.rotate_y(self.heading) }
    }
}

/// Finite, so that a ray that lies in a plane gives no NaN.
fn reciprocal(way: Vec3) -> Vec3 {
    way.abs().max(Vec3::splat(1e-12)).recip().copysign(way)
}
