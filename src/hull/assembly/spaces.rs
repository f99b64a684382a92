//! Joins the regions of all bricks into spaces, and gives each the index and the id that it had before.
//!
//! This is the one step that visits the whole hull. It reads a few numbers from each brick, and no geometry.

use glam::{DAffine3, IVec3, Vec3};

use super::bricks::{Brick, Component};
use super::chunk::{Chunk, Moments};
use super::grid::Grid;
use super::union_find::UnionFind;
use crate::hull::parts::Ids;
use crate::hull::{Bounds, Content, Space};

/// Less air than this is a crevice between parts: a cube of 25 cm, with chunks of 1.5 m.
const LEAST_VOLUME: f64 = 1.0 / 216.0;
/// So is air that is thinner than this, as twice its volume over its area: 6 cm. It is tuned to pass over the ledges
/// outside a ship of lapped planks.
const LEAST_THICKNESS: f64 = 0.04;
/// Air is sea if more than this share of its boundary is open. The shallowest basin has a half.
const MOST_OPEN_SHARE: f64 = 0.53;

pub struct Spaces {
    pub list: Vec<Moments>,
    /// Of the spaces and the solids together.
    pub enclosed: Moments,
    /// The chunks in which a region is now part of something else.
    pub relabelled: Vec<IVec3>,
}

/// What connected air is. A space has no index yet.
fn classify(air: &Component) -> Content {
    let is_crevice = air.moments.volume < LEAST_VOLUME.max(LEAST_THICKNESS * air.area / 2.0);
    match is_crevice {
        true if air.open_area == 0.0 => Content::Solid,
        false if air.open_area <= MOST_OPEN_SHARE * air.area => Content::Space(0),
        _ => Content::Sea,
    }
}

/// Sets the content of every region. `ids` are those of the earlier hull, and become those of the next.
pub fn label(bricks: &mut Grid<Brick>, chunks: &mut Grid<Chunk>, ids: &mut Ids) -> Spaces {
    let (whole_of, wholes) = connect(bricks);
    let mut contents = Vec::from_iter(wholes.iter().map(classify));
    let order = number(&wholes, &contents, ids);
    order.iter().enumerate().for_each(|(index, &whole)| contents[whole] = Content::Space(index));

    let mut enclosed = Moments::default();
    bricks.items().iter().for_each(|brick| enclosed.add(&brick.solid));
    let held = wholes.iter().zip(&contents).filter(|(_, content)| **content != Content::Sea);
    held.for_each(|(whole, _)| enclosed.add(&whole.moments));

    let (mut new, mut relabelled) = (whole_of.into_iter().map(|whole| contents[whole as usize]), Vec::new());
    bricks.extent().chunks().for_each(|place| {
        let (components, mut is_changed) = (&mut bricks[place].components, false);
        for (component, content) in components.iter_mut().zip(&mut new).filter(|(it, new)| it.content != Some(*new)) {
            let space =
                if let Content::Space(space) = content { Some((space, component.moments.volume)) } else { None };
            (component.content, component.overlaps, is_changed) = (Some(content), space.into_iter().collect(), true);
        }
        for at in is_changed.then(|| Brick::chunks(place, chunks.extent()).chunks()).into_iter().flatten() {
            for region in &mut chunks[at].regions {
                let content = components[region.component as usize].content;
                relabelled.extend((std::mem::replace(&mut region.content, content) != content).then_some(at));
            }
        }
    });
    Spaces { list: order.iter().map(|&whole| wholes[whole].moments).collect(), enclosed, relabelled }
}

/// Joins the components of all bricks into wholes. Returns the whole of each component, and the wholes.
fn connect(bricks: &Grid<Brick>) -> (Vec<u32>, Vec<Component>) {
    let (extent, mut count) = (bricks.extent(), 0);
    let next = |brick: &Brick| {
        count += brick.components.len() as u32;
        count - brick.components.len() as u32
    };
    let firsts = Vec::from_iter(bricks.items().iter().map(next));
    let mut sets = UnionFind::new(count as usize);
    extent.chunks().for_each(|place| {
        for (links, step) in bricks[place].links.iter().zip(IVec3::AXES) {
            for [own, next] in links {
                sets.join(firsts[extent.index(place)] + own, firsts[extent.index(place + step)] + next);
            }
        }
    });
    let (whole_of, count) = sets.into_numbers();
    let mut wholes = vec![Component::default(); count];
    let components = bricks.items().iter().flat_map(|brick| &brick.components);
    components.zip(&whole_of).for_each(|(component, &whole)| wholes[whole as usize].add(component));
    (whole_of, wholes)
}

/// The component of each space. An earlier space passes its id to the one that overlaps it most. That keeps its index
/// too, unless there are no longer so many spaces, since a new index means new records for all its chunks.
fn number(components: &[Component], contents: &[Content], ids: &mut Ids) -> Vec<usize> {
    let mut spaces = Vec::from_iter((0..components.len()).filter(|&at| matches!(contents[at], Content::Space(_))));
    spaces.sort_by(|&a, &b| components[b].moments.volume.total_cmp(&components[a].moments.volume));
    let claims = spaces.iter().flat_map(|&at| components[at].overlaps.iter().map(move |&overlap| (at, overlap)));
    let mut claims = Vec::from_iter(claims);
    claims.sort_by(|a, b| b.1.1.total_cmp(&a.1.1));
    let (mut was, mut is_claimed) = (vec![None; components.len()], vec![false; ids.spaces.len()]);
    for (component, (earlier, _)) in claims {
        if was[component].is_none() && !std::mem::replace(&mut is_claimed[earlier], true) {
            was[component] = Some(earlier);
        }
    }

    let mut order = vec![None; spaces.len()];
    spaces.retain(|&at| was[at].and_then(|index| order.get_mut(index)).map(|slot| *slot = Some(at)).is_none());
    let mut movers = spaces.into_iter();
    let order = Vec::from_iter(order.into_iter().filter_map(|slot| slot.or_else(|| movers.next())));
    let earlier_ids = std::mem::take(&mut ids.spaces);
    ids.spaces = order.iter().map(|&at| was[at].map_or_else(|| ids.fresh(), |index| earlier_ids[index])).collect();
    order
}

/// Some cells as a space in the upright frame.
pub fn describe(moments: &Moments, to_upright: DAffine3) -> Space {
    let upright = |point: [f32; 3]| to_upright.transform_point3(Vec3::from(point).into()).as_vec3().into();
    let centroid = moments.moment / moments.volume.max(f64::MIN_POSITIVE);
    Space {
        capacity: (moments.volume * to_upright.matrix3.determinant()) as f32,
        centroid: to_upright.transform_point3(centroid).as_vec3().into(),
        bounds: moments
            .bounds()
            .map_or_else(Bounds::default, |it| Bounds { min: upright(it.min), max: upright(it.max) }),
        surround: Vec::new(),
    }
}
