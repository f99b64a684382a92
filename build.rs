//! Compiles every shader stage under `shaders/` to `$OUT_DIR/<folder>/<file>.spv`.
//!
//! Without the `compile-shaders` feature there is no compiler. The only shaders are then the lids', and
//! they come from the copy of this script's output in `shaders/mask/spirv`.

use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const INCLUDE: &str = "shaders/dryhull.glsl";

/// Tells `src/mask/lid.rs` where its shaders are.
fn use_lid_spirv(folder: &str) {
    println!("cargo::rustc-env=DRYHULL_LID_SPIRV={folder}");
}

/// Writes each number that the include defines as a Rust constant, without its prefix.
fn translate_include() -> Result<()> {
    println!("cargo::rerun-if-changed={INCLUDE}");
    let mut rust = String::new();
    for line in fs::read_to_string(INCLUDE)?.lines() {
        if let ["#define", name, value, ..] = Vec::from_iter(line.split_whitespace())[..]
            && let Some((_, name)) = name.split_once('_').filter(|_| value.starts_with(char::is_numeric))
        {
            if let Some(value) = value.strip_suffix('u') {
                rust += &format!("pub const {name}: u32 = {value};\n");
            } else if value.contains(['.', 'e']) {
                rust += &format!("pub const {name}: f32 = {value};\n");
            }
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("include.rs"), rust)?)
}

#[cfg(not(feature = "compile-shaders"))]
fn compile_all() -> Result<()> {
    use_lid_spirv(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/mask/spirv"));
    Ok(())
}

#[cfg(feature = "compile-shaders")]
use glsl::compile_all;

fn main() -> ExitCode {
    match translate_include().and_then(|()| compile_all()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // shaderc's messages start with the file and the line.
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

#[cfg(feature = "compile-shaders")]
mod glsl {
    use std::path::{Path, PathBuf};
    use std::{env, fs};

    use shaderc::{CompileOptions, Compiler, EnvVersion, IncludeType, ResolvedInclude, ShaderKind};

    use super::Result;

    const SHADERS: &str = "shaders";
    /// The `maxColorAttachments` of nearly every device.
    const MOST_BLENDED_ATTACHMENTS: u32 = 8;

    pub fn compile_all() -> Result<()> {
        println!("cargo::rerun-if-changed={SHADERS}");
        let compiler = Compiler::new()?;
        compile_lids(&compiler)?;

        let mut options = options_for(EnvVersion::Vulkan1_2)?;
        if !cfg!(feature = "shader-debug") {
            options.set_optimization_level(shaderc::OptimizationLevel::Performance);
        }
        // A folder's shaders are only built with the feature that uses them.
        if cfg!(feature = "render") {
            compile_folder(&compiler, &options, "shaders/render", "render")?;
            translate_constants("shaders/render/constants.glsl", &out_folder("render")?.join("constants.rs"))?;
        }
        if cfg!(feature = "cli") {
            compile_folder(&compiler, &options, "shaders/bench", "bench")?;
        }
        Ok(())
    }

    /// They run on the host's device, so they are for the oldest Vulkan. They are left to the driver to
    /// optimise, so that the checked-in copy does not depend on the version of shaderc's optimiser.
    fn compile_lids(compiler: &Compiler) -> Result<()> {
        let (sources, out) = (Path::new("shaders/mask"), out_folder("mask")?);
        for name in ["lid.vert", "lid_multiview.vert"] {
            compile(compiler, &options_for(EnvVersion::Vulkan1_0)?, &sources.join(name), &out.join(name))?;
        }
        for attachments in 1..=MOST_BLENDED_ATTACHMENTS {
            let mut options = options_for(EnvVersion::Vulkan1_0)?;
            options.add_macro_definition("ATTACHMENTS", Some(&attachments.to_string()));
            let name = format!("lid_blend_{attachments}.frag");
            compile(compiler, &options, &sources.join("lid_blend.frag"), &out.join(name))?;
        }
        super::use_lid_spirv(&out.to_string_lossy());
        Ok(())
    }

    fn compile_folder(compiler: &Compiler, options: &CompileOptions, folder: &str, out: &str) -> Result<()> {
        let out = out_folder(out)?;
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            compile(compiler, options, &entry.path(), &out.join(entry.file_name()))?;
        }
        Ok(())
    }

    /// Writes `out` with `.spv` added, unless `path` is no stage but a file that stages include.
    fn compile(compiler: &Compiler, options: &CompileOptions, path: &Path, out: &Path) -> Result<()> {
        let kind = match path.extension().and_then(|extension| extension.to_str()) {
            Some("vert") => ShaderKind::Vertex,
            Some("frag") => ShaderKind::Fragment,
            Some("comp") => ShaderKind::Compute,
            _ => return Ok(()),
        };
        let source = fs::read_to_string(path)?;
        let spirv = compiler.compile_into_spirv(&source, kind, &path.to_string_lossy(), "main", Some(options))?;
        Ok(fs::write(out.with_added_extension("spv"), spirv.as_binary_u8())?)
    }

    /// Writes each line `const uint NAME = 1;` or `const float NAME = 1.0;` of a GLSL file as a Rust constant.
    fn translate_constants(glsl: &str, out: &Path) -> Result<()> {
        let mut rust = String::new();
        for line in fs::read_to_string(glsl)?.lines().filter(|line| line.starts_with("const ")) {
            let words: Vec<_> = line.split([' ', ';']).collect();
            rust += &match words[..] {
                [_, "uint", name, "=", value, "", ..] => format!("pub const {name}: u32 = {value};\n"),
                [_, "float", name, "=", value, "", ..] => format!("pub const {name}: f32 = {value};\n"),
                _ => return Err(format!("{glsl}: cannot translate `{line}`").into()),
            };
        }
        Ok(fs::write(out, rust)?)
    }

    fn options_for(vulkan: EnvVersion) -> Result<CompileOptions<'static>> {
        let mut options = CompileOptions::new()?;
        options.set_target_env(shaderc::TargetEnv::Vulkan, vulkan as u32);
        options.set_warnings_as_errors();
        options.set_include_callback(resolve_include);
        if cfg!(feature = "shader-debug") {
            options.set_generate_debug_info();
        }
        Ok(options)
    }

    /// `"name"` is relative to the including file, and `<name>` to `shaders/`.
    fn resolve_include(name: &str, kind: IncludeType, from: &str, _depth: usize) -> shaderc::IncludeCallbackResult {
        let path = match kind {
            IncludeType::Relative => Path::new(from).with_file_name(name),
            IncludeType::Standard => Path::new(SHADERS).join(name),
        };
        let content = fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        Ok(ResolvedInclude { resolved_name: path.to_string_lossy().into_owned(), content })
    }

    fn out_folder(name: &str) -> Result<PathBuf> {
        let folder = PathBuf::from(env::var("OUT_DIR")?).join(name);
        fs::create_dir_all(&folder)?;
        Ok(folder)
    }
}
