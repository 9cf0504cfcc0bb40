//===- PrintableText.cpp - Any bytes as one line of text ------------------===//

#include "PrintableText.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

/// The size of the first character of `bytes`, or zero if it is not printable.
static size_t getPrintableSize(StringRef bytes) {
  if (isPrint(bytes.front()))
    return 1;
  const UTF8 *next = bytes.bytes_begin();
  UTF32 character = 0;
  bool isValid = convertUTF8Sequence(&next, bytes.bytes_end(), &character,
                                     strictConversion) == conversionOK;
  return isValid && sys::unicode::isPrintable(static_cast<int>(character))
             ? next - bytes.bytes_begin()
             : 0;
}

std::string mlir::memssa::makePrintable(StringRef bytes) {
  if (all_of(bytes, isPrint))
    return bytes.str();
  std::string text;
  while (!bytes.empty()) {
    size_t size = getPrintableSize(bytes);
    text +=
        size ? bytes.take_front(size).str() : "\\" + toHex(bytes.take_front());
    bytes = bytes.drop_front(std::max<size_t>(size, 1));
  }
  return text;
}
