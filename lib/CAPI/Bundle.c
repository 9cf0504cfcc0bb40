//===- Bundle.c - The one library that a host opens -----------------------===//
//
// libMemSSA-C consists of what it links, but CMake needs a source file.
//
//===----------------------------------------------------------------------===//
