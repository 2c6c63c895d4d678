// Half a sweep. Take the first half of the variables, and enough more that each constraint lies in
// that set or in its image. The two overlap in a band. If f(w) ways to fill the set spell w on the
// band, the whole has the sum of f(w) f(image of w). Each weight in the band must come in once, so
// just the earlier variable of each pair has its own.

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
        half_{{}, {}, {}, {whole.constraints.scores, whole.constraints.allowed, {}}} {}

  std::optional<HalfCover> halve() && {
    choose_variables();
    for (Constraint constraint : whole_.constraints.all) {
      for (Term& term : constraint.terms) term.variable = numbers_[term.variable];
      if (std::ranges::count(constraint.terms, left_out, &Term::variable) == 0)
        half_.constraints.add(std::move(constraint));
    }
    choose_codes();
    HalfCover result;
    add_placements(result);
    if (centres_ > 1) return std::nullopt;
    Wired wired = wire(half_, shortened_order());
    for (std::size_t i = 0; i < band_.size(); ++i) {
      const auto partner = std::ranges::lower_bound(band_, images_[band_[i]]) - band_.begin();
      const std::vector<std::uint32_t>& cells = wired.outputs[i];
      const std::vector<std::uint32_t>& other = wired.outputs[static_cast<std::size_t>(partner)];
      if (cells.size() != other.size()) return std::nullopt;
      for (std::size_t bit = 0; bit < cells.size(); ++bit) {
        wired.order.cells.push_back(cells[bit]);
        result.partners.emplace(cells[bit], other[bit]);
      }
      if (&cells == &other) result.centre = cells;
    }
    result.cover = std::move(wired.cover);
    result.order = std::move(wired.order);
    return result;
  }

 private:
  void choose_variables() {
    std::vector<bool> is_in(positions_.size());
    for (std::size_t i = 0; i < is_in.size(); ++i)
      is_in[i] = positions_[i] <= positions_[images_[i]];
    const std::vector<Constraint>& all = whole_.constraints.all;
    const Lists ending = whole_.constraints.by_last_position(positions_);
    for (std::size_t end = 0; end < positions_.size(); ++end) {
      for (const std::uint32_t index : ending[end]) {
        const auto is_in_image = [&](const Term& term) -> bool {
          return is_in[images_[term.variable]];
        };
        if (std::ranges::all_of(all[index].terms, is_in_image)) continue;
        for (const Term& term : all[index].terms) is_in[term.variable] = true;
      }
    }
    for (std::uint32_t variable = 0; variable < is_in.size(); ++variable) {
      numbers_.push_back(is_in[variable] ? static_cast<std::uint32_t>(half_.cover.cells++)
                                         : left_out);
      if (is_in[variable] && is_in[images_[variable]]) band_.push_back(variable);
    }
  }

  [[nodiscard]] bool is_cell(std::uint32_t variable) const { return variable < whole_.cells(); }

  // Letters that no constraint tells apart share a code. A letter and its image have the same code
  // on a pair of variables.
  void choose_codes() {
    const Lists scores = whole_.scores_by_variable();
    for (const std::uint32_t variable : band_) {
      const std::uint32_t first = std::min(variable, images_[variable]);
      Scores codes(is_cell(variable) ? piece_images_.size() : 2);  // if it is in no constraint
      if (!scores[first].empty()) {
        const std::vector<std::uint32_t> classes =
            letter_classes(scores[first], whole_.constraints);
        codes.assign(classes.begin(), classes.end());
      }
      if (variable != first && is_cell(variable)) codes = scores_of_images(codes, piece_images_);
      half_.outputs.push_back({numbers_[variable], half_.constraints.scores.number_of(codes)});
    }
  }

  void add_placements(HalfCover& result) {
    const Cover& all = whole_.cover;
    Cover& cover = half_.cover;
    cover.limits = all.limits;
    cover.weights = all.weights;
    std::set<std::pair<std::uint32_t, std::uint64_t>> plain_ones;
    std::set<std::uint32_t> centres;
    for (std::size_t index = 0; index < all.placements.size(); ++index) {
      const Placement& placement = all.placements[index];
      const std::uint32_t variable = all.covered[placement.begin];
      const std::uint32_t letter = whole_.letters[placement.begin];
      if (numbers_[variable] == left_out) continue;
      const bool has_weight = positions_[variable] < positions_[images_[variable]];
      if (!has_weight) {
        const auto place = std::ranges::lower_bound(band_, variable) - band_.begin();
        const Scores& codes =
            half_.constraints.scores[half_.outputs[static_cast<std::size_t>(place)].scores];
        if (variable == images_[variable]) {
          centres.insert(variable);
          result.middles.push_back({codes[letter],
                                    codes[is_cell(variable) ? piece_images_[letter] : letter],
                                    all.weight_of(index)});
        }
        if (!plain_ones.emplace(variable, codes[letter]).second) continue;
      }
      cover.add(placement, {&numbers_[variable], 1});
      cover.weight_indexes.push_back(has_weight ? all.weight_index(index) : 0);
      half_.letters.push_back(letter);
    }
    centres_ = centres.size();
    if (centres.empty()) result.middles = {{}};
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
  std::vector<std::uint32_t> numbers_;  // in the half
  std::vector<std::uint32_t> band_;
  std::size_t centres_ = 0;
  Constrained half_;
};

}  // namespace

std::optional<HalfCover> first_half(const Constrained& whole, const SweepOrder& order,
                                    const Permutation& images, const Permutation& piece_images) {
  return Halver(whole, order, images, piece_images).halve();
}

}  // namespace tilecount::rules
