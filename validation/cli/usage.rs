//! Exit codes, and what is said when something is missing.

use crate::folder::{Folder, Run};

#[test]
fn wrong_usage_exits_with_2_and_names_the_mistake() {
    let folder = Folder::new();
    let mistakes = [
        ("rendr", "render"),
        ("render", "--output"),
        ("render -o a.png --technique lid", "depth-lid"),
        ("render -o a.png --size 100", "WIDTHxHEIGHT"),
        ("render -o a.png --size 0x10", "WIDTHxHEIGHT"),
        ("render -o a.png --msaa 3", "--msaa"),
        ("render -o a.png --view normals", "stencil"),
        ("render -o a.png --frames 0", "--frames"),
        ("render -o a.png --skip ocean", "ocean"),
        ("render -o a.png --animate", "--frames"),
        ("render -o a.png --eye 1,2", "3 numbers"),
        ("render -o a.png --time nan", "--time"),
        ("render -o a.jpg", ".png"),
        ("render tub.toml -o a.png --eye 0,0,0", "eye and its target"),
        ("render tub.toml -o a.png --up z", "tub.toml is a scene"),
        ("info tub.toml", "is a scene"),
        ("bake tub.obj", "--output"),
        ("bake tub.obj -o a.dryhull --up x", "--up"),
        ("bake tub.obj -o a.dryhull --wet-sphere 0,0,0,0", "radius"),
        ("compare tub.obj -o a.png --cells 16 --size 9000x9000", "too large"),
    ];
    for (arguments, word) in mistakes {
        assert_eq!(folder.run(arguments).ends(2, &[word]).stdout, "");
    }
}

#[test]
fn each_command_has_help() {
    let folder = Folder::new();
    let help = folder.run("--help").succeeds().stdout;
    for command in ["view", "render", "bake", "check", "compare", "info"] {
        assert!(help.contains(command));
        assert!(folder.run(&format!("{command} --help")).succeeds().stdout.contains(&format!("dryhull {command}")));
    }
    assert!(folder.run("--version").succeeds().stdout.contains(env!("CARGO_PKG_VERSION")));
}

#[test]
fn the_manual_has_every_flag() {
    let (folder, manual) = (Folder::new(), include_str!("../../docs/command-line.md"));
    for command in ["view", "render", "bake", "check", "compare", "simulate", "info"] {
        let help = folder.run(&format!("{command} --help")).stdout;
        let flags = help.split([' ', '\n']).filter(|word| word.starts_with("--") && *word != "--help");
        for flag in flags.map(|flag| flag.trim_end_matches(|letter: char| !letter.is_alphabetic())) {
            assert!(manual.contains(flag), "docs/command-line.md lacks `{command} {flag}`");
        }
    }
}

#[test]
fn with_no_display_the_viewer_points_to_render() {
    let folder = Folder::new();
    for arguments in ["", "view tub.toml", "tub.toml", "storm", "builtin:dinghy", "--technique none tub.toml"] {
        folder.run(arguments).ends(1, &["no display", "dryhull render"]);
    }
}

#[test]
fn info_lists_a_built_in_models_nodes_and_refuses_a_built_in_scene() {
    let folder = Folder::new();
    let report = folder.run("info builtin:pier --json").succeeds().json();
    assert!(report["triangles"].as_u64() > Some(0) && report["nodes"][0]["name"].is_string());
    folder.run("info storm").ends(2, &["storm is a scene"]);
}

#[test]
fn with_no_driver_it_says_what_to_install_and_still_bakes() {
    let folder = Folder::new();
    let run = |arguments| Run::of(folder.command(arguments).env("VK_DRIVER_FILES", folder.path("none.json")));
    run("render tub.toml -o a.png").ends(1, &["no Vulkan driver", "mesa-vulkan-drivers"]);
    assert!(run("info").ends(1, &[]).stdout.contains("missing: no Vulkan driver"));
    run("bake tub.obj --cells 16 -o a.dryhull").succeeds();
}

#[test]
fn validate_fails_with_no_layer() {
    let folder = Folder::new();
    let run = |arguments| Run::of(folder.command(arguments).env("VK_LAYER_PATH", folder.path("")));
    run("render tub.toml --view id -o a.png --validate").ends(1, &["validation layer", "Install it"]);
    assert!(!folder.path("a.png").exists());
    assert!(run("info --json").succeeds().json()["missing"][0].as_str().unwrap().contains("validation layer"));
}

#[test]
fn validate_fails_on_any_message() {
    // The best-practices checks object to the debug extension itself, so they always have something to say.
    let folder = Folder::new();
    let mut command = folder.command("render tub.toml --view id -o a.png --validate");
    command.env("VK_LAYER_ENABLES", "VK_VALIDATION_FEATURE_ENABLE_BEST_PRACTICES_EXT");
    Run::of(&mut command).ends(1, &["validation: ", "BestPractices", "messages from the validation layer"]);
}

#[test]
fn a_device_is_chosen_by_index_or_name() {
    let folder = Folder::new();
    let info = folder.run("info --json").succeeds().json();
    let device = info["devices"].as_array().unwrap().iter().find(|device| device["default"] == true).unwrap();
    let name = device["name"].as_str().unwrap();
    for choice in [&device["index"].to_string(), name.split(' ').next().unwrap()] {
        folder.run(&format!("render tub.toml --view id -o a.png --device {choice}")).succeeds();
    }
    folder.run("render tub.toml -o a.png --device abacus").ends(1, &["abacus", name]);
    folder.run("render tub.toml -o a.png --msaa 64").ends(1, &["64x MSAA"]);
}
