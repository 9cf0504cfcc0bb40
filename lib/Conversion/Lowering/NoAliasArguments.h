//===- NoAliasArguments.h - Keep `noalias` through the lowering -----------===//
//
// A memref argument lowers to several parameters, and then loses its
// attributes. It keeps them only as a bare pointer, which changes the calling
// convention. So the body moves to an internal function that has that one:
//
//   func @f(%a: memref<?xf32> {llvm.noalias})
//     call @f.noalias(base of %a, size of %a)
//   func @f.noalias(%base: memref<f32> {llvm.noalias}, %size: index)
//
// LLVM is thus promised just what was declared, and for just as long. When it
// inlines the call, it turns the attributes into alias scopes.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_CONVERSION_LOWERING_NOALIASARGUMENTS_H
#define MEMSSA_LIB_CONVERSION_LOWERING_NOALIASARGUMENTS_H

#include "ArgumentUses.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::memssa {

/// Whether the memref arguments of `function` lower to bare pointers.
bool takesBarePointers(FunctionOpInterface function);

/// The `noalias` arguments that LLVM can and should be told about.
llvm::SmallBitVector selectNoAliasArguments(FunctionOpInterface function,
                                            const ArgumentUses &uses);

/// Moves the body to a new function in `symbols`, to which `arguments`, from
/// `selectNoAliasArguments`, go as `noalias` pointers.
void passAsNoAliasPointers(FunctionOpInterface function,
                           const llvm::SmallBitVector &arguments,
                           SymbolTable &symbols);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_CONVERSION_LOWERING_NOALIASARGUMENTS_H
