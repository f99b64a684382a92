//! Asks the include its questions from a compute shader, through a descriptor set of the host's own.

use anyhow::Result;
use ash::vk;
use dryhull::mask::{Mask, MaskOptions, SHADER_INCLUDE};
use glam::{DVec3, Vec4};
use shaderc::{ShaderKind, SourceLanguage};

use crate::engine::{Buffer, Gpu, Objects, compile};
use crate::new_mask;

/// Two points relative to the origin: a fragment and its eye, or the ends of a ray.
#[derive(Clone, Copy, Debug, Default)]
pub struct Question {
    pub point: DVec3,
    pub other: DVec3,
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
    pub wet_length: f64,
    pub push_down: f64,
}

pub fn spirv(language: SourceLanguage) -> Result<Vec<u32>> {
    let source = if language == SourceLanguage::HLSL { include_str!("probe.hlsl") } else { include_str!("probe.comp") };
    compile(source, ShaderKind::Compute, language, &[("dryhull.glsl", SHADER_INCLUDE)])
}

pub struct Probe<'a> {
    pub mask: Mask,
    pipeline: vk::Pipeline,
    layout: vk::PipelineLayout,
    set: vk::DescriptorSet,
    objects: Objects<'a>,
}

impl<'a> Probe<'a> {
    pub fn new(gpu: &'a Gpu, language: SourceLanguage, up: DVec3) -> Result<Self> {
        let mask = new_mask(gpu, &MaskOptions { first_binding: 3, up: up.into(), ..MaskOptions::default() });
        let (device, mut objects) = (&gpu.device, Objects::new(gpu));
        let mut bindings = mask.layout_bindings().to_vec();
        bindings.push(bindings[1].binding(0));
        let sizes: Vec<_> =
            bindings.iter().map(|it| vk::DescriptorPoolSize { ty: it.descriptor_type, descriptor_count: 1 }).collect();
        let code = spirv(language)?;
        unsafe {
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            let sets = [objects
                .keep(device.create_descriptor_set_layout(&info, None)?, ash::Device::destroy_descriptor_set_layout)];
            let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
            let pool = objects.keep(device.create_descriptor_pool(&info, None)?, ash::Device::destroy_descriptor_pool);
            let set = device.allocate_descriptor_sets(
                &vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&sets),
            )?[0];
            let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets);
            let layout =
                objects.keep(device.create_pipeline_layout(&info, None)?, ash::Device::destroy_pipeline_layout);
            let info = vk::ShaderModuleCreateInfo::default().code(&code);
            let module = objects.keep(device.create_shader_module(&info, None)?, ash::Device::destroy_shader_module);
            let stage = vk::PipelineShaderStageCreateInfo::default()
                .stage(vk::ShaderStageFlags::COMPUTE)
                .module(module)
                .name(c"main");
            let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(layout);
            let pipeline = device.create_compute_pipelines(<_>::default(), &[info], None).map_err(|error| error.1)?[0];
            Ok(Self { mask, pipeline: objects.keep(pipeline, ash::Device::destroy_pipeline), layout, set, objects })
        }
    }

    pub fn ask(&mut self, questions: &[Question]) -> Result<Vec<Answer>> {
        let (gpu, compute) = (self.objects.gpu, vk::PipelineBindPoint::COMPUTE);
        let mut records = vec![[Vec4::ZERO; 4]; questions.len().next_multiple_of(8)];
        for (record, question) in records.iter_mut().zip(questions) {
            record[0] = question.point.as_vec3().extend(question.boat.into());
            record[1] = question.other.as_vec3().extend(question.space.into());
        }
        let mut buffer = Buffer::new(gpu, vk::BufferUsageFlags::STORAGE_BUFFER, &records)?;
        let whole = [vk::DescriptorBufferInfo::default().buffer(buffer.handle).range(vk::WHOLE_SIZE)];
        let write =
            vk::WriteDescriptorSet::default().dst_set(self.set).descriptor_type(vk::DescriptorType::STORAGE_BUFFER);
        gpu.run(|commands| unsafe {
            self.mask.prepare(commands, 0)?;
            self.mask.write_descriptors(0, self.set)?;
            gpu.device.update_descriptor_sets(&[write.buffer_info(&whole)], &[]);
            gpu.device.cmd_bind_pipeline(commands, compute, self.pipeline);
            gpu.device.cmd_bind_descriptor_sets(commands, compute, self.layout, 0, &[self.set], &[]);
            gpu.device.cmd_dispatch(commands, records.len() as u32 / 8, 1, 1);
            gpu.show_to_host(commands);
            Ok(())
        })?;
        let answer = |&[_, _, truths, lengths]: &[Vec4; 4]| Answer {
            dry: truths.x != 0.0,
            dry_seen: truths.y != 0.0,
            in_space: truths.z != 0.0,
            wet_length: lengths.x.into(),
            push_down: lengths.y.into(),
        };
        Ok(buffer.items()[..questions.len()].iter().map(answer).collect())
    }
}
