/** Starts an Emscripten module from WebAssembly that is already compiled. */
export function instantiate<Module>(
  factory: (options: unknown) => Promise<Module>,
  compiled: WebAssembly.Module,
): Promise<Module> {
  return new Promise((resolve, reject) => {
    const instantiateWasm = (
      imports: WebAssembly.Imports,
      receive: (instance: WebAssembly.Instance) => void,
    ) => {
      WebAssembly.instantiate(compiled, imports).then(receive, reject);
    };
    factory({ instantiateWasm }).then(resolve, reject);
  });
}
