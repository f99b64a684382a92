//! `dryhull check` and `dryhull compare`.

use serde_json::Value;

use crate::folder::{Folder, GAP, HOLE, LEAK, SCENE, TUB, painted};

/// One technique's leaks, holes or gaps in one view of a report.
#[track_caller]
pub fn wrong(report: &Value, view: &str, technique: &str, kind: &str) -> u64 {
    let find = |list: &Value, key: &str, name: &str| {
        list.as_array().into_iter().flatten().find(|item| item[key] == name).cloned().expect("it is in the report")
    };
    find(&find(&report["views"], "view", view)["techniques"], "technique", technique)[kind].as_u64().expect("a count")
}

#[test]
fn a_model_is_checked_in_every_hard_view() {
    let report = Folder::new().run("check tub.obj --size 96x54 --validate --json").succeeds().json();
    assert_eq!((&report["technique"], &report["wrong"]), (&"volume".into(), &0.into()));
    let views = report["views"].as_array().unwrap();
    assert_eq!(views.len(), 11);
    for view in views {
        assert_eq!(wrong(&report, view["view"].as_str().unwrap(), "none", "leaks"), view["at_stake"]);
    }
    assert!(report["at_stake"].as_u64().unwrap() > 2000);
}

#[test]
fn the_exit_code_is_that_of_the_chosen_technique() {
    let folder = Folder::new();
    let table = folder.run("check tub.toml").succeeds().stdout;
    assert!(
        ["at stake", "depth-lid", "volume: 0 leaks, 0 holes and 0 gaps"].iter().all(|text| table.contains(text)),
        "{table}"
    );
    folder.run("check tub.toml --technique none").ends(1, &["tub.toml", "none has wrong pixels"]);

    folder.write(
        "mixed.toml",
        format!("{SCENE}[[boat]]\nmodel = 'tub.obj'\nmotion = 'fixed'\ncells = 32\n")
            + "position = [0, 0, -2.2]\ntechnique = 'none'\n",
    );
    let report = folder.run("check mixed.toml --json").ends(1, &["wrong pixels"]).json();
    assert_eq!(report["technique"], "mixed");
    assert!((1..wrong(&report, "scene", "none", "leaks")).contains(&report["leaks"].as_u64().unwrap()));
}

#[test]
fn the_hard_views_keep_the_boats_own_technique() {
    let folder = Folder::new();
    folder.write("lidded.toml", format!("{SCENE}technique = 'stencil-lid'\n"));
    folder.run("check lidded.toml --situation sunk --size 96x54").ends(1, &["stencil-lid has wrong pixels"]);
}

#[test]
fn a_hull_that_does_not_match_its_model_is_pointed_out() {
    let folder = Folder::new();
    folder.run("bake builtin:ship --cells 16 -o ship.dryhull").succeeds();
    folder.run("bake tub.obj --cells 16 -o tub.dryhull").succeeds();
    let render = |flags: &str| folder.run(&format!("render tub.obj -o a.png --view id --size 16x16 --hull {flags}"));
    render("ship.dryhull").ends(0, &["ship.dryhull does not fit"]);
    render("tub.dryhull --wet-sphere 0,0,0,0.3").ends(0, &["tub.dryhull was baked without"]);
    assert_eq!(render("tub.dryhull").succeeds().stderr, "");
}

#[test]
fn a_view_with_nothing_at_stake_is_pointed_out() {
    let folder = Folder::new();
    folder.write("aloft.toml", format!("{SCENE}position = [0, 1, 0]\n"));
    folder.run("check aloft.toml").ends(0, &["no pixel is at stake"]);
}

#[test]
fn errors_are_painted_in_a_new_file() {
    let folder = Folder::new();
    folder.write("errors-1.png", "mine");
    let report = folder.run("check tub.toml --view errors --json").ends(0, &["errors-2.png"]).json();
    assert_eq!(painted(&folder.picture("errors-2.png"), LEAK) as u64, wrong(&report, "scene", "none", "leaks"));
    assert_eq!(folder.read("errors-1.png"), b"mine");
}

#[test]
fn the_sheet_paints_each_pixel_that_it_counts() {
    let folder = Folder::new();
    let (views, techniques) = (["seated", "crest"], ["none", "stencil-lid", "volume"]);
    let flags = format!("--situation {} --technique {}", views.join(","), techniques.join(","));
    let run = folder.run(&format!("compare builtin:dinghy {flags} --size 128x72 -o sheet.png --validate --json"));
    let (report, sheet) = (run.succeeds().json(), folder.picture("sheet.png"));
    for (kind, colour) in [("leaks", LEAK), ("holes", HOLE)] {
        let counted: u64 = views.iter().flat_map(|view| techniques.map(|it| wrong(&report, view, it, kind))).sum();
        assert!(counted > 0 && painted(&sheet, colour) as u64 == counted, "{kind}");
    }
    assert!(sheet.size[0] > 3 * 128 && sheet.size[1] > 2 * 72);
}

#[test]
fn a_mask_that_leaves_a_drowned_rim_open_has_gaps_that_are_counted_and_painted() {
    let folder = Folder::new();
    folder.write("vast.obj", TUB.replace("v -2", "v -9").replace("v 2", "v 9").replace("0.5", "3"));
    folder.run("bake vast.obj -o vast.dryhull").succeeds();
    folder.write("open.toml", SCENE.replace("cells = 32", "hull = 'vast.dryhull'\nposition = [0, -0.3, 0]"));
    let flags = "--pitch 12 --eye 1,0.1,0 --target -2,-0.2,0 -o sheet.png --json";
    let report = folder.run(&format!("check open.toml {flags}")).ends(1, &["wrong pixels"]).json();
    let all = report["views"][0]["techniques"].as_array().unwrap().iter().map(|cell| cell["gaps"].as_u64().unwrap());
    assert!(report["gaps"].as_u64().unwrap() > 100, "{report}");
    assert_eq!(painted(&folder.picture("sheet.png"), GAP) as u64, all.sum::<u64>());
}
