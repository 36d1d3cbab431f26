#include "ui/properties/verdict_bar.h"

#include "core/memory.h"
#include "ui/widgets/parts.h"

#include <QBoxLayout>
#include <QPushButton>

namespace espalier::ui {
namespace {

/// Past the machine's memory, the system would end the window before the limit ends the check.
bool isWorthDoubling(const Outcome& outcome)
{
    if (outcome.result.exhausted == Resource::Memory)
        return outcome.limits.memoryBytes && 2 * *outcome.limits.memoryBytes <= machineMemory();
    return outcome.result.exhausted == Resource::Time;
}

} // namespace

VerdictBar::VerdictBar(const Property& property)
    : property_(property), row_(new QHBoxLayout), verdict_(makeLabel("verdict")), time_(makeLabel("time")),
      certification_(makeLabel("certification")), vacuous_(makeLabel("vacuous", tr("vacuous"))),
      stale_(makeLabel("stale", tr("stale"))), double_(new QPushButton(tr("Double the limit"))),
      notes_(makeSentence("notes"))
{
    setObjectName("verdictBar");
    vacuous_->setToolTip(tr("It would hold whatever stood in the dimmed part of the formula."));
    stale_->setToolTip(tr("The model or the property has changed since this check. F5 checks again."));
    double_->setObjectName("double");
    connect(double_, &QPushButton::clicked, this, &VerdictBar::doublingWanted);

    row_->setSpacing(10);
    for (QLabel* label : {verdict_, time_, certification_, vacuous_, stale_})
        row_->addWidget(label);
    row_->addStretch();
    auto* remarks = new QHBoxLayout;
    remarks->addWidget(notes_, 1);
    remarks->addWidget(double_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 6, 6, 6);
    column->setSpacing(4);
    column->addLayout(row_);
    column->addLayout(remarks);

    connect(&property, &Property::changed, this, &VerdictBar::present);
    present();
}

void VerdictBar::addControl(QWidget& control)
{
    row_->addWidget(&control);
}

void VerdictBar::present()
{
    const Standing standing = property_.standing();
    verdict_->setText(standing.word);
    setTone(*verdict_, standing.tone);
    vacuous_->setVisible(standing.vacuous);
    stale_->setVisible(standing.stale);
    if (!standing.time.isEmpty()) {
        time_->setText(standing.stoppable ? tr("checking…") : standing.time);
        return presentOutcome(*property_.outcome(), standing.stale);
    }

    // A hindrance that the model puts up takes a whole sentence.
    const Subject* subject = property_.subject();
    const QString obstacle = subject ? subject->obstacle : QString();
    const QString hindrance = property_.hindrance();
    if (hindrance.isEmpty())
        time_->setText(standing.stoppable ? tr("Ctrl+. stops") : tr("F5 checks"));
    else
        time_->setText(hindrance == obstacle ? QString() : hindrance);
    showSentence(*notes_, obstacle);
    certification_->hide();
    double_->hide();
}

void VerdictBar::presentOutcome(const Outcome& outcome, bool stale)
{
    const std::array words{QString(), tr("certifying…"), tr("certified"), tr("certificate refused"),
                           tr("not certified")};
    const bool certified = outcome.certification == Certification::Certified;
    showSentence(*certification_, words.at(indexOf(outcome.certification)));
    setTone(*certification_, certified && !stale ? Tone::Good : Tone::Neutral);
    certification_->setToolTip(certified ? tr("An independent checker has accepted a proof of this verdict.") : "");

    const check::Result& result = outcome.result;
    QStringList notes;
    if (const Subject* subject = property_.subject(); subject && stale)
        notes << subject->obstacle;
    for (const std::string& note : result.notes)
        notes << QString::fromStdString(note);
    if (outcome.certification == Certification::Refused)
        notes << tr("Do not trust this verdict. Its certificate was refused: %1.").arg(outcome.certificationFault);
    if (outcome.certification == Certification::Unfinished)
        notes << tr("Certifying did not finish: %1.").arg(outcome.certificationFault);
    notes << outcome.examinationFault;
    notes.removeAll(QString());
    showSentence(*notes_, notes.join('\n'));

    double_->setVisible(isWorthDoubling(outcome));
    double_->setText(result.exhausted == Resource::Time ? tr("Double the time limit") : tr("Double the memory limit"));
}

} // namespace espalier::ui
