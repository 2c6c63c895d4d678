#pragma once

#include <string>
#include <vector>

#include "tilecount/graph.hpp"

namespace tilecount {

/// Sentences for the user, where a file that was read as this graph may have meant another.
std::vector<std::string> notes_on(const EdgeList& graph, const std::string& source);

}  // namespace tilecount
