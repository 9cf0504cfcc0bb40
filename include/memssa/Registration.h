//===- Registration.h - Register everything -------------------------------===//

#ifndef MEMSSA_REGISTRATION_H
#define MEMSSA_REGISTRATION_H

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::memssa {

/// Does both of the following. It may be called for any number of registries.
void registerAll(DialectRegistry &registry);

/// Adds the `memfx` dialect and the models of upstream dialects to `registry`.
void registerDialects(DialectRegistry &registry);

/// Makes the passes available to textual pipelines and the command line.
void registerPasses();

} // namespace mlir::memssa

#endif // MEMSSA_REGISTRATION_H
