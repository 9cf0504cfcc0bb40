//===- CarriedValue.h - A value that a region op passes on ----------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_BUFFERS_CARRIEDVALUE_H
#define MEMSSA_LIB_TRANSFORMS_BUFFERS_CARRIEDVALUE_H

#include "memssa/Analysis/FlowGraph.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::memssa {

/// Whether `op` is a loop or a branch whose regions are single blocks, and to
/// which `CarryOpInterface` applies. A branch without results may lack a block.
bool isSimpleCarrier(const FlowGraph &flow, Operation *op);
bool isSimpleBranch(const FlowGraph &flow, Operation *op);

/// One position in the lists of values that a simple carrier passes on.
struct CarriedValue {
  /// The one that `target` belongs to, or that `source` flows into.
  static std::optional<CarriedValue> get(const FlowGraph &flow, Value target);
  static std::optional<CarriedValue> get(const FlowGraph &flow,
                                         OpOperand &source);
  static std::vector<CarriedValue> getAll(Operation *op);

  /// The argument that stands for it in the body of a counted loop, or null.
  Value getIterArg() const;
  bool isUnused() const;

  Operation *op;
  /// The result, if it has one, and then the argument of a region.
  SmallVector<Value, 2> targets;
  /// The initial value, if it has one, and then the operands of terminators.
  SmallVector<OpOperand *, 2> sources;
};

/// Takes out of `op` the memrefs and the flags that it carries for nobody.
void eraseUnusedCarried(RewriterBase &rewriter, Operation *op);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_BUFFERS_CARRIEDVALUE_H
