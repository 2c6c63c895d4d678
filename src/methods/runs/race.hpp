#pragma once

#include <string>

#include "methods/runs/finder.hpp"
#include "sweep/diagram.hpp"

namespace tilecount::runs {

struct Outcome {
  Integer ways;
  Diagram::Node node = Diagram::impossible;
};

/// Counts the solutions of a grid, given one. Each of its parts goes to the search and the sweep by
/// turns, or to the one that `method` names. A diagram, if given, gets them all, with the grid's
/// labels. A limit's message gives the lower bound that was proved.
/// A checkpoint, which never goes with a diagram, keeps the parts' counts under the name `record`.
Outcome count_solutions(Grid& grid, Finder& finder, const Values& solution,
                        const std::string& method, const std::string& record, Diagram* diagram,
                        Context& context);

}  // namespace tilecount::runs
