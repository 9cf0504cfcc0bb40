//===- capi-host.c - The least that a C host does -------------------------===//
//
// Usage: capi-host FILE PIPELINE [remarks]
//
//===----------------------------------------------------------------------===//

#include "memssa-c/Driver.h"
#include "memssa-c/Registration.h"
#include "memssa-c/Remarks.h"
#include "mlir-c/RegisterEverything.h"

#include <stdio.h>

static void writeText(MlirStringRef text, void *file) {
  fwrite(text.data, 1, text.length, file);
}

int main(int argc, char **argv) {
  if (argc < 3) {
    fputs("usage: capi-host FILE PIPELINE [remarks]\n", stderr);
    return 2;
  }
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  mlirMemSSARegisterDialects(registry);
  mlirMemSSARegisterPasses();
  MlirContext context = mlirContextCreateWithRegistry(registry, true);
  MlirModule module = mlirModuleCreateParseFromFile(
      context, mlirStringRefCreateFromCString(argv[1]));
  if (mlirModuleIsNull(module))
    return 1;

  MlirOperation root = mlirModuleGetOperation(module);
  MlirPassManager manager = mlirPassManagerCreateOnOperation(
      context, mlirIdentifierStr(mlirOperationGetName(root)));
  MlirMemSSARemarkCollector collector =
      mlirMemSSARemarkCollectorCreate(context, argc > 3, argc > 3);
  if (mlirLogicalResultIsFailure(mlirMemSSAPassManagerAddPipeline(
          manager, mlirStringRefCreateFromCString(argv[2]))) ||
      mlirLogicalResultIsFailure(mlirPassManagerRunOnOp(manager, root)))
    return 1;
  mlirOperationPrint(root, writeText, stdout);

  mlirMemSSARemarkCollectorDestroy(collector);
  mlirPassManagerDestroy(manager);
  mlirModuleDestroy(module);
  mlirContextDestroy(context);
  mlirDialectRegistryDestroy(registry);
  return 0;
}
