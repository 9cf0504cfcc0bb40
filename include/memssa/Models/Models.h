//===- Models.h - Models of upstream dialects -----------------------------===//

#ifndef MEMSSA_MODELS_MODELS_H
#define MEMSSA_MODELS_MODELS_H

namespace mlir {
class DialectRegistry;
class Dialect;
class MLIRContext;
class Operation;
class RewriterBase;
class Value;
} // namespace mlir

namespace mlir::memssa {

/// Attaches the interfaces of `Interfaces.h` to upstream's ops and types.
/// Upstream ops that are neither modelled nor reviewed become unknown, so call
/// this after registering extensions that add such ops or models of them.
void registerUpstreamModels(DialectRegistry &registry);

/// Whether `op`, a loop or the branch that repeats one, has LLVM's request that
/// no code be moved out of the loop.
bool disablesCodeMotion(Operation *op);

/// Some upstream verifiers accept an operand only while little is known of it.
/// This makes the ops in `root` valid again after their operands have been
/// replaced or moved. Each op that it changes or creates goes through
/// `rewriter`.
void legalizeOperands(Operation *root, RewriterBase &rewriter);

/// Finds the values that must not be replaced by equal ones, as a verifier
/// might then reject one of their users beyond such repair.
class StrictUsers {
public:
  explicit StrictUsers(MLIRContext *context);
  bool contains(Value value) const;

private:
  Dialect *openMP, *openACC, *sparseTensor;
};

} // namespace mlir::memssa

#endif // MEMSSA_MODELS_MODELS_H
