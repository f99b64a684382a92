//! What the tests share: one validated device, a rowboat, and ways to judge a picture.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use dryhull::gpu::{Gpu, GpuOptions};
use dryhull::hull::BakeOptions;
use dryhull::reference::{Reference, Verdict, hard_views};
use dryhull::render::{Id, Picture, Renderer, Settings, View};
use dryhull::scene::{Asset, Boat, Camera, Pose, Technique, World};
use glam::DVec3;

use crate::support::{awkward, hulls::Lines};

/// The size of a picture whose settings give none.
pub const SIZE: [u32; 2] = [320, 180];

/// 4 m long along X, with benches and 2 cm walls. Its keel is at 0, and its rim at 0.52.
pub static ROWBOAT: LazyLock<Arc<Asset>> =
    LazyLock::new(|| awkward::asset(Lines::ROWBOAT.mesh(4.0), BakeOptions::default()));

/// Pipelines take a software driver far longer than frames, so all tests use one renderer in turn.
static SHARED: LazyLock<Mutex<(Renderer, Arc<Gpu>)>> = LazyLock::new(|| {
    let gpu = validated_gpu();
    Mutex::new((Renderer::new(&gpu).expect("a renderer"), gpu))
});

pub fn validated_gpu() -> Arc<Gpu> {
    Gpu::new(&GpuOptions { validate: true, device: None }).unwrap_or_else(|error| panic!("{error}"))
}

/// Lends the renderer, and fails on any validation message.
pub fn with_renderer<T>(work: impl FnOnce(&mut Renderer) -> T) -> T {
    let (renderer, gpu) = &mut *SHARED.lock().unwrap_or_else(PoisonError::into_inner);
    let result = work(renderer);
    assert_eq!(gpu.messages().take(), [""; 0]);
    result
}

/// The share of a pixel that the device snaps vertices to.
pub fn subpixel() -> f64 {
    let gpu = &SHARED.lock().unwrap_or_else(PoisonError::into_inner).1;
    let limits = unsafe { gpu.instance().get_physical_device_properties(gpu.physical_device()) }.limits;
    0.5_f64.powi(limits.sub_pixel_precision_bits as i32)
}

fn sized(settings: &Settings) -> Settings {
    Settings { size: settings.size.or(Some(SIZE)), ..settings.clone() }
}

pub fn draw(world: &World, settings: &Settings) -> Picture {
    with_renderer(|renderer| renderer.render(world, &sized(settings))).expect("a picture")
}

/// The depth buffer, in metres along the camera's axis.
pub fn depths(world: &World, settings: &Settings) -> Vec<f32> {
    with_renderer(|renderer| renderer.depths(world, &sized(settings))).expect("a depth buffer")
}

/// The lit picture, with one technique for every boat.
pub fn lit(technique: Technique) -> Settings {
    Settings { technique: Some(technique), ..Settings::default() }
}

/// The id picture, with one technique for every boat.
pub fn ids(technique: Technique) -> Settings {
    Settings { view: View::Id, ..lit(technique) }
}

pub fn count(picture: &Picture, id: Id) -> usize {
    picture.ids().filter(|&shown| shown == id).count()
}

/// The wrong pixels of an id picture, and the pixels at stake.
pub fn judge(world: &World, settings: &Settings) -> (Verdict, usize) {
    let picture = draw(world, settings);
    let reference = Reference::new(world, picture.size);
    (reference.judge(&picture.rgba), reference.at_stake())
}

/// An id picture, with sea in any hole that is there with no mask too. A rasteriser makes those, where its snapping
/// widens a rail or moves the waterline on a deck that is awash.
pub fn draw_for_judging(world: &World, settings: &Settings, reference: &Reference) -> Picture {
    const HOLE: [u8; 4] = [255, 255, 0, 255];
    let mut picture = draw(world, settings);
    if reference.judge(&picture.rgba).holes > 0 {
        let unmasked = draw(world, &Settings { technique: Some(Technique::None), ..settings.clone() });
        let mut paint = vec![0; unmasked.rgba.len()];
        reference.paint(&unmasked.rgba, &mut paint);
        let pixels = picture.rgba.chunks_mut(4).zip(paint.chunks(4));
        pixels.filter(|(_, paint)| *paint == HOLE).for_each(|(pixel, _)| pixel.copy_from_slice(&[0, 0, 255, 255]));
    }
    picture
}

/// Fails unless no pixel is wrong, and then saves the picture with the wrong ones painted.
/// Returns the pixels at stake.
#[track_caller]
pub fn assert_exact(name: &str, world: &World, settings: &Settings) -> usize {
    let reference = Reference::new(world, sized(settings).size.unwrap_or(SIZE));
    let picture = draw_for_judging(world, settings, &reference);
    let mut painted = picture.clone();
    let verdict = reference.paint(&picture.rgba, &mut painted.rgba);
    assert!(verdict.wrong() == 0, "{name}: {verdict:?}, see {}", save(name, &painted).display());
    reference.at_stake()
}

/// Writes a PNG under `target/tmp`.
pub fn save(name: &str, picture: &Picture) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("{}.png", name.replace([' ', '/'], "-")));
    let mut encoder =
        png::Encoder::new(std::fs::File::create(&path).expect("a file"), picture.size[0], picture.size[1]);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(&picture.rgba)).expect("a PNG");
    path
}

/// A fixed, upright boat with its origin at `position`.
pub fn fixed_at(asset: &Arc<Asset>, position: [f64; 3]) -> Boat {
    Boat::fixed(asset, Pose { position, ..Pose::default() })
}

/// The rowboat with 25 cm of sea in it.
pub fn rowboat_from(eye: [f64; 3]) -> World {
    World::new(Camera::new(eye, [0.0; 3]), vec![fixed_at(&ROWBOAT, [0.0, -0.25, 0.0])])
}

/// The rowboat in the one of [`hard_views`] with this name.
pub fn situation(name: &str) -> World {
    hard_views(&ROWBOAT).into_iter().find(|view| view.name == name).expect("a known view").world
}

/// How many pixels are `was` in one id picture and `is` in another.
pub fn pairs(before: &Picture, after: &Picture, was: Id, is: Id) -> usize {
    before.ids().zip(after.ids()).filter(|&pair| pair == (was, is)).count()
}

/// For each pixel, the most that any channel differs between two pictures.
pub fn changes(a: &Picture, b: &Picture) -> Vec<u8> {
    let change = |(a, b): (&[u8; 4], &[u8; 4])| (0..3).map(|channel| a[channel].abs_diff(b[channel])).fold(0, u8::max);
    a.pixels().iter().zip(b.pixels()).map(change).collect()
}

/// Where each pixel of the depth buffer is in the world.
pub fn points(world: &World, settings: &Settings) -> Vec<DVec3> {
    let (size, camera) = (settings.size.unwrap_or(SIZE), world.camera);
    let place = |(pixel, depth): (u32, f32)| {
        let ray = DVec3::from(camera.ray(size, [pixel % size[0], pixel / size[0]].map(|at| f64::from(at) + 0.5)));
        DVec3::from(camera.eye) + ray * f64::from(depth) / ray.dot(camera.axes()[2].into())
    };
    (0..).zip(depths(world, settings)).map(place).collect()
}
