//===- DeclareDistinctArguments.cpp - A front end's promise ---------------===//

#include "memssa/Conversion/LoweringPasses.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace mlir::memssa {
#define GEN_PASS_DEF_DECLAREDISTINCTARGUMENTSPASS
#include "memssa/Conversion/LoweringPasses.h.inc"
} // namespace mlir::memssa

using namespace mlir;

/// Upstream's attribute, unlike `memfx.noalias`, survives any stock pipeline,
/// and reaches LLVM under the convention of bare pointers.
static void declareDistinct(FunctionOpInterface function) {
  SmallVector<DictionaryAttr> attributes;
  function.getAllArgAttrs(attributes);
  for (auto [type, own] :
       llvm::zip_equal(function.getArgumentTypes(), attributes)) {
    if (!isa<MemRefType>(type))
      continue;
    NamedAttrList list(own);
    list.set(LLVM::LLVMDialect::getNoAliasAttrName(),
             UnitAttr::get(type.getContext()));
    own = list.getDictionary(type.getContext());
  }
  function.setAllArgAttrs(attributes);
}

namespace {
struct DeclareDistinctArguments
    : memssa::impl::DeclareDistinctArgumentsPassBase<DeclareDistinctArguments> {
  void runOnOperation() override {
    getOperation()->walk([](FunctionOpInterface function) {
      if (!function.isExternal())
        declareDistinct(function);
    });
  }
};
} // namespace
