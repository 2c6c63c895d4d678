// Colours and givens only take placements away. A given piece stays in the cover, as the one
// placement on its cells, so that limits, weights and rules all see it as they see any other.

#include "model/restrictions.hpp"

#include <cctype>
#include <set>

#include "lattice/describe.hpp"
#include "lattice/seams.hpp"
#include "model/symmetry.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

// `solve` shows a piece by the capital of its name.
bool is_called(const Piece& piece, const std::string& label) {
  return std::ranges::any_of(piece.names, [&](const std::string& name) {
    return name == label || (label.size() == 1 && !name.empty() &&
                             std::toupper(static_cast<unsigned char>(name[0])) == label[0]);
  });
}

// A tile that is not connected shows as several patches, so those of each letter are also joined.
std::map<std::string, PlacedTile> joined_by_letter(const std::vector<PlacedTile>& patches,
                                                   const Board& board) {
  std::map<std::string, PlacedTile> joined;
  for (const auto& [letter, cells, unwrapped] : patches) {
    if (cells.empty()) bad_input("--given: a piece has no cells");
    for (const Cell& cell : cells) {
      if (!board.contains(cell))
        bad_input("--given: the piece {} lies off the board or on a block, at row {}, column {}",
                  letter, cell.row + 1, counted_in_row(cell, board).column + 1);
      joined[letter].cells.push_back(cell);
    }
    joined[letter].tile = letter;
  }
  return joined;
}

bool is_even(const Cell& cell) { return ((cell.row ^ cell.column ^ cell.layer) & 1) == 0; }

void require_colourable(const TilingProblem& problem) {
  if (problem.colours == BoardColours()) return;
  const Board& board = problem.board;
  if (board.cell_names() != nullptr)
    bad_input("colours are for grids, not for {}", describe(board));
  if (!problem.colours.checker.empty() &&
      (lattice_of(board).is_sheared() || board.grid() == Grid::ball))
    bad_input("--board-colours checker is for square cells");
}

}  // namespace

char32_t colour_at(const Cell& cell, const BoardColours& colours) {
  if (const auto own = colours.cells.find(cell); own != colours.cells.end()) return own->second;
  const std::size_t parity = is_even(cell) ? 0 : 1;
  return parity < colours.checker.size() ? colours.checker[parity] : 0;
}

Restrictions::Restrictions(const TilingProblem& problem, const Pieces& pieces, const Scope& scope)
    : board_(problem.board),
      colours_(problem.colours),
      are_twins_alike_(problem.tile_weights.empty() && problem.placement_weights.empty() &&
                       !problem.most && !problem.fewest && !scope.by &&
                       problem.rules.apart.empty()),
      copies_(pieces.size()) {
  require_colourable(problem);
  std::vector<Reading> readings = readings_of(problem.given, pieces);
  // A patch that may be any of some twins must not take one that another patch names.
  std::ranges::stable_partition(readings, &Reading::is_by_name);
  for (const Reading& reading : readings) add_given(reading.patch, reading.pieces, pieces);
}

std::vector<Restrictions::Reading> Restrictions::readings_of(const std::vector<PlacedTile>& patches,
                                                             const Pieces& pieces) const {
  const PlacementFinder finder(board_);
  std::map<std::string, Reading> wholes;
  for (const auto& [letter, whole] : joined_by_letter(patches, board_))
    wholes[letter] = reading_of(whole, pieces, finder);
  std::vector<Reading> readings;
  std::set<std::string> laid_whole;
  for (const PlacedTile& patch : patches) {
    if (laid_whole.contains(patch.tile)) continue;
    const Reading alone = reading_of(patch, pieces, finder);
    const Reading& whole = wholes.at(patch.tile);
    const bool is_name =
        std::ranges::count_if(patch.tile, [](unsigned char byte) { return byte < 128; }) > 1 &&
        board_.cell_names() == nullptr;
    if ((alone.pieces.empty() && whole.pieces.empty()) ||
        (is_name && !alone.is_by_name && !whole.is_by_name)) {
      bad_input("--given: the patch {} at {} is no piece that can lie there{}", patch.tile,
                describe(patch.cells.front(), board_),
                colours_ == BoardColours() ? "; pieces that touch need different letters"
                                           : ", with its colours");
    }
    const bool may_be_either = !alone.pieces.empty() && !whole.pieces.empty() &&
                               whole.patch.cells.size() > patch.cells.size();
    if (may_be_either && !alone.is_by_name && !whole.is_by_name) {
      bad_input(
          "--given: the patch {} at {} may be {}, or part of {}; write the capital of its name",
          patch.tile, describe(patch.cells.front(), board_), pieces[alone.pieces[0]].name(),
          pieces[whole.pieces[0]].name());
    }
    const bool is_whole = alone.pieces.empty() || (may_be_either && !alone.is_by_name);
    readings.push_back(is_whole ? whole : alone);
    if (is_whole) laid_whole.insert(patch.tile);
  }
  return readings;
}

bool Restrictions::match(const Piece& piece, const Shape& shape,
                         const std::vector<Cell>& under) const {
  if (piece.colourings.empty()) return true;
  const auto agree = [&](char32_t own, const Cell& cell) {
    const char32_t below = colour_at(cell, colours_);
    return own == 0 || below == 0 || own == below;
  };
  for (auto each = piece.colourings.lower_bound({shape, {}});
       each != piece.colourings.end() && each->first == shape; ++each) {
    if (std::ranges::equal(each->second, under, agree)) return true;
  }
  return false;
}

Restrictions::Reading Restrictions::reading_of(const PlacedTile& patch, const Pieces& pieces,
                                               const PlacementFinder& finder) const {
  std::vector<std::uint32_t> found;
  for (std::uint32_t piece = 0; piece < pieces.size(); ++piece) {
    const auto matches = [&](std::vector<Cell> cells) {
      const Shape shape = to_shape(cells, lattice_of(board_).period());
      for (Cell& cell : cells) cell = fold(cell, board_).cell;
      return match(pieces[piece], shape, cells);
    };
    if (!pieces[piece].is_gap &&
        std::ranges::any_of(finder.on(patch.cells, pieces[piece], false), matches))
      found.push_back(piece);
  }
  const auto is_other = [&](std::uint32_t piece) { return !is_called(pieces[piece], patch.tile); };
  const bool is_by_name = !std::ranges::all_of(found, is_other);
  if (is_by_name) std::erase_if(found, is_other);
  const auto differs = [&](std::uint32_t piece) { return pieces[piece].name() != patch.tile; };
  if (!std::ranges::all_of(found, differs)) std::erase_if(found, differs);
  return {patch, std::move(found), is_by_name};
}

void Restrictions::add_given(const PlacedTile& patch, std::vector<std::uint32_t> candidates,
                             const Pieces& pieces) {
  const std::string place = describe(patch.cells.front(), board_);
  const Piece& first = pieces[candidates.front()];
  const auto is_used_up = [&](std::uint32_t piece) {
    return pieces[piece].copies.most == copies_[piece];
  };
  std::erase_if(candidates, is_used_up);
  if (candidates.empty())
    bad_input("--given: the {} at {} is one too many, as the limit is {}", first.name(), place,
              first.copies.most.value_or(0));
  // It makes no difference which of some single twins is taken.
  const Piece& chosen = pieces[candidates.front()];
  for (const std::uint32_t other : std::span(candidates).subspan(1)) {
    const Piece& twin = pieces[other];
    if (are_twins_alike_ && twin.copies.most == 1 && twin.copies == chosen.copies &&
        twin.orientations == chosen.orientations && twin.colourings == chosen.colourings)
      continue;
    bad_input(
        "--given: the patch {0} at {1} may be {2} or {3}; say which below the board, in a line "
        "like '{0}: {2}'",
        patch.tile, place, chosen.name(), twin.name());
  }
  ++copies_[candidates.front()];
  for (const Cell& cell : patch.cells) {
    if (!owners_.try_emplace(cell, givens_.size()).second)
      bad_input("--given: two pieces lie on {}", describe(cell, board_));
  }
  givens_.push_back({candidates.front(), patch.cells});
  std::sort(givens_.back().cells.begin(), givens_.back().cells.end());
}

void Restrictions::drop_others(Cover& cover, const Pieces& pieces,
                               const std::vector<Cell>& positions) const {
  std::vector<Cell> under;
  cover.drop_placements([&](std::size_t index) {
    const Placement& placement = cover.placements[index];
    const Piece& piece = pieces[placement.piece];
    under.clear();
    for (const std::uint32_t cell : cover.cells_of(placement)) under.push_back(positions[cell]);
    const auto met =
        std::ranges::find_if(under, [&](const Cell& cell) { return owners_.contains(cell); });
    if (met != under.end()) {
      const Given& given = givens_[owners_.at(*met)];
      if (given.piece != placement.piece || !std::ranges::is_permutation(given.cells, under))
        return true;
    }
    return !match(piece, piece.orientations[placement.orientation], under);
  });
}

bool Restrictions::are_kept_by(const Symmetry& symmetry) const {
  const auto keeps_colour = [&](const Cell& cell) {
    return colour_at(symmetry(cell), colours_) == colour_at(cell, colours_);
  };
  const auto has_image = [&](const Given& given) {
    const auto image = owners_.find(symmetry(given.cells.front()));
    return image != owners_.end() && givens_[image->second].piece == symmetry.pieces[given.piece] &&
           std::ranges::is_permutation(given.cells, givens_[image->second].cells, {},
                                       std::cref(symmetry));
  };
  return (colours_.checker.empty() || is_even(symmetry({}))) &&
         std::ranges::all_of(colours_.cells,
                             [&](const auto& each) { return keeps_colour(each.first); }) &&
         std::ranges::all_of(givens_, has_image);
}

void restrict(Pieces& pieces, const TilingProblem& problem, const Scope& scope) {
  if (!has_restrictions(problem)) return;
  if (are_symbols(pieces)) bad_input("colours and given pieces are for tiles, not for symbols");
  if (problem.board.exact_cover() != nullptr)
    bad_input("colours and given pieces are for tiles, and an exact cover has none");
  const auto restrictions = std::make_shared<const Restrictions>(problem, pieces, scope);
  for (Piece& piece : pieces) piece.restrictions = restrictions;
}

}  // namespace tilecount
