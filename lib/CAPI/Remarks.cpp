//===- Remarks.cpp - C API for counts and remarks -------------------------===//

#include "memssa-c/Remarks.h"

#include "memssa/Transforms/Remarks.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"

using namespace mlir;
using namespace mlir::memssa;

DEFINE_C_API_PTR_METHODS(MlirMemSSARemarkCollector, RemarkCollector)

static MlirMemSSARemarkOp wrap(const Remark::Subject &op) {
  return {wrap(op.name), wrap(op.callee), wrap(op.location)};
}

MlirMemSSARemarkCollector mlirMemSSARemarkCollectorCreate(MlirContext context,
                                                          bool rewrites,
                                                          bool keptWrites) {
  return wrap(new RemarkCollector(*unwrap(context), {rewrites, keptWrites}));
}

void mlirMemSSARemarkCollectorDestroy(MlirMemSSARemarkCollector collector) {
  delete unwrap(collector);
}

void mlirMemSSARemarkCollectorForEachCount(MlirMemSSARemarkCollector collector,
                                           MlirMemSSACountCallback callback,
                                           void *userData) {
  for (auto [kind, count] : llvm::enumerate(unwrap(collector)->getCounts()))
    if (count != 0)
      callback(wrap(getName(static_cast<RewriteKind>(kind))), count, userData);
}

void mlirMemSSARemarkCollectorForEachRemark(MlirMemSSARemarkCollector collector,
                                            MlirMemSSARemarkCallback callback,
                                            void *userData) {
  for (const Remark &remark : unwrap(collector)->getRemarks()) {
    SmallVector<MlirMemSSARemarkCause, 2> causes;
    for (const Remark::Cause &cause : remark.causes)
      causes.push_back({wrap(cause.role), wrap(cause.op)});
    MlirMemSSARemark view{remark.isRewrite,       wrap(remark.name),
                          wrap(remark.reason),    wrap(remark.function),
                          wrap(remark.op),        causes.data(),
                          intptr_t(causes.size())};
    callback(&view, userData);
  }
}
