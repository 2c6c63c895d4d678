// Steps through a weighted automaton with whole Counts for each state. So one sweep breaks down
// every term of a sequence, or finds the best ways of each.

#include "methods/strip/polynomial_replay.hpp"

#include <atomic>

namespace tilecount::strip {
namespace {

class PolynomialReplay final : public Replay {
 public:
  PolynomialReplay(const Automaton& automaton, Modulus modulus, Resources& resources)
      : automaton_(automaton),
        modulus_(modulus),
        resources_(resources),
        booking_(resources),
        values_(automaton.right) {}

  [[nodiscard]] Counts counts() const override {
    Counts sum;
    for (std::size_t state = 0; state < values_.size(); ++state) {
      const Counts& left = automaton_.left[state];
      for (std::int64_t degree = left.lowest; degree < left.end(); ++degree)
        sum.add(values_[state], {left.at(degree), degree}, automaton_.keeps_best);
    }
    sum.divide({modulus_});
    return sum;
  }

  void step() override {
    for (std::size_t i = automaton_.factors.size(); i-- > 0;) apply(automaton_.factors[i]);
    ++steps_;
  }

  void save(PartWriter& part) const override {
    part.write_packet({{steps_}});
    for (const Counts& value : values_) {
      Packet packet;
      value.save(packet);
      part.write_packet(packet);
    }
  }

  void load(PartReader& part) override {
    steps_ = part.read_packet().words.at(0);
    for (Counts& value : values_) {
      const Packet packet = part.read_packet();
      PacketReader reader(packet);
      value = Counts::load(reader);
    }
  }

 private:
  void apply(const Matrix& matrix) {
    std::vector<Counts> next(matrix.rows());
    std::atomic<std::size_t> bytes = 0;
    constexpr std::size_t bytes_per_share = 1 << 16;
    const std::size_t shares = std::min(bytes_ / bytes_per_share, next.size()) + 1;
    const auto multiply = [&](std::size_t share, unsigned) {
      std::size_t own_bytes = 0;
      for (std::size_t row = next.size() * share / shares; row < next.size() * (share + 1) / shares;
           ++row) {
        for (const auto [column, weight] : matrix.row(row))
          next[row].add(values_[column], automaton_.weights[weight], automaton_.keeps_best);
        next[row].divide({modulus_});
        for (const Integer& value : next[row].values)
          own_bytes += 48 + 8 * mpz_size(value.get_mpz_t());
      }
      bytes += own_bytes;
    };
    shares > 1 ? resources_.parallel_for(shares, multiply) : multiply(0, 0);
    resources_.poll();
    bytes_ = bytes;
    booking_.raise_to(3 * bytes_);
    values_ = std::move(next);
  }

  const Automaton& automaton_;
  Modulus modulus_;
  Resources& resources_;
  Booking booking_;
  std::vector<Counts> values_;  // A^m * right
  std::size_t bytes_ = 0;
};

}  // namespace

std::unique_ptr<Replay> polynomial_replay(const Automaton& automaton, Modulus modulus,
                                          Resources& resources) {
  return std::make_unique<PolynomialReplay>(automaton, modulus, resources);
}

}  // namespace tilecount::strip
