// Counts the paths through a machine, a layer of states at a time. States that the next step may
// merge are put into one bucket, so each bucket is added up alone, in a table that fits the cache.

#include "sweep/path_counter.hpp"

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

PathCounter::PathCounter(Machine& machine, double most_bits, Context& context)
    : machine_(machine),
      context_(context),
      most_limbs_(words_for(static_cast<std::size_t>(most_bits) + 2)),
      builder_(context, context.alone(), machine.start().size() + most_limbs_, false),
      layer_(builder_.first_layer(machine.start())) {
  for (unsigned i = 0; i < builder_.workers(); ++i) shares_.emplace_back(context);
  if (!is_done()) machine_.prepare(0);
}

template <std::size_t Fixed, std::size_t Limbs>
void PathCounter::advance(Words<Fixed> key, std::size_t bucket, Words<Limbs> count,
                          const Word* next_mask, Share& share, LayerWriter& writer) const {
  const std::size_t limbs = count.size();
  const Words<Fixed * Limbs == 0 ? 0 : Fixed + Limbs> whole{key.size() + limbs};
  share.numbers.reset(key.size());
  std::size_t used = 0;
  layer_.for_each_in(bucket, [&](const Word* entry) {
    share.successors.clear();
    machine_.expand(step_, entry, share.successors);
    const Word* successor = share.successors.keys.data();
    for (const std::uint32_t label : share.successors.labels) {
      Word& end = share.numbers.at(key, successor);
      if (end == 0) {
        end = used += whole.size();
        if (used > share.entries.size()) {
          share.booking.set(2 * share.numbers.bytes() + 3 * used * sizeof(Word));
          share.entries.resize(2 * used);
        }
        key.copy(successor, &share.entries[end - whole.size()]);
        count.clear(&share.entries[end - limbs]);
      }
      Word* sum = &share.entries[end - limbs];
      const Integer* weight = machine_.weight(label);
      const auto part = [&](std::size_t i) {
        return mpz_getlimbn(weight->get_mpz_t(), static_cast<mp_size_t>(i));
      };
      add_product(sum, limbs, entry + key.size(), layer_.limbs, weight == nullptr ? 1 : part(0));
      for (std::size_t i = 1; weight != nullptr && i < mpz_size(weight->get_mpz_t()); ++i) {
        add_product(sum + i, limbs - i, entry + key.size(), layer_.limbs, part(i));
      }
      successor += key.size();
    }
  });
  for (const Word* entry = share.entries.data(); used > 0; entry += whole.size()) {
    whole.copy(entry, writer.append(key.hash(entry, next_mask)));
    share.top_limbs |= entry[whole.size() - 1];
    used -= whole.size();
  }
}

void PathCounter::step() {
  Layer next{.key_words = layer_.key_words,
             .limbs = layer_.limbs_after(machine_.growth_bits(step_), most_limbs_),
             .buckets = {}};
  const std::vector<Word> next_mask = step_ + 1 < machine_.steps()
                                          ? machine_.prepare(step_ + 1)
                                          : std::vector<Word>(layer_.key_words);
  const auto produce = [&](std::size_t bucket, unsigned worker, LayerWriter& writer) {
    context_.poll();
    const auto run = [&](auto key) {
      const auto with = [&](auto count) {
        advance(key, bucket, count, next_mask.data(), shares_[worker], writer);
      };
      if (next.limbs > 3) return with(Words<0>{next.limbs});
      if (next.limbs == 1) return with(Words<1>{});
      return next.limbs == 2 ? with(Words<2>{}) : with(Words<3>{});
    };
    if (layer_.key_words == 1) {
      run(Words<1>{});
    } else if (layer_.key_words == 2) {
      run(Words<2>{});
    } else {
      run(Words<0>{layer_.key_words});
    }
    builder_.release(layer_, bucket);
  };
  builder_.fill(next, layer_.states, next_mask.data(), layer_.buckets.size(), produce);
  Word top_limbs = 0;
  for (Share& share : shares_) top_limbs |= std::exchange(share.top_limbs, 0);
  next.set_count_bits(top_limbs);
  layer_ = std::move(next);
  ++step_;
}

Integer PathCounter::total() const {
  Integer sum;
  for (std::size_t bucket = 0; bucket < layer_.buckets.size(); ++bucket) {
    layer_.for_each_in(bucket, [&](const Word* entry) {
      sum += from_limbs({entry + layer_.key_words, layer_.limbs});
    });
  }
  return sum;
}

}  // namespace tilecount
