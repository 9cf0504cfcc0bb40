//===- LoopEditing.cpp - Hooks for code motion ----------------------------===//

#include "memssa/Interfaces/LoopEditing.h"

#include "memssa/Interfaces/LoopEditing.cpp.inc"
