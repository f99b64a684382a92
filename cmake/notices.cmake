# Writes the licence notices of every crate that is linked into one build of dryhull. Run it as a script:
#   cmake -DCARGO=cargo -DFEATURES=ffi,import -DTRIPLE= -DOUTPUT=notices.txt -P cmake/notices.cmake
cmake_minimum_required(VERSION 3.21)
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)
if(NOT TRIPLE)
    set(TRIPLE host-tuple)
endif()

function(cargo result)
    execute_process(COMMAND "${CARGO}" ${ARGN} --locked --no-default-features --features "${FEATURES}"
        WORKING_DIRECTORY "${root}" OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
    set(${result} "${printed}" PARENT_SCOPE)
endfunction()

# Many crates have the same text, which is written once.
macro(add_text title text)
    string(SHA1 hash "${${text}}")
    if(DEFINED first_${hash})
        string(APPEND notices "\n--- ${title}: the same text as ${first_${hash}}\n")
    else()
        set(first_${hash} "${title}")
        string(APPEND notices "\n--- ${title}\n\n${${text}}\n")
    endif()
endmacro()

# Build scripts and procedural macros leave none of their own code in the result.
cargo(tree tree --target "${TRIPLE}" --edges normal,no-proc-macro --prefix none --format "{p}|{l}|{r}|")
string(REGEX MATCHALL "\n[^\n]+\\|" crates "${tree}")
list(REMOVE_DUPLICATES crates)
list(SORT crates)
cargo(metadata metadata --format-version 1 --filter-platform "${TRIPLE}")

file(READ "${root}/LICENSE-APACHE" apache)
file(READ "${root}/LICENSE-MIT" mit)
string(REGEX REPLACE "^.*(Permission is hereby)" "\\1" mit "${mit}")
set(notices "Third-party code in dryhull, built with the features ${FEATURES}.
Rust's standard library is linked in too. Its notices are in COPYRIGHT-library.html, where the toolchain has that file.\n")

foreach(crate IN LISTS crates)
    string(REGEX MATCH "^\n([^ ]+) v([^ |]+)[^|]*\\|([^|]*)\\|([^|]*)" crate "${crate}")
    set(name "${CMAKE_MATCH_1}")
    set(version "${CMAKE_MATCH_2}")
    set(licence "${CMAKE_MATCH_3}")
    string(APPEND notices "\n\n=== ${name} ${version}\nLicence: ${licence}\nSource: ${CMAKE_MATCH_4}\n")

    # string(JSON) would parse all of the megabytes again for each field.
    string(FIND "${metadata}" "{\"name\":\"${name}\",\"version\":\"${version}\"" start)
    string(SUBSTRING "${metadata}" ${start} -1 entry)
    string(REGEX MATCH "\"manifest_path\":(\"[^\"]+\")" _ "${entry}")
    string(JSON manifest GET "[${CMAKE_MATCH_1}]" 0)
    file(TO_CMAKE_PATH "${manifest}" manifest)
    cmake_path(GET manifest PARENT_PATH folder)

    file(GLOB_RECURSE files RELATIVE "${folder}" "${folder}/*")
    list(FILTER files INCLUDE REGEX "(^|/)(LICEN[CS]E|licen[cs]e|COPYING|COPYRIGHT|NOTICE|UNLICENSE)|^fonts/.*\\.txt$")
    list(FILTER files EXCLUDE REGEX "\\.(rs|py|sh)$")
    foreach(file IN LISTS files)
        file(READ "${folder}/${file}" text)
        add_text("${name}/${file}" text)
    endforeach()

    # A crate may be published without its licence's text.
    list(FILTER files EXCLUDE REGEX "^fonts/")
    if(NOT files)
        string(REGEX MATCH "\"authors\":\\[([^]]*)\\]" _ "${entry}")
        if(CMAKE_MATCH_1)
            string(APPEND notices "Authors: ${CMAKE_MATCH_1}\n")
        endif()
        if(licence MATCHES "Apache-2.0")
            add_text("${name}: Apache-2.0" apache)
        elseif(licence MATCHES "MIT")
            add_text("${name}: MIT" mit)
        else()
            message(FATAL_ERROR "${name} ${version} has no text for its licence, ${licence}")
        endif()
    endif()
    # This crate holds meshoptimizer, whose own notice ends its header.
    if(name STREQUAL meshopt)
        file(READ "${folder}/vendor/src/meshoptimizer.h" header)
        string(FIND "${header}" " * Copyright" start REVERSE)
        string(SUBSTRING "${header}" ${start} -1 text)
        add_text(meshoptimizer text)
    endif()
endforeach()
file(WRITE "${OUTPUT}" "${notices}")
