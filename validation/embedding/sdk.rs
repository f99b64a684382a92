//! The SDK's archive serves a game that has no Rust, and the CMake project behaves inside another.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::compilers::python;
use crate::programs::{ROOT, check_example, run};

const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

fn configure(source: &str, build: &Path) -> Command {
    let mut cmake = Command::new("cmake");
    cmake.arg("-S").arg(Path::new(ROOT).join(source)).arg("-B").arg(build);
    cmake
}

/// Cargo shares the tests' own folder and profile, so that it builds little again.
fn with_this_cargo(cmake: &mut Command) -> &mut Command {
    let target = Path::new(SCRATCH).parent().expect("it is in the target folder");
    cmake.args(["-DDRYHULL_CARGO_PROFILE=dev", concat!("-DDRYHULL_CARGO=", env!("CARGO"))]);
    cmake.arg(format!("-DDRYHULL_CARGO_TARGET_DIR={}", target.display()))
}

fn build(folder: &Path) -> String {
    run(Command::new("cmake").arg("--build").arg(folder))
}

fn empty_folder(name: &str) -> PathBuf {
    let folder = Path::new(SCRATCH).join(name);
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).expect("the target folder can be written");
    folder
}

/// Where the archive was unpacked, which is not where it was made.
static SDK: LazyLock<PathBuf> = LazyLock::new(|| {
    let (made, unpacked) = (empty_folder("sdk-build"), empty_folder("sdk"));
    run(with_this_cargo(&mut configure("", &made)).arg(concat!("-DDRYHULL_PROGRAM=", env!("CARGO_BIN_EXE_dryhull"))));
    build(&made);
    run(Command::new("cpack").current_dir(&made));
    let archive = format!("dryhull-{}-linux-{}.tar.gz", env!("CARGO_PKG_VERSION"), std::env::consts::ARCH);
    run(Command::new("tar").arg("-xf").arg(made.join(archive)).arg("--strip-components=1").current_dir(&unpacked));
    fs::remove_dir_all(made).expect("the build can be removed");
    unpacked
});

fn pkg_config(arguments: &[&str]) -> Vec<String> {
    let mut command = Command::new("pkg-config");
    let printed = run(command.env("PKG_CONFIG_PATH", SDK.join("lib/pkgconfig")).args(arguments).arg("dryhull"));
    printed.split_whitespace().map(String::from).collect()
}

#[test]
fn c99_programs_find_the_package_and_pass_on_both_libraries() {
    let folder = empty_folder("c-tests");
    run(configure("validation/embedding/c", &folder).arg(format!("-DCMAKE_PREFIX_PATH={}", SDK.display())));
    build(&folder);
    for program in ["shared_tests", "static_tests"] {
        // Cargo puts its own folder on this path, and there is a library there too.
        let printed = run(Command::new(folder.join(program)).current_dir(&folder).env_remove("LD_LIBRARY_PATH"));
        assert_eq!(printed.trim(), concat!("dryhull ", env!("CARGO_PKG_VERSION"), " passed"));
    }
}

#[test]
fn the_archive_holds_the_program_and_pkg_config_finds_the_include() {
    let version = run(Command::new(SDK.join("bin/dryhull")).arg("--version"));
    assert_eq!(version.trim(), format!("dryhull {}", pkg_config(&["--modversion"])[0]));
    let include = fs::read_to_string(Path::new(&pkg_config(&["--variable=shaderdir"])[0]).join("dryhull.glsl"));
    assert_eq!(include.unwrap(), dryhull::mask::SHADER_INCLUDE);
}

#[test]
fn the_archive_has_a_licence_text_for_each_crate_in_it() {
    let read = |name| fs::read_to_string(SDK.join("share/doc/dryhull").join(name)).unwrap();
    let [library, program] = ["NOTICES-library.txt", "NOTICES-program.txt"].map(read);
    for entry in [&library, &program].into_iter().flat_map(|notices| notices.split("\n=== ").skip(1)) {
        assert!(entry.contains("\n--- "), "{entry}");
    }
    assert!(library.contains("=== glam ") && library.contains("Arseny Kapoulkine") && !library.contains("=== winit "));
    assert!(program.contains("=== winit ") && program.contains("UBUNTU FONT LICENCE"));
}

#[test]
fn both_libraries_export_the_headers_functions_and_nothing_else() {
    let header = fs::read_to_string(SDK.join("include/dryhull.h")).unwrap();
    let calls = header.lines().filter(|line| !line.starts_with("//")).filter_map(|line| line.split_once('('));
    let declared: BTreeSet<_> = calls.filter_map(|(start, _)| Some(&start[start.find("dryhull_")?..])).collect();
    assert!(declared.contains("dryhull_version"), "{declared:?}");
    for (library, table) in [("lib/libdryhull.a", "--extern-only"), ("lib/libdryhull.so", "--dynamic")] {
        let listed = run(Command::new("nm").args(["--defined-only", table]).arg(SDK.join(library)));
        let exported: BTreeSet<_> = listed.lines().filter_map(|line| line.split(' ').nth(2)).collect();
        assert_eq!(exported, declared, "{library}");
    }
}

#[test]
fn the_static_library_leaves_libm_and_another_rust_library_alone() {
    let folder = empty_folder("neighbour");
    let neighbour = r#"#[no_mangle] pub extern "C" fn neighbour_doubles(value: i32) -> i32 {
        2 * *std::panic::catch_unwind(|| std::panic::panic_any(value)).unwrap_err().downcast::<i32>().unwrap()
    }"#;
    fs::write(folder.join("neighbour.rs"), neighbour).unwrap();
    // With link-time optimisation, as here, a library has its own copy of the standard library's symbols.
    let flags = ["--edition=2021", "--crate-type=staticlib", "-Clto", "neighbour.rs"];
    run(Command::new(Path::new(env!("CARGO")).with_file_name("rustc")).args(flags).current_dir(&folder));

    let mut cc = Command::new("cc");
    cc.arg(Path::new(ROOT).join("validation/embedding/c/neighbour.c")).args(["-fno-builtin", "-o", "game"]);
    for flag in pkg_config(&["--cflags", "--libs", "--static"]) {
        cc.arg(if flag == "-ldryhull" { "-l:libdryhull.a" } else { &flag });
    }
    // After libm, since that library does export a sqrt.
    run(cc.arg("libneighbour.a").current_dir(&folder));
    run(Command::new(folder.join("game")).current_dir(&folder));
}

/// It is Vulkan 1.0 with no feature, and its lids' shaders are the checked-in ones.
#[test]
fn embed_cpp_adds_the_folder_with_no_vulkan_loader_and_installs_nothing_of_ours() {
    // Two builds at once would each replace Cargo's libraries while the other reads them.
    LazyLock::force(&SDK);
    let (folder, installed) = (empty_folder("embed_cpp"), empty_folder("embed_cpp-installed"));
    run(with_this_cargo(&mut configure("examples/embed_cpp", &folder)).arg("-DCMAKE_DISABLE_FIND_PACKAGE_Vulkan=ON"));
    build(&folder);
    check_example(&mut Command::new(folder.join("embed_cpp")), &["volume.bmp", "depth_lid.bmp", "stencil_lid.bmp"]);
    run(Command::new("cmake").arg("--install").arg(&folder).arg("--prefix").arg(&installed));
    assert_eq!(fs::read_dir(installed).unwrap().count(), 0);
}

#[test]
fn a_game_with_no_vulkan_headers_finds_the_package() {
    let folder = empty_folder("no-vulkan");
    let project = "cmake_minimum_required(VERSION 3.21)\nproject(game C)\nfind_package(dryhull REQUIRED)\n\
        add_executable(game game.c)\ntarget_link_libraries(game dryhull::shared)\n";
    // The typedef would clash with Vulkan's.
    let game = "#include <dryhull.h>\ntypedef int VkResult;\nint main(void) { return !dryhull_layout_version(); }\n";
    fs::write(folder.join("CMakeLists.txt"), project).unwrap();
    fs::write(folder.join("game.c"), game).unwrap();
    let mut cmake = Command::new("cmake");
    run(cmake
        .current_dir(&folder)
        .args([".", "-DDRYHULL_NO_VULKAN=ON"])
        .arg(format!("-DCMAKE_PREFIX_PATH={}", SDK.display())));
    assert!(!fs::read_to_string(folder.join("CMakeCache.txt")).unwrap().contains("Vulkan_INCLUDE_DIR"));
    build(&folder);
}

#[test]
fn embed_wgpu() {
    let script = Path::new(ROOT).join("examples/embed_wgpu/main.py");
    check_example(python().arg(script).arg(SDK.join("lib/libdryhull.so")), &["wgpu.ppm"]);
}

/// `echo` stands in for Cargo, since the machine has no other target's standard library.
#[test]
fn a_cross_build_tells_cargo_its_target() {
    let cross = |settings: &[&str]| {
        let folder = empty_folder("cross");
        let mut cmake = configure("", &folder);
        cmake.args(["-DDRYHULL_CARGO=/bin/echo", "-DCMAKE_SYSTEM_NAME=Linux"]).args(settings);
        let output = cmake.output().unwrap();
        match output.status.success() {
            true => Ok(run(Command::new("cmake").arg("--build").arg(folder).args(["--target", "dryhull_cargo"]))),
            false => Err(String::from_utf8_lossy(&output.stderr).into_owned()),
        }
    };
    let arm = cross(&["-DCMAKE_SYSTEM_PROCESSOR=arm64"]).unwrap();
    assert!(arm.contains("--target aarch64-unknown-linux-gnu ") && arm.contains("-Clinker="), "{arm}");
    let refusal = cross(&["-DCMAKE_SYSTEM_PROCESSOR=riscv64"]).unwrap_err();
    assert!(refusal.contains("DRYHULL_CARGO_TARGET"), "{refusal}");
    let named = ["-DCMAKE_SYSTEM_PROCESSOR=riscv64", "-DDRYHULL_CARGO_TARGET=riscv64gc-unknown-linux-gnu"];
    let named = cross(&[&named[..], &["-DDRYHULL_IMPORT=OFF"]].concat()).unwrap();
    assert!(named.contains("--target riscv64gc-unknown-linux-gnu ") && named.contains("--features ffi "), "{named}");
}
