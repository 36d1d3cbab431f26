#pragma once

#include "ui/model/pages.h"
#include "ui/model/text_pane.h"

class QSpinBox;
class QToolButton;

namespace espalier::ui {

/// A read-only model, a page at a time.
class PagedPane : public TextPane {
    Q_OBJECT

public:
    PagedPane(const QString& title, const ModelReader& reader);

    Editor& editor() const override { return view_->editor(); }
    std::uint32_t caret() const override;
    void goTo(std::uint32_t position) override;
    void markOrigin(const evidence::Origin& origin, bool scrolls) override;

private:
    void addPager();
    void paginate();
    void turnTo(std::size_t page);
    void goToLine(int line);
    void showProblems();
    Span onPage(Span span) const;

    const ModelReader& reader_;
    std::shared_ptr<const Pages> pages_; ///< Null until the text is loaded and cut.
    std::size_t page_ = none<std::size_t>;
    std::optional<std::uint32_t> awaitedCaret_;
    Document shown_;
    Colourer colourer_;
    EditorBox* view_;
    QLabel* counts_;
    QSpinBox* line_;
    QToolButton* previous_;
    QToolButton* next_;
    Worker worker_;
};

} // namespace espalier::ui
