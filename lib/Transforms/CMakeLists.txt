memssa_add_library(MemSSATransforms
  FreeEarly.cpp
  InferEffects.cpp
  PassDriver.cpp
  Passes.cpp
  PrintMemorySSA.cpp
  Profitability.cpp
  Buffers/BufferMerging.cpp
  Buffers/Copies.cpp
  Buffers/CopyForwarding.cpp
  Buffers/CopyOptimization.cpp
  Buffers/FillFormation.cpp
  Buffers/MergeWindow.cpp
  Buffers/Repointing.cpp
  DSE/DeadBuffers.cpp
  DSE/DeadLoops.cpp
  DSE/DeadStoreElimination.cpp
  DSE/DeadWrites.cpp
  DSE/RedundantWrites.cpp
  DSE/WriteRewrites.cpp
  Forwarding/AvailableLoads.cpp
  Forwarding/KnownContents.cpp
  Forwarding/LoadForwarding.cpp
  Forwarding/PhiTranslation.cpp
  Forwarding/ValueSearch.cpp
  LICM/CodeMotion.cpp
  LICM/Hoisting.cpp
  LICM/LoopEditor.cpp
  LICM/Promotion.cpp
  LICM/PromotionPlan.cpp
  LICM/StoreSinking.cpp
  Remarks/Explanations.cpp
  Remarks/PassRecord.cpp
  Remarks/RemarkEmission.cpp
  Remarks/RewriteLog.cpp
  Utils/BatchRewriter.cpp
  Utils/Edges.cpp
  Utils/PhiBuilder.cpp

  DEPENDS
  MemSSAPassesIncGen

  LINK
  MemSSAAnalysis
  MemSSAModels
  )
memssa_join_folders(First Buffers DSE Forwarding LICM Utils)
memssa_join_folders(Second . Remarks)
