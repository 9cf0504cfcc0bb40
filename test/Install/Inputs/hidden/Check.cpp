//===- Check.cpp - Only checks the trait ids ------------------------------===//

#include "Host/TraitIds.h"

int main() { mlir::memssa::checkTraitIds(); }
