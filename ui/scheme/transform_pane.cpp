#include "ui/scheme/transform_pane.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPushButton>
#include <QTableWidget>

namespace espalier::ui {
namespace {

enum Column : std::uint8_t { TransitionColumn, OutputColumn };

struct Listing {
    std::vector<Diagnostic> obstacles;
    std::vector<check::Action> actions = {};
};

} // namespace

TransformPane::TransformPane(const ModelReader& reader, const Preferences& preferences)
    : Pane(tr("Transform")), reader_(reader), preferences_(preferences), table_(new QTableWidget(0, 2)),
      problem_(makeSentence("problem")), run_(new QPushButton(tr("Transform")))
{
    table_->setObjectName("outputs");
    table_->setAccessibleName(tr("Outputs"));
    table_->setHorizontalHeaderLabels({tr("Transition"), tr("Output")});
    table_->horizontalHeader()->setStretchLastSection(true);
    table_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    table_->horizontalHeader()->setHighlightSections(false);
    table_->verticalHeader()->hide();
    table_->setColumnWidth(TransitionColumn, 220);
    table_->setFrameShape(QFrame::NoFrame);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->setEditTriggers(table_->editTriggers() | QAbstractItemView::SelectedClicked);
    run_->setObjectName("runTransform");
    run_->setDefault(true);
    run_->setToolTip(tr("Open the output's scheme in a new tab (F7)"));
    auto* close = new QPushButton(tr("Close"));
    header().addStretch();
    header().addWidget(run_);
    header().addWidget(close);
    setTone(*problem_, Tone::Bad);
    problem_->hide();
    body().addWidget(makeSentence("hint", tr("Give each transition the term that it writes, with x1, x2, … for the "
                                             "transformed children. For example, “b (b x1)” writes two b's and “x1” "
                                             "writes nothing. The result opens in a new tab.")));
    body().addWidget(problem_);
    body().addWidget(table_, 1);
    setFocusProxy(table_);

    connect(run_, &QPushButton::clicked, this, &TransformPane::transform);
    connect(close, &QPushButton::clicked, this, &TransformPane::dismissed);
    connect(&reader, &ModelReader::read, this, &TransformPane::listActions);
    connect(table_, &QTableWidget::itemChanged, this, [this](const QTableWidgetItem* item) {
        outputs_[table_->item(item->row(), TransitionColumn)->text()] = item->text();
        emit outputsChanged();
    });
    connect(table_, &QTableWidget::currentCellChanged, this, [this](int row) {
        if (row >= 0 && reader_.isCurrent() && reader_.reading().scheme() == file_)
            emit originChanged({.transition = actions_.at(row).span});
    });
}

void TransformPane::setOutputs(const QMap<QString, QString>& outputs)
{
    outputs_ = outputs;
    fillTable(actions_);
}

void TransformPane::showEvent(QShowEvent* /*event*/)
{
    if (!file_ || file_ != reader_.reading().scheme())
        listActions();
}

void TransformPane::listActions()
{
    if (!isVisible())
        return;
    const check::SharedFile file = reader_.reading().scheme();
    file_ = nullptr;
    run_->setEnabled(false);
    worker_.abandon();
    if (!file)
        return showSentence(*problem_, reader_.isCurrent() ? tr("Mend the problem marked in the text first.") : "");
    worker_.run(
        {},
        [file](Budget&) {
            Listing listing{check::transformObstacles(*file)};
            if (listing.obstacles.empty())
                listing.actions = check::actionsOf(*file);
            return listing;
        },
        [this, file](Listing listing) {
            file_ = listing.obstacles.empty() ? file : nullptr;
            run_->setEnabled(file_ != nullptr);
            showSentence(*problem_, file_ ? "" : QString::fromStdString(listing.obstacles.front().message));
            fillTable(std::move(listing.actions));
        },
        [this](const Failure& failure) { showSentence(*problem_, failure.message); });
}

void TransformPane::fillTable(std::vector<check::Action> actions)
{
    const QSignalBlocker quiet(table_);
    actions_ = std::move(actions);
    table_->setRowCount(0);
    table_->setRowCount(static_cast<int>(actions_.size()));
    for (int row = 0; row < table_->rowCount(); ++row) {
        auto* transition = new QTableWidgetItem(QString::fromStdString(actions_[row].transition));
        auto* output =
            new QTableWidgetItem(outputs_.value(transition->text(), QString::fromStdString(actions_[row].identity)));
        transition->setFlags(Qt::NoItemFlags); // so that Tab goes from output to output
        table_->setItem(row, TransitionColumn, transition);
        table_->setItem(row, OutputColumn, output);
    }
    table_->setCurrentCell(0, OutputColumn);
}

void TransformPane::transform()
{
    run_->setFocus(); // ends the edit of a cell
    if (!file_ || !reader_.isCurrent())
        return;

    check::TransformOptions options{.identity = true};
    std::vector<std::uint32_t> ruleStarts;
    QSet<QString> defined; // a transition may be written twice
    for (const check::Action& action : actions_) {
        ruleStarts.push_back(static_cast<std::uint32_t>(options.actionRules.size()));
        const QString transition = QString::fromStdString(action.transition);
        const std::string output = outputs_.value(transition).trimmed().toStdString();
        if (!output.empty() && !defined.contains(transition))
            options.actionRules += action.head + " = " + output + (output.ends_with('.') ? "\n" : ".\n");
        defined.insert(transition);
    }
    problem_->hide();
    worker_.abandon();
    worker_.run(
        preferences_.limits(),
        [file = file_, options](Budget& budget) {
            check::Transformed outcome = check::transform(file, options, budget);
            outcome.result.findings = nullptr;
            return outcome;
        },
        [this, ruleStarts](const check::Transformed& outcome) { report(outcome, ruleStarts); },
        [this](const Failure& failure) { showSentence(*problem_, failure.message); });
}

void TransformPane::report(const check::Transformed& outcome, const std::vector<std::uint32_t>& ruleStarts)
{
    if (!outcome.actionErrors.empty()) {
        const Diagnostic& error = outcome.actionErrors.front();
        const auto row = std::ranges::upper_bound(ruleStarts, error.span.begin) - ruleStarts.begin() - 1;
        table_->setCurrentCell(static_cast<int>(row), OutputColumn);
        table_->setFocus();
        showSentence(*problem_, tr("In the output of %1: %2")
                                    .arg(QString::fromStdString(actions_.at(row).transition),
                                         QString::fromStdString(error.message)));
    } else if (outcome.result.verdict == evidence::Verdict::Satisfied) {
        emit transformed(outcome.scheme);
    } else if (outcome.result.verdict == evidence::Verdict::Violated) {
        showSentence(*problem_, tr("VIOLATED: no finite run accepts the tree, so there is no output. A check with "
                                   "co-trivial acceptance shows why."));
    } else {
        showSentence(*problem_, "UNKNOWN: " + QString::fromStdString(outcome.result.notes.front()));
    }
}

void TransformPane::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        emit dismissed();
    else
        Pane::keyPressEvent(event);
}

} // namespace espalier::ui
