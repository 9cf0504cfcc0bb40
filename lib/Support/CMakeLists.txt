memssa_add_library(MemSSASupport
  OperationOrder.cpp
  OrderList.cpp
  )
