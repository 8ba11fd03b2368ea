// A value made on first use, with no lock, so that a fork at any moment is safe.
#pragma once
#include <atomic>
#include <memory>

namespace hr {

template <class T>
class MadeOnce {
public:
    ~MadeOnce() { delete slot_.load(); }

    const T* if_made() const { return slot_.load(std::memory_order_acquire); }

    // Of two threads that both make one, the later drops its own.
    template <class Make>
    const T& get(Make&& make) const {
        const T* known = if_made();
        if (known) return *known;
        std::unique_ptr<const T> made = make();
        return slot_.compare_exchange_strong(known, made.get()) ? *made.release() : *known;
    }

private:
    mutable std::atomic<const T*> slot_{nullptr};
};

}  // namespace hr
