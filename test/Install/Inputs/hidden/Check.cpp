//===- Check.cpp - Only checks the trait ids ------------------------------===//

#include "memssa/Support/TraitIds.h"

int main() { mlir::memssa::checkTraitIds(); }
