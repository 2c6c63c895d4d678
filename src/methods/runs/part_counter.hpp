#pragma once

#include <unordered_map>

#include "methods/runs/finder.hpp"
#include "methods/runs/parts.hpp"
#include "sweep/diagram.hpp"

namespace tilecount::runs {

/// Counts a part by setting its first cell both ways, and counting the parts that are left. It
/// remembers each part, and enters only those known to have a solution.
class PartCounter {
 public:
  /// The deepest search that the stack has room for. A cell may take a step for each colour.
  static constexpr std::size_t most_cells = 5000;

  struct Tally {
    Integer ways;  ///< Only a lower bound unless it is complete.
    bool is_complete = true;
    Diagram::Node node = Diagram::impossible;
  };

  /// A diagram, if given, gets all solutions, with the grid's labels.
  PartCounter(Grid& grid, Finder& finder, Diagram* diagram, Resources& resources)
      : grid_(grid), finder_(finder), diagram_(diagram), splitter_(grid), booking_(resources) {}

  /// `solution` has one for the part, before and after. Stops once the finder's work passes
  /// `limit`; a later call soon gets back to that place.
  Tally count(const Part& part, Values& solution, double limit);

 private:
  Tally count_branch(const Part& part, Value value, Values& solution, double limit);
  void remember(const Part& part, const Tally& tally);

  Grid& grid_;
  Finder& finder_;
  Diagram* diagram_;
  Splitter splitter_;
  Booking booking_;
  std::size_t bytes_ = 0;
  std::unordered_map<std::string, Tally> known_;
};

}  // namespace tilecount::runs
