//! An OBJ file's material libraries. Nothing in them can make a model fail.

use std::collections::{BTreeSet, HashMap};

use crate::import::files::{Files, Textures};
use crate::import::{Material, Model, Result, keyword, linear, lines, roughness_of_phong, text};

/// The sRGB grey of a material that gives no colour of its own.
const DEFAULT_DIFFUSE: [f32; 3] = [0.8; 3];

/// The statements of one material that are used.
#[derive(Default)]
struct Definition {
    /// `Kd`
    diffuse: Option<[f32; 3]>,
    /// The file of `map_Kd`.
    texture: Option<String>,
    /// `Ns`
    shininess: Option<f32>,
    /// `d`
    dissolve: Option<f32>,
    /// `Tr`
    transparency: Option<f32>,
}

/// Adds one material for each of `names`, in order.
pub fn add_materials(model: &mut Model, libraries: &[String], names: &[String], files: &Files) {
    let mut defined = HashMap::new();
    for library in file_names(libraries, files) {
        match read(library, files) {
            Ok(materials) => defined.extend(materials),
            Err(cause) => model.warnings.push(format!("material library {library:?} is left out: {cause}")),
        }
    }
    let mut textures = Textures::default();
    for name in names {
        let material = defined.get(name).map_or_else(Material::default, |source| {
            let texture = source.texture.as_deref().and_then(|name| {
                let read = || (name.into(), files.locate(name).and_then(|path| files.read(&path)));
                textures.add(name, Default::default(), model, read)
            });
            convert(source, texture)
        });
        model.materials.push(material);
    }
}

/// A line names one file with spaces in its name, or several files.
fn file_names<'a>(lines: &'a [String], files: &Files) -> BTreeSet<&'a str> {
    let is_list = |line: &str| line.split_whitespace().all(|word| word.to_ascii_lowercase().ends_with(".mtl"));
    let split = |line: &'a str| {
        if is_list(line) && files.locate(line).is_err() { line.split_whitespace().collect() } else { vec![line] }
    };
    lines.iter().flat_map(|line| split(line)).collect()
}

/// The materials of a library, with their names. A statement that makes no sense is skipped.
fn read(library: &str, files: &Files) -> Result<Vec<(String, Definition)>> {
    let bytes = files.read(&files.locate(library)?)?;
    let mut materials = Vec::new();
    for (word, rest) in lines(&text(&bytes)).map(keyword).filter(|(_, rest)| !rest.is_empty()) {
        let word = word.to_ascii_lowercase();
        if word == "newmtl" {
            materials.push((rest.to_owned(), Definition::default()));
        }
        let Some((_, material)) = materials.last_mut() else { continue };
        let number = |word: &str| word.parse().ok().filter(|number: &f32| number.is_finite());
        let numbers: Vec<f32> = rest.split_whitespace().map_while(number).collect();
        match (word.as_str(), numbers.as_slice()) {
            ("map_kd", _) => material.texture = Some(without_options(rest).into()),
            ("kd", &[red, green, blue, ..]) => material.diffuse = Some([red, green, blue]),
            ("kd", &[grey]) => material.diffuse = Some([grey; 3]),
            ("ns", &[power, ..]) => material.shininess = Some(power),
            ("d", &[alpha, ..]) => material.dissolve = Some(alpha),
            ("tr", &[share, ..]) => material.transparency = Some(share),
            _ => {}
        }
    }
    Ok(materials)
}

/// The file's name in `-s 2 2 1 -clamp on old planks.png`.
fn without_options(mut statement: &str) -> &str {
    while statement.starts_with('-') && statement.contains([' ', '\t']) {
        statement = keyword(keyword(statement).1).1;
        while keyword(statement).0.parse::<f32>().is_ok() {
            statement = keyword(statement).1;
        }
    }
    statement
}

fn convert(source: &Definition, texture: Option<usize>) -> Material {
    let plain = Material::default();
    // Exporters disagree on which end of these scales is opaque, and none means a boat to be invisible.
    let alpha =
        source.dissolve.or(source.transparency.map(|value| 1.0 - value)).filter(|&alpha| alpha > 0.0).unwrap_or(1.0);
    // A texture replaces the colour, which many exporters leave black under it.
    let colour = match (texture, &source.texture, source.diffuse) {
        (Some(_), ..) => [1.0; 3],
        (None, Some(_), Some([0.0, 0.0, 0.0])) | (None, _, None) => DEFAULT_DIFFUSE,
        (None, _, Some(colour)) => colour.map(|value| value.clamp(0.0, 1.0)),
    };
    Material {
        base_colour: linear(colour, alpha.min(1.0)),
        texture,
        translucent: alpha < 1.0,
        roughness: source.shininess.map_or(plain.roughness, roughness_of_phong),
        ..plain
    }
}
