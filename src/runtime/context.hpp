#pragma once

#include "runtime/resources.hpp"
#include "runtime/team.hpp"

namespace tilecount {

class Checkpoint;

/// All that one call has: its resources, its team of ranks and its checkpoint. It is for code that
/// plans a job, shares it or saves it.
class Context : public Resources {
 public:
  /// Only a long call takes the checkpoint and the team from its options.
  enum class Call { plain, long_running };

  /// Throws on options that make no sense. `options` must outlive the context.
  explicit Context(const Options& options, Call call = Call::plain);

  [[nodiscard]] const Options& options() const { return options_; }

  [[nodiscard]] Team& team() const { return team_; }
  /// For work that each rank does by itself.
  Team& alone() { return alone_; }

  /// Runs `action` on all ranks. If it outgrows a limit, so that another way may yet succeed, all
  /// return that error. The time limit and a full disk end the call.
  std::exception_ptr refusal_of(const std::function<void()>& action) {
    std::exception_ptr refusal = team_.refusal_of(action);
    if (refusal) poll();
    return refusal;
  }

  /// Null unless one is open; see checkpoint/resumable.hpp.
  [[nodiscard]] Checkpoint* checkpoint() const { return checkpoint_; }
  void set_checkpoint(Checkpoint* checkpoint) { checkpoint_ = checkpoint; }

 private:
  Context(const Options& options, Team* team, bool has_folder);

  const Options& options_;
  Team alone_;
  Team& team_;
  Checkpoint* checkpoint_ = nullptr;
};

}  // namespace tilecount
