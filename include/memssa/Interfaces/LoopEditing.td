//===- LoopEditing.td - Hooks for code motion -----------------------------===//

#ifndef MEMSSA_INTERFACES_LOOPEDITING_TD
#define MEMSSA_INTERFACES_LOOPEDITING_TD

include "mlir/IR/OpBase.td"

def GuardOpInterface : OpInterface<"GuardOpInterface"> {
  let cppNamespace = "::mlir::memssa";
  let description = [{
    A sequential loop that may run no iteration. Either its only region is its
    body, or its first region is one block that decides whether to go on. All
    new ops are of dialects that are already loaded.
  }];
  let methods = [
    InterfaceMethod<[{
        Whether `guard` and `isGuarded` may be called. If so, deciding whether
        to go on has no effects.
      }],
      "bool", "canBeGuarded", (ins), [{}], [{ return true; }]>,
    InterfaceMethod<[{
        Moves the op into a new branch that is taken exactly if the loop would
        run, and whose results take the place of its own.
      }],
      "void", "guard", (ins "::mlir::OpBuilder &":$builder)>,
    InterfaceMethod<[{
        Whether the op is directly in a branch that shows that it runs. That
        holds after `guard`.
      }],
      "bool", "isGuarded">,
    InterfaceMethod<"Creates an `i1` constant.", "::mlir::Value", "createBool",
      (ins "::mlir::OpBuilder &":$builder, "bool":$value)>,
    InterfaceMethod<[{
        Creates an op that runs a region if `condition` is true, and returns the
        terminator of that region.
      }],
      "::mlir::Operation *", "createIf",
      (ins "::mlir::OpBuilder &":$builder, "::mlir::Value":$condition)>
  ];
}

def JumpOpInterface : OpInterface<"JumpOpInterface"> {
  let cppNamespace = "::mlir::memssa";
  let description = [{
    A `BranchOpInterface` terminator whose edges can be split by a new block. It
    passes only its own operands along them.
  }];
  let methods = [
    InterfaceMethod<"Creates an unconditional branch of the op's dialect.",
      "void", "createJump",
      (ins "::mlir::OpBuilder &":$builder, "::mlir::Block *":$target,
           "::mlir::ValueRange":$arguments)>,
    InterfaceMethod<[{
        The operands that go to a successor, if they are all its arguments.
        `BranchOpInterface` says the same, but may first intern an attribute.
      }],
      "::std::optional<::mlir::OperandRange>", "getPassedOperands",
      (ins "unsigned":$successor), [{}], [{ return std::nullopt; }]>
  ];
}

#endif // MEMSSA_INTERFACES_LOOPEDITING_TD
