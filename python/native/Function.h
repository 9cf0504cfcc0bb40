//===- Function.h - A checked handle to a function's MemorySSA ------------===//
//
// Accesses are named by position. The caller holds the module's mutex, and has
// called `checkFresh`.
//
//===----------------------------------------------------------------------===//

#ifndef PYTHON_NATIVE_FUNCTION_H
#define PYTHON_NATIVE_FUNCTION_H

#include "Module.h"

#include <memory>

namespace memssa_python {

class Function {
public:
  static std::vector<Function> getAll(const std::shared_ptr<Module> &module);

  bool operator==(const Function &other) const {
    return module == other.module && generation == other.generation &&
           index == other.index;
  }
  size_t getHash() const { return std::hash<Module *>()(module.get()) + index; }

  Module &getModule() const { return *module; }
  /// Throws if the module has changed.
  void checkFresh() const;

  std::string getName() const;
  std::optional<Location> getLocation() const { return getEntry().location; }
  std::string print();

  /// Builds MemorySSA, if that is yet to be done.
  intptr_t getNumAccesses();
  /// These throw `std::out_of_range` for a bad position.
  MlirMemSSAAccess getAccess(intptr_t pos);
  const std::optional<std::string> &getText(intptr_t pos);
  const std::optional<Location> &getLocation(intptr_t pos);

private:
  /// What takes a large stack to find out. Zero or empty until then.
  struct Entry {
    MlirMemSSAFunction function;
    std::optional<Location> location;
    intptr_t numAccesses = 0;
    std::vector<std::optional<std::string>> texts = {};
    std::vector<std::optional<Location>> locations = {};
  };
  using Entries = std::shared_ptr<std::vector<Entry>>;

  Function(std::shared_ptr<Module> module, Entries entries, size_t index);

  Entry &getEntry() const { return (*entries)[index]; }
  void readAhead(void (*fill)(Entry &));

  std::shared_ptr<Module> module;
  uint64_t generation;
  /// Of all functions of the module.
  Entries entries;
  size_t index;
};

} // namespace memssa_python

#endif // PYTHON_NATIVE_FUNCTION_H
