//! The importers, on files that the tests write.

mod auxiliary;
mod builder;
mod fbx;
mod fbx_builder;
mod fuzz;
mod gltf;
#[path = "../support/hull_checks.rs"]
mod hull_checks;
mod looks;
#[path = "../support/mutate.rs"]
mod mutate;
mod refusals;
mod seeds;
mod text_formats;

use std::fs;

use dryhull::import::{self, ImportError, Model};
use glam::Vec3;

/// Writes `files` into a new folder, and loads the first.
fn load_files(files: &[(&str, &[u8])]) -> Result<Model, ImportError> {
    let folder = tempfile::tempdir().expect("a temporary folder");
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().expect("it is in the folder")).expect("a writable folder");
        fs::write(path, bytes).expect("a writable folder");
    }
    import::load(folder.path().join(files[0].0))
}

fn load(name: &str, bytes: impl AsRef<[u8]>) -> Result<Model, ImportError> {
    load_files(&[(name, bytes.as_ref())])
}

fn corners(model: &Model) -> Vec<[[f32; 3]; 3]> {
    model.mesh.corners().collect()
}

/// Each triangle's area times its normal.
fn areas(model: &Model) -> Vec<Vec3> {
    let area = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a) / 2.0;
    model.mesh.corners().map(|corners| area(corners.map(Vec3::from))).collect()
}

fn png(width: u32, rgba: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, rgba.len() as u32 / 4 / width);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(rgba)).expect("whole rows");
    bytes
}

fn binary_stl(header: &str, claimed: u32, triangles: &[[[f32; 3]; 3]]) -> Vec<u8> {
    let mut bytes = format!("{header:80}").into_bytes();
    bytes.extend(claimed.to_le_bytes());
    for triangle in triangles {
        bytes.extend([&[0; 12], bytemuck::bytes_of(triangle), &[0; 2]].concat());
    }
    bytes
}
