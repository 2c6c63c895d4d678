#include <mpi.h>

#include "../arguments.hpp"
#include "../front.hpp"
#include "world.hpp"

// The launcher ends all ranks as soon as one fails, so only the first has a status to give.
int main(int argc, char** argv) {
  tilecount::app::return_freed_blocks();  // saves each rank some megabytes
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  tilecount::app::World world;
  const int status = tilecount::app::run(argc, argv, world);
  MPI_Finalize();
  return world.rank() == 0 ? status : 0;
}
