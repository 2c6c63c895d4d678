#pragma once

#include <cmath>
#include <exception>

#include "plan/chooser.hpp"

namespace tilecount {

/// Some methods' offers to answer one question. The task must outlive it, and its offers too unless
/// they are for a count.
class Race {
 public:
  /// Asks those methods whose planning is worth its time. If all are past a limit, throws that.
  Race(Question question, const Task& task, const Methods& methods, Context& context);

  /// Null if all declined. Its `why` names the rivals.
  [[nodiscard]] const Offer* favourite() const { return entries_.empty() ? nullptr : &favourite_; }

  /// Calls `carry_out` with the favourite, and then with others if that runs out of memory or turns
  /// out to be slow. Returns the offer that came to the end.
  Offer run(const std::function<void(const Offer&)>& carry_out, Context& context);

 private:
  struct Entry {
    Offer offer;
    double seconds;  ///< As corrected, and with the handicap.
    bool has_run = false;
  };
  struct Unasked {
    const Method* method;
    double planning_seconds;
  };
  /// The least among those that have been asked, and among the others.
  struct Rivals {
    double seconds = HUGE_VAL;
    double planning_seconds = HUGE_VAL;
  };

  /// The `stake` is the time that the job may take, where that is past the best estimate.
  void ask_methods(Context& context, double stake = 0);
  bool ask(Unasked& unasked, double time_to_beat, Context& context);
  void sort_entries(const Context& context);
  [[nodiscard]] bool is_affordable(const Offer& offer, const Context& context) const;
  [[nodiscard]] Rivals rivals_of(const Offer& leader, const Context& context) const;
  void give_way(const std::exception_ptr& refusal, Context& context);

  Question question_;
  const Task& task_;
  std::vector<Entry> entries_;  // the best first
  std::vector<Unasked> unasked_;
  Offer favourite_;
  std::exception_ptr first_refusal_;
};

/// The favourite, where there is to be no race.
std::optional<Offer> best_offer(Question question, const Task& task, const Methods& methods,
                                Context& context);

}  // namespace tilecount
