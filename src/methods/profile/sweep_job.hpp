#pragma once

#include "checkpoint/residues.hpp"
#include "methods/profile/estimate.hpp"
#include "methods/profile/meeting.hpp"
#include "methods/profile/stretches.hpp"

namespace tilecount::profile {

/// The stretches that a sweep goes through.
struct Course {
  std::uint64_t stretches = 1;
  /// The work on each is listed, or else made as it is needed.
  std::span<const Work> works = {};
  StretchScheduler* scheduler = nullptr;
  /// Whether the count after this stretch is wanted. If empty, only the last is.
  std::function<bool(std::uint64_t)> is_read = {};
  /// Gets each such count at once. If empty, they are kept for `residues`.
  std::function<void(std::uint64_t)> on_count = {};
  /// Where the one stretch is half of the board. There is then one modulus to a table.
  std::optional<Meeting> meeting = {};
  Arithmetic arithmetic = {};

  [[nodiscard]] Work work_at(std::uint64_t stretch) const {
    return scheduler != nullptr ? scheduler->at(stretch) : works[stretch];
  }
};

/// One sweep of a table, a pass at a time.
template <class Entry>
class SweepJob final : public ResidueJob {
 public:
  /// Several moduli each take a lane, and are read only at the end. The table and the course
  /// must outlive the job.
  SweepJob(PagedTable<Entry>& table, std::span<const std::uint64_t> moduli, const Course& course,
           double share, Context& context)
      : table_(table),
        moduli_(moduli.begin(), moduli.end()),
        course_(course),
        share_(share / static_cast<double>(course_.stretches)),
        context_(context),
        work_(course_.work_at(0)),
        signature_(work_.schedule->signature) {
    table.start(moduli, course.arithmetic);
  }

  bool step() override {
    table_.run(*work_.schedule, pass_, share_);
    if (++pass_ < work_.schedule->passes.size()) return true;
    const bool is_last = stretch_ + 1 >= course_.stretches;
    if (course_.is_read ? course_.is_read(stretch_) : is_last) read_counts();
    if (!is_last) work_ = course_.work_at(++stretch_);
    pass_ = 0;
    return !is_last;
  }

  [[nodiscard]] std::vector<std::uint64_t> residues() const override { return counts_; }

  [[nodiscard]] Packet layout() const override {
    return {{table_.width(), sizeof(Entry), course_.works.size(), signature_}};
  }

  void save(PartWriter& part) override {
    part.write_packet(Packet{{stretch_, pass_}}.add_list(counts_));
    if (course_.scheduler != nullptr) part.write_packet(course_.scheduler->bookmark());
    const std::vector<Pass>& passes = work_.schedule->passes;
    const Subcube whole{(std::uint64_t{1} << table_.width()) - 1};
    table_.save(passes.empty() ? whole : passes[pass_].input(), part);
  }

  void load(PartReader& part) override {
    const Packet state = part.read_packet();
    PacketReader reader(state);
    stretch_ = reader.word();
    pass_ = reader.word();
    counts_ = reader.list();
    if (course_.scheduler != nullptr) course_.scheduler->return_to(part.read_packet());
    work_ = course_.work_at(stretch_);
    table_.load(part);
    if (std::exchange(has_loaded_, true)) return;
    auto done = static_cast<double>(stretch_);
    for (std::size_t i = 0; i < pass_; ++i) {
      done += work_.schedule->passes.at(i).cost() / work_.schedule->cost;
    }
    context_.skip(share_ * done);
  }

 private:
  void read_counts() {
    for (std::size_t lane = 0; lane < moduli_.size(); ++lane) {
      const std::uint64_t count =
          course_.meeting
              ? course_.meeting->count(table_, moduli_[lane], course_.arithmetic, context_)
              : table_[work_.empty_frontier + lane];
      course_.on_count ? course_.on_count(count) : counts_.push_back(count);
    }
  }

  PagedTable<Entry>& table_;
  std::vector<std::uint64_t> moduli_;
  const Course& course_;
  double share_;
  Context& context_;
  Work work_;
  std::uint64_t signature_;
  std::uint64_t stretch_ = 0;
  std::size_t pass_ = 0;
  bool has_loaded_ = false;
  std::vector<std::uint64_t> counts_;
};

/// Tables for the workers of a split, each made when it is first needed.
template <class Entry>
class WorkerTables {
 public:
  WorkerTables(unsigned width, const Sharing& sharing, Context& context)
      : width_(width), sharing_(sharing), context_(context), tables_(sharing.tables) {}

  /// The course must outlive the split. One with a scheduler serves a single sweep.
  WorkSplit split(const Course& course) {
    const auto start = [this, &course](std::span<const std::uint64_t> moduli, double share,
                                       unsigned worker) {
      auto& table = tables_[worker];
      if (!table)
        table = std::make_unique<PagedTable<Entry>>(context_, width_, sharing_.workers,
                                                    sharing_.is_split);
      return std::make_unique<SweepJob<Entry>>(*table, moduli, course, share, context_);
    };
    return {sharing_.tables, std::size_t{1} << sharing_.lane_bits, start, sharing_.is_split};
  }

 private:
  unsigned width_;
  Sharing sharing_;
  Context& context_;
  std::vector<std::unique_ptr<PagedTable<Entry>>> tables_;
};

}  // namespace tilecount::profile
