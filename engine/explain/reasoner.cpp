#include "explain/reasoner.h"

#include "core/hash_map.h"
#include "explain/matching_paths.h"

namespace espalier::explain {
namespace {

using namespace logic;

SharedPath shared(Path path)
{
    return std::make_shared<const Path>(std::move(path));
}

/// A state formula at another node, with the same bindings and truth.
Fact moved(const Fact& fact, FormulaId id, NodeKey node)
{
    return {{id, node, fact.claim.bound}, fact.truth};
}

Fact later(Fact fact, std::size_t position)
{
    fact.position = position;
    fact.claim.node = fact.along->nodeAt(position);
    return fact;
}

} // namespace

bool negates(const Formula& formula, FormulaId id, FormulaId operand)
{
    return formula[id].op == Operator::Not ||
           (formula[id].op == Operator::Implies && operand == formula.operandsOf(id).front());
}

bool isOneStep(const Formula& formula, FormulaId modality)
{
    return formula.regulars[formula.regularOf(modality)].op == RegularOperator::Action;
}

bool isConstant(const Formula& formula, FormulaId id)
{
    return formula[id].op == Operator::True || formula[id].op == Operator::False;
}

bool isExistential(Operator op, bool truth)
{
    using enum Operator;
    constexpr std::array some{Or, Implies, Diamond, InverseDiamond, Somewhere, Loop, SomePath};
    return (std::ranges::find(some, op) != some.end()) == truth;
}

Reasoner::Reasoner(const Formula& formula, const Outcome& outcome)
    : formula_(formula), space_(*outcome.space), referee_(*outcome.referee), isPathFormula_(pathFormulasOf(formula)),
      looksElsewhere_(formula.subformulas.size())
{
    for (const FormulaId id : formula.subformulas.ids()) {
        const auto looksElsewhere = [&](FormulaId part) { return looksElsewhere_.contains(part); };
        const Operator op = formula[id].op;
        if ((op >= Operator::Diamond && op != Operator::WorldVariable) ||
            std::ranges::any_of(formula.operandsOf(id), looksElsewhere))
            looksElsewhere_.insert(id);
    }
}

std::optional<Fact> Reasoner::factOf(const Claim& claim, Budget& budget) const
{
    const std::optional<bool> truth = referee_.holds(claim, budget);
    return truth ? std::optional(Fact{claim, *truth}) : std::nullopt;
}

std::optional<Fact> Reasoner::partOf(const Fact& fact, FormulaId part, Budget& budget) const
{
    const Claim claim{part, fact.claim.node, fact.claim.bound};
    if (!fact.along || !isPathFormula(fact.claim.formula))
        return factOf(claim, budget);
    const std::optional<bool> truth = fact.along->at(part, fact.position);
    return truth ? std::optional(Fact{claim, *truth, fact.along, fact.position}) : std::nullopt;
}

Grounds Reasoner::groundsOf(const Fact& fact, Budget& budget) const
{
    using enum Operator;
    const auto& [id, node, bound] = fact.claim;
    const Operator op = formula_[id].op;
    budget.spend();
    switch (op) {
    case True:
    case False:
    case Atom:
    case WorldVariable:
        return {};
    case Not:
    case And:
    case Or:
    case Implies:
    case Iff:
        return groundsOfConnective(fact, budget);
    case Diamond:
    case Box:
    case InverseDiamond:
    case InverseBox:
        return groundsOfModality(fact, budget);
    case Somewhere:
    case Everywhere:
        return groundsOfGlobal(fact, budget);
    case At: {
        const FormulaId place = formula_.operandsOf(id).front();
        const NodeKey there = formula_[place].op == WorldVariable
                                  ? bound[indexOf(formula_.variableOf(place))]
                                  : space_.nodeOfNominal(formula_.atoms[formula_.atomOf(place)].index);
        return {{moved(fact, formula_.bodyOf(id), there)}};
    }
    case Bind: {
        Fact body = moved(fact, formula_.bodyOf(id), node);
        // Each part gets a copy, so it ends at this variable, which is numbered after those round it.
        body.claim.bound.resize(indexOf(formula_.variableOf(id)) + 1, none<NodeKey>);
        body.claim.bound.back() = node;
        return {{body}};
    }
    case Least:
    case Greatest:
    case FixpointVariable:
        return {{moved(fact, formula_.bodyOf(formula_.variables[formula_.variableOf(id)].binder), node)}};
    case Loop:
    case NoLoop:
    case SomePath:
    case AllPaths:
        if (!formula_.operandsOf(id).empty() && !isPathFormula(formula_.bodyOf(id)))
            return {{moved(fact, formula_.bodyOf(id), node)}};
        return isExistential(op, fact.truth) ? groundsOfOnePath(fact, budget) : groundsOfAllPaths(fact, budget);
    default:
        return groundsAlongPath(fact, budget);
    }
}

Grounds Reasoner::groundsOfConnective(const Fact& fact, Budget& budget) const
{
    const Operator op = formula_[fact.claim.formula].op;
    const std::span<const FormulaId> operands = formula_.operandsOf(fact.claim.formula);
    const auto deciding = [&](FormulaId operand) {
        budget.spend(1 + fact.claim.bound.size() / 16);
        Fact part = fact;
        part.claim.formula = operand;
        part.truth = fact.truth != negates(formula_, fact.claim.formula, operand);
        return part;
    };
    Grounds grounds;
    if (op == Operator::Iff) {
        for (const FormulaId operand : operands)
            if (const std::optional<Fact> part = partOf(fact, operand, budget))
                grounds.parts.push_back(*part);
    } else if (op == Operator::Not || !isExistential(op, fact.truth)) {
        std::ranges::transform(operands, std::back_inserter(grounds.parts), deciding);
    } else {
        const std::optional<FormulaId> chosen =
            isPathFormula(fact.claim.formula) ? std::nullopt : referee_.choice(fact.claim, budget);
        const auto decides = std::ranges::find_if(operands, [&](FormulaId operand) {
            const std::optional<Fact> part = chosen ? std::nullopt : partOf(fact, operand, budget);
            return operand == chosen || (part && part->truth == deciding(operand).truth);
        });
        if (decides != operands.end())
            grounds.parts.push_back(deciding(*decides));
    }
    return grounds;
}

Grounds Reasoner::groundsOfModality(const Fact& fact, Budget& budget) const
{
    const FormulaId id = fact.claim.formula;
    const FormulaId body = formula_.bodyOf(id);
    const bool isOnePath = isExistential(formula_[id].op, fact.truth);
    if ((isOnePath || isOneStep(formula_, id)) && space_.isTree() &&
        space_.pictureOf(fact.claim.node, budget).mark == evidence::Mark::Pending)
        return {.isUntraced = true};
    if (!isOnePath) {
        // One step is cheap to look at.
        const bool hasNoPath = formula_[body].op == (fact.truth ? Operator::False : Operator::True) ||
                               (isOneStep(formula_, id) && endsOf(fact, 1, false, budget).listed.empty());
        return {.hasOptions = !hasNoPath};
    }
    if (std::optional<Path> path = isInverse(formula_[id].op) ? std::nullopt : referee_.witness(fact.claim, budget))
        return {{moved(fact, body, path->end())}, shared(std::move(*path))};
    const Options found = endsOf(fact, 1, true, budget);
    if (found.listed.empty())
        return {.isUntraced = true};
    return {{found.listed.front().fact}, found.listed.front().path};
}

Options Reasoner::endsOf(const Fact& fact, std::size_t most, bool sameTruthOnly, Budget& budget) const
{
    const auto& [id, node, bound] = fact.claim;
    const FormulaId body = formula_.bodyOf(id);
    Claim atEnd{body, node, bound};
    const auto isWanted = [&](NodeKey end) {
        atEnd.node = end;
        return !sameTruthOnly || referee_.holds(atEnd, budget) == fact.truth;
    };
    Options options;
    if (!isOneStep(formula_, id)) {
        Matches matches = matchingPaths(space_, formula_, formula_.regularOf(id), node, most, isWanted, budget);
        for (Path& path : matches.paths) {
            const NodeKey end = path.end();
            options.listed.push_back({shared(std::move(path)), moved(fact, body, end)});
        }
        options.areAll = matches.areAll;
        return options;
    }
    const BitSet& labels = formula_.actions[formula_.regulars[formula_.regularOf(id)].action].labels;
    const bool goesBack = isInverse(formula_[id].op);
    HashSet<NodeKey> ends;
    for (const auto [label, end] : goesBack ? space_.stepsInto(node, budget) : space_.stepsFrom(node, budget)) {
        budget.spend();
        if (!labels.contains(label) || !isWanted(end) || !ends.insert(end).second)
            continue;
        options.areAll = options.listed.size() < most;
        if (!options.areAll)
            break;
        options.listed.push_back(
            {shared(goesBack ? Path{end, {{label, node}}} : Path{node, {{label, end}}}), moved(fact, body, end)});
    }
    return options;
}

Grounds Reasoner::groundsOfGlobal(const Fact& fact, Budget& budget) const
{
    const FormulaId body = formula_.bodyOf(fact.claim.formula);
    if (!isExistential(formula_[fact.claim.formula].op, fact.truth))
        return {.hasOptions = true};
    if (const std::optional<Path> place = referee_.witness(fact.claim, budget))
        return {{moved(fact, body, place->start)}};
    for (const NodeKey node : IdRange<NodeKey>(0, space_.size().value_or(0)))
        if (referee_.holds({body, node, fact.claim.bound}, budget) == fact.truth)
            return {{moved(fact, body, node)}};
    return {.isUntraced = true};
}

/// The trace and the sentences ask for the same few, and each may be a search of the whole model.
Grounds Reasoner::groundsOfOnePath(const Fact& fact, Budget& budget) const
{
    constexpr std::size_t mostKept = 8;
    const auto known = std::ranges::find(onePaths_, fact.claim, &std::pair<Claim, Grounds>::first);
    if (known != onePaths_.end())
        return known->second;
    Grounds grounds = findOnePath(fact, budget);
    if (onePaths_.size() == mostKept)
        onePaths_.pop_back();
    return onePaths_.emplace_back(fact.claim, std::move(grounds)).second;
}

Grounds Reasoner::findOnePath(const Fact& fact, Budget& budget) const
{
    std::optional<Path> witness = referee_.witness(fact.claim, budget);
    if (!witness)
        return {.isUntraced = true};
    Grounds grounds{.path = shared(std::move(*witness))};
    if (formula_.operandsOf(fact.claim.formula).empty() || !grounds.path->omissions.empty())
        return grounds;
    Fact body = moved(fact, formula_.bodyOf(fact.claim.formula), fact.claim.node);
    body.along =
        std::make_shared<PathTruth>(grounds.path, formula_, isPathFormula_, body.claim.formula, referee_, budget);
    if (body.along->at(body.claim.formula, 0) == fact.truth)
        grounds.parts.push_back(body);
    return grounds;
}

/// An operator of CTL unfolds by one step. Other path formulas have no such reasons.
Grounds Reasoner::groundsOfAllPaths(const Fact& fact, Budget& budget) const
{
    if (formula_.operandsOf(fact.claim.formula).empty())
        return {};
    const FormulaId temporal = formula_.bodyOf(fact.claim.formula);
    const std::span<const FormulaId> operands = formula_.operandsOf(temporal);
    if (std::ranges::any_of(operands, [&](FormulaId operand) { return isPathFormula(operand); }))
        return {};
    if (formula_[temporal].op == Operator::Next)
        return {.hasOptions = true};
    Grounds grounds{whatEndsWaiting(fact, temporal, budget)};
    grounds.hasOptions = grounds.parts.empty();
    if (grounds.hasOptions)
        for (const FormulaId operand : operands)
            if (const std::optional<Fact> part = partOf(fact, operand, budget))
                grounds.parts.push_back(*part);
    return grounds;
}

/// The operands of F, G, U, R or W whose truths settle it at the fact's node, if any do.
std::vector<Fact> Reasoner::whatEndsWaiting(const Fact& fact, FormulaId temporal, Budget& budget) const
{
    const std::span<const FormulaId> operands = formula_.operandsOf(temporal);
    const bool awaited = waitsForTruth(formula_[temporal].op);
    const std::optional<Fact> right = partOf(fact, operands.back(), budget);
    if (right && right->truth == awaited)
        return {*right};
    const std::optional<Fact> left = operands.size() == 2 ? partOf(fact, operands.front(), budget) : std::nullopt;
    if (right && left && left->truth != awaited)
        return {*left, *right};
    return {};
}

Grounds Reasoner::groundsAlongPath(const Fact& fact, Budget& budget) const
{
    const FormulaId id = fact.claim.formula;
    if (formula_[id].op == Operator::Next)
        return {{*partOf(later(fact, *fact.along->next(fact.position)), formula_.bodyOf(id), budget)}};
    const std::optional<std::size_t> end =
        fact.along->endOfWaiting(formula_[id].op, formula_.operandsOf(id), fact.position, budget);
    return {end ? whatEndsWaiting(later(fact, *end), id, budget) : std::vector<Fact>()};
}

Options Reasoner::optionsOf(const Fact& fact, std::size_t most, Budget& budget) const
{
    const auto& [id, node, bound] = fact.claim;
    const Operator op = formula_[id].op;
    const FormulaId body = formula_.bodyOf(id);
    Options options;
    if (op == Operator::Somewhere || op == Operator::Everywhere) {
        // Of an infinite graph, only this node and its successors are at hand.
        std::vector<NodeKey> nodes;
        for (const NodeKey any : IdRange<NodeKey>(0, std::min(most, space_.size().value_or(0))))
            nodes.push_back(any);
        if (!space_.size()) {
            nodes.push_back(node);
            for (const Step step : space_.stepsFrom(node, budget))
                if (nodes.size() < most && std::ranges::count(nodes, step.node) == 0)
                    nodes.push_back(step.node);
        }
        for (const NodeKey any : nodes)
            options.listed.push_back({nullptr, moved(fact, body, any)});
        options.areAll = nodes.size() == space_.size();
        return options;
    }
    if (op != Operator::SomePath && op != Operator::AllPaths)
        return endsOf(fact, most, false, budget);

    const FormulaId then = formula_[body].op == Operator::Next ? formula_.bodyOf(body) : id;
    const Vector<Step> steps = space_.stepsFrom(node, budget);
    if (steps.empty())
        options.listed.push_back({shared({.start = node, .ending = Ending::Stutters}), moved(fact, then, node)});
    for (const Step step : std::span(steps).first(std::min(most, steps.size())))
        options.listed.push_back({shared({node, {step}}), moved(fact, then, step.node)});
    options.areAll = steps.size() <= most;
    return options;
}

const Fact* Reasoner::mainPartOf(const Grounds& grounds) const
{
    if (grounds.hasOptions)
        return nullptr;
    if (grounds.parts.size() == 1)
        return &grounds.parts.front();
    const auto looksElsewhere = [&](const Fact& part) { return looksElsewhere_.contains(part.claim.formula); };
    if (std::ranges::count_if(grounds.parts, looksElsewhere) != 1)
        return nullptr;
    return &*std::ranges::find_if(grounds.parts, looksElsewhere);
}

} // namespace espalier::explain
