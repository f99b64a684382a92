//! Random vessels that a person might model, and the liner. Lengths are metres.

mod outfit;

use fastrand::Rng;

use super::convex::{Aabb, Convex, Plane};
use super::form::{Form, Taper};
use super::vessel::{Cell, Kind, Style, Vessel};

const X: usize = 0;
const Y: usize = 1;
const Z: usize = 2;
/// From this length on, a hull is deep enough to stand in.
const SHIP_LENGTH: f64 = 16.0;
const STOREY: f64 = 2.8;
const BULWARK: f64 = 1.1;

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
}
