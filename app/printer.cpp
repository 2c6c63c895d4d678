#include "printer.hpp"

#include <fmt/ranges.h>

#include "arguments.hpp"
#include "arith/integers.hpp"
#include "lattice/describe.hpp"
#include "report.hpp"
#include "runtime/fail.hpp"
#include "terminal.hpp"
#include "ways_report.hpp"

namespace tilecount::app {
namespace {

constexpr unsigned long most_digits_in_a_b_file = 1000;

bool is_too_long_for_a_b_file(const Integer& term) {
  // The size that GMP gives may be one too many.
  return mpz_sizeinbase(term.get_mpz_t(), 10) > most_digits_in_a_b_file &&
         abs(term) >= power(10, most_digits_in_a_b_file, {});
}

void tell_ambiguous(Filling picture, const std::vector<Cell>& ambiguous) {
  if (ambiguous.empty()) return;
  for (const Cell& cell : ambiguous)
    picture[static_cast<std::size_t>(cell.row)][static_cast<std::size_t>(cell.column)] = '?';
  tell("the clues leave open the cells marked '?'; --make-unique gives enough of them");
  tell_lines(fmt::format("{}\n", fmt::join(picture, "\n")));
}

}  // namespace

void Printer::add(Result result) {
  if (result.verdict && last_word_.empty()) {
    last_word_ = verdict_on(*result.verdict);
    if (request_.unique && !result.verdict->unique) status_ = Status::no_way;
  }
  if (!image_format(request_) || !has_picture(result.value))
    return std::visit([&](const auto& value) { show(value, result); }, result.value);
  if (to_draw_.size() == most_ways_in_a_picture)
    past_limit("one picture shows at most {} ways; ask for fewer", most_ways_in_a_picture);
  // A picture cannot be read back, so the givens are printed too.
  if (request_.make_unique) print((to_draw_.empty() ? "" : "\n") + givens_as_text(*result.problem));
  to_draw_.push_back(std::move(result));
}

Status Printer::finish() {
  if (!to_draw_.empty()) save_picture(request_, draw(to_draw_, image_format(request_).value()));
  if (has_open_line_) output_.write("\n");
  output_.finish();
  if (!last_word_.empty()) tell(last_word_);
  return status_;
}

void Printer::show(const Plan& plan, const Result&) {
  send_answer(request_, report(plan, request_.json));
}

void Printer::show_numbers(const std::string& text, const Provenance& provenance,
                           const Result& result) {
  if (result.n) {
    output_.write(text);
    if (options_.check)
      last_word_ = "every term is confirmed; the last by " + provenance.checked_by;
  } else {
    tell(provenance);
    send_answer(request_, text);
  }
}

void Printer::show(const Count& count, const Result& result) {
  show_numbers(request_.data ? (std::exchange(has_open_line_, true) ? ", " : "") +
                                   in_digits(count.value, count.denominator)
                             : report(count, options_, request_.json, {result.n, result.k}),
               count, result);
  if (!result.n || result.k || request_.json || has_long_term_ ||
      !is_too_long_for_a_b_file(count.value))
    return;
  has_long_term_ = true;
  tell(fmt::format("a({}) has over {} digits, the most that the OEIS takes in a b-file", *result.n,
                   most_digits_in_a_b_file));
}

void Printer::show(const CountsByCopies& counts, const Result& result) {
  show_numbers(report(counts, options_, request_.json, {result.n, result.k}), counts, result);
}

void Printer::show(const Recurrence& recurrence, const Result& result) {
  show_numbers(report(recurrence, options_, request_.json), recurrence, result);
}

void Printer::show(const Growth& growth, const Result& result) {
  show_numbers(report(growth, request_.json), growth, result);
}

void Printer::show(const Heights& heights, const Result& result) {
  show_way(request_.json ? json_line(heights) : way_as_text(result));
}

void Printer::show_way(const std::string& text) {
  const bool needs_gap = std::exchange(has_shown_a_way_, true) && !request_.json;
  output_.write(needs_gap ? '\n' + text : text);
}

void Printer::show(const Tiling& tiling, const Result& result) {
  const Ink ink = goes_to_file(request_) || !wants_colour() ? Ink::plain : Ink::terminal_colours;
  const auto& problem = std::get<TilingProblem>(*result.problem);
  show_way(request_.json ? json_line(problem.board, tiling) : way_as_text(result, ink));
}

void Printer::show(const Filling& filling, const Result& result) {
  show_way(request_.json ? json_line(filling, result.verdict.get()) : way_as_text(result));
  if (result.verdict && !request_.json && filling == std::get<ClueGrid>(*result.problem).picture)
    tell_ambiguous(filling, result.verdict->ambiguous);
}

void Printer::show(const Puzzle&, const Result& result) {
  if (!request_.make_unique) return;
  if (writes_puzzle(request_)) write_puzzle(request_, *result.problem);
  const std::string text = givens_as_text(*result.problem);
  show_way(request_.json ? json_line_of_givens(text) : text);
}

void Printer::show(const Odds& odds, const Result& result) {
  tell(odds);
  const Board* board = result.board();
  if (request_.json)
    return send_answer(request_, json_line(board != nullptr ? *board : Board(), odds));
  send_answer(request_, board != nullptr ? odds_table(*board, odds)
                                         : odds_table(std::get<ClueGrid>(*result.problem), odds));
}

void Printer::show(const NoWay& none, const Result& result) {
  status_ = Status::no_way;
  tell(none);
  if (none.marked.empty()) return;
  const Board& board = *result.board();
  constexpr std::uint64_t longest_side_shown = 200;
  if (std::max(board.extent().rows, board.extent().columns) <= longest_side_shown) {
    tell_lines(to_text(board, none.marked));
  } else {
    tell(fmt::format("the first marked cell is at {}; --json lists them all",
                     describe(none.marked[0], board)));
  }
  if (request_.json && !goes_to_file(request_)) print(json_line(board, none));
}

void Printer::show(const Uniqueness& uniqueness, const Result& result) {
  const auto& problem = std::get<TilingProblem>(*result.problem);
  last_word_ = fmt::format("this is {}the only {}{}", uniqueness.is_unique ? "" : "not ",
                           problem.lines ? "way" : "tiling",
                           problem.up_to_symmetry ? ", up to symmetry" : "");
  if (!uniqueness.is_unique) status_ = Status::no_way;
}

}  // namespace tilecount::app
