add_executable(order-benchmark EXCLUDE_FROM_ALL order-benchmark.cpp)
target_link_libraries(order-benchmark PRIVATE MemSSASupport)
