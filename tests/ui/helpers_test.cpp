#include "asker.h"
#include "hardships.h"

#include "ui/model/text_pane.h"

#include <QMenuBar>
#include <QStringEncoder>
#include <QTableView>
#include <QTextBlock>
#include <QTextBrowser>
#include <QToolTip>

using namespace espalier;
using namespace espalier::ui;

namespace {

constexpr const char* scheme =
    "%BEGING\nS = Loop c.\nLoop x = a (Loop (b x)) x.\n%ENDG\n%BEGINA\nq0 a -> q0 q1.\nq1 b -> q1.\nq1 c -> .\n%ENDA\n";

class Writer : public Asker {
public:
    Writer()
    {
        openModel("a.hrs", scheme);
        AWAIT(sees("Value tree"));
    }

    QString text() const { return QString::fromStdString(*model().text()); }
    QString offered(const QString& list) const
    {
        const auto* choices = find<QTreeWidget>(list);
        return choices ? choices->currentItem()->text(0) : QString();
    }
};

/// As WCAG 2 defines it.
double contrastOf(const QColor& one, const QColor& other)
{
    const auto luminance = [](const QColor& colour) {
        const auto linear = [](double part) {
            return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
        };
        return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) + 0.0722 * linear(colour.blueF()) +
               0.05;
    };
    return std::max(luminance(one) / luminance(other), luminance(other) / luminance(one));
}

QList<QAction*> commandsIn(const QList<QAction*>& actions)
{
    QList<QAction*> commands;
    for (QAction* action : actions) {
        if (const QMenu* menu = action->menu<QMenu*>())
            commands << commandsIn(menu->actions());
        else if (!action->isSeparator())
            commands << action;
    }
    return commands;
}

} // namespace

class HelpersTest : public QObject {
    Q_OBJECT

private slots:
    void completesWithoutTakingReturn()
    {
        const Writer user;
        user.clickOnText("Scheme", "%ENDG");
        user.type("T = Lo");
        AWAIT(user.offered("Completions") == "Loop");
        user.saveScreenshot("completion");
        user.press("Return");
        QVERIFY(user.text().contains("T = Lo\n") && !user.find("Completions"));
        user.press("Backspace");
        user.press("Ctrl+Space");
        AWAIT(user.offered("Completions") == "Loop");
        user.press("Return");
        QVERIFY2(user.text().contains("T = Loop%ENDG"), qPrintable(user.text()));

        user.writeFormula("<\"");
        AWAIT(user.offered("Completions") == "\"c\"");
        user.press("Down");
        user.press("Tab");
        QCOMPARE(user.the<Editor>("Formula").text(), "<\"b\"");
    }

    void describesAndGoesToDefinitions()
    {
        const Writer user;
        auto& editor = user.the<Editor>("Scheme");
        const QPoint point = editor.rectangleAt(QByteArray(scheme).indexOf("oop c")).center();
        QHelpEvent hover(QEvent::ToolTip, point, editor.mapToGlobal(point));
        QApplication::sendEvent(editor.viewport(), &hover);
        AWAIT(QToolTip::text().contains("Loop : o -&gt; o"));
        QToolTip::hideText();
        user.returnToWindow();

        user.clickOnText("Scheme", "b x");
        user.press("F12");
        AWAIT(user.the<Editor>("Automaton").hasFocus());
        QCOMPARE(user.the<Editor>("Automaton").caret(), QByteArray(scheme).indexOf("b -> q1"));
        user.writeFormula("<\"c\"> true");
        user.clickOnText("Formula", "c");
        user.press("F12");
        AWAIT(user.find<Editor>("Automaton") && user.the<Editor>("Automaton").hasFocus());
        QCOMPARE(user.the<Editor>("Automaton").caret(), QByteArray(scheme).indexOf("c -> ."));
    }

    void renamesInOneStep()
    {
        const Writer user;
        user.clickOnText("Scheme", "b x");
        user.press("F2");
        user.type("x");
        user.press("Return");
        AWAIT(user.reads("refusal") == "Not renamed: 'x' is taken by a parameter.");
        user.saveScreenshot("rename");
        user.type("s");
        user.press("Return");
        AWAIT(user.text() == QString(scheme).replace("b ", "xs "));
        QVERIFY(user.the("Scheme").hasFocus());
        user.press("Ctrl+Z");
        QCOMPARE(user.text(), scheme);
    }

    void formulasFollowANewName_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("model");
        QTest::addColumn<QByteArray>("clicked");
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("property");
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QString>("after");
        const QByteArray kripke = "<hl-kripke-struct>\n<world label='w'/>\n<modality label='r'>\n"
                                  "<acc-pair from-world-label='w' to-world-label='w'/></modality>\n"
                                  "<prop-sym label='p' truth-assignments='w'/>\n</hl-kripke-struct>\n";
        const QByteArray pushdown = "(s <s>)\ns <s> --> s <s> \"s\"\n";
        const auto row = [](const char* title, const char* file, const QByteArray& model, const char* clicked,
                            const char* name, const char* property, const char* before, const char* after) {
            QTest::newRow(title) << file << model << QByteArray(clicked) << name << property << QByteArray(before)
                                 << after;
        };
        row("a proposition", "a.xml", kripke, "p' t", "q", "f.hlf", "<r>(p) & B p (p)", "<r>(q) & B p (p)");
        // NOLINTBEGIN(modernize-raw-string-literal): moc cannot read raw strings with quotes or backslashes
        row("a modality", "a.xml", kripke, "r'>", "is-on", "f.hlf", "[r](p) & enabled(r)",
            "[\"is-on\"](p) & enabled(\"is-on\")");
        row("as a variable is called", "a.xml", kripke, "p' t", "x", "f.hlf", "B x (p & x)", "B x (\"x\" & x)");
        row("as an operator is", "a.xml", kripke, "p' t", "AG", "f.ctl", "AG (p & enabled(\"r\"))",
            "AG (\"AG\" & enabled(\"r\"))");
        row("in MSO", "a.xml", kripke, "p' t", "q", "f.mso", "exists x: p(x) & E[\"r\"](x, x)",
            "exists x: q(x) & E[\"r\"](x, x)");
        row("a terminal", "a.hrs", scheme, "a (Loop", "d", "f.mcl", "<\"a\"> true (* \"a\" *)",
            "<\"d\"> true (* \"a\" *)");
        // NOLINTEND(modernize-raw-string-literal)
        row("a control state", "a.pds", pushdown, "s <s>)", "t", "f.mso", "state(s<s>, s) & top(init, s)",
            "state(t<s>, t) & top(init, s)");
        row("a stack symbol", "a.pds", pushdown, "s>)", "t", "f.ctl", "state(s) & top(s) & enabled(\"s\")",
            "state(s) & top(t) & enabled(\"s\")");
    }

    void formulasFollowANewName()
    {
        QFETCH(QString, file);
        QFETCH(QByteArray, model);
        QFETCH(QByteArray, clicked);
        QFETCH(QString, name);
        QFETCH(QString, property);
        QFETCH(QByteArray, before);
        QFETCH(QString, after);
        const Asker user;
        user.openModel(file, model);
        user.window().open(user.writeFile(property, before));
        AWAIT(user.isTold("SATISFIED"));
        user.window().findChild<TextPane*>()->goTo(model.indexOf(clicked));
        user.press("F2");
        user.type(name);
        user.press("Return");
        AWAIT(user.reads("activity") == "Renamed in 1 property too");
        QCOMPARE(user.the<Editor>("Formula").text(), after);
        AWAIT(user.isTold("SATISFIED"));
        user.press("Ctrl+Z");
        QCOMPARE(user.the<Editor>("Formula").text(), before);
        QCOMPARE(QByteArray::fromStdString(*user.model().text()), model);
        user.press("Ctrl+Y");
        QCOMPARE(user.the<Editor>("Formula").text(), after);
    }

    void patternsFollowANewName()
    {
        const Asker user;
        user.openModel("a.aut", ringWithAShortcut(8));
        user.press("Ctrl+Shift+P");
        user.fillBlank('P', "req");
        user.fillBlank('S', "back, ack");
        AWAIT(user.isTold("SATISFIED"));
        for (const auto& [from, to] : {std::pair{"ack", "o.k."}, {"req", "a*"}}) {
            user.clickOnText("Transition system", from);
            user.press("F2");
            user.type(to);
            user.press("Return");
            AWAIT(!user.find("New name") && user.isTold("SATISFIED"));
        }
        QCOMPARE(user.the<QLineEdit>("Blank S").text(), "back, o.k.");
        QCOMPARE(user.the<QLineEdit>("Blank P").text(), "\"a*\"");
        AWAIT(user.reads("matchesP") == "P: 2 matches");
        user.saveScreenshot("renamed-pattern");
    }

    void findsOnEveryPage_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("large") << "a.aut"
                               << ringWithAShortcut(300'000)
                                      .replace("(150001, \"req", "(150001, \"süß")
                                      .replace("(299997, \"req", "(299997, \"süß");
        QString worlds;
        for (int world = 0; world < 3000; ++world)
            worlds += QString("<world label='%1%2'/>\n").arg(world == 1500 || world == 2999 ? "süß" : "é").arg(world);
        QStringEncoder utf16(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom);
        QTest::newRow("UTF-16") << "a.xml"
                                << QByteArray(
                                       utf16(QString("<hl-kripke-struct>\n" + worlds + "</hl-kripke-struct>\n")));
    }

    void findsOnEveryPage()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, bytes);
        const Asker user;
        user.openModel(name, bytes);
        AWAIT(user.sees("Graph") && user.the("Line").isEnabled());
        const Editor& editor = user.window().findChild<TextPane*>()->editor();
        user.press("Ctrl+F");
        user.the<QLineEdit>("Find").insert("süß");
        QSet<int> pages{0};
        for (const char* count : {"1 of 2", "2 of 2", "1 of 2"}) {
            AWAIT(user.reads("matchCount") == count && user.marked(Editor::Found, editor.objectName()) == "süß");
            QCOMPARE(editor.text(static_cast<int>(editor.selection().begin), static_cast<int>(editor.selection().end)),
                     "süß");
            pages << editor.page().firstLine;
            user.saveScreenshot("found-on-a-page");
            user.press("Return");
        }
        QCOMPARE(pages.size(), 3);
    }

    void onlyTheCurrentMatchIsSelected()
    {
        const Writer user;
        user.press("Ctrl+F");
        user.type("b ");
        for (const bool isInScheme : {true, false, true}) {
            AWAIT(user.reads("matchCount") == (isInScheme ? "1 of 2" : "2 of 2"));
            QCOMPARE(user.the<Editor>("Scheme").selection().empty(), !isInScheme);
            QCOMPARE(user.the<Editor>("Automaton").selection().empty(), isInScheme);
            user.press("Return");
        }
    }

    void findsAndReplacesInBothPanes()
    {
        const Writer user;
        user.press("Ctrl+H");
        user.type("Q1");
        AWAIT(user.reads("matchCount") == "1 of 4");
        QCOMPARE(user.the<Editor>("Automaton").selectedText(), "q1");
        user.press("Shift+Return");
        AWAIT(user.reads("matchCount") == "4 of 4");
        user.press("Tab");
        user.type("q11");
        user.press("Return");
        AWAIT(user.text() == QString(scheme).replace("q1 c", "q11 c"));
        user.click("Whole words");
        AWAIT(user.reads("matchCount").endsWith("of 3"));
        user.saveScreenshot("replace");
        user.click("Replace All");
        AWAIT(user.reads("matchCount") == "3 replaced");
        QCOMPARE(user.text(), QString(scheme).replace("q1", "q11"));
        user.press("Esc");
        user.press("Ctrl+Z");
        QCOMPARE(user.text(), QString(scheme).replace("q1 c", "q11 c"));
    }

    void aMatchInTheOtherPaneStaysSelected()
    {
        const Writer user;
        user.press("Ctrl+F");
        user.type("q1 c");
        AWAIT(user.reads("matchCount") == "1 of 1");
        user.press("Esc");
        user.type("q0 c");
        QCOMPARE(user.text(), QString(scheme).replace("q1 c", "q0 c"));
    }

    void theTableEditsTheText()
    {
        const Writer user;
        user.press("Ctrl+T");
        const QAbstractItemModel& cells = *user.the<QTableView>("Transitions").model();
        const auto row = [&](int number) {
            QStringList parts{cells.headerData(number, Qt::Vertical).toString().trimmed()};
            for (int column = 0; column < cells.columnCount(); ++column)
                parts << cells.headerData(column, Qt::Horizontal).toString() + ':' +
                             cells.index(number, column).data().toString();
            return parts.join(", ");
        };
        QCOMPARE(row(0), "→ q0, c:✗ none, b:✗ none, a:q0 q1");
        QCOMPARE(row(1), "q1, c:accept, b:q1, a:✗ none");
        const auto enter = [&](const QString& text) {
            user.press("F2");
            user.type(text);
            user.press("Return");
            AWAIT(user.the("Transitions").hasFocus() && user.isIdle());
        };
        enter("q1");
        QVERIFY2(user.reads("problem").startsWith("Not changed") && user.text() == scheme, qPrintable(user.text()));
        user.press("Right");
        enter("q2");
        AWAIT(cells.rowCount() == 3);
        QCOMPARE(user.text(), QString(scheme).replace("q1.\nq1 b", "q1.\nq0 b -> q2.\nq1 b"));
        user.saveScreenshot("table");
        user.press("Down");
        user.press("Del");
        AWAIT(row(1).contains("b:✗ none"));
        user.press("Ctrl+Z");
        user.press("Ctrl+Z");
        QCOMPARE(user.text(), scheme);
    }

    void thePaletteFindsActionsNamesAndExamples()
    {
        const Writer user;
        user.command("q1");
        AWAIT(user.the<Editor>("Automaton").hasFocus());
        QCOMPARE(user.the<Editor>("Automaton").caret(), QByteArray(scheme).indexOf("q1 b"));
        user.command("select all");
        AWAIT(user.the<Editor>("Automaton").selectedText().startsWith("%BEGINA"));
        user.press("Ctrl+K");
        user.type("ne");
        user.saveScreenshot("palette");
        user.press("Esc");
        QVERIFY(user.the("Automaton").hasFocus() && !user.find("Commands"));
        user.command("starves");
        AWAIT(user.model().name() == "mutex.xml");
    }

    void eachActionHasItsOwnNameAndKeys()
    {
        const User user;
        const QList<QAction*> commands = commandsIn(user.window().menuBar()->actions());
        QMap<QString, QString> named;
        for (const QAction* action : commands) {
            QVERIFY2(std::ranges::count(commands, action->text(), &QAction::text) == 1, qPrintable(action->text()));
            for (const QKeySequence& keys : action->shortcuts()) {
                QVERIFY2(!keys.isEmpty() && !named.contains(keys.toString()), qPrintable(action->text()));
                named[keys.toString()] = action->objectName();
            }
        }
        QStringList names;
        for (const QString& keys : QString("F5 Shift+F5 Ctrl+. F8 Shift+F8 Alt+Right Alt+Left Alt+Return Ctrl+Shift+N "
                                           "Ctrl+Shift+P F12 F2 F7 Ctrl+E F6 F11 Ctrl+0 F9 Ctrl+K F1")
                                       .split(' '))
            names << named[keys];
        QCOMPARE(names.join(", "), "Check, Check All, Stop, Next Problem, Previous Problem, Next Step, Previous Step, "
                                   "Apply Fix, New Formula, New Pattern, Go to Definition, Rename, Transform, Export, "
                                   "Next Pane, Present, Fit, Lay Out Afresh, Command Palette, Help at the Caret");
    }

    void helpOpensAtTheSyntaxInUse()
    {
        const Writer user;
        const auto expect = [&](const QString& heading) {
            QWidget* before = QApplication::focusWidget();
            user.press("F1");
            const auto& manual = user.the<QTextBrowser>("Manual text");
            QCOMPARE(manual.textCursor().block().text(), heading);
            QVERIFY(manual.viewport()->rect().contains(manual.cursorRect().center()));
            user.saveScreenshot("manual");
            user.press("Esc");
            QCOMPARE(QApplication::focusWidget(), before);
        };
        user.clickOnText("Scheme", "oop");
        expect("Rules");
        user.clickOnText("Automaton", "q0");
        expect("Automata");
        for (const auto& [kind, heading] : {std::pair{"Kripke Structure", "Kripke structures"},
                                            {"Transition System", "Labelled transition systems"},
                                            {"Pushdown System", "Pushdown systems"}}) {
            user.command(QString("New ") + kind);
            expect(heading);
        }
        user.press("Ctrl+Shift+P");
        expect("Meaning");
        user.press("Ctrl+Shift+N");
        expect("MSO");
    }

    void everyLinkInTheManualLeadsToAPage()
    {
        const Asker user;
        user.press("Shift+F1");
        const auto& pages = user.the<QComboBox>("Page");
        QStringList targets;
        user.choose("Page", pages.itemText(0));
        for (int page = 0; page < pages.count(); ++page, user.press("Down")) {
            QCOMPARE(pages.currentIndex(), page);
            const QTextDocument& text = *user.the<QTextBrowser>("Manual text").document();
            for (QTextBlock block = text.begin(); block.isValid(); block = block.next())
                for (const QTextLayout::FormatRange& range : block.textFormats())
                    targets << QUrl(range.format.anchorHref()).path();
        }
        targets.removeAll(QString());
        QVERIFY(targets.contains("formats.md"));
        for (const QString& target : targets)
            QVERIFY2(pages.findData(target) >= 0, qPrintable(target));
    }

    void everyInkCanBeReadOnEveryGround()
    {
        for (const Theme theme : {Theme::Dark, Theme::Light}) {
            applyTheme({theme});
            QVERIFY(contrastOf(colourOf(Hue::Faint), colourOf(Hue::Paper)) >= 4.5);
            for (const Hue ink : IdRange<Hue>(indexOf(Hue::Ink), indexOf(Hue::Border)))
                for (const Hue ground : IdRange<Hue>(0, indexOf(Hue::Ink)))
                    QVERIFY2(contrastOf(colourOf(ink), colourOf(ground)) >= 4.5,
                             qPrintable(colourOf(ink).name() + " on " + colourOf(ground).name()));
        }
        // A colour that is spelt out would escape both the test above and the dark theme.
        QVERIFY(
            !QString(contentsOf(":/theme.qss")).contains(QRegularExpression(R"([ :](#[0-9a-f]{3,6}|white|black);)")));
    }

    void themeAndZoomReachEveryPane()
    {
        const Writer user;
        user.writeFormula("<true> true");
        AWAIT(user.sees("Evidence"));
        const QStringList panes{"Scheme", "Formula", "List of properties", "Evidence picture", "why"};
        const auto areAll = [&](bool dark) {
            const QImage image = user.window().grab().toImage();
            return std::ranges::all_of(panes, [&](const QString& name) {
                const QWidget& pane = user.the(name);
                return (image.pixelColor(pane.mapTo(&user.window(), pane.rect().bottomRight() - QPoint(16, 4)))
                            .lightness() < 100) == dark;
            });
        };
        QVERIFY(areAll(false));
        user.command("dark theme");
        AWAIT(areAll(true));
        user.saveScreenshot("dark");

        const auto heights = [&] {
            return QList{user.the<Editor>("Scheme").textHeight(0),     user.the<Editor>("Formula").textHeight(0),
                         user.the("why").fontMetrics().height(),       user.the("List of properties").height(),
                         user.the("paneTitle").fontMetrics().height(), user.the("verdict").fontMetrics().height()};
        };
        const QList<int> normal = heights();
        for (int step = 0; step < 3; ++step)
            user.press("Ctrl++");
        AWAIT(std::ranges::equal(heights(), normal, std::greater()));
        user.saveScreenshot("zoomed");
        user.press("Ctrl+Alt+0");
        AWAIT(heights() == normal);
        user.command("system theme");
        AWAIT(areAll(false));
    }

    void everyControlHasAName_data()
    {
        QTest::addColumn<QStringList>("keys");
        QTest::newRow("RTRecS Example 1") << QStringList{"Ctrl+H", "F2", "Ctrl+T", "F7"};
        QTest::newRow("Kripke structures Web site") << QStringList{"Ctrl+E", "F1"};
        QTest::newRow("Transition systems Session") << QStringList{"Ctrl+Shift+F", "Ctrl+K"};
        QTest::newRow("Pushdown systems Ladder") << QStringList{"Ctrl+4", "Ctrl+Shift+P", "Ctrl+W"};
    }

    void everyControlHasAName()
    {
        QFETCH(QStringList, keys);
        const User user;
        QCOMPARE(user.accessFaults(), "");
        user.click(QTest::currentDataTag());
        user.press("F5");
        AWAIT(user.sees("Evidence"));
        for (const QString& each : keys) {
            user.press(each);
            AWAIT(user.isIdle());
            QCOMPARE(user.accessFaults(), "");
        }
    }
};

QTEST_MAIN(HelpersTest)
#include "helpers_test.moc"
