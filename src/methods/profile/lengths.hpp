#pragma once

#include <functional>
#include <optional>

#include "instance/task.hpp"
#include "methods/profile/stretches.hpp"

namespace tilecount::profile {

/// The counts of a strip at many lengths from one dense sweep. After each slice, the entry with an
/// empty frontier counts the strip that ends there.
class LengthSweep {
 public:
  using OnCount = std::function<void(const Integer&)>;

  /// For `terms` lengths from the first, which is above 0. Absent where the method does not apply.
  static std::optional<LengthSweep> of(const Task& task, Lengths lengths, std::uint64_t terms,
                                       const Context& context);

  [[nodiscard]] const Plan& plan() const { return plan_; }
  /// Gives the counts from the term with index `first` on. An exact one comes as soon as enough
  /// primes have passed its length.
  void run(std::uint64_t first, const OnCount& on_count, Context& context) const;

 private:
  LengthSweep(const Task& task, Lengths lengths, std::uint64_t terms);

  [[nodiscard]] std::uint64_t length_of(std::uint64_t term) const {
    return lengths_.first + term * lengths_.step;
  }
  [[nodiscard]] double bits_of(std::uint64_t term) const;
  /// Whether the stretch with this index ends a term from `first` on.
  [[nodiscard]] bool ends_term(std::uint64_t stretch, std::uint64_t first) const;
  template <class Entry>
  void run_modular(std::uint64_t first, const OnCount& on_count, Context& context) const;
  void run_exact(std::uint64_t first, const OnCount& on_count, Context& context) const;

  Modulus modulus_;
  Lengths lengths_;
  std::uint64_t terms_;
  std::shared_ptr<const Stretches> slices_;
  double bits_per_slice_ = 0;
  Plan plan_;
};

}  // namespace tilecount::profile
