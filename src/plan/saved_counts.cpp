#include "plan/saved_counts.hpp"

#include <algorithm>

#include "checkpoint/order.hpp"
#include "checkpoint/resumable.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

std::string counts_record(const std::string& task, std::string_view method) {
  return fmt::format("{}/counts/{}", task, method);
}

std::string work_records(const std::string& task, std::string_view method) {
  return fmt::format("{}/work/{}/", task, method);
}

}  // namespace

SavedTask::SavedTask(const Task& task, const Context& context) : checkpoint_(context.checkpoint()) {
  if (checkpoint_ != nullptr || context.team().size() > 1) name_ = count_records + task.digest();
}

// The old estimate is kept, so that a check is planned as it was.
std::optional<Offer> SavedTask::finished_by(std::span<const Method* const> methods,
                                            const std::string& order) const {
  if (checkpoint_ == nullptr) return std::nullopt;
  for (const Method* method : methods) {
    const Record* record = checkpoint_->find(counts_record(name_, method->name));
    if (record == nullptr) continue;
    PacketReader reader(record->values);
    Offer offer{{std::string(method->name), "the checkpoint has the count", reader.text()}};
    if (!order.empty() && offer.plan.order != order) continue;
    offer.plan.seconds = 1e-6 * static_cast<double>(reader.word());
    offer.run = [counts = Counts::load(reader)](Context& running) {
      running.skip(1);
      return counts;
    };
    return offer;
  }
  return std::nullopt;
}

const Method* SavedTask::begun_by(std::span<const Method* const> methods) const {
  const auto begun = std::ranges::find_if(methods, [&](const Method* method) {
    return checkpoint_ != nullptr && checkpoint_->has_any_under(work_records(name_, method->name));
  });
  return begun == methods.end() ? nullptr : *begun;
}

std::string SavedTask::order_of(const Method& method) const {
  return order_under(work_records(name_, method.name), *checkpoint_);
}

void require_same_plan(std::string_view plan, Team& team) {
  team.require_same(Packet().add_text(plan),
                    "the ranks made different plans; choose one with --method and --order");
}

Counts run_and_keep(const Offer& offer, Context& context) {
  const Plan& plan = offer.plan;
  const std::string job = work_records(offer.task_name, plan.method);
  require_same_plan(job + plan.order, context.team());
  Checkpoint* checkpoint = context.checkpoint();
  if (checkpoint == nullptr || offer.task_name.empty()) return offer.run(context);
  constexpr double worth_a_warning = 2;
  if (!offer.saves_progress && plan.seconds > worth_a_warning) {
    context.notify(fmt::format("the {} method saves nothing here until it ends", plan.method));
  }
  const CurrentJob current(*checkpoint, job);
  Counts counts = offer.run(context);
  const std::string order = order_under(job, *checkpoint);
  Packet result;
  result.add_text(order.empty() ? plan.order : order)
      .add(static_cast<std::uint64_t>(1e6 * plan.seconds));
  checkpoint->erase_under(offer.task_name + "/work/");
  checkpoint->erase_under(counts_record(offer.task_name, plan.method));
  counts.save(result);
  checkpoint->append(counts_record(offer.task_name, plan.method), result);
  checkpoint->commit_if_due();
  return counts;
}

}  // namespace tilecount
