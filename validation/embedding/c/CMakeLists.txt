# A game's build, against an installed package: the tests in C on both libraries.
cmake_minimum_required(VERSION 3.21)
project(c_tests LANGUAGES C)

find_package(dryhull 0.4 REQUIRED)
find_package(Vulkan REQUIRED)
find_package(Threads REQUIRED)
if(NOT EXISTS "${DRYHULL_SHADER_DIR}/dryhull.glsl")
    message(FATAL_ERROR "the include is not in ${DRYHULL_SHADER_DIR}")
endif()

foreach(kind shared static)
    add_executable(${kind}_tests main.c bakes.c bytes.c edits.c hulls.c masks.c sea.c)
    set_target_properties(${kind}_tests PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF NO_SYSTEM_FROM_IMPORTED ON)
    target_compile_options(${kind}_tests PRIVATE -pedantic -Wall -Wextra -Wno-missing-field-initializers -Werror)
    target_link_libraries(${kind}_tests PRIVATE dryhull::${kind} Vulkan::Vulkan Threads::Threads m)
endforeach()
