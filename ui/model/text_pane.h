// The pane that shows a model's text. Positions are byte offsets in the whole file.
#pragma once

#include "ui/editor/colourer.h"
#include "ui/editor/editor_box.h"
#include "ui/model/model_reader.h"

namespace espalier::ui {

class TextPane : public Pane {
    Q_OBJECT

public:
    using Pane::Pane;

    /// The one that had the focus last.
    virtual Editor& editor() const = 0;
    virtual std::uint32_t caret() const = 0;
    /// Puts the caret and the focus there.
    virtual void goTo(std::uint32_t position) = 0;
    /// With `scrolls`, it also brings the origin into sight.
    virtual void markOrigin(const evidence::Origin& origin, bool scrolls) = 0;

signals:
    void caretMoved(std::uint32_t position);
    /// As an editor's.
    void renamed(const espalier::check::NameChange& change);
};

/// An editor of the model. Other panes may hold further views of the same text, each showing a part of it.
class EditablePane : public TextPane {
    Q_OBJECT

public:
    EditablePane(const QString& title, Document& document, const ModelReader& reader);

    EditorBox& ownView() const { return *views_.front(); }
    /// The caller places it, and must keep it as long as the pane.
    EditorBox& addView(const QString& name);
    /// To be called when the views' parts have changed.
    void followParts();

    Editor& editor() const override { return *current_; }
    std::uint32_t caret() const override { return current_->caret(); }
    void goTo(std::uint32_t position) override;
    void markOrigin(const evidence::Origin& origin, bool scrolls) override;

signals:
    /// The caret is about to enter this view, which must then be on show.
    void viewWanted(const espalier::ui::EditorBox* view);

private:
    /// Puts on show the view that has this place.
    Editor& editorAt(std::uint32_t position);
    void followCaret(Editor& editor);
    bool eventFilter(QObject* editor, QEvent* event) override;

    Document& document_;
    const ModelReader& reader_;
    Colourer colourer_;
    std::vector<EditorBox*> views_;
    Editor* current_ = nullptr;
};

} // namespace espalier::ui
