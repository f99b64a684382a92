# The C API as the targets dryhull::static and dryhull::shared, for add_subdirectory or FetchContent.
# Cargo builds both. DRYHULL_SHADER_DIR is then the folder that holds dryhull.glsl. See docs/c-api.md.
cmake_minimum_required(VERSION 3.21)
file(STRINGS Cargo.toml version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(dryhull VERSION ${version} DESCRIPTION "Keeps the sea out of open boats" LANGUAGES C)

find_program(DRYHULL_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH REQUIRED)
set(DRYHULL_CARGO_PROFILE release CACHE STRING "Cargo's profile: release or dev")
set(DRYHULL_CARGO_TARGET "" CACHE STRING "Rust's target triple. If empty, it follows CMake's toolchain")
set(DRYHULL_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")
set(DRYHULL_PROGRAM "" CACHE FILEPATH "A dryhull program to install with the libraries")
option(DRYHULL_IMPORT "Let dryhull_model_load read glTF, FBX, OBJ and STL" ON)
option(DRYHULL_INSTALL "Install dryhull's libraries, header and package files" ${PROJECT_IS_TOP_LEVEL})

include(cmake/cargo.cmake)
include(cmake/hide-symbols.cmake)
include(cmake/dryhull-targets.cmake)

dryhull_add_targets(SCOPE GLOBAL STATIC "${static}" SHARED "${shared}" IMPORT_LIBRARY "${import_library}"
    INCLUDE_DIR "${PROJECT_SOURCE_DIR}/include" SYSTEM_LIBRARIES ${system_libraries})
add_dependencies(dryhull::shared dryhull_cargo)
add_dependencies(dryhull::static dryhull_static)
set(DRYHULL_SHADER_DIR "${PROJECT_SOURCE_DIR}/shaders" CACHE INTERNAL "")

if(DRYHULL_INSTALL)
    include(cmake/install.cmake)
endif()
