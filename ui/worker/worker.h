// Runs jobs off the window's thread, one after another, each under its own budget.
#pragma once

#include "core/budget.h"

#include <QFutureWatcher>
#include <QObject>

#include <deque>
#include <functional>
#include <memory>

namespace espalier::ui {

struct Failure {
    std::optional<Resource> exhausted; ///< Unset if the job failed for another reason.
    QString message;
};

/// A job may outlive its worker, so it must own all that it uses. Callbacks run on the window's thread, and never
/// after `abandon` or the worker's end.
class Worker : public QObject {
    Q_OBJECT

public:
    using Failed = std::function<void(const Failure&)>;

    enum class Priority : std::uint8_t {
        Normal,
        Spare, ///< The job is interrupted by any other, and starts again afterwards.
    };

    Worker();
    ~Worker() override;

    /// Calls `done(job(budget))`, or `failed` if the job throws.
    template <class Job, class Done>
    void run(const Limits& limits, Job job, Done done, const Failed& failed, Priority priority = Priority::Normal)
    {
        const auto value = std::make_shared<std::optional<std::invoke_result_t<Job, Budget&>>>();
        enqueue({.limits = limits,
                 .priority = priority,
                 .work = [job = std::move(job), value](Budget& budget) { value->emplace(job(budget)); },
                 .done = [done = std::move(done), value] { done(std::move(**value)); },
                 .failed = failed});
    }

    /// Ends every job as its budget's end would.
    void stop();
    /// Ends every job silently.
    void abandon();

    /// Whether a callback is still to come.
    bool isBusy() const;
    /// Nothing unless it is busy.
    std::optional<Progress> progress() const;

signals:
    void busyChanged();
    /// A job has succeeded though it was stopped. This follows its `done`, to stop whatever that has set going.
    void stoppedLate();

private:
    struct Task {
        Limits limits;
        Priority priority;
        std::function<void(Budget&)> work;
        std::function<void()> done;
        Failed failed;
        bool stopped = false;
    };
    struct Run;

    void enqueue(Task task);
    void startNext();
    void finish();

    std::deque<Task> waiting_;
    std::shared_ptr<Run> running_;
    QFutureWatcher<void> watcher_;
};

void releaseInBackground(std::shared_ptr<const void> object);

/// The same object, but freed off the window's thread, since freeing gigabytes takes long.
template <class T> std::shared_ptr<T> freedInBackground(std::shared_ptr<T> object)
{
    T* address = object.get();
    return {address, [owner = std::move(object)](T*) mutable { releaseInBackground(std::move(owner)); }};
}

} // namespace espalier::ui
