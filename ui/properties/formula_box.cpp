#include "ui/properties/formula_box.h"

#include <QBoxLayout>
#include <QFileInfo>

namespace espalier::ui {
namespace {

Colourer::Tokenizer tokenizerOf(logic::Logic logic)
{
    return [logic](std::string_view text) { return logic::colourProperty(logic, text); };
}

} // namespace

FormulaBox::FormulaBox(const Property& property, const FormulaText& formula)
    : property_(property), document_(Document::Unpaged{formula.text}), colourer_(document_, tokenizerOf(formula.logic)),
      view_(new EditorBox(document_, tr("Formula")))
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 4, 0, 0);
    column->addWidget(view_);
    setFocusProxy(view_);
    editor().setSetting([this] {
        const ModelReader& reader = property_.reader();
        const logic::PropertySource source = sourceOf(property_.question(), QFileInfo(reader.document().path()).path());
        return check::Draft{source.logic, {}, reader.lastGood().model, source.folder};
    });

    connect(&colourer_, &Colourer::coloured, &editor(), &Editor::setColouring);
    connect(&document_, &Document::aboutToChange, this,
            [this](long position, long growth) { caretAfterEdit_ = position + std::max(growth, 0L); });
    connect(&editor(), &Editor::caretMoved, this, [this] {
        if (std::exchange(caretAfterEdit_, std::nullopt) != editor().caret())
            emit caretMoved(editor().caret());
    });
    connect(&document_, &Document::edited, this, [this] { editor().markOrigin({}); });
    connect(&property, &Property::changed, this, &FormulaBox::dimVacuities);
    dimVacuities();
}

void FormulaBox::setLogic(logic::Logic logic)
{
    colourer_.setTokenizer(tokenizerOf(logic));
}

void FormulaBox::markEvaluated(Span part)
{
    editor().mark(Editor::LinkedStretch, {unlessWhole(part)});
}

void FormulaBox::markNamed(Span part)
{
    editor().mark(Editor::LinkedName, {unlessWhole(part)});
    editor().reveal(unlessWhole(part));
}

/// A mark on the whole formula would say nothing.
Span FormulaBox::unlessWhole(Span part) const
{
    const logic::SharedProperty read = property_.isFresh() ? property_.outcome()->subject.formula : nullptr;
    const auto* formula = read ? std::get_if<logic::Formula>(&read->syntax) : nullptr;
    return !read || (formula && (*formula)[formula->root()].span == part) ? Span() : part;
}

void FormulaBox::dimVacuities()
{
    std::vector<Span> parts;
    if (property_.isFresh() && *document_.text() == property_.outcome()->subject.formula->text)
        for (const check::Vacuity& vacuity : property_.outcome()->vacuities)
            parts.push_back(vacuity.span);
    editor().mark(Editor::Dimmed, parts);
}

} // namespace espalier::ui
