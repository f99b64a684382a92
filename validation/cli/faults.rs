//! The manual lists a command for each known fault of each technique. Each shows its fault, and `volume` does not.

use dryhull::render::{Id, Picture};

use crate::folder::{Folder, count, difference};

const MANUAL: &str = include_str!("../../docs/command-line.md");
const SMALL: &str = "--size 256x144";

/// The id pictures of a listed command, and of the same with `volume` and no mistakes.
#[track_caller]
fn ids(folder: &Folder, scene: &str, fault: &str) -> [Picture; 2] {
    assert!(MANUAL.contains(&format!("`{}`", format!("{scene} {fault}").trim())), "the manual lacks {scene} {fault}");
    [fault, "--technique volume"].map(|flags| folder.render(&format!("{scene} {flags} {SMALL} --view id")))
}

/// Asserts that over 20 pixels show `shown` where they should show `right`.
#[track_caller]
fn shows(scene: &str, fault: &str, shown: Id, right: Id) {
    let [faulty, exact] = ids(&Folder::new(), scene, fault);
    let pixels = faulty.ids().zip(exact.ids()).filter(|&pair| pair == (shown, right)).count();
    assert!(pixels > 20, "{scene} {fault}: {pixels} pixels");
}

#[test]
fn sea_in_the_boat() {
    shows("", "--technique none", Id::Sea, Id::Solid);
    shows("--situation above --pitch -9", "--technique false-floor", Id::Sea, Id::Solid);
    shows("--situation above --pitch -9", "--technique depth-lid", Id::Sea, Id::Solid);
    shows("builtin:rowboat --situation seated", "--technique depth-lid", Id::Sea, Id::Solid);
    shows("", "--technique depth-lid --skip lid", Id::Sea, Id::Solid);
}

#[test]
fn sea_that_is_missing() {
    shows("--situation crest", "--technique stencil-lid", Id::Solid, Id::Sea);
    shows("--situation sunk", "--technique stencil-lid", Id::Solid, Id::Sea);
    shows("--situation low", "--technique push-down --push-depth 1", Id::Solid, Id::Sea);
    shows("--eye -3,0.2,4", "--technique hover", Id::Sea, Id::Solid);
}

#[test]
fn a_depth_lid_used_wrongly() {
    shows("", "--technique depth-lid --mistake early-lid", Id::Sky, Id::Solid);
    shows("", "--technique depth-lid --mistake foam-without-depth-test", Id::Foam, Id::Solid);
}

#[test]
fn a_window_mask_used_wrongly() {
    shows("amphibian", "--skip window-mask", Id::Sea, Id::Solid);
    shows("amphibian", "--skip window-surround", Id::Foam, Id::Solid);
    let run = Folder::new().run("render tub.toml --technique window-mask --view id -o a.png");
    run.ends(0, &["warning", "drawn as `none`"]);
}

#[test]
fn a_sheer_lid_covers_sea_beyond_a_dip_in_the_rim() {
    let folder = Folder::new();
    folder.write("notched.obj", include_str!("../../docs/notched.obj"));
    let view = "notched.obj --situation low --eye 3,1,0 --target 0,0.2,-1 --fov 15 --technique depth-lid";
    assert!(MANUAL.contains(&format!("`docs/{view} --lid sheer`")));
    let sea = |lid| count(&folder.render(&format!("{view} --lid {lid} --view id {SMALL}")), Id::Sea);
    let [flat, sheer] = ["flat", "sheer"].map(sea);
    assert!(flat > sheer + 100, "{flat} and {sheer}");
}

#[test]
fn a_depth_lid_hides_the_glass_under_it() {
    let folder = Folder::new();
    let glass = |technique| {
        let draw = |flags| folder.render(&format!("--technique {technique} {SMALL} --msaa 1 --quality low {flags}"));
        difference(&draw(""), &draw("--skip glass"))
    };
    let [lidded, exact] = ["depth-lid", "volume"].map(glass);
    assert!(exact > 10 && lidded < exact / 2, "{lidded} and {exact}");
}
