configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_custom_target(check-memssa
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS dse-opt
  USES_TERMINAL
  )
