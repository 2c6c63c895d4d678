#pragma once

#include "runtime/team.hpp"

namespace tilecount::app {

/// All the ranks that MPI has started. A failure of MPI itself ends them all.
class World final : public Team {
 public:
  World();

 private:
  void deliver(std::vector<Packet>& outgoing, std::vector<Packet>& incoming) override;
};

}  // namespace tilecount::app
