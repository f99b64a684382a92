//! Compiles the probe with each shader compiler. glslang and naga are linked in. DXC and Slang come from PyPI.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use anyhow::{Result, anyhow};
use dryhull::mask::{SHADER_INCLUDE, SHADER_INCLUDE_WGSL};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use shaderc::{ShaderKind, SourceLanguage};

use crate::engine::compile;
use crate::programs::{ROOT, run};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    Glsl,
    Glsl430,
    GlslEs310,
    GlslangHlsl,
    DxcHlsl,
    Slang,
    Wgsl,
}

impl Language {
    /// The probe as SPIR-V.
    pub fn probe(self) -> Result<Vec<u32>> {
        let includes = [("dryhull.glsl", SHADER_INCLUDE)];
        match self {
            Self::Glsl => glsl_probe("450", "", SHADER_INCLUDE),
            Self::Glsl430 => glsl_probe("430", "", SHADER_INCLUDE),
            Self::GlslEs310 => glsl_probe("310 es", "", SHADER_INCLUDE),
            Self::GlslangHlsl => {
                compile(include_str!("probe.hlsl"), ShaderKind::Compute, SourceLanguage::HLSL, &includes)
            }
            Self::DxcHlsl => Ok(bytemuck::pod_collect_to_vec(&dxc("spirv")?)),
            Self::Slang => Ok(bytemuck::pod_collect_to_vec(&slang("spirv")?)),
            Self::Wgsl => {
                let source = [include_str!("probe.wgsl"), SHADER_INCLUDE_WGSL].concat();
                let module = naga::front::wgsl::parse_str(&source).map_err(|it| anyhow!(it.emit_to_string(&source)))?;
                Ok(naga::back::spv::write_vec(&module, &validate(&module)?, &<_>::default(), None)?)
            }
        }
    }
}

pub fn glsl_probe(version: &str, defines: &str, include: &str) -> Result<Vec<u32>> {
    let source = include_str!("probe.comp").replacen("450", &format!("{version}\n{defines}"), 1);
    compile(&source, ShaderKind::Compute, SourceLanguage::GLSL, &[("dryhull.glsl", include)])
}

pub fn validate(module: &naga::Module) -> Result<ModuleInfo> {
    Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(module).map_err(|it| anyhow!("{it:?}"))
}

/// The packages of `requirements.txt`. They are installed in the target folder, once for each version of that file.
static PACKAGES: LazyLock<PathBuf> = LazyLock::new(|| {
    let name = format!("python-{:08x}", crc32fast::hash(include_bytes!("requirements.txt")));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    if !folder.exists() {
        let partial = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).expect("the target folder can be written");
        let install = ["-m", "pip", "install", "--no-deps", "-r", "validation/embedding/requirements.txt", "--target"];
        // compushady's wrapper is built from source, which takes minutes if it is optimised.
        let quickly = [("CFLAGS", "-O0 -g0"), ("CXXFLAGS", "-O0 -g0")];
        run(Command::new("python3").current_dir(ROOT).envs(quickly).args(install).arg(partial.path()));
        // Another process may have got there first.
        _ = fs::rename(partial.path(), &folder);
    }
    folder
});

/// A Python that finds those packages.
pub fn python() -> Command {
    let mut python = Command::new("python3");
    python.env("PYTHONPATH", &*PACKAGES).arg("-B");
    python
}

/// The HLSL probe from DXC, as `spirv` or `dxil`.
pub fn dxc(target: &str) -> Result<Vec<u8>> {
    let source = include_str!("probe.hlsl").replace("#include \"dryhull.glsl\"", SHADER_INCLUDE);
    output_of(&source, |input, output| {
        run(python().current_dir(ROOT).args(["validation/embedding/dxc.py", target]).args([input, output]))
    })
}

/// The same from Slang, for one of its targets.
pub fn slang(target: &str) -> Result<Vec<u8>> {
    output_of(include_str!("probe.hlsl"), |input, output| {
        let folder = PACKAGES.join("slangtorch/bin");
        let mut slangc = Command::new(folder.join("slangc"));
        // Older validation layers do not know Slang as a source language.
        slangc.env("SLANG_USE_SPV_SOURCE_LANGUAGE_UNKNOWN", "1");
        // Mesa 22 refuses the later SPIR-V that it writes by default.
        slangc.args(["-profile", "spirv_1_3"].iter().filter(|_| target == "spirv"));
        slangc.current_dir(ROOT).env("LD_LIBRARY_PATH", folder).arg(input).arg("-o").arg(output);
        run(slangc.args([
            "-lang",
            "slang",
            "-Ishaders",
            "-entry",
            "main",
            "-stage",
            "compute",
            "-O0",
            "-target",
            target,
        ]))
    })
}

fn output_of(source: &str, compile: impl FnOnce(&Path, &Path) -> String) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let [input, output] = ["probe.slang", "probe.out"].map(|name| folder.path().join(name));
    fs::write(&input, source)?;
    compile(&input, &output);
    Ok(fs::read(output)?)
}
