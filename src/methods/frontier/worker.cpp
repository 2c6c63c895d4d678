// The inner loop of the frontier method. A hash probe for every move would miss the cache each
// time. But a stage changes only a window of the key, so states that differ outside it never merge.
// Those that agree there form a group, whose moves are added up in a small array.

#include "methods/frontier/worker.hpp"

#include <algorithm>
#include <array>

#include "methods/frontier/sums.hpp"
#include "runtime/fail.hpp"

namespace tilecount::frontier {
namespace {

// A local array stays in registers; keys of any length need the heap.
template <std::size_t Fixed>
struct Scratch {
  Scratch(Words<Fixed> words, std::vector<Word>& heap, std::size_t index)
      : spare(&heap[index * words.size()]) {}
  Word* get() { return Fixed != 0 ? local.data() : spare; }

  std::array<Word, Fixed> local{};
  Word* spare;
};

template <class Item>
void ensure(std::vector<Item>& items, std::size_t size) {
  if (items.size() < size) items.resize(size + size / 4);
}

template <bool IsScored, class Residues, class Run>
void run_with(const Step& step, const Run& run) {
  const Residues residues{{}, step.modulus};
  const WeightedNaturals<0, IsScored> naturals{{step.limbs}};
  if (step.key_words > 1) {
    const Words<0> key{step.key_words};
    return step.modulus != 0 ? run(key, residues) : run(key, naturals);
  }
  const Words<1> key;
  if (step.modulus != 0) return run(key, residues);
  if (step.limbs == 2) return run(key, WeightedNaturals<2, IsScored>{});
  return step.limbs == 3 ? run(key, WeightedNaturals<3, IsScored>{}) : run(key, naturals);
}

}  // namespace

template <std::size_t Fixed, class Counts>
void Worker::gather(Words<Fixed> key, Counts counts, const Step& step,
                    std::span<const Chunk> bucket, MoveTable& table) {
  const std::size_t stride = key.size() + step.old_limbs;
  std::size_t states = 0;
  for (const Chunk& chunk : bucket) states += static_cast<std::size_t>(chunk.end - chunk.begin);
  states /= stride;
  if (states >> 31 != 0) past_limit("over 2^31 states fall together; a smaller job would help");
  const std::size_t last_slot = std::bit_ceil(2 * states) - 1;
  const std::size_t member_bytes = sizeof(Member) + sizeof(Word) * (counts.size() + key.size() + 3);
  booking_.raise_to((states + states / 4) * member_bytes + sums_.capacity() * sizeof(Word) * 3 / 2);
  ensure(members_, states);
  ensure(counts_, states * counts.size());
  ensure(groups_, states * (key.size() + 1));
  slots_.assign(last_slot + 1, 0);

  Scratch<Fixed> part(key, scratch_, 0);
  std::uint32_t member = 0;
  std::uint32_t group_count = 0;
  const bool widens = step.old_limbs != counts.size();
  for (const Chunk& chunk : bucket) {
    for (const Word* entry = chunk.begin; entry != chunk.end; entry += stride) {
      key.intersect(entry, step.stage.window.data(), part.get());
      const MoveTable::Moves moves = table.moves_of(key, part.get());
      if (moves.begin == moves.end) continue;

      key.intersect(entry, step.stage.outside.data(), part.get());
      std::size_t slot = key.hash(part.get(), part.get()) >> 16 & last_slot;
      const auto group_at = [&] { return &groups_[(slots_[slot] - 1) * (key.size() + 1)]; };
      while (slots_[slot] != 0 && !key.equal(group_at() + 1, part.get())) {
        slot = (slot + 1) & last_slot;
      }
      if (slots_[slot] == 0) {
        slots_[slot] = ++group_count;
        *group_at() = 0;
        key.copy(part.get(), group_at() + 1);
      }
      Word* count = &counts_[member * counts.size()];
      if (widens) {
        counts.clear(count);
        std::copy_n(entry + key.size(), step.old_limbs, count);
      } else {
        counts.copy(entry + key.size(), count);
      }
      members_[member] = {moves, static_cast<std::uint32_t>(*group_at())};
      *group_at() = ++member;
    }
  }
  group_count_ = group_count;
}

template <std::size_t Fixed, class Counts>
void Worker::scatter(Words<Fixed> key, Counts counts, const Step& step, const MoveTable& table,
                     LayerWriter& writer) {
  ensure(sums_, table.result_count() * counts.size());
  ensure(touched_, table.result_count() + 1);
  const std::uint32_t* targets = table.targets();
  const Word* results = table.results();
  Word* sums = sums_.data();
  std::uint32_t* touched = touched_.data();
  Scratch<Fixed> carried(key, scratch_, 0);
  Scratch<Fixed> state(key, scratch_, 1);
  const bool mirrors = !step.mirrors.empty();
  Word top_limbs = 0;
  std::uint64_t moves_made = 0;

  for (std::size_t index = 0; index < group_count_; ++index) {
    const Word* group = &groups_[index * (key.size() + 1)];
    std::size_t reached = 0;
    for (std::size_t member = *group; member != 0; member = members_[member - 1].next) {
      const auto [begin, end] = members_[member - 1].moves;
      const Word* count = &counts_[(member - 1) * counts.size()];
      for (std::uint32_t move = begin; move < end; ++move) {
        const std::uint32_t target = targets[move];
        Word* sum = sums + target * counts.size();
        touched[reached] = target;
        reached += counts.is_zero(sum) ? 1 : 0;
        if constexpr (requires { counts.add(sum, count); }) {
          counts.add(sum, count);
        } else {
          counts.add(sum, count, table.products()[table.weights()[move]]);
        }
      }
      moves_made += end - begin;
    }

    step.stage.carry(key, group + 1, carried.get());
    const Word room = step.cells_left - static_cast<Word>(key.count(carried.get()));
    for (const std::uint32_t target : std::span(touched, reached)) {
      const Word* result = results + target * (key.size() + 1);
      Word* sum = sums + target * counts.size();
      if (*result <= room) {
        key.unite(carried.get(), result + 1, state.get());
        if (mirrors) *state.get() = step.mirrors.least_image(*state.get());
        Word* entry = writer.append(key.hash(state.get(), step.next_outside));
        key.copy(state.get(), entry);
        counts.copy(sum, entry + key.size());
        top_limbs |= sum[counts.size() - 1];
      }
      counts.clear(sum);
    }
  }
  top_limbs_ |= top_limbs;
  moves_made_ += moves_made;
}

void Worker::advance(const Step& step, std::span<const Chunk> bucket, MoveTable& table,
                     LayerWriter& writer) {
  ensure(scratch_, 2 * step.key_words);
  const auto run = [&](auto key, auto counts) {
    gather(key, counts, step, bucket, table);
    scatter(key, counts, step, table, writer);
  };
  if (step.route.keeps_best) return run_with<true, ScoredResidues>(step, run);
  if (step.route.weighs_moves) return run_with<false, WeightedResidues>(step, run);
  const NonzeroResidues residues{{}, step.modulus};
  const Naturals<0> naturals{{step.limbs}};
  if (step.key_words > 1) {
    const Words<0> key{step.key_words};
    if (step.modulus != 0) return run(key, residues);
    return step.limbs == 1 ? run(key, Naturals<1>{}) : run(key, naturals);
  }
  const Words<1> key;
  if (step.modulus != 0) return run(key, residues);
  if (step.limbs == 1) return run(key, Naturals<1>{});
  if (step.limbs == 2) return run(key, Naturals<2>{});
  return step.limbs == 3 ? run(key, Naturals<3>{}) : run(key, naturals);
}

}  // namespace tilecount::frontier
