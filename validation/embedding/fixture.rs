//! Draws a tub in a flat sea with each mask. The right picture is the one with no sea in the tub.

use anyhow::{Result, ensure};
use ash::vk;
use dryhull::mask::{Boat, HullId, Lid, LidKind, LidPipeline, LidView, Mask, SHADER_INCLUDE, Stencil, Target};
use glam::{DMat3, DMat4, DVec3, Mat4, Vec3, vec3};

use crate::engine::{Buffer, Canvas, Gpu, Pass, Picture, Pipeline, Shaders, projection};
use crate::hulls::Tub;

pub const SIZE: [u32; 2] = [160, 90];
/// Not the default, so that a lid that ignored the host's choice would fail.
const STENCIL: Stencil = Stencil { bits: 0x06, reference: 0x04 };

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Technique {
    /// The sea that would be in the tub is never drawn.
    Truth,
    None,
    Volume,
    Lid(Lid),
}

/// Where things are.
#[derive(Clone, Copy)]
pub struct Setting {
    /// From the usual axes, with Y up, to the host's.
    pub axes: DMat4,
    /// Moves the tub and its sea, in the usual axes.
    pub pose: DMat4,
    /// Where all this is in the host's world.
    pub origin: DVec3,
    /// The cameras of views 0 and 1.
    pub eyes: [Vec3; 2],
    pub viewport: Option<vk::Viewport>,
}

impl Default for Setting {
    fn default() -> Self {
        let eyes = [vec3(1.4, 3.5, 2.0), vec3(-2.2, 3.0, -0.9)];
        Self { axes: DMat4::IDENTITY, pose: DMat4::IDENTITY, origin: DVec3::ZERO, eyes, viewport: None }
    }
}

/// A tub and its seas, in the host's axes and relative to the origin.
pub struct Props<'a> {
    meshes: Vec<Buffer<'a, [f32; 3]>>,
    setting: Setting,
    transform: [[f64; 4]; 4],
}

impl<'a> Props<'a> {
    pub fn new(gpu: &'a Gpu, tub: &Tub, setting: Setting) -> Result<Self> {
        let placed = setting.axes * setting.pose;
        let upload = |mesh: &crate::hulls::Triangles| {
            let place = |&corner| placed.as_mat4().transform_point3(Vec3::from(corner)).to_array();
            Buffer::new(
                gpu,
                vk::BufferUsageFlags::VERTEX_BUFFER,
                &mesh.as_flattened().iter().map(place).collect::<Vec<_>>(),
            )
        };
        let upright =
            DMat3::from_cols_array_2d(&Vec3::AXES.map(|axis| tub.hull.up().to_upright(axis.into()).map(f64::from)));
        let transform =
            (DMat4::from_translation(setting.origin) * placed * DMat4::from_mat3(upright)).to_cols_array_2d();
        Ok(Self { meshes: tub.meshes().iter().map(upload).collect::<Result<_>>()?, setting, transform })
    }

    /// The tub is masked and not drawn.
    pub fn without_tub(mut self) -> Self {
        self.meshes[0].count = 0;
        self
    }

    /// Tells the mask about the tub.
    pub fn place(&self, mask: &mut Mask, hull: HullId, technique: Technique) -> Result<()> {
        let lid = if let Technique::Lid(lid) = technique { Some(lid) } else { None };
        Ok(mask.set_boats(self.setting.origin.into(), [Boat { lid, ..Boat::new(hull, self.transform) }])?)
    }
}

/// The pipelines for one pass.
pub struct Fixture<'a> {
    gpu: &'a Gpu,
    pub pass: Pass,
    solid: Pipeline<'a>,
    sea: Pipeline<'a>,
    volume_sea: Pipeline<'a>,
    stencil_sea: Option<Pipeline<'a>>,
    lids: Vec<(LidKind, LidPipeline)>,
}

pub fn target(pass: &Pass) -> Target<'static> {
    let Pass { colors, depth, stencil: stencil_format, samples, view_mask, reversed_z } = *pass;
    Target { stencil_format, samples, view_mask, reversed_z, stencil: STENCIL, ..Target::new(colors, depth) }
}

pub fn stencil_pass(gpu: &Gpu) -> Pass {
    Pass { depth: gpu.depth_stencil_format(), stencil: gpu.depth_stencil_format(), ..Pass::default() }
}

/// Adds lines after a shader's first.
pub fn with_defines(source: &str, defines: &str) -> String {
    source.replacen('\n', &format!("\n{defines}\n"), 1)
}

impl<'a> Fixture<'a> {
    pub fn new(gpu: &'a Gpu, mask: &Mask, pass: Pass) -> Result<Self> {
        let vertex =
            with_defines(include_str!("fixture.vert"), if pass.view_mask == 0 { "" } else { "#define MULTIVIEW" });
        let pipeline = |paint: &str, defines: &str, sets: &[_], stencil| {
            let defines = format!("#define COLORS {}\n#define PAINT {paint}\n{defines}", pass.colors.len());
            let fragment = with_defines(include_str!("fixture.frag"), &defines);
            let includes = &[("dryhull.glsl", SHADER_INCLUDE)];
            Pipeline::new(gpu, &pass, &Shaders { vertex: &vertex, fragment: &fragment, includes, sets, stencil })
        };
        let has_stencil = pass.stencil != vk::Format::UNDEFINED;
        let kinds = [LidKind::Depth, LidKind::Blend].into_iter().chain(has_stencil.then_some(LidKind::Stencil));
        let (red, blue, samples) = ("1, 0, 0", "0, 0, 1", format!("#define SAMPLES {}", pass.samples.as_raw()));
        Ok(Self {
            gpu,
            pass,
            solid: pipeline(red, "", &[], None)?,
            sea: pipeline(blue, "", &[], None)?,
            volume_sea: pipeline(blue, &samples, &[mask.set_layout()], None)?,
            stencil_sea: has_stencil.then(|| pipeline(blue, "", &[], Some(STENCIL.sea()))).transpose()?,
            lids: kinds
                .map(|kind| Ok((kind, unsafe { mask.lid_pipeline(kind, &target(&pass)) }?)))
                .collect::<Result<_>>()?,
        })
    }

    /// The volume, and each lid that the pass can have.
    pub fn masks(&self) -> Vec<Technique> {
        self.lids.iter().map(|&(kind, _)| Technique::Lid(kind.into())).chain([Technique::Volume]).collect()
    }

    /// Draws one camera's picture, inside a pass.
    pub fn draw(
        &self,
        commands: vk::CommandBuffer,
        (mask, slot, set): (&Mask, usize, vk::DescriptorSet),
        props: &Props,
        technique: Technique,
    ) -> Result<()> {
        let (Setting { axes, eyes, viewport, .. }, [width, height]) = (props.setting, SIZE);
        let viewport =
            viewport.unwrap_or(vk::Viewport::default().width(width as f32).height(height as f32).max_depth(1.0));
        let views =
            eyes.map(|eye| projection(eye, Vec3::ZERO, 16.0 / 9.0, self.pass.reversed_z) * axes.inverse().as_mat4());
        // Mesa 22's lavapipe draws all views into one layer, and clipped triangles into another. So
        // with multiview each view keeps to its own half of the picture, clear of the edges.
        let half = |x| Mat4::from_translation(Vec3::X * x) * Mat4::from_scale(vec3(0.4, 0.45, 1.0));
        let views = if self.pass.view_mask == 0 { views } else { [half(-0.5) * views[0], half(0.5) * views[1]] };
        let views = views.map(|view| view.to_cols_array_2d());
        unsafe { self.gpu.device.cmd_set_viewport(commands, 0, &[viewport]) };
        self.solid.draw(commands, &[], bytemuck::bytes_of(&views), &props.meshes[0]);

        let view_projections = &views[..self.pass.view_mask.count_ones().max(1) as usize];
        let view = LidView { view_projections, viewport, scissor: vk::Extent2D { width, height }.into() };
        for (_, lids) in &self.lids {
            unsafe { mask.draw_lids(commands, slot, lids, &view) }?;
        }
        let (sea, sets) = match (technique, &self.stencil_sea) {
            (Technique::Volume, _) => (&self.volume_sea, &[set][..]),
            (Technique::Lid(Lid { kind: LidKind::Stencil, .. }), Some(sea)) => (sea, &[][..]),
            _ => (&self.sea, &[][..]),
        };
        for mesh in &props.meshes[1..if technique == Technique::Truth { 2 } else { 3 }] {
            sea.draw(commands, sets, bytemuck::bytes_of(&views), mesh);
        }
        Ok(())
    }

    /// Records a whole frame.
    pub fn record(
        &self,
        commands: vk::CommandBuffer,
        (mask, slot, hull): (&mut Mask, usize, HullId),
        (canvas, props): (&Canvas, &Props),
        technique: Technique,
    ) -> Result<()> {
        props.place(mask, hull, technique)?;
        let set = unsafe { mask.prepare(commands, slot) }?;
        canvas.render(commands, [0.0, 0.0, 0.0, 1.0], || self.draw(commands, (mask, slot, set), props, technique))
    }

    /// Draws a frame in slot 0 and waits for it.
    pub fn shoot(&self, mask: &mut Mask, hull: HullId, props: &Props, technique: Technique) -> Result<Canvas<'a>> {
        let canvas = Canvas::new(self.gpu, self.pass, SIZE)?;
        self.gpu.run(|commands| self.record(commands, (mask, 0, hull), (&canvas, props), technique))?;
        Ok(canvas)
    }

    /// Checks that every mask gives the right picture, and that there was something to get wrong.
    pub fn check(&self, mask: &mut Mask, tub: &Tub, setting: Setting) -> Result<()> {
        let (hull, props) = (mask.add_hull(tub.hull.clone())?, Props::new(self.gpu, tub, setting)?);
        let mut picture = |technique| self.shoot(mask, hull, &props, technique)?.picture();
        let truth = picture(Technique::Truth)?;
        ensure!(differences(&truth, &picture(Technique::None)?) > 500, "too few pixels are at stake");
        for technique in self.masks() {
            let wrong = differences(&truth, &picture(technique)?);
            ensure!(wrong <= snapped_pixels(self.gpu), "{technique:?} has {wrong} wrong pixels");
        }
        Ok(mask.remove_hull(hull)?)
    }
}

pub fn differences(a: &Picture, b: &Picture) -> usize {
    a.pixels.iter().zip(&b.pixels).filter(|(a, b)| a != b).count()
}

/// How many pixels of the waterline a rasteriser may snap to the other side of a wall. With 8 bits of sub-pixel precision
/// it is none, and with 4 it is two.
pub fn snapped_pixels(gpu: &Gpu) -> usize {
    32 >> unsafe { gpu.instance.get_physical_device_properties(gpu.physical_device) }.limits.sub_pixel_precision_bits
}
