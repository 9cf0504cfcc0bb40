//===- host.c - Use the C API from C --------------------------------------===//
//
// RUN: capi-own-host | FileCheck %s
// RUN: capi-bundled-host | FileCheck %s
//
//===----------------------------------------------------------------------===//

#include "memssa-c/Driver.h"
#include "memssa-c/MemorySSA.h"
#include "memssa-c/Registration.h"
#include "memssa-c/Remarks.h"
#include "mlir-c/Diagnostics.h"
#include "mlir-c/RegisterEverything.h"

#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition) ((condition) ? (void)0 : fail(__LINE__))

static void fail(int line) {
  fprintf(stderr, "failed at line %d\n", line);
  exit(1);
}

static const char *const program =
    "func.func private @declared()\n"
    "func.func @f(%c: i1, %x: i32, %out: memref<i32>) -> i32 {\n"
    "  %local = memref.alloca() : memref<i32>\n"
    "  memref.store %x, %local[] : memref<i32>\n"
    "  scf.if %c {\n"
    "    memref.store %x, %out[] : memref<i32>\n"
    "  }\n"
    "  %y = memref.load %local[] : memref<i32>\n"
    "  memref.store %y, %out[] : memref<i32>\n"
    "  return %y : i32\n"
    "}\n";

static MlirStringRef ref(const char *text) {
  return mlirStringRefCreateFromCString(text);
}

static void print(MlirStringRef text, void *unused) {
  fwrite(text.data, 1, text.length, stdout);
}

static MlirLogicalResult printDiagnostic(MlirDiagnostic diagnostic,
                                         void *unused) {
  mlirLocationPrint(mlirDiagnosticGetLocation(diagnostic), print, NULL);
  printf(" ");
  mlirDiagnosticPrint(diagnostic, print, NULL);
  printf("\n");
  return mlirLogicalResultSuccess();
}

static MlirContext createContext(void (*addOurs)(MlirDialectRegistry)) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  if (addOurs)
    addOurs(registry);
  MlirContext context = mlirContextCreateWithRegistry(registry, false);
  mlirDialectRegistryDestroy(registry);
  mlirContextAttachDiagnosticHandler(context, printDiagnostic, NULL, NULL);
  return context;
}

static MlirModule parse(MlirContext context, const char *text) {
  return mlirMemSSAModuleCreateParse(context, ref(text), ref("input"));
}

static MlirWalkResult countStore(MlirOperation op, void *count) {
  MlirStringRef name = mlirIdentifierStr(mlirOperationGetName(op));
  *(int *)count += mlirStringRefEqual(name, ref("memref.store"));
  return MlirWalkResultAdvance;
}

static int countStoresLeft(MlirContext context) {
  MlirModule module = parse(context, program);
  MlirOperation op = mlirModuleGetOperation(module);
  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirPassManagerAddOwnedPass(manager,
                              mlirCreateMemSSADeadStoreEliminationPass());
  REQUIRE(mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, op)));
  int count = 0;
  mlirOperationWalk(op, countStore, &count, MlirWalkPreOrder);
  mlirPassManagerDestroy(manager);
  mlirModuleDestroy(module);
  return count;
}

/// Consumes the context.
static void eliminate(const char *title, MlirContext context) {
  printf("%s: %d stores\n", title, countStoresLeft(context));
  mlirContextDestroy(context);
}

static void insertHandle(MlirDialectRegistry registry) {
  mlirDialectHandleInsertDialect(mlirGetDialectHandle__memfx__(), registry);
}

// Every way to register brings the models.
// CHECK:      registry: 2 stores
// CHECK-NEXT: inserted: 2 stores
// CHECK-NEXT: registered: 2 stores
// CHECK-NEXT: loaded: 2 stores
static void testRegistration(void) {
  eliminate("registry", createContext(mlirMemSSARegisterDialects));
  eliminate("inserted", createContext(insertHandle));

  MlirDialectHandle handle = mlirGetDialectHandle__memfx__();
  REQUIRE(
      mlirStringRefEqual(mlirDialectHandleGetNamespace(handle), ref("memfx")));
  MlirContext context = createContext(NULL);
  mlirDialectHandleRegisterDialect(handle, context);
  eliminate("registered", context);

  context = createContext(NULL);
  mlirContextLoadAllAvailableDialects(context);
  mlirDialectHandleLoadDialect(handle, context);
  REQUIRE(mlirContextIsRegisteredOperation(context, ref("memfx.store")));
  eliminate("loaded", context);
}

static void printPosition(MlirMemSSAAccess access, void *unused) {
  if (mlirMemSSAAccessIsNull(access))
    printf(" -");
  else
    printf(" %d", (int)mlirMemSSAAccessGetPosition(access));
}

static void printAccess(MlirMemSSAAccess access) {
  static const char *const kinds[] = {"entry", "phi", "def", "use"};
  printf("%s version %d defining", kinds[mlirMemSSAAccessGetKind(access)],
         (int)mlirMemSSAAccessGetVersion(access));
  printPosition(mlirMemSSAAccessGetDefiningAccess(access), NULL);
  printf(" clobber");
  printPosition(mlirMemSSAAccessGetClobber(access), NULL);
  printf(" incoming");
  mlirMemSSAAccessForEachIncoming(access, printPosition, NULL);
  printf(" users");
  mlirMemSSAAccessForEachUser(access, printPosition, NULL);
  printf(";\n");
}

// CHECK-NEXT: entry version 0 defining - clobber - incoming users 1;
// CHECK-NEXT: def version 1 defining 0 clobber 0 incoming users 2;
// CHECK-NEXT: def version 2 defining 1 clobber 1 incoming users 3 4;
// CHECK-NEXT: def version 3 defining 2 clobber 0 incoming users 4;
// CHECK-NEXT: phi version 4 defining - clobber - incoming 2 3 users 5 6;
// CHECK-NEXT: use version -1 defining 4 clobber 2 incoming users;
// CHECK-NEXT: def version 5 defining 4 clobber 4 incoming users 7;
// CHECK-NEXT: use version -1 defining 6 clobber 6 incoming users;
// CHECK-NEXT: segment 0
// CHECK:      4 = phi(2, 3)
static void testFunction(MlirMemSSAFunction function) {
  intptr_t size = mlirMemSSAFunctionGetNumAccesses(function);
  for (intptr_t pos = 0; pos < size; ++pos) {
    MlirMemSSAAccess access = mlirMemSSAFunctionGetAccess(function, pos);
    printAccess(access);
    MlirOperation op = mlirMemSSAAccessGetOperation(access);
    if (mlirOperationIsNull(op))
      continue;
    REQUIRE(mlirMemSSAFunctionLookupAccess(function, op).ptr == access.ptr);
    REQUIRE(mlirBlockEqual(mlirMemSSAAccessGetBlock(access),
                           mlirOperationGetBlock(op)));
  }
  mlirMemSSAFunctionPrint(function, print, NULL);
  REQUIRE(mlirMemSSAAccessIsNull(mlirMemSSAFunctionGetAccess(function, size)));
  REQUIRE(mlirMemSSAAccessIsNull(mlirMemSSAFunctionGetAccess(function, -1)));
  REQUIRE(mlirMemSSAAccessIsNull(mlirMemSSAFunctionLookupAccess(
      function, mlirMemSSAFunctionGetOperation(function))));
}

static void testAnalysis(MlirModule module) {
  MlirMemSSAAnalysis analysis =
      mlirMemSSAAnalysisCreate(mlirModuleGetOperation(module));
  REQUIRE(!mlirMemSSAAnalysisIsNull(analysis));
  REQUIRE(mlirMemSSAAnalysisGetNumFunctions(analysis) == 1);
  REQUIRE(mlirMemSSAFunctionIsNull(mlirMemSSAAnalysisGetFunction(analysis, 1)));
  MlirOperation declared =
      mlirBlockGetFirstOperation(mlirModuleGetBody(module));
  REQUIRE(mlirMemSSAFunctionIsNull(
      mlirMemSSAAnalysisLookupFunction(analysis, declared)));

  MlirOperation op = mlirOperationGetNextInBlock(declared);
  MlirMemSSAFunction function = mlirMemSSAAnalysisGetFunction(analysis, 0);
  REQUIRE(mlirMemSSAAnalysisLookupFunction(analysis, op).ptr == function.ptr);
  REQUIRE(mlirStringRefEqual(mlirMemSSAFunctionGetName(function), ref("f")));
  testFunction(function);
  mlirMemSSAAnalysisDestroy(analysis);

  // The root may be a function.
  analysis = mlirMemSSAAnalysisCreate(op);
  function = mlirMemSSAAnalysisGetFunction(analysis, 0);
  REQUIRE(mlirMemSSAFunctionGetNumAccesses(function) == 8);
  mlirMemSSAAnalysisDestroy(analysis);
}

static void printCount(MlirStringRef kind, uint64_t count, void *unused) {
  printf("%.*s: %d\n", (int)kind.length, kind.data, (int)count);
}

static void printOp(MlirStringRef title, MlirMemSSARemarkOp op) {
  printf(" %.*s %.*s:%d", (int)title.length, title.data, (int)op.name.length,
         op.name.data, mlirLocationFileLineColRangeGetStartLine(op.location));
}

static void printRemark(const MlirMemSSARemark *remark, void *unused) {
  REQUIRE(mlirStringRefEqual(remark->function, ref("f")));
  printf(remark->isRewrite ? "rewrite" : "kept");
  printOp(remark->name, remark->op);
  for (intptr_t i = 0; i < remark->numCauses; ++i)
    printOp(remark->causes[i].role, remark->causes[i].op);
  printf("\n");
}

// CHECK:      DeadWrite: 1
// CHECK-NEXT: rewrite DeadWrite memref.store:6 OverwrittenBy memref.store:9
// CHECK-NEXT: kept {{.*}} memref.store:4 Reader memref.load:8
static void testRemarks(MlirContext context) {
  MlirMemSSARemarkCollector collector =
      mlirMemSSARemarkCollectorCreate(context, true, true);
  REQUIRE(countStoresLeft(context) == 2);
  mlirMemSSARemarkCollectorForEachCount(collector, printCount, NULL);
  mlirMemSSARemarkCollectorForEachRemark(collector, printRemark, NULL);
  mlirMemSSARemarkCollectorDestroy(collector);
}

// CHECK:      loc("input":2:3) custom op 'nonsense' is unknown
// CHECK-NEXT: loc("<pipeline>":1:1) 'nonsense' does not refer to a registered
// CHECK:      llvm.func @f(
// CHECK-NOT:  memref
// CHECK:        llvm.store
// CHECK-NOT:    llvm.{{store|load}}
// CHECK:        llvm.return
static void testDriver(void *data) {
  MlirModule module = *(MlirModule *)data;
  MlirContext context = mlirModuleGetContext(module);
  REQUIRE(mlirContextGetNumThreads(context) == 2);
  REQUIRE(mlirModuleIsNull(parse(context, "\n  nonsense")));

  MlirPassManager manager = mlirPassManagerCreate(context);
  REQUIRE(mlirLogicalResultIsFailure(
      mlirMemSSAPassManagerAddPipeline(manager, ref("nonsense"))));
  REQUIRE(mlirLogicalResultIsSuccess(
      mlirMemSSAPassManagerAddPipeline(manager, ref("memssa-opt"))));
  MlirOperation op = mlirModuleGetOperation(module);
  REQUIRE(mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(manager, op)));
  mlirPassManagerDestroy(manager);
  REQUIRE(mlirLogicalResultIsSuccess(mlirMemSSALowerToLLVM(module)));
  mlirOperationPrint(op, print, NULL);
}

static void neverRuns(void *unused) { fail(__LINE__); }

// CHECK: the number of threads must be at most 4096, not 4000000000
// CHECK: index-bitwidth must be from 8 to 128, not 4000000000
static void testInvalidOptions(MlirContext context) {
  REQUIRE(mlirLogicalResultIsFailure(
      mlirMemSSARunOnLargeStack(context, 4000000000, neverRuns, NULL, NULL)));
  MlirPassManager manager = mlirPassManagerCreate(context);
  REQUIRE(mlirLogicalResultIsFailure(mlirMemSSAPassManagerAddPipeline(
      manager, ref("convert-memfx-to-llvm{index-bitwidth=4000000000}"))));
  mlirPassManagerDestroy(manager);
}

int main(void) {
  mlirRegisterAllPasses();
  mlirMemSSARegisterPasses();
  testRegistration();

  MlirContext context = createContext(mlirMemSSARegisterDialects);
  MlirModule module = parse(context, program);
  testAnalysis(module);
  testRemarks(context);
  REQUIRE(mlirLogicalResultIsSuccess(
      mlirMemSSARunOnLargeStack(context, 2, testDriver, NULL, &module)));
  REQUIRE(mlirContextGetNumThreads(context) == 1);
  testInvalidOptions(context);

  // The threads of that call are gone, but the context can still have others.
  mlirContextEnableMultithreading(context, true);
  mlirModuleDestroy(module);
  module = parse(context, "func.func @a() {return} func.func @b() {return}");
  REQUIRE(!mlirModuleIsNull(module));
  mlirModuleDestroy(module);
  mlirContextDestroy(context);
  return 0;
}
