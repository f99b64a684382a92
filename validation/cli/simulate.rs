//! `dryhull simulate`.

use crate::folder::{Folder, Run};

const HOLED: &str = "time = 5\n[[boat]]\nmodel = 'tub.obj'\nscale = 2\nafloat = true\n\
                     [[boat.breach]]\nposition = [0, -0.5, 0]\narea = 0.5";

#[test]
fn a_holed_boat_is_sampled_as_it_sinks_with_no_vulkan_driver() {
    let folder = Folder::new();
    folder.write("holed.toml", HOLED);
    let mut command = folder.command("simulate holed.toml --seconds 130 --every 13 --json");
    let report = Run::of(command.env("VK_DRIVER_FILES", "none").env("VK_ICD_FILENAMES", "none")).succeeds().json();
    let samples = report["samples"].as_array().expect("samples");
    assert_eq!((samples.len(), &samples[0]["time"], &samples[10]["time"]), (11, &5.0.into(), &135.0.into()));
    let [first, next, last] = [0, 1, 10].map(|sample| &samples[sample]["boats"][0]);
    let number = |value: &serde_json::Value| value.as_f64().expect("a number");
    assert!((number(&first["spaces"][0]["capacity"]) - 64.0).abs() < 0.1 && number(&first["rotation"][3]) > 0.999);
    assert!(number(&first["spaces"][0]["centre"][1]).abs() < 0.01);
    let fills = [first, next, last].map(|boat| number(&boat["spaces"][0]["fill"]));
    assert!(fills[0] == 0.0 && (0.1..0.5).contains(&fills[1]) && fills[2] == 1.0, "{fills:?}");
    assert!(number(&last["position"][1]) < -2.0);
}

#[test]
fn the_table_ends_at_the_last_second_and_too_long_a_report_is_refused() {
    let folder = Folder::new();
    let table = folder.run("simulate tub.obj --seconds 2.5").succeeds().stdout;
    assert!(table.lines().count() == 5 && table.contains("2.50") && table.contains("0 of 1"), "{table}");
    folder.run("simulate tub.obj --seconds 80000 --every 0.01").ends(2, &["raise --every"]);
    folder.run("simulate tub.obj --every 0").ends(2, &["--every"]);
}
