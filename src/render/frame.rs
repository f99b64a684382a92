//! One frame, from top to bottom.

use std::sync::Arc;

use ash::vk;

use super::assets::Assets;
use super::bindings::Bindings;
use super::constants::MASK_SET;
use super::context::FrameContext;
use super::eye::Eye;
use super::globals::Globals;
use super::mask_host::MaskHost;
use super::passes::foam::FoamMap;
use super::passes::output::Output;
use super::passes::shadows::Cascades;
use super::passes::{flood, lids, output, overlays, reflection, refraction, sea, sky, solids, spray, window};
use super::pipelines::{Pipelines, Variant};
use super::recorder::{Recorded, Recorder};
use super::sea_lod::DrawnWave;
use super::stream::StreamBuffer;
use super::targets::{Targets, TargetsDesc, cleared, cleared_to};
use super::{Draw, Quality, RenderError, Settings, grid};
use crate::gpu::{Access, Buffer, Commands, FRAMES_IN_FLIGHT, Gpu};
use crate::scene::World;

/// What shows through a hole in the sea.
const BACKGROUND: [f32; 4] = [0.3, 0.4, 0.5, 0.0];

fn record(recorder: &mut Recorder, cascades: &Cascades, foam: &FoamMap, output: Output) -> Recorded {
    let (context, targets) = (recorder.context, recorder.targets);
    let early_lid = context.settings.mistakes.early_lid;
    let tiles = context.sea_lod.grid.tiles(&context.eye);

    cascades.draw(recorder)?;
    reflection::draw(recorder)?;
    foam.draw_map(recorder)?;

    recorder.labelled("scene", |recorder| {
        let background = if context.is_lit() { BACKGROUND } else { [0.0; 4] };
        recorder.commands.transition(&targets.refraction, Access::SAMPLED);
        recorder.begin_view(cleared_to(&targets.color, background), cleared(&targets.depth));
        if !early_lid {
            solids::draw_prepass(recorder)?;
        }
        sky::draw(recorder)?;
        window::draw_mask(recorder)?;
        if early_lid {
            lids::draw(recorder)?;
        }
        solids::draw(recorder)?;
        solids::draw_false_floors(recorder)?;
        sea::draw_bed(recorder)?;
        if !early_lid {
            lids::draw(recorder)?;
        }
        solids::draw_sunk_glass(recorder)?;
        refraction::draw(recorder)?;
        sea::draw(recorder, &tiles)?;
        flood::draw(recorder)?;
        foam.draw(recorder, &tiles)?;
        spray::draw(recorder)?;
        window::draw_surround(recorder)?;
        solids::draw_glass(recorder)?;
        overlays::draw(recorder, &tiles)?;
        recorder.commands.end_rendering();
        Ok(())
    })?;

    output::draw(recorder, output)
}

/// What a frame says of itself.
#[derive(Default)]
pub struct Report {
    pub draws: Vec<Draw>,
    pub warnings: Vec<String>,
}

impl Report {
    /// Adds the other side of a split.
    pub fn merge(&mut self, other: Self, settings: &Settings) {
        self.draws.extend(other.draws);
        self.draws.sort_by_key(|&draw| settings.place(draw));
        self.draws.dedup();
        self.warnings.extend(other.warnings);
        self.warnings.sort();
        self.warnings.dedup();
    }
}

/// All that lasts on the device from one frame to the next.
pub struct Resources {
    pipelines: Pipelines,
    assets: Assets,
    targets: Option<Targets>,
    streams: [StreamBuffer; FRAMES_IN_FLIGHT],
    tile_indices: Buffer,
    bindings: Bindings,
    mask_host: MaskHost,
}

impl Resources {
    pub fn new(gpu: &Arc<Gpu>, commands: &mut Commands) -> Result<Self, RenderError> {
        let mask_host = MaskHost::new(gpu)?;
        let bindings = Bindings::new(commands, &mask_host.mask.layout_bindings())?;
        Ok(Self {
            // SAFETY: fields drop in order, so the pipelines go before the layout.
            pipelines: unsafe { Pipelines::new(gpu, *bindings.layout) },
            assets: Assets::new(commands, &bindings)?,
            targets: None,
            streams: Default::default(),
            tile_indices: commands.upload_buffer(
                "sea tile",
                &grid::tile_indices(),
                vk::BufferUsageFlags::INDEX_BUFFER,
            )?,
            bindings,
            mask_host,
        })
    }

    pub fn draw(
        &mut self,
        commands: &mut Commands,
        world: &World,
        settings: &Settings,
        size: [u32; 2],
        output: Output<'_>,
    ) -> Result<Report, RenderError> {
        let context =
            &FrameContext::new(world, settings, Eye::new(&world.camera, size, commands.gpu().info().max_size));
        let desc = TargetsDesc { size, samples: settings.msaa, quality: settings.quality };
        commands.begin_label("frame");
        let outdated = self.targets.take_if(|targets| targets.desc != desc);
        commands.retire(outdated);
        let targets = match &mut self.targets {
            Some(targets) => targets,
            empty => empty.insert(Targets::new(commands, desc)?),
        };

        commands.begin_label("uploads");
        self.assets.update(commands, &self.bindings, context)?;
        let mask_set = self.mask_host.prepare(commands, context)?;
        commands.end_label();

        let (cascades, foam) =
            (Cascades::new(context, desc.map_side()), FoamMap::new(context, &self.assets, desc.map_side()));
        let stream = &mut self.streams[commands.slot()];
        stream.rewind();
        // A buffer cannot be empty.
        let waves = if context.sea_lod.waves.is_empty() { &[DrawnWave::NONE][..] } else { &context.sea_lod.waves };
        let buffers =
            [stream.push(commands, &[Globals::new(context, &cascades, &foam)])?, stream.push(commands, waves)?];
        // SAFETY: the stream keeps its buffers until the frame has finished.
        unsafe { self.bindings.bind_frame(commands, buffers, targets) };
        // SAFETY: the layout has the mask's bindings, and the mask keeps the set until its slot is next prepared.
        unsafe { commands.bind_set(&self.bindings.layout, MASK_SET, mask_set) };

        let variant = Variant {
            flat: !context.is_lit(),
            fine: context.is_lit() && settings.quality == Quality::High,
            submerged: context.is_submerged(),
            samples: settings.msaa,
            leading: context.sea_lod.leading(),
            one_line: settings.one_line,
            pushed: context.instances.iter().any(|instance| instance.push_down.is_some()),
        };
        let mut recorder = Recorder {
            context,
            assets: &self.assets,
            targets,
            commands,
            mask_host: &mut self.mask_host,
            pipelines: &mut self.pipelines,
            stream,
            layout: &self.bindings.layout,
            tile_indices: &self.tile_indices,
            variant,
            draws: Vec::new(),
        };
        record(&mut recorder, &cascades, &foam, output)?;
        recorder.commands.end_label();
        let warnings = context.warnings().into_iter().chain(self.assets.warnings().cloned()).collect();
        Ok(Report { draws: recorder.draws, warnings })
    }
}
