# The C API as the targets dryhull::static and dryhull::shared, for add_subdirectory or FetchContent.
# Cargo builds both. DRYHULL_SHADER_DIR is then the folder that holds dryhull.glsl.
cmake_minimum_required(VERSION 3.21)
project(dryhull LANGUAGES C)

find_program(DRYHULL_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED)
set(DRYHULL_CARGO_PROFILE release CACHE STRING "Cargo's profile: release or dev")
set(DRYHULL_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")
set(DRYHULL_SHADER_DIR "${PROJECT_SOURCE_DIR}/shaders" CACHE INTERNAL "")

# Only the headers: the library calls Vulkan through the host's function pointers.
if(NOT TARGET Vulkan::Headers)
    find_package(Vulkan REQUIRED)
endif()

string(REGEX REPLACE "^dev$" debug folder "${DRYHULL_CARGO_PROFILE}")
set(built "${DRYHULL_CARGO_TARGET_DIR}/${folder}")
set(static "${built}/${CMAKE_STATIC_LIBRARY_PREFIX}dryhull${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(shared "${built}/${CMAKE_SHARED_LIBRARY_PREFIX}dryhull${CMAKE_SHARED_LIBRARY_SUFFIX}")
if(WIN32)
    set(import "${shared}.lib")
    set(system_libraries advapi32 bcrypt dbghelp ntdll userenv ws2_32)
elseif(APPLE)
    set(name_flag -Clink-arg=-Wl,-install_name,@rpath/libdryhull.dylib)
else()
    set(name_flag -Clink-arg=-Wl,-soname,libdryhull.so)
    set(system_libraries pthread ${CMAKE_DL_LIBS} m)
endif()

# It always runs, since Cargo knows best what is out of date.
add_custom_target(dryhull_cargo ALL
    COMMAND "${DRYHULL_CARGO}" rustc --lib --locked --no-default-features --features ffi
        --crate-type staticlib,cdylib --profile "${DRYHULL_CARGO_PROFILE}"
        --target-dir "${DRYHULL_CARGO_TARGET_DIR}" -- ${name_flag}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    BYPRODUCTS "${static}" "${shared}" ${import}
    USES_TERMINAL VERBATIM)

foreach(kind static shared)
    string(TOUPPER ${kind} type)
    add_library(dryhull::${kind} ${type} IMPORTED GLOBAL)
    add_dependencies(dryhull::${kind} dryhull_cargo)
    set_target_properties(dryhull::${kind} PROPERTIES IMPORTED_LOCATION "${${kind}}")
    target_include_directories(dryhull::${kind} INTERFACE "${PROJECT_SOURCE_DIR}/include")
    target_link_libraries(dryhull::${kind} INTERFACE Vulkan::Headers)
endforeach()
target_link_libraries(dryhull::static INTERFACE ${system_libraries})
set_target_properties(dryhull::shared PROPERTIES IMPORTED_IMPLIB "${import}")

include(GNUInstallDirs)
install(IMPORTED_RUNTIME_ARTIFACTS dryhull::shared)
install(FILES "${static}" ${import} TYPE LIB)
install(FILES include/dryhull.h shaders/dryhull.glsl TYPE INCLUDE)
