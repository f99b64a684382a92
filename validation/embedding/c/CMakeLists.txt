# The C++ example on the static library, and the tests in C on the shared one.
cmake_minimum_required(VERSION 3.21)
project(c_tests LANGUAGES C CXX)

find_package(Vulkan REQUIRED)
add_subdirectory(../../../examples/embed_cpp embed_cpp)

add_executable(c_tests main.c hulls.c masks.c sea.c)
set_target_properties(c_tests PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF NO_SYSTEM_FROM_IMPORTED ON)
target_compile_options(c_tests PRIVATE -pedantic -Wall -Wextra -Wno-missing-field-initializers -Werror)
target_link_libraries(c_tests PRIVATE dryhull::shared Vulkan::Vulkan m)
