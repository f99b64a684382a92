//! `dryhull info`: this machine's devices, a model's nodes, or a hull's figures.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use dryhull::ash::vk::PhysicalDeviceType;
use dryhull::gpu::{self, GpuError};
use dryhull::hull::{Bounds, Hull};
use dryhull::import::{self, Model};
use serde::Serialize;

use crate::bake::{self, Findings};
use crate::input::{self, Overrides};
use crate::{WrongUsage, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// A model or a .dryhull file to describe, in place of this machine
    file: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    match &args.file {
        Some(path) if import::is_model(path) => terminal::print(&ModelReport::of(path, import::load(path)?), args.json),
        Some(path) if input::is_model(path) => {
            let built_in = terminal::with_progress(|progress| Overrides::default().load(path, None, progress))?;
            terminal::print(&ModelReport::of(path, built_in.model().clone()), args.json)
        }
        Some(path) if is_scene(path) => {
            bail!(WrongUsage(format!("{} is a scene. Name a model or a .dryhull file", path.display())))
        }
        Some(path) => terminal::print(&Findings::of(&Hull::load(path)?), args.json),
        None => {
            let machine = Machine::survey();
            terminal::print(&machine, args.json)?;
            ensure!(machine.devices.iter().any(|device| device.default), "no Vulkan device here can render");
            Ok(())
        }
    }
}

fn is_scene(path: &Path) -> bool {
    let is_built_in = !path.exists() && path.to_str().is_some_and(input::is_built_in);
    is_built_in || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

pub fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}

#[derive(Default, Serialize)]
struct Machine {
    devices: Vec<Device>,
    validation_layer: Option<String>,
    display: bool,
    /// What is missing, with what to do about it.
    missing: Vec<String>,
}

#[derive(Serialize)]
struct Device {
    index: usize,
    name: String,
    kind: &'static str,
    driver: String,
    vulkan: String,
    msaa: Vec<u32>,
    default: bool,
    missing: Vec<&'static str>,
}

impl Machine {
    fn survey() -> Self {
        let mut machine = Self { display: has_display(), ..Self::default() };
        match gpu::survey() {
            Ok(survey) => {
                machine.devices = survey.devices.into_iter().map(|info| Device::new(info, survey.preferred)).collect();
                machine
                    .missing
                    .extend(survey.validation_layer.is_none().then(|| GpuError::NoValidationLayer.to_string()));
                machine.validation_layer = survey.validation_layer;
            }
            Err(error) => machine.missing.push(error.to_string()),
        }
        if !machine.display {
            machine.missing.push("a display, which only `dryhull view` needs".into());
        }
        machine
    }
}

impl Device {
    fn new(info: gpu::DeviceInfo, preferred: Option<usize>) -> Self {
        let kind = match info.kind {
            PhysicalDeviceType::DISCRETE_GPU => "discrete GPU",
            PhysicalDeviceType::INTEGRATED_GPU => "integrated GPU",
            PhysicalDeviceType::VIRTUAL_GPU => "virtual GPU",
            PhysicalDeviceType::CPU => "software",
            _ => "other",
        };
        let gpu::DeviceInfo { index, name, driver, vulkan, samples: msaa, missing, .. } = info;
        Self { index, name, kind, driver, vulkan, msaa, default: preferred == Some(index), missing }
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for Device { index, name, kind, driver, vulkan, msaa, default, missing } in &self.devices {
            writeln!(out, "device {index}: {name}{}", if *default { " (the default)" } else { "" })?;
            writeln!(out, "  {kind}, Vulkan {vulkan}, MSAA {msaa:?}\n  driver: {driver}")?;
            missing.iter().try_for_each(|what| writeln!(out, "  lacks {what}"))?;
        }
        self.validation_layer.iter().try_for_each(|version| writeln!(out, "validation layer: {version}"))?;
        if self.missing.is_empty() {
            writeln!(out, "missing: nothing")?;
        }
        self.missing.iter().try_for_each(|what| writeln!(out, "missing: {what}"))
    }
}

#[derive(Serialize)]
struct ModelReport {
    triangles: usize,
    glass_triangles: usize,
    min: [f32; 3],
    max: [f32; 3],
    nodes: Vec<Node>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct Node {
    index: usize,
    name: String,
    parent: Option<usize>,
    /// Its own, without those of the nodes under it.
    triangles: usize,
    size: Option<[f32; 3]>,
}

impl ModelReport {
    fn of(path: &Path, model: Model) -> Self {
        model.notes.iter().for_each(|note| terminal::note(format_args!("{}: {note}", path.display())));
        model.warnings.iter().for_each(|warning| terminal::warn(format_args!("{}: {warning}", path.display())));
        let mut owned = vec![Vec::new(); model.nodes.len()];
        for part in &model.parts {
            owned[part.node].push(&model.mesh.triangles[part.triangles.start as usize..part.triangles.end as usize]);
        }
        let node = |(index, import::Node { name, parent })| {
            let runs: &Vec<&[[u32; 3]]> = &owned[index];
            let corners = runs.iter().flat_map(|run| run.as_flattened()).map(|&at| model.mesh.positions[at as usize]);
            let size = Bounds::around(corners).map(|bounds| bounds.size());
            Node { index, name, parent, triangles: runs.iter().map(|run| run.len()).sum(), size }
        };
        let glass = model.parts.iter().filter(|part| model.materials[part.material].translucent);
        let Bounds { min, max } = model.mesh.bounds().unwrap_or_default();
        Self {
            triangles: model.mesh.triangles.len(),
            glass_triangles: glass.map(|part| part.triangles.len()).sum(),
            min,
            max,
            nodes: model.nodes.into_iter().enumerate().map(node).collect(),
            warnings: model.warnings,
        }
    }
}

impl fmt::Display for ModelReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [min, max] = [self.min, self.max].map(|corner| bake::list(corner, ", "));
        writeln!(out, "{} triangles, {} of them glass, from ({min}) to ({max})", self.triangles, self.glass_triangles)?;
        writeln!(out, "{:>6} {:>6} {:>9}  {:28} name", "node", "parent", "triangles", "size")?;
        for Node { index, name, parent, triangles, size } in &self.nodes {
            let parent = parent.map(|parent| parent.to_string()).unwrap_or_default();
            let size = size.map(|size| bake::list(size, " x ")).unwrap_or_default();
            writeln!(out, "{index:6} {parent:>6} {triangles:9}  {size:28} {name:?}")?;
        }
        Ok(())
    }
}
