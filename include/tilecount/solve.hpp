#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tilecount/count.hpp"

namespace tilecount {

/// Where there is no tiling, the notes say why.
struct TilingSolution : Provenance {
  std::optional<Tiling> tiling = {};
  /// Where there is none, perhaps the cells that show it: they have too few neighbours, or nothing
  /// can cover them.
  std::vector<Cell> marked = {};
};

struct FillingSolution : Provenance {
  std::optional<Filling> filling = {};
  bool unique = false;
  bool line_solvable = false;        ///< Whether looking at one line at a time settles every cell.
  std::vector<Cell> ambiguous = {};  ///< The cells on which solutions differ.
  bool ambiguous_complete = true;    ///< False if the search for more of them was cut short.
};

/// How long to look for a nonogram's ambiguous cells, once it is known to have some.
enum class Effort { brief, thorough };

/// One way. `Options::modulus` and `check` do not apply here.
TilingSolution solve(const TilingProblem& problem, const Options& options = {});
FillingSolution solve(const FillingProblem& problem, const Options& options = {},
                      Effort effort = Effort::thorough);
FillingSolution solve(const ColourNonogram& problem, const Options& options = {},
                      Effort effort = Effort::thorough);

/// Each call gives another way, until there are no more. Memory does not grow with their number.
/// The time limit runs from its creation. It must not be called from two threads at once.
template <class Way>
using Solutions = std::function<std::optional<Way>()>;

/// With `up_to_symmetry`, one tiling of each orbit.
Solutions<Tiling> solutions(const TilingProblem& problem, const Options& options = {});
Solutions<Filling> solutions(const FillingProblem& problem, const Options& options = {});
Solutions<Filling> solutions(const ColourNonogram& problem, const Options& options = {});

struct Draws {
  std::uint64_t count = 1;
  std::uint64_t seed = 0;  ///< The k-th draw depends on the problem, the seed and k alone.
};

/// Calls `on_sample` with ways drawn uniformly and independently, or never if there is no way.
/// docs/samples.md says which methods are uniform only up to rounding.
Provenance sample(const TilingProblem& problem, Draws draws,
                  const std::function<void(const Tiling&)>& on_sample, const Options& options = {});
Provenance sample(const FillingProblem& problem, Draws draws,
                  const std::function<void(const Filling&)>& on_sample,
                  const Options& options = {});
Provenance sample(const ColourNonogram& problem, Draws draws,
                  const std::function<void(const Filling&)>& on_sample,
                  const Options& options = {});

/// How likely a placement is, or a cell to be filled; the tile then has no name, or is a
/// colour's letter.
struct Chance : PlacedTile {
  double probability = 0;
  std::optional<Fraction> exact = {};
};

/// Empty, with `has_ways` false, where there is no way.
struct Odds : Provenance {
  bool has_ways = false;
  std::vector<Chance> chances = {};  ///< Of every placement or cell, even those that never occur.
};

enum class Precision { rounded, exact };

Odds odds(const TilingProblem& problem, Precision precision = Precision::rounded,
          const Options& options = {});
Odds odds(const FillingProblem& problem, Precision precision = Precision::rounded,
          const Options& options = {});
Odds odds(const ColourNonogram& problem, Precision precision = Precision::rounded,
          const Options& options = {});

/// Thurston's height function of a tiling by dominoes or lozenges, at the corners of the cells.
struct Heights {
  /// One more than the board has rows, each with one more than it has unit cells. On triangles,
  /// each starts half a side to the right of the one above. The first corner of the first cell is
  /// 0.
  std::vector<std::vector<std::optional<std::int64_t>>> rows;
};

/// The board must be flat and have no seam. Throws where a hole makes the heights ambiguous.
Heights heights(const Board& board, const Tiling& tiling);

/// The plans that `solve`, `sample` and `odds` would follow.
Plan explain_solve(const TilingProblem& problem, const Options& options = {});
Plan explain_sample(const TilingProblem& problem, const Options& options = {});
Plan explain_odds(const TilingProblem& problem, const Options& options = {});

/// The working of a small problem, in lines of text: each column's masks and their counts, or the
/// cells that the clues force. Throws past the size that a reader could follow.
std::string trace(const TilingProblem& problem);
std::string trace(const FillingProblem& problem);
std::string trace(const ColourNonogram& problem);

}  // namespace tilecount
