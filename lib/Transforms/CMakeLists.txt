memssa_add_library(MemSSATransforms
  DeadBuffers.cpp
  DeadCells.cpp
  DeadCellsLayout.cpp
  DeadStoreElimination.cpp
  DeadWrites.cpp
  ErasurePlan.cpp
  FunctionDriver.cpp
  InferEffects.cpp
  PrintMemorySSA.cpp
  RedundantWrites.cpp
  StoredBytes.cpp
  WriteRewrites.cpp

  DEPENDS
  MemSSAPassesIncGen

  LINK
  MemSSAAnalysis
  )
