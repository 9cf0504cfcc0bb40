add_subdirectory(dse-opt)
