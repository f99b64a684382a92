//! A hull's meshes as binary glTF, for a modelling tool or another engine.

use serde_json::{Value, json};

use super::{Bounds, Content, Hull, Mesh, Opening};

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;

impl Hull {
    /// A GLB file with the nodes `flat lid`, `sheer lid`, `dry volume` and `windows`, where the hull has them, then
    /// one for each space and each opening. They are in the model's own coordinates, so they line up with it.
    pub fn to_glb(&self) -> Vec<u8> {
        let mut windows = Mesh::default();
        self.openings.iter().filter(|it| it.kind.is_window()).for_each(|it| windows.append(&it.pane));
        let surface = self.volume.surface();
        let wholes = [
            ("flat lid", &self.flat_lid),
            ("sheer lid", &self.sheer_lid),
            ("dry volume", &surface),
            ("windows", &windows),
        ];
        let space_of = |content| if let Content::Space(space) = content { Some(space) } else { None };
        let spaces = self.volume.surfaces(self.spaces.len(), space_of);
        let openings = self.openings.iter().enumerate().map(|(index, Opening { kind, space, beyond, pane, .. })| {
            let beyond = beyond.map_or("the sea".into(), |beyond| format!("space {beyond}"));
            (format!("opening {index}: {}, space {space} to {beyond}", kind.name()), pane)
        });
        let parts = (wholes.into_iter().map(|(name, mesh)| (name.to_owned(), mesh)))
            .chain(spaces.iter().enumerate().map(|(index, mesh)| (format!("space {index}"), mesh)))
            .chain(openings);

        let mut binary = Vec::new();
        let [mut views, mut accessors, mut meshes, mut nodes] = [const { Vec::<Value>::new() }; 4];
        let mut add = |words: Vec<u32>, mut accessor: Value| {
            accessor["bufferView"] = views.len().into();
            views.push(json!({ "buffer": 0, "byteOffset": binary.len(), "byteLength": 4 * words.len() }));
            binary.extend(words.into_iter().flat_map(u32::to_le_bytes));
            accessors.push(accessor);
            accessors.len() - 1
        };
        for (name, mesh) in parts.filter(|(_, mesh)| !mesh.triangles.is_empty()) {
            let Mesh { positions, triangles } = mesh.mapped(|position| self.up.to_model(position));
            let Bounds { min, max } = Bounds::around(positions.iter().copied()).unwrap_or_default();
            let position = add(
                positions.as_flattened().iter().map(|coordinate| coordinate.to_bits()).collect(),
                json!({ "componentType": FLOAT, "type": "VEC3", "count": positions.len(), "min": min, "max": max }),
            );
            let indices = json!({ "componentType": UNSIGNED_INT, "type": "SCALAR", "count": 3 * triangles.len() });
            let indices = add(triangles.into_flattened(), indices);
            nodes.push(json!({ "name": name, "mesh": meshes.len() }));
            meshes.push(json!({
                "name": name,
                "primitives": [{ "attributes": { "POSITION": position }, "indices": indices }],
            }));
        }
        let document = json!({
            "asset": { "version": "2.0", "generator": "dryhull" },
            "scene": 0,
            "scenes": [{ "nodes": Vec::from_iter(0..nodes.len()) }],
            "nodes": nodes,
            "meshes": meshes,
            "accessors": accessors,
            "bufferViews": views,
            "buffers": [{ "byteLength": binary.len() }],
        });
        let glb = gltf::Glb {
            // `to_vec` works out the length.
            header: gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 },
            json: document.to_string().into_bytes().into(),
            bin: Some(binary.into()),
        };
        glb.to_vec().expect("writing to memory cannot fail")
    }
}
