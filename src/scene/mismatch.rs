//! Notices what a user gave along with a model that cannot belong to it: a baked hull, or a shape.

use glam::Vec3;

use super::escape::Escape;
use crate::hull::caster::Caster;
use crate::hull::{BakeOptions, Bounds, Form, Hull, Shape, Up};

/// The points at which a hull is compared with its model.
const SAMPLES: usize = 2048;
/// A hull does not fit if it is wrong at this share of the points that it or the model calls dry. A model
/// that is a fifth larger than its hull is past it, and the lids and thin walls of its own hull are not.
const MOST_WRONG: f32 = 0.2;
/// A dry shape is stray if it is this many times the model's longest side away from the model.
const STRAY_DISTANCE: f32 = 3.0;

/// Why a hull from a file does not seem to belong to a model. `caster` holds the model's triangles, and
/// `bounds` is the box around them.
pub(super) fn of_hull(hull: &Hull, caster: &Caster, bounds: Bounds, options: &BakeOptions) -> Option<&'static str> {
    let BakeOptions { up, shapes, .. } = options;
    let is_dry_by_shapes = |point| shapes.iter().rfind(|shape| shape.distance(point) < 0.0).map(|shape| shape.dry);
    let is_baked_in = |point| is_dry_by_shapes(point) == Some(hull.volume().is_dry(up.to_upright(point)));
    if !shapes.iter().all(|shape| is_baked_in(shape.centre)) {
        return Some("was baked without these dry or wet shapes");
    }

    // Half of the points lie around each, since either may be far smaller than the other, or far from it.
    let mut random = fastrand::Rng::with_seed(1);
    let points = [bounds, hull.figures().bounds].into_iter().cycle().take(SAMPLES).map(|bounds| {
        let offset = Vec3::from([(); 3].map(|()| 1.5 * (random.f32() - 0.5)));
        Vec3::from(bounds.centre()) + offset * Vec3::from(bounds.size())
    });
    let mut escape = Escape::new(caster);
    // For the model's points and for the hull's: how many are dry by both, and how many by only one.
    let mut counts = [(0.0, 0.0); 2];
    for (index, point) in points.enumerate().filter(|&(_, at)| is_dry_by_shapes(up.to_model(at.into())).is_none()) {
        let (local, (right, wrong)) = (caster.to_local(point.into()), &mut counts[index % 2]);
        match hull.volume().is_dry(point.into()) {
            true if escape.must_be_sea(local) => *wrong += 1.0,
            true => *right += 1.0,
            false if escape.must_be_dry(local) => *wrong += 1.0,
            false => {}
        }
    }
    // A lone point among few decides nothing.
    let misfits = counts.iter().any(|&(right, wrong)| wrong > 1.0 + MOST_WRONG * (right + wrong));
    misfits
        .then_some("does not fit the model: unless it came from a dry mesh, it is from another one or in other units")
}

/// Names the first dry shape that lies far from the model, whose upright box is `bounds`.
pub(super) fn stray_shape(shapes: &[Shape], up: Up, bounds: Bounds) -> Option<String> {
    let (centre, longest) = (up.to_model(bounds.centre()), Vec3::from(bounds.size()).max_element());
    let stray = shapes.iter().find(|shape| shape.dry && shape.distance(centre) > STRAY_DISTANCE * longest)?;
    Some(format!("{} lies far from the model: give it in the model's own coordinates", describe(stray)))
}

/// Names the shape to blame for a model that encloses nothing, if there is one.
pub(super) fn shape_at_fault(shapes: &[Shape], up: Up, bounds: Bounds) -> Option<String> {
    stray_shape(shapes, up, bounds).or_else(|| {
        let centre = up.to_model(bounds.centre());
        let wet = shapes.iter().find(|shape| !shape.dry && shape.distance(centre) < 0.0);
        let covering = wet.map(|wet| format!("{} may cover all of it", describe(wet)));
        covering.or_else(|| {
            Some(format!("{} is too small for a model of this size", describe(shapes.iter().find(|shape| shape.dry)?)))
        })
    })
}

fn describe(&Shape { dry, centre: [x, y, z], form }: &Shape) -> String {
    let form = match form {
        Form::Box { .. } => "box",
        Form::Sphere { .. } => "sphere",
    };
    format!("the {} {form} at ({x}, {y}, {z})", if dry { "dry" } else { "wet" })
}
