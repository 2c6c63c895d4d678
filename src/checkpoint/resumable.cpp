#include "checkpoint/resumable.hpp"

#include <algorithm>

#include "runtime/fail.hpp"

namespace tilecount {
namespace {

std::string outlook_of(const Checkpoint& checkpoint) {
  if (!checkpoint.failure().empty()) return checkpoint.failure();
  if (!checkpoint.has_progressed()) return "this run was too short to have anything to save";
  return fmt::format("progress is saved in {}, and the same command resumes from there",
                     checkpoint.folder().string());
}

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

Resumable::Resumable(Context& context, Team& team)
    : context_(context),
      team_(team),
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
  if (checkpoint_ == nullptr) return false;
  const Packet yes{{1}};
  return std::ranges::count(team_.gather(wants_pause() ? yes : Packet()), yes) > 0;
}

void Resumable::pause(const std::function<Records()>& write) {
  if (checkpoint_ == nullptr) return;
  checkpoint_->save(team_, write);
  team_.together([&] { context_.throw_if_stopped(); });
  checkpoint_->tell_failure();
}

void run_job(ResumableJob& job, Context& context) {
  Checkpoint* checkpoint = context.checkpoint();
  const Packet layout = checkpoint == nullptr ? Packet() : job.layout();
  Resumable resumable(context, context.alone());
  const std::string name = resumable.name_for(layout);
  if (const Record* saved = resumable.find(name)) {
    PartReader part(checkpoint->folder(), saved->parts.at(0));
    job.load(part);
    context.team().gather({});  // the first rank's next save removes that part
  }
  while (job.step()) {
    if (!resumable.wants_pause()) continue;
    resumable.pause([&] {
      const PartFile part = checkpoint->write_part([&](PartWriter& writer) { job.save(writer); });
      return Records{{name, {{}, {part}}}};
    });
  }
}

}  // namespace tilecount
