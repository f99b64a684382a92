//! One source serves every shader language, and gives the same answers in each.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, anyhow};
use dryhull::mask::SHADER_INCLUDE;
use glam::DVec3;

use crate::compilers::{Language, dxc, slang, validate};
use crate::on_gpu;
use crate::probe::{Answer, Probe};
use crate::programs::{ROOT, run};
use crate::seen::any_view;

fn answers_as_glsl_does(language: Language) {
    on_gpu(|gpu| {
        let answers = |language| -> Result<Vec<Answer>> {
            let mut probe = Probe::new(gpu, language, DVec3::Y)?;
            let questions = any_view(&mut probe.mask, 1, 8000)?;
            probe.ask(&questions)
        };
        let (expected, found) = (answers(Language::Glsl)?, answers(language)?);
        assert!(expected.iter().any(|it| it.in_space) && expected.iter().any(|it| it.push_down > 0.5));
        let choices =
            |it: &Answer| (it.dry, it.dry_seen, it.in_space, it.dry_hinted, it.hint, it.sea_samples, it.gap_samples);
        for (expected, found) in expected.iter().zip(&found) {
            let error = (expected.wet_length - found.wet_length).abs() + (expected.push_down - found.push_down).abs();
            assert!(choices(expected) == choices(found) && error < 0.005, "{found:?} for {expected:?}");
        }
        Ok(())
    });
}

#[test]
fn glsl_4_30() {
    answers_as_glsl_does(Language::Glsl430);
}

#[test]
fn glsl_es_3_10() {
    answers_as_glsl_does(Language::GlslEs310);
}

#[test]
fn hlsl_under_dxc() {
    answers_as_glsl_does(Language::DxcHlsl);
    assert!(dxc("dxil").unwrap().starts_with(b"DXBC"));
}

#[test]
fn hlsl_under_glslang() {
    answers_as_glsl_does(Language::GlslangHlsl);
}

#[test]
fn slang_for_spirv_and_metal() {
    answers_as_glsl_does(Language::Slang);
    assert!(String::from_utf8(slang("metal").unwrap()).unwrap().contains("dryhull_dry_seen"));
}

#[test]
fn wgsl() {
    answers_as_glsl_does(Language::Wgsl);
}

/// A software driver computes `mediump` in 32 bits, so only the code shows it.
#[test]
fn a_hosts_mediump_does_not_reach_the_include() {
    const RELAXED_PRECISION: [u32; 2] = [3 << 16 | 71, 0];
    for language in [Language::Glsl, Language::GlslEs310] {
        assert!(!language.probe().unwrap().windows(3).any(|words| [words[0], words[2]] == RELAXED_PRECISION));
    }
}

#[test]
fn it_compiles_for_opengl_and_vulkan_with_no_define_and_no_include_handler() {
    let folder = tempfile::tempdir().unwrap();
    let main = "void main() { if (dryhull_dry_seen(gl_FragCoord.xyz, vec3(1.0))) discard; }";
    for version in ["430", "310 es", "460"] {
        fs::write(folder.path().join("water.frag"), format!("#version {version}\n{SHADER_INCLUDE}{main}")).unwrap();
        for api in [None, Some("-V")] {
            run(Command::new("glslangValidator").current_dir(&folder).args(api).arg("water.frag"));
        }
    }
}

#[test]
fn naga_takes_it_for_glsl() {
    let source = format!("#version 450\n{SHADER_INCLUDE}void main() {{}}");
    assert_eq!(parse_glsl(&source).unwrap().global_variables.len(), 2);
}

fn parse_glsl(source: &str) -> Result<naga::Module> {
    let parsed = naga::front::glsl::Frontend::default().parse(&naga::ShaderStage::Fragment.into(), source);
    parsed.map_err(|error| anyhow!(error.emit_to_string(source)))
}

const WGSL_HEADER: &str = "\
// dryhull.glsl as WGSL. That file has the comments. Join this one to your shader's text, and add:
//
//     @group(0) @binding(0) var<storage> frame: array<vec4u>;
//     @group(0) @binding(1) var<storage> hulls: array<vec4u>;
//     fn dryhull_frame(index: u32) -> vec4u { return frame[index]; }
//     fn dryhull_hulls(index: u32) -> vec4u { return hulls[index]; }
//
// Written by naga. To update it: DRYHULL_WRITE_WGSL=1 cargo test --test embedding the_wgsl

// In place of defining DRYHULL_GAP_PASS, set this to 1 at the top of your entry point.
var<private> dryhull_gap_pass: i32 = 0;
";

/// Translates the include between stand-ins for the host's functions, and then takes those out.
fn translate() -> Result<String> {
    let accessor = |name: &str| {
        format!("uvec4 {name}(uint index) {{ return uvec4(0u); }}\n#define {} {name}\n", name.to_uppercase())
    };
    let [frame, hulls] = ["dryhull_frame", "dryhull_hulls"].map(accessor);
    let gap_pass = "int dryhull_gap_pass;\n#define DRYHULL_GAP_PASS dryhull_gap_pass\n";
    let module = parse_glsl(&format!("#version 450\n{gap_pass}{frame}{hulls}{SHADER_INCLUDE}void main() {{}}"))?;
    let wgsl = naga::back::wgsl::write_string(&module, &validate(&module)?, naga::back::wgsl::WriterFlags::empty())?;
    let is_hosts =
        |item: &str| ["fn dryhull_frame", "fn dryhull_hulls", "fn main"].iter().any(|name| item.contains(name));
    let items = wgsl.split_inclusive("\n}\n").filter(|item| !is_hosts(item));
    Ok(format!("{WGSL_HEADER}\n{}", String::from_iter(items)))
}

#[test]
fn the_wgsl_is_what_naga_makes_of_the_glsl() {
    let (file, translated) = (Path::new(ROOT).join("shaders/dryhull.wgsl"), translate().unwrap());
    if std::env::var_os("DRYHULL_WRITE_WGSL").is_some() {
        fs::write(&file, &translated).unwrap();
    }
    let same = fs::read_to_string(file).unwrap().lines().eq(translated.lines());
    assert!(same, "shaders/dryhull.wgsl is stale: run this test with DRYHULL_WRITE_WGSL=1");
}
