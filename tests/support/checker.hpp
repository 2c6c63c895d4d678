#pragma once

#include <map>
#include <string>
#include <vector>

#include "tilecount/tilecount.hpp"

namespace tilecount::test {

/// What is wrong with the tiling; empty if nothing. It shares no code with the library.
std::string fault_in(const TilingProblem& problem, const Tiling& tiling);

/// All grids that meet the clues and the given cells, found by trying every one.
std::vector<Filling> fillings_by_trial(const FillingProblem& problem);

/// Whether these counts pass Pearson's test for equal chances, at a level that a
/// fair sampler fails about once in 30,000 seeds.
bool looks_uniform(const std::vector<int>& counts);

/// The same, where those of the `kinds` of outcome that never came are missing.
template <class Way>
bool looks_uniform(const std::map<Way, int>& counts, std::size_t kinds) {
  std::vector<int> all(kinds - counts.size());
  for (const auto& [way, count] : counts) all.push_back(count);
  return looks_uniform(all);
}

}  // namespace tilecount::test
