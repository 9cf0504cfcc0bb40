//===- MemorySSA.h - C API for MemorySSA ----------------------------------===//
//
// A read-only view of the MemorySSA of each function in an op, as
// `--memssa-print` shows it. Callees are known by their attributes alone.
//
// The analysis owns all functions and accesses that it hands out. After a
// change to the IR, it may only be destroyed. Queries fill caches, so one
// analysis serves one thread at a time.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_C_MEMORYSSA_H
#define MEMSSA_C_MEMORYSSA_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(modernize-use-using, modernize-use-nullptr)

#define DEFINE_C_API_STRUCT(name, storage)                                     \
  struct name {                                                                \
    storage *ptr;                                                              \
  };                                                                           \
  typedef struct name name

DEFINE_C_API_STRUCT(MlirMemSSAAnalysis, void);
DEFINE_C_API_STRUCT(MlirMemSSAFunction, void);
DEFINE_C_API_STRUCT(MlirMemSSAAccess, void);

#undef DEFINE_C_API_STRUCT

typedef enum MlirMemSSAAccessKind {
  /// The version of memory when the function is entered.
  MlirMemSSAAccessKindLiveOnEntry,
  /// The version where several versions meet.
  MlirMemSSAAccessKindPhi,
  /// An op that makes a new version.
  MlirMemSSAAccessKindDef,
  /// An op that reads memory, or lets the caller see it.
  MlirMemSSAAccessKindUse,
} MlirMemSSAAccessKind;

typedef void (*MlirMemSSAAccessCallback)(MlirMemSSAAccess, void *userData);

// NOLINTEND(modernize-use-using, modernize-use-nullptr)

//===----------------------------------------------------------------------===//
// Analysis
//===----------------------------------------------------------------------===//

/// Finds the functions in `root`, or `root` itself, that have a body which the
/// passes would analyse. `root` must verify. Emits an error and returns null if
/// the passes would refuse to run on it.
MLIR_CAPI_EXPORTED MlirMemSSAAnalysis
mlirMemSSAAnalysisCreate(MlirOperation root);

MLIR_CAPI_EXPORTED void mlirMemSSAAnalysisDestroy(MlirMemSSAAnalysis analysis);

static inline bool mlirMemSSAAnalysisIsNull(MlirMemSSAAnalysis analysis) {
  return !analysis.ptr;
}

MLIR_CAPI_EXPORTED intptr_t
mlirMemSSAAnalysisGetNumFunctions(MlirMemSSAAnalysis analysis);

/// Null if `pos` is out of range. The functions of a symbol table are in order,
/// and come before those of the tables in it.
MLIR_CAPI_EXPORTED MlirMemSSAFunction
mlirMemSSAAnalysisGetFunction(MlirMemSSAAnalysis analysis, intptr_t pos);

/// Null if `op` is not among the functions.
MLIR_CAPI_EXPORTED MlirMemSSAFunction
mlirMemSSAAnalysisLookupFunction(MlirMemSSAAnalysis analysis, MlirOperation op);

//===----------------------------------------------------------------------===//
// Function. Its MemorySSA is built by the first query about accesses.
//===----------------------------------------------------------------------===//

static inline bool mlirMemSSAFunctionIsNull(MlirMemSSAFunction function) {
  return !function.ptr;
}

MLIR_CAPI_EXPORTED MlirOperation
mlirMemSSAFunctionGetOperation(MlirMemSSAFunction function);

MLIR_CAPI_EXPORTED MlirStringRef
mlirMemSSAFunctionGetName(MlirMemSSAFunction function);

MLIR_CAPI_EXPORTED intptr_t
mlirMemSSAFunctionGetNumAccesses(MlirMemSSAFunction function);

/// Null if `pos` is out of range. Live-on-entry is at 0, and each access comes
/// after those that dominate it.
MLIR_CAPI_EXPORTED MlirMemSSAAccess
mlirMemSSAFunctionGetAccess(MlirMemSSAFunction function, intptr_t pos);

/// The def or use of `op`, or null.
MLIR_CAPI_EXPORTED MlirMemSSAAccess
mlirMemSSAFunctionLookupAccess(MlirMemSSAFunction function, MlirOperation op);

/// Prints it as `--memssa-print` does.
MLIR_CAPI_EXPORTED void mlirMemSSAFunctionPrint(MlirMemSSAFunction function,
                                                MlirStringCallback callback,
                                                void *userData);

//===----------------------------------------------------------------------===//
// Access. Two handles are the same access if their pointers are equal.
//===----------------------------------------------------------------------===//

static inline bool mlirMemSSAAccessIsNull(MlirMemSSAAccess access) {
  return !access.ptr;
}

MLIR_CAPI_EXPORTED MlirMemSSAAccessKind
mlirMemSSAAccessGetKind(MlirMemSSAAccess access);

/// Its position among the accesses of its function.
MLIR_CAPI_EXPORTED intptr_t
mlirMemSSAAccessGetPosition(MlirMemSSAAccess access);

/// The number that the printer gives its version: 0 for live-on-entry, and -1
/// for a use, which makes none.
MLIR_CAPI_EXPORTED intptr_t mlirMemSSAAccessGetVersion(MlirMemSSAAccess access);

/// Null for live-on-entry, a phi, and the exit of a block with no terminator.
MLIR_CAPI_EXPORTED MlirOperation
mlirMemSSAAccessGetOperation(MlirMemSSAAccess access);

MLIR_CAPI_EXPORTED MlirBlock mlirMemSSAAccessGetBlock(MlirMemSSAAccess access);

/// The version just before a def or use. Null for any other access.
MLIR_CAPI_EXPORTED MlirMemSSAAccess
mlirMemSSAAccessGetDefiningAccess(MlirMemSSAAccess access);

/// The nearest version before a def or use after which nothing may write the
/// bytes that it accesses. Null for any other access.
MLIR_CAPI_EXPORTED MlirMemSSAAccess
mlirMemSSAAccessGetClobber(MlirMemSSAAccess access);

/// Calls back with the version on each edge into a phi. Other accesses have
/// none.
MLIR_CAPI_EXPORTED void mlirMemSSAAccessForEachIncoming(
    MlirMemSSAAccess access, MlirMemSSAAccessCallback callback, void *userData);

/// Calls back, in order, with each def, use and phi that names its version.
MLIR_CAPI_EXPORTED void
mlirMemSSAAccessForEachUser(MlirMemSSAAccess access,
                            MlirMemSSAAccessCallback callback, void *userData);

#ifdef __cplusplus
}
#endif

#endif // MEMSSA_C_MEMORYSSA_H
