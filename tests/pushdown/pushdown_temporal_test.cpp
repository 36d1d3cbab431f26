#include "pushdown/pushdown.h"
#include "pushdown/temporal/strategy.h"
#include "replay.h"
#include "support/checked.h"
#include "support/random_ctl.h"
#include "support/random_mu.h"
#include "support/random_problem.h"
#include "support/random_pushdown.h"
#include "support/scale.h"

#include <QRegularExpression>
#include <QTest>

using namespace espalier;
using namespace espalier::pushdown;
using namespace espalier::support;
using explain::Ending, explain::Path;
using logic::FormulaId, logic::Logic, logic::Operator;

namespace {

logic::PropertySource randomFormula(std::mt19937& random)
{
    const std::vector<std::string> atoms{"state(p)", "state(q)", "top(B)", "top(C)"};
    const std::size_t kind = random() % 8;
    if (kind < 4)
        return {Logic::Mu, randomMuFormula(random, {.depth = kind == 0 ? 4U : 3U, .atoms = atoms})};
    if (kind > 4)
        return {Logic::Ctl, randomCtl(random, atoms, 7)};
    // Guarded alternation in which both players choose.
    const auto pick = [&](std::initializer_list<const char*> words) {
        return std::string(words.begin()[random() % words.size()]);
    };
    const auto step = [&] {
        const std::string action = pick({"\"a\"", "\"b\"", "not \"a\"", "true"});
        const std::string modality = random() % 2 == 0 ? '<' + action + '>' : '[' + action + ']';
        return modality + pick({"X", "Y", "Z"});
    };
    std::string text = pick({"mu X . nu Y . mu Z . ", "nu X . mu Y . nu Z . "});
    text += "((" + step();
    for (const char* joint : {" ", ") ", " "})
        text.append(joint).append(pick({"and ", "or "})).append(*joint == ')' ? "(" : "").append(step());
    return {Logic::Mu, text + "))"};
}

/// For a Kripke structure whose propositions are named after the states and top symbols.
logic::SharedProperty withPropositions(const model::Model& structure, logic::PropertySource source)
{
    source.text =
        QString::fromStdString(source.text).replace(QRegularExpression(R"((state|top)\((.)\))"), R"(\2)").toStdString();
    return propertyOf(structure, source);
}

struct Problem {
    Problem(const std::string& text, const logic::PropertySource& source)
        : description(text + source.text),
          system(std::get<model::SharedPushdown>(modelOf(model::FileKind::Pushdown, text))),
          property(propertyOf(system, source)), formula(std::get<logic::Formula>(property->syntax)),
          outcome(checkTemporal(*system, formula, budget)), space(dynamic_cast<Space&>(*outcome.space))
    {
    }

    NodeKey keyOf(const RandomPushdown::Configuration& plain)
    {
        return space.keyOf(configurationNamed(*system, plain.state, plain.stack));
    }
    bool holds(FormulaId id, NodeKey node) { return outcome.referee->holds({id, node}, budget).value(); }
    std::vector<FormulaId> stateFormulas() const
    {
        const BitSet isState = ~logic::pathFormulasOf(formula);
        std::vector<FormulaId> ids;
        isState.forEach<FormulaId>([&](FormulaId id) { ids.push_back(id); });
        return ids;
    }

    std::string description;
    Budget budget;
    model::SharedPushdown system;
    logic::SharedProperty property;
    const logic::Formula& formula;
    explain::Outcome outcome;
    Space& space;
};

/// Whether `player` wins the game on the equations when it loses wherever the unfolding stops. `narrow` may take away
/// moves, and says whether the opponent picks among the rest.
bool winsUnfolded(Space& space, const Board& board, Situation start, Player player, std::size_t most,
                  const std::function<bool(Situation, std::vector<Situation>&)>& narrow)
{
    Budget budget;
    Game game(space, board, budget);
    std::vector<Situation> positions{start};
    std::map<std::uint64_t, graph::VertexId> vertices{{pairKey(start.node, start.equation), {}}};
    std::vector<graph::Edge> edges;
    IdVector<graph::VertexId, Player> owners;
    IdVector<graph::VertexId, std::uint32_t> priorities;
    while (owners.size() < positions.size()) {
        const Situation at = positions[owners.size()];
        const graph::VertexId vertex = priorities.append(board[at.equation].priority);
        const bool isAtom = board[at.equation].atom != none<logic::AtomId>;
        if (isAtom || owners.size() >= most) {
            owners.append(isAtom ? opponent(*game.winnerAt(headOf(space, at), budget)) : player);
            continue;
        }
        std::vector<Situation> next;
        for (const EquationId operand : board.equations().operandsOf(at.equation))
            next.push_back({at.node, operand});
        if (board.isModality(at.equation)) {
            const EquationId body = std::exchange(next, {}).front().equation;
            for (const explain::Step step : space.stepsFrom(at.node, budget))
                if (board.matches(board[at.equation].action, step.label))
                    next.push_back({step.node, body});
        }
        owners.append(narrow(at, next) ? opponent(player) : board.ownerOf(at.equation));
        for (const Situation to : next) {
            const auto [entry, isNew] =
                vertices.try_emplace(pairKey(to.node, to.equation), graph::VertexId{nextIndex(positions.size())});
            if (isNew)
                positions.push_back(to);
            edges.push_back({vertex, entry->second});
        }
    }
    return graph::solve({graph::Graph(positions.size(), edges, budget), owners, priorities}, budget).winner[{}] ==
           player;
}

/// The path alone, as a Kripke structure with the usual names.
model::Model lineOf(const Space& space, const Path& path)
{
    RandomPushdown line{{'p', "A"}, {}};
    std::string text = *line.kripkeText();
    std::string worlds;
    for (std::size_t at = 0; at < path.steps.size(); ++at) {
        const std::string_view letter = space.textOf(path.steps[at].label);
        const std::string modality = "<modality label=\"" + std::string(letter.empty() ? "none" : letter) + "\">";
        const std::size_t to = at + 1 == path.steps.size() && path.ending != Ending::Stops ? path.loopStart : at + 1;
        text.insert(text.find(modality) + modality.size(),
                    QString("<acc-pair from-world-label='w%1' to-world-label='w%2'/>").arg(at).arg(to).toStdString());
        worlds += "<world label='w" + std::to_string(at + 1) + "'/>";
    }
    return modelOf(model::FileKind::Kripke, text.insert(text.find("<modality"), worlds));
}

/// Whether the path shows what the Referee promises of a witness.
bool isWitness(Problem& problem, const logic::PropertySource& source, FormulaId id, bool truth, const Path& path)
{
    const logic::Formula& formula = problem.formula;
    if (source.logic == Logic::Mu) {
        const model::Model line = lineOf(problem.space, path);
        const model::TransitionSystem& structure = *std::get<model::SharedSystem>(line);
        const logic::SharedProperty property = withPropositions(line, source);
        const auto& same = std::get<logic::Formula>(property->syntax);
        if (formula.operandsOf(id).empty())
            return naiveMu(structure, same)[id].contains(0U) == truth;
        BitSet end(structure.size());
        end.insert(path.steps.size());
        return path.ending == Ending::Stops && problem.holds(formula.bodyOf(id), path.end()) == truth &&
               naiveDiamond(structure, same, same.regularOf(id), end).contains(0U);
    }
    std::vector<NodeKey> nodes{path.start};
    Successors successors;
    for (const explain::Step step : path.steps) {
        successors.push_back({nodes.size()});
        nodes.push_back(step.node);
    }
    successors.emplace_back();
    if (path.ending == Ending::Loops || path.ending == Ending::Pumps)
        successors.back() = {path.loopStart + 1};
    // Any way on will do, so take the first step for a while and then stay.
    for (int more = 0; path.ending == Ending::Stops && more < 8; ++more)
        if (const Vector<explain::Step> steps = problem.space.stepsFrom(nodes.back(), problem.budget); !steps.empty()) {
            successors.back() = {nodes.size()};
            successors.emplace_back();
            nodes.push_back(steps.front().node);
        }
    const auto stateTruth = [&](FormulaId part, std::size_t vertex) { return problem.holds(part, nodes[vertex]); };
    return naiveSomePath(formula, formula.bodyOf(id), truth, successors, stateTruth)[0];
}

bool hasOnePath(const Problem& problem, FormulaId id, bool truth)
{
    using enum Operator;
    const Operator op = problem.formula[id].op;
    if ((op == SomePath || op == AllPaths) &&
        !logic::pathFormulasOf(problem.formula).contains(problem.formula.bodyOf(id)))
        return false;
    return truth ? op == Diamond || op == Loop || op == SomePath : op == Box || op == NoLoop || op == AllPaths;
}

QString spelt(Space& space, const Path& path)
{
    QString text;
    for (std::size_t at = 0; at < path.steps.size(); ++at) {
        const bool opensLoop = at == path.loopStart && (path.ending == Ending::Loops || path.ending == Ending::Pumps);
        text += (opensLoop ? "(" : "") + QString::fromUtf8(space.textOf(path.steps[at].label));
    }
    return text + QStringList{"", " stutters", ") loops", ") pumps"}.at(static_cast<int>(path.ending));
}

} // namespace

class PushdownTemporalTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithTheDefinitionsOnFiniteGraphs();
    void agreesWithItselfOnInfiniteGraphs();
    void witnessesReplay();
    void strategiesWin();
    void showsThePath_data();
    void showsThePath();
    void leavesOutTheMiddleOfALongLoop();
    void sharesTheContextsOfALongWord();
    void goesOnAfterAnInterruption();
    void copesWithManyConjuncts();
};

void PushdownTemporalTest::agreesWithTheDefinitionsOnFiniteGraphs()
{
    std::mt19937 random(1);
    for (std::uint32_t round = 0; round < support::scaled(600); ++round) {
        const RandomPushdown plain = randomPushdown(random, Growth::Finite, 25);
        const logic::PropertySource source = randomFormula(random);
        Problem problem(plain.text(), source);
        const model::Model graph = modelOf(model::FileKind::Kripke, *plain.kripkeText());
        const model::TransitionSystem& structure = *std::get<model::SharedSystem>(graph);
        const logic::SharedProperty property = withPropositions(graph, source);
        const auto& same = std::get<logic::Formula>(property->syntax);
        const auto byFixpoints = source.logic == Logic::Mu ? naiveMu(structure, same) : IdVector<FormulaId, BitSet>();
        const auto byTableau = source.logic == Logic::Ctl ? naiveCtl(same, structure) : std::vector<Vertices>();
        const std::vector<RandomPushdown::Configuration> worlds = plain.nearest(structure.size());
        for (const FormulaId id : problem.stateFormulas())
            for (std::uint32_t world = 0; world < worlds.size(); ++world) {
                const bool expected =
                    source.logic == Logic::Mu ? byFixpoints[id].contains(world) : byTableau[indexOf(id)][world];
                QVERIFY2(problem.holds(id, problem.keyOf(worlds[world])) == expected, problem.description.c_str());
            }
    }
}

void PushdownTemporalTest::agreesWithItselfOnInfiniteGraphs()
{
    std::mt19937 random(2);
    for (std::uint32_t round = 0; round < support::scaled(400); ++round) {
        const RandomPushdown plain = randomPushdown(random, Growth::Infinite);
        const logic::PropertySource source = randomFormula(random);
        Problem problem(plain.text(), source);
        Problem negated(plain.text(), {source.logic, (source.logic == Logic::Mu ? "not (" : "!(") + source.text + ')'});
        const Board board(problem.formula, problem.budget);
        Solver general(problem.space, board, Solver::Method::General, problem.budget);
        Solver layered(problem.space, board, Solver::Method::InContexts, problem.budget);
        for (const RandomPushdown::Configuration& configuration : plain.nearest(4)) {
            const Situation start{problem.keyOf(configuration), board.equations().root};
            const bool holds = problem.holds(problem.formula.root(), start.node);
            const Player winner = holds ? Player::Even : Player::Odd;
            QVERIFY2(negated.holds(negated.formula.root(), negated.keyOf(configuration)) != holds,
                     problem.description.c_str());
            for (Solver* solver : {&general, &layered})
                QVERIFY2(solver->winnerFrom(headOf(problem.space, start), problem.budget) == winner,
                         problem.description.c_str());
            const auto freely = [](Situation, std::vector<Situation>&) { return false; };
            QVERIFY2(!winsUnfolded(problem.space, board, start, opponent(winner), 300, freely),
                     problem.description.c_str());
        }
    }
}

void PushdownTemporalTest::witnessesReplay()
{
    std::mt19937 random(3);
    for (std::uint32_t round = 0; round < support::scaled(400); ++round) {
        const RandomPushdown plain = randomPushdown(random, round % 3 == 0 ? Growth::Finite : Growth::Infinite);
        const logic::PropertySource source = randomFormula(random);
        Problem problem(plain.text(), source);
        const NodeKey node = problem.keyOf(plain.nearest(1 + round % 4).back());
        for (const FormulaId id : problem.stateFormulas()) {
            const bool truth = problem.holds(id, node);
            const std::optional<Path> play = problem.outcome.referee->play({id, node}, problem.budget);
            QVERIFY2(!play || (play->start == node && replays(problem.space, *play)), problem.description.c_str());
            if (!hasOnePath(problem, id, truth))
                continue;
            const std::optional<Path> path = problem.outcome.referee->witness({id, node}, problem.budget);
            const bool isOneStep =
                source.logic == Logic::Mu && !problem.formula.operandsOf(id).empty() &&
                problem.formula.regulars[problem.formula.regularOf(id)].op == logic::RegularOperator::Action;
            QVERIFY2(path ? path->start == node && replays(problem.space, *path) &&
                                isWitness(problem, source, id, truth, *path)
                          : isOneStep,
                     problem.description.c_str());
        }
    }
}

/// The winner wins although the opponent picks among all moves that the strategy leaves open.
void PushdownTemporalTest::strategiesWin()
{
    std::mt19937 random(4);
    for (std::uint32_t round = 0; round < support::scaled(600); ++round) {
        const RandomPushdown plain = randomPushdown(random, Growth::Finite, 25);
        const logic::PropertySource source = randomFormula(random);
        if (source.logic != Logic::Mu)
            continue;
        Problem problem(plain.text(), source);
        Budget& budget = problem.budget;
        const Board board(problem.formula, budget);
        Solver solver(problem.space, board, Solver::Method::Cheapest, budget);
        Strategy strategy(problem.space, board, solver);
        const auto winnerAt = [&](Situation at) { return solver.winnerFrom(headOf(problem.space, at), budget); };
        const Situation start{*problem.space.initial(), board.equations().root};
        const Player winner = winnerAt(start);
        const auto follow = [&](Situation at, std::vector<Situation>& next) {
            if (board.ownerOf(at.equation) != winner)
                return false;
            std::erase_if(next, [&](Situation to) { return winnerAt(to) != winner; });
            if (strategy.matters(at.equation))
                next = {strategy.choose(at, budget).value().to};
            return board.isInsideFixpoint(at.equation) && !next.empty();
        };
        QVERIFY2(winsUnfolded(problem.space, board, start, winner, none<std::uint32_t>, follow),
                 problem.description.c_str());
    }
}

void PushdownTemporalTest::showsThePath_data()
{
    QTest::addColumn<bool>("isMu");
    QTest::addColumn<QString>("formula");
    QTest::addColumn<QString>("path");
    const auto row = [](bool isMu, const char* formula, const char* path) {
        QTest::newRow(formula) << isMu << formula << path;
    };
    row(true, R"([true* . "b" . "b"] false)", "aabb");
    row(true, R"([true* . "a"] mu X . (<true> true and [not "b"] X))", "a(a) pumps");
    row(true, R"([true*] <true> true)", "abd");
    row(true, R"(<"a" . "b" . "c"> @)", "(abc) loops");
    row(true, R"([true* . "b" . "a"] false)", "none");
    row(false, "AF state(q)", "a(a) pumps");
    row(false, "E F G state(r)", "abd stutters");
    row(false, "EF (state(q) & !EX state(r) & EX EX state(r))", "aab");
    row(false, "E (G F top(Z) & G !state(r))", "(abc) loops");
    row(false, "EG (state(p) & EF state(r))", "a(a) pumps");
}

void PushdownTemporalTest::showsThePath()
{
    QFETCH(bool, isMu);
    QFETCH(QString, formula);
    Problem problem(R"((p <Z>) p <Z> --> p <A Z> "a"  p <A> --> p <A A> "a"  p <A> --> q <> "b"  q <A> --> q <> "b"
                       q <Z> --> p <Z> "c"  q <Z> --> r <> "d")",
                    {isMu ? Logic::Mu : Logic::Ctl, formula.toStdString()});
    const explain::Claim claim{problem.formula.root(), *problem.space.initial()};
    explain::Referee& referee = *problem.outcome.referee;
    const std::optional<Path> path =
        isMu ? referee.play(claim, problem.budget) : referee.witness(claim, problem.budget);
    QTEST(path ? spelt(problem.space, *path) : "none", "path");
}

void PushdownTemporalTest::leavesOutTheMiddleOfALongLoop()
{
    Problem problem(doublingSystem(100) + "q <Z> --> q <P100 End Z>", {Logic::Ctl, "F G !top(End)"});
    QCOMPARE(problem.outcome.verdict, evidence::Verdict::Violated);
    const Path path =
        *problem.outcome.referee->witness({problem.formula.root(), *problem.space.initial()}, problem.budget);
    QCOMPARE(path.ending, Ending::Loops);
    QVERIFY(!path.omissions.empty());
    QVERIFY(replays(problem.space, path));
}

/// Were each tail of the word joined to its context anew, this would take minutes.
void PushdownTemporalTest::sharesTheContextsOfALongWord()
{
    constexpr int length = largeSize(100'000);
    Problem problem("(p <Z>) p <Z> --> p <" + QString("A ").repeated(length).toStdString() +
                        "Y> p <A> --> p <>  p <Y> --> q <Y>  q <Y> --> r <>",
                    {Logic::Ctl, "EF (top(Y) & !EF state(p))"});
    const Path path =
        *problem.outcome.referee->witness({problem.formula.root(), *problem.space.initial()}, problem.budget);
    QCOMPARE(problem.space.nameOf(path.end()), "q<Y>");
}

void PushdownTemporalTest::goesOnAfterAnInterruption()
{
    std::mt19937 random(5);
    for (std::uint32_t round = 0; round < support::scaled(100); ++round) {
        const RandomPushdown plain = randomPushdown(random, Growth::Infinite);
        Problem problem(plain.text(), randomFormula(random));
        const Board board(problem.formula, problem.budget);
        Solver solver(problem.space, board, Solver::Method::Cheapest, problem.budget);
        const Head start = headOf(problem.space, {*problem.space.initial(), board.equations().root});
        std::optional<Player> winner;
        for (std::uint64_t work = 1; !winner; work += 1 + work / 8)
            problem.budget.attempt(work, [&] { winner = solver.winnerFrom(start, problem.budget); });
        QVERIFY2((winner == Player::Even) == (problem.outcome.verdict == evidence::Verdict::Satisfied),
                 problem.description.c_str());
    }
}

/// With the variables ordered by control state, the claims have exponentially many nodes.
void PushdownTemporalTest::copesWithManyConjuncts()
{
    QString text =
        "(p <Z>) p <Z> --> p <A Z>  p <A> --> p <A A>  p <A> --> q <>  p <A> --> r <>  q <A> --> p <A>  r <A> --> p <A>"
        "  q <Z> --> p <Z>  r <Z> --> p <Z>";
    QString conjuncts = "true";
    for (int goal = 0; goal < 24; ++goal) {
        text += QString(" q <Z> --> g%1 <Z>  g%1 <Z> --> p <Z>").arg(goal);
        conjuncts += QString(" & EF state(g%1)").arg(goal);
    }
    const logic::PropertySource source{Logic::Ctl, "AG (" + conjuncts.toStdString() + ')'};
    QCOMPARE(Problem(text.toStdString(), source).outcome.verdict, evidence::Verdict::Satisfied);
    QCOMPARE(Problem(text.toStdString() + " r <A> --> r <B> r <B> --> r <B>", source).outcome.verdict,
             evidence::Verdict::Violated);
}

QTEST_APPLESS_MAIN(PushdownTemporalTest)
#include "pushdown_temporal_test.moc"
