//! A window's swapchain, rebuilt whenever the window system asks.

use std::sync::Arc;

use ash::{khr, vk};

use super::surface::{Surface, Window};
use super::{Access, During, FRAMES_IN_FLIGHT, Gpu, GpuError, Image, ImageDesc, Owned};

struct Chain {
    raw: vk::SwapchainKHR,
    functions: khr::swapchain::Device,
    /// Each image has its own semaphore to present with: only acquiring it again proves that one free.
    images: Vec<(Image, Owned<vk::Semaphore>)>,
    /// One for each frame in flight, whose fence proves it free. A frame that fails leaves its own
    /// signalled, so they go with the chain.
    ready: Vec<Owned<vk::Semaphore>>,
    /// The window's size when the chain was made.
    made_for: [u32; 2],
}

impl Drop for Chain {
    fn drop(&mut self) {
        self.images.clear();
        // SAFETY: `Swapchain` waits for the device before it drops a chain.
        unsafe { self.functions.destroy_swapchain(self.raw, None) };
    }
}

/// An image to draw into, once `ready` is signalled. Signal `drawn`, then present `index`.
pub(crate) struct Acquired<'a> {
    pub index: u32,
    pub image: &'a Image,
    pub ready: vk::Semaphore,
    pub drawn: vk::Semaphore,
}

/// The images of a window. It survives resizing, minimising and a lost surface.
pub struct Swapchain {
    chain: Option<Chain>,
    surface: Option<Surface>,
    format: vk::SurfaceFormatKHR,
    /// The latest result that calls for a new swapchain, which the next frame makes.
    stale: Option<vk::Result>,
    window: Arc<dyn Window>,
    gpu: Arc<Gpu>,
}

impl Swapchain {
    /// Prepares to present to the window that `gpu` was opened for.
    pub fn new(gpu: &Arc<Gpu>, window: Arc<dyn Window>) -> Result<Self, GpuError> {
        let surface = Surface::new(&gpu.instance, Arc::clone(&window))?;
        // SAFETY: the device and the surface are of one instance.
        let formats = unsafe { surface.functions.get_physical_device_surface_formats(gpu.adapter.raw, surface.raw) }
            .during("the window's formats")?;
        let is_plain = |offer: &&vk::SurfaceFormatKHR| {
            matches!(offer.format, vk::Format::B8G8R8A8_UNORM | vk::Format::R8G8B8A8_UNORM)
                && offer.color_space == vk::ColorSpaceKHR::SRGB_NONLINEAR
        };
        let format = formats.iter().find(is_plain).or(formats.first());
        let format = *format.ok_or(vk::Result::ERROR_FORMAT_NOT_SUPPORTED).during("the window's formats")?;
        let (surface, gpu) = (Some(surface), Arc::clone(gpu));
        Ok(Self { chain: None, surface, format, stale: None, window, gpu })
    }

    /// The format of the images. It never changes.
    pub fn format(&self) -> vk::Format {
        self.format.format
    }

    /// Whether the format encodes sRGB by itself. Otherwise shaders write encoded values.
    pub fn is_srgb(&self) -> bool {
        use vk::Format;
        matches!(self.format(), Format::B8G8R8A8_SRGB | Format::R8G8B8A8_SRGB | Format::A8B8G8R8_SRGB_PACK32)
    }

    /// Makes the surface and the images anew before the next frame, as after a lost surface.
    pub fn lose_surface(&mut self) {
        self.stale = Some(vk::Result::ERROR_SURFACE_LOST_KHR);
    }

    /// The next image, or `None` if the window cannot show one now. `slot` must have been waited for.
    pub(crate) fn acquire(&mut self, slot: usize, size: [u32; 2]) -> Result<Option<Acquired<'_>>, GpuError> {
        // A compositor may hold every image of a hidden window, and the caller has events to handle.
        const TIMEOUT_NS: u64 = 1_000_000_000;
        if size.contains(&0) {
            return Ok(None);
        }
        if self.stale.is_some() || self.chain.as_ref().is_none_or(|chain| chain.made_for != size) {
            match self.rebuild(size) {
                Err(GpuError::Vulkan { result, .. }) if needs_rebuild(result) => self.stale = Some(result),
                result => result?,
            }
        }
        let Some(chain) = self.chain.as_ref().filter(|_| self.stale.is_none()) else { return Ok(None) };
        let ready = *chain.ready[slot];
        // SAFETY: the slot's fence shows that the last wait on this semaphore is over.
        let index = match unsafe { chain.functions.acquire_next_image(chain.raw, TIMEOUT_NS, ready, vk::Fence::null()) }
        {
            Err(vk::Result::TIMEOUT | vk::Result::NOT_READY) => return Ok(None),
            Err(result) if needs_rebuild(result) => {
                self.stale = Some(result);
                return Ok(None);
            }
            // A suboptimal image is still presented, and presenting reports it again.
            result => result.during("acquiring the window's image")?.0,
        };
        let (image, drawn) = &chain.images[index as usize];
        image.last.set(Access::ACQUIRED);
        Ok(Some(Acquired { index, image, ready, drawn: **drawn }))
    }

    pub(crate) fn present(&mut self, index: u32) -> Result<(), GpuError> {
        let Some(chain) = &self.chain else { return Ok(()) };
        let (drawn, chains, indices) = ([*chain.images[index as usize].1], [chain.raw], [index]);
        let info = vk::PresentInfoKHR::default().wait_semaphores(&drawn).swapchains(&chains).image_indices(&indices);
        let _queues = self.gpu.queue();
        // SAFETY: the image was acquired, its semaphore's signal was submitted, and the queues are locked.
        self.stale = match unsafe { chain.functions.queue_present(self.gpu.present_queue, &info) } {
            Err(result) if needs_rebuild(result) => Some(result),
            result => result.during("presenting")?.then_some(vk::Result::SUBOPTIMAL_KHR),
        };
        Ok(())
    }

    fn rebuild(&mut self, size: [u32; 2]) -> Result<(), GpuError> {
        let gpu = &self.gpu;
        gpu.wait_idle()?;
        // A window can have only one surface and one swapchain at a time.
        self.chain = None;
        if self.stale.take() == Some(vk::Result::ERROR_SURFACE_LOST_KHR) {
            self.surface = None;
        }
        let surface = match &mut self.surface {
            Some(surface) => surface,
            empty => empty.insert(Surface::new(&gpu.instance, Arc::clone(&self.window))?),
        };
        // SAFETY: the device and the surface are of one instance.
        let offered =
            unsafe { surface.functions.get_physical_device_surface_capabilities(gpu.adapter.raw, surface.raw) }
                .during("the window's surface")?;
        let (low, high) = (offered.min_image_extent, offered.max_image_extent);
        let extent = match offered.current_extent {
            vk::Extent2D { width: u32::MAX, .. } => vk::Extent2D {
                width: size[0].min(high.width).max(low.width),
                height: size[1].min(high.height).max(low.height),
            },
            extent => extent,
        };
        if extent.width == 0 || extent.height == 0 {
            return Ok(());
        }

        let most = if offered.max_image_count == 0 { u32::MAX } else { offered.max_image_count };
        // The lowest bit on offer, which is OPAQUE wherever that is one.
        let alphas = offered.supported_composite_alpha.as_raw();
        let families = [gpu.adapter.graphics_family, gpu.adapter.present_family];
        let desc =
            ImageDesc::new([extent.width, extent.height], self.format.format, vk::ImageUsageFlags::COLOR_ATTACHMENT);
        let mut info = vk::SwapchainCreateInfoKHR::default()
            .surface(surface.raw)
            .min_image_count((offered.min_image_count + 1).min(most))
            .image_format(desc.format)
            .image_color_space(self.format.color_space)
            .image_extent(extent)
            .image_array_layers(1)
            .image_usage(desc.usage)
            .pre_transform(offered.current_transform)
            .composite_alpha(vk::CompositeAlphaFlagsKHR::from_raw(alphas & alphas.wrapping_neg()))
            .present_mode(vk::PresentModeKHR::FIFO)
            .clipped(true);
        if families[0] != families[1] {
            info = info.image_sharing_mode(vk::SharingMode::CONCURRENT).queue_family_indices(&families);
        }
        let ready = (0..FRAMES_IN_FLIGHT).map(|slot| semaphore(gpu, &format!("frame {slot} image ready")));
        let ready = ready.collect::<Result<_, _>>()?;
        let functions = khr::swapchain::Device::new(gpu.instance(), gpu.device());
        // SAFETY: every value comes from what the surface offers.
        let raw = unsafe { functions.create_swapchain(&info, None) }.during("the swapchain")?;
        let mut chain = Chain { raw, functions, images: Vec::new(), ready, made_for: size };
        // SAFETY: the swapchain was just created.
        unsafe { gpu.name(raw, "swapchain") };
        let images = unsafe { chain.functions.get_swapchain_images(raw) }.during("the swapchain's images")?;
        for (index, image) in images.into_iter().enumerate() {
            let name = format!("swapchain image {index}");
            // SAFETY: the swapchain made the image from `desc`, and the chain drops it before the swapchain.
            let image = unsafe {
                gpu.name(image, &name);
                Image::borrowed(gpu, &name, image, desc)
            }?;
            chain.images.push((image, semaphore(gpu, &format!("{name} drawn"))?));
        }
        self.chain = Some(chain);
        Ok(())
    }
}

impl Drop for Swapchain {
    fn drop(&mut self) {
        // Waiting only fails on a lost device, which uses nothing any more.
        let _ = self.gpu.wait_idle();
    }
}

fn needs_rebuild(result: vk::Result) -> bool {
    matches!(result, vk::Result::ERROR_OUT_OF_DATE_KHR | vk::Result::ERROR_SURFACE_LOST_KHR)
}

fn semaphore(gpu: &Arc<Gpu>, name: &str) -> Result<Owned<vk::Semaphore>, GpuError> {
    // SAFETY: the structure is empty.
    unsafe { Owned::new(gpu, name, &vk::SemaphoreCreateInfo::default()) }
}
