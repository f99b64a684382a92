//! Boxes with walls, holes and doors, and a way to flood one that is held still.

use std::sync::Arc;

use dryhull::hull::{BakeOptions, Mesh};
use dryhull::scene::{Asset, Boat, Pose};
use dryhull::sea::{Afloat, Breach, Leaks};
use glam::Vec3;

use crate::support::awkward;
use crate::support::hulls::{cuboid, quad};

/// Two opposite corners.
pub type Corners = [[f32; 3]; 2];

/// A rectangle across one axis, less the parts that lie within some boxes, or on one that is flat.
pub fn wall([min, max]: Corners, holes: &[Corners]) -> Mesh {
    let across = (0..3).find(|&axis| min[axis] == max[axis]).unwrap();
    let [u, v] = [(across + 1) % 3, (across + 2) % 3];
    let at = min[across];
    let meets =
        |[low, high]: &&Corners| low[across] < at && at < high[across] || [low[across], high[across]] == [at; 2];
    let cuts = |axis: usize| {
        let inner = holes.iter().filter(meets).flatten().map(|corner| corner[axis].clamp(min[axis], max[axis]));
        let mut cuts: Vec<f32> = inner.chain([min[axis], max[axis]]).collect();
        cuts.sort_by(f32::total_cmp);
        cuts.dedup();
        cuts
    };
    let point = |a: f32, b: f32| Vec3::AXES[across] * min[across] + Vec3::AXES[u] * a + Vec3::AXES[v] * b;
    let mut mesh = Mesh::default();
    for a in cuts(u).windows(2) {
        for b in cuts(v).windows(2) {
            let middle = point(a[0].midpoint(a[1]), b[0].midpoint(b[1]));
            if !holes
                .iter()
                .filter(meets)
                .any(|&[low, high]| middle.cmpge(low.into()).all() && middle.cmple(high.into()).all())
            {
                quad(&mut mesh, [point(a[0], b[0]), point(a[1], b[0]), point(a[1], b[1]), point(a[0], b[1])]);
            }
        }
    }
    mesh
}

/// A box with bulkheads across X, and holes in any of its walls.
pub fn house([min, max]: Corners, bulkheads: &[f32], holes: &[Corners]) -> Mesh {
    let sides = (0..3).flat_map(|axis| [(axis, min[axis]), (axis, max[axis])]);
    awkward::joined(sides.chain(bulkheads.iter().map(|&x| (0, x))).map(|(axis, at)| {
        let mut corners = [min, max];
        (corners[0][axis], corners[1][axis]) = (at, at);
        wall(corners, holes)
    }))
}

/// A hole that takes away all of the walls at one height.
pub fn all_at(height: f32) -> Corners {
    [[-1e3, height, -1e3], [1e3, height, 1e3]]
}

/// A tub whose walls are solid planks.
pub fn thick_tub([min, max]: Corners, plank: f32) -> Mesh {
    let inner = [min.map(|low| low + plank), [max[0] - plank, max[1], max[2] - plank]];
    awkward::joined([
        house([min, max], &[], &[[[inner[0][0], max[1], inner[0][2]], inner[1]]]),
        cuboid(inner[0], inner[1], false),
    ])
}

pub fn bake(mesh: Mesh) -> Arc<Asset> {
    awkward::asset(mesh, BakeOptions::default())
}

/// The same, with a box for each door.
pub fn bake_with_doors(mut mesh: Mesh, leaves: &[Corners]) -> Arc<Asset> {
    let add = |&[min, max]: &Corners| {
        let first = mesh.triangles.len() as u32;
        mesh.append(&cuboid(min, max, true));
        Vec::from_iter(first..mesh.triangles.len() as u32)
    };
    let doors = leaves.iter().map(add).collect();
    awkward::asset(mesh, BakeOptions { doors, ..BakeOptions::default() })
}

pub fn breach(position: [f32; 3], area: f32) -> Vec<Breach> {
    vec![Breach { position, area }]
}

/// A boat that is held upright, with its origin at a height.
pub fn held(asset: &Arc<Asset>, height: f64) -> Boat {
    Boat::fixed(asset, Pose { position: [0.0, height, 0.0], ..Pose::default() })
}

pub fn space_at(boat: &Boat, point: [f32; 3]) -> usize {
    boat.asset.hull().unwrap().volume().space_at(point).unwrap()
}

pub fn on_calm_sea<T>(boat: &Boat, work: impl FnOnce(&Afloat) -> T) -> T {
    work(&Afloat::new(boat.asset.hull().unwrap(), &boat.transform(), &|_| 0.0).unwrap())
}

/// One step of flooding on a calm sea, in which the boat does not move.
pub fn flood(boat: &mut Boat, seconds: f64) {
    let (asset, transform) = (boat.asset.clone(), boat.transform());
    let afloat = Afloat::new(asset.hull().unwrap(), &transform, &|_| 0.0).unwrap();
    let leaks = Leaks { sealed: boat.sealed, breaches: &boat.breaches, bail: boat.bail };
    boat.flooding.step(&afloat, &mut boat.flood, &leaks, seconds).unwrap();
}

/// The cubic metres of water in a boat.
pub fn water(boat: &Boat) -> f64 {
    on_calm_sea(boat, |afloat| boat.flood.iter().enumerate().map(|(space, share)| share * afloat.capacity(space)).sum())
}

pub fn level(boat: &Boat, space: usize) -> f64 {
    on_calm_sea(boat, |afloat| afloat.level(space, boat.flood[space]))
}

/// Torricelli's rate through a sharp-edged hole.
pub fn orifice(area: f64, head: f64) -> f64 {
    0.6 * area * (2.0 * dryhull::sea::GRAVITY * head).sqrt()
}
