#pragma once

#include "methods/ranked/program.hpp"
#include "runtime/machine.hpp"

namespace tilecount::ranked {

/// The memory that a program runs on for one strip of columns. All of it is aligned to lines.
template <class Entry>
struct Strip {
  Entry* memory;                 ///< Of all pages.
  const std::uint32_t* sources;  ///< The numbers of its pages there.
  const std::uint32_t* targets;  ///< Those for the program's stores.
  Entry* scratch;
  const Entry* numbers;  ///< See Arithmetic::numbers.
  bool bypasses_cache;   ///< Whether the next table is too large to stay there.
};

template <class Entry>
struct Kernel {
  std::size_t lanes;  ///< In a vector, which may be less than a line.
  void (*run)(const Program&, const Strip<Entry>&);
};

template <class Entry>
Kernel<Entry> kernel_for(Simd simd, bool is_scored);

}  // namespace tilecount::ranked
