//===- Packing.cpp - Elements narrower than a byte ------------------------===//

#include "Packing.h"

#include "mlir/Dialect/Arith/Transforms/NarrowTypeEmulationConverter.h"
#include "mlir/Dialect/MemRef/Transforms/Transforms.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;

LogicalResult memssa::difftest::packNarrowElements(Operation *function) {
  MLIRContext *context = function->getContext();
  context->getOrLoadDialect("affine");
  arith::NarrowTypeEmulationConverter converter(/*targetBitwidth=*/8);
  memref::populateMemRefNarrowTypeEmulationConversions(converter);
  ConversionTarget target(*context);
  target.markUnknownOpDynamicallyLegal(
      [&](Operation *op) { return converter.isLegal(op); });
  RewritePatternSet patterns(context);
  memref::populateMemRefNarrowTypeEmulationPatterns(converter, patterns);
  return applyPartialConversion(function, target, std::move(patterns));
}
