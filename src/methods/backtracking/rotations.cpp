// Posa's rotations. A path grows at its head for as long as it can. Then the head is joined to a
// neighbour on the path, and that cell's next edge is cut, which gives a path of the same cells
// with another head. Heads so wander to the cells that were missed, however early that was, where
// backtracking would have to undo all that came since.

#include "methods/backtracking/rotations.hpp"

namespace tilecount {

Rotations::Rotations(const LineInstance& lines, const Cover& graph)
    : graph_(graph),
      edges_(placements_by_cell(graph)),
      is_closed_(lines.kind == Lines::Kind::cycle),
      ends_(lines.ends()),
      patience_(20 * graph.cells) {
  for (std::uint32_t cell = 0; cell < graph.cells && ends_.size() < 2; ++cell) {
    if (edges_[cell].size() == 1 && std::ranges::count(ends_, cell) == 0) ends_.push_back(cell);
  }
}

void Rotations::restart() {
  path_ = {ends_.empty() ? static_cast<std::uint32_t>(dice_.below(std::uint64_t{graph_.cells}))
                         : ends_.front()};
  places_.assign(graph_.cells, absent);
  places_[path_.front()] = 0;
  moves_left_ = patience_ += patience_ / 4;
}

// A new cell with the fewest new neighbours, or else any. The last end waits until the others are
// in.
std::uint32_t Rotations::choose_neighbour() {
  const auto is_new = [&](std::uint32_t cell) { return places_[cell] == absent; };
  std::tuple<std::ptrdiff_t, std::uint64_t, std::uint32_t> best{absent + 1L, 0, path_.back()};
  for (const std::uint32_t edge : edges_[path_.back()]) {
    const std::uint32_t cell = across(graph_, edge, path_.back());
    if (ends_.size() == 2 && cell == ends_.back() && path_.size() + 1 < graph_.cells) continue;
    const auto leads_on = [&](std::uint32_t next) { return is_new(across(graph_, next, cell)); };
    best = std::min(best, {is_new(cell) ? std::ranges::count_if(edges_[cell], leads_on) : absent,
                           dice_.word(), cell});
  }
  return std::get<2>(best);
}

void Rotations::reverse_from(std::size_t place) {
  std::ranges::reverse(std::span(path_).subspan(place));
  for (; place < path_.size(); ++place) places_[path_[place]] = static_cast<std::uint32_t>(place);
}

std::optional<std::uint32_t> Rotations::edge_between(std::uint32_t one, std::uint32_t other) const {
  for (const std::uint32_t edge : edges_[one]) {
    if (across(graph_, edge, one) == other) return edge;
  }
  return std::nullopt;
}

std::optional<Choices> Rotations::finished_way() const {
  if (path_.size() < graph_.cells || (is_closed_ && !edge_between(path_.back(), path_.front())))
    return std::nullopt;
  Choices edges;
  for (std::size_t i = is_closed_ ? 0 : 1; i < path_.size(); ++i)
    edges.push_back(edge_between(path_[i], path_[(i == 0 ? path_.size() : i) - 1]).value());
  return edges;
}

std::optional<Choices> Rotations::run(std::uint64_t work) {
  for (std::uint64_t done = 0; done < work; done += 50) {
    if (moves_left_-- == 0) restart();
    constexpr std::uint64_t moves_at_one_end = 64;
    if (ends_.empty() && dice_.below(moves_at_one_end) == 0) reverse_from(0);
    const std::uint32_t cell = choose_neighbour();
    if (places_[cell] == absent) {
      places_[cell] = static_cast<std::uint32_t>(path_.size());
      path_.push_back(cell);
    } else {
      done += path_.size() - places_[cell];
      reverse_from(places_[cell] + 1);
    }
    if (std::optional<Choices> way = finished_way()) return way;
  }
  return std::nullopt;
}

}  // namespace tilecount
