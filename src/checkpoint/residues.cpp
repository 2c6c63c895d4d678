// Each rank takes every n-th batch of the missing moduli, and works until it has none left or wants
// to pause. Then all meet, pool what they have finished, and save what they have in hand.

#include "checkpoint/residues.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

namespace tilecount {
namespace {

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

struct Residues::Shift {
  using Clock = std::chrono::steady_clock;

  Shift(const Crew& given, Context& context) : crew(given), resumable(context) {}

  [[nodiscard]] bool is_over() const {
    return has_failed || resumable.wants_pause() || (meeting && Clock::now() >= *meeting);
  }

  const Crew& crew;
  Resumable resumable;
  std::vector<std::span<const std::size_t>> batches;  // this rank's
  std::atomic<std::size_t> next_batch = 0;
  std::vector<Hand> hands;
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

void Residues::start(Hand& hand, unsigned worker, const Crew& crew, double share) const {
  std::vector<std::uint64_t> moduli;
  for (const std::size_t index : hand.indices) moduli.push_back(moduli_[index]);
  hand.job = crew.start(moduli, share * static_cast<double>(moduli.size()), worker);
  const Checkpoint* checkpoint = context_.checkpoint();
  if (checkpoint == nullptr || crew.batch > 1) return;
  const std::string prefix = prefix_of(hand.indices.front());
  if (!checkpoint->has_any_under(prefix)) return;
  if (const Record* saved = checkpoint->find(prefix + hand.job->layout().digest())) {
    PartReader part(checkpoint->folder(), saved->parts.at(0));
    hand.job->load(part);
  }
}

void Residues::work(Shift& shift, unsigned worker) const {
  Hand& hand = shift.hands[worker];
  do {
    if (!hand.job) {
      const std::size_t next = shift.next_batch++;
      if (next >= shift.batches.size()) return;
      hand.indices = shift.batches[next];
      start(hand, worker, shift.crew, shift.share_per_modulus);
    }
    if (hand.job->step()) continue;
    const std::vector<std::uint64_t> values = std::exchange(hand.job, nullptr)->residues();
    const std::size_t each = values.size() / hand.indices.size();
    for (std::size_t i = 0; i < hand.indices.size(); ++i) {
      hand.finished.add(hand.indices[i]).add_list(std::span(values).subspan(i * each, each));
    }
  } while ((hand.job && shift.crew.batch > 1) || !shift.is_over());
}

Records Residues::save(std::span<Hand> hands) const {
  Records records;
  for (const Hand& hand : hands) {
    if (!hand.job) continue;
    records[prefix_of(hand.indices.front()) + hand.job->layout().digest()].parts = {
        context_.checkpoint()->write_part([&](PartWriter& part) { hand.job->save(part); })};
  }
  return records;
}

// Returns whether any rank has work left.
bool Residues::meet(Shift& shift) {
  Packet mine;
  bool is_busy = shift.next_batch < shift.batches.size();
  for (Hand& hand : shift.hands) {
    is_busy = is_busy || hand.job;
    std::ranges::copy(std::exchange(hand.finished, {}).words, std::back_inserter(mine.words));
  }
  mine.add(is_busy ? 1 : 0).add(shift.resumable.wants_pause() ? 1 : 0);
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
  if (is_busy && pauses) shift.resumable.pause([&] { return save(shift.hands); });
  return is_busy;
}

void Residues::complete(std::size_t count, const Crew& crew) {
  std::vector<std::size_t> missing;
  for (; completed_ < count; ++completed_) {
    if (values_[completed_].empty()) missing.push_back(completed_);
  }
  if (missing.empty()) return;
  const Team& team = context_.team();
  Shift shift(crew, context_);
  std::size_t own = 0;
  for (std::size_t first = team.rank() * crew.batch; first < missing.size();
       first += team.size() * crew.batch) {
    shift.batches.emplace_back(&missing[first], std::min(crew.batch, missing.size() - first));
    own += shift.batches.back().size();
  }
  shift.share_per_modulus =
      share_ * static_cast<double>(missing.size()) / std::max(static_cast<double>(own), 1.0);
  shift.hands.resize(std::min<std::size_t>(crew.workers, shift.batches.size()));
  do {
    // Ranks meet now and then even with nothing to save, or one's failure would go unheard.
    if (team.size() > 1) shift.meeting = Shift::Clock::now() + std::chrono::seconds(10);
    context_.parallel_for(shift.hands.size(), [&](std::size_t worker, unsigned) {
      try {
        work(shift, static_cast<unsigned>(worker));
      } catch (...) {
        shift.has_failed = true;
        throw;
      }
    });
  } while (meet(shift));
  if (context_.checkpoint() != nullptr) context_.checkpoint()->commit_if_due();
}

std::vector<std::uint64_t> Residues::of_all(const std::vector<std::uint64_t>& moduli,
                                            const Crew& crew, Context& context) {
  Residues residues(moduli, {}, 1 / std::max(static_cast<double>(moduli.size()), 1.0), context);
  residues.complete(moduli.size(), crew);
  std::vector<std::uint64_t> values;
  values.reserve(moduli.size());
  for (const std::vector<std::uint64_t>& each : residues.values_) values.push_back(each.front());
  return values;
}

std::vector<std::uint64_t> residues_by(
    const std::vector<std::uint64_t>& moduli, Context& context,
    const std::function<std::uint64_t(std::uint64_t)>& residue_of) {
  const auto start = [&](std::span<const std::uint64_t> some, double share, unsigned) {
    return std::make_unique<OneStep>([&, modulus = some.front(), share] {
      const std::uint64_t value = residue_of(modulus);
      context.advance(share);
      return value;
    });
  };
  return Residues::of_all(moduli, {context.threads(), 1, start}, context);
}

}  // namespace tilecount
