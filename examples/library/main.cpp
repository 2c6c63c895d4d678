#include <iostream>
#include <tilecount/tilecount.hpp>

int main() {
  const tilecount::TilingProblem problem{tilecount::Board::rectangle(12, 12)};
  std::cout << tilecount::count(problem).value << '\n';
}
