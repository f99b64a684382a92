//! Joins the patches of all chunks into openings. Only those that an edit touches are joined and outlined again.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use glam::{DAffine3, IVec3, Vec3};
use rayon::prelude::*;

use super::chunk::{Chunk, Moments};
use super::grid::Grid;
use super::lengths::CRACK;
use super::lids::Lid;
use super::merge;
use super::occupancy::Occupancy;
use super::patches::Patch;
use crate::hull::bake::groups::connected;
use crate::hull::bake::openings::{Cap, END_SHARE, TOP_SHARE, UPWARD};
use crate::hull::parts::Ids;
use crate::hull::{Bounds, Hull, Opening, OpeningKind};

/// A smaller hole is where two cracks cross: 3 cm square, with chunks of 1.5 m.
const LEAST_AREA: f32 = 9.0 * CRACK * CRACK;

/// A patch, by its chunk and its index there.
type Member = (IVec3, usize);

/// Patches that touch.
#[derive(Clone)]
pub struct Hole {
    members: Vec<Member>,
    pub bounds: Bounds,
    cap: Arc<Cap>,
    /// Its area as seen along each axis.
    facing: Vec3,
    /// Its id is `None` until it has been named. It has no description if it is too small to count.
    pub id: Option<u32>,
    pub opening: Option<Opening>,
    pub lid: Option<Lid>,
}

#[derive(Clone, Default)]
pub struct Openings {
    /// Only chunks that have some are listed.
    pub patches: HashMap<IVec3, Vec<Patch>>,
    /// Largest first.
    pub holes: Vec<Hole>,
}

impl Openings {
    /// Follows a change to some chunks.
    pub fn update(&mut self, changed: &[IVec3], chunks: &Grid<Chunk>, to_upright: DAffine3) {
        let (mut stale, mut loose) = (HashSet::default(), Vec::<Member>::new());
        for &place in changed {
            let (mut new, old) = (Patch::all_in(place, chunks), self.patches.remove(&place).unwrap_or_default());
            if new.len() == old.len() && new.iter().zip(&old).all(|(new, old)| new.is_same(old)) {
                new.iter_mut().zip(old).for_each(|(new, old)| new.is_exit = old.is_exit);
            } else {
                stale.insert(place);
                loose.extend((0..new.len()).map(|index| (place, index)));
            }
            self.patches.extend((!new.is_empty()).then_some((place, new)));
        }
        let patch = |&(place, index): &Member| &self.patches[&place][index];
        let new = Vec::from_iter(loose.iter().map(patch));
        let is_touched = |hole: &mut Hole| {
            let joins = |new: &&Patch| {
                new.sides == (hole.cap.space, hole.cap.beyond)
                    && new.bounds.meets(&hole.bounds)
                    && hole.members.iter().any(|member| patch(member).bounds.meets(&new.bounds))
            };
            !stale.is_empty() && (hole.members.iter().any(|member| stale.contains(&member.0)) || new.iter().any(joins))
        };
        for hole in self.holes.extract_if(.., is_touched) {
            loose.extend(hole.members.into_iter().filter(|member| !stale.contains(&member.0)));
        }

        loose.sort_unstable_by_key(|&(place, index)| (place.to_array(), index));
        let boxes = Vec::from_iter(loose.iter().map(|member| patch(member).bounds));
        let groups = connected(&boxes, |a, b| patch(&loose[a]).sides == patch(&loose[b]).sides);
        let hole = |group: Vec<usize>| {
            let members = Vec::from_iter(group.into_iter().map(|at| loose[at]));
            Hole::new(&Vec::from_iter(members.iter().map(patch)), members, to_upright)
        };
        self.holes.par_extend(groups.into_par_iter().map(hole));
        let area = |hole: &Hole| hole.opening.as_ref().map_or(0.0, |it| it.area);
        self.holes.sort_by(|a, b| area(b).total_cmp(&area(a)));
    }

    /// Tells windows from open ends, which depends on their spaces. Returns the chunks whose exits have changed.
    pub fn classify(&mut self, spaces: &[Moments]) -> Vec<IVec3> {
        let mut changed = Vec::new();
        for hole in &mut self.holes {
            let Some(opening) = &mut hole.opening else { continue };
            let (before, space) = (opening.kind, &spaces[opening.space as usize]);
            if matches!(before, OpeningKind::Window | OpeningKind::End) {
                let swept = hole.facing.dot(space.bounds().unwrap_or_default().size().into());
                opening.kind =
                    if swept > END_SHARE * space.volume as f32 { OpeningKind::End } else { OpeningKind::Window };
            }
            let is_exit = opening.kind != OpeningKind::Window;
            for &(place, index) in hole.members.iter().filter(|_| hole.id.is_none() || opening.kind != before) {
                let patch = self.patches.get_mut(&place).map(|patches| &mut patches[index]);
                changed.extend(patch.filter(|it| it.is_exit != is_exit).map(|it| (it.is_exit = is_exit, place).1));
            }
        }
        changed
    }

    /// Brings the lids up to date with parts that came or went in some boxes, and with the chunks that changed.
    pub fn update_lids(&mut self, edits: &[Bounds], changed: &[IVec3], chunks: &Grid<Chunk>, occupancy: &Occupancy) {
        for Hole { lid, cap, id, .. } in &mut self.holes {
            let Some(lid) = lid else { continue };
            let has_moved = (id.is_none() || edits.iter().any(|edit| lid.is_over(edit))) && lid.measure(cap, occupancy);
            if has_moved || changed.iter().any(|&place| lid.layer().holds(place)) {
                lid.slice(cap.space, chunks);
            }
        }
    }

    /// Gives each new opening the id of the one that it takes the place of in the earlier hull, or else a fresh one.
    /// `ids` are those of that hull, and become those of the next.
    pub fn name(&mut self, earlier: &Hull, ids: &mut Ids) {
        if self.holes.iter().any(|hole| hole.id.is_none()) {
            let kept = HashSet::from_iter(self.holes.iter().filter_map(|hole| hole.id));
            let around = |it: &Opening| it.pane.bounds().unwrap_or_default().padded(CRACK * earlier.volume.cell);
            let gone = earlier.openings.iter().zip(&ids.openings).filter(|(_, id)| !kept.contains(id));
            let mut gone = Vec::from_iter(gone.map(|(opening, &id)| (opening, around(opening), id)));
            for Hole { id, opening, .. } in self.holes.iter_mut().filter(|hole| hole.id.is_none()) {
                let Some(new) = opening else { continue };
                let (bounds, centre) = (around(new), Vec3::from(new.centre));
                let near = (0..gone.len())
                    .filter(|&at| gone[at].1.meets(&bounds) && gone[at].0.beyond.is_some() == new.beyond.is_some());
                // A hole in a deep hold lies within the box of its open top, but has nothing like its size.
                let misfit = |at: &usize| {
                    centre.distance(gone[*at].0.centre.into()) + (gone[*at].0.area.sqrt() - new.area.sqrt()).abs()
                };
                let best = near.min_by(|a, b| misfit(a).total_cmp(&misfit(b)));
                *id = Some(best.map_or_else(|| ids.fresh(), |at| gone.swap_remove(at).2));
            }
        }
        ids.openings = self.holes.iter().filter_map(|hole| hole.id).collect();
    }
}

impl Hole {
    fn new(patches: &[&Patch], members: Vec<Member>, to_upright: DAffine3) -> Self {
        let pieces = Vec::from_iter(patches.iter().flat_map(|patch| &patch.polygons).cloned());
        let (mut area, mut upward, mut facing) = (0.0, 0.0, Vec3::ZERO);
        for (piece, normal) in pieces.iter().map(|(polygon, normal)| (polygon.area(), normal)) {
            (area, facing) = (area + piece, facing + normal.abs() * piece);
            upward += if normal.y > UPWARD { piece } else { 0.0 };
        }
        let (space, beyond) = patches[0].sides;
        let kind = match beyond {
            Some(_) => OpeningKind::Doorway,
            None if upward > TOP_SHARE * area => OpeningKind::Top,
            None => OpeningKind::Window,
        };
        let cap = Cap { space, beyond, kind, polygons: merge::rows(pieces.clone()) };
        let (opening, lid) = rayon::join(
            || (area > LEAST_AREA).then(|| cap.describe_in(to_upright, CRACK)),
            || (area > LEAST_AREA && kind == OpeningKind::Top).then(|| Lid::new(&cap, &pieces)),
        );
        let bounds = patches.iter().map(|patch| patch.bounds).reduce(Bounds::union).unwrap_or_default();
        Self { members, bounds, cap: Arc::new(cap), facing, id: None, opening, lid }
    }
}
