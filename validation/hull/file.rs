//! The `.dryhull` file.

use dryhull::hull::{BakeOptions, FormatError, Hull, LidShape, OpeningKind, Up};

use crate::support::awkward;
use crate::{assert_near, bake};

/// A glazed cabin with a tub on its roof, modelled with Z up. It must open in every release.
const VERSION_1: &[u8] = include_bytes!("version-1.dryhull");
/// A tub from (-2, 0, -1) to (2, 1, 1) with walls of no thickness, at 12 cells. So must this.
const VERSION_2: &[u8] = include_bytes!("version-2.dryhull");
/// The same tub. So must this.
const VERSION_3: &[u8] = include_bytes!("version-3.dryhull");

#[test]
fn a_version_1_file_opens_whole() {
    let hull = Hull::from_bytes(VERSION_1).unwrap();
    assert_eq!(hull.up(), Up::Z);
    assert_eq!(Vec::from_iter(hull.openings().iter().map(|it| it.kind)), [OpeningKind::Top, OpeningKind::Glass]);
    let spaces = [[0.0, 1.0, 0.0], [0.0, 2.4, 0.0], [1.7, 2.6, 0.0]].map(|point| hull.volume().space_at(point));
    assert_eq!(spaces, [Some(0), Some(1), None]);
    assert_near(hull.spaces()[0].capacity, 16.0, 0.3);
    assert!(!hull.spaces()[0].surround.is_empty());
    assert_near(hull.figures().rim_height, 2.8, 0.02);
    for shape in [LidShape::Flat, LidShape::Sheer] {
        assert_near(hull.lid(shape).bounds().unwrap().length(), 2.0, 0.02);
    }
}

#[test]
fn a_file_of_any_version_is_saved_as_the_hull_that_it_opened_as() {
    for file in [VERSION_1, VERSION_2, VERSION_3] {
        let hull = Hull::from_bytes(file).unwrap();
        assert!(Hull::from_bytes(&hull.to_bytes()).unwrap() == hull);
    }
}

#[test]
fn a_version_3_file_opens_whole() {
    let hull = Hull::from_bytes(VERSION_3).unwrap();
    let points = [[1.999, 0.999, 0.999], [2.01, 0.5, 0.0], [0.0, 1.01, 0.0]];
    assert_eq!(points.map(|point| hull.volume().space_at(point)), [Some(0), None, None]);
    assert_eq!(Vec::from_iter(hull.openings().iter().map(|it| (it.kind, it.beyond))), [(OpeningKind::Top, None)]);
    assert_near(hull.openings()[0].sill, 1.0, 0.001);
    assert_near(hull.spaces()[0].capacity, 8.0, 0.01);
    assert!(hull.to_bytes() == VERSION_3);
}

#[test]
fn a_version_2_file_is_dry_up_to_its_rim() {
    let hull = Hull::from_bytes(VERSION_2).unwrap();
    let is_dry = |y: f32| hull.volume().is_dry_seen([1.9, y, 0.2], [3.0, 9.0, 0.0]);
    assert_eq!([0.5, 0.99, 1.01].map(is_dry), [true, true, false]);
    assert_near(hull.spaces()[0].capacity, 9.038, 0.001);
}

#[test]
fn a_saved_hull_loads_the_same_and_leaves_no_other_file() {
    let (folder, hull) = (tempfile::tempdir().unwrap(), bake(&awkward::catamaran()));
    let path = folder.path().join("båt 1.dryhull");
    std::fs::write(&path, "an earlier file").unwrap();
    hull.save(&path).unwrap();
    assert!(Hull::load(&path).unwrap() == hull);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn every_cut_is_called_a_cut() {
    for length in 0..VERSION_2.len() {
        assert_eq!(Hull::from_bytes(&VERSION_2[..length]).err(), Some(FormatError::Cut));
    }
}

#[test]
fn every_damaged_byte_is_noticed() {
    let places = |file: &'static [u8]| (0..file.len()).step_by(1 + file.len() / 20_000).map(move |at| (file, at));
    for (file, at) in [VERSION_1, VERSION_2, VERSION_3].into_iter().flat_map(places) {
        let mut bytes = file.to_vec();
        bytes[at] ^= 1 << (at % 8);
        assert!(Hull::from_bytes(&bytes).is_err(), "byte {at}");
    }
}

#[test]
fn errors_name_the_file_and_the_cause() {
    let path = tempfile::NamedTempFile::with_suffix(".dryhull").unwrap().into_temp_path();
    let newer = [&VERSION_1[..8], &9u32.to_le_bytes(), &VERSION_1[12..]].concat();
    let longer = [VERSION_1, b"\n"].concat();
    let files: [(&[u8], _); 4] = [
        (&newer, "format version 9"),
        (&longer, "damaged"),
        (b"solid boat\n", "not a .dryhull"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    ];
    for (bytes, cause) in files {
        std::fs::write(&path, bytes).unwrap();
        let message = Hull::load(&path).unwrap_err().to_string();
        assert!(message.contains(cause) && message.contains(path.to_str().unwrap()), "{message}");
    }
    let hull = Hull::bake(&awkward::notched(), &BakeOptions { cells: Some(8), ..BakeOptions::default() }).unwrap();
    assert!(hull.save(path.join("below-a-file.dryhull")).unwrap_err().to_string().contains("below-a-file.dryhull"));
}
