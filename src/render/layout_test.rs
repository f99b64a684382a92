//! Compares a Rust struct with the shader block that it is copied into, by SPIR-V reflection.

use spirq::ReflectConfig;
use spirq::var::Variable;

#[derive(PartialEq)]
pub enum Block {
    PushConstants,
    Globals,
    /// An element of the array that ends the globals.
    Wave,
}

/// The offset of each member of a block.
pub fn offsets(spirv: &[u8], block: Block) -> Vec<usize> {
    let entries = ReflectConfig::new().spv(spirv).reflect().unwrap();
    let found = entries[0].vars.iter().find_map(|variable| match (variable, block == Block::PushConstants) {
        (Variable::PushConstant { ty, .. }, true) | (Variable::Descriptor { ty, .. }, false) => ty.as_struct(),
        _ => None,
    });
    let mut members = &found.unwrap().members;
    if block == Block::Wave {
        members = &members.last().unwrap().ty.as_array().unwrap().element_ty.as_struct().unwrap().members;
    }
    members.iter().map(|member| member.offset.unwrap()).collect()
}

macro_rules! layout_test {
    ($type:ident in $shader:literal as $block:ident; $($field:ident)*) => {
        #[test]
        fn its_fields_lie_where_the_shader_reads_them() {
            let spirv = include_bytes!(concat!(env!("OUT_DIR"), "/render/", $shader, ".spv"));
            // The pattern fails to compile if a field is left out.
            let $type { $($field: _),* } = bytemuck::Zeroable::zeroed();
            let reflected = $crate::render::layout_test::offsets(spirv, $crate::render::layout_test::Block::$block);
            assert_eq!(reflected, [$(std::mem::offset_of!($type, $field)),*]);
        }
    };
}

pub(super) use layout_test;
