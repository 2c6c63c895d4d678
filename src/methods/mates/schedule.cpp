// The cells come in order, and each brings the edges that no earlier one did. Under a symmetry, a
// cell comes with its images, and an edge is taken or left together with its own.

#include "methods/mates/schedule.hpp"

#include <cmath>

namespace tilecount::mates {
namespace {

constexpr std::uint32_t never = ~0U;

// Adds the members of its orbit, unless they have come already.
bool add_orbit(std::uint32_t member, const Permutation& images, std::vector<bool>& has_come,
               std::vector<std::uint32_t>& list) {
  const bool is_new = !has_come[member];
  for (; !has_come[member]; member = images.empty() ? member : images[member]) {
    has_come[member] = true;
    list.push_back(member);
  }
  return is_new;
}

}  // namespace

Schedule::Schedule(const LineInstance& lines, const Cover& graph, const SweepOrder& order)
    : order_name(order.name),
      first_steps(graph.cells, never),
      last_steps(graph.cells),
      kind_(lines.kind) {
  const std::optional<Automorphism> symmetry = lines.fixed_by(graph);
  const Permutation cell_images = symmetry ? symmetry->cells() : Permutation();
  const Permutation edge_images = symmetry ? symmetry->placements() : Permutation();
  const Lists edges_at = placements_by_cell(graph);
  std::vector<bool> has_cell(graph.cells);
  std::vector<bool> has_edge(graph.placements.size());
  double orbits = 0;
  for (std::uint32_t position = 0; position < order.cells.size(); ++position) {
    const std::size_t first_cell = cells.size();
    const std::size_t first_choice = choice_starts.size() - 1;
    if (!add_orbit(order.cells[position], cell_images, has_cell, cells)) continue;
    ++orbits;
    for (const std::uint32_t edge : edges_at[order.cells[position]]) {
      if (add_orbit(edge, edge_images, has_edge, edges))
        choice_starts.push_back(static_cast<std::uint32_t>(edges.size()));
    }
    add_steps(position, first_cell, first_choice, graph);
  }
  orbits_per_cell_ = orbits / static_cast<double>(graph.cells);
  measure();
}

void Schedule::add_steps(std::uint32_t position, std::size_t first_cell, std::size_t first_choice,
                         const Cover& graph) {
  const auto touch = [&](std::uint32_t cell) {
    last_steps[cell] = static_cast<std::uint32_t>(steps.size() - 1);
    first_steps[cell] = std::min(first_steps[cell], last_steps[cell]);
  };
  for (std::size_t choice = first_choice; choice + 1 < choice_starts.size(); ++choice) {
    if ((choice - first_choice) % most_choices == 0)
      steps.push_back({position, static_cast<std::uint32_t>(choice), 0});
    ++steps.back().choices;
    for (const std::uint32_t edge : edges_of(choice))
      std::ranges::for_each(ends_of(graph, edge), touch);
  }
  if (first_steps[cells[first_cell]] != never) return;
  steps.push_back({position, 0, 0});
  std::ranges::for_each(std::span(cells).subspan(first_cell), touch);
}

void Schedule::measure() {
  std::vector<int> changes(steps.size());
  for (const std::uint32_t step : first_steps) ++changes[step];
  for (const std::uint32_t step : last_steps) --changes[step];
  int open = 0;
  for (std::size_t step = 0; step < steps.size(); ++step) {
    steps[step].width = static_cast<std::uint32_t>(open += changes[step]);
    width = std::max(width, steps[step].width);
    peak_states = std::max(peak_states, states_after(step));
    states_in_all += states_after(step);
  }
}

std::size_t Schedule::step_at(std::size_t position) const {
  return static_cast<std::size_t>(std::ranges::lower_bound(steps, position, {}, &Step::position) -
                                  steps.begin());
}

// As in the plane, where they are Motzkin or Catalan numbers. Crossing edges make for more.
double Schedule::states_after(std::size_t step) const {
  constexpr double beyond_any_machine = 400;
  const double free = std::min(steps[step].width * orbits_per_cell_, beyond_any_machine);
  if (kind_ == Lines::Kind::cycles) return std::exp2(free);
  const bool branches = kind_ == Lines::Kind::tree || kind_ == Lines::Kind::forest;
  return (branches ? std::pow(4, free) : 4 * std::pow(3, free)) / std::pow(free + 1, 1.5);
}

}  // namespace tilecount::mates
