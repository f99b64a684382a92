//! The header is the one that cbindgen writes, and C and C++ programs work through the CMake targets.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::programs::{ROOT, check_example, run};

/// The folder in which CMake built the libraries and both programs. Cargo shares the tests' own
/// folder and profile, so that it builds little again.
static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let (build, target) = (scratch.join("cmake"), scratch.parent().expect("it is in the target folder"));
    let source = Path::new(ROOT).join("validation/embedding/c");
    run(Command::new("cmake").arg("-S").arg(source).arg("-B").arg(&build).args([
        "-DDRYHULL_CARGO_PROFILE=dev",
        concat!("-DDRYHULL_CARGO=", env!("CARGO")),
        &format!("-DDRYHULL_CARGO_TARGET_DIR={}", target.display()),
    ]));
    run(Command::new("cmake").arg("--build").arg(&build));
    build
});

#[test]
fn the_header_is_up_to_date() {
    let (source, header) = (Path::new(ROOT).join("src/ffi"), Path::new(ROOT).join("include/dryhull.h"));
    let config = cbindgen::Config::from_file(source.join("cbindgen.toml")).unwrap();
    let mut written = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(source.join("mod.rs"))
        .generate()
        .unwrap()
        .write(&mut written);
    if std::env::var_os("DRYHULL_WRITE_HEADER").is_some() {
        fs::write(&header, &written).unwrap();
    }
    let same = fs::read_to_string(header).unwrap().lines().eq(str::from_utf8(&written).unwrap().lines());
    assert!(same, "include/dryhull.h is stale: run this test with DRYHULL_WRITE_HEADER=1");
}

#[test]
fn the_listing_in_the_manual_compiles() {
    let manual = include_str!("../../docs/c-api.md");
    let listing = manual.split("```c\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let (include, body) = listing.split_once('\n').unwrap();
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("listing.c");
    fs::write(&source, format!("{include}\n{}{body}}}\n", include_str!("c/listing.inc"))).unwrap();
    let flags = ["-std=c99", "-pedantic", "-Wall", "-Werror", "-fsyntax-only", "-Iinclude"];
    run(Command::new("cc").current_dir(ROOT).args(flags).arg(source));
}

#[test]
fn a_c99_program_on_the_shared_library() {
    let folder = tempfile::tempdir().unwrap();
    let printed = run(Command::new(BUILT.join("c_tests")).current_dir(&folder));
    assert_eq!(printed.trim(), concat!("dryhull ", env!("CARGO_PKG_VERSION"), " passed"));
}

#[test]
fn embed_cpp_on_the_static_library() {
    let pictures = ["volume.bmp", "depth_lid.bmp", "stencil_lid.bmp"];
    check_example(&mut Command::new(BUILT.join("embed_cpp/embed_cpp")), &pictures);
}

#[test]
fn the_core_needs_no_window_ui_or_file_format_crate() {
    let arguments = ["tree", "--locked", "--no-default-features", "--features=ffi", "--edges=normal", "--prefix=none"];
    let tree = run(Command::new(env!("CARGO")).current_dir(ROOT).args(arguments));
    let crates: Vec<_> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(crates.contains(&"ash"), "{tree}");
    let unwanted =
        ["winit", "window", "egui", "clap", "gltf", "tobj", "stl_io", "image", "png", "toml", "json", "libloading"];
    assert!(!crates.iter().any(|name| name.split('-').any(|word| unwanted.contains(&word))), "{tree}");
}
