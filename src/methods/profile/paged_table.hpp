#pragma once

#include <functional>
#include <optional>

#include "checkpoint/part.hpp"
#include "methods/profile/table.hpp"

namespace tilecount::profile {

/// A table that can be saved. If it is past the memory limit it lies in the checkpoint's folder,
/// and goes through memory a window at a time.
template <class Entry>
class PagedTable {
 public:
  PagedTable(Context& context, unsigned width, unsigned workers);

  [[nodiscard]] unsigned width() const { return width_; }
  /// See Table.
  void start(std::span<const std::uint64_t> moduli, const Arithmetic& arithmetic);
  /// Runs the pass with this index, or all the steps of a schedule that has no passes.
  void run(const Schedule& schedule, std::size_t index, double share);
  /// So many entries from `index` on. They are read into `copy` if they are not in memory.
  const Entry* run_at(std::uint64_t index, std::size_t count, std::vector<Entry>& copy) const;
  Entry operator[](std::uint64_t index) const {
    std::vector<Entry> copy;
    return *run_at(index, 1, copy);
  }

  /// The entries of the subcube, and perhaps some more.
  void save(Subcube subcube, PartWriter& part);
  void load(PartReader& part);

 private:
  using OnRun = std::function<void(std::uint64_t, std::span<Entry>)>;

  void run_by_windows(const Pass& pass, double share);
  void for_each_run(const Subcube& subcube, unsigned run_bits, std::uint64_t window_bits,
                    const OnRun& on_run);
  void read(std::uint64_t index, std::span<Entry> entries) const;
  void write(std::uint64_t index, std::span<Entry> entries) const;

  unsigned width_;
  unsigned window_width_;
  Table<Entry> window_;  // all of the table, unless there is a file
  std::optional<File> file_;
};

}  // namespace tilecount::profile
