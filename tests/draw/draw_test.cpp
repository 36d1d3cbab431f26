#include "core/memory.h"
#include "draw/draw.h"
#include "draw/isolate.h"
#include "draw/layers.h"
#include "draw/tree.h"
#include "figure/arrange.h"
#include "figure/drawing.h"
#include "figure/placing.h"
#include "figure/routing.h"
#include "figure/steps.h"
#include "figure/text.h"
#include "support/scale.h"

#include <QImage>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QTest>
#include <QXmlStreamReader>

#include <csignal>
#include <fstream>
#include <random>
#include <set>

using namespace espalier;
using evidence::Mark;
using evidence::Picture;
using evidence::Truth;
using figure::Direction;
using figure::Format;

namespace {

std::uint32_t addNode(Picture& picture, std::string label)
{
    const auto position = static_cast<std::uint32_t>(picture.nodes.size());
    picture.nodes.push_back({.key = static_cast<evidence::NodeKey>(position), .label = std::move(label)});
    return position;
}

std::uint32_t addChild(Picture& picture, std::uint32_t parent, std::string label)
{
    const std::uint32_t child = addNode(picture, std::move(label));
    picture.edges.push_back({.from = parent, .to = child});
    return child;
}

Picture word(std::uint32_t length)
{
    Picture picture;
    for (std::uint32_t last = addNode(picture, "a"); last + 1 < length;)
        last = addChild(picture, last, "b");
    return picture;
}

Picture graph(std::uint32_t size)
{
    Picture picture;
    picture.shape = evidence::Shape::Graph;
    while (picture.nodes.size() < size)
        addNode(picture, 'w' + std::to_string(picture.nodes.size()));
    return picture;
}

/// A path through all nodes, whose last step goes back to `loopStart`.
Picture lasso(std::uint32_t size, std::uint32_t loopStart)
{
    Picture picture = graph(size);
    for (std::uint32_t i = 0; i < size; ++i) {
        picture.edges.push_back({.from = i,
                                 .to = i + 1 < size ? i + 1 : loopStart,
                                 .label = "step",
                                 .emphasised = true,
                                 .inLoop = i >= loopStart});
        picture.trace.push_back(i);
    }
    return picture;
}

Picture tangle()
{
    Picture picture = graph(4);
    picture.nodes[0].isInitial = true;
    for (const auto& [from, to] : {std::pair(0U, 1U), {0, 1}, {1, 0}, {1, 1}, {1, 2}, {2, 3}, {3, 0}, {0, 2}, {3, 3}})
        picture.edges.push_back({from, to, "label" + std::to_string(picture.edges.size())});
    return picture;
}

Picture stacks()
{
    Picture picture = graph(7);
    for (std::uint32_t i = 0; i < 7; ++i) {
        picture.nodes[i].row = 3 - i / 2; // the first node is not in the first row
        picture.nodes[i].stack.assign(3 - i / 2, "A");
        picture.edges.push_back({i, (i + 1) % 7, "a"});
    }
    picture.edges.push_back({1, 0, "b"});
    return picture;
}

figure::Figure arranged(const Picture& picture)
{
    figure::Figure figure = figure::figureOf(picture);
    figure.arrangement = arrange(figure, {800, 500});
    return figure;
}

figure::Layout layoutOf(const figure::Figure& figure)
{
    Budget budget;
    return draw::layOut(figure, budget);
}

figure::Layout layoutOf(const Picture& picture)
{
    return layoutOf(arranged(picture));
}

/// What would make a graph hard to read. Empty if nothing does.
QStringList flawsOf(const figure::Figure& figure, const figure::Layout& layout)
{
    QStringList flaws;
    std::vector<figure::Box> boxes;
    boxes.reserve(figure.nodes.size() + figure.edges.size());
    for (const figure::Place& place : layout.nodes)
        boxes.push_back(place.box().grown(-4));
    for (std::size_t i = 0; i < figure.edges.size(); ++i) {
        const figure::Edge& edge = figure.edges[i];
        const figure::Route& route = layout.edges[i];
        if (std::abs(distanceFrom(layout.nodes[edge.to], route.tip)) > 3 ||
            std::abs(distanceFrom(layout.nodes[edge.from], route.curve.front())) > 3)
            flaws << QString("edge %1 misses an end").arg(i);
        for (const figure::Point point : pointsOf(route))
            if (std::ranges::any_of(layout.nodes,
                                    [&](const figure::Place& node) { return distanceFrom(node, point) < -2; }))
                flaws << QString("edge %1 runs through a node").arg(i);
        if (edge.hasLabel())
            boxes.push_back(figure::Box::around(route.label.value(), edge.labelSize).grown(-1));
    }
    for (std::size_t i = 0; i < boxes.size(); ++i)
        for (std::size_t j = 0; j < i; ++j)
            if (boxes[i].meets(boxes[j]))
                flaws << QString("boxes %1 and %2 overlap").arg(i).arg(j);
    return flaws;
}

QStringList textsOfSvg(const std::string& svg)
{
    QStringList texts;
    QXmlStreamReader reader(QByteArray::fromStdString(svg));
    while (!reader.atEnd())
        if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text")
            texts << reader.readElementText();
    return reader.hasError() ? QStringList{reader.errorString()} : texts;
}

std::string fileOf(const Picture& picture, Format format, double scale = 1)
{
    Budget budget;
    return draw::render(picture, {.format = format, .scale = scale}, budget).front();
}

QImage png(const Picture& picture, double scale)
{
    return QImage::fromData(QByteArray::fromStdString(fileOf(picture, Format::Png, scale)));
}

QRectF boxOf(const figure::Place& place)
{
    return {place.centre.x - place.size.width / 2, place.centre.y - place.size.height / 2, place.size.width,
            place.size.height};
}

} // namespace

class DrawTest : public QObject {
    Q_OBJECT

private slots:
    void labelsStayText_data()
    {
        QTest::addColumn<QString>("label");
        QTest::addColumn<QString>("inDot");
        QTest::addColumn<QString>("inTikz");
        // NOLINTBEGIN(modernize-raw-string-literal): moc cannot read raw strings with quotes or backslashes
        const auto row = [](const char* name, const char* label, const char* inDot, const char* inTikz) {
            QTest::newRow(name) << label << inDot << inTikz;
        };
        row("conjunction", "p /\\ q", "p /\\\\ q", "p\\ /\\textbackslash{}\\ q");
        row("escape for the name", "\\N", "\\\\N", "\\textbackslash{}N");
        row("trailing backslash", "a\\", "a\\\\", "a\\textbackslash{}");
        row("entity", "&lt;", "&amp;lt;", "\\&lt;");
        row("markup", "<b>\"x", "<b>\\\"x", "\\textless{}b\\textgreater{}{\\ttfamily\\char34}x");
        row("TeX", "}%$_#", "}%$_#", "$\\}$\\%$\\mathdollar$\\_\\#");
        row("accents of TeX", "^~", "^~", "{\\ttfamily\\char94}$\\sim$");
        row("Greek and logic", "∀θ", "∀θ", "$\\forall$$\\theta$");
        row("more Greek and logic", "Αέ⊨", "Αέ⊨", "A$\\acute\\varepsilon$$\\models$");
        row("Cyrillic, Chinese and Arabic", "Ж状س", "Ж状س", "\\other{Ж}{U+0416}\\other{状}{U+72B6}\\other{س}{U+0633}");
        row("beyond ASCII", "⊥é", "⊥é", "$\\bot$\\other{é}{U+00E9}");
        // NOLINTEND(modernize-raw-string-literal)
    }

    void labelsStayText()
    {
        QFETCH(QString, label);
        QFETCH(QString, inDot);
        Picture picture;
        addChild(picture, addNode(picture, label.toStdString()), "leaf");
        picture.edges.front().label = label.toStdString();

        QCOMPARE(textsOfSvg(fileOf(picture, Format::Svg)), QStringList({label, "leaf", label}));
        QFETCH(QString, inTikz);
        QCOMPARE(QString::fromStdString(fileOf(picture, Format::Tikz)).count('{' + inTikz + '}'), 2);
        QCOMPARE(QString::fromStdString(fileOf(picture, Format::Dot)).count("label=\"" + inDot + '"'), 2);
    }

    void tikzCompilesWithAnyCharacter()
    {
        if (support::isSanitized)
            QSKIP("The thread sanitizer aborts when QProcess starts a child.");
        if (QStandardPaths::findExecutable("pdflatex").isEmpty())
            QSKIP("pdfLaTeX is not installed.");
        Picture picture = word(1);
        // ASCII, Greek and Cyrillic, subscripts, arrows and mathematical signs, shapes, ideographs
        for (const auto& [first, last] : {std::pair(0x20, 0x80),
                                          {0x380, 0x420},
                                          {0x2080, 0x20A0},
                                          {0x21D0, 0x22F0},
                                          {0x25A0, 0x2600},
                                          {0x4E00, 0x4E20}}) {
            for (int character = first; character < last; character += 32) {
                QString label;
                while (label.size() < 32)
                    label += QChar(character + static_cast<int>(label.size()));
                addChild(picture, 0, label.toStdString());
            }
        }
        const QTemporaryDir folder;
        std::ofstream(folder.filePath("picture.tex").toStdString()) << fileOf(picture, Format::Tikz);
        QProcess tex;
        tex.setWorkingDirectory(folder.path());
        tex.start("pdflatex", {"-halt-on-error", "-interaction=nonstopmode", "-draftmode", "picture.tex"});
        QVERIFY2(tex.waitForFinished(-1) && tex.exitCode() == 0, tex.readAllStandardOutput().right(600));
    }

    void makesRoomForWideLetters()
    {
        // As DejaVu Sans has them.
        QCOMPARE(figure::widthOf("Wi", 100), 99 + 28);
        QCOMPARE(figure::widthOf("Щг", 100), 109 + 53);
        QCOMPARE(figure::widthOf("ωι", 100), 84 + 34);
    }

    void shortensLongLabels()
    {
        Picture picture;
        addNode(picture, QString("é").repeated(20000).toStdString());
        QCOMPARE(textsOfSvg(fileOf(picture, Format::Svg)), QStringList{QString("é").repeated(40) + "…"});
    }

    void keepsChildrenInArgumentOrder()
    {
        Picture picture = word(1);
        for (const char* label : {"1", "2", "3", "4"})
            addNode(picture, label);
        const std::vector<std::uint32_t> children{3, 1, 4, 2};
        for (const std::uint32_t child : children)
            picture.edges.push_back({.from = 0, .to = child});
        addChild(picture, addChild(picture, 4, "deep"), "deeper");

        for (const Direction direction : {Direction::Down, Direction::Right}) {
            figure::Figure figure = figure::figureOf(picture);
            figure.arrangement = {.direction = direction};
            const figure::Layout layout = layoutOf(figure);
            QVERIFY(std::ranges::is_sorted(children, {}, [&](std::uint32_t child) {
                return direction == Direction::Down ? layout.nodes[child].centre.x : layout.nodes[child].centre.y;
            }));
        }
    }

    void wrapsALongWordLikeText()
    {
        const figure::Layout layout = layoutOf(word(600));
        const figure::Size size = drawingOf(arranged(word(600)), layout).frame.size();
        QVERIFY(size.width < 3 * size.height && size.height < 3 * size.width);
        for (std::size_t i = 1; i < layout.nodes.size(); ++i) {
            const QRectF before = boxOf(layout.nodes[i - 1]);
            const QRectF box = boxOf(layout.nodes[i]);
            QVERIFY(box.left() > before.right() || box.top() > before.bottom());
            QVERIFY(qAbs(layout.edges[i - 1].tip.x - box.left()) < 2);
        }
    }

    void keepsALoopInOneRow()
    {
        Picture picture = word(30);
        picture.edges.push_back({.from = 29, .to = 14, .loopsBack = true});
        const figure::Layout layout = layoutOf(picture);
        QVERIFY(layout.nodes[14].centre.y > layout.nodes[0].centre.y);
        for (std::size_t i = 15; i < 30; ++i)
            QVERIFY(layout.nodes[i].centre.x > layout.nodes[i - 1].centre.x);
    }

    void givesTheSameBytesEachTime()
    {
        for (const Format format : {Format::Dot, Format::Svg, Format::Tikz})
            QVERIFY(fileOf(word(30), format) == fileOf(word(30), format));
        QVERIFY(fileOf(word(30), Format::Pdf).starts_with("%PDF"));
    }

    void scalesPng()
    {
        const QImage plain = png(word(30), 1);
        QVERIFY(!plain.isNull());
        QCOMPARE(plain.pixelColor(0, 0), QColor(Qt::white));
        QVERIFY(!plain.allGray());
        QCOMPARE(png(word(30), 2).size(), plain.size() * 2);
        QVERIFY_THROWS_EXCEPTION(figure::DrawError, png(word(30), 100));
    }

    void marksDifferWithoutColour()
    {
        std::set<std::tuple<figure::Outline, figure::Stroke, std::string, std::string>> looks;
        const auto isNew = [&](Mark mark, Truth truth) {
            const figure::Look look =
                figure::lookOf({.name = "", .label = "", .mark = mark, .truth = truth}, evidence::Shape::Tree);
            return looks.emplace(look.outline, look.pen.stroke, look.sign, look.word).second;
        };
        for (const Mark mark : IdRange<Mark>(0, indexOf(Mark::Junction) + 1))
            QVERIFY(mark == Mark::Initial || isNew(mark, Truth::Unmarked)); // that one has an arrow
        QVERIFY(isNew(Mark::Plain, Truth::True) && isNew(Mark::Plain, Truth::False));
    }

    void writesAllThatAGraphSays()
    {
        Picture picture = lasso(2, 0);
        picture.nodes[0].state = "p, q";
        picture.nodes[0].truth = Truth::True;
        picture.nodes[1].truth = Truth::False;
        picture.nodes[1].stack = {"A", "Z"};
        picture.edges[0].tag = "Q";
        QCOMPARE(textsOfSvg(fileOf(picture, Format::Svg)).join('|'), "w0|p, q|true|w1|A|Z|false|step|Q|step|loop");
        QCOMPARE(figure::spellSteps(picture), "loop:\nw0 --step--> w1 [Q]\nw1 --step--> w0\n");

        const figure::Figure figure = arranged(picture);
        Budget budget;
        const std::string grey =
            draw::render(figure, {layoutOf(figure), Format::Png, 1, figure::Palette::Grey}, budget);
        QVERIFY(QImage::fromData(QByteArray::fromStdString(grey)).allGray());
    }

    void findsTheLoopOfALasso()
    {
        Picture late = lasso(2, 0);
        late.trace = {0, 1, 0};
        QCOMPARE(figure::spellSteps(late), "w0 --step--> w1\nloop:\nw1 --step--> w0\nw0 --step--> w1\n");

        // The last step repeats on a stack that grows, and happens to end where the path began.
        Picture pumping = lasso(2, 0);
        pumping.edges[0].inLoop = false;
        QCOMPARE(arranged(pumping).edges[1].tags, std::vector<std::string>{"and so on"});
    }

    void replacesWhatIsNotText()
    {
        Picture picture;
        addNode(picture, "a\xFF\x01\xED\xA0\x80\xC3");
        QCOMPARE(textsOfSvg(fileOf(picture, Format::Svg)), QStringList{"a\uFFFD \uFFFD\uFFFD"});
    }

    void keepsGraphsReadable_data()
    {
        QTest::addColumn<QStringList>("flaws");
        const auto row = [](const char* name, const Picture& picture) {
            QTest::newRow(name) << flawsOf(arranged(picture), layoutOf(picture));
        };
        row("loops and parallel edges", tangle());
        row("rows", stacks());
        row("a short loop after a long path", lasso(40, 36));
        row("a loop across rows", lasso(40, 3));
        row("no edges", graph(30));
        Picture apart = lasso(20, 17);
        addChild(apart, addNode(apart, "far"), "away");
        row("a path and an island", apart);

        const figure::Figure figure = arranged(tangle());
        const figure::Pins inLine{{"w0", {0, 0}}, {"w1", {170, 0}}, {"w2", {340, 0}}, {"w3", {170, 170}}};
        QTest::newRow("pinned in line") << flawsOf(figure, carryOver(figure, {}, {}, inLine));
    }

    void keepsGraphsReadable()
    {
        QFETCH(QStringList, flaws);
        QCOMPARE(flaws.join(", "), "");
    }

    void fillsTheRoomWithALongTrace()
    {
        const figure::Size size = drawingOf(arranged(lasso(40, 3)), layoutOf(lasso(40, 3))).frame.size();
        QVERIFY2(size.width < 1000 && size.height < 600,
                 qPrintable(QString("%1 by %2").arg(size.width).arg(size.height)));
    }

    void ordersRowsByStackHeight()
    {
        const figure::Layout layout = layoutOf(stacks());
        for (std::size_t i = 1; i < 7; ++i)
            QVERIFY(i % 2 == 1 ? layout.nodes[i].centre.y == layout.nodes[i - 1].centre.y
                               : layout.nodes[i].centre.y < layout.nodes[i - 1].centre.y);
    }

    void bundlesManyParallelEdges()
    {
        Picture picture = graph(2);
        for (const char* label : {"a", "b", "c", "d"})
            picture.edges.push_back({0, 1, label});
        picture.trace = {2};
        figure::bundleEdges(picture);
        QCOMPARE(picture.edges.size(), 2);
        QCOMPARE(picture.edges[0].label + '|' + picture.edges[picture.trace[0]].label, "a\nb\nd|c");
    }

    void anEditMovesNoOtherNode()
    {
        const figure::Figure before = arranged(tangle());
        const figure::Layout old = layoutOf(before);
        Picture picture = tangle();
        addChild(picture, 2, "new");
        picture.nodes[0].state = "p";
        const figure::Figure figure = arranged(picture);
        QVERIFY(resembles(figure, before, {}, 1) && !resembles(figure, before, {}, 0));
        const figure::Layout layout = carryOver(figure, before, old, {});
        for (std::size_t i = 0; i < old.nodes.size(); ++i)
            QVERIFY(layout.nodes[i].centre == old.nodes[i].centre);
        QCOMPARE(flawsOf(figure, layout).join(", "), "");

        picture = tangle();
        picture.nodes[1].label = "v1";
        QVERIFY(carryOver(arranged(picture), before, old, {}).nodes[1].centre == old.nodes[1].centre);
    }

    void truthChangesNoSize()
    {
        Picture picture = tangle();
        picture.nodes[0].truth = Truth::True;
        const figure::Figure before = arranged(picture);
        picture.nodes[0].truth = picture.nodes[1].truth = Truth::False;
        QVERIFY(hasSameGeometry(arranged(picture), before));
    }

    void drawsEachStepInOneFrame()
    {
        const Picture picture = lasso(3, 1);
        const figure::Figure whole = arranged(picture);
        const figure::Layout layout = layoutOf(whole);
        const std::vector<figure::Step> steps = figure::stepsOf(picture);
        QCOMPARE(steps.size(), 4);
        for (std::size_t step = 0; step < steps.size(); ++step) {
            const figure::Figure figure = figureAt(whole, steps, step);
            QVERIFY(std::cmp_equal(std::ranges::count(figure.edges, true, &figure::Edge::emphasised), step));
            QCOMPARE(figure.nodes[steps[step].node].presence, figure::Presence::Current);
            QVERIFY(drawingOf(figure, layout).frame.low == drawingOf(whole, layout).frame.low);
        }
    }

    void laysOutAGraphThatDefeatsDot()
    {
        Picture picture = word(400);
        picture.shape = evidence::Shape::Graph;
        std::minstd_rand random(1);
        const auto anyNode = [&] { return static_cast<std::uint32_t>(random() % 400); };
        for (int i = 0; i < 600; ++i)
            picture.edges.push_back({.from = anyNode(), .to = anyNode(), .label = "a"});
        QCOMPARE(layoutOf(picture).edges.size(), picture.edges.size());
    }

    void countsTheLayersThatEdgesPass()
    {
        QCOMPARE(draw::passedLayers(arranged(word(30))), 0U);
        QCOMPARE(draw::passedLayers(arranged(lasso(30, 9))), 19U);
        QCOMPARE(draw::passedLayers(arranged(tangle())), 3U);
    }

    void keepsALargeTreeTidy()
    {
        std::minstd_rand random(1);
        Picture picture = graph(1);
        for (std::uint32_t node = 1; node < 260; ++node) {
            addChild(picture, static_cast<std::uint32_t>(random() % node), std::string(1 + random() % 9, 'x'));
            picture.nodes.back().state = random() % 4 == 0 ? "q" : "";
            picture.edges.back().label = std::string(random() % 7, 'a');
        }
        for (const Direction direction : {Direction::Down, Direction::Right}) {
            figure::Figure figure = figure::figureOf(picture);
            figure.arrangement = {.direction = direction};
            const figure::Layout layout = draw::layOutTree(figure).value();
            QCOMPARE(flawsOf(figure, layout).join(", "), "");
            std::map<std::uint32_t, double> lastChild;
            for (const figure::Edge& edge : figure.edges) {
                const figure::Point centre = layout.nodes[edge.to].centre;
                const double across = direction == Direction::Down ? centre.x : centre.y;
                QVERIFY(!lastChild.contains(edge.from) || lastChild[edge.from] < across);
                lastChild[edge.from] = across;
            }
        }
        QVERIFY(!draw::layOutTree(arranged(tangle())));
    }

    void saysHowAChildEnded()
    {
        const auto endOf = [](const std::function<std::string()>& job) -> QString {
            try {
                Budget budget;
                return QString::fromStdString(draw::isolate(job, 1, budget));
            } catch (const draw::JobFailed& failed) {
                return QString("try another: ") + failed.what();
            } catch (const figure::DrawError& error) {
                return error.what();
            }
        };
        QCOMPARE(endOf([] { return "done"; }), "done");
        QCOMPARE(endOf([] { return std::to_string(std::raise(SIGKILL)); }),
                 "The layout process was killed by signal 9.");
        QCOMPARE(endOf([] { return std::to_string(std::raise(SIGPROF)); }), "try another: Graphviz took too long.");
        QCOMPARE(endOf([]() -> std::string { std::_Exit(1); }), "try another: Graphviz failed.");
        QCOMPARE(endOf([]() -> std::string { throw figure::DrawError("No."); }), "try another: No.");
        std::signal(SIGCHLD, SIG_IGN);
        QCOMPARE(endOf([]() -> std::string { std::_Exit(1); }), "try another: Graphviz failed.");
    }

    void countsTheMemoryOfAChild()
    {
        const auto grow = [] {
            std::vector<std::string> blocks;
            while (blocks.size() < 2000)
                blocks.emplace_back(1 << 20, 'x');
            return blocks.back();
        };
        Budget budget({.memoryBytes = residentMemory() + (std::size_t{64} << 20)});
        QVERIFY_THROWS_EXCEPTION(BudgetExhausted, (void)draw::isolate(grow, 60, budget));
    }

    void keepsARequestWithinItsMemory()
    {
        const figure::Figure figure = arranged(word(30));
        figure::Request request{figure, figure::Rendering{layoutOf(figure), Format::Png},
                                residentMemory() + (std::size_t{200} << 20)};
        QVERIFY(!draw::answer(encode(request)).empty());
        request.rendering->scale = 24;
        try {
            std::ignore = draw::answer(encode(request));
            QFAIL("It was drawn.");
        } catch (const figure::DrawError& error) {
            QCOMPARE(error.what(), "Drawing it needs more memory than the limit leaves.");
        }
    }

    void refusesADamagedRequest()
    {
        const std::string request = figure::encode(figure::Request{figure::figureOf(word(3))});
        QVERIFY(!draw::answer(request).empty());
        QVERIFY_THROWS_EXCEPTION(figure::DrawError, (void)draw::answer(request.substr(0, request.size() / 2)));
    }
};

QTEST_APPLESS_MAIN(DrawTest)
#include "draw_test.moc"
