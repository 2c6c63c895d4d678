#include <algorithm>
#include <map>

#include "baselines.hpp"

namespace baselines {

using Row = std::map<std::size_t, int>;

// Kasteleyn's matrix. The sign of a downward edge alternates along the cells of its row.
std::vector<Row> kasteleyn(const Picture& picture) {
  const std::size_t width = picture.front().size();
  std::vector<std::size_t> number(picture.size() * width);
  std::vector<std::size_t> cells_of_colour(2);
  const auto is_cell = [&](std::size_t i) { return picture[i / width][i % width] == '.'; };
  const auto colour = [&](std::size_t i) { return (i / width + i % width) % 2; };
  for (std::size_t i = 0; i < number.size(); ++i) {
    if (is_cell(i)) number[i] = cells_of_colour[colour(i)]++;
  }
  std::vector<Row> matrix(cells_of_colour[0]);
  const auto join = [&](std::size_t a, std::size_t b, int sign) {
    if (b >= number.size() || !is_cell(b)) return;
    if (colour(a) == 1) std::swap(a, b);
    matrix[number[a]][number[b]] = sign;
  };
  int sign = 1;
  for (std::size_t i = 0; i < number.size(); ++i) {
    if (i % width == 0) sign = 1;
    if (!is_cell(i)) continue;
    if ((i + 1) % width != 0) join(i, i + 1, 1);
    join(i, i + width, sign);
    sign = -sign;
  }
  return matrix;
}

Word inverse(Word value, Word prime) {
  mpz_class result;
  mpz_invert(result.get_mpz_t(), mpz_class(value).get_mpz_t(), mpz_class(prime).get_mpz_t());
  return result.get_ui();
}

// Gaussian elimination in a window that slides down the band.
Word determinant(const std::vector<Row>& matrix, std::size_t band, Word prime) {
  const std::size_t span = 2 * band + 1;
  std::vector<std::vector<Word>> window;
  Word product = 1;
  for (std::size_t column = 0; column < matrix.size(); ++column) {
    while (window.size() <= band && column + window.size() < matrix.size()) {
      const Row& row = matrix[column + window.size()];
      window.emplace_back(span);
      for (const auto& [at, sign] : row) window.back()[at % span] = sign > 0 ? 1 : prime - 1;
    }
    const std::size_t at = column % span;
    const auto pivot = std::ranges::find_if(window, [&](const auto& row) { return row[at] != 0; });
    if (pivot == window.end()) return 0;
    if (pivot != window.begin()) product = prime - product;
    std::iter_swap(pivot, window.begin());
    product = product * window[0][at] % prime;
    const Word scale = prime - inverse(window[0][at], prime);
    for (std::size_t row = 1; row < window.size(); ++row) {
      const Word factor = window[row][at] * scale % prime;
      for (std::size_t i = 0; i < span && factor != 0; ++i) {
        window[row][i] = (window[row][i] + factor * window[0][i]) % prime;
      }
    }
    window.erase(window.begin());
  }
  return product;
}

// No row of the matrix is longer than 2, so by Hadamard the count is at most 2^rows.
mpz_class dominoes(const Picture& picture) {
  const std::vector<Row> matrix = kasteleyn(picture);
  mpz_class value = 0;
  mpz_class modulus = 1;
  for (mpz_class prime = 1U << 30; mpz_sizeinbase(modulus.get_mpz_t(), 2) < matrix.size() + 3;) {
    mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t());
    const Word gap = determinant(matrix, picture.front().size(), prime.get_ui()) + prime.get_ui() -
                     mpz_class(value % prime).get_ui();
    value += modulus * (gap * inverse(mpz_class(modulus % prime).get_ui(), prime.get_ui()) % prime);
    modulus *= prime;
  }
  return 2 * value > modulus ? modulus - value : value;
}

// One residue does not tell the determinant's sign.
mpz_class dominoes_up_to_sign(const Picture& picture) {
  return determinant(kasteleyn(picture), picture.front().size(), contest_prime);
}

// 4 cos^2(k pi / (side + 1)) for k up to side / 2, by Newton's method on Chebyshev's recurrence.
std::vector<mpf_class> squared_cosines(std::size_t side) {
  const double angle = 3.141592653589793 / static_cast<double>(side + 1);
  mpf_class root = 2 - angle * angle;
  std::vector<mpf_class> squares;
  for (Word bits = 4; bits < 4 * mpf_get_default_prec(); bits *= 2) {
    mpf_class before = 0;
    mpf_class value = 1;
    for (std::size_t k = 0; k < side; ++k) swap(before = root * value - before, value);
    root += value * (root * root - 4) / (2 * (side + 1) * before - side * root * value);
  }
  for (mpf_class before = 2, twice = root; squares.size() < side / 2;) {
    squares.emplace_back(twice * twice);
    swap(before = root * twice - before, twice);
  }
  return squares;
}

// The product formula of Kasteleyn, Temperley and Fisher, for even sides.
mpz_class rectangle(const Picture& picture) {
  mpf_set_default_prec(picture.size() * picture.front().size() / 2 + 64);
  const std::vector<mpf_class> across = squared_cosines(picture.front().size());
  mpf_class product = 1;
  for (const mpf_class& down : squared_cosines(picture.size())) {
    for (const mpf_class& square : across) product *= down + square;
  }
  return mpz_class(product + 0.5);
}

}  // namespace baselines
