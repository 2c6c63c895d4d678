// The four views of a table differ in cost by powers of ten, and nothing tells beforehand which is
// best. So all are swept at once, and the next step goes to the one whose work so far, and at its
// present size to the end, is least.

#include "methods/sums/race.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "methods/sums/row_machine.hpp"
#include "sweep/machine_sweep.hpp"

namespace tilecount::sums {
namespace {

void swap_marks(Filling& grid) {
  for (std::string& row : grid) {
    for (char& mark : row) mark = mark == '?' ? mark : mark == '#' ? '.' : '#';
  }
}

struct Runner {
  Runner(const Table& table, std::size_t number, Context& context)
      : view(table, number),
        machine(view.table, usual_order(view.table), context),
        sweep(machine, machine.most_bits(), context) {}

  View view;
  RowMachine machine;
  MachineSweep sweep;
  double work = 0;
};

double outlook(const std::unique_ptr<Runner>& runner) {
  if (!runner) return HUGE_VAL;
  const Sweep& sweep = runner->sweep;
  const auto steps_left = static_cast<double>(sweep.length() - sweep.position());
  // One that is still far from its end is likely to grow.
  const double share_left = steps_left / static_cast<double>(sweep.length() + 1);
  return static_cast<double>(sweep.states()) * steps_left * std::pow(30, share_left) +
         runner->work / 8;
}

// The views that are worth a sweep. One that is nearly all filled is far dearer than its negative.
std::vector<std::size_t> views_of(const Table& table) {
  const auto open = std::ssize(open_cells(table.grid));
  const std::int64_t filled = std::reduce(table.rows.begin(), table.rows.end());
  std::vector<std::size_t> numbers;
  for (std::size_t number = 0; number < View::count; ++number) {
    if (4 * (number < 2 ? filled : open - filled) <= 3 * open) numbers.push_back(number);
  }
  return numbers;
}

Outcome race(const Table& table, const std::vector<std::size_t>& numbers, Context& context) {
  context.begin_stage("sums", 0, 1);
  Resumable resumable(context);
  std::array<std::unique_ptr<Runner>, View::count> runners;
  std::exception_ptr last_refusal;
  const auto attempt = [&](std::size_t number, const std::function<void()>& action) {
    const std::exception_ptr refusal = context.refusal_of(action);
    if (!refusal) return;
    runners[number].reset();
    last_refusal = refusal;
  };
  const auto save = [&] {
    Records records;
    for (const std::unique_ptr<Runner>& runner : runners) {
      if (runner && !runner->sweep.is_done()) records.merge(runner->sweep.save(resumable));
    }
    return records;
  };

  for (const std::size_t number : numbers) {
    attempt(number, [&] {
      runners[number] = std::make_unique<Runner>(table, number, context);
      runners[number]->sweep.resume(resumable);
    });
  }
  while (true) {
    const auto best =
        static_cast<std::size_t>(std::ranges::min_element(runners, {}, outlook) - runners.begin());
    if (!runners[best]) std::rethrow_exception(last_refusal);
    MachineSweep& sweep = runners[best]->sweep;
    if (sweep.is_done()) return {sweep.total(), best};
    runners[best]->work += static_cast<double>(sweep.states());
    const double done = static_cast<double>(sweep.position()) / static_cast<double>(sweep.length());
    context.revise(done);
    attempt(best, [&] { sweep.step(0); });
    const bool has_won = runners[best] && runners[best]->sweep.is_done();
    if (!has_won && resumable.any_wants_pause()) resumable.pause(save);
  }
}

}  // namespace

View::View(const Table& original, std::size_t number)
    : is_transposed(number % 2 == 1),
      is_negative(number >= 2),
      table(is_transposed ? original.transposed() : original) {
  if (!is_negative) return;
  for (std::int64_t& sum : table.rows) sum = -sum;
  for (std::int64_t& sum : table.columns) sum = -sum;
  for (const Cell& cell : open_cells(table.grid)) {
    ++table.rows[static_cast<std::size_t>(cell.row)];
    ++table.columns[static_cast<std::size_t>(cell.column)];
  }
  swap_marks(table.grid);
}

Filling View::restored(Filling filling) const {
  if (is_negative) swap_marks(filling);
  return is_transposed ? transposed(filling) : filling;
}

// Rows with known cells come first, as they tell columns apart. Then the largest sums do.
std::vector<std::size_t> usual_order(const Table& table) {
  std::vector<std::pair<bool, std::int64_t>> keys;
  std::vector<std::size_t> order;
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    bool is_plain = true;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
      is_plain = is_plain && (table.grid[row][column] == '?' || table.columns[column] == 0);
    }
    keys.emplace_back(is_plain, -table.rows[row]);
    if (table.rows[row] > 0) order.push_back(row);
  }
  std::ranges::stable_sort(order, {}, [&](std::size_t row) { return keys[row]; });
  return order;
}

Outcome race_views(const Table& table, std::optional<std::size_t> barred, Context& context) {
  // Equal views would do the same work twice, and save it under one name.
  std::vector<std::size_t> numbers;
  for (const std::size_t number : views_of(table)) {
    const auto is_twin = [&](std::size_t other) {
      return View(table, other).table == View(table, number).table;
    };
    if (number != barred && std::ranges::none_of(numbers, is_twin)) numbers.push_back(number);
  }
  const Packet result = run_once(barred ? "sums/check" : "sums/count", context, [&] {
    const Outcome outcome = race(table, numbers, context);
    return Packet().add_integers({&outcome.ways, 1}).add(outcome.view);
  });
  PacketReader reader(result);
  return {reader.integers().at(0), reader.word() % View::count};
}

std::size_t view_for_samples(const Table& table, Context& context) {
  return race(table, views_of(table), context).view;
}

}  // namespace tilecount::sums
