//===- CycleOrder.cpp - Number a graph by its cycles ----------------------===//

#include "CycleOrder.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace mlir::memssa;

static constexpr uint32_t kNone = CyclePosition::kNone;

namespace {
/// Searches depth-first and, on finishing a node, collapses into it the nodes
/// below it that lead back to it.
class CycleFinder {
public:
  CycleFinder(uint32_t numNodes,
              function_ref<ArrayRef<uint32_t>(uint32_t)> getSuccessors)
      : getSuccessors(getSuccessors), nodes(numNodes) {
    postorder.reserve(numNodes);
    edges.reserve(2 * static_cast<size_t>(numNodes));
  }

  void search();
  SmallVector<CyclePosition, 16> number();

private:
  struct Node {
    uint32_t preorder = kNone;
    /// The header that it was collapsed into, and a shortcut further up.
    uint32_t header = kNone, leader = kNone;
    /// A list of the edges whose ends meet at this node of the search tree.
    /// Only cycles from here upwards can contain them.
    uint32_t deferred = kNone;
    /// A list of the edges into the node and into what it has absorbed.
    uint32_t incoming = kNone;
    uint32_t size = 1;
    bool isHeader = false, isIrreducible = false;
  };
  struct Edge {
    uint32_t from, to, next;
  };
  struct Frame {
    uint32_t node;
    ArrayRef<uint32_t> successors;
  };

  uint32_t findLeader(uint32_t node);
  void finish(uint32_t node);

  function_ref<ArrayRef<uint32_t>(uint32_t)> getSuccessors;
  SmallVector<Node, 16> nodes;
  SmallVector<Edge, 32> edges;
  SmallVector<uint32_t, 16> postorder, worklist;
};
} // namespace

uint32_t CycleFinder::findLeader(uint32_t node) {
  uint32_t leader = node;
  while (nodes[leader].leader != kNone)
    leader = nodes[leader].leader;
  while (node != leader)
    node = std::exchange(nodes[node].leader, leader);
  return leader;
}

void CycleFinder::search() {
  uint32_t numVisited = 0;
  SmallVector<Frame, 16> stack;
  auto visit = [&](uint32_t node) {
    nodes[node].preorder = numVisited++;
    stack.push_back({node, getSuccessors(node)});
  };
  visit(0);
  while (!stack.empty()) {
    Frame &top = stack.back();
    if (top.successors.empty()) {
      finish(stack.pop_back_val().node);
      continue;
    }
    uint32_t from = top.node, to = top.successors.consume_back();
    auto isAbove = [&](const Frame &frame) {
      return nodes[frame.node].preorder <= nodes[to].preorder;
    };
    uint32_t ancestor =
        isAbove(top) ? from : std::prev(partition_point(stack, isAbove))->node;
    edges.push_back(
        {from, to, std::exchange(nodes[ancestor].deferred, edges.size())});
    if (nodes[to].preorder == kNone)
      visit(to);
  }
}

void CycleFinder::finish(uint32_t node) {
  postorder.push_back(node);
  Node &header = nodes[node];
  for (uint32_t index = header.deferred; index != kNone;) {
    Edge &edge = edges[index];
    uint32_t next = edge.next;
    if (edge.to == node) {
      header.isHeader = true;
      worklist.push_back(edge.from);
    } else {
      uint32_t target = findLeader(edge.to);
      nodes[target].isIrreducible |= target != edge.to;
      edge.next = std::exchange(nodes[target].incoming, index);
    }
    index = next;
  }

  while (!worklist.empty()) {
    uint32_t leader = findLeader(worklist.pop_back_val());
    if (leader == node)
      continue;
    Node &member = nodes[leader];
    member.header = member.leader = node;
    header.size += member.size;
    header.isIrreducible |= member.isIrreducible;
    for (uint32_t i = member.incoming; i != kNone; i = edges[i].next)
      worklist.push_back(edges[i].from);
  }
}

SmallVector<CyclePosition, 16> CycleFinder::number() {
  SmallVector<CyclePosition, 16> order(nodes.size());
  SmallVector<uint32_t, 16> nextInCycle(nodes.size());
  uint32_t nextOutside = 0;
  for (uint32_t index : reverse(postorder)) {
    const Node &node = nodes[index];
    CyclePosition &place = order[index];
    uint32_t &next =
        node.header == kNone ? nextOutside : nextInCycle[node.header];
    place.position = std::exchange(next, next + node.size);
    nextInCycle[index] = place.position + 1;
    if (node.header != kNone)
      place.parent = order[node.header].position;
    if (node.isHeader)
      place.last = place.position + node.size - 1;
    place.isIrreducible = node.isIrreducible;
  }
  return order;
}

SmallVector<CyclePosition, 16> mlir::memssa::computeCycleOrder(
    uint32_t numNodes,
    function_ref<ArrayRef<uint32_t>(uint32_t)> getSuccessors) {
  CycleFinder finder(numNodes, getSuccessors);
  finder.search();
  return finder.number();
}
