// A stage changes only a window of the key, so states that differ outside it never merge. Those
// that agree there form a group. One pass over a bucket finds each state's group, and its window's
// number in the table of moves. Both are nearly always known, and in the first slot that is tried.

#include "methods/frontier/groups.hpp"

#include <algorithm>
#include <numeric>

#include "runtime/fail.hpp"

namespace tilecount::frontier {
namespace {

// The groups of a bucket agree in the top of its hash, so theirs must be another.
template <std::size_t Fixed>
Word group_hash(Words<Fixed> words, const Word* key) {
  return Fixed == 1 ? *key * 0x94D049BB133111EB : words.hash(key, key) << 24;
}

}  // namespace

template <std::size_t Fixed>
std::uint32_t Groups::group_of(Words<Fixed> key, const Word* entry, const Step& step) {
  Word* shared = masked_.data();
  key.intersect(entry, step.stage.outside.data(), shared);
  const std::size_t last = (std::size_t{1} << slot_bits_) - 1;
  for (std::size_t i = group_hash(key, shared) >> (64 - slot_bits_);; i = (i + 1) & last) {
    Word* slot = &slots_[i * (key.size() + 1)];
    if (*slot == 0) {
      *slot = ++group_count_;
      key.copy(shared, slot + 1);
      ensure(new_bits_, group_count_ * key.size());
      ensure(cells_left_, group_count_);
      Word* group = &new_bits_[(group_count_ - 1) * key.size()];
      step.stage.carry(key, entry, group);
      cells_left_[group_count_ - 1] = step.cells_left - static_cast<Word>(key.count(group));
    }
    if (key.equal(slot + 1, shared)) return static_cast<std::uint32_t>(*slot - 1);
  }
}

template <std::size_t Fixed>
std::size_t Groups::find_members(Words<Fixed> key, const Step& step, std::span<const Chunk> bucket,
                                 MoveTable& table) {
  const std::size_t stride = key.size() + step.old_limbs;
  slots_.assign((key.size() + 1) << slot_bits_, 0);
  group_count_ = 0;
  const Word window = step.stage.window[0];
  const Word outside = step.stage.outside[0];
  const Word* slots = slots_.data();
  const unsigned shift = 64 - slot_bits_;
  WindowMap::Finder windows = table.finder();
  Member* member = members_.data();
  for (const Chunk& chunk : bucket) {
    const Word* next = &chunk == &bucket.back() ? chunk.begin : (&chunk + 1)->begin;
    for (const Word* entry = chunk.begin; entry != chunk.end; entry += stride, next += stride) {
      __builtin_prefetch(next);
      const Word first = *entry;
      std::uint32_t number = Fixed == 1 ? windows.guess(first & window) : 0;
      if (number == 0) [[unlikely]] {
        if (member != members_.data() && table.bytes() > step.most_table_bytes)
          return static_cast<std::size_t>(member - members_.data());
        key.intersect(entry, step.stage.window.data(), masked_.data());
        number = table.number_of_window(key, masked_.data());
        windows = table.finder();
      }
      const Word shared = first & outside;
      const Word* slot = slots + 2 * (group_hash(Words<1>{}, &shared) >> shift);
      auto group = static_cast<std::uint32_t>(slot[0] - 1);
      if (Fixed != 1 || slot[0] == 0 || slot[1] != shared) [[unlikely]] {
        if (2 * std::size_t{group_count_} >> slot_bits_ != 0) return too_many_groups;
        group = group_of(key, entry, step);
      }
      *member++ = {entry + key.size(), number, group};
    }
  }
  return static_cast<std::size_t>(member - members_.data());
}

template <std::size_t Fixed>
bool Groups::gather(Words<Fixed> key, const Step& step, std::span<const Chunk> bucket,
                    MoveTable& table) {
  std::size_t words = 0;
  for (const Chunk& chunk : bucket) words += chunk.words().size();
  const std::size_t states = words / (key.size() + step.old_limbs);
  if (states >> 31 != 0) past_limit("over 2^31 states fall together; a smaller job would help");
  book(states, step);
  ensure(members_, states);
  ensure(masked_, key.size());
  // The last bucket's groups tell how many to expect.
  const std::size_t slots =
      std::min<std::size_t>(4 * std::size_t{group_count_} + 128, 2 * states + 1);
  slot_bits_ = static_cast<unsigned>(std::bit_width(slots));
  while ((member_count_ = find_members(key, step, bucket, table)) == too_many_groups)
    slot_bits_ += 2;
  if (step.old_limbs != step.limbs) widen_counts(step);
  return member_count_ == states;
}

void Groups::book(std::size_t members, const Step& step) {
  const std::size_t member_bytes =
      2 * sizeof(Member) + (step.old_limbs != step.limbs ? sizeof(Word) * step.limbs : 0);
  booking_.raise_to((members + members / 4) * member_bytes +
                    sizeof(Word) *
                        (slots_.capacity() + new_bits_.capacity() + cells_left_.capacity()));
}

void Groups::widen_counts(const Step& step) {
  wide_counts_.assign(member_count_ * step.limbs, 0);
  for (std::size_t i = 0; i < member_count_; ++i) {
    std::copy_n(members_[i].count, step.old_limbs, &wide_counts_[i * step.limbs]);
    members_[i].count = &wide_counts_[i * step.limbs];
  }
}

std::span<const std::uint32_t> Groups::sort_by_round(unsigned group_bits) {
  round_ends_.assign(((group_count_ - 1) >> group_bits) + 1, 0);
  if (round_ends_.size() == 1) {
    round_ends_[0] = static_cast<std::uint32_t>(member_count_);
    return round_ends_;
  }
  for (const Member& member : members()) ++round_ends_[member.group >> group_bits];
  std::exclusive_scan(round_ends_.begin(), round_ends_.end(), round_ends_.begin(), 0U);
  ensure(sorted_, member_count_);
  for (const Member& member : members())
    sorted_[round_ends_[member.group >> group_bits]++] = member;
  members_.swap(sorted_);
  return round_ends_;
}

template bool Groups::gather(Words<0>, const Step&, std::span<const Chunk>, MoveTable&);
template bool Groups::gather(Words<1>, const Step&, std::span<const Chunk>, MoveTable&);

}  // namespace tilecount::frontier
