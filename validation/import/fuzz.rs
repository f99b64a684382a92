//! Damaged files give an error, or something whole that can be used. They never cause a panic.
//!
//! `DRYHULL_FUZZ` sets the number of files for each reader, and `DRYHULL_FUZZ_SEED` chooses others.
//! Each is written to `target/tmp/fuzz-READER` before it is read, so the one at fault is left there.

use std::fs;
use std::path::{Path, PathBuf};

use dryhull::hull::{BakeOptions, Hull};
use dryhull::import::{self, Model};
use fastrand::Rng;

use crate::hull_checks::{HEADER_BYTES, use_hull, with_valid_header};
use crate::{binary_stl, mutate, seeds, text_formats};

/// Has `read` try one damaged file after another, in `folder`. It returns whether the file was accepted.
fn fuzz(reader: &str, mut read: impl FnMut(&mut Rng, &Path) -> bool) {
    let setting = |name, default| std::env::var(name).map_or(default, |text| text.parse().expect("a whole number"));
    let (runs, mut random) = (setting("DRYHULL_FUZZ", 1500), Rng::with_seed(setting("DRYHULL_FUZZ_SEED", 1)));
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("fuzz-{reader}"));
    fs::create_dir_all(&folder).expect("a writable folder");
    let accepted = (0..runs).filter(|_| read(&mut random, &folder)).count() as u64;
    println!("{reader}: {runs} files, {accepted} accepted");
    assert!((runs / 50..runs - runs / 50).contains(&accepted), "the damage is too heavy or too light to test much");
}

fn damaged(random: &mut Rng, seed: impl Into<Vec<u8>>, mutate: fn(&mut Rng, &mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = seed.into();
    (0..random.u32(1..4)).for_each(|_| mutate(random, &mut bytes));
    bytes
}

fn write(path: PathBuf, bytes: &[u8]) -> PathBuf {
    // Some file systems flush a file that is written over, which is far slower.
    let _ = fs::remove_file(&path);
    fs::write(&path, bytes).expect("a writable folder");
    path
}

fn imports(random: &mut Rng, path: PathBuf, bytes: &[u8]) -> bool {
    let path = write(path, bytes);
    let model = import::load(&path);
    match &model {
        Ok(model) => use_model(random, model),
        Err(error) => assert!(!error.cause.contains("its reader"), "{} caused a panic", path.display()),
    }
    model.is_ok()
}

fn use_model(random: &mut Rng, model: &Model) {
    let vertices = model.mesh.positions.len();
    assert!(model.mesh.corners().flatten().flatten().all(f32::is_finite));
    assert_eq!([model.normals.len(), model.uvs.len(), model.colours.len()], [vertices; 3]);
    assert!([model.normals.as_flattened(), model.uvs.as_flattened()].concat().iter().all(|value| value.is_finite()));
    assert_eq!(model.parts.iter().map(|part| part.triangles.len()).sum::<usize>(), model.mesh.triangles.len());
    assert!(model.parts.iter().all(|part| part.node < model.nodes.len() && part.material < model.materials.len()));
    assert!(model.materials.iter().flat_map(|material| material.texture).all(|texture| texture < model.textures.len()));
    for image in model.textures.iter().flat_map(|texture| texture.image()) {
        assert_eq!(image.rgba.len(), (image.size[0] * image.size[1] * 4) as usize);
    }
    // A bake costs as much as a hundred imports.
    if random.u32(..100) == 0
        && let Ok(hull) = Hull::bake(&model.mesh, &coarse())
    {
        assert_eq!(Hull::from_bytes(&hull.to_bytes()).map(drop), Ok(()));
    }
}

fn coarse() -> BakeOptions {
    BakeOptions { cells: Some(16), ..BakeOptions::default() }
}

#[test]
fn gltf() {
    fuzz("gltf", |random, folder| {
        let mut file = random.choice(seeds::gltf()).unwrap();
        match random.u32(..8) {
            0 => {
                let bytes = damaged(random, file.glb(), mutate::bytes);
                return imports(random, folder.join("boat.glb"), &bytes);
            }
            1..4 => {
                let length = file.bin.len();
                file.bin = damaged(random, file.bin, mutate::bytes);
                file.bin.resize(length, 0);
            }
            _ => (0..random.u32(1..4)).for_each(|_| mutate::json(random, &mut file.json)),
        }
        imports(random, folder.join("boat.glb"), &file.glb())
    });
}

#[test]
fn fbx() {
    let (text, binary) = (seeds::fbx().text(), seeds::fbx().binary());
    fuzz("fbx", |random, folder| {
        let bytes = if random.bool() {
            damaged(random, text.as_str(), mutate::text)
        } else {
            damaged(random, &binary[..], mutate::bytes)
        };
        imports(random, folder.join("boat.fbx"), &bytes)
    });
}

#[test]
fn obj() {
    fuzz("obj", |random, folder| {
        let mut files = [seeds::OBJ.into(), seeds::MTL.into(), seeds::texture()];
        let (which, mutate): (_, fn(&mut _, &mut _)) = match random.u32(..8) {
            0 => (2, mutate::bytes),
            1 => (1, mutate::text),
            _ => (0, mutate::text),
        };
        files[which] = damaged(random, &files[which][..], mutate);
        write(folder.join("boat.mtl"), &files[1]);
        write(folder.join("wood.png"), &files[2]);
        imports(random, folder.join("boat.obj"), &files[0])
    });
}

#[test]
fn stl() {
    let binary = binary_stl("solid tub", 10, &seeds::tub_triangles());
    fuzz("stl", |random, folder| {
        let bytes = if random.bool() {
            damaged(random, text_formats::STL.repeat(2), mutate::text)
        } else {
            damaged(random, &binary[..], mutate::bytes)
        };
        imports(random, folder.join("boat.stl"), &bytes)
    });
}

#[test]
fn hull() {
    let seed = Hull::bake(&seeds::tub().load().unwrap().mesh, &coarse()).unwrap().to_bytes();
    let (header, body) = seed.split_at(HEADER_BYTES);
    fuzz("hull", |random, folder| {
        let bytes = with_valid_header(&[header, &damaged(random, body, mutate::bytes)].concat());
        let bytes = if random.u32(..16) == 0 { damaged(random, bytes, mutate::bytes) } else { bytes };
        let Ok(hull) = Hull::load(write(folder.join("boat.dryhull"), &bytes)) else { return false };
        assert_eq!(hull.to_bytes(), bytes);
        assert!(hull.to_glb().starts_with(b"glTF"));
        // Floating a hull costs as much as reading ten.
        if random.u32(..10) == 0 {
            use_hull(&hull);
        }
        true
    });
}

/// Each is a seed of `./run fuzz`, or made it panic or hang once.
#[test]
fn the_coverage_guided_fuzzers_inputs_are_refused_or_usable() {
    let inputs = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/validation/fuzz/inputs")).unwrap();
    let read = |entry: fs::DirEntry| Hull::from_bytes(&with_valid_header(&fs::read(entry.path()).unwrap())).ok();
    assert!(inputs.flatten().filter_map(read).inspect(use_hull).count() > 0);
}
