#include "checkpoint/order.hpp"

namespace tilecount {
namespace {

constexpr const char* order_record = "order";

}  // namespace

void remember_order(const std::string& order, Context& context) {
  Checkpoint* checkpoint = context.checkpoint();
  if (checkpoint != nullptr)
    checkpoint->note(checkpoint->job() + order_record, Packet().add_text(order));
}

std::string order_under(const std::string& job, const Checkpoint& checkpoint) {
  const Record* order = checkpoint.find(job + order_record);
  return order == nullptr ? "" : PacketReader(order->values).text();
}

}  // namespace tilecount
