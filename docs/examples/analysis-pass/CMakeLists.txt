cmake_minimum_required(VERSION 3.25)
project(AnalysisPass LANGUAGES CXX)

if(NOT TARGET MemSSA::MemSSA)
  find_package(MemSSA 0.1 REQUIRED CONFIG)
endif()

add_executable(uninit-opt uninit-opt.cpp)
target_link_libraries(uninit-opt PRIVATE MemSSA::MemSSA)
