//! Writes small FBX 7.4 files, as text or as binary.

use dryhull::import::{ImportError, Model};

#[derive(Clone)]
pub enum Value {
    Int(i64),
    Real(f64),
    Text(String),
    /// An object's class and name, which the two encodings spell differently.
    Name(&'static str, String),
    Ints(Vec<i32>),
    Reals(Vec<f64>),
    /// Only a binary file holds these.
    Bytes(Vec<u8>),
}
use Value::{Bytes, Int, Ints, Name, Real, Reals, Text};

#[derive(Clone)]
pub struct Record(pub &'static str, pub Vec<Value>, pub Vec<Record>);

pub fn leaf(name: &'static str, value: Value) -> Record {
    Record(name, vec![value], Vec::new())
}

pub fn text(text: &str) -> Value {
    Text(text.into())
}

pub fn properties(all: &[(&str, &[f64])]) -> Record {
    let property = |&(name, numbers): &(&str, &[f64])| {
        let number = |&number: &f64| if number.fract() == 0.0 { Int(number as i64) } else { Real(number) };
        Record("P", [name, "", "", "A"].map(text).into_iter().chain(numbers.iter().map(number)).collect(), Vec::new())
    };
    Record("Properties70", Vec::new(), all.iter().map(property).collect())
}

/// A layer of a geometry, such as its normals.
pub fn layer(name: &'static str, mapping: &str, values: Record) -> Record {
    let kinds = [leaf("MappingInformationType", text(mapping)), leaf("ReferenceInformationType", text("Direct"))];
    Record(name, vec![Int(0)], kinds.into_iter().chain([values]).collect())
}

#[derive(Clone)]
pub struct Fbx {
    pub settings: Record,
    objects: Vec<Record>,
    connections: Vec<Record>,
}

impl Fbx {
    /// The id of the scene's root.
    pub const ROOT: i64 = 0;

    /// An empty scene in metres, with Y up.
    pub fn new() -> Self {
        Self { settings: properties(&[("UnitScaleFactor", &[100.0])]), objects: Vec::new(), connections: Vec::new() }
    }

    /// Adds an object, and returns its id.
    pub fn add(&mut self, class: &'static str, kind: &str, name: &str, content: Vec<Record>) -> i64 {
        let id = 100 + self.objects.len() as i64;
        self.objects.push(Record(class, vec![Int(id), Name(class, name.into()), text(kind)], content));
        id
    }

    pub fn connect(&mut self, child: i64, parent: i64) {
        self.connections.push(Record("C", vec![text("OO"), Int(child), Int(parent)], Vec::new()));
    }

    pub fn connect_property(&mut self, child: i64, parent: i64, property: &str) {
        self.connections.push(Record("C", vec![text("OP"), Int(child), Int(parent), text(property)], Vec::new()));
    }

    pub fn geometry(&mut self, positions: &[[f32; 3]], faces: &[&[i32]], layers: Vec<Record>) -> i64 {
        // The last index of each face has its bits flipped.
        let close = |face: &&[i32]| [&face[..face.len() - 1], &[!face[face.len() - 1]]].concat();
        let vertices = leaf("Vertices", Reals(positions.as_flattened().iter().map(|&at| at.into()).collect()));
        let indices = leaf("PolygonVertexIndex", Ints(faces.iter().flat_map(close).collect()));
        self.add("Geometry", "Mesh", "", [vec![vertices, indices], layers].concat())
    }

    /// A node under `parent` that shows these geometries and materials.
    pub fn node(&mut self, name: &str, parent: i64, attached: &[i64], values: &[(&str, &[f64])]) -> i64 {
        let node = self.add("Model", "Mesh", name, vec![properties(values)]);
        self.connect(node, parent);
        attached.iter().for_each(|&object| self.connect(object, node));
        node
    }

    pub fn material(&mut self, name: &str, values: &[(&str, &[f64])]) -> i64 {
        self.add("Material", "", name, vec![leaf("ShadingModel", text("phong")), properties(values)])
    }

    /// Gives a material a base-colour texture, embedded if there are `bytes`.
    pub fn texture(&mut self, material: i64, file: &str, bytes: Option<Vec<u8>>, values: &[(&str, &[f64])]) {
        let name = || leaf("RelativeFilename", text(file));
        let video = [name()].into_iter().chain(bytes.map(|bytes| leaf("Content", Bytes(bytes))));
        let video = self.add("Video", "Clip", file, video.collect());
        let texture = self.add("Texture", "", file, vec![name(), properties(values)]);
        self.connect(video, texture);
        self.connect_property(texture, material, "DiffuseColor");
    }

    fn records(&self) -> [Record; 4] {
        [
            Record("FBXHeaderExtension", Vec::new(), vec![leaf("FBXVersion", Int(7400))]),
            Record("GlobalSettings", Vec::new(), vec![self.settings.clone()]),
            Record("Objects", Vec::new(), self.objects.clone()),
            Record("Connections", Vec::new(), self.connections.clone()),
        ]
    }

    pub fn text(&self) -> String {
        format!("; FBX 7.4.0 project file\n{}", self.records().iter().map(Record::text).collect::<String>())
    }

    pub fn binary(&self) -> Vec<u8> {
        let mut bytes = [&b"Kaydara FBX Binary  \0\x1a\0"[..], &7400_u32.to_le_bytes()].concat();
        self.records().iter().for_each(|record| record.write(&mut bytes));
        bytes.extend(END_OF_LIST);
        bytes
    }

    /// Loads the binary file, and checks that the text file gives the same triangles.
    #[track_caller]
    pub fn load(&self) -> Result<Model, ImportError> {
        let (binary, text) = (crate::load("boat.fbx", self.binary()), crate::load("boat.fbx", self.text()));
        assert_eq!(binary.as_ref().map(|model| &model.mesh).ok(), text.as_ref().map(|model| &model.mesh).ok());
        binary
    }
}

const END_OF_LIST: [u8; 13] = [0; 13];

impl Record {
    fn text(&self) -> String {
        fn array(numbers: &[impl ToString]) -> String {
            format!(
                "*{} {{\na: {}\n}}",
                numbers.len(),
                numbers.iter().map(ToString::to_string).collect::<Vec<_>>().join(",")
            )
        }
        let value = |value: &Value| match value {
            Int(number) => number.to_string(),
            Real(number) => number.to_string(),
            Text(text) => format!("\"{text}\""),
            Name(class, name) => format!("\"{class}::{name}\""),
            Ints(numbers) => array(numbers),
            Reals(numbers) => array(numbers),
            Bytes(_) => "\"\"".into(),
        };
        let Self(name, values, children) = self;
        let (values, children) =
            (values.iter().map(value).collect::<Vec<_>>().join(", "), children.iter().map(Self::text));
        let children: String = children.collect();
        if children.is_empty() { format!("{name}: {values}\n") } else { format!("{name}: {values} {{\n{children}}}\n") }
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        let word = |number: usize| (number as u32).to_le_bytes();
        let sized = |code: &[u8], data: &[u8]| [code, &word(data.len()), data].concat();
        let array = |code: &[u8], count, data: &[u8]| [code, &word(count), &word(0), &word(data.len()), data].concat();
        let value = |value: &Value| match value {
            Int(number) => [&b"L"[..], &number.to_le_bytes()].concat(),
            Real(number) => [&b"D"[..], &number.to_le_bytes()].concat(),
            Text(text) => sized(b"S", text.as_bytes()),
            Name(class, name) => sized(b"S", format!("{name}\0\x01{class}").as_bytes()),
            Ints(numbers) => array(b"i", numbers.len(), bytemuck::cast_slice(numbers)),
            Reals(numbers) => array(b"d", numbers.len(), bytemuck::cast_slice(numbers)),
            Bytes(data) => sized(b"R", data),
        };
        let Self(name, values, children) = self;
        let (start, data) = (bytes.len(), values.iter().flat_map(value).collect::<Vec<_>>());
        bytes.extend([word(0), word(values.len()), word(data.len())].as_flattened());
        bytes.extend([&[name.len() as u8], name.as_bytes(), &data].concat());
        if !children.is_empty() {
            children.iter().for_each(|child| child.write(bytes));
            bytes.extend(END_OF_LIST);
        }
        let end = word(bytes.len());
        bytes[start..start + 4].copy_from_slice(&end);
    }
}
