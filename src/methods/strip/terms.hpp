#pragma once

#include <deque>
#include <optional>

#include "arith/division.hpp"
#include "methods/method.hpp"
#include "methods/strip/compiled.hpp"
#include "methods/strip/replay.hpp"
#include "methods/strip/spectral_radius.hpp"

namespace tilecount {

/// The counts of a family of strips, from automata: one for each symmetry and class of lengths.
class StripTerms {
 public:
  StripTerms(Task task, Context& context);

  /// The least N that the automata serve.
  [[nodiscard]] std::uint64_t first() const { return first_; }
  /// For all terms up to this one, or for the recurrence if absent.
  [[nodiscard]] Plan plan(std::optional<std::uint64_t> last) const;

  /// N must be at least `first()`, and may not fall from one call to the next.
  Counts at(std::uint64_t n);
  /// Takes one step towards that term, and returns false if there was none left to take.
  bool step_towards(std::uint64_t n);

  /// See ResumableJob. All these compile every automaton.
  Packet layout();
  void save(PartWriter& part);
  void load(PartReader& part);

  /// The terms whose N differ by multiples of `period`, and how fast they grow.
  struct Subsequence {
    std::uint64_t period;
    std::unique_ptr<strip::SpectralRadius> radius;
  };
  /// All other terms are 0. The task must not be up to symmetry.
  std::vector<Subsequence> subsequences();

  /// See TermSource.
  std::uint64_t degree_bound();
  std::optional<std::uint64_t> holds_from(const Coefficients& q);

 private:
  struct Track {
    std::uint64_t weight;
    std::uint64_t term;  ///< An N that it has, if it is long enough.
    strip::Compiled compiled;
    std::unique_ptr<strip::Replay> replay = {};
  };

  void add_tracks(const Task& task, std::uint64_t weight);
  strip::Replay& replay_of(Track& track);
  /// Absent unless the track has that term.
  [[nodiscard]] std::optional<std::uint64_t> steps_to(std::uint64_t n, const Track& track) const;

  Series series_;
  Context& context_;
  bool keeps_best_;
  Division division_;
  std::uint64_t first_ = 0;
  std::deque<Track> tracks_;
};

namespace strip {

std::optional<Offer> offer_terms(const Task& task, Context& context);

}  // namespace strip
}  // namespace tilecount
