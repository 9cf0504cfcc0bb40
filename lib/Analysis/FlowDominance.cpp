//===- FlowDominance.cpp - Dominance between segments ---------------------===//

#include "memssa/Analysis/FlowDominance.h"

#include "llvm/Support/GenericDomTreeConstruction.h"

using namespace mlir;
using namespace mlir::memssa;

namespace {
struct Vertex;

/// A flow graph in the form that LLVM's dominator tree expects.
struct Graph {
  Vertex &front() { return vertices.front(); }

  const FlowGraph &flow;
  std::vector<Vertex> vertices;
};

struct Vertex {
  Graph *getParent() const { return graph; }
  SegmentId getId() const { return this - graph->vertices.data(); }
  void printAsOperand(raw_ostream &os, bool) const { os << getId(); }

  Graph *graph;
};

struct ToVertex {
  Vertex *operator()(SegmentId id) const { return first + id; }
  Vertex *first;
};

// NOLINTBEGIN(readability-identifier-naming)
template <ArrayRef<SegmentId> Segment::*Edges>
struct VertexTraits {
  using NodeRef = Vertex *;
  using ChildIteratorType = llvm::mapped_iterator<const SegmentId *, ToVertex>;
  static ArrayRef<SegmentId> getEdges(NodeRef node) {
    return node->graph->flow[node->getId()].*Edges;
  }
  static ChildIteratorType child_begin(NodeRef node) {
    return {getEdges(node).begin(), {node->graph->vertices.data()}};
  }
  static ChildIteratorType child_end(NodeRef node) {
    return {getEdges(node).end(), {node->graph->vertices.data()}};
  }
  static unsigned getNumber(const Vertex *node) { return node->getId(); }
};
// NOLINTEND(readability-identifier-naming)
} // namespace

template <>
struct llvm::GraphTraits<Vertex *> : VertexTraits<&Segment::successors> {};
template <>
struct llvm::GraphTraits<const Vertex *> : VertexTraits<&Segment::successors> {
};
template <>
struct llvm::GraphTraits<llvm::Inverse<Vertex *>>
    : VertexTraits<&Segment::predecessors> {};
template <>
struct llvm::GraphTraits<Graph *> : GraphTraits<Vertex *> {
  // NOLINTBEGIN(readability-identifier-naming)
  using nodes_iterator = pointer_iterator<std::vector<Vertex>::iterator>;
  static nodes_iterator nodes_begin(Graph *graph) {
    return nodes_iterator(graph->vertices.begin());
  }
  static nodes_iterator nodes_end(Graph *graph) {
    return nodes_iterator(graph->vertices.end());
  }
  // NOLINTEND(readability-identifier-naming)
  static NodeRef getEntryNode(Graph *graph) { return &graph->front(); }
  static unsigned getMaxNumber(Graph *graph) { return graph->vertices.size(); }
  static unsigned getNumberEpoch(Graph *) { return 0; }
};

FlowDominance::FlowDominance(const FlowGraph &flow) : nodes(flow.size()) {
  if (flow.size() == 1)
    return;
  Graph graph{flow, {}};
  graph.vertices.assign(flow.size(), {&graph});
  llvm::DomTreeBase<Vertex> tree;
  tree.recalculate(graph);
  tree.updateDFSNumbers();
  for (auto [vertex, node] : llvm::zip(graph.vertices, nodes)) {
    const llvm::DomTreeNodeBase<Vertex> *entry = tree.getNode(&vertex);
    node = {entry->getIDom() ? entry->getIDom()->getBlock()->getId()
                             : kNoSegment,
            entry->getDFSNumIn(), entry->getDFSNumOut()};
  }
}
