//! A level grid of lists of boats, so that a lookup takes the same time for any number of them.
//!
//! Cell (i, j) has list `(i + j * stride) & wrap`. A compact fleet gets a list for each cell. A
//! scattered one wraps around the table, and the few strangers in a list fail their box test.
//! Each link says which of the cell's 4x4 squares its boat reaches, so most fragments never read a boat.

use glam::{DMat3, DVec2, DVec3, IVec2, Vec2, Vec4};

use super::boat::Placed;
use super::layout::Link;

/// A cell's side, over that of the typical boat's footprint.
const CELL_OVER_BOAT: f64 = 0.7;
/// Cells grow until the boats cover no more than this many each, plus the spare ones.
const CELLS_PER_BOAT: f64 = 16.0;
const SPARE_CELLS: f64 = 4096.0;
/// Keeps cell numbers within an `i32`.
const FURTHEST_CELL: f64 = (1 << 30) as f64;

/// A box as its middle and three half sides.
pub(super) type Oriented = (DVec3, DMat3);

#[derive(Clone, Debug)]
pub(super) struct Grid {
    level_axes: [DVec3; 2],
    cells_per_unit: f64,
    pub stride: u32,
    pub wrap: u32,
    /// Link 0 ends a list. The head of each list follows, then the rest.
    pub links: Vec<Link>,
    /// The box around the boats. It is inside out if there are none.
    pub low: DVec3,
    pub high: DVec3,
    footprints: Vec<Footprint>,
}

/// One boat's box, seen from above.
#[derive(Clone, Copy, Debug)]
struct Footprint {
    boat: u32,
    uses: u32,
    is_opaque: bool,
    centre: DVec2,
    half_sides: [DVec2; 3],
    /// Half the sides of the rectangle around it.
    reach: DVec2,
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
        // Level world axes stay the grid's axes, which suits harbours and the tile query.
        let across = if up.x.abs() < 0.9 { DVec3::X } else { DVec3::Y }.reject_from_normalized(up).normalize();
        let mut grid = Self {
            level_axes: [across, across.cross(up)],
            cells_per_unit: 1.0,
            stride: 0,
            wrap: 0,
            links: Vec::new(),
            low: DVec3::ZERO,
            high: DVec3::ZERO,
            footprints: Vec::new(),
        };
        grid.rebuild(&[]);
        grid
    }

    /// The level axes, in cells per world unit.
    pub fn axes(&self) -> [DVec3; 2] {
        self.level_axes.map(|axis| axis * self.cells_per_unit)
    }

    pub fn rebuild(&mut self, boats: &[Option<Placed>]) {
        (self.low, self.high) = (DVec3::splat(1e18), DVec3::splat(-1e18));
        self.footprints.clear();
        for (index, boat) in boats.iter().enumerate() {
            let Some(boat) = boat.as_ref().filter(|boat| boat.uses() != 0) else { continue };
            let reach = boat.half_sides.abs() * DVec3::ONE + rounding(boat.centre.abs().max_element());
            (self.low, self.high) = (self.low.min(boat.centre - reach), self.high.max(boat.centre + reach));
            let footprint = self.footprint((boat.centre, boat.half_sides));
            self.footprints.push(Footprint {
                boat: index as u32,
                uses: boat.uses(),
                is_opaque: !boat.see_through,
                ..footprint
            });
        }
        let covered = self.choose_cell();
        self.choose_table(covered);

        self.links.clear();
        self.links.resize(self.wrap as usize + 2, Link::default());
        // Enough for the boats wherever they drift, so that a steady frame does not allocate.
        self.links.reserve(covered as usize);
        for index in 0..self.footprints.len() {
            self.link(self.footprints[index]);
        }
    }

    /// Whether `test` holds for any boat with a volume near a box. It may see a boat twice.
    pub fn any_near(&self, around: Oriented, mut test: impl FnMut(usize) -> bool) -> bool {
        let mut test = |boat: u32, uses: u32| uses & Link::VOLUME != 0 && test(boat as usize);
        let [first, last] = self.corners(&self.footprint(around));
        if (last.as_dvec2() - first.as_dvec2() + 1.0).element_product() > self.footprints.len() as f64 {
            return self.footprints.iter().any(|footprint| test(footprint.boat, footprint.uses));
        }
        let list = |cell| {
            let follow = |link: &Link| (link.next != 0).then(|| self.links[link.next as usize]);
            std::iter::successors(Some(self.links[self.head(cell)]), follow)
        };
        // A boat lies in several cells, and its test may be long.
        let mut lately = [u32::MAX; 16];
        let mut is_new = |boat: u32| std::mem::replace(&mut lately[boat as usize % 16], boat) != boat;
        cells([first, last])
            .flat_map(list)
            .any(|link| link.squares != 0 && is_new(link.boat) && test(link.boat, link.squares))
    }

    /// Puts a boat at the head of the list of each cell that it reaches.
    fn link(&mut self, footprint: Footprint) {
        let centre = footprint.centre * self.cells_per_unit;
        let half_sides = footprint.half_sides.map(|side| side * self.cells_per_unit);
        let bands = Bands::new(half_sides, rounding(centre.abs().max_element()));
        cells(self.corners(&footprint)).for_each(|cell| {
            let squares = (bands.squares((cell.as_dvec2() - centre).as_vec2()) * 0x1_0001) & footprint.uses;
            let head = self.head(cell);
            let displaced = self.links[head];
            if squares == 0 || (displaced.squares != 0 && displaced.boat == footprint.boat) {
                self.links[head].squares |= squares;
            } else {
                let mut next = 0;
                if displaced.squares != 0 {
                    next = self.links.len() as u32;
                    self.links.push(displaced);
                }
                self.links[head] = Link { squares, boat: footprint.boat, next, tolerant: footprint.is_opaque.into() };
            }
        });
    }

    fn footprint(&self, (centre, half_sides): Oriented) -> Footprint {
        let level = |vector: DVec3| DVec2::from(self.level_axes.map(|axis| axis.dot(vector)));
        let half_sides = [half_sides.x_axis, half_sides.y_axis, half_sides.z_axis].map(level);
        let reach = half_sides.iter().map(|side| side.abs()).sum();
        Footprint { boat: 0, uses: 0, is_opaque: true, centre: level(centre), half_sides, reach }
    }

    /// Sizes the cells, and returns the most that the boats can cover.
    fn choose_cell(&mut self) -> f64 {
        let boats = self.footprints.len() as f64;
        // The geometric mean, so that one dock among many dinghies does not set the size.
        let log_areas: f64 = self.footprints.iter().map(|footprint| footprint.reach.element_product().ln()).sum();
        self.cells_per_unit = 1.0 / (CELL_OVER_BOAT * 2.0 * (log_areas / (2.0 * boats.max(1.0))).exp());
        loop {
            let cover = |footprint: &Footprint| (2.0 * footprint.reach * self.cells_per_unit + 2.0).element_product();
            let covered: f64 = self.footprints.iter().map(cover).sum();
            let excess = covered / (CELLS_PER_BOAT * boats + SPARE_CELLS);
            if excess <= 1.0 {
                return covered;
            }
            self.cells_per_unit /= excess.sqrt().max(1.5);
        }
    }

    fn choose_table(&mut self, covered: f64) {
        let whole = (self.low.midpoint(self.high), DMat3::from_diagonal((self.high - self.low).max(DVec3::ZERO) / 2.0));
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

    fn head(&self, cell: IVec2) -> usize {
        1 + ((cell.x as u32).wrapping_add((cell.y as u32).wrapping_mul(self.stride)) & self.wrap) as usize
    }
}

/// How far the shader's arithmetic may stray at a coordinate of this size.
pub(super) fn rounding(size: f64) -> f64 {
    4.0 * f64::from(f32::EPSILON) * size
}

fn cells([first, last]: [IVec2; 2]) -> impl Iterator<Item = IVec2> {
    (first.y..last.y + 1).flat_map(move |j| (first.x..last.x + 1).map(move |i| IVec2::new(i, j)))
}
