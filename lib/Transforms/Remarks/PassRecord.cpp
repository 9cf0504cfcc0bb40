//===- PassRecord.cpp - What one run of a pass has to say -----------------===//

#include "PassRecord.h"

#include "Support/PrintableText.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::memssa;

/// How many ops without a model the report names.
static constexpr size_t kMaxBlockers = 10;

PassRecord::PassRecord(Operation *root, bool printsReport, bool removesWrites)
    : root(root), wanted(getWantedRemarks(root->getContext())),
      printsReport(printsReport),
      explainsKeptWrites(removesWrites && (printsReport || wanted.keptWrites)),
      isOn(printsReport || wanted.keptWrites || wanted.counts ||
           wanted.rewrites || root->getContext()->hasActionHandler()) {}

static StringRef getFunctionName(Operation *op) {
  auto function = dyn_cast<FunctionOpInterface>(op);
  return function ? function.getName() : StringRef();
}

FunctionRecord *PassRecord::getRecord(Operation *function) {
  std::scoped_lock lock(mutex);
  std::unique_ptr<FunctionRecord> &record = records[function];
  if (!record) {
    record = std::make_unique<FunctionRecord>();
    record->function = getFunctionName(function);
    record->wantsRewrites = wanted.rewrites;
    record->wantsKeptWrites = explainsKeptWrites;
    record->wantsRefusals = wanted.keptWrites;
  }
  return record.get();
}

RewriteLog PassRecord::startVisit(Operation *function) {
  if (!isOn)
    return RewriteLog();
  FunctionRecord *record = getRecord(function);
  record->keptWrites.clear();
  record->blockers.clear();
  return RewriteLog(record);
}

SmallVector<const FunctionRecord *> PassRecord::getRecordsInOrder() const {
  SmallVector<const FunctionRecord *> ordered;
  SmallVector<Operation *> stack{root};
  while (!stack.empty()) {
    Operation *op = stack.pop_back_val();
    if (auto entry = records.find(op); entry != records.end()) {
      ordered.push_back(entry->second.get());
      continue;
    }
    for (Region &region : llvm::reverse(op->getRegions()))
      for (Block &block : llvm::reverse(region))
        llvm::append_range(stack,
                           llvm::make_pointer_range(llvm::reverse(block)));
  }
  return ordered;
}

using Tally = llvm::MapVector<StringRef, uint64_t>;

/// Prints the total and the `limit` largest entries.
static void printTally(raw_ostream &os, StringRef title, Tally tally,
                       size_t limit = SIZE_MAX) {
  auto entries = tally.takeVector();
  llvm::sort(entries, [](const auto &a, const auto &b) {
    return std::tie(b.second, a.first) < std::tie(a.second, b.first);
  });
  os << llvm::formatv("{0,8}  {1}\n",
                      llvm::sum_of(llvm::make_second_range(entries)), title);
  for (auto [name, count] : ArrayRef(entries).take_front(limit))
    if (count != 0)
      os << llvm::formatv("{0,8}    {1}\n", count, makePrintable(name));
}

static void printRewrites(raw_ostream &os, const RewriteCounts &counts) {
  Tally kinds;
  for (auto [kind, count] : llvm::enumerate(counts))
    kinds[getName(static_cast<RewriteKind>(kind))] = count;
  printTally(os, "rewrites", std::move(kinds));
}

static void printKeptWrites(raw_ostream &os,
                            ArrayRef<const FunctionRecord *> records) {
  Tally reasons, blockers;
  for (const FunctionRecord *record : records) {
    for (const Remark &remark : record->keptWrites)
      ++reasons[remark.name];
    for (StringRef op : record->blockers)
      ++blockers[op];
  }
  printTally(os, "kept writes", std::move(reasons));
  printTally(os, "of them blocked by ops without a model", std::move(blockers),
             kMaxBlockers);
}

void PassRecord::finish(StringRef pass) {
  if (!isOn)
    return;
  SmallVector<const FunctionRecord *> ordered = getRecordsInOrder();
  RewriteCounts counts{};
  for (const FunctionRecord *record : ordered)
    for (auto [total, count] : llvm::zip(counts, record->counts))
      total += count;

  // Passes that are nested on functions get here in parallel.
  static std::mutex output;
  std::scoped_lock lock(output);
  for (const FunctionRecord *record : ordered) {
    for (const Remark &remark : record->rewrites)
      emit(remark);
    for (const Remark &remark : record->refusals)
      emit(remark);
    if (wanted.keptWrites)
      for (const Remark &remark : record->keptWrites)
        emit(remark);
  }
  StringRef function = getFunctionName(root);
  if (wanted.counts && counts != RewriteCounts{})
    emit(counts, root->getLoc(), function);
  if (!printsReport)
    return;
  raw_ostream &os = llvm::errs();
  os << pass << " report" << (function.empty() ? "" : " on @")
     << makePrintable(function) << '\n';
  printRewrites(os, counts);
  if (explainsKeptWrites)
    printKeptWrites(os, ordered);
}
