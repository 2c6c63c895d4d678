#pragma once

#include <functional>
#include <string>

#include "checkpoint/checkpoint.hpp"

namespace tilecount {

/// Runs a whole call with the checkpoint that its options name, if any. However the call ends, what
/// it has done is saved, and its error says so.
void with_checkpoint(Context& context, const std::function<Identity()>& identity,
                     const std::function<void()>& call);

/// Names the job in hand for as long as it lives.
class CurrentJob {
 public:
  CurrentJob(Checkpoint& checkpoint, std::string name)
      : checkpoint_(checkpoint), before_(checkpoint.begin_job(std::move(name))) {}
  ~CurrentJob() { checkpoint_.begin_job(std::move(before_)); }
  CurrentJob(const CurrentJob&) = delete;
  CurrentJob& operator=(const CurrentJob&) = delete;

 private:
  Checkpoint& checkpoint_;
  std::string before_;
};

/// What `work` gives, or gave in an earlier run. The result replaces the records of its progress.
Packet run_once(const std::string& name, Context& context, const std::function<Packet()>& work);

/// Work that can be saved only at certain points. While this lives and there is a checkpoint, a
/// stop waits for the next of them.
class Resumable {
 public:
  explicit Resumable(Context& context);

  /// The name of a record of the present job. `meaning` tells all that its content depends on.
  [[nodiscard]] std::string name_for(const Packet& meaning) const;
  [[nodiscard]] const Record* find(const std::string& name) const;

  /// Whether it is time to save. Any thread may ask.
  [[nodiscard]] bool wants_pause() const;
  /// The same for the whole team. All ranks call it.
  [[nodiscard]] bool any_wants_pause() const;
  /// Saves, and then throws if the call must stop. All ranks call it if any wants to.
  void pause(const std::function<Records()>& write);

 private:
  Context& context_;
  Team& team_;
  Checkpoint* checkpoint_;
  StopHold hold_;
};

/// Work that goes in short steps, and can be saved between them.
class ResumableJob {
 public:
  ResumableJob() = default;
  virtual ~ResumableJob() = default;
  ResumableJob(const ResumableJob&) = delete;
  ResumableJob& operator=(const ResumableJob&) = delete;

  /// Returns false once all is done.
  virtual bool step() = 0;

  /// What the saved state's meaning depends on, so that no other job reads it.
  [[nodiscard]] virtual Packet layout() const = 0;
  virtual void save(PartWriter& part) = 0;
  /// Before the first step.
  virtual void load(PartReader& part) = 0;
};

/// Runs a job to its end from where it was saved. Each rank does all of it.
void run_job(ResumableJob& job, Context& context);

}  // namespace tilecount
