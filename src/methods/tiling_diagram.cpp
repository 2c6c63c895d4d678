// Once all tilings are in one diagram, a sample is a walk from its root that takes each edge in
// proportion to the ways behind it, and the odds of a placement are the flow through the edges that
// lay it.

#include "methods/tiling_diagram.hpp"

#include "runtime/fail.hpp"

namespace tilecount {
namespace {

Diagram diagram_for(const Task& task, const TilingDiagram& labels, Resources& resources) {
  const auto weight = [&labels](std::uint32_t label) -> const Weight& {
    return labels.weights.weights()[labels.label_weights[label]];
  };
  Diagram::Weights factors;
  Diagram::Scores degrees;
  if (task.is_weighted()) factors = [weight](std::uint32_t label) { return &weight(label).factor; };
  if (task.keeps_best) degrees = [weight](std::uint32_t label) { return weight(label).degree; };
  return Diagram(resources, factors, degrees);
}

}  // namespace

TilingDiagram::TilingDiagram(const Task& task, Resources& resources)
    : cover(task.is_plain() && !task.keeps_best ? nullptr : task.cover(resources)),
      diagram(diagram_for(task, *this, resources)),
      booking(resources) {}

std::uint32_t TilingDiagram::add_label(std::span<const std::uint32_t> placements,
                                       const Weight& more) {
  if (cover) {
    const Weight weight = cover->weight_of(placements) * more;
    label_weights.push_back(weights.index_of({abs(weight.factor), weight.degree}));
  }
  label_placements.insert(label_placements.end(), placements.begin(), placements.end());
  label_starts.push_back(label_placements.size());
  if (label_starts.size() % 4096 == 0)
    booking.raise_to(
        8 * (label_placements.size() + 2 * label_starts.size() + 20 * weights.weights().size()));
  if (label_starts.size() >> 31 != 0)
    past_limit("the tilings need over 2^31 labels; a smaller job would help");
  return static_cast<std::uint32_t>(label_starts.size() - 2);
}

Choices TilingDiagram::choices_of(std::span<const std::uint32_t> labels) const {
  Choices choices;
  for (const std::uint32_t label : labels) {
    choices.insert(choices.end(), label_placements.data() + label_starts[label],
                   label_placements.data() + label_starts[label + 1]);
  }
  return choices;
}

std::shared_ptr<const TilingDiagram> diagram_of_list(
    const std::function<void(const OnTiling&)>& list, const Task& task, Resources& resources) {
  auto built = std::make_shared<TilingDiagram>(task, resources);
  std::vector<Diagram::Edge> edges;
  list([&](const Choices& tiling) {
    edges.push_back({built->add_label(tiling), Diagram::finished});
  });
  built->root = built->diagram.add_balanced_choice(std::move(edges), built->add_label({}));
  return built;
}

Offer offer_from_diagram(Plan plan,
                         const std::function<std::shared_ptr<const TilingDiagram>()>& build,
                         const Task& task, Resources& resources) {
  Offer result{.plan = std::move(plan), .diagram = build, .overestimate = sweep_overestimate};
  result.distribution.draw = [build, &resources](Draws draws, const auto& on_draw) {
    const std::shared_ptr<const TilingDiagram> all = build();
    for (std::uint64_t draw = 0; draw < draws.count && all->diagram.ways(all->root) != 0; ++draw) {
      resources.poll();
      Dice dice(draws.seed, draw);
      on_draw(all->choices_of(all->diagram.draw(all->root, dice)));
    }
  };
  result.distribution.odds = [build, &task, &resources](Precision) {
    const std::shared_ptr<const TilingDiagram> all = build();
    PlacementOdds odds{all->diagram.ways(all->root),
                       std::vector<Integer>(task.cover(resources)->placements.size())};
    const std::vector<Integer> flows = all->diagram.flows(all->root);
    for (std::uint32_t label = 0; label < flows.size(); ++label) {
      for (const std::uint32_t placement : all->choices_of({&label, 1}))
        odds.ways[placement] += flows[label];
    }
    return odds;
  };
  return result;
}

}  // namespace tilecount
