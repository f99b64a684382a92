//! The values that flags take.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use dryhull::hull::{BakeOptions, Form, LidShape};
use dryhull::reference::HardView;
use dryhull::render::Draw;
use dryhull::scene::{Region, Scene, Technique};

const MAX_SIDE: u32 = Scene::MAX_SIDE;

/// One of `all`, by its name. Help and errors list the names.
pub fn one_of<T>(all: &[T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Copy + Send + Sync + 'static,
{
    let all = all.to_vec();
    PossibleValuesParser::new(all.iter().map(|&value| name(value))).try_map(move |given| {
        all.iter().copied().find(|&value| name(value).eq_ignore_ascii_case(&given)).ok_or("unknown name")
    })
}

pub fn technique() -> impl TypedValueParser<Value = Technique> {
    one_of(&Technique::ALL, Technique::name)
}

pub fn lid_name(shape: LidShape) -> &'static str {
    match shape {
        LidShape::Flat => "flat",
        LidShape::Sheer => "sheer",
    }
}

/// A few words on how a technique works.
pub fn summary(technique: Technique) -> &'static str {
    match technique {
        Technique::None => "no mask",
        Technique::Hover => "boat lifted clear",
        Technique::FalseFloor => "floor above the sea",
        Technique::DepthLid => "lid writes depth",
        Technique::BlendLid => "lid blends alpha 0",
        Technique::StencilLid => "lid writes stencil",
        Technique::PushDown => "sea's vertices lowered",
        Technique::WindowMask => "sea kept to windows",
        Technique::Volume => "dry volume lookup",
    }
}

pub fn draw() -> impl TypedValueParser<Value = Draw> {
    one_of(Draw::ALL, Draw::name)
}

pub fn lid() -> impl TypedValueParser<Value = LidShape> {
    one_of(&[LidShape::Flat, LidShape::Sheer], lid_name)
}

pub fn situation() -> impl TypedValueParser<Value = &'static str> {
    one_of(&HardView::NAMES, |name| name)
}

pub fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or_else(|| format!("expected WIDTHxHEIGHT, such as 1280x720, each from 1 to {MAX_SIDE}"))
}

pub fn cells() -> impl TypedValueParser<Value = u32> {
    let (least, most) = BakeOptions::CELLS.into_inner();
    clap::value_parser!(u32).range(i64::from(least)..=i64::from(most))
}

pub fn samples(text: &str) -> Result<u32, String> {
    let samples = text.parse().ok().filter(|&samples: &u32| samples.is_power_of_two() && samples <= 64);
    samples.ok_or_else(|| "expected a number of samples: 1, 2, 4, 8 and so on".into())
}

fn number(text: &str) -> Result<f64, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or_else(|| format!("{text:?} is not a number"))
}

pub fn between(least: f64, most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = Some(number(text)?).filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("expected a number from {least} to {most}"))
    }
}

pub fn point<const N: usize>(text: &str) -> Result<[f64; N], String> {
    let numbers = text.split(',').map(number).collect::<Result<Vec<_>, _>>()?;
    numbers.try_into().map_err(|_| format!("expected {N} numbers with commas between them"))
}

pub fn box_region(text: &str) -> Result<Region, String> {
    let [x, y, z, size @ ..] = point::<6>(text)?.map(|number| number as f32);
    let region = Region { centre: [x, y, z], form: Form::Box { size, rotation: [0.0, 0.0, 0.0, 1.0] } };
    if size.iter().all(|&side| side > 0.0) { Ok(region) } else { Err("a box's sides must be over 0".into()) }
}

pub fn sphere_region(text: &str) -> Result<Region, String> {
    let [centre @ .., radius] = point::<4>(text)?.map(|number| number as f32);
    let region = Region { centre, form: Form::Sphere { radius } };
    if radius > 0.0 { Ok(region) } else { Err("a sphere's radius must be over 0".into()) }
}
