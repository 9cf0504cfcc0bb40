add_executable(memssa-compare memssa-compare.cpp Runtime.cpp)
target_link_libraries(memssa-compare
  PRIVATE MemSSA MLIRExecutionEngineShared mlir_c_runner_utils)
