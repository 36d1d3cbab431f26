#include "asker.h"

#include "ui/model/kinds.h"
#include "ui/picture/overview.h"
#include "ui/picture/picture_pane.h"

#include <QCheckBox>
#include <QClipboard>
#include <QMenu>
#include <QMimeData>
#include <QPushButton>
#include <QSignalSpy>

using namespace espalier;
using namespace espalier::ui;

namespace {

constexpr const char* fan = "<hl-kripke-struct>\n  <world label='w1'/> <!-- the hub -->\n  <world label='w2'/>\n"
                            "  <world label='w3'/>\n  <modality label='r'>\n"
                            "    <acc-pair from-world-label='w1' to-world-label='w2'/>\n"
                            "    <acc-pair from-world-label='w1' to-world-label='w3'/>\n  </modality>\n"
                            "  <prop-sym label='p' truth-assignments='w2'/>\n</hl-kripke-struct>\n";

QByteArray ring(int size)
{
    QByteArray text = QString("des (0, %1, %1)\n").arg(size).toUtf8();
    for (int state = 0; state < size; ++state)
        text += QString("(%1, %2, %3)\n").arg(state).arg(state % 2 ? "tock" : "tick").arg((state + 1) % size).toUtf8();
    return text;
}

/// Someone who points at the view that is on show.
class Pointer : public Asker {
public:
    void open(const QString& name, const QByteArray& bytes, const QString& view = "Graph",
              const QString& keys = "Ctrl+2")
    {
        openModel(name, bytes);
        AWAIT(isIdle() && reads("status").startsWith("0 errors"));
        press(keys);
        view_ = view;
        AWAIT(isIdle() && find<Canvas>(view + " picture"));
    }
    void check(const QString& formula)
    {
        writeFormula(formula);
        press("F5");
        view_ = "Evidence";
        AWAIT(isSettled());
    }

    Canvas& picture() const { return canvas(view_); }
    bool isSettled() const { return sees(view_); }
    QString text() const { return QString::fromStdString(*model().text()); }
    QRectF boxOf(const char* node) const { return picture().boxOnScreen(picture().scene()->find(node).value()); }
    QPoint at(const char* node) const { return boxOf(node).center().toPoint(); }
    QPoint rimOf(const char* node) const { return {static_cast<int>(boxOf(node).right()), at(node).y()}; }
    QPoint labelOf(std::size_t edge) const
    {
        return picture().viewport().toWidget(*picture().scene()->layout.edges[edge].label).toPoint();
    }
    QString selected() const
    {
        return picture().selectedNode() ? QString::fromStdString(picture().selectedNode()->label) : "";
    }
    QString sentence() const { return the<QTreeView>("Why").currentIndex().data().toString(); }

    /// Each node with its marks, then each edge, once the picture has caught up.
    QString drawn() const
    {
        if (!waitUntil([&] { return isSettled(); }))
            return "no picture";
        const evidence::Picture& shown = picture().scene()->picture;
        QStringList parts;
        for (const evidence::Node& node : shown.nodes)
            parts << QString::fromStdString((node.isInitial ? ">" : "") + node.label +
                                            (node.state.empty() ? "" : ':' + node.state));
        for (const evidence::Edge& edge : shown.edges)
            parts << QString::fromStdString(shown.nodes[edge.from].label + '-' + edge.label + '-' +
                                            shown.nodes[edge.to].label);
        return parts.join(' ');
    }

    void clickAt(QPoint point) const { QTest::mouseClick(&picture(), Qt::LeftButton, {}, point); }
    void doubleClick(QPoint point) const { QTest::mouseDClick(&picture(), Qt::LeftButton, {}, point); }
    void drag(QPoint from, QPoint to) const
    {
        QTest::mousePress(&picture(), Qt::LeftButton, {}, from);
        QTest::mouseMove(&picture(), (from + to) / 2);
        QTest::mouseMove(&picture(), to);
        QTest::mouseRelease(&picture(), Qt::LeftButton, {}, to);
    }
    /// Into the field that a gesture has opened. Without a name, its suggestion stands.
    void answer(const QString& name = {}) const
    {
        auto& field = the<QLineEdit>("nameField");
        QTest::keyClicks(&field, name);
        QTest::keyClick(&field, Qt::Key_Return);
        returnToWindow();
    }
    void chooseInMenu(const QStringList& entries) const
    {
        press("Shift+F10");
        for (const QString& entry : entries) {
            auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
            QVERIFY(menu);
            const auto isThere = [&] {
                return menu->activeAction() && menu->activeAction()->text().remove('&').startsWith(entry);
            };
            for (qsizetype passed = 0; passed < menu->actions().size() && !isThere(); ++passed)
                QTest::keyClick(menu, Qt::Key_Down);
            QVERIFY2(isThere(), qPrintable(entry));
            QTest::keyClick(menu, Qt::Key_Return);
        }
        returnToWindow();
    }

private:
    QString view_;
};

} // namespace

class PictureTest : public QObject {
    Q_OBJECT

private slots:
    void finiteModelsAreLinkedToTheirText_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QByteArray>("node");
        QTest::addColumn<QByteArray>("secondEdge");
        QTest::newRow("Kripke structure") << "fan.xml" << QByteArray(fan) << QByteArray("w2")
                                          << QByteArray("<acc-pair from-world-label='w1' to-world-label='w3'/>");
        QTest::newRow("transition system")
            << "ring.aut"
            << "\uFEFF" + ring(3).replace("\n", "\r\n") << QByteArray("2") << QByteArray("(1, tock, 2)");
    }

    void finiteModelsAreLinkedToTheirText()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, text);
        QFETCH(QByteArray, node);
        QFETCH(QByteArray, secondEdge);
        Pointer user;
        user.open(name, text);
        const QString editor = describe(model::kindOf(name.toStdString())).paneTitle;
        user.clickAt(user.at(node));
        AWAIT(user.isIdle());
        QCOMPARE(user.marked(Editor::LinkedName, editor), node);
        user.clickAt(user.labelOf(1));
        QCOMPARE(user.marked(Editor::LinkedStretch, editor), secondEdge);
        user.saveScreenshot("linked-" + name.right(3));

        user.clickOnText(editor, name.endsWith("xml") ? "w3'/>" : "2, tick");
        AWAIT(user.picture().highlighted().size() == 1);
        QCOMPARE(user.picture().scene()->picture.nodes[user.picture().highlighted()[0]].label,
                 name.endsWith("xml") ? "w3" : "2");
    }

    void initTestCase() { applyTheme(); }

    void freshEvidenceDoesNotScrollTheTypistAway()
    {
        Pointer user;
        user.open("ring.aut", ring(2) + QByteArray(200, '\n'));
        user.check("[true] false");
        auto& editor = user.the<Editor>(describe(model::FileKind::Aldebaran).paneTitle);
        const auto firstLine = [&] { return send(editor, Sci::SCI_GETFIRSTVISIBLELINE); };
        editor.setFocus();
        user.press("Ctrl+End");
        user.type(" ");
        AWAIT(user.isSettled() && user.picture().scene()->text == user.model().text());
        QVERIFY(!user.marked(Editor::LinkedName, editor.accessibleName()).isEmpty());
        QVERIFY(firstLine() > 100);
        user.press("F5");
        AWAIT(firstLine() < 3);
    }

    void drawsByPointing()
    {
        Pointer user;
        const QByteArray empty = "<hl-kripke-struct>\r\n</hl-kripke-struct>\r\n";
        user.open("a.xml", empty);
        user.doubleClick({100, 100});
        user.answer();
        QCOMPARE(user.drawn(), "w1");
        QCOMPARE(user.at("w1"), QPoint(100, 100));
        user.drag(user.rimOf("w1"), {300, 200});
        user.answer("next");
        QCOMPARE(user.drawn(), "w1 w2 w1-next-w2");
        QCOMPARE(user.at("w2"), QPoint(300, 200));
        user.drag(user.rimOf("w2"), user.at("w2"));
        user.answer();
        QCOMPARE(user.drawn(), "w1 w2 w1-next-w2 w2-next-w2");

        user.drag(user.at("w2"), {350, 150});
        user.doubleClick({350, 150});
        user.answer("w1");
        QVERIFY2(user.reads("problem").contains("world 'w1' already"), qPrintable(user.reads("problem")));
        user.answer("<end>");
        QCOMPARE(user.drawn(), "w1 <end> w1-next-<end> <end>-next-<end>");
        QCOMPARE(user.at("<end>"), QPoint(350, 150));
        QCOMPARE(user.at("w1"), QPoint(100, 100));
        user.saveScreenshot("drawn");

        user.clickAt(user.labelOf(0));
        user.press("Del");
        QCOMPARE(user.drawn(), "w1 <end> <end>-next-<end>");
        for (int gesture = 0; gesture < 6; ++gesture)
            user.press("Ctrl+Z");
        QCOMPARE(user.text(), empty);
    }

    void movingAndUnpinningAreUndone()
    {
        Pointer user;
        user.open("a.xml", fan);
        AWAIT(user.isSettled());
        const QPoint loose = user.at("w2");
        const QPoint moved = loose + QPoint(90, 40);
        const auto isAt = [&](QPoint place) {
            return user.isSettled() && (user.at("w2") - place).manhattanLength() <= 2;
        };
        user.drag(loose, moved);
        AWAIT(isAt(moved) && user.hasUnsavedChanges());
        user.clickAt(user.at("w3"));
        user.press("Del");
        QCOMPARE(user.drawn(), "w1 w2:p w1-r-w2");

        user.press("Ctrl+Z");
        QCOMPARE(user.text(), fan);
        AWAIT(isAt(moved));
        user.press("Ctrl+Z");
        AWAIT(isAt(loose) && !user.hasUnsavedChanges());
        user.press("Ctrl+Y");
        AWAIT(isAt(moved) && user.hasUnsavedChanges());
        user.chooseInMenu({"Unpin All"});
        AWAIT(user.isSettled() && !user.hasUnsavedChanges());
        user.press("Ctrl+Z");
        QVERIFY(user.hasUnsavedChanges());
        QCOMPARE(user.text(), fan);
    }

    void whatUnfoldsAtTheEdgeComesIntoView()
    {
        Pointer user;
        user.open("a.hrs", "%BEGING\nS = a S S.\n%ENDG\n", "Value tree");
        AWAIT(user.isSettled());
        Canvas& canvas = user.picture();
        const SharedScene before = canvas.scene();
        const evidence::NodeKey key =
            std::ranges::find(before->picture.nodes, evidence::Folding::Folded, &evidence::Node::folding)->key;
        const QPoint corner = canvas.rect().bottomRight() - QPoint(canvas.width() / 2, 24);
        const QPoint shift = corner - canvas.boxOnScreen(*before->find(key)).center().toPoint();
        user.drag({2, 2}, QPoint(2, 2) + shift + QPoint(100, 0));
        user.clickAt(canvas.boxOnScreen(*before->find(key)).center().toPoint());
        AWAIT(user.isSettled() && canvas.scene()->picture.nodes.size() > before->picture.nodes.size());
        for (const evidence::Edge& edge : canvas.scene()->picture.edges)
            if (edge.from == canvas.scene()->find(key))
                for (const std::uint32_t node : {edge.from, edge.to})
                    QVERIFY(QRectF(canvas.rect()).contains(canvas.boxOnScreen(node)));
        user.saveScreenshot("unfolded-at-the-edge");
    }

    void gesturesKeepAWindowsFileAsItIs_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("view");
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("target");
        QTest::addColumn<QString>("label");
        QTest::newRow("Kripke") << "a.xml" << QByteArray(fan) << "Graph"
                                << "Ctrl+2"
                                << "w9"
                                << "added";
        QTest::newRow("Aldebaran") << "a.aut" << ring(3) << "Graph"
                                   << "Ctrl+2"
                                   << "2"
                                   << "added";
        QTest::newRow("pushdown") << "a.pds" << contentsOf(":/new.pds") << "Control"
                                  << "Ctrl+4"
                                  << "q1"
                                  << "Z -> Z \"added\"";
        QTest::newRow("automaton") << "a.hrs"
                                   << QByteArray(
                                          "%BEGING\nS = a (added e).\n%ENDG\n%BEGINA\nq0 a -> q0.\nq0 e -> .\n%ENDA\n")
                                   << "Automaton"
                                   << "Ctrl+3"
                                   << "q0"
                                   << "added";
    }

    void gesturesKeepAWindowsFileAsItIs()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, bytes);
        QFETCH(QString, view);
        QFETCH(QString, keys);
        QFETCH(QString, target);
        QFETCH(QString, label);
        const auto fromWindows = [](QByteArray text) { return "\xEF\xBB\xBF" + text.replace("\n", "\r\n"); };
        const auto savedAfterAnEdge = [&](const QByteArray& start) {
            Pointer user;
            user.open(name, start, view, keys);
            std::ignore = user.drawn();
            user.press("Home");
            user.press("E");
            user.answer(target);
            user.answer(label);
            std::ignore = user.drawn();
            user.press("Ctrl+S");
            std::ignore = waitUntil([&] { return !user.hasUnsavedChanges(); });
            return contentsOf(user.path(name));
        };
        const QByteArray plain = savedAfterAnEdge(bytes);
        QCOMPARE(plain.count("added"), bytes.count("added") + 1);
        QCOMPARE(savedAfterAnEdge(fromWindows(bytes)), fromWindows(plain));
    }

    void drawsByKeys()
    {
        Pointer user;
        user.open("a.xml", fan);
        QCOMPARE(user.drawn(), "w1 w2:p w3 w1-r-w2 w1-r-w3");
        const figure::Point hub = user.picture().scene()->layout.nodes[0].centre;
        user.press("N");
        user.answer();
        AWAIT(user.isSettled() && user.selected() == "w4");
        user.press("E");
        user.answer("w1");
        user.answer("s");
        AWAIT(user.isSettled());
        user.press("P");
        user.answer("q");
        AWAIT(user.isSettled());
        user.chooseInMenu({"Propositions", "p"});
        AWAIT(user.isSettled());
        user.chooseInMenu({"Nominals", "New"});
        user.answer("i");
        QCOMPARE(user.drawn(), "w1 w2:p w3 w4:p, q, i w1-r-w2 w1-r-w3 w4-s-w1");
        QVERIFY(user.picture().scene()->layout.nodes[0].centre == hub);

        user.press("Home");
        user.chooseInMenu({"Edges", "r to w3", "Delete"});
        QCOMPARE(user.drawn(), "w1 w2:p w3 w4:p, q, i w1-r-w2 w4-s-w1");
        user.press("Ctrl+Up");
        user.press("F9");
        AWAIT(user.isSettled());
        QCOMPARE(user.picture().scene()->layout.nodes[0].centre.y, std::round(hub.y - 20));
        user.press("Home");
        user.press("Del");
        QCOMPARE(user.drawn(), "w2:p w3 w4:p, q, i");
        QVERIFY(user.text().contains("<!-- the hub -->"));
    }

    void editsATransitionSystem()
    {
        Pointer user;
        user.open("a.aut", ring(3));
        user.press("N");
        AWAIT(user.isSettled() && user.selected() == "3");
        user.chooseInMenu({"Make Initial"});
        AWAIT(user.isSettled());
        user.clickAt(user.at("1"));
        user.press("Del");
        QCOMPARE(user.text(), "des (1, 1, 3)\n(2, tick, 0)\n");

        user.clickOnText("Transition system", "des");
        user.type("?");
        AWAIT(user.reads("status").startsWith("1 error") && user.isIdle());
        user.doubleClick({30, 30});
        QCOMPARE(user.text(), "?des (1, 1, 3)\n(2, tick, 0)\n");
    }

    void aLabelThatIsOnlyLookedAtStays_data()
    {
        QTest::addColumn<QByteArray>("label");
        QTest::newRow("outer blanks") << QByteArray(" a ");
        QTest::newRow("long") << QByteArray(40'000, 'x');
    }

    void aLabelThatIsOnlyLookedAtStays()
    {
        QFETCH(QByteArray, label);
        Pointer user;
        user.open("a.aut", "des (0, 1, 2)\n(0, \"" + label + "\", 1)\n");
        user.doubleClick(user.labelOf(0));
        user.answer();
        QVERIFY(!user.model().isModified());
    }

    void aNewDepthIsLaidOutOnce()
    {
        Pointer user;
        user.open("a.aut", ring(1000));
        const QSignalSpy scenes(&user.window().findChild<PicturePane*>()->exploration(), &Exploration::changed);
        user.fillIn(user.the("Depth"), "5");
        AWAIT(!scenes.isEmpty() && user.isIdle());
        QCOMPARE(scenes.size(), 1);
    }

    void aNewStateWaitsForItsFirstRule()
    {
        Pointer user;
        const QByteArray start = "(q0 <Z>)\nq0 <Z> --> q0 <A Z> \"a\"\n";
        user.open("a.pds", start, "Control", "Ctrl+4");
        user.doubleClick({520, 60});
        user.answer("done");
        QCOMPARE(user.drawn(), ">q0 done q0-Z → A Z \"a\"-q0");
        QCOMPARE(user.text(), start);
        user.drag(user.rimOf("q0"), user.at("done"));
        user.answer("A");
        QVERIFY(user.reads("problem").contains("TOP -> PUSHED"));
        user.answer("A ->");
        QCOMPARE(user.text(), start + "q0 <A> --> done <>\n");
        QVERIFY(user.drawn().endsWith("q0-A → ε-done"));
        user.saveScreenshot("control");
    }

    void editsAWordAutomaton()
    {
        Pointer user;
        user.open("a.hrs", "%BEGING\nS = a (b e).\n%ENDG\n%BEGINA\nq0 a -> q0.\n%ENDA\n", "Automaton", "Ctrl+3");
        user.drag(user.rimOf("q0"), {40, 40});
        user.answer("b");
        AWAIT(user.isSettled() && user.selected() == "q1");
        user.chooseInMenu({"Accepts", "e"});
        QVERIFY2(user.text().endsWith("q0 a -> q0.\nq0 b -> q1.\nq1 e -> .\n%ENDA\n"), qPrintable(user.text()));
    }

    void whyFollowsTheNodeAndPlaysTheGame()
    {
        Pointer user;
        user.open("a.xml", fan);
        user.check("<r>(!p & p)");
        const SharedScene before = user.picture().scene();
        user.clickAt(user.at("w1"));
        AWAIT(user.isSettled() && user.picture().scene() != before);
        QVERIFY(user.picture().scene()->layout.nodes == before->layout.nodes);
        QVERIFY2(user.sentence().contains("w1"), qPrintable(user.sentence()));
        user.saveScreenshot("game");

        const auto& why = user.the<QTreeView>("Why");
        const QModelIndex move = why.indexAt(user.the<QPushButton>("Play").geometry().center());
        const QString words = move.data().toString();
        QCOMPARE(why.model()->rowCount(move), 0);
        user.click("Play");
        AWAIT(user.isSettled());
        QCOMPARE(user.sentence(), words);
        QVERIFY(why.model()->rowCount(why.currentIndex()) > 0 && why.isExpanded(why.currentIndex()));
    }

    void followsFiltersAndCopiesATrace()
    {
        Pointer user;
        user.open("a.aut", ring(3));
        user.check("['tick' . 'tock' . 'tick' . 'tick'] false");
        user.press("Ctrl+1");
        user.press("Home");
        AWAIT(user.isSettled());
        QString visited;
        for (int step = 0; step < 5; ++step) {
            user.press("Alt+Right");
            visited += user.selected();
        }
        QCOMPARE(visited, "12011");
        QVERIFY2(user.sentence().contains('4'), qPrintable(user.sentence()));
        user.chooseInMenu({"Copy Steps"});
        QCOMPARE(QApplication::clipboard()->text(), "0 --tick--> 1\n1 --tock--> 2\n2 --tick--> 0\n0 --tick--> 1\n");

        const std::size_t sentences = user.picture().scene()->picture.reasons.size();
        user.fillIn(user.the("Filter the steps"), "tock");
        AWAIT(user.isSettled());
        QCOMPARE(user.picture().scene()->picture.reasons.size(), sentences - 3);

        user.press("Ctrl+E");
        user.type("slide");
        user.the<QCheckBox>("One figure for each step").click();
        user.the<QCheckBox>("Grey for print").click();
        user.saveScreenshot("export-steps");
        user.press("Return");
        AWAIT(user.reads("activity").endsWith("slide-5.png"));
        const QImage first(user.path("slide-1.png"));
        const QImage last(user.path("slide-5.png"));
        QVERIFY(first.size() == last.size() && first != last && last.allGray());
    }

    void findsWhatIsNotOnShow()
    {
        Pointer user;
        user.open("a.aut", ring(1000));
        QVERIFY(!user.picture().scene()->find("777") && !user.find<Overview>("Overview"));
        user.press("Ctrl+F");
        user.type("777");
        user.press("Return");
        AWAIT(user.isSettled() && user.selected() == "777");
        user.press("Esc");
        QVERIFY(user.picture().hasFocus());

        for (int times = 0; times < 6; ++times)
            user.press("Ctrl++");
        const QPoint before = user.at("0");
        QTest::mouseClick(&user.the<Overview>("Overview"), Qt::LeftButton, {}, {2, 2});
        QVERIFY(user.at("0") != before);
    }

    void presentsOnTheFullScreen()
    {
        Pointer user;
        user.open("a.xml", fan);
        const Canvas& canvas = user.picture();
        user.press("F11");
        AWAIT(canvas.window()->isFullScreen() && QApplication::activeWindow() == canvas.window());
        user.press("Alt+Right");
        QCOMPARE(user.selected(), "w1");
        user.press("Esc");
        AWAIT(canvas.window() == &user.window());
    }

    void followsTheThemeButCopiesLight()
    {
        Pointer user;
        user.open("a.xml", fan);
        user.command("dark theme");
        user.press("Ctrl+2");
        const QImage screen = user.picture().grab().toImage();
        QVERIFY(screen.pixelColor(1, 1).lightness() < 64);
        QVERIFY(screen.pixelColor(user.at("w1") + QPoint(0, 16)).lightness() < 128);

        user.press("Ctrl+C");
        QCOMPARE(QApplication::clipboard()->image().pixelColor(0, 0), QColor(Qt::white));
        QVERIFY(QApplication::clipboard()->mimeData()->data("image/svg+xml").contains(">w3<"));
    }
};

QTEST_MAIN(PictureTest)
#include "picture_test.moc"
