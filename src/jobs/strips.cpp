#include "jobs/strips.hpp"

#include "runtime/fail.hpp"

namespace tilecount {

LongMember require_strip(const Family& family, const Options& options, std::string_view question) {
  if (const std::string why = why_no_strip(family); !why.empty()) bad_input("{}", why);
  if (!options.method.empty() && options.method != "strip")
    bad_input("{} comes from the strip method alone, not '{}'", question, options.method);
  if (family.base.most || family.base.fewest)
    bad_input("{} does not go with --most or --fewest; sequence gives the best of each member",
              question);
  if (has_ever_longer_tiles(family, {})) {
    bad_input(
        "{} takes rectangles or bars only alone, on a flat board, and with no size named or "
        "limited",
        question);
  }
  if (std::optional<LongMember> member = long_member_of(family, {}, options.modulus))
    return std::move(*member);
  if (family.member(1 << 20).board.area() == 0) bad_input("a side is 0, so no member has a cell");
  past_limit(
      "{} needs slices of at most 1000 cells, blocks within 10000 of an end, a --period of at most "
      "100, and "
      "limits of at most a million copies",
      question);
}

Integer cells_per_term(const Family& family, const Series& series) {
  const std::uint64_t n = series.first_to_reach(series.settled_length + 1);
  return family.member(n + 1).board.area() - family.member(n).board.area();
}

}  // namespace tilecount
