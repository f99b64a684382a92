//! The polygons of a vessel, in each style of modelling.

use glam::DVec3;

use super::convex::{Aabb, Convex, Plane, Polygon, Polyhedron};
use super::vessel::{Cap, Kind, Shell, Style, Vessel};

/// How far a cut reaches past the faces of its wall, in metres.
const OVERCUT: f64 = 0.001;
/// The wall round a round hole is cut into a square this much larger, so that its slivers stay short.
const SURROUND: f64 = 0.04;

/// Something that is taken out of the walls.
struct Cut {
    planes: Vec<Plane>,
    bounds: Aabb,
}

impl Cut {
    fn hole(cap: &Cap, depth: f64) -> Self {
        let mut planes = vec![cap.plane.flipped().grown(OVERCUT), cap.plane.grown(depth + OVERCUT)];
        let prism = cap.outline.prism(cap.plane.normal);
        if prism.len() > 4 {
            planes.extend(cap.plane.axes().into_iter().flat_map(|axis| [axis, -axis]).map(|normal| {
                let offset = cap.outline.vertices().map(|vertex| vertex.dot(normal)).fold(f64::MIN, f64::max);
                Plane { normal, offset: offset + SURROUND }
            }));
        }
        Self { planes: [planes, prism].concat(), bounds: cap.bounds }
    }

    fn cuboid(bounds: Aabb) -> Self {
        Self { planes: bounds.planes(), bounds }
    }

    /// What is left of a shape.
    fn apply<T: Convex>(cuts: &[Self], shape: T) -> Vec<T> {
        let bounds = shape.bounds();
        cuts.iter().filter(|cut| cut.bounds.meets(&bounds)).fold(vec![shape], |pieces, cut| {
            let split =
                |piece: T| if piece.bounds().meets(&cut.bounds) { piece.without(&cut.planes) } else { vec![piece] };
            pieces.into_iter().flat_map(split).collect()
        })
    }
}

/// The opaque polygons.
pub fn opaque(vessel: &Vessel) -> Vec<Polygon> {
    let holes = vessel.caps.iter().filter_map(|cap| Some(Cut::hole(cap, cap.tunnel?)));
    let cuts: Vec<Cut> = holes.chain(vessel.cracks.iter().copied().map(Cut::cuboid)).collect();
    let cut = |polygons: Vec<Polygon>| polygons.into_iter().flat_map(|polygon| Cut::apply(&cuts, polygon));
    let mut polygons: Vec<Polygon> = match vessel.style {
        Style::Sheets => cut(sheets(vessel)).collect(),
        Style::Skins => cut(skins(vessel)).chain(reveals(vessel)).collect(),
        Style::Slabs => slabs(vessel)
            .into_iter()
            .flat_map(|slab| Cut::apply(&cuts, slab))
            .flat_map(|piece| piece.polygons)
            .collect(),
    };
    polygons.extend(vessel.planks.iter().flat_map(|plank| plank.polygons.clone()));
    polygons
}

/// A pane in the middle of each glazed hole.
pub fn glass(vessel: &Vessel) -> Vec<Polygon> {
    let panes = vessel.caps.iter().filter(|cap| cap.kind == Kind::Glass);
    panes.map(|cap| cap.outline.mapped(|vertex| vertex + cap.plane.normal * vessel.thickness / 2.0)).collect()
}

/// What is left of some shapes without a column, if there is one.
fn outside<T: Convex>(column: Option<Aabb>, shapes: impl Iterator<Item = T>) -> Vec<T> {
    let cut = column.map(Cut::cuboid);
    shapes.flat_map(|shape| Cut::apply(cut.as_slice(), shape)).collect()
}

/// The sides of a column within a body.
fn lining(column: Option<Aabb>, body: &Polyhedron) -> Vec<Polygon> {
    let sides = column.iter().flat_map(Aabb::planes).collect::<Vec<_>>();
    sides.iter().filter_map(|side| side.section(&sides)?.within(&body.planes)).collect()
}

fn walled<'a>(shell: &'a Shell, body: &'a Polyhedron) -> impl Iterator<Item = (Plane, Polygon)> + 'a {
    body.faces().filter(|&(plane, _)| !shell.is_open(plane)).map(|(plane, face)| (plane, face.clone()))
}

fn sheets(vessel: &Vessel) -> Vec<Polygon> {
    let shells = vessel.shells.iter().flat_map(|shell| walled(shell, &shell.outer)).map(|(_, face)| face);
    let walls = vessel.walls.iter().filter_map(|wall| {
        let plane = Plane { normal: DVec3::AXES[wall.axis], offset: wall.at };
        plane.section(&wall.cell.bounds.planes())?.within(&vessel.shells[wall.cell.shell].outer.planes)
    });
    [outside(vessel.well, shells.chain(walls)), lining(vessel.well, &vessel.shells[0].outer)].concat()
}

fn skins(vessel: &Vessel) -> Vec<Polygon> {
    let (hull, trunk) = (&vessel.shells[0].outer, vessel.trunk());
    let mut polygons = lining(vessel.well, hull);
    for (index, shell) in vessel.shells.iter().enumerate() {
        let rooms = || vessel.rooms.iter().filter(move |room| room.cell.shell == index);
        for (plane, face) in shell.outer.faces() {
            // An open side is left with the rims round its rooms, and round the well.
            let mouths = rooms().flat_map(|room| room.air.faces()).filter(|&(side, _)| side == plane);
            let rims = mouths.fold(outside(trunk, [face.clone()].into_iter()), |pieces, (_, mouth)| {
                pieces.iter().flat_map(|piece| piece.without(&mouth.prism(plane.normal))).collect()
            });
            polygons.extend(rims);
            polygons.extend(outside(vessel.well, trunk.and_then(|trunk| face.within(&trunk.planes())).into_iter()));
        }
        for room in rooms() {
            let inward = |(_, mut face): (Plane, Polygon)| {
                face.0.reverse();
                face
            };
            polygons.extend(outside(trunk, walled(shell, &room.air).map(inward)));
            polygons.extend(lining(trunk, &room.air));
        }
    }
    polygons
}

/// The strips that join the two skins round each hole.
fn reveals(vessel: &Vessel) -> impl Iterator<Item = Polygon> {
    vessel.caps.iter().filter(|cap| cap.tunnel.is_some()).flat_map(|cap| {
        let through = cap.plane.normal * vessel.thickness;
        cap.outline.edges().map(move |(a, b)| Polygon(vec![a, a + through, b + through, b]))
    })
}

fn slabs(vessel: &Vessel) -> Vec<Polyhedron> {
    let (thickness, half) = (vessel.thickness, vessel.thickness / 2.0);
    let plating = vessel.shells.iter().flat_map(|shell| {
        walled(shell, &shell.outer).filter_map(|(plane, _)| shell.outer.within(&[plane.grown(-thickness).flipped()]))
    });
    // A wall ends in the middle of whatever it meets, and flush with an open side.
    let walls = vessel.walls.iter().filter_map(|wall| {
        let shell = &vessel.shells[wall.cell.shell];
        let slab = shell.outer.within(&wall.cell.bounds.with(wall.axis, wall.at - half, wall.at + half).planes())?;
        slab.within(&walled(shell, &shell.outer).map(|(plane, _)| plane.grown(-half)).collect::<Vec<_>>())
    });
    let trunk = vessel.trunk().and_then(|trunk| vessel.shells[0].outer.within(&trunk.planes()));
    let sides = vessel.well.iter().flat_map(Aabb::planes).filter_map(|side| trunk.as_ref()?.within(&[side.flipped()]));
    outside(vessel.well.map(|well| well.grown(half)), plating.chain(walls)).into_iter().chain(sides).collect()
}
