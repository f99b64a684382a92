//! Turns any bytes into edits, for a seeded test and for the fuzzer. None may panic, or give a hull that cannot be used.

use std::sync::Arc;

use dryhull::hull::{Assembly, AssemblyOptions, Bounds, Hull, Mesh, Part, PartId};
use dryhull::mask::{Boat, Fleet, PushDown};
use dryhull::sea::{Afloat, Body, Breach, Flooding, Leaks, Trim};
use glam::{DMat4, DQuat, DVec3};

/// The bytes of one edit.
pub const EDIT_BYTES: usize = 12;

/// Most numbers are on a coarse grid, so that faces often meet exactly, or nearly.
fn number(byte: u8) -> f64 {
    match byte {
        250.. => [f64::NAN, 1e30, 1e-4, 4e-4, 1e-20, 20.0][usize::from(byte - 250)],
        _ => f64::from(byte % 13) / 4.0 - 1.0 + if byte > 200 { f64::from(byte) * 2e-6 } else { 0.0 },
    }
}

fn part(bytes: &[u8; EDIT_BYTES]) -> Part {
    let vector = |at: usize| DVec3::from_array([0, 1, 2].map(|axis| number(bytes[at + axis])));
    let turn = if bytes[1].is_multiple_of(4) { DQuat::from_scaled_axis(vector(9)) } else { DQuat::IDENTITY };
    let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [0, 2, 3, 1], [4, 5, 7, 6], [2, 6, 7, 3]];
    let triangles = faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    // A triangle, a panel, an open box or a closed one.
    let triangles = triangles.take([1, 2, 10, 10, 12, 12][usize::from(bytes[2] % 6)]).collect();
    let mesh = Arc::new(Mesh { positions: Bounds { min: [-1.0; 3], max: [1.0; 3] }.corners().into(), triangles });
    let transform = DMat4::from_translation(vector(3)) * DMat4::from_quat(turn) * DMat4::from_scale(vector(6));
    Part { mesh, transform: transform.to_cols_array_2d() }
}

/// Returns the assembly, as it is after a save and a load.
pub fn play(bytes: &[u8]) -> Assembly {
    let (mut ship, mut fleet) =
        (Assembly::new(AssemblyOptions::default()).unwrap(), Fleet::new([0.0, 1.0, 0.0]).unwrap());
    let (id, mut flooding, mut fill) = (fleet.add_hull(ship.bake().unwrap()), Flooding::default(), Vec::new());
    for edit in bytes.as_chunks().0 {
        let (new, known) = (part(edit), PartId((edit[0] / 32).into()));
        let outcome = match edit[0] % 4 {
            0 => ship.remove(known).map(drop),
            1 => ship.set_transform(known, new.transform),
            _ => ship.add(new).map(drop),
        };
        let (before, after) = (ship.hull().clone(), ship.bake().unwrap());
        assert!(outcome.is_ok() || Arc::ptr_eq(&before, &after));
        flooding.carry_over(&before, &after, &mut fill).unwrap();
        fleet.replace_hull(id, after.clone()).unwrap();

        let transform = DMat4::IDENTITY.to_cols_array_2d();
        let afloat = Afloat::new(&after, &transform, &|_| 0.5).unwrap();
        let leaks = Leaks { breaches: &[Breach { position: [0.0; 3], area: 0.1 }], bail: 0.01, ..Leaks::default() };
        flooding.step(&afloat, &mut fill, &leaks, 0.1).unwrap();
        let body =
            Body { mass: 1.0 + Trim::natural(&after).displacement, velocity: [0.0, -3.0, 0.0], ..Body::default() };
        assert!(afloat.forces(&body, &fill, 0.1).force.iter().all(|force| force.is_finite()));
        afloat.splashes(&body);
        let (flood, push_down) = (afloat.levels(&fill), Some(PushDown { depth: 0.5, ..PushDown::default() }));
        fleet.set_boats([0.0; 3], [Boat { flood: &flood, push_down, ..Boat::new(id, transform) }]).unwrap();
        fleet.locate([0.1; 3]);
    }
    let bytes = ship.to_bytes();
    assert!(Hull::from_bytes(&bytes).unwrap() == **ship.hull());
    let loaded = Assembly::from_bytes(&bytes).unwrap();
    assert_eq!(loaded.hull().spaces(), ship.hull().spaces(), "a fresh bake gives other spaces");
    loaded
}
