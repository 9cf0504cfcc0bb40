//===- Toy.td - A dialect at each level of support ------------------------===//

#ifndef TOY_TD
#define TOY_TD

include "memssa/Interfaces/Interfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Toy_Dialect : Dialect {
  let name = "toy";
  let cppNamespace = "::toy";
}

class Toy_Op<string mnemonic, list<Trait> traits = []>
    : Op<Toy_Dialect, mnemonic, traits>;

defvar Toy_Buffer = MemRefRankOf<[F32], [1]>;

// Level 1: only upstream's MemoryEffectOpInterface.
def Toy_SumOp : Toy_Op<"sum"> {
  let summary = "Adds up the elements of a buffer";
  let arguments = (ins Arg<Toy_Buffer, "", [MemRead]>:$buffer);
  let results = (outs F32:$sum);
  let assemblyFormat = "$buffer attr-dict `:` type($buffer)";
}

// Level 2: the same here, and effect attributes from DeclareEffects.cpp.
def Toy_FillOp : Toy_Op<"fill"> {
  let summary = "Sets every element of a buffer";
  let arguments = (ins F32:$value, Arg<Toy_Buffer, "", [MemWrite]>:$buffer);
  let assemblyFormat = "$value `,` $buffer attr-dict `:` type($buffer)";
}

// Level 3: a model, in Toy.cpp. Upstream's passes still go by MemRead and
// MemWrite.
def Toy_GetOp : Toy_Op<"get", [DeclareOpInterfaceMethods<AccessOpInterface>]> {
  let summary = "Reads one element of a buffer";
  let arguments = (ins Arg<Toy_Buffer, "", [MemRead]>:$buffer, Index:$index);
  let results = (outs F32:$value);
  let assemblyFormat = "$buffer `[` $index `]` attr-dict `:` type($buffer)";
}

def Toy_SetOp : Toy_Op<"set", [DeclareOpInterfaceMethods<AccessOpInterface>]> {
  let summary = "Writes one element of a buffer";
  let arguments = (ins F32:$value, Arg<Toy_Buffer, "", [MemWrite]>:$buffer,
                       Index:$index);
  let assemblyFormat = [{
    $value `,` $buffer `[` $index `]` attr-dict `:` type($buffer)
  }];
}

#endif // TOY_TD
