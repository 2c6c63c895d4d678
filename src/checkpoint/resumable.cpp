#include "checkpoint/resumable.hpp"

#include <chrono>

#include "runtime/fail.hpp"

namespace tilecount {
namespace {

std::string outlook_of(const Checkpoint& checkpoint) {
  if (!checkpoint.failure().empty()) return checkpoint.failure();
  if (!checkpoint.has_progressed())
    return "this run was too short to reach a point at which its method can save";
  return fmt::format("progress is saved in {}, and the same command resumes from there",
                     checkpoint.folder().string());
}

/// Ranks that take the same steps meet about ten times a second, to hear of failures and pauses.
class Lockstep {
 public:
  explicit Lockstep(Team& team) : team_(team) {}

  /// After each step.
  bool meets() {
    if (team_.size() == 1) return true;
    if (++steps_ < stride_) return false;
    const auto now = std::chrono::steady_clock::now();
    const bool is_late = team_.any(now - std::exchange(met_, now) > std::chrono::milliseconds(100));
    stride_ = is_late ? (stride_ + 1) / 2 : 2 * stride_;
    steps_ = 0;
    return true;
  }

 private:
  Team& team_;
  std::uint64_t steps_ = 0;
  std::uint64_t stride_ = 1;
  std::chrono::steady_clock::time_point met_ = std::chrono::steady_clock::now();
};

class Attachment {
 public:
  Attachment(Context& context, Checkpoint& checkpoint) : context_(context) {
    context.set_checkpoint(&checkpoint);
  }
  ~Attachment() { context_.set_checkpoint(nullptr); }
  Attachment(const Attachment&) = delete;
  Attachment& operator=(const Attachment&) = delete;

 private:
  Context& context_;
};

}  // namespace

void with_checkpoint(Context& context, const std::function<Identity()>& identity,
                     const std::function<void()>& call) {
  Team& team = context.team();
  if (team.size() > 1) {
    team.require_same(Packet().add_text(identity().fingerprint).add(context.has_folder() ? 1 : 0),
                      "the ranks have different problems; see that all read the same files");
  }
  if (!context.has_folder()) return team.together(call);
  Checkpoint checkpoint(identity(), context);
  const Attachment attachment(context, checkpoint);
  try {
    team.together(call);
  } catch (const Error& error) {
    if (error.kind() == Error::Kind::fault) {
      fault("{}; the checkpoint may hold the error, so name another folder to count again",
            error.what());
    }
    checkpoint.commit();
    if (error.kind() == Error::Kind::interrupted || context.must_stop() ||
        checkpoint.has_progressed()) {
      throw Error(error.kind(), fmt::format("{}; {}", error.what(), outlook_of(checkpoint)));
    }
    checkpoint.withdraw();
    throw;
  } catch (...) {
    checkpoint.commit();
    throw;
  }
  checkpoint.commit();
  context.throw_held_exception();
}

Packet run_once(const std::string& name, Context& context, const std::function<Packet()>& work) {
  Checkpoint* checkpoint = context.checkpoint();
  if (checkpoint == nullptr) return work();
  if (const Record* finished = checkpoint->find(name)) return finished->values;
  const CurrentJob current(*checkpoint, name + "/work/");
  Packet result = work();
  checkpoint->erase_under(checkpoint->job());
  checkpoint->append(name, result);
  checkpoint->commit_if_due();
  return result;
}

Resumable::Resumable(Context& context)
    : context_(context),
      team_(context.team()),
      checkpoint_(context.checkpoint()),
      hold_(context, checkpoint_ != nullptr) {}

std::string Resumable::name_for(const Packet& meaning) const {
  return checkpoint_ == nullptr ? "" : checkpoint_->job() + meaning.digest();
}

const Record* Resumable::find(const std::string& name) const {
  return checkpoint_ == nullptr ? nullptr : checkpoint_->find(name);
}

bool Resumable::wants_pause() const {
  return checkpoint_ != nullptr && (checkpoint_->is_due() || context_.must_stop());
}

bool Resumable::any_wants_pause() const {
  return checkpoint_ != nullptr && team_.any(wants_pause());
}

void Resumable::pause(const std::function<Records()>& write) {
  if (checkpoint_ == nullptr) return;
  checkpoint_->save(write);
  team_.together([&] { context_.throw_if_stopped(); });
  checkpoint_->tell_failure();
}

void run_job(ResumableJob& job, Context& context) {
  Checkpoint* checkpoint = context.checkpoint();
  const Packet layout = checkpoint == nullptr ? Packet() : job.layout();
  Resumable resumable(context);
  const std::string name = resumable.name_for(layout);
  if (const Record* saved = resumable.find(name)) {
    PartReader part(checkpoint->folder(), saved->parts.at(0));
    job.load(part);
  }
  const auto save = [&] {
    if (context.team().rank() > 0) return Records();
    const PartFile part = checkpoint->write_part([&](PartWriter& writer) { job.save(writer); });
    return Records{{name, {{}, {part}}}};
  };
  for (Lockstep lockstep(context.team()); job.step();) {
    if (lockstep.meets() && resumable.any_wants_pause()) resumable.pause(save);
  }
}

}  // namespace tilecount
