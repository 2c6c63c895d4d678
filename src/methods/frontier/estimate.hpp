#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "methods/frontier/sweep.hpp"

namespace tilecount::frontier {

/// What a sweep along one route will cost, as far as the stages taken so far tell.
class Forecast {
 public:
  Forecast(std::shared_ptr<const Route> route, double limbs);

  [[nodiscard]] const Route& route() const { return *route_; }
  /// Seconds on one core, for the cells from this one on.
  [[nodiscard]] double work(std::size_t from = 0) const;
  /// The same for the rest of a sweep, and for its next step, in view of the states that it has.
  [[nodiscard]] double work_left(const Sweep& sweep) const;
  [[nodiscard]] double work_of_step(const Sweep& sweep) const;
  [[nodiscard]] double states_in_all() const { return states_from_.front() * stages_ / cells_; }
  [[nodiscard]] double peak_states() const;
  /// Of all the layers together.
  [[nodiscard]] double bytes_in_all() const;
  [[nodiscard]] Plan plan(unsigned threads) const;
  [[nodiscard]] bool has_seen_long_counts() const { return has_seen_long_counts_; }
  /// The same sweep with residues for counts.
  [[nodiscard]] Forecast modular() const;

  /// Takes the sweep's next stage, and learns from it. Returns the moves made for each old state.
  /// It is this share of the stage in progress; a trial is none of it.
  double step(Sweep& sweep, double share);

 private:
  struct Seen {
    std::size_t cells;
    double most_states;
    double most_disorder;
  };

  [[nodiscard]] double states_at(std::size_t cells) const;
  [[nodiscard]] double novelty() const;
  void extrapolate();

  std::shared_ptr<const Route> route_;
  double limbs_;
  double rate_ = 0.8;
  double most_states_ = 1;
  double most_disorder_ = 1;
  double stages_ = 1;
  double cells_ = 3;
  double states_ = 1;
  double moves_ = 3;
  std::vector<Seen> seen_;  // after each step of the latest sweep
  bool has_seen_long_counts_ = false;
  double extrapolated_rate_ = -1;
  std::vector<double> states_from_;  // summed over the cells from each on
};

/// Sweeps until about `allowance` states have been visited. Returns the counts if that is the end.
std::optional<Counts> run_trial(Forecast& forecast, double allowance, Modulus modulus,
                                Context& context);

struct Choice {
  std::vector<Forecast> forecasts;    ///< The most promising first.
  std::optional<Counts> counts = {};  ///< If a trial of the first ran to the end.
};

/// Tries the orders of sweep that may be quickest.
Choice compare_routes(const Task& task, Context& context);

}  // namespace tilecount::frontier
