#pragma once

#include <memory>
#include <span>
#include <variant>

#include "tilecount/draw.hpp"
#include "tilecount/family.hpp"
#include "tilecount/parse.hpp"

namespace tilecount {

/// A strip that is too long to be a board.
struct FarMember {
  Family family;
  Integer n;
};

struct ClueGrid {
  AnyNonogram puzzle;
  Filling picture = {};  ///< From which the clues were taken, if they were.
};

using Problem = std::variant<TilingProblem, ClueGrid, Family, TableFamily, FarMember>;
using SharedProblem = std::shared_ptr<const Problem>;

/// The notes say why.
struct NoWay : Provenance {
  std::vector<Cell> marked = {};  ///< As in TilingSolution.
};

/// Whether the tiling just given is the only one.
struct Uniqueness {
  bool is_unique;
};

/// The result's problem itself, with its givens and without its answer.
struct Puzzle {};

/// One piece of the answer to a request: a count, a term, a way. The command prints it, and Python
/// turns it into its own values.
struct Result {
  using Value = std::variant<Plan, Count, CountsByCopies, Recurrence, Growth, Tiling, Heights,
                             Filling, Odds, NoWay, Uniqueness, Puzzle>;

  SharedProblem problem;
  Value value;
  std::optional<std::uint64_t> n = {};  ///< Of a sequence's term.
  /// With a filling from `solve`: what is known of the others.
  std::shared_ptr<const FillingSolution> verdict = {};
  std::optional<std::uint64_t> k = {};  ///< Of a table's entry.

  /// Null unless the problem is a board with tiles.
  [[nodiscard]] const Board* board() const {
    const auto* tiling = std::get_if<TilingProblem>(problem.get());
    return tiling != nullptr ? &tiling->board : nullptr;
  }
};

/// As `--given` reads them.
std::string givens_as_text(const Problem& problem);

/// The working that `--trace` shows.
std::string trace_of(const Problem& problem);

/// A way, its heights or a puzzle's givens, as lines of text.
std::string way_as_text(const Result& result, Ink ink = Ink::plain);

/// Whether `draw` takes it.
bool has_picture(const Result::Value& value);

/// For ".svg", ".png" and ".pdf".
std::optional<ImageFormat> image_format_of(std::string_view suffix);

/// One picture of some puzzles, of some ways of one problem, or of its odds.
std::string draw(std::span<const Result> results, ImageFormat format);

}  // namespace tilecount
