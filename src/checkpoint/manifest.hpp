#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "checkpoint/part.hpp"

namespace tilecount {

/// Which problem a checkpoint belongs to.
struct Identity {
  std::string fingerprint;
  std::string description;  ///< For messages.
};

struct Record {
  Packet values = {};
  std::vector<PartFile> parts = {};
};

/// By name. Names are paths, so that all the records of one job can be dropped together.
using Records = std::map<std::string, Record>;

void add_records(Packet& packet, const Records& records);
Records read_records(PacketReader& reader);

/// All that a checkpoint holds, but for the bulk in its parts. See docs/checkpoints.md.
struct Manifest {
  Identity identity;
  std::uint64_t runs = 0;  ///< That have opened it. Each names its parts by its number.
  Records records = {};

  [[nodiscard]] std::set<std::string> part_names() const;
  [[nodiscard]] Packet packed() const;
  static Manifest unpacked(const Packet& packet);
};

inline constexpr std::string_view manifest_name = "tilecount.checkpoint";
inline constexpr std::string_view draft_name = "tilecount-draft.part";

/// Absent if the folder has none. Throws if it is damaged, or of a later format.
std::optional<Manifest> read_manifest(const std::filesystem::path& folder);
/// Replaces the old one in a single step. Throws DiskError.
void write_manifest(const std::filesystem::path& folder, const Manifest& manifest);

[[noreturn]] void refuse_damaged(const std::filesystem::path& folder, std::string_view file,
                                 std::string_view flaw);

}  // namespace tilecount
