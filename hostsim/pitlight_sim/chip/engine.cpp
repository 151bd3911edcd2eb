// Runs one of rp2040py's chips in place of its own loop. compiled.py builds and calls this.
//
// Every instruction and peripheral is still rp2040py's. This adds the time that a miss in the
// flash cache takes, and spares Python the two things that happen most often at the pins.
// The structures that Python shares are declared again in pins.py.

#include <algorithm>
#include <new>
#include <utility>

#include "mcu.hpp"

using namespace rp2040core;

struct EdgeLog {
    int64_t count, taken;
    void (*on_first)();
    double times_ns[LOGGED_EDGES];
    const Clock* clock;
};

struct SteadyInputs {
    double from_ns;
    const uint16_t* codes;
    int64_t offset;
};

namespace {

struct Engine {
    Mcu& chip;
    int64_t cycle_ticks = 0;
    int64_t owed_cycles = 0;  // how far the CPU has run ahead of the clock
    int64_t free_cycles = 0;  // how far it may run ahead, or 0 while it is not running
    uint32_t fetched_line = 0;
    SyncedHandler wrappers[Bus::kSyncStorage] = {};
    AdcHost python_adc = {};
    const SteadyInputs* steady = nullptr;
    int64_t held_code = -1;

    int64_t cycles_to_next_event() const {
        const Clock& clock = chip.clock();
        int64_t cycles = (clock.ticks_to_next_alarm() + cycle_ticks - 1) / cycle_ticks;
        for (const PioBlock& pio : chip.pio_)
            if (!pio.stopped) cycles = std::min(cycles, (pio.next_due_fp - pio.cycle_fp + 255) >> 8);
        return std::max<int64_t>(cycles, 1);
    }

    // No event may be due before the last of these cycles.
    bool pass(int64_t cycles) {
        for (PioBlock& pio : chip.pio_)
            if (!pio.stopped) pio.cycle_fp += cycles << 8;
        bool ok = chip.clock().tick_ticks(cycles * cycle_ticks);
        for (PioBlock& pio : chip.pio_) ok = ok && (pio.stopped || pio.advance(0));
        return ok;
    }

    // A peripheral must see the true time, and what the CPU does to it may bring an event nearer.
    void before_peripheral() {
        if (std::exchange(free_cycles, 0) && owed_cycles) pass(std::exchange(owed_cycles, 0));
    }

    // rp2040py keeps the cache's tags and obeys a flush, but takes no time over a miss.
    bool misses(uint32_t address) {
        chip.xip_.ctr_hit = 0;
        chip.xip_.access(address);
        if (chip.xip_.ctr_hit) return false;
        owed_cycles += MISS_CYCLES;
        return true;
    }

    bool run_cpu();

    bool run() {
        while (!chip.stop_requested()) {
            int64_t cycles = cycles_to_next_event();
            if (chip.cpu.waiting) {
                owed_cycles = cycles;
            } else if (owed_cycles < cycles) {
                free_cycles = cycles;
                const bool ok = run_cpu();
                if (!std::exchange(free_cycles, 0)) cycles = cycles_to_next_event();
                if (!ok) return false;
            }
            cycles = std::min(cycles, owed_cycles);
            owed_cycles -= cycles;
            if (!pass(cycles) || chip.cpu1_running_) return false;
        }
        return true;
    }
};

bool Engine::run_cpu() {
    Cpu& cpu = chip.cpu;
    const auto flash = chip.bus.mem.flash_, ram = chip.bus.mem.ram_;
    const OpFn* const handlers = Cpu::dispatch_table();
    while (owed_cycles < free_cycles && !cpu.waiting) {
        if (cpu.interrupts_updated && cpu.check_for_interrupts() < 0) return false;
        const uint32_t pc = cpu.registers[15] & ~1u;
        uint16_t opcode = 0xFFFF;
        if (pc - MemoryMap::kFlashBase < flash.size) {
            if (pc >> 3 != fetched_line) {
                fetched_line = pc >> 3;
                if (misses(pc)) continue;
            }
            std::memcpy(&opcode, flash.data + (pc - MemoryMap::kFlashBase), 2);
        } else if (pc - MemoryMap::kRamBase < ram.size) {
            std::memcpy(&opcode, ram.data + (pc - MemoryMap::kRamBase), 2);
        }
        int cycles;
        if (const OpFn handler = handlers[opcode]) {
            cpu.registers[15] += 2;
            cycles = handler(cpu, opcode, 0, pc);
        } else {  // The instruction is a long one, or is in the boot ROM.
            cycles = cpu.execute();
            // flash.py parks the CPU there on a branch to itself, which only an event can end.
            if (cpu.registers[15] == pc) owed_cycles = std::max(owed_cycles, free_cycles - cycles);
        }
        if (cycles < 0) return false;
        owed_cycles += cycles;
    }
    return true;
}

Engine& engine_of(void* context) { return *static_cast<Engine*>(context); }

bool follow_clock(void* context, double hertz, double = 0) {
    engine_of(context).cycle_ticks = std::llround(1e9 * kTicksPerNano / hertz);
    return true;
}

bool log_edge(void* context, uint32_t, int level, int) {
    EdgeLog& log = *static_cast<EdgeLog*>(context);
    if ((level == kPinHigh) != (log.count & 1)) {
        log.times_ns[log.count++ % LOGGED_EDGES] = log.clock->nanos();
        if (log.count == log.taken + 1) log.on_first();
    }
    return true;
}

// Python has no need to hear of each edge on a pin that is logged.
bool tell_python(void* context, uint32_t pin, int level, int before) {
    return static_cast<McuInstance*>(context)->mcu->gpio_bank_.pin(pin).direct_count ||
           Mcu::pin_change(context, pin, level, before);
}

bool start_conversion(void* context, uint32_t channel) {
    Engine& engine = engine_of(context);
    const SteadyInputs& steady = *engine.steady;
    engine.held_code = -1;
    if (engine.chip.clock().nanos() < steady.from_ns)
        return engine.python_adc.read(engine.python_adc.ctx, channel);
    engine.held_code = steady.codes[steady.offset + channel];
    engine.chip.adc().default_adc_read(channel);
    return true;
}

bool end_conversion(void* context, uint32_t channel, int64_t* code) {
    Engine& engine = engine_of(context);
    *code = engine.held_code;
    return *code >= 0 || engine.python_adc.channel_value(engine.python_adc.ctx, channel, code);
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

size_t engine_bytes() { return sizeof(Engine); }

void attach(void* memory, Mcu* chip) {
    Engine* engine = new (memory) Engine{*chip};
    follow_clock(engine, chip->clocks_.clk_sys());
    chip->clocks_.add_sys_sink(follow_clock, engine);
    chip->bus.set_sync([](void* self) { engine_of(self).before_peripheral(); }, engine, engine->wrappers);
    chip->gpio_bank_.host_.on_change = tell_python;
    XipHooks hooks;
    hooks.read_access = [](void* self, uint32_t address) { engine_of(self).misses(address); };
    hooks.write_access = [](void* self, uint32_t address) { engine_of(self).chip.xip_.write_access(address); };
    hooks.ctx = engine;
    chip->bus.mem.set_xip(hooks);
}

bool run(Engine* engine) { return engine->run(); }

void log_edges(Engine* engine, uint32_t pin, EdgeLog* log) {
    log->clock = &engine->chip.clock();
    engine->chip.gpio_bank_.add_direct_listener(pin, log_edge, log);
}

void answer_adc(Engine* engine, const SteadyInputs* steady) {
    engine->steady = steady;
    engine->python_adc = std::exchange(engine->chip.adc().host_, {start_conversion, end_conversion, engine});
}
}
