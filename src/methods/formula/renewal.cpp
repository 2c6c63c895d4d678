// Generalized domino shuffling (Propp, 2003). Urban renewal turns a weighted Aztec diamond into one
// of the next lower order: the weights a, b, c, d of a block become d, c, b, a over ad + bc, and
// the border falls away. Shuffling undoes those steps, and fills a block with ad or bc in
// proportion. Periodic weights stay periodic, so only one period is kept. Weights may drift apart
// exponentially, so they are held as logarithms.

#include "methods/formula/renewal.hpp"

#include <cmath>

namespace tilecount::formula {

Renewal::Renewal(std::size_t order, std::vector<double> logarithms)
    : order_(order), period_(1), logarithms_(std::move(logarithms)) {
  const std::size_t side = 2 * order;
  const auto repeats_after = [&](std::size_t shift) {
    for (std::size_t i = 0; i < side; ++i) {
      for (std::size_t j = shift; j < side; ++j) {
        if (logarithms_[i * side + j] != logarithms_[i * side + j - shift] ||
            logarithms_[j * side + i] != logarithms_[(j - shift) * side + i])
          return false;
      }
    }
    return true;
  };
  constexpr std::size_t longest_period = 120;
  while (period_ < order && !repeats_after(2 * period_))
    period_ = period_ < longest_period ? period_ + 1 : order;
}

double Renewal::blocks() const {
  const auto period = static_cast<double>(period_);
  return period * period * (static_cast<double>(order_) - period * 2 / 3);
}

void Renewal::work_out(Monitor& monitor) {
  chances_.resize(order_);
  std::vector<double> weights = logarithms_;
  for (std::size_t size = order_, stride = 2 * order_; size > 0; --size) {
    monitor.poll();
    const std::size_t side = 2 * std::min(size, period_);
    std::vector<double> next(side * side);
    // Losing the border moves every weight one up and one to the left.
    const auto renewed = [&](std::size_t row, std::size_t column) -> double& {
      return next[(row + side - 1) % side * side + (column + side - 1) % side];
    };
    for (std::size_t row = 0; row < side; row += 2) {
      for (std::size_t column = 0; column < side; column += 2) {
        const double* upper = &weights[row * stride + column];
        const double* lower = upper + stride;
        const double main = upper[0] + lower[1];
        const double other = upper[1] + lower[0];
        const double sum = std::max(main, other) + std::log1p(std::exp(-std::abs(main - other)));
        chances_[size - 1].push_back(std::exp(main - sum));
        renewed(row, column) = lower[1] - sum;
        renewed(row, column + 1) = lower[0] - sum;
        renewed(row + 1, column) = upper[1] - sum;
        renewed(row + 1, column + 1) = upper[0] - sum;
      }
    }
    weights = std::move(next);
    stride = side;
  }
}

}  // namespace tilecount::formula
