//! Random vessels that a person might model, and the liner. Lengths are metres.

use fastrand::Rng;
use glam::{DVec3, dvec2, dvec3};

use super::convex::{Aabb, Convex, Plane, Polyhedron, distance};
use super::form::{Form, Taper};
use super::vessel::{Cell, Kind, Outline, Style, Vessel};

const X: usize = 0;
const Y: usize = 1;
const Z: usize = 2;
/// From this length on, a hull is deep enough to stand in.
const SHIP_LENGTH: f64 = 16.0;
const STOREY: f64 = 2.8;
const DOOR: [f64; 2] = [0.8, 1.95];
const CABIN_WIDTH: f64 = 3.0;
const CABIN_DEPTH: f64 = 3.6;
const CORRIDOR: f64 = 2.4;
const BULWARK: f64 = 1.1;
/// The narrowest opening.
const LEAST_HOLE: f64 = 0.15;

pub fn between(random: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * random.f64()
}

/// A vessel while it is being laid out.
pub struct Design<'a> {
    random: &'a mut Rng,
    pub form: Form,
    pub vessel: Vessel,
    /// What it has, for a table of failures.
    pub features: Vec<&'static str>,
    /// The x of each bulkhead.
    bulkheads: Vec<f64>,
}

impl<'a> Design<'a> {
    pub fn random(random: &'a mut Rng, length: f64) -> Self {
        let style = [Style::Sheets, Style::Skins, Style::Slabs][random.usize(..3)];
        let thickness = (0.012 * length.sqrt() * between(random, 0.5, 1.3)).min(0.25);
        let mut design = Self::new(random, Form::boxy(length, 0.0, 0.0), style, thickness);
        design.proportion();
        match design.random.u8(..20) {
            0 if length < 30.0 => design.bell(),
            1 | 2 => design.dock(),
            _ => design.boat(),
        }
        design
    }

    /// A ship with this many cabins, each with a doorway to a corridor and a glazed port.
    pub fn liner(random: &'a mut Rng, length: f64, cabins: usize) -> Self {
        let form = Form {
            bow: Taper { reach: 0.2, loss: 1.0, facets: 8 },
            stern: Taper { reach: 0.1, loss: 0.3, facets: 4 },
            bilge: Taper { reach: 0.12, loss: 0.15, facets: 4 },
            ..Form::boxy(length, (length / 8.0).max(12.0), (length / 13.0).max(2.0 * STOREY + 1.0))
        };
        let mut design = Self::new(random, form, Style::Skins, 0.1);
        let hull = design.hull(&[]);
        let hull = design.decked(hull);
        // Whole cabins fill each bay between the two tapers.
        let count = (0.7 * length / 30.0).ceil();
        let bays =
            design.bays(hull, (0..=count as u32).map(|at| length * (0.7 * f64::from(at) / count - 0.4)).collect());
        let storeys = ((0.88 * form.depth / STOREY) as usize).max(1);
        let mut left = cabins;
        let floors: Vec<Vec<Cell>> = bays.iter().map(|&bay| design.storeys(bay, form.depth, storeys)).collect();
        for storey in (0..=storeys).rev() {
            for (bay, &cell) in floors.iter().enumerate().filter_map(|(bay, cells)| Some((bay, cells.get(storey)?))) {
                if storey > 0 && bay > 0 && bay + 1 < bays.len() && left > 0 {
                    left -= design.cabins(cell, left, Kind::Glass);
                } else {
                    design.vessel.add_room(cell);
                }
            }
        }
        assert_eq!(left, 0, "a liner of {length} m has no room for {cabins} cabins");
        design.passages(1.0);
        design.bend(0.008 * length);
        design
    }

    fn new(random: &'a mut Rng, form: Form, style: Style, thickness: f64) -> Self {
        Self { random, form, vessel: Vessel::new(style, thickness), features: Vec::new(), bulkheads: Vec::new() }
    }

    fn between(&mut self, low: f64, high: f64) -> f64 {
        between(self.random, low, high)
    }

    fn chance(&mut self, share: f64) -> bool {
        self.random.f64() < share
    }

    /// Gives the vessel a feature, this often.
    fn has(&mut self, feature: &'static str, share: f64) -> bool {
        let has = self.chance(share);
        self.features.extend((has && !self.features.contains(&feature)).then_some(feature));
        has
    }

    /// Longer hulls are more slender.
    fn proportion(&mut self) {
        let length = self.form.length;
        self.form.beam = 0.5 * length.powf(0.79) * self.between(0.8, 1.2);
        self.form.depth = 0.22 * length.powf(0.81) * self.between(0.85, 1.25);
        if length >= SHIP_LENGTH {
            self.form.depth = self.form.depth.max(STOREY);
        }
    }

    fn shape(&mut self) {
        let (is_large, most) = (self.form.length > 40.0, if self.vessel.style == Style::Slabs { 3 } else { 8 });
        let mut taper = |reach: [f64; 2], loss: [f64; 2], most: u32| Taper {
            reach: between(self.random, reach[0], reach[1]),
            loss: between(self.random, loss[0], loss[1]).min(1.0),
            facets: self.random.u32(1..=most),
        };
        let bow = taper(if is_large { [0.15, 0.3] } else { [0.3, 0.5] }, [0.7, 1.9], most);
        let stern = taper([0.1, 0.25], [0.05, 0.35], most / 2);
        let bilge =
            if is_large { taper([0.15, 0.3], [0.1, 0.25], most / 2) } else { taper([0.4, 0.7], [0.1, 0.4], most / 2) };
        let flare = self.between(-0.1, 0.2).max(0.0);
        self.form = Form { bow, stern, bilge, flare, ..self.form };
    }

    /// The shell, with an open top and these other open sides.
    fn hull(&mut self, ends: &[Plane]) -> Cell {
        let open = ends.iter().map(|&end| (end, Some(Kind::End))).chain([(self.form.top(), Some(Kind::Top))]);
        self.vessel.add_shell(&self.form.planes(), open.collect())
    }

    fn decked(&mut self, cell: Cell) -> Cell {
        self.vessel.split(cell, Y, self.form.depth - self.vessel.thickness / 2.0)[0]
    }

    fn bounds(&self, cell: Cell) -> Aabb {
        self.vessel.air(cell).expect("the cell is in its shell").bounds()
    }

    fn least_half_breadth(&self, cell: Cell) -> f64 {
        let air = self.vessel.air(cell).expect("the cell is in its shell");
        air.vertices().map(|vertex| vertex.z.abs()).fold(f64::INFINITY, f64::min)
    }

    /// Cuts a cell at each of `places`, which rise.
    fn slices(&mut self, mut rest: Cell, axis: usize, places: &[f64]) -> Vec<Cell> {
        let mut cells = Vec::new();
        for &at in places {
            let [low, high] = self.vessel.split(rest, axis, at);
            cells.push(low);
            rest = high;
        }
        [cells, vec![rest]].concat()
    }

    fn bays(&mut self, cell: Cell, bulkheads: Vec<f64>) -> Vec<Cell> {
        let bays = self.slices(cell, X, &bulkheads);
        self.bulkheads = bulkheads;
        bays
    }

    /// Puts up to `decks` decks under `ceiling`, and returns the cells from the bottom up.
    fn storeys(&mut self, cell: Cell, ceiling: f64, decks: usize) -> Vec<Cell> {
        let lowest = self.bounds(cell).min.y + 0.8 * STOREY;
        let heights = (1..=decks).rev().map(|deck| ceiling - STOREY * deck as f64).filter(|&height| height > lowest);
        self.slices(cell, Y, &heights.collect::<Vec<_>>())
    }

    /// A box that is open only below.
    fn bell(&mut self) {
        self.features.push("bell");
        self.form.depth = self.form.beam * self.between(0.7, 1.2);
        let cell = self.vessel.add_shell(&self.form.planes(), vec![(self.form.bottom(), Some(Kind::Bottom))]);
        let room = self.vessel.add_room(cell);
        self.ports(room, Kind::Glass, &[-1.0, 1.0]);
    }

    /// A dock with no gate, or a tunnel.
    fn dock(&mut self) {
        let ends = [self.form.transom(), self.form.stem()];
        let count = self.random.usize(1..=2);
        let mut cell = self.hull(&ends[..count]);
        if self.has("tunnel", 0.5) {
            cell = self.decked(cell);
        } else {
            self.features.push("dock");
        }
        self.vessel.add_room(cell);
    }

    fn boat(&mut self) {
        let Form { length, beam, depth, .. } = self.form;
        if self.has("shaped", 0.7) {
            self.shape();
        } else if self.chance(0.5) {
            (self.form.rake, self.form.flare) = (self.between(0.0, 1.0), self.between(0.0, 0.25));
        }
        let is_ship = length >= SHIP_LENGTH;
        let has_open_stern = self.has("open stern", 0.15);
        if has_open_stern {
            self.form.stern = Taper::NONE;
        }
        let mut hull = self.hull(Vec::from_iter(has_open_stern.then(|| self.form.transom())).as_slice());
        let has_bulwark = depth > STOREY + BULWARK && !has_open_stern && self.has("bulwark", 0.2);
        let ceiling = if has_bulwark { depth - BULWARK } else { depth };
        if has_bulwark {
            let [below, above] = self.vessel.split(hull, Y, ceiling);
            self.vessel.add_room(above);
            hull = below;
        }

        // The end bays stay long, so that neither is a sliver, and an open stern's is longer than it is wide.
        let (first, last) = (if has_open_stern { 1.3 * beam } else { 0.2 * length } - length / 2.0, 0.22 * length);
        let most = if is_ship { (length / 9.0).min(7.0) } else { (length / 2.0).min(3.0) } as usize;
        let count = if first < last { self.random.usize(usize::from(is_ship)..=most) } else { 0 };
        let bulkheads = (0..count).map(|at| (at as f64 + self.between(0.3, 0.7)) / count as f64);
        let bulkheads = bulkheads.map(|share| first + (last - first) * share).collect();
        let bays = self.bays(hull, bulkheads);

        let middle = bays.iter().position(|bay| bay.bounds.max.x > 0.0).unwrap_or(0);
        let has_well = !(has_open_stern && middle == 0) && self.has("well", 0.2);
        if has_well {
            self.well(bays[middle]);
        }
        let decked_share = if is_ship { 0.85 } else { length / 14.0 };
        let mut has_house = has_bulwark;
        for (index, mut bay) in bays.iter().copied().enumerate() {
            if !has_bulwark && !self.has("deck", decked_share) {
                self.open_bay(bay);
                continue;
            }
            if !has_bulwark {
                bay = self.decked(bay);
            }
            let is_plain = (has_open_stern && index == 0) || (has_well && index == middle);
            if is_ship && !has_house && !is_plain && self.chance(0.4) {
                has_house = self.deckhouse(bay);
            }
            let decks = if has_open_stern && index == 0 { 0 } else { self.random.usize(0..=3) };
            for cell in self.storeys(bay, ceiling, decks) {
                self.furnish(cell, is_plain);
            }
        }
        self.passages(0.75);
        if self.has("cracks", 0.3) {
            self.cracks();
        }
        if self.has("sheer", 0.5) {
            let rise = self.between(0.1, 0.3) * depth;
            self.bend(rise);
        }
    }

    fn well(&mut self, bay: Cell) {
        let bounds = self.bounds(bay);
        let half = (self.form.beam * self.between(0.08, 0.16)).clamp(0.1, 4.0);
        let (x, along) = (bounds.centre().x, half.min(0.2 * bounds.size().x));
        self.vessel.well = Some(Aabb::ALL.with(X, x - along, x + along).with(Z, -half, half));
    }

    /// An open bay, with a thwart and a mast if it is a small boat's.
    fn open_bay(&mut self, bay: Cell) {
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
    fn furnish(&mut self, cell: Cell, is_plain: bool) {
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
    fn cabins(&mut self, cell: Cell, most: usize, ports: Kind) -> usize {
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
    fn deckhouse(&mut self, bay: Cell) -> bool {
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
    fn ports(&mut self, room: usize, kind: Kind, sides: &[f64]) {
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
    fn passages(&mut self, share: f64) {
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
    fn cracks(&mut self) {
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
    fn bend(&mut self, rise: f64) {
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
