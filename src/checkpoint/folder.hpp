#pragma once

#include "checkpoint/manifest.hpp"
#include "runtime/context.hpp"

namespace tilecount {

/// Makes the folder if need be, and holds it for as long as the file is open. Throws if it is in
/// use.
File lock_folder(const std::filesystem::path& folder, const Context& context);

/// The folder's manifest, or a new one. Throws if it is damaged, lost, or another problem's.
Manifest manifest_for(const Identity& identity, const std::filesystem::path& folder);

/// Throws if any of this rank's share of the parts is damaged.
void verify_parts(const Manifest& manifest, const std::filesystem::path& folder, const Team& team);

/// The names of all the files that look like parts, whether or not a manifest has them.
std::set<std::string> parts_in(const std::filesystem::path& folder);

void remove_quietly(const std::filesystem::path& path);

}  // namespace tilecount
