include(CMakeDependentOption)

# A program must hold one copy of MLIR, so we link it as that program does.
cmake_dependent_option(MEMSSA_LINK_MLIR_DYLIB
  "Link libMLIR, and not MLIR's static libraries" ON "TARGET MLIR" OFF)
if(MEMSSA_LINK_MLIR_DYLIB)
  set(memssa_mlir_libraries MLIR LLVM)
else()
  # These depend on all the rest.
  set(memssa_mlir_libraries MLIROptLib MLIRRegisterAllDialects
      MLIRRegisterAllExtensions MLIRRegisterAllPasses)
endif()

# memssa_export(target...)
# Offers each library, plugin or tool to other projects as MemSSA::<target>,
# both through FetchContent and, once installed, through find_package.
function(memssa_export)
  foreach(target IN LISTS ARGN)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "EXECUTABLE")
      add_executable(MemSSA::${target} ALIAS ${target})
    else()
      add_library(MemSSA::${target} ALIAS ${target})
    endif()
  endforeach()
  if(MEMSSA_INSTALL)
    install(TARGETS ${ARGN} EXPORT MemSSATargets
            LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
  endif()
endfunction()

# memssa_add_library(name [SHARED | MODULE] source...
#                    [DEPENDS target...] [LINK library...])
# Adds and exports a library, by default a static one. A shared library or a
# module holds its own copy of what it links, and does not pass that on.
function(memssa_add_library name)
  cmake_parse_arguments(ARG "SHARED;MODULE" "" "DEPENDS;LINK" ${ARGN})
  if(ARG_SHARED)
    add_library(${name} SHARED ${ARG_UNPARSED_ARGUMENTS})
    target_link_libraries(${name} PUBLIC MemSSAHeaders PRIVATE ${ARG_LINK})
  elseif(ARG_MODULE)
    add_library(${name} MODULE ${ARG_UNPARSED_ARGUMENTS})
    target_link_libraries(${name} PRIVATE ${ARG_LINK})
    set_target_properties(${name} PROPERTIES PREFIX "")
  else()
    add_library(${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
    target_link_libraries(${name}
      PUBLIC ${ARG_LINK} MemSSAHeaders ${memssa_mlir_libraries})
    if(name STREQUAL "MemSSASupport")
      target_precompile_headers(${name} PRIVATE
                                ${PROJECT_SOURCE_DIR}/cmake/Precompiled.h)
    else()
      target_precompile_headers(${name} REUSE_FROM MemSSASupport)
    endif()
  endif()
  if(ARG_DEPENDS)
    add_dependencies(${name} ${ARG_DEPENDS})
  endif()
  memssa_export(${name})
endfunction()
