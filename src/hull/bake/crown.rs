//! One height for each column of nodes: that of the open top over it, or of one beside it.

use std::collections::HashMap;

use glam::{IVec2, UVec2, Vec2, Vec3Swizzles, ivec2};

use super::grid::{Grid, flood};
use super::sides::{Top, bisect};
use crate::hull::caster::Caster;
use crate::hull::escape::Escape;

/// Tops in neighbouring columns that differ by more than this many cells belong to different openings.
const MOST_STEP: f32 = 1.0;
/// How many columns a top's height is carried beyond it, over its rim and out to sea.
const REACH: usize = 5;
/// Within this many columns of a top, a smaller one has no say.
const CLAIM: usize = 3;
/// The error in a top's height near its rim, in cells.
const PRECISION: f32 = 0.01;
/// How steeply a top rises from its rim.
const SLOPE: f32 = 0.2;

/// A column's index: x fastest, then z.
pub(super) type Column = usize;

#[derive(Clone, Copy)]
pub(super) struct Head {
    /// Which of the connected tops it belongs to.
    pub sheet: usize,
    pub height: f32,
    /// The surface under the column's own top, if it has one.
    pub floor: Option<f32>,
}

pub(super) struct Crown {
    pub size: UVec2,
    pub heads: Vec<Option<Head>>,
}

impl Crown {
    pub fn new(caster: &Caster, grid: &Grid, tops: &[Top]) -> Self {
        let mut crown = Self { size: grid.size.xz(), heads: vec![None; grid.size.xz().element_product() as usize] };
        let mut fronts = Vec::new();
        for (number, sheet) in crown.sheets(tops).into_iter().enumerate() {
            let mut front = crown.lay(caster, grid, number, sheet);
            (0..CLAIM).for_each(|_| front = crown.spread(&front));
            fronts.extend(front);
        }
        (CLAIM..REACH).for_each(|_| fronts = crown.spread(&fronts));
        crown
    }

    pub fn at(&self, column: Column) -> IVec2 {
        ivec2(column as i32 % self.size.x as i32, column as i32 / self.size.x as i32)
    }

    pub fn column(&self, at: IVec2) -> Option<Column> {
        at.as_uvec2().cmplt(self.size).all().then(|| (at.x + at.y * self.size.x as i32) as Column)
    }

    /// The columns in a square, as far as there are any.
    pub fn square(&self, low: IVec2, side: i32) -> impl Iterator<Item = Column> {
        (0..side * side).filter_map(move |step| self.column(low + ivec2(step % side, step / side)))
    }

    pub fn share_sheet(&self, a: Column, b: Column) -> bool {
        self.heads[a].zip(self.heads[b]).is_some_and(|(a, b)| a.sheet == b.sheet)
    }

    fn around(&self, column: Column) -> impl Iterator<Item = Column> {
        self.square(self.at(column) - 1, 3)
    }

    pub fn under(&self, top: &Top) -> Column {
        top.point.x as Column + top.point.z as Column * self.size.x as Column
    }

    /// The tops in connected sheets, largest first.
    fn sheets<'a>(&self, tops: &'a [Top]) -> Vec<Vec<&'a Top>> {
        let mut by_column = vec![Vec::new(); self.heads.len()];
        (0..).zip(tops).for_each(|(index, top)| by_column[self.under(top)].push(index));
        let next = |top: usize| self.around(self.under(&tops[top])).flat_map(|column| &by_column[column]).copied();
        let mut unvisited = vec![true; tops.len()];
        let mut sheets: Vec<Vec<&Top>> = Vec::new();
        for first in 0..tops.len() {
            if std::mem::take(&mut unvisited[first]) {
                let is_near = |a: usize, b: usize| (tops[a].point.y - tops[b].point.y).abs() < MOST_STEP;
                let joins = |from, to| is_near(from, to) && std::mem::take(&mut unvisited[to]);
                sheets.push(flood(vec![first], next, joins).into_iter().map(|top| &tops[top]).collect());
            }
        }
        sheets.sort_by_key(|sheet| std::cmp::Reverse(sheet.len()));
        sheets
    }

    /// Gives a sheet its columns. Its height is found precisely where the sea may start right over it.
    fn lay(&mut self, caster: &Caster, grid: &Grid, number: usize, mut sheet: Vec<&Top>) -> Vec<Column> {
        sheet.retain(|top| self.heads[self.under(top)].is_none());
        for top in &sheet {
            let column = self.under(top);
            self.heads[column] = Some(Head { sheet: number, height: top.point.y + top.doubt, floor: Some(top.floor) });
        }
        let is_own = |column: Column| self.heads[column].is_some_and(|head| head.floor.is_some());
        let by_rim = |top: &&Top| !top.is_deep || !self.square(self.at(self.under(top)) - 2, 5).all(is_own);
        let mut rim = Vec::from_iter(sheet.iter().copied().filter(by_rim));
        rim.sort_by_key(|top| self.under(top));
        let heights = Escape::map(caster, &rim, |escape, top| precise_height(escape, grid, top));
        for (top, height) in rim.iter().zip(heights) {
            let column = self.under(top);
            self.heads[column] = Some(Head { sheet: number, height, floor: Some(top.floor) });
        }
        self.slope_up(&rim, &sheet);
        sheet.iter().map(|top| self.under(top)).collect()
    }

    /// Away from its rim, lifts a sheet to the volume's raised top, which is safe however uneven the shelter is.
    fn slope_up(&mut self, rim: &[&Top], sheet: &[&Top]) {
        let mut raises: HashMap<Column, f32> =
            sheet.iter().map(|top| (self.under(top), top.raise - top.doubt)).collect();
        let mut ring = Vec::from_iter(rim.iter().map(|top| self.under(top)));
        ring.iter().for_each(|column| _ = raises.remove(column));
        let mut lift = 0.0;
        while !ring.is_empty() {
            lift += SLOPE;
            let beside = ring.iter().flat_map(|&column| self.around(column));
            let next = Vec::from_iter(beside.filter_map(|column| raises.remove_entry(&column)));
            for &(column, raise) in &next {
                self.heads[column].iter_mut().for_each(|head| head.height += raise.clamp(0.0, lift));
            }
            ring = next.into_iter().map(|(column, _)| column).collect();
        }
    }

    /// Gives each free column beside `front` the mean height of its neighbours, and returns them.
    fn spread(&mut self, front: &[Column]) -> Vec<Column> {
        let mut next = Vec::from_iter(front.iter().flat_map(|&column| self.around(column)));
        next.retain(|&column| self.heads[column].is_none());
        next.sort_unstable();
        next.dedup();
        let mean = |&column: &Column| {
            let mut beside = self.around(column).filter_map(|other| self.heads[other]).peekable();
            let first = *beside.peek()?;
            let alike = beside.filter(|head| head.sheet == first.sheet);
            let sum: Vec2 = alike.map(|head| Vec2::new(head.height, 1.0)).sum();
            Some(Head { height: sum.x / sum.y, floor: None, ..first })
        };
        let heads = Vec::from_iter(next.iter().map(mean));
        next.iter().zip(heads).for_each(|(&column, head)| self.heads[column] = head);
        next
    }
}

fn precise_height(escape: &mut Escape, grid: &Grid, top: &Top) -> f32 {
    const STRIDE: f32 = 0.2;
    let at = |height: f32| grid.to_local(top.point.with_y(height));
    let mut heights = top.point.y - top.doubt..top.point.y + top.doubt;
    // A rail over a bulwark shelters its own height, though the sea comes in under it.
    let lower = (1..=5).map(|step| top.point.y - STRIDE * step as f32);
    for height in lower.take_while(|&height| !top.is_deep && height > top.floor) {
        if !escape.is_enclosed(at(height)) {
            heights = height - STRIDE..height;
        } else if escape.must_be_dry(at(height)) {
            break;
        }
    }
    let heights = bisect(heights, PRECISION, |height| escape.is_enclosed(at(height)));
    heights.start.midpoint(heights.end)
}
