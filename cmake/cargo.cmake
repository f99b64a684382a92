# Adds the target dryhull_cargo, which builds both libraries for the system that CMake builds for.
# Sets cargo_static, shared and import_library to its files, and system_libraries to what the static one needs.

# Sets `triple` to Rust's name for that system, or leaves it empty for the machine that runs the build.
function(dryhull_find_triple)
    if(APPLE AND CMAKE_OSX_ARCHITECTURES)
        set(processor "${CMAKE_OSX_ARCHITECTURES}")
    elseif(MSVC)
        set(processor "${CMAKE_C_COMPILER_ARCHITECTURE_ID}")
    elseif(CMAKE_CROSSCOMPILING)
        set(processor "${CMAKE_SYSTEM_PROCESSOR}")
    else()
        return()
    endif()
    string(TOLOWER "${processor}" processor)
    string(REGEX REPLACE "^(amd64|x64)$" x86_64 processor "${processor}")
    string(REGEX REPLACE "^arm64$" aarch64 processor "${processor}")
    if(MSVC)
        set(system pc-windows-msvc)
    elseif(MINGW)
        set(system pc-windows-gnu)
    elseif(ANDROID)
        set(system linux-android)
    elseif(CMAKE_SYSTEM_NAME STREQUAL Darwin)
        set(system apple-darwin)
    elseif(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_C_COMPILER MATCHES musl)
        set(system unknown-linux-gnu)
    endif()
    if(NOT system OR NOT processor MATCHES "^(x86_64|aarch64)$")
        message(FATAL_ERROR "dryhull does not know Rust's name for ${CMAKE_SYSTEM_NAME} on \"${processor}\". "
            "Set DRYHULL_CARGO_TARGET to one from `rustc --print target-list`.")
    endif()
    set(triple "${processor}-${system}" PARENT_SCOPE)
endfunction()

# A game that adds this folder may have variables of the same names.
foreach(name system target_flags link_flags environment import_library system_libraries)
    set(${name} "")
endforeach()

set(triple "${DRYHULL_CARGO_TARGET}")
if(NOT triple)
    dryhull_find_triple()
endif()
if(triple)
    set(target_flags --target "${triple}")
endif()
if(CMAKE_CROSSCOMPILING AND NOT MSVC)
    list(APPEND link_flags "-Clinker=${CMAKE_C_COMPILER}")
    if(CMAKE_C_COMPILER_TARGET)
        list(APPEND link_flags "-Clink-arg=--target=${CMAKE_C_COMPILER_TARGET}")
    endif()
    if(CMAKE_SYSROOT)
        list(APPEND link_flags "-Clink-arg=--sysroot=${CMAKE_SYSROOT}")
    endif()
    # The glTF importer compiles meshoptimizer, which is C++.
    if(CMAKE_CXX_COMPILER)
        set(environment "TARGET_CXX=${CMAKE_CXX_COMPILER}" "TARGET_AR=${CMAKE_AR}")
    endif()
endif()

string(REGEX REPLACE "^dev$" debug folder "${DRYHULL_CARGO_PROFILE}")
cmake_path(APPEND DRYHULL_CARGO_TARGET_DIR ${triple} "${folder}" OUTPUT_VARIABLE built)
set(cargo_static "${built}/${CMAKE_STATIC_LIBRARY_PREFIX}dryhull${CMAKE_STATIC_LIBRARY_SUFFIX}")
if(WIN32)
    set(shared "${built}/dryhull.dll")
    set(import_library "${built}/${CMAKE_STATIC_LIBRARY_PREFIX}dryhull.dll${CMAKE_STATIC_LIBRARY_SUFFIX}")
    set(system_libraries advapi32 bcrypt dbghelp ntdll userenv ws2_32)
elseif(APPLE)
    set(shared "${built}/libdryhull.dylib")
    list(APPEND link_flags -Clink-arg=-Wl,-install_name,@rpath/libdryhull.dylib)
else()
    set(shared "${built}/libdryhull.so")
    list(APPEND link_flags -Clink-arg=-Wl,-soname,libdryhull.so)
    set(system_libraries ${CMAKE_DL_LIBS} m)
    if(NOT ANDROID)
        list(APPEND system_libraries pthread)
    endif()
endif()

set(features ffi)
if(DRYHULL_IMPORT)
    set(features ffi,import)
    # The parts of meshoptimizer that use the C++ runtime are never called. Only an ELF archive is rid of them.
    if(APPLE)
        list(APPEND system_libraries c++)
    elseif(MINGW)
        list(APPEND system_libraries stdc++)
    endif()
endif()

# It always runs, since Cargo knows best what is out of date.
add_custom_target(dryhull_cargo ALL
    COMMAND "${CMAKE_COMMAND}" -E env ${environment}
        "${DRYHULL_CARGO}" rustc --lib --locked --no-default-features --features ${features}
        --crate-type staticlib,cdylib --profile "${DRYHULL_CARGO_PROFILE}" ${target_flags}
        --target-dir "${DRYHULL_CARGO_TARGET_DIR}" -- ${link_flags}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    BYPRODUCTS "${cargo_static}" "${shared}" ${import_library}
    USES_TERMINAL VERBATIM)
