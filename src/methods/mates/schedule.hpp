#pragma once

#include "instance/line_instance.hpp"

namespace tilecount::mates {

/// When a sweep decides on each edge, and so for how long each cell is on its frontier.
struct Schedule {
  /// A choice is one edge or, in a quotient, an orbit of edges.
  static constexpr std::size_t most_choices = 2;

  static constexpr std::uint32_t never = ~0U;

  struct Step {
    std::uint32_t position;  ///< Of its cell in the order.
    std::uint32_t first_choice;
    std::uint32_t choices;
    std::uint32_t width = 0;  ///< The cells on the frontier after it.
    double states = 0;        ///< A guess at those after it.
  };

  /// In a quotient, the order needs only one cell of each orbit.
  Schedule(const LineInstance& lines, const Cover& graph, const SweepOrder& order);

  [[nodiscard]] std::span<const std::uint32_t> edges_of(std::size_t choice) const {
    return {edges.data() + choice_starts[choice], edges.data() + choice_starts[choice + 1]};
  }
  /// The first step for the cells from this position on.
  [[nodiscard]] std::size_t step_at(std::size_t position) const;

  std::string order_name;
  std::vector<Step> steps;
  std::vector<std::uint32_t> edges;
  std::vector<std::uint32_t> choice_starts{0};
  std::vector<std::uint32_t> cells;  ///< In order, with their orbits.
  /// By cell: the steps of its first and last edge.
  std::vector<std::uint32_t> first_steps;
  std::vector<std::uint32_t> last_steps;
  /// And the step of its last edge but one, if it has that.
  std::vector<std::uint32_t> steps_before_last;

  std::uint32_t width = 0;
  double peak_states = 0;
  double states_in_all = 0;

 private:
  void add_steps(std::uint32_t position, std::size_t first_cell, std::size_t first_choice,
                 const Cover& graph);
  void measure(const LineInstance& lines, const Cover& graph, double orbits_per_cell);
};

}  // namespace tilecount::mates
