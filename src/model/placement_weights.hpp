#pragma once

#include <map>

#include "model/pieces.hpp"

namespace tilecount {

/// The weights of single placements, and of a graph's edges.
///
/// Methods take whole numbers. Where the weights repeat, or are those of lines, the pieces' own
/// must make up for their denominators. Else each cell does so for those that cover it: every
/// tiling has each cell once, so a factor for a cell scales the whole sum.
class PlacementWeights {
 public:
  /// Null if the problem has none. Throws where one names no placement.
  static std::shared_ptr<const PlacementWeights> of(const TilingProblem& problem,
                                                    const Pieces& pieces);
  PlacementWeights(const TilingProblem& problem, const Pieces& pieces);

  /// In unit cells: after how many they repeat along that axis; 0 if they do not.
  [[nodiscard]] std::uint64_t period(std::size_t axis) const { return period_[axis]; }
  /// Each piece's factor must be a multiple of this.
  [[nodiscard]] const Integer& denominator() const { return denominator_; }
  /// The product of all cells' factors.
  [[nodiscard]] Integer scale() const;

  /// As its line has it, or 1.
  [[nodiscard]] Fraction listed_weight(std::uint32_t piece, std::vector<Cell> cells) const;
  /// The whole weight of a placement: its cells before any seam folds them, and the weight of the
  /// edge that it lies on.
  [[nodiscard]] Weight weight_of(const Piece& piece, std::uint32_t index, std::vector<Cell> cells,
                                 const Fraction& edge = 1) const;

 private:
  using Key = std::pair<std::uint32_t, std::vector<Cell>>;
  struct Listed {
    std::vector<Cell> cells;
    Integer denominator;
  };

  [[nodiscard]] Key key_of(std::uint32_t piece, std::vector<Cell> cells) const;
  [[nodiscard]] bool repeats() const { return period_ != decltype(period_){}; }
  void add_edges(const EdgeList& graph);
  void add_lines(const std::vector<PlacementWeight>& lines, const Pieces& pieces);
  void make_whole(const std::vector<Listed>& weights);

  Board board_;
  std::array<std::uint64_t, 3> period_;
  bool are_of_lines_;
  std::map<Key, Fraction> weights_;
  Integer denominator_ = 1;
  std::map<Cell, Integer> cell_factors_;
};

/// Tells of the first line that repeats, but has no shift within the board's box. That is no
/// error, as one file should serve boards of every size.
std::vector<std::string> notes_on_idle_weights(const TilingProblem& problem);

}  // namespace tilecount
