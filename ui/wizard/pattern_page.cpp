#include "ui/wizard/pattern_page.h"

#include "core/input_error.h"
#include "ui/documents/scintilla.h"
#include "ui/widgets/parts.h"
#include "ui/wizard/flow_layout.h"

#include <QBoxLayout>
#include <QFocusEvent>
#include <QPushButton>
#include <QScrollArea>
#include <QSpinBox>

namespace espalier::ui {
namespace {

// In the order of the enumerators.
constexpr std::array kindTitles{"Absence: P never happens",
                                "Existence: P happens",
                                "Bounded existence: P at most K times",
                                "Universality: only P happens",
                                "Precedence: S precedes P",
                                "Response: S responds to P",
                                "Chain: S, T precede P",
                                "Chain: P precedes S, T",
                                "Chain: P responds to S, T",
                                "Chain: S, T respond to P",
                                "Chain: S, T without Z respond to P"};
constexpr std::array scopeTitles{"Globally", "Before R", "After Q", "Between Q and R", "After Q until R"};

QComboBox* makeMenu(const QString& name, std::span<const char* const> titles, std::size_t chosen)
{
    auto* menu = new QComboBox;
    menu->setAccessibleName(name);
    for (const char* title : titles)
        menu->addItem(title);
    menu->setMaxVisibleItems(menu->count());
    menu->setCurrentIndex(static_cast<int>(chosen));
    menu->setMinimumWidth(100);
    return menu;
}

QString flagOn(char letter, const BlankReport& report)
{
    if (!report.error.isEmpty())
        return PatternPage::tr("%1: %2").arg(QChar(letter), report.error);
    if (report.matches == 0)
        return PatternPage::tr("%1 matches nothing in the model.").arg(letter);
    const auto later = std::ranges::upper_bound(report.overlaps, letter);
    if (later != report.overlaps.end())
        return PatternPage::tr("%1 and %2 overlap: a label matches both.").arg(letter).arg(*later);
    return {};
}

} // namespace

PatternPage::PatternPage(Property& property)
    : PropertyPage(property), kind_(makeMenu(tr("Pattern"), kindTitles, indexOf(pattern().kind))),
      scope_(makeMenu(tr("Scope"), scopeTitles, indexOf(pattern().scope))), sentence_(new QWidget),
      flags_(makeSentence("flags")), asFormula_(new QPushButton(tr("Copy to a new formula"))),
      formula_(new FormulaBox(property, {logic::Logic::Mu})), samples_(new SamplesView)
{
    arrange();
    connect(kind_, &QComboBox::currentIndexChanged, this, [this](int index) {
        restate([index](logic::Pattern& typed) { typed.kind = static_cast<logic::PatternKind>(index); });
        writeSentence();
    });
    connect(scope_, &QComboBox::currentIndexChanged, this, [this](int index) {
        restate([index](logic::Pattern& typed) { typed.scope = static_cast<logic::Scope>(index); });
        writeSentence();
    });
    connect(asFormula_, &QPushButton::clicked, this, [this] {
        emit formulaMade({{}, FormulaText{logic::Logic::Mu, *formula_->document().text()}});
    });
    connect(&property, &Property::reworded, this, [this] {
        worker_.abandon();
        writeSentence();
        showMeaning();
    });
    connect(&property, &Property::read, this, &PatternPage::startSurvey);
    // Scintilla wraps its lines to a new width only when it paints them.
    connect(&formula_->editor(), &Sci::SCN_PAINTED, this, &PatternPage::fitFormula, Qt::QueuedConnection);
    writeSentence();
    showMeaning();
}

void PatternPage::arrange()
{
    auto* menus = new QHBoxLayout;
    menus->setSpacing(6);
    menus->addWidget(kind_, 3);
    menus->addWidget(scope_, 2);
    sentence_->setLayout(new FlowLayout);
    sentence_->layout()->setSpacing(6);
    sentence_->layout()->setContentsMargins({});
    flags_->hide();
    asFormula_->setObjectName("link");
    asFormula_->setCursor(Qt::PointingHandCursor);
    auto* formulaHeading = new QHBoxLayout;
    formulaHeading->addWidget(makeLabel("paneTitle", tr("Formula").toUpper()));
    formulaHeading->addStretch();
    formulaHeading->addWidget(asFormula_);
    formula_->editor().hideMargins();

    auto* sheet = new QWidget;
    sheet->setObjectName("wizard");
    auto* column = new QVBoxLayout(sheet);
    column->setContentsMargins(10, 8, 10, 8);
    column->setSpacing(2);
    column->addLayout(menus);
    column->addSpacing(8);
    column->addWidget(sentence_);
    column->addWidget(flags_);
    column->addSpacing(6);
    column->addLayout(formulaHeading);
    column->addWidget(formula_);
    column->addSpacing(6);
    column->addWidget(makeLabel("paneTitle", tr("Sample runs").toUpper()));
    column->addWidget(samples_);
    column->addStretch(1);

    auto* scroller = new QScrollArea;
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setWidgetResizable(true);
    scroller->setWidget(sheet);
    setContent(*scroller);
    setFocusProxy(nullptr); // one inside the page would upset the order of Tab
}

void PatternPage::writeSentence()
{
    blanks_.clear();
    qDeleteAll(sentence_->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    QWidgetList stops{kind_, scope_};
    QList<QLabel*> words;
    for (const SentencePart& part : partsOf(pattern())) {
        if (part.letter) {
            stops << (part.letter == 'K' ? makeBound() : makeBlank(part.letter));
            sentence_->layout()->addWidget(stops.back());
        }
        for (const QString& word : part.words.split(' ', Qt::SkipEmptyParts))
            sentence_->layout()->addWidget(words.emplace_back(makeLabel("word", word)));
    }
    for (QLabel* word : words)
        word->setFixedHeight(blanks_.begin()->second->fieldHeight());
    for (QWidget* part : sentence_->findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        part->show();
    stops << asFormula_ << &formula_->editor();
    for (qsizetype index = 1; index < stops.size(); ++index)
        setTabOrder(stops[index - 1], stops[index]);
    startSurvey();
}

Blank* PatternPage::makeBlank(char letter)
{
    auto* blank = blanks_[letter] = new Blank(letter, blankOf(pattern(), letter));
    connect(blank, &Blank::confirmed, &stated(), &Property::ask);
    connect(blank, &Blank::edited, this, [this, blank, letter] {
        restate([&](logic::Pattern& typed) {
            typed.predicates[letter] = blank->text();
            std::erase_if(typed.predicates, [](const auto& entry) { return entry.second.empty(); });
        });
    });
    return blank;
}

QWidget* PatternPage::makeBound()
{
    auto* bound = new QSpinBox;
    bound->setAccessibleName(tr("Bound"));
    bound->setRange(0, largestBound);
    bound->setValue(static_cast<int>(pattern().bound));
    connect(bound, &QSpinBox::valueChanged, this,
            [this](int times) { restate([times](logic::Pattern& typed) { typed.bound = times; }); });
    return bound;
}

void PatternPage::restate(const std::function<void(logic::Pattern&)>& change)
{
    logic::Pattern typed = pattern();
    change(typed);
    if (typed == pattern())
        return;
    worker_.abandon();
    stated().setQuestion(std::move(typed));
    showMeaning();
}

void PatternPage::showMeaning()
{
    std::string text;
    try {
        text = logic::formulaOf(withPredicates(pattern()));
    } catch (const InputError&) {
        // The survey says what is wrong, and until it is mended the letters stand for the blanks.
        text = logic::formulaOf(withPredicates({.kind = pattern().kind, .scope = pattern().scope}));
    }
    formula_->document().display(text);
    samples_->setPattern(pattern());
    fitFormula();
}

void PatternPage::fitFormula()
{
    constexpr long mostRows = 8;
    Editor& editor = formula_->editor();
    long rows = 0;
    for (int line = 0; line < editor.lines() && rows < mostRows; ++line)
        rows += send(editor, Sci::SCI_WRAPCOUNT, line);
    editor.setFixedHeight(static_cast<int>(std::min(rows, mostRows)) * editor.textHeight(0) + 2);
}

void PatternPage::focusInEvent(QFocusEvent* event)
{
    sentence_->findChild<Blank*>()->setFocus(event->reason());
}

void PatternPage::startSurvey()
{
    const Subject* subject = stated().subject();
    if (!subject || !subject->reading.names)
        return;
    worker_.abandon();
    worker_.run(
        {},
        [typed = pattern(), names = subject->reading.names](Budget& budget) { return survey(typed, *names, budget); },
        [this](const Survey& reports) { showSurvey(reports); },
        [this](const Failure& failure) {
            showSentence(*flags_, tr("No matches were counted: %1.").arg(failure.message));
        });
}

void PatternPage::showSurvey(const Survey& reports)
{
    QStringList flags;
    bool hasError = false;
    for (const auto& [letter, report] : reports) {
        blanks_.at(letter)->present(report);
        flags << flagOn(letter, report);
        hasError |= !report.error.isEmpty();
    }
    if (const Subject* subject = stated().subject(); subject && !hasError && !subject->formula)
        for (const Diagnostic& problem : subject->problems)
            flags << QString::fromStdString(problem.message);
    flags.removeAll(QString());
    setTone(*flags_, hasError ? Tone::Bad : Tone::Caution);
    showSentence(*flags_, flags.join(' '));
}

} // namespace espalier::ui
