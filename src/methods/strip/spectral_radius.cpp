// For a matrix A with no negative entry and any positive vector v, the spectral radius lies between
// the least and the greatest of the ratios (Av)[i] / v[i] (Collatz and Wielandt). The products are
// exact, so the bounds are proved however v was rounded.
//
// They close in on it only if A is irreducible. So each strongly connected component is taken by
// itself, and only if a way from the start to the end leads through it. Powers of a periodic matrix
// never settle, but those of A + c do, and it has the same eigenvector.

#include "methods/strip/spectral_radius.hpp"

#include <algorithm>

#include "instance/lists.hpp"
#include "runtime/fail.hpp"

namespace tilecount::strip {
namespace {

constexpr std::size_t spare_bits = 96;
constexpr std::uint32_t unseen = ~0U;

// Marks the nodes that `root` leads to and that have no mark yet, and appends each after those that
// it leads to.
void mark_from(std::uint32_t root, const Lists& edges, std::uint32_t mark,
               std::vector<std::uint32_t>& marks, std::vector<std::uint32_t>& finished) {
  if (marks[root] != unseen) return;
  marks[root] = mark;
  for (std::vector<std::pair<std::uint32_t, std::size_t>> path{{root, 0}}; !path.empty();) {
    auto& [node, done] = path.back();
    if (done == edges[node].size()) {
      finished.push_back(node);
      path.pop_back();
    } else if (const std::uint32_t next = edges[node][done++]; marks[next] == unseen) {
      marks[next] = mark;
      path.emplace_back(next, 0);
    }
  }
}

// The states from which so many steps lead to an end.
std::vector<bool> ends_after(const Automaton& automaton, std::uint64_t steps) {
  std::vector<bool> ends;
  ends.reserve(automaton.right.size());
  for (const Counts& end : automaton.right) ends.push_back(!end.is_zero());
  for (std::size_t left = steps * automaton.factors.size(); left-- > 0;) {
    const Matrix& matrix = automaton.factors[left % automaton.factors.size()];
    std::vector<bool> before(matrix.rows());
    for (std::size_t row = 0; row < before.size(); ++row)
      before[row] = std::ranges::any_of(
          matrix.row(row), [&](const auto& entry) { return bool{ends[entry.column]}; });
    ends = std::move(before);
  }
  return ends;
}

/// The strongly connected components of the states before each factor, by Kosaraju's method.
class Components {
 public:
  Components(const Automaton& automaton, const std::vector<bool>& ends) {
    for (const Matrix& matrix : automaton.factors)
      firsts_.push_back(firsts_.back() + matrix.rows());
    const auto edges = [&](bool are_reversed) {
      return Lists(firsts_.back(), [&](const auto& add) {
        for (std::size_t level = 0; level < automaton.factors.size(); ++level) {
          for (std::size_t row = 0; row < automaton.factors[level].rows(); ++row) {
            for (const Matrix::Entry& entry : automaton.factors[level].row(row)) {
              const std::size_t from = node_of(level, row);
              const std::size_t to = node_of(level + 1, entry.column);
              add(are_reversed ? to : from, are_reversed ? from : to);
            }
          }
        }
      });
    };
    const Lists forwards = edges(false);
    const Lists backwards = edges(true);
    std::vector<std::uint32_t> reached(firsts_.back(), unseen);
    std::vector<std::uint32_t> ending = reached;
    std::vector<std::uint32_t> order;
    std::vector<std::uint32_t> unused;
    for (std::uint32_t state = 0; state < ends.size(); ++state) {
      if (!automaton.left[state].is_zero()) mark_from(state, forwards, useless, reached, order);
      if (ends[state]) mark_from(state, backwards, useless, ending, unused);
    }
    for (std::size_t node = 0; node < reached.size(); ++node)
      marks_.push_back(reached[node] == unseen || ending[node] == unseen ? useless : unseen);
    std::ranges::reverse(order);
    for (const std::uint32_t node : order) mark_from(node, backwards, node, marks_, unused);
  }

  static constexpr std::uint32_t useless = unseen - 1;
  /// One of its nodes names a component.
  [[nodiscard]] std::uint32_t of(std::size_t level, std::size_t state) const {
    return marks_[node_of(level, state)];
  }

 private:
  [[nodiscard]] std::size_t node_of(std::size_t level, std::size_t state) const {
    return firsts_[level % (firsts_.size() - 1)] + state;
  }

  std::vector<std::size_t> firsts_{0};
  std::vector<std::uint32_t> marks_;
};

}  // namespace

SpectralRadius::SpectralRadius(const Automaton& automaton, std::uint64_t first,
                               std::uint64_t stride, Resources& resources)
    : resources_(resources), booking_(resources), precision_(spare_bits) {
  constexpr double most_entries = 1e9;
  const double entries = static_cast<double>(stride) *
                         static_cast<double>(automaton.entries() + 16 * automaton.factors.size());
  if (entries > most_entries)
    past_limit("a unit of N is too many slices for a growth rate; write the side as N");
  constexpr double bytes_per_entry = 40;
  booking_.set(static_cast<std::uint64_t>(bytes_per_entry * entries));
  cycles_ = {{}, automaton.left, {}, automaton.weights};
  for (std::uint64_t i = 0; i < stride; ++i)
    cycles_.factors.insert(cycles_.factors.end(), automaton.factors.begin(),
                           automaton.factors.end());

  const Components components(cycles_, ends_after(automaton, first % stride));
  for (std::size_t level = 0; level < cycles_.factors.size(); ++level) {
    Matrix kept;
    for (std::size_t row = 0; row < cycles_.factors[level].rows(); ++row) {
      const std::uint32_t own = components.of(level, row);
      for (const Matrix::Entry& entry : cycles_.factors[level].row(row)) {
        if (own != Components::useless && components.of(level + 1, entry.column) == own)
          kept.entries.push_back(entry);
      }
      kept.end_row();
    }
    cycles_.factors[level] = std::move(kept);
  }
  std::map<std::uint32_t, std::vector<std::uint32_t>> members;
  for (std::uint32_t state = 0; state < cycles_.left.size(); ++state) {
    if (!cycles_.factors.front().row(state).empty())
      members[components.of(0, state)].push_back(state);
  }
  for (auto& [name, states] : members) components_.push_back(std::move(states));
  vector_.assign(cycles_.left.size(), 1);
  refine();
}

void SpectralRadius::multiply(std::vector<Integer>& values) {
  for (std::size_t level = cycles_.factors.size(); level-- > 0; values.swap(spare_)) {
    const Matrix& matrix = cycles_.factors[level];
    spare_.resize(matrix.rows());
    booking_.raise_to(3 * matrix.rows() * (precision_ / 8 + 64));
    const auto multiply_rows = [&](std::size_t begin, std::size_t end) {
      for (std::size_t row = begin; row < end; ++row) {
        mpz_ptr sum = (spare_[row] = 0).get_mpz_t();
        for (const auto [column, weight] : matrix.row(row)) {
          if (cycles_.weights.empty()) mpz_addmul_ui(sum, values[column].get_mpz_t(), weight);
          if (!cycles_.weights.empty())
            mpz_addmul(sum, values[column].get_mpz_t(), cycles_.weights[weight].factor.get_mpz_t());
        }
      }
    };
    const std::size_t shares = matrix.entries.size() / 4096 + 1;
    resources_.parallel_for(shares, [&](std::size_t share, unsigned) {
      multiply_rows(matrix.rows() * share / shares, matrix.rows() * (share + 1) / shares);
    });
  }
}

void SpectralRadius::refine() {
  resources_.poll();
  std::vector<Integer> image = vector_;
  multiply(image);
  // Ratios are in units of 2^-precision_.
  Integer lower;
  Integer upper;
  for (const std::vector<std::uint32_t>& states : components_) {
    std::optional<Integer> least;
    Integer most;
    for (const std::uint32_t state : states) {
      const Integer ratio = (image[state] <<= precision_) / vector_[state];
      if (!least || ratio < *least) least = ratio;
      if (ratio > most) most = ratio;
    }
    lower = std::max(lower, least.value());
    upper = std::max(upper, Integer(most + 1));
    const Integer shift = sqrt(least.value() * most) / 4;
    std::size_t fewest_bits = ~std::size_t{0};
    for (const std::uint32_t state : states) {
      vector_[state] = image[state] + shift * vector_[state];
      fewest_bits = std::min(fewest_bits, mpz_sizeinbase(vector_[state].get_mpz_t(), 2));
    }
    for (const std::uint32_t state : states)
      vector_[state] >>= fewest_bits - std::min(fewest_bits, precision_);
  }
  lower_ = fraction(lower, Integer(1) << precision_);
  upper_ = fraction(upper, Integer(1) << precision_);
  if (components_.empty()) return;
  const std::size_t settled =
      mpz_sizeinbase(upper.get_mpz_t(), 2) - mpz_sizeinbase(Integer(upper - lower).get_mpz_t(), 2);
  precision_ = std::max(precision_, settled + spare_bits);
}

}  // namespace tilecount::strip
