// An instance under local rules. Each rule lists its constraints (rule.hpp), constrained.cpp gives
// their variables their letters, and wiring.cpp turns them into a plain cover. That cover is made
// for one order of the sweep, which is chosen here.

#include "model/rules/ruled_instance.hpp"

#include <algorithm>

#include "instance/task.hpp"
#include "model/board_instance.hpp"
#include "model/rules/halving.hpp"
#include "model/rules/wiring.hpp"

namespace tilecount::rules {
namespace {

std::vector<Stock> with_bookkeeping(std::vector<Stock> stocks) {
  stocks.push_back({"rule", 1, {}});
  return stocks;
}

class RuledInstance final : public Instance {
 public:
  RuledInstance(const SharedInstance& plain, RuleList rules, std::string order = {},
                bool backwards = false)
      : Instance(plain->area, with_bookkeeping(plain->stocks)),
        plain_(std::static_pointer_cast<const TileInstance>(plain)),
        on_grid_(dynamic_cast<const BoardInstance*>(plain.get())),
        rules_(std::move(rules)),
        forced_order_(std::move(order)),
        backwards_(backwards) {}

  /// The same rules on another instance.
  [[nodiscard]] std::shared_ptr<const RuledInstance> on(const SharedInstance& other) const {
    return std::make_shared<RuledInstance>(other, rules_, forced_order_, backwards_);
  }
  [[nodiscard]] Wired wired_along(const SweepOrder& of_cells) const {
    Variables variables(plain_->board);
    const Constrained problem = constrained(variables);
    return wire(problem, with_links(of_cells, problem));
  }

  [[nodiscard]] std::string name() const override { return plain_->name(); }
  [[nodiscard]] std::string name_of(std::uint32_t cell) const override {
    return cell < area && !is_quotient() ? plain_->name_of(cell) : "it as the rule demands";
  }
  [[nodiscard]] std::string digest(const Packet& question) const override {
    return plain_->digest(Packet(question).add_text("rule").add_text(forced_order_));
  }

  // The wiring has a limit of its own, for a rule that needs more than is usual.
  [[nodiscard]] double cover_entries() const override {
    return plain_->cover_entries() + usual_entries * area.get_d();
  }
  [[nodiscard]] double cover_bytes() const override {
    return plain_->cover_bytes() + 4 * sizeof(std::uint32_t) * usual_entries * area.get_d();
  }
  [[nodiscard]] bool weighs_placements() const override { return plain_->weighs_placements(); }
  [[nodiscard]] Cover list() const override {
    Variables variables(plain_->board);
    const Constrained problem = constrained(variables);
    Wired wired = wire(problem, best_order(problem));
    order_ = std::move(wired.order);
    return std::move(wired.cover);
  }

  [[nodiscard]] bool has_wires() const override { return true; }
  [[nodiscard]] SharedInstance wired_for(std::string_view order, bool backwards) const override {
    if (order == forced_order_ && backwards == backwards_) return shared_from_this();
    return std::make_shared<RuledInstance>(plain_, rules_, std::string(order), backwards);
  }
  [[nodiscard]] std::vector<std::string_view> order_names() const override {
    return plain_->order_names();
  }
  [[nodiscard]] SweepOrder lengthwise(const Cover&) const override {
    if (!order_) static_cast<void>(list());
    return order_.value();
  }

  [[nodiscard]] std::optional<std::string> obstacle() const override { return plain_->obstacle(); }
  [[nodiscard]] std::optional<std::string> proof_by_colouring() const override {
    return plain_->proof_by_colouring();
  }
  [[nodiscard]] SharedInstance without_idle_limits() const override {
    const SharedInstance fewer = plain_->without_idle_limits();
    return fewer == plain_ ? shared_from_this() : on(fewer);
  }
  [[nodiscard]] SharedInstance excerpt(double cells) const override {
    const SharedInstance middle = reach() ? plain_->excerpt(cells) : nullptr;
    return middle && middle->area > 0 ? on(middle) : nullptr;
  }

  [[nodiscard]] std::vector<Permutation> placement_symmetries(const Cover& cover) const override {
    Variables variables(plain_->board);
    static_cast<void>(constrained(variables));
    std::vector<Permutation> images;
    for (const Symmetry& symmetry : symmetries())
      images.push_back(own_placement_images(cover, variables, symmetry, plain_->pieces));
    return images;
  }
  [[nodiscard]] FixedTilings fixed_tilings() const override {
    FixedTilings fixed = on_grid_->tilings_fixed_by(symmetries());
    for (FixedTilings::Class& each : fixed.classes) each.fixed = on(each.fixed);
    return fixed;
  }
  [[nodiscard]] bool is_quotient() const override { return plain_->is_quotient(); }

  [[nodiscard]] bool is_on_a_grid() const override { return on_grid_ != nullptr; }
  [[nodiscard]] std::optional<HalfCover> half() const override;
  [[nodiscard]] std::shared_ptr<const Slices> slices() const override;

 private:
  static constexpr double usual_entries = 50;  // for each cell

  [[nodiscard]] Constrained constrained(Variables& variables) const {
    const Cover cover = on_grid_ != nullptr ? on_grid_->whole_cover() : plain_->list();
    Constrained whole = constrained_by(rules_, *plain_, cover, variables);
    if (!is_quotient()) return whole;
    return fixed_part(std::move(whole), variables, on_grid_->fixed_by.value(), plain_->pieces);
  }

  // The cells of a diagonal are no neighbours, so it has more states than a row that is as long.
  [[nodiscard]] SweepOrder best_order(const Constrained& problem) const {
    constexpr double seconds_at_stake = 3;
    constexpr double diagonal_handicap = 1.4;
    std::optional<SweepOrder> best;
    double least = 0;
    std::vector<std::string_view> names = order_names();
    names.push_back(outwards_name);
    if (!forced_order_.empty()) names = {forced_order_};
    for (const std::string_view name : names) {
      std::optional<SweepOrder> cells = plain_->order(name, seconds_at_stake);
      const bool is_straight = cells && name.find("diagonal") == name.npos;
      if (!cells) cells = outwards_under_rules(problem);
      SweepOrder order = with_links(backwards_ ? reversed(*cells) : *cells, problem);
      const double width =
          static_cast<double>(widest_cut(problem, order)) * (is_straight ? 1 : diagonal_handicap);
      if (best && width >= least) continue;
      best = std::move(order);
      least = width;
    }
    return std::move(best).value();
  }

  [[nodiscard]] std::vector<Symmetry> symmetries() const {
    std::vector<Symmetry> group = on_grid_->symmetries();
    std::erase_if(group, [&](const Symmetry& each) { return !are_kept_by(rules_, each); });
    return group;
  }

  [[nodiscard]] std::optional<std::uint64_t> reach() const {
    std::uint64_t longest = 0;
    for (const SharedRule& rule : rules_) {
      const std::optional<std::uint64_t> own = rule->reach();
      if (!own) return std::nullopt;
      longest = std::max(longest, *own);
    }
    return longest;
  }

  std::shared_ptr<const TileInstance> plain_;
  const BoardInstance* on_grid_;  // the same, unless it is a graph
  RuleList rules_;
  std::string forced_order_;
  bool backwards_;
  mutable std::optional<SweepOrder> order_;  // that of the cover
};

/// The slices of the plain instance, with the rules wired into its short strip.
class RuledSlices final : public Slices {
 public:
  RuledSlices(std::shared_ptr<const RuledInstance> whole, SharedInstance plain,
              std::shared_ptr<const Slices> slices)
      : whole_(std::move(whole)), plain_(std::move(plain)), slices_(std::move(slices)) {}

  [[nodiscard]] std::uint64_t length() const override { return slices_->length(); }
  [[nodiscard]] std::uint64_t breadth() const override { return slices_->breadth(); }
  [[nodiscard]] std::uint64_t margin() const override { return slices_->margin(); }
  [[nodiscard]] bool has_short_strip() const override { return slices_->has_short_strip(); }
  [[nodiscard]] bool may_be_tiled(std::uint64_t length) const override {
    return slices_->may_be_tiled(length);
  }
  [[nodiscard]] Lengths lengths_like(std::uint64_t length) const override {
    return slices_->lengths_like(length);
  }

  [[nodiscard]] ShortStrip short_strip(Lengths lengths, const Task& task,
                                       Budget& budget) const override {
    const ShortStrip bare = slices_->short_strip(lengths, task.on(plain_), budget);
    const std::shared_ptr<const RuledInstance> model = whole_->on(bare.model);
    Wired wired = model->wired_along(bare.order);
    if (!task.keeps_best) wired.cover.drop_placements_of_weight_zero();
    const std::size_t begin = wired.order.step_ends[bare.cycle_begin - 1];
    const std::size_t end = wired.order.step_ends[bare.cycle_end - 1];
    return {
        model, std::make_shared<Cover>(std::move(wired.cover)), std::move(wired.order), {}, begin,
        end};
  }

 private:
  std::shared_ptr<const RuledInstance> whole_;
  SharedInstance plain_;
  std::shared_ptr<const Slices> slices_;
};

std::optional<HalfCover> RuledInstance::half() const {
  const auto is_large = [](const Piece& piece) { return piece.is_usable() && piece.size() > 1; };
  if (on_grid_ == nullptr || is_quotient() || std::ranges::any_of(plain_->pieces, is_large))
    return std::nullopt;
  const std::vector<Symmetry> group = symmetries();
  const auto half_turn = std::ranges::find_if(group, [&](const Symmetry& symmetry) {
    return symmetry.turn.is_half_turn(plain_->board.is_flat());
  });
  if (half_turn == group.end()) return std::nullopt;
  Variables variables(plain_->board);
  const Constrained problem = constrained(variables);
  return first_half(problem, best_order(problem), variable_images(variables, *half_turn),
                    half_turn->pieces);
}

// A link lies in the slice of its later cell, so a constraint may reach one further.
std::shared_ptr<const Slices> RuledInstance::slices() const {
  const std::optional<std::uint64_t> further = reach();
  std::shared_ptr<const Slices> slices = further ? plain_->slices_reaching(*further + 1) : nullptr;
  if (!slices) return nullptr;
  return std::make_shared<RuledSlices>(
      std::static_pointer_cast<const RuledInstance>(shared_from_this()), plain_, std::move(slices));
}

}  // namespace

SharedInstance ruled_instance(const SharedInstance& plain, RuleList rules) {
  return std::make_shared<RuledInstance>(plain, std::move(rules));
}

}  // namespace tilecount::rules
