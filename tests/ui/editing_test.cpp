#include "user.h"

#include <QClipboard>
#include <QTableWidget>

using namespace espalier;
using namespace espalier::ui;

namespace {

constexpr const char* plainFile = "%BEGING\nS = F c.\nF x = a (F x).\n%ENDG\n%BEGINA\nq0 a -> q0.\n%ENDA\n";

bool isSaved(const User& user)
{
    return !user.window().isWindowModified() && user.reads("activity").startsWith("Saved");
}

} // namespace

class EditingTest : public QObject {
    Q_OBJECT

private slots:
    void savingChangesOnlyWhatWasEdited_data()
    {
        QTest::addColumn<QByteArray>("start");
        QTest::addColumn<QByteArray>("lineEnd");
        QTest::newRow("LF") << QByteArray() << QByteArray("\n");
        QTest::newRow("CRLF and a BOM") << QByteArray("\xEF\xBB\xBF") << QByteArray("\r\n");
        QTest::newRow("CR") << QByteArray() << QByteArray("\r");
        QTest::newRow("Latin-1 and a NUL") << QByteArray("/* \xE9 \0 */", 9) << QByteArray("\n");
    }

    void savingChangesOnlyWhatWasEdited()
    {
        QFETCH(QByteArray, start);
        QFETCH(QByteArray, lineEnd);
        const User user;
        const QByteArray bytes = start + QByteArray(plainFile).replace("\n", lineEnd);
        user.window().open(user.writeFile("a.hrs", bytes));
        AWAIT(user.sees("Value tree"));
        user.clickOnText("Automaton", "q0 a");
        user.type("q0 c -> .");
        user.press("Return");
        user.press("Ctrl+S");
        AWAIT(isSaved(user));
        QCOMPARE(contentsOf(user.path("a.hrs")), QByteArray(bytes).replace("q0 a", "q0 c -> ." + lineEnd + "q0 a"));
    }

    void typingAtTheTopComesAfterTheByteOrderMark()
    {
        const User user;
        const QByteArray mark = "\xEF\xBB\xBF";
        user.window().open(user.writeFile("a.pds", mark + "(q0 <Z>)\r\n"));
        user.press("Ctrl+Home");
        user.type("# note");
        user.press("Return");
        user.press("Ctrl+S");
        AWAIT(isSaved(user));
        QCOMPARE(contentsOf(user.path("a.pds")), mark + "# note\r\n(q0 <Z>)\r\n");
    }

    void aCellThatIsBeingTypedIsNotLost_data()
    {
        QTest::addColumn<QString>("keys");
        for (const char* keys : {"Ctrl+S", "Ctrl+W", "Ctrl+Q"})
            QTest::newRow(keys) << keys;
    }

    void aCellThatIsBeingTypedIsNotLost()
    {
        QFETCH(QString, keys);
        const User user;
        user.window().open(user.writeFile("a.hrs", plainFile));
        user.press("F7");
        AWAIT(user.the<QTableWidget>("Outputs").rowCount() == 1);
        user.press("F2");
        user.type("b x1");
        user.press(keys);
        if (keys != "Ctrl+S") {
            QVERIFY(user.find("Save"));
            user.click("Save");
        }
        AWAIT(contentsOf(user.path("a.hrs.espalier")).contains(">b x1<"));
    }

    void theEditMenuActsOnTheFieldThatHasTheFocus()
    {
        const User user;
        user.window().open(user.writeFile("a.hrs", plainFile));
        user.press("Ctrl+Shift+P");
        QApplication::clipboard()->setText("pasted");
        user.command("paste");
        QCOMPARE(user.the<QLineEdit>("Blank S").text(), "pasted");
        QCOMPARE(*user.window().currentTab()->document().text(), plainFile);
    }

    void newSaveAsCloseAndOpenAgain()
    {
        const User user;
        user.press("Ctrl+N");
        user.type("/* mine */");
        user.press("Ctrl+S");
        user.chooseInDialog(user.path("r&d"));
        AWAIT(isSaved(user));
        user.press("Ctrl+W");
        QVERIFY(!user.window().currentTab());

        AWAIT(user.find("r&d.hrs"));
        user.click("r&d.hrs");
        const Tab* tab = user.window().currentTab();
        QVERIFY(tab->document().text()->starts_with("/* mine */%BEGING"));
        user.press("Ctrl+N");
        user.press("Ctrl+O");
        user.chooseInDialog(user.path("r&d.hrs"));
        QCOMPARE(user.window().currentTab(), tab);
    }

    void aFailedSaveLosesNothing()
    {
        const User user;
        QVERIFY(QDir().mkdir(user.path("gone")));
        user.window().open(user.writeFile("gone/a.hrs", plainFile));
        QVERIFY(QDir(user.path("gone")).removeRecursively());
        user.type("kept");
        user.press("Ctrl+W");
        user.click("Save");
        AWAIT(user.reads("message").contains("was not saved"));
        user.saveScreenshot("not-saved");
        user.click("Save As…");
        user.chooseInDialog(user.path("b.hrs"));
        AWAIT(!user.window().currentTab());
        QCOMPARE(contentsOf(user.path("b.hrs")), QByteArray("kept") + plainFile);
    }

    void savingAsksBeforeOverwritingAnotherProgramsChange()
    {
        const User user;
        user.window().open(user.writeFile("a.hrs", plainFile));
        user.type("mine");
        QFile theirs(user.writeFile("a.hrs", "theirs"));
        QVERIFY(theirs.open(QIODevice::Append));
        QVERIFY(theirs.setFileTime(QDateTime::currentDateTime().addSecs(1), QFile::FileModificationTime));
        user.press("Ctrl+S");
        QCOMPARE(contentsOf(user.path("a.hrs")), "theirs");
        user.click("Overwrite");
        AWAIT(isSaved(user));
        QVERIFY(contentsOf(user.path("a.hrs")).startsWith("mine"));
    }

    void quittingAsksAboutEachUnsavedTab()
    {
        const User user;
        for (const QString name : {"a.hrs", "b.hrs"}) {
            user.window().open(user.writeFile(name, plainFile));
            user.type("x");
        }
        user.press("Ctrl+Q");
        user.press("Esc");
        QVERIFY(user.window().isVisible() && user.reads("message").isEmpty());

        user.press("Ctrl+Q");
        user.click("Discard");
        AWAIT(user.reads("message").contains("b.hrs"));
        user.press("Return");
        AWAIT(!user.window().isVisible());
        QCOMPARE(contentsOf(user.path("a.hrs")), plainFile);
        QCOMPARE(contentsOf(user.path("b.hrs")), QByteArray("x") + plainFile);
    }

    void whatCannotBeOpenedIsNamed()
    {
        const User user;
        for (const QString& path : {user.path("<b>missing.hrs"), user.path("")}) {
            user.window().open(path);
            QVERIFY(user.reads("message").startsWith(path + " was not opened"));
            QVERIFY(!user.window().currentTab());
        }
    }

    void thePropertiesOfAMissingModelJoinNoOther()
    {
        const User user;
        user.window().openAll(
            {user.writeFile("a.hrs", plainFile), user.path("b.hrs"), user.writeFile("b.mcl", "true")});
        QVERIFY(user.reads("message").contains("b.hrs was not opened"));
        QVERIFY(user.reads("message").contains("b.mcl was not opened"));
        QVERIFY(!user.find<Editor>("Formula"));
    }

    void aLargeFileIsReadOnlyButCanBeChecked()
    {
        const User user;
        const QByteArray bytes = plainFile + QByteArray("/* a line of padding */\n").repeated(250'000);
        user.window().open(user.writeFile("large.hrs", bytes));
        AWAIT(user.sees("Value tree") && user.the<Editor>("Scheme").length() > 0);
        user.type("x");
        QVERIFY(user.the<Editor>("Scheme").text().startsWith(plainFile));
        QVERIFY(user.reads("hint").startsWith("Read-only"));
        user.press("F5");
        AWAIT(user.reads("verdict") == "✓ SATISFIED");
    }

    void errorsAreMarkedWhileTyping()
    {
        const User user;
        user.window().open(user.writeFile("a.hrs", plainFile));
        AWAIT(user.sees("Value tree"));
        user.clickOnText("Scheme", " c.");
        user.type("un");
        AWAIT(user.marked(Editor::ErrorLine) == "Fun");
        QVERIFY(user.reads("status").startsWith("1 error"));
        QVERIFY2(user.reads("problem").startsWith("Line 2, column 5: "), qPrintable(user.reads("problem")));
        user.saveScreenshot("error");

        user.clickOnText("Automaton", "q0 a");
        user.press("F8");
        QVERIFY(user.the<Editor>("Scheme").hasFocus());
        QCOMPARE(user.the<Editor>("Scheme").caret(), QByteArray(plainFile).indexOf("F c"));
        user.press("Ctrl+Z");
        AWAIT(user.reads("status").startsWith("0 errors"));
        QCOMPARE(user.marked(Editor::ErrorLine), "");
        QVERIFY(!user.reads("problem").contains("Fun"));
    }

    void bothEditorsAreOneText()
    {
        const User user;
        user.window().open(user.writeFile("a.hrs", plainFile));
        AWAIT(user.sees("Value tree"));
        const auto& scheme = user.the<Editor>("Scheme");
        const auto& automaton = user.the<Editor>("Automaton");
        user.clickOnText("Automaton", "%BEGINA");
        user.press("Ctrl+A");
        AWAIT(automaton.selectedText() == "%BEGINA\nq0 a -> q0.\n%ENDA\n");
        user.press("Ctrl+A");
        AWAIT(automaton.selectedText() == plainFile);

        user.clickOnText("Scheme", "%ENDG");
        user.press("Down");
        AWAIT(automaton.hasFocus());
        QCOMPARE(automaton.lineOf(automaton.caret()), 4);
        user.press("Up");
        AWAIT(scheme.hasFocus());
        QCOMPARE(scheme.lineOf(scheme.caret()), 3);

        user.press("Shift+Down");
        AWAIT(scheme.selectedText() == "%ENDG");
        QTest::mouseClick(scheme.viewport(), Qt::LeftButton, {}, scheme.viewport()->rect().bottomRight());
        QCOMPARE(scheme.lineOf(scheme.caret()), 3);
    }
};

QTEST_MAIN(EditingTest)
#include "editing_test.moc"
