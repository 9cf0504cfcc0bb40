//===- Casters.h - Records as Python objects ------------------------------===//

#ifndef PYTHON_NATIVE_CASTERS_H
#define PYTHON_NATIVE_CASTERS_H

#include "Records.h"

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

namespace memssa_python {

/// Becomes a `str` even if it is not UTF-8, as the names of files do.
struct Text {
  std::string bytes;
};

inline pybind11::object decode(const std::string &bytes) {
  PyObject *text =
      PyUnicode_DecodeUTF8(bytes.data(), bytes.size(), "surrogateescape");
  if (!text)
    throw pybind11::error_already_set();
  return pybind11::reinterpret_steal<pybind11::object>(text);
}

/// Never released, since the interpreter ends before our statics do.
inline struct {
  pybind11::handle location, diagnostic, op, cause, remark;
} recordClasses;

inline void importRecordClasses() {
  auto get = [](const char *module, const char *name) {
    return pybind11::object(pybind11::module_::import(module).attr(name))
        .release();
  };
  recordClasses = {get("memssa.diagnostics", "Location"),
                   get("memssa.diagnostics", "Diagnostic"),
                   get("memssa.remarks", "Op"), get("memssa.remarks", "Cause"),
                   get("memssa.remarks", "Remark")};
}

template <typename T>
struct RecordCaster {
  static constexpr auto name = pybind11::detail::const_name("object");
  static pybind11::handle cast(const T &record, pybind11::return_value_policy,
                               pybind11::handle) {
    return toPython(record).release();
  }
};

} // namespace memssa_python

#define MEMSSA_RECORD_CASTER(Record)                                           \
  template <>                                                                  \
  struct pybind11::detail::type_caster<memssa_python::Record>                  \
      : memssa_python::RecordCaster<memssa_python::Record> {}
MEMSSA_RECORD_CASTER(Text);
MEMSSA_RECORD_CASTER(Location);
MEMSSA_RECORD_CASTER(Diagnostic);
MEMSSA_RECORD_CASTER(Op);
MEMSSA_RECORD_CASTER(Cause);
MEMSSA_RECORD_CASTER(Remark);
#undef MEMSSA_RECORD_CASTER

namespace memssa_python {

template <typename T>
pybind11::tuple toTuple(const std::vector<T> &records) {
  return pybind11::cast(records);
}

inline pybind11::object toPython(const Text &text) {
  return decode(text.bytes);
}

inline pybind11::object toPython(const Location &location) {
  return recordClasses.location(decode(location.file), location.line,
                                location.column);
}

inline pybind11::object toPython(const Diagnostic &diagnostic) {
  static constexpr const char *severities[] = {"error", "warning", "note",
                                               "remark"};
  return recordClasses.diagnostic(
      severities[diagnostic.severity], decode(diagnostic.message),
      diagnostic.location, toTuple(diagnostic.notes));
}

inline pybind11::object toPython(const Op &op) {
  return recordClasses.op(decode(op.name),
                          op.callee.empty() ? pybind11::object(pybind11::none())
                                            : decode(op.callee),
                          op.location);
}

inline pybind11::object toPython(const Cause &cause) {
  return recordClasses.cause(cause.role, cause.op);
}

inline pybind11::object toPython(const Remark &remark) {
  return recordClasses.remark(remark.isRewrite, remark.name, remark.reason,
                              decode(remark.function), remark.op,
                              toTuple(remark.causes));
}

} // namespace memssa_python

#endif // PYTHON_NATIVE_CASTERS_H
