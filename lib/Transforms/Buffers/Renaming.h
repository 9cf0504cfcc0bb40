//===- Renaming.h - Buffers that swap roles in loops ----------------------===//
//
// A few plain allocations of one block stand for as many *names*. At an
// *exchange* two names swap their allocations. The loops around it carry flags
// that say which allocation each name has. They do not carry the memrefs, since
// upstream's deallocation would allocate in each iteration to track those.
//
//===----------------------------------------------------------------------===//

#ifndef MEMSSA_LIB_TRANSFORMS_BUFFERS_RENAMING_H
#define MEMSSA_LIB_TRANSFORMS_BUFFERS_RENAMING_H

#include "Analysis/Liveness/BufferUses.h"
#include "Copies.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::memssa {

/// Makes `use`, which is `from` or a view of it, the same view of `to`.
void rebase(CopyBatch &batch, OpOperand &use, Value from, Value to);

/// The op of `top` that holds `op`, if all that lies between are loops that can
/// carry more values. Null otherwise, and if `op` is in `top`.
Operation *findOutermostLoop(const FlowGraph &flow, Operation *op, Block *top);

/// An operand that stays valid while its op gains more.
struct StableUse {
  StableUse(OpOperand &use)
      : op(use.getOwner()), index(use.getOperandNumber()) {}
  OpOperand &operator*() const { return op->getOpOperand(index); }

  Operation *op;
  unsigned index;
};

/// The results that loops are to gain. Adding them replaces a loop, so that is
/// done once for all renamings of a batch. Until then the loop is invalid.
class PendingResults {
public:
  /// `placeholder` is a constant that stands for the next result of `loop`.
  void add(Operation *loop, Value placeholder) {
    loops[loop].push_back(placeholder);
  }
  void finish(RewriterBase &rewriter);

private:
  llvm::MapVector<Operation *, SmallVector<Value>> loops;
};

class Renaming {
public:
  static constexpr unsigned kMaxNames = 4;

  Renaming(CopyBatch &batch, Block *top) : batch(batch), top(top) {}

  /// First, in order, the ops after which two names are exchanged. All must
  /// have the same outermost loop.
  void addExchange(Operation *op, unsigned a, unsigned b);
  /// Then the uses, each of which is `root` or a view of it by the time that
  /// `apply` runs. Those that follow no exchange and no loop stay as they are.
  void addUse(OpOperand &use, Value root, unsigned name);
  /// The same for all uses of `buffer` but those by an exchange.
  void addUses(const BufferUses &buffer, unsigned name);
  /// `action` is called just after the loop, with the buffer of each name.
  void addAfter(std::function<void(ValueRange)> action) {
    actions.push_back(std::move(action));
  }

  /// Each allocation must precede that loop.
  void apply(ArrayRef<RepointOpInterface> allocations, PendingResults &results);

private:
  struct Use {
    StableUse operand;
    Value root;
    unsigned name;
  };
  /// An exchange, or with equal names a loop, and the uses up to the next step.
  /// The first step of a block has no op.
  struct Step {
    Operation *op = nullptr;
    unsigned a = 0, b = 0;
    SmallVector<Use, 0> uses = {};
  };
  /// For each name, the number of its allocation in bits, and that allocation.
  struct State {
    SmallVector<Value> bits, buffers;
  };

  Value select(ValueRange bits, ArrayRef<RepointOpInterface> among);
  State getState(ValueRange bits);
  void enterLoop(Operation *loop, State &state);
  void visit(Block *block, State &state);

  CopyBatch &batch;
  Block *top;
  DenseMap<Block *, SmallVector<Step, 2>> steps;
  DenseSet<Operation *> exchanges;
  PendingResults *results = nullptr;
  SmallVector<std::function<void(ValueRange)>, 1> actions;
  ArrayRef<RepointOpInterface> allocations;
  size_t bitsPerName = 0;
};

} // namespace mlir::memssa

#endif // MEMSSA_LIB_TRANSFORMS_BUFFERS_RENAMING_H
