#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "arith/random.hpp"
#include "instance/clues.hpp"
#include "runtime/context.hpp"
#include "tilecount/solve.hpp"

namespace tilecount {

/// For each cell in reading order, and each colour, the ways in which it is so filled, out of
/// `total`.
struct FilledWays {
  std::vector<Integer> by_cell;
  Integer total;
};

/// What can be asked of a grid under one kind of clue. Its problem and context must outlive it.
/// All but `obstacle` and `plan` may assume that there is no obstacle.
class ClueKind {
 public:
  ClueKind() = default;
  ClueKind(const ClueKind&) = delete;
  ClueKind& operator=(const ClueKind&) = delete;
  virtual ~ClueKind() = default;

  /// A plain reason why there is no filling.
  virtual std::optional<std::string> obstacle() = 0;
  virtual Plan plan() = 0;
  virtual Integer count(Modulus modulus) = 0;
  /// Counts in another way, and says which.
  virtual std::pair<Integer, std::string> recount(Modulus modulus, const Integer& first) = 0;

  /// The cells that the clues force without any search; the rest are open.
  [[nodiscard]] virtual Filling forced() const = 0;
  /// A filling that `solve` may start from, to save the search for one.
  virtual void suggest(const Filling&) {}
  virtual FillingSolution solve(Effort effort) = 0;
  virtual Solutions<Filling> solutions() = 0;
  /// Empty if there is no filling.
  virtual std::function<Filling(Dice&)> sampler() = 0;
  virtual FilledWays filled_ways() = 0;
};

/// `method` may be empty; each throws bad input on one that it does not have.
std::unique_ptr<ClueKind> leading_kind(const FillingProblem& problem, const std::string& method,
                                       Context& context);
std::unique_ptr<ClueKind> sums_kind(const FillingProblem& problem, const std::string& method,
                                    Context& context);
std::unique_ptr<ClueKind> runs_kind(const FillingProblem& problem, const std::string& method,
                                    Context& context);
std::unique_ptr<ClueKind> colour_runs_kind(const ColourNonogram& problem, const std::string& method,
                                           Context& context);

}  // namespace tilecount
