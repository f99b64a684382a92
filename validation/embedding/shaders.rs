//! The library's own shaders keep to rules that no software driver or validation layer enforces.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::programs::{ROOT, files_under};

// Opcodes and a storage class, from the SPIR-V specification.
const OP_CONSTANT: u32 = 43;
const OP_SPEC_CONSTANTS: std::ops::RangeInclusive<u32> = 48..=52;
const OP_VARIABLE: u32 = 59;
const OP_ACCESS_CHAIN: u32 = 65;
const OP_DECORATIONS: std::ops::RangeInclusive<u32> = 71..=72;
const PUSH_CONSTANT: u32 = 9;

#[derive(PartialEq)]
struct Module {
    version: u32,
    /// Each is an opcode, then its operands.
    instructions: Vec<Vec<u32>>,
}

impl Module {
    /// Leaves out what differs between releases of glslang: its name in the header, and the order of decorations.
    fn read(path: &Path) -> Self {
        let words: Vec<u32> = bytemuck::pod_collect_to_vec(&fs::read(path).expect("the file can be read"));
        let (mut rest, mut instructions) = (&words[5..], Vec::new());
        while let Some(first) = rest.first() {
            let instruction = rest.split_off(..(first >> 16) as usize).expect("the instruction is whole");
            instructions.push([&[first & 0xffff], &instruction[1..]].concat());
        }
        instructions.sort_by_key(|instruction| OP_DECORATIONS.contains(&instruction[0]).then(|| instruction.clone()));
        Self { version: words[1], instructions }
    }

    fn operands(&self, opcode: u32) -> impl Iterator<Item = &[u32]> {
        self.instructions
            .iter()
            .filter(move |instruction| instruction[0] == opcode)
            .map(|instruction| &instruction[1..])
    }
}

fn modules(folder: &Path) -> BTreeMap<String, Module> {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    files_under(folder).iter().map(|path| (name(path), Module::read(path))).collect()
}

#[cfg(not(feature = "shader-debug"))]
#[test]
fn the_checked_in_spirv_is_what_the_build_compiles() {
    const CHECKED_IN: &str = "shaders/mask/spirv";
    let (compiled, checked_in) = (Path::new(env!("OUT_DIR")).join("mask"), Path::new(ROOT).join(CHECKED_IN));
    if std::env::var_os("DRYHULL_WRITE_SPIRV").is_some() {
        for file in files_under(&compiled) {
            fs::copy(&file, checked_in.join(file.file_name().unwrap())).unwrap();
        }
    }
    assert!(modules(&compiled) == modules(&checked_in), "{CHECKED_IN} is stale: run this with DRYHULL_WRITE_SPIRV=1");
}

#[test]
fn lids_are_spirv_1_0_with_no_specialisation_and_no_variable_index_into_push_constants() {
    let mut chains = 0;
    for (name, module) in modules(Path::new(env!("DRYHULL_LID_SPIRV"))) {
        assert_eq!(module.version, 0x0001_0000, "{name}");
        assert_eq!(OP_SPEC_CONSTANTS.flat_map(|opcode| module.operands(opcode)).count(), 0, "{name}");
        let is_pushed = |id| module.operands(OP_VARIABLE).any(|variable| variable[1..3] == [id, PUSH_CONSTANT]);
        let is_constant = |&id: &u32| module.operands(OP_CONSTANT).any(|constant| constant[1] == id);
        for chain in module.operands(OP_ACCESS_CHAIN).filter(|chain| is_pushed(chain[2])) {
            assert!(chain[3..].iter().all(is_constant), "{name}");
            chains += 1;
        }
    }
    assert!(chains >= 3, "one view and two views read their matrices");
}

#[test]
fn the_renderer_takes_sines_and_cosines_only_of_a_reduced_angle() {
    let mut calls = Vec::new();
    for file in files_under(&Path::new(ROOT).join("shaders/render")) {
        let source = fs::read_to_string(file).unwrap();
        let words = source.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        calls.extend(words.windows(2).filter(|pair| ["sin", "cos"].contains(&pair[0])).map(|pair| pair.join(" ")));
    }
    assert_eq!(calls, ["cos reduced", "sin reduced"]);
}
