// Goes at the start of each sanitized module's JavaScript.

// To record a stack at every allocation would take most of the time. Each size of block comes to
// hold a whole quarantine for good, so a larger one runs out of memory.
Module.ASAN_OPTIONS = "malloc_context_size=0:quarantine_size_mb=8:detect_stack_use_after_return=0";
Module.UBSAN_OPTIONS = "print_stacktrace=1";
Error.stackTraceLimit = 40;

// Emscripten makes this only if it has read the module's bytes itself. Node names the frames anyway.
wasmOffsetConverter = {
  getName: (address) => UNWIND_CACHE[address].replace(/^\s*at | \(wasm:.*/g, ""),
};
