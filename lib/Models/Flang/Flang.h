//===- Flang.h - Models of FIR and HLFIR ----------------------------------===//
//
// They are attached by name, so they build without Flang and load into a stock
// `fir-opt`. docs/flang.md lists the rules of Fortran on which they rest.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_MODELS_FLANG_FLANG_H
#define MEMSSA_LIB_MODELS_FLANG_FLANG_H

#include "memssa/Interfaces/EffectSummary.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::memssa::flang {

void registerFlangModels(DialectRegistry &registry);

// Flang's procedures are `func.func`s, whose model asks the following.

/// Whether Fortran lets nothing else reach what is written through an argument.
bool isExclusiveDummy(FunctionOpInterface function, unsigned index);

/// Whether a value of `type` is lowered to the address of a descriptor.
bool isDescriptor(Type type);

/// Describes `function` and returns true if it is part of Flang's runtime.
bool describeRuntimeFunction(FunctionOpInterface function,
                             EffectSummary &summary);

/// Whether the module gives the kinds of Fortran's types unusual sizes.
bool hasKindMap(FunctionOpInterface function);

/// Whether a procedure sets an IEEE mode or tests an IEEE flag.
bool usesIEEEState(FunctionOpInterface function);
/// Whether a procedure declares a volatile variable whose type does not say so.
bool hidesVolatility(FunctionOpInterface function);

} // namespace mlir::memssa::flang

#endif // MEMSSA_LIB_MODELS_FLANG_FLANG_H
