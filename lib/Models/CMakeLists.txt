memssa_add_library(MemSSAModels
  Models.cpp

  LINK
  MemSSAInterfaces
  )
