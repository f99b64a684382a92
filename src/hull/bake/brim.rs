//! The brim: the walls' distances in the last cell under each open top, and where they apply.

use glam::{IVec2, UVec2, UVec3, Vec3, Vec3Swizzles, vec3};

use super::crown::{Column, Crown, Head};
use super::field::{self, Sums};
use super::region::Region;
use super::skin::{self, Surfel};
use crate::hull::Volume;
use crate::hull::brim::Brim;
use crate::hull::escape::Escape;

const ROWS: usize = Brim::WALL_ROWS as usize;
/// How far under its height a row is examined, so that the first meets the rim, in cells.
const UNDER: f32 = 0.02;
/// The brim is left out where its height changes by more than this many cells around one cell.
/// Under one cell, no rise wraps within it.
const MOST_STEP: f32 = 0.9;
/// Where the volume's field is over this many cells, there is plainly sea.
const PLAINLY_SEA: f32 = 1.2;
/// Where it is under this, a place stays dry unless it must be sea.
const PLAINLY_DRY: f32 = -0.3;

/// A column, and a row of the walls in it.
type Place = (Column, usize);

struct Walls<'a> {
    region: &'a Region<'a>,
    crown: Crown,
    /// Those that have a head.
    columns: Vec<Column>,
}

/// The brim of a whole grid, before it is cut to the volume's size.
pub(super) struct Draft {
    crown: Crown,
    distances: Vec<[f32; ROWS]>,
    /// Whether each cell has a brim.
    is_used: Vec<bool>,
    /// The height of the lowest top, with or without a brim.
    lowest: f32,
}

impl Draft {
    pub fn new(region: &Region) -> Self {
        let crown = Crown::new(region.caster, &region.grid, &region.tops);
        let columns = Vec::from_iter((0..crown.heads.len()).filter(|&column| crown.heads[column].is_some()));
        let walls = Walls { region, crown, columns };
        let ((distances, clear), crown) = (rayon::join(|| walls.distances(), || walls.clear()), walls.crown);
        let is_used = |column: Column| {
            let (cell, Some(head)) = (crown.at(column), crown.heads[column]) else { return false };
            let is_alike = |other: Head| other.sheet == head.sheet && (other.height - head.height).abs() < MOST_STEP;
            // A fragment's sample may lie in the next cell.
            let is_even = crown.square(cell - 1, 4).all(|column| crown.heads[column].is_some_and(is_alike));
            is_even && crown.square(cell, 2).all(|column| clear[column])
        };
        let is_used = (0..clear.len()).map(is_used).collect();
        let heads = crown.heads.iter().flatten().map(|head| head.height);
        let lowest = region.tops.iter().map(|top| top.point.y).chain(heads).fold(f32::INFINITY, f32::min);
        Self { crown, distances, is_used, lowest }
    }

    pub fn dry_columns(&self) -> impl Iterator<Item = UVec2> {
        let is_dry = |&column: &Column| self.is_used[column] && self.distances[column].iter().any(|&it| it < 0.0);
        (0..self.is_used.len()).filter(is_dry).map(|column| self.crown.at(column).as_uvec2())
    }

    /// For the volume whose first and last nodes are given.
    pub fn encode(&self, [first, last]: [UVec3; 2]) -> Brim {
        let texel = |at: UVec3| {
            let column = self.crown.column(at.xz().as_ivec2())?;
            let head = self.crown.heads[column]?;
            let height = head.height - first.y as f32;
            match at.y {
                Brim::LEVEL => (self.is_used[column] && height >= 0.0).then(|| Brim::level_under(height)),
                row @ Brim::RISES..Brim::WALLS => {
                    let rise = height - Brim::base(row - Brim::RISES);
                    Some((rise * Brim::RISE_CODES_PER_CELL).round() as i32 as u8)
                }
                row => Some(field::encode(self.distances[column][(row - Brim::WALLS) as usize])),
            }
        };
        let rows = (first.z..=last.z).flat_map(|z| (0..Brim::ROWS).map(move |row| (row, z)));
        let places = rows.flat_map(|(row, z)| (first.x..=last.x).map(move |x| UVec3::new(x, row, z)));
        let is_used = self.is_used.contains(&true) && Brim::fits((last - first + 1).into());
        Brim {
            start: (self.lowest - first.y as f32 - Brim::DEPTH - 0.5) as u8,
            texels: if is_used { places.map(|at| texel(at).unwrap_or(Brim::NONE)).collect() } else { Vec::new() },
        }
    }
}

impl Walls<'_> {
    /// The grid point at which a place is examined.
    fn point(&self, (column, row): Place) -> Option<Vec3> {
        let (at, height) = (self.crown.at(column).as_vec2(), self.crown.heads[column]?.height);
        Some(vec3(at.x, height - UNDER - row as f32 / Brim::WALL_ROWS_PER_CELL, at.y))
    }

    /// Whether a place is between its column's top and the surface under that.
    fn is_air(&self, place: Place) -> bool {
        let floor = self.crown.heads[place.0].and_then(|head| head.floor);
        self.point(place).zip(floor).is_some_and(|(point, floor)| point.y > floor)
    }

    /// An answer for every column, which is the default for one with no head.
    fn survey<T: Clone + Default + Send>(&self, ask: impl Fn(&mut Escape, Column) -> T + Sync) -> Vec<T> {
        let mut all = vec![T::default(); self.crown.heads.len()];
        let answers = Escape::map(self.region.caster, &self.columns, |escape, &column| ask(escape, column));
        self.columns.iter().zip(answers).for_each(|(&column, answer)| all[column] = answer);
        all
    }

    /// Whether a place is on the dry side.
    fn is_inside(&self, escape: &mut Escape, place: Place) -> bool {
        let Some(point) = self.point(place).filter(|_| !self.is_air(place)) else { return true };
        let (cells, local) = (self.region.distance(point), self.region.grid.to_local(point));
        cells < PLAINLY_SEA && (escape.is_enclosed(local) || (cells < PLAINLY_DRY && !escape.must_be_sea(local)))
    }

    fn sides(&self) -> Vec<[bool; ROWS]> {
        let mut sides = self.survey(|escape, column| std::array::from_fn(|row| self.is_inside(escape, (column, row))));
        // A thick rim may be a little lower than the top. Its middle goes on up, to keep the air beside it whole.
        for &column in &self.columns {
            let beside = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
            let is_under = |step| self.crown.column(self.crown.at(column) + step).is_some_and(|other| sides[other][1]);
            sides[column][0] |= beside.into_iter().all(is_under);
        }
        sides
    }

    /// The boundary between an outer and an inner place.
    fn surfel(&self, outer: Place, inner: Place) -> Option<Surfel> {
        let Region { grid, caster, .. } = self.region;
        let (from, to) = (self.point(outer)?, self.point(inner)?);
        let (inward, length) = (to - from).normalize_and_length();
        // Two faces with air between them are a recess, not a wall.
        let reach = if self.is_air(inner) { length } else { length + skin::THICKEST };
        let mut hits = caster.all_hits(grid.to_local(from), inward, reach * grid.cell);
        hits.iter_mut().for_each(|hit| hit.distance /= grid.cell);
        Some(match hits.first().filter(|wall| wall.distance <= length) {
            Some(&wall) => Surfel::on_wall(caster, from + inward * wall.distance, -inward, wall, &hits, 1.0),
            None => Surfel::vague(from.midpoint(to), -inward),
        })
    }

    /// The neighbouring places of one top.
    fn edges(&self) -> impl Iterator<Item = [Place; 2]> {
        let places = self.columns.iter().flat_map(|&column| (0..ROWS).map(move |row| (column, row)));
        places.flat_map(move |place @ (column, row)| {
            let beside = [IVec2::X, IVec2::Y].map(|step| self.crown.column(self.crown.at(column) + step));
            let beside = beside.into_iter().flatten().filter(move |&other| self.crown.share_sheet(column, other));
            let others = beside.map(move |other| (other, row)).chain((row + 1 < ROWS).then_some((column, row + 1)));
            others.map(move |other| [place, other])
        })
    }

    fn distances(&self) -> Vec<[f32; ROWS]> {
        let sides = self.sides();
        let sign = |(column, row): Place| if sides[column][row] { -1.0 } else { 1.0 };
        let mut sums = vec![[Sums::default(); ROWS]; sides.len()];
        for [a, b] in self.edges().filter(|&[a, b]| sign(a) != sign(b)) {
            let (outer, inner) = if sign(a) > 0.0 { (a, b) } else { (b, a) };
            let Some(surfel) = self.surfel(outer, inner) else { continue };
            let near = self.crown.square(surfel.point.xz().floor().as_ivec2() - 1, 4);
            for column in near.filter(|&column| self.crown.share_sheet(column, a.0)) {
                for (row, sums) in sums[column].iter_mut().enumerate() {
                    let Some(offset) = self.point((column, row)).map(|point| point - surfel.point) else { continue };
                    // The upper face of a thick rim would round off the air beside it.
                    let rounds = surfel.normal.y > 0.7 && ![a.0, b.0].contains(&column) && self.is_air((column, row));
                    if offset.xz().abs().max_element() < 1.5 && !rounds {
                        sums.add(&surfel, offset, sign((column, row)));
                    }
                }
            }
        }
        let distance = |place: Place| sums[place.0][place.1].distance().unwrap_or(sign(place) * Volume::NEAR_CELLS);
        (0..sides.len()).map(|column| std::array::from_fn(|row| distance((column, row)))).collect()
    }

    /// For each column, whether all that can be seen within the brim's reach over it may be sea.
    fn clear(&self) -> Vec<bool> {
        let Region { grid, inside, members, tops, .. } = self.region;
        let mut clear = self.survey(|escape, column| {
            let Some(top) = self.point((column, 0)).map(|point| point + Vec3::Y * UNDER) else { return false };
            let layers = top.y as u32 + 1..grid.size.y.min((top.y + Brim::REACH) as u32 + 2);
            let over = layers.map(|y| grid.nearest(top.with_y(y as f32)));
            let mut air = over.filter(|&node| inside[node] && members[node] != Volume::NO_SPACE);
            // A column's own top may have been put under some air that is only sheltered.
            let is_own = self.crown.heads[column].is_some_and(|head| head.floor.is_some());
            !self.region.is_near_shape(top, Brim::REACH + 2.0)
                && !air.any(|node| {
                    (!is_own && grid.point(node).y > top.y + 1.0) || escape.must_be_dry(grid.to_local(grid.point(node)))
                })
        });
        for top in tops {
            let is_apart = |head: Head| {
                let is_own = head.floor == Some(top.floor);
                is_own || top.point.y < head.height + 0.2 || top.floor > head.height + Brim::REACH
            };
            let column = self.crown.under(top);
            clear[column] &= self.crown.heads[column].is_some_and(is_apart);
        }
        clear
    }
}
