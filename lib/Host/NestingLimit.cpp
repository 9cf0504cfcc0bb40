//===- NestingLimit.cpp - Refuse input that nests too deeply --------------===//

#include "NestingLimit.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Operation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::memssa;

namespace {

/// Follows the brackets of MLIR text without parsing it.
class TextScanner {
public:
  explicit TextScanner(StringRef text) : rest(text) {}

  /// Returns the first token that lies too deep, or null.
  const char *findTooDeep() {
    while (!rest.empty()) {
      const char *token = rest.data();
      size_t depth = scanToken();
      if (depth > kMaxNestingDepth)
        return token;
      if (definedDepth)
        *definedDepth = std::max(*definedDepth, depth);
    }
    return nullptr;
  }

private:
  /// Consumes a token or a character, and returns the depth that it reaches.
  size_t scanToken() {
    char first = rest.front();
    rest = rest.drop_front();
    switch (first) {
    case '"':
      skipString();
      break;
    case '/':
      if (rest.starts_with("/"))
        rest = rest.drop_until(isLineEnd);
      break;
    case '-':
      rest.consume_front(">");
      break;
    case '<':
      if (rest.starts_with("="))
        break;
      [[fallthrough]];
    case '(':
    case '[':
    case '{':
      open.push_back(first);
      break;
    case '>':
      if (!open.empty() && open.back() == '<')
        open.pop_back();
      break;
    case ')':
    case ']':
    case '}':
      // A `<` that is still open here was an operator.
      while (!open.empty() && open.pop_back_val() == '<')
        continue;
      break;
    case '#':
    case '!':
      return open.size() + scanAlias();
    default:
      if (isLineEnd(first) && open.empty())
        definedDepth = nullptr;
    }
    return open.size();
  }

  void skipString() {
    while (!rest.empty() && !isLineEnd(rest.front()) &&
           !rest.consume_front("\""))
      rest = rest.substr(rest.front() == '\\' ? 2 : 1);
  }

  /// Consumes the name after a `#` or `!`. Returns the depth that it adds.
  size_t scanAlias() {
    StringRef name = rest.take_while([](char c) {
      return llvm::isAlnum(c) || StringRef("$._-").contains(c);
    });
    StringRef alias(name.data() - 1, name.size() + 1);
    rest = rest.drop_front(name.size());
    if (!open.empty() || !rest.ltrim().starts_with("="))
      return aliasDepths.lookup(alias);
    rest = rest.ltrim().drop_front().ltrim();
    definedDepth = &(aliasDepths[alias] = 0);
    return 0;
  }

  static bool isLineEnd(char c) { return c == '\n' || c == '\r'; }

  StringRef rest;
  SmallVector<char> open;
  llvm::StringMap<size_t> aliasDepths;
  /// The depth of the alias whose definition is being scanned, if any.
  size_t *definedDepth = nullptr;
};

/// Measures IR in memory. The limit also bounds its own recursion.
class IRScanner {
public:
  /// Returns the first op in `block` that lies or reaches too deep, or null.
  Operation *findTooDeep(Block &block, unsigned depth = 0) {
    for (Operation &op : block) {
      if (!elementsFit(op, depth))
        return &op;
      for (Region &region : op.getRegions())
        for (Block &nested : region)
          if (Operation *found = findTooDeep(nested, depth + 1))
            return found;
    }
    return nullptr;
  }

private:
  bool elementsFit(Operation &op, unsigned depth) {
    auto fits = [&](auto element) {
      return depth + getHeight(element, depth) <= kMaxNestingDepth;
    };
    for (Region &region : op.getRegions())
      for (Block &block : region)
        for (BlockArgument argument : block.getArguments())
          if (!fits(argument.getType()) || !fits(Attribute(argument.getLoc())))
            return false;
    return fits(Attribute(op.getLoc())) &&
           fits(Attribute(op.getAttrDictionary())) &&
           llvm::all_of(op.getResultTypes(), fits);
  }

  /// The levels in a type or attribute, counted no further than the limit.
  template <typename Element>
  unsigned getHeight(Element element, unsigned depth) {
    // The entry also ends the cycle of a recursive type.
    auto [known, isNew] = heights.try_emplace(element.getAsOpaquePointer(), 1);
    if (!isNew || depth > kMaxNestingDepth)
      return known->second;
    unsigned height = 1;
    auto visit = [&](auto child) {
      height = std::max(height, 1 + getHeight(child, depth + 1));
    };
    element.walkImmediateSubElements(visit, visit);
    return heights[element.getAsOpaquePointer()] = height;
  }

  DenseMap<const void *, unsigned> heights;
};

} // namespace

char NestingError::ID;

std::string NestingError::getReason() const {
  return llvm::formatv(
      "regions, types and attributes nest deeper than the limit of {0} levels",
      kMaxNestingDepth);
}

void NestingError::log(raw_ostream &os) const {
  if (op.empty())
    os << inputName << ':' << line << ':' << column;
  else
    os << inputName << ": " << op;
  os << ": error: " << getReason();
}

static llvm::Error checkText(llvm::MemoryBufferRef input) {
  StringRef text = input.getBuffer();
  const char *token = TextScanner(text).findTooDeep();
  if (!token)
    return llvm::Error::success();
  StringRef before = text.take_front(token - text.data());
  size_t lineStart = before.rfind('\n') + 1;
  auto error = std::make_unique<NestingError>();
  error->inputName = input.getBufferIdentifier();
  error->line = before.count('\n') + 1;
  error->column = before.size() - lineStart + 1;
  return llvm::Error(std::move(error));
}

/// The bytecode reader needs little stack, so read a copy and measure that.
static llvm::Error checkBytecode(llvm::MemoryBufferRef input,
                                 const DialectRegistry &registry) {
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  ScopedDiagnosticHandler silence(&context, [](Diagnostic &) {});
  auto block = std::make_unique<Block>();
  ParserConfig config(&context, /*verifyAfterParse=*/false);
  if (failed(readBytecodeFile(input, block.get(), config)))
    return llvm::Error::success();
  Operation *op = IRScanner().findTooDeep(*block);
  if (!op)
    return llvm::Error::success();

  // Freeing IR takes time quadratic in its depth.
  llvm::BuryPointer(std::move(block));
  auto error = std::make_unique<NestingError>();
  error->inputName = input.getBufferIdentifier();
  error->op = llvm::formatv("'{0}'", op->getName().getStringRef());
  if (auto source = op->getLoc()->findInstanceOf<FileLineColLoc>())
    error->op +=
        llvm::formatv(" from {0}:{1}:{2}", source.getFilename().strref(),
                      source.getLine(), source.getColumn());
  return llvm::Error(std::move(error));
}

llvm::Error memssa::checkNestingDepth(llvm::MemoryBufferRef input,
                                      const DialectRegistry &registry) {
  return isBytecode(input) ? checkBytecode(input, registry) : checkText(input);
}
