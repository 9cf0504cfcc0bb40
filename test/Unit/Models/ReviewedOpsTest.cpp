//===- ReviewedOpsTest.cpp - No upstream op is trusted by default ---------===//

#include "Models/Common/ReviewedOps.h"

#include "Analysis/MemoryGraph/EffectReader.h"
#include "memssa/Analysis/SymbolFacts.h"
#include "memssa/Models/Models.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::memssa;
using namespace mlir::memssa::models;

namespace {
/// Has all of upstream that `dse-opt` registers.
class ReviewedOpsTest : public testing::Test {
protected:
  ReviewedOpsTest() {
    DialectRegistry registry;
    registerAllDialects(registry);
    registerAllExtensions(registry);
    registerUpstreamModels(registry);
    context.appendDialectRegistry(registry);
    context.loadAllAvailableDialects();
  }

  /// The full names in one list of every dialect.
  llvm::StringSet<> getListed(StringLiteral ReviewedDialect::*list) {
    llvm::StringSet<> names;
    for (Dialect *dialect : context.getLoadedDialects())
      if (const auto *review = findReviewedDialect(dialect->getNamespace()))
        for (const auto &name : expandNames(review->*list))
          names.insert((review->name + "." + name.getKey()).str());
    return names;
  }

  /// What the analysis makes of an op that has nothing but its name.
  Behavior getBehavior(RegisteredOperationName name) {
    Location loc = UnknownLoc::get(&context);
    OwningOpRef<ModuleOp> module = ModuleOp::create(loc);
    Operation *op = Operation::create(OperationState(loc, name));
    module->push_back(op);
    ModelCache models(*module);
    SymbolFacts symbols(*module);
    IntegerTable integers(models);
    return EffectReader(models, symbols, integers)
        .read(op, models.getModel(op))
        .behavior;
  }

  MLIRContext context;
};
} // namespace

/// Ops without a model of their own share the function that describes them.
static auto getDescriber(OperationName name) {
  auto *model = name.getInterface<AccessOpInterface>();
  return model ? model->describeEffects : nullptr;
}

TEST_F(ReviewedOpsTest, ExpandsBraces) {
  llvm::StringSet<> names = expandNames("{s,u}div{,.sat} or");
  EXPECT_EQ(names.size(), 5u);
  for (StringRef name : {"sdiv", "sdiv.sat", "udiv", "udiv.sat", "or"})
    EXPECT_TRUE(names.contains(name)) << name.str();
}

TEST_F(ReviewedOpsTest, EveryDialectIsCovered) {
  for (Dialect *dialect : context.getLoadedDialects())
    EXPECT_TRUE(findReviewedDialect(dialect->getNamespace()))
        << dialect->getNamespace().str() << " is not in ReviewedOps.cpp";
}

TEST_F(ReviewedOpsTest, CompleteOpsRestOnUpstream) {
  for (const auto &entry : getListed(&ReviewedDialect::complete)) {
    SCOPED_TRACE(entry.getKey().str());
    auto name = RegisteredOperationName::lookup(entry.getKey(), &context);
    ASSERT_TRUE(name) << "there is no such op";
    EXPECT_FALSE(name->hasInterface<AccessOpInterface>())
        << "it has a model, so its entry does nothing";
    EXPECT_TRUE(name->hasInterface<MemoryEffectOpInterface>() ||
                name->hasTrait<OpTrait::HasRecursiveMemoryEffects>())
        << "it declares no effects, so its entry does nothing";
  }
}

TEST_F(ReviewedOpsTest, StationaryOpsAreOnlyObservable) {
  for (const auto &entry : getListed(&ReviewedDialect::stationary)) {
    SCOPED_TRACE(entry.getKey().str());
    auto name = RegisteredOperationName::lookup(entry.getKey(), &context);
    ASSERT_TRUE(name) << "there is no such op";
    EXPECT_EQ(getBehavior(*name), Behavior::Observable);
  }
}

TEST_F(ReviewedOpsTest, EveryOpIsModelledListedOrUnknown) {
  llvm::StringSet<> complete = getListed(&ReviewedDialect::complete);
  llvm::StringSet<> stationary = getListed(&ReviewedDialect::stationary);
  auto fallback = getDescriber(OperationName("sparse_tensor.new", &context));
  int numModelled = 0, numUnknown = 0;
  for (RegisteredOperationName name : context.getRegisteredOperations()) {
    StringRef text = name.getStringRef();
    if (complete.contains(text) || stationary.contains(text))
      continue;
    SCOPED_TRACE(text.str());
    auto describer = getDescriber(name);
    if (describer ? describer != fallback
                  : name.hasInterface<CallSiteOpInterface>()) {
      ++numModelled;
    } else if (!describer && (name.hasInterface<MemoryEffectOpInterface>() ||
                              name.hasInterface<RegionFlowOpInterface>())) {
      // These interfaces may crash on an op without its operands.
      ADD_FAILURE() << "it is trusted without a review";
    } else {
      EXPECT_EQ(getBehavior(name), Behavior::UnknownOp);
      ++numUnknown;
    }
  }
  RecordProperty("modelled", numModelled);
  RecordProperty("complete", complete.size());
  RecordProperty("stationary", stationary.size());
  RecordProperty("unknown", numUnknown);
}
