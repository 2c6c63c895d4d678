#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include "checkpoint/manifest.hpp"
#include "runtime/context.hpp"

namespace tilecount {

/// A folder of saved work, held by one call. Every rank has the records; the first alone writes
/// the manifest. A save that fails leaves the one before, and the call goes on.
class Checkpoint {
 public:
  /// Takes the folder that the options name. All ranks call it. Throws, and changes nothing, if
  /// the folder is in use, damaged or another problem's.
  Checkpoint(const Identity& identity, Context& context);
  ~Checkpoint();
  Checkpoint(const Checkpoint&) = delete;
  Checkpoint& operator=(const Checkpoint&) = delete;

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

  /// The prefix of the records of the job in hand.
  [[nodiscard]] const std::string& job() const { return job_; }
  /// Returns the one before.
  std::string begin_job(std::string prefix) { return std::exchange(job_, std::move(prefix)); }

  [[nodiscard]] const Record* find(const std::string& name) const;
  [[nodiscard]] bool has_any_under(const std::string& prefix) const;
  /// For a choice that a later run must repeat.
  void note(const std::string& name, Packet values);
  /// For progress. Adds to what the record has.
  void append(const std::string& name, const Packet& values);
  void erase_under(const std::string& prefix);

  /// The log is a record that only grows, and is never all in memory. Only the first rank has it.
  void add_to_log(const Packet& entry);
  [[nodiscard]] std::uint64_t log_size() const { return log_size_; }
  /// Goes on through the entries of earlier runs, until `end` of them have been read.
  void read_log(std::uint64_t end, const std::function<void(const Packet&)>& on_entry);

  /// Any thread may ask.
  [[nodiscard]] bool is_due() const { return Clock::now() >= next_save_; }
  /// All ranks call it. `write` gives this rank's records, and makes their parts with
  /// `write_part`. Ranks that name the same record pool their parts.
  void save(const std::function<Records()>& write);
  PartFile write_part(const std::function<void(PartWriter&)>& write);

  /// Saves the records as they are. Ranks do not wait for each other.
  void commit();
  void commit_if_due();
  /// Leaves no trace of a call that was refused before it had done any work.
  void withdraw();

  /// Why the last save failed; empty if it did not.
  [[nodiscard]] std::string failure() const;
  /// Gives notice of that, once until saves succeed again.
  void tell_failure();
  [[nodiscard]] bool has_progressed() const { return has_progressed_; }

 private:
  using Clock = std::chrono::steady_clock;

  void begin_run();
  [[nodiscard]] std::string new_part_name();
  void write_backlog();
  void replace_manifest();
  void remove_parts_but(const std::set<std::string>& needed);
  [[nodiscard]] Clock::time_point next_due(Clock::time_point begun) const;

  Context& context_;
  std::filesystem::path folder_;
  bool is_first_rank_;
  std::optional<File> lock_;
  Manifest manifest_;
  std::string job_;
  std::set<std::string> committed_parts_;
  std::set<std::string> known_parts_;  // those that this rank must remove once they are of no use
  std::vector<std::string> new_parts_;
  std::uint64_t parts_made_ = 0;
  std::unique_ptr<PartWriter> log_;
  Packet backlog_;  // the entries that are not yet in the log's part
  Booking backlog_booking_;
  std::uint64_t log_size_ = 0;
  std::optional<PartReader> old_log_;
  std::uint64_t old_log_size_ = 0;
  std::uint64_t entries_read_ = 0;
  std::string part_failure_;
  std::string failure_;
  bool has_told_failure_ = false;
  bool has_saved_work_ = false;
  bool has_progressed_ = false;
  bool has_changed_ = false;
  Clock::time_point opened_ = Clock::now();
  Clock::time_point next_save_;
  Clock::time_point next_commit_;
};

}  // namespace tilecount
