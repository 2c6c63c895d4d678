#pragma once

#include <memory>

#include "methods/distribution.hpp"
#include "sweep/diagram.hpp"

namespace tilecount {

/// All tilings of a task in one diagram, each of whose labels stands for some placements.
struct TilingDiagram {
  explicit TilingDiagram(Context& context) : diagram(context), booking(context) {}

  std::uint32_t add_label(std::span<const std::uint32_t> placements);
  [[nodiscard]] Choices choices_of(std::span<const std::uint32_t> labels) const;

  Diagram diagram;
  Diagram::Node root = Diagram::impossible;
  std::vector<std::size_t> label_starts{0};
  Choices label_placements;
  Booking booking;
};

/// How to build one: from the frontier sweep, or from the search's list of all tilings.
struct DiagramPlan {
  Plan plan;
  std::function<std::shared_ptr<const TilingDiagram>()> build;
};

/// The task and context must outlive the plan. The search is absent where it does not apply.
DiagramPlan frontier_diagram(const Task& task, Context& context);
std::optional<DiagramPlan> search_diagram(const Task& task, Context& context);
/// The quicker of those.
DiagramPlan best_diagram(const Task& task, Context& context);

Distribution distribution_of(const DiagramPlan& plan, const Task& task, Context& context);

}  // namespace tilecount
