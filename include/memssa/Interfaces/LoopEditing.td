//===- LoopEditing.td - Hooks for code motion -----------------------------===//

#ifndef MEMSSA_INTERFACES_LOOPEDITING_TD
#define MEMSSA_INTERFACES_LOOPEDITING_TD

include "mlir/IR/OpBase.td"

def ReplayOpInterface : OpInterface<"ReplayOpInterface"> {
  let cppNamespace = "::mlir::memssa";
  let description = [{
    A load or store of one value that can be repeated elsewhere. Only ask an op
    that is removable, is not atomic, and whose only footprint has
    `Contents::Value`.

    A new op accesses the same type at the same place, with the operands looked
    up in `mapping`, and goes where the builder stands. It promises the same
    alignment and nothing else: no alias tags, and nothing about the value. It
    may bring a constant with it, and is of a dialect that is already loaded.
    Creation fails, and changes nothing, if the operands would not be valid
    there. That cannot happen with an empty mapping, at a point that the
    operands dominate, within the same `AffineScope`.
  }];
  let methods = [
    InterfaceMethod<"The loaded value, or null.", "::mlir::Value", "createLoad",
      (ins "::mlir::OpBuilder &":$builder,
           "const ::mlir::IRMapping &":$mapping)>,
    InterfaceMethod<"A store of `value`, or null.", "::mlir::Operation *",
      "createStore",
      (ins "::mlir::OpBuilder &":$builder, "::mlir::Value":$value,
           "const ::mlir::IRMapping &":$mapping)>,
    InterfaceMethod<[{
        For an access to a memref, the indices of its first element.
      }],
      "::llvm::SmallVector<::mlir::memssa::Sum, 4>", "getIndexSums">,
    InterfaceMethod<[{
        Makes the op promise no more alignment than `bytes` or, for a memref,
        than all its elements have. An access that is new on some path needs
        this, because the alignment of the old one held only where that ran.
      }],
      "void", "limitAlignment", (ins "uint32_t":$bytes)>,
    InterfaceMethod<[{
        Gives the op `tag`, the `AliasTags::type` of the op that created it.
      }],
      "void", "setTypeTag", (ins "::mlir::Attribute":$tag)>
  ];
}

def CostlyOpInterface : OpInterface<"CostlyOpInterface"> {
  let cppNamespace = "::mlir::memssa";
  let description = [{
    An op without effects that is lowered to loads, as from a descriptor. It is
    hoisted for its own sake, and not only with a read that needs it.
  }];
}

def GuardOpInterface : OpInterface<"GuardOpInterface"> {
  let cppNamespace = "::mlir::memssa";
  let description = [{
    A sequential loop that may run no iteration. Either its only region is its
    body, or its first region is one block that decides whether to go on.
  }];
  let methods = [
    InterfaceMethod<[{
        Whether the other methods may be called. If so, deciding whether to go
        on has no effects.
      }],
      "bool", "canBeGuarded", (ins), [{}], [{ return true; }]>,
    InterfaceMethod<[{
        Moves the op into a new branch that is taken exactly if the loop would
        run, and whose results take the place of its own. The new ops are of
        dialects that are already loaded.
      }],
      "void", "guard", (ins "::mlir::OpBuilder &":$builder)>,
    InterfaceMethod<[{
        Whether the op is directly in a branch that shows that it runs. That
        holds after `guard`.
      }],
      "bool", "isGuarded">
  ];
}

def FlagOpInterface : OpInterface<"FlagOpInterface"> {
  let cppNamespace = "::mlir::memssa";
  let description = [{
    A loop around which a boolean local can be made, set and tested, by plain
    loads and stores of dialects that are already loaded.
  }];
  let methods = [
    InterfaceMethod<"Allocates the local on the stack.",
      "::mlir::Value", "createFlag", (ins "::mlir::OpBuilder &":$builder)>,
    InterfaceMethod<"Stores to it.", "void", "setFlag",
      (ins "::mlir::OpBuilder &":$builder, "::mlir::Value":$flag,
           "bool":$value)>,
    InterfaceMethod<[{
        Creates a load of it, which is returned, and an op that runs a region if
        that gives true. Leaves the builder before the region's terminator.
      }],
      "::mlir::Operation *", "testFlag",
      (ins "::mlir::OpBuilder &":$builder, "::mlir::Value":$flag)>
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
