//! Volumes, centres and boxes of the spaces, and the triangles around each cabin.

use glam::{DVec3, Vec3};

use super::enclosure::Model;
use super::input::BakeError;
use super::lids::Lid;
use super::partition::{Cell, Partition};
use super::spaces::Contents;
use super::tolerance::Tolerance;
use crate::hull::bsp::Measures;
use crate::hull::{BakeOptions, Bounds, Content, Figures, Hull, Opening, OpeningKind, Space, Volume};

/// The partition's cells that are not sea.
pub(super) struct DryCells<'a> {
    pub of_spaces: Vec<Vec<&'a Cell>>,
    of_solids: Vec<&'a Cell>,
    /// Around them all, in the bake's frame.
    pub bounds: Bounds,
    /// For each space and then the solids, the leaves that stand for its cells in the volume, if they are not the same.
    leaves: Option<Vec<Vec<Measures>>>,
}

impl<'a> DryCells<'a> {
    pub fn new(partition: &'a Partition, contents: &Contents) -> Result<Self, BakeError> {
        let count = contents.spaces;
        if count > Hull::MAX_SPACES {
            return Err(BakeError::TooComplex(format!("{count} spaces, and the limit is {}", Hull::MAX_SPACES)));
        }
        let mut cells =
            Self { of_spaces: vec![Vec::new(); count], of_solids: Vec::new(), bounds: Bounds::default(), leaves: None };
        for (id, cell) in partition.bsp.leaves() {
            match contents.of_cell(id) {
                Content::Space(space) => cells.of_spaces[space].push(cell),
                Content::Solid => cells.of_solids.push(cell),
                Content::Sea => {}
            }
        }
        let bounds = cells.all().map(|cell| cell.shape.bounds()).reduce(Bounds::union).filter(|_| count > 0);
        Ok(Self { bounds: bounds.ok_or(BakeError::EnclosesNothing { try_up: None })?, ..cells })
    }

    /// Measures the stored volume's leaves in place of the cells, so that water fills exactly what is drawn.
    pub fn with_leaves(self, leaves: Option<Vec<(Content, Measures)>>) -> Self {
        let sorted = |leaves: Vec<(Content, Measures)>| {
            let mut sorted = vec![Vec::new(); self.of_spaces.len() + 1];
            for (content, measures) in leaves {
                sorted[if let Content::Space(space) = content { space } else { self.of_spaces.len() }].push(measures);
            }
            sorted
        };
        Self { leaves: leaves.map(sorted), ..self }
    }

    pub fn spaces(&self, model: Model) -> Vec<Space> {
        let leaves = |space: usize| self.leaves.as_ref().map_or(&[][..], |leaves| &leaves[space]);
        self.of_spaces
            .iter()
            .enumerate()
            .map(|(index, cells)| space(cells.iter().copied(), leaves(index), model))
            .collect()
    }

    /// The rim and the floor are those under the lid that covers the most. `None` if the volume is too small for `f32`.
    pub fn figures(&self, lids: &[Lid], model: Model) -> Option<Figures> {
        let Space { capacity, centroid, bounds, .. } =
            space(self.all(), &self.leaves.as_deref().unwrap_or_default().concat(), model);
        let main = lids.iter().max_by(|a, b| a.capacity.total_cmp(&b.capacity));
        let height = |local: f32| model.caster.to_upright(Vec3::Y * local).y;
        let [rim_height, floor_height] =
            main.map_or([bounds.max[1], bounds.min[1]], |lid| [lid.height, lid.floor].map(height));
        capacity.is_normal().then_some(Figures {
            bounds,
            enclosed_volume: capacity,
            centroid,
            rim_height,
            floor_height,
        })
    }

    fn all(&self) -> impl Iterator<Item = &'a Cell> + Clone {
        self.of_spaces.iter().flatten().chain(&self.of_solids).copied()
    }
}

/// The space that some cells make up, in the upright frame. Its volume is that of `leaves`, unless they have none.
fn space<'a>(cells: impl Iterator<Item = &'a Cell> + Clone, leaves: &[Measures], model: Model) -> Space {
    let add = |(volume, moment): (f64, DVec3), part: &Measures| {
        (volume + f64::from(part.volume), moment + part.centroid.as_dvec3() * f64::from(part.volume))
    };
    let of_leaves = Some(leaves.iter().fold((0.0, DVec3::ZERO), add)).filter(|sums| sums.0 > 0.0);
    let (volume, moment) =
        of_leaves.unwrap_or_else(|| cells.clone().map(|cell| &cell.measures).fold((0.0, DVec3::ZERO), add));
    let frame = model.caster.frame();
    let corners =
        cells.flat_map(|cell| cell.shape.vertices()).map(|corner| frame.transform_point3(corner.as_dvec3()).as_vec3());
    Space {
        capacity: (volume * model.caster.scale().powi(3)) as f32,
        centroid: model.caster.to_upright((moment / volume.max(f64::MIN_POSITIVE)).as_vec3()).into(),
        bounds: Bounds::around(corners).unwrap_or_default(),
        surround: Vec::new(),
    }
}

/// Lists, for each space that has a window, the opaque triangles that bound it or the wall that it is in.
pub(super) fn surround(
    spaces: &mut [Space],
    openings: &[Opening],
    volume: &Volume,
    options: &BakeOptions,
    model: Model,
    tolerance: &Tolerance,
) {
    let mut has_window = vec![false; spaces.len()];
    let windows = openings.iter().filter(|it| matches!(it.kind, OpeningKind::Window | OpeningKind::Glass));
    windows.for_each(|window| has_window[window.space as usize] = true);
    if !has_window.contains(&true) {
        return;
    }
    let glass: foldhash::HashSet<u32> = options.translucent.iter().copied().collect();
    let (caster, frame) = (model.caster, model.caster.frame());
    for triangle in caster.triangles().iter().filter(|triangle| !glass.contains(&triangle.source)) {
        let (corners, normal) = (triangle.corners(), triangle.normal(Vec3::Y));
        let middle = corners.iter().sum::<Vec3>() / 3.0;
        let step = normal * 2.0 * tolerance.facet(true, model.estimate.scale_at(middle));
        let is_small = tolerance.is_small(triangle.double_area_normal().length(), model.estimate.scale_at(middle));
        let points = [middle].into_iter().chain(corners.map(|corner| corner.lerp(middle, 0.1))).take(if is_small {
            1
        } else {
            4
        });
        for point in points.flat_map(|point| [point + step, point - step]) {
            if let Content::Space(space) = volume.content(frame.transform_point3(point.into()).as_vec3().into())
                && has_window[space]
                && spaces[space].surround.last() != Some(&triangle.source)
            {
                spaces[space].surround.push(triangle.source);
            }
        }
    }
}
