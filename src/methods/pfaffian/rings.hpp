// What the matrices' entries are. In both rings, an element is a unit or a multiple of the prime.

#pragma once

#include <array>
#include <cstdlib>

#include "arith/modular.hpp"
#include "arith/primes.hpp"
#include "methods/pfaffian/kernel.hpp"

namespace tilecount::pfaffian {

/// The integers modulo a prime power. They have an i only if the prime is 1 modulo 4.
/// Only products are sure to be reduced.
class RealRing {
 public:
  using Element = std::uint64_t;

  RealRing(PrimePower power, Simd simd)
      : modulus(power),
        bound_(is_narrow(power.value) ? power.value << 32 : power.value),
        update_(update_for(power.value, simd)) {
    // Half of all units have an order with as many twos as the whole group's.
    const std::uint64_t units = modulus.value / modulus.prime * (modulus.prime - 1);
    for (Element base = 2; modulus.prime % 4 == 1 && multiply(i_, i_) != modulus.value - 1; ++base)
      i_ = power_modulo(base, units / 4, modulus.value);
  }

  [[nodiscard]] Element element(int real, int imaginary) const {
    const auto lift = [&](int part) {
      const Element size = static_cast<Element>(std::abs(part)) % modulus.value;
      return part < 0 ? negate(size) : size;
    };
    return add(lift(real), multiply(lift(imaginary), i_));
  }
  [[nodiscard]] static Element of_residue(std::uint64_t a) { return a; }
  [[nodiscard]] static std::uint64_t real_part(Element a) { return a; }
  [[nodiscard]] Element add(Element a, Element b) const { return add_modulo(a, b, bound_); }
  [[nodiscard]] Element negate(Element a) const { return subtract_modulo(0, a, bound_); }
  [[nodiscard]] Element reduce(Element a) const {
    return a < modulus.value ? a : a % modulus.value;
  }
  [[nodiscard]] Element multiply(Element a, Element b) const {
    return multiply_modulo(a, b, modulus.value);
  }
  [[nodiscard]] bool is_unit(Element a) const {
    return a != 0 && (a < modulus.prime || a % modulus.prime != 0);
  }
  [[nodiscard]] Element inverse(Element a) const {
    return inverse_modulo(reduce(a), modulus.value);
  }
  [[nodiscard]] Element times_prime(Element a) const { return multiply(a, modulus.prime); }
  [[nodiscard]] Element over_prime(Element a) const { return a / modulus.prime; }
  void update(Element* entries, std::size_t first, std::size_t rows, const Element* p,
              const Element* q) const {
    update_(entries, first, rows, p, q, modulus.value);
  }

  const PrimePower modulus;

 private:
  std::uint64_t bound_;  // of all elements
  Update update_;
  Element i_ = 0;
};

/// The Gaussian integers modulo a power of a prime that is 3 modulo 4.
class GaussianRing {
 public:
  using Element = std::array<std::uint64_t, 2>;

  GaussianRing(PrimePower power, Simd simd) : parts_(power, simd) {}

  [[nodiscard]] Element element(int real, int imaginary) const {
    return {parts_.element(real, 0), parts_.element(imaginary, 0)};
  }
  [[nodiscard]] static Element of_residue(std::uint64_t a) { return {a, 0}; }
  [[nodiscard]] static std::uint64_t real_part(Element a) { return a[0]; }
  [[nodiscard]] Element reduce(Element a) const {
    return {parts_.reduce(a[0]), parts_.reduce(a[1])};
  }
  [[nodiscard]] Element add(Element a, Element b) const {
    return {parts_.add(a[0], b[0]), parts_.add(a[1], b[1])};
  }
  [[nodiscard]] Element negate(Element a) const {
    return {parts_.negate(a[0]), parts_.negate(a[1])};
  }
  [[nodiscard]] Element multiply(Element a, Element b) const {
    return reduce(
        {parts_.add(parts_.multiply(a[0], b[0]), parts_.negate(parts_.multiply(a[1], b[1]))),
         parts_.add(parts_.multiply(a[0], b[1]), parts_.multiply(a[1], b[0]))});
  }
  [[nodiscard]] bool is_unit(Element a) const {
    return parts_.is_unit(a[0]) || parts_.is_unit(a[1]);
  }
  [[nodiscard]] Element inverse(Element a) const {
    const Element conjugate{a[0], parts_.negate(a[1])};
    return multiply(conjugate, {parts_.inverse(multiply(a, conjugate)[0]), 0});
  }
  [[nodiscard]] Element times_prime(Element a) const {
    return {parts_.times_prime(a[0]), parts_.times_prime(a[1])};
  }
  [[nodiscard]] Element over_prime(Element a) const {
    return {parts_.over_prime(a[0]), parts_.over_prime(a[1])};
  }

  void update(Element* entries, std::size_t first, std::size_t rows, const Element* p,
              const Element* q) const {
    for (std::size_t i = first; i < rows; ++i) {
      add_multiple({entries + start_of(i), i}, q, p[i]);
      add_multiple({entries + start_of(i), i}, p, reduce(negate(q[i])));
    }
  }

 private:
  void add_multiple(std::span<Element> row, const Element* source, Element factor) const {
    if (factor == Element{}) return;
    const FixedFactor real(factor[0], parts_.modulus.value);
    const FixedFactor imaginary(factor[1], parts_.modulus.value);
    for (Element& entry : row) {
      const auto [x, y] = *source++;
      entry = add(entry, {real.times(x), real.times(y)});
      if (factor[1] != 0)
        entry = add(entry, {parts_.negate(imaginary.times(y)), imaginary.times(x)});
    }
  }

  RealRing parts_;
};

}  // namespace tilecount::pfaffian
