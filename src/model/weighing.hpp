#pragma once

#include "instance/counts.hpp"
#include "model/placement_weights.hpp"
#include "tilecount/count.hpp"

namespace tilecount {

/// A count of any kind, as the user is told it.
struct Totals : CountsByCopies {
  std::optional<Integer> best = {};

  /// It must have one value.
  [[nodiscard]] Count as_count() && {
    return {static_cast<const Provenance&>(*this), std::move(values.at(0)), denominator, best};
  }
};

/// Turns what a problem weighs and tallies into a Weight for each piece, and turns the methods'
/// Counts back. It throws where a name is unknown.
class Weighing {
 public:
  /// What one name of `--by`, `--most` or `--fewest` counts.
  struct Tally {
    std::string name;
    std::vector<std::uint32_t> pieces;
    bool is_one_tile = false;  ///< With no rule, so that its area tells how many can lie.
    std::int64_t degree = 1;   ///< Of each copy.
  };

  explicit Weighing(const TilingProblem& problem, const Scope& scope = {});

  Pieces pieces;
  std::shared_ptr<const PlacementWeights> placements;  ///< Or null.
  std::vector<Tally> tallies;
  bool seeks_best;
  bool keeps_best = false;  ///< False where all tilings are equally good.
  /// Whether tilings of some pieces alone would be the best, if there is any.
  bool has_waste = false;
  bool is_weighted = false;

  /// Whether the methods' counts are the answer as they stand.
  [[nodiscard]] bool is_direct() const { return tallies.empty() && !is_scaled(); }
  [[nodiscard]] bool is_scaled() const { return base_ != 1 || scale_ != 1; }
  /// Where weights repeat, a sum is the methods' times base^(area / unit).
  [[nodiscard]] const Fraction& base() const { return base_; }
  [[nodiscard]] std::uint64_t unit() const { return unit_; }
  /// The most copies that a board of this area has room for.
  [[nodiscard]] Integer most_copies(const Tally& tally, const Integer& area) const;

  /// For one name, the values go from 0 copies to at least the last that is not 0.
  [[nodiscard]] Totals totals_of(Counts counts, const Integer& area, Modulus modulus) const;
  /// The degree that the first of these values has among the totals.
  [[nodiscard]] Integer lowest_degree(const Counts& counts, const Integer& area) const;

 private:
  [[nodiscard]] Tally tally_of(std::string_view name, std::string_view option) const;
  void set_degrees(const TilingProblem& problem, const Scope& scope);
  void set_factors(const TilingProblem& problem);
  void find_waste(bool drops_it);
  void take_out_what_is_certain();
  void take_out_certain_edges();
  void scale(Totals& totals, const Integer& area, Modulus modulus) const;

  bool area_tells_copies_;
  std::vector<Copies> limits_;  // as the problem has them
  std::uint64_t unit_ = 1;
  Fraction base_ = 1;
  Integer scale_ = 1;
  std::int64_t certain_degree_ = 0;  // for each unit of area
  std::int64_t certain_gaps_ = 0;    // units that have no such degree
};

bool has_a_weight_of_zero(const TilingProblem& problem);

/// Each throws, and names the weight.
void require_inverses(const TilingProblem& problem, Modulus modulus);
void require_no_negative_weight(const TilingProblem& problem, std::string_view command);

}  // namespace tilecount
