//! What goes into a hull once its bays and decks are set: rooms, holes, cracks and the sheer.

use glam::{DVec3, dvec2, dvec3};

use super::super::convex::{Aabb, Convex, Plane, Polyhedron, distance};
use super::super::form::Form;
use super::super::vessel::{Cell, Kind, Outline};
use super::{Design, STOREY, X, Y, Z};

const DOOR: [f64; 2] = [0.8, 1.95];
const CABIN_WIDTH: f64 = 3.0;
const CABIN_DEPTH: f64 = 3.6;
const CORRIDOR: f64 = 2.4;
/// The narrowest opening.
const LEAST_HOLE: f64 = 0.15;

impl Design<'_> {
    pub(super) fn well(&mut self, bay: Cell) {
        let bounds = self.bounds(bay);
        let half = (self.form.beam * self.between(0.08, 0.16)).clamp(0.1, 4.0);
        let (x, along) = (bounds.centre().x, half.min(0.2 * bounds.size().x));
        self.vessel.well = Some(Aabb::ALL.with(X, x - along, x + along).with(Z, -half, half));
    }

    /// An open bay, with a thwart and a mast if it is a small boat's.
    pub(super) fn open_bay(&mut self, bay: Cell) {
        let (room, bounds, Form { length, depth, .. }) = (self.vessel.add_room(bay), self.bounds(bay), self.form);
        let (x, y) = (bounds.min.x + bounds.size().x * self.between(0.25, 0.5), depth * self.between(0.6, 0.8));
        let thwart = Aabb::ALL.with(X, x - 0.11, x + 0.11).with(Y, y, y + 0.03);
        let is_clear = !self.vessel.trunk().is_some_and(|trunk| trunk.grown(0.1).meets(&thwart));
        if length < 9.0 && bounds.size().x > 1.2 && is_clear && self.has("thwart", 0.7) {
            let (outer, half) = (&self.vessel.shells[0].outer, self.vessel.thickness / 2.0);
            let sides: Vec<Plane> = outer.planes.iter().map(|plane| plane.grown(-half)).collect();
            self.vessel.planks.extend(outer.within(&[thwart.planes(), sides].concat()));
            if self.has("mast", 0.3) {
                let mast = Aabb::around([dvec3(x - 0.03, y + 0.03, -0.03), dvec3(x + 0.03, length, 0.03)]);
                self.vessel.planks.extend(Polyhedron::new(&mast.planes()));
            }
        } else if depth > 1.2 && self.has("ports in an open side", 0.15) {
            self.ports(room, Kind::Window, &[-1.0, 1.0]);
        }
    }

    /// Makes cabins of a storey that has the size for them, and otherwise one room.
    pub(super) fn furnish(&mut self, cell: Cell, is_plain: bool) {
        const MOST_ROOMS: usize = 40;
        let kind = if self.chance(0.6) { Kind::Glass } else { Kind::Window };
        let (size, narrowest) = (self.bounds(cell).size(), self.least_half_breadth(cell));
        let is_wide = narrowest > CORRIDOR / 2.0 + CABIN_WIDTH && size.z / 2.0 < narrowest + CABIN_DEPTH;
        let is_roomy = is_wide && size.y < 1.5 * STOREY && size.x > 2.0 * CABIN_WIDTH;
        if is_roomy && !is_plain && self.vessel.rooms.len() < MOST_ROOMS && self.has("cabins", 0.6) {
            self.cabins(cell, 12, kind);
        } else {
            let room = self.vessel.add_room(cell);
            if self.chance(0.5) {
                self.ports(room, kind, &[-1.0, 1.0]);
            }
        }
    }

    /// A corridor with a row of cabins on each side, and no more than `most` of them. Returns how many.
    pub(super) fn cabins(&mut self, cell: Cell, most: usize, ports: Kind) -> usize {
        let bounds = self.bounds(cell);
        let inner = (self.least_half_breadth(cell) - CABIN_DEPTH).max(CORRIDOR / 2.0);
        let sides = &[-1.0, 1.0][..most.min(2)];
        let mut rows = self.slices(cell, Z, &sides.iter().map(|side| side * inner).collect::<Vec<_>>());
        self.vessel.add_room(rows.remove(1));
        let mut made = 0;
        for (at, (row, &side)) in rows.into_iter().zip(sides).enumerate() {
            let count = ((bounds.size().x / CABIN_WIDTH) as usize).min((most - made).div_ceil(sides.len() - at));
            let walls = (1..count).map(|wall| bounds.min.x + bounds.size().x * wall as f64 / count as f64);
            for cabin in self.slices(row, X, &walls.collect::<Vec<_>>()) {
                let room = self.vessel.add_room(cabin);
                self.door(room, DVec3::Z * -side, Kind::Doorway);
                self.ports(room, ports, &[side]);
                made += 1;
            }
        }
        made
    }

    /// A house of one or two storeys on the deck over a bay, if it fits there.
    pub(super) fn deckhouse(&mut self, bay: Cell) -> bool {
        let (bounds, depth) = (self.bounds(bay), self.form.depth);
        let half = dvec3((0.35 * bounds.size().x).min(10.0), 0.0, (0.25 * bounds.size().z).min(8.0));
        let (centre, storeys) = (bounds.centre().with_y(depth), self.random.usize(1..=2));
        let house = Aabb::around([centre - half, centre + half + DVec3::Y * STOREY * storeys as f64]);
        let corner = dvec3(house.max.x, depth - 0.01, house.max.z + 0.3);
        if half.x.min(half.z) < 1.3 || distance(&self.vessel.shells[0].outer.planes, corner) > 0.0 {
            return false;
        }
        self.features.push("deckhouse");
        let planes = house.planes();
        let floor = planes.iter().filter(|plane| plane.normal == DVec3::NEG_Y).map(|&plane| (plane, None)).collect();
        let cell = self.vessel.add_shell(&planes, floor);
        for (storey, cell) in self.storeys(cell, house.max.y, 1).into_iter().enumerate() {
            let room = self.vessel.add_room(cell);
            if storey == 0 {
                self.door(room, DVec3::NEG_X, Kind::Window);
            }
            self.ports(room, Kind::Glass, &[-1.0, 1.0]);
        }
        true
    }

    /// Up to four ports in each of a room's `sides`.
    pub(super) fn ports(&mut self, room: usize, kind: Kind, sides: &[f64]) {
        let bounds = self.vessel.rooms[room].bounds;
        let size = self.between(LEAST_HOLE + 0.02, 0.6).min(0.3 * bounds.size().y).max(LEAST_HOLE + 0.02);
        let outline = match self.random.u32(..3) {
            0 => Outline::Rectangle([size * self.between(1.0, 1.8), size]),
            sides => Outline::Round { diameter: size, sides: 4 + 4 * sides },
        };
        let (count, y) =
            ((bounds.size().x / 2.5).clamp(1.0, 4.0) as u32, bounds.max.y - (0.4 * bounds.size().y).min(1.2));
        for (&side, at) in sides.iter().flat_map(|side| (0..count).map(move |at| (side, at))) {
            let x = bounds.min.x + bounds.size().x * (f64::from(at) + 0.5) / f64::from(count);
            // A port that would straddle two facets moves along the side.
            [0.0, 0.6, -0.6].into_iter().any(|shift| {
                let from = dvec3(x + shift, y, bounds.centre().z);
                self.vessel.pierce(room, from, DVec3::Z * side, outline, kind)
            });
        }
    }

    /// A doorway in the middle of a wall: on the floor, or over a coaming. A small boat's is smaller.
    fn door(&mut self, room: usize, direction: DVec3, kind: Kind) {
        let bounds = self.vessel.rooms[room].bounds;
        let breadth = bounds.size().dot(direction.cross(DVec3::Y).abs());
        let height = if bounds.size().y > 2.3 { DOOR[1] } else { 0.5 * bounds.size().y };
        let size = [DOOR[0].min(0.3 * breadth), height];
        let coamings = [0.0, 0.15, 0.3, 0.3 * bounds.size().y];
        let first = self.random.usize(..2);
        coamings[first..].iter().filter(|_| size[0].min(height) >= LEAST_HOLE).any(|coaming| {
            let from = bounds.centre().with_y(bounds.min.y + coaming + height / 2.0);
            self.vessel.pierce(room, from, direction, Outline::Rectangle(size), kind)
        });
    }

    /// Gives this share of the rooms that span the keel a doorway forward, and a hatch overhead.
    pub(super) fn passages(&mut self, share: f64) {
        for room in 0..self.vessel.rooms.len() {
            let (bounds, cell) = (self.vessel.rooms[room].bounds, self.vessel.rooms[room].cell.bounds);
            if bounds.min.z * bounds.max.z > 0.0 {
                continue;
            }
            if cell.max.x.is_finite() && self.chance(share) {
                self.door(room, DVec3::X, Kind::Doorway);
            }
            if cell.max.y.is_finite() && self.chance(share) {
                let largest = if self.chance(0.4) { f64::INFINITY } else { 1.0 };
                let size =
                    [bounds.size().x, bounds.size().z].map(|side| (side * self.between(0.25, 0.45)).min(largest));
                let tries =
                    [0.5, 0.25, 0.75].into_iter().flat_map(|along| [(along, Kind::Doorway), (along, Kind::Top)]);
                tries.filter(|_| size[0].min(size[1]) >= LEAST_HOLE).any(|(along, kind)| {
                    let from = dvec3(bounds.min.x + along * bounds.size().x, bounds.max.y - 0.01, 0.0);
                    self.vessel.pierce(room, from, DVec3::Y, Outline::Rectangle(size), kind)
                });
            }
        }
    }

    /// Seams of a few millimetres right round the hull, clear of its holes and of the walls that they run along.
    pub(super) fn cracks(&mut self) {
        for _ in 0..self.random.u32(2..6) {
            let (axis, share, width) = (self.random.usize(X..=Y), self.between(0.2, 0.85), self.between(0.001, 0.004));
            let at = if axis == X { (share - 0.6) * self.form.length } else { share * self.form.depth };
            let (crack, vessel) = (Aabb::ALL.with(axis, at, at + width), &self.vessel);
            let near = crack.grown(0.05 + vessel.thickness);
            let holes = vessel.caps.iter().filter(|cap| cap.tunnel.is_some()).map(|cap| cap.bounds);
            let houses = vessel.shells[1..].iter().map(|house| house.outer.bounds());
            let trunk = vessel.trunk().filter(|_| axis == X);
            let is_clear =
                !holes.chain(houses).chain(trunk).chain(vessel.cracks.clone()).any(|other| other.meets(&near))
                    && !vessel
                        .walls
                        .iter()
                        .any(|wall| wall.axis == axis && (near.min[axis]..near.max[axis]).contains(&wall.at));
            self.vessel.cracks.extend(is_clear.then_some(crack));
        }
    }

    /// Raises the bow by `rise`, and the stern by half of that. The only outline with a knot in it is that of a long
    /// open top, whose cap plainly spans the beam.
    pub(super) fn bend(&mut self, rise: f64) {
        let (half, caps) = (self.form.length / 2.0, &self.vessel.caps);
        let creases = |x: f64| {
            caps.iter().filter(|cap| cap.plane.normal.x.abs() < 0.99).any(|cap| {
                let (bounds, size) = (cap.outline.bounds(), cap.bounds.size());
                let is_long = cap.tunnel.is_none() && size.x > 1.5 * size.z;
                !is_long && bounds.min.x + 1e-6 < x && x < bounds.max.x - 1e-6
            })
        };
        let even = (-5..=5).map(|step| half * f64::from(step) / 5.0);
        let even = even.filter(|x| self.bulkheads.iter().all(|bulkhead| (bulkhead - x).abs() > 0.05 * half));
        let mut places: Vec<f64> = even.chain(self.bulkheads.iter().copied()).filter(|&x| !creases(x)).collect();
        places.sort_by(f64::total_cmp);
        let lift = |x: f64| rise * (x / half).powi(2) * if x < 0.0 { 0.5 } else { 1.0 };
        self.vessel.sheer.knots = places.into_iter().map(|x| dvec2(x, lift(x))).collect();
    }
}
