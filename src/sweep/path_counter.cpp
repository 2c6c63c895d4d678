#include "sweep/path_counter.hpp"

#include <algorithm>

namespace tilecount {
namespace {

// The sum has room for the result, so the product's limbs beyond it are all 0.
void add_product(Word* sum, std::size_t limbs, const Word* count, std::size_t count_limbs,
                 const Integer* weight) {
  const Word one = 1;
  const Word* factors = weight != nullptr ? mpz_limbs_read(weight->get_mpz_t()) : &one;
  const std::size_t factor_limbs = weight != nullptr ? mpz_size(weight->get_mpz_t()) : 1;
  for (std::size_t i = 0; i < factor_limbs; ++i) {
    Uint128 carry = 0;
    for (std::size_t j = 0; i + j < limbs; ++j) {
      carry += Uint128{j < count_limbs ? count[j] : 0} * factors[i] + sum[i + j];
      sum[i + j] = static_cast<Word>(carry);
      carry >>= 64;
    }
  }
}

}  // namespace

PathCounter::PathCounter(Machine& machine, double most_bits, Context& context)
    : machine_(machine),
      context_(context),
      most_limbs_(words_for(static_cast<std::size_t>(most_bits) + 2)),
      pool_(context, machine.start().size() + most_limbs_) {
  for (unsigned i = 0; i < context.threads(); ++i) shares_.emplace_back(context, pool_);
  layer_ = first_layer(machine.start(), shares_.front().writer);
  if (!is_done()) machine_.prepare(0);
}

template <std::size_t Fixed>
void PathCounter::advance(Words<Fixed> key, std::size_t bucket, std::size_t limbs,
                          const Word* next_mask, Share& share) const {
  const Words<0> whole{key.size() + limbs};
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
        Words<0>{limbs}.clear(&share.entries[end - limbs]);
      }
      add_product(&share.entries[end - limbs], limbs, entry + key.size(), layer_.limbs,
                  machine_.weight(label));
      successor += key.size();
    }
  });
  for (const Word* entry = share.entries.data(); used > 0; entry += whole.size()) {
    whole.copy(entry, share.writer.append(key.hash(entry, next_mask)));
    share.top_limbs |= entry[whole.size() - 1];
    used -= whole.size();
  }
}

void PathCounter::step() {
  Layer next = layer_.successor(machine_.growth_bits(step_), most_limbs_);
  const std::vector<Word> next_mask = step_ + 1 < machine_.steps()
                                          ? machine_.prepare(step_ + 1)
                                          : std::vector<Word>(layer_.key_words);
  for (Share& share : shares_) share.writer.begin(next);
  context_.parallel_for(layer_.buckets.size(), [&](std::size_t bucket, unsigned worker) {
    const auto run = [&](auto key) {
      advance(key, bucket, next.limbs, next_mask.data(), shares_[worker]);
    };
    if (layer_.key_words == 1) {
      run(Words<1>{});
    } else if (layer_.key_words == 2) {
      run(Words<2>{});
    } else {
      run(Words<0>{layer_.key_words});
    }
    pool_.give_back(layer_.buckets[bucket]);
  });
  Word top_limbs = 0;
  for (Share& share : shares_) {
    share.writer.finish(next);
    top_limbs |= std::exchange(share.top_limbs, 0);
  }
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
