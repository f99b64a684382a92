//! Images to draw into, and the pictures that come out.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};
use ash::vk;
use ash::vk::{ImageAspectFlags as Aspect, ImageLayout as Layout};

use super::{Buffer, Gpu, Objects};

/// The attachments of a pass, and how depth runs in it.
#[derive(Clone, Copy, Debug)]
pub struct Pass {
    /// The colour formats. The first must have four bytes a pixel to be read back.
    pub colors: &'static [vk::Format],
    /// The depth format.
    pub depth: vk::Format,
    /// The stencil format: the same as the depth, or `UNDEFINED`.
    pub stencil: vk::Format,
    /// The sample count.
    pub samples: vk::SampleCountFlags,
    /// The multiview mask.
    pub view_mask: u32,
    /// Whether nearer things have the greater depth.
    pub reversed_z: bool,
}

impl Default for Pass {
    fn default() -> Self {
        Self {
            colors: &[vk::Format::R8G8B8A8_SRGB],
            depth: vk::Format::D32_SFLOAT,
            stencil: vk::Format::UNDEFINED,
            samples: vk::SampleCountFlags::TYPE_1,
            view_mask: 0,
            reversed_z: false,
        }
    }
}

type Image = (vk::Image, vk::ImageView);

/// The images of a [`Pass`].
pub struct Canvas<'a> {
    /// Their size in pixels.
    pub size: vk::Extent2D,
    /// What they are.
    pub pass: Pass,
    colors: Vec<Image>,
    resolved: Option<Image>,
    depth: Image,
    objects: Objects<'a>,
}

impl<'a> Canvas<'a> {
    /// Makes the images.
    pub fn new(gpu: &'a Gpu, pass: Pass, [width, height]: [u32; 2]) -> Result<Self> {
        let (size, mut objects) = (vk::Extent2D { width, height }, Objects::new(gpu));
        let mut image = |format, samples, aspects| {
            let usage = match aspects {
                Aspect::COLOR => vk::ImageUsageFlags::COLOR_ATTACHMENT,
                _ => vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT,
            };
            let info = vk::ImageCreateInfo::default()
                .image_type(vk::ImageType::TYPE_2D)
                .format(format)
                .extent(size.into())
                .mip_levels(1)
                .array_layers(pass.views())
                .samples(samples)
                .usage(usage | vk::ImageUsageFlags::TRANSFER_SRC);
            objects.image(&info, aspects)
        };
        let colors =
            pass.colors.iter().map(|&format| image(format, pass.samples, Aspect::COLOR)).collect::<Result<_>>()?;
        let to_resolve = pass.colors.first().filter(|_| pass.samples != vk::SampleCountFlags::TYPE_1);
        let resolved =
            to_resolve.map(|&format| image(format, vk::SampleCountFlags::TYPE_1, Aspect::COLOR)).transpose()?;
        let depth = image(pass.depth, pass.samples, pass.depth_aspects())?;
        Ok(Self { size, pass, colors, resolved, depth, objects })
    }

    /// A viewport of the whole canvas.
    pub fn viewport(&self) -> vk::Viewport {
        vk::Viewport::default().width(self.size.width as f32).height(self.size.height as f32).max_depth(1.0)
    }

    /// Clears the images, lets `draw` draw, and leaves the images ready to be copied.
    pub fn render(&self, commands: vk::CommandBuffer, sky: [f32; 4], draw: impl FnOnce() -> Result<()>) -> Result<()> {
        let gpu = self.objects.gpu;
        let transition = |layouts| {
            let colors = self.colors.iter().chain(&self.resolved).map(|image| (image.0, Aspect::COLOR));
            colors
                .chain([(self.depth.0, self.pass.depth_aspects())])
                .for_each(|image| gpu.transition(commands, image, layouts));
        };
        let attachment = |(_, view): Image, clear| {
            vk::RenderingAttachmentInfo::default()
                .image_view(view)
                .image_layout(Layout::ATTACHMENT_OPTIMAL)
                .load_op(vk::AttachmentLoadOp::CLEAR)
                .clear_value(clear)
        };
        let sky = vk::ClearValue { color: vk::ClearColorValue { float32: sky } };
        let mut colors: Vec<_> = self.colors.iter().map(|&image| attachment(image, sky)).collect();
        if let Some((_, view)) = self.resolved {
            colors[0] = colors[0].resolve_mode(vk::ResolveModeFlags::AVERAGE).resolve_image_view(view);
            colors[0].resolve_image_layout = Layout::ATTACHMENT_OPTIMAL;
        }
        let far = vk::ClearDepthStencilValue { depth: if self.pass.reversed_z { 0.0 } else { 1.0 }, stencil: 0 };
        let depth = attachment(self.depth, vk::ClearValue { depth_stencil: far });
        let mut info = vk::RenderingInfo::default()
            .render_area(self.size.into())
            .layer_count(1)
            .view_mask(self.pass.view_mask)
            .color_attachments(&colors)
            .depth_attachment(&depth);
        if self.pass.stencil != vk::Format::UNDEFINED {
            info = info.stencil_attachment(&depth);
        }

        transition([Layout::UNDEFINED, Layout::ATTACHMENT_OPTIMAL]);
        unsafe {
            gpu.rendering.cmd_begin_rendering(commands, &info);
            gpu.device.cmd_set_viewport(commands, 0, &[self.viewport()]);
            gpu.device.cmd_set_scissor(commands, 0, &[self.size.into()]);
        }
        draw()?;
        unsafe { gpu.rendering.cmd_end_rendering(commands) };
        transition([Layout::ATTACHMENT_OPTIMAL, Layout::TRANSFER_SRC_OPTIMAL]);
        Ok(())
    }

    /// The first colour image, with one sample.
    pub fn color(&self) -> Result<vk::Image> {
        Ok(self.resolved.as_ref().or(self.colors.first()).context("the pass has no colour")?.0)
    }

    /// Reads that image. Views lie one under another.
    pub fn picture(&self) -> Result<Picture> {
        self.read(self.color()?, Aspect::COLOR)
    }

    /// Reads the depth's bits, which must be four bytes a pixel with one sample.
    pub fn depth_picture(&self) -> Result<Picture> {
        self.read(self.depth.0, Aspect::DEPTH)
    }

    fn read(&self, image: vk::Image, aspect: Aspect) -> Result<Picture> {
        let (gpu, size) = (self.objects.gpu, [self.size.width, self.size.height * self.pass.views()]);
        let blank = vec![[0; 4]; (size[0] * size[1]) as usize];
        let mut buffer = Buffer::new(gpu, vk::BufferUsageFlags::TRANSFER_DST, &blank)?;
        let layers = vk::ImageSubresourceLayers::default().aspect_mask(aspect).layer_count(self.pass.views());
        let copy = [vk::BufferImageCopy::default().image_subresource(layers).image_extent(self.size.into())];
        gpu.run(|commands| {
            unsafe {
                gpu.device.cmd_copy_image_to_buffer(commands, image, Layout::TRANSFER_SRC_OPTIMAL, buffer.handle, &copy)
            };
            gpu.show_to_host(commands);
            Ok(())
        })?;
        Ok(Picture { size, pixels: buffer.items().to_vec() })
    }
}

impl Pass {
    fn views(&self) -> u32 {
        self.view_mask.count_ones().max(1)
    }

    fn depth_aspects(&self) -> Aspect {
        let combined = [vk::Format::D24_UNORM_S8_UINT, vk::Format::D32_SFLOAT_S8_UINT].contains(&self.depth);
        if combined { Aspect::DEPTH | Aspect::STENCIL } else { Aspect::DEPTH }
    }
}

/// RGBA pixels, row by row.
#[derive(Clone, PartialEq)]
pub struct Picture {
    /// The width and the height.
    pub size: [u32; 2],
    /// The pixels.
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    /// Writes a PNG.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let file = File::create(path).with_context(|| format!("cannot write {}", path.display()))?;
        let mut encoder = png::Encoder::new(file, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgba);
        Ok(encoder.write_header()?.write_image_data(self.pixels.as_flattened())?)
    }
}
