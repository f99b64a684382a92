//! From triangles to the dry region on a grid.

use glam::{UVec2, UVec3, Vec3};

use super::grid::Grid;
use super::sides::{self, Top};
use super::spaces::{self, Pocket};
use super::{brim, field, skin, survey};
use crate::hull::brim::Brim;
use crate::hull::caster::Caster;
use crate::hull::volume::blend;
use crate::hull::{BakeOptions, Bounds, Shape, Volume};

/// With the default cell, the grid and its brim have about this many bytes before the empty margin is cut away.
const NODE_BUDGET: f32 = 480_000.0;
/// Nodes beyond the enclosed region on each side: room for the raised top, and two wet layers.
const MARGIN: u32 = 4;
const _: () = assert!(*BakeOptions::CELLS.end() + 2 * MARGIN + 2 <= Volume::MAX_SIDE);

/// The dry region, and what the lids and windows are found from.
pub(super) struct Region<'a> {
    pub caster: &'a Caster,
    pub options: &'a BakeOptions,
    pub grid: Grid,
    /// The enclosed nodes, before the tops are raised.
    pub inside: Vec<bool>,
    pub tops: Vec<Top>,
    pub field: Vec<f32>,
    /// The space that each node is in.
    pub members: Vec<u8>,
    /// The space that each node is in or near.
    pub labels: Vec<u8>,
    pub space_count: usize,
}

impl<'a> Region<'a> {
    /// `None` if nothing is enclosed, or the bake is cancelled.
    pub fn find(caster: &'a Caster, options: &'a BakeOptions, progress: super::Progress) -> Option<Self> {
        let shapes = Shapes { caster, options };
        let surveyed = survey::enclosed_bounds(caster).map(|bounds| bounds.padded(0.01 * bounds.length()));
        let mut bounds = surveyed.into_iter().chain(shapes.dry_bounds()).reduce(Bounds::union)?;
        progress(0.35)?;

        let mut attempts = 0..2;
        let (grid, mut inside, mut tops, mut pockets) = loop {
            let grid = lay_grid(caster, bounds, options.cells);
            let (inside, tops) = sides::classify(caster, &grid);
            let pockets = spaces::pockets(&grid, &inside, &tops);
            let finer = || tighter(&grid, &pockets, &tops, bounds, options.cells).filter(|_| options.shapes.is_empty());
            match outgrown(&grid, &pockets, bounds).or_else(finer) {
                Some(better) if attempts.next().is_some() => bounds = better,
                _ => break (grid, inside, tops, pockets),
            }
        };
        progress(0.75)?;

        let within = |point: Vec3| point.cmpge(Vec3::splat(2.0)).all() && point.cmplt(grid.size.as_vec3() - 2.0).all();
        tops.retain(|top| within(top.point));
        let air = spaces::air(&grid, &pockets);
        spaces::drop_spars(&grid, &pockets, &air, &mut inside);
        for pocket in &mut pockets {
            pocket.nodes.retain(|&node| {
                inside[node] &= within(grid.point(node));
                inside[node]
            });
        }
        let mut raised = inside.clone();
        let surfels = skin::trace(caster, &grid, &mut raised, &air, &tops);
        let mut field = field::distances(&grid, &raised, &surfels);
        skin::fit_to_rim(caster, &grid, &inside, &raised, &tops, &mut field);
        skin::fit_to_flare(caster, &grid, &raised, &tops, &mut field);

        if !options.shapes.is_empty() {
            shapes.carve(&grid, &mut field, &mut inside, &mut tops);
            pockets = spaces::pockets(&grid, &inside, &tops);
        }
        // A shape that is tiny beside its distance from the origin is lost in rounding, and may land anywhere.
        grid.nodes().filter(|&node| grid.is_border(node)).for_each(|node| field[node] = field[node].max(0.5));
        let only_raised = grid.nodes().map(|node| raised[node] && !inside[node] && field[node] < 0.5).collect();
        spaces::add_raised(&grid, &mut pockets, only_raised);
        let (members, space_count) = spaces::members(&grid, &pockets);
        let labels = spaces::label(&grid, &members, &field);
        let is_empty = field.iter().all(|&distance| distance >= 0.0);
        let region = Self { caster, options, grid, inside, tops, field, members, labels, space_count };
        (!is_empty && region.cell().powi(3).is_normal()).then_some(region)
    }

    /// A grid point in the upright frame.
    pub fn to_upright(&self, point: Vec3) -> [f32; 3] {
        self.caster.to_upright(self.grid.to_local(point)).into()
    }

    /// A cell's side in the model's units.
    pub fn cell(&self) -> f32 {
        (f64::from(self.grid.cell) * self.caster.scale()) as f32
    }

    /// The field at a grid point.
    pub fn distance(&self, point: Vec3) -> f32 {
        blend(&self.field, self.grid.size.into(), point.max(Vec3::ZERO))
    }

    /// Whether one of the user's shapes is within some cells of a grid point.
    pub fn is_near_shape(&self, point: Vec3, cells: f32) -> bool {
        let shapes = Shapes { caster: self.caster, options: self.options };
        self.options.shapes.iter().any(|shape| shapes.distance(&self.grid, shape, point) < cells)
    }

    /// The field as bytes, without its empty margin.
    pub fn volume(&self) -> Volume {
        let grid = &self.grid;
        let dry = grid.nodes().filter(|&node| self.field[node] < 0.0).map(|node| grid.coordinates(node));
        let brim = brim::Draft::new(self);
        let (min, max) = dry.fold((grid.size, UVec3::ZERO), |(min, max), at| (min.min(at), max.max(at)));
        let (min, max) = brim.dry_columns().fold((min, max), |(min, max), UVec2 { x, y: z }| {
            (min.min(UVec3::new(x, min.y, z)), max.max(UVec3::new(x, max.y, z)))
        });
        let (first, last) = (min.max(UVec3::ONE) - 1, (max + 1).min(grid.size - 1));
        let rows = (first.z..=last.z).flat_map(|z| (first.y..=last.y).map(move |y| (y, z)));
        let nodes = rows.flat_map(|(y, z)| grid.node([first.x, y, z].into())..=grid.node([last.x, y, z].into()));
        Volume {
            brim: brim.encode([first, last]),
            origin: self.to_upright(first.as_vec3()),
            cell: self.cell(),
            size: (last - first + 1).into(),
            codes: nodes.clone().map(|node| field::encode(self.field[node])).collect(),
            labels: nodes.map(|node| self.labels[node]).collect(),
        }
    }
}

/// The side of a cell, and the nodes along each axis.
fn spacing(bounds: Bounds, cells: Option<u32>) -> (f32, UVec3) {
    let extent = Vec3::from(bounds.size());
    let size = |cells: u32| (extent * cells as f32 / extent.max_element()).ceil().as_uvec3() + 2 * MARGIN + 1;
    let fits = |cells: &u32| (size(*cells) - MARGIN + UVec3::Y * Brim::ROWS).as_vec3().element_product() <= NODE_BUDGET;
    let cells = cells.or_else(|| BakeOptions::CELLS.into_iter().rfind(fits)).unwrap_or(1);
    (extent.max_element() / cells as f32, size(cells))
}

fn lay_grid(caster: &Caster, bounds: Bounds, cells: Option<u32>) -> Grid {
    let (cell, size) = spacing(bounds, cells);
    // Off any round number, so that no wall of a box lies exactly on a plane of nodes.
    let origin = Vec3::from(bounds.min) - cell * (Vec3::new(0.137, 0.291, 0.419) + MARGIN as f32);
    Grid::new(caster, origin, cell, size)
}

/// Larger bounds, if the survey missed a part of a space so that it runs into the grid's margin.
fn outgrown(grid: &Grid, pockets: &[Pocket], bounds: Bounds) -> Option<Bounds> {
    // Fewer nodes than this are a hollow mast or bowsprit.
    const LEAST_CONTACT: u32 = 12;
    let large = pockets.iter().filter(|pocket| pocket.is_air && pocket.nodes.len() * 50 > pockets[0].nodes.len());
    let (mut below, mut above) = (UVec3::ZERO, UVec3::ZERO);
    for at in large.flat_map(|pocket| &pocket.nodes).map(|&node| grid.coordinates(node)) {
        below += UVec3::from(at.cmpeq(UVec3::ONE));
        above += UVec3::from(at.cmpeq(grid.size - 2));
    }
    let growth = |contact: UVec3| Vec3::from(contact.cmpge(UVec3::splat(LEAST_CONTACT))) * 0.08 * bounds.length();
    let (min, max) = (Vec3::from(bounds.min) - growth(below), Vec3::from(bounds.max) + growth(above));
    Some(Bounds { min: min.into(), max: max.into() }).filter(|larger| *larger != bounds)
}

/// Smaller bounds, if the survey took in so much more than the spaces that a second bake is worth it.
fn tighter(grid: &Grid, pockets: &[Pocket], tops: &[Top], bounds: Bounds, cells: Option<u32>) -> Option<Bounds> {
    // Fewer nodes or columns than this are a speck in the rigging.
    const LEAST: usize = 4;
    let nodes = pockets.iter().filter(|it| it.is_air && it.nodes.len() >= LEAST).flat_map(|pocket| &pocket.nodes);
    let trays = tops.iter().filter(|top| top.point.y - top.floor > 0.3);
    let mut by_layer = vec![0; grid.size.y as usize];
    trays.clone().for_each(|top| by_layer[top.point.y as usize] += 1);
    let trays = trays.filter(|top| by_layer[top.point.y as usize] >= LEAST);
    let points = nodes.map(|&node| grid.point(node)).chain(trays.map(|top| top.point));
    let found = Bounds::around(points.map(|point| grid.to_local(point)))?.padded(grid.cell);
    let (min, max) = (Vec3::from(found.min).max(bounds.min.into()), Vec3::from(found.max).min(bounds.max.into()));
    let found = Bounds { min: min.into(), max: max.into() };
    (min.cmplt(max).all() && spacing(found, cells).0 < 0.8 * grid.cell).then_some(found)
}

/// The user's shapes, seen from the caster's frame.
struct Shapes<'a> {
    caster: &'a Caster,
    options: &'a BakeOptions,
}

impl Shapes<'_> {
    fn dry_bounds(&self) -> impl Iterator<Item = Bounds> {
        let local = |corner| self.caster.to_local(Vec3::from(self.options.up.to_upright(corner)).as_dvec3());
        let boxes = self.options.shapes.iter().filter(|shape| shape.dry).map(Shape::bounds);
        boxes.filter_map(move |bounds| Bounds::around([bounds.min, bounds.max].map(local)))
    }

    /// From a grid point to a shape, in cells.
    fn distance(&self, grid: &Grid, shape: &Shape, point: Vec3) -> f32 {
        let cell = (f64::from(grid.cell) * self.caster.scale()) as f32;
        shape.distance(self.options.up.to_model(self.caster.to_upright(grid.to_local(point)).into())) / cell
    }

    fn carve(&self, grid: &Grid, field: &mut [f32], inside: &mut [bool], tops: &mut Vec<Top>) {
        for shape in &self.options.shapes {
            let distance = |point: Vec3| self.distance(grid, shape, point);
            tops.retain(|top| distance(top.point) > 0.0);
            for node in grid.nodes() {
                let distance = distance(grid.point(node));
                field[node] = if shape.dry { field[node].min(distance) } else { field[node].max(-distance) };
                if distance < 0.0 {
                    inside[node] = shape.dry;
                }
            }
        }
    }
}
