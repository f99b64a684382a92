//! The uses of an image or a buffer that barriers order: a stage, an access mask and a layout each.

use ash::vk::{AccessFlags2 as Flags, ImageLayout as Layout, PipelineStageFlags2 as Stage};

/// One side of a barrier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access(pub(super) Stage, pub(super) Flags, pub(super) Layout);

impl Access {
    /// No use yet. The content is undefined.
    pub const NONE: Self = Self(Stage::NONE, Flags::NONE, Layout::UNDEFINED);
    /// Chains a swapchain image's first barrier to the wait for its semaphore.
    pub const ACQUIRED: Self = Self(Stage::COLOR_ATTACHMENT_OUTPUT, Flags::NONE, Layout::UNDEFINED);
    /// Drawn to as a colour attachment.
    pub const COLOR: Self = Self(
        Stage::COLOR_ATTACHMENT_OUTPUT,
        Flags::from_raw(Flags::COLOR_ATTACHMENT_READ.as_raw() | Flags::COLOR_ATTACHMENT_WRITE.as_raw()),
        Layout::COLOR_ATTACHMENT_OPTIMAL,
    );
    /// Tested and written as a depth and stencil attachment.
    pub const DEPTH: Self = Self(
        Stage::from_raw(Stage::EARLY_FRAGMENT_TESTS.as_raw() | Stage::LATE_FRAGMENT_TESTS.as_raw()),
        Flags::from_raw(Flags::DEPTH_STENCIL_ATTACHMENT_READ.as_raw() | Flags::DEPTH_STENCIL_ATTACHMENT_WRITE.as_raw()),
        Layout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
    );
    /// Read by vertex and fragment shaders.
    pub const SAMPLED: Self = Self(
        Stage::from_raw(Stage::VERTEX_SHADER.as_raw() | Stage::FRAGMENT_SHADER.as_raw()),
        Flags::SHADER_READ,
        Layout::SHADER_READ_ONLY_OPTIMAL,
    );
    /// The source of a copy or a blit.
    pub const COPY_FROM: Self = Self(Stage::ALL_TRANSFER, Flags::TRANSFER_READ, Layout::TRANSFER_SRC_OPTIMAL);
    /// The destination of a copy or a blit.
    pub const COPY_TO: Self = Self(Stage::ALL_TRANSFER, Flags::TRANSFER_WRITE, Layout::TRANSFER_DST_OPTIMAL);
    /// Handed to the window system.
    pub const PRESENT: Self = Self(Stage::COLOR_ATTACHMENT_OUTPUT, Flags::NONE, Layout::PRESENT_SRC_KHR);
    pub(super) const VERTICES: Self = Self(
        Stage::VERTEX_INPUT,
        Flags::from_raw(Flags::VERTEX_ATTRIBUTE_READ.as_raw() | Flags::INDEX_READ.as_raw()),
        Layout::UNDEFINED,
    );
    pub(super) const ATTACHMENTS: Self = Self(
        Stage::from_raw(Self::COLOR.0.as_raw() | Self::DEPTH.0.as_raw()),
        Flags::from_raw(Self::COLOR.1.as_raw() | Self::DEPTH.1.as_raw()),
        Layout::UNDEFINED,
    );
    pub(super) const ANY: Self = Self(Stage::ALL_COMMANDS, Flags::MEMORY_WRITE, Layout::UNDEFINED);
    pub(super) const HOST: Self = Self(Stage::HOST, Flags::HOST_READ, Layout::UNDEFINED);
}
