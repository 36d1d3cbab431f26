#include "ui/shell/end_signals.h"
#include "ui/shell/main_window.h"

#include <QApplication>
#include <QCommandLineParser>

#include <iostream>

int main(int argc, char** argv)
{
    using namespace espalier::ui;
    QApplication::setOrganizationName("espalier");
    QApplication::setApplicationName("espalier");
    QApplication::setApplicationVersion(ESPALIER_VERSION);
    QApplication::setDesktopFileName("espalier");

    QCommandLineParser parser;
    parser.setApplicationDescription("A workbench for model checking. espalier-cli does the same without a window.");
    parser.setSingleDashWordOptionMode(QCommandLineParser::ParseAsLongOptions); // as Qt's own options are
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOption({"fresh", "Start without the tabs of earlier windows. They are kept for a later start."});
    parser.addPositionalArgument("FILE", "Models, each followed by any of its property files.", "[FILE...]");

    // A QApplication needs a display, and these do not.
    std::ignore = parser.parse(QStringList(argv, argv + argc));
    if (parser.isSet("help") || parser.isSet("help-all") || parser.isSet("version"))
        parser.process(QCoreApplication(argc, argv));

    const QApplication application(argc, argv);
    parser.process(application);

    MainWindow window;
    const EndSignals endSignals;
    QObject::connect(&endSignals, &EndSignals::received, &window, [&window](int number) {
        if (window.keepSession()) {
            QApplication::exit(128 + number);
            std::cerr << "espalier: interrupted; the next start brings back the tabs and any unsaved text\n";
        } else {
            std::cerr << "espalier: the unsaved text could not be copied aside, so the window stays open\n";
        }
    });
    if (!parser.isSet("fresh"))
        window.restoreSession();
    window.show();
    window.openAll(parser.positionalArguments());
    return QApplication::exec();
}
