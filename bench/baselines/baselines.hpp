#pragma once

// The programs that one would write from a textbook, to time tilecount against.

#include <gmpxx.h>

#include <cstdint>
#include <string>
#include <vector>

namespace baselines {

using Word = std::uint64_t;
using Picture = std::vector<std::string>;

inline constexpr Word contest_prime = 1'000'000'007;

mpz_class dominoes(const Picture& picture);
mpz_class dominoes_up_to_sign(const Picture& picture);
mpz_class rectangle(const Picture& picture);

mpz_class monomers_and_dimers(const Picture& picture);
mpz_class all_polyominoes(const Picture& picture, std::size_t size);
mpz_class pentomino_puzzle(const Picture& picture);

}  // namespace baselines
