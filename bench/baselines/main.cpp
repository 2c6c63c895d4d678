// Usage: tilecount_baselines NAME, with a clean picture of '.' and 'X' on standard input.

#include <iostream>
#include <map>

#include "baselines.hpp"

int main(int argc, char** argv) {
  using namespace baselines;
  const std::map<std::string, mpz_class (*)(const Picture&)> programs{
      {"monomers-and-dimers", monomers_and_dimers},
      {"dominoes", dominoes},
      {"dominoes-up-to-sign", dominoes_up_to_sign},
      {"rectangle", rectangle},
      {"tetrominoes", [](const Picture& picture) { return all_polyominoes(picture, 4); }},
      {"pentominoes", [](const Picture& picture) { return all_polyominoes(picture, 5); }},
      {"pentomino-puzzle", pentomino_puzzle},
  };
  if (argc != 2 || !programs.contains(argv[1])) return 2;
  Picture picture;
  for (std::string row; std::cin >> row;) picture.push_back(row);
  std::cout << programs.find(argv[1])->second(picture) << '\n';
}
