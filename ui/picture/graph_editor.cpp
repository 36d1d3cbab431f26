#include "ui/picture/graph_editor.h"

#include "figure/placing.h"

namespace espalier::ui {
namespace {

using Kind = model::Change::Kind;

QString shown(const std::string& name)
{
    return QString::fromStdString(name);
}

} // namespace

GraphEditor::GraphEditor(Canvas& canvas, PinBoard& board)
    : QObject(&canvas), canvas_(canvas), board_(board), field_(new NameField(&canvas))
{
    connect(field_, &NameField::asking, this, [this](const QString& subject) {
        if (subject.isEmpty())
            setSketch({});
        emit asking(subject);
    });
}

void GraphEditor::setModel(std::optional<model::Editable> model)
{
    model_ = std::move(model);
    unread_.clear();
    if (!model_)
        field_->cancel();
    else if (std::erase_if(drafts_, [&](const std::string& name) { return model_->hasNode(name); }) > 0)
        emit draftsChanged(drafts_);
}

bool GraphEditor::canMoveNodes() const
{
    return !locked_ && canvas_.scene() && figure::canMoveNodes(canvas_.scene()->figure);
}

bool GraphEditor::canEdit(std::uint32_t node) const
{
    const evidence::Mark mark = canvas_.scene()->picture.nodes[node].mark;
    return model() && canvas_.scene()->figure.isGraph() && mark != evidence::Mark::Gap &&
           (model_->hasNode(nameOf(node)) || drafts_.contains(nameOf(node)));
}

std::string GraphEditor::freshName() const
{
    std::set<std::string> taken = drafts_;
    taken.insert(unread_.begin(), unread_.end());
    return model_->freshNode(taken);
}

void GraphEditor::ask(NameField::Question question)
{
    question.answered = [this, answered = std::move(question.answered)](const std::string& answer) {
        isAnswering_ = true;
        answered(answer);
        isAnswering_ = false;
    };
    field_->ask(std::move(question));
}

void GraphEditor::request(const model::Change& change)
{
    wasRefused_ = false;
    emit changeRequested(change);
}

void GraphEditor::takeRefusal()
{
    wasRefused_ = true;
    if (isAnswering_)
        field_->askAgain();
}

/// Follows a change that makes the node, unless it was refused.
void GraphEditor::place(const std::string& name, std::optional<figure::Point> at)
{
    if (wasRefused_)
        return;
    unread_.insert(name);
    canvas_.selectWhenShown(name);
    if (at)
        canvas_.holdStill();
    board_.place(name, at);
}

void GraphEditor::setDraft(const std::string& name, bool isDraft)
{
    if (isDraft)
        drafts_.insert(name);
    else
        drafts_.erase(name);
    emit draftsChanged(drafts_);
}

void GraphEditor::addNode(std::optional<figure::Point> at)
{
    const auto add = [this, at](const std::string& name) {
        wasRefused_ = false;
        if (model_->holdsLoneNodes())
            request({Kind::AddNode, name});
        else if (model_->hasNode(name))
            return canvas_.scene() ? canvas_.pick(canvas_.scene()->find(name)) : void();
        place(name, at);
        if (!model_->holdsLoneNodes())
            setDraft(name, true);
    };
    if (!model_->hasNames())
        return add(freshName());
    const QPointF centre = at ? canvas_.viewport().toWidget(*at) : QPointF(canvas_.width() / 2.0, 0);
    ask({tr("Name of the new %1").arg(model_->noun()), centre, freshName(), {}, add});
    if (at)
        setSketch({.to = figure::Place{*at, newNodeSize}, .isNewNode = true});
}

void GraphEditor::addEdge(std::uint32_t from, std::optional<std::uint32_t> to, figure::Point end)
{
    askForLabel(from, to ? nameOf(*to) : freshName(), to ? std::nullopt : std::optional(end));
}

void GraphEditor::askForTarget(std::uint32_t from)
{
    std::vector<std::string> names;
    for (std::uint32_t node = 0; node < canvas_.scene()->picture.nodes.size(); ++node)
        if (canEdit(node))
            names.push_back(nameOf(node));
    const QRectF box = canvas_.boxOnScreen(from);
    ask({tr("Target of the edge from %1, old or new").arg(shown(nameOf(from))),
         box.center() + QPointF(0, box.height() / 2 + 18), freshName(), names,
         [this, source = nameOf(from)](const std::string& target) {
             if (const auto node = canvas_.scene() ? canvas_.scene()->find(source) : std::nullopt)
                 askForLabel(*node, target, std::nullopt);
         }});
}

void GraphEditor::askForLabel(std::uint32_t from, const std::string& target, std::optional<figure::Point> newAt)
{
    const Scene& scene = *canvas_.scene();
    const std::optional<std::uint32_t> to = scene.find(target);
    const bool isNew = !to && !model_->hasNode(target);
    const figure::Place source = scene.layout.nodes[from];
    const figure::Place end = to ? scene.layout.nodes[*to] : figure::Place{newAt.value_or(source.centre), newNodeSize};
    const figure::Point middle = end.centre == source.centre
                                     ? source.centre - figure::Point{0, source.size.height / 2 + 40}
                                     : (source.centre + end.centre) * 0.5;
    const std::vector<std::string> labels = model_->labels();
    const QString subject = model_->kind() == model::FileKind::Pushdown
                                ? tr("Rule from %1 to %2, such as A -> B A \"letter\"")
                                : tr("Label of the edge from %1 to %2");
    ask({subject.arg(shown(nameOf(from)), shown(target)), canvas_.viewport().toWidget(middle),
         lastLabel_.empty() ? labels.front() : lastLabel_, labels,
         [this, node = nameOf(from), target, isNew, newAt](const std::string& label) {
             request({Kind::AddEdge, node, label, target});
             if (!wasRefused_)
                 lastLabel_ = label;
             if (isNew)
                 place(target, newAt);
         }});
    if (to || newAt)
        setSketch({source, end, isNew});
}

void GraphEditor::rename(std::uint32_t node)
{
    if (!model_->hasNames())
        return request({Kind::RenameNode, nameOf(node)}); // to have the refusal say why
    const auto renameTo = [this, name = nameOf(node)](const std::string& newName) {
        const bool wasDraft = isDraft(name);
        if (newName == name || (wasDraft && model_->hasNode(newName)))
            return;
        wasRefused_ = false;
        if (!wasDraft)
            request({.kind = Kind::RenameNode, .node = name, .newName = newName});
        // The old name keeps its pin, for undo.
        place(newName, pins().contains(name) ? std::optional(pins().at(name)) : std::nullopt);
        if (wasDraft) {
            drafts_.erase(name);
            setDraft(newName, true);
        }
    };
    ask({tr("New name of %1").arg(shown(nameOf(node))),
         canvas_.boxOnScreen(node).center(),
         nameOf(node),
         {},
         renameTo});
}

void GraphEditor::remove(std::uint32_t node)
{
    const SharedScene scene = canvas_.scene();
    const std::string name = nameOf(node);
    if (isDraft(name))
        return setDraft(name, false);
    const std::string last = model_->hasNames() ? "" : std::to_string(std::stoul(freshName()) - 1);
    request({Kind::RemoveNode, name});
    if (wasRefused_)
        return;
    canvas_.select(none<evidence::NodeKey>);
    // The last state takes the number, and should not take the place too.
    if (const auto heir = last.empty() || last == name ? std::nullopt : scene->find(last)) {
        canvas_.holdStill();
        board_.place(name, scene->layout.nodes[*heir].centre);
    }
}

void GraphEditor::relabel(model::Change change, QPointF at)
{
    change.kind = Kind::RelabelEdge;
    ask({tr("New label of the edge from %1 to %2").arg(shown(change.node), shown(change.target)), at, change.name,
         model_->labels(), [this, change](const std::string& label) {
             if (label != change.name)
                 request({change.kind, change.node, change.name, change.target, label});
         }});
}

void GraphEditor::askForAtom(std::uint32_t node, Kind kind)
{
    const bool isNominal = kind == Kind::SetNominal;
    QString subject = isNominal ? tr("Nominal for %1") : tr("Proposition to set or clear at %1");
    if (model_->kind() == model::FileKind::Scheme)
        subject = tr("Terminal that %1 accepts");
    const QRectF box = canvas_.boxOnScreen(node);
    ask({subject.arg(shown(nameOf(node))), box.center() + QPointF(0, box.height() / 2 + 18), "",
         isNominal ? model_->nominals() : model_->propositions(),
         [this, kind, name = nameOf(node)](const std::string& atom) {
             request({model_->holdsAt(atom, name) ? Kind::ClearProposition : kind, name, atom});
         }});
}

void GraphEditor::move(const std::string& name, figure::Point from, figure::Point to)
{
    canvas_.holdStill();
    board_.move(name, from, to);
}

void GraphEditor::setSketch(const Sketch& sketch)
{
    sketch_ = sketch;
    canvas_.update();
}

} // namespace espalier::ui
