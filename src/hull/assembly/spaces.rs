//! Joins the regions of all chunks into spaces, and gives each the index and the id that it had before.
//!
//! This is the one step that visits every chunk. It reads a few numbers from each, and no geometry.

use glam::{DAffine3, IVec3, Vec3};
use smallvec::SmallVec;

use super::chunk::{Chunk, Moments, Region};
use super::grid::Grid;
use super::union_find::UnionFind;
use crate::hull::parts::Ids;
use crate::hull::{Bounds, Content, Hull, Space};

/// Less air than this is a crevice between parts: a cube of 25 cm, with chunks of 1.5 m.
const LEAST_VOLUME: f64 = 1.0 / 216.0;
/// So is air that is thinner than this, as twice its volume over its area: 3 cm.
const LEAST_THICKNESS: f64 = 0.02;
/// Air is sea if more than this share of its boundary is open. The shallowest basin has a half.
const MOST_OPEN_SHARE: f64 = 0.53;

pub struct Spaces {
    pub list: Vec<Moments>,
    /// Of the spaces and the solids together.
    pub enclosed: Moments,
    /// The chunks in which a region is now part of something else.
    pub relabelled: Vec<IVec3>,
}

/// Connected regions.
#[derive(Clone, Default)]
struct Component {
    moments: Moments,
    area: f64,
    open_area: f64,
    /// The spaces of the earlier hull that it overlaps, and by how much.
    overlaps: SmallVec<[(usize, f64); 1]>,
}

impl Component {
    /// A space has no index yet.
    fn content(&self) -> Content {
        let is_crevice = self.moments.volume < LEAST_VOLUME.max(LEAST_THICKNESS * self.area / 2.0);
        match is_crevice {
            true if self.open_area == 0.0 => Content::Solid,
            false if self.open_area <= MOST_OPEN_SHARE * self.area => Content::Space(0),
            _ => Content::Sea,
        }
    }
}

/// Sets the content of every region. `ids` are those of the earlier hull, and become those of the next.
pub fn label(chunks: &mut Grid<Chunk>, earlier: &Hull, ids: &mut Ids, to_upright: DAffine3) -> Spaces {
    let mut enclosed = Moments::default();
    // The chunks that have regions, and the number of the first region of every chunk.
    let (mut dry, mut firsts, mut count) = (Vec::new(), Vec::with_capacity(chunks.items().len()), 0);
    chunks.extent().chunks().zip(chunks.items()).for_each(|(place, chunk)| {
        enclosed.add(&chunk.solid);
        dry.extend((!chunk.regions.is_empty()).then_some(place));
        firsts.push(count);
        count += chunk.regions.len() as u32;
    });
    let earlier_space = |region: &Region| match region.content {
        Some(Content::Space(space)) => Some(space),
        Some(_) => None,
        None => earlier.volume.space_at(to_upright.transform_point3(region.core.0.into()).as_vec3().into()),
    };
    let (component_of, components) = connect(chunks, &dry, &firsts, count as usize, earlier_space);

    let mut contents = Vec::from_iter(components.iter().map(Component::content));
    let order = number(&components, &contents, ids);
    order.iter().enumerate().for_each(|(index, &component)| contents[component] = Content::Space(index));
    let held = components.iter().zip(&contents).filter(|(_, content)| **content != Content::Sea);
    held.for_each(|(component, _)| enclosed.add(&component.moments));

    let mut new = component_of.into_iter().map(|component| contents[component as usize]);
    dry.retain(|&place| {
        let regions = chunks[place].regions.iter_mut().zip(&mut new);
        regions.fold(false, |is_changed, (region, content)| {
            (region.content.replace(content) != Some(content)) | is_changed
        })
    });
    Spaces { list: order.iter().map(|&component| components[component].moments).collect(), enclosed, relabelled: dry }
}

/// The component of each region, in the order of the chunks, and the components.
fn connect(
    chunks: &Grid<Chunk>,
    dry: &[IVec3],
    firsts: &[u32],
    count: usize,
    earlier_space: impl Fn(&Region) -> Option<usize>,
) -> (Vec<u32>, Vec<Component>) {
    let first = |place: IVec3| firsts[chunks.extent().index(place)];
    // For each region, the area of the chunk's faces at which it meets dry air, and wet air.
    let (mut sets, mut at_borders) = (UnionFind::new(count), vec![[0.0; 2]; count]);
    for &place in dry {
        let own = first(place);
        for (border, step) in chunks[place].borders.iter().zip(IVec3::AXES) {
            for link in &border.links {
                let pair = [own + link.regions[0], first(place + step) + link.regions[1]];
                pair.into_iter().for_each(|region| at_borders[region as usize][0] += link.area);
                if link.is_open {
                    sets.join(pair[0], pair[1]);
                }
            }
        }
        for (axis, step) in IVec3::AXES.into_iter().enumerate() {
            for (side, owner) in [place, place - step].into_iter().enumerate() {
                for portal in chunks.get(owner).into_iter().flat_map(|chunk| &chunk.borders[axis].portals) {
                    portal.regions[side].into_iter().for_each(|it| at_borders[(own + it) as usize][1] += portal.area);
                }
            }
        }
    }
    let (component_of, count) = sets.into_numbers();
    let mut components = vec![Component::default(); count];
    let regions = dry.iter().flat_map(|&place| &chunks[place].regions);
    for ((region, &component), [shared, open]) in regions.zip(&component_of).zip(at_borders) {
        let Component { moments, area, open_area, overlaps } = &mut components[component as usize];
        moments.add(&region.moments);
        *area += f64::from(region.area - shared);
        *open_area += f64::from(region.open_area + open);
        if let Some(space) = earlier_space(region) {
            match overlaps.iter_mut().find(|overlap| overlap.0 == space) {
                Some(overlap) => overlap.1 += region.moments.volume,
                None => overlaps.push((space, region.moments.volume)),
            }
        }
    }
    (component_of, components)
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
