//===- Forwarding.cpp - Hooks for forwarding ------------------------------===//

#include "memssa/Interfaces/Forwarding.h"

#include "memssa/Interfaces/Forwarding.cpp.inc"
