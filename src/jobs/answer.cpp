// From a request to the public function that answers it. Every front comes through here.

#include "jobs/answer.hpp"

#include <numeric>
#include <set>

#include "arith/integers.hpp"
#include "draw/heights.hpp"
#include "io/numbers.hpp"
#include "jobs/clue_grids.hpp"
#include "jobs/problems.hpp"
#include "jobs/ways.hpp"
#include "model/family.hpp"
#include "runtime/fail.hpp"
#include "tilecount/puzzle.hpp"

namespace tilecount {
namespace {

void require_dimers(const TilingProblem& problem) {
  if (problem.lines) bad_input("--heights is for dominoes or lozenges, not for --lines");
  require_heights(problem.board);
  const auto is_domino = [&](const Piece& piece) {
    return !piece.is_usable() ||
           (piece.size() == 2 && is_connected(piece.orientations.front(), problem.board.grid()));
  };
  if (!std::ranges::all_of(pieces_of(problem), is_domino))
    bad_input("--heights is for dominoes or lozenges alone, without gaps");
}

Result shown(Result result, bool as_heights) {
  if (const auto* tiling = as_heights ? std::get_if<Tiling>(&result.value) : nullptr)
    result.value = heights(*result.board(), *tiling);
  return result;
}

bool meets(const Filling& picture, const Filling& given) {
  const auto agree = [](const std::string& drawn, const std::string& known) {
    return std::ranges::equal(drawn, known, [](char a, char b) { return a == b || b == '?'; });
  };
  return given.empty() || std::ranges::equal(picture, given, agree);
}

struct Responder {
  const Request& request;
  const SharedProblem& problem;
  const Options& options;
  const std::function<void(Result)>& on_result;
  Effort effort;

  void operator()(const TilingProblem& tiling) const {
    if (request.heights) require_dimers(tiling);
    if (request.explain) return give(plan_for(tiling));
    if (request.by) return give(count_by(tiling, *request.by, options));
    ask(tiling);
  }

  void operator()(const ClueGrid& grid) const {
    std::visit(
        [&](const auto& puzzle) { request.explain ? give(explain(puzzle, options)) : ask(puzzle); },
        grid.puzzle);
  }

  void operator()(const Family& family) const {
    if (request.command != "sequence" && request.explain)
      return give(explain_recurrence(starting_at(family, first_term()), options));
    if (request.command == "recurrence")
      return give(recurrence_from(family, first_term(), options));
    if (request.command == "growth")
      return give(growth(family, parse_number(request.digits.value_or("10"), "--digits"), options));
    const Range range = range_of(family);
    if (request.explain) return give(plan_for(family, range));
    std::uint64_t index = range.first;
    const auto on_term = [&](std::uint64_t n, const auto& term) {
      is_flat() ? give_flat(term, index) : on_result({problem, term, n});
    };
    request.by ? sequence_by(family, *request.by, range, on_term, options)
               : sequence(family, range, on_term, options);
  }

  void operator()(const TableFamily& table) const {
    const Range range = range_of(table.in_n);
    if (request.by && is_flat()) bad_input("--flat and --data take a table or --by, not both");
    if (request.explain) {
      const std::uint64_t widest = is_flat() ? std::midpoint(range.first, range.last) : range.last;
      Plan plan = plan_for(table.row(widest), {widest, widest});
      plan.why += "; this is the dearest entry of the table";
      return give(plan);
    }
    std::uint64_t index = range.first;
    const auto on_term = [&](std::uint64_t n, std::uint64_t k, const auto& term) {
      is_flat() ? give_flat(term, index) : on_result({problem, term, n, {}, k});
    };
    if (request.by) return sequence_table_by(table, *request.by, range, on_term, options);
    sequence_table(table, range, is_flat() ? TableOrder::antidiagonals : TableOrder::rows, on_term,
                   options);
  }

  void operator()(const FarMember& member) const {
    request.explain ? give(explain_recurrence(member.family, options))
                    : give(count_member(member.family, member.n, options));
  }

 private:
  void give(Result::Value value) const {
    on_result(shown({problem, std::move(value)}, request.heights));
  }

  [[nodiscard]] bool is_flat() const { return request.flat || request.data; }
  [[nodiscard]] std::uint64_t first_term() const {
    return parse_number(request.from.value_or("0"), "--from");
  }

  [[nodiscard]] Range range_of(const Family& family) const {
    if (!request.range) bad_input("say which terms you want, as in --range 0..20");
    if (is_flat() && (family.base.most || family.base.fewest))
      bad_input("--flat and --data take one number a term, but --most and --fewest give two");
    return parse_range(*request.range);
  }

  void give_flat(const Count& term, std::uint64_t& index) const {
    on_result({problem, term, index++});
  }

  void give_flat(const CountsByCopies& row, std::uint64_t& index) const {
    if (!row.copies.empty()) bad_input("--flat and --data take one name in --by");
    std::size_t length = row.values.size();
    while (length > 0 && row.values[length - 1] == 0) --length;
    for (const Integer& value : std::span(row.values).first(length)) {
      const Fraction entry = fraction(value, row.denominator);
      give_flat(Count{row, entry.get_num(), entry.get_den()}, index);
    }
  }

  [[nodiscard]] Plan plan_for(const Family& family, Range range) const {
    return request.by ? explain_by(family, *request.by, range, options)
                      : explain(family, range, options);
  }

  [[nodiscard]] Plan plan_for(const TilingProblem& tiling) const {
    if (request.command == "solve") return explain_solve(tiling, options);
    if (request.command == "sample") return explain_sample(tiling, options);
    if (request.command == "odds") return explain_odds(tiling, options);
    return request.by ? explain_by(tiling, *request.by, options) : explain(tiling, options);
  }

  template <class Asked>
  void ask(const Asked& asked) const {
    if (request.make_unique) return make_puzzles(asked);
    if (request.seed && request.command != "sample")
      bad_input("--seed is for --make-unique, or for sample");
    if (request.command == "draw") return give(Puzzle{});
    if (request.command == "solve") return find_ways(asked);
    if (request.command == "sample") return draw_ways(asked);
    if (request.command != "odds") return give(count(asked, options));
    Odds found = odds(asked, request.exact ? Precision::exact : Precision::rounded, options);
    found.has_ways ? give(std::move(found)) : give(NoWay{found});
  }

  template <class Asked>
  void draw_ways(const Asked& asked) const {
    const Draws draws{parse_number(request.samples.value_or("1"), "-n"),
                      parse_number(request.seed.value_or("0"), "--seed")};
    bool has_ways = draws.count == 0;
    const auto on_way = [&](auto way) {
      has_ways = true;
      give(std::move(way));
    };
    Provenance provenance;
    if constexpr (std::is_same_v<Asked, TilingProblem>) {
      provenance = draw_tilings(asked, draws, on_way, options);
    } else {
      provenance = sample(asked, draws, on_way, options);
    }
    if (!has_ways) give(NoWay{provenance});
  }

  [[nodiscard]] std::uint64_t most_wanted() const {
    if (request.all && request.limit) bad_input("give --all or --limit, not both");
    const std::uint64_t most =
        request.all ? ~std::uint64_t{0} : parse_number(request.limit.value_or("1"), "--limit");
    if (most == 0) bad_input("--limit must be at least 1");
    return most;
  }

  [[nodiscard]] const Filling& picture() const { return std::get<ClueGrid>(*problem).picture; }

  [[nodiscard]] SharedProblem made_unique(const TilingProblem& tiling, std::uint64_t seed) const {
    std::optional<TilingProblem> made = make_unique(tiling, seed, options);
    return made ? std::make_shared<Problem>(std::move(*made)) : nullptr;
  }

  template <class Grid>
  [[nodiscard]] SharedProblem made_unique(const Grid& puzzle, std::uint64_t seed) const {
    std::optional<Grid> made = make_unique(puzzle, seed, options, picture());
    return made ? std::make_shared<Problem>(ClueGrid{std::move(*made), picture()}) : nullptr;
  }

  // Each puzzle has the next seed that gives a new one.
  template <class Asked>
  void make_puzzles(const Asked& asked) const {
    if (request.all || request.unique || request.heights)
      bad_input(
          "--make-unique does not go with --all, --unique or --heights; --limit K makes K puzzles");
    constexpr std::uint64_t most_repeats = 20;
    std::set<std::string> seen;
    std::uint64_t seed = parse_number(request.seed.value_or("0"), "--seed");
    for (std::uint64_t repeats = 0; seen.size() < most_wanted() && repeats < most_repeats; ++seed) {
      const SharedProblem made = made_unique(asked, seed);
      if (!made)
        return give(NoWay{{.notes = {"there is no way, so no givens can make one unique"}}});
      repeats = seen.insert(givens_as_text(*made)).second ? 0 : repeats + 1;
      if (repeats == 0) on_result({made, Puzzle{}});
    }
    if (seen.size() < most_wanted() && options.on_notice)
      options.on_notice(fmt::format("no more than {} different puzzles were found", seen.size()));
  }

  // Returns how many there are, up to those wanted or, if that is more, `least_sought`.
  std::uint64_t list_ways(std::uint64_t least_sought,
                          const std::shared_ptr<const FillingSolution>& verdict) const {
    const std::uint64_t most = most_wanted();
    const Solutions<Result> next = ways_of(problem, options);
    std::uint64_t found = 0;
    for (; found < std::max(most, least_sought); ++found) {
      std::optional<Result> way = next();
      if (!way) break;
      way->verdict = verdict;
      if (found < most) on_result(shown(std::move(*way), request.heights));
    }
    return found;
  }

  void find_ways(const TilingProblem& tiling) const {
    const bool lists = most_wanted() > 1 || request.unique;
    if (const std::uint64_t found = lists ? list_ways(request.unique ? 2 : 0, {}) : 0) {
      if (request.unique) give(Uniqueness{found == 1});
      return;
    }
    TilingSolution solution = solve(tiling, options);
    solution.tiling ? give(std::move(*solution.tiling)) : give(NoWay{solution, solution.marked});
  }

  template <class Grid>
  void find_ways(const Grid& puzzle) const {
    const bool lists = most_wanted() > 1;
    const auto verdict =
        std::make_shared<FillingSolution>(solve(std::get<ClueGrid>(*problem), options, effort));
    if (!verdict->filling) return give(NoWay{*verdict});
    if (!picture().empty() && meets(picture(), puzzle.given)) verdict->filling = picture();
    if (!lists || verdict->unique) return on_result({problem, *verdict->filling, {}, verdict});
    list_ways(0, verdict);
  }
};

template <class Way>
Solutions<Result> as_results(Solutions<Way> next, const SharedProblem& problem) {
  return [next = std::move(next), problem]() -> std::optional<Result> {
    std::optional<Way> way = next();
    if (!way) return std::nullopt;
    return Result{problem, std::move(*way)};
  };
}

}  // namespace

SharedProblem problem_of(const Request& request) {
  if (request.command == "sequence" || request.command == "recurrence" ||
      request.command == "growth")
    return std::make_shared<Problem>(family_of(request));
  if (!asks_for_clues(request)) {
    if (std::optional<FarMember> far = far_member_of(request))
      return std::make_shared<Problem>(std::move(*far));
    return std::make_shared<Problem>(tiling_problem(request));
  }
  if (request.by) bad_input("--by is for boards, not for clue grids");
  return std::make_shared<Problem>(clue_grid(request));
}

void answer(const Request& request, const SharedProblem& problem, const Options& options,
            const std::function<void(Result)>& on_result, Effort effort) {
  std::visit(Responder{request, problem, options, on_result, effort}, *problem);
}

Solutions<Result> ways_of(const SharedProblem& problem, const Options& options) {
  if (const auto* tiling = std::get_if<TilingProblem>(problem.get()))
    return as_results(solutions(*tiling, options), problem);
  const auto list = [&](const auto& puzzle) { return solutions(puzzle, options); };
  return as_results(std::visit(list, std::get<ClueGrid>(*problem).puzzle), problem);
}

}  // namespace tilecount
