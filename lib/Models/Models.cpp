//===- Models.cpp - Models of upstream dialects ---------------------------===//

#include "memssa/Models/Models.h"

using namespace mlir;

void memssa::registerUpstreamModels(DialectRegistry &registry) {}
