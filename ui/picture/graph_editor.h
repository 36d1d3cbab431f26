// What can be done to the graph on a canvas: moving its nodes, and changing its model. The mouse, the keys and the
// context menu all come here, so that each can do all of it.
#pragma once

#include "model/change.h"
#include "model/edit/editable.h"
#include "ui/picture/canvas.h"
#include "ui/picture/name_field.h"
#include "ui/picture/pin_board.h"

namespace espalier::ui {

class GraphEditor : public QObject {
    Q_OBJECT

public:
    /// A node or an edge that is being drawn, in the scene's coordinates.
    struct Sketch {
        std::optional<figure::Place> from = {};
        std::optional<figure::Place> to = {};
        bool isNewNode = false;
    };

    static constexpr figure::Size newNodeSize{36, 36};

    /// The canvas owns it.
    GraphEditor(Canvas& canvas, PinBoard& board);

    void setModel(std::optional<model::Editable> model);
    void setLocked(bool locked) { locked_ = locked; }
    /// Null unless the model can be changed now.
    const model::Editable* model() const { return model_ && !locked_ ? &*model_ : nullptr; }
    bool canMoveNodes() const;
    /// Whether the node at this position, or both ends of the edge, are of the model, and can be changed now.
    bool canEdit(std::uint32_t node) const;
    bool canEdit(const evidence::Edge& edge) const { return canEdit(edge.from) && canEdit(edge.to); }
    const std::string& nameOf(std::uint32_t node) const { return canvas_.scene()->picture.nodes[node].label; }

    // Those that need a name ask for it in place. Without a point, the layout finds one.
    void addNode(std::optional<figure::Point> at = {});
    /// To a new node if there is no target.
    void addEdge(std::uint32_t from, std::optional<std::uint32_t> to, figure::Point end);
    void askForTarget(std::uint32_t from);
    void rename(std::uint32_t node);
    void remove(std::uint32_t node);
    /// `change` names the edge.
    void relabel(model::Change change, QPointF at);
    void askForAtom(std::uint32_t node, model::Change::Kind kind);
    void request(const model::Change& change);
    /// The last change was not made.
    void takeRefusal();

    const figure::Pins& pins() const { return board_.pins(); }
    /// Pins the node at its new place.
    void move(const std::string& name, figure::Point from, figure::Point to);
    void unpin(const std::optional<std::string>& name) { board_.unpin(name); }

    const Sketch& sketch() const { return sketch_; }
    void setSketch(const Sketch& sketch);

signals:
    void changeRequested(const espalier::model::Change& change);
    void draftsChanged(const std::set<std::string>& names);
    void asking(const QString& subject);

private:
    void askForLabel(std::uint32_t from, const std::string& target, std::optional<figure::Point> newAt);
    void ask(NameField::Question question);
    void place(const std::string& name, std::optional<figure::Point> at);
    void setDraft(const std::string& name, bool isDraft);
    bool isDraft(const std::string& name) const { return drafts_.contains(name) && !model_->hasNode(name); }
    std::string freshName() const;

    Canvas& canvas_;
    PinBoard& board_;
    NameField* field_;
    std::optional<model::Editable> model_;
    bool locked_ = false;
    std::set<std::string> drafts_;
    std::set<std::string> unread_; ///< New nodes that the text has, but `model_` not yet.
    std::string lastLabel_;
    bool isAnswering_ = false;
    bool wasRefused_ = false;
    Sketch sketch_;
};

} // namespace espalier::ui
