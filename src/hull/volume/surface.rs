//! The dry volume's boundary as triangles.

use glam::Vec3;

use super::{Child, Content, Volume};
use crate::hull::bsp::{BACK, Bsp, Node, NodeId, Parts, Plane, Polygon, Polyhedron, ROOT};
use crate::hull::{Bounds, Mesh};

impl Volume {
    /// The boundary between the sea and all else, facing the sea. Its triangles meet, but share no vertices.
    pub fn surface(&self) -> Mesh {
        self.surfaces(1, |content| (content != Content::Sea).then_some(0)).remove(0)
    }

    /// The boundary of each of `count` parts of the volume, facing out. `part` says which one a label belongs to.
    pub(crate) fn surfaces(&self, count: usize, part: impl Fn(Content) -> Option<usize>) -> Vec<Mesh> {
        let (from_grid, mut meshes) = (self.to_grid().inverse(), vec![Mesh::default(); count]);
        for (index, cell) in self.cells().enumerate() {
            let (mut first, mut is_mixed) = (None, false);
            self.labels_under(index, &mut |label| is_mixed |= *first.get_or_insert(part(label)) != part(label));
            if !is_mixed {
                continue;
            }
            let (mut bsp, mut sections) = (Bsp::new(Content::Sea), Vec::new());
            let shape = Polyhedron::cuboid(Bounds { min: cell.as_vec3().into(), max: (cell + 1).as_vec3().into() });
            self.unpack(Child::Record(index as u32), &shape, ROOT, &mut bsp, &mut sections);
            for (children, section) in sections {
                bsp.portals(children, section, 1e-5, |cells, mut portal| {
                    let parts = cells.map(|cell| bsp.leaf(cell).and_then(|&label| part(label)));
                    let upright = |corner: &Vec3| from_grid.transform_point3(corner.as_dvec3()).as_vec3().into();
                    // The portal faces from the first to the second.
                    for part in parts.into_iter().filter(|_| parts[0] != parts[1]) {
                        part.into_iter().for_each(|part| meshes[part].add_fan(portal.0.iter().map(upright)));
                        portal.0.reverse();
                    }
                });
            }
        }
        meshes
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
