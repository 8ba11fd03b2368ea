// What the bindings share: Python's buffers, and jobs that run without the GIL.
#pragma once
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "core/job.hpp"

namespace nb = nanobind;
using namespace nb::literals;

namespace hr {

void bind_scoring(nb::module_& module);
void bind_score_call(nb::module_& module);
void bind_text(nb::module_& module);
void bind_walks(nb::module_& module);
void bind_equity(nb::module_& module);
void bind_draws(nb::module_& module);

// Never converts or copies: the kernel sees exactly what the caller has.
class Buffer {
public:
    explicit Buffer(nb::handle source, int flags = PyBUF_C_CONTIGUOUS) {
        if (PyObject_GetBuffer(source.ptr(), &view, flags)) throw nb::python_error();
    }
    Buffer(const Buffer&) = delete;
    ~Buffer() { PyBuffer_Release(&view); }

    static constexpr int OUTPUT = PyBUF_C_CONTIGUOUS | PyBUF_WRITABLE;

    u8* data() const { return static_cast<u8*>(view.buf); }
    size_t size() const { return size_t(view.len); }

    template <class T>
    std::vector<T> copy() const {
        require(size() % sizeof(T) == 0, "a buffer ends in part of an item");
        std::vector<T> items(size() / sizeof(T));
        std::copy_n(data(), size(), reinterpret_cast<u8*>(items.data()));
        return items;
    }

    Py_buffer view;
};

inline std::vector<u8> bytes_of(const nb::bytes& bytes) {
    const u8* data = static_cast<const u8*>(bytes.data());
    return {data, data + bytes.size()};
}

// Runs `work(job)` without the GIL. Now and then it lets Ctrl-C in, and tells `progress` how far it
// is.
template <class Work>
auto without_gil(int threads, nb::handle progress, Work&& work) {
    Job job(threads, [progress](double done) {
        nb::gil_scoped_acquire gil;
        if (PyErr_CheckSignals()) throw nb::python_error();
        if (!progress.is_none()) progress(done);
    });
    nb::gil_scoped_release released;
    return work(job);
}

}  // namespace hr
