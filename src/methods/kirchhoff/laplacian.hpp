#pragma once

#include "methods/pfaffian/count.hpp"

namespace tilecount::kirchhoff {

/// Each is one Pfaffian, whose value is the sum of the weights of a graph's spanning trees. The
/// graph must be connected, and have an edge.
pfaffian::Pfaffians laplacian(const Cover& graph, bool turned, Monitor& monitor);
/// This one is larger. The terms that have its i-th entry add up to the trees without the i-th
/// edge.
pfaffian::Pfaffians with_a_row_for_each_edge(const Cover& graph, Monitor& monitor);

}  // namespace tilecount::kirchhoff
