add_subdirectory(Interfaces)
add_subdirectory(Dialect)
add_subdirectory(Transforms)
add_subdirectory(Conversion)

set(LLVM_TARGET_DEFINITIONS AllPasses.td)
mlir_tablegen(passes.md -gen-pass-doc)
add_public_tablegen_target(MemSSAPassDocGen)

add_custom_target(update-reference-docs
  COMMAND ${CMAKE_COMMAND} -E copy Dialect/dialect.md passes.md
          ${PROJECT_SOURCE_DIR}/docs
  )
add_dependencies(update-reference-docs MemFXIncGen MemSSAPassDocGen)
