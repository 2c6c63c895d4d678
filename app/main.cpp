#include "front.hpp"

int main(int argc, char** argv) {
  tilecount::Team alone;
  return tilecount::app::run(argc, argv, alone);
}
