// Several views of a model, one on show at a time, with the Why pane following the one on show.
#pragma once

#include "model/change.h"
#include "ui/picture/canvas.h"
#include "ui/picture/exploration.h"
#include "ui/picture/export_bar.h"
#include "ui/picture/pin_board.h"
#include "ui/picture/why_pane.h"

class QGridLayout;
class QSpinBox;
class QStackedWidget;
class QTabBar;

namespace espalier::ui {

struct Actions;
class ExportPreview;
class GraphEditor;
class PictureFindBar;
class Presenter;

class PicturePane : public Pane {
    Q_OBJECT

public:
    PicturePane(Document& document, const Actions& actions, const Preferences& preferences, WhyPane& why);

    /// The exploration must outlive the pane.
    void addView(const QString& name, Exploration& exploration);
    void showView(int index);
    int view() const;
    /// A view that is not offered has no tab.
    void offerView(int index, bool offered);
    bool offersView(int index) const;

    /// Makes the picture's actions work on this pane for as long as `context` lives.
    void connectActions(const Actions& actions, const QObject& context);
    void enableActions(const Actions& actions) const;

    /// Lets the user edit `model` by pointing in this view, whose nodes must be the model's worlds, states or control
    /// states. Call it after each reading, with nothing if the text has errors or is read-only.
    void setEditing(const Exploration& view, std::optional<model::Model> model);
    /// Says under the picture why a requested change was not made. If the user typed a name, its field opens again.
    void showRefusal(const QString& message);
    /// For while the text has errors: the picture stays, dimmed and read-only.
    void setDimmed(bool dimmed);

    PinBoard& pinBoard() { return pinBoard_; }
    /// Of the view on show. Nothing while the picture is fitted to the pane.
    std::optional<double> zoom() const { return canvas().viewport().chosenZoom(); }
    /// May be called before there is a picture.
    void setZoom(std::optional<double> zoom) const { canvas().chooseZoom(zoom); }

    Canvas& canvas() const;
    Exploration& exploration() const;
    ExportBar& exportBar() const { return *exportBar_; }
    void openExport();
    /// Highlights the nodes that come from this place in the text.
    void highlightOrigin(std::uint32_t position);

signals:
    /// What the text should mark. It is empty if the picture is of an older text.
    void originChanged(const espalier::evidence::Origin& origin);
    void viewChanged();
    /// One gesture. The receiver applies `model::editsFor` as one step of undo, or calls `showRefusal`.
    void changeRequested(const espalier::model::Change& change);

private:
    struct View {
        Exploration* exploration;
        Canvas* canvas;
        GraphEditor* editor;
    };

    void arrangeHeader();
    void linkEditor(const View& added);
    const View& shown() const;
    void switchView();
    void refresh(bool continues);
    void showCaption();
    void followPick();
    void showOrigin();
    void openMenu(QPoint point, bool atPointer);
    void present();
    void copy();
    void tell(const QString& news);
    bool isStale() const;
    bool eventFilter(QObject* watched, QEvent* event) override;

    const Document& document_;
    const Actions& actions_;
    WhyPane& why_;
    std::vector<View> views_;
    PinBoard pinBoard_;
    bool dimmed_ = false;
    bool whyFollowsPick_ = false; ///< The scene that is on its way speaks of the selected node.
    QString question_;            ///< What the open name field asks for.
    QString news_;
    QTimer newsEnd_;
    QTimer ownEdit_; ///< Runs for a moment after a gesture, so that the picture does not flicker until it follows.
    QTabBar* tabs_;
    QSpinBox* depth_;
    QGridLayout* stage_;
    QStackedWidget* canvases_;
    ExportPreview* preview_;
    QLabel* caption_;
    QLabel* failure_;
    PictureFindBar* findBar_;
    ExportBar* exportBar_;
    Presenter* presenter_ = nullptr;
};

} // namespace espalier::ui
