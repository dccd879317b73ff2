# Builds both C libraries with Cargo, for `add_subdirectory` and `FetchContent`. The targets are those of
# `find_package(fourfold)`, which docs/c.md lists.
cmake_minimum_required(VERSION 3.16)
project(fourfold LANGUAGES C)

set(FOURFOLD_RUST_TARGET "" CACHE STRING "The Rust target to build for, if it is not this machine's")
find_program(FOURFOLD_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin")
if(NOT FOURFOLD_CARGO)
    message(FATAL_ERROR "fourfold needs Rust to be built from source: install it, or set FOURFOLD_CARGO")
endif()
if(MINGW AND NOT FOURFOLD_RUST_TARGET)
    set(FOURFOLD_RUST_TARGET x86_64-pc-windows-gnu)
endif()
if(CMAKE_CROSSCOMPILING AND NOT FOURFOLD_RUST_TARGET)
    message(FATAL_ERROR "to cross-compile fourfold, set FOURFOLD_RUST_TARGET, as to aarch64-unknown-linux-gnu")
endif()

set(folder "${CMAKE_CURRENT_BINARY_DIR}/cargo")
if(DEFINED ENV{CARGO_TARGET_DIR})
    get_filename_component(folder "$ENV{CARGO_TARGET_DIR}" ABSOLUTE)
endif()
set(options --target-dir "${folder}")
if(FOURFOLD_RUST_TARGET)
    list(APPEND options --target ${FOURFOLD_RUST_TARGET})
    if(NOT MSVC)
        list(APPEND options --config "target.${FOURFOLD_RUST_TARGET}.linker='${CMAKE_C_COMPILER}'")
    endif()
    string(APPEND folder "/${FOURFOLD_RUST_TARGET}")
endif()
string(APPEND folder /release)

include(crates/capi/packaging/fourfold-import.cmake)
_fourfold_import(fourfold "${folder}" "${folder}" "${PROJECT_SOURCE_DIR}/include" GLOBAL)
_fourfold_import(FourQ "${folder}" "${folder}" "${PROJECT_SOURCE_DIR}/crates/fourqlib/include" GLOBAL)

# Always optimised: a debug build lacks the vector backends. Cargo itself knows when there is nothing to do.
add_custom_target(fourfold_cargo
    COMMAND "${FOURFOLD_CARGO}" build --release --locked --package fourfold-capi --package fourfold-fourqlib ${options}
    BYPRODUCTS ${_fourfold_files}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)
foreach(name fourfold fourfold_static FourQ FourQ_static)
    add_dependencies(fourfold::${name} fourfold_cargo)
endforeach()
