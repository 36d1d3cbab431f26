// The four panes of any model, and how they are linked.
#pragma once

#include "ui/model/text_pane.h"
#include "ui/model/views.h"
#include "ui/properties/companion_file.h"
#include "ui/properties/properties_pane.h"
#include "ui/shell/tab.h"

class QSplitter;

namespace espalier::ui {

class ModelTab : public Tab {
    Q_OBJECT

public:
    /// The tab for the document's kind of model, with the properties that are saved beside it. A document without a
    /// file starts with `builtIn`.
    [[nodiscard]] static Tab* make(std::unique_ptr<Document> document, const Companion& builtIn, const Actions& actions,
                                   Preferences& preferences);
    ~ModelTab() override;

    void connectActions(const Actions& actions, const QObject& context) override;
    void enableActions(const Actions& actions) const override;
    QString status() const override;
    void finishTyping() override;
    bool isModified() const override;
    void stop() override;
    void addPropertyFile(const QString& path) override;
    QVariantMap saveView() const override;
    void restoreView(const QVariantMap& view) override;
    void findNames(const QString& part, const std::function<void(const std::vector<Choice>&)>& found) override;
    Topic topic() const override;

protected:
    ModelTab(std::unique_ptr<Document> opened, const Actions& actions, Preferences& preferences);

    const ModelReader& reader() const { return reader_; }
    PropertyList& properties() { return properties_; }
    const PropertyList& properties() const { return properties_; }
    TextPane& textPane() const { return *text_; }
    PropertiesPane& propertiesPane() const { return *propertiesPane_; }
    /// The picture and Why are its first page.
    QStackedWidget& rightSide() const { return *rightSide_; }
    Views::View shownView() const { return static_cast<Views::View>(picture_->view()); }
    void showView(Views::View view);
    /// Gives the properties this part of the height that they share with the model, unless a view was restored.
    void shareHeight(double share);

    /// All that is saved beside the model.
    virtual Companion companion() const;
    virtual void setCompanion(const Companion& companion);

private:
    void arrangePanes();
    void linkPanes();
    void follow(Property& property);
    void goToHindrance(const Property& property);
    void bringUpEvidence(const Property& property);
    void loadCompanion(const Companion& builtIn);
    void saveRest(const Then& then) override;
    void writeCompanion(const Then& then);
    qsizetype automatonRows() const;

    void connectEditing(const Actions& actions, const QObject& context);
    /// The one-line field that has the focus, or null.
    QLineEdit* currentField() const;
    EditorBox& currentBox() const;
    Editor& currentEditor() const { return currentBox().editor(); }
    void undo();
    void redo();
    void renameInProperties(const check::NameChange& change);
    void goToDefinition();
    void applyOfferedFix();
    void goToProblem(bool forwards);
    void markOrigin(const evidence::Origin& origin);
    void markEvaluated();
    void apply(const model::Change& change);
    void addFormula();
    void makeRoomForWizard();
    void addProperty(const Statement& statement);
    void removeProperty();
    void ask(bool all);
    void copyCommand();
    void focusNextPane();

    ModelReader reader_;
    PropertyList properties_;
    CompanionFile companionFile_;
    Text afterGesture_; ///< It has no errors, even before it is read.
    Worker lookUp_;
    bool heightIsChosen_ = false;

    QSplitter* columns_;
    QSplitter* texts_;
    QSplitter* evidence_;
    QStackedWidget* rightSide_;
    TextPane* text_;
    PropertiesPane* propertiesPane_;
    WhyPane* why_;
    PicturePane* picture_;
    Views views_;
};

} // namespace espalier::ui
