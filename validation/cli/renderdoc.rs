//! Captures taken with `renderdoccmd`, and replayed.

use std::process::Command;

use serde_json::{Value, json};

use crate::desktop::Viewer;
use crate::folder::{Folder, PROGRAM, Run, SCENE};

fn under_renderdoc(folder: &Folder, arguments: &str) -> Command {
    let mut command = folder.tool("renderdoccmd");
    command.args(["capture", "--wait-for-exit", "--capture-file"]).arg(folder.path("frame"));
    command.arg("--working-dir").arg(folder.path("")).arg(PROGRAM).args(arguments.split(' '));
    command
}

/// Replays the capture that a log names.
fn replay(folder: &Folder, log: &str) -> Value {
    let capture = log.lines().find_map(|line| line.strip_prefix("dryhull: captured "));
    // Only the distribution's own Python has its renderdoc module.
    let mut command = folder.tool("/usr/bin/python3");
    command.args(["-c", include_str!("replay.py"), capture.unwrap_or_else(|| panic!("no capture:\n{log}"))]);
    Run::of(&mut command).succeeds().json()
}

/// The draws with this among their labels.
fn labelled<'a>(frame: &'a Value, label: &str) -> Vec<&'a Value> {
    let has_label = |draw: &&Value| draw["labels"].as_array().is_some_and(|labels| labels.contains(&label.into()));
    frame["draws"].as_array().into_iter().flatten().filter(has_label).collect()
}

#[track_caller]
fn assert_state(draw: &Value, state: Value) {
    for (key, value) in state.as_object().into_iter().flatten() {
        assert_eq!(&draw[key], value, "{key} of {draw}");
    }
}

#[test]
fn a_capture_with_no_window_shows_both_lids_and_their_states() {
    let folder = Folder::new();
    let second = "[[boat]]\nmodel = 'tub.obj'\nmotion = 'fixed'\ncells = 32\nposition = [0, 0, -2.2]\n";
    folder.write("lids.toml", format!("{SCENE}technique = 'depth-lid'\n{second}technique = 'stencil-lid'\n"));
    let run = Run::of(&mut under_renderdoc(&folder, "render lids.toml --view id --frames 2 --capture -o a.png"));
    let frame = replay(&folder, &run.stderr);

    let lid = |word: &str| {
        let found = labelled(&frame, "lid").into_iter().find(|draw| draw["labels"].to_string().contains(word));
        found.unwrap_or_else(|| panic!("no {word} lid in {frame}"))
    };
    assert_state(
        lid("depth"),
        json!({"depth_test": true, "depth_write": true, "colour_masks": [0], "fragment_shader": false}),
    );
    assert_state(lid("stencil"), json!({"depth_test": true, "depth_write": false, "colour_masks": [0]}));
    assert_state(lid("stencil"), json!({"stencil_test": true, "stencil_pass": "Replace"}));
    assert_state(labelled(&frame, "sea")[0], json!({"stencil_test": true, "stencil_pass": "Keep"}));
    assert_eq!(frame["unnamed"], json!([]));
}

#[test]
fn a_key_in_the_viewer_takes_a_capture() {
    let folder = Folder::new();
    let command = under_renderdoc(&folder, "view tub.toml --view id --technique depth-lid --size 480x320");
    let mut viewer = Viewer::start_command(&folder, command);
    viewer.input("key space F9");
    viewer.says("captured ");
    let log = viewer.log();
    viewer.close();
    viewer.ends_well();
    let frame = replay(&folder, &log);
    assert!(["solids", "lid", "sea", "interface"].iter().all(|label| !labelled(&frame, label).is_empty()), "{frame}");
}
