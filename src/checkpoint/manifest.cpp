#include "checkpoint/manifest.hpp"

#include <array>
#include <bit>

#include "runtime/fail.hpp"

namespace tilecount {
namespace {

constexpr std::uint64_t format_version = 1;
constexpr auto magic =
    std::bit_cast<std::array<std::uint64_t, 2>>(std::to_array("tilecount saved"));

std::uint64_t checksum_of(std::span<const std::uint64_t> words) {
  return Checksum().add(std::as_bytes(words)).value();
}

}  // namespace

void add_records(Packet& packet, const Records& records) {
  packet.add(records.size());
  for (const auto& [name, record] : records) {
    packet.add_text(name).add_list(record.values.words).add(record.parts.size());
    for (const PartFile& part : record.parts) {
      packet.add_text(part.name).add(part.bytes).add(part.checksum);
    }
  }
}

Records read_records(PacketReader& reader) {
  Records records;
  for (std::uint64_t left = reader.word(); left > 0; --left) {
    Record& record = records[reader.text()];
    record.values.words = reader.list();
    for (std::uint64_t parts = reader.word(); parts > 0; --parts) {
      PartFile& part = record.parts.emplace_back();
      part.name = reader.text();
      part.bytes = reader.word();
      part.checksum = reader.word();
    }
  }
  return records;
}

std::set<std::string> Manifest::part_names() const {
  std::set<std::string> names;
  for (const auto& [name, record] : records) {
    for (const PartFile& part : record.parts) names.insert(part.name);
  }
  return names;
}

Packet Manifest::packed() const {
  Packet packet;
  packet.add_text(identity.fingerprint).add_text(identity.description).add(runs);
  add_records(packet, records);
  return packet;
}

Manifest Manifest::unpacked(const Packet& packet) {
  PacketReader reader(packet);
  Manifest manifest;
  manifest.identity.fingerprint = reader.text();
  manifest.identity.description = reader.text();
  manifest.runs = reader.word();
  manifest.records = read_records(reader);
  return manifest;
}

void refuse_damaged(const std::filesystem::path& folder, std::string_view file,
                    std::string_view flaw) {
  bad_input(
      "the checkpoint in {} is damaged: {} {}; restore the folder from a copy, or name another to "
      "start anew",
      folder.string(), file, flaw);
}

std::optional<Manifest> read_manifest(const std::filesystem::path& folder) {
  std::error_code error;
  if (!std::filesystem::exists(folder / manifest_name, error) && !error) return std::nullopt;
  const File file = File::to_read(folder / manifest_name);
  std::array<std::uint64_t, 2> start{};
  if (file.size() < 32 || file.size() % 8 != 0) {
    refuse_damaged(folder, manifest_name, "has a wrong length");
  }
  file.read_at(0, std::as_writable_bytes(std::span(start)));
  if (start != magic) refuse_damaged(folder, manifest_name, "does not start as a checkpoint does");
  std::vector<std::uint64_t> words(file.size() / 8);
  file.read_at(0, std::as_writable_bytes(std::span(words)));
  if (words.back() != checksum_of(std::span(words).first(words.size() - 1))) {
    refuse_damaged(folder, manifest_name, "fails its checksum");
  }
  if (words[2] != format_version) {
    bad_input(
        "the checkpoint in {} has format {}, and this release reads format {}; use a later one",
        folder.string(), words[2], format_version);
  }
  Manifest manifest = Manifest::unpacked({{words.begin() + 3, words.end() - 1}});
  for (const std::string& name : manifest.part_names()) {
    // Parts get written and deleted, so a folder from a stranger must not point outside itself.
    if (!name.starts_with("tilecount-") || name.find('/') != std::string::npos) {
      refuse_damaged(folder, manifest_name, "names a file that is not its own");
    }
  }
  return manifest;
}

void write_manifest(const std::filesystem::path& folder, const Manifest& manifest) {
  std::vector<std::uint64_t> words = manifest.packed().words;
  words.insert(words.begin(), {magic[0], magic[1], format_version});
  words.push_back(checksum_of(words));
  const std::filesystem::path draft = folder / draft_name;
  const File file = File::to_write(draft);
  file.write_at(0, std::as_bytes(std::span(words)));
  file.resize(words.size() * sizeof(std::uint64_t));
  file.sync();
  std::error_code error;
  std::filesystem::rename(draft, folder / manifest_name, error);
  if (error) throw DiskError("write", (folder / manifest_name).string(), error.value());
}

}  // namespace tilecount
