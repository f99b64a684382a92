//! Reads format versions 1 and 2, and converts their grid of distances to planes.

use glam::{DAffine3, DMat3, Vec3};

use super::error::FormatError;
use super::fields::{Field, ensure, record};
use super::voxels::Voxels;
use crate::hull::bake::partition::{Fragment, Partition};
use crate::hull::bake::tolerance::Tolerance;
use crate::hull::bsp::Node;
use crate::hull::{Bounds, Content, Figures, Hull, Mesh, Opening, OpeningKind, Space, Up, Volume};

/// How far the grid's boundary may lie from the wall that it stands for, in voxels.
const WALL_TOLERANCE: f32 = 0.22;
/// A boat's grid has under 100,000 boundary triangles. Noise can have a hundred times as many.
const MOST_TRIANGLES: usize = 1_500_000;

struct OldHull {
    up: Up,
    figures: Figures,
    voxels: Voxels,
    flat_lid: Mesh,
    sheer_lid: Mesh,
    spaces: Vec<Space>,
    openings: Vec<OldOpening>,
}

struct OldOpening {
    space: u32,
    kind: OpeningKind,
    centre: [f32; 3],
    normal: [f32; 3],
    area: f32,
    rim: Vec<[f32; 3]>,
    pane: Mesh,
}

record!(OldHull { up, figures, voxels, flat_lid, sheer_lid, spaces, openings });
record!(OldOpening { space, kind, centre, normal, area, rim, pane });

pub(super) fn read(body: &mut &[u8], version: u32) -> Result<Hull, FormatError> {
    let OldHull { up, figures, mut voxels, flat_lid, sheer_lid, spaces, openings } = OldHull::read(body)?;
    if version == 2 {
        // The lowest row of voxels with a top near it only saved the shader some work.
        u8::read(body)?;
        voxels.tops = Vec::read(body)?;
    }
    voxels.check()?;
    let opening = |OldOpening { space, kind, centre, normal, area, rim, pane }| {
        let sill = rim.iter().map(|point: &[f32; 3]| point[1]).fold(centre[1], f32::min);
        Opening { space, beyond: None, kind, centre, normal, area, sill, rim, pane }
    };
    let (volume, openings) = (convert(&voxels)?, openings.into_iter().map(opening).collect());
    Ok(Hull { up, volume, flat_lid, sheer_lid, spaces, openings, figures, pieces: Default::default(), ids: None })
}

fn convert(voxels: &Voxels) -> Result<Volume, FormatError> {
    let (tolerance, walls) = (Tolerance::OF_VOXELS, voxels.walls());
    ensure(walls.len() <= MOST_TRIANGLES, "the grid is noise")?;
    let fragments = walls.into_iter().chain(voxels.caps()).filter_map(|it| Fragment::new(it, 1.0, true, &tolerance));
    let grid = Bounds { min: [0.0; 3], max: voxels.last().into() };
    let partition = Partition::new(grid, fragments.collect(), &tolerance);

    let mut labels =
        partition.bsp.map(|_, cell| voxels.space_at(cell.measures.centroid).map_or(Content::Sea, Content::Space));
    for node in &mut labels.nodes {
        // An open top has no wall to hide an error behind.
        if let Node::Split(split) = node
            && split.tolerance > 0.0
            && split.plane.normal.y.abs() < 0.9
        {
            split.tolerance = WALL_TOLERANCE;
        }
    }
    let to_upright =
        DAffine3::from_mat3_translation(DMat3::IDENTITY * f64::from(voxels.side), Vec3::from(voxels.origin).into());
    Volume::pack(&labels, grid, None, to_upright).ok_or(FormatError::Damaged("the grid is noise"))
}
