add_subdirectory(dse-opt)
if(MEMSSA_INCLUDE_TESTS)
  add_subdirectory(benchmark)
endif()
