// Takes the frontier's states through one stage after another. A board's slices repeat the same few
// stages, so the moves worked out for each are remembered for as long as memory allows.

#include "methods/frontier/sweep.hpp"

#include <algorithm>

#include "methods/frontier/sums.hpp"

namespace tilecount::frontier {
namespace {

std::size_t most_limbs(const Route& route, Modulus modulus) {
  const std::size_t score = route.keeps_best ? 1 : 0;
  if (modulus) return score + 1;
  return score +
         words_for(static_cast<std::size_t>(count_bits_bound(*route.cover, route.positions)) + 1);
}

// All else can spill, but one state's moves must fit.
double most_moves(const Layer& layer, const Budget& budget) {
  constexpr double bytes_per_move = 64;
  return layer.spill ? static_cast<double>(budget.memory()) / bytes_per_move : HUGE_VAL;
}

}  // namespace

StageSweep::StageSweep(const Route& route, Modulus modulus, Purpose purpose, Context& context,
                       double peak_states)
    : Sweep(std::vector<Word>(route.key_words()), route.cells(), most_limbs(route, modulus),
            purpose, context,
            route.keeps_best ? std::vector<Word>{first_score, 1} : std::vector<Word>{1}),
      route_(route),
      modulus_(modulus),
      resources_(context),
      writer_(route, peak_states, most_moves(layer(), context)) {
  for (unsigned worker = 0; worker < workers(); ++worker) workers_.emplace_back(context);
  go_to(0);
}

std::size_t StageSweep::Remembered::bytes() const {
  std::size_t sum = 0;
  for (const MoveTable& table : tables) sum += table.bytes();
  return sum;
}

// Every rank needs nearly all the moves, so a team, whose memory should add up, keeps fewer.
std::size_t StageSweep::room_for_stages() const {
  const std::size_t bytes = layer().states * layer().entry_words() * sizeof(Word);
  const std::size_t wanted =
      ranks() == 1 ? (16 << 20) + bytes / 2 : std::max<std::size_t>(1 << 20, bytes / 16);
  return std::min<std::size_t>(wanted, resources_.memory() / 8);
}

// A slice repeats the stages of the one before, so older ones only lend their memory.
void StageSweep::recall(const PlacedStage& placed) {
  auto found = std::ranges::find(remembered_, placed.stage, &Remembered::stage);
  if (found == remembered_.end()) {
    constexpr std::size_t most_stages = 64;
    const std::size_t allowance = room_for_stages();
    std::size_t bytes = 0;
    for (const Remembered& old : remembered_) bytes += old.bytes();
    const bool adds = remembered_.empty() ||
                      (remembered_.size() < most_stages && bytes < allowance &&
                       remembered_.front().last_begin + placed.cells_in_slice > placed.begin);
    if (adds) remembered_.push_front({{}, {}, {}});
    while (remembered_.size() > 1 && bytes - remembered_.front().bytes() > allowance) {
      bytes -= remembered_.front().bytes();
      remembered_.pop_front();
    }
    found = remembered_.begin();
    found->stage = placed.stage;
    found->mirrors = Mirrors(placed.stage);
    for (MoveTable& table : found->tables) table.reset(route_, found->stage);
  }
  found->last_begin = placed.begin;
  remembered_.splice(remembered_.end(), remembered_, found);
  // Tables grow after they are taken in, and the states need the last of the memory more.
  while (remembered_.size() > 1 && 4 * resources_.unreserved() < resources_.memory())
    remembered_.pop_front();
  const std::size_t most_jobs = layer().spill ? SIZE_MAX : layer().buckets.size();
  while (found->tables.size() < std::min(workers_.size(), most_jobs)) {
    found->tables.emplace_back(resources_, modulus_).reset(route_, found->stage);
  }
}

Sweep::Step StageSweep::step_at(std::size_t position) {
  if (position != next_stage_.end) writer_.skip_to(position);
  next_stage_ = writer_.next().value();
  // A layer lists a state once for each of its mirror images.
  return {next_stage_.end, next_stage_.stage.growth_bits(route_.mirrors.size() + 1),
          next_stage_.stage.outside, !route_.weighs_moves};
}

void StageSweep::begin_step() {
  recall(next_stage_);
  cells_left_ = route_.cells() - next_stage_.end;
}

void StageSweep::advance(const BucketWork& work) {
  Remembered& known = remembered_.back();
  MoveTable& table = known.tables[work.worker];
  const std::size_t memory = resources_.memory();
  const std::size_t most_sums = memory / 64 / workers_.size() / sizeof(Word) / work.limbs;
  const std::size_t share = memory / 8 / workers_.size();
  const std::size_t largest_table =
      layer().spill ? share : std::max(share, std::min<std::size_t>(memory / 4, 4 << 20));
  // States that are listed in parts take more room than their moves, unless they can spill.
  const std::size_t most_table_bytes = layer().spill ? largest_table : SIZE_MAX;
  workers_[work.worker].advance(
      {route_, known.stage, known.mirrors, work.next_kept, cells_left_, layer().key_words,
       layer().limbs, work.limbs, modulus_.value_or(0), most_sums, most_table_bytes},
      work.bucket, table, work.writer, work.written);
  if (table.bytes() > largest_table || table.is_wasteful()) table.shrink();
}

Counts StageSweep::finish() {
  const std::uint32_t tallied = route_.quotas.tallied;
  const auto degree_of = [&](const Word* entry) -> std::optional<Word> {
    if (!route_.meets_least(entry)) return std::nullopt;
    if (route_.keeps_best) return entry[route_.key_words()] - first_score;
    return tallied == Quotas::none ? 0 : route_.counters[tallied].read(entry);
  };
  Counts counts;
  for (const auto& [degree, sum] : totals(degree_of, route_.keeps_best ? 1 : 0))
    counts.add(Counts(sum), {1, static_cast<std::int64_t>(degree)}, route_.keeps_best);
  counts.divide({modulus_});
  return counts;
}

Packet StageSweep::layout() const {
  Packet packet{{route_.key_words(), route_.counter_bits, modulus_.value_or(0)}};
  for (const Counter& counter : route_.counters) {
    counter.add_to(packet.add(counter.quota.piece));
  }
  return packet.add_list(route_.order.cells);
}

}  // namespace tilecount::frontier
