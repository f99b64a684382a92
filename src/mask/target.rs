//! What the host draws into, as far as a lid's pipeline must know.

use ash::vk;

/// The pass in which a host draws its sea.
#[derive(Clone, Copy, Debug)]
pub struct Target<'a> {
    /// The formats of the colour attachments, in order. There may be none.
    pub color_formats: &'a [vk::Format],
    /// The format of the depth attachment.
    pub depth_format: vk::Format,
    /// The format of the stencil attachment, or `UNDEFINED` if the pass has none.
    pub stencil_format: vk::Format,
    /// The number of samples.
    pub samples: vk::SampleCountFlags,
    /// The multiview mask, or 0. Lids are drawn in views 0 and 1.
    pub view_mask: u32,
    /// Whether nearer things have the greater depth.
    pub reversed_z: bool,
    /// A classic render pass and its subpass, which the other fields describe. Without one, the
    /// pass uses dynamic rendering.
    pub render_pass: Option<(vk::RenderPass, u32)>,
    /// The bits that a stencil lid may use.
    pub stencil: Stencil,
}

impl<'a> Target<'a> {
    /// Dynamic rendering with one sample, one view, standard depth and no stencil.
    pub fn new(color_formats: &'a [vk::Format], depth_format: vk::Format) -> Self {
        Self {
            color_formats,
            depth_format,
            stencil_format: vk::Format::UNDEFINED,
            samples: vk::SampleCountFlags::TYPE_1,
            view_mask: 0,
            reversed_z: false,
            render_pass: None,
            stencil: Stencil::default(),
        }
    }
}

/// The stencil bits that a lid replaces. The others stay the host's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stencil {
    /// Which bits. By default, the highest.
    pub bits: u8,
    /// What they become under a lid. It must differ from what they are cleared to.
    pub reference: u8,
}

impl Default for Stencil {
    fn default() -> Self {
        Self { bits: 0x80, reference: 0x80 }
    }
}

impl Stencil {
    /// The state for both faces of the sea: it is drawn where no lid was, and writes no stencil.
    pub fn sea(self) -> vk::StencilOpState {
        self.state(vk::CompareOp::NOT_EQUAL, vk::StencilOp::KEEP).write_mask(0)
    }

    pub(super) fn lid(self) -> vk::StencilOpState {
        self.state(vk::CompareOp::ALWAYS, vk::StencilOp::REPLACE)
    }

    fn state(self, compare_op: vk::CompareOp, pass_op: vk::StencilOp) -> vk::StencilOpState {
        vk::StencilOpState {
            fail_op: vk::StencilOp::KEEP,
            pass_op,
            depth_fail_op: vk::StencilOp::KEEP,
            compare_op,
            compare_mask: self.bits.into(),
            write_mask: self.bits.into(),
            reference: self.reference.into(),
        }
    }
}
