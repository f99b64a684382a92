//! A flat lid and a sheer lid for each open top.
//!
//! The sheer lid is the top's cap with fewer triangles. The flat lid is a level slice through the space, at the lowest
//! point of that cap.

use std::f32::consts::TAU;

use glam::Vec3;
use rayon::prelude::*;

use super::enclosure::Model;
use super::openings::{Cap, UPWARD};
use super::outline::{self, Loop};
use super::partition::Cell;
use super::tolerance::Tolerance;
use crate::hull::bsp::{Plane, Polygon};
use crate::hull::caster::Caster;
use crate::hull::volume::Grid;
use crate::hull::{Bounds, LidShape, Mesh, OpeningKind};

/// The most points in one lid.
pub(in crate::hull) const MOST_POINTS: usize = 200;
/// A dip in the rim sets the flat lid's height if it is under this share of the top's area. Less is a nick.
const DIP_SHARE: f32 = 0.002;
/// A dip that leaves less than this share of the depth is an open end.
const LEAST_DEPTH: f32 = 0.15;
/// A top with an open end gets no lid if it is smaller than a square with this share of the scale as its side. From the
/// side, that lid would cover more sea than it keeps out.
const LEAST_OPEN_SIDE: f32 = 0.25;
/// A point of a lid that is outside the hull is moved back by at most this share of the scale.
const FURTHEST_WALL: f32 = 0.015;
/// It goes at most this share of the scale into a wall.
const DEEPEST_IN_WALL: f32 = 0.003;

/// The way down from one polygon of a cap.
pub(in crate::hull) struct ColumnSample {
    pub floor: f32,
    pub depth: f32,
    pub area: f32,
}

/// In the bake's frame.
pub(in crate::hull) struct Lid {
    pub flat: Mesh,
    pub sheer: Mesh,
    /// Of the flat lid.
    pub height: f32,
    /// The lowest floor under it, and the volume between.
    pub floor: f32,
    pub capacity: f32,
}

/// The lids of the open tops among some caps. `cells` are those of each space, and a `refitted` grid stands in for them.
pub(super) fn over<'a>(
    caps: impl Iterator<Item = &'a Cap>,
    cells: &[Vec<&Cell>],
    refitted: Option<&Grid>,
    model: Model,
    tolerance: &Tolerance,
) -> Vec<Lid> {
    let tops: Vec<&Cap> = caps.filter(|cap| cap.kind == OpeningKind::Top).collect();
    let area = |top: &Cap| top.polygons.iter().map(|it| it.0.area()).sum::<f32>();
    let largest = tops.iter().map(|top| area(top)).fold(0.0, f32::max);
    let lid = |top: &Cap| {
        let section = |over: Bounds, height: f32| {
            // Under a deck the slice runs on through the whole hold, where nothing needs it.
            let near = over.padded(0.1 * over.length());
            // On a curved model small openings go unnoticed, so the main lid runs on through the whole hull. At an open
            // end that would cover the sea beyond.
            let is_closed = top.polygons.iter().all(|(polygon, _)| polygon.middle().y > height);
            if let Some(grid) = refitted.filter(|_| is_closed) {
                return grid.dry_section(height, Some(near).filter(|_| area(top) < largest));
            }
            let plane = Plane::through(Vec3::Y * height, Vec3::Y);
            let slices = cells[top.space as usize].iter().filter_map(|cell| cell.shape.section(&plane));
            slices.filter(|slice| slice.bounds().meets(&near)).collect()
        };
        Lid::new(top, section, model, tolerance)
    };
    tops.into_par_iter().filter_map(lid).collect()
}

/// One shape of all the lids, as one mesh in the upright frame.
pub(super) fn joined(lids: &[Lid], shape: LidShape, caster: &Caster) -> Mesh {
    let mut joined = Mesh::default();
    for lid in lids {
        let mesh = if shape == LidShape::Flat { &lid.flat } else { &lid.sheer };
        joined.append(&mesh.mapped(|point| caster.to_upright(point.into()).into()));
    }
    joined
}

impl Lid {
    /// `section` gives the polygons of a level slice, for the box around the top and a height.
    fn new(
        top: &Cap,
        section: impl Fn(Bounds, f32) -> Vec<Polygon>,
        model: Model,
        tolerance: &Tolerance,
    ) -> Option<Self> {
        let seam = tolerance.seam(top.scale(model));
        let upward: Vec<&Polygon> = top.polygons.iter().filter(|it| it.1.y > UPWARD).map(|it| &it.0).collect();
        // Every floor that can be seen from the sky, with the area of the cap over it.
        let column = |polygon: &&Polygon| {
            let middle = polygon.middle();
            let depth = model.caster.first_hit(middle, Vec3::NEG_Y, f32::INFINITY)?.distance;
            Some(ColumnSample { floor: middle.y - depth, depth, area: polygon.area() })
        };
        let columns: Vec<ColumnSample> = upward.iter().filter_map(column).collect();
        // The cap of a curved model may lie under its rim.
        let clearance = if tolerance.is_flat { 2.0 * seam } else { tolerance.fit(top.scale(model)).rim };
        let height = lowest_rim(top, &columns, top.scale(model))? - clearance;

        let over =
            Bounds::around(upward.iter().flat_map(|polygon| polygon.0.iter().map(|corner| corner.with_y(height))))?;
        let slices = section(over, height);
        let mut flat = outline::around(slices.iter(), Vec3::Y, seam);
        flat.retain(|part| Bounds::around(part[0].clone()).is_some_and(|it| it.meets(&over.padded(seam))));
        let sheer = outline::around(upward.iter().copied(), Vec3::Y, seam);

        let floor = columns.iter().map(|it| it.floor).fold(height, f32::min);
        let capacity = columns.iter().map(|it| it.area * (height - it.floor).max(0.0)).sum();
        let reach = 2.0 * tolerance.facet(true, top.scale(model));
        let on_walls =
            |parts: Vec<Vec<Loop>>| Vec::from_iter(parts.iter().flatten().map(|it| onto_walls(it, model, reach)));
        let mesh = |loops: Vec<Loop>| outline::span(&outline::thin(&loops, MOST_POINTS, seam));
        // A slice of fitted leaves ends within the walls already.
        let flat = if tolerance.is_flat { on_walls(flat) } else { flat.concat() };
        let sheer = mesh(on_walls(sheer)).mapped(|[x, y, z]| [x, y - 2.0 * seam, z]);
        Some(Self { flat: mesh(flat), sheer, height, floor, capacity })
    }
}

/// The height at which the sea comes over. A notch counts, but an open stern does not, or there would be no lid at all.
pub(in crate::hull) fn lowest_rim(top: &Cap, columns: &[ColumnSample], scale: f32) -> Option<f32> {
    let area: f32 = columns.iter().map(|it| it.area).sum();
    let least = columns.iter().map(|it| (it.floor + LEAST_DEPTH * it.depth) * it.area).sum::<f32>() / area;
    let dips =
        top.polygons.iter().map(|(polygon, normal)| (polygon.bounds().min[1], polygon.area(), normal.y > UPWARD));
    let mut dips: Vec<(f32, f32, bool)> = dips.collect();
    dips.sort_by(|a, b| a.0.total_cmp(&b.0));
    let lowest = |with_sides: bool| {
        let mut nick = DIP_SHARE * area;
        let mut counted = dips.iter().filter(|it| it.2 || with_sides);
        let dip = counted.find(|it| {
            nick -= it.1;
            nick <= 0.0
        });
        dip.map(|it| it.0)
    };
    lowest(true).filter(|&height| height > least).or(lowest(false).filter(|_| area > (LEAST_OPEN_SIDE * scale).powi(2)))
}

/// A loop has its lid on the left, as seen from above.
fn onto_walls(line: &Loop, model: Model, tolerance: f32) -> Loop {
    let around = |at: usize| [line.len() - 1, 0, 1].map(|step| line[(at + step) % line.len()]);
    let moved = |[last, point, next]: [Vec3; 3]| {
        let along = (point - last).normalize_or_zero() + (next - point).normalize_or_zero();
        onto_wall(point, along.cross(Vec3::Y).normalize_or_zero(), model, tolerance)
    };
    (0..line.len()).map(around).map(moved).collect()
}

/// Moves a point onto the nearest wall, if it is outside the hull or within `tolerance` of that wall. The plane that
/// stands for a wall may lie on either side of it.
fn onto_wall(point: Vec3, outward: Vec3, model: Model, tolerance: f32) -> Vec3 {
    const WAYS: u8 = 8;
    let is_outside = model.caster.blocker(point, Vec3::NEG_Y, None).is_none();
    let reach = if is_outside { FURTHEST_WALL * model.estimate.scale_at(point) } else { tolerance };
    let nearest = |drop: f32| {
        let ways = (0..WAYS).map(|step| Vec3::X.rotate_y(f32::from(step) * TAU / f32::from(WAYS)) * reach);
        let step = |way: Vec3| Some(way * model.caster.first_hit(point - Vec3::Y * drop, way, 1.0)?.distance);
        ways.filter_map(step).min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    };
    // From a little lower, since a point of a rim is level with the wall's edge.
    let step = nearest(reach / 16.0).or_else(|| nearest(reach / 2.0)).unwrap_or_default();
    // Between two points the edge of a lid leaves a curved wall, so it is hidden in a wall that has a thickness.
    let (on_wall, depth) = (point + step, DEEPEST_IN_WALL * model.estimate.scale_at(point));
    let other_face = |way: Vec3| {
        let way = way * 2.0 * depth;
        let face = model.caster.first_hit(on_wall - Vec3::Y * reach / 16.0 + way / 16.0, way, 4.0)?;
        Some(way * (face.distance / 2.0).min(0.5))
    };
    on_wall + Some(outward).filter(|_| !is_outside).and_then(other_face).unwrap_or_default()
}
