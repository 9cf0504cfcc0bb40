memssa_add_library(MemSSAInterfaces
  CopyEditing.cpp
  EffectSummary.cpp
  Forwarding.cpp
  Interfaces.cpp
  Layout.cpp
  LoopEditing.cpp
  Target.cpp

  DEPENDS
  MemSSACopyEditingIncGen
  MemSSAInterfacesIncGen
  )
