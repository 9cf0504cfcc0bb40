# Wraps docs/examples/fetch-content, so that it takes our objects from ccache. They are
# cached under paths that are relative to build/ in a checkout.
cmake_minimum_required(VERSION 3.25)
project(Parent LANGUAGES C CXX)

cmake_path(SET checkout NORMALIZE ${PROJECT_BINARY_DIR}/../checkout)
include(FetchContent)
FetchContent_Declare(MemSSA GIT_REPOSITORY ${MEMSSA_URL} GIT_TAG main
  SOURCE_DIR ${checkout} BINARY_DIR ${checkout}/build PATCH_COMMAND mkdir -p build)
set(CMAKE_PROJECT_MemSSA_INCLUDE ${PROJECT_SOURCE_DIR}/Cached.cmake)

add_subdirectory(${EXAMPLE} example)
