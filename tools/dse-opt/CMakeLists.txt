add_executable(dse-opt dse-opt.cpp)
target_link_libraries(dse-opt PRIVATE MemSSA)
