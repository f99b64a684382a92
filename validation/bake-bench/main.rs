//! Times a whole bake beside mesh_to_sdf, which only fills a grid of distances around the same hull.
//!
//! `bake-bench [MODEL | --up-y | --up-z]...`, where an axis holds for the models after it.
//! With no model, it bakes one hull at ever more triangles, and then a liner.

#[path = "../support/hulls.rs"]
#[allow(missing_docs)]
pub mod hulls;
#[path = "../support/ships/mod.rs"]
#[allow(missing_docs)]
pub mod ships;

use std::error::Error;
use std::time::Instant;

use dryhull::hull::{BakeOptions, Hull, Mesh, Up};
use mesh_to_sdf::{Grid, SignMethod, Topology};

const RUNS: usize = 5;
/// About what release 0.2.0 stored for a small boat, at a byte for each.
const VOXELS: f32 = 330_000.0;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if arguments.is_empty() {
        return growth();
    }
    println!(
        "| Model | Triangles | Voxels | GPU KiB | Bake ms | mesh_to_sdf ms | Ratio |\n|---|---|---|---|---|---|---|"
    );
    let mut up = Up::Y;
    for argument in &arguments {
        match argument.as_str() {
            "--up-y" => up = Up::Y,
            "--up-z" => up = Up::Z,
            path => compare(path, &dryhull::import::load(path)?.mesh.mapped(|point| up.to_upright(point)))?,
        }
    }
    Ok(())
}

fn compare(name: &str, mesh: &Mesh) -> Result<(), Box<dyn Error>> {
    let options = BakeOptions::default();
    let hull = Hull::bake(mesh, &options)?;
    let (bounds, indices) = (hull.figures().bounds, mesh.triangles.as_flattened());
    let cell = (bounds.size().iter().product::<f32>() / VOXELS).cbrt();
    let voxels = bounds.size().map(|side| (side / cell).round() as usize);
    let grid = Grid::new(bounds.min, [cell; 3], voxels);
    let fill = || {
        let topology = Topology::TriangleList(Some(indices));
        mesh_to_sdf::generate_grid_sdf(&mesh.positions, topology, &grid, SignMethod::default())
    };
    let (ours, theirs) = (0..RUNS).map(|_| (millis(|| Hull::bake(mesh, &options)), millis(fill))).unzip();
    let [ours, theirs] = [ours, theirs].map(median);
    let (triangles, [x, y, z], size) = (mesh.triangles.len(), voxels, hull.gpu_bytes() >> 10);
    println!("| {name} | {triangles} | {x}x{y}x{z} | {size} | {ours:.0} | {theirs:.0} | {:.1} |", theirs / ours);
    Ok(())
}

fn growth() -> Result<(), Box<dyn Error>> {
    println!("| Triangles | Bake ms | Peak memory |\n|---|---|---|");
    for panels in [16, 50, 158, 500, 1118] {
        let mesh = hulls::Lines { panels: [panels; 2], ..hulls::Lines::ROWBOAT }.mesh(4.0);
        let time = median((0..RUNS).map(|_| millis(|| Hull::bake(&mesh, &BakeOptions::default()))).collect());
        let status = std::fs::read_to_string("/proc/self/status")?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or_default();
        println!("| {} | {time:.0} | {} |", mesh.triangles.len(), peak.trim());
    }
    let ships::Ship { mesh, translucent, description, .. } = ships::Ship::liner(300.0, 500);
    let options = BakeOptions { translucent, ..BakeOptions::default() };
    let (size, triangles) = (Hull::bake(&mesh, &options)?.gpu_bytes() >> 10, mesh.triangles.len());
    let time = median((0..RUNS).map(|_| millis(|| Hull::bake(&mesh, &options))).collect());
    println!("\nA {description} and {triangles} triangles: {time:.0} ms, {size} KiB");
    Ok(())
}

fn millis<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed().as_secs_f64() * 1e3
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
