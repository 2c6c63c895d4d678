#include "world.hpp"

#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <thread>

namespace tilecount::app {
namespace {

unsigned ask(int (*question)(MPI_Comm, int*), MPI_Comm ranks) {
  int answer = 0;
  question(ranks, &answer);
  return static_cast<unsigned>(answer);
}

unsigned first_rank_on_this_machine() {
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  unsigned rank = ask(MPI_Comm_rank, MPI_COMM_WORLD);
  MPI_Bcast(&rank, 1, MPI_UNSIGNED, 0, machine);
  MPI_Comm_free(&machine);
  return rank;
}

// MPI_Waitall spins, which would take a core from any rank that still has work.
void wait_for(std::vector<MPI_Request>& requests) {
  const auto patience = std::chrono::steady_clock::now() + std::chrono::milliseconds(20);
  while (true) {
    int is_done = 0;
    MPI_Testall(static_cast<int>(requests.size()), requests.data(), &is_done, MPI_STATUSES_IGNORE);
    if (is_done != 0) break;
    if (std::chrono::steady_clock::now() < patience) {
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
  }
  requests.clear();
}

// MPI counts in int, so a long packet goes in several pieces, which arrive in order.
template <class Post>
void post_pieces(Packet& packet, unsigned peer, std::vector<MPI_Request>& requests, Post post) {
  constexpr std::size_t longest_piece = 1 << 24;
  for (std::size_t first = 0; first < packet.words.size(); first += longest_piece) {
    const auto length = static_cast<int>(std::min(longest_piece, packet.words.size() - first));
    post(&packet.words[first], length, MPI_UINT64_T, static_cast<int>(peer), 0, MPI_COMM_WORLD,
         &requests.emplace_back());
  }
}

}  // namespace

World::World()
    : Team(ask(MPI_Comm_rank, MPI_COMM_WORLD), ask(MPI_Comm_size, MPI_COMM_WORLD),
           first_rank_on_this_machine()) {}

void World::deliver(std::vector<Packet>& outgoing, std::vector<Packet>& incoming) {
  std::vector<std::uint64_t> sent(size());
  std::vector<std::uint64_t> due(size());
  for (unsigned peer = 0; peer < size(); ++peer) sent[peer] = outgoing[peer].words.size();
  std::vector<MPI_Request> requests(1);
  MPI_Ialltoall(sent.data(), 1, MPI_UINT64_T, due.data(), 1, MPI_UINT64_T, MPI_COMM_WORLD,
                requests.data());
  wait_for(requests);
  std::swap(outgoing[rank()], incoming[rank()]);
  for (unsigned step = 1; step < size(); ++step) {
    const unsigned peer = (rank() + step) % size();
    incoming[peer].words.resize(due[peer]);
    post_pieces(incoming[peer], peer, requests, MPI_Irecv);
    post_pieces(outgoing[peer], peer, requests, MPI_Isend);
  }
  wait_for(requests);
}

}  // namespace tilecount::app
