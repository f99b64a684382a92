//! Notices a boat that lies on its side because its file has another axis up.

use glam::Vec3;

use super::measures;
use super::region::Region;
use crate::hull::caster::Caster;
use crate::hull::{BakeOptions, Hull, Mesh, OpeningKind, Up, Volume};

/// A rough bake of a model with its other axis up.
struct Turned {
    up: Up,
    enclosed_volume: f32,
    depth: f32,
}

impl Turned {
    fn new(mesh: &Mesh, up: Up) -> Option<Self> {
        let up = if up == Up::Y { Up::Z } else { Up::Y };
        let caster = Caster::new(mesh, up);
        let coarse = BakeOptions { up, cells: Some(48), ..BakeOptions::default() };
        let region = Region::find(&caster, &coarse, &|_| Some(()))?;
        Some(Self { up, enclosed_volume: measures::measure(&region).1.enclosed_volume, depth: depth(&region.volume()) })
    }
}

/// The other vertical axis, if the model encloses a room that way up, and this way up only the
/// insides of that room's walls, or nothing.
pub(super) fn better_up(mesh: &Mesh, options: &BakeOptions, hull: Option<&Hull>) -> Option<Up> {
    let is_roomy = |hull: &Hull| {
        let size = Vec3::from(hull.figures.bounds.size());
        let open: f32 = hull.openings.iter().filter(|it| it.kind == OpeningKind::Top).map(|it| it.area).sum();
        hull.figures.enclosed_volume > 0.3 * size.element_product() || is_low(hull) && open > 0.05 * size.x * size.z
    };
    if options.dry_mesh.is_some() || !options.shapes.is_empty() || hull.is_some_and(is_roomy) {
        return None;
    }
    let turned = Turned::new(mesh, options.up)?;
    let is_only_walls = |hull: &Hull| {
        2.0 * hull.figures.enclosed_volume < turned.enclosed_volume && 1.5 * depth(&hull.volume) < turned.depth
    };
    hull.is_none_or(is_only_walls).then_some(turned.up)
}

pub(in crate::hull) fn likelier_up(mesh: &Mesh, hull: &Hull) -> Option<Up> {
    let turned = (!is_low(hull)).then(|| Turned::new(mesh, hull.up))??;
    (turned.enclosed_volume > 1.15 * hull.figures.enclosed_volume).then_some(turned.up)
}

fn is_low(hull: &Hull) -> bool {
    let [x, y, z] = hull.figures.bounds.size();
    y < x.min(z)
}

/// How far the innermost dry point is from the sea.
fn depth(volume: &Volume) -> f32 {
    volume.codes.iter().min().map_or(0.0, |&code| -Volume::decode(code.into()) * volume.cell)
}
