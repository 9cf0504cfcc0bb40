memssa_add_library(MemSSATransforms
  DeadBuffers.cpp
  DeadCells.cpp
  DeadCellsLayout.cpp
  DeadStoreElimination.cpp
  DeadWrites.cpp
  ErasurePlan.cpp
  InferEffects.cpp
  PassDriver.cpp
  Passes.cpp
  PrintMemorySSA.cpp
  RedundantWrites.cpp
  StoredBytes.cpp
  WriteRewrites.cpp

  DEPENDS
  MemSSAPassesIncGen

  LINK
  MemSSAAnalysis
  )
