# The passes and their C API, for a host that has MLIR's C API already.
memssa_add_library(MemSSACAPI SHARED
  Driver.cpp
  LargeStackPool.cpp
  MemorySSA.cpp
  Registration.cpp
  Remarks.cpp

  DEPENDS
  MemSSACAPIIncGen

  LINK
  MemSSA
  )

# MLIR's C API, which it ships only as archives, and a dependency on the above:
# all that a host needs to open. They cannot be one library. The archives hide
# the ids of op traits, and passes built by GCC would then see no traits.
set(upstream_archives
  $<TARGET_FILE:MLIRCAPIIR>
  $<TARGET_FILE:MLIRCAPIInterfaces>
  $<TARGET_FILE:MLIRCAPIRegisterEverything>
  $<TARGET_FILE:MLIRCAPITransforms>
  )
# MLIR comes first, so that its trait ids win even if it was loaded earlier.
memssa_add_library(MemSSA-C SHARED
  Bundle.c

  LINK
  -Wl,--whole-archive ${upstream_archives} -Wl,--no-whole-archive
  -Wl,--no-as-needed MLIR LLVM
  )
target_link_libraries(MemSSA-C PUBLIC MemSSACAPI)
set_target_properties(MemSSA-C PROPERTIES LINKER_LANGUAGE CXX)
