// The cut has a place for the next cell of each column, which says whether a line leads there. The
// cell in hand may be reached by two, from above and from the left. Those states have a second
// table, with one place less, so the first need not be three times as large (Iwashita, Nakazawa,
// Kawahara, Uno and Minato, 2013).
//
// A cell changes only its own place and the next one, so it mixes the runs of six masks, in place.
// Some cells side by side thus leave most of each mask as it is, and each value of that part is a
// job for one thread, and for its cache.

#include "methods/motzkin/sweep.hpp"

#include "arith/bits.hpp"
#include "methods/motzkin/kernel.hpp"
#include "methods/motzkin/table.hpp"

namespace tilecount::motzkin {
namespace {

template <class Entry>
class SweepJob final : public ResidueJob {
 public:
  SweepJob(const Course& course, const Arithmetic& arithmetic,
           std::span<const std::uint64_t> moduli, unsigned workers, double share, Context& context)
      : course_(course),
        moduli_(moduli.size()),
        lanes_(lanes_for(moduli_)),
        share_(share / (course.entries_touched + 1)),
        context_(context),
        kernel_(
            kernel_for<Entry>(context.simd(), lanes_, arithmetic.kind == Arithmetic::Kind::scores)),
        scratch_(workers) {
    std::vector<std::uint64_t> repeated;
    while (repeated.size() < lanes_of_numbers)
      repeated.push_back(moduli[std::min(repeated.size() % lanes_, moduli_ - 1)]);
    numbers_ = arithmetic.numbers<Entry>(repeated, lanes_of_numbers);
    const Run empty = tables_for(course.patterns.front()).open[0];
    std::copy_n(&numbers_[lanes_of_numbers], lanes_, empty.numbers);
    empty.is_reached = true;
    scale(empty, course.first);
  }

  bool step() override {
    const Pass& pass = course_.passes[done_];
    if (pass.sites.front().is_end) pass_fixed_end(pass);
    run(pass);
    return ++done_ < course_.passes.size();
  }

  [[nodiscard]] std::vector<std::uint64_t> residues() const override {
    std::vector<std::uint64_t> values(moduli_);
    if (const std::optional<std::uint32_t> rank = tables_->patterns.finished())
      std::copy_n(tables_->open[0].numbers + *rank * lanes_, moduli_, values.begin());
    return values;
  }

  [[nodiscard]] Packet layout() const override {
    std::uint64_t hash = 0;
    for (const Site& site : course_.sites)
      hash = stirred(hash, {site.column, site.right, site.down, site.is_end ? 1U : 0U});
    return {{sizeof(Entry), lanes_, course_.passes.size(), hash}};
  }
  void save(PartWriter& part) override {
    part.write_packet({{done_}});
    for (const Table<Entry>* table : {&tables_->open, &tables_->full}) {
      part.write(table->flags());
      part.write(table->numbers());
    }
  }
  void load(PartReader& part) override {
    done_ = part.read_packet().words.at(0);
    if (done_ > 0) tables_for(*course_.passes.at(done_ - 1).patterns);
    for (const Table<Entry>* table : {&tables_->open, &tables_->full}) {
      part.read(table->flags());
      part.read(table->numbers());
    }
    for (std::size_t i = 0; i < done_; ++i) context_.skip(share_ * course_.passes[i].entries);
  }

 private:
  using Run = typename Table<Entry>::Run;

  struct Tables {
    const Patterns& patterns;
    Table<Entry> open;  ///< The cell in hand has at most one line.
    Table<Entry> full;  ///< It has two, and so no place in the mask.
  };

  /// The lines at the places on either side of some.
  struct Others {
    [[nodiscard]] Mask with(Mask middle, unsigned places) const {
      return left | middle << column | right << (column + places);
    }
    [[nodiscard]] std::span<const Move> of(const Moves& moves) const {
      const std::size_t on_the_left = bits_set(left);
      return moves[on_the_left + bits_set(right)][on_the_left];
    }

    Mask left;
    Mask right;
    unsigned column;
  };

  static Others split(Mask others, unsigned column) {
    return {others & low_bits(column), others >> column, column};
  }

  Tables& tables_for(const Patterns& patterns) {
    tables_.reset();
    tables_ = std::make_unique<Tables>(Tables{patterns,
                                              {course_.width, patterns, lanes_, context_},
                                              {course_.width - 1, patterns, lanes_, context_}});
    return *tables_;
  }

  void scale(const Run& run, std::uint32_t weight) const {
    if (run.is_reached && weight != 0)
      kernel_.scale(run.numbers, run.size, weight, numbers_.data());
    if (weight == barred) run.is_reached = false;
  }

  void scatter(const Run& from, const Others& others, const Moves& moves, const Run& to,
               std::uint32_t weight = 0) const {
    if (!from.is_reached || weight == barred || others.of(moves).empty()) return;
    kernel_.scatter(others.of(moves), from.numbers, to.numbers, weight, numbers_.data());
    to.is_reached = true;
  }

  // As if one more line came to the cell, from nowhere.
  void end_here(const Tables& from, const EndMoves& moves, const Others& others) const {
    const Mask bare = others.with(0, 1);
    const Mask met = others.with(1, 1);
    if (!from.open.is_reached(bare) && !from.open.is_reached(met)) return;
    scatter(from.open[met], others, moves.stops, tables_->full[others.with(0, 0)]);
    scatter(from.open[bare], others, moves.starts, tables_->open[met]);
  }

  void pass_fixed_end(const Pass& pass) {
    const std::unique_ptr<const Tables> before = std::move(tables_);
    tables_for(*pass.patterns);
    share_out(Mask{1} << (course_.width - 1), pass.entries, 0, [&](Mask others, unsigned) {
      end_here(*before, pass.patterns->fixed_end, split(others, pass.sites.front().column));
    });
  }

  // The cell has no line, or two. It may then send out two, as `leaves`.
  void cross(const Run& stays, const Run& arrives, const Run* turns, const Run& leaves,
             const Site& site) const {
    const bool does_turn = turns != nullptr && turns->is_reached && site.right != barred;
    const bool does_leave = stays.is_reached && site.both != barred;
    if (!stays.is_reached && !arrives.is_reached && !does_turn) return;
    kernel_.cross(
        {stays.numbers, arrives.numbers, does_turn ? turns->numbers : nullptr, leaves.numbers,
         stays.size, course_.skipping, does_turn ? site.right : barred, site.both},
        numbers_.data());
    stays.is_reached =
        (stays.is_reached && course_.skipping != barred) || arrives.is_reached || does_turn;
    arrives.is_reached = false;
    leaves.is_reached = does_leave;
  }

  // A line may come to the next cell from above, and one may go there from this cell. On the right
  // are the lines at this cell and the next, and on the left those below it and at the next.
  //
  //   0,1 <- 0,1 skipped + 2,1 + 1,0 sent right      0,0 <- 0,0 skipped + 2,0
  //   1,2 <- 0,1 sent both ways                      0,2 <- 1,1 sent right, and joined
  //   1,0 <- 1,0 sent down                           1,1 <- 1,1 sent down + 0,0 as a new arc
  //
  // Those with a 2 are in the second table, where 1,2 takes the place of 2,1, and 0,2 that of 2,0.
  void pass_inner_site(const Site& site, const Others& others, std::vector<Entry>& scratch) const {
    const auto& [patterns, open, full] = *tables_;
    const Mask neither = others.with(0, 2);
    const Mask own = others.with(1, 2);
    const Mask next = others.with(2, 2);
    const Mask both = others.with(3, 2);
    if (open.is_reached(next) || open.is_reached(own) || full.is_reached(others.with(1, 1))) {
      const Run met = open[own];
      const Run filled = full[others.with(1, 1)];
      cross(open[next], filled, &met, filled, site);
      scale(met, site.down);
    }
    if (open.is_reached(neither) || open.is_reached(both) || full.is_reached(others.with(0, 1))) {
      const Run bare = open[neither];
      const Run two = open[both];
      const Run filled = full[others.with(0, 1)];
      if (scratch.size() < bare.size) scratch.resize(bare.size);
      bool has_arcs = false;
      const Run arcs{scratch.data(), bare.size, has_arcs};
      cross(bare, filled, nullptr, arcs, site);
      scatter(two, others, patterns.joins, filled, site.right);
      scale(two, site.down);
      scatter(arcs, others, patterns.arcs, two);
    }
  }

  void pass_last_site(const Site& site, const Others& others) const {
    const auto& [patterns, open, full] = *tables_;
    if (open.is_reached(others.left) || full.is_reached(others.left))
      cross(open[others.left], full[others.left], nullptr, full[others.left], site);
    if (open.is_reached(others.with(1, 1))) scale(open[others.with(1, 1)], site.down);
  }

  void run(const Pass& pass) {
    const unsigned first = pass.sites.front().column;
    const unsigned places = std::min(pass.sites.back().column + 2, course_.width) - first;
    const auto job = [&](Mask outer, unsigned worker) {
      const Others outside = split(outer, first);
      for (const Site& site : pass.sites) {
        const auto for_others = [&](unsigned own_places, const auto& visit) {
          for (Mask inner = 0; inner >> (places - own_places) == 0; ++inner)
            visit(split(outside.with(inner, places - own_places), site.column));
        };
        if (course_.has_free_end && !site.is_end)
          for_others(1, [&](const Others& others) {
            end_here(*tables_, tables_->patterns.free_end, others);
          });
        if (site.column + 1 == course_.width) {
          for_others(1, [&](const Others& others) { pass_last_site(site, others); });
        } else {
          for_others(
              2, [&](const Others& others) { pass_inner_site(site, others, scratch_[worker]); });
        }
      }
    };
    share_out(Mask{1} << (course_.width - places), pass.entries, share_ * pass.entries, job);
  }

  template <class Job>
  void share_out(Mask jobs, double entries, double share, const Job& job) {
    constexpr double entries_in_a_chunk = 1e5;
    const Mask chunks =
        std::min(jobs, std::bit_floor(static_cast<Mask>(entries / entries_in_a_chunk) + 1));
    const auto workers = static_cast<unsigned>(std::min<Mask>(chunks, scratch_.size()));
    context_.parallel_for(chunks, workers, [&](std::size_t chunk, unsigned worker) {
      // The masks with most lines have the longest runs, and should not come last.
      const Mask end = (chunks - chunk) * (jobs / chunks);
      for (Mask index = end - jobs / chunks; index < end; ++index) job(index, worker);
      context_.advance(share / static_cast<double>(chunks));
    });
  }

  const Course& course_;
  std::size_t moduli_;
  std::size_t lanes_;
  double share_;  // of the stage, for each entry
  Context& context_;
  Kernel<Entry> kernel_;
  std::vector<Entry> numbers_;
  std::vector<std::vector<Entry>> scratch_;  // for each worker
  std::unique_ptr<Tables> tables_;
  std::size_t done_ = 0;
};

}  // namespace

template <class Entry>
std::unique_ptr<ResidueJob> sweep_of(const Course& course, const Arithmetic& arithmetic,
                                     std::span<const std::uint64_t> moduli, unsigned workers,
                                     double share, Context& context) {
  return std::make_unique<SweepJob<Entry>>(course, arithmetic, moduli, workers, share, context);
}

template decltype(sweep_of<std::uint32_t>) sweep_of<std::uint32_t>;
template decltype(sweep_of<std::uint64_t>) sweep_of<std::uint64_t>;

}  // namespace tilecount::motzkin
