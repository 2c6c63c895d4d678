#pragma once

#include <map>

#include "model/placement_finder.hpp"

namespace tilecount {

struct Symmetry;

/// Where pieces may lie: on cells of their own colours, and on no given piece but themselves.
class Restrictions {
 public:
  struct Given {
    std::uint32_t piece;
    std::vector<Cell> cells;  ///< Sorted.
  };

  /// Throws where a given is no piece, or breaks a limit. Messages say where it lies.
  Restrictions(const TilingProblem& problem, const Pieces& pieces, const Scope& scope);

  [[nodiscard]] const std::vector<Given>& givens() const { return givens_; }
  /// Whether they are the same after each two rows, columns or layers.
  [[nodiscard]] bool repeat() const { return givens_.empty() && colours_.cells.empty(); }
  /// The board may be another than the problem's, if they repeat.
  [[nodiscard]] bool are_kept_by(const Symmetry& symmetry) const;

  /// The cover's cells are at these positions.
  void drop_others(Cover& cover, const Pieces& pieces, const std::vector<Cell>& positions) const;

 private:
  /// The pieces that can lie on a patch: those that its letter names, if there are any.
  struct Reading {
    PlacedTile patch;
    std::vector<std::uint32_t> pieces;
    bool is_by_name = false;
  };

  [[nodiscard]] bool match(const Piece& piece, const Shape& shape,
                           const std::vector<Cell>& under) const;
  [[nodiscard]] Reading reading_of(const PlacedTile& patch, const Pieces& pieces,
                                   const PlacementFinder& finder) const;
  [[nodiscard]] std::vector<Reading> readings_of(const std::vector<PlacedTile>& patches,
                                                 const Pieces& pieces) const;
  void add_given(const PlacedTile& patch, std::vector<std::uint32_t> candidates,
                 const Pieces& pieces);

  Board board_;
  BoardColours colours_;
  bool are_twins_alike_;
  std::vector<Given> givens_;
  std::map<Cell, std::size_t> owners_;  // indexes into the givens
  std::vector<std::uint64_t> copies_;   // of each piece among them
};

/// 0 where the cell takes any.
char32_t colour_at(const Cell& cell, const BoardColours& colours);

/// Gives all the pieces the problem's restrictions, if it has any.
void restrict(Pieces& pieces, const TilingProblem& problem, const Scope& scope);

}  // namespace tilecount
