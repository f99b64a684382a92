//! `bench` scores and times every method. No test here depends on how long anything takes.

use crate::folder::Folder;

const SMALL: &str = "bench --boats 4 --hulls 2 --size 240x135 --seconds 0 --validate";
const METHODS: [&str; 7] = ["none", "volume-untiled", "volume-hinted", "volume", "depth-lid", "loop", "clip-texture"];

#[test]
fn markdown_has_a_row_for_the_case_and_a_column_for_each_method() {
    let text = Folder::new().run(&format!("{SMALL} --sea rough --part sea --markdown")).succeeds().stdout;
    assert!(text.contains(&format!("| sea and mask | none, ms | {} |", METHODS[1..].join(" | "))), "{text}");
    assert!(text.contains("\n| 4 boats, 2 hulls, 240x135, 1 m crests | "), "{text}");
}

#[test]
fn each_method_is_timed_and_only_the_clip_texture_and_none_are_wrong() {
    let report = Folder::new().run(&format!("{SMALL} --camera close-up --part sea,frame --json")).succeeds().json();
    assert!(report["driver"].as_str().is_some_and(|driver| !driver.is_empty()));
    let [sea, frame] = [0, 1].map(|table| report["tables"][table]["rows"].as_array().unwrap());
    let count = |row: usize, key: &str| sea[row][key].as_u64().unwrap();
    let names: Vec<_> = sea.iter().chain(frame).map(|row| row["name"].as_str().unwrap()).collect();
    assert_eq!(names, [&METHODS[..], &["none", "volume-untiled", "volume"]].concat());
    assert!(sea.iter().chain(frame).all(|row| row["milliseconds"]["median"].as_f64().unwrap() > 0.0));

    let at_stake = count(0, "leaks");
    assert!(at_stake > 20_000);
    assert_eq!([1, 2, 3, 4, 5].map(|row| count(row, "leaks") + count(row, "holes")), [0; 5]);
    assert!((1..at_stake / 20).contains(&(count(6, "leaks") + count(6, "holes"))));
}

#[test]
fn the_table_has_a_row_for_each_method_with_msaa() {
    let table = Folder::new().run(&format!("{SMALL} --msaa 4 --part sea,cpu")).succeeds().stdout;
    for expected in ["sea and mask: 4 boats, 2 hulls, 240x135, 4x MSAA", "clip-texture", "100000 at a time", "batched"]
    {
        assert!(table.contains(expected), "{table}");
    }
    assert_eq!(table.contains("asking whether 10,000 points are dry"), cfg!(feature = "ffi"));
}
