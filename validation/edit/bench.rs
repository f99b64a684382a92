//! Times edits of two 60 m ships, and of two that are ten times as long: `cargo bench --bench edits`.
//! Words after `--` choose ships by their names, and `DRYHULL_EDITS` sets the number of edits.

#[expect(missing_docs, reason = "it is public only because part of it is used here")]
pub mod ships;

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use anyhow::Result;
use dryhull::hull::Part;
use dryhull::mask::Fleet;
use glam::ivec3;
use ships::Player;

const EDITS: usize = 10_000;
/// Memory is compared from this edit on, when the ship has all the damage that it will have.
const SETTLED: usize = 1000;

static HEAP_BYTES: AtomicUsize = AtomicUsize::new(0);

struct Counting;

#[global_allocator]
static HEAP: Counting = Counting;

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HEAP_BYTES.fetch_add(layout.size(), Ordering::Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HEAP_BYTES.fetch_sub(layout.size(), Ordering::Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn main() -> Result<()> {
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    let edits = std::env::var("DRYHULL_EDITS").map_or(Ok(EDITS), |count| count.parse())?;
    println!(
        "| Ship | Parts | Spaces | Whole bake | Edit, median | 99% | Swap | Upload | Heap, settled | At the end |"
    );
    println!("|---|---|---|---|---|---|---|---|---|---|");
    for (length, material) in [60, 600].into_iter().flat_map(|length| [(length, "blocks"), (length, "planks")]) {
        let name = format!("{length} m of {material}");
        if words.iter().all(|word| name.split(' ').any(|own| own == word)) {
            let parts = match material {
                "blocks" => ships::of_blocks(ivec3(length * 5 / 2, 24, 34), 25),
                _ => ships::of_planks(length as u32 / 3, 60, 12.0, &mut fastrand::Rng::with_seed(1)),
            };
            run(&name, parts, edits)?;
        }
    }
    Ok(())
}

/// One row: medians, but for the 99th percentile.
fn run(name: &str, parts: Vec<Part>, count: usize) -> Result<()> {
    let milliseconds = |since: Instant| since.elapsed().as_secs_f64() * 1e3;
    let mebibytes = || HEAP_BYTES.load(Ordering::Relaxed) as f64 / f64::from(1 << 20);
    let (part_count, start) = (parts.len(), Instant::now());
    let mut ship = ships::assemble(parts)?;
    let (whole, spaces) = (milliseconds(start), ship.hull().spaces().len());

    let (mut fleet, mut player, mut settled) = (Fleet::new([0.0, 1.0, 0.0])?, Player::new(&ship, 1), 0.0);
    let id = fleet.add_hull(ship.bake()?);
    let [mut edits, mut swaps, mut uploads] = [(); 3].map(|()| Vec::with_capacity(count));
    for index in 0..count {
        let start = Instant::now();
        player.edit(&mut ship)?;
        let hull = ship.bake()?;
        edits.push(milliseconds(start));

        let (start, revision) = (Instant::now(), fleet.hull_revision());
        fleet.replace_hull(id, hull)?;
        swaps.push(milliseconds(start));
        uploads.push(fleet.hull_changes(revision).map(|range| range.len()).sum::<usize>() as f64 / 1024.0);
        if index <= SETTLED {
            settled = mebibytes();
        }
    }
    let [edit, slow, swap, upload] = [(&edits, 50), (&edits, 99), (&swaps, 50), (&uploads, 50)].map(percentile);
    println!(
        "| {name} | {part_count} | {spaces} | {whole:.0} ms | {edit:.2} ms | {slow:.1} ms | {swap:.2} ms | {upload:.1} KiB \
         | {settled:.1} MiB | {:.1} MiB |",
        mebibytes()
    );
    Ok(())
}

fn percentile((values, percent): (&Vec<f64>, usize)) -> f64 {
    let mut values = values.clone();
    values.sort_by(f64::total_cmp);
    values.get(values.len() * percent / 100).copied().unwrap_or(f64::NAN)
}
