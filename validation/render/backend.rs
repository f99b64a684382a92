//! The device, its validation, and the renderer's errors.

use ash::vk;
use dryhull::gpu::{Gpu, GpuOptions};
use dryhull::hull::BakeOptions;
use dryhull::mask::MaskOptions;
use dryhull::render::{Quality, RenderError, Renderer, Settings};
use dryhull::scene::{Camera, Technique, World};

use crate::fixture::*;
use crate::support::{awkward, hulls::cuboid};

#[test]
fn a_deliberate_vulkan_error_is_reported() {
    let gpu = validated_gpu();
    let info = vk::BufferCreateInfo::default().size(0).usage(vk::BufferUsageFlags::VERTEX_BUFFER);
    unsafe {
        if let Ok(buffer) = gpu.device().create_buffer(&info, None) {
            gpu.device().destroy_buffer(buffer, None);
        }
    }
    let messages = gpu.messages().take();
    assert!(messages.iter().any(|message| message.contains("VUID-VkBufferCreateInfo-size-00912")), "{messages:?}");
}

#[test]
fn nothing_is_left_when_the_device_is_destroyed() {
    let gpu = validated_gpu();
    let (messages, mut renderer) = (gpu.messages(), Renderer::new(&gpu).unwrap());
    renderer.render(&situation("above"), &Settings { size: Some([32, 18]), ..ids(Technique::DepthLid) }).unwrap();
    drop(renderer);
    assert_eq!(gpu.allocator().lock().unwrap().generate_report().allocations.len(), 0);
    drop(std::sync::Arc::into_inner(gpu).expect("nothing else holds the device"));
    assert_eq!(messages.take(), [""; 0]);
}

#[test]
fn impossible_settings_are_errors_and_the_renderer_goes_on() {
    let mut world = rowboat_from([2.0, 3.0, 2.0]);
    let before = draw(&world, &ids(Technique::Volume));
    let refusal = |world: &_, settings| with_renderer(|renderer| renderer.render(world, &settings)).unwrap_err();
    for size in [[0, 10], [10, 1 << 20], [16_000, 16_000]] {
        assert!(matches!(
            refusal(&world, Settings { size: Some(size), ..Settings::default() }),
            RenderError::Size { .. }
        ));
    }
    assert!(matches!(refusal(&world, Settings { msaa: 3, ..Settings::default() }), RenderError::Samples { .. }));
    assert_eq!(draw(&world, &ids(Technique::Volume)), before);
    world.camera.eye[0] = f64::NAN;
    assert!(matches!(refusal(&world, Settings::default()), RenderError::Camera));
}

#[test]
fn a_device_is_chosen_by_index_or_by_name() {
    let open = |wanted: &str| Gpu::new(&GpuOptions { validate: false, device: Some(wanted.into()) });
    let first = open("0").unwrap().info().name.clone();
    assert_eq!(open(&first.to_uppercase()).unwrap().info().name, first);
    let refusal = open("no such card").err().unwrap().to_string();
    assert!(refusal.contains("no such card") && refusal.contains(&first), "{refusal}");
}

/// `DRYHULL_SOAK` sets the number of frames.
#[test]
fn memory_stays_flat_as_models_and_sizes_come_and_go() {
    let gpu = validated_gpu();
    let mut renderer = Renderer::new(&gpu).unwrap();
    let worlds = [
        situation("above"),
        crate::rooms::cabin_at(-0.5, Camera::default()),
        World::new(Camera::default(), Vec::new()),
    ];
    let mut cycle = || {
        for (step, world) in (0..12).zip(worlds.iter().cycle()) {
            let settings =
                Settings { size: Some([16 + step % 4, 16]), quality: Quality::Low, ..ids(Technique::Volume) };
            renderer.render(world, &settings).unwrap();
        }
        let report = gpu.allocator().lock().unwrap().generate_report();
        (report.allocations.len(), report.total_capacity_bytes)
    };
    let frames: usize = std::env::var("DRYHULL_SOAK").map_or(72, |frames| frames.parse().unwrap());
    let held: Vec<_> = (0..frames.div_ceil(12)).map(|_| cycle()).collect();
    assert!(held[2..].iter().all(|&now| now == held[1]), "{held:?}");
    assert_eq!(gpu.messages().take(), [""; 0]);
}

#[test]
fn the_mask_grows_for_more_hulls_than_it_first_holds() {
    let tub = |at: u32| {
        let asset = awkward::asset(cuboid([-0.5, 0.0, -0.5], [0.5, 0.9, 0.5], false), BakeOptions::default());
        fixed_at(&asset, [1.2 * f64::from(at % 6) - 3.0, -0.6, 1.2 * f64::from(at / 6) - 1.8])
    };
    let world = World::new(Camera::new([0.1, 7.0, 0.5], [0.0; 3]), (0..24).map(tub).collect());
    assert!(
        world.assets().map(|asset| asset.hull().unwrap().gpu_bytes()).sum::<usize>()
            > MaskOptions::default().atlas_bytes as usize
    );
    assert!(assert_exact("many hulls", &world, &ids(Technique::Volume)) > 8000);
}
