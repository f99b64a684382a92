//! The parts of a glTF file that we use. The rest is not parsed, so a fault in it costs nothing.

use ::gltf::json::{self, Index};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::import::{Result, text};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Document {
    pub accessors: Vec<json::Accessor>,
    pub buffers: Vec<json::Buffer>,
    pub buffer_views: Vec<json::buffer::View>,
    pub meshes: Vec<json::Mesh>,
    pub nodes: Vec<json::Node>,
    pub skins: Vec<json::Skin>,
    pub scene: Option<Index<Scene>>,
    pub scenes: Vec<Scene>,
    /// Parsed one by one, so that a bad one is only a warning.
    pub materials: Vec<Value>,
    pub textures: Vec<json::Texture>,
    pub images: Vec<json::Image>,
    pub samplers: Vec<Value>,
    extensions_used: Vec<String>,
    extensions_required: Vec<String>,
}

/// The gltf crate's own refuses a scene with no nodes, which the specification allows.
#[derive(Deserialize)]
pub struct Scene {
    #[serde(default)]
    pub nodes: Vec<Index<json::Node>>,
}

const SUPPORTED: [&str; 10] = [
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "KHR_draco_mesh_compression",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_transform",
    "MSFT_lod",
];

impl Document {
    pub fn parse(json: &[u8]) -> Result<Self> {
        let json = text(json);
        let json = json.trim_end_matches('\0');
        serde_json::from_str(json).map_err(|error| {
            let version = serde_json::from_str::<Value>(json).map(|root| root["asset"]["version"].to_string());
            if version.is_ok_and(|version| version.trim_matches('"').starts_with('1')) {
                "this is glTF 1, and only glTF 2 is read".into()
            } else if error.is_eof() {
                format!("the file is cut short: {error}")
            } else {
                format!("not valid glTF: {error}")
            }
        })
    }

    /// A model can do without an extension that changes its looks, but not without one that changes its shape.
    pub fn check_extensions(&self, warnings: &mut Vec<String>) -> Result<()> {
        let mentions = |name: &str, words: &[&str]| words.iter().any(|word| name.contains(word));
        let named: std::collections::BTreeSet<_> =
            self.extensions_used.iter().chain(&self.extensions_required).collect();
        for name in named.into_iter().filter(|name| !SUPPORTED.contains(&name.as_str())) {
            if mentions(name, &["material", "texture", "technique", "image"]) {
                warnings.push(format!("extension {name:?} is not supported, so the model may look different"));
            } else if !mentions(name, &["light", "animation", "audio"]) && self.extensions_required.contains(name) {
                return Err(format!("the file requires the extension {name:?}, which is not supported"));
            }
        }
        Ok(())
    }
}

/// Follows an index. `kind` is what the list holds.
pub fn get<'a, T, U>(list: &'a [T], index: Index<U>, kind: &str) -> Result<&'a T> {
    list.get(index.value()).ok_or_else(|| format!("{kind} {index} is out of range: the file has {}", list.len()))
}

/// Parses an object's extension, if it has it.
pub fn extension<T: DeserializeOwned>(extensions: Option<&Map<String, Value>>, name: &str) -> Result<Option<T>> {
    let value = extensions.and_then(|extensions| extensions.get(name));
    value.map(|value| T::deserialize(value).map_err(|error| format!("{name}: {error}"))).transpose()
}

/// A count or an offset. One that does not fit stays too large for any check.
pub fn size(value: json::validation::USize64) -> usize {
    value.0.try_into().unwrap_or(usize::MAX)
}
