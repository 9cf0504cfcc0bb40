# Builds little of MemSSA, since no object with these flags is in the cache.
cmake_minimum_required(VERSION 3.25)
project(Hidden LANGUAGES C CXX)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

include(FetchContent)
FetchContent_Declare(MemSSA GIT_REPOSITORY ${MEMSSA_URL} GIT_TAG main)
FetchContent_MakeAvailable(MemSSA)

add_executable(check Check.cpp)
target_link_libraries(check PRIVATE MemSSA::MemSSAHost)
target_include_directories(check PRIVATE ${memssa_SOURCE_DIR}/lib)
