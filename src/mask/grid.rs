//! A level grid of lists of boats, so that a lookup takes the same time for any number of them.
//!
//! Cell (i, j) has list `(i + j * stride) & wrap`. A compact fleet gets a list for each cell. A
//! scattered one wraps around the table, and the few strangers in a list fail their box test.

use glam::{DMat3, DVec2, DVec3, IVec2};

use super::boat::Placed;
use super::layout::Link;

/// A cell's side, over that of the typical boat's footprint.
const CELL_OVER_BOAT: f64 = 0.7;
/// Cells grow until the boats cover no more than this many each, plus the spare ones.
const CELLS_PER_BOAT: f64 = 16.0;
const SPARE_CELLS: f64 = 4096.0;
/// Keeps cell numbers within what the shader's conversion to `int` can take.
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

/// The level rectangle around one boat.
#[derive(Clone, Copy, Debug)]
struct Footprint {
    boat: u32,
    centre: DVec2,
    reach: DVec2,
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
            let boat_and_uses = (index as u32) << Link::BOAT_SHIFT | boat.uses();
            self.footprints.push(self.footprint(boat_and_uses, (boat.centre, boat.half_sides)));
        }
        let covered = self.choose_cell();
        self.choose_table(covered);

        self.links.clear();
        self.links.resize(self.wrap as usize + 2, Link::default());
        // Enough for the boats wherever they drift, so that a steady frame does not allocate.
        self.links.reserve(covered as usize);
        for footprint in &self.footprints {
            for cell in cells(self.corners(footprint)) {
                let head = self.head(cell);
                let displaced = self.links[head];
                if displaced.boat == footprint.boat {
                    continue;
                }
                let next = if displaced.boat == 0 { 0 } else { self.links.len() as u32 };
                self.links.extend((next != 0).then_some(displaced));
                self.links[head] = Link { boat: footprint.boat, next };
            }
        }
    }

    /// Whether `test` holds for any boat with a volume near a box. It may see a boat twice.
    pub fn any_near(&self, around: Oriented, mut test: impl FnMut(usize) -> bool) -> bool {
        let mut test = |boat: u32| boat & Link::VOLUME != 0 && test((boat >> Link::BOAT_SHIFT) as usize);
        let [first, last] = self.corners(&self.footprint(0, around));
        if (last.as_dvec2() - first.as_dvec2() + 1.0).element_product() > self.footprints.len() as f64 {
            return self.footprints.iter().any(|footprint| test(footprint.boat));
        }
        let list = |cell| {
            let follow = |link: &Link| (link.next != 0).then(|| self.links[link.next as usize]);
            std::iter::successors(Some(self.links[self.head(cell)]), follow)
        };
        cells([first, last]).flat_map(list).any(|link| test(link.boat))
    }

    fn footprint(&self, boat: u32, (centre, half_sides): Oriented) -> Footprint {
        let reach = self.level_axes.map(|axis| half_sides.mul_transpose_vec3(axis).abs().element_sum());
        Footprint { boat, centre: self.level_axes.map(|axis| axis.dot(centre)).into(), reach: reach.into() }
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
        let [first, last] = self.corners(&self.footprint(0, whole));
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
