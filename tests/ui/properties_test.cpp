#include "asker.h"

#include <QClipboard>
#include <QCompleter>
#include <QSpinBox>
#include <QSplitter>
#include <QStringEncoder>
#include <QTableWidget>

using namespace espalier;
using namespace espalier::ui;

namespace {

constexpr const char* session = R"(des (0, 5, 3)
(0, "open", 1)
(1, "req", 2)
(2, "ack", 1)
(2, "close", 0)
(1, "close", 0)
)";

constexpr const char* scheme = "%BEGING\nS = F c.\nF x = a (F x).\n%ENDG\n%BEGINA\nq0 a -> q0.\n%ENDA\n";

/// Files like this one are on users' disks, so it must always read, and be written back as it is.
constexpr const char* versionOne = R"(<?xml version="1.0" encoding="UTF-8"?>
<espalier version="1">
  <automaton acceptance="cotrivial"/>
  <formula name="100%25 live" logic="mu" libraries="../lib">[true*]%0D
&lt;&quot;a&quot;&gt; true</formula>
  <pattern kind="bounded-existence" scope="after-until" bound="3">
    <blank letter="P">a, b</blank>
    <blank letter="Q">req.*</blank>
  </pattern>
  <output transition="q0 a -&gt; q0">a (a x1)</output>
  <pin node="w1" x="-12.5" y="40"/>
</espalier>
)";

/// Every pair of these worlds is joined, so a formula with many binders has a vast number of cases to try.
QByteArray clique(int size)
{
    QByteArray text = QString("des (0, %1, %2)\n").arg(size * size).arg(size).toUtf8();
    for (int pair = 0; pair < size * size; ++pair)
        text += QString("(%1, \"r\", %2)\n").arg(pair / size).arg(pair % size).toUtf8();
    return text;
}

/// Asks for sixteen different worlds in a row, which takes 15! tries to refute among fifteen.
QByteArray sixteenDifferentWorlds()
{
    QByteArray formula;
    QByteArray different = "T";
    for (char name = 'a'; name <= 'p'; ++name) {
        formula += QByteArray("B ") + name + " (<r>(";
        different += QByteArray(" & !") + name;
        formula += different + " & ";
    }
    return formula + "T" + QByteArray(32, ')');
}

} // namespace

class PropertiesTest : public QObject {
    Q_OBJECT

private slots:
    void examplesHaveTheirVerdicts_data()
    {
        QTest::addColumn<QString>("signs");
        QTest::newRow("Kripke structures Web site") << "✗✓✗✓";
        QTest::newRow("Kripke structures Mutex") << "✗✓✓✓";
        QTest::newRow("Kripke structures Map") << "✓✗✓";
        QTest::newRow("Transition systems Vending") << "✗✓✓✓";
        QTest::newRow("Transition systems Session") << "✗✓✓";
        QTest::newRow("Pushdown systems Ladder") << "✓✓✗✓";
        QTest::newRow("Pushdown systems Lock") << "✗✓✗✓";
        QTest::newRow("Recursion schemes Files") << "✓✗✓✓";
    }

    void examplesHaveTheirVerdicts()
    {
        const Asker user;
        user.click(QTest::currentDataTag());
        AWAIT(user.isIdle() && user.reads("status").startsWith("0 errors, 0 warnings"));
        user.press("Shift+F5");
        AWAIT(user.sees("Evidence"));
        QTEST(user.column(PropertyTable::VerdictColumn).remove(QRegularExpression("[^✓✗]")), "signs");
        QVERIFY(!user.hasUnsavedChanges());
        user.saveScreenshot(QString("example-") + user.model().name());
    }

    void eachKindOfNewFileReads_data()
    {
        QTest::addColumn<QString>("summary");
        QTest::newRow("New Kripke Structure") << "0 worlds";
        QTest::newRow("New Transition System") << "2 states";
        QTest::newRow("New Pushdown System") << "2 control states";
    }

    void eachKindOfNewFileReads()
    {
        const Asker user;
        user.click(QTest::currentDataTag());
        AWAIT(user.isIdle() && user.find("Graph picture"));
        QFETCH(QString, summary);
        QVERIFY(user.reads("status").startsWith("0 errors") && user.reads("status").contains(summary));
        QVERIFY(user.reads("notice").startsWith("There is no property yet"));
    }

    void aQuickCheckFollowsEachEdit()
    {
        const Asker user;
        user.openModel("a.aut", session);
        user.writeFormula(R"(<true* . "ack"> tru)");
        AWAIT(user.marked(Editor::ErrorLine, "Formula") == "tru");
        QVERIFY(user.reads("problem").startsWith("Line 1, column 17: "));
        user.type("e");
        AWAIT(user.isTold("SATISFIED") && user.sees("Evidence"));

        user.clickOnText("Transition system", "(2");
        user.type("?");
        AWAIT(user.find("stale") && user.reads("status").startsWith("1 error"));
        QVERIFY(user.canvas("Evidence").scene());
        user.press("Backspace");
        user.clickOnText("Transition system", "ck");
        user.type("x");
        AWAIT(user.isTold("VIOLATED"));
        QVERIFY2(user.reads("notes").contains("ack"), qPrintable(user.reads("notes")));
    }

    void aSlowCheckHasItsOwnStopAndHoldsUpNoOther()
    {
        const Asker user;
        user.openModel("a.aut", clique(15));
        user.window().open(user.writeFile("slow.hlf", sixteenDifferentWorlds()));
        user.press("F5");
        user.writeFormula("<r>(T)");
        AWAIT(user.column(PropertyTable::VerdictColumn) == "Checking…|✓ SATISFIED");
        user.saveScreenshot("slow");
        user.click("Stop slow");
        AWAIT(user.column(PropertyTable::VerdictColumn) == "? UNKNOWN|✓ SATISFIED");

        user.clickOnText("Transition system", "(0, \"r");
        user.type(" ");
        AWAIT(user.column(PropertyTable::VerdictColumn) == "? UNKNOWN, stale|✓ SATISFIED" && user.isIdle());
    }

    void aPairThatIsNotSupportedSaysSo()
    {
        const Asker user;
        user.openModel("a.hrs", scheme);
        user.writeFormula(R"(<"a"> @)");
        AWAIT(user.isTold("SATISFIED"));
        QCOMPARE(user.column(PropertyTable::LogicColumn), "Automaton|Mu-calculus");
        user.press("Ctrl+3");
        AWAIT(user.sees("Automaton"));
        user.choose("Logic", "MSO");
        AWAIT(user.reads("problem").contains("MSO is checked on Kripke structures"));
    }

    void aPropertyFileJoinsTheListWithItsLibraries()
    {
        const Asker user;
        QVERIFY(QDir().mkdir(user.path("it's")));
        const QString path = user.writeFile("it's/live.mcl", "library lib.mcl end_library\r\nLIVE ()");
        user.writeFile("it's/lib.mcl", "macro LIVE () = [true*] <true> true end_macro");
        user.window().open(path);
        QVERIFY(user.reads("message").contains("open its model first"));
        user.openModel("a.aut", session);
        user.window().open(path);
        user.window().open(path);
        QCOMPARE(user.column(PropertyTable::NameColumn), "live");
        AWAIT(user.isTold("SATISFIED"));

        user.writeFile("it's/lib.mcl", "macro LIVE () = false end_macro");
        user.press("F5");
        AWAIT(user.isTold("VIOLATED"));
        user.press("Ctrl+Shift+C");
        QVERIFY(user.run(QApplication::clipboard()->text()).startsWith("VIOLATED"));
    }

    void theCopiedCommandSurvivesTheShell()
    {
        const Asker user;
        user.openModel("my 'model' $HOME.aut", QByteArray(session).replace("ack", "`ack` $x"));
        user.writeFormula(R"(<true* . 'r.*' . "`ack` $x"> true)");
        AWAIT(user.isTold("SATISFIED"));
        user.press("Ctrl+Shift+C");
        QVERIFY(user.run(QApplication::clipboard()->text()).startsWith("SATISFIED"));

        user.press("Ctrl+Shift+P");
        user.choose("Pattern", "Bounded");
        user.fillBlank('P', "`ack` $x, op.*");
        AWAIT(user.isTold("VIOLATED"));
        user.press("Ctrl+Shift+C");
        QVERIFY(user.run(QApplication::clipboard()->text()).startsWith("VIOLATED"));
    }

    void propertiesAreNamedRemovedAndBroughtBack()
    {
        const Asker user;
        user.openModel("a.aut", session);
        user.writeFormula("true");
        user.writeFormula("false");
        AWAIT(user.isTold("VIOLATED"));
        user.clickRow(0);
        user.press("F2");
        user.type("<b>mine");
        user.press("Return");
        AWAIT(user.column(PropertyTable::NameColumn) == "<b>mine|false" && user.table().hasFocus());
        user.press("Del");
        QCOMPARE(user.column(PropertyTable::NameColumn), "false");
        user.press("Del");
        user.press("Ctrl+Z");
        QCOMPARE(user.column(PropertyTable::NameColumn), "false");
        user.press("Ctrl+Z");
        AWAIT(user.isTold("SATISFIED") && user.column(PropertyTable::NameColumn) == "<b>mine|false");
    }

    void theWizardCountsCompletesAndFlags()
    {
        const Asker user;
        user.openModel("a.aut", session);
        user.press("Ctrl+Shift+P");
        user.type("c");
        AWAIT(QApplication::activePopupWidget());
        auto* labels = qobject_cast<QAbstractItemView*>(QApplication::activePopupWidget());
        QCOMPARE(labels->model()->rowCount(), 2); // close, and then ack
        QTest::keyClick(labels, Qt::Key_Down);
        QTest::keyClick(labels, Qt::Key_Return);
        AWAIT(user.reads("matchesS") == "S: 2 matches");
        QCOMPARE(user.the<QLineEdit>("Blank S").text(), "close");

        user.fillBlank('P', ".*e.*");
        AWAIT(user.reads("matchesP") == "P: 4 matches");
        QVERIFY(user.reads("flags").contains("P and S overlap"));
        user.fillBlank('P', "\"open");
        AWAIT(user.reads("flags").startsWith("P: "));
        user.fillBlank('P', "open");
        AWAIT(user.isTold("VIOLATED") && user.reads("flags").isEmpty());
        QCOMPARE(user.column(PropertyTable::NameColumn), "close responds to open globally");
        QVERIFY(user.the<Editor>("Formula").text().startsWith(R"([true* . "open"])"));

        user.choose("Scope", "Between");
        AWAIT(user.reads("sampleRuns").contains("R never comes") && user.find("stale"));
        QCOMPARE(user.the<QLineEdit>("Blank P").text(), "open");
        for (const QString next : {"Blank S", "Blank P", "Blank Q", "Blank R"}) {
            user.press("Tab");
            QCOMPARE(QApplication::focusWidget()->accessibleName(), next);
        }
    }

    void theWizardShowsAllOfItsFormula()
    {
        const Asker user;
        user.click("Transition systems Session");
        AWAIT(user.isTold("VIOLATED"));
        const auto& formula = user.the<Editor>("Formula");
        const auto rows = [&] { return send(formula, Sci::SCI_WRAPCOUNT, 0); };
        AWAIT(rows() > 1 && rows() == send(formula, Sci::SCI_LINESONSCREEN));
    }

    void aFormulaWithAVastLineIsShownAgain()
    {
        const Asker user;
        const QByteArray formula = "true" + QByteArray(300'000, ' ');
        user.writeFile("a.aut.espalier",
                       "<espalier version='1'><formula logic='mu'>" + formula + "</formula></espalier>");
        user.openModel("a.aut", session);
        QCOMPARE(user.the<Editor>("Formula").length(), formula.size());
    }

    void allIsSavedBesideTheModel()
    {
        const Asker user;
        user.openModel("a.hrs", scheme);
        user.choose("Acceptance", "Co-trivial");
        QVERIFY(user.hasUnsavedChanges());
        user.press("F7");
        AWAIT(user.the<QTableWidget>("Outputs").rowCount() == 1);
        user.press("F2");
        user.type("b x1");
        user.press("Return");
        AWAIT(user.the("Outputs").hasFocus());
        user.press("Ctrl+Shift+P");
        user.choose("Pattern", "Existence");
        user.fillBlank('P', "a");
        user.press("Ctrl+W");
        user.click("Save");
        AWAIT(!user.window().findChild<Tab*>());
        QCOMPARE(contentsOf(user.path("a.hrs")), scheme);

        user.window().open(user.path("a.hrs.espalier"));
        AWAIT(user.column(PropertyTable::VerdictColumn) == "✗ VIOLATED|✓ SATISFIED");
        user.clickRow(1);
        QCOMPARE(user.the<QLineEdit>("Blank P").text(), "a");
        user.press("F7");
        AWAIT(user.the<QTableWidget>("Outputs").rowCount() == 1);
        QCOMPARE(user.the<QTableWidget>("Outputs").item(0, 1)->text(), "b x1");
        QVERIFY(!user.hasUnsavedChanges());
    }

    void aCompanionThatWasNotReadIsKept_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        const QByteArray good = versionOne;
        QTest::newRow("newer") << QByteArray(good).replace("version=\"1\"", "version=\"2\"") << "a newer Espalier";
        QTest::newRow("cut short") << good.left(good.indexOf("<output")) << "line 10";
        QTest::newRow("unknown element") << QByteArray(good).replace("<pin", "<pun") << "line 11: <pun>";
        QTest::newRow("unknown logic") << QByteArray(good).replace("\"mu\"", "\"pdl\"") << "“pdl” is no logic";
        QTest::newRow("not a number") << QByteArray(good).replace("40", "nan") << "y must be a number";
        QTest::newRow("empty") << QByteArray() << "it is empty";
        QTest::newRow("no-break space") << QByteArray(good).replace("<pin ", "<pin\xC2\xA0") << "character U+00A0";
        QTest::newRow("stray text") << QByteArray(good).replace("<pin", "note <pin") << "text does not belong";
        QTest::newRow("entities") << QByteArray("<!DOCTYPE espalier [<!ENTITY e 'e'>]><espalier version='1'/>")
                                  << "entities";
        QTest::newRow("deep") << "<espalier version='1'>" + QByteArray("<a>").repeated(200'000) << "line 1";
    }

    void aCompanionThatWasNotReadIsKept()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, cause);
        const Asker user;
        const QString path = user.writeFile("a.aut.espalier", bytes);
        user.openModel("a.aut", session);
        QVERIFY2(user.reads("message").contains(cause), qPrintable(user.reads("message")));
        user.writeFormula("true");
        user.press("Ctrl+S");
        AWAIT(user.find("Overwrite"));
        QVERIFY(user.reads("message").contains(cause) && user.hasUnsavedChanges());
        QCOMPARE(contentsOf(path), bytes);
        user.click("Overwrite");
        AWAIT(!user.hasUnsavedChanges());
        QVERIFY(contentsOf(path).contains(">true</formula>"));
    }

    void aCompanionChangedOnDiskIsKept()
    {
        const Asker user;
        user.openModel("a.aut", session);
        user.writeFormula("true");
        const QString path = user.writeFile("a.aut.espalier", versionOne);
        user.press("Ctrl+S");
        AWAIT(user.reads("message").contains("another program"));
        user.press("Esc");
        QCOMPARE(contentsOf(path), versionOne);
    }

    void aCompanionChangedBetweenRunsIsKept()
    {
        QVariantMap view;
        {
            const Asker user;
            user.openModel("a.aut", session);
            user.writeFormula("true");
            AWAIT(user.isTold("SATISFIED"));
            view = user.window().currentTab()->saveView();
        }
        const Asker user;
        const QString path = user.writeFile("a.aut.espalier", versionOne);
        user.openModel("a.aut", session);
        user.window().currentTab()->restoreView(view);
        user.press("Ctrl+S");
        AWAIT(user.reads("message").contains("another program"));
        QCOMPARE(contentsOf(path), versionOne);
    }

    void versionOneStaysAsItIs()
    {
        const QDir folder("/models/mine");
        const Companion expected{
            model::Acceptance::Cotrivial,
            {{"100% live", FormulaText{logic::Logic::Mu, "[true*]\r\n<\"a\"> true", "/models/lib"}},
             {{},
              logic::Pattern{
                  logic::PatternKind::BoundedExistence, logic::Scope::AfterUntil, {{'P', "a, b"}, {'Q', "req.*"}}, 3}}},
            {{"q0 a -> q0", "a (a x1)"}},
            {{"w1", {-12.5, 40}}}};
        QVERIFY(readCompanion(versionOne, folder) == expected);
        QCOMPARE(writeCompanion(expected, folder), versionOne);
    }

    void aCompanionIsReadAsPeopleSaveIt()
    {
        const Companion clean = readCompanion(versionOne, {});
        QVERIFY(readCompanion("\xEF\xBB\xBF" + QByteArray(versionOne).replace("\n", "\r\n"), {}) == clean);
        QStringEncoder utf16(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom);
        QVERIFY(readCompanion(utf16(QString(versionOne).replace("UTF-8", "UTF-16")), {}) == clean);
        const Companion typed =
            readCompanion("<espalier version='1'><formula name='100% sure, 5%25' logic='mu'/></espalier>", {});
        QCOMPARE(typed.statements.at(0).name, "100% sure, 5%");
    }

    void anyTextRoundTrips()
    {
        std::vector<std::string> texts{"",
                                       " ",
                                       "\n",
                                       " a\t\r\n ",
                                       "]]> <!-- &amp; %41",
                                       "\xEF\xBB\xBFp",
                                       "∀x 𝒜",
                                       "\xEF\xBF\xBF",
                                       "\xED\xA0\x80",
                                       "\xC2\x85\xE2\x80\xA8x"};
        for (int byte = 0; byte < 256; ++byte)
            texts.push_back({'a', static_cast<char>(byte), 'z'});
        for (const std::string& text : texts) {
            const Companion written{.statements = {{{}, FormulaText{logic::Logic::Mso, text}}},
                                    .pins = {{text, {0.1, 1e6}}}};
            QVERIFY2(readCompanion(writeCompanion(written, {}), {}) == written,
                     QByteArray::fromStdString(text).toHex());
        }
    }

    void aViewIsRestored()
    {
        QVariantMap view;
        QList<int> widths;
        const auto columnsOf = [](const Asker& user) { return user.window().currentTab()->findChild<QSplitter*>(); };
        {
            const Asker user;
            user.openModel("a.aut", session);
            user.clickOnText("Transition system", "ack");
            user.writeFormula("true");
            user.writeFormula("false");
            AWAIT(user.isTold("VIOLATED") && user.sees("Evidence"));
            columnsOf(user)->setSizes({700, 580});
            widths = columnsOf(user)->sizes();
            view = user.window().currentTab()->saveView();
        }
        const Asker user;
        user.openModel("a.aut", session);
        user.window().currentTab()->restoreView(view);
        AWAIT(user.isTold("VIOLATED") && user.sees("Evidence"));
        QCOMPARE(user.column(PropertyTable::NameColumn), "true|false");
        QCOMPARE(user.the<Editor>("Transition system").caret(), QByteArray(session).indexOf("ack"));
        QCOMPARE(user.the<Editor>("Formula").caret(), 5);
        QCOMPARE(columnsOf(user)->sizes(), widths);
        QVERIFY(user.hasUnsavedChanges());
    }

    void aLargeFileTurnsToItsError()
    {
        const Asker user;
        user.openModel("a.aut", "des (0, 400001, 1)\r\n" + QByteArray("(0, \"step\", 0)\r\n").repeated(400'000) +
                                    "(0, \"last\" 0)\r\n");
        AWAIT(user.reads("problem").startsWith("Line 400002, column 12: "));
        user.saveScreenshot("paged");
        user.fillIn(user.the("Line"), "1");
        QVERIFY(user.the<Editor>("Transition system").text().startsWith("des"));
        QCOMPARE(user.reads("problem"), "");
        user.click("Next page");
        QCOMPARE(user.the<QSpinBox>("Line").value(), 1001);
        user.press("F8");
        QCOMPARE(user.marked(Editor::ErrorLine, "Transition system"), "0");
    }

    void utf16IsReadOnly()
    {
        const QString text = "<hl-kripke-struct name='é𝒜'>\r\n<world label='w'/><wrld/>\r\n</hl-kripke-struct>";
        const auto inUtf16 = [](const QString& any) -> QByteArray {
            return QStringEncoder(QStringEncoder::Utf16BE, QStringEncoder::Flag::WriteBom)(any);
        };
        const Asker user;
        user.openModel("bad.xml", inUtf16(text));
        AWAIT(user.reads("problem").startsWith("Line 2, column "));
        QVERIFY(user.marked(Editor::ErrorLine, "Kripke structure").contains("wrld"));
        user.type("x");
        QCOMPARE(user.the<Editor>("Kripke structure").text(), text);

        user.openModel("good.xml", inUtf16(QString(text).remove("<wrld/>")));
        user.writeFormula("B x (x)");
        AWAIT(user.isTold("SATISFIED"));
    }
};

QTEST_MAIN(PropertiesTest)
#include "properties_test.moc"
