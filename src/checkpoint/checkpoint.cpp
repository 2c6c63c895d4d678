// A save writes new parts, then replaces the manifest by a rename, and only then removes the parts
// that the old manifest needed. So the folder holds a whole checkpoint at every moment.

#include "checkpoint/checkpoint.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "checkpoint/folder.hpp"

namespace tilecount {
namespace {

constexpr const char* log_name = "log";

}  // namespace

Checkpoint::Checkpoint(const Identity& identity, Context& context)
    : context_(context),
      folder_(context.options().checkpoint),
      is_first_rank_(context.team().rank() == 0),
      backlog_booking_(context) {
  if (is_first_rank_) {
    lock_.emplace(lock_folder(folder_, context));
    manifest_ = manifest_for(identity, folder_);
  }
  Team& team = context.team();
  if (team.size() > 1) {
    manifest_ = Manifest::unpacked(team.gather(is_first_rank_ ? manifest_.packed() : Packet())[0]);
  }
  team.together([&] { verify_parts(manifest_, folder_, team); });
  ++manifest_.runs;
  team.together([&] { begin_run(); });
  if (const Record* log = find(log_name))
    old_log_size_ = log_size_ = PacketReader(log->values).word();
  for (const auto& [name, record] : manifest_.records) {
    for (const PartFile& part : record.parts) context.count_as_free_disk(part.bytes);
  }
  if (!manifest_.records.empty()) context.notify("resuming from " + folder_.string());
  next_save_ = next_commit_ = next_due(Clock::now());
}

Checkpoint::~Checkpoint() { remove_parts_but({}); }

// A killed run may have left parts that no manifest names. Writing at once claims the folder, and
// shows now rather than in an hour whether that is possible.
void Checkpoint::begin_run() {
  if (!is_first_rank_) return;
  has_saved_work_ = !manifest_.records.empty();
  known_parts_ = committed_parts_ = manifest_.part_names();
  known_parts_.merge(parts_in(folder_));
  remove_parts_but({});
  try {
    replace_manifest();
  } catch (const DiskError& error) {
    failure_ = error.what();
    remove_parts_but({});
    throw Error(error.kind(), failure());
  }
}

const Record* Checkpoint::find(const std::string& name) const {
  const auto found = manifest_.records.find(name);
  return found == manifest_.records.end() ? nullptr : &found->second;
}

bool Checkpoint::has_any_under(const std::string& prefix) const {
  const auto found = manifest_.records.lower_bound(prefix);
  return found != manifest_.records.end() && found->first.starts_with(prefix);
}

void Checkpoint::note(const std::string& name, Packet values) {
  manifest_.records[name].values = std::move(values);
  has_changed_ = true;
}

void Checkpoint::append(const std::string& name, const Packet& values) {
  std::vector<std::uint64_t>& words = manifest_.records[name].values.words;
  words.insert(words.end(), values.words.begin(), values.words.end());
  has_changed_ = has_progressed_ = true;
}

void Checkpoint::erase_under(const std::string& prefix) {
  while (has_any_under(prefix)) {
    manifest_.records.erase(manifest_.records.lower_bound(prefix));
    has_changed_ = true;
  }
}

std::string Checkpoint::new_part_name() {
  return fmt::format("tilecount-{}-{}-{}.part", manifest_.runs, context_.team().rank(),
                     ++parts_made_);
}

// While the disk is full the entries wait in memory, and each commit tries again.
void Checkpoint::add_to_log(const Packet& entry) {
  ++log_size_;
  has_changed_ = has_progressed_ = true;
  if (!is_first_rank_) return;
  constexpr std::size_t usual_backlog = 1 << 17;
  if (backlog_.add_list(entry.words).words.size() < usual_backlog) return;
  if (failure_.empty()) commit();
  backlog_booking_.raise_to(backlog_.words.capacity() * sizeof(std::uint64_t));
}

void Checkpoint::write_backlog() {
  if (backlog_.words.empty()) return;
  // A writer that fails is dropped, and the next starts from what the record has.
  std::unique_ptr<PartWriter> writer = std::move(log_);
  if (!writer) {
    const Record* log = find(log_name);
    const PartFile part = log != nullptr ? log->parts.at(0) : PartFile{new_part_name()};
    known_parts_.insert(part.name);
    writer = std::make_unique<PartWriter>(folder_, part);
  }
  writer->write(backlog_.words);
  const PartFile part = writer->sync();
  manifest_.records[log_name] = {Packet().add(log_size_), {part}};
  log_ = std::move(writer);
  backlog_ = {};
  backlog_booking_.set(0);
}

void Checkpoint::read_log(std::uint64_t end, const std::function<void(const Packet&)>& on_entry) {
  for (; is_first_rank_ && entries_read_ < std::min(end, old_log_size_); ++entries_read_) {
    if (!old_log_) old_log_.emplace(folder_, find(log_name)->parts.at(0));
    on_entry(old_log_->read_packet());
  }
}

PartFile Checkpoint::write_part(const std::function<void(PartWriter&)>& write) {
  PartWriter writer(folder_, {new_parts_.emplace_back(new_part_name())});
  write(writer);
  return writer.sync();
}

void Checkpoint::save(const std::function<Records()>& write) {
  Team& team = context_.team();
  const Clock::time_point begun = Clock::now();
  Packet mine;
  try {
    const Records records = write();
    add_records(mine.add_text(""), records);
  } catch (const DiskError& error) {
    mine.add_text(error.what());
  }
  std::string cause;
  Records pooled;
  for (const Packet& packet : team.gather(mine)) {
    PacketReader reader(packet);
    if (cause.empty()) cause = reader.text();
    for (auto& [name, record] : cause.empty() ? read_records(reader) : Records()) {
      pooled[name].values = std::move(record.values);
      std::ranges::move(record.parts, std::back_inserter(pooled[name].parts));
    }
  }
  for (const std::string& name : std::exchange(new_parts_, {})) {
    if (!cause.empty()) remove_quietly(folder_ / name);
  }
  if (cause.empty()) {
    for (auto& [name, record] : pooled) {
      manifest_.records[name] = std::move(record);
      has_changed_ = has_progressed_ = true;
    }
  }
  part_failure_ = cause;
  commit();
  team.gather({});  // so that all clocks start again together
  next_save_ = next_due(begun);
}

void Checkpoint::replace_manifest() {
  const File listing = File::to_read(folder_);
  listing.sync();  // the parts must have their names before the manifest that needs them
  known_parts_.emplace(draft_name);
  write_manifest(folder_, manifest_);
  has_saved_work_ = has_saved_work_ || has_progressed_;
  committed_parts_.merge(manifest_.part_names());
  listing.sync();
  committed_parts_ = manifest_.part_names();
}

void Checkpoint::commit() {
  if (!is_first_rank_ || !has_changed_) return;
  const Clock::time_point begun = Clock::now();
  known_parts_.merge(manifest_.part_names());
  failure_.clear();
  try {
    write_backlog();
    replace_manifest();
  } catch (const DiskError& error) {
    failure_ = error.what();
  }
  has_changed_ = !failure_.empty();
  remove_parts_but(manifest_.part_names());
  next_commit_ = next_due(begun);
}

void Checkpoint::commit_if_due() {
  if (Clock::now() < next_commit_) return;
  commit();
  tell_failure();
}

std::string Checkpoint::failure() const {
  const std::string& cause = failure_.empty() ? part_failure_ : failure_;
  if (cause.empty()) return "";
  return cause +
         (has_saved_work_ ? "; the last good checkpoint is kept" : "; nothing is saved yet");
}

void Checkpoint::tell_failure() {
  const bool had_failed = std::exchange(has_told_failure_, !failure().empty());
  if (has_told_failure_ && !had_failed) context_.notify(failure() + ", and the work goes on");
}

void Checkpoint::withdraw() {
  if (is_first_rank_ && manifest_.records.empty()) remove_quietly(folder_ / manifest_name);
}

void Checkpoint::remove_parts_but(const std::set<std::string>& needed) {
  std::erase_if(known_parts_, [&](const std::string& name) {
    if (needed.contains(name) || committed_parts_.contains(name)) return false;
    remove_quietly(folder_ / name);
    return true;
  });
}

// Saves take about a twentieth of the time at most. Within that, a kill loses a fifth of the run
// or ten minutes, whichever is less.
Checkpoint::Clock::time_point Checkpoint::next_due(Clock::time_point begun) const {
  using Seconds = std::chrono::duration<double>;
  const Clock::time_point now = Clock::now();
  const double usual = std::max(20 * Seconds(now - begun).count(),
                                std::clamp(Seconds(now - opened_).count() / 4, 1.0, 600.0));
  constexpr double never = 1e9;
  const Seconds interval(std::min(context_.options().checkpoint_interval.value_or(usual), never));
  return now + std::chrono::duration_cast<Clock::duration>(interval);
}

}  // namespace tilecount
