// A board can be swept in eight ways. The short side should lie across, and the ends of a path
// should come where no arc can enclose them, and at the very start or finish if they can.

#include "methods/motzkin/course.hpp"

#include <cmath>
#include <numeric>

namespace tilecount::motzkin {
namespace {

constexpr std::int64_t widest = 36;
// Six cells take some 15,000 entries at a time through the second level of the cache.
constexpr std::uint32_t most_columns_in_a_pass = 6;

// Bit 0 mirrors the columns, bit 1 the rows, and bit 2 swaps them. The result starts at 0, 0.
std::vector<Cell> turned(std::vector<Cell> squares, unsigned turn) {
  Cell low{std::numeric_limits<std::int64_t>::max(), std::numeric_limits<std::int64_t>::max()};
  for (Cell& square : squares) {
    if ((turn & 4) != 0) std::swap(square.row, square.column);
    square = {(turn & 2) != 0 ? -square.row : square.row,
              (turn & 1) != 0 ? -square.column : square.column};
    low = {std::min(low.row, square.row), std::min(low.column, square.column)};
  }
  for (Cell& square : squares) square = square - low;
  return squares;
}

// Those of a cut on which so many places may have a line.
double entries_on(std::size_t places, const Patterns& patterns) {
  double entries = 0;
  double masks = 1;
  for (std::size_t lines = 0; lines <= places; ++lines) {
    entries += masks * static_cast<double>(patterns.count(lines));
    masks *= static_cast<double>(places - lines) / static_cast<double>(lines + 1);
  }
  return entries;
}

std::size_t most_lines_at(const Site& site) { return site.sides.left + site.sides.right + 2; }

}  // namespace

std::optional<Course> Course::of(const Task& task, Budget& budget) {
  const LineInstance& lines = *task.instance->lines();
  const Cover& graph = *task.cover(budget);
  const std::vector<Cell> squares = lines.squares();
  std::vector<Course> courses;
  for (unsigned turn = 0; turn < 8; ++turn) {
    Course course;
    course.order = turn < 4 ? "rows" : "columns";
    const std::vector<Cell> own = turned(squares, turn);
    const std::int64_t width = std::ranges::max(own, {}, &Cell::column).column + 1;
    if (width > widest || (!task.order.empty() && task.order != course.order)) continue;
    course.width = static_cast<std::uint32_t>(width);
    course.place_sites(own, lines, graph);
    courses.push_back(std::move(course));
    // A check takes the runner-up.
    std::ranges::stable_sort(courses, {}, &Course::guessed_work);
    courses.resize(std::min<std::size_t>(courses.size(), task.turned ? 2 : 1));
  }
  return courses.empty() ? std::nullopt : std::optional(std::move(courses.back()));
}

void Course::place_sites(const std::vector<Cell>& squares, const LineInstance& lines,
                         const Cover& graph) {
  for (const Cell& square : squares)
    sites.push_back(
        {static_cast<std::uint32_t>(square.row), static_cast<std::uint32_t>(square.column)});
  for (const Weight& weight : graph.weights) weights.index_of(weight);
  for (std::size_t edge = 0; edge < graph.placements.size(); ++edge) {
    auto [early, late] = ends_of(graph, edge);
    if (squares[late] < squares[early]) std::swap(early, late);
    Site& site = sites[early];
    (squares[late].row == squares[early].row ? site.right : site.down) = graph.weight_index(edge);
    if (site.right == barred || site.down == barred) continue;
    site.both = site.right == 0
                    ? site.down
                    : weights.index_of(graph.weights[site.right] * graph.weights[site.down]);
  }
  for (const std::uint32_t end : lines.ends()) sites[end].is_end = true;
  std::ranges::sort(sites, {}, [](const Site& site) { return std::pair(site.row, site.column); });
  count_lines();
  const bool is_path = lines.kind == Lines::Kind::path;
  if (!lines.is_spanning) skipping = weights.index_of(lines.gap());
  if (is_path) first = weights.index_of(lines.gap());
  has_free_end = is_path && lines.ends().size() < 2;
  tells_mates_ = lines.kind != Lines::Kind::cycles;
}

void Course::count_lines() {
  std::uint64_t open = 0;  // the columns in which an edge crosses the cut
  for (Site& site : sites) {
    const std::uint64_t own = std::uint64_t{1} << site.column;
    open &= ~own;
    site.sides = {static_cast<std::size_t>(std::popcount(open & (own - 1))),
                  static_cast<std::size_t>(std::popcount(open >> site.column))};
    if (site.down != barred) open |= own;
  }
}

double Course::guessed_work() const {
  double work = 0;
  double patterns_per_end = 1;
  std::size_t ends = 0;
  for (const Site& site : sites) {
    if (site.is_end) {
      const bool is_on_rim = site.sides.left == 0 || site.sides.right == 0;
      patterns_per_end *= !is_on_rim ? width / 2.0 : ends == 0 ? 2 : 0.5;
      ++ends;
      work += width * std::pow(3, most_lines_at(site));  // for the second table
    }
    work += patterns_per_end * std::pow(3, most_lines_at(site));
  }
  return work;
}

double Course::least_entries() const {
  const auto places = static_cast<double>(
      std::min<std::size_t>(width, most_lines_at(std::ranges::max(sites, {}, most_lines_at))));
  const double masks = std::exp2(width);
  if (!tells_mates_) return masks;
  return masks + std::pow(3, places) / std::pow(places, has_free_end ? 0.5 : 1.5);
}

void Course::complete(const LineInstance& lines, Monitor& monitor) {
  const auto most_lines_from = [&](auto site, bool passes_an_end) {
    std::size_t most = 0;
    for (; site != sites.end() && (std::exchange(passes_an_end, false) || !site->is_end); ++site)
      most = std::max(most, most_lines_at(*site));
    return std::min<std::size_t>(most, width);
  };
  const auto held = [&] {
    return entries_on(width, patterns.back()) + entries_on(width - 1, patterns.back());
  };
  patterns.emplace_back(lines.kind, most_lines_from(sites.begin(), false), lines.ends().size(),
                        monitor);
  entries_held = held();
  const std::uint32_t passes_in_a_row = (width - 1) / most_columns_in_a_pass + 1;
  const auto pass_of = [&](const Site& site) {
    return std::pair(site.row, site.column * passes_in_a_row / width);
  };
  for (auto site = sites.begin(); site != sites.end(); ++site) {
    if (site->is_end) {
      const double before = held();
      patterns.emplace_back(patterns.back(), site->sides, most_lines_from(site, true), monitor);
      entries_held = std::max(entries_held, before + held());
    }
    if (site->is_end || passes.empty() || pass_of(*site) != pass_of(passes.back().sites.front()))
      passes.push_back({{site, site}, &patterns.back(), 0});
    Pass& pass = passes.back();
    pass.sites = {pass.sites.data(), pass.sites.size() + 1};
    const double entries =
        4.0 / 3 * entries_on(std::min<std::size_t>(width, most_lines_at(*site)), patterns.back());
    pass.entries += entries;
    entries_touched += entries;
  }
}

}  // namespace tilecount::motzkin
