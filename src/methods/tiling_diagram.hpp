#pragma once

#include <memory>

#include "methods/method.hpp"
#include "sweep/diagram.hpp"

namespace tilecount {

/// All tilings of a task in one diagram, each of whose labels stands for some placements.
struct TilingDiagram {
  /// A weight's sign is dropped.
  TilingDiagram(const Task& task, Resources& resources);

  /// It weighs `more` times as much as its placements do.
  std::uint32_t add_label(std::span<const std::uint32_t> placements, const Weight& more = {});
  [[nodiscard]] Choices choices_of(std::span<const std::uint32_t> labels) const;

  std::shared_ptr<const Cover> cover;  ///< Null in a plain task.
  Diagram diagram;
  Diagram::Node root = Diagram::impossible;
  std::vector<std::size_t> label_starts{0};
  Choices label_placements;
  WeightTable weights;
  std::vector<std::uint32_t> label_weights;
  Booking booking;
};

using OnTiling = std::function<void(const Choices&)>;

/// The diagram of the tilings that `list` gives, one by one.
std::shared_ptr<const TilingDiagram> diagram_of_list(
    const std::function<void(const OnTiling&)>& list, const Task& task, Resources& resources);

/// A method that can build the diagram can thereby draw samples, find odds and list the tilings.
/// The task and the resources must outlive the offer.
Offer offer_from_diagram(Plan plan,
                         const std::function<std::shared_ptr<const TilingDiagram>()>& build,
                         const Task& task, Resources& resources);

}  // namespace tilecount
