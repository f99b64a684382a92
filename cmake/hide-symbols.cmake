# Adds the target dryhull_static, and sets `static` to its archive, in which only dryhull_* is visible.
#
# Cargo's archive also exports Rust's standard library and its own sqrt, fmod and floor. Those would replace
# the game's, and clash with any other Rust library. So what the C API reaches is linked into one object
# file, and every other symbol in that is made local.
if(WIN32)
    # Its linkers cannot write an object file.
    set(static "${cargo_static}")
    add_custom_target(dryhull_static)
    add_dependencies(dryhull_static dryhull_cargo)
    return()
endif()

set(header "${PROJECT_SOURCE_DIR}/include/dryhull.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
file(STRINGS "${header}" declarations REGEX "^[A-Za-z].*dryhull_[a-z0-9_]+\\(")
string(REGEX MATCHALL "dryhull_[a-z0-9_]+" functions "${declarations}")

separate_arguments(link NATIVE_COMMAND "${CMAKE_C_FLAGS}")
# A sanitiser's or a profiler's runtime belongs in the game, so only the flags that choose the machine are kept.
list(FILTER link INCLUDE REGEX "^-m(32|64)$")
list(PREPEND link "${CMAKE_C_COMPILER}" -r -nostdlib)
if(CMAKE_C_COMPILER_TARGET)
    list(APPEND link "--target=${CMAKE_C_COMPILER_TARGET}")
endif()

set(object "${PROJECT_BINARY_DIR}/dryhull.o")
if(APPLE)
    if(CMAKE_OSX_ARCHITECTURES)
        list(APPEND link -arch "${CMAKE_OSX_ARCHITECTURES}")
    endif()
    list(TRANSFORM functions PREPEND -Wl,-u,_)
    set(commands COMMAND ${link} ${functions} "-Wl,-exported_symbol,_dryhull_*" "${cargo_static}" -o "${object}")
else()
    list(TRANSFORM functions PREPEND -Wl,-u,)
    # Three more things must go. Rust's own function names stay, for profilers and crash reports.
    # - Imports that only discarded code used. They would make another library's weak imports required.
    # - Section groups. The game's linker would drop one that another Rust library also has.
    # - The standard library's bitcode, which makes `ar` and `nm` look for an LLVM plugin.
    set(commands
        COMMAND ${link} ${functions} -Wl,--gc-sections "${cargo_static}" -o "${object}"
        COMMAND "${CMAKE_OBJCOPY}" --wildcard "--keep-global-symbol=dryhull_*"
            --strip-unneeded "--keep-symbol=dryhull_*" "--keep-symbol=_ZN*" "--keep-symbol=_R*"
            --remove-section=.group --remove-section=.llvmbc --remove-section=.llvmcmd "${object}")
endif()

set(static "${PROJECT_BINARY_DIR}/libdryhull.a")
add_custom_command(OUTPUT "${static}" BYPRODUCTS "${object}" ${commands}
    COMMAND "${CMAKE_AR}" rcs "${static}" "${object}"
    DEPENDS dryhull_cargo "${cargo_static}" "${header}" "${CMAKE_CURRENT_LIST_FILE}" VERBATIM)
add_custom_target(dryhull_static ALL DEPENDS "${static}")
