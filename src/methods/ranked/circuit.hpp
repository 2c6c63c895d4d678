#pragma once

#include <array>

#include "methods/ranked/legs.hpp"
#include "runtime/monitor.hpp"
#include "sweep/word_map.hpp"

namespace tilecount::ranked {

/// What a leg does to one column of the table, as sums and products of its entries. Values are
/// numbered: first the column's rows, and then the gates' results.
struct Circuit {
  struct Gate {
    std::uint32_t first;
    std::uint32_t second;  ///< In a product, the number of a weight.
    std::uint32_t step;
    bool is_product;
  };
  struct State {
    Mask mask;
    std::uint32_t value;
  };

  std::size_t rows = 0;
  std::vector<Gate> gates;
  std::vector<State> results;
};

/// Makes the circuits of one leg.
class CircuitWriter {
 public:
  /// The options' weights are among `own`; the gates' go into `products`. All must outlive it.
  CircuitWriter(const Leg& leg, const std::vector<Weight>& own, WeightTable& products,
                Monitor& monitor);

  /// Absent if it would hold over `most_states` at once.
  std::optional<Circuit> write(const std::vector<Mask>& rows, std::size_t most_states);

 private:
  struct Move {
    Mask covered;
    std::uint32_t weight;
  };
  /// A step's moves depend only on the bits that it touches.
  struct StepMoves {
    Mask touched = 0;
    WordMap numbers;
    std::vector<std::vector<Move>> lists;
  };

  std::uint32_t list_for(std::size_t step, Mask mask);
  bool take_step(std::uint32_t step, Circuit& circuit, std::size_t most_states);
  std::uint32_t gate(Circuit::Gate wanted, Circuit& circuit);

  const Leg& leg_;
  const std::vector<Weight>& own_;
  WeightTable& products_;
  Monitor& monitor_;
  std::vector<StepMoves> moves_;
  WordMap gates_;
  WordMap states_;
};

}  // namespace tilecount::ranked
