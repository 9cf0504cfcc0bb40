memssa_add_library(MemSSATransforms
  AvailableLoads.cpp
  DeadBuffers.cpp
  DeadCells.cpp
  DeadCellsLayout.cpp
  DeadStoreElimination.cpp
  DeadWrites.cpp
  EdgeTranslation.cpp
  EqualValues.cpp
  ErasurePlan.cpp
  InferEffects.cpp
  JoinBuilder.cpp
  KnownContents.cpp
  LoadForwarding.cpp
  PassDriver.cpp
  Passes.cpp
  PrintMemorySSA.cpp
  RedundantWrites.cpp
  StoredBytes.cpp
  ValueSearch.cpp
  WriteRewrites.cpp

  DEPENDS
  MemSSAPassesIncGen

  LINK
  MemSSAAnalysis
  )
