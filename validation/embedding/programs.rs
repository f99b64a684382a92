//! The examples run, and their boats are dry.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Runs a command that must succeed, and returns what it printed.
pub fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{command:?} failed:\n{stdout}{stderr}");
    stdout.into_owned()
}

/// The files in a folder and all its subfolders.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).expect("it is a folder").map(|entry| entry.expect("it can be listed").path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// Builds an example, which `cargo test` has usually done already.
fn example(name: &str) -> PathBuf {
    let built =
        run(Command::new(env!("CARGO")).current_dir(ROOT).args(["build", "--message-format=json", "--example", name]));
    let messages = built.lines().filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok());
    let mut programs = messages.filter_map(|message| message["executable"].as_str().map(PathBuf::from));
    programs.next_back().expect("cargo names the example's program")
}

pub fn check_example(command: &mut Command, pictures: &[&str]) {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let printed = run(command.current_dir(&folder).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"));
    for picture in pictures {
        assert!(printed.contains(&format!("{picture} is dry")), "{printed}");
        assert!(Path::metadata(&folder.path().join(picture)).is_ok_and(|file| file.len() > 10_000));
    }
}

#[test]
fn the_examples_need_only_the_public_api_and_none_of_it_is_hidden() {
    for (folder, forbidden) in [("examples", "../src/"), ("src", "doc(hidden)")] {
        for file in files_under(&Path::new(ROOT).join(folder)) {
            let text = String::from_utf8_lossy(&fs::read(&file).unwrap()).into_owned();
            assert!(!text.contains(forbidden), "{} has {forbidden}", file.display());
        }
    }
}

#[test]
fn edit_hull() {
    assert!(run(&mut Command::new(example("edit_hull"))).contains("it is dry"));
}

#[test]
fn embed_bindless() {
    check_example(&mut Command::new(example("embed_bindless")), &["bindless.png"]);
}

#[test]
fn embed_lids() {
    check_example(&mut Command::new(example("embed_lids")), &["depth_lid.png", "stencil_lid.png"]);
}

#[test]
fn embed_volume() {
    check_example(&mut Command::new(example("embed_volume")), &["volume.png"]);
}

#[test]
fn embed_window() {
    check_example(Command::new("xvfb-run").arg("-a").arg(example("embed_window")).arg("6"), &["window.png"]);
}
