#pragma once

#include <exception>
#include <functional>
#include <vector>

#include "runtime/packet.hpp"
#include "tilecount/error.hpp"

namespace tilecount {

/// The ranks that work on one call. All run the same code, and must make the same calls here in
/// the same order. This class is a team of one; a larger team overrides `deliver`.
class Team {
 public:
  Team() = default;
  virtual ~Team() = default;
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;

  [[nodiscard]] unsigned rank() const { return rank_; }
  [[nodiscard]] unsigned size() const { return size_; }
  /// The same number for all the ranks on one machine, and for no others.
  [[nodiscard]] unsigned machine() const { return machine_; }

  /// Sends a packet to each rank, and gets one from each. `outgoing` is left with any content.
  /// Throws the error of a rank that has failed.
  void exchange(std::vector<Packet>& outgoing, std::vector<Packet>& incoming);
  /// Every rank's packet, by rank.
  std::vector<Packet> gather(const Packet& mine);

  /// Whether any rank gives true.
  bool any(bool mine);
  /// Throws bad input with this message unless all ranks give equal packets.
  void require_same(const Packet& mine, std::string_view message);

  /// Runs `action` on every rank. If it throws on any, it throws on all.
  void together(const std::function<void()>& action);
  /// The same, but all return false if one runs out of memory.
  bool fits_in_memory(const std::function<void()>& action);
  /// The same, but if one is past a limit other than the disk's, all return its error.
  std::exception_ptr refusal_of(const std::function<void()>& action);

 protected:
  Team(unsigned rank, unsigned size, unsigned machine)
      : rank_(rank), size_(size), machine_(machine) {}

  /// Both have a packet for each rank.
  virtual void deliver(std::vector<Packet>& outgoing, std::vector<Packet>& incoming) {
    outgoing.swap(incoming);
  }

 private:
  enum class Status : std::uint64_t { working, failed, out_of_memory };

  void send(Status status, std::vector<Packet>& outgoing, std::vector<Packet>& incoming);
  void announce(Status status, Error::Kind kind, std::string_view message);

  unsigned rank_ = 0;
  unsigned size_ = 1;
  unsigned machine_ = 0;
  bool failure_is_known_to_all_ = false;
};

}  // namespace tilecount
