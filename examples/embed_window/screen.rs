//! A window's surface and swapchain. Nothing here is dryhull's.

use anyhow::{Context, Result, ensure};
use ash::khr::{surface, swapchain};
use ash::vk;
use ash::vk::ImageLayout as Layout;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle};
use winit::window::Window;

use crate::engine::{Canvas, Gpu, Objects, Pass};

pub struct Screen<'a> {
    pub canvas: Canvas<'a>,
    /// Each image has its own semaphore, since only acquiring it again shows that its present is over.
    images: Vec<(vk::Image, vk::Semaphore)>,
    swapchain: vk::SwapchainKHR,
    swapchains: swapchain::Device,
    surface: vk::SurfaceKHR,
    surfaces: surface::Instance,
    objects: Objects<'a>,
}

impl<'a> Screen<'a> {
    pub fn new(gpu: &'a Gpu, window: &Window, pass: Pass) -> Result<Self> {
        let (display, handle) = surface_handles(window)?;
        let surfaces = surface::Instance::new(&gpu.entry, &gpu.instance);
        let surface = unsafe { ash_window::create_surface(&gpu.entry, &gpu.instance, display, handle, None) }?;
        let presents =
            unsafe { surfaces.get_physical_device_surface_support(gpu.physical_device, gpu.family, surface) }?;
        ensure!(presents, "the graphics queue cannot present to this window");
        let limits = unsafe { surfaces.get_physical_device_surface_capabilities(gpu.physical_device, surface) }?;
        let formats = unsafe { surfaces.get_physical_device_surface_formats(gpu.physical_device, surface) }?;
        let srgb = [vk::Format::B8G8R8A8_SRGB, vk::Format::R8G8B8A8_SRGB];
        let format =
            formats.iter().find(|format| srgb.contains(&format.format)).context("the window has no sRGB format")?;
        let size = [
            window.inner_size().width.clamp(limits.min_image_extent.width, limits.max_image_extent.width),
            window.inner_size().height.clamp(limits.min_image_extent.height, limits.max_image_extent.height),
        ];

        let canvas = Canvas::new(gpu, pass, size)?;
        let info = vk::SwapchainCreateInfoKHR::default()
            .surface(surface)
            .min_image_count(limits.min_image_count)
            .image_format(format.format)
            .image_color_space(format.color_space)
            .image_extent(canvas.size)
            .image_array_layers(1)
            .image_usage(vk::ImageUsageFlags::TRANSFER_DST)
            .pre_transform(limits.current_transform)
            .composite_alpha(vk::CompositeAlphaFlagsKHR::OPAQUE)
            .present_mode(vk::PresentModeKHR::FIFO);
        let swapchains = swapchain::Device::new(&gpu.instance, &gpu.device);
        let swapchain = unsafe { swapchains.create_swapchain(&info, None) }?;
        let mut objects = Objects::new(gpu);
        let images = unsafe { swapchains.get_swapchain_images(swapchain) }?;
        let images = images.into_iter().map(|image| Ok((image, objects.semaphore()?))).collect::<Result<_>>()?;
        Ok(Self { canvas, images, swapchain, swapchains, surface, surfaces, objects })
    }

    /// Draws a frame to the canvas with `record`, and shows it. Returns false if the screen is out of date.
    pub fn show(
        &self,
        window: &Window,
        frame: &Frame,
        record: impl FnOnce(vk::CommandBuffer) -> Result<()>,
    ) -> Result<bool> {
        let gpu = self.objects.gpu;
        let (device, commands) = (&gpu.device, [frame.commands]);
        unsafe { device.wait_for_fences(&[frame.finished], true, u64::MAX) }?;
        let index = match unsafe {
            self.swapchains.acquire_next_image(self.swapchain, u64::MAX, frame.acquired, <_>::default())
        } {
            Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => return Ok(false),
            acquired => acquired?.0,
        };
        let (image, drawn) = self.images[index as usize];

        unsafe { device.begin_command_buffer(frame.commands, &<_>::default()) }?;
        record(frame.commands)?;
        self.blit(frame.commands, image)?;
        let (acquired, drawn, swapchains, indices) = ([frame.acquired], [drawn], [self.swapchain], [index]);
        let submit = vk::SubmitInfo::default()
            .wait_semaphores(&acquired)
            .wait_dst_stage_mask(&[vk::PipelineStageFlags::ALL_COMMANDS])
            .command_buffers(&commands)
            .signal_semaphores(&drawn);
        unsafe {
            device.end_command_buffer(frame.commands)?;
            device.reset_fences(&[frame.finished])?;
            device.queue_submit(gpu.queue, &[submit], frame.finished)?;
        }
        let present =
            vk::PresentInfoKHR::default().wait_semaphores(&drawn).swapchains(&swapchains).image_indices(&indices);
        window.pre_present_notify();
        match unsafe { self.swapchains.queue_present(gpu.queue, &present) } {
            Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => Ok(false),
            suboptimal => Ok(!suboptimal?),
        }
    }

    fn blit(&self, commands: vk::CommandBuffer, image: vk::Image) -> Result<()> {
        let (gpu, size, color) = (self.objects.gpu, self.canvas.size, vk::ImageAspectFlags::COLOR);
        let layers = vk::ImageSubresourceLayers::default().aspect_mask(color).layer_count(1);
        let corners = [vk::Offset3D::default(), vk::Offset3D { x: size.width as i32, y: size.height as i32, z: 1 }];
        let blit = vk::ImageBlit {
            src_subresource: layers,
            src_offsets: corners,
            dst_subresource: layers,
            dst_offsets: corners,
        };
        let (from, to) = (Layout::TRANSFER_SRC_OPTIMAL, Layout::TRANSFER_DST_OPTIMAL);
        gpu.transition(commands, (image, color), [Layout::UNDEFINED, to]);
        unsafe {
            gpu.device.cmd_blit_image(commands, self.canvas.color()?, from, image, to, &[blit], vk::Filter::NEAREST)
        };
        gpu.transition(commands, (image, color), [to, Layout::PRESENT_SRC_KHR]);
        Ok(())
    }
}

impl Drop for Screen<'_> {
    fn drop(&mut self) {
        unsafe {
            _ = self.objects.gpu.device.device_wait_idle();
            self.swapchains.destroy_swapchain(self.swapchain, None);
            self.surfaces.destroy_surface(self.surface, None);
        }
    }
}

/// winit describes an X11 window by Xlib, which some drivers lack, so such a window is described by XCB.
fn surface_handles(window: &Window) -> Result<(RawDisplayHandle, RawWindowHandle)> {
    let handles = (window.display_handle()?.as_raw(), window.window_handle()?.as_raw());
    #[cfg(target_os = "linux")]
    if let (RawDisplayHandle::Xlib(xlib), RawWindowHandle::Xlib(window)) = handles {
        let display = xlib.display.context("the window has no display")?.as_ptr();
        let connection = unsafe { (x11_dl::xlib_xcb::Xlib_xcb::open()?.XGetXCBConnection)(display.cast()) };
        let display = raw_window_handle::XcbDisplayHandle::new(std::ptr::NonNull::new(connection), xlib.screen);
        let window = raw_window_handle::XcbWindowHandle::new(u32::try_from(window.window)?.try_into()?);
        return Ok((display.into(), window.into()));
    }
    Ok(handles)
}

/// What each frame in flight has of its own.
pub struct Frame {
    commands: vk::CommandBuffer,
    acquired: vk::Semaphore,
    finished: vk::Fence,
}

impl Frame {
    pub fn new(objects: &mut Objects) -> Result<Self> {
        Ok(Self { commands: objects.command_buffer()?, acquired: objects.semaphore()?, finished: objects.fence()? })
    }
}
