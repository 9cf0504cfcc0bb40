memssa_add_library(MemFXToLLVM
  AttributesToLLVM.cpp
  MemFXToLLVM.cpp
  OpsToLLVM.cpp

  DEPENDS
  MemFXConversionIncGen

  LINK
  MemFXDialect
  )

add_subdirectory(Lowering)
