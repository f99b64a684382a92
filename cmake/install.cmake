# What `cmake --install` copies, and what `cpack` puts in the SDK's archive. None of it needs Rust.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(IMPORTED_RUNTIME_ARTIFACTS dryhull::shared)
install(FILES "${static}" ${import_library} TYPE LIB)
install(FILES include/dryhull.h shaders/dryhull.glsl shaders/dryhull.wgsl TYPE INCLUDE)
install(FILES README.md CHANGELOG.md LICENSE-APACHE LICENSE-MIT TYPE DOC)
install(DIRECTORY docs TYPE DOC PATTERN make EXCLUDE)
if(DRYHULL_PROGRAM)
    install(PROGRAMS "${DRYHULL_PROGRAM}" TYPE BIN)
endif()

# The notices of third-party code. A game that ships a library ships the first file, and Rust's.
set(notices "")
function(dryhull_add_notices name features)
    set(file "${PROJECT_BINARY_DIR}/${name}")
    add_custom_command(OUTPUT "${file}"
        COMMAND "${CMAKE_COMMAND}" "-DCARGO=${DRYHULL_CARGO}" "-DFEATURES=${features}" "-DTRIPLE=${triple}"
            "-DOUTPUT=${file}" -P "${PROJECT_SOURCE_DIR}/cmake/notices.cmake"
        DEPENDS Cargo.lock cmake/notices.cmake VERBATIM)
    set(notices ${notices} "${file}" PARENT_SCOPE)
endfunction()
dryhull_add_notices(NOTICES-library.txt ${features})
if(DRYHULL_PROGRAM)
    dryhull_add_notices(NOTICES-program.txt cli)
endif()
add_custom_target(dryhull_notices ALL DEPENDS ${notices})
install(FILES ${notices} TYPE DOC)
cmake_path(REPLACE_FILENAME DRYHULL_CARGO rustc OUTPUT_VARIABLE rustc)
execute_process(COMMAND "${rustc}" --print sysroot WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    OUTPUT_VARIABLE sysroot OUTPUT_STRIP_TRAILING_WHITESPACE)
install(FILES "${sysroot}/share/doc/rust/COPYRIGHT-library.html" TYPE DOC OPTIONAL)

# For find_package.
foreach(file static shared import_library)
    cmake_path(GET ${file} FILENAME ${file}_name)
endforeach()
if(WIN32)
    set(shared_dir "${CMAKE_INSTALL_BINDIR}")
else()
    set(shared_dir "${CMAKE_INSTALL_LIBDIR}")
endif()
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/dryhull")
set(generated "${PROJECT_BINARY_DIR}/package")
configure_package_config_file(cmake/dryhull-config.cmake.in "${generated}/dryhull-config.cmake"
    INSTALL_DESTINATION "${package_dir}" PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR shared_dir)
# The C API only grows, so any later release serves.
write_basic_package_version_file("${generated}/dryhull-config-version.cmake" COMPATIBILITY AnyNewerVersion)
install(FILES "${generated}/dryhull-config.cmake" "${generated}/dryhull-config-version.cmake"
    cmake/dryhull-targets.cmake DESTINATION "${package_dir}")

# For pkg-config.
file(RELATIVE_PATH include_from_lib "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(TRANSFORM system_libraries PREPEND -l OUTPUT_VARIABLE system_flags)
list(JOIN system_flags " " system_flags)
configure_file(cmake/dryhull.pc.in "${generated}/dryhull.pc" @ONLY)
install(FILES "${generated}/dryhull.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

if(PROJECT_IS_TOP_LEVEL)
    if(WIN32)
        set(CPACK_GENERATOR ZIP)
    else()
        set(CPACK_GENERATOR TGZ)
    endif()
    string(TOLOWER "dryhull-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
    set(CPACK_VERBATIM_VARIABLES ON)
    include(CPack)
endif()
