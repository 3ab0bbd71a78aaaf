// The C interface to a verilated `socket`, which chip.rs loads as a shared library.

#include <cstdint>
#include <cstring>
#include <string>

#include "Vsocket.h"
#include "verilated.h"
#if VM_TRACE
#include "verilated_vcd_c.h"
#endif

#define EXPORT extern "C" __attribute__((visibility("default")))

namespace {

// One bit for each pin, as in levels.rs.
struct Pins {
    uint64_t outside[2];
    uint64_t driven[2];
    uint64_t high[2];
};

#if VM_TRACE
using Write = void (*)(void* sink, const char* bytes, size_t length);

// Hands the waveform to Rust, which can report a full disk without aborting.
struct TraceFile final : VerilatedVcdFile {
    Write callback = nullptr;
    void* sink = nullptr;
    bool open(const std::string&) override { return true; }
    void close() override {}
    ssize_t write(const char* bytes, ssize_t length) override {
        callback(sink, bytes, static_cast<size_t>(length));
        return length;
    }
};
#endif

VerilatedContext* prepare(VerilatedContext& context) {
    context.threads(1);
    context.traceEverOn(VM_TRACE);
    return &context;
}

struct Chip {
    VerilatedContext context;
    Vsocket socket{prepare(context), ""};
#if VM_TRACE
    TraceFile file;
    VerilatedVcdC trace{&file};
    double half_period_ns = 0;
    uint64_t edges = 0;
#endif

    void set_clock(bool level) {
        socket.clock = level;
        socket.eval_step();
#if VM_TRACE
        // The first rising edge ends the first period.
        if (trace.isOpen()) trace.dump(static_cast<uint64_t>((++edges + 1) * half_period_ns + 0.5));
#endif
    }

    bool matches(const Pins& pins) const {
        return std::memcmp(socket.high.data(), pins.high, sizeof pins.high) == 0
            && std::memcmp(socket.driven.data(), pins.driven, sizeof pins.driven) == 0;
    }

    void read(Pins& pins) const {
        std::memcpy(pins.high, socket.high.data(), sizeof pins.high);
        std::memcpy(pins.driven, socket.driven.data(), sizeof pins.driven);
    }
};

}  // namespace

EXPORT void* chip_new(Pins* pins) {
    auto* chip = new Chip;
    chip->socket.clock = 0;
    chip->socket.eval();
    chip->read(*pins);
    return chip;
}

EXPORT void chip_delete(void* chip) { delete static_cast<Chip*>(chip); }

// Runs `limit` cycles, or fewer if the chip changes a pin. Returns how many. With 0, only the inputs ripple through.
EXPORT uint64_t chip_run(void* handle, Pins* pins, uint64_t limit) {
    Chip& chip = *static_cast<Chip*>(handle);
    std::memcpy(chip.socket.outside.data(), pins->outside, sizeof pins->outside);
    const Pins before = *pins;
    uint64_t cycles = 0;
    if (limit == 0) chip.socket.eval_step();
    for (; cycles < limit && chip.matches(before); ++cycles) {
        chip.set_clock(true);
        chip.set_clock(false);
    }
    chip.read(*pins);
    return cycles;
}

#if VM_TRACE
EXPORT void chip_trace(void* handle, double period_ns, Write callback, void* sink) {
    Chip& chip = *static_cast<Chip*>(handle);
    chip.file.callback = callback;
    chip.file.sink = sink;
    chip.half_period_ns = period_ns / 2;
    chip.socket.trace(&chip.trace, 99);
    chip.trace.open("");
    chip.trace.dump(uint64_t{0});
}

EXPORT void chip_flush(void* chip) { static_cast<Chip*>(chip)->trace.flush(); }
#endif
