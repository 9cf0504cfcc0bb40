# Builds the toy compiler with MemSSA from git, in place of an installed copy.
cmake_minimum_required(VERSION 3.25)
project(FetchedToy LANGUAGES C CXX)

set(MEMSSA_URL "" CACHE STRING "The git URL of mlir-memssa")
if(NOT MEMSSA_URL)
  message(FATAL_ERROR "Pass the git URL of mlir-memssa as -DMEMSSA_URL=...")
endif()

include(FetchContent)
FetchContent_Declare(MemSSA GIT_REPOSITORY ${MEMSSA_URL} GIT_TAG main)
FetchContent_MakeAvailable(MemSSA)

add_subdirectory(../toy-compiler toy)
