memssa_add_library(MemSSASupport
  OrderList.cpp
  )
