//! Asks the include its questions from a compute shader, which binds the mask in a way of the host's own.

use anyhow::Result;
use ash::khr::push_descriptor;
use ash::vk;
use dryhull::mask::{Host, Mask, MaskOptions};
use glam::{DVec3, Vec4};

use crate::compilers::Language;
use crate::engine::{Buffer, Gpu, Objects};
use crate::host;

const COMPUTE: vk::ShaderStageFlags = vk::ShaderStageFlags::COMPUTE;
const STORAGE: vk::DescriptorType = vk::DescriptorType::STORAGE_BUFFER;
/// As in `probe.comp`.
const FIRST_BINDING: u32 = 3;

/// Two points relative to the origin: a fragment and its eye, or the ends of a ray.
#[derive(Clone, Copy, Debug, Default)]
pub struct Question {
    pub point: DVec3,
    pub other: DVec3,
    /// The fragment's screen derivatives.
    pub dx: DVec3,
    pub dy: DVec3,
    pub boat: u8,
    pub space: u8,
}

impl Question {
    pub fn new(point: impl Into<DVec3>, other: impl Into<DVec3>) -> Self {
        Self { point: point.into(), other: other.into(), ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Answer {
    pub dry: bool,
    pub dry_seen: bool,
    pub in_space: bool,
    /// The hint of a vertex at the point that reaches as far as `dx`, and what it makes of the fragment there.
    pub hint: f32,
    pub dry_hinted: bool,
    /// Of four samples.
    pub sea_samples: u32,
    pub wet_length: f64,
    pub push_down: f64,
    pub gap: Option<f64>,
    pub gap_samples: u32,
    /// How far from the eye the depth of those samples is put.
    pub furthest_gap: f64,
}

/// How the shader finds the mask's buffers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Binding {
    Set,
    PushDescriptors,
    Bindless,
    Address,
}

pub struct Probe<'a> {
    pub mask: Mask,
    binding: Binding,
    pipeline: vk::Pipeline,
    layout: vk::PipelineLayout,
    set: vk::DescriptorSet,
    objects: Objects<'a>,
}

impl<'a> Probe<'a> {
    pub fn new(gpu: &'a Gpu, language: Language, up: DVec3) -> Result<Self> {
        Self::with(gpu, &language.probe()?, Binding::Set, up)
    }

    pub fn with(gpu: &'a Gpu, code: &[u32], binding: Binding, up: DVec3) -> Result<Self> {
        let options = MaskOptions { first_binding: FIRST_BINDING, up: up.into(), ..MaskOptions::default() };
        let mask = unsafe { Mask::new(&Host { device_address: binding == Binding::Address, ..host(gpu) }, &options) }?;
        let (device, mut objects) = (&gpu.device, Objects::new(gpu));
        let [first, second] = mask.layout_bindings();
        let bindings = match binding {
            Binding::Set | Binding::PushDescriptors => &[first.binding(0), first, second][..],
            Binding::Bindless => &[first.binding(0), first.descriptor_count(3)],
            Binding::Address => &[first.binding(0)],
        };
        let is_pushed = binding == Binding::PushDescriptors;
        let flags = if is_pushed { vk::DescriptorSetLayoutCreateFlags::PUSH_DESCRIPTOR_KHR } else { <_>::default() };
        let sets = [objects.set_layout(bindings, flags)?];
        let set = if is_pushed { vk::DescriptorSet::null() } else { objects.set(sets[0])? };
        unsafe {
            let constants = [vk::PushConstantRange::default().stage_flags(COMPUTE).size(16)];
            let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets).push_constant_ranges(&constants);
            let layout =
                objects.keep(device.create_pipeline_layout(&info, None)?, ash::Device::destroy_pipeline_layout);
            let info = vk::ShaderModuleCreateInfo::default().code(code);
            let module = objects.keep(device.create_shader_module(&info, None)?, ash::Device::destroy_shader_module);
            let stage = vk::PipelineShaderStageCreateInfo::default().stage(COMPUTE).module(module).name(c"main");
            let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(layout);
            let pipeline = device.create_compute_pipelines(<_>::default(), &[info], None).map_err(|error| error.1)?[0];
            let pipeline = objects.keep(pipeline, ash::Device::destroy_pipeline);
            Ok(Self { mask, binding, pipeline, layout, set, objects })
        }
    }

    pub fn ask(&mut self, questions: &[Question]) -> Result<Vec<Answer>> {
        let gpu = self.objects.gpu;
        let mut records = vec![[Vec4::ZERO; 7]; questions.len().next_multiple_of(8)];
        for (record, &Question { point, other, dx, dy, boat, space }) in records.iter_mut().zip(questions) {
            let asked = [(point, boat), (other, space), (dx, 0), (dy, 0)];
            record[..4].copy_from_slice(&asked.map(|(xyz, w)| xyz.as_vec3().extend(w.into())));
        }
        let mut buffer = Buffer::new(gpu, vk::BufferUsageFlags::STORAGE_BUFFER, &records)?;
        gpu.run(|commands| unsafe {
            self.mask.prepare(commands, 0)?;
            gpu.device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::COMPUTE, self.pipeline);
            self.bind(commands, buffer.handle)?;
            gpu.device.cmd_dispatch(commands, records.len() as u32 / 8, 1, 1);
            gpu.show_to_host(commands);
            Ok(())
        })?;
        let answer = |&[.., truths, lengths, gaps]: &[Vec4; 7]| Answer {
            dry: truths.x != 0.0,
            dry_seen: truths.y != 0.0,
            in_space: truths.z != 0.0,
            dry_hinted: truths.w != 0.0,
            wet_length: lengths.x.into(),
            push_down: lengths.y.into(),
            hint: lengths.z,
            sea_samples: lengths.w as u32,
            gap: (gaps.x >= 0.0).then_some(gaps.x.into()),
            gap_samples: gaps.y as u32,
            furthest_gap: gaps.z.into(),
        };
        Ok(buffer.items()[..questions.len()].iter().map(answer).collect())
    }

    unsafe fn bind(&self, commands: vk::CommandBuffer, questions: vk::Buffer) -> Result<()> {
        let (Gpu { instance, device, .. }, compute) = (self.objects.gpu, vk::PipelineBindPoint::COMPUTE);
        let questions = [vk::DescriptorBufferInfo::default().buffer(questions).range(vk::WHOLE_SIZE)];
        let [frame, hulls] = self.mask.buffers(0)?.map(|buffer| [buffer]);
        let heap = [hulls[0], questions[0], frame[0]];
        let write = |binding, buffers| {
            let write = vk::WriteDescriptorSet::default().dst_set(self.set).descriptor_type(STORAGE);
            write.dst_binding(binding).buffer_info(buffers)
        };
        let push = |bytes: &[u8]| unsafe { device.cmd_push_constants(commands, self.layout, COMPUTE, 0, bytes) };
        unsafe {
            match self.binding {
                Binding::Set => self.mask.write_descriptors(0, self.set)?,
                Binding::PushDescriptors => {
                    let writes =
                        [write(0, &questions[..]), write(FIRST_BINDING, &frame), write(FIRST_BINDING + 1, &hulls)];
                    let extension = push_descriptor::Device::new(instance, device);
                    extension.cmd_push_descriptor_set(commands, compute, self.layout, 0, &writes);
                    return Ok(());
                }
                Binding::Bindless => {
                    device.update_descriptor_sets(&[write(FIRST_BINDING, &heap)], &[]);
                    push(bytemuck::bytes_of(&[2_u32, 0]));
                }
                Binding::Address => push(bytemuck::bytes_of(&self.mask.addresses(0)?)),
            }
            device.update_descriptor_sets(&[write(0, &questions)], &[]);
            device.cmd_bind_descriptor_sets(commands, compute, self.layout, 0, &[self.set], &[]);
        }
        Ok(())
    }
}
