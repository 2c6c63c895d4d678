#include "runtime/means.hpp"

#include <algorithm>

#include "runtime/fail.hpp"
#include "runtime/file.hpp"

namespace tilecount {
namespace {

Simd choose_simd(const std::string& name) {
  std::string names;
  for (const Simd simd : supported_simd()) {
    if (name.empty() || name == name_of(simd)) return simd;
    names += fmt::format("{}{}", names.empty() ? "" : ", ", name_of(simd));
  }
  bad_input("this processor has no instruction set '{}'; it has {}", name, names);
}

// The cores of each rank on this machine.
std::vector<std::vector<unsigned>> cores_of_neighbours(const Allotment& own, Team& team) {
  std::vector<std::vector<unsigned>> all;
  for (const Packet& packet : team.gather(Packet().add(team.machine()).add_list(own.cores))) {
    PacketReader reader(packet);
    if (reader.word() != team.machine()) continue;
    const std::vector<std::uint64_t> cores = reader.list();
    all.emplace_back(cores.begin(), cores.end());
  }
  return all;
}

}  // namespace

Means agree_on_means(const Options& options, Team* team, bool has_folder) {
  if (options.threads > most_threads) {
    bad_input("{} threads are too many; the most is {}", options.threads, most_threads);
  }
  Team alone;
  if (team == nullptr) team = &alone;
  const Allotment own = allotment();
  const std::vector<std::vector<unsigned>> neighbours = cores_of_neighbours(own, *team);
  const unsigned cores = std::min(share_of_cores(own, neighbours), most_threads);
  const std::uint64_t bytes = std::min(own.own_bytes, own.shared_bytes / neighbours.size());
  Means means{options.threads != 0 ? options.threads : cores, choose_simd(options.simd),
              options.memory != 0 ? options.memory : bytes / 5 * 4, team->size()};
  std::uint64_t disk = has_folder ? free_disk_space(options.checkpoint) / team->size() : 0;
  const auto simd = static_cast<std::uint64_t>(means.simd);
  for (const Packet& other : team->gather({{means.threads, simd, means.memory, disk}})) {
    means.threads = std::min(means.threads, static_cast<unsigned>(other.words[0]));
    means.simd = std::max(means.simd, static_cast<Simd>(other.words[1]));
    means.memory = std::min(means.memory, other.words[2]);
    disk = std::min(disk, other.words[3]);
  }
  if (has_folder) means.disk = disk;
  return means;
}

}  // namespace tilecount
