//===- PrintableText.h - Any bytes as one line of text --------------------===//

#ifndef MEMSSA_LIB_SUPPORT_PRINTABLETEXT_H
#define MEMSSA_LIB_SUPPORT_PRINTABLETEXT_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace mlir::memssa {

/// `bytes` as valid UTF-8 without control characters. Whatever is not printable
/// becomes `\XX`, as in MLIR's strings.
std::string makePrintable(llvm::StringRef bytes);

} // namespace mlir::memssa

#endif // MEMSSA_LIB_SUPPORT_PRINTABLETEXT_H
