//===- ConflictIndexTest.cpp - Indexes against plain scans ----------------===//

#include "memssa/Analysis/ConflictIndex.h"
#include "Analysis/Alias/TagOrder.h"
#include "memssa/Models/Models.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/FormatVariadic.h"
#include "gtest/gtest.h"

#include <random>

using namespace mlir;
using namespace mlir::memssa;
using llvm::formatv;

namespace {
class ConflictIndexTest : public testing::Test {
protected:
  ConflictIndexTest() {
    DialectRegistry registry;
    registry.insert<arith::ArithDialect, func::FuncDialect, LLVM::LLVMDialect,
                    memref::MemRefDialect>();
    registerUpstreamModels(registry);
    context.appendDialectRegistry(registry);
  }

  Operation *parse(const std::string &text) {
    module = parseSourceString<ModuleOp>(text, &context);
    return &module->getBody()->back();
  }
  unsigned pick(unsigned count) { return random() % count; }

  std::string makeTags();
  std::string makePointerFunction();
  std::string makeViewFunction();
  void compareWithScan(Operation *function);

  MLIRContext context{MLIRContext::Threading::DISABLED};
  OwningOpRef<ModuleOp> module;
  std::mt19937 random{1};
};
} // namespace

static constexpr unsigned kNumScalars = 30, kNumTypes = 45, kNumTags = 90;
static constexpr unsigned kNumScopes = 6;

/// Two trees of scalars, structs of those and of each other, and scopes. Not
/// every tag is well formed.
std::string ConflictIndexTest::makeTags() {
  std::string text = "#t0 = #llvm.tbaa_root<id = \"0\">\n"
                     "#t1 = #llvm.tbaa_root<id = \"1\">\n";
  SmallVector<unsigned> firstScalars{0, 0};
  for (unsigned type = 2; type < kNumTypes; ++type) {
    bool isScalar = type < kNumScalars;
    unsigned first = isScalar ? (pick(2) ? 0 : pick(type)) : 2 + pick(type - 2);
    firstScalars.push_back(isScalar ? type : firstScalars[first]);
    text += formatv(
        "#t{0} = #llvm.tbaa_type_desc<id = \"{0}\", members = {{<#t{1}, "
        "0>{2}}>\n",
        type, first,
        isScalar ? "" : formatv(", <#t{}, 8>", 2 + pick(type - 2)).str());
  }
  for (unsigned tag = 0; tag < kNumTags; ++tag) {
    unsigned base = 2 + pick(kNumTypes - 2);
    text += formatv("#tag{} = #llvm.tbaa_tag<base_type = #t{}, access_type = "
                    "#t{}, offset = {}>\n",
                    tag, base,
                    pick(8) ? firstScalars[base] : 2 + pick(kNumTypes - 2),
                    pick(8) ? 0 : 8);
  }
  for (unsigned scope = 0; scope < kNumScopes; ++scope)
    text += formatv("#s{0} = #llvm.alias_scope<id = \"{0}\", domain = "
                    "<id = \"d{1}\">>\n",
                    scope, scope % 2);
  return text;
}

/// Accesses of many sizes and tags to every kind of object, with rare captures.
std::string ConflictIndexTest::makePointerFunction() {
  std::string text = makeTags() + R"(
    llvm.mlir.global external @global() : !llvm.array<4096 x i8>
    llvm.func @capture(!llvm.ptr)
    llvm.func @f(%p0: !llvm.ptr, %p1: !llvm.ptr, %p2: !llvm.ptr {llvm.noalias},
                 %i0: i64, %i1: i64, %c: i1, %v8: i8, %v64: i64,
                 %v512: i512) {
      %size = llvm.mlir.constant(4096 : i64) : i64
      %p3 = llvm.alloca %size x i8 : (i64) -> !llvm.ptr
      %p4 = llvm.alloca %size x i8 : (i64) -> !llvm.ptr
      %p5 = llvm.select %c, %p3, %p4 : i1, !llvm.ptr
      %p6 = llvm.mlir.addressof @global : !llvm.ptr
  )";
  unsigned numPointers = 7, favourite = pick(numPointers);
  for (unsigned step = 0; step < 600; ++step) {
    std::string pointer =
        formatv("%p{}", pick(2) ? favourite : pick(numPointers));
    if (pick(40) == 0) {
      text +=
          formatv(pick(2) ? "%p{0} = llvm.load {1} : !llvm.ptr -> !llvm.ptr\n"
                          : "%p{0} = llvm.alloca %size x i8 : (i64) -> "
                            "!llvm.ptr // Not {1}.\n",
                  numPointers++, pointer);
    } else if (pick(100) == 0) {
      text += formatv("llvm.call @capture({}) : (!llvm.ptr) -> ()\n", pointer);
    } else if (pick(30) == 0) {
      text +=
          formatv("%at{0} = llvm.getelementptr {1}[%i{2}] : (!llvm.ptr, i64) "
                  "-> !llvm.ptr, i8\n",
                  step, pointer, pick(2));
      pointer = formatv("%at{}", step);
    }
    std::string tags = formatv("{{tbaa = [#tag{}]", pick(kNumTags));
    if (pick(4) == 0)
      tags += formatv(", alias_scopes = [#s{}], noalias_scopes = [#s{}]",
                      pick(kNumScopes), pick(kNumScopes));
    text += formatv("%a{0} = llvm.getelementptr {1}[{2}] : (!llvm.ptr) -> "
                    "!llvm.ptr, i8\n"
                    "llvm.store %v{3}, %a{0} {4} : i{3}, !llvm.ptr\n",
                    step, pointer, pick(4000), 8 << (3 * pick(3)),
                    pick(50) ? tags + "}" : "");
  }
  return text + "llvm.return }";
}

/// Copies into rows, columns and tiles of one matrix.
std::string ConflictIndexTest::makeViewFunction() {
  std::string text = "func.func @f(%m: memref<128x128xi32>) {\n";
  for (unsigned step = 0; step < 400; ++step) {
    unsigned row = pick(120), column = pick(120), stride = 1 + pick(2);
    std::string sizes = formatv("{}x{}xi32", 1 + pick(4), 1 + pick(4));
    text += formatv(
        "%v{0} = memref.subview %m[{1}, {2}] [{3}, {4}] [1, {5}] : "
        "memref<128x128xi32> to memref<{6}, strided<[128, {5}], offset: {7}>>\n"
        "%t{0} = memref.alloca() : memref<{6}>\n"
        "memref.copy %t{0}, %v{0} : memref<{6}> to "
        "memref<{6}, strided<[128, {5}], offset: {7}>>\n",
        step, row, column, sizes[0], sizes[2], stride, sizes,
        128 * row + column);
  }
  return text + "return }";
}

void ConflictIndexTest::compareWithScan(Operation *function) {
  MemorySSA ssa(function);
  MemoryGraph &graph = ssa.getGraph();
  AliasInfo &aliases = ssa.getAliasInfo();
  ConflictIndex index(ssa, 0, 0, ConflictIndex::Writes);
  auto accesses =
      llvm::to_vector<0>(llvm::make_pointer_range(graph.getAccesses()));
  for (auto [position, access] : llvm::enumerate(accesses)) {
    for (const Footprint &bytes : access->getFootprints()) {
      auto writes = [&](const MemoryAccess *other) {
        return aliases.contains(aliases.getMod(*other), bytes.object) ||
               llvm::any_of(other->getFootprints(), [&](const Footprint &own) {
                 return !own.isRead() &&
                        aliases.mayAlias(own, *other, bytes, graph.getEnd());
               });
      };
      auto findFirst = [&](auto others) -> const MemoryAccess * {
        auto found = llvm::find_if(others, writes);
        return found != others.end() ? *found : nullptr;
      };
      ConflictIndex::Gap gap = index.findGap(bytes, *access);
      ASSERT_EQ(gap.before, findFirst(llvm::reverse(
                                ArrayRef(accesses).take_front(position))));
      ASSERT_EQ(gap.after,
                findFirst(ArrayRef(accesses).drop_front(position + 1)));
    }
  }
}

TEST_F(ConflictIndexTest, FindsWhatAScanFinds) {
  for (unsigned round = 0; round < 20; ++round)
    compareWithScan(parse(makePointerFunction()));
}

TEST_F(ConflictIndexTest, TellsStridedViewsApart) {
  for (unsigned round = 0; round < 5; ++round)
    compareWithScan(parse(makeViewFunction()));
}

TEST_F(ConflictIndexTest, OrdersTagsAsAllPairsCompare) {
  for (unsigned round = 0; round < 10; ++round) {
    MemorySSA ssa(parse(makePointerFunction()));
    ModelCache &models = ssa.getGraph().getModels();
    SmallVector<TagId> tags;
    for (const MemoryAccess &access : ssa.getGraph().getAccesses())
      for (const Footprint &bytes : access.getFootprints())
        tags.push_back(bytes.tag);
    ArrayRef<TagId> ranked = ArrayRef(tags).take_front(100);
    TagOrder order(models, ranked);
    for (TagId tag : tags) {
      ArrayRef<BitRange> aliasing = order.getAliasing(tag);
      for (TagId other : ranked) {
        auto hasOther = [rank = order.getRank(other)](BitRange range) {
          return range.begin <= rank && rank < range.end;
        };
        ASSERT_EQ(llvm::none_of(aliasing, hasOther),
                  models.areDisjoint(tag, other));
      }
    }
  }
}
