memssa_add_library(MemSSASupport
  CycleOrder.cpp
  OperationOrder.cpp
  OrderList.cpp
  PrintableText.cpp
  SharedBitSet.cpp
  TraitIds.cpp
  )
