// Counts the paths through any machine. Each bucket's moves are added up alone, in a hash table
// small enough for the cache.

#include "sweep/machine_sweep.hpp"

#include <algorithm>

namespace tilecount {
namespace {

// The sum has room for the result, so the product's limbs beyond it are all 0.
void add_product(Word* sum, std::size_t limbs, const Word* count, std::size_t count_limbs,
                 Word factor) {
  Uint128 carry = 0;
  for (std::size_t i = 0; i < limbs; ++i) {
    carry += Uint128{i < count_limbs ? count[i] : 0} * factor + sum[i];
    sum[i] = static_cast<Word>(carry);
    carry >>= 64;
  }
}

}  // namespace

MachineSweep::MachineSweep(Machine& machine, double most_bits, Context& context)
    : Sweep(machine.start(), machine.steps(), words_for(static_cast<std::size_t>(most_bits) + 2),
            Purpose::count, context),
      machine_(machine) {
  for (unsigned i = 0; i < workers(); ++i) scratch_.emplace_back(context);
  go_to(0);
}

Sweep::Step MachineSweep::step_at(std::size_t position) {
  return {position + 1, machine_.growth_bits(position), machine_.prepare(position)};
}

template <std::size_t Fixed, std::size_t Limbs>
void MachineSweep::add_up(Words<Fixed> key, Words<Limbs> count, const BucketWork& work) {
  Scratch& scratch = scratch_[work.worker];
  const std::size_t step = position();
  const std::size_t old_limbs = layer().limbs;
  const std::size_t limbs = count.size();
  const Words<Fixed * Limbs == 0 ? 0 : Fixed + Limbs> whole{key.size() + limbs};
  scratch.numbers.reset(key.size());
  std::size_t used = 0;
  for_each_entry(work.bucket, key.size() + old_limbs, [&](const Word* entry) {
    scratch.successors.clear();
    machine_.expand(step, entry, scratch.successors);
    const Word* successor = scratch.successors.keys.data();
    for (const std::uint32_t label : scratch.successors.labels) {
      Word& end = scratch.numbers.at(key, successor);
      if (end == 0) {
        end = used += whole.size();
        if (used > scratch.entries.size()) {
          scratch.booking.set(2 * scratch.numbers.bytes() + 3 * used * sizeof(Word));
          scratch.entries.resize(2 * used);
        }
        key.copy(successor, &scratch.entries[end - whole.size()]);
        count.clear(&scratch.entries[end - limbs]);
      }
      Word* sum = &scratch.entries[end - limbs];
      const Integer* weight = machine_.weight(label);
      const auto part = [&](std::size_t i) {
        return mpz_getlimbn(weight->get_mpz_t(), static_cast<mp_size_t>(i));
      };
      add_product(sum, limbs, entry + key.size(), old_limbs, weight == nullptr ? 1 : part(0));
      for (std::size_t i = 1; weight != nullptr && i < mpz_size(weight->get_mpz_t()); ++i) {
        add_product(sum + i, limbs - i, entry + key.size(), old_limbs, part(i));
      }
      successor += key.size();
    }
  });
  for (const Word* entry = scratch.entries.data(); used > 0; entry += whole.size()) {
    whole.copy(entry, work.writer.append(key.hash(entry, work.next_kept)));
    work.written.top_limbs |= entry[whole.size() - 1];
    used -= whole.size();
  }
}

void MachineSweep::advance(const BucketWork& work) {
  const auto run = [&](auto key) {
    if (work.limbs == 1) return add_up(key, Words<1>{}, work);
    if (work.limbs == 2) return add_up(key, Words<2>{}, work);
    if (work.limbs == 3) return add_up(key, Words<3>{}, work);
    add_up(key, Words<0>{work.limbs}, work);
  };
  if (layer().key_words == 1) return run(Words<1>{});
  return layer().key_words == 2 ? run(Words<2>{}) : run(Words<0>{layer().key_words});
}

Integer MachineSweep::total() {
  return totals([](const Word*) { return Word{0}; })[0];
}

}  // namespace tilecount
