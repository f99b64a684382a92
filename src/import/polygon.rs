//! Cuts a face of any shape into triangles that stay inside it and keep its winding.

use glam::{DVec3, Vec3};

use super::Result;

/// Ear clipping can take time that grows with the square of this.
const MAX_CONCAVE_CORNERS: usize = 10_000;

pub fn triangulate(face: &[u32], positions: &[[f32; 3]], triangles: &mut Vec<[u32; 3]>) -> Result<()> {
    let at = |index: u32| Vec3::from(positions[index as usize]).as_dvec3();
    let area = |[a, b, c]: [u32; 3]| (at(b) - at(a)).cross(at(c) - at(a));
    let fan = || face.windows(2).skip(1).map(|edge| [face[0], edge[0], edge[1]]);

    let normal = fan().map(area).sum::<DVec3>().normalize_or_zero();
    if fan().all(|triangle| area(triangle).dot(normal) >= 0.0) {
        triangles.extend(fan());
        return Ok(());
    }
    if face.len() > MAX_CONCAVE_CORNERS {
        return Err(format!("a concave face has {} corners, and the limit is {MAX_CONCAVE_CORNERS}", face.len()));
    }
    let (across, along) = normal.any_orthonormal_pair();
    let mut corners = Vec::<u32>::new();
    let outline = face.iter().map(|&index| [at(index).dot(across), at(index).dot(along)]);
    earcut::Earcut::new().earcut(outline, &[], &mut corners);
    for ear in corners.as_chunks().0 {
        let [a, b, c] = ear.map(|corner| face[corner as usize]);
        triangles.push(if area([a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] });
    }
    Ok(())
}
