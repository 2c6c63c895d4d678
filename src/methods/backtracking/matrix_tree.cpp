// Knuth's Algorithm X, which branches at the item with the fewest placements left. That suits cubes
// and sudokus, where the first empty cell is a poor choice. In place of dancing links, each node
// copies the rows that still fit into an array of its own, so going back costs nothing.

#include "methods/backtracking/matrix_tree.hpp"

#include <algorithm>

#include "methods/backtracking/endgame.hpp"
#include "methods/subtrees.hpp"
#include "runtime/costs.hpp"
#include "sweep/words.hpp"

namespace tilecount::backtracking {
namespace {

// Long rows outgrow the first cache, and their loops are not unrolled.
double seconds_at_node(std::size_t rows, std::size_t words) {
  return cost::matrix_node * (1 + static_cast<double>(words) / 8) +
         cost::matrix_word * static_cast<double>(rows * words) * (words > 3 ? 2 : 1);
}

template <std::size_t Fixed>
class MatrixWalker {
 public:
  struct Node {
    Choices path;  ///< Only its length is of use unless rows have their indexes.
    std::vector<Word> taken;
    Word weight = 1;
    std::size_t rows = 0;  ///< Those that it has to go through.
  };

  MatrixWalker(const Matrix& matrix, Resources& resources, OnLeaf on_leaf = {})
      : matrix_(matrix),
        words_{matrix.words},
        resources_(resources),
        booking_(resources),
        branch_(row_kernel(resources.simd(), matrix.words)),
        on_leaf_(std::move(on_leaf)),
        levels_(matrix.cover.cells + 1),
        items_(2 * matrix.words * (matrix.cover.cells + 2)),
        path_(matrix.cover.cells),
        used_(matrix.quotas.all.size()),
        tallies_(matrix.quotas.tallied == Quotas::none
                     ? 1
                     : matrix.quotas.all[matrix.quotas.tallied].most + 1) {}

  [[nodiscard]] Node root() const { return {{}, std::vector<Word>(words_.size())}; }

  /// The nodes one level down. Tilings among them are tallied instead.
  std::vector<Node> expand(const std::vector<Node>& nodes) {
    std::vector<Node> children;
    for (const Node& node : nodes) {
      resources_.poll();
      load(node);
      const auto keep = [&](const Rows& rows, std::size_t depth) {
        Node child{{path_.data(), path_.data() + depth}, node.taken, weight_, rows.count};
        words_.unite(node.taken.data(), taken_at(depth), child.taken.data());
        children.push_back(std::move(child));
      };
      node.path.empty() ? open(keep) : branch(matrix_.rows(), node.path.size(), keep);
    }
    return children;
  }

  void count(const Node& node) {
    if (!endgame_ && matrix_.index_shift == 64) endgame_.emplace(resources_);
    load(node);
    descend(matrix_.rows(), node.path.size());
  }

  /// Goes down the tree for so long, and returns the longest path that it met but for tilings.
  Choices dive(double& seconds) {
    Choices longest;
    const auto visit = [&](const auto& self, const Rows& rows, std::size_t depth) -> void {
      if (seconds <= 0) return;
      seconds -= seconds_at_node(rows.count, words_.size());
      if (depth > longest.size()) longest.assign(path_.data(), path_.data() + depth);
      branch(rows, depth, [&](const Rows& below, std::size_t next) { self(self, below, next); });
    };
    load(root());
    open([&](const Rows&, std::size_t depth) { visit(visit, matrix_.rows(), depth); });
    return longest;
  }

  [[nodiscard]] const std::vector<Word>& tallies() const { return tallies_; }

 private:
  // At each depth: the items whose rows must now go, and the primary ones still to be covered.
  Word* taken_at(std::size_t depth) { return &items_[2 * depth * words_.size()]; }
  Word* due_at(std::size_t depth) { return taken_at(depth) + words_.size(); }

  void load(const Node& node) {
    const std::size_t depth = top_depth_ = node.path.size();
    weight_ = node.weight;
    std::ranges::fill(used_, 0);
    slack_ = static_cast<double>(matrix_.cover.cells) + rounding;
    for (const Quota& quota : matrix_.quotas.all) slack_ -= quota.least * quota.cells_per_copy;
    Word* taken = taken_at(depth);
    words_.copy(node.taken.data(), taken);
    std::ranges::copy(node.path, path_.begin());
    for (std::size_t i = 0; i < depth && matrix_.has_counters; ++i) use(path_[i], taken);
    for (std::size_t i = 0; i < words_.size(); ++i)
      due_at(depth)[i] = matrix_.primary[i] & ~taken[i];
  }

  template <class Visit>
  void open(const Visit& visit) {
    std::vector<Word> row(words_.size());
    for (const auto& [placement, weight] : matrix_.openings) {
      weight_ = weight;
      matrix_.mark(placement, row.data(), 1);
      lay({row.data(), 1, matrix_.placements.size()}, 0, 0, placement, visit);
    }
  }

  template <class Visit>
  void branch(const Rows& above, std::size_t depth, const Visit& visit) {
    Rows rows{nullptr, Rows::stride_for(above.count)};
    std::vector<Word>& level = levels_[depth - top_depth_];
    const std::size_t size = (words_.size() + 1) * rows.stride + Rows::padding;
    if (level.size() < size) grow(level, size);
    rows.bits = Rows::aligned(level.data());
    Word* list = rows.bits + words_.size() * rows.stride;
    const std::size_t listed =
        branch_(above, words_.size(), taken_at(depth), due_at(depth), rows, list);
    constexpr std::size_t rows_worth_packing = 16;
    if (endgame_ && listed > 1 && rows.count >= rows_worth_packing) {
      const std::optional<Word> tilings =
          endgame_->count(rows, words_.size(), due_at(depth), {list, listed});
      tallies_[0] += weight_ * tilings.value_or(0);
      if (tilings) return;
    }
    for (const Word row : std::span(list, listed)) {
      // Where rows have no index, the shift is by nothing, and the result is not used.
      const Word index =
          rows.bits[(words_.size() - 1) * rows.stride + row] >> matrix_.index_shift % 64;
      lay(rows, row, depth, static_cast<std::uint32_t>(index), visit);
    }
  }

  template <class Visit>
  void lay(const Rows& rows, std::size_t row, std::size_t depth, std::uint32_t placement,
           const Visit& visit) {
    Word* taken = taken_at(depth + 1);
    Word any_due = 0;
    for (std::size_t i = 0; i < words_.size(); ++i) {
      taken[i] = rows.bits[i * rows.stride + row] & matrix_.exclusive[i];
      any_due |= due_at(depth + 1)[i] = due_at(depth)[i] & ~taken[i];
    }
    path_[depth] = placement;
    if (!matrix_.has_counters) return any_due != 0 ? visit(rows, depth + 1) : tally(depth + 1);
    const double slack = slack_;
    if (use(placement, taken)) any_due != 0 ? visit(rows, depth + 1) : tally(depth + 1);
    slack_ = slack;
    const Placement& laid = matrix_.cover.placements[placement];
    const std::uint32_t quota = matrix_.quotas.of_piece[laid.piece];
    if (quota != Quotas::none) used_[quota] -= laid.copies;
  }

  // Counts its copies, and marks its piece if that is used up. False if the limits cannot be met.
  bool use(std::uint32_t placement, Word* taken) {
    const Placement& laid = matrix_.cover.placements[placement];
    slack_ -= laid.size;
    const std::uint32_t index = matrix_.quotas.of_piece[laid.piece];
    if (index == Quotas::none) return slack_ >= 0;
    const Quota& quota = matrix_.quotas.all[index];
    const std::uint32_t before = std::exchange(used_[index], used_[index] + laid.copies);
    slack_ += (std::min(used_[index], quota.least) - std::min(before, quota.least)) *
              quota.cells_per_copy;
    if (used_[index] == quota.most) set_bit(taken, matrix_.item_of_quota[index]);
    return slack_ >= 0 && used_[index] <= quota.most;
  }

  void tally(std::size_t depth) {
    const std::uint32_t tallied = matrix_.quotas.tallied;
    tallies_[tallied == Quotas::none ? 0 : used_[tallied]] += weight_;
    if (on_leaf_) report(depth);
  }

  void report(std::size_t depth) {
    const Cover& cover = matrix_.cover;
    Choices tiling(path_.data(), path_.data() + depth);
    std::vector<bool> is_covered(cover.cells);
    for (const std::uint32_t index : tiling) {
      for (const std::uint32_t cell : cover.cells_of(cover.placements[index]))
        is_covered[cell] = true;
    }
    for (const std::uint32_t index : matrix_.fillers) {
      if (!is_covered[cover.cells_of(cover.placements[index]).front()]) tiling.push_back(index);
    }
    on_leaf_(tiling);
  }

  void descend(const Rows& above, std::size_t depth) {
    constexpr std::size_t words_between_polls = 1 << 20;
    work_ += 64 + above.count * words_.size();
    if (work_ > words_between_polls) {
      work_ = 0;
      resources_.poll();
    }
    branch(above, depth, [this](const Rows& rows, std::size_t next) { descend(rows, next); });
  }

  void grow(std::vector<Word>& level, std::size_t size) {
    booking_.set(booked_ += sizeof(Word) * (size + size / 4 - level.size()));
    level = std::vector<Word>(size + size / 4);
  }

  static constexpr double rounding = 1e-6;

  const Matrix& matrix_;
  Words<Fixed> words_;
  Resources& resources_;
  Booking booking_;
  std::size_t booked_ = 0;
  RowKernel branch_;
  std::optional<Endgame> endgame_;  // only for a plain count
  OnLeaf on_leaf_;
  std::vector<std::vector<Word>> levels_;  // each the rows that still fit, and those to try
  std::size_t top_depth_ = 0;              // that of the first level
  std::vector<Word> items_;
  Choices path_;
  std::vector<std::uint32_t> used_;  // by quota
  double slack_ = 0;                 // the bare area that no piece still due will cover
  Word weight_ = 1;
  std::vector<Word> tallies_;
  std::size_t work_ = 0;
};

}  // namespace

double estimate_work(const Matrix& matrix, std::size_t sample_size, double enough,
                     Resources& resources) {
  MatrixWalker<0> walker(matrix, resources);
  return sampled_sum(
      walker, sample_size,
      [&](const auto& node) { return seconds_at_node(node.rows, matrix.words); }, enough);
}

Dive dive(const Matrix& matrix, double seconds, Resources& resources) {
  Dive result;
  MatrixWalker<0> walker(matrix, resources, [&](std::span<const std::uint32_t> tiling) {
    if (!result.tiling) result.tiling.emplace(tiling.begin(), tiling.end());
    seconds = 0;
  });
  result.longest_path = walker.dive(seconds);
  return result;
}

double seconds_to_sample(const Matrix& matrix) {
  const Cover& cover = matrix.cover;
  const double depth = static_cast<double>(cover.cells * cover.placements.size()) /
                       static_cast<double>(cover.covered.size() + 1);
  const auto words = static_cast<double>(matrix.bits.size() + 8 * cover.cells);
  return (depth + 1) * (20 * cost::matrix_node + 3 * cost::matrix_word * words);
}

Counts count_leaves(const Matrix& matrix, Context& context, const OnLeaf& on_leaf) {
  if (matrix.words == 2) return count_in_subtrees<MatrixWalker<2>>(matrix, context, on_leaf);
  return count_in_subtrees<MatrixWalker<0>>(matrix, context, on_leaf);
}

}  // namespace tilecount::backtracking
