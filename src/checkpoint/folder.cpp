#include "checkpoint/folder.hpp"

#include <algorithm>
#include <thread>

#include "runtime/fail.hpp"

namespace tilecount {
namespace {

namespace fs = std::filesystem;

// A run that was just killed may take a moment to let go.
File::Lock lock_patiently(const File& file) {
  for (int tries = 0;; ++tries) {
    const File::Lock lock = file.try_lock();
    if (lock != File::Lock::held_by_another || tries == 50) return lock;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

}  // namespace

File lock_folder(const fs::path& folder, const Context& context) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw DiskError("make the checkpoint's folder", folder.string(), error.value());
  File file = File::to_write(folder / "tilecount.lock");
  const File::Lock lock = lock_patiently(file);
  if (lock == File::Lock::held_by_another) {
    bad_input("the checkpoint in {} is in use by another run; wait for it, or name another folder",
              folder.string());
  }
  if (lock == File::Lock::unsupported) {
    context.notify(folder.string() + " cannot be locked; see that no other run uses it");
  }
  return file;
}

Manifest manifest_for(const Identity& identity, const fs::path& folder) {
  const std::optional<Manifest> found = read_manifest(folder);
  // The first manifest is written before any of these.
  const auto is_numbered = [](const std::string& name) {
    return std::ranges::count(name, '-') == 3;
  };
  if (!found && std::ranges::any_of(parts_in(folder), is_numbered)) {
    refuse_damaged(folder, manifest_name, "is missing");
  }
  Manifest manifest = found.value_or(Manifest{identity});
  const auto& [fingerprint, description] = manifest.identity;
  if (fingerprint == identity.fingerprint) return manifest;
  bad_input(
      "the checkpoint in {} is for another problem: {}, {}; name another folder, or delete it",
      folder.string(), description,
      description == identity.description
          ? "but with other cells, wrap, tiles, limits, moves, weights or terms"
          : "whereas this is " + identity.description);
}

void verify_parts(const Manifest& manifest, const fs::path& folder, const Team& team) {
  std::size_t index = 0;
  for (const auto& [name, record] : manifest.records) {
    for (const PartFile& part : record.parts) {
      if (index++ % team.size() != team.rank()) continue;
      const std::string flaw = flaw_of(folder, part);
      if (!flaw.empty()) refuse_damaged(folder, part.name, flaw);
    }
  }
}

std::set<std::string> parts_in(const fs::path& folder) {
  std::set<std::string> names;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with("tilecount-") && name.ends_with(".part")) names.insert(name);
  }
  return names;
}

void remove_quietly(const fs::path& path) {
  std::error_code ignored;
  fs::remove(path, ignored);
}

}  // namespace tilecount
