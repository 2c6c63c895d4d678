#pragma once

#include "runtime/team.hpp"

namespace tilecount::app {

/// Does what the command line says, and returns the exit status. All of a team's ranks call it,
/// and only the first writes anything.
int run(int argc, const char* const* argv, Team& team);

}  // namespace tilecount::app
