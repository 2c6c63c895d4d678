#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "methods/determinant/graph.hpp"
#include "runtime/monitor.hpp"

namespace tilecount::determinant {

/// One domino tiling, as each cell's partner; absent if there is none.
/// The graph must have as many white cells as black ones. If there is none, `crowded` gets
/// cells of one colour that have one neighbour fewer than their number.
std::optional<std::vector<std::uint32_t>> find_tiling(
    const Graph& graph, Monitor& monitor, std::vector<std::uint32_t>* crowded = nullptr);

}  // namespace tilecount::determinant
