//! The dry volume's boundary as triangles.

use glam::Vec3;

use super::{Child, Content, Volume};
use crate::hull::bsp::{BACK, Bsp, Node, NodeId, Parts, Plane, Polygon, Polyhedron, ROOT};
use crate::hull::{Bounds, Mesh};

impl Volume {
    /// The boundary between the sea and all else, facing the sea. Its triangles meet, but share no vertices.
    pub fn surface(&self) -> Mesh {
        let (from_grid, mut mesh) = (self.to_grid().inverse(), Mesh::default());
        for (index, cell) in self.cells().enumerate() {
            let mut holds = [false; 2];
            self.labels_under(index, &mut |label| holds[usize::from(label == Content::Sea)] = true);
            if holds != [true; 2] {
                continue;
            }
            let (mut bsp, mut sections) = (Bsp::new(Content::Sea), Vec::new());
            let shape = Polyhedron::cuboid(Bounds { min: cell.as_vec3().into(), max: (cell + 1).as_vec3().into() });
            self.unpack(Child::Record(index as u32), &shape, ROOT, &mut bsp, &mut sections);
            for (children, section) in sections {
                bsp.portals(children, section, 1e-5, |cells, mut portal| {
                    let [behind, ahead] = cells.map(|cell| bsp.leaf(cell) == Some(&Content::Sea));
                    if behind != ahead {
                        if behind {
                            portal.0.reverse();
                        }
                        let upright = |corner: &Vec3| from_grid.transform_point3(corner.as_dvec3()).as_vec3().into();
                        mesh.add_fan(portal.0.iter().map(upright));
                    }
                });
            }
        }
        mesh
    }

    /// Rebuilds the tree of one cell at `id`, and lists each split's children with its section.
    fn unpack(
        &self,
        child: Child,
        shape: &Polyhedron,
        id: NodeId,
        bsp: &mut Bsp<Content>,
        sections: &mut Vec<([NodeId; 2], Polygon)>,
    ) {
        let record = match child {
            Child::Leaf(label) => return bsp.nodes[id as usize] = Node::Leaf(label),
            Child::Record(index) => self.records[index as usize],
        };
        let Plane { normal, offset } = record.plane();
        let plane = Plane { normal: normal.normalize_or_zero(), offset: offset / normal.length().max(1.0) };
        match shape.split(&plane, 0.0) {
            Parts::One(side) => self.unpack(record.child(side != BACK), shape, id, bsp, sections),
            Parts::Two(parts) => {
                let children = bsp.split_leaf(id, plane, 0.0, [Content::Sea; 2]);
                sections.extend(shape.section(&plane).map(|section| (children, section)));
                (0..2).for_each(|side| {
                    self.unpack(record.child(side != BACK), &parts[side], children[side], bsp, sections)
                });
            }
        }
    }
}
