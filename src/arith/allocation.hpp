#pragma once

namespace tilecount {

/// GMP and FLINT cannot recover when the system refuses them memory, and abort. From now on they
/// call this, which must not return. It holds for the whole process, so only the command sets it.
void on_refused_allocation(void (*end_process)());

}  // namespace tilecount
