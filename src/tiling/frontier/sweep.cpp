#include "tiling/frontier/sweep.hpp"

#include <algorithm>

namespace tilecount::frontier {
namespace {

std::size_t most_limbs(const Route& route, Modulus modulus) {
  if (modulus) return 1;
  return words_for(static_cast<std::size_t>(count_bits_bound(*route.cover, route.ranks)) + 1);
}

}  // namespace

Sweep::Sweep(const Route& route, Modulus modulus, Context& context)
    : route_(route),
      modulus_(modulus),
      context_(context),
      legs_(route),
      leg_(legs_.next()),
      most_limbs_(most_limbs(route, modulus)),
      pool_(context, route.key_words() + most_limbs_) {
  for (unsigned worker = 0; worker < context.threads(); ++worker) {
    workers_.emplace_back(context, pool_);
  }
  layer_ = first_layer(std::vector<Word>(route.key_words()), workers_.front().writer());
}

std::size_t Sweep::Remembered::bytes() const {
  std::size_t sum = 0;
  for (const MoveTable& table : tables) sum += table.bytes();
  return sum;
}

// A slice repeats the stages of the one before, so older ones only lend their memory.
Sweep::Remembered& Sweep::recall(const Leg& leg) {
  auto found = std::ranges::find(remembered_, leg.stage, &Remembered::stage);
  if (found == remembered_.end()) {
    constexpr std::size_t most_stages = 64;
    const std::size_t allowance =
        std::min<std::size_t>(context_.memory() / 8,
                              (16 << 20) + layer_.states * layer_.entry_words() * sizeof(Word) / 2);
    std::size_t bytes = 0;
    for (const Remembered& old : remembered_) bytes += old.bytes();
    const bool has_room =
        remembered_.size() < std::min(leg.legs_in_slice, most_stages) && bytes < allowance;
    if (has_room || remembered_.empty()) remembered_.push_front({{}, Mirrors({}), {}});
    while (remembered_.size() > 1 && bytes - remembered_.front().bytes() > allowance) {
      bytes -= remembered_.front().bytes();
      remembered_.pop_front();
    }
    found = remembered_.begin();
    found->stage = leg.stage;
    found->mirrors = Mirrors(leg.stage);
    for (MoveTable& table : found->tables) table.reset(route_, found->stage);
  }
  remembered_.splice(remembered_.end(), remembered_, found);
  while (found->tables.size() < std::min(workers_.size(), layer_.buckets.size() > 1 ? ~0UL : 1UL)) {
    found->tables.emplace_back(context_).reset(route_, found->stage);
  }
  return *found;
}

void Sweep::step(double share) {
  Remembered& known = recall(*leg_);
  Layer next = layer_.successor(leg_->stage.growth_bits(), most_limbs_);
  std::optional<Leg> next_leg = legs_.next();
  const Step step{known.stage,
                  known.mirrors,
                  (next_leg ? next_leg->stage : known.stage).outside.data(),
                  route_.cells() - leg_->end,
                  layer_.key_words,
                  layer_.limbs,
                  next.limbs,
                  modulus_.value_or(0)};
  const std::size_t busy = known.tables.size();
  for (std::size_t worker = 0; worker < busy; ++worker) workers_[worker].writer().begin(next);
  const std::size_t largest_table = context_.memory() / 8 / workers_.size();
  context_.parallel_for(layer_.buckets.size(), [&](std::size_t bucket, unsigned worker) {
    MoveTable& table = known.tables[worker];
    workers_[worker].advance(step, layer_.buckets[bucket], table);
    pool_.give_back(layer_.buckets[bucket]);
    if (table.bytes() > largest_table) table.shrink();
    context_.advance(share / static_cast<double>(layer_.buckets.size()));
  });
  Word top_limbs = 0;
  for (std::size_t worker = 0; worker < busy; ++worker) {
    workers_[worker].writer().finish(next);
    top_limbs |= workers_[worker].take_top_limbs();
  }
  next.set_count_bits(top_limbs);
  layer_ = std::move(next);
  leg_ = std::move(next_leg);
}

Counts Sweep::finish() const {
  const std::uint32_t tallied = route_.quotas.tallied;
  Counts counts(1);
  for (std::size_t bucket = 0; bucket < layer_.buckets.size(); ++bucket) {
    layer_.for_each_in(bucket, [&](const Word* entry) {
      if (!route_.meets_least(entry)) return;
      const std::size_t copies = tallied == Quotas::none ? 0 : route_.counters[tallied].read(entry);
      counts.resize(std::max(counts.size(), copies + 1));
      counts[copies] =
          reduced(counts[copies] + from_limbs({entry + layer_.key_words, layer_.limbs}), modulus_);
    });
  }
  return counts;
}

std::uint64_t Sweep::moves_made() const {
  std::uint64_t moves = 0;
  for (const Worker& worker : workers_) moves += worker.moves_made();
  return moves;
}

}  // namespace tilecount::frontier
