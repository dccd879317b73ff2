# Defines fourfold::NAME and fourfold::NAME_static for the libraries in a folder. Windows has its DLLs in `programs`. A further
# argument may be GLOBAL.
function(_fourfold_import name folder programs headers)
    set(shared "${folder}/lib${name}${CMAKE_SHARED_LIBRARY_SUFFIX}")
    set(static "${folder}/lib${name}.a")
    set(import "")
    set(system -pthread ${CMAKE_DL_LIBS} m)
    # The linker then drops the parts that the program does not call, which is most.
    set(drop_unused "LINKER:--gc-sections")
    if(APPLE)
        set(drop_unused "LINKER:-dead_strip")
    elseif(WIN32)
        set(shared "${programs}/${name}.dll")
        set(import "${folder}/lib${name}.dll.a")
        set(system ntdll userenv ws2_32 dbghelp)
    endif()
    if(MSVC AND NOT EXISTS "${import}")
        set(import "${folder}/${name}.dll.lib")
        set(static "${folder}/${name}.lib")
        set(drop_unused "LINKER:/OPT:REF")
    elseif(MSVC)
        # MinGW's static libraries need MinGW's runtime.
        set(static "")
    endif()

    add_library(fourfold::${name} SHARED IMPORTED ${ARGN})
    set_target_properties(fourfold::${name} PROPERTIES
        IMPORTED_LOCATION "${shared}"
        IMPORTED_IMPLIB "${import}"
        INTERFACE_INCLUDE_DIRECTORIES "${headers}")
    if(static)
        add_library(fourfold::${name}_static STATIC IMPORTED ${ARGN})
        set_target_properties(fourfold::${name}_static PROPERTIES
            IMPORTED_LOCATION "${static}"
            INTERFACE_INCLUDE_DIRECTORIES "${headers}"
            INTERFACE_LINK_LIBRARIES "${system}"
            INTERFACE_LINK_OPTIONS "${drop_unused}")
    endif()
    set(_fourfold_files ${_fourfold_files} ${shared} ${import} ${static} PARENT_SCOPE)
endfunction()
