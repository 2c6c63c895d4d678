// The placements that fit at the first empty cell come from a few table lookups, one for each byte
// of the board that they can reach, and one mask of the pieces that are left.

#include "methods/search/tree.hpp"

#include <algorithm>

#include "methods/search/tables.hpp"
#include "methods/subtrees.hpp"
#include "runtime/costs.hpp"

namespace tilecount::search {
namespace {

template <std::size_t Size>
struct PartialTiling {
  Bitboard<Size> empty;
  int slack;  ///< The empty area that no piece still due will cover.
  std::uint32_t depth;
  Word weight;
};

template <std::size_t Size>
struct Node {
  PartialTiling<Size> partial;
  std::vector<int> left;                 ///< Of each stock.
  std::vector<std::uint32_t> path = {};  ///< Only where the leaves are listed.
};

/// One thread's place in the tree. With `Narrow`, all slots fit one word.
template <std::size_t Size, bool Narrow>
class Walker {
 public:
  Walker(const Tables<Size>& tables, Monitor& monitor, OnLeaf on_leaf = {})
      : tables_(tables),
        monitor_(monitor),
        on_leaf_(std::move(on_leaf)),
        path_(tables.puzzle.cells),
        tallies_(tables.puzzle.cells * Puzzle::area_unit + 1) {}

  [[nodiscard]] Node<Size> root() const {
    Node<Size> node{{{}, static_cast<int>(Puzzle::area_unit * tables_.puzzle.cells), 0, 1}, {}};
    for (std::size_t cell = 0; cell < tables_.puzzle.cells; ++cell) node.partial.empty.set(cell);
    for (const Puzzle::Stock& stock : tables_.puzzle.stocks) {
      node.left.push_back(stock.most);
      node.partial.slack -= (stock.most - stock.spare) * stock.area_per_copy;
    }
    return node;
  }

  /// The nodes one level down. Tilings among them are tallied instead.
  std::vector<Node<Size>> expand(const std::vector<Node<Size>>& nodes) {
    std::vector<Node<Size>> children;
    for (const Node<Size>& node : nodes) {
      load(node);
      branch(node.partial, [&](const PartialTiling<Size>& child) {
        children.push_back(
            {child, left_, {path_.data(), path_.data() + (on_leaf_ ? child.depth : 0)}});
      });
    }
    return children;
  }

  void count(const Node<Size>& node) {
    load(node);
    descend(node.partial);
  }

  [[nodiscard]] const std::vector<Word>& tallies() const { return tallies_; }

 private:
  [[nodiscard]] std::size_t slot_words() const { return Narrow ? 1 : tables_.slot_words; }

  void load(const Node<Size>& node) {
    left_ = node.left;
    std::ranges::copy(node.path, path_.begin());
    available_.assign(slot_words(), 0);
    for (std::size_t stock = 0; stock < left_.size(); ++stock) toggle(stock, left_[stock] > 0);
  }

  void toggle(std::size_t stock, bool really) {
    for (std::size_t i = 0; i < slot_words(); ++i) {
      available_[i] ^= tables_.slots_of_stock[stock * slot_words() + i] & (really ? ~Word{0} : 0);
    }
  }

  [[nodiscard]] bool strands_a_cell(const Bitboard<Size>& empty) const {
    Bitboard<Size> safe = tables_.exempt;
    for (const auto& [distance, lower] : tables_.links) {
      const Bitboard<Size> pairs = empty & lower & empty >> distance;
      safe = safe | pairs | pairs << distance;
    }
    return (empty - safe).any();
  }

  template <class Visit>
  void branch(const PartialTiling<Size>& partial, const Visit& visit) {
    const std::size_t position = partial.empty.first();
    const Bitboard<Size> ahead = partial.empty >> position >> 1;
    Word late = 0;
    for (std::size_t i = 0; i < slot_words(); ++i) {
      late |= available_[i] & tables_.overdue[position * slot_words() + i];
    }
    if (late != 0) return;
    for (std::size_t i = 0; i < slot_words(); ++i) {
      const Word* table = &tables_.fitting[position * tables_.bytes * 256 * slot_words() + i];
      Word slots = available_[i];
      for (std::size_t byte = 0; byte < tables_.bytes; ++byte) {
        slots &= table[(256 * byte + ahead.byte(byte)) * slot_words()];
      }
      const auto* moves = tables_.moves.data() + position * tables_.puzzle.slots + 64 * i;
      // Sifting without a branch, before any descent, saves a misprediction for most moves.
      for (Word rest = slots; rest != 0; rest &= rest - 1) {
        const int slot = __builtin_ctzll(rest);
        slots ^= Word{strands_a_cell(partial.empty - moves[slot].cells)} << slot;
      }
      for (; slots != 0; slots &= slots - 1) play(partial, moves[__builtin_ctzll(slots)], visit);
    }
  }

  template <class Visit>
  void play(const PartialTiling<Size>& partial, const typename Tables<Size>::Move& move,
            const Visit& visit) {
    const Bitboard<Size> empty = partial.empty - move.cells;
    const Puzzle::Stock& stock = tables_.puzzle.stocks[move.stock];
    const int before = left_[move.stock];
    const int after = before - move.copies;
    const int were_due = std::max(before, stock.spare) - std::max(after, stock.spare);
    const PartialTiling<Size> child{empty,
                                    partial.slack - move.area + were_due * stock.area_per_copy,
                                    partial.depth + 1, partial.weight * move.weight};
    if ((child.slack | after) < 0) return;
    path_[partial.depth] = move.placement;
    left_[move.stock] = after;
    toggle(move.stock, after == 0);
    if (empty.any()) {
      visit(child);
    } else {
      tally(child.weight);
      if (on_leaf_) on_leaf_(std::span(path_).first(child.depth));
    }
    toggle(move.stock, after == 0);
    left_[move.stock] = before;
  }

  // A tally grows by at most 48 a node, so it would take centuries to wrap.
  void tally(Word weight) {
    const std::uint32_t stock = tables_.puzzle.tallied;
    const int copies = stock == Quotas::none ? 0 : tables_.puzzle.stocks[stock].most - left_[stock];
    tallies_[static_cast<std::size_t>(copies)] += weight;
  }

  void descend(const PartialTiling<Size>& partial) {
    if (++nodes_ % (1 << 16) == 0) monitor_.poll();
    branch(partial, [this](const PartialTiling<Size>& child) { descend(child); });
  }

  const Tables<Size>& tables_;
  Monitor& monitor_;
  OnLeaf on_leaf_;
  std::vector<std::uint32_t> path_;
  std::vector<int> left_;
  std::vector<Word> available_;
  std::vector<Word> tallies_;
  std::uint64_t nodes_ = 0;
};

template <std::size_t Size, bool Narrow>
struct Tree {
  using Walker = search::Walker<Size, Narrow>;

  static double estimate(const Tables<Size>& tables, std::size_t sample_size, Context& context) {
    Walker walker(tables, context);
    return sampled_sum(walker, sample_size, [](const Node<Size>&) { return 1.0; }) *
           cost::bitboard_step *
           static_cast<double>((10 + 4 * Size * tables.links.size()) * tables.slot_words);
  }

  static Counts count(const Tables<Size>& tables, Context& context, const OnLeaf& on_leaf) {
    return count_in_subtrees<Walker>(tables, context, on_leaf);
  }
};

template <class Use>
auto with_tree(const Puzzle& puzzle, Context& context, const Use& use) {
  if (puzzle.cells > 128) return use(Tree<8, false>{}, Tables<8>(puzzle, context));
  if (puzzle.cells > 64) return use(Tree<2, false>{}, Tables<2>(puzzle, context));
  const Tables<1> tables(puzzle, context);
  return tables.slot_words > 1 ? use(Tree<1, false>{}, tables) : use(Tree<1, true>{}, tables);
}

}  // namespace

double table_bytes(const Puzzle& puzzle) {
  return static_cast<double>(
      puzzle.cells * (2048 * bytes_reached(puzzle) * slot_words_of(puzzle) + 160 * puzzle.slots));
}

double estimate_work(const Puzzle& puzzle, std::size_t sample_size, Context& context) {
  return with_tree(puzzle, context, [&](auto tree, const auto& tables) {
    return tree.estimate(tables, sample_size, context);
  });
}

Counts count_leaves(const Puzzle& puzzle, Context& context, const OnLeaf& on_leaf) {
  return with_tree(puzzle, context, [&](auto tree, const auto& tables) {
    return tree.count(tables, context, on_leaf);
  });
}

}  // namespace tilecount::search
