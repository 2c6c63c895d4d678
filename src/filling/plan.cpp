#include <cmath>

#include "arith/integers.hpp"
#include "filling/leading.hpp"
#include "runtime/fail.hpp"
#include "tilecount/count.hpp"

namespace tilecount {
namespace {

constexpr std::string_view method = "leading";

void require_valid(const LeadingClues& clues, const Options& options) {
  if (!options.method.empty() && options.method != method) {
    bad_input("the method '{}' does not apply to leading clues; use {}", options.method, method);
  }
  constexpr std::size_t most_lines = 1'000'000'000;
  if (std::max(clues.rows.size(), clues.columns.size()) > most_lines) {
    past_limit("a grid may have at most {} lines a side", most_lines);
  }
}

std::optional<std::uint64_t> free_unless_clash(const LeadingClues& clues) {
  return find_clash(clues) ? std::nullopt : std::optional(free_cells(clues));
}

std::string check(const LeadingClues& clues, Context& context) {
  constexpr double most_cells_to_visit = 1e9;
  const bool is_small =
      static_cast<double>(clues.rows.size()) * static_cast<double>(clues.columns.size()) <=
      most_cells_to_visit;
  const std::optional<std::uint64_t> again = is_small
                                                 ? free_cells_one_by_one(clues, context)
                                                 : free_unless_clash({clues.columns, clues.rows});
  std::string way = is_small ? "a visit to every cell" : "the same method on the transposed grid";
  if (again != free_unless_clash(clues)) fault("--check failed: {} gives another count", way);
  return way;
}

}  // namespace

Count count(const LeadingClues& clues, const Options& options) {
  Context context(options);
  require_valid(clues, options);
  Count result;
  result.method = method;
  if (const std::optional<std::string> clash = find_clash(clues)) {
    result.notes.push_back(fmt::format("the {}x{} grid has no filling: {}", clues.rows.size(),
                                       clues.columns.size(), *clash));
  } else {
    result.value = power_of_two(to_integer(free_cells(clues)), options.modulus);
  }
  if (options.check) result.checked_by = check(clues, context);
  return result;
}

Plan explain(const LeadingClues& clues, const Options& options) {
  const Context context(options);
  require_valid(clues, options);
  const auto lines = static_cast<double>(clues.rows.size() + clues.columns.size());
  return {.method = std::string(method),
          .why = "the cells that the clues fix either clash or leave a power of two",
          .seconds = 1e-9 * lines * std::log2(lines + 2),
          .bytes = 8 * lines};
}

}  // namespace tilecount
