// Each rank takes every n-th batch of the missing moduli, and works until it has none left or wants
// to pause. Then all meet, pool what they have finished, and save what they have in hand.

#include "checkpoint/residues.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

namespace tilecount {
namespace {

// It ends the name of a record with several parts, of which release 0.1.0 would read just one.
constexpr const char* joint_suffix = "/joint";

std::uint64_t run_of(const Record& record) {
  return record.values.words.empty() ? 0 : record.values.words.front();
}

class OneStep final : public ResidueJob {
 public:
  explicit OneStep(std::function<std::uint64_t()> work) : work_(std::move(work)) {}

  bool step() override {
    residue_ = work_();
    return false;
  }
  [[nodiscard]] std::vector<std::uint64_t> residues() const override { return {residue_}; }
  [[nodiscard]] Packet layout() const override { return {}; }
  // It is never half done, so it has no state.
  void save(PartWriter&) override {}
  void load(PartReader&) override {}

 private:
  std::function<std::uint64_t()> work_;
  std::uint64_t residue_ = 0;
};

}  // namespace

struct Residues::Round {
  using Clock = std::chrono::steady_clock;

  Round(const WorkSplit& given, Context& context) : split(given), resumable(context) {}

  [[nodiscard]] bool is_over() const {
    return has_failed || resumable.wants_pause() || (meeting && Clock::now() >= *meeting);
  }

  const WorkSplit& split;
  Resumable resumable;
  std::vector<std::span<const std::size_t>> batches;  // this rank's
  std::atomic<std::size_t> next_batch = 0;
  std::vector<WorkerState> states;
  double share_per_modulus = 0;
  std::optional<Clock::time_point> meeting;
  std::atomic<bool> has_failed = false;
};

Residues::Residues(std::vector<std::uint64_t> moduli, Packet meaning, double share,
                   Context& context)
    : context_(context), moduli_(std::move(moduli)), share_(share), values_(moduli_.size()) {
  const Checkpoint* checkpoint = context.checkpoint();
  if (checkpoint == nullptr) return;
  name_ = checkpoint->job() + meaning.add_list(moduli_).digest();
  if (const Record* saved = checkpoint->find(name_)) take_in(saved->values);
  const auto finished = std::ranges::count_if(values_, [](const auto& v) { return !v.empty(); });
  context.skip(share * static_cast<double>(finished));
}

std::string Residues::prefix_of(std::size_t index) const {
  return fmt::format("{}/{}/", name_, index);
}

void Residues::take_in(const Packet& finished) {
  for (PacketReader reader(finished); !reader.is_done();) {
    const std::size_t index = reader.word();
    values_.at(index) = reader.list();
    if (context_.checkpoint() != nullptr) context_.checkpoint()->erase_under(prefix_of(index));
  }
}

void Residues::start(WorkerState& state, unsigned worker, const WorkSplit& split,
                     double share) const {
  state.run = 0;
  std::vector<std::uint64_t> moduli;
  for (const std::size_t index : state.indices) moduli.push_back(moduli_[index]);
  state.job = split.start(moduli, share * static_cast<double>(moduli.size()), worker);
  const Checkpoint* checkpoint = context_.checkpoint();
  if (checkpoint == nullptr || split.batch > 1) return;
  const std::string prefix = prefix_of(state.indices.front());
  if (!checkpoint->has_any_under(prefix)) return;
  const std::string name = prefix + state.job->layout().digest();
  const Record* saved = checkpoint->find(name);
  const Record* joint = checkpoint->find(name + joint_suffix);
  if (saved == nullptr || (joint != nullptr && run_of(*joint) > run_of(*saved))) saved = joint;
  if (saved == nullptr) return;
  state.run = run_of(*saved) + 1;
  for (const PartFile& file : saved->parts) {
    PartReader part(checkpoint->folder(), file);
    state.job->load(part);
  }
}

void Residues::work(Round& round, unsigned worker) const {
  WorkerState& state = round.states[worker];
  Team& partners = round.split.is_joint ? context_.team() : context_.alone();
  const auto is_over = [&] {
    return round.split.is_joint ? partners.any(round.is_over()) : round.is_over();
  };
  do {
    if (!state.job) {
      const std::size_t next = round.next_batch++;
      if (next >= round.batches.size()) return;
      state.indices = round.batches[next];
      start(state, worker, round.split, round.share_per_modulus);
    }
    if (state.job->step()) continue;
    const std::vector<std::uint64_t> values = std::exchange(state.job, nullptr)->residues();
    const std::size_t each = values.size() / state.indices.size();
    for (std::size_t i = 0; i < state.indices.size() && partners.rank() == 0; ++i) {
      state.finished.add(state.indices[i]).add_list(std::span(values).subspan(i * each, each));
    }
  } while ((state.job && round.split.batch > 1) || !is_over());
}

Records Residues::save(Round& round) const {
  Records records;
  for (const WorkerState& state : round.states) {
    if (!state.job) continue;
    const std::string name = prefix_of(state.indices.front()) + state.job->layout().digest();
    Record& record = records[round.split.is_joint ? name + joint_suffix : name];
    if (state.run > 0) record.values.add(state.run);
    record.parts = {
        context_.checkpoint()->write_part([&](PartWriter& part) { state.job->save(part); })};
  }
  return records;
}

// Returns whether any rank has work left.
bool Residues::meet(Round& round) {
  Packet mine;
  bool is_busy = round.next_batch < round.batches.size();
  for (WorkerState& state : round.states) {
    is_busy = is_busy || state.job;
    std::ranges::copy(std::exchange(state.finished, {}).words, std::back_inserter(mine.words));
  }
  mine.add(is_busy ? 1 : 0).add(round.resumable.wants_pause() ? 1 : 0);
  bool pauses = false;
  for (Packet& report : context_.team().gather(mine)) {
    pauses = pauses || report.words.back() != 0;
    is_busy = is_busy || report.words.end()[-2] != 0;
    report.words.resize(report.words.size() - 2);
    if (context_.checkpoint() != nullptr && !report.words.empty()) {
      context_.checkpoint()->append(name_, report);
    }
    take_in(report);
  }
  if (is_busy && pauses) round.resumable.pause([&] { return save(round); });
  return is_busy;
}

void Residues::complete(std::size_t count, const WorkSplit& split) {
  std::vector<std::size_t> missing;
  for (; completed_ < count; ++completed_) {
    if (values_[completed_].empty()) missing.push_back(completed_);
  }
  if (missing.empty()) return;
  const Team& team = context_.team();
  Round round(split, context_);
  std::size_t own = 0;
  const Team& rivals = split.is_joint ? context_.alone() : team;
  for (std::size_t first = rivals.rank() * split.batch; first < missing.size();
       first += rivals.size() * split.batch) {
    round.batches.emplace_back(&missing[first], std::min(split.batch, missing.size() - first));
    own += round.batches.back().size();
  }
  round.share_per_modulus =
      share_ * static_cast<double>(missing.size()) / std::max(static_cast<double>(own), 1.0);
  round.states.resize(std::min<std::size_t>(split.workers, round.batches.size()));
  do {
    // Ranks meet now and then even with nothing to save, or one's failure would go unheard.
    if (team.size() > 1) round.meeting = Round::Clock::now() + std::chrono::seconds(10);
    context_.parallel_for(round.states.size(), [&](std::size_t worker, unsigned) {
      try {
        work(round, static_cast<unsigned>(worker));
      } catch (...) {
        round.has_failed = true;
        throw;
      }
    });
  } while (meet(round));
  if (context_.checkpoint() != nullptr) context_.checkpoint()->commit_if_due();
}

std::vector<std::uint64_t> Residues::of_all(const std::vector<std::uint64_t>& moduli,
                                            const WorkSplit& split, Context& context) {
  Residues residues(moduli, {}, 1 / std::max(static_cast<double>(moduli.size()), 1.0), context);
  residues.complete(moduli.size(), split);
  std::vector<std::uint64_t> values;
  values.reserve(moduli.size());
  for (const std::vector<std::uint64_t>& each : residues.values_) values.push_back(each.front());
  return values;
}

std::vector<std::uint64_t> residues_by(
    const std::vector<std::uint64_t>& moduli, Context& context,
    const std::function<std::uint64_t(std::uint64_t)>& residue_of, unsigned most_workers) {
  const auto start = [&](std::span<const std::uint64_t> some, double share, unsigned) {
    return std::make_unique<OneStep>([&, modulus = some.front(), share] {
      const std::uint64_t value = residue_of(modulus);
      context.advance(share);
      return value;
    });
  };
  return Residues::of_all(moduli, {std::min(context.threads(), most_workers), 1, start}, context);
}

}  // namespace tilecount
