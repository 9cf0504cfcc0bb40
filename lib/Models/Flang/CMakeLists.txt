memssa_add_library(MemSSAFlangModels
  Addresses.cpp
  Flang.cpp
  Memory.cpp
  Regions.cpp
  Scalars.cpp
  Types.cpp
  Variables.cpp

  LINK
  MemSSAModelSupport
  )
