//! The Rust twins of what `shaders/dryhull.glsl` and `shaders/mask` read. The include describes the fields.

use ash::vk;
use bytemuck::{Pod, Zeroable};
use glam::DAffine3;

/// The include's bindings, from the first.
pub(super) const BINDINGS: [vk::DescriptorType; 5] = [
    vk::DescriptorType::UNIFORM_BUFFER,
    vk::DescriptorType::STORAGE_BUFFER,
    vk::DescriptorType::STORAGE_BUFFER,
    vk::DescriptorType::SAMPLED_IMAGE,
    vk::DescriptorType::SAMPLER,
];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct FrameRecord {
    pub low: [f32; 4],
    pub high: [f32; 4],
    pub up: [f32; 4],
    pub across: [f32; 4],
    pub along: [f32; 4],
    pub texel: [f32; 4],
    pub zero: f32,
    pub near_codes: f32,
    pub near_cells_per_code: f32,
    pub far_cells_per_code: f32,
    pub footprint_cells_per_code: f32,
    pub short_share: f32,
    pub brim_reach: f32,
    pub brim_cells_per_code: f32,
    pub brim_rows_per_cell: f32,
    pub stride: u32,
    pub wrap: u32,
    pub boats: u32,
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct BoatRecord {
    pub x: [f32; 4],
    pub y: [f32; 4],
    pub z: [f32; 4],
    pub corner: u32,
    pub last: u32,
    pub seen_offset: f32,
    pub levels: u32,
    pub labels: u32,
    pub spaces: u32,
    pub footprint: u32,
    pub push_depth: f32,
    pub push_spread: f32,
    pub push_sharpness: f32,
    pub push_fade: f32,
    pub brim: u32,
}

impl BoatRecord {
    pub const NO_BRIM: u32 = u32::MAX;
}

/// One boat in the list of one cell of the level grid.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Link {
    /// A bit for each of the cell's 4x4 squares that the boat reaches, x fastest: in the low half
    /// for its volume, and in the high half for its push-down. It is 0 in an empty cell.
    pub squares: u32,
    pub boat: u32,
    pub next: u32,
}

impl Link {
    pub const VOLUME: u32 = 0xffff;
    pub const PUSH_DOWN: u32 = 0xffff << 16;
}

/// The water in one space. Levels follow the links in their buffer.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct LevelRecord {
    pub unused: u32,
    pub height: f32,
    pub swamped: u32,
}

/// An affine map as three rows.
pub(super) type Rows = [[f32; 4]; 3];

pub(super) fn rows(map: &DAffine3) -> Rows {
    let columns = map.to_cols_array_2d();
    [0, 1, 2].map(|row| columns.map(|column| column[row] as f32))
}

/// A place in the atlas in one word.
pub(super) fn pack([x, y, z]: [u32; 3]) -> u32 {
    x | y << 8 | z << 20
}

#[cfg(test)]
mod tests {
    use std::mem::offset_of;

    use shaderc::SourceLanguage::{GLSL, HLSL};
    use spirq::prelude::{DescriptorType, ReflectConfig, Type, Variable};

    use super::*;

    macro_rules! offsets {
        ($record:ty: $($field:ident)*) => { vec![$((stringify!($field).to_owned(), offset_of!($record, $field))),*] };
    }

    /// The kind and the type of each of the include's bindings.
    fn reflect(language: shaderc::SourceLanguage) -> Vec<(DescriptorType, Type)> {
        let include = crate::mask::SHADER_INCLUDE;
        let source = match language {
            GLSL => format!(
                "#version 450\n{include}\nlayout(location = 0) in vec3 p; void main() {{ if (dryhull_dry(p)) discard; }}"
            ),
            HLSL => format!("{include}\nvoid main(float3 p : POSITION) {{ if (dryhull_dry(p)) discard; }}"),
        };
        let mut options = shaderc::CompileOptions::new().unwrap();
        options.set_source_language(language);
        let compiler = shaderc::Compiler::new().unwrap();
        let spirv = compiler.compile_into_spirv(&source, shaderc::ShaderKind::Fragment, "twin", "main", Some(&options));
        let entry =
            ReflectConfig::new().spv(spirv.unwrap().as_binary()).ref_all_rscs(true).reflect().unwrap().remove(0);
        let descriptor = |variable| match variable {
            Variable::Descriptor { desc_bind, desc_ty, ty, .. } => Some((desc_bind.bind(), (desc_ty, ty))),
            _ => None,
        };
        let by_binding: std::collections::BTreeMap<_, _> = entry.vars.into_iter().filter_map(descriptor).collect();
        by_binding.into_values().collect()
    }

    fn members(of: &Type) -> Vec<(String, usize)> {
        let members = of.as_struct().unwrap().members.iter();
        members.map(|member| (member.name.clone().unwrap(), member.offset.unwrap())).collect()
    }

    #[test]
    fn each_record_matches_its_twin_in_both_languages() {
        for language in [GLSL, HLSL] {
            let bindings = reflect(language);
            let kinds = bindings.iter().map(|(kind, _)| match kind {
                DescriptorType::UniformBuffer() => vk::DescriptorType::UNIFORM_BUFFER,
                DescriptorType::StorageBuffer(_) => vk::DescriptorType::STORAGE_BUFFER,
                DescriptorType::SampledImage() => vk::DescriptorType::SAMPLED_IMAGE,
                DescriptorType::Sampler() => vk::DescriptorType::SAMPLER,
                other => panic!("{other:?}"),
            });
            assert!(kinds.eq(BINDINGS));

            let content = |binding: usize| &bindings[binding].1.as_struct().unwrap().members[0].ty;
            let [boats, links] = [1, 2].map(|binding| content(binding).as_array().unwrap());
            let frame = offsets!(FrameRecord: low high up across along texel zero near_codes near_cells_per_code far_cells_per_code
                footprint_cells_per_code short_share brim_reach brim_cells_per_code
                brim_rows_per_cell stride wrap boats);
            let boat = offsets!(BoatRecord: x y z corner last seen_offset levels labels spaces footprint push_depth
                push_spread push_sharpness push_fade brim);
            assert_eq!((members(content(0)), content(0).nbyte()), (frame, Some(size_of::<FrameRecord>())));
            assert_eq!((members(&boats.element_ty), boats.stride), (boat, Some(size_of::<BoatRecord>())));
            assert_eq!(members(&links.element_ty), offsets!(Link: squares boat next));
            assert_eq!([links.stride; 2], [size_of::<Link>(), size_of::<LevelRecord>()].map(Some));
        }
    }
}
