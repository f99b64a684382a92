//! Finds the Vulkan loader, which macOS does not keep on the path that it searches for libraries.

use std::path::PathBuf;

use super::GpuError;

const LIBRARY: &str = if cfg!(target_vendor = "apple") { "libvulkan.1.dylib" } else { "libvulkan.so.1" };
/// Where the Vulkan SDK's system-wide install puts it, and where Homebrew does.
const FOLDERS: [&str; 2] = ["/usr/local/lib", "/opt/homebrew/lib"];

pub(super) fn system_loader() -> Result<ash::Entry, GpuError> {
    // SAFETY: this runs the initialisers of the system's own Vulkan loader.
    unsafe { ash::Entry::load() }.or_else(|error| {
        let sdk = std::env::var_os("VULKAN_SDK").filter(|sdk| !sdk.is_empty()).map(PathBuf::from);
        outside_search_path(sdk).ok_or_else(|| GpuError::NoLoader(error.to_string()))
    })
}

/// On Windows the loader comes with the driver, and the SDK has none of its own.
fn outside_search_path(sdk: Option<PathBuf>) -> Option<ash::Entry> {
    let folders = sdk.map(|sdk| sdk.join("lib")).into_iter().chain(FOLDERS.map(PathBuf::from));
    // SAFETY: the same, for the loader that the user installed.
    folders.filter(|_| cfg!(unix)).find_map(|folder| unsafe { ash::Entry::load_from(folder.join(LIBRARY)) }.ok())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_loader_is_found_in_the_sdk() {
        let _loaded = system_loader().expect("the tests need a Vulkan loader");
        let maps = std::fs::read_to_string("/proc/self/maps").expect("Linux lists what is mapped");
        let installed = maps.split_whitespace().find(|word| word.contains("/libvulkan.so")).expect("it is mapped");
        let sdk = tempfile::tempdir().expect("there is a temporary folder");
        let copy = sdk.path().join("lib").join(LIBRARY);
        std::fs::create_dir(sdk.path().join("lib"))
            .and_then(|()| std::fs::copy(installed, &copy))
            .expect("it is copied");

        let _found = outside_search_path(Some(sdk.path().into())).expect("the copy is a loader");
        let maps = std::fs::read_to_string("/proc/self/maps").expect("Linux lists what is mapped");
        assert!(maps.contains(&*copy.to_string_lossy()), "{maps}");
    }
}
