//! A horizontal grid of lists of boats, so that a lookup takes the same time for any number of them.
//!
//! Cell (i, j) has list `(i + j * stride) & wrap`. A compact fleet gets a list for each cell. A
//! scattered one wraps around the table, and the few strangers in a list fail their box test.
//! Each link says which of the cell's 4x4 squares its boat reaches, so most fragments never read a boat.

use glam::{DMat3, DVec2, DVec3, IVec2, Vec2, Vec4};

use super::boat::Placed;
use super::layout::include::TOWARD_EYE;
use super::layout::{Header, Link, records};
use super::shape::PlacedShape;
use super::tree::{Rectangle, Tree};

/// A cell's side, over that of the typical boat's footprint.
const CELL_OVER_BOAT: f64 = 0.7;
/// Cells grow until the boats cover no more than this many each, plus the spare ones.
const CELLS_PER_BOAT: f64 = 16.0;
const SPARE_CELLS: f64 = 4096.0;
/// Keeps cell numbers within an `i32`.
const FURTHEST_CELL: f64 = (1 << 30) as f64;
/// A query over more cells than this goes through the tree, which is then the quicker.
const MOST_CELLS_READ: f64 = 16.0;
/// A footprint over more columns than this is cut to its outline row by row, before its squares are tested.
const MOST_COLUMNS_TESTED: i32 = 8;

/// A box as its middle and three half sides.
type Oriented = (DVec3, DMat3);

/// A box along the world's axes. It is inside out if it holds nothing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub low: DVec3,
    pub high: DVec3,
}

impl Extent {
    const EMPTY: Self = Self { low: DVec3::splat(1e18), high: DVec3::splat(-1e18) };

    fn add(&mut self, (centre, half_sides): Oriented) {
        let reach = half_sides.abs() * DVec3::ONE + rounding(centre.abs().max_element());
        (self.low, self.high) = (self.low.min(centre - reach), self.high.max(centre + reach));
    }

    pub fn centre_and_reach(&self) -> [DVec3; 2] {
        let slack = rounding(self.low.abs().max(self.high.abs()).max_element());
        [self.low.midpoint(self.high), (self.high - self.low) / 2.0 + slack]
    }
}

#[derive(Clone, Debug)]
pub(super) struct Grid {
    horizontal_axes: [DVec3; 2],
    cells_per_unit: f64,
    pub stride: u32,
    pub wrap: u32,
    /// They are numbered as the frame's records are, so the first few are unused. The head of each list follows, then the
    /// rest. Each names a part: a boat by its index, or a shape by its index after all the boats.
    pub links: Vec<Link>,
    /// Around all the parts.
    pub all: Extent,
    /// The boat that looks largest from the origin, among those that mask all of their volume. It comes first in every list.
    pub nearest: Option<usize>,
    /// Around all the parts but that boat.
    pub others: Extent,
    footprints: Vec<Footprint>,
    /// The boat that each part belongs to.
    owners: Vec<u32>,
    tree: Tree,
}

/// One part's box, seen from above.
#[derive(Clone, Copy, Debug)]
struct Footprint {
    part: u32,
    uses: u32,
    kind: Kind,
    centre: DVec2,
    half_sides: [DVec2; 3],
    /// Half the sides of the rectangle around it.
    reach: DVec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Hull { is_opaque: bool },
    Shape { dry: bool },
}

impl Footprint {
    fn rectangle(&self) -> Rectangle {
        let reach = self.reach + rounding(self.centre.abs().max_element());
        Rectangle { low: self.centre - reach, high: self.centre + reach }
    }

    fn area(&self) -> f64 {
        let [a, b, c] = self.half_sides;
        4.0 * (a.perp_dot(b).abs() + b.perp_dot(c).abs() + c.perp_dot(a).abs())
    }
}

/// A footprint as the three bands that its sides lie between, in cells from its centre.
struct Bands([(Vec2, f32); 3]);

impl Bands {
    /// Each band is widened by what the middle of a square may lie outside of it while they overlap.
    fn new(half_sides: [DVec2; 3], margin: f64) -> Self {
        Self(half_sides.map(|side| {
            let across = side.perp();
            let reach: f64 = half_sides.iter().map(|side| across.dot(*side).abs()).sum();
            let square = (0.125 + margin) * across.abs().element_sum();
            (across.as_vec2(), ((reach + square) * 1.001) as f32 + f32::MIN_POSITIVE)
        }))
    }

    /// The least and the greatest x that it may reach, in the row of cells that starts at `y`.
    fn row(&self, y: f32) -> [f32; 2] {
        let crossing = self.0.into_iter().filter(|(across, _)| across.x != 0.0);
        crossing.fold([f32::MIN, f32::MAX], |[least, greatest], (across, reach)| {
            let (middle, half) = (-(y + 0.5) * across.y / across.x, (reach + 0.5 * across.y.abs()) / across.x.abs());
            [least.max(middle - half), greatest.min(middle + half)]
        })
    }

    /// The squares that it may reach, in the cell whose lowest corner is given.
    fn squares(&self, corner: Vec2) -> u32 {
        const MIDDLES: Vec4 = Vec4::new(0.125, 0.375, 0.625, 0.875);
        let row = |y: f32| {
            let within = |(across, reach): (Vec2, f32)| {
                ((MIDDLES + corner.x) * across.x + (corner.y + y) * across.y).abs().cmple(Vec4::splat(reach))
            };
            (within(self.0[0]) & within(self.0[1]) & within(self.0[2])).bitmask()
        };
        row(MIDDLES.x) | row(MIDDLES.y) << 4 | row(MIDDLES.z) << 8 | row(MIDDLES.w) << 12
    }
}

impl Grid {
    pub fn new(up: DVec3) -> Self {
        // Horizontal world axes stay the grid's axes, which suits harbours and the tile query.
        let across = if up.x.abs() < 0.9 { DVec3::X } else { DVec3::Y }.reject_from_normalized(up).normalize();
        let mut grid = Self {
            horizontal_axes: [across, across.cross(up)],
            cells_per_unit: 1.0,
            stride: 0,
            wrap: 0,
            links: Vec::new(),
            all: Extent::EMPTY,
            nearest: None,
            others: Extent::EMPTY,
            footprints: Vec::new(),
            owners: Vec::new(),
            tree: Tree::default(),
        };
        grid.rebuild(&[], &[]);
        grid
    }

    /// The horizontal axes, in cells per world unit.
    pub fn axes(&self) -> [DVec3; 2] {
        self.horizontal_axes.map(|axis| axis * self.cells_per_unit)
    }

    pub fn rebuild(&mut self, boats: &[Option<Placed>], shapes: &[PlacedShape]) {
        let used = boats.iter().enumerate().filter_map(|(index, boat)| Some((index, boat.as_ref()?)));
        let used = used.filter(|(_, boat)| boat.uses() != 0);
        let is_plain =
            |boat: &Placed| boat.volume && !boat.is_swamped && shapes[boat.shapes.clone()].iter().all(|it| it.dry);
        let remoteness = |boat: &Placed| {
            boat.centre.length_squared() / boat.half_sides.to_cols_array().iter().map(|it| it * it).sum::<f64>()
        };
        let plain = used.clone().filter(|(_, boat)| is_plain(boat));
        let nearest = plain.map(|it| (remoteness(it.1), it)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, it)| it);
        self.nearest = nearest.map(|(index, _)| index);

        self.others = Extent::EMPTY;
        self.footprints.clear();
        self.tree.clear();
        self.owners.clear();
        self.owners.extend(0..(boats.len() + shapes.len()) as u32);
        // A part goes to the head of its lists, so what is added last is found first.
        for (index, boat) in used.filter(|(index, _)| Some(*index) != nearest.map(|it| it.0)).chain(nearest) {
            self.add(index, boat.uses(), Kind::Hull { is_opaque: !boat.see_through }, (boat.centre, boat.half_sides));
            for (shape, part) in shapes[boat.shapes.clone()].iter().zip(boats.len() + boat.shapes.start..) {
                self.owners[part] = index as u32;
                self.add(part, Link::VOLUME, Kind::Shape { dry: shape.dry }, (shape.centre, shape.half_sides));
            }
        }
        self.all = self.others;
        nearest.into_iter().for_each(|(_, boat)| self.all.add((boat.centre, boat.half_sides)));
        let covered = self.choose_cell();
        self.choose_table(covered);

        self.links.clear();
        self.links.resize(records::<Header>() + self.wrap as usize + 1, Link::default());
        // Enough for the boats wherever they drift, so that a steady frame does not allocate.
        self.links.reserve(covered as usize);
        for index in 0..self.footprints.len() {
            self.link(self.footprints[index]);
        }
    }

    /// Whether `test` holds for any boat with a volume near a box. It may see a boat twice. Around a point, it sees them
    /// in the order that the include does.
    pub fn any_near(&self, centre: DVec3, reach: DVec3, mut test: impl FnMut(usize) -> bool) -> bool {
        // A boat lies in several cells, and its test may be long.
        let mut lately = [u32::MAX; 16];
        let mut test = |part: u32, uses: u32| {
            uses & Link::VOLUME != 0 && {
                let boat = self.owners[part as usize];
                std::mem::replace(&mut lately[boat as usize % 16], boat) != boat && test(boat as usize)
            }
        };
        let around = self.footprint((centre, DMat3::from_diagonal(reach)));
        let [first, last] = self.corners(&around);
        if (last.as_dvec2() - first.as_dvec2() + 1.0).element_product() > MOST_CELLS_READ {
            let parts = &self.footprints;
            let test = &mut |index: usize| test(parts[index].part, parts[index].uses);
            return self.tree.any(parts.len(), |index| parts[index].rectangle(), around.rectangle(), test);
        }
        cells([first, last]).flat_map(|cell| self.list(self.head(cell))).any(|(_, link)| test(link.boat, link.squares))
    }

    /// The links from one onward, each with its index.
    fn list(&self, first: u32) -> impl Iterator<Item = (u32, Link)> {
        let read = |index: u32| (index != 0).then(|| (index, self.links[index as usize]));
        std::iter::successors(read(first), move |(_, link)| read(link.next))
    }

    fn add(&mut self, part: usize, uses: u32, kind: Kind, oriented: Oriented) {
        if Some(part) != self.nearest {
            self.others.add(oriented);
        }
        self.footprints.push(Footprint { part: part as u32, uses, kind, ..self.footprint(oriented) });
    }

    /// Puts a part at the head of the list of each cell that it reaches.
    fn link(&mut self, footprint: Footprint) {
        let centre = footprint.centre * self.cells_per_unit;
        let half_sides = footprint.half_sides.map(|side| side * self.cells_per_unit);
        let bands = Bands::new(half_sides, rounding(centre.abs().max_element()));
        let [first, last] = self.corners(&footprint);
        for row in first.y..last.y + 1 {
            let mut columns = first.x..last.x + 1;
            if last.x.saturating_sub(first.x) >= MOST_COLUMNS_TESTED {
                let [least, greatest] = bands.row((f64::from(row) - centre.y) as f32).map(|x| f64::from(x) + centre.x);
                columns = first.x.max((least - 1.0) as i32)..last.x.min((greatest + 1.0) as i32) + 1;
            }
            for cell in columns.map(|column| IVec2::new(column, row)) {
                let squares = (bands.squares((cell.as_dvec2() - centre).as_vec2()) * 0x1_0001) & footprint.uses;
                if squares != 0 {
                    self.prepend(self.head(cell) as usize, squares, &footprint);
                }
            }
        }
    }

    fn prepend(&mut self, head: usize, squares: u32, &Footprint { part, kind, .. }: &Footprint) {
        let (displaced, mut next) = (self.links[head], 0);
        if displaced.squares != 0 {
            if displaced.boat == part {
                return self.links[head].squares |= squares;
            }
            next = self.links.len() as u32;
            self.links.push(displaced);
        }
        let extra = match kind {
            Kind::Hull { is_opaque } => (f32::from(is_opaque) * TOWARD_EYE).to_bits(),
            Kind::Shape { dry: true } => 0,
            Kind::Shape { dry: false } => {
                let is_stranger =
                    |(_, link): &(u32, Link)| self.owners[link.boat as usize] != self.owners[part as usize];
                self.list(next).find(is_stranger).map_or(0, |(index, _)| index)
            }
        };
        self.links[head] = Link { squares, boat: part, next, extra };
    }

    fn footprint(&self, (centre, half_sides): Oriented) -> Footprint {
        let from_above = |vector: DVec3| DVec2::from(self.horizontal_axes.map(|axis| axis.dot(vector)));
        let half_sides = [half_sides.x_axis, half_sides.y_axis, half_sides.z_axis].map(from_above);
        let reach = half_sides.iter().map(|side| side.abs()).sum();
        Footprint { part: 0, uses: 0, kind: Kind::Shape { dry: true }, centre: from_above(centre), half_sides, reach }
    }

    /// Sizes the cells, and returns the most that the parts can cover.
    fn choose_cell(&mut self) -> f64 {
        let (mut hulls, mut log_areas, mut area, mut sides) = (0.0_f64, 0.0, 0.0, 0.0);
        for footprint in &self.footprints {
            if let Kind::Hull { .. } = footprint.kind {
                (hulls, log_areas) = (hulls + 1.0, log_areas + footprint.reach.element_product().ln());
            }
            (area, sides) = (area + footprint.area(), sides + 2.0 * footprint.reach.element_sum());
        }
        // The geometric mean, so that one dock among many dinghies does not set the size.
        self.cells_per_unit = 1.0 / (CELL_OVER_BOAT * 2.0 * (log_areas / (2.0 * hulls.max(1.0))).exp());
        let parts = self.footprints.len() as f64;
        loop {
            // The cells that a part touches lie within its outline, grown by a cell each way.
            let covered = (area * self.cells_per_unit + 2.0 * sides) * self.cells_per_unit + 4.0 * parts;
            let excess = covered / (CELLS_PER_BOAT * parts + SPARE_CELLS);
            if excess <= 1.0 {
                return covered;
            }
            self.cells_per_unit /= excess.sqrt().max(1.5);
        }
    }

    fn choose_table(&mut self, covered: f64) {
        let [centre, reach] = self.all.centre_and_reach();
        let whole = (centre, DMat3::from_diagonal(reach.max(DVec3::ZERO)));
        let [first, last] = self.corners(&self.footprint(whole));
        let sides = last.as_dvec2() - first.as_dvec2() + 1.0;
        let lists = (sides.element_product().min(covered) as u32).next_power_of_two();
        self.wrap = lists - 1;
        // The golden ratio keeps rows that wrap furthest from each other.
        let dense = sides.element_product() <= lists.into();
        self.stride = if dense { sides.x as u32 } else { (f64::from(lists) * 0.618_034) as u32 | 1 };
    }

    fn corners(&self, footprint: &Footprint) -> [IVec2; 2] {
        let centre = footprint.centre * self.cells_per_unit;
        let reach = footprint.reach * self.cells_per_unit + rounding(centre.abs().max_element()).min(0.5);
        let furthest = DVec2::splat(FURTHEST_CELL);
        [centre - reach, centre + reach].map(|corner| corner.max(-furthest).min(furthest).floor().as_ivec2())
    }

    fn head(&self, cell: IVec2) -> u32 {
        records::<Header>() as u32
            + ((cell.x as u32).wrapping_add((cell.y as u32).wrapping_mul(self.stride)) & self.wrap)
    }
}

/// How far the shader's arithmetic may stray at a coordinate of this size.
pub(super) fn rounding(size: f64) -> f64 {
    4.0 * f64::from(f32::EPSILON) * size
}

fn cells([first, last]: [IVec2; 2]) -> impl Iterator<Item = IVec2> {
    (first.y..last.y + 1).flat_map(move |j| (first.x..last.x + 1).map(move |i| IVec2::new(i, j)))
}
