//! All that a frame knows before it records anything.

use std::collections::HashMap;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::assets::key;
use super::cast::{Actor, EyeFlood, Instance};
use super::detail::Detail;
use super::eye::{Eye, NEAR};
use super::props::Prop;
use super::{Settings, View};
use crate::hull::{Opening, OpeningKind};
use crate::scene::{Motion, Technique, World};

pub struct Stage<'a> {
    pub world: &'a World,
    pub settings: &'a Settings,
    pub eye: Eye,
    /// Those that share an asset stand together.
    pub actors: Vec<Actor<'a>>,
    pub detail: Detail,
    /// Above the sea's surface as it is drawn.
    pub eye_height: f32,
    pub eye_flood: Option<EyeFlood>,
    /// The actor that looks largest. Shadows and foam are finest around it.
    focus: Option<usize>,
}

impl<'a> Stage<'a> {
    pub fn new(world: &'a World, settings: &'a Settings, eye: Eye) -> Self {
        let mut boats: Vec<_> = world.boats.iter().collect();
        // By first appearance and not by address, so that surfaces that tie are drawn alike in every run.
        let places: HashMap<_, _> = world.assets().map(key).zip(0_usize..).collect();
        if places.len() > 1 {
            boats.sort_by_cached_key(|boat| places[&key(&boat.asset)]);
        }
        let actors = boats.into_iter().map(|boat| Actor::new(world, settings, &eye, boat));
        let mut actors: Vec<_> =
            actors.filter(|actor| actor.centre().is_finite() && actor.radius.is_normal()).collect();

        let detail = Detail::new(world, settings.quality, &eye, &actors);
        // A small, far boat rides the waves that are still drawn there, or it would look sunk in the others.
        let crest = world.waves().max_height() as f32;
        for actor in actors.iter_mut().filter(|actor| actor.is_seen && actor.boat.motion == Motion::Float) {
            let share = (2.0 - 40.0 * actor.prominence()).min(1.0);
            if share > 0.0 && crest > 0.25 * eye.pixel() * actor.centre().length() {
                let excess = detail.excess(actor.centre().xz());
                actor.lift += f64::from(share * (excess - excess.clamp(-0.01, 0.01)));
            }
        }
        // A boat just out of view still has its shadow and its wake in it.
        let claim = |&index: &usize| actors[index].prominence() * if actors[index].is_seen { 1.0 } else { 0.1 };
        let focus = (0..actors.len()).max_by(|a, b| claim(a).total_cmp(&claim(b)));
        let surface = world.waves().height(eye.position.xz().into(), world.time);
        let eye_height = (eye.position.y - surface) as f32 - detail.excess(Vec2::ZERO);
        let eye_flood = actors.iter().find_map(|actor| actor.eye_flood(&eye));
        Self { world, settings, eye, actors, detail, eye_height, eye_flood, focus }
    }

    /// The actors of each asset.
    pub fn troupes(&self) -> impl Iterator<Item = &[Actor<'a>]> {
        self.actors.chunk_by(|a, b| key(&a.boat.asset) == key(&b.boat.asset))
    }

    pub fn seen(&self) -> impl Iterator<Item = &Actor<'a>> + Clone {
        self.actors.iter().filter(|actor| actor.is_seen)
    }

    pub fn focus(&self) -> Option<&Actor<'a>> {
        self.focus.map(|index| &self.actors[index])
    }

    pub fn instance(&self, actor: &Actor) -> Instance {
        actor.instance(&self.eye, self.eye_height < 0.0)
    }

    pub fn is_lit(&self) -> bool {
        self.settings.view == View::Color
    }

    pub fn shows_ids(&self) -> bool {
        self.settings.view == View::Id
    }

    pub fn overlays(&self, actor: &Actor) -> impl Iterator<Item = Prop> + use<> {
        let wanted = self.settings.overlays;
        let is_shown = self.is_lit() && actor.is_seen && actor.boat.asset.hull().is_some();
        let props = [(wanted.volume, Prop::Volume), (wanted.lid, Prop::Lid(actor.lid)), (wanted.probes, Prop::Probes)];
        props.into_iter().filter(move |(is_wanted, _)| is_shown && *is_wanted).map(|(_, prop)| prop)
    }

    /// The sea's height over a place, both relative to the eye.
    pub fn sea_height(&self, at: Vec3) -> f32 {
        let place = self.eye.position.xz() + at.xz().as_dvec2();
        (self.world.waves().height(place.into(), self.world.time) - self.eye.position.y) as f32
    }

    /// Whether water may be seen with no surface before it. Only then do shaders measure wet lengths.
    pub fn is_submerged(&self) -> bool {
        let crest = self.world.waves().max_height();
        let is_wet = |actor: &Actor, point: [f32; 3], margin: f32| {
            let point = actor.pose().to_world(point);
            let at = self.eye.relative(point);
            point[1] < crest + f64::from(margin) && at.y < self.sea_height(at) + margin
        };
        let looks_into_water = |actor: &Actor| {
            let asset = &actor.boat.asset;
            let is_under = |opening: &Opening| match opening.kind {
                _ if opening.beyond.is_some() => false,
                OpeningKind::Top => {
                    !actor.floods.iter().any(|flood| flood.swamped) && is_wet(actor, opening.centre, 0.0)
                }
                _ => is_wet(actor, opening.centre, opening.area.sqrt() * actor.boat.pose.scale as f32),
            };
            let has_glass = || !asset.options().translucent.is_empty();
            match asset.hull() {
                Some(hull) => actor.boat.see_through || actor.cabin.is_some() || hull.openings().iter().any(is_under),
                None => has_glass() && is_wet(actor, asset.bounds().centre(), actor.radius),
            }
        };
        // The near plane's corners reach further than its middle.
        let near = NEAR * self.eye.reach.extend(1.0).length();
        self.is_lit()
            && (self.eye_height < 0.02 + near || self.eye_flood.is_some() || self.seen().any(looks_into_water))
    }

    pub fn warnings(&self) -> Vec<String> {
        let is_refused = |actor: &&Actor| {
            self.settings.technique.unwrap_or(actor.boat.technique) == Technique::WindowMask && actor.cabin.is_none()
        };
        let warn = |actor: &Actor| {
            let name = actor.boat.asset.name();
            format!("{name}: window-mask needs the camera inside a cabin with windows, so the boat is drawn as `none`")
        };
        self.troupes().filter_map(|troupe| troupe.iter().find(is_refused)).map(warn).collect()
    }
}
