#include "tiling/saved_counts.hpp"

#include "checkpoint/checkpoint.hpp"
#include "runtime/fail.hpp"
#include "tiling/identity.hpp"

namespace tilecount {
namespace {

constexpr const char* counts_record = "counts";
constexpr const char* order_record = "order";

/// Names the job in hand for as long as it lives.
class JobInHand {
 public:
  JobInHand(Checkpoint& checkpoint, std::string name)
      : checkpoint_(checkpoint), before_(checkpoint.begin_job(std::move(name))) {}
  ~JobInHand() { checkpoint_.begin_job(std::move(before_)); }
  JobInHand(const JobInHand&) = delete;
  JobInHand& operator=(const JobInHand&) = delete;

 private:
  Checkpoint& checkpoint_;
  std::string before_;
};

}  // namespace

SavedTask::SavedTask(const Task& task, const Context& context) : checkpoint_(context.checkpoint()) {
  if (checkpoint_ != nullptr || context.team().size() > 1)
    prefix_ = count_records + digest_of(task);
}

std::string SavedTask::name_for(const Method& method) const {
  return prefix_.empty() ? "" : fmt::format("{}/{}/", prefix_, method.name);
}

const Method* SavedTask::method_among(std::span<const Method* const> methods) const {
  if (checkpoint_ == nullptr) return nullptr;
  for (const char* record : {counts_record, ""}) {
    for (const Method* method : methods) {
      if (checkpoint_->has_any_under(name_for(*method) + record)) return method;
    }
  }
  return nullptr;
}

std::string SavedTask::order_of(const Method& method) const {
  const Record* order = checkpoint_->find(name_for(method) + order_record);
  return order == nullptr ? "" : PacketReader(order->values).text();
}

void require_same_plan(std::string_view plan, Team& team) {
  team.require_same(Packet().add_text(plan),
                    "the ranks made different plans; choose one with --method and --order");
}

void remember_order(const std::string& order, Context& context) {
  Checkpoint* checkpoint = context.checkpoint();
  if (checkpoint != nullptr)
    checkpoint->note(checkpoint->job() + order_record, Packet().add_text(order));
}

Counts run_or_recall(const Offer& offer, Context& context) {
  require_same_plan(offer.name + offer.plan.order, context.team());
  Checkpoint* checkpoint = context.checkpoint();
  if (checkpoint == nullptr) return offer.run(context);
  if (const Record* saved = checkpoint->find(offer.name + counts_record)) {
    context.skip(1);
    return PacketReader(saved->values).integers();
  }
  constexpr double worth_a_warning = 2;
  if (!offer.saves_progress && offer.plan.seconds > worth_a_warning) {
    context.notify(
        fmt::format("the {} method saves nothing here until it ends", offer.plan.method));
  }
  const JobInHand job(*checkpoint, offer.name);
  Counts counts = offer.run(context);
  checkpoint->erase_under(offer.name);
  checkpoint->append(offer.name + counts_record, Packet().add_integers(counts));
  checkpoint->commit_if_due();
  return counts;
}

}  // namespace tilecount
