#pragma once

#include "../invocation.hpp"

namespace tilecount::app {

/// Prints the page's address, and serves it until the process is ended.
void serve(const Invocation& invocation);

}  // namespace tilecount::app
