//! Scene files: their defaults, their faults, and saving them.

use std::fs;
use std::sync::Arc;

use dryhull::hull::{Bow, LidShape, Up};
use dryhull::scene::{Asset, Boat, Motion, Pose, Recipe, Scene, Technique, World};
use dryhull::sea::Wave;
use glam::{DMat4, DVec3};

use crate::{TUB, alone, fixture};

const TUB_ENTRY: &str = "[[boat]]\nmodel = 'tub.obj'\ncells = 16\n";

fn parse(text: &str) -> Result<Scene, String> {
    Scene::parse(text, fixture("scene.toml")).map_err(|error| error.to_string())
}

fn load(text: &str) -> Result<World, String> {
    World::load(&parse(text)?, &|_| {}).map_err(|error| error.to_string())
}

#[test]
fn what_is_left_out_has_its_documented_default() {
    let text = "[camera]\neye = [1, 2, 3]\ntarget = [0, 0, 0]\n[[wave]]\namplitude = 0.3\nwavelength = 8\n";
    let world = load(&format!("{text}{TUB_ENTRY}afloat = false")).unwrap();
    assert_eq!(
        (world.size, world.time, world.camera.eye, world.camera.fov_y),
        ([1280, 720], 0.0, [1.0, 2.0, 3.0], 50.0)
    );
    assert_eq!(
        world.waves().list(),
        [Wave { amplitude: 0.3, wavelength: 8.0, direction: 0.0, phase: 0.0, steepness: 0.0 }]
    );
    let boat = &world.boats[0];
    assert_eq!((boat.pose, boat.motion, boat.technique), (Pose::default(), Motion::Float, Technique::Volume));
    assert_eq!(boat.asset.options().up, Up::Y);

    let empty = load("").unwrap();
    assert!(empty.waves().is_flat() && empty.boats.is_empty() && empty.seabed.is_none() && !empty.foam && !empty.spray);
}

#[test]
fn a_model_is_stood_up_then_scaled_turned_and_moved() {
    let world =
        load(&format!("{TUB_ENTRY}up = 'z'\nscale = 2\nrotation = [0, 1, 0, 1]\nposition = [10, 20, 30]")).unwrap();
    let placed = DMat4::from_cols_array_2d(&world.boats[0].transform()).transform_point3(DVec3::new(1.0, 2.0, 3.0));
    assert!(placed.abs_diff_eq(DVec3::new(6.0, 26.0, 28.0), 1e-9), "{placed}");
}

#[test]
fn a_floating_boat_starts_on_the_waves_unless_it_is_placed_clear_of_them() {
    let height = |keys: &str| {
        let crest = "[[wave]]\namplitude = 2\nwavelength = 100\nphase = 90\n";
        load(&format!("{crest}{TUB_ENTRY}{keys}")).unwrap().boats[0].pose.position[1]
    };
    assert!((height("position = [0, -0.1, 0]") - 1.9).abs() < 0.01);
    assert!((height("position = [0, 50, 0]\nafloat = true") - 1.6).abs() < 0.1);
    let as_given = ["position = [0, 5, 0]", "position = [0, -5, 0]", "afloat = false", "motion = 'fixed'"];
    assert_eq!(as_given.map(height), [5.0, -5.0, 0.0, 0.0]);
}

#[test]
fn the_throttle_drives_a_boat_toward_its_bow_which_is_saved_with_it() {
    for bow in Bow::ALL {
        let mut world = load(&format!("{TUB_ENTRY}afloat = true\nthrottle = 1\nbow = '{}'", bow.name())).unwrap();
        let folder = tempfile::tempdir().unwrap();
        world.to_scene().unwrap().save(folder.path().join("saved.toml")).unwrap();
        assert_eq!(Scene::load(folder.path().join("saved.toml")).unwrap().boats[0].bow, Some(bow));
        world.step(1.0);
        let heading = DVec3::from(world.boats[0].velocity).with_y(0.0).normalize();
        assert!(heading.dot(bow.direction().map(f64::from).into()) > 0.99, "{bow:?}: {heading}");
    }
}

#[test]
fn boats_that_share_a_model_share_its_bake() {
    let world = load(&format!("{TUB_ENTRY}{TUB_ENTRY}scale = 3\n{TUB_ENTRY}ignore = ['flag']")).unwrap();
    assert!(Arc::ptr_eq(&world.boats[0].asset, &world.boats[1].asset));
    assert_eq!(world.assets().count(), 2);
}

#[test]
fn a_version_1_scene_opens_whole() {
    let world = World::load(&Scene::load(fixture("version-1.toml")).unwrap(), &|_| {}).unwrap();
    assert_eq!((world.size, world.time, world.camera.fov_y, world.waves().list().len()), ([640, 360], 2.5, 40.0, 5));
    let [fixed, floating] = &world.boats[..] else { panic!("two boats") };
    assert_eq!((fixed.technique, fixed.lid, fixed.flood[0]), (Technique::PushDown, LidShape::Sheer, 0.25));
    assert_eq!(fixed.asset.model().mesh.triangles.len(), 10);
    let volume = fixed.asset.hull().unwrap().volume();
    assert_eq!([-1.5, 0.0, 2.2].map(|x| volume.is_dry([x, 0.5, 0.0])), [true, true, false]);
    assert_eq!(floating.total_mass(), 600.0);
    assert!(floating.pose.position[0] > 6.03 && floating.pose.position[1] < -0.1);
}

#[test]
fn a_file_as_people_save_it_reads_as_the_clean_one() {
    let clean = fs::read_to_string(fixture("version-1.toml")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("my boats")).unwrap();
    fs::copy(fixture("tub.obj"), folder.path().join("my boats/tub.obj")).unwrap();
    let read = |bytes: &[u8]| {
        fs::write(folder.path().join("scene.toml"), bytes).unwrap();
        Scene::load(folder.path().join("scene.toml")).unwrap()
    };
    let clean = clean.replace("tub.obj", "my boats/tub.obj");
    let expected = read(clean.as_bytes());
    for text in [
        clean.replace('\n', "\r\n"),
        format!("\u{feff}{clean}"),
        clean.replace(".0,", ",").replace(".0]", "]").replace(".0\n", "\n"),
        clean.replace(" = ", "\t=\t").replace("centre", "center").replace("\"y\"", "\"Y\""),
        clean.replace("\"my boats/tub.obj\"", r"'my boats\tub.obj'"),
        clean.replace("my boats/", r"my boats\\"),
    ] {
        assert_eq!(read(text.as_bytes()), expected, "{text}");
    }
    assert_eq!(read(&[b"# caf\xe9\n", clean.as_bytes()].concat()), expected);
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (text, line, words) in [
        ("time = 1\ncolour = 2", 2, "unknown field `colour`"),
        ("[[boat]]\nmodel = 'tub.obj'\n\npositon = [0, 0, 0]", 4, "`positon`"),
        ("\n[camera]\neye = [0, 1, 0]", 2, "`target`"),
        ("[camera]\neye = [0, 1]\ntarget = [0, 0, 0]", 2, "eye"),
        ("[camera]\neye = [0, 1, 2, 3]\ntarget = [0, 0, 0]", 2, "eye"),
        ("[[wave]]\namplitude = 1", 1, "`wavelength`"),
        ("[[wave]]\namplitude = 1\nwavelength = 0", 3, "`wavelength`"),
        ("[[wave]]\namplitude = 1\nwavelength = 6\nsteepness = 1", 1, "fold"),
        ("[[wave]]\namplitude = 0,3", 2, "amplitude = 0,3"),
        ("[boat]\nmodel = 'tub.obj'", 1, "[[boat]]"),
        ("[[boat]]\nscale = 1", 1, "`model`"),
        ("[[boat]]\nmodel = 'yacht.glb'", 2, "yacht.glb"),
        ("[[boat]]\nmodel = 'builtin:yacht'", 2, "rowboat"),
        ("[[boat]]\nmodel = \"boats\\yacht.glb\"", 2, "backslash"),
        ("[[boat]]\nmodel = \"boats\\tub.obj\"", 2, "backslash"),
        ("[[boat]]\nmodel = 'tub.obj'\nscale = nan", 3, "`scale`"),
        ("[[boat]]\nmodel = 'tub.obj'\nrotation = [0, 0, 0, 0]", 3, "`rotation`"),
        ("[[boat]]\nmodel = 'tub.obj'\nmotion = 'sail'", 3, "`fixed` or `float`"),
        ("[[boat]]\nmodel = 'tub.obj'\ntechnique = 'lid'", 3, "depth-lid"),
        ("[[boat]]\nmodel = 'tub.obj'\nrotation = [0, 90, 0]", 3, "quaternion"),
        ("[[boat]]\nmodel = 'tub.obj'\nposition = [0,5, 0, 0]", 3, "needs 3 numbers and has 4"),
        ("[[boat]]\nmodel = 'tub.obj'\nbow = '+y'", 3, "\"-z\""),
        ("size = [0, 720]", 1, "`size`"),
        ("size = [640.5, 720]", 1, "size"),
    ] {
        let message = parse(text).expect_err(text);
        assert!(message.contains(&format!("scene.toml, line {line}: ")) && message.contains(words), "{message}");
    }
}

#[test]
fn a_baked_file_stands_in_for_the_bake() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tub.dryhull");
    TUB.hull().unwrap().save(&path).unwrap();
    let entry = format!("[[boat]]\nmodel = 'tub.obj'\nhull = '{}'\n", path.display());
    assert_eq!(load(&entry).unwrap().boats[0].asset.hull(), TUB.hull());
    assert!(load(&format!("{entry}up = 'z'")).unwrap_err().contains("baked with y up"));
    fs::write(&path, &fs::read(&path).unwrap()[..99]).unwrap();
    assert!(load(&entry).unwrap_err().contains("tub.dryhull: the file is cut short"));
}

#[test]
fn a_saved_world_loads_as_it_was_and_goes_on_the_same_way() {
    let folder = tempfile::tempdir().unwrap();
    let model = folder.path().join("a \"tub\" = é #.obj");
    fs::copy(fixture("tub.obj"), &model).unwrap();
    let mut world = World::load(&Scene::load(fixture("version-1.toml")).unwrap(), &|_| {}).unwrap();
    let asset = Asset::load(&Recipe { cells: Some(16), ..Recipe::new(model) }, &|_| {}).unwrap();
    world.boats.push(Boat::floating(&asset, Pose { position: [0.0, 0.8, 9.0], ..Pose::default() }));
    world.step(0.6);
    assert!(!world.droplets.is_empty());

    let path = folder.path().join("saved.toml");
    world.to_scene().unwrap().save(&path).unwrap();
    assert!(!fs::read_to_string(&path).unwrap().contains(&*folder.path().to_string_lossy()), "paths are relative");
    let mut copy = World::load(&Scene::load(&path).unwrap(), &|_| {}).unwrap();
    for _ in 0..2 {
        let [original, mut again] = [&world, &copy].map(|world| world.to_scene().unwrap());
        again.boats.iter_mut().zip(&original.boats).for_each(|(again, boat)| again.model.clone_from(&boat.model));
        assert_eq!(again, original);
        [&mut world, &mut copy].into_iter().for_each(|world| world.step(1.0));
    }
    assert!(alone(Boat::fixed(&TUB, Pose::default())).to_scene().unwrap_err().to_string().contains("only in memory"));
}
