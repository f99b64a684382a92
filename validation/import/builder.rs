//! Writes small glTF files.

use bytemuck::Pod;
use dryhull::import::{ImportError, Model};
use serde_json::{Value, json};

pub const I16: u32 = 5122;
pub const U8: u32 = 5121;
pub const U32: u32 = 5125;
pub const F32: u32 = 5126;
pub const TRIANGLE: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];

#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub bin: Vec<u8>,
}

impl Gltf {
    /// One node with one primitive, whose positions are accessor 0.
    pub fn new(positions: &[[f32; 3]]) -> Self {
        let json = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [],
            "bufferViews": [],
            "buffers": [{}],
        });
        let mut file = Self { json, bin: Vec::new() };
        file.accessor(positions, "VEC3", F32);
        file
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.bin.len(), "byteLength": bytes.len()});
        self.bin.extend(bytes);
        self.bin.resize(self.bin.len().next_multiple_of(4), 0);
        self.json["buffers"][0]["byteLength"] = self.bin.len().into();
        self.push("bufferViews", view)
    }

    pub fn accessor<T: Pod>(&mut self, elements: &[T], shape: &str, component: u32) -> usize {
        let view = self.view(bytemuck::cast_slice(elements));
        self.push(
            "accessors",
            json!({"bufferView": view, "count": elements.len(), "type": shape, "componentType": component}),
        )
    }

    pub fn attribute<T: Pod>(&mut self, name: &str, elements: &[T], shape: &str, component: u32) -> usize {
        let accessor = self.accessor(elements, shape, component);
        self.primitive()["attributes"][name] = accessor.into();
        accessor
    }

    pub fn indices(&mut self, indices: &[u32]) {
        self.primitive()["indices"] = self.accessor(indices, "SCALAR", U32).into();
    }

    /// Makes view 0 the meshopt form of `positions`.
    pub fn compress(&mut self, positions: &[[f32; 3]]) {
        let packed = self.view(&meshopt::encode_vertex_buffer(positions).expect("encodable"));
        let mut extension = self.json["bufferViews"][packed].clone();
        (extension["mode"], extension["byteStride"]) = ("ATTRIBUTES".into(), 12.into());
        extension["count"] = positions.len().into();
        let fallback = self.push("buffers", json!({"byteLength": size_of_val(positions)}));
        self.json["bufferViews"][0] = json!({
            "buffer": fallback, "byteLength": size_of_val(positions), "extensions": {"EXT_meshopt_compression": extension},
        });
    }

    /// A tetrahedron with edges of 2, 3 and 4 along the axes, written by Draco's own encoder.
    pub fn draco() -> Self {
        let mut file = Self::new(&TRIANGLE);
        let view = file.view(include_bytes!("tetrahedron.drc"));
        file.json["accessors"] = json!([
            {"count": 4, "type": "VEC3", "componentType": F32},
            {"count": 12, "type": "SCALAR", "componentType": U32},
        ]);
        file.primitive()["indices"] = 1.into();
        file.primitive()["extensions"] =
            json!({"KHR_draco_mesh_compression": {"bufferView": view, "attributes": {"POSITION": 0}}});
        file
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.json.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let length = |length: usize| (length as u32).to_le_bytes();
        let total = length(28 + json.len() + self.bin.len());
        [
            b"glTF\x02\0\0\0",
            &total[..],
            &length(json.len()),
            b"JSON",
            &json,
            &length(self.bin.len()),
            b"BIN\0",
            &self.bin,
        ]
        .concat()
    }

    /// The JSON alone, with its buffer at `uri`.
    pub fn text(&self, uri: &str) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"][0]["uri"] = uri.into();
        format!("{json:#}").into_bytes()
    }

    pub fn load(&self) -> Result<Model, ImportError> {
        crate::load("boat.glb", self.glb())
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().expect("a list");
        list.push(item);
        list.len() - 1
    }
}
