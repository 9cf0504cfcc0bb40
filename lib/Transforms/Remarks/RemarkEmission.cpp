//===- RemarkEmission.cpp - To and from MLIR's remark engine --------------===//
//
// The engine's remarks are keys with strings, which a person reads. Each of
// ours also carries its data as an attribute, which `RemarkCollector` reads.
//
//===----------------------------------------------------------------------===//

#include "PassRecord.h"

#include "Support/PrintableText.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Remarks.h"

using namespace mlir;
using namespace mlir::memssa;

using EngineRemark = remark::detail::Remark;
using remark::detail::InFlightRemark;

static remark::RemarkOpts getOptions(StringRef name) {
  return remark::RemarkOpts::name(name).category(kRemarkCategory);
}

/// The engine's filters are private, but it starts no remark that they reject.
static bool withdraw(InFlightRemark probe) {
  bool wasStarted = static_cast<bool>(probe);
  probe = InFlightRemark();
  return wasStarted;
}

WantedRemarks memssa::getWantedRemarks(MLIRContext *context) {
  if (!context->getRemarkEngine())
    return {};
  Location nowhere = UnknownLoc::get(context);
  return {withdraw(remark::analysis(nowhere, getOptions(""))),
          withdraw(remark::passed(nowhere, getOptions(""))),
          withdraw(remark::missed(nowhere, getOptions("")))};
}

//===----------------------------------------------------------------------===//
// Emitting
//===----------------------------------------------------------------------===//

/// The engine keeps only a reference, until it is destroyed if need be.
static StringRef intern(MLIRContext *context, StringRef text) {
  return StringAttr::get(context, text);
}

/// YAML has room only for a plain position. Of an inlined op, this is the one
/// in the callee.
static Location getPosition(Location location) {
  auto range = location->findInstanceOf<FileLineColRange>();
  if (!range)
    return location;
  // LLVM quotes a name with a slash, but not one whose comma would end it
  // early.
  std::string file = makePrintable(range.getFilename());
  if (StringRef(file).contains(',') && !StringRef(file).contains('/'))
    file.insert(0, "./");
  return FileLineColLoc::get(location.getContext(), file, range.getStartLine(),
                             range.getStartColumn());
}

static std::string describe(const Remark::Subject &op, bool withPosition) {
  std::string text;
  llvm::raw_string_ostream os(text);
  os << op.name << (op.callee.empty() ? "" : " @") << op.callee;
  if (auto range = op.location->findInstanceOf<FileLineColRange>();
      range && withPosition)
    os << " at " << range.getFilename().getValue() << ':'
       << range.getStartLine() << ':' << range.getStartColumn();
  return makePrintable(text);
}

static EngineRemark::Arg getArgument(StringRef key, std::string text,
                                     Attribute data) {
  EngineRemark::Arg argument(key, std::move(text));
  argument.attr = data;
  return argument;
}

static Attribute encode(const Remark::Subject &op) {
  Builder builder(op.location.getContext());
  return builder.getArrayAttr({builder.getStringAttr(op.name),
                               builder.getStringAttr(op.callee), op.location});
}

void memssa::emit(const Remark &remark) {
  MLIRContext *context = remark.op.location.getContext();
  InFlightRemark out = (remark.isRewrite ? remark::passed : remark::missed)(
      getPosition(remark.op.location),
      getOptions(remark.name)
          .function(intern(context, makePrintable(remark.function))));
  out << getArgument("Op", describe(remark.op, /*withPosition=*/false),
                     encode(remark.op))
      << getArgument("Reason", remark.reason.str(),
                     StringAttr::get(context, remark.function));
  for (const Remark::Cause &cause : remark.causes)
    out << getArgument(cause.role, describe(cause.op, /*withPosition=*/true),
                       encode(cause.op));
}

void memssa::emit(const RewriteCounts &counts, Location location,
                  StringRef function) {
  InFlightRemark out =
      remark::analysis(getPosition(location),
                       getOptions("Counts").function(intern(
                           location.getContext(), makePrintable(function))));
  for (auto [kind, count] : llvm::enumerate(counts))
    if (count != 0)
      out << EngineRemark::Arg(getName(static_cast<RewriteKind>(kind)), count);
}

//===----------------------------------------------------------------------===//
// Collecting
//===----------------------------------------------------------------------===//

static Remark::Subject decodeSubject(const EngineRemark::Arg &argument) {
  auto parts = cast<ArrayAttr>(argument.getAttribute());
  return {cast<StringAttr>(parts[0]), cast<StringAttr>(parts[1]),
          cast<LocationAttr>(parts[2])};
}

static Remark decode(const EngineRemark &source) {
  MLIRContext *context = source.getLocation().getContext();
  ArrayRef<EngineRemark::Arg> arguments = source.getArgs();
  Remark remark{source.getRemarkType() == llvm::remarks::Type::Passed,
                source.getRemarkName(),
                intern(context, arguments[1].val),
                cast<StringAttr>(arguments[1].getAttribute()),
                decodeSubject(arguments[0]),
                {}};
  for (const EngineRemark::Arg &cause : arguments.drop_front(2))
    remark.causes.push_back({intern(context, cause.key), decodeSubject(cause)});
  return remark;
}

class RemarkCollector::Streamer
    : public remark::detail::MLIRRemarkStreamerBase {
public:
  explicit Streamer(RemarkCollector &owner) : owner(owner) {}

  void streamOptimizationRemark(const EngineRemark &remark) override {
    if (remark.getRemarkType() != llvm::remarks::Type::Analysis)
      return owner.remarks.push_back(decode(remark));
    for (const EngineRemark::Arg &argument : remark.getArgs())
      for (auto [kind, count] : llvm::enumerate(owner.counts))
        if (argument.key == getName(static_cast<RewriteKind>(kind)))
          count += std::stoull(argument.val);
  }

private:
  RemarkCollector &owner;
};

RemarkCollector::RemarkCollector(MLIRContext &context, Options options)
    : context(context) {
  remark::RemarkCategories categories;
  categories.analysis = kRemarkCategory;
  if (options.rewrites)
    categories.passed = kRemarkCategory;
  if (options.keptWrites)
    categories.missed = kRemarkCategory;
  // It opens no file, and so cannot fail.
  (void)remark::enableOptimizationRemarks(
      context, std::make_unique<Streamer>(*this),
      std::make_unique<remark::RemarkEmittingPolicyAll>(), categories);
}

RemarkCollector::~RemarkCollector() { context.setRemarkEngine(nullptr); }
