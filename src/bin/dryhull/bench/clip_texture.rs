//! The second baseline, Crest's method: seven camera-centred, top-down cascades of 384x384 R8, the
//! finest 32 m across, redrawn each frame. Each boat's convex hull is drawn twice with what is above
//! the sea dropped: back faces write 1, then front faces write 0.
//!
//! To be as quick as the method allows, all cascades share one pass and one instanced draw a hull,
//! and a boat is drawn only if it is in view, and only into the cascades that are sampled near it.

use std::sync::Arc;

use anyhow::Result;
use ash::vk;
use dryhull::gpu::{Access, Attachment, Commands, Formats, Image, ImageDesc, Owned};
use dryhull::hull::Mesh;
use dryhull::scene::Asset;
use glam::Vec3Swizzles;

use super::engine::{Engine, IMAGE_SET, Instanced, spirv};
use super::view::Placed;

/// As in `cascades.glsl`.
const CASCADES: u32 = 7;
const TEXELS: u32 = 384;
const FINEST_WIDTH: f32 = 32.0;

pub struct ClipTexture {
    /// For back faces, then for front faces.
    casters: [Owned<vk::Pipeline>; 2],
    sea: Owned<vk::Pipeline>,
    hulls: Instanced,
    image: Image,
    set: vk::DescriptorSet,
    _sampler: Owned<vk::Sampler>,
}

impl ClipTexture {
    pub fn new(engine: &Engine, commands: &mut Commands, assets: &[Arc<Asset>], boats: usize) -> Result<Self> {
        let convex: Vec<Mesh> = assets.iter().map(|asset| convex_hull(&asset.model().mesh)).collect();
        let hulls = Instanced::new(engine, commands, &convex, boats * CASCADES as usize)?;
        let (color, none) = (vk::Format::R8_UNORM, vk::Format::UNDEFINED);
        let usage = vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::SAMPLED;
        let image = Image::new(&engine.gpu, "cascades", ImageDesc::new([TEXELS, CASCADES * TEXELS], color, usage))?;
        let info = vk::SamplerCreateInfo::default()
            .mag_filter(vk::Filter::LINEAR)
            .min_filter(vk::Filter::LINEAR)
            .address_mode_u(vk::SamplerAddressMode::CLAMP_TO_EDGE)
            .address_mode_v(vk::SamplerAddressMode::CLAMP_TO_EDGE);
        let sampler = unsafe { Owned::<vk::Sampler>::new(&engine.gpu, "cascades", &info) }?;
        let set = engine.image_set(&image, &sampler)?;

        let formats = Formats { color, depth: none, stencil: none, samples: 1 };
        let caster =
            |cull| engine.pipeline("clip hull", [spirv!("clip_hull.vert"), spirv!("clip_hull.frag")], formats, cull);
        let casters = [caster(vk::CullModeFlags::FRONT)?, caster(vk::CullModeFlags::BACK)?];
        Ok(Self {
            casters,
            sea: engine.sea_pipeline("clip", spirv!("clip.frag"))?,
            hulls,
            image,
            set,
            _sampler: sampler,
        })
    }

    pub fn draw(&mut self, engine: &Engine, commands: &Commands, boats: &[Placed]) {
        let frustum = engine.view.frustum();
        let seen = boats.iter().filter(|boat| frustum.sees(boat.centre, boat.radius));
        self.hulls.place(seen.flat_map(|boat| {
            let away = (boat.centre - engine.view.eye).xz().abs().max_element();
            let is_sampled = move |&cascade: &u32| {
                let reach = FINEST_WIDTH / 2.0 * (1 << cascade) as f32;
                away - boat.radius < reach && (cascade == 0 || away + boat.radius > 0.49 * reach)
            };
            (0..CASCADES).filter(is_sampled).map(|cascade| (boat.hull, boat.instance(cascade)))
        }));
        commands.begin_rendering(Some(Attachment { image: &self.image, clear: Some(<_>::default()) }), None);
        self.casters.iter().for_each(|caster| self.hulls.draw(engine, commands, caster));
        commands.end_rendering();
        commands.transition(&self.image, Access::SAMPLED);
    }

    pub fn bind(&self, engine: &Engine, commands: &Commands) {
        engine.bind(commands, &self.sea);
        unsafe { commands.bind_set(&engine.layout, IMAGE_SET, self.set) };
    }
}

fn convex_hull(mesh: &Mesh) -> Mesh {
    let points: Vec<_> = mesh.positions.iter().map(|&position| position.into()).collect();
    let (positions, triangles) = rapier3d::parry::transformation::convex_hull(&points);
    Mesh { positions: positions.into_iter().map(Into::into).collect(), triangles }
}
