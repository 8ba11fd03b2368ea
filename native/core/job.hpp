// Work shared among threads, which the caller can watch and stop.
#pragma once
#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <system_error>

#include "core/common.hpp"

namespace hr {

// Threads live for one `run` only, so nothing is left behind to break after a fork.
class Job {
public:
    // `watch` is told the fraction done, now and then, on the calling thread. It throws to stop the
    // job.
    explicit Job(int threads, std::function<void(double)> watch = {})
        : threads(std::clamp(threads, 1, 256)), watch_(std::move(watch)) {}

    const int threads;

    // Workers call this every millisecond or so.
    void report(int worker, double done) {
        if (stopped_.load(std::memory_order_relaxed)) throw Stopped{this};
        if (worker != 0 || !watch_) return;
        done_ = done;
        if (Clock::now() < next_report_) return;
        next_report_ = Clock::now() + PAUSE;
        watch_(done);
    }

    // The same for the calling thread, in the middle of a long step.
    void report_again() { report(0, done_); }

    // A job of its own for one worker's step, which takes this one from `before` on by `span`.
    Job part(int worker, double before, double span, int its_threads = 1) {
        return Job(its_threads, [=](double done) { report(worker, before + span * done); });
    }

    // Calls work(worker, item) for every item below `items`. `worker` is below `threads`.
    template <class Work>
    void run(size_t items, Work&& work) {
        std::atomic<size_t> next{0};
        auto drain = [&](int worker) {
            try {
                for (size_t item; (item = next++) < items;) work(worker, item);
            } catch (const Stopped& stopped) {
                if (stopped.job == this) return;
                stopped_ = true;  // a job around this one has stopped
                throw;
            } catch (...) {
                stopped_ = true;
                throw;
            }
        };
        std::vector<std::future<void>> helpers;  // each waits for its thread when destroyed
        helpers.reserve(threads);
        try {
            for (int worker = 1; worker < threads && size_t(worker) < items; worker++)
                helpers.push_back(std::async(std::launch::async, drain, worker));
        } catch (const std::system_error&) {
            // No more threads are to be had; those that started do the work.
        }
        try {
            drain(0);
            for (auto& helper : helpers) {
                while (helper.wait_for(PAUSE) != std::future_status::ready)
                    if (watch_) watch_(done_);
                helper.get();
            }
        } catch (...) {
            stopped_ = true;
            throw;
        }
    }

private:
    struct Stopped {
        const Job* job;
    };
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::milliseconds PAUSE{40};

    std::function<void(double)> watch_;
    std::atomic<bool> stopped_{false};
    double done_ = 0;
    Clock::time_point next_report_ = Clock::now() + PAUSE;
};

// One `T` for each worker, made when that worker first asks.
template <class T>
class PerWorker {
public:
    explicit PerWorker(const Job& job) : slots_(job.threads) {}

    template <class... Args>
    T& get(int worker, Args&&... args) {
        if (!slots_[worker]) slots_[worker] = std::make_unique<T>(args...);
        return *slots_[worker];
    }

    template <class Visit>
    void each(Visit&& visit) {
        for (auto& slot : slots_)
            if (slot) visit(*slot);
    }

private:
    std::vector<std::unique_ptr<T>> slots_;
};

}  // namespace hr
