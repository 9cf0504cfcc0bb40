//===- Forwarding.td - Hooks for forwarding -------------------------------===//

#ifndef MEMSSA_INTERFACES_FORWARDING_TD
#define MEMSSA_INTERFACES_FORWARDING_TD

include "mlir/IR/OpBase.td"

def ValueBuilderOpInterface : OpInterface<"ValueBuilderOpInterface"> {
  let cppNamespace = "::mlir::memssa";
  let description = [{
    A load whose result can be computed without memory, by ops of dialects that
    are already loaded. Without this, a load is replaced only by a value of its
    own type that exists already.
  }];
  let methods = [
    InterfaceMethod<[{
        Whether `createConstant` can give the result these bits, which are as
        many as the load reads.
      }],
      "bool", "canBeConstant", (ins "const ::llvm::APInt &":$bits)>,
    InterfaceMethod<"A constant of the result's type.",
      "::mlir::Value", "createConstant",
      (ins "::mlir::OpBuilder &":$builder, "const ::llvm::APInt &":$bits)>,
    InterfaceMethod<[{
        Whether `createExtraction` can take the result from a value of type
        `source` that covers all that the load reads.
      }],
      "bool", "canExtractFrom", (ins "::mlir::Type":$source)>,
    InterfaceMethod<[{
        The bits of `source` from `position` on, counting from the least
        significant, as a value of the result's type.
      }],
      "::mlir::Value", "createExtraction",
      (ins "::mlir::OpBuilder &":$builder, "::mlir::Value":$source,
           "unsigned":$position)>,
    InterfaceMethod<"A value of the result's type that nothing will look at.",
      "::mlir::Value", "createPlaceholder",
      (ins "::mlir::OpBuilder &":$builder)>,
    InterfaceMethod<[{
        Whether the result may be passed along edges. If not, only a value that
        dominates the load replaces it.
      }],
      "bool", "canBeCarried", (ins), [{}], [{ return true; }]>
  ];
}

def CarryOpInterface : OpInterface<"CarryOpInterface"> {
  let cppNamespace = "::mlir::memssa";
  let description = [{
    An op with sequential regions through which more values can be passed, by
    appending to its results, to the arguments of its regions and to the
    operands that its terminators forward. An empty region that is skipped may
    be given a block with the same kind of terminator as the first.
  }];
  let methods = [
    InterfaceMethod<"Which of those lists correspond.",
      "::mlir::memssa::CarryKind", "getCarryKind">,
    InterfaceMethod<"Appends to the operands that the first region starts with.",
      "void", "appendInitialValues", (ins "::mlir::ValueRange":$values)>
  ];
}

def InitializerOpInterface : OpInterface<"InitializerOpInterface"> {
  let cppNamespace = "::mlir::memssa";
  let description = [{ A global whose initial contents may be known. }];
  let methods = [
    InterfaceMethod<[{
        A string, an integer or float attribute, or dense elements, that gives
        the object's bytes from its start. Null if they are unknown, or if the
        linker may pick others.
      }],
      "::mlir::Attribute", "getKnownInitializer">
  ];
}

#endif // MEMSSA_INTERFACES_FORWARDING_TD
