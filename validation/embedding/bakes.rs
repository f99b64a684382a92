//! A host can stop a bake, and choose the threads that it runs on.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use dryhull::hull::{BakeError, BakeOptions, Hull, Mesh};

use crate::engine::boat_mesh;

fn boat() -> (Mesh, BakeOptions) {
    let (positions, triangles) = boat_mesh();
    (Mesh { positions, triangles }, BakeOptions { cells: Some(24), ..BakeOptions::default() })
}

#[test]
fn a_bake_stops_at_whichever_report_says_so_and_reports_no_more() {
    let (mesh, plain) = boat();
    for options in [plain.clone(), BakeOptions { dry_mesh: Some(mesh.clone()), ..plain }] {
        let bake = |stop_at: usize| {
            let reports = AtomicUsize::new(0);
            let baked = Hull::bake_cancellable(&mesh, &options, &|_| {
                let is_last = reports.fetch_add(1, Ordering::Relaxed) == stop_at;
                if is_last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            (baked.err(), reports.into_inner())
        };
        let (error, reports) = bake(usize::MAX);
        assert!(error.is_none() && reports >= 3, "{error:?} after {reports} reports");
        for stop_at in 0..reports {
            assert_eq!(bake(stop_at), (Some(BakeError::Cancelled), stop_at + 1));
        }
    }
}

#[test]
fn a_hull_is_the_same_on_any_number_of_threads() {
    let (mesh, options) = boat();
    let [one, five] = [1, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Hull::bake(&mesh, &options)).unwrap().to_bytes()
    });
    assert!(one == five);
}
