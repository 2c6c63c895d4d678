#pragma once

#include "methods/dense/arithmetic.hpp"
#include "methods/profile/program.hpp"

namespace tilecount::profile {

inline constexpr unsigned widest_table = 44;

/// How the moduli of one count share out the lanes and the threads.
struct Sharing {
  unsigned lane_bits = 0;  ///< Index bits that tell moduli apart.
  std::size_t sweeps = 1;  ///< For each rank.
  unsigned tables = 1;
  unsigned workers = 1;  ///< For each table.
};

Sharing share_out(unsigned width, std::size_t moduli, const Resources& resources,
                  bool in_32_bits = true);

Plan estimate(const Task& task, const SweepCost& cost, std::size_t moduli,
              const Resources& resources);

}  // namespace tilecount::profile
