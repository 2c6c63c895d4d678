// A step may change any cell's mate, so nothing tells beforehand which states it will merge. New
// states therefore go to their buckets as they come, and the next step adds up the equal ones.

#include "methods/mates/sweep.hpp"

#include "arith/modular.hpp"

namespace tilecount::mates {
namespace {

// No way has more edges and gaps together than there are cells.
std::size_t most_limbs(const LineMachine& machine) {
  const Cover& graph = machine.graph();
  const double heaviest = std::max(std::ranges::max(graph.weights, {}, &Weight::bits).bits(),
                                   machine.weight_of_gaps({0, 0, 1}).bits());
  return words_for(graph.placements.size() + 2 +
                   static_cast<std::size_t>(heaviest * static_cast<double>(graph.cells + 1)));
}

}  // namespace

SweepKeys::SweepKeys(const LineMachine& machine, std::int64_t edge_degree)
    : start(machine.start()) {
  std::size_t bits = machine.key_bits();
  degree = Field::append(bits, static_cast<Word>(std::abs(edge_degree)) * machine.graph().cells);
  sign = Field::append(bits, machine.graph().has_negative_weight() ? 1 : 0);
  start.resize(words_for(bits));
}

LineSweep::LineSweep(const LineMachine& machine, const SweepKeys& keys, Modulus modulus,
                     bool keeps_best, std::int64_t edge_degree, Context& context)
    : Sweep(keys.start, machine.steps(), modulus ? 1 : most_limbs(machine), Purpose::count, context,
            {modulus == 1 ? 0U : 1U}),
      machine_(machine),
      keys_(keys),
      modulus_(modulus),
      keeps_best_(keeps_best),
      edge_degree_(edge_degree),
      identity_(keys.start.size(), ~Word{0}) {
  if (keeps_best) keys.degree.set(identity_.data(), 0);
  for (unsigned i = 0; i < workers(); ++i) scratch_.emplace_back(context);
  go_to(0);
}

Sweep::Step LineSweep::step_at(std::size_t position) {
  next_factors_.clear();
  std::size_t bits = 0;
  for (auto label = machine_.first_label(position); label < machine_.first_label(position + 1);
       ++label) {
    const auto [factor, degree] = machine_.weight_of(machine_.labels()[label]);
    const Integer size = reduced(abs(factor), modulus_);
    Factor& own = next_factors_.emplace_back(
        Factor{{}, factor < 0 ? 1U : 0U, static_cast<Word>(std::abs(degree))});
    own.limbs.resize(size == 1 ? 0 : std::max<std::size_t>(mpz_size(size.get_mpz_t()), 1));
    std::copy_n(mpz_limbs_read(size.get_mpz_t()), size <= 1 ? 0 : own.limbs.size(),
                own.limbs.begin());
    bits = std::max(bits, mpz_sizeinbase(size.get_mpz_t(), 2));
  }
  // This is asked a step ahead. At worst, all moves of the step in hand lead to one state.
  bits += std::bit_width(states()) + Schedule::most_choices;
  return {position + 1, bits, identity_};
}

template <std::size_t Fixed>
std::span<const Word> LineSweep::merged(Words<Fixed> key, const BucketWork& work) {
  Scratch& scratch = scratch_[work.worker];
  const std::size_t old_limbs = layer().limbs;
  const std::size_t whole = key.size() + work.limbs;
  scratch.places.reset(key.size());
  scratch.masked.resize(key.size());
  std::size_t used = 0;
  for_each_entry(work.bucket, key.size() + old_limbs, [&](const Word* entry) {
    key.intersect(entry, identity_.data(), scratch.masked.data());
    scratch.masked[0] ^= ~Word{0};  // else the hash would be the one that all the bucket shares
    Word& end = scratch.places.at(key, scratch.masked.data());
    const bool is_new = end == 0;
    if (is_new) end = used += whole;
    if (used > scratch.entries.size()) {
      scratch.booking.set(2 * scratch.places.bytes() + 3 * used * sizeof(Word));
      scratch.entries.resize(2 * used);
    }
    Word* sum = &scratch.entries[end - whole];
    // It is 0 unless only the best are kept.
    const std::int64_t lead =
        edge_degree_ * static_cast<std::int64_t>(keys_.degree.get(entry) - keys_.degree.get(sum));
    if (is_new || lead > 0) {
      for (std::size_t i = 0; i < whole; ++i) sum[i] = i < key.size() + old_limbs ? entry[i] : 0;
    } else if (lead == 0 && modulus_) {
      sum[key.size()] = add_modulo(sum[key.size()], entry[key.size()], *modulus_);
    } else if (lead == 0) {
      mpn_add(sum + key.size(), sum + key.size(), static_cast<mp_size_t>(work.limbs),
              entry + key.size(), static_cast<mp_size_t>(old_limbs));
    }
  });
  return {scratch.entries.data(), used};
}

// The product has room for the result, and the count has as many limbs.
void LineSweep::multiply(const Word* count, const Factor& factor, std::span<Word> product) const {
  if (factor.limbs.empty()) return Words<0>{product.size()}.copy(count, product.data());
  if (modulus_) {
    product[0] = multiply_modulo(*count, factor.limbs[0], *modulus_);
    return;
  }
  std::ranges::fill(product, 0);
  for (std::size_t i = 0; i < std::min(factor.limbs.size(), product.size()); ++i)
    mpn_addmul_1(&product[i], count, static_cast<mp_size_t>(product.size() - i), factor.limbs[i]);
}

template <std::size_t Fixed>
void LineSweep::move_on(Words<Fixed> key, const BucketWork& work) {
  Successors& successors = scratch_[work.worker].successors;
  const std::uint32_t first_label = machine_.first_label(position());
  for (std::span<const Word> rest = merged(key, work); !rest.empty();
       rest = rest.subspan(key.size() + work.limbs)) {
    successors.clear();
    machine_.expand(position(), rest.data(), key.size(), successors);
    Word* successor = successors.keys.data();
    for (const std::uint32_t label : successors.labels) {
      const Factor& factor = factors_[label - first_label];
      successor[keys_.degree.word] += factor.degree << keys_.degree.shift;
      successor[keys_.sign.word] ^= factor.sign << keys_.sign.shift;
      Word* entry = work.writer.append(key.hash(successor, work.next_kept));
      key.copy(successor, entry);
      multiply(&rest[key.size()], factor, {entry + key.size(), work.limbs});
      work.written.top_limbs |= entry[key.size() + work.limbs - 1];
      successor += key.size();
    }
  }
}

void LineSweep::advance(const BucketWork& work) {
  if (layer().key_words == 1) return move_on(Words<1>{}, work);
  if (layer().key_words == 2) return move_on(Words<2>{}, work);
  move_on(Words<0>{layer().key_words}, work);
}

Counts LineSweep::finish() {
  Counts counts;
  for (const auto& [index, sum] :
       totals([&](const Word* key) { return 2 * keys_.degree.get(key) + keys_.sign.get(key); })) {
    const auto degree = static_cast<std::int64_t>(index / 2);
    counts.add(Counts(sum), {index % 2 == 0 ? 1 : -1, edge_degree_ < 0 ? -degree : degree},
               keeps_best_);
  }
  counts.divide({modulus_});
  return counts;
}

Packet LineSweep::layout() const {
  return Packet().add_list(identity_).add(machine_.key_bits()).add_list(machine_.schedule().cells);
}

}  // namespace tilecount::mates
