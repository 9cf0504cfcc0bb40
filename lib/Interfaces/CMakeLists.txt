memssa_add_library(MemSSAInterfaces
  EffectSummary.cpp
  Forwarding.cpp
  Interfaces.cpp
  Layout.cpp
  LoopEditing.cpp

  DEPENDS
  MemSSAInterfacesIncGen
  )
