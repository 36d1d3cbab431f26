#include "ui/shell/tab.h"

#include <QBoxLayout>
#include <QFileDialog>

namespace espalier::ui {

Tab::Tab(std::unique_ptr<Document> document) : document_(std::move(document)), messages_(new MessageBar)
{
    auto* column = new QVBoxLayout(this);
    setAttribute(Qt::WA_StyledBackground);
    column->setContentsMargins(0, 1, 0, 0); // for the theme's border
    column->setSpacing(0);
    column->addWidget(messages_);

    watch(document_->worker());
    connect(document_.get(), &Document::edited, this, &Tab::changed);
    connect(document_.get(), &Document::saved, this, &Tab::changed);
    connect(document_.get(), &Document::diverged, this, &Tab::offerBothVersions);
    connect(document_.get(), &Document::followed, this, [this](const QString& news) {
        if (!news.isEmpty())
            emit announced(news);
        emit changed();
    });
    connect(document_.get(), &Document::loadingFailed, this, [this](const QString& reason) {
        stop();
        messages_->offer(Tone::Bad, tr("The file was not read: %1.").arg(reason),
                         {tr("Try Again"), [this] { document_->retryLoading(); }});
    });
}

void Tab::setContent(QWidget& content)
{
    static_cast<QVBoxLayout*>(layout())->addWidget(&content, 1);
}

void Tab::watch(Worker& worker, Rank rank)
{
    workers_.removeAll(nullptr);
    workers_.insert(rank == Rank::Main ? 0 : workers_.size(), &worker);
    connect(&worker, &Worker::busyChanged, this, &Tab::changed);
}

std::optional<Progress> Tab::progress() const
{
    for (const Worker* worker : workers_)
        if (const auto progress = worker ? worker->progress() : std::nullopt)
            return progress;
    return std::nullopt;
}

void Tab::stop()
{
    for (Worker* worker : workers_)
        if (worker)
            worker->stop();
}

void Tab::offerBothVersions()
{
    const auto keepMine = [this] {
        document_->keepMine();
        emit changed();
    };
    const auto openBoth = [this, keepMine] {
        const Text theirs = document_->theirs();
        const QFileInfo file(document_->name());
        keepMine();
        if (theirs)
            emit produced(file.completeBaseName() + "-from-disk." + file.suffix(), *theirs);
    };
    messages_->present(Tone::Caution, tr("Another program has changed %1, and so have you.").arg(document_->name()),
                       {{tr("Open Both"), openBoth},
                        {tr("Take Theirs"), [this] { document_->takeTheirs(); }},
                        {tr("Keep Mine"), keepMine},
                        {tr("Later")}});
}

void Tab::save(const Then& then)
{
    finishTyping();
    if (document_->path().isEmpty())
        return saveAs(then);
    if (!document_->isModified() && QFile::exists(document_->path()))
        return saveRest(announcing(then));
    if (!document_->changedOnDisk())
        return write(document_->path(), then);
    messages_->ask(Tone::Caution, tr("Another program has changed %1 since it was opened.").arg(document_->name()),
                   {{tr("Save As…"), [this, then] { saveAs(then); }},
                    {tr("Overwrite"), [this, then] { write(document_->path(), then); }},
                    {tr("Cancel")}});
}

void Tab::saveAs(const Then& then)
{
    const QString suggestion = document_->path().isEmpty() ? document_->name() : document_->path();
    auto* dialog = new QFileDialog(this, tr("Save as"), suggestion);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QFileInfo(suggestion).suffix());
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the connection owns its copy of the lambda
    connect(dialog, &QFileDialog::fileSelected, this, [this, then](const QString& path) { write(path, then); });
    dialog->open();
}

void Tab::write(const QString& path, const Then& then)
{
    document_->save(
        path, [this, then] { saveRest(announcing(then)); },
        [this, path, then](const Failure& failure) { reportUnsaved(path, failure, then); });
}

Tab::Then Tab::announcing(const Then& then)
{
    return [this, then] {
        messages_->hide();
        emit announced(tr("Saved %1").arg(document_->path()));
        emit changed();
        then();
    };
}

void Tab::reportUnsaved(const QString& path, const Failure& failure, const Then& then)
{
    messages_->ask(Tone::Bad, tr("%1 was not saved: %2. Your text is still here.").arg(path, failure.message),
                   {{tr("Save As…"), [this, then] { saveAs(then); }}, {tr("Dismiss")}});
}

void Tab::confirmClosing(const Then& then, const Then& keep)
{
    finishTyping();
    if (!isModified())
        return then();
    // Asks again after saving, since more may have been typed while the disk was busy.
    const auto saveFirst = [this, then, keep] { save([this, then, keep] { confirmClosing(then, keep); }); };
    std::vector<MessageBar::Choice> choices{{tr("Save"), saveFirst}, {tr("Discard"), then}, {tr("Cancel")}};
    if (keep)
        choices.insert(choices.begin() + 1, {tr("Keep All for Next Time"), keep});
    messages_->ask(Tone::Caution, tr("Save the changes to %1 before closing it?").arg(document_->name()), choices);
}

} // namespace espalier::ui
