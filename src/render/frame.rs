//! One frame, from top to bottom.

use std::sync::Arc;

use ash::vk;

use super::assets::Assets;
use super::bindings::{Bindings, MASK_SET};
use super::detail::DrawnWave;
use super::eye::Eye;
use super::globals::Globals;
use super::masking::Masking;
use super::painter::{Painter, Recorded};
use super::passes::foam::FoamMap;
use super::passes::output::Output;
use super::passes::shadows::Cascades;
use super::passes::{flood, lids, output, overlays, reflection, refraction, sea, sky, solids, spray, window};
use super::pipelines::{Pipelines, Variant};
use super::stage::Stage;
use super::stream::Stream;
use super::targets::{Shape, Targets, cleared, cleared_to};
use super::{Draw, Quality, RenderError, Settings, grid};
use crate::gpu::{Access, Buffer, Commands, FRAMES_IN_FLIGHT, Gpu};
use crate::scene::World;

/// What shows through a hole in the sea.
const ABYSS: [f32; 4] = [0.3, 0.4, 0.5, 0.0];

fn record(painter: &mut Painter, cascades: &Cascades, foam: &FoamMap, output: Output) -> Recorded {
    let (stage, targets) = (painter.stage, painter.targets);
    let early_lid = stage.settings.mistakes.early_lid;
    let tiles = stage.detail.grid.tiles(&stage.eye);

    cascades.draw(painter)?;
    reflection::draw(painter)?;
    foam.draw_map(painter)?;

    painter.labelled("scene", |painter| {
        let background = if stage.is_lit() { ABYSS } else { [0.0; 4] };
        painter.commands.transition(&targets.behind, Access::SAMPLED);
        painter.begin_view(cleared_to(&targets.color, background), cleared(&targets.depth));
        sky::draw(painter)?;
        window::draw_mask(painter)?;
        if early_lid {
            lids::draw(painter)?;
        }
        solids::draw(painter)?;
        solids::draw_false_floors(painter)?;
        sea::draw_bed(painter)?;
        if !early_lid {
            lids::draw(painter)?;
        }
        solids::draw_sunk_glass(painter)?;
        refraction::draw(painter)?;
        sea::draw(painter, &tiles)?;
        flood::draw(painter)?;
        foam.draw(painter, &tiles)?;
        spray::draw(painter)?;
        window::draw_surround(painter)?;
        solids::draw_glass(painter)?;
        overlays::draw(painter, &tiles)?;
        painter.commands.end_rendering();
        Ok(())
    })?;

    output::draw(painter, output)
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
pub struct Kit {
    pipelines: Pipelines,
    assets: Assets,
    targets: Option<Targets>,
    streams: [Stream; FRAMES_IN_FLIGHT],
    tile_indices: Buffer,
    bindings: Bindings,
    masking: Masking,
}

impl Kit {
    pub fn new(gpu: &Arc<Gpu>, commands: &mut Commands) -> Result<Self, RenderError> {
        let masking = Masking::new(gpu)?;
        let bindings = Bindings::new(commands, &masking.mask.layout_bindings())?;
        Ok(Self {
            pipelines: Pipelines::new(gpu, *bindings.layout),
            assets: Assets::new(commands, &bindings)?,
            targets: None,
            streams: Default::default(),
            tile_indices: commands.upload_buffer(
                "sea tile",
                &grid::tile_indices(),
                vk::BufferUsageFlags::INDEX_BUFFER,
            )?,
            bindings,
            masking,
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
        let stage = &Stage::new(world, settings, Eye::new(&world.camera, size, commands.gpu().info().max_size));
        let shape = Shape { size, samples: settings.msaa, quality: settings.quality };
        commands.begin_label("frame");
        let outdated = self.targets.take_if(|targets| targets.shape != shape);
        commands.retire(outdated);
        let targets = match &mut self.targets {
            Some(targets) => targets,
            empty => empty.insert(Targets::new(commands, shape)?),
        };

        commands.begin_label("uploads");
        self.assets.update(commands, &self.bindings, stage)?;
        let mask_set = self.masking.prepare(commands, stage)?;
        commands.end_label();

        let (cascades, foam) =
            (Cascades::new(stage, shape.map_side()), FoamMap::new(stage, &self.assets, shape.map_side()));
        let stream = &mut self.streams[commands.slot()];
        stream.rewind();
        // A buffer cannot be empty.
        let waves = if stage.detail.waves.is_empty() { &[DrawnWave::NONE][..] } else { &stage.detail.waves };
        let buffers = [stream.push(commands, &[Globals::new(stage, &cascades, &foam)])?, stream.push(commands, waves)?];
        self.bindings.bind_frame(commands, buffers, targets);
        // SAFETY: the layout has the mask's bindings, and the mask keeps the set until its slot is next prepared.
        unsafe { commands.bind_set(&self.bindings.layout, MASK_SET, mask_set) };

        let variant = Variant {
            flat: !stage.is_lit(),
            fine: stage.is_lit() && settings.quality == Quality::High,
            submerged: stage.is_submerged(),
            samples: settings.msaa,
            leading: stage.detail.leading(),
            pushed: stage.actors.iter().any(|actor| actor.push_down.is_some()),
        };
        let mut painter = Painter {
            stage,
            assets: &self.assets,
            targets,
            commands,
            masking: &mut self.masking,
            pipelines: &mut self.pipelines,
            stream,
            layout: &self.bindings.layout,
            tile_indices: &self.tile_indices,
            variant,
            draws: Vec::new(),
        };
        record(&mut painter, &cascades, &foam, output)?;
        painter.commands.end_label();
        let warnings = stage.warnings().into_iter().chain(self.assets.warnings().cloned()).collect();
        Ok(Report { draws: painter.draws, warnings })
    }
}
