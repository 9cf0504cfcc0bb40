//===- Calls.cpp - Calls, and Flang's runtime -----------------------------===//
//
// Nothing is assumed of the arguments of an unknown procedure. INTENT(IN) does
// not rule out a write, and a procedure may keep an address whether or not the
// variable is a TARGET, as input and output statements and `MPI_Isend` do.
//
//===----------------------------------------------------------------------===//

#include "Flang.h"
#include "Ops.h"

using namespace mlir;
using namespace mlir::memssa;
using namespace mlir::memssa::flang;

static bool isNumber(Type type) {
  return getInfo(type).kind == TypeInfo::Kind::Number;
}

/// Flang calls libm and LLVM's intrinsics for some of Fortran's. Its own
/// functions are left out: an integer that they take may be an address.
static bool isMathFunction(FunctionOpInterface function) {
  ArrayRef<Type> arguments = function.getArgumentTypes();
  return !function.getName().starts_with("_Fortran") &&
         llvm::all_of(arguments, isNumber) &&
         llvm::all_of(function.getResultTypes(), isNumber) &&
         llvm::any_of(arguments, llvm::IsaPred<FloatType, ComplexType>);
}

bool flang::describeRuntimeFunction(FunctionOpInterface function,
                                    EffectSummary &summary) {
  if (!function->hasAttr("fir.runtime") ||
      !function.getContext()->getLoadedDialect("fir"))
    return false;
  // It may still set `errno` or a floating-point flag.
  if (isMathFunction(function))
    summary.behavior = Behavior::Observable;
  return true;
}

/// FIR's arithmetic shows no dependence on that state, so only the loads of its
/// operands keep the two quotients apart:
///   set_mode(up); a = x / y; set_mode(down); b = x / y
/// A procedure restores the modes on return, so its callers are not affected.
bool flang::usesIEEEState(FunctionOpInterface function) {
  static constexpr StringLiteral names[] = {
      "llvm.set.rounding", "SetUnderflowMode", "feenableexcept",
      "fesetenv",          "fesetmode",        "fetestexcept"};
  auto visit = [](CallSiteOpInterface call) {
    StringAttr callee = call.getCalleeName();
    StringRef name = callee ? callee.getValue() : "";
    name.consume_front("_FortranA");
    return llvm::is_contained(names, name) ? WalkResult::interrupt()
                                           : WalkResult::advance();
  };
  return function.getContext()->getLoadedDialect("fir") &&
         function.walk(visit).wasInterrupted();
}

namespace {
struct CallModel : CallSiteOpInterface::FallbackModel<CallModel> {
  StringAttr getCalleeName(Operation *op) const {
    auto callee = op->getAttrOfType<FlatSymbolRefAttr>("callee");
    return callee ? callee.getAttr() : nullptr;
  }
  void describeCallSite(Operation *op, Layout &, CallSite &site) const {
    site.callee = getCalleeName(op);
    site.arguments = op->getOpOperands();
    if (!op->hasAttr("callee") && !site.arguments.empty())
      site.arguments = site.arguments.drop_front();
    // The callee may hold an OpenMP barrier.
    if (!site.callee)
      site.summary.behavior |= Behavior::Converges;
    // It will write to the buffer of the `fir.save_result` that follows, so it
    // must not leave a loop without that.
    if (!llvm::all_of(op->getResultTypes(), isNumber))
      site.extraBehavior = Behavior::Observable;
  }
};
} // namespace

void flang::attachCallModels(MLIRContext *context) {
  attach<CallModel>(context, {"fir.call"});
}
