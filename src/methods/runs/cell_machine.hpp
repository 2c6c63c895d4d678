#pragma once

#include <array>
#include <vector>

#include "methods/runs/grid.hpp"
#include "sweep/machine.hpp"

namespace tilecount::runs {

/// Fills a part cell by cell, with the state of each line's automaton in the key. Its moves have
/// the grid's labels.
class CellMachine : public Machine {
 public:
  /// It goes by rows or by columns, whichever promises fewer states.
  CellMachine(Grid& grid, const Cells& part);

  [[nodiscard]] std::vector<Word> start() const override { return std::vector<Word>(key_words_); }
  [[nodiscard]] std::size_t steps() const override { return steps_.size(); }
  std::vector<Word> prepare(std::size_t step) override;
  void expand(std::size_t step, const Word* key, Successors& successors) const override;
  [[nodiscard]] std::size_t growth_bits(std::size_t) const override { return 24; }
  [[nodiscard]] Packet layout() const override;

 private:
  static constexpr std::uint16_t dead = 0xFFFF;

  /// What a cell does to one of its lines. States are numbered among those that are live.
  struct Crossing {
    std::size_t line = 0;
    Field field;
    std::vector<std::uint16_t> next;  ///< By state and colour; up to the line's next open cell.
  };
  struct Step {
    std::uint32_t cell;
    std::array<Crossing, 2> crossings;
  };

  static Crossing crossing_at(Grid& grid, std::size_t index, std::size_t position,
                              std::span<const Word> live);
  [[nodiscard]] double most_disorder(std::size_t lines) const;

  std::uint32_t colours_;
  std::vector<Step> steps_;
  std::size_t key_words_ = 1;
};

}  // namespace tilecount::runs
