// A table's entry is quickest as a term of the strip that is as wide as its shorter side. So from
// each entry on the diagonal, one sequence runs along its row and one down its column. In a
// symmetric table, the row serves for both.

#include <map>

#include "checkpoint/resumable.hpp"
#include "jobs/identity.hpp"
#include "jobs/sequence.hpp"
#include "model/family.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

using Entry = std::pair<std::uint64_t, std::uint64_t>;
using OnEntry = std::function<void(std::uint64_t, std::uint64_t, const Totals&)>;

/// Holds entries back until all before them have been given.
class EntryQueue {
 public:
  EntryQueue(Range range, TableOrder order, const OnEntry& on_entry, Budget& budget)
      : range_(range),
        order_(order),
        on_entry_(on_entry),
        booking_(budget),
        next_(range.first, range.first) {}

  void add(Entry entry, const Totals& totals) {
    booking_.raise_to(bytes_ += bytes_of(waiting_[entry] = totals));
    while (const auto ready = waiting_.extract(next_)) {
      bytes_ -= bytes_of(ready.mapped());
      auto& [n, k] = next_;
      on_entry_(n, k, ready.mapped());
      if (order_ == TableOrder::rows)
        next_ = k < range_.last ? Entry(n, k + 1) : Entry(n + 1, range_.first);
      if (order_ != TableOrder::rows)
        next_ = k > range_.first ? Entry(n + 1, k - 1) : Entry(range_.first, n + 1);
    }
  }

 private:
  static std::size_t bytes_of(const Totals& totals) {
    std::size_t bytes = 2 * sizeof(Totals);
    for (const Integer& value : totals.values) bytes += 40 + 8 * mpz_size(value.get_mpz_t());
    return bytes;
  }

  Range range_;
  TableOrder order_;
  const OnEntry& on_entry_;
  Booking booking_;
  std::size_t bytes_ = 0;
  Entry next_;
  std::map<Entry, Totals> waiting_;
};

void run_table(const TableFamily& table, const std::optional<std::string>& by, Range range,
               TableOrder order, const OnEntry& on_entry, const Options& options) {
  Context context(options, Context::Call::long_running);
  require_valid(table.row(range.last), by, range, options.modulus);
  static_cast<void>(table.row(range.first).member(range.first));
  const bool mirrors =
      is_symmetric(table, {by, table.row(range.last).member(range.last).board.area()});
  const auto identity = [&] { return identity_of(table, range, order, by, options); };
  with_checkpoint(context, identity, [&] {
    EntryQueue queue(range, order, on_entry, context);
    std::uint64_t done = 0;
    const auto add_line = [&](const Family& line, Range part, const SavedTerms::OnTerm& on_term) {
      SavedTerms terms(part, done, on_term, context);
      add_terms(line, by, part, terms, context);
      done += part.last - part.first + 1;
    };
    for (std::uint64_t n = range.first;; ++n) {
      const std::uint64_t last = range.last - (order == TableOrder::rows ? 0 : n - range.first);
      if (n > last) return;
      add_line(table.row(n), {n, last}, [&](std::uint64_t k, const Totals& totals) {
        queue.add({n, k}, totals);
        if (mirrors && k != n) queue.add({k, n}, totals);
      });
      if (n == last) return;
      if (mirrors) continue;
      add_line(table.column(n), {n + 1, last}, [&](std::uint64_t row, const Totals& totals) {
        queue.add({row, n}, totals);
      });
    }
  });
}

}  // namespace

void sequence_table(const TableFamily& table, Range range, TableOrder order,
                    const std::function<void(std::uint64_t, std::uint64_t, const Count&)>& on_term,
                    const Options& options) {
  const auto on_entry = [&](std::uint64_t n, std::uint64_t k, Totals totals) {
    on_term(n, k, std::move(totals).as_count());
  };
  run_table(table, std::nullopt, range, order, on_entry, options);
}

void sequence_table_by(
    const TableFamily& table, std::string_view tile, Range range,
    const std::function<void(std::uint64_t, std::uint64_t, const CountsByCopies&)>& on_term,
    const Options& options) {
  run_table(table, std::string(tile), range, TableOrder::rows, on_term, options);
}

}  // namespace tilecount
