#pragma once

#include "arith/primes.hpp"
#include "methods/evaluation.hpp"
#include "methods/pfaffian/dissection.hpp"
#include "methods/pfaffian/signs.hpp"
#include "runtime/context.hpp"

namespace tilecount::pfaffian {

/// A graph's Pfaffians, ready to be worked out. Each vertex must have an edge.
struct Pfaffians {
  Pfaffians(const Graph& graph, const Task& task, Resources& resources);
  /// For a matrix whose signs are given. The cover needs only its weights.
  Pfaffians(std::shared_ptr<const Cover> weights, Signs own_signs, Dissection own_dissection,
            double most_bits);

  /// For all terms and one prime, on one thread.
  [[nodiscard]] double seconds(int modulus_bits) const;
  /// The size of prime that gives most bits in a second.
  [[nodiscard]] int prime_bits() const;
  /// For one term and one prime.
  [[nodiscard]] double bytes() const;

  /// What a count modulo this has to be made modulo; absent if it takes the exact count.
  [[nodiscard]] std::optional<std::vector<PrimePower>> factors_for(Modulus modulus) const;
  /// For numbers of so many bits. They have an i, if that is needed.
  [[nodiscard]] std::vector<std::uint64_t> primes(double number_bits, Resources& resources) const;

  /// Each runs on so many threads at most. The second is for a task with degrees.
  [[nodiscard]] Integer count(Modulus modulus, unsigned workers, Context& context) const;
  [[nodiscard]] Counts count_by_degree(Modulus modulus, unsigned workers, Context& context) const;
  /// Whether that can be made modulo this alone.
  [[nodiscard]] bool interpolates_modulo(Modulus modulus) const;

  std::size_t vertices;
  std::shared_ptr<const Cover> cover;
  std::optional<Interpolation> degrees;
  Signs signs;
  Dissection dissection;
  double bits = 0;  ///< A proved bound on the count's.

 private:
  void mind_order_of_rows();
};

}  // namespace tilecount::pfaffian
