//! The recorder, which every pass takes: the command buffer, with the frame's context and resources beside it.

use ash::vk;
use bytemuck::Pod;

use super::assets::Assets;
use super::context::FrameContext;
use super::grid::{Plane, Tile};
use super::mask_host::MaskHost;
use super::pipelines::{Pipeline, Pipelines, Variant};
use super::stream::StreamBuffer;
use super::targets::Targets;
use super::{Draw, RenderError};
use crate::gpu::{Attachment, Buffer, Commands, Owned};

pub type Recorded = Result<(), RenderError>;

pub struct Recorder<'a> {
    pub context: &'a FrameContext<'a>,
    pub assets: &'a Assets,
    pub targets: &'a Targets,
    pub commands: &'a mut Commands,
    pub mask_host: &'a mut MaskHost,
    pub pipelines: &'a mut Pipelines,
    pub stream: &'a mut StreamBuffer,
    pub layout: &'a Owned<vk::PipelineLayout>,
    pub tile_indices: &'a Buffer,
    pub variant: Variant,
    /// The draws so far, with those that the settings left out.
    pub draws: Vec<Draw>,
}

impl Recorder<'_> {
    /// Records one named draw under its label, unless the settings leave it out.
    pub fn draw(&mut self, draw: Draw, record: impl FnOnce(&mut Self) -> Recorded) -> Recorded {
        self.draws.push(draw);
        if self.context.settings.allows(draw) { self.labelled(draw.name(), record) } else { Ok(()) }
    }

    /// Records under a debug label, which is also timed.
    pub fn labelled(&mut self, label: &'static str, record: impl FnOnce(&mut Self) -> Recorded) -> Recorded {
        self.commands.begin_label(label);
        record(self)?;
        self.commands.end_label();
        Ok(())
    }

    /// Begins rendering what the eye sees.
    pub fn begin_view(&self, color: Option<Attachment<'_>>, depth: Option<Attachment<'_>>) {
        self.commands.begin_rendering(color, depth);
        if let Some(color) = color {
            self.commands.viewport(self.context.eye.viewport(color.image.desc.size));
        }
    }

    pub fn bind(&mut self, pipeline: Pipeline) -> Recorded {
        self.commands.bind_pipeline(self.pipelines.get(pipeline, self.variant)?);
        Ok(())
    }

    pub fn push<T: Pod>(&self, constants: &T) {
        self.commands.push(self.layout, constants);
    }

    pub fn bind_instances<T: Pod>(&mut self, instances: &[T]) -> Recorded {
        let written = self.stream.push(self.commands, instances)?;
        // SAFETY: the stream keeps its buffers until the frame has finished.
        unsafe { self.commands.bind_instances(written.buffer, written.offset) };
        Ok(())
    }

    /// Tiles of a grid, as one instanced draw for each run of tiles of one size.
    pub fn tiles(&mut self, pipeline: Pipeline, plane: &Plane, tiles: &[Tile]) -> Recorded {
        if !tiles.is_empty() {
            self.bind(pipeline)?;
            self.push(plane);
            self.bind_instances(tiles)?;
            self.commands.bind_indices(self.tile_indices);
            let mut first = 0;
            for run in tiles.chunk_by(|a, b| a.cells == b.cells) {
                let end = first + run.len() as u32;
                self.commands.draw_indexed(0..6 * run[0].cells.pow(2), first..end);
                first = end;
            }
        }
        Ok(())
    }

    /// One quad for each pair of vectors.
    pub fn quads(&mut self, pipeline: Pipeline, quads: &[[glam::Vec4; 2]]) -> Recorded {
        if !quads.is_empty() {
            self.bind(pipeline)?;
            self.bind_instances(quads)?;
            self.commands.draw(4, 0..quads.len() as u32);
        }
        Ok(())
    }
}
