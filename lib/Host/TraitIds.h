//===- TraitIds.h - Refuse a build that cannot see op traits --------------===//
//
// MLIR derives the id of a trait from the compiler's spelling of its name, and
// GCC and Clang spell it differently. Code from both still agrees if the
// dynamic linker merges the static that caches the id. If that symbol is
// hidden, `hasTrait` is silently false: a return is then no terminator, so
// nothing reads the stores before it.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_HOST_TRAITIDS_H
#define MEMSSA_LIB_HOST_TRAITIDS_H

namespace mlir::memssa {

/// Ends the process with an error unless this code and MLIR agree on the id of
/// each trait that the analyses and passes ask for. Registration, the passes
/// and the analyses all call it. Only the first call takes any time.
void checkTraitIds();

} // namespace mlir::memssa

#endif // MEMSSA_LIB_HOST_TRAITIDS_H
