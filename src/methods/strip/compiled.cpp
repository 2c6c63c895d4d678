// Whether to compile a strip depends on how many states it has, which is known only once it is
// compiled. So a small allowance is tried first, and past it the cost is estimated.

#include "methods/strip/compiled.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "runtime/costs.hpp"

namespace tilecount::strip {
namespace {

// From some steps in floating point; the first half of them lets the start wear off.
double growth_of(const Automaton& automaton) {
  constexpr int steps = 24;
  std::vector<double> values(automaton.right.size(), 1);
  std::vector<double> next;
  std::vector<double> sizes;
  sizes.reserve(automaton.weights.size());
  for (const Weight& weight : automaton.weights)
    sizes.push_back(std::exp2(std::min(weight.bits(), 40.0)));
  double bits = 0;
  for (int step = 0; step < steps; ++step) {
    for (std::size_t i = automaton.factors.size(); i-- > 0; values.swap(next)) {
      const Matrix& matrix = automaton.factors[i];
      next.assign(matrix.rows(), 0);
      for (std::size_t row = 0; row < next.size(); ++row) {
        for (const auto [column, weight] : matrix.row(row))
          next[row] += values[column] * (sizes.empty() ? weight : sizes[weight]);
      }
    }
    const double sum = std::accumulate(values.begin(), values.end(), 1e-300);
    for (double& value : values) value /= sum;
    if (2 * step >= steps) bits += std::log2(sum);
  }
  return std::max(0.0, 2 * bits / steps);
}

}  // namespace

Compiled::Compiled(const Task& task, Lengths lengths, Context& context)
    : model_(Model::of(task, lengths, context)) {
  const Cover& cover = *model_->cover;
  constexpr double states_compiled_at_once = 30'000;
  const double bytes_per_state = 340 + 60 * static_cast<double>(model_->key_words);
  const double room = static_cast<double>(context.unreserved()) / 8;
  automaton_ = compile({states_compiled_at_once, room}, context);
  const auto cells = static_cast<double>(model_->cycle_end - model_->cycle_begin);
  for (std::size_t i = 0; i < cover.placements.size(); ++i) {
    const auto degree = static_cast<double>(std::abs(cover.weight_of(i).degree));
    degrees_per_step_ = std::max(degrees_per_step_, cells * degree / cover.placements[i].size);
  }
  if (automaton_) {
    entries_ = static_cast<double>(automaton_->entries());
    order_ = static_cast<double>(automaton_->narrowest());
    bits_per_step_ = growth_of(*automaton_);
    plan_.bytes = 12 * entries_;
  } else {
    const auto [peak_states, bits_per_cell] = model_->estimate(context);
    const double states = std::max(peak_states * cells / 4, states_compiled_at_once);
    entries_ = 4 * states;
    order_ = peak_states / 4;
    bits_per_step_ = bits_per_cell * cells;
    plan_.seconds = cost::compiled_entry * entries_;
    plan_.bytes = bytes_per_state * states;
  }
  plan_.why = fmt::format("the slices repeat, so their moves are compiled into a table of {}{:.2g}",
                          automaton_ ? "" : "about ", entries_);
  plan_.order = model_->order;
  plan_.width = model_->width;
}

std::optional<Automaton> Compiled::compile(Allowance allowance, Resources& resources) const {
  std::optional<Automaton> automaton = model_->compile(allowance, resources);
  if (automaton) automaton = merged(std::move(*automaton), resources);
  return automaton;
}

const Automaton& Compiled::automaton(Resources& resources) {
  if (!automaton_) automaton_ = compile({}, resources);
  return *automaton_;
}

double Compiled::seconds_to_step(double steps, bool exact, const Resources& resources) const {
  const double limbs = exact ? steps * bits_per_step_ / 128 : 0;
  double per_entry = exact ? cost::exact_entry + cost::exact_limb * limbs : cost::modular_entry;
  if (model_->weighs_moves && (exact || degrees_per_step_ > 0)) {
    per_entry = (cost::weighted_entry + cost::exact_limb * limbs) *
                (model_->keeps_best ? 1 : 1 + steps * degrees_per_step_ / 2);
  }
  return steps *
         (cost::replay_step + entries_ * per_entry / (entries_ > 1e5 ? resources.threads() : 1));
}

double Compiled::seconds_to_find_recurrence(bool exact, const Resources& resources) const {
  const double guessing = 1e-4 + cost::guessed_coefficient * order_;
  return seconds_to_step(2 * order_ + 32, exact, resources) +
         guessing * (exact ? 2 + order_ / 30 : 1);
}

}  // namespace tilecount::strip
