// The inner loop of the frontier method. A hash probe for every move would miss the cache each
// time. But only the states of one group can merge, so their moves are added up in a small array.
//
// The work goes in many short loops, which avoid branches that depend on the states, and loads
// that must wait long for the address of a store. That is nearly twice as fast as one loop.

#include "methods/frontier/worker.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "methods/frontier/sums.hpp"

namespace tilecount::frontier {
namespace {

using FourPlaces = std::uint32_t __attribute__((vector_size(16)));

// For one word, a product is mixed enough.
template <std::size_t Fixed>
Word bucket_hash(Words<Fixed> words, const Word* key, const Word* mask) {
  return Fixed == 1 ? (*key & *mask) * 0x9E3779B97F4A7C15 : words.hash(key, mask);
}

// A chunk for each state.
std::vector<Chunk> sorted_states(std::span<const Chunk> bucket, std::size_t key_words,
                                 std::size_t limbs) {
  std::vector<Chunk> states;
  for (const Chunk& chunk : bucket) {
    for (Word* entry = chunk.begin; entry != chunk.end; entry = states.back().end)
      states.push_back({entry, entry + key_words + limbs});
  }
  std::ranges::sort(states, [&](const Chunk& a, const Chunk& b) {
    return mpn_cmp(a.begin, b.begin, static_cast<mp_size_t>(key_words)) < 0;
  });
  return states;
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

// A member has just a few moves, so a loop over its own would be mispredicted nearly every time.
// They are copied some at once, with whatever follows them, which the next member's overwrite.
std::span<const Member> Worker::list_moves(std::span<const Member> members, Round round,
                                           const MoveTable& table, bool with_weights) {
  constexpr std::size_t enough = 768;
  constexpr std::size_t at_once = MoveTable::padding;
  ensure(places_, enough + table.most_moves() + at_once);
  ensure(terms_, places_.size());
  ensure(weights_, with_weights ? places_.size() : 0);
  std::uint32_t* places = places_.data();
  const Word** terms = terms_.data();
  const std::uint32_t* ends = table.ends();
  const std::uint32_t* targets = table.targets();
  std::size_t listed = 0;
  const Member* member = members.data();
  for (; member != members.data() + members.size() && listed < enough; ++member) {
    const auto [count, window, group] = *member;
    const std::uint32_t first_place = (group - round.first_group) << round.result_bits;
    const std::size_t begin = ends[window - 1];
    const std::size_t moves = ends[window] - begin;
    std::size_t done = 0;
    do {
      for (std::size_t i = done; i < done + at_once; i += 4) {
        FourPlaces four;
        std::memcpy(&four, targets + begin + i, sizeof four);
        four += first_place;
        std::memcpy(places + listed + i, &four, sizeof four);
      }
      std::fill_n(terms + listed + done, at_once, count);
    } while ((done += at_once) < moves);
    if (with_weights) std::copy_n(table.weights() + begin, moves, &weights_[listed]);
    listed += moves;
  }
  listed_ = listed;
  return {member, members.data() + members.size()};
}

void Worker::set_aside(std::uint32_t place) {
  full_sums_.emplace_back(place, std::exchange(sums_[place], 0));
}

template <class Counts>
void Worker::add_moves(Counts counts, const MoveTable& table) {
  ensure(touched_, touched_count_ + listed_ + 1);
  std::uint32_t* places = places_.data();
  const Word* const* terms = terms_.data();
  Word* sums = sums_.data();
  std::uint32_t* touched = touched_.data();
  std::size_t reached = touched_count_;
  const auto note = [&](std::uint32_t place, bool is_new) {
    touched[reached] = place;
    reached += is_new ? 1 : 0;
  };
  // Longer sums come too late for the address of a store, and are noted in a loop of their own.
  constexpr bool notes_at_once = std::is_base_of_v<Words<1>, Counts>;
  const std::size_t listed = listed_;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < listed; ++i) {
    const std::uint32_t place = places[i];
    Word* sum = sums + place * counts.size();
    const bool is_new = counts.is_zero(sum);
    if constexpr (std::is_same_v<Counts, Naturals<1>>) {
      if (*sum + *terms[i] < *sum) [[unlikely]]
        set_aside(place);
    }
    if constexpr (requires { counts.add(sum, terms[i]); }) {
      counts.add(sum, terms[i]);
    } else {
      counts.add(sum, terms[i], table.products()[weights_[i]]);
    }
    if constexpr (notes_at_once) {
      note(place, is_new);
    } else {
      places[i] = 2 * place + (is_new ? 1 : 0);
    }
  }
  if constexpr (!notes_at_once) {
#pragma GCC unroll 4
    for (const std::uint32_t mark : std::span(places, listed)) note(mark / 2, mark % 2 != 0);
  }
  touched_count_ = reached;
}

// Drops the sums whose states owe more cells to their counters than the board has left.
void Worker::drop_overdrawn(const Step& step, Round round, const MoveTable& table) {
  std::size_t kept = 0;
  for (const std::uint32_t place : std::span(touched_).first(touched_count_)) {
    const bool has_room = table.claims()[round.result_of(place)] <=
                          groups_.cells_left()[round.first_group + round.group_of(place)];
    touched_[kept] = place;
    kept += has_room ? 1 : 0;
    if (!has_room) std::fill_n(&sums_[place * step.limbs], step.limbs, 0);
  }
  touched_count_ = kept;
}

template <std::size_t Fixed, class Counts>
Word Worker::write_sums(Words<Fixed> key, Counts counts, const Step& step, Round round,
                        const Word* results, LayerWriter& writer) {
  constexpr std::size_t at_once = 128;
  ensure(new_keys_, at_once * key.size());
  const Word first_kept = *step.next_outside;  // a copy stays in a register
  const Word* kept = Fixed == 1 ? &first_kept : step.next_outside;
  const Word* groups = groups_.new_bits() + round.first_group * key.size();
  Word* const sums = sums_.data();
  Word* const keys = new_keys_.data();
  Word top_limbs = 0;
  std::array<Word*, at_once> rooms;
  for (std::span places = std::span(touched_).first(std::exchange(touched_count_, 0));
       !places.empty();) {
    const std::span some = places.first(std::min(at_once, places.size()));
    const std::size_t size = some.size();
    places = places.subspan(size);
#pragma GCC unroll 4
    for (std::size_t i = 0; i < size; ++i) {
      key.unite(groups + round.group_of(some[i]) * key.size(),
                results + round.result_of(some[i]) * key.size(), keys + i * key.size());
    }
    if (!step.mirrors.empty()) step.mirrors.to_least_images({keys, size});
    writer.append(std::span(rooms).first(size),
                  [&](std::size_t i) { return bucket_hash(key, keys + i * key.size(), kept); });
#pragma GCC unroll 2
    for (std::size_t i = 0; i < size; ++i) {
      Word* sum = sums + some[i] * counts.size();
      Word* room = rooms[i];
      top_limbs |= sum[counts.size() - 1];
      std::memcpy(room + key.size(), sum, counts.size() * sizeof(Word));
      key.copy(keys + i * key.size(), room);
      counts.clear(sum);
    }
  }
  return top_limbs;
}

template <std::size_t Fixed, class Counts>
void Worker::scatter(Words<Fixed> key, Counts counts, const Step& step, const MoveTable& table,
                     LayerWriter& writer, Written& written) {
  if (groups_.members().empty()) return;
  const auto result_bits = static_cast<unsigned>(std::bit_width(table.result_count()));
  // To sort costs more than to spread a few groups' sums past the second cache.
  const unsigned place_bits = std::min(std::clamp(result_bits + 3, 15U, 19U),
                                       static_cast<unsigned>(std::bit_width(step.most_sums)));
  const unsigned group_bits = place_bits - std::min(place_bits, result_bits);
  const std::size_t groups = std::min(groups_.size(), 1U << group_bits);
  ensure(sums_, (((groups - 1) << result_bits) + table.result_count()) * counts.size());
  Round round{0, result_bits};
  const auto write = [&] {
    if (!step.route.counters.empty()) drop_overdrawn(step, round, table);
    written.top_limbs |= write_sums(key, counts, step, round, table.results(), writer);
  };
  std::size_t begin = 0;
  for (const std::size_t end : groups_.sort_by_round(group_bits)) {
    std::span<const Member> left = groups_.members().first(end).subspan(std::exchange(begin, end));
    while (!left.empty()) {
      left = list_moves(left, round, table, step.route.weighs_moves);
      add_moves(counts, table);
      written.moves += listed_;
    }
    write();
    for (; !full_sums_.empty(); full_sums_.pop_back(), ++written.parts) {
      const auto [place, sum] = full_sums_.back();
      sums_[place] = sum;
      touched_[touched_count_++] = place;
      write();
    }
    round.first_group += 1U << group_bits;
  }
  booking_.raise_to(sizeof(std::uint32_t) * touched_.capacity() +
                    sizeof(Word) *
                        (sums_.capacity() + 2 * terms_.capacity() + 2 * full_sums_.capacity()));
}

// In the order of their keys, the states of a part have most results in common.
template <std::size_t Fixed, class Counts>
void Worker::advance_with(Words<Fixed> key, Counts counts, const Step& step,
                          std::span<const Chunk> bucket, MoveTable& table, LayerWriter& writer,
                          Written& written) {
  std::vector<Chunk> states;
  for (bool is_last = false; !is_last;) {
    is_last = groups_.gather(key, step, bucket, table);
    if (!is_last && states.empty()) {
      bucket = states = sorted_states(bucket, key.size(), step.old_limbs);
      continue;
    }
    scatter(key, counts, step, table, writer, written);
    bucket = bucket.subspan(is_last ? 0 : groups_.members().size());
    if (!is_last) table.shrink();
    written.parts += states.empty() ? 0 : 1;
  }
}

void Worker::advance(const Step& step, std::span<const Chunk> bucket, MoveTable& table,
                     LayerWriter& writer, Written& written) {
  const auto run = [&](auto key, auto counts) {
    advance_with(key, counts, step, bucket, table, writer, written);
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
