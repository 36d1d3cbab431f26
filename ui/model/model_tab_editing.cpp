// What a model's tab does for its editors: the Edit menu, the names for the palette, and the topic for F1.
#include "core/wording.h"
#include "ui/editor/completer.h"
#include "ui/editor/find_bar.h"
#include "ui/editor/rename_bar.h"
#include "ui/model/kinds.h"
#include "ui/model/model_tab.h"
#include "ui/picture/name_field.h"
#include "ui/shell/actions.h"
#include "ui/widgets/parts.h"

#include <QFileInfo>
#include <QStackedWidget>

namespace espalier::ui {
namespace {

Topic syntaxAt(const Editor& editor)
{
    const check::Draft draft = editor.draft();
    const std::optional<ColouredSpan> token = editor.tokenAt(editor.caret());
    const std::string_view word = token ? draft.textOf(token->span) : std::string_view();
    if (draft.is(logic::Logic::Mu) && word.starts_with('\''))
        return {"logics.md", "regular-expressions"};
    if (draft.is(logic::Logic::Mu) && (word.ends_with("macro") || word.ends_with("library")))
        return {"logics.md", "macros-and-libraries"};
    if (const auto* logic = std::get_if<logic::Logic>(&draft.language))
        return {"logics.md", std::array{"hybrid-logic", "mu-calculus", "ctl", "mso"}.at(indexOf(*logic))};
    if (draft.is(model::FileKind::Scheme) && word.starts_with('%'))
        return {"formats.md", "sections"};
    return {"formats.md", describe(std::get<model::FileKind>(draft.language)).syntaxAnchor};
}

} // namespace

void ModelTab::connectEditing(const Actions& actions, const QObject& context)
{
    const auto on = [&](QAction* action, auto slot) { connect(action, &QAction::triggered, &context, slot); };
    const auto onText = [&](QAction* action, auto inField, auto elsewhere) {
        on(action, [=, this] { currentField() ? std::invoke(inField, currentField()) : elsewhere(); });
    };
    onText(actions.undo, &QLineEdit::undo, [this] { undo(); });
    onText(actions.redo, &QLineEdit::redo, [this] { redo(); });
    onText(actions.cut, &QLineEdit::cut, [this] { currentEditor().cut(); });
    onText(actions.copy, &QLineEdit::copy, [this] { currentEditor().copy(); });
    onText(actions.paste, &QLineEdit::paste, [this] { currentEditor().paste(); });
    onText(actions.selectAll, &QLineEdit::selectAll, [this] { currentEditor().selectAll(); });

    on(actions.find, [this] { currentBox().findBar().open(false); });
    on(actions.replace, [this] { currentBox().findBar().open(true); });
    on(actions.findNext, [this] { currentBox().findBar().step(true); });
    on(actions.findPrevious, [this] { currentBox().findBar().step(false); });

    on(actions.complete, [this] { currentBox().completer().request(); });
    on(actions.describeName, [this] { currentBox().describe(currentEditor().caret()); });
    on(actions.goToDefinition, [this] { goToDefinition(); });
    on(actions.renameName, [this] { currentBox().renameBar().open(); });
    on(actions.nextProblem, [this] { goToProblem(true); });
    on(actions.previousProblem, [this] { goToProblem(false); });
    on(actions.applyFix, [this] { applyOfferedFix(); });
}

QLineEdit* ModelTab::currentField() const
{
    auto* field = qobject_cast<QLineEdit*>(focusWidget());
    return field && field->isVisible() ? field : nullptr;
}

void ModelTab::finishTyping()
{
    // These fields confirm their text when the focus goes back to what they lie on.
    if (QLineEdit* field = currentField();
        qobject_cast<NameField*>(field) || (field && qobject_cast<QAbstractItemView*>(field->parent()->parent())))
        field->parentWidget()->setFocus();
    if (FormulaBox* formula = propertiesPane_->formula())
        formula->document().settle();
}

EditorBox& ModelTab::currentBox() const
{
    if (EditorBox* focused = EditorBox::around(focusWidget()); focused && focused->isVisible())
        return *focused;
    EditorBox* last = EditorBox::around(&text_->editor());
    return last->isVisible() ? *last : *text_->findChild<EditorBox*>();
}

/// In the list of properties it is a removal that is undone, and never an edit of the model.
void ModelTab::undo()
{
    if (propertiesPane_->listHasFocus()) {
        if (properties_.undoRemoval())
            messages().hide();
    } else if (document().isPaged() && currentEditor().isReadOnly()) {
        document().undo();
    } else {
        currentEditor().undo();
    }
}

void ModelTab::redo()
{
    if (document().isPaged() && currentEditor().isReadOnly())
        document().redo();
    else
        currentEditor().redo();
}

void ModelTab::renameInProperties(const check::NameChange& change)
{
    const QString folder = QFileInfo(document().path()).path();
    std::size_t count = 0;
    for (Property* property : properties_.rows()) {
        const Question before = property->question();
        const Question after = questionAfter(change, before, reader_.lastGood().model, folder);
        if (after == before)
            continue;
        // What the user has restated in the meantime stays as it is.
        const auto turn = [alive = QPointer(property)](const Question& from, const Question& to) {
            if (alive && alive->question() == from)
                alive->reword(to);
        };
        document().perform({.redo = [=] { turn(before, after); }, .undo = [=] { turn(after, before); }});
        ++count;
    }
    if (count > 0)
        emit announced(tr("Renamed in %1 too").arg(QString::fromStdString(counted(count, "property", "properties"))));
}

void ModelTab::goToDefinition()
{
    Editor& editor = currentEditor();
    const check::Draft inModel{reader_.kind(), document().isPaged() ? nullptr : document().text()};
    const check::Draft draft = editor.draft();
    lookUp_.run(
        {},
        [draft, inModel, caret = editor.caret()](Budget& budget) {
            return check::definitionAt(draft, caret, inModel, budget);
        },
        [this, asker = QPointer(&editor)](const std::optional<check::Definition>& definition) {
            if (!definition)
                emit announced(tr("There is no defined name at the caret"));
            else if (definition->isInModel)
                text_->goTo(definition->span.begin);
            else if (asker)
                asker->goTo(definition->span.begin);
        },
        [this](const Failure& failure) { emit announced(failure.message); });
}

/// The fix at the caret comes first, then those of Why, and then that of a problem elsewhere.
void ModelTab::applyOfferedFix()
{
    EditorBox& box = currentBox();
    if ((box.editor().hasFocus() && box.isAtProblem() && box.applyFix()) || why_->takeOffer() || box.applyFix())
        return;
    for (EditorBox* other : findChildren<EditorBox*>())
        if (other->isVisible() && other->applyFix())
            return;
    emit announced(tr("No fix is on offer"));
}

void ModelTab::findNames(const QString& part, const std::function<void(const std::vector<Choice>&)>& found)
{
    std::vector<Choice> choices;
    for (Property* property : properties_.rows())
        choices.push_back({titleOf(property->statement()), tr("property"), [this, property] {
                               properties_.select(property);
                               propertiesPane_->page()->setFocus();
                           }});
    if (document().isLoading())
        return found(choices);

    const auto seek = [draft = check::Draft{reader_.kind(), document().text()}, isPaged = document().isPaged(),
                       sought = part.toStdString()](Budget& budget) {
        if (!isPaged)
            return check::findNames(draft, sought, budget);
        // Listing the names of so large a text would take too long.
        std::vector<check::FoundName> names;
        for (const Span span : findAll(*draft.text, {sought, true, true}, budget, 1))
            names.push_back({sought, "first occurrence", span});
        return names;
    };
    lookUp_.abandon();
    lookUp_.run(
        {}, seek,
        [this, choices, found](const std::vector<check::FoundName>& names) {
            std::vector<Choice> all = choices;
            for (const check::FoundName& name : names)
                all.push_back({QString::fromStdString(name.name), asQString(name.noun),
                               [this, at = name.definition.begin] { text_->goTo(at); }});
            found(all);
        },
        [choices, found](const Failure&) { found(choices); });
}

Topic ModelTab::topic() const
{
    QWidget* focused = focusWidget();
    const Property* current = properties_.current();
    if (current && propertiesPane_->isAncestorOf(focused)) {
        if (current->isAutomaton())
            return {"formats.md", "automata"};
        if (std::holds_alternative<logic::Pattern>(current->question()))
            return {"patterns.md", "meaning"};
        return syntaxAt(propertiesPane_->formula()->editor());
    }
    if (text_->isAncestorOf(focused))
        return syntaxAt(currentEditor());
    return rightSide_->currentIndex() == 0 ? Topic{"window.md", "the-picture"} : Topic{"window.md", "transforming"};
}

} // namespace espalier::ui
