//! What must hold of any hull that the reader accepts. Both the seeded and the coverage-guided fuzzer check it.

use std::hint::black_box;

use dryhull::hull::{Hull, LidShape};
use dryhull::mask::{Boat, Fleet};
use dryhull::sea::{Afloat, Body, Leaks, Trim};

/// The header ends with the body's length and its CRC-32.
pub const HEADER_BYTES: usize = 20;
const IDENTITY: [[f64; 4]; 4] =
    [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [0.0, 0.0, 0.0, 1.0]];

/// The file with its length and checksum put right, so that damage reaches the fields behind them.
pub fn with_valid_header(file: &[u8]) -> Vec<u8> {
    let Some((header, body)) = file.split_at_checked(HEADER_BYTES) else { return file.into() };
    let sums = [body.len() as u32, crc32fast::hash(body)].map(u32::to_le_bytes);
    [&header[..HEADER_BYTES - size_of_val(&sums)], sums.as_flattened(), body].concat()
}

/// Saves, queries, masks and floats a hull. None of that may panic or hang.
pub fn use_hull(hull: &Hull) {
    let saved = hull.to_bytes();
    assert_eq!(Hull::from_bytes(&saved).map(|again| again.to_bytes() == saved), Ok(true));
    for shape in [LidShape::Flat, LidShape::Sheer] {
        assert!(hull.lid(shape).corners().flatten().flatten().all(f32::is_finite));
    }
    query(hull);
    float(hull);
}

fn query(hull: &Hull) {
    let (volume, bounds) = (hull.volume(), hull.volume().bounds());
    let within = |shares: [f32; 3]| [0, 1, 2].map(|axis| bounds.min[axis] + shares[axis] * bounds.size()[axis]);
    let mut fleet = Fleet::new([0.0, 1.0, 0.0]).expect("Y is a direction");
    let id = fleet.add_hull(hull.clone());
    // It may refuse a hull of absurd size, and then has no boats.
    _ = fleet.set_boats([0.0; 3], [Boat::new(id, IDENTITY)]);
    let eye = within([1.3, 2.0, 0.4]);
    for step in 0..32 {
        // Irrational steps spread the points evenly through the box.
        let point = within([0.8192, 0.671, 0.5497].map(|by: f32| (by * step as f32).fract()));
        assert!(volume.space_at(point).is_none_or(|space| space < hull.spaces().len()));
        let direction = [0, 1, 2].map(|axis| point[axis] - eye[axis]);
        volume.trace(eye, direction, 2.0, |_, span| assert!(span.start <= span.end));
        let [at, from] = [point, eye].map(|point| point.map(f64::from));
        black_box((
            volume.is_dry_seen(point, eye),
            fleet.is_dry_seen(at, from),
            fleet.cover(at, at.map(|it| it + 0.5)),
        ));
    }
    black_box(volume.surface());
}

fn float(hull: &Hull) {
    assert!(hull.probes().iter().all(|probe| (probe.space as usize) < hull.spaces().len()));
    let (sea, mut fill) = (|_: [f64; 2]| 0.5, [0.3]);
    let afloat = Afloat::new(hull, &IDENTITY, &sea).expect("the transform is regular");
    afloat.flood(&mut fill, &Leaks::default(), 0.02);
    black_box((Trim::natural(hull), afloat.forces(&Body::default(), &fill, 0.02), afloat.levels(&fill)));
}
