//! The frame context: the camera, the boats and the sea's level of detail, worked out before anything is recorded.

use std::collections::HashMap;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::eye::{Eye, NEAR};
use super::helper_mesh::HelperMesh;
use super::instance::{EyeFlood, Instance, InstanceData, asset_key};
use super::sea_lod::SeaLod;
use super::{Settings, View};
use crate::hull::{Opening, OpeningKind};
use crate::scene::{Motion, Technique, World};

/// A floating boat whose radius is under this share of its distance is lifted fully onto the waves as they are drawn.
/// At twice this it is left where the simulation has it, since the drawn waves are close to exact there.
const FAR_BOAT_SIZE: f32 = 0.025;
/// Waves lower than this many pixels cannot make a boat look sunk.
const MIN_CREST_PIXELS: f32 = 0.25;
/// The error of the drawn sea, in metres, that needs no lift. It is what high quality promises near the eye.
const SEA_ERROR: f32 = 0.01;
/// A boat out of view is the focus only if it looks ten times as large as any in view.
const HIDDEN_FOCUS_WEIGHT: f32 = 0.1;
/// The eye counts as submerged from this far above the surface, in metres: twice [`SEA_ERROR`].
const SURFACE_MARGIN: f32 = 0.02;
/// An opening faces a point if the cosine to it is over this. Two ports in one wall have none but for rounding.
const LEAST_FACING: f32 = 0.02;
/// Each pair of a room's openings is tested in every frame, if it has no more than this many.
const MOST_OPENINGS: usize = 100;

/// What every pass reads. Positions in it are relative to the eye.
pub struct FrameContext<'a> {
    pub world: &'a World,
    pub settings: &'a Settings,
    pub eye: Eye,
    /// Sorted so that those with the same asset are adjacent.
    pub instances: Vec<Instance<'a>>,
    pub sea_lod: SeaLod,
    /// The eye's height above the sea's surface as it is drawn. Negative under water.
    pub eye_height: f32,
    pub eye_flood: Option<EyeFlood>,
    /// The instance that looks largest. Shadows and foam are finest around it.
    focus: Option<usize>,
}

impl<'a> FrameContext<'a> {
    pub fn new(world: &'a World, settings: &'a Settings, eye: Eye) -> Self {
        let mut boats: Vec<_> = world.boats.iter().collect();
        // By first appearance and not by address, so that surfaces that tie are drawn alike in every run.
        let places: HashMap<_, _> = world.assets().map(asset_key).zip(0_usize..).collect();
        if places.len() > 1 {
            boats.sort_by_cached_key(|boat| places[&asset_key(&boat.asset)]);
        }
        let instances = boats.into_iter().map(|boat| Instance::new(world, settings, &eye, boat));
        let mut instances: Vec<_> =
            instances.filter(|instance| instance.centre().is_finite() && instance.radius.is_normal()).collect();

        let sea_lod = SeaLod::new(world, settings.quality, &eye, &instances);
        // A small, far boat rides the waves that are still drawn there, or it would look sunk in the others.
        let crest = world.waves().max_height() as f32;
        for instance in
            instances.iter_mut().filter(|instance| instance.is_visible && instance.boat.motion == Motion::Float)
        {
            let share = (2.0 - instance.angular_size() / FAR_BOAT_SIZE).min(1.0);
            if share > 0.0 && crest > MIN_CREST_PIXELS * eye.pixel() * instance.centre().length() {
                let excess = sea_lod.excess(instance.centre().xz());
                instance.lift += f64::from(share * (excess - excess.clamp(-SEA_ERROR, SEA_ERROR)));
            }
        }
        // A boat just out of view still has its shadow and its wake in it.
        let priority = |&index: &usize| {
            instances[index].angular_size() * if instances[index].is_visible { 1.0 } else { HIDDEN_FOCUS_WEIGHT }
        };
        let focus = (0..instances.len()).max_by(|a, b| priority(a).total_cmp(&priority(b)));
        let surface = world.waves().height(eye.position.xz().into(), world.time);
        let eye_height = (eye.position.y - surface) as f32 - sea_lod.excess(Vec2::ZERO);
        let eye_flood = instances.iter().find_map(|instance| instance.eye_flood(&eye));
        Self { world, settings, eye, instances, sea_lod, eye_height, eye_flood, focus }
    }

    /// The instances in groups that share an asset, and so can share instanced draws.
    pub fn batches(&self) -> impl Iterator<Item = &[Instance<'a>]> {
        self.instances.chunk_by(|a, b| asset_key(&a.boat.asset) == asset_key(&b.boat.asset))
    }

    pub fn visible(&self) -> impl Iterator<Item = &Instance<'a>> + Clone {
        self.instances.iter().filter(|instance| instance.is_visible)
    }

    pub fn focus(&self) -> Option<&Instance<'a>> {
        self.focus.map(|index| &self.instances[index])
    }

    pub fn instance_data(&self, instance: &Instance) -> InstanceData {
        instance.data(&self.eye, self.eye_height < 0.0)
    }

    /// Whether this is the colour picture. Other views draw flat ids.
    pub fn is_lit(&self) -> bool {
        self.settings.view == View::Color
    }

    pub fn shows_ids(&self) -> bool {
        self.settings.view == View::Id
    }

    /// The meshes that the settings ask to draw over a boat.
    pub fn overlays(&self, instance: &Instance) -> impl Iterator<Item = HelperMesh> + use<> {
        let wanted = self.settings.overlays;
        let is_shown = self.is_lit() && instance.is_visible && instance.boat.asset.hull().is_some();
        let helpers = [
            (wanted.volume, HelperMesh::Volume),
            (wanted.lid, HelperMesh::Lid(instance.lid)),
            (wanted.probes, HelperMesh::Probes),
        ];
        helpers.into_iter().filter(move |(is_wanted, _)| is_shown && *is_wanted).map(|(_, helper)| helper)
    }

    /// The sea's height over a place, both relative to the eye.
    pub fn sea_height(&self, at: Vec3) -> f32 {
        let place = self.eye.position.xz() + at.xz().as_dvec2();
        (self.world.waves().height(place.into(), self.world.time) - self.eye.position.y) as f32
    }

    /// Whether a ray may pass through water without first meeting a drawn surface, as from a diver's eye or through a
    /// sunk window. Only then do shaders measure how much of each ray is in water, to fog it.
    pub fn is_submerged(&self) -> bool {
        let crest = self.world.waves().max_height();
        let is_wet = |instance: &Instance, point: [f32; 3], margin: f32| {
            let point = instance.pose().to_world(point);
            let at = self.eye.relative(point);
            point[1] < crest + f64::from(margin) && at.y < self.sea_height(at) + margin
        };
        let looks_into_water = |instance: &Instance| {
            let asset = &instance.boat.asset;
            let is_under = |opening: &Opening| match opening.kind {
                _ if opening.beyond.is_some() => false,
                OpeningKind::Top => {
                    !instance.floods.iter().any(|flood| flood.swamped) && is_wet(instance, opening.centre, 0.0)
                }
                _ => is_wet(instance, opening.centre, opening.area.sqrt() * instance.boat.pose.scale as f32),
            };
            let has_glass = || !asset.options().translucent.is_empty();
            match asset.hull() {
                Some(hull) => {
                    instance.boat.see_through || instance.cabin.is_some() || hull.openings().iter().any(is_under)
                }
                None => has_glass() && is_wet(instance, asset.bounds().centre(), instance.radius),
            }
        };
        self.is_lit()
            && (self.eye_height < SURFACE_MARGIN + self.near_reach()
                || self.eye_flood.is_some()
                || self.visible().any(looks_into_water))
    }

    /// Whether a ray may pass through a hull's air under the sea. A diver's cannot, among opaque boats whose openings are
    /// all above the crests, so its fog needs no search for hulls.
    pub fn may_see_sunk_air(&self) -> bool {
        let crest = self.world.waves().max_height() + f64::from(SURFACE_MARGIN);
        let lets_sight_in = |instance: &Instance| {
            let (boat, options) = (instance.boat, instance.boat.asset.options());
            let is_low = |opening: &Opening| {
                opening.beyond.is_none() && opening.rim.iter().any(|&point| instance.pose().to_world(point)[1] < crest)
            };
            instance.centre().length() < instance.radius + self.near_reach()
                || boat.see_through
                || !(options.translucent.is_empty() && options.shapes.is_empty() && options.dry_mesh.is_none())
                || boat.asset.hull().is_some_and(|hull| hull.openings().iter().any(is_low))
        };
        self.eye_height > -SURFACE_MARGIN - self.near_reach()
            || self.instances.iter().filter(|instance| instance.is_masked()).any(lets_sight_in)
    }

    /// The dry space that the eye is in, with its boat's place in the mask, unless a ray could leave it for the sea and
    /// come back. That takes two openings that face each other across the water.
    pub fn eye_room(&self) -> Option<[u32; 2]> {
        let in_mask =
            self.instances.iter().filter(|it| it.is_masked()).filter_map(|it| Some((it, it.boat.asset.hull()?)));
        (0..).zip(in_mask).find_map(|(boat, (instance, hull))| {
            let is_plain = instance.floods.is_empty() && instance.boat.asset.options().shapes.is_empty();
            if !is_plain || instance.technique != Technique::Volume || instance.centre().length() > instance.radius {
                return None;
            }
            let space = hull.volume().space_at(instance.pose().to_upright(self.eye.position.into()))? as u32;
            let outer = Vec::from_iter(hull.openings().iter().filter(|it| it.space == space && it.beyond.is_none()));
            let faces = |from: &Opening, to: &Opening| {
                (Vec3::from(to.centre) - Vec3::from(from.centre)).normalize_or_zero().dot(from.normal.into())
                    > LEAST_FACING
            };
            let is_sure =
                outer.len() <= MOST_OPENINGS && outer.iter().all(|a| !outer.iter().any(|b| faces(a, b) && faces(b, a)));
            is_sure.then_some([boat, space])
        })
    }

    /// How far the near plane's corners are from the eye.
    fn near_reach(&self) -> f32 {
        NEAR * self.eye.reach.extend(1.0).length()
    }

    pub fn warnings(&self) -> Vec<String> {
        let is_refused = |instance: &&Instance| {
            self.settings.technique.unwrap_or(instance.boat.technique) == Technique::WindowMask
                && instance.cabin.is_none()
        };
        let warn = |instance: &Instance| {
            let name = instance.boat.asset.name();
            format!("{name}: window-mask needs the camera inside a cabin with windows, so the boat is drawn as `none`")
        };
        self.batches().filter_map(|batch| batch.iter().find(is_refused)).map(warn).collect()
    }
}
