#include "draw/isolate.h"

#include "core/memory.h"

#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <fstream>

#include <poll.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

namespace espalier::draw {
namespace {

/// The child's output is then the message. Graphviz itself exits with small numbers.
constexpr int statusOfThrow = 99;

[[noreturn]] void answer(int output, std::string_view bytes, int status)
{
    std::FILE* pipe = fdopen(output, "w");
    _exit(std::fwrite(bytes.data(), 1, bytes.size(), pipe) == bytes.size() && std::fclose(pipe) == 0 ? status : 1);
}

[[noreturn]] void runChild(const std::function<std::string()>& job, int seconds, int output, pid_t parent)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(1);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) // the parent's handlers would speak for the parent
        if (std::signal(signal, SIG_DFL) == SIG_IGN)
            std::signal(signal, SIG_IGN);
    // Graphviz may call exit, which would write out the parent's buffered output a second time.
    close(STDOUT_FILENO);
    const itimerval deadline{.it_interval = {}, .it_value = {.tv_sec = seconds, .tv_usec = 0}};
    setitimer(ITIMER_PROF, &deadline, nullptr);
    Budget unwatched(noLimits); // the parent does the watching
    const Budget::Scope scope(unwatched);
    try {
        answer(output, job(), 0);
    } catch (const figure::DrawError& error) {
        answer(output, error.what(), statusOfThrow);
    } catch (const std::exception&) {
        _exit(1);
    }
}

class Child {
public:
    Child(const std::function<std::string()>& job, int seconds)
    {
        std::signal(SIGCHLD, SIG_DFL); // if the caller's caller ignores it, the child's status is lost
        const pid_t parent = getpid();
        std::array<int, 2> ends{-1, -1};
        id_ = pipe(ends.data()) == 0 ? fork() : -1;
        if (id_ == 0)
            runChild(job, seconds, ends[1], parent);
        const int error = errno;
        close(ends[1]);
        input_ = ends[0];
        if (id_ < 0) {
            close(input_);
            throw figure::DrawError(std::string("The layout process did not start: ") + std::strerror(error) + '.');
        }
    }

    ~Child()
    {
        if (id_ > 0) {
            kill(id_, SIGKILL);
            wait();
        }
        close(input_);
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    /// It writes only once its work is done.
    void awaitOutput(Budget& budget) const
    {
        constexpr int millisecondsEach = 2;
        constexpr std::uint64_t workEach = 100'000;
        for (pollfd wanted{.fd = input_, .events = POLLIN, .revents = 0}; poll(&wanted, 1, millisecondsEach) == 0;) {
            budget.spend(workEach);
            budget.charge(ownMemory());
        }
    }

    std::string read() const
    {
        std::string bytes;
        std::array<char, 1 << 16> buffer{};
        for (ssize_t count = 0; (count = ::read(input_, buffer.data(), buffer.size())) > 0;)
            bytes.append(buffer.data(), static_cast<std::size_t>(count));
        return bytes;
    }

    int wait()
    {
        int status = 0;
        waitpid(std::exchange(id_, -1), &status, 0);
        return status;
    }

private:
    /// Beyond what it shares with this process.
    std::size_t ownMemory() const
    {
        std::size_t mapped = 0;
        std::size_t pages = 0;
        std::ifstream("/proc/" + std::to_string(id_) + "/statm") >> mapped >> pages;
        const std::size_t bytes = pages * static_cast<std::size_t>(getpagesize());
        return bytes - std::min(bytes, residentMemory());
    }

    pid_t id_;
    int input_;
};

} // namespace

std::string isolate(const std::function<std::string()>& job, int seconds, Budget& budget)
{
    Child child(job, seconds);
    child.awaitOutput(budget);
    std::string bytes = child.read();
    const int status = child.wait();
    if (status == 0)
        return bytes;

    const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP)
        throw figure::DrawError("The layout process was killed by signal " + std::to_string(signal) + '.');
    if (signal == SIGPROF)
        throw JobFailed("Graphviz took too long.");
    throw JobFailed(signal == 0 && WEXITSTATUS(status) == statusOfThrow ? bytes : "Graphviz failed.");
}

} // namespace espalier::draw
