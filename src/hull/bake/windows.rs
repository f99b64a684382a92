//! A cabin's windows, plain or glazed, and the triangles around them.

use std::collections::{BTreeMap, HashMap};

use glam::Vec3;

use super::grid::flood;
use super::outline;
use super::patches::Patch;
use super::region::Region;
use super::skin::Exit;
use crate::hull::{BakeOptions, Bounds, Mesh, OpeningKind, Space, Volume};

/// A window, in grid points.
pub(super) struct Window {
    pub kind: OpeningKind,
    pub space: u8,
    pub centre: Vec3,
    pub normal: Vec3,
    pub area: f32,
    pub rim: Vec<Vec3>,
    pub pane: Mesh,
}

/// The hole in a wall that a patch hangs from.
pub(super) fn plain(region: &Region, patch: &Patch) -> Option<Window> {
    let normal = patch.area.normalize();
    let depth = |point: &Vec3| point.dot(normal);
    let outermost = patch.points.iter().map(depth).fold(f32::MIN, f32::max);

    // The patch bulges wider than the hole. Only through the hole is there a way straight out.
    let Region { caster, grid, .. } = region;
    let wall = |point: &Vec3| {
        let hit = caster.first_hit(grid.to_local(*point), normal, (outermost - depth(point) + 2.0) * grid.cell)?;
        Some(depth(point) + hit.distance / grid.cell)
    };
    let sees_out = |point: &Vec3| wall(point).is_none();
    let (through, faces): (Vec<Vec3>, Vec<Vec3>) =
        patch.points.iter().zip(&patch.faces).filter(|(point, _)| sees_out(point)).unzip();
    let walls: Vec<f32> = patch.points.iter().filter_map(wall).collect();
    let plane = if walls.is_empty() { outermost } else { walls.iter().sum::<f32>() / walls.len() as f32 };
    let middle = Vec3::from(Bounds::around(through.iter().copied())?.centre());
    let centre = middle + normal * (plane - depth(&middle));

    let rim = outline::convex(through.iter().copied(), centre, normal);
    let fan = (2..rim.len() as u32).map(|corner| [0, corner - 1, corner]);
    let pane = Mesh { positions: rim.iter().map(|&point| point.into()).collect(), triangles: fan.collect() };
    let space = patch.inner.iter().map(|&node| region.members[node]).min()?;
    // A long gap between planks has area enough, but is nowhere a cell wide.
    let (u, v) = normal.any_orthonormal_pair();
    let is_wide = |point: &Vec3| [u, -u, v, -v].iter().all(|&side| sees_out(&(point + side / 2.0)));
    let is_window = rim.len() >= 3 && space != Volume::NO_SPACE && through.iter().any(is_wide);
    let area = faces.iter().sum::<Vec3>().dot(normal).max(1.0);
    is_window.then_some(Window { kind: OpeningKind::Window, space, centre, normal, area, rim, pane })
}

/// Each connected piece of translucent triangles that has the sea on one side and a space on the other.
pub(super) fn glazed(region: &Region, mesh: &Mesh, options: &BakeOptions) -> Vec<Window> {
    if options.translucent.is_empty() {
        return Vec::new();
    }
    let Region { caster, grid, .. } = region;
    let pieces = connected_pieces(mesh, &options.translucent);
    let piece_of: HashMap<u32, usize> =
        pieces.iter().enumerate().flat_map(|(piece, members)| members.iter().map(move |&at| (at, piece))).collect();

    let mut exits: BTreeMap<usize, Vec<Exit>> = BTreeMap::new();
    for exit in grid.edges_between(&region.inside).map(|edge| Exit::new(grid, &region.inside, edge)) {
        if let Some(&piece) =
            exit.wall.and_then(|wall| piece_of.get(&caster.triangles()[wall.triangle as usize].source))
        {
            exits.entry(piece).or_default().push(exit);
        }
    }
    let window = |(piece, exits): (usize, Vec<Exit>)| {
        let corners = pieces[piece].iter().flat_map(|&triangle| mesh.triangles[triangle as usize]);
        let points: Vec<Vec3> = corners.map(|at| to_point(region, options, mesh.positions[at as usize])).collect();
        let centre = points.iter().sum::<Vec3>() / points.len() as f32;
        let facing: Vec3 = exits.iter().map(|exit| exit.outward).sum();
        let normal = facing.normalize_or(Vec3::Y);
        let areas = points.chunks_exact(3).map(|at| (at[1] - at[0]).cross(at[2] - at[0]).length() / 2.0);
        // A slab of glass has two faces, but only one meets the sea.
        let area = areas.sum::<f32>().min(exits.len() as f32);
        let space = exits.iter().map(|exit| space_behind(region, exit)).min()?;
        let rim = outline::convex(points.iter().copied(), centre, normal);
        let triangles = (0..points.len() as u32 / 3).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]).collect();
        let pane = Mesh { positions: points.into_iter().map(Into::into).collect(), triangles };
        (space != Volume::NO_SPACE).then_some(Window {
            kind: OpeningKind::Glass,
            space,
            centre,
            normal,
            area,
            rim,
            pane,
        })
    };
    exits.into_iter().filter_map(window).collect()
}

/// Lists the opaque triangles in or beside each space that has a window.
pub(super) fn surround(region: &Region, mesh: &Mesh, options: &BakeOptions, windows: &[Window], spaces: &mut [Space]) {
    if windows.is_empty() {
        return;
    }
    let grid = &region.grid;
    let cabins = windows.iter().fold(0u64, |cabins, window| cabins | 1 << window.space);
    let mut is_opaque = vec![true; mesh.triangles.len()];
    options.translucent.iter().for_each(|&triangle| is_opaque[triangle as usize] = false);
    for (triangle, corners) in (0..).zip(mesh.corners()).filter(|&(triangle, _)| is_opaque[triangle as usize]) {
        let corners = corners.map(|corner| to_point(region, options, corner));
        let middle = corners.iter().sum::<Vec3>() / 3.0;
        let samples = corners.map(|corner| corner.lerp(middle, 0.1)).into_iter().chain([middle]);
        let on_grid = samples.filter(|point| point.min_element() >= 0.0 && point.cmplt(grid.size.as_vec3()).all());
        let labels = on_grid.flat_map(|point| grid.corners(point)).map(|node| region.labels[node]);
        let mut touched = cabins & labels.fold(0, |set, label| set | 1u64.checked_shl(label.into()).unwrap_or(0));
        while touched != 0 {
            spaces[touched.trailing_zeros() as usize].surround.push(triangle);
            touched &= touched - 1;
        }
    }
}

/// The first space met on the way in, past the thickness of the glass.
fn space_behind(region: &Region, exit: &Exit) -> u8 {
    let way_in = (0..6).map(|step| region.grid.nearest(region.grid.point(exit.inner) - exit.outward * step as f32));
    way_in.map(|node| region.members[node]).find(|&space| space != Volume::NO_SPACE).unwrap_or(Volume::NO_SPACE)
}

fn to_point(region: &Region, options: &BakeOptions, position: [f32; 3]) -> Vec3 {
    region.grid.to_point(region.caster.to_local(Vec3::from(options.up.to_upright(position)).as_dvec3()))
}

/// Groups triangles that share the position of a corner.
fn connected_pieces(mesh: &Mesh, triangles: &[u32]) -> Vec<Vec<u32>> {
    let corners = |at: usize| {
        mesh.triangles[triangles[at] as usize].map(|index| mesh.positions[index as usize].map(|x| (x + 0.0).to_bits()))
    };
    // Linking each triangle to the first at each of its corners keeps the links few.
    let mut first_at = HashMap::new();
    let mut links = vec![Vec::new(); triangles.len()];
    for at in 0..triangles.len() {
        for corner in corners(at) {
            let first = *first_at.entry(corner).or_insert(at);
            links[at].push(first);
            links[first].push(at);
        }
    }
    let mut unvisited = vec![true; triangles.len()];
    let mut pieces = Vec::new();
    for start in 0..triangles.len() {
        if std::mem::take(&mut unvisited[start]) {
            let members =
                flood(vec![start], |at| links[at].iter().copied(), |_, to| std::mem::take(&mut unvisited[to]));
            pieces.push(members.into_iter().map(|at| triangles[at]).collect());
        }
    }
    pieces
}
