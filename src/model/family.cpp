#include "tilecount/family.hpp"

#include <algorithm>

#include "arith/integers.hpp"
#include "lattice/lattice.hpp"
#include "lattice/strip.hpp"
#include "model/family.hpp"
#include "model/problem.hpp"
#include "model/rules/rule.hpp"
#include "model/symmetry.hpp"
#include "model/tile_sets.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

Integer value_at(const Linear& linear, const Integer& n) {
  return static_cast<long>(linear.slope) * n + static_cast<long>(linear.offset);
}

std::uint64_t size_at(const Linear& linear, std::uint64_t n, std::string_view what) {
  const Integer value = value_at(linear, to_integer(n));
  if (value < 0) {
    bad_input(
        "at N = {}, {} would be {}; start later, with --range or --from, or write the family so "
        "that it starts at 0",
        n, what, value.get_str());
  }
  if (value > to_integer(std::uint64_t{1} << 63)) bad_input("at N = {}, {} is above 2^63", n, what);
  return value.get_ui();
}

Board outline_at(const Family& family, std::uint64_t n) {
  std::vector<std::uint64_t> sides;
  sides.reserve(family.sides.size());
  for (const Linear& linear : family.sides) sides.push_back(size_at(linear, n, "a side"));
  if (sides.size() > 3) bad_input("a family has at most three sides");
  if (sides.empty()) return family.base.board;
  const Figure figure = family.figure.value_or(sides.size() == 1 ? Figure::aztec : Figure::box);
  return Board::of_figure(figure, sides, family.base.board.grid());
}

/// Where a block lies, or else the first axis along which it is outside.
struct Located {
  Cell cell;
  std::optional<std::size_t> outside = {};
};

Located locate(const std::array<Linear, 3>& block, std::uint64_t n, const Board& board) {
  Cell cell;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const RowSpan span =
        axis == 1 ? board.span_of_row(cell.row) : RowSpan{0, side_of(board.extent(), axis)};
    const Integer place = value_at(block[axis], to_integer(n));
    if (place == 0 || abs(place) > to_integer(span.length)) return {cell, axis};
    coordinate(cell, axis) =
        span.first_column + Integer(place + (place > 0 ? -1 : to_integer(span.length))).get_si();
  }
  return {cell};
}

// Whether the block, which is outside along this axis now, will be inside for good.
bool comes_inside(const Family& family, const std::array<Linear, 3>& block, std::size_t axis) {
  if (family.figure == Figure::hexagon || family.figure == Figure::triangle) {
    constexpr std::uint64_t large = 20'000;
    return !locate(block, large, outline_at(family, large)).outside;
  }
  const Integer far = Integer(1) << 80;
  Integer length = axis < family.sides.size() ? value_at(family.sides[axis], far) : 1;
  if (family.sides.size() == 1 && (axis < 2 || family.figure == Figure::pyramid))
    length = (family.figure ? 1 : 2) * value_at(family.sides[0], far);
  if (axis == 1) length *= lattice_of(family.base.board).period();
  const Integer place = abs(value_at(block[axis], far));
  return place != 0 && place <= length;
}

Board board_at(const Family& family, std::uint64_t n) {
  Board board = outline_at(family, n).set_wrap(family.base.board.wrap());
  const Extent extent = board.extent();
  for (const std::array<Linear, 3>& block : family.blocks) {
    if (std::min({extent.rows, extent.columns, extent.layers}) == 0) break;
    const auto [cell, outside] = locate(block, n, board);
    if (!outside) {
      board.block(cell);
      continue;
    }
    const Integer place = value_at(block[*outside], to_integer(n));
    if (place != 0 && comes_inside(family, block, *outside)) continue;
    constexpr std::array lines{"row", "column", "layer"};
    bad_input(
        "a --block names the {} {}, which is outside the board at N = {}; count from 1, or from "
        "-1 at the far end",
        lines[*outside], place.get_str(), n);
  }
  return family.layers ? board.stacked(size_at(*family.layers, n, "--layers")) : board;
}

// A member lacks the column N-5 until N is 6; it is not counted from the far side before that.
void place_ends(const Family& family, std::uint64_t n, TilingProblem& member) {
  if (!member.lines) bad_input("--end is for --lines path");
  std::vector<Cell>& ends = member.lines->ends;
  const auto is_to_come = [&](const Linear& place) {
    return place.slope > 0 && value_at(place, to_integer(n)) <= 0;
  };
  bool has_all = true;
  for (const std::array<Linear, 3>& end : family.ends) {
    const auto [cell, outside] = locate(end, n, member.board);
    has_all =
        has_all && !outside && member.board.contains(cell) && std::ranges::none_of(end, is_to_come);
    ends.push_back(cell);
  }
  if (has_all) return;
  ends.clear();
  member.board = Board().set_grid(member.board.grid());
  member.placement_weights.clear();
}

// Rows, columns and layers. Those of a board that does not change are left 0.
std::array<Linear, 3> sides_of(const Family& family) {
  std::array<Linear, 3> sides{};
  std::copy_n(family.sides.begin(), std::min(family.sides.size(), sides.size()), sides.begin());
  if (family.sides.size() == 1) sides[1] = sides[0];
  if (family.layers) sides[2] = *family.layers;
  return sides;
}

// An end that moves with the far side of a box, as in 3,N, is counted from that side.
std::vector<std::array<Linear, 3>> ends_from_their_sides(const Family& family) {
  std::array<Linear, 3> sides = sides_of(family);
  const std::int64_t period = lattice_of(family.base.board).period();
  sides[1] = {period * sides[1].slope, period * sides[1].offset};
  std::vector<std::array<Linear, 3>> ends = family.ends;
  for (std::array<Linear, 3>& end : ends) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const auto [slope, offset] = end[axis];
      if (slope != 0 && slope == sides[axis].slope && offset <= sides[axis].offset)
        end[axis] = {0, offset - sides[axis].offset - 1};
    }
  }
  return ends;
}

// All that may depend on N, in one order for all families that are alike but for their numbers.
std::vector<Linear*> linears_of(Family& family) {
  std::vector<Linear*> all;
  all.reserve(family.sides.size());
  for (Linear& side : family.sides) all.push_back(&side);
  for (std::array<Linear, 3>& block : family.blocks)
    all.insert(all.end(), {block.data(), &block[1], &block[2]});
  for (Family::Limit& limit : family.limits) {
    all.push_back(&limit.least);
    if (limit.most) all.push_back(&*limit.most);
  }
  if (family.layers) all.push_back(&*family.layers);
  for (std::array<Linear, 3>& end : family.ends)
    all.insert(all.end(), {end.data(), &end[1], &end[2]});
  return all;
}

// `free`, with the values that `fixed` has at n for its offsets.
Family with_offsets_of(Family free, Family fixed, std::uint64_t n) {
  const std::vector<Linear*> targets = linears_of(free);
  const std::vector<Linear*> sources = linears_of(fixed);
  if (targets.size() != sources.size())
    bad_input("a table's two families must be alike but for their slopes");
  for (std::size_t i = 0; i < targets.size(); ++i) {
    const Integer offset = value_at(*sources[i], to_integer(n));
    if (!offset.fits_slong_p()) bad_input("at N = {}, a number of the family is above 2^63", n);
    targets[i]->offset = offset.get_si();
  }
  return free;
}

}  // namespace

bool has_ever_longer_tiles(const Family& family, const Scope& scope) {
  const auto is_unbounded = [](const Tile& tile) {
    return has_every_size(tile) && tile.kind != Tile::Kind::squares;
  };
  if (std::ranges::none_of(family.base.tiles, is_unbounded)) return false;
  return family.layers || family.sides.size() > 2 || !suits_walls(family.base, scope.by);
}

Family starting_at(const Family& family, std::uint64_t n) {
  return with_offsets_of(family, family, n);
}

Family TableFamily::row(std::uint64_t n) const { return with_offsets_of(in_k, in_n, n); }
Family TableFamily::column(std::uint64_t k) const { return with_offsets_of(in_n, in_k, k); }

// Two sides alone must grow, and alike. A square member then shows whether a turn swaps them.
bool is_symmetric(const TableFamily& table, const Scope& scope) {
  const Family& family = table.in_n;
  const std::array<Linear, 3> in_n = sides_of(family);
  const std::array<Linear, 3> in_k = sides_of(table.in_k);
  const auto* const one = std::ranges::find_if(in_n, &Linear::slope);
  const auto* const other = std::ranges::find_if(in_k, &Linear::slope);
  if (family.figure || family.sides.size() < 2 || !family.blocks.empty() || !family.ends.empty() ||
      (family.base.lines && !family.base.lines->ends.empty()) || !family.limits.empty() ||
      has_restrictions(family.base) || !family.base.placement_weights.empty() ||
      std::ranges::count(in_n, 0, &Linear::slope) != 2 ||
      std::ranges::count(in_k, 0, &Linear::slope) != 2 || *one != *other || one->slope < 0 ||
      one - in_n.begin() == 2 || other - in_k.begin() == 2) {
    return false;
  }
  constexpr std::uint64_t large = 1'000'003;
  const TilingProblem square = table.row(large).member(large);
  const Extent sides = lattice_of(square.board).in_units(square.board.extent());
  if (square.board.area() == 0 || sides.rows != sides.columns) return false;
  if (std::ranges::any_of(square.tiles, has_every_size) && !suits_walls(square, scope.by))
    return square.tiles.size() == 1 && square.moves != Moves::fixed &&
           square.board.wrap() == Wrap::none;
  const Pieces pieces = Weighing(square, scope).pieces;
  const rules::RuleList all = rules::rules_of(square, pieces);
  return std::ranges::any_of(symmetries_of(square.board, pieces), [&](const Symmetry& symmetry) {
    return symmetry.turn.axes[0].row == 0 && symmetry.turn.axes[0].layer == 0 &&
           symmetry.turn.axes[1].column == 0 && rules::are_kept_by(all, symmetry);
  });
}

TilingProblem Family::member(std::uint64_t n) const {
  TilingProblem problem = base;
  problem.board = board_at(*this, n);
  for (const Limit& limit : limits) {
    if (limit.tile >= problem.tiles.size()) bad_input("a limit is for a tile that is not there");
    Copies& copies = problem.tiles[limit.tile].copies = {size_at(limit.least, n, "a limit")};
    if (limit.most) copies.most = size_at(*limit.most, n, "a limit");
  }
  const bool repeats = problem.period != decltype(problem.period){};
  std::erase_if(problem.placement_weights, [&](const PlacementWeight& line) {
    return std::ranges::any_of(line.cells, [&](const Cell& cell) {
      return repeats ? problem.board.is_flat() && cell.layer != line.cells.front().layer
                     : !problem.board.contains(cell);
    });
  });
  if (!ends.empty()) place_ends(*this, n, problem);
  return problem;
}

std::string why_no_strip(const Family& family) {
  const auto moves = [](const Linear& linear) { return linear.slope != 0; };
  const std::array<Linear, 3> sides = sides_of(family);
  const auto growing = std::ranges::count_if(sides, moves);
  if (family.figure && std::ranges::any_of(family.sides, moves))
    return "only a box that grows is a strip; write one like 6xN";
  if (growing > 1) {
    return "more than one side grows, so this is no strip, and has no linear recurrence; fix all "
           "sides but one, as in 6xN";
  }
  if (growing == 0 || std::ranges::find_if(sides, moves)->slope < 0) {
    return "no side grows with N; write a strip like 6xN";
  }
  if (has_restrictions(family.base) && family.base.up_to_symmetry)
    return "the symmetries of the colours change with the length; leave out --up-to-symmetry";
  if (!family.base.placement_weights.empty()) {
    if (family.base.up_to_symmetry)
      return "the symmetries of --weights change with the length; leave out --up-to-symmetry";
    if (family.base
            .period[static_cast<std::size_t>(std::ranges::find_if(sides, moves) - sides.begin())] ==
        0)
      return "--weights must repeat along a strip; give a --period";
  }
  const auto block_moves = [&](const auto& block) { return std::ranges::any_of(block, moves); };
  const auto limit_moves = [&](const Family::Limit& limit) {
    return moves(limit.least) || moves(limit.most.value_or(Linear{}));
  };
  if (std::ranges::any_of(family.blocks, block_moves)) {
    return "a --block moves with N; count it from an end instead, as in 1,-1";
  }
  if (std::ranges::any_of(ends_from_their_sides(family), block_moves))
    return "an --end moves with N; count it from an end of the strip instead, as in 1,-1";
  return std::ranges::any_of(family.limits, limit_moves) ? "a limit on copies moves with N" : "";
}

std::optional<LongMember> long_member_of(const Family& family, const Scope& scope,
                                         Modulus modulus) {
  if (!why_no_strip(family).empty()) return std::nullopt;
  const std::array<Linear, 3> sides = sides_of(family);
  const auto* const growing = std::ranges::find_if(sides, &Linear::slope);
  const auto axis = static_cast<std::size_t>(growing - sides.begin());
  if (has_ever_longer_tiles(family, scope)) return std::nullopt;
  Family stretched = family;
  stretched.ends = ends_from_their_sides(family);
  (axis == 2 && stretched.layers ? *stretched.layers : stretched.sides[axis]) = {
      0, std::int64_t{1} << 40};
  const TilingProblem member = stretched.member(0);
  Weighing weighing(member, scope);
  Task task = task_of(member, weighing, modulus);
  const std::shared_ptr<const Slices> slices = task.instance->slices();
  if (!slices || longest_axis(member.board) != axis || !slices->has_short_strip()) {
    return std::nullopt;
  }
  // A shorter strip may lack a block, have other symmetries or, as one layer, be flat.
  std::uint64_t settled = axis == 2 ? 2 : 0;
  if (task.up_to_symmetry)
    settled = std::max(settled, slices->breadth() + 4 * slices->margin() + 1);
  if (std::ranges::any_of(member.tiles, has_every_size))
    settled = std::max(settled, slices->breadth());
  task.series = {*growing, std::max(settled, 2 * slices->margin())};
  return LongMember{std::move(weighing), std::move(task)};
}

}  // namespace tilecount
