# memssa_add_library(name source... [DEPENDS target...] [LINK library...])
function(memssa_add_library name)
  cmake_parse_arguments(ARG "" "" "DEPENDS;LINK" ${ARGN})
  add_library(${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PUBLIC ${ARG_LINK} MLIR LLVM)
  if(ARG_DEPENDS)
    add_dependencies(${name} ${ARG_DEPENDS})
  endif()
endfunction()

add_subdirectory(Support)
add_subdirectory(Interfaces)
add_subdirectory(Dialect)
add_subdirectory(Models)
add_subdirectory(Analysis)
add_subdirectory(Transforms)
add_subdirectory(Conversion)

memssa_add_library(MemSSA
  Registration.cpp

  LINK
  MemFXDialect
  MemFXToLLVM
  MemSSAModels
  MemSSATransforms
  )
