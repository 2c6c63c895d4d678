#include "model/rules/variables.hpp"

#include <algorithm>

#include "lattice/lattice.hpp"
#include "lattice/seams.hpp"

namespace tilecount::rules {

Variables::Variables(Board cells) : board(std::move(cells)), index_(board) {
  positions = index_.cells();
  if (board.graph() == nullptr) return;
  adjacent_.resize(board.graph()->vertices.size());
  for (const auto& [one, other] : board.graph()->edges) {
    adjacent_[one].push_back(other);
    adjacent_[other].push_back(one);
  }
  for (std::vector<std::uint32_t>& vertices : adjacent_) {
    std::ranges::sort(vertices);
    vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
  }
}

std::optional<std::uint32_t> Variables::at(const Cell& position) const {
  return index_.find(fold(position, board).cell);
}

std::vector<Cell> Variables::neighbours_of(std::uint32_t cell) const {
  const Cell& position = positions[cell];
  std::vector<Cell> found;
  for (const Cell& step : lattice_of(board).kind_of(position).steps) {
    const bool is_a_way = step.layer == 0 ? board.graph() == nullptr : !board.is_flat();
    if (is_a_way && at(position + step)) found.push_back(position + step);
  }
  if (board.graph() == nullptr) return found;
  for (const std::uint32_t vertex : adjacent_[static_cast<std::size_t>(position.row)])
    found.push_back({vertex, 0, position.layer});
  return found;
}

std::optional<Variables::Link> Variables::link_between(const Cell& one, const Cell& other) const {
  const std::optional<std::uint32_t> from = at(one);
  const std::optional<std::uint32_t> to = at(other);
  if (!from || !to) return std::nullopt;
  const auto step_from = [&](const Cell& start, const Cell& end) {
    Cell step = end - start;
    if (fold(start, board).flipped) step.row = -step.row;
    return step;
  };
  return std::ranges::min(Link{*from, *to, step_from(one, other)},
                          Link{*to, *from, step_from(other, one)}, {},
                          [](const Link& link) { return std::pair(link.from, link.step); });
}

std::optional<std::uint32_t> Variables::find_link(const Cell& one, const Cell& other) const {
  const std::optional<Link> wanted = links.empty() ? std::nullopt : link_between(one, other);
  if (!wanted) return std::nullopt;
  for (const std::uint32_t link : links_from_[wanted->from]) {
    if (links[link].step == wanted->step) return cells() + link;
  }
  return std::nullopt;
}

std::optional<std::uint32_t> Variables::link(const Cell& one, const Cell& other) {
  if (const std::optional<std::uint32_t> known = find_link(one, other)) return known;
  const std::optional<Link> wanted = link_between(one, other);
  if (!wanted) return std::nullopt;
  links_from_.resize(cells());
  links_from_[wanted->from].push_back(static_cast<std::uint32_t>(links.size()));
  links.push_back(*wanted);
  return cells() + links_from_[wanted->from].back();
}

}  // namespace tilecount::rules
