//! The sea and its mask alone, with a water shader so cheap that it hides nothing.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use ash::vk;
use dryhull::gpu::{Attachment, Buffer, Commands, Frames, Gpu, Image, ImageDesc, Owned};
use dryhull::mask::{Boat, Host, HullId, LidKind, LidPipeline, LidView, Mask, MaskOptions, Target};
use dryhull::scene::{Asset, World};
use gpu_allocator::MemoryLocation;

use super::clip_texture::ClipTexture;
use super::engine::{Engine, Instanced, spirv};
use super::hull_loop::HullLoop;
use super::tiles::Tiles;
use super::timing::Timer;
use super::view::{Placed, View};

/// A way to mask the bare sea.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    None,
    /// Each tile is drawn as `Fleet::cover` advises.
    Volume,
    /// Every fragment runs the include, as in a host that only adds the one line.
    VolumeUntiled,
    /// The same with the second line, in the vertex shader.
    VolumeHinted,
    DepthLid,
    Loop,
    ClipTexture,
}

impl Method {
    pub const ALL: [Self; 7] = [
        Self::None,
        Self::VolumeUntiled,
        Self::VolumeHinted,
        Self::Volume,
        Self::DepthLid,
        Self::Loop,
        Self::ClipTexture,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Volume => "volume",
            Self::VolumeUntiled => "volume-untiled",
            Self::VolumeHinted => "volume-hinted",
            Self::DepthLid => "depth-lid",
            Self::Loop => "loop",
            Self::ClipTexture => "clip-texture",
        }
    }
}

/// What one frame's sea cost.
pub struct Cost {
    /// The device's time for the mask's uploads and passes, and for the sea.
    pub device: Duration,
    /// The CPU's time to update and record them.
    pub record: Duration,
}

pub struct Bare {
    // Dropped first, which waits for the device to finish with the rest.
    frames: Frames,
    engine: Engine,
    color: Image,
    depth: Image,
    boats: Vec<Placed>,
    solids: Instanced,
    solid: Owned<vk::Pipeline>,
    sea: Sea,
    mask: Mask,
    hulls: Vec<HullId>,
    lids: LidPipeline,
    hull_loop: HullLoop,
    clip_texture: ClipTexture,
}

struct Sea {
    tiles: Tiles,
    vertices: Buffer,
    /// Every method's indices are in the same kind of memory, whether or not they change.
    every_tile: Buffer,
    by_cover: Buffer,
    /// The indices of the tiles that need no mask, and of those that do.
    sorted: [Vec<u32>; 2],
    plain: Owned<vk::Pipeline>,
    masked: Owned<vk::Pipeline>,
    hinted: Owned<vk::Pipeline>,
}

impl Bare {
    /// With `id`, the picture has the colours that the reference judges.
    pub fn new(gpu: &Arc<Gpu>, world: &World, samples: u32, id: bool) -> Result<Self> {
        let assets: Vec<Arc<Asset>> = world.assets().cloned().collect();
        let (boats, view) = (Placed::all(world, &assets), View::new(world));
        let host = Host::new(gpu.instance(), gpu.physical_device(), gpu.device());
        let mut mask = unsafe { Mask::new(&host, &MaskOptions::default()) }?;
        let hulls =
            assets.iter().map(|asset| Ok(mask.add_hull(asset.require_hull()?.clone())?)).collect::<Result<_>>()?;

        let engine = unsafe { Engine::new(gpu, mask.set_layout(), view, samples, id) }?;
        let (formats, mut frames) = (engine.formats, Frames::new(gpu)?);
        let image = |name, format, usage| {
            Image::new(gpu, name, ImageDesc { samples, ..ImageDesc::new(world.size, format, usage) })
        };
        let colors = [formats.color];
        let target = Target {
            samples: vk::SampleCountFlags::from_raw(samples),
            reversed_z: true,
            ..Target::new(&colors, formats.depth)
        };

        let mut commands = unsafe { frames.begin() }?;
        let meshes: Vec<_> = assets.iter().map(|asset| asset.model().mesh.clone()).collect();
        let (mut solids, frustum) = (Instanced::new(&engine, &mut commands, &meshes, boats.len())?, view.frustum());
        solids.place(
            boats
                .iter()
                .filter(|boat| frustum.sees(boat.centre, boat.radius))
                .map(|boat| (boat.hull, boat.instance(0))),
        );
        let mut bare = Self {
            color: image(
                "colour",
                formats.color,
                vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::TRANSFER_SRC,
            )?,
            depth: image("depth", formats.depth, vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT)?,
            solid: engine.pipeline(
                "boats",
                [spirv!("boat.vert"), spirv!("boat.frag")],
                formats,
                vk::CullModeFlags::NONE,
            )?,
            sea: Sea::new(&engine, &mut commands)?,
            lids: unsafe { mask.lid_pipeline(LidKind::Depth, &target) }?,
            hull_loop: HullLoop::new(&engine, boats.len())?,
            clip_texture: ClipTexture::new(&engine, &mut commands, &assets, boats.len())?,
            frames,
            engine,
            boats,
            solids,
            mask,
            hulls,
        };
        bare.finish(commands)?;
        Ok(bare)
    }

    /// Draws the boats, and then times the sea with all that its mask does in a frame.
    pub fn draw(&mut self, method: Method, timer: &Timer) -> Result<Cost> {
        let commands = unsafe { self.frames.begin() }?;
        self.begin_pass(&commands, Some(vk::ClearValue::default()));
        self.solids.draw(&self.engine, &commands, &self.solid);
        commands.end_rendering();
        self.finish(commands)?;

        let mut commands = unsafe { self.frames.begin() }?;
        commands.begin_label("sea and mask");
        let record = timer.time(|| self.record(&commands, method))?;
        commands.end_label();
        let waited = timer.time(|| self.finish(commands))?;
        // A driver on the CPU is timed on the CPU, since its timestamps need not bracket its threads.
        let stamped = self.frames.times().first().filter(|_| !self.engine.gpu.info().is_software());
        Ok(Cost { device: stamped.map_or(waited, |pass| pass.time), record })
    }

    /// About how long a frame of the loop would take, from trials with a few boats. With thousands
    /// it takes minutes on some drivers, and a GPU's watchdog would end it.
    pub fn loop_forecast(&mut self, timer: &Timer) -> Result<Duration> {
        const FEW: usize = 64;
        let mut trial = |cap| {
            self.hull_loop.cap = cap;
            // The first draw may compile the shader.
            let time = self.draw(Method::Loop, timer)?.device.min(self.draw(Method::Loop, timer)?.device);
            self.hull_loop.cap = usize::MAX;
            anyhow::Ok(time)
        };
        let (base, few) = (trial(0)?, trial(FEW)?);
        let frustum = self.engine.view.frustum();
        let seen = self.boats.iter().filter(|boat| frustum.sees(boat.centre, boat.radius)).count();
        Ok(base + few.saturating_sub(base).mul_f64(seen.max(FEW) as f64 / FEW as f64))
    }

    /// The last frame's pixels. It must have one sample.
    pub fn picture(&mut self) -> Result<Vec<u8>> {
        let bytes = 4 * self.color.desc.size.iter().product::<u32>() as usize;
        let buffer = Buffer::new(
            &self.engine.gpu,
            "picture",
            bytes,
            vk::BufferUsageFlags::TRANSFER_DST,
            MemoryLocation::GpuToCpu,
        )?;
        let commands = unsafe { self.frames.begin() }?;
        commands.download_image(&self.color, &buffer);
        self.finish(commands)?;
        Ok(buffer.read().to_vec())
    }

    fn record(&mut self, commands: &Commands, method: Method) -> Result<()> {
        const SLOT: usize = 0;
        if !matches!(method, Method::None | Method::ClipTexture) {
            let lid = (method == Method::DepthLid).then_some(LidKind::Depth.into());
            let boat =
                |boat: &Placed| Boat { volume: lid.is_none(), lid, ..Boat::new(self.hulls[boat.hull], boat.transform) };
            self.mask.set_boats([0.0; 3], self.boats.iter().map(boat))?;
            let set = unsafe { self.mask.prepare(commands.raw(), SLOT) }?;
            unsafe { commands.bind_set(&self.engine.layout, 0, set) };
        }
        match method {
            Method::Volume => self.sea.sort(&self.mask),
            Method::Loop => self.hull_loop.update(&self.engine, &self.boats),
            Method::ClipTexture => self.clip_texture.draw(&self.engine, commands, &self.boats),
            _ => {}
        }

        self.begin_pass(commands, None);
        let Self { engine, sea, .. } = &*self;
        if method == Method::DepthLid {
            let [width, height] = self.color.desc.size;
            let view = LidView {
                view_projections: &[engine.view.view_projection.to_cols_array_2d()],
                viewport: vk::Viewport::default().width(width as f32).height(height as f32).max_depth(1.0),
                scissor: vk::Extent2D { width, height }.into(),
            };
            unsafe { self.mask.draw_lids(commands.raw(), SLOT, &self.lids, &view) }?;
        }
        match method {
            Method::None | Method::DepthLid | Method::Volume => engine.bind(commands, &sea.plain),
            Method::VolumeUntiled => engine.bind(commands, &sea.masked),
            Method::VolumeHinted => engine.bind(commands, &sea.hinted),
            Method::Loop => self.hull_loop.bind(engine, commands),
            Method::ClipTexture => self.clip_texture.bind(engine, commands),
        }
        commands.bind_vertices(&sea.vertices);
        if method == Method::Volume {
            let [all, masked] = sea.sorted.each_ref().map(|indices| indices.len() as u32);
            commands.bind_indices(&sea.by_cover);
            commands.draw_indexed(0..all - masked, 0..1);
            commands.bind_pipeline(&sea.masked);
            commands.draw_indexed(all - masked..all, 0..1);
        } else {
            commands.bind_indices(&sea.every_tile);
            commands.draw_indexed(0..(sea.every_tile.size() / size_of::<u32>()) as u32, 0..1);
        }
        commands.end_rendering();
        Ok(())
    }

    fn begin_pass(&self, commands: &Commands, clear: Option<vk::ClearValue>) {
        commands.begin_rendering(
            Some(Attachment { image: &self.color, clear }),
            Some(Attachment { image: &self.depth, clear }),
        );
    }

    fn finish(&mut self, commands: Commands) -> Result<()> {
        unsafe { self.frames.submit(commands, None, None) }?;
        Ok(self.frames.wait()?)
    }
}

impl Sea {
    fn new(engine: &Engine, commands: &mut Commands) -> Result<Self> {
        let tiles = Tiles::new(&engine.view);
        let indices = || Buffer::with(&engine.gpu, "sea indices", &tiles.indices, vk::BufferUsageFlags::INDEX_BUFFER);
        let [masked, hinted] = match engine.formats.samples {
            1 => [spirv!("volume.frag"), spirv!("hinted.frag")],
            _ => [spirv!("volume_msaa.frag"), spirv!("hinted_msaa.frag")],
        };
        let hinted = [spirv!("sea_hinted.vert"), hinted];
        Ok(Self {
            vertices: commands.upload_buffer("sea vertices", &tiles.vertices, vk::BufferUsageFlags::VERTEX_BUFFER)?,
            every_tile: indices()?,
            by_cover: indices()?,
            sorted: Default::default(),
            plain: engine.sea_pipeline("sea", spirv!("plain.frag"))?,
            masked: engine.sea_pipeline("masked sea", masked)?,
            hinted: engine.pipeline("hinted sea", hinted, engine.formats, vk::CullModeFlags::NONE)?,
            tiles,
        })
    }

    /// Afterwards the first list holds both, with the masked tiles last.
    fn sort(&mut self, mask: &Mask) {
        self.sorted.iter_mut().for_each(Vec::clear);
        self.tiles.sort(mask.fleet(), &mut self.sorted);
        let [plain, masked] = &mut self.sorted;
        plain.extend_from_slice(masked);
        self.by_cover.write(0, plain);
    }
}
