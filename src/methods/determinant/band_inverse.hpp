#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "arith/modular.hpp"
#include "runtime/buffer.hpp"
#include "runtime/resources.hpp"

namespace tilecount {

/// A square matrix of signs, none further than `band` from the diagonal.
struct BandMatrix {
  struct Entry {
    std::uint32_t column;
    int sign;
    std::uint32_t placement;
  };

  std::vector<std::vector<Entry>> rows;
  /// For each t, the least index that a row or column from t on reaches.
  std::vector<std::uint32_t> first;
  std::size_t band = 0;
};

/// Thrown where a pivot is a multiple of the prime.
struct UnluckyPrime {
  std::uint64_t prime;
};

/// The matrix modulo a prime, eliminated from its last row and column to its first, without
/// pivoting. Residues are in Montgomery's form.
class BandFactors {
 public:
  BandFactors(const BandMatrix& source, std::uint64_t modulus, Resources& resources);

  const BandMatrix& matrix;
  std::uint64_t prime;
  MontgomeryRing ring;
  std::uint64_t determinant;

  /// Off the diagonal the multipliers, and on it the pivots' inverses.
  [[nodiscard]] std::uint64_t& at(std::size_t row, std::size_t column) const {
    return entries_[2 * row * matrix.band + matrix.band + column];
  }
  [[nodiscard]] std::uint64_t inverse(std::uint64_t value) const;

 private:
  Buffer<std::uint64_t> entries_;
};

/// A window that slides down the diagonal of the inverse (Takahashi's recurrences). Its rows are
/// the matrix's columns. Rows and columns may be struck out of the matrix on the way.
class InverseWindow {
 public:
  explicit InverseWindow(const BandFactors& factors)
      : factors_(factors), width_(factors.matrix.band + 1) {}

  /// Takes in the indexes up to this one.
  void extend_to(std::size_t last);
  /// 0 if either is struck out. The row of the matrix must be among the last `band + 1` taken in.
  [[nodiscard]] std::uint64_t at(std::size_t column, std::size_t row) const;
  /// Both must have been taken in, and the rows before this one struck out.
  void strike(std::size_t column, std::size_t row);
  /// Where nothing is struck out, the lines that the next index has no use for.
  void forget_old_lines();

 private:
  struct Line {
    std::size_t column;
    std::vector<std::uint64_t> by_row;  // modulo the width
  };

  void subtract_multiple(Line& line, std::uint64_t factor, const Line& other) const;

  const BandFactors& factors_;
  std::size_t width_;
  std::size_t taken_ = 0;
  std::vector<Line> lines_;
};

}  // namespace tilecount
