#pragma once

#include <memory>

#include "instance/line_instance.hpp"
#include "methods/backtracking/enumerator.hpp"

namespace tilecount {

/// For paths and loops. Each seed breaks ties in another way. A way that is given as a
/// hint comes first.
std::unique_ptr<Enumerator> cycle_search(const LineInstance& lines, const Cover& graph,
                                         std::uint64_t seed, const Choices& hint);
/// For trees and forests. The graph must outlive it.
std::unique_ptr<Enumerator> forest_search(const LineInstance& lines, const Cover& graph);

}  // namespace tilecount
