//! The header is the one that cbindgen writes, and each build needs only the crates that it should.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::programs::{ROOT, run};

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
fn the_listings_in_the_manual_compile() {
    let manual = include_str!("../../docs/c-api.md");
    let listings = Vec::from_iter(manual.split("```c\n").skip(1).filter_map(|rest| rest.split("```").next()));
    assert!(!listings.is_empty());
    for listing in listings {
        let (include, body) = listing.split_once('\n').unwrap();
        let folder = tempfile::tempdir().unwrap();
        let source = folder.path().join("listing.c");
        fs::write(&source, format!("{include}\n{}{body}}}\n", include_str!("c/listing.inc"))).unwrap();
        let flags = ["-std=c99", "-pedantic", "-Wall", "-Werror", "-fsyntax-only", "-Iinclude"];
        run(Command::new("cc").current_dir(ROOT).args(flags).arg(source));
    }
}

/// The crates that Cargo would build with these arguments.
fn crates(arguments: &[&str]) -> Vec<String> {
    let tree = ["tree", "--locked", "--edges=normal,build", "--prefix=none"];
    let tree = run(Command::new(env!("CARGO")).current_dir(ROOT).args(tree).args(arguments));
    tree.lines().filter_map(|line| line.split(' ').next()).map(String::from).collect()
}

#[test]
fn the_core_needs_no_shader_compiler_window_ui_or_file_format_crate() {
    let has_any =
        |crates: &[String], words: &[&str]| crates.iter().any(|name| name.split('-').any(|word| words.contains(&word)));
    let [core, importing] = ["ffi", "ffi,import"].map(|features| crates(&["--no-default-features", "-F", features]));
    assert!(has_any(&core, &["ash"]) && has_any(&importing, &["gltf"]), "{importing:?}");
    assert!(!has_any(&importing, &["shaderc", "winit", "window", "egui", "clap", "libloading"]), "{importing:?}");
    assert!(!has_any(&core, &["gltf", "tobj", "stl_io", "image", "png", "toml", "json"]), "{core:?}");
}

#[test]
fn renderdocs_crate_is_left_out_only_where_it_refuses_to_compile() {
    for (target, is_built) in [("x86_64-pc-windows-msvc", true), ("aarch64-apple-darwin", false)] {
        assert_eq!(crates(&["--depth=1", "--target", target]).contains(&"renderdoc".into()), is_built, "{target}");
    }
}

/// egui-ash-renderer would tell it that its optimal images are linear.
#[test]
fn the_interface_does_not_share_the_renderers_allocator() {
    assert_eq!(crates(&["--invert=gpu-allocator"]), ["gpu-allocator", "dryhull"]);
}
