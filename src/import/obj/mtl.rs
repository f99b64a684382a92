//! An OBJ file's material libraries. Nothing in them can make a model fail.

use std::collections::{BTreeSet, HashMap};

use super::linear;
use crate::import::files::{Files, add_texture};
use crate::import::{Material, Model, Result, keyword, lines, text};

/// Adds one material for each of `names`, in order.
pub fn add_materials(model: &mut Model, libraries: &[String], names: &[String], files: &Files) {
    let mut defined = HashMap::new();
    for library in file_names(libraries, files) {
        match read(library, files) {
            Ok(materials) => defined.extend(materials.into_iter().map(|material| (material.name.clone(), material))),
            Err(cause) => model.warnings.push(format!("material library {library:?} is left out: {cause}")),
        }
    }
    let mut textures = HashMap::new();
    for name in names {
        let material = defined.get(name).map_or_else(Material::default, |source| {
            let texture = source.diffuse_texture.as_deref().map(without_options).and_then(|name| {
                *textures.entry(name).or_insert_with(|| {
                    let bytes = files.locate(name).and_then(|path| files.read(&path));
                    add_texture(name, bytes, &mut model.textures, &mut model.warnings)
                })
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

/// tobj gives up, or panics, at the first statement that it does not expect, so it only gets those we use.
fn read(library: &str, files: &Files) -> Result<Vec<tobj::Material>> {
    let bytes = files.read(&files.locate(library)?)?;
    let mut kept = String::new();
    for (word, rest) in lines(&text(&bytes)).map(keyword) {
        let numbers = rest.split_whitespace().take_while(|word| word.parse::<f32>().is_ok_and(f32::is_finite)).count();
        let needs = [("newmtl", 0), ("map_Kd", 0), ("Kd", 3), ("Ns", 1), ("d", 1), ("Tr", 1)];
        let known = needs.iter().find(|(known, least)| known.eq_ignore_ascii_case(word) && numbers >= *least);
        if let Some((word, _)) = known.filter(|_| !rest.is_empty()) {
            kept.extend([word, " ", rest, "\n"]);
        }
    }
    Ok(tobj::load_mtl_buf(&mut kept.as_bytes()).map_err(|error| error.to_string())?.0)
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

fn convert(source: &tobj::Material, texture: Option<usize>) -> Material {
    let plain = Material::default();
    let transparency = source.unknown_param.get("Tr").and_then(|value| keyword(value).0.parse::<f32>().ok());
    // Exporters disagree on which end of these scales is opaque, and none means a boat to be invisible.
    let alpha = source.dissolve.or(transparency.map(|value| 1.0 - value)).filter(|&alpha| alpha > 0.0).unwrap_or(1.0);
    // A texture replaces the colour, which many exporters leave black under it.
    let colour = match (texture, &source.diffuse_texture, source.diffuse) {
        (Some(_), ..) => [1.0; 3],
        (None, Some(_), Some([0.0, 0.0, 0.0])) | (None, _, None) => [0.8; 3],
        (None, _, Some(colour)) => colour.map(|value| value.clamp(0.0, 1.0)),
    };
    Material {
        base_colour: linear(colour, alpha.min(1.0)),
        texture,
        translucent: alpha < 1.0,
        roughness: source.shininess.map_or(plain.roughness, |power| (2.0 / (power.max(0.0) + 2.0)).powf(0.25)),
        ..plain
    }
}
