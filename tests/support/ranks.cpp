#include "ranks.hpp"

#include <barrier>
#include <cstdlib>
#include <stdexcept>
#include <thread>

namespace tilecount::test {
namespace {

struct PostOffice {
  explicit PostOffice(unsigned size) : barrier(size), sent(size) {}

  std::barrier<> barrier;
  std::vector<std::vector<Packet>*> sent;
};

class ThreadTeam final : public Team {
 public:
  ThreadTeam(unsigned own_rank, unsigned ranks, PostOffice& office)
      : Team(own_rank, ranks, 0), office_(office) {}

 private:
  void deliver(std::vector<Packet>& outgoing, std::vector<Packet>& incoming) override {
    office_.sent[rank()] = &outgoing;
    office_.barrier.arrive_and_wait();
    for (unsigned peer = 0; peer < size(); ++peer) incoming[peer] = (*office_.sent[peer])[rank()];
    office_.barrier.arrive_and_wait();
  }

  PostOffice& office_;
};

}  // namespace

std::vector<std::string> on_ranks(unsigned size, const std::function<void(Team&)>& action) {
  PostOffice office(size);
  std::vector<std::string> errors(size);
  std::vector<std::thread> threads;
  threads.reserve(size);
  for (unsigned rank = 0; rank < size; ++rank) {
    threads.emplace_back([&, rank] {
      ThreadTeam team(rank, size, office);
      try {
        team.together([&] { action(team); });
      } catch (const std::exception& error) {
        errors[rank] = error.what();
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  return errors;
}

TemporaryFolder::TemporaryFolder() {
  std::string name = (std::filesystem::temp_directory_path() / "tilecount-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("no temporary folder");
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace tilecount::test
