// The cells come in order, and each brings the edges that no earlier one did. Under a symmetry, a
// cell comes with its images, and an edge is taken or left together with its own.

#include "methods/mates/schedule.hpp"

#include <cmath>

namespace tilecount::mates {
namespace {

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
      last_steps(graph.cells, never),
      steps_before_last(graph.cells, never) {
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
  measure(lines, graph, orbits / static_cast<double>(graph.cells));
}

void Schedule::add_steps(std::uint32_t position, std::size_t first_cell, std::size_t first_choice,
                         const Cover& graph) {
  const auto touch = [&](std::uint32_t cell) {
    steps_before_last[cell] = std::exchange(last_steps[cell], steps.size() - 1);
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

// Each cell on the frontier multiplies the states, as it does in the plane, where they are Motzkin
// or Catalan numbers. Crossing edges make for more.
void Schedule::measure(const LineInstance& lines, const Cover& graph, double orbits_per_cell) {
  std::vector<std::uint32_t> edges_left(graph.cells);
  for (const std::uint32_t cell : graph.covered) ++edges_left[cell];
  std::vector<std::uint32_t> edges_done(graph.cells);
  const bool has_mates = lines.kind != Lines::Kind::cycles;
  const auto bits_of = [&](std::uint32_t cell) {
    if (edges_done[cell] == 0 || edges_left[cell] == 0) return 0.0;
    if (lines.branches()) return 2.0;
    const bool tells_bare_from_full = edges_done[cell] > 1 && edges_left[cell] > 1;
    return std::log2((has_mates ? 3 : 2) + (tells_bare_from_full ? 1 : 0));
  };
  double bits = 0;
  std::uint32_t open = 0;
  for (Step& step : steps) {
    for (std::size_t dart = 2 * std::size_t{choice_starts[step.first_choice]};
         dart < 2 * std::size_t{choice_starts[step.first_choice + step.choices]}; ++dart) {
      const std::uint32_t cell = ends_of(graph, edges[dart / 2])[dart % 2];
      bits -= bits_of(cell);
      open += edges_done[cell]++ == 0 ? 1 : 0;
      open -= --edges_left[cell] == 0 ? 1 : 0;
      bits += bits_of(cell);
    }
    constexpr double most_bits = 600;
    step.width = open;
    step.states = std::exp2(std::min(bits * orbits_per_cell, most_bits));
    if (has_mates)
      step.states *= (lines.branches() ? 1 : 4) / std::pow(open * orbits_per_cell + 1, 1.5);
    width = std::max(width, open);
    peak_states = std::max(peak_states, step.states);
    states_in_all += step.states;
  }
}

std::size_t Schedule::step_at(std::size_t position) const {
  return static_cast<std::size_t>(std::ranges::lower_bound(steps, position, {}, &Step::position) -
                                  steps.begin());
}

}  // namespace tilecount::mates
