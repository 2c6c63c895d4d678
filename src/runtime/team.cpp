// Ranks talk in one way only: each sends a packet to each. So a rank that fails can join whichever
// exchange the others come to next, and tell them there. None is left waiting.

#include "runtime/team.hpp"

#include <algorithm>
#include <new>

#include "runtime/fail.hpp"
#include "runtime/file.hpp"

namespace tilecount {

void Team::send(Status status, std::vector<Packet>& outgoing, std::vector<Packet>& incoming) {
  for (Packet& packet : outgoing) packet.add(static_cast<std::uint64_t>(status));
  incoming.resize(size_);
  deliver(outgoing, incoming);
  // Any other failure comes before a lack of memory, from which the ranks may try to recover.
  for (const Status failure : {Status::failed, Status::out_of_memory}) {
    for (const Packet& packet : incoming) {
      if (static_cast<Status>(packet.words.back()) != failure) continue;
      failure_is_known_to_all_ = true;
      PacketReader reader(packet);
      const auto kind = static_cast<Error::Kind>(reader.word());
      if (failure == Status::out_of_memory) throw OutOfMemory(reader.text());
      throw Error(kind, reader.text());
    }
  }
  for (Packet& packet : incoming) packet.words.pop_back();
}

void Team::exchange(std::vector<Packet>& outgoing, std::vector<Packet>& incoming) {
  send(Status::working, outgoing, incoming);
}

std::vector<Packet> Team::gather(const Packet& mine) {
  std::vector outgoing(size_, mine);
  std::vector<Packet> incoming;
  exchange(outgoing, incoming);
  return incoming;
}

bool Team::any(bool mine) {
  const Packet yes{{1}};
  return std::ranges::count(gather(mine ? yes : Packet()), yes) > 0;
}

void Team::require_same(const Packet& mine, std::string_view message) {
  for (const Packet& other : gather(mine)) {
    if (other != mine) bad_input("{}", message);
  }
}

void Team::announce(Status status, Error::Kind kind, std::string_view message) {
  if (size_ == 1 || failure_is_known_to_all_) return;
  std::vector outgoing(size_, Packet().add(static_cast<std::uint64_t>(kind)).add_text(message));
  std::vector<Packet> incoming;
  send(status, outgoing, incoming);
}

void Team::together(const std::function<void()>& action) {
  try {
    action();
  } catch (const OutOfMemory& error) {
    announce(Status::out_of_memory, error.kind(), error.what());
    throw;
  } catch (const Error& error) {
    announce(Status::failed, error.kind(), error.what());
    throw;
  } catch (const std::bad_alloc&) {
    announce(Status::failed, Error::Kind::limit,
             fmt::format("the system of rank {} has no more memory", rank_));
    throw;
  } catch (const std::exception& error) {
    announce(Status::failed, Error::Kind::fault,
             fmt::format("internal fault on rank {}, please report it: {}", rank_, error.what()));
    throw;
  }
  gather({});
}

bool Team::fits_in_memory(const std::function<void()>& action) {
  try {
    together(action);
    return true;
  } catch (const OutOfMemory&) {
    failure_is_known_to_all_ = false;
    return false;
  }
}

std::exception_ptr Team::refusal_of(const std::function<void()>& action) {
  gather({});  // a rank that failed before this is gone, so its error must not be caught below
  try {
    together(action);
    return nullptr;
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit) throw;
    const bool disk_is_full = dynamic_cast<const DiskError*>(&error) != nullptr;
    if (any(disk_is_full)) throw;
    failure_is_known_to_all_ = false;
    return std::current_exception();
  }
}

}  // namespace tilecount
