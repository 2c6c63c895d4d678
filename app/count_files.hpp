#pragma once

#include "invocation.hpp"

namespace tilecount::app {

/// Prints a line for each file, and goes on past those that fail. Returns the worst status.
Status count_files(Invocation request);

}  // namespace tilecount::app
