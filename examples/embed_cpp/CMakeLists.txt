# cmake -S examples/embed_cpp -B target/embed_cpp && cmake --build target/embed_cpp && target/embed_cpp/embed_cpp
cmake_minimum_required(VERSION 3.21)
project(embed_cpp LANGUAGES C CXX)

add_subdirectory(../.. dryhull) # dryhull

add_executable(embed_cpp main.cpp gpu.cpp canvas.cpp)
target_compile_features(embed_cpp PRIVATE cxx_std_20)
target_link_libraries(embed_cpp PRIVATE dryhull::static ${CMAKE_DL_LIBS}) # dryhull

find_path(VOLK_DIR volk.c PATH_SUFFIXES volk Volk HINTS "$ENV{VULKAN_SDK}/include" REQUIRED)
target_include_directories(embed_cpp SYSTEM PRIVATE "${VOLK_DIR}")

# Debian 12 has no package of VMA. Without it, the engine and dryhull each call vkAllocateMemory.
find_path(VMA_DIR vk_mem_alloc.h PATH_SUFFIXES vma HINTS "$ENV{VULKAN_SDK}/include")
if(VMA_DIR)
    target_include_directories(embed_cpp SYSTEM PRIVATE "${VMA_DIR}")
    target_compile_definitions(embed_cpp PRIVATE WITH_VMA)
endif()

# Each shader becomes a header that holds an array of its name.
find_program(GLSLANG NAMES glslang glslangValidator HINTS "$ENV{VULKAN_SDK}/bin" REQUIRED)
set(engine "${PROJECT_SOURCE_DIR}/../engine")
function(add_shader name source)
    add_custom_command(OUTPUT ${name}.h
        COMMAND "${GLSLANG}" --quiet --target-env vulkan1.0 --vn ${name} -o ${name}.h ${ARGN} "-I${engine}"
            "-I${DRYHULL_SHADER_DIR}" "${source}" # dryhull
        DEPENDS "${source}" "${engine}/frame.glsl" "${DRYHULL_SHADER_DIR}/dryhull.glsl" VERBATIM)
    target_sources(embed_cpp PRIVATE "${PROJECT_BINARY_DIR}/${name}.h")
endfunction()
add_shader(boat_vert "${engine}/boat.vert")
add_shader(boat_frag "${engine}/boat.frag")
add_shader(sea_vert "${engine}/sea.vert")
add_shader(water_frag "${PROJECT_SOURCE_DIR}/water.frag")
add_shader(masked_water_frag "${PROJECT_SOURCE_DIR}/water.frag" -DVOLUME)
target_include_directories(embed_cpp PRIVATE "${PROJECT_BINARY_DIR}")
