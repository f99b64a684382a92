//! Builds a punt of blocks, holes it and mends it, with each edit on another thread. It needs no GPU.

use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use dryhull::hull::{Assembly, AssemblyOptions, Bounds, Hull, Mesh, Part};
use dryhull::mask::{Boat, Fleet, HullId};
use dryhull::sea::{Afloat, Flooding, Leaks};

/// The punt's origin is held this far under the sea.
const DRAUGHT: f64 = 0.8;

fn moved([x, y, z]: [f64; 3]) -> [[f64; 4]; 4] {
    [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [x, y, z, 1.0]]
}

/// What the game's own thread holds. With Vulkan, a `Mask` takes the place of the `Fleet`.
struct Game {
    fleet: Fleet,
    id: HullId,
    hull: Arc<Hull>,
    flooding: Flooding,
    fill: Vec<f64>,
}

impl Game {
    fn play(&mut self, seconds: f64) -> Result<()> {
        let transform = moved([0.0, -DRAUGHT, 0.0]);
        let afloat = Afloat::new(&self.hull, &transform, &|_| 0.0)?;
        self.flooding.step(&afloat, &mut self.fill, &Leaks::default(), seconds)?;
        let levels = afloat.levels(&self.fill);
        Ok(self.fleet.set_boats([0.0; 3], [Boat { flood: &levels, ..Boat::new(self.id, transform) }])?)
    }

    /// Bakes the edits on another thread while the game goes on, and then swaps the hull.
    fn follow(&mut self, punt: &mut Assembly) -> Result<()> {
        let edited = std::thread::scope(|scope| {
            let work = scope.spawn(|| punt.bake());
            self.play(1.0 / 60.0)?;
            anyhow::Ok(work.join().map_err(|_| anyhow!("the bake panicked"))??)
        })?;
        let revision = self.fleet.hull_revision();
        self.flooding.carry_over(&self.hull, &edited, &mut self.fill)?;
        self.fleet.replace_hull(self.id, Arc::clone(&edited))?;
        self.hull = edited;
        let upload: usize = self.fleet.hull_changes(revision).map(|range| range.len()).sum();
        println!("{} spaces, {} openings, {upload} bytes to upload", self.fill.len(), self.hull.openings().len());
        Ok(())
    }
}

fn main() -> Result<()> {
    let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let cube = Arc::new(Mesh {
        positions: Bounds { min: [0.0; 3], max: [0.5; 3] }.corners().into(),
        triangles: faces.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect(),
    });
    let block = |at: [u8; 3]| Part { mesh: Arc::clone(&cube), transform: moved(at.map(|it| f64::from(it) / 2.0)) };

    let (mut punt, mut fleet) = (Assembly::new(AssemblyOptions::default())?, Fleet::new([0.0, 1.0, 0.0])?);
    let weak_spot = punt.add(block([4, 1, 0]))?;
    for at @ [x, y, z] in (0..10).flat_map(|x| (0..4).flat_map(move |y| (0..6).map(move |z| [x, y, z]))) {
        if (y == 0 || x % 9 == 0 || z % 5 == 0) && at != [4, 1, 0] {
            punt.add(block(at))?;
        }
    }
    let hull = punt.bake()?;
    let id = fleet.add_hull(Arc::clone(&hull));
    let mut game = Game { fleet, id, fill: vec![0.0; hull.spaces().len()], hull, flooding: Flooding::default() };

    let lost = punt.remove(weak_spot)?;
    game.follow(&mut punt)?;
    game.play(10.0)?;
    println!("holed, it is {:.0}% full", 100.0 * game.fill[0]);
    ensure!(game.fill[0] > 0.0, "no water came in");

    punt.add(lost)?;
    game.follow(&mut punt)?;
    game.flooding.pumps = vec![1.0];
    game.play(10.0)?;
    ensure!(game.fill == [0.0] && game.fleet.is_dry([2.0, -0.2, 1.5]), "the mended punt is wet");
    println!("mended and pumped out, it is dry");
    Ok(())
}
