//===- Distrust.cpp - Upstream ops without a model are unknown ------------===//
//
// Upstream's effects leave out barriers, asynchrony, hidden state and what is
// reached through a descriptor. `nvgpu.tma.async.load` declares no read of its
// source, and `sparse_tensor.new`, which reads a file name through a pointer,
// is pure. So they count only for the ops of `ReviewedOps.cpp`.
//
//===----------------------------------------------------------------------===//

#include "Attach.h"
#include "ReviewedOps.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using namespace mlir::memssa;
using namespace mlir::memssa::models;

namespace {
template <auto Describe>
struct AnyOpModel : AccessOpInterface::FallbackModel<AnyOpModel<Describe>> {
  void describeEffects(Operation *op, Layout &layout, Effects &effects) const {
    Describe(op, layout, effects);
  }
};
} // namespace

/// Whether the analysis would take the effects of these ops from upstream. A
/// model of pointers, scalars or regions does not change that. An op that
/// declares nothing is unknown already.
static bool restsOnUpstream(RegisteredOperationName name) {
  return !name.hasInterface<AccessOpInterface>() &&
         !name.hasInterface<CallSiteOpInterface>() &&
         (name.hasInterface<MemoryEffectOpInterface>() ||
          name.hasTrait<OpTrait::HasRecursiveMemoryEffects>() ||
          name.hasInterface<RegionFlowOpInterface>());
}

static void distrust(Dialect *dialect, const ReviewedDialect &review) {
  llvm::StringSet<> complete = expandNames(review.complete);
  llvm::StringSet<> stationary = expandNames(review.stationary);
  for (RegisteredOperationName name : getOps(dialect)) {
    if (!restsOnUpstream(name) || complete.contains(name.stripDialect()))
      continue;
    if (stationary.contains(name.stripDialect()))
      name.attachInterface<AnyOpModel<describeObservable>>();
    else
      name.attachInterface<AnyOpModel<describeUnknown>>();
  }
}

namespace {
/// Runs for every dialect and goes by name, so that it needs no headers.
class DistrustExtension : public DialectExtensionBase {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(DistrustExtension)

  DistrustExtension() : DialectExtensionBase(/*dialectNames=*/{}) {}

  void apply(MLIRContext *, MutableArrayRef<Dialect *> dialects) const final {
    for (Dialect *dialect : dialects)
      if (const auto *review = findReviewedDialect(dialect->getNamespace()))
        distrust(dialect, *review);
  }
  std::unique_ptr<DialectExtensionBase> clone() const final {
    return std::make_unique<DistrustExtension>(*this);
  }
};
} // namespace

void models::registerDistrust(DialectRegistry &registry) {
  registry.addExtensions<DistrustExtension>();
}
