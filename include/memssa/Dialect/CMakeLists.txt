set(LLVM_TARGET_DEFINITIONS MemFXOps.td)
mlir_tablegen(MemFXDialect.h.inc -gen-dialect-decls -dialect=memfx)
mlir_tablegen(MemFXDialect.cpp.inc -gen-dialect-defs -dialect=memfx)
mlir_tablegen(MemFXOps.h.inc -gen-op-decls)
mlir_tablegen(MemFXOps.cpp.inc -gen-op-defs)
mlir_tablegen(dialect.md -gen-dialect-doc -dialect=memfx)

set(LLVM_TARGET_DEFINITIONS MemFXAttrs.td)
mlir_tablegen(MemFXTypes.h.inc -gen-typedef-decls)
mlir_tablegen(MemFXTypes.cpp.inc -gen-typedef-defs)
mlir_tablegen(MemFXAttrs.h.inc -gen-attrdef-decls)
mlir_tablegen(MemFXAttrs.cpp.inc -gen-attrdef-defs)
mlir_tablegen(MemFXEnums.h.inc -gen-enum-decls)
mlir_tablegen(MemFXEnums.cpp.inc -gen-enum-defs)
add_public_tablegen_target(MemFXIncGen)

add_custom_target(update-dialect-doc
  COMMAND ${CMAKE_COMMAND} -E copy dialect.md ${PROJECT_SOURCE_DIR}/docs
  )
add_dependencies(update-dialect-doc MemFXIncGen)
