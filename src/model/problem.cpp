#include "model/problem.hpp"

#include "model/board_instance.hpp"
#include "model/exact_cover_instance.hpp"
#include "model/graph_instance.hpp"
#include "model/lines.hpp"
#include "model/rules/ruled_instance.hpp"
#include "runtime/fail.hpp"

namespace tilecount {
namespace {

SharedInstance plain_instance_of(const TilingProblem& problem, const Pieces& pieces,
                                 const std::shared_ptr<const PlacementWeights>& weights) {
  const Board& board = problem.board;
  if (board.cell_names() == nullptr) return std::make_shared<BoardInstance>(board, pieces, weights);
  if (problem.moves ||
      std::ranges::any_of(problem.tiles, [](const Tile& tile) { return tile.moves.has_value(); }))
    bad_input("--moves is for grids, on which tiles can be turned");
  if (problem.up_to_symmetry)
    bad_input("--up-to-symmetry is for grids, whose symmetries are known");
  if (board.graph() != nullptr) return graph_instance(board, pieces, weights);
  if (!are_dominoes(pieces)) bad_input("--tiles is for boards; an exact cover has its options");
  return exact_cover_instance(board);
}

SharedInstance instance_of(const TilingProblem& problem, const Weighing& weighing) {
  if (problem.lines) {
    return line_instance(std::static_pointer_cast<const TileInstance>(plain_instance_of(
                             problem, {weighing.pieces.front()}, weighing.placements)),
                         weighing.pieces, *problem.lines);
  }
  rules::RuleList all = rules::rules_of(problem, weighing.pieces);
  const SharedInstance plain = plain_instance_of(problem, weighing.pieces, weighing.placements);
  return all.empty() || plain->area == 0 ? plain : rules::ruled_instance(plain, std::move(all));
}

}  // namespace

Task task_of(const TilingProblem& problem, Modulus modulus) {
  return task_of(problem, Weighing(problem), modulus);
}

Task task_of(const TilingProblem& problem, const Weighing& weighing, Modulus modulus) {
  require_inverses(problem, modulus);
  return {.instance = instance_of(problem, weighing),
          .modulus = modulus,
          .keeps_best = weighing.keeps_best,
          .up_to_symmetry = problem.up_to_symmetry};
}

}  // namespace tilecount
