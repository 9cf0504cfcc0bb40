//===- Alignment.h - How objects and pointers are aligned -----------------===//

#ifndef MEMSSA_LIB_ANALYSIS_ADDRESS_ALIGNMENT_H
#define MEMSSA_LIB_ANALYSIS_ADDRESS_ALIGNMENT_H

#include "memssa/Analysis/MemoryGraph.h"
#include "memssa/Interfaces/CopyEditing.h"

namespace mlir::memssa {

/// The op that decides the alignment of the root of `object`, or null.
RepointOpInterface getAllocation(const Object &object);
/// The alignment of that root, if its allocation states one.
std::optional<uint64_t> getAlignment(const Object &object);

/// The alignment of `pointer` if its object has `alignment`.
uint64_t getAlignmentIn(MemoryGraph &graph, Value pointer, uint64_t alignment);
/// The alignment of `pointer` if its object keeps the one that it has.
uint64_t getKnownAlignment(MemoryGraph &graph, Value pointer);
/// The alignment of `pointer` that follows from what the function promises of
/// its arguments. It holds where the pointer is accessed.
uint64_t getPromisedAlignment(MemoryGraph &graph, Value pointer);

/// Whether the elements of `pointer`, if that is a memref, have the alignment
/// of their type even if no load or store goes through it.
bool hasAlignedElements(MemoryGraph &graph, Value pointer);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_ANALYSIS_ADDRESS_ALIGNMENT_H
