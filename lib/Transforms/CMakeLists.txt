memssa_add_library(MemSSATransforms
  DeadStoreElimination.cpp

  DEPENDS
  MemSSAPassesIncGen

  LINK
  MemSSAInterfaces
  )
