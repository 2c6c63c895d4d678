#pragma once

#include <functional>
#include <optional>

#include "checkpoint/part.hpp"
#include "methods/profile/table_share.hpp"

namespace tilecount::profile {

/// A table that can be saved. It may be split among the ranks or, if it is past the memory limit,
/// lie in the checkpoint's folder. It then goes through memory a window at a time.
template <class Entry>
class PagedTable {
 public:
  /// If it `is_split`, all ranks must make the same calls.
  PagedTable(Context& context, unsigned width, unsigned workers, bool is_split = false);

  [[nodiscard]] unsigned width() const { return width_; }
  /// The ranks that share it.
  [[nodiscard]] Team& team() const { return team_; }
  /// See Table.
  void start(std::span<const std::uint64_t> moduli, const Arithmetic& arithmetic);
  /// Runs the pass with this index, or all the steps of a schedule that has no passes.
  void run(const Schedule& schedule, std::size_t index, double share);

  /// The most entries that `runs_at` may be asked for.
  [[nodiscard]] std::size_t room() const { return std::size_t{1} << window_width_; }
  /// So many entries from each of these indexes on. They last until the next call.
  std::vector<const Entry*> runs_at(std::span<const std::uint64_t> indexes, std::size_t length);
  Entry operator[](std::uint64_t index) { return *runs_at({&index, 1}, 1)[0]; }

  /// This rank's entries of the subcube, and perhaps some more.
  void save(Subcube subcube, PartWriter& part);
  /// From what any one rank has saved.
  void load(PartReader& part);

 private:
  using OnRun = std::function<void(std::uint64_t, std::span<Entry>)>;

  [[nodiscard]] bool is_in_window() const { return !file_ && !share_; }
  [[nodiscard]] unsigned run_bits_in(std::uint64_t bits) const;
  void run_by_windows(const Pass& pass, double share);
  void for_each_run(const Subcube& subcube, unsigned run_bits, std::uint64_t window_bits,
                    const OnRun& on_run);
  void read(std::uint64_t index, std::span<Entry> entries);
  void write(std::uint64_t index, std::span<Entry> entries);
  void settle();

  Team& team_;
  unsigned width_;
  unsigned window_width_;
  Table<Entry> window_;
  std::optional<File> file_;
  std::optional<TableShare<Entry>> share_;
};

}  // namespace tilecount::profile
