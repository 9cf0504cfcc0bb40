//===- Remarks.h - C API for counts and remarks ---------------------------===//
//
// What the passes did, and why. Upstream has no C API for its remark engine.
// Strings and locations last as long as the context, and names from the input
// need not be UTF-8.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_C_REMARKS_H
#define MEMSSA_C_REMARKS_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using)

typedef struct MlirMemSSARemarkCollector {
  void *ptr;
} MlirMemSSARemarkCollector;

/// An op as it was, since it may be gone by now.
typedef struct MlirMemSSARemarkOp {
  MlirStringRef name;
  /// Empty unless it calls a symbol.
  MlirStringRef callee;
  MlirLocation location;
} MlirMemSSARemarkOp;

typedef struct MlirMemSSARemarkCause {
  /// Such as `OverwrittenBy`, `Reader` or `Escape`.
  MlirStringRef role;
  MlirMemSSARemarkOp op;
} MlirMemSSARemarkCause;

typedef struct MlirMemSSARemark {
  /// Otherwise it is about a write that stays.
  bool isRewrite;
  /// The kind of rewrite, or why the write stays.
  MlirStringRef name;
  /// The same in a few words.
  MlirStringRef reason;
  MlirStringRef function;
  MlirMemSSARemarkOp op;
  /// These last only until the callback returns.
  const MlirMemSSARemarkCause *causes;
  intptr_t numCauses;
} MlirMemSSARemark;

typedef void (*MlirMemSSACountCallback)(MlirStringRef kind, uint64_t count,
                                        void *userData);
typedef void (*MlirMemSSARemarkCallback)(const MlirMemSSARemark *remark,
                                         void *userData);

// NOLINTEND(modernize-use-using)

/// Counts the rewrites of the passes that run in `context` from now on, and
/// gathers remarks on rewrites, on kept writes, or on both. It takes the place
/// of the context's remark engine, so a context can have one at a time.
MLIR_CAPI_EXPORTED MlirMemSSARemarkCollector mlirMemSSARemarkCollectorCreate(
    MlirContext context, bool rewrites, bool keptWrites);

/// This must come before the context is destroyed.
MLIR_CAPI_EXPORTED void
mlirMemSSARemarkCollectorDestroy(MlirMemSSARemarkCollector collector);

/// Calls back with each kind of rewrite that has been made.
MLIR_CAPI_EXPORTED void
mlirMemSSARemarkCollectorForEachCount(MlirMemSSARemarkCollector collector,
                                      MlirMemSSACountCallback callback,
                                      void *userData);

/// Calls back with each remark, in the order in which they were emitted.
MLIR_CAPI_EXPORTED void
mlirMemSSARemarkCollectorForEachRemark(MlirMemSSARemarkCollector collector,
                                       MlirMemSSARemarkCallback callback,
                                       void *userData);

#ifdef __cplusplus
}
#endif

#endif // MEMSSA_C_REMARKS_H
