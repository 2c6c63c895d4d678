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
  unsigned workers = 1;   ///< For each table.
  bool is_split = false;  ///< Whether the ranks share one table, and not the moduli.
};

Sharing share_out(unsigned width, std::size_t moduli, const Resources& resources,
                  bool in_32_bits = true);

/// The same for a sweep that may also split its table.
Sharing share_out_or_split(unsigned width, std::size_t moduli, const Resources& resources,
                           bool in_32_bits);

Plan estimate(const Task& task, const SweepCost& cost, std::size_t moduli,
              const Resources& resources, bool may_split = false);

}  // namespace tilecount::profile
