// Half a sweep. Take the first half of the variables, and enough more that each constraint lies in
// that set or in its image. The two overlap in a band. If f(w) ways to fill the set spell w on the
// band, the whole has the sum of f(w) f(image of w). Each weight in the band must come in once, so
// just the earlier variable of each pair has its own.
//
// A variable that is its own image is in no such pair, and a constraint that is would widen the
// band. So both are left to the sum, which goes through all the ways to fill them.

#include "model/rules/halving.hpp"

#include <algorithm>
#include <set>

#include "model/rules/wiring.hpp"

namespace tilecount::rules {
namespace {

constexpr std::uint32_t left_out = ~0U;

class Halver {
 public:
  Halver(const Constrained& whole, const SweepOrder& order, const Permutation& images,
         const Permutation& piece_images)
      : whole_(whole),
        order_(order),
        images_(images),
        piece_images_(piece_images),
        positions_(order.positions()),
        placements_(placements_by_cell(whole.cover)),
        half_{{}, {}, {}, {whole.constraints.scores, whole.constraints.allowed, {}}} {}

  std::optional<HalfCover> halve() && {
    choose_variables();
    for (Constraint constraint : whole_.constraints.all) {
      for (Term& term : constraint.terms) term.variable = numbers_[term.variable];
      if (std::ranges::count(constraint.terms, left_out, &Term::variable) == 0)
        half_.constraints.add(std::move(constraint));
    }
    choose_codes();
    add_placements();
    Wired wired = wire(half_, shortened_order());
    std::map<std::uint32_t, std::span<const std::uint32_t>> outputs;
    for (const auto& [variable, codes] : codes_) {
      if (numbers_[variable] != left_out) outputs.emplace(variable, wired.outputs[outputs.size()]);
    }
    HalfCover result{std::move(wired.cover), std::move(wired.order), {}, {}, {}};
    for (const auto& [variable, cells] : outputs) {
      for (std::size_t bit = 0; bit < cells.size(); ++bit) {
        result.order.cells.push_back(cells[bit]);
        const bool is_central = centre_.contains(variable);
        result.partners.emplace(cells[bit],
                                is_central ? cells[bit] : outputs.at(images_[variable])[bit]);
        if (is_central) result.centre.push_back(cells[bit]);
      }
    }
    constexpr double most_fillings = 4096;
    double fillings = 1;
    for (const auto& [variable, letter] : centre_)
      fillings *= static_cast<double>(placements_[variable].size());
    if (fillings > most_fillings || result.centre.size() >= 64) return std::nullopt;
    fill_centre(centre_.begin(), {}, outputs, result);
    return result.middles.empty() ? std::nullopt : std::optional(std::move(result));
  }

 private:
  using Letters = std::map<std::uint32_t, std::uint32_t>;

  [[nodiscard]] bool is_small_and_central(const Constraint& constraint) const {
    return constraint.terms.size() <= 4 &&
           std::ranges::all_of(constraint.terms, [&](const Term& term) {
             return std::ranges::count(constraint.terms, images_[term.variable], &Term::variable) >
                    0;
           });
  }

  void choose_variables() {
    std::vector<bool> is_in(positions_.size());
    for (std::uint32_t i = 0; i < is_in.size(); ++i) {
      is_in[i] = positions_[i] <= positions_[images_[i]];
      if (images_[i] == i) centre_.emplace(i, 0);
    }
    const auto is_in_image = [&](const Term& term) -> bool {
      return is_in[images_[term.variable]];
    };
    const Lists ending = whole_.constraints.by_last_position(positions_);
    for (std::size_t end = 0; end < positions_.size(); ++end) {
      for (const std::uint32_t index : ending[end]) {
        const Constraint& constraint = whole_.constraints.all[index];
        if (std::ranges::all_of(constraint.terms, is_in_image)) continue;
        const bool is_central = is_small_and_central(constraint);
        if (is_central) central_constraints_.push_back(&constraint);
        for (const Term& term : constraint.terms) {
          if (is_central) centre_.emplace(term.variable, 0);
          if (!is_central) is_in[term.variable] = true;
        }
      }
    }
    for (const bool is_taken : is_in)
      numbers_.push_back(is_taken ? static_cast<std::uint32_t>(half_.cover.cells++) : left_out);
  }

  [[nodiscard]] bool is_cell(std::uint32_t variable) const { return variable < whole_.cells(); }
  [[nodiscard]] std::uint32_t letter_of(std::size_t placement) const {
    return whole_.letters[whole_.cover.placements[placement].begin];
  }

  // Letters that no constraint tells apart share a code. A letter and its image have the same code
  // on a pair of variables.
  void choose_codes() {
    const Lists scores = whole_.scores_by_variable();
    for (std::uint32_t variable = 0; variable < numbers_.size(); ++variable) {
      const bool is_in_band =
          numbers_[variable] != left_out && numbers_[images_[variable]] != left_out;
      if (!is_in_band && !centre_.contains(variable)) continue;
      const std::uint32_t first = std::min(variable, images_[variable]);
      Scores& codes = codes_[variable] = Scores(is_cell(variable) ? piece_images_.size() : 2);
      if (!scores[first].empty()) {
        const std::vector<std::uint32_t> classes =
            letter_classes(scores[first], whole_.constraints);
        codes.assign(classes.begin(), classes.end());
      }
      if (variable != first && is_cell(variable)) codes = scores_of_images(codes, piece_images_);
      if (numbers_[variable] != left_out)
        half_.outputs.push_back({numbers_[variable], half_.constraints.scores.number_of(codes)});
    }
  }

  // One placement for each code.
  [[nodiscard]] std::vector<std::uint32_t> distinct_placements(std::uint32_t variable) const {
    std::set<std::uint64_t> codes;
    std::vector<std::uint32_t> distinct;
    for (const std::uint32_t index : placements_[variable]) {
      if (codes.insert(codes_.at(variable)[letter_of(index)]).second) distinct.push_back(index);
    }
    return distinct;
  }

  void add_placements() {
    const Cover& all = whole_.cover;
    Cover& cover = half_.cover;
    cover.limits = all.limits;
    cover.weights = all.weights;
    for (std::uint32_t variable = 0; variable < numbers_.size(); ++variable) {
      if (numbers_[variable] == left_out) continue;
      const bool has_weights = positions_[variable] < positions_[images_[variable]];
      const std::span<const std::uint32_t> own = placements_[variable];
      for (const std::uint32_t index :
           has_weights ? std::vector(own.begin(), own.end()) : distinct_placements(variable)) {
        cover.add(all.placements[index], {&numbers_[variable], 1});
        cover.weight_indexes.push_back(has_weights ? all.weight_index(index) : 0);
        half_.letters.push_back(letter_of(index));
      }
    }
  }

  // Gives the variables of the centre their letters in every way, from `next` on.
  void fill_centre(Letters::iterator next, const Weight& weight,
                   const std::map<std::uint32_t, std::span<const std::uint32_t>>& outputs,
                   HalfCover& result) {
    if (next != centre_.end()) {
      const std::uint32_t variable = next->first;
      const bool has_weights = images_[variable] == variable;
      const std::span<const std::uint32_t> own = placements_[variable];
      for (const std::uint32_t index :
           has_weights ? std::vector(own.begin(), own.end()) : distinct_placements(variable)) {
        next->second = letter_of(index);
        fill_centre(std::next(next), has_weights ? weight * whole_.cover.weight_of(index) : weight,
                    outputs, result);
      }
      return;
    }
    for (const Constraint* constraint : central_constraints_) {
      std::uint64_t total = 0;
      for (const auto& [variable, scores] : constraint->terms)
        total += whole_.constraints.scores[scores][centre_[variable]];
      if (!allows(whole_.constraints.allowed[constraint->allowed], total)) return;
    }
    HalfCover::Middle& middle = result.middles.emplace_back(HalfCover::Middle{.weight = weight});
    std::size_t shift = 0;
    for (const auto& [variable, letter] : centre_) {
      if (numbers_[variable] == left_out) continue;
      const std::uint32_t opposite = centre_[images_[variable]];
      middle.code |= codes_[variable][letter] << shift;
      middle.image |= codes_[variable][is_cell(variable) ? piece_images_[opposite] : opposite]
                      << shift;
      shift += outputs.at(variable).size();
    }
  }

  [[nodiscard]] SweepOrder shortened_order() const {
    SweepOrder order{order_.name, {}};
    std::vector<std::uint32_t> ends{0};
    for (const std::uint32_t variable : order_.cells) {
      if (numbers_[variable] != left_out) order.cells.push_back(numbers_[variable]);
      ends.push_back(static_cast<std::uint32_t>(order.cells.size()));
    }
    const auto shortened = [&](const std::vector<std::uint32_t>& old_ends) {
      std::vector<std::uint32_t> kept;
      for (const std::uint32_t end : old_ends) {
        if (ends[end] > (kept.empty() ? 0 : kept.back())) kept.push_back(ends[end]);
      }
      return kept;
    };
    order.step_ends = shortened(order_.step_ends);
    order.slice_ends = shortened(order_.slice_ends);
    return order;
  }

  const Constrained& whole_;
  const SweepOrder& order_;
  const Permutation& images_;
  const Permutation& piece_images_;
  std::vector<std::uint32_t> positions_;
  Lists placements_;                    // for each variable
  std::vector<std::uint32_t> numbers_;  // in the half
  Letters centre_;
  std::vector<const Constraint*> central_constraints_;
  std::map<std::uint32_t, Scores> codes_;  // for the band and the centre
  Constrained half_;
};

}  // namespace

std::optional<HalfCover> first_half(const Constrained& whole, const SweepOrder& order,
                                    const Permutation& images, const Permutation& piece_images) {
  return Halver(whole, order, images, piece_images).halve();
}

}  // namespace tilecount::rules
