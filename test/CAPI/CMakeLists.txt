# The same program, as a host with its own copy of MLIR's C API and as one with
# none. MLIR's targets would bring in all of its static libraries.
add_executable(capi-own-host host.c)
target_link_libraries(capi-own-host PRIVATE
  $<TARGET_FILE:MLIRCAPIRegisterEverything> $<TARGET_FILE:MLIRCAPIIR>
  MemSSA::MemSSACAPI MLIR LLVM)

add_executable(capi-bundled-host host.c)
target_link_libraries(capi-bundled-host PRIVATE MemSSA::MemSSA-C)

set_target_properties(capi-own-host capi-bundled-host PROPERTIES
  C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
add_dependencies(memssa-test-depends capi-own-host capi-bundled-host)
