#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "arith/random.hpp"
#include "methods/sums/table.hpp"
#include "runtime/resources.hpp"
#include "sweep/machine.hpp"

namespace tilecount::sums {

/// Fills a table row by row. Columns are alike if they have the same open cells in the rows to
/// come; a state says, for each kind of column and each k, how many still need k or more. A step
/// chooses how many of those that need just k get a cell in this row.
class RowMachine : public Machine {
 public:
  /// The table must have a filling. `order` lists the rows that still need cells.
  RowMachine(const Table& table, std::vector<std::size_t> order, Resources& resources);

  [[nodiscard]] std::vector<Word> start() const override { return start_; }
  [[nodiscard]] std::size_t steps() const override { return steps_.size(); }
  std::vector<Word> prepare(std::size_t index) override;
  void expand(std::size_t index, const Word* key, Successors& successors) const override;
  [[nodiscard]] const Integer* weight(std::uint32_t label) const override;
  [[nodiscard]] std::size_t growth_bits(std::size_t index) const override;
  [[nodiscard]] Packet layout() const override;

  /// Bounds the count of any state.
  [[nodiscard]] double most_bits() const;

  /// A filling whose steps took these labels, with the columns of each chosen at random.
  [[nodiscard]] Filling filling_of(const std::vector<std::uint32_t>& labels, Dice& dice) const;
  /// For each column, the ways that fill its cell of the first row, from the flow of each label.
  [[nodiscard]] std::vector<Integer> first_row_ways(const std::vector<Integer>& flows) const;

 private:
  struct Step {
    enum class Kind { fill, merge, end_row } kind;
    std::uint32_t turn;       ///< The row's place in the order.
    std::uint32_t group = 0;  ///< Of like columns.
    std::uint32_t need = 0;   ///< Or, for a merge, the group that takes these columns in.
  };

  /// For each group and each k from 1, how many of its columns need k or more.
  using Needs = std::vector<std::vector<Word>>;

  [[nodiscard]] std::vector<std::vector<std::uint32_t>> like_groups() const;
  void plan_turn(std::uint32_t turn, const std::vector<std::uint32_t>& alike,
                 const std::vector<std::uint32_t>& alike_next, Needs& most);
  void lay_out_key(const Needs& now, const Needs& most);
  void fill(const Step& step, const Word* key, Successors& successors) const;
  [[nodiscard]] bool is_open(std::size_t turn, std::size_t group) const;
  [[nodiscard]] Word at_least(const Word* key, std::size_t group, std::size_t need) const;
  [[nodiscard]] std::uint32_t label_of(const Step& step, Word among, Word taken) const;

  const Table& table_;
  std::vector<std::size_t> order_;
  std::vector<std::size_t> leaders_;        // a column of each group
  std::vector<std::uint32_t> first_group_;  // of each column
  std::vector<Step> steps_;
  std::vector<std::vector<Field>> fields_;  // by group, then need less 1
  Field left_;                              // to fill in this row
  Field lower_sum_;                         // of the fields that this row has passed
  std::vector<Word> start_;
  std::vector<std::vector<Word>> least_lower_sum_;       // by turn and need
  std::vector<std::vector<std::uint32_t>> open_groups_;  // by turn
  std::size_t most_taken_ = 0;
  std::size_t first_row_steps_ = 0;
  std::vector<Integer> binomials_;
  Booking booking_;
};

}  // namespace tilecount::sums
