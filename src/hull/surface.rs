//! The dry volume's boundary as triangles, by surface nets (Gibson, "Constrained Elastic Surface Nets").

use std::collections::HashMap;

use glam::{UVec3, Vec3};

use super::{Mesh, Volume};

impl Volume {
    /// The boundary of the dry region: a closed mesh that faces outward.
    pub fn surface(&self) -> Mesh {
        let value = |node: UVec3| f32::from(self.codes[self.index(node.into())]) - Self::ZERO;
        // Each cell's vertex is the mean of the points where its edges cross the boundary.
        let mut vertices: HashMap<UVec3, u32> = HashMap::new();
        let mut sums: Vec<(Vec3, f32)> = Vec::new();
        let mut triangles = Vec::new();
        for (node, axis) in self.nodes().flat_map(|node| [0, 1, 2].map(|axis| (UVec3::from(node), axis))) {
            let [along, u, v] = [0, 1, 2].map(|turn| UVec3::AXES[(axis + turn) % 3]);
            if node[axis] + 1 == self.size[axis] || (value(node) < 0.0) == (value(node + along) < 0.0) {
                continue;
            }
            let crossing = node.as_vec3() + along.as_vec3() * value(node) / (value(node) - value(node + along));
            let [a, b, c, d] = [node - u - v, node - v, node, node - u].map(|cell| {
                let vertex = *vertices.entry(cell).or_insert_with(|| {
                    sums.push((Vec3::ZERO, 0.0));
                    sums.len() as u32 - 1
                });
                let (sum, count) = &mut sums[vertex as usize];
                (*sum, *count) = (*sum + crossing, *count + 1.0);
                vertex
            });
            triangles.extend(if value(node) < 0.0 { [[a, b, c], [a, c, d]] } else { [[a, c, b], [a, d, c]] });
        }
        let place = |(sum, count): (Vec3, f32)| (Vec3::from(self.origin) + sum / count * self.cell).into();
        Mesh { positions: sums.into_iter().map(place).collect(), triangles }
    }
}
